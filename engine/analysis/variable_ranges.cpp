#include "engine/analysis/variable_ranges.h"

#include "engine/replay/names.h"

#include <fmt/format.h>

namespace cglens::analysis {
namespace {

using fmt::format;
using trace::Instruction;
using trace::Operand;
using trace::OperandKind;

bool isUndefined(const Instruction &value) {
  const auto undefined = [](const Operand &operand) {
    return operand.is(Operand::Debug) &&
           (operand.kind == OperandKind::Undefined ||
            (operand.kind == OperandKind::PhysicalRegister && operand.value == 0));
  };
  return !value.debugValue || std::ranges::any_of(value.operands, undefined);
}

class RangeFinder {
public:
  RangeFinder(const replay::Timeline &timeline, const replay::State &state,
              const trace::Subtarget &subtarget)
      : function_(timeline.function()), state_(state), subtarget_(subtarget),
        bytes_(instructionBytes(timeline, state)) {}

  std::vector<Range> rangesOf(const trace::VariableHistory &history) const {
    std::vector<Range> ranges;
    for (const trace::HistoryEntry &entry : history.entries) {
      const Instruction &value = state_[entry.instruction];
      if (entry.clobber || !value.debugValue || isUndefined(value))
        continue;
      Range range{locationOf(value, *value.debugValue), value.debugValue->fragment, value.id};
      if (entry.endEntry)
        close(range, history.entries[*entry.endEntry]);
      measure(range);
      add(ranges, std::move(range));
    }
    return ranges;
  }

private:
  const trace::Register *registerOf(const Operand &operand) const {
    const auto index = static_cast<std::size_t>(operand.value);
    return operand.kind == OperandKind::PhysicalRegister && index < subtarget_.registers.size()
               ? &subtarget_.registers[index]
               : nullptr;
  }

  std::string spellOperand(const Operand &operand) const {
    if (const trace::Register *reg = registerOf(operand))
      return reg->dwarfRegister != 0 ? subtarget_.registers[reg->dwarfRegister].name : reg->name;
    if (operand.kind == OperandKind::VirtualRegister)
      return format("%{}", operand.value);
    if (operand.kind == OperandKind::Immediate)
      return format("constant {}", operand.value);
    return operand.kind == OperandKind::Constant ? "constant " + operand.text : "target-specific";
  }

  std::string locationOf(const Instruction &value, const trace::DebugValue &debug) const {
    std::vector<std::string> places;
    for (const Operand &operand : value.operands)
      if (operand.is(Operand::Debug))
        places.push_back(spellOperand(operand));
    std::string location = format("{}", fmt::join(places, ", "));
    if (debug.entryValue && debug.operations.find(',') == std::string::npos)
      return format("entry value of {}", location);
    constexpr std::string_view Plus = "DW_OP_plus_uconst ";
    if (debug.operations.starts_with(Plus) && debug.operations.find(',') == std::string::npos)
      location += "+" + debug.operations.substr(Plus.size());
    else if (!debug.operations.empty())
      location += format(" ({})", debug.operations);
    return debug.indirect ? format("[{}]", location) : location;
  }

  /// LLVM marks a write to the register and the end of the block alike as a clobber.
  void close(Range &range, const trace::HistoryEntry &end) const {
    const Instruction &closer = state_[end.instruction];
    range.closer = closer.id;
    if (!end.clobber) {
      range.reason = isUndefined(closer) ? EndReason::Undefined : EndReason::LaterValue;
      return;
    }
    range.reason = EndReason::BlockEnd;
    for (const Operand &place : state_[range.opener].operands)
      if (const auto reason = clobberOf(place, closer)) {
        range.reason = *reason;
        range.clobbered = replay::Names(state_, &subtarget_)
                              .physicalRegister(static_cast<std::uint32_t>(place.value));
        return;
      }
  }

  std::optional<EndReason> clobberOf(const Operand &place, const Instruction &closer) const {
    const trace::Register *reg = place.is(Operand::Debug) ? registerOf(place) : nullptr;
    if (reg == nullptr || (closer.is(Instruction::Call) && place.value == subtarget_.stackPointer))
      return std::nullopt;
    for (const Operand &operand : closer.operands) {
      const auto mask = static_cast<std::size_t>(operand.value);
      if (operand.kind == OperandKind::RegisterMask && mask < function_.masks.size() &&
          function_.masks[mask].clobbers(static_cast<std::uint32_t>(place.value)))
        return EndReason::CallClobber;
      if (const trace::Register *written = registerOf(operand))
        if (operand.is(Operand::Def) && written->overlaps(*reg))
          return EndReason::Clobber;
    }
    return std::nullopt;
  }

  // A clobbering instruction still sees the value, so the range takes it in.
  void measure(Range &range) const {
    const auto opener = bytes_.find(range.opener);
    const auto closer = bytes_.find(range.closer);
    if (function_.offsets && opener != bytes_.end() && (!range.closer || closer != bytes_.end()))
      range.bytes = {opener->second.begin,
                     range.closer ? closer->second.end : function_.offsets->size};
  }

  static void add(std::vector<Range> &ranges, Range range) {
    if (range.bytes && range.bytes->begin == range.bytes->end)
      return;
    const auto earlier = std::find_if(ranges.rbegin(), ranges.rend(), [&](const Range &other) {
      return other.fragment == range.fragment;
    });
    if (earlier == ranges.rend() || earlier->location != range.location || !range.bytes ||
        !earlier->bytes || earlier->bytes->end != range.bytes->begin) {
      ranges.push_back(std::move(range));
      return;
    }
    range.opener = earlier->opener;
    range.bytes->begin = earlier->bytes->begin;
    *earlier = std::move(range);
  }

  const trace::FunctionTrace &function_;
  const replay::State &state_;
  const trace::Subtarget &subtarget_;
  std::unordered_map<trace::InstructionId, Bytes> bytes_;
};

/// "the call to consume at 0x8", or "POP64r at 0x14".
std::string mention(const replay::Timeline &timeline, const replay::State &state,
                    trace::InstructionId id) {
  const Instruction &instruction = state[id];
  std::string text = instruction.opcode;
  if (instruction.is(Instruction::Call)) {
    const auto callee =
        std::ranges::find(instruction.operands, OperandKind::Symbol, &Operand::kind);
    text = callee != instruction.operands.end() ? "the call to " + callee->text : "the call";
  }
  if (const auto &offsets = timeline.function().offsets)
    if (const auto span = std::ranges::find(offsets->spans, id, &trace::ByteSpan::instruction);
        span != offsets->spans.end())
      text += format(" at {:#x}", span->begin);
  return text;
}

} // namespace

std::unordered_map<trace::InstructionId, Bytes> instructionBytes(const replay::Timeline &timeline,
                                                                 const replay::State &state) {
  std::unordered_map<trace::InstructionId, Bytes> bytes;
  const auto &offsets = timeline.function().offsets;
  if (!offsets)
    return bytes;
  for (const trace::ByteSpan &span : offsets->spans)
    bytes[span.instruction] = {span.begin, span.end};
  for (const trace::BlockId block : state.layout(trace::Level::Machine)) {
    trace::InstructionId head;
    for (const trace::InstructionId id : state[block].code)
      if (!state[id].is(Instruction::InsideBundle))
        head = id;
      else if (bytes.contains(head))
        bytes.emplace(id, Bytes(bytes[head]));
  }
  return bytes;
}

std::vector<VariableRanges> variableRanges(const replay::Timeline &timeline,
                                           const replay::State &state) {
  std::vector<VariableRanges> variables;
  const trace::Subtarget *subtarget = timeline.subtarget(state);
  if (state.history == nullptr || subtarget == nullptr)
    return variables;
  const RangeFinder finder(timeline, state, *subtarget);
  for (const trace::VariableHistory &history : state.history->variables)
    variables.push_back({history.variable, finder.rangesOf(history)});
  return variables;
}

std::vector<Range> rangesOf(const replay::Timeline &timeline, const replay::State &state,
                            trace::VariableId variable) {
  const trace::Subtarget *subtarget = timeline.subtarget(state);
  if (state.history != nullptr && subtarget != nullptr)
    for (const trace::VariableHistory &history : state.history->variables)
      if (history.variable == variable)
        return RangeFinder(timeline, state, *subtarget).rangesOf(history);
  return {};
}

std::string originOf(const trace::FunctionTrace &function, const trace::Variable &variable) {
  for (trace::ScopeId id = variable.scope; id; id = function.scopes[id.index()].parent)
    if (const trace::Scope &scope = function.scopes[id.index()]; scope.inlinedAt)
      return format("in {}, inlined at line {}", scope.function, scope.inlinedAt->line);
  return format("{}, line {}", variable.argument != 0 ? "parameter" : "local", variable.line);
}

std::string_view nameOf(EndReason reason) {
  constexpr std::array Names{"later-value",  "undefined", "clobber",
                             "call-clobber", "block-end", "function-end"};
  return Names.at(static_cast<std::size_t>(reason));
}

std::string spell(Bytes bytes) { return format("[{:#x}, {:#x})", bytes.begin, bytes.end); }

std::string spell(const trace::Fragment &fragment) {
  return format("bits {}–{}", fragment.offset, fragment.offset + fragment.bits - 1);
}

std::string briefEnd(const Range &range) {
  switch (range.reason) {
  case EndReason::LaterValue:
    return "later value";
  case EndReason::Undefined:
    return "made undefined";
  case EndReason::Clobber:
    return range.clobbered + " overwritten";
  case EndReason::CallClobber:
    return "call clobbers " + range.clobbered;
  case EndReason::BlockEnd:
    return "block ends";
  case EndReason::FunctionEnd:
    break;
  }
  return "function ends";
}

std::string explain(const replay::Timeline &timeline, const replay::State &state,
                    const Range &range) {
  const std::string where =
      format("{}{}{}.", range.fragment ? spell(*range.fragment) + ": " : "", range.location,
             range.bytes ? " over " + spell(*range.bytes) : "");
  switch (range.reason) {
  case EndReason::LaterValue:
    return where + " A later debug value takes its place.";
  case EndReason::Undefined:
    return where + " A later debug value says that it has no location.";
  case EndReason::Clobber:
    return format("{} {} overwrites {}.", where, mention(timeline, state, range.closer),
                  range.clobbered);
  case EndReason::CallClobber:
    return format("{} The register mask of {} clobbers {}.", where,
                  mention(timeline, state, range.closer), range.clobbered);
  case EndReason::BlockEnd:
    return format("{} It ends with {}.", where,
                  replay::Names(state, nullptr).block(state.blockOf(range.closer)));
  case EndReason::FunctionEnd:
    break;
  }
  return where + " It lasts to the end of the function.";
}

} // namespace cglens::analysis
