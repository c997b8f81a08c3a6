#include "engine/analysis/variables/loss_causes.h"

#include "engine/analysis/variables/range_words.h"

#include <fmt/format.h>

namespace cglens::analysis {
namespace {

using fmt::format;
using Kind = Status::Kind;
using replay::StepIndex;
using trace::Instruction;
using trace::InstructionId;

/// livedebugvalues leaves no word of why it gave a value no place, so the code is asked.
void findClobber(Symptom &symptom, const LinearCode &code, const ValueBinder &binder,
                 Position value) {
  if (!isReference(code[value])) {
    Position at = value;
    while (at > code.blocks()[code.blockAt(value)].begin && !code.emitsCode(at))
      --at;
    if (code[at].is(Instruction::MayStore))
      symptom.clobber = code[at].id;
    return;
  }
  for (const trace::Operand &reference : code[value].operands) {
    const auto holders = reference.kind == trace::OperandKind::InstructionReference
                             ? binder.holdersOf(reference, value)
                             : std::nullopt;
    if (!holders)
      continue;
    if (const auto markers = binder.definitionsOf(reference);
        markers.size() > 1 && holders->clobber == Nowhere)
      symptom.copiedMarker = std::ranges::max(markers);
    if (!holders->places.empty())
      continue;
    symptom.clobber = code.idAt(holders->clobber);
    symptom.clobbered = holders->clobbered;
    if (holders->meeting)
      symptom.block = code.nameOfBlock(*holders->meeting);
    return;
  }
}

} // namespace

Symptom symptomOf(const LinearCode &code, const ValueBinder &binder, const Status &status) {
  Symptom symptom{
      .step = code.state().applied - 1, .kind = status.kind, .value = code.idAt(status.value)};
  if (status.kind == Kind::Differs && status.clobber < code.size()) {
    symptom.block = code.nameOfBlock(code.blockAt(status.clobber));
  } else if (status.kind == Kind::Clobbered) {
    symptom.clobber = code[status.clobber].id;
    symptom.clobbered = status.clobbered;
    for (Position at = status.value;
         at > code.blocks()[code.blockAt(status.value)].begin && !symptom.definition; --at)
      if (code.clobberOf(at - 1, status.clobbered) != nullptr)
        symptom.definition = code[at - 1].id;
  } else if (status.kind == Kind::Faulty) {
    const Binding binding = binder.bind(status.value);
    symptom.fault = binding.fault;
    symptom.definition = code.idAt(binding.definition);
    if (symptom.step == code.outline().propagated)
      findClobber(symptom, code, binder, status.value);
  }
  return symptom;
}

LossCauses::LossCauses(const replay::Timeline &timeline)
    : timeline_(timeline), ledger_(timeline.derived<replay::Ledger>()), reuse_(timeline) {}

const Loss &LossCauses::of(const Symptom &symptom, const LinearCode &before,
                           const ValueBinder &binder, Position value) {
  const auto [entry, isNew] = known_.try_emplace(
      {symptom.step, symptom.value, symptom.clobber, before.idAt(value), symptom.block});
  if (isNew)
    entry->second =
        find(symptom, before,
             value != Nowhere ? before.idAt(binder.bind(value).definition) : InstructionId());
  return entry->second;
}

Loss LossCauses::find(const Symptom &symptom, const LinearCode &before,
                      InstructionId definition) const {
  const DebugOutline &outline = before.outline();
  if (symptom.clobber)
    return reuse_.causeOf(symptom.clobber, symptom.clobbered, symptom.definition);
  if (symptom.copiedMarker)
    return {ledger_[symptom.copiedMarker].created(), How::Duplicated,
            "The DBG_PHI that gives its value is duplicated with its block, and livedebugvalues "
            "does not join the copies.",
            symptom.copiedMarker};
  if (symptom.kind == Kind::Differs || !symptom.block.empty())
    return {symptom.step, How::PathsDiffer,
            format("The paths into {} do not all bring it in one place, so it is not carried into "
                   "that block.",
                   symptom.block)};
  if (before.state().level == trace::Level::Ir &&
      timeline_.stateAfter(symptom.step).level == trace::Level::Machine)
    return selection(symptom, definition);
  // Allocation does away with many a copy whose value lives on.
  const bool allocating = symptom.step == outline.putBack;
  if (const auto erased = definition ? ledger_[definition].erased : std::nullopt;
      erased && *erased <= symptom.step &&
      *erased >= (allocating ? outline.setAside : timeline_.first(symptom.step)) &&
      !(allocating && ledger_[definition].last().is(Instruction::Copy)))
    return erasure(before, definition, *erased);

  const std::string defined = definition ? ", " + mention(ledger_[definition].last()) : "";
  if (symptom.fault == Fault::AboveDefinition)
    return {latestMove(symptom), How::MovedAbove,
            format("Its debug value can now be reached before its definition{}.", defined),
            symptom.value};
  if (symptom.fault == Fault::NoDefinition && definition &&
      latestEdit(definition, symptom.step) >= before.state().applied)
    return {
        latestEdit(definition, symptom.step), How::Erased,
        format("Its definition{}, is rewritten, and no longer defines what its debug value names.",
               defined),
        definition};
  if (symptom.fault == Fault::NoDefinition)
    return {std::max(latestEdit(symptom.value, symptom.step), timeline_.first(symptom.step)),
            How::Erased, "Nothing defines what its debug value names any more.", symptom.value};
  if (allocating)
    return deadRegister();
  if (symptom.step == outline.propagated)
    return {symptom.step, How::Unknown, "livedebugvalues gives it no place. Why is unknown.",
            symptom.value};
  return {std::max(latestEdit(symptom.value, symptom.step), timeline_.first(symptom.step)),
          How::MadeUndefined, "Its debug value is made undefined.", symptom.value};
}

// It was folded if the pass also replaced one of its users with something that has the same result.
Loss LossCauses::erasure(const LinearCode &before, InstructionId definition, StepIndex step) const {
  const Instruction &gone = before.state()[definition];
  const std::optional<Value> result = resultOf(gone);
  const replay::State after = timeline_.stateAfter(timeline_.outermost(step));
  const std::size_t firstNew = before.state().instructions.size();
  for (const InstructionId id : ledger_.erasedByPassOf(step)) {
    const Instruction &user = ledger_[id].last();
    if (!result || id == definition || user.debugValue || !resultOf(user) ||
        std::ranges::count(user.operands, result, registerOf) == 0)
      continue;
    for (const replay::InstructionState &made : std::span(after.instructions).subspan(firstNew))
      if (made.block && !made.version->is(Instruction::Copy) &&
          resultOf(*made.version) == resultOf(user))
        return {
            step, How::Folded,
            format(
                "Its definition, {}, is folded with {} into a new {}, so nothing holds the value.",
                mention(gone), user.opcode, made.version->opcode),
            made.version->id};
  }
  return {step, How::Erased,
          format("Its definition, {}, is erased, and nothing else holds the value.", mention(gone)),
          definition};
}

Loss LossCauses::selection(const Symptom &symptom, InstructionId definition) const {
  const Instruction &value = *ledger_[symptom.value].versions.front().instruction;
  const StepIndex emitted = ledger_[symptom.value].created();
  const replay::State state = timeline_.stateAfter(emitted);
  const std::string defined = definition ? ", " + mention(ledger_[definition].last()) + "," : "";
  for (const trace::DagValue *one : state.dag.values) {
    if (!value.debugValue || one->value.variable != value.debugValue->variable ||
        one->standing != trace::DagValue::Standing::Orphaned)
      continue;
    for (const trace::NodeId id : one->nodes) {
      const replay::Ledger::NodeLife &node = *ledger_.find(id);
      if (!node.erased || one->value.fragment != value.debugValue->fragment)
        continue;
      const auto *rewrite = timeline_[*node.erased].as<trace::event::DagRewrite>();
      if (const replay::Ledger::NodeLife *into =
              rewrite != nullptr ? ledger_.find(rewrite->replacement) : nullptr;
          into != nullptr && into != &node && into->last->selected)
        return {*node.erased, How::Folded,
                format("Its node, {}, is folded into {}, so nothing holds the value.",
                       node.last->opcode, into->last->opcode),
                symptom.value};
      return {
          *node.erased, How::Erased,
          format("Its node, {}, is deleted, and nothing else holds the value.", node.last->opcode),
          symptom.value};
    }
  }
  if (symptom.fault == Fault::AboveDefinition)
    return {emitted, How::MovedAbove,
            format("Its debug value is emitted before its definition{}.",
                   defined.substr(0, defined.size() - (definition ? 1 : 0))),
            symptom.value};
  return {latestEdit(symptom.value, symptom.step), How::MadeUndefined,
          format("Its definition{} has no register in this block, so its debug value is emitted "
                 "with no location.",
                 defined),
          symptom.value};
}

Loss LossCauses::deletion(const LinearCode &before, Position value, StepIndex pass) const {
  if (value == Nowhere)
    return {pass, How::Deleted, "Its place in memory is dropped from the debug info."};
  if (pass == before.outline().putBack)
    return deadRegister();
  const std::optional<StepIndex> erased = ledger_[before[value].id].erased;
  return {erased.value_or(pass), How::Deleted,
          erased ? "Its debug value is deleted."
                 : "Its debug record is given no debug instruction.",
          before[value].id};
}

Loss LossCauses::deadRegister() const {
  return {timeline_.outermost(timeline_.derived<DebugOutline>().setAside), How::NotLive,
          "Its register is dead where its debug value stands, and allocation keeps nothing alive "
          "for debug info."};
}

Loss LossCauses::hoisting(InstructionId instruction, InstructionId value, StepIndex pass) const {
  return {latestMove({.step = pass, .value = value, .definition = instruction}), How::Hoisted,
          "Code that came after its assignment can now be reached before its debug value.",
          instruction};
}

Loss LossCauses::inTheInput(Kind kind, bool assigned) {
  if (kind == Kind::Unassigned && assigned)
    return {0, How::Input,
            "In the input, some code of its scope can be reached before its first debug value."};
  return {0, How::Input,
          kind == Kind::Unassigned
              ? "It was already gone in the input, which has no debug value for it."
          : kind == Kind::Differs
              ? "It was already gone in the input, where paths with different values meet and no "
                "debug value follows."
              : "It was already gone in the input, where a debug value gives it no location."};
}

StepIndex LossCauses::latestEdit(InstructionId id, StepIndex last) const {
  StepIndex latest = 0;
  for (const replay::Ledger::Version &version : ledger_[id].versions)
    latest = version.step <= last ? version.step : latest;
  return latest;
}

StepIndex LossCauses::latestMove(const Symptom &symptom) const {
  const auto moves = [&](const trace::CodeSplice &edit) {
    return std::ranges::count(edit.splice.inserted, symptom.value) +
               std::ranges::count(edit.splice.inserted, symptom.definition) >
           0;
  };
  for (StepIndex end = symptom.step + 1; end > timeline_.first(symptom.step); --end)
    if (const auto &code = timeline_[end - 1].code;
        code && std::ranges::any_of(code->splices, moves))
      return end - 1;
  return symptom.step;
}

} // namespace cglens::analysis
