#include "engine/analysis/variables/range_words.h"

#include "engine/analysis/narration/wording.h"

#include "engine/analysis/variables/dwarf_entries.h"
#include <fmt/format.h>

namespace cglens::analysis {
namespace {

using fmt::format;

std::string mentionAt(const LinearCode &code, Position at) {
  std::string text = mention(code[at]);
  if (const std::vector<Bytes> bytes = bytesOf(code); !bytes.empty())
    text += format(" at {:#x}", bytes[at].begin);
  return text;
}

std::string whyItEnds(const LinearCode &code, const Range &range) {
  switch (range.reason) {
  case EndReason::LaterValue:
    return "A later debug value takes its place.";
  case EndReason::Undefined:
    return range.closer != Nowhere ? "A later debug value gives it no location."
                                   : "It is undefined.";
  case EndReason::Clobber:
    return format("{} overwrites {}.", capitalized(mentionAt(code, range.closer)), range.clobbered);
  case EndReason::CallClobber:
    return format("The register mask of {} clobbers {}.", mentionAt(code, range.closer),
                  range.clobbered);
  case EndReason::BlockEnd:
    return format("It ends with {}.", code.nameOfBlock(code.blockAt(range.closer)));
  case EndReason::OtherFragment:
    return "Another fragment gains a location, so a new entry begins.";
  case EndReason::ScopeEnd:
    return "This one location holds throughout its scope.";
  case EndReason::NotEmitted:
    return "It is a debug value of the DAG, still to be emitted.";
  case EndReason::NodeDeleted:
    return "Its node has been deleted, so it will be emitted as undefined.";
  case EndReason::FunctionEnd:
    break;
  }
  return "It lasts to the end of the function.";
}

} // namespace

std::string mention(const trace::Instruction &instruction) {
  if (!instruction.is(trace::Instruction::Call))
    return instruction.opcode;
  const auto callee =
      std::ranges::find(instruction.operands, trace::OperandKind::Symbol, &trace::Operand::kind);
  return callee != instruction.operands.end() ? "the call to " + callee->text : "the call";
}

std::string nameOf(const trace::Scope &scope) {
  if (scope.inlinedAt)
    return format("{}, inlined at line {}", scope.function, scope.inlinedAt->line);
  return scope.function.empty() ? format("block at line {}", scope.line) : scope.function;
}

std::string originOf(const trace::FunctionTrace &function, const trace::Variable &variable) {
  for (trace::ScopeId id = variable.scope; id; id = function.scopes[id.index()].parent)
    if (const trace::Scope &scope = function.scopes[id.index()]; scope.inlinedAt)
      return "in " + nameOf(scope);
  return format("{}, line {}", variable.argument != 0 ? "parameter" : "local", variable.line);
}

std::string whyNoVariables(const replay::Timeline &timeline, replay::StepIndex step) {
  const trace::FunctionTrace &function = timeline.function();
  if (function.variables.empty() && !function.scopes.empty())
    return "This function's debug info has lines, but no variables. If it should have some, "
           "compile with -g and not -gline-tables-only.";
  if (function.variables.empty())
    return timeline.trace().run().usesClang()
               ? "This function has no debug info. Add -g to the flags."
               : "This function has no debug info. Make the input with it, as by clang -g -S "
                 "-emit-llvm, or give every value a variable by opt -passes=debugify.";
  if (timeline.derived<DebugOutline>().isSetAside(step))
    return "livedebugvars has taken the debug values out of the code while registers are "
           "allocated. virtregrewriter puts them back.";
  return {};
}

std::string_view nameOf(EndReason reason) {
  constexpr std::array Names{"later-value", "undefined",    "clobber",        "call-clobber",
                             "block-end",   "function-end", "other-fragment", "scope-end",
                             "not-emitted", "node-deleted"};
  return Names.at(static_cast<std::size_t>(reason));
}

std::string spell(Bytes bytes) { return format("[{:#x}, {:#x})", bytes.begin, bytes.end); }

std::string spell(const trace::Fragment &fragment) {
  return format("bits {}–{}", fragment.offset, fragment.offset + fragment.bits - 1);
}

std::string locationOf(const Range &range) {
  std::string text;
  for (const Part &part : range.parts)
    text += (text.empty() ? "" : ", ") + (part.fragment ? spell(*part.fragment) + ": " : "") +
            part.location;
  return text;
}

std::string briefEnd(const Range &range) {
  constexpr std::array Words{
      "later value",   "made undefined", "{} overwritten", "call clobbers {}", "block ends",
      "function ends", "other fragment", "scope ends",     "to be emitted",    "node deleted"};
  return format(fmt::runtime(Words.at(static_cast<std::size_t>(range.reason))), range.clobbered);
}

std::string explain(const LinearCode &code, const Range &range) {
  return format("{}{}{}. {}", locationOf(range), range.bytes ? " over " + spell(*range.bytes) : "",
                range.inferred ? " (inferred)" : "", whyItEnds(code, range));
}

} // namespace cglens::analysis
