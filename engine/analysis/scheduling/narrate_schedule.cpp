// Words for the steps of a scheduler.
#include "engine/analysis/narration/narration.h"

#include "engine/analysis/narration/code_words.h"
#include "engine/analysis/narration/wording.h"
#include "engine/analysis/scheduling/occupancy.h"
#include "engine/analysis/scheduling/reasons.h"
#include "engine/analysis/scheduling/region_paths.h"

#include <fmt/format.h>

namespace cglens::analysis {
namespace {

namespace event = trace::event;
using fmt::format;
using replay::Cursor;
using replay::unitName;

std::vector<std::string> labels(const Cursor &cursor, const std::vector<trace::UnitNumber> &units) {
  std::vector<std::string> result;
  result.reserve(units.size());
  for (const trace::UnitNumber unit : units)
    result.push_back(cursor.names().unit(unit));
  return result;
}

std::string schedulerOf(const trace::Region &region) {
  return region.strategy.empty() ? format("The {} scheduler", region.scheduler)
         : region.stage.empty()  ? region.scheduler
                                 : format("{}, in its {},", region.scheduler, region.stage);
}

/// Why the region does not end in the order that was picked, if that is known.
std::string whyNotKept(const Cursor &cursor) {
  if (const auto *stage = cursor.timeline()[std::max<replay::StepIndex>(cursor.index(), 1) - 1]
                              .as<event::SchedStage>();
      stage != nullptr && !stage->kept)
    return ": " + groundOf(*stage);
  return cursor.state().schedule.region->scheduler == "window-scheduler"
             ? ": it only measures the interval of that window"
             : "";
}

/// Why the scheduler has to take a way out.
std::string impasse(const Cursor &cursor, const std::vector<trace::Waiting> &blocked) {
  if (blocked.empty())
    return "A live physical register blocks every ready unit";
  return format("{} cannot go while {}", cursor.names().unit(blocked.front().unit),
                explain(blocked.front()));
}

} // namespace

template <> Narration narrate(const Cursor &cursor, const event::SchedBuild &) {
  const replay::ScheduleState &schedule = cursor.state().schedule;
  const trace::Region &region = *schedule.region;
  const std::string block = cursor.names().block(region.block);
  if (schedule.units.empty())
    return {"No units",
            format("{} makes no units for {}: it emits the DAG's nodes as it walks them.",
                   region.scheduler, block)};
  std::vector<std::string> chains;
  std::size_t edges = 0;
  for (const trace::Unit *unit : schedule.units) {
    edges += unit->preds.size();
    if (unit->nodes.size() > 1)
      chains.push_back(format("{} is {} glued nodes", unitName(unit->number), unit->nodes.size()));
  }
  if (region.isLoop)
    return {
        "Graph the loop " + block,
        format("The pipeliner builds {} and {} from the loop {}. Another {} to later iterations.",
               counted(schedule.units.size(), "unit"), counted(edges, "edge"), block,
               region.carried.size() == 1 ? "leads" : format("{} lead", region.carried.size()))};
  return {format("Join {} by {}", counted(schedule.units.size(), "unit"), counted(edges, "edge")),
          format("{} builds {} and {} from {} of {}. {}.", schedulerOf(region),
                 counted(schedule.units.size(), "unit"), counted(edges, "edge"),
                 region.strategy.empty() ? "the DAG" : "a region", block,
                 chains.empty()
                     ? "The critical path is " + counted(pathsOf(schedule).length, "cycle")
                 : chains.size() <= 2 ? listed(chains)
                                      : counted(chains.size(), "unit") + " are glue chains")};
}

template <> Narration narrate(const Cursor &cursor, const event::SchedPick &pick) {
  const std::string unit = cursor.names().unit(pick.unit);
  std::string when =
      cursor.state().schedule.region->countsCycles ? format(" at cycle {}", pick.cycle) : "";
  if (pick.stall)
    when += format(", after a {} stall of {}", spelling(pick.stall->obstacle),
                   counted(pick.stall->cycles, "cycle"));

  std::string why = capitalized(std::string(textOf(pick.reason).meaning));
  if (const trace::Comparison *last = decidingComparison(pick)) {
    const std::string values = valuesOf(*last);
    why = format("It beats {} because {}{}", cursor.names().unit(last->loser),
                 textOf(pick.reason).meaning, values.empty() ? "" : " (" + values + ")");
  } else if (pick.reason == trace::Reason::Unknown) {
    why = "The reason is unknown: the criteria that cglens knows would not have chosen it";
  }
  const auto held =
      std::ranges::find(pick.pending, trace::Obstacle::LiveRegister, &trace::Waiting::obstacle);
  if (held != pick.pending.end())
    why += format("; {} is held back while {}", cursor.names().unit(held->unit), explain(*held));
  return {"Pick " + unit,
          format("Picks {} {}{}. {}.", unit, pick.topDown ? "top-down" : "bottom-up", when, why)};
}

template <> Narration narrate(const Cursor &cursor, const event::SchedBacktrack &backtrack) {
  return {"Take back " + counted(backtrack.units.size(), "pick"),
          format("{}, so the scheduler takes back {}.", impasse(cursor, backtrack.pending),
                 listed(labels(cursor, backtrack.units)))};
}

template <> Narration narrate(const Cursor &cursor, const event::SchedMove &move) {
  const std::string moved = listed(labels(cursor, move.units));
  return {"Move " + moved,
          format("LLVM moves {}, picked earlier, next to {}, to keep a physical register's live "
                 "range short.",
                 moved, cursor.names().unit(cursor.state().schedule.picks.back()->unit))};
}

template <> Narration narrate(const Cursor &cursor, const event::SchedClone &clone) {
  return {format("Clone {} as {}", unitName(clone.original), unitName(clone.clone)),
          format("{}, so the scheduler clones {} as {}.", impasse(cursor, clone.pending),
                 cursor.names().unit(clone.original), unitName(clone.clone))};
}

template <> Narration narrate(const Cursor &cursor, const event::SchedUnfold &unfold) {
  return {
      "Unfold a load",
      format(
          "{}. The unit that defines it has a load folded in, so the scheduler unfolds it into {}.",
          impasse(cursor, unfold.pending), listed(labels(cursor, unfold.units)))};
}

template <> Narration narrate(const Cursor &cursor, const event::SchedCopy &copy) {
  return {"Copy a live register",
          format("{}, so the scheduler saves and restores it with {}.",
                 impasse(cursor, copy.pending), listed(labels(cursor, copy.units)))};
}

template <> Narration narrate(const Cursor &cursor, const event::SchedRegion &region) {
  const replay::ScheduleState &schedule = cursor.state().schedule;
  const trace::Region &info = *schedule.region;
  const std::string block = cursor.names().block(info.block);
  const std::string noOps =
      region.noOps > 0 ? format(" Hazards cost {}.", counted(region.noOps, "no-op")) : "";
  if (info.strategy.empty())
    return {"Select and schedule " + block,
            format("{} orders {} of {}, and LLVM emits {}.{}", schedulerOf(info),
                   region.order.empty() ? "the nodes" : counted(region.order.size(), "unit"), block,
                   counted(changedOpcodes(cursor, replay::Change::Added).size(), "instruction"),
                   noOps)};

  const std::string units = counted(region.order.size(), "instruction");
  if (!std::ranges::equal(picksInOrder(schedule), region.order, {}, &event::SchedPick::unit))
    return {"Schedule " + block,
            format("{} picks an order for {} of {}, but does not keep it{}.{}", schedulerOf(info),
                   units, block, whyNotKept(cursor), noOps)};
  if (std::ranges::is_sorted(region.order))
    return {"Schedule " + block,
            format("{} keeps the order of {} in {}.{}", schedulerOf(info), units, block, noOps)};
  return {"Reorder " + block,
          format("{} reorders {} in {}, moving {}.{}", schedulerOf(info), units, block,
                 listed(changedOpcodes(cursor, replay::Change::Moved)), noOps)};
}

} // namespace cglens::analysis
