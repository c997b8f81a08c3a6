#include "views/registers/lab/allocation_scenes.h"

#include "engine/analysis/narration/wording.h"
#include "engine/analysis/registers/liveness.h"
#include "engine/analysis/registers/range_index.h"
#include "engine/trace/stable_sort.h"
#include "views/registers/lab/ring_picture.h"

#include <numeric>

namespace cglens::views {

namespace {

using analysis::Value;
using Run = AllocationModel::Run;

/// More would not fit a ring that can be read.
constexpr std::size_t MostDiscs = 28;

QString shortName(const lab::Range &range) { return qt(fmt::format("%{}", range.reg)); }

QString variableOf(const lab::Range &range, const AllocationModel &model) {
  return qt(model.cursor().timeline().derived<analysis::RangeIndex>().nameOf(range.reg));
}

QString tooltipOf(const lab::Range &range, const AllocationModel &model) {
  return qt(fmt::format("{}\n{}\nSpilling it costs {}", model.names().range(range.reg),
                        analysis::counted(range.neighbours.size(), "neighbour"),
                        lab::spellCost(range.cost)));
}

bool clashesWith(std::size_t range, const AllocationModel &model) {
  return model.clash() && std::ranges::count(model.clash()->holders, range) > 0;
}

/// In the order of the graph.
std::vector<std::size_t> rangesRound(std::size_t middle, const AllocationModel &model) {
  const lab::Colouring &colouring = model.progress().colouring;
  std::vector<std::size_t> shown = model.graph().ranges[middle].neighbours;
  stableSort(shown, std::greater(), [&](std::size_t range) {
    return std::pair(clashesWith(range, model), colouring.choiceOf(range) != nullptr);
  });
  shown.resize(std::min(shown.size(), MostDiscs - 1));
  shown.push_back(middle);
  std::ranges::sort(shown);
  return shown;
}

Disc discOf(std::size_t index, const AllocationModel &model) {
  const lab::Range &range = model.graph().ranges[index];
  const lab::Progress &progress = model.progress();
  Disc disc{
      thingOf(range), shortName(range), variableOf(range, model), {}, tooltipOf(range, model)};
  if (const lab::Choice *choice = progress.colouring.choiceOf(index)) {
    disc.state = Disc::State::Coloured;
    disc.hue = choice->colours.front();
    disc.home = qt(model.names().physical(choice->reg));
  } else if (progress.colouring.isSpilled(index)) {
    disc.state = Disc::State::Spilled;
    disc.home = "spilled";
  } else if (std::ranges::count(progress.stack, index) > 0) {
    disc.state = Disc::State::Stacked;
  }
  if (const lab::LlvmAllocation::Fate &fate = model.llvm().fates[index]; model.run() == Run::Llvm)
    disc.home = fate.reg != 0  ? qt(model.names().physical(fate.reg))
                : fate.split   ? "split"
                : fate.avoided ? "redone"
                               : disc.home;
  return disc;
}

} // namespace

Thing thingOf(const lab::Range &range) { return Value{Value::Kind::Virtual, range.reg}; }

Scene ringScene(const AllocationModel &model) {
  const lab::InterferenceGraph &graph = model.graph();
  std::string heading = analysis::counted(graph.ranges.size(), "range") + ", " +
                        analysis::counted(graph.edgeCount(), "edge");
  std::vector<std::size_t> shown(graph.ranges.size());
  std::iota(shown.begin(), shown.end(), 0);
  if (shown.size() > MostDiscs) {
    const std::size_t middle = model.selected().value_or(0);
    shown = rangesRound(middle, model);
    const std::size_t all = graph.ranges[middle].neighbours.size();
    heading += fmt::format(" · %{} and {}its {}", graph.ranges[middle].reg,
                           shown.size() > all ? "" : fmt::format("{} of ", shown.size() - 1),
                           analysis::counted(all, "neighbour"));
  }
  std::vector<Disc> discs;
  std::vector<Chord> chords;
  for (std::size_t one = 0; one < shown.size(); ++one) {
    discs.push_back(discOf(shown[one], model));
    for (std::size_t other = 0; other < one; ++other)
      if (std::ranges::binary_search(graph.ranges[shown[one]].neighbours, shown[other]))
        chords.push_back(
            {other, one,
             (shown[one] == model.selected() && clashesWith(shown[other], model)) ||
                 (shown[other] == model.selected() && clashesWith(shown[one], model))});
  }
  std::optional<QStringList> stack;
  if (model.run() == Run::ChaitinBriggs) {
    stack.emplace();
    for (const std::size_t range : model.progress().stack)
      *stack << shortName(graph.ranges[range]);
  }
  return {.content = std::make_shared<RingPicture>(std::move(discs), std::move(chords), stack),
          .heading = qt(heading),
          .subject = QString("ring %1").arg(model.graphIndex()),
          .legend = {{LinkStyle::Interference, "live together"},
                     {LinkStyle::FaintInterference, "one is spilled or set aside"},
                     {LinkStyle::Glue, "clash"}}};
}

AllocationChart::AllocationChart(const AllocationModel &model)
    : model_(model), listing_(model.cursor(), {.showDebug = false}, RegisterChart::HeadingRows),
      ranges_(analysis::livenessOf(model.cursor().timeline(), model.cursor().state()).ranges) {}

std::vector<Reach> AllocationChart::reachesOf(std::size_t range) const {
  const auto spans = ranges_.find(std::get<Value>(thingOf(model_.graph().ranges[range])));
  std::vector<Reach> reaches =
      spans != ranges_.end() ? listing_.reachesOf(spans->second) : std::vector<Reach>();
  if (model_.run() == Run::LinearScan && !reaches.empty())
    return {{reaches.front().first, reaches.back().second}};
  return reaches;
}

void AllocationChart::addFixedUses(std::vector<RegisterColumn> &columns) const {
  const replay::Cursor &cursor = model_.cursor();
  const std::vector<trace::Register> &registers =
      cursor.timeline().subtarget(cursor.state())->registers;
  for (RegisterColumn &column : columns) {
    for (const auto &[value, spans] : ranges_)
      if (value.kind == Value::Kind::Physical &&
          registers[value.number].overlaps(registers[column.reg]))
        for (const Reach reach : listing_.reachesOf(spans))
          column.tenures.push_back(
              {reach, Tenure::Style::Fixed, value, {}, column.name + ", in fixed use"});
    column.clobbers = listing_.rowsThatClobber(column.reg);
  }
}

Scene AllocationChart::scene() const {
  constexpr std::size_t MostIdleColumns = 32;
  const lab::InterferenceGraph &graph = model_.graph();
  const lab::Colouring &colouring = model_.progress().colouring;
  RegisterBank bank{qt(graph.bank), colouring.rules().registers};
  for (lab::Colour colour = 0; colour < bank.limit; ++colour)
    bank.columns.push_back(
        {graph.colours[colour], qt(model_.names().physical(graph.colours[colour])), colour});
  if (model_.rules().heedsFixed || model_.run() == Run::Llvm)
    addFixedUses(bank.columns);

  std::vector<std::int32_t> demand(listing_.size() + 1);
  const auto labelOf = [&](const lab::Range &range) {
    const QString name = variableOf(range, model_);
    return name.isEmpty() ? shortName(range) : name;
  };
  for (std::size_t index = 0; index < graph.ranges.size(); ++index) {
    const lab::Range &range = graph.ranges[index];
    const lab::Choice *choice = colouring.choiceOf(index);
    for (const Reach reach : colouring.isSpilled(index) ? std::vector<Reach>() : reachesOf(index)) {
      addDemand(demand, reach, range.choices.empty() ? 1 : range.choices.front().colours.size());
      for (const lab::Colour colour :
           choice != nullptr ? choice->colours : std::vector<lab::Colour>())
        bank.columns[colour].tenures.push_back({reach, Tenure::Style::Range, thingOf(range),
                                                labelOf(range), tooltipOf(range, model_)});
    }
  }
  std::partial_sum(demand.begin(), demand.end() - 1, std::back_inserter(bank.pressure));
  if (bank.columns.size() > MostIdleColumns)
    std::erase_if(bank.columns,
                  [](const RegisterColumn &one) { return one.hue > 0 && one.tenures.empty(); });

  // The lane is there even while it is empty, so that the columns hold still.
  Seeker seeker{Value{}};
  std::optional<std::size_t> focus;
  if (const auto index = model_.selected()) {
    const lab::Range &range = graph.ranges[*index];
    seeker = {thingOf(range), labelOf(range), qt(model_.names().range(range.reg)),
              reachesOf(*index)};
    if (!seeker.reaches.empty())
      focus = static_cast<std::size_t>(seeker.reaches.front().first);
  }
  return {.content = std::make_shared<RegisterChart>(listing_.plainRows(), focus, std::vector{bank},
                                                     seeker, true),
          .heading = QString("%1 of %2 ranges have a place")
                         .arg(graph.ranges.size() - colouring.openCount())
                         .arg(graph.ranges.size()),
          .subject = QString("chart %1").arg(model_.graphIndex()),
          .legend = {{&Theme::accent, "selected"},
                     {&Theme::red, "× clobbered by a call"},
                     {{}, "Grey is a fixed use. Pressure leaves out what is spilled."}}};
}

} // namespace cglens::views
