#include "views/answers/step_json.h"

#include "engine/analysis/narration/code_words.h"
#include "engine/trace/overloaded.h"
#include "engine/trace/walk.h"
#include "targets/explain.h"
#include "views/answers/json.h"
#include "views/registers/decision_details.h"
#include "views/selection/selection_json.h"

namespace cglens::views {
namespace {

namespace event = trace::event;

using trace::IsA;
using trace::Variant;

/// Puts each field of an event into JSON, in the way that its type and roles call for.
class FieldWriter {
public:
  explicit FieldWriter(const replay::Cursor &cursor) : cursor_(cursor) {}

  template <trace::HasFields T> void addFields(QJsonObject &object, const T &value) const {
    trace::forEachField(value, [&](const auto &one) {
      if ((one.roles & trace::role::NotInJson) == 0)
        add(object, qt(trace::lowerCased(one.name, '_')), one.value, one.roles);
    });
  }

  /// A thing with an id has that under "KEY_id", and a list of them under "KEY_ids" less an "s".
  template <class T>
  void add(QJsonObject &object, const QString &key, const T &value, trace::Roles roles = 0) const {
    const bool named = (roles & trace::role::IdsOnly) == 0;
    if constexpr (IsA<T, trace::Id>) {
      object[key + "_id"] = json(value);
      if (named && !std::is_same_v<T, trace::NodeId>) // Alone, a node goes by its id.
        object[key] = value ? valueOf(value) : QJsonValue();
    } else if constexpr (std::is_same_v<T, trace::NodeResult>) {
      add(object, key, value.node);
    } else if constexpr (IsA<T, std::vector>) {
      if constexpr (IsA<typename T::value_type, trace::Id>)
        object[(key.endsWith('s') ? key.chopped(1) : key) + "_ids"] = jsonArray(value);
      if (named)
        object[key] = jsonArray(value, [this](const auto &one) { return this->valueOf(one); });
    } else if constexpr (IsA<T, std::optional>) {
      if (value)
        add(object, key, *value, roles);
      else if (!trace::HasFields<typename T::value_type>)
        object[key] = QJsonValue();
    } else if constexpr (Variant<T>) {
      trace::visitHeld([&](const auto &held) { add(object, key, held, roles); }, value);
    } else if constexpr (std::is_same_v<T, std::string>) {
      object[key] =
          value.empty() && (roles & trace::role::MayBeNone) != 0 ? QJsonValue() : json(value);
    } else {
      object[key] = valueOf(value);
    }
  }

private:
  QJsonValue valueOf(trace::BlockId id) const {
    return json((cursor_.state().has(id) ? cursor_.names() : cursor_.namesBefore()).block(id));
  }
  QJsonValue valueOf(trace::InstructionId id) const {
    const bool gone = !cursor_.state().has(id) && cursor_.before().has(id);
    return json((gone ? cursor_.namesBefore() : cursor_.names()).text(id));
  }
  QJsonValue valueOf(trace::NodeId id) const { return json(cursor_.state().dag.find(id)->opcode); }
  QJsonValue valueOf(trace::VariableId id) const {
    return json(cursor_.timeline().function().variables[id.index()].name);
  }
  QJsonValue valueOf(trace::StepNumber step) const { return json(step); }
  QJsonValue valueOf(trace::UnitNumber unit) const { return json(unit); }
  QJsonValue valueOf(trace::VirtualRegister reg) const { return json(fmt::format("%{}", reg)); }
  QJsonValue valueOf(trace::PhysicalRegister reg) const {
    return json(cursor_.names().physicalRegister(reg));
  }

  QJsonValue valueOf(const trace::Waiting &waiting) const {
    QJsonObject object{{"unit", json(waiting.unit)}, {"obstacle", valueOf(waiting.obstacle)}};
    if (waiting.obstacle == trace::Obstacle::Latency)
      object["ready_cycle"] = json(waiting.readyCycle);
    if (!waiting.reg.empty())
      object["register"] = json(waiting.reg);
    if (!waiting.resource.empty())
      object["resource"] = json(waiting.resource);
    return object;
  }
  QJsonValue valueOf(const trace::Comparison &comparison) const {
    return QJsonObject{
        {"winner", json(comparison.winner)},
        {"loser", json(comparison.loser)},
        {"reason", valueOf(comparison.reason)},
        {"values", QJsonArray{json(comparison.winnerValue), json(comparison.loserValue)}}};
  }

  template <class T> QJsonValue valueOf(const T &value) const {
    if constexpr (trace::HasFields<T>) {
      QJsonObject object;
      addFields(object, value);
      return object;
    } else if constexpr (trace::BoundedEnum<T>) {
      return json(trace::spelling(value));
    } else if constexpr (std::is_same_v<T, bool> || std::is_floating_point_v<T>) {
      return value;
    } else {
      return json(value);
    }
  }

  const replay::Cursor &cursor_;
};

QJsonArray addedInstructions(const replay::Cursor &cursor) {
  QJsonArray texts;
  for (const auto &[id, change] : cursor.changes().instructions)
    if (change == replay::Change::Added)
      texts.append(json(cursor.names().text(id)));
  return texts;
}

/// What is no field of the event, but is read from the state round it.
void addContext(QJsonObject &object, const replay::Cursor &cursor) {
  const trace::Step &step = cursor.step();
  if (step.is(trace::Family::Dag))
    FieldWriter(cursor).add(object, "block", cursor.state().dag.block);
  if (step.is(trace::Family::Sched)) {
    const trace::Region &region = *cursor.state().schedule.region;
    FieldWriter(cursor).add(object, "block", region.block);
    object["region"] = json(region.id);
    object["scheduler"] = json(region.scheduler);
    if (!region.strategy.empty())
      object["strategy"] = json(region.strategy);
    if (!region.stage.empty())
      object["stage"] = json(region.stage);
  }
  const auto replacement = [&](const auto &held) {
    object["replacement"] = json(analysis::replacementOf(cursor, held));
  };
  trace::visitHeld(
      Overloaded{
          [&](const event::Pass &) {
            object["changed"] = cursor.step().template as<trace::event::Pass>()->isUnseen()
                                    ? QJsonValue()
                                    : !cursor.timeline().isIdle(cursor.index());
          },
          [&](const event::Crash &crash) {
            if (crash.ownFault)
              object["own_fault"] = true;
          },
          [&](const event::SchedPick &pick) {
            object["direction"] = pick.topDown ? "top-down" : "bottom-up";
          },
          [&](const event::SchedEmit &) { object["instructions"] = addedInstructions(cursor); },
          [&](const event::SchedDebugValue &) {
            object["instructions"] = addedInstructions(cursor);
          },
          [&](const event::ValueReplace &replace) { replacement(replace); },
          [&](const event::PhiFold &fold) { replacement(fold); },
          [&](const event::Unknown &) { object["unknown"] = true; }, [](const auto &) {}},
      step.event);
}

} // namespace

QJsonObject stepJson(const replay::Cursor &cursor) {
  const trace::Step &step = cursor.step();

  const analysis::Narration told = targets::explain(cursor);
  QJsonObject object{{"index", json(cursor.index())},
                     {"function", json(cursor.timeline().info().name)},
                     {"pass", json(cursor.pass().name)},
                     {"pass_instance", json(cursor.pass().instance)},
                     {"kind", json(step.kind())},
                     {"depth", step.depth},
                     {"title", json(told.title)},
                     {"summary", json(told.summary)},
                     {"sighting", json(trace::spelling(step.sighting))},
                     {"inferred", step.inferred()}};
  if (!told.details.empty())
    object["details"] = jsonArray(told.details, [](const analysis::Detail &one) {
      return QJsonObject{{"name", json(one.name)}, {"value", json(one.value)}};
    });
  if (const auto callers = cursor.timeline().trace().callersOf(step); !callers.empty())
    object["callers"] = jsonArray(callers);
  trace::visitHeld(
      Overloaded{[](const event::Unknown &) {},
                 [&](const auto &held) { FieldWriter(cursor).addFields(object, held); }},
      step.event);
  addContext(object, cursor);
  addDecision(object, cursor);
  addRule(object, cursor);
  return object;
}

} // namespace cglens::views
