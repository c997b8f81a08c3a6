#include "app/cli/step_json.h"

#include "app/cli/json.h"
#include "engine/analysis/narration.h"

namespace cglens::app {
namespace {

namespace event = trace::event;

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
    if constexpr (requires { event.units; })
      object_["units"] = jsonArray(event.units);
    if constexpr (Event::Kind.starts_with("sched.")) {
      const trace::Region &region = *cursor_.state().schedule.region;
      block("block", region.block);
      object_["region"] = json(region.id);
      object_["scheduler"] = json(region.scheduler);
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

  template <class Event> void add(const Event &) {}
  void add(const event::Crash &crash) { object_["message"] = json(crash.message); }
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
    object_["reason"] = pick.ready == std::vector{pick.unit} ? "only-ready" : "unknown";
  }
  void add(const event::SchedClone &clone) {
    object_["original"] = json(clone.original);
    object_["unit"] = json(clone.clone);
  }
  void add(const event::SchedRegion &region) { object_["order"] = jsonArray(region.order); }

  QJsonObject &object_;
  const replay::Cursor &cursor_;
};

} // namespace

QJsonObject stepJson(const replay::Cursor &cursor) {
  const trace::Step &step = cursor.step();
  QJsonObject object{{"index", json(cursor.index())},
                     {"function", json(cursor.timeline().info().name)},
                     {"pass", json(cursor.pass().name)},
                     {"pass_instance", json(cursor.pass().instance)},
                     {"kind", json(step.kind())},
                     {"depth", step.depth},
                     {"summary", json(analysis::narrate(cursor).summary)},
                     {"inferred", step.inferred()}};
  std::visit(Fields(object, cursor), step.event);
  return object;
}

} // namespace cglens::app
