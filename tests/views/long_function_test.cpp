// What is made only when it is seen, against what is made all at once.
#include "tests/support/window_driver.h"

#include "engine/analysis/variables/ranges.h"
#include "engine/replay/navigation.h"
#include "views/variables/ranges/lanes.h"

#include <random>

namespace cglens::test {
namespace {

using views::View;

std::shared_ptr<const replay::Timeline> longestOf(const QString &library) {
  const auto trace = record(realCode(library));
  return std::make_shared<replay::Timeline>(
      trace,
      std::ranges::max_element(trace->functions(), {}, &trace::FunctionEntry::storedBytes)->id);
}

/// Passes that change something, steps at random, and the last.
std::vector<replay::StepIndex> someStepsOf(const replay::Timeline &timeline) {
  std::vector<replay::StepIndex> passes = timeline.children(std::nullopt);
  std::erase_if(passes, [&](replay::StepIndex pass) { return timeline.isIdle(pass); });
  std::mt19937 random(1);
  std::vector<replay::StepIndex> steps{timeline.last()};
  for (int count = 0; count < 3; ++count)
    steps.insert(steps.end(), {passes[random() % passes.size()], random() % timeline.size()});
  return steps;
}

std::shared_ptr<const views::Sheet> sheetOf(View view, const replay::Cursor &cursor) {
  const views::Scene scene = sceneOf(view, cursor, {.fullPrint = true});
  const auto *picture = std::get_if<std::shared_ptr<const views::Picture>>(&scene.content);
  return picture != nullptr ? std::dynamic_pointer_cast<const views::Sheet>(*picture) : nullptr;
}

} // namespace

TEST_CASE("a long listing's rows are those of its own step, however late they are looked at") {
  const auto timeline = longestOf(GENERATE("stb_image", "stb_image-aarch64"));
  std::size_t longSheets = 0;
  for (const replay::StepIndex step : someStepsOf(*timeline))
    for (const View view : {View::Listing, View::Liveness, View::Registers, View::Variables,
                            View::Assembly, View::Source}) {
      replay::Cursor cursor(timeline, step);
      const auto sheet = sheetOf(view, cursor);
      cursor.moveTo(0);
      if (!sheet || sheet->rows().size() <= views::Rows::Few)
        continue;
      ++longSheets;
      CAPTURE(step, infoOf(view).name);
      CHECK(sheet->rows().measured().size() < sheet->rows().size() / 3);
      const replay::Cursor again(timeline, step);
      std::set<views::Thing> seen;
      std::size_t wrong = 0;
      for (std::size_t index = 0; const views::Row &row : sheet->rows().all()) {
        const auto &[thing, heading] = sheet->rows().outline(index);
        wrong += row.line.thing != thing || row.heading != heading ? 1 : 0;
        wrong += thing && seen.insert(*thing).second && sheet->rows().find(*thing) != index ? 1 : 0;
        const auto *id = thing ? std::get_if<trace::InstructionId>(&*thing) : nullptr;
        if (id != nullptr && view != View::Assembly && again.state().has(*id))
          wrong += row.line.text.contains(views::qt(again.names().text(*id))) ? 0 : 1;
        ++index;
      }
      CHECK(wrong == 0);
    }
  CHECK(longSheets >= 20);
}

TEST_CASE("one variable's history is its part of them all, and its bars lie within its lane") {
  const auto timeline = longestOf(GENERATE("stb_image", "stb_vorbis-riscv64"));
  std::size_t entries = 0;
  std::size_t bars = 0;
  std::vector<replay::StepIndex> steps = someStepsOf(*timeline);
  steps.push_back(replay::findStep(*timeline, "before:livedebugvalues"));
  for (const replay::StepIndex step : steps) {
    CAPTURE(step);
    const replay::Cursor cursor(timeline, step);
    const analysis::VariableRanges ranges(*timeline, cursor.state());
    const auto all = analysis::historiesOf(ranges.code(), analysis::ValueBinder(ranges.code()));
    const auto same = [](const analysis::Entry &one, const analysis::Entry &other) {
      return std::tie(one.at, one.value, one.places, one.end, one.reason, one.clobbered) ==
             std::tie(other.at, other.value, other.places, other.end, other.reason,
                      other.clobbered);
    };
    for (std::size_t index = all.size(); index-- > 0;) {
      REQUIRE(std::ranges::equal(ranges.historyOf(trace::VariableId(index)), all[index], same));
      entries += all[index].size();
    }
    const auto lanes =
        std::dynamic_pointer_cast<const views::Lanes>(sheetOf(View::Variables, cursor));
    if (!lanes)
      continue;
    // However long a changed line is, the lanes begin within a small window.
    CHECK(!lanes->covers({660, 0, 1, lanes->bounds().height()}));
    for (const views::LaneGroup &group : lanes->groups())
      for (const views::Lane &lane : group.lanes)
        for (const views::Bar &bar : lanes->barsOf(lane)) {
          REQUIRE((bar.firstRow >= group.firstRow && bar.lastRow <= group.lastRow));
          ++bars;
        }
  }
  CHECK(entries > 2000);
  CHECK(bars > 2000);
}

TEST_CASE("a CFG that is made for a few cards has the same ones as the whole, cut down") {
  const auto timeline = longestOf("stb_image");
  const auto wordsOf = [](const views::Scene &scene) {
    QStringList words;
    for (const views::Card &card : std::get<views::Graph>(scene.content).cards) {
      words << card.title + card.tag + QString::number(card.heat) + QString::number(card.lineRoom);
      for (const views::Line &line : card.lines)
        words << line.text;
    }
    return words.join('\n');
  };
  for (const replay::StepIndex step : someStepsOf(*timeline)) {
    const replay::Cursor cursor(timeline, step);
    views::SceneOptions options{.foldLoops = step % 3 == 0, .shadeByFrequency = true};
    if (const auto &code = cursor.state()[cursor.state().presentBlocks().back()].code;
        !code.empty())
      options.highlight = {code.back()};
    views::Scene whole = sceneOf(View::Cfg, cursor, options);
    options.cardLimit = 12;
    views::Scene few = sceneOf(View::Cfg, cursor, options);
    CHECK(narrow(whole, 12, options.highlight) == narrow(few, 12, options.highlight));
    CHECK(wordsOf(few) == wordsOf(whole));
  }
}

} // namespace cglens::test
