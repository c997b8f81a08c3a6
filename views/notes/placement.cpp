#include "views/notes/placement.h"

#include "engine/replay/anchors.h"
#include "engine/trace/overloaded.h"
#include "views/thing_names.h"

namespace cglens::views {

namespace {

using analysis::Value;
using trace::NoteTarget;
using trace::ThingKind;
using Part = NoteTarget::Part;

std::optional<Thing> thingOf(const trace::ThingAnchor &anchor, const replay::Timeline &timeline) {
  const auto key = replay::resolve(timeline, anchor);
  if (!key)
    return std::nullopt;
  const auto number = static_cast<std::uint32_t>(*key);
  const std::array<Thing, static_cast<std::size_t>(ThingKind::Last) + 1> byKind{
      trace::BlockId(number),
      trace::InstructionId(number),
      trace::NodeId(number),
      UnitId{trace::RegionId(*key >> 32U), trace::UnitNumber(number)},
      trace::VariableId(number),
      Value{Value::Kind::Virtual, number},
      Value{Value::Kind::Physical, number},
      Value{Value::Kind::Argument, number}};
  return byKind[static_cast<std::size_t>(anchor.kind)];
}

std::optional<Thing> thingOf(const std::optional<NoteTarget> &target,
                             const replay::Timeline &timeline) {
  const auto thing = target ? thingOf(target->thing, timeline) : std::nullopt;
  if (!target || !thing || target->part == Part::Whole)
    return thing;
  if (const auto *id = std::get_if<trace::InstructionId>(&*thing))
    return Value{Value::Kind::Instruction, id->index()};
  const auto other = target->other ? thingOf(*target->other, timeline) : std::nullopt;
  if (!other)
    return std::nullopt;
  if (std::holds_alternative<trace::VariableId>(*thing) &&
      std::holds_alternative<trace::InstructionId>(*other))
    return RangeId{std::get<trace::VariableId>(*thing), std::get<trace::InstructionId>(*other)};
  return edgeBetween(*thing, *other);
}

} // namespace

std::optional<NoteTarget> targetOf(const Thing &thing, const replay::Timeline &timeline) {
  using Target = std::optional<NoteTarget>;
  const auto whole = [&](ThingKind kind, replay::ThingKey key, Part part = Part::Whole) {
    const auto anchor = replay::anchorOf(timeline, kind, key);
    return anchor ? Target({*anchor, part}) : std::nullopt;
  };
  const auto pair = [&](const Thing &first, Part part, const Thing &second) {
    const Target one = targetOf(first, timeline);
    const Target other = targetOf(second, timeline);
    return one && other ? Target({one->thing, part, other->thing}) : std::nullopt;
  };
  return std::visit(
      Overloaded{
          [&](trace::BlockId id) { return whole(ThingKind::Block, id.index()); },
          [&](LiveBlock live) { return whole(ThingKind::Block, live.block.index()); },
          [&](OperandId id) { return whole(ThingKind::Instruction, id.instruction.index()); },
          [&](OnTheWay one) { return whole(ThingKind::Instruction, one.instruction.index()); },
          [&](LoopId loop) { return whole(ThingKind::Block, loop.header.index()); },
          [&](SourceLine) { return Target(); }, [&](FrameSlot) { return Target(); },
          [&](trace::InstructionId id) { return whole(ThingKind::Instruction, id.index()); },
          [&](trace::NodeId id) { return whole(ThingKind::Node, id.index()); },
          [&](UnitId id) { return whole(ThingKind::Unit, replay::keyOf(id.region, id.number)); },
          [&](trace::VariableId id) { return whole(ThingKind::Variable, id.index()); },
          [&](Value value) {
            constexpr std::array Kinds{ThingKind::VirtualRegister, ThingKind::PhysicalRegister,
                                       ThingKind::Argument, ThingKind::Instruction};
            return whole(Kinds.at(static_cast<std::size_t>(value.kind)), value.number,
                         value.kind == Value::Kind::Instruction ? Part::Range : Part::Whole);
          },
          [&](const EdgeId &edge) {
            return pair(views::thingOf(edge.from), Part::Edge, views::thingOf(edge.to));
          },
          [&](RangeId range) { return pair(range.variable, Part::Range, range.opener); }},
      thing);
}

trace::Note noteOn(const std::optional<Thing> &thing, const replay::Cursor &cursor,
                   trace::Note::Kind kind) {
  trace::Note note{kind, replay::anchorOf(cursor.timeline(), cursor.index())};
  if (thing) {
    note.on = targetOf(*thing, cursor.timeline());
    note.subject = nameOf(*thing, cursor).toStdString();
  }
  return note;
}

std::vector<PlacedNote> place(const std::vector<trace::Note> &notes,
                              const replay::Timeline &timeline) {
  std::multimap<replay::StepIndex, PlacedNote> byStep;
  for (const trace::Note &note : notes)
    if (note.step.function == timeline.info().name) {
      const auto step = replay::resolve(timeline, note.step);
      byStep.emplace(step.value_or(SIZE_MAX), PlacedNote{note, step, thingOf(note.on, timeline),
                                                         thingOf(note.to, timeline)});
    }
  std::vector<PlacedNote> placed;
  placed.reserve(byStep.size());
  for (auto &[step, note] : byStep)
    placed.push_back(std::move(note));
  return placed;
}

std::vector<Annotation> annotationsOf(const std::vector<PlacedNote> &notes, std::string_view view) {
  constexpr std::int32_t Farthest = 20'000; // A file could say anything.
  std::vector<Annotation> annotations;
  for (std::size_t index = 0; index < notes.size(); ++index) {
    const PlacedNote &one = notes[index];
    if (!one.on || one.isOrphan())
      continue;
    annotations.push_back({.kind = one.note.kind,
                           .on = *one.on,
                           .to = one.to,
                           .text = qt(one.note.text),
                           .source = index,
                           .step = one.step,
                           .subject = qt(one.note.subject)});
    for (const trace::NoteOffset &offset : one.note.offsets)
      if (offset.view == view)
        annotations.back().offset = QPoint(std::clamp(offset.x, -Farthest, Farthest),
                                           std::clamp(offset.y, -Farthest, Farthest));
  }
  return annotations;
}

trace::Note movedTo(trace::Note note, QPointF offset, std::string_view view) {
  std::erase_if(note.offsets, [&](const trace::NoteOffset &one) { return one.view == view; });
  note.offsets.push_back({std::string(view), qRound(offset.x()), qRound(offset.y())});
  return note;
}

QStringList remarksAt(const std::vector<PlacedNote> &notes, replay::StepIndex step) {
  QStringList remarks;
  for (const PlacedNote &one : notes)
    if (!one.note.on && one.step == step && !one.note.text.empty())
      remarks << qt(one.note.text);
  return remarks;
}

} // namespace cglens::views
