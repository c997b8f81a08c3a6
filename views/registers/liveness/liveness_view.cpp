// The Liveness view, and what `show` gives of it.
#include "views/registry.h"

#include "engine/analysis/registers/liveness.h"
#include "views/answers/json.h"
#include "views/registers/liveness/liveness_scene.h"

namespace cglens::views {

namespace {

using replay::Cursor;

QJsonObject livenessJson(const Cursor &cursor) {
  const replay::State &state = cursor.state();
  const analysis::Liveness liveness = analysis::livenessOf(cursor.timeline(), state);
  const analysis::SlotNumbers slots = analysis::slotNumbersOf(state);
  const auto slotOf = [&](trace::InstructionId id) {
    const auto found = slots.instructions.find(id);
    return found != slots.instructions.end() ? json(found->second) : QJsonValue();
  };
  const auto spanJson = [&](const analysis::Span &span) {
    return QJsonObject{{"block", json(cursor.names().block(span.block))},
                       {"block_id", json(span.block)},
                       {"from_id", json(span.from)},
                       {"to_id", json(span.to)},
                       {"from_slot", slotOf(span.from)},
                       {"to_slot", slotOf(span.to)},
                       {"dead", span.isDeadDef()}};
  };
  return {{"source", json(analysis::nameOf(liveness.source))},
          {"ranges", jsonArray(liveness.ranges, [&](const auto &range) {
             const std::string home = homeOf(range.first, state, cursor.names());
             return QJsonObject{{"name", json(nameOf(range.first, state, cursor.names()))},
                                {"source", json(analysis::nameOf(liveness.sourceOf(range.first)))},
                                {"home", home.empty() ? QJsonValue() : json(home)},
                                {"spans", jsonArray(range.second, spanJson)}};
           })}};
}

QStringList livenessText(const Cursor &cursor) {
  QStringList lines;
  const replay::State &state = cursor.state();
  const analysis::Liveness liveness = analysis::livenessOf(cursor.timeline(), state);
  const analysis::SlotNumbers slots = analysis::slotNumbersOf(state);
  for (const auto &[value, spans] : liveness.ranges) {
    const std::string home = homeOf(value, state, cursor.names());
    lines.append(qt(nameOf(value, state, cursor.names()) + (home.empty() ? "" : " in " + home)) +
                 " (" + qt(analysis::nameOf(liveness.sourceOf(value))) + ")");
    for (const analysis::Span &span : spans)
      lines.append("    " + qt(describe(span, cursor.state(), cursor.names(), slots)));
  }
  return lines;
}

} // namespace

template <> ViewInfo describeView<View::Liveness>() {
  return {.name = "liveness",
          .title = "Liveness",
          .place = Place::Second,
          .subject = trace::Subject::Registers,
          .make = livenessScene,
          .json = livenessJson,
          .text = livenessText,
          .leads = {Topic::Ranges},
          .growsPane = true,
          .wide = true,
          .notInLogs = "LLVM's live ranges, or which registers overlap"};
}

} // namespace cglens::views
