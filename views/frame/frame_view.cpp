// The Frame view, and what `show` gives of it.
#include "views/registry.h"

#include "engine/analysis/frame/slot_accesses.h"
#include "views/answers/json.h"
#include "views/canvas/sheet.h"
#include "views/frame/frame_scene.h"
#include "views/frame/passing_words.h"

namespace cglens::views {
namespace {

using analysis::SlotState;
using replay::Cursor;

template <class T> QJsonValue orNull(const std::optional<T> &value) {
  return value ? json(*value) : QJsonValue();
}

QJsonValue orNull(const std::string &text) { return text.empty() ? QJsonValue() : json(text); }

QJsonValue registerJson(trace::PhysicalRegister reg, const Cursor &cursor) {
  return reg != 0 ? json(cursor.names().physicalRegister(reg)) : QJsonValue();
}

QJsonObject slotJson(const SlotState &slot, const std::vector<trace::InstructionId> &accesses,
                     const Cursor &cursor) {
  const trace::FrameObject &object = slot.object;
  return {{"number", object.number},
          {"offset", orNull(object.offset)},
          {"size", json(object.size)},
          {"alignment", json(object.alignment)},
          {"kind", json(trace::spelling(object.kind))},
          {"role", json(trace::spelling(slot.role))},
          {"names", jsonArray(slot.names)},
          {"register", registerJson(object.saved, cursor)},
          {"scalable", object.scalable},
          {"scalable_offset", json(object.scalableOffset)},
          {"on_stack", !object.elsewhere},
          {"access_ids", jsonArray(accesses)},
          {"shared_by", jsonArray(slot.tenants, [](const analysis::Tenant &one) {
             return QJsonObject{
                 {"number", one.number}, {"size", json(one.size)}, {"names", jsonArray(one.names)}};
           })}};
}

QJsonArray passagesJson(const analysis::FrameState &frame,
                        std::vector<trace::Passage> trace::Passing::*list, const Cursor &cursor) {
  QJsonArray all;
  for (const trace::Passing *passing : frame.passings)
    for (const trace::Passage &one : passing->*list) {
      const SlotState *slot = one.object ? frame.find(*one.object) : nullptr;
      all << QJsonObject{{"call_id", json(passing->call)},
                         {"callee", orNull(passing->callee)},
                         {"index", orNull(one.argument)},
                         {"value", orNull(cargoOf(one, cursor.timeline()))},
                         {"register", registerJson(one.reg, cursor)},
                         {"on_stack", one.reg == 0},
                         {"offset", orNull(slot != nullptr ? slot->object.offset : one.offset)},
                         {"size", one.reg == 0 ? json(one.size) : QJsonValue()}};
    }
  return all;
}

QJsonObject frameJson(const Cursor &cursor) {
  const analysis::FrameState frame = analysis::frameOf(cursor.timeline(), cursor.state());
  analysis::SlotAccesses accesses = accessesOf(cursor.timeline(), cursor.state(), frame);
  std::vector<const trace::Passing *> calls = frame.passings;
  std::erase_if(calls, [](const trace::Passing *one) { return !one->call; });
  return {{"size", orNull(frame.facts.size)},
          {"realigned", frame.facts.realigned},
          {"slots", jsonArray(frame.slots,
                              [&](const SlotState &slot) {
                                return slotJson(slot, accesses[slot.object.number], cursor);
                              })},
          {"areas", jsonArray(frame.areas,
                              [](const analysis::FrameArea &one) {
                                return QJsonObject{{"kind", json(trace::spelling(one.kind))},
                                                   {"offset", json(one.offset)},
                                                   {"size", json(one.size)},
                                                   {"inferred", true}};
                              })},
          {"arguments", passagesJson(frame, &trace::Passing::arguments, cursor)},
          {"results", passagesJson(frame, &trace::Passing::results, cursor)},
          {"calls", jsonArray(calls,
                              [](const trace::Passing *one) {
                                return QJsonObject{{"instruction_id", json(one->call)},
                                                   {"callee", orNull(one->callee)},
                                                   {"stack_bytes", json(one->stackBytes)}};
                              })},
          {"save_point_ids", jsonArray(frame.facts.savePoints)},
          {"restore_point_ids", jsonArray(frame.facts.restorePoints)},
          {"notice", orNull(whyNoFrame(cursor).toStdString())}};
}

QStringList frameText(const Cursor &cursor) {
  if (const QString absence = whyNoFrame(cursor); !absence.isEmpty())
    return {absence};
  const auto [heading, rows] = frameRows(cursor);
  QStringList lines{heading};
  // The picture has an object's offset beside its last row, where its lowest address is.
  std::optional<Thing> last;
  qsizetype first = 0;
  for (const Row &row : rows) {
    if (std::exchange(last, row.line.thing) != row.line.thing || !row.line.thing)
      first = lines.size();
    if (!row.line.text.isEmpty())
      lines << (row.heading ? row.line.text + ":" : QString(10, ' ') + row.line.text);
    if (!row.gutter.isEmpty())
      lines[first].replace(0, 10, row.gutter.rightJustified(8) + "  ");
  }
  return lines;
}

} // namespace

template <> ViewInfo describeView<View::Frame>() {
  return {.name = "frame",
          .title = "Frame",
          .place = Place::First,
          .subject = trace::Subject::Frame,
          .make = frameScene,
          .json = frameJson,
          .text = frameText,
          .leads = {Topic::Frame},
          .notInLogs = "what lies in each slot of the frame"};
}

} // namespace cglens::views
