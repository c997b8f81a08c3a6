#include "views/scheduling/cycles/pipeline_scene.h"

#include "engine/analysis/narration/narration.h"
#include "engine/analysis/narration/wording.h"
#include "views/canvas/code_style.h"
#include "views/canvas/sheet.h"
#include "views/scheduling/cycles/pipeline_chart.h"

namespace cglens::views {
namespace {

namespace event = trace::event;
using analysis::counted;
using replay::Cursor;

class LoopCharts {
public:
  LoopCharts(const Cursor &then, const SceneOptions &options, std::string age)
      : then_(then), style_(then, options.fullPrint), age_(std::move(age)) {
    for (const trace::Unit *unit : then.state().schedule.units)
      latencies_[unit->instruction] = unit->latency;
  }

  Scene of(const event::PipelineBounds &bounds) const {
    std::vector<Row> rows;
    const auto addBound = [&](const std::string &text, std::uint32_t cycles) {
      rows.push_back({.line = {qt(text), Tone::Plain},
                      .tag = qt(counted(cycles, "cycle")),
                      .tagColour = cycles == bounds.interval ? &Theme::amber : &Theme::dim});
    };
    rows.push_back({.line = {"Lower bounds on the interval", Tone::Strong}, .heading = true});
    addBound("the longest recurrence", bounds.recurrenceBound);
    std::multimap<std::uint32_t, const trace::Demand *, std::greater<>> busiestFirst;
    for (const trace::Demand &demand : bounds.demands)
      busiestFirst.emplace(demand.cycles(), &demand);
    if (bounds.resource.empty())
      addBound("the resources together", bounds.resourceBound);
    for (const auto &[cycles, demand] : busiestFirst)
      addBound(fmt::format("{}: {}, {} a cycle", demand->resource, counted(demand->uses, "use"),
                           demand->capacity),
               cycles);
    if (!bounds.order.empty())
      rows.push_back({.line = {"The order of placing", Tone::Strong}, .heading = true});
    for (const trace::UnitNumber unit : bounds.order)
      rows.push_back({.line = lineOf(instructionOf(unit)),
                      .gutter = qt(replay::unitName(unit)),
                      .tag = std::ranges::count(bounds.recurrence, unit) > 0 ? "recurrence" : "",
                      .tagColour = &Theme::violet});
    return {std::make_shared<Sheet>(std::move(rows)),
            headingOf({age_, fmt::format("an interval of at least {}", bounds.interval)}),
            "bounds"};
  }

  Scene of(const event::PipelineTry &attempt) const {
    std::vector<PipelineRow> rows = rowsOf(attempt.issues);
    if (attempt.unit) {
      const trace::InstructionId id = instructionOf(*attempt.unit);
      std::erase_if(rows, [&](const PipelineRow &row) { return row.line.thing == Thing(id); });
      rows.push_back({lineOf(id), attempt.earliest.value_or(0), 0, attempt.latest.value_or(0)});
      rows.back().line.mark = Mark::Faulty;
    }
    Scene scene = sceneOf(std::move(rows), attempt.table, attempt.interval, false);
    scene.heading += attempt.setback == event::PipelineTry::Setback::None ? " · fits" : " · fails";
    if (attempt.unit)
      scene.legend.push_back({&Theme::red, "no place"});
    return scene;
  }

  Scene of(const event::PipelineSchedule &schedule) const {
    std::vector<PipelineRow> rows = rowsOf(schedule.issues);
    std::erase_if(rows, [](const PipelineRow &row) {
      return row.line.tone == Tone::Faint;
    }); // A PHI issues nothing.
    Scene scene = sceneOf(std::move(rows), schedule.table, schedule.interval.value_or(1), true);
    scene.heading += " · " + qt(counted(std::size_t{schedule.lastStage.value_or(0)} + 1, "stage")) +
                     (schedule.kept ? "" : " · not kept");
    if (schedule.lastStage > 0U)
      scene.legend.push_back({{}, "Numbers and colours are iterations."});
    return scene;
  }

private:
  trace::InstructionId instructionOf(trace::UnitNumber unit) const {
    return then_.state().schedule.units[unit]->instruction;
  }

  Line lineOf(trace::InstructionId id) const {
    if (!id)
      return {};
    Line line{
        .text = qt(then_.names().text(id)), .thing = id, .opcode = qt(then_.state()[id].opcode)};
    style_.apply(line);
    if (then_.state()[id].is(trace::Instruction::Phi))
      line.tone = Tone::Faint;
    return line;
  }

  std::vector<PipelineRow> rowsOf(std::vector<trace::Issue> issues) const {
    std::ranges::sort(
        issues, {}, [](const trace::Issue &one) { return std::pair(one.cycle, one.instruction); });
    std::vector<PipelineRow> rows;
    for (const trace::Issue &issue : issues) {
      const auto latency = latencies_.find(issue.instruction);
      rows.push_back({lineOf(issue.instruction), issue.cycle,
                      latency != latencies_.end() ? latency->second : 0});
    }
    return rows;
  }

  Scene sceneOf(std::vector<PipelineRow> rows, const std::vector<trace::Booking> &table,
                std::uint32_t interval, bool overlapping) const {
    return {std::make_shared<PipelineChart>(std::move(rows), table, interval, overlapping),
            headingOf({age_, fmt::format("interval {}", interval)}),
            "pipeline",
            {{&Theme::blue, "issue, then latency"}, {&Theme::amber, "resource full"}}};
  }

  const Cursor &then_;
  CodeStyle style_;
  std::string age_;
  std::map<trace::InstructionId, std::uint32_t> latencies_;
};

bool hasChart(const trace::Step &step) {
  const auto *schedule = step.as<event::PipelineSchedule>();
  return (schedule != nullptr && schedule->interval) || step.as<event::PipelineTry>() != nullptr ||
         step.as<event::PipelineBounds>() != nullptr;
}

/// The window scheduler's schedule lies in no region, and stays on show while it is turned into
/// code.
std::optional<replay::StepIndex> stepToChart(const Cursor &cursor) {
  const replay::Timeline &timeline = cursor.timeline();
  const replay::ScheduleState &schedule = cursor.state().schedule;
  if (schedule.region == nullptr)
    return std::nullopt;
  if (!schedule.region->isLoop) {
    for (replay::StepIndex index = cursor.index();
         index > schedule.lastStep && timeline[index].pass == timeline[schedule.lastStep].pass;
         --index)
      if (hasChart(timeline[index]))
        return index;
    return std::nullopt;
  }
  replay::StepIndex index = schedule.lastStep;
  while (!hasChart(timeline[index]) && !timeline[index].schedule)
    --index;
  // From the graph itself, look ahead to its bounds.
  index += timeline[index].schedule && index < timeline.last() ? 1 : 0;
  return hasChart(timeline[index]) ? std::optional(index) : std::nullopt;
}

} // namespace

std::optional<Scene> pipelineScene(const Cursor &cursor, const SceneOptions &options) {
  const auto index = stepToChart(cursor);
  if (!index)
    return std::nullopt;
  const Cursor then(cursor.sharedTimeline(), *index);
  const bool samePass = then.step().pass == cursor.step().pass;
  const LoopCharts charts(then, options, samePass ? "" : analysis::ageOf(cursor, *index));
  if (const auto *bounds = then.step().as<event::PipelineBounds>())
    return charts.of(*bounds);
  if (const auto *attempt = then.step().as<event::PipelineTry>())
    return charts.of(*attempt);
  return charts.of(*then.step().as<event::PipelineSchedule>());
}

} // namespace cglens::views
