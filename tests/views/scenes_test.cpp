#include "tests/support/tools.h"

#include "engine/analysis/narration/narration.h"
#include "views/panes/pass_model.h"
#include "views/registry.h"

#include <QAbstractItemModelTester>

namespace cglens::test {

TEST_CASE("every step of every example has a sentence and a scene in every view") {
  for (const QString &path : examples({"*.*"}))
    for (const auto &timeline : timelines(record(path))) {
      replay::Cursor cursor(timeline);
      for (replay::StepIndex index = 0; index < timeline->size(); ++index) {
        cursor.moveTo(index);
        const analysis::Narration narration = analysis::narrate(cursor);
        INFO(path.toStdString() << ", step " << index << ": " << narration.summary);
        REQUIRE((!narration.title.empty() && narration.summary.ends_with('.')));
        REQUIRE(narration.summary.find("  ") == std::string::npos);
        // A name may begin with a dot, but none may be missing before one.
        REQUIRE((narration.summary + " ").find(" . ") == std::string::npos);
        if (timeline->isIdle(index))
          continue;
        for (const views::ViewInfo &view : views::allViews()) {
          const views::Scene scene = view.make(cursor, {});
          const auto *message = std::get_if<QString>(&scene.content);
          REQUIRE(!(message != nullptr ? *message : scene.heading).isEmpty());
        }
      }
    }
}

TEST_CASE("a neighbourhood keeps the focus and says what it leaves out") {
  views::Graph chain{.focus = {50}};
  for (std::size_t card = 0; card < 100; ++card) {
    chain.cards.push_back({trace::BlockId(card), QString::number(card)});
    if (card > 0)
      chain.links.push_back({card - 1, card});
  }
  const views::Graph part = neighbourhood(chain, 5, {});
  REQUIRE(part.cards.size() == 5);
  CHECK(part.cards[part.focus.at(0)].title == "50");
  CHECK(part.cards.front().title == "48");
  CHECK(part.cards.front().lines.at(0).text == "edges not shown: 1 in, 0 out");
  CHECK(part.links.size() == 4);
  CHECK(neighbourhood(chain, 6, {trace::BlockId(90)}).cards.back().title == "91");
}

TEST_CASE("the pass tree is a sound model with a row for every step") {
  const auto timeline = timelineOf(example("inserter-select-diamond-sparc.ll"));
  views::PassModel model;
  const QAbstractItemModelTester tester(&model,
                                        QAbstractItemModelTester::FailureReportingMode::Fatal);
  model.setTimeline(timeline);
  std::vector<replay::StepIndex> steps;
  const std::function<void(const QModelIndex &)> walk = [&](const QModelIndex &parent) {
    for (int row = 0; row < model.rowCount(parent); ++row) {
      const QModelIndex index = model.index(row, 0, parent);
      walk(index);
      if (const auto step = model.stepAt(index)) {
        REQUIRE(model.indexOf(*step) == index);
        steps.push_back(*step);
      }
    }
  };
  walk({});
  CHECK(steps.size() == timeline->size());
  CHECK(std::ranges::is_sorted(steps));
  CHECK(model.rowCount({}) < static_cast<int>(timeline->children(std::nullopt).size()) / 2);
}

} // namespace cglens::test
