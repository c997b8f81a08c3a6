// Words for the steps of the software pipeliner.
#include "engine/analysis/narration/code_words.h"
#include "engine/analysis/narration/narration.h"

namespace cglens::analysis {
namespace {

namespace event = trace::event;
using fmt::format;
using replay::Cursor;

std::string namesOf(const std::vector<trace::UnitNumber> &units, std::size_t most) {
  std::vector<std::string> names(units.size());
  std::ranges::transform(units, names.begin(), replay::unitName);
  return listed(names, most);
}

std::string namesOf(const Cursor &cursor, const std::vector<trace::BlockId> &blocks) {
  std::vector<std::string> names;
  names.reserve(blocks.size());
  for (const trace::BlockId block : blocks)
    names.push_back(nameOf(cursor, block));
  return listed(names);
}

std::string setbackOf(const Cursor &cursor, const event::PipelineTry &attempt) {
  using Setback = event::PipelineTry::Setback;
  const std::string unit = attempt.unit ? cursor.names().unit(*attempt.unit) : "a unit";
  const std::int32_t earliest = attempt.earliest.value_or(0);
  const std::int32_t latest = attempt.latest.value_or(0);
  switch (attempt.setback) {
  case Setback::Edges:
    return format(
        "the edges of {} let it start no sooner than cycle {}, and no later than cycle {}", unit,
        earliest, latest);
  case Setback::Resources:
    return format("the resources that {} needs are taken {}", unit,
                  earliest == latest
                      ? format("in cycle {}, the only one that its edges allow", earliest)
                      : format("in each cycle from {} to {}", earliest, latest));
  case Setback::Stages:
    return format("{} would make more stages than -pipeliner-max-stages allows", unit);
  case Setback::CarriedOrder:
    return "every unit is placed, but an access to memory would overtake one of the iteration "
           "before";
  case Setback::LoopControl:
    return "every unit is placed, but those that control the loop do not fit in stage 0";
  case Setback::PhysicalRegister:
    return "every unit is placed, but a physical register would be used outside the stage that "
           "defines it, or no later than it is defined";
  case Setback::Pressure:
    return "every unit is placed, but the register pressure is too high";
  case Setback::None:
  case Setback::Unknown:
    break;
  }
  return "the cause is unknown";
}

std::string refusalOf(const event::PipelineSchedule &schedule) {
  using Refusal = event::PipelineSchedule::Refusal;
  const std::uint32_t limit = schedule.limit.value_or(0);
  switch (schedule.refusal) {
  case Refusal::NoInterval:
    return "nothing in it sets a bound on the interval";
  case Refusal::LongInterval:
    return format("its shortest interval is above the {} of -pipeliner-max-mii", limit);
  case Refusal::NoSchedule:
    return format("no interval up to {} gives a schedule", limit);
  case Refusal::Target:
    return "the target turns the schedule down";
  case Refusal::NoOverlap:
    return "with only stage 0, no iterations overlap";
  case Refusal::ManyStages:
    return format("its last stage is above the {} of -pipeliner-max-stages", limit);
  case Refusal::None:
  case Refusal::Unknown:
    break;
  }
  return "the reason is unknown";
}

} // namespace

template <> Narration narrate(const Cursor &, const event::PipelineBounds &bounds) {
  const std::string recurrence =
      bounds.recurrence.empty()
          ? "No recurrence sets a bound"
          : format("The recurrence through {} takes {}", namesOf(bounds.recurrence, 6),
                   counted(bounds.recurrenceBound, "cycle"));
  const std::string resources =
      format("{} {}",
             bounds.resource.empty() ? "the CPU's resources need"
                                     : format("the busiest resource, {}, needs", bounds.resource),
             counted(bounds.resourceBound, "cycle"));
  const bool forced = bounds.interval != std::max(bounds.recurrenceBound, bounds.resourceBound);
  Narration told{format("Start at an interval of {}", bounds.interval),
                 format("{}, and {}. {} {}.", recurrence, resources,
                        forced ? "But a pragma or a flag sets the interval to"
                               : "So no interval can be shorter than",
                        bounds.interval),
                 "The interval is the time from the start of one iteration to that of the next. A "
                 "value that goes round the loop must be ready by then, and each resource must "
                 "have served one whole iteration."};
  if (!bounds.users.empty())
    told.details.push_back({"Its users", namesOf(bounds.users, 16)});
  if (!bounds.order.empty())
    told.details.push_back({"Order", namesOf(bounds.order, 32)});
  return told;
}

template <> Narration narrate(const Cursor &cursor, const event::PipelineTry &attempt) {
  if (attempt.setback == event::PipelineTry::Setback::None)
    return {format("An interval of {} fits", attempt.interval),
            format("At an interval of {}, all {} find a cycle.", attempt.interval,
                   counted(attempt.issues.size(), "unit"))};
  return {format("An interval of {} fails", attempt.interval),
          format("An interval of {} fails: {}.", attempt.interval, setbackOf(cursor, attempt)),
          "The scheduler places the units one by one, and takes none back. When one does not fit, "
          "it starts again with a longer interval.",
          {{"Placed", counted(attempt.issues.size(), "unit")}}};
}

template <> Narration narrate(const Cursor &cursor, const event::PipelineSchedule &schedule) {
  const std::string loop = nameOf(cursor, schedule.block);
  const std::string figures = format("an initiation interval of {} and a last stage of {}",
                                     schedule.interval.value_or(0), schedule.lastStage.value_or(0));
  if (!schedule.kept)
    return {format("Leave the loop {} alone", loop),
            schedule.interval
                ? format("The loop {} has a schedule with {}, but is left alone: {}.", loop,
                         figures, refusalOf(schedule))
                : format("The loop {} is left alone: {}.", loop, refusalOf(schedule))};
  Narration told{
      format("Pipeline {} at an interval of {}", loop, schedule.interval.value_or(0)),
      format("The loop {} is pipelined{} with {}, so {} iterations are under way at once.", loop,
             schedule.byWindow ? " by the window scheduler" : "", figures,
             std::size_t{schedule.lastStage.value_or(0)} + 1)};
  std::vector<std::string> pulled;
  for (const trace::Issue &issue : schedule.issues)
    if (issue.pulledUp)
      pulled.push_back(cursor.state()[issue.instruction].opcode);
  if (!pulled.empty())
    told.details.push_back(
        {"Pulled into stage 0", some(pulled, 6) + ", to control the loop (inferred)"});
  return told;
}

template <> Narration narrate(const Cursor &cursor, const event::PipelineWindow &search) {
  const std::string loop = nameOf(cursor, search.block);
  Narration told{"Search windows over " + loop,
                 {},
                 "The window scheduler lays three iterations end to end, and has the machine "
                 "scheduler order one iteration's worth of them, at several offsets."};
  for (const auto &[offset, interval] : search.trials)
    told.details.push_back({format("Offset {}", offset), "interval " + std::to_string(interval)});
  const auto best = std::ranges::min_element(search.trials, {}, &event::WindowTrial::interval);
  if (best == search.trials.end() || search.trials.front().offset != 0)
    told.summary = format("The window scheduler finds no interval for {} as it stands, and {}.",
                          loop, search.kept ? "keeps one of its windows" : "leaves it alone");
  else if (search.kept)
    told.summary = format("The window at offset {} shortens the interval of {} from {} to {}.",
                          best->offset, loop, search.trials.front().interval, best->interval);
  else
    told.summary = format("The window scheduler leaves {} alone. Its interval is {} as it stands "
                          "and {} at best, and a window must save {}.",
                          loop, search.trials.front().interval, best->interval,
                          counted(search.margin, "cycle"));
  return told;
}

template <> Narration narrate(const Cursor &cursor, const event::PipelineExpand &expand) {
  const std::string loop = cursor.namesBefore().block(expand.loop);
  if (!expand.kernel)
    return {"Unroll " + loop, format("The schedule of {} becomes straight code: the loop has too "
                                     "few iterations to reach a kernel.",
                                     loop)};
  std::vector<std::string> parts;
  if (!expand.prologue.empty())
    parts.push_back("a prologue in " + namesOf(cursor, expand.prologue));
  parts.push_back("the kernel " + nameOf(cursor, expand.kernel));
  if (!expand.epilogue.empty())
    parts.push_back("an epilogue in " + namesOf(cursor, expand.epilogue));
  return {"Build the pipeline of " + loop,
          format("The schedule of {} becomes {}.", loop, sequence(parts)),
          "The prologue starts the first iterations, the kernel runs one stage of each iteration "
          "that is under way, and the epilogue finishes the last ones."};
}

} // namespace cglens::analysis
