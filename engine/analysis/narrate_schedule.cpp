#include "engine/analysis/narrate_schedule.h"

#include "engine/analysis/narrate_code.h"
#include "engine/analysis/wording.h"

#include <fmt/format.h>

namespace cglens::analysis {
namespace {

namespace event = trace::event;
using fmt::format;
using replay::unitName;

/// "SU(3) CALL64pcrel32": a glue chain goes by its first selected node that is no stack adjustment.
std::string label(const Cursor &cursor, trace::UnitNumber number) {
  const trace::Unit &unit = *cursor.state().schedule.units[number];
  const std::vector<std::string> opcodes = cursor.names().opcodes(unit);
  std::string opcode = opcodes.empty() ? "" : opcodes.back();
  for (const trace::NodeId id : unit.nodes)
    if (const trace::Node *node = cursor.state().dag.find(id); node != nullptr && node->selected) {
      opcode = node->opcode;
      break;
    }
  return format("{} {}", unitName(number), opcode);
}

std::vector<std::string> labels(const Cursor &cursor, const std::vector<trace::UnitNumber> &units) {
  std::vector<std::string> result;
  result.reserve(units.size());
  for (const trace::UnitNumber unit : units)
    result.push_back(label(cursor, unit));
  return result;
}

} // namespace

Narration narrate(const Cursor &cursor, const event::SchedBuild &) {
  const replay::ScheduleState &schedule = cursor.state().schedule;
  const std::string block = cursor.names().block(schedule.region->block);
  if (schedule.units.empty())
    return {"No units",
            format("{} makes no units for {}: it emits the DAG's nodes as it walks them.",
                   schedule.region->scheduler, block)};
  std::vector<std::string> chains;
  for (const trace::Unit *unit : schedule.units)
    if (unit->nodes.size() > 1)
      chains.push_back(format("{} is {} glued nodes", unitName(unit->number), unit->nodes.size()));
  return {"Build " + counted(schedule.units.size(), "unit"),
          format("The {} scheduler builds {} from the DAG of {}.{}", schedule.region->scheduler,
                 counted(schedule.units.size(), "unit"), block,
                 chains.empty() ? "" : " " + listed(chains, 3) + ".")};
}

Narration narrate(const Cursor &cursor, const event::SchedPick &pick) {
  std::vector<trace::UnitNumber> rivals = pick.ready;
  std::erase(rivals, pick.unit);
  return {"Pick " + label(cursor, pick.unit),
          format("Picks {} at cycle {}, {}. {}", label(cursor, pick.unit), pick.cycle,
                 pick.topDown ? "top-down" : "bottom-up",
                 rivals.empty() ? "No other unit is ready."
                                : format("Also ready: {}.", listed(labels(cursor, rivals))))};
}

Narration narrate(const Cursor &cursor, const event::SchedBacktrack &backtrack) {
  return {
      "Take back " + counted(backtrack.units.size(), "pick"),
      format("A live physical register blocks every ready unit, so the scheduler takes back {}.",
             listed(labels(cursor, backtrack.units)))};
}

Narration narrate(const Cursor &cursor, const event::SchedClone &clone) {
  return {
      format("Clone {} as {}", unitName(clone.original), unitName(clone.clone)),
      format("A live physical register blocks every ready unit, so the scheduler clones {} as {}.",
             label(cursor, clone.original), unitName(clone.clone))};
}

Narration narrate(const Cursor &cursor, const event::SchedUnfold &unfold) {
  return {"Unfold a load", format("The scheduler unfolds a load from its user, making {}.",
                                  listed(labels(cursor, unfold.units)))};
}

Narration narrate(const Cursor &cursor, const event::SchedCopy &copy) {
  return {"Copy a live register",
          format("A live physical register blocks every ready unit, so the scheduler saves and "
                 "restores it with {}.",
                 listed(labels(cursor, copy.units)))};
}

Narration narrate(const Cursor &cursor, const event::SchedRegion &region) {
  const trace::Region &info = *cursor.state().schedule.region;
  const std::string block = cursor.names().block(info.block);
  return {"Schedule " + block,
          format("The {} scheduler orders {} of {}, and LLVM emits {}.", info.scheduler,
                 region.order.empty() ? "the nodes" : counted(region.order.size(), "unit"), block,
                 counted(changedOpcodes(cursor, replay::Change::Added).size(), "instruction"))};
}

} // namespace cglens::analysis
