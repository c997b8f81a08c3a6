#include "app/cli/step_json.h"

#include "app/cli/json.h"
#include "engine/analysis/code_words.h"
#include "engine/analysis/narrate_registers.h"
#include "engine/analysis/narrate_rewrites.h"
#include "engine/analysis/reasons.h"
#include "targets/explain.h"

namespace cglens::app {
namespace {

namespace event = trace::event;

QJsonObject waitingJson(const trace::Waiting &waiting) {
  QJsonObject object{{"unit", json(waiting.unit)},
                     {"obstacle", json(analysis::nameOf(waiting.obstacle))}};
  if (waiting.obstacle == trace::Obstacle::Latency)
    object["ready_cycle"] = json(waiting.readyCycle);
  if (!waiting.reg.empty())
    object["register"] = json(waiting.reg);
  return object;
}

QJsonObject comparisonJson(const trace::Comparison &comparison) {
  return {{"winner", json(comparison.winner)},
          {"loser", json(comparison.loser)},
          {"reason", json(analysis::textOf(comparison.reason).name)},
          {"values", QJsonArray{json(comparison.winnerValue), json(comparison.loserValue)}}};
}

QJsonValue virtualName(std::uint32_t reg) { return "%" + QString::number(reg); }

class Fields {
public:
  Fields(QJsonObject &object, const replay::Cursor &cursor) : object_(object), cursor_(cursor) {}

  template <class Event> void operator()(const Event &event) {
    if constexpr (requires { event.block; })
      block("block", event.block);
    if constexpr (requires { event.from; }) {
      block("from", event.from);
      block("to", event.to);
    }
    if constexpr (requires { event.former; })
      block("former", event.former);
    if constexpr (requires { event.between; })
      block("between", event.between);
    if constexpr (requires { event.call; })
      object_["call"] = event.call.empty() ? QJsonValue() : json(event.call);
    if constexpr (requires { event.instruction; })
      instruction("instruction", event.instruction);
    if constexpr (requires { event.original.index(); })
      instruction("original", event.original);
    if constexpr (requires { event.replacement.empty(); })
      object_["replacement"] = json(analysis::replacementOf(cursor_, event));
    if constexpr (requires { event.reg; })
      object_["register"] = virtualName(event.reg);
    if constexpr (requires { event.physical; })
      object_["physical"] = json(cursor_.names().physicalRegister(event.physical));
    if constexpr (requires { event.registers; })
      object_["registers"] = jsonArray(event.registers, virtualName);
    if constexpr (requires { event.units; })
      object_["units"] = jsonArray(event.units);
    if constexpr (requires { event.nodes; }) {
      object_["node_ids"] = jsonArray(event.nodes);
      object_["nodes"] = jsonArray(event.nodes, [&](trace::NodeId id) {
        return json(cursor_.state().dag.find(id)->opcode);
      });
    }
    if constexpr (requires { event.pending; })
      object_["pending"] = jsonArray(event.pending, waitingJson);
    if constexpr (Event::Kind.starts_with("dag."))
      block("block", cursor_.state().dag.block);
    if constexpr (Event::Kind.starts_with("sched.")) {
      const trace::Region &region = *cursor_.state().schedule.region;
      block("block", region.block);
      object_["region"] = json(region.id);
      object_["scheduler"] = json(region.scheduler);
      if (!region.strategy.empty())
        object_["strategy"] = json(region.strategy);
    }
    add(event);
  }

private:
  QJsonValue nameOf(trace::BlockId id) const {
    return json((cursor_.state().has(id) ? cursor_.names() : cursor_.namesBefore()).block(id));
  }
  void block(const QString &key, trace::BlockId id) {
    object_[key] = nameOf(id);
    object_[key + "_id"] = json(id);
  }

  void instruction(const QString &key, trace::InstructionId id) {
    const bool gone = !cursor_.state().has(id) && cursor_.before().has(id);
    object_[key] =
        id ? json((gone ? cursor_.namesBefore() : cursor_.names()).text(id)) : QJsonValue();
    object_[key + "_id"] = json(id);
  }

  template <class Event> void add(const Event &) {}
  void add(const event::EdgeRefusal &refusal) {
    object_["cause"] = json(analysis::nameOf(refusal.cause));
  }
  void add(const event::BenchEdit &edit) {
    object_["refusal"] = edit.refusal.empty() ? QJsonValue() : json(edit.refusal);
  }
  void add(const event::BranchTooFar &far) {
    object_["distance"] = json(far.distance);
    object_["reach"] = json(far.reach);
    object_["offset"] = json(far.offset);
    object_["extents"] = jsonArray(far.extents, [&](const event::BlockExtent &one) {
      return QJsonObject{{"block", nameOf(one.block)},
                         {"block_id", json(one.block)},
                         {"offset", json(one.offset)},
                         {"size", json(one.size)}};
    });
  }
  void add(const event::WaitInsert &wait) {
    object_["counts"] = jsonArray(wait.counts, [](const event::WaitCount &one) {
      return QJsonObject{{"counter", json(one.counter)}, {"count", json(one.count)}};
    });
  }
  void add(const event::RegCoalesce &join) {
    object_["into"] = join.intoPhysical ? json(cursor_.names().physicalRegister(join.into))
                                        : virtualName(join.into);
  }
  void add(const event::RegAssign &assign) { object_["hinted"] = assign.hinted; }
  void add(const event::RegEvict &evict) { object_["by"] = virtualName(evict.by); }
  void add(const event::RegSpill &spill) { object_["stack_slot"] = json(spill.stackSlot); }
  void add(const event::RegFold &fold) { instruction("load", fold.load); }
  void add(const event::RegDeadDef &dead) {
    object_["fate"] = json(analysis::nameOf(dead.fate));
    object_["in_turn"] = dead.inTurn;
  }
  void add(const event::RegShrink &shrink) { object_["died_ids"] = jsonArray(shrink.died); }
  void add(const event::Crash &crash) {
    object_["message"] = json(crash.message);
    object_["stack"] = jsonArray(crash.stack);
    object_["block_ids"] = jsonArray(crash.blocks);
  }
  void add(const event::Pass &) {
    object_["changed"] = !cursor_.timeline().isIdle(cursor_.index());
  }
  void add(const event::EdgeTransfer &transfer) {
    object_["successors"] =
        jsonArray(transfer.successors, [&](trace::BlockId id) { return nameOf(id); });
    object_["successor_ids"] = jsonArray(transfer.successors);
  }
  void add(const event::SchedPick &pick) {
    object_["unit"] = json(pick.unit);
    object_["cycle"] = json(pick.cycle);
    object_["ready"] = jsonArray(pick.ready);
    object_["direction"] = pick.topDown ? "top-down" : "bottom-up";
    object_["reason"] = json(analysis::textOf(pick.reason).name);
    object_["comparisons"] = jsonArray(pick.comparisons, comparisonJson);
    if (pick.stall)
      object_["stall"] = QJsonObject{{"cycles", json(pick.stall->cycles)},
                                     {"obstacle", json(analysis::nameOf(pick.stall->obstacle))}};
    if (pick.pressure)
      object_["pressure"] = QJsonObject{{"set", json(pick.pressure->set)},
                                        {"value", json(pick.pressure->value)},
                                        {"limit", json(pick.pressure->limit)}};
  }
  void add(const event::DagPhase &phase) { object_["phase"] = json(analysis::nameOf(phase.phase)); }
  void add(const event::DagRewrite &rewrite) {
    object_["replaced_id"] = json(rewrite.replaced);
    object_["replacement_id"] = json(rewrite.replacement);
  }
  void add(const event::SchedCluster &cluster) {
    object_["base_id"] = json(cluster.base.node);
    object_["offsets"] = jsonArray(cluster.offsets);
  }
  void add(const event::SchedGlue &glue) { object_["unit"] = json(glue.unit); }
  void add(const event::SchedEmit &emit) {
    object_["unit"] = emit.unit ? json(*emit.unit) : QJsonValue();
    object_["node_id"] = json(emit.node);
    addInstructions();
  }
  void add(const event::SchedDebugValue &value) {
    object_["placement"] = json(analysis::nameOf(value.placement));
    addInstructions();
  }
  void addInstructions() {
    QJsonArray texts;
    for (const auto &[id, change] : cursor_.changes().instructions)
      if (change == replay::Change::Added)
        texts.append(json(cursor_.names().text(id)));
    object_["instructions"] = texts;
  }
  void add(const event::SchedClone &clone) {
    object_["original"] = json(clone.original);
    object_["unit"] = json(clone.clone);
  }
  void add(const event::SchedRegion &region) {
    object_["order"] = jsonArray(region.order);
    object_["no_ops"] = json(region.noOps);
  }

  QJsonObject &object_;
  const replay::Cursor &cursor_;
};

} // namespace

QJsonObject stepJson(const replay::Cursor &cursor) {
  const trace::Step &step = cursor.step();
  constexpr std::array Sightings{"seen", "together", "at-pass-end", "derived", "lab"};
  const analysis::Narration told = targets::explain(cursor);
  QJsonObject object{{"index", json(cursor.index())},
                     {"function", json(cursor.timeline().info().name)},
                     {"pass", json(cursor.pass().name)},
                     {"pass_instance", json(cursor.pass().instance)},
                     {"kind", json(step.kind())},
                     {"depth", step.depth},
                     {"title", json(told.title)},
                     {"summary", json(told.summary)},
                     {"sighting", Sightings.at(static_cast<std::size_t>(step.sighting))},
                     {"inferred", step.inferred()}};
  if (!told.details.empty())
    object["details"] = jsonArray(told.details, [](const analysis::Detail &one) {
      return QJsonObject{{"name", json(one.name)}, {"value", json(one.value)}};
    });
  if (const auto callers = cursor.timeline().trace().callersOf(step); !callers.empty())
    object["callers"] = jsonArray(callers);
  std::visit(Fields(object, cursor), step.event);
  return object;
}

} // namespace cglens::app
