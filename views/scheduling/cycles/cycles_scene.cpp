#include "views/scheduling/cycles/cycles_scene.h"

#include "engine/analysis/narration/absence.h"
#include "engine/analysis/narration/narration.h"
#include "engine/analysis/narration/wording.h"
#include "engine/analysis/scheduling/reasons.h"
#include "engine/analysis/scheduling/region_paths.h"
#include "views/scheduling/cycles/cycle_chart.h"
#include "views/scheduling/cycles/occupancy_chart.h"
#include "views/scheduling/cycles/pipeline_scene.h"

namespace cglens::views {
namespace {

using trace::event::SchedPick;

/// The chart has room for the whole schedule from the first pick, so it looks ahead to the last.
replay::StepIndex lastStepOfRegion(const replay::Cursor &cursor) {
  const replay::Timeline &timeline = cursor.timeline();
  replay::StepIndex step = cursor.state().schedule.lastStep;
  while (step < timeline.last() && timeline[step].as<trace::event::SchedRegion>() == nullptr)
    ++step;
  return step;
}

/// Machine units are numbered in their old order. Those of a DAG go by their IR instructions.
std::vector<std::size_t> formerRows(const replay::State &state,
                                    const std::vector<const SchedPick *> &picks) {
  std::unordered_map<trace::InstructionId, std::size_t> position;
  if (const trace::BlockId ir = state[state.schedule.region->block].header->irBlock; state.has(ir))
    for (const trace::InstructionId id : state[ir].code)
      position.emplace(id, position.size() + 1);
  std::vector<std::pair<std::size_t, std::size_t>> keys;
  for (const SchedPick *pick : picks) {
    const trace::Unit &unit = *state.schedule.units[pick->unit];
    std::size_t key = unit.instruction ? std::size_t{unit.number} : 0;
    for (const trace::NodeId id : unit.nodes)
      if (const trace::Node *node = state.dag.find(id))
        key = std::max(key, position[node->irInstruction]);
    keys.emplace_back(key, keys.size());
  }
  std::ranges::sort(keys);
  std::vector<std::size_t> rows(picks.size());
  for (std::size_t row = 0; row < keys.size(); ++row)
    rows[keys[row].second] = row;
  return rows;
}

/// Top-down cycles count from the left, and bottom-up ones from the right.
QStringList axisOf(const std::vector<const SchedPick *> &picks) {
  constexpr std::uint32_t Longest = 1U << 16U;
  std::array<std::uint32_t, 2> cycles{};
  for (const SchedPick *pick : picks)
    cycles[pick->topDown ? 0 : 1] =
        std::max(cycles[pick->topDown ? 0 : 1], std::min(pick->cycle, Longest) + 1);
  QStringList axis;
  for (std::uint32_t cycle = 0; cycle < cycles[0]; ++cycle)
    axis << QString::number(cycle);
  for (std::uint32_t cycle = cycles[1]; cycle-- > 0;)
    axis << QString::number(cycle) + "↑";
  return axis;
}

/// Puts the units that are still to be picked in their former order, and takes their bars away.
void conceal(std::vector<ChartRow> &rows) {
  std::map<std::size_t, Line> waiting;
  for (ChartRow &row : rows) {
    row.critical = false;
    if (!row.decided)
      waiting.emplace(row.formerRow, row.line);
  }
  for (auto next = waiting.begin(); ChartRow &row : rows)
    if (!row.decided) {
      row = {.line = next->second, .formerRow = next->first, .concealed = true};
      ++next;
    }
}

} // namespace

Scene cyclesScene(const replay::Cursor &cursor, const SceneOptions &options) {
  const replay::ScheduleState &now = cursor.state().schedule;
  if (now.region == nullptr)
    return {qt(analysis::whyNoRegion(cursor.timeline()))};
  const auto *stage = cursor.step().as<trace::event::SchedStage>();
  if (auto chart =
          stage != nullptr ? occupancyScene(cursor, *stage) : pipelineScene(cursor, options)) {
    chart->growsPane = true;
    return *std::move(chart);
  }
  const replay::Cursor end(cursor.sharedTimeline(), lastStepOfRegion(cursor));
  const replay::ScheduleState &schedule = end.state().schedule;
  const std::vector<const SchedPick *> picks = analysis::picksInOrder(schedule);
  if (picks.empty())
    return {QString("There are no picks to show.")};

  const analysis::RegionPaths paths = analysis::pathsOf(schedule);
  const std::vector<std::size_t> former = formerRows(end.state(), picks);
  const std::set<const SchedPick *> decided(now.picks.begin(), now.picks.end());
  const QStringList axis = axisOf(picks);
  const auto lastColumn = static_cast<std::uint32_t>(axis.size() - 1);
  std::vector<ChartRow> rows;
  std::optional<std::size_t> focus;
  for (const SchedPick *pick : picks) {
    const trace::Unit &unit = *schedule.units[pick->unit];
    const bool current = pick == cursor.step().as<SchedPick>();
    const std::int64_t stall = pick->stall ? pick->stall->cycles : 0;
    if (current)
      focus = rows.size();
    rows.push_back(
        {.line = {qt(end.names().unit(unit.number)),
                  decided.contains(pick) ? Tone::Plain : Tone::Faint,
                  current ? Mark::Picked : Mark::None, UnitId{schedule.region->id, unit.number}},
         .formerRow = former[rows.size()],
         .column = pick->topDown ? pick->cycle : lastColumn - std::min(lastColumn, pick->cycle),
         .latency = unit.latency,
         .stall = pick->topDown ? stall : -stall,
         .critical = paths.isCritical(unit.number),
         .decided = decided.contains(pick),
         .pressure = pick->pressure,
         .resources = qt(analysis::listed(
             analysis::resourcesOf(unit, cursor.timeline().subtarget(end.state())), 3)),
         .tooltip = QString("Cycle %1, latency %2. Reason: %3")
                        .arg(pick->cycle)
                        .arg(unit.latency)
                        .arg(qt(trace::spelling(pick->reason)))});
  }
  if (options.hidesClues)
    conceal(rows);
  Legend legend{{&Theme::blue, "issue, then latency"},
                {&Theme::amber, "critical path"},
                {LinkStyle::Removed, "stall"}};
  if (!std::ranges::all_of(picks, &SchedPick::topDown))
    legend.push_back({{}, "↑ counts from the bottom."});
  if (std::ranges::any_of(rows, [](const ChartRow &row) { return !row.decided && !row.concealed; }))
    legend.push_back({{}, "Dotted: not picked yet."});
  return {
      std::make_shared<CycleChart>(std::move(rows), axis,
                                   schedule.region->strategy.empty() ? "In IR order" : "Before",
                                   focus),
      headingOf({analysis::ageOf(cursor, now.lastStep),
                 "critical path " + std::to_string(paths.length),
                 schedule.region->countsCycles ? "" : "this strategy counts picks, not cycles"}),
      QString("cycles %1").arg(schedule.region->id.index()), std::move(legend)};
}

} // namespace cglens::views
