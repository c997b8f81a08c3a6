// Reads a function of IR as LLVM prints it. It needs only the form, so any version's will do.
#include "engine/logs/printed_function.h"
#include "engine/logs/scanning.h"

#include <array>

namespace cglens::logs {
namespace {

using trace::Instruction;

std::vector<Mention> localsIn(std::string_view text) {
  std::vector<Mention> mentions;
  for (std::size_t at = 0, next = 0; (next = findUnquoted(text.substr(at), "%")) != Nowhere;) {
    at += next + 1;
    const std::size_t size = lengthOfName(text.substr(at));
    mentions.push_back(
        {text.substr(0, at).ends_with("label %") ? Mention::Kind::Block : Mention::Kind::Value,
         static_cast<std::uint32_t>(at), static_cast<std::uint32_t>(size),
         at == 1 && text.substr(at + size).starts_with(" = ")});
    at += size;
  }
  return mentions;
}

std::uint16_t flagsOfIr(const PrintedInstruction &instruction) {
  const auto isOneOf = [&](std::initializer_list<std::string_view> names) {
    return std::ranges::count(names, instruction.opcode) > 0;
  };
  const bool branches = isOneOf(
      {"br", "switch", "indirectbr", "invoke", "callbr", "catchswitch", "catchret", "cleanupret"});
  const bool debug = instruction.opcode.starts_with("#dbg_") ||
                     instruction.text.starts_with("call void @llvm.dbg.") ||
                     instruction.text.starts_with("tail call void @llvm.dbg.");
  const std::array<std::pair<unsigned, bool>, 9> flags{{
      {Instruction::Terminator, branches || isOneOf({"ret", "resume", "unreachable"})},
      {Instruction::Branch, branches},
      {Instruction::Call, !debug && isOneOf({"call", "invoke", "callbr"})},
      {Instruction::Return, isOneOf({"ret"})},
      {Instruction::Phi, isOneOf({"phi"})},
      {Instruction::MayLoad, isOneOf({"load"})},
      {Instruction::MayStore, isOneOf({"store"})},
      {Instruction::Debug | Instruction::Meta, debug},
      {Instruction::TakesSlot, !instruction.mentions.empty() && instruction.mentions[0].defines &&
                                   isNumber(instruction.nameOf(instruction.mentions[0]))},
  }};
  unsigned all = 0;
  for (const auto &[flag, holds] : flags)
    all |= holds ? flag : 0;
  return static_cast<std::uint16_t>(all);
}

void readIrInstruction(PrintedInstruction &instruction) {
  const std::string_view printed = instruction.text;
  instruction.text =
      withoutPassingNumbers(trimmed(printed.substr(0, findUnquoted(printed, ";"))), "!dbg !");
  instruction.mentions = localsIn(instruction.text);
  std::string_view rest = instruction.text;
  if (!instruction.mentions.empty() && instruction.mentions.front().defines)
    rest.remove_prefix(instruction.mentions.front().size + 4);
  for (const std::string_view prefix : {"tail ", "musttail ", "notail "})
    takePrefix(rest, prefix);
  instruction.opcode = rest.substr(0, rest.find_first_of(" (,"));
  instruction.flags = flagsOfIr(instruction);
  if (instruction.opcode == "phi")
    for (Mention &mention : instruction.mentions)
      if (std::string_view(instruction.text).substr(mention.at + mention.size).starts_with(" ]"))
        mention.kind = Mention::Kind::Block;
}

/// A switch, an invoke and a landing pad go on over several lines.
bool continuesInstruction(std::string_view line) {
  return line.starts_with("  ]") ||
         (line.starts_with("    ") && !trimmed(line).starts_with("#dbg_"));
}

} // namespace

std::optional<PrintedFunction> beginIr(std::string_view line) {
  const std::size_t at =
      line.starts_with("define ") && line.ends_with('{') ? findUnquoted(line, "@") : Nowhere;
  if (at == Nowhere)
    return std::nullopt;
  line.remove_prefix(at + 1);
  PrintedFunction function{unquoted(line.substr(0, lengthOfName(line)))};
  line.remove_prefix(lengthOfName(line));
  // A type has a name of the same form, but no argument's is followed by more.
  for (const Mention &mention : localsIn(line))
    if (const std::string_view after = line.substr(mention.at + mention.size);
        (after.starts_with(',') || after.starts_with(')')) && mention.at > 1 &&
        line[mention.at - 2] == ' ')
      function.arguments.emplace_back(line.substr(mention.at, mention.size));
  return function;
}

void addIrLine(PrintedFunction &function, std::string_view line) {
  const bool oldLabel = takePrefix(line, "; <label>:");
  if (trimmed(line).empty() || trimmed(line).starts_with(';'))
    return;
  if (const std::size_t size = lengthOfName(line); size > 0) {
    if (const std::string name(line.substr(0, size));
        oldLabel || line.substr(size).starts_with(':'))
      function.blocks.push_back({name, isNumber(name) ? "" : unquoted(name)});
    return;
  }
  if (function.blocks.empty()) // An unnamed entry block has no label, and takes the next number.
    function.blocks.push_back(
        {std::to_string(std::ranges::count_if(function.arguments, isNumber))});
  std::vector<PrintedInstruction> &code = function.blocks.back().code;
  if (continuesInstruction(line) && !code.empty())
    (code.back().text += ' ') += trimmed(line);
  else
    code.push_back({std::string(trimmed(line))});
}

void endIr(PrintedFunction &function) {
  for (PrintedBlock &block : function.blocks) {
    for (PrintedInstruction &instruction : block.code) {
      readIrInstruction(instruction);
      block.landingPad |=
          instruction.opcode.ends_with("pad") || instruction.opcode == "catchswitch";
    }
    if (!block.code.empty() && (block.code.back().flags & Instruction::Branch) != 0)
      for (const Mention &mention : block.code.back().mentions)
        if (mention.kind == Mention::Kind::Block)
          block.successors.push_back({std::string(block.code.back().nameOf(mention))});
  }
}

} // namespace cglens::logs
