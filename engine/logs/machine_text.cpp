// Reads a function of machine code as LLVM has printed it since version 7.
#include "engine/logs/printed_function.h"
#include "engine/logs/scanning.h"

#include <set>

namespace cglens::logs {
namespace {

/// With slot indexes, a line begins with one, or with the tab that follows it.
std::string_view withoutSlot(std::string_view line) {
  const std::size_t tab = line.find('\t');
  return tab != Nowhere && (tab == 0 || (isDigit(line.front()) && line[tab - 1] == 'B'))
             ? line.substr(tab + 1)
             : line;
}

void readSuccessors(PrintedBlock &block, std::string_view list) {
  for (list = list.substr(0, list.find(';')); !list.empty();)
    if (std::string_view one = trimmed(takeUntil(list, ",")); takePrefix(one, "%bb.")) {
      const std::string_view number = takeUntil(one, "(0x");
      const auto probability = numberAt<std::uint32_t>(one, 16);
      block.successors.push_back({std::string(number.substr(0, number.find('.'))),
                                  probability <= trace::Certain ? probability : std::nullopt});
    }
}

void readLiveIns(PrintedBlock &block, std::string_view list) {
  while (!list.empty())
    if (std::string_view one = trimmed(takeUntil(list, ",")); takePrefix(one, "$")) {
      const std::string_view name = takeUntil(one, ":0x");
      block.liveIns.emplace_back(name, numberAt<std::uint64_t>(one, 16));
    }
}

/// The comment is "a.c:3:8", or for inlined code "a.h:1:29 @[ a.c:3:8 ]".
void readPlace(PrintedInstruction &instruction, std::string_view comment) {
  comment = comment.substr(0, std::min(comment.find(" @["), comment.find(" line no:")));
  std::vector<std::uint32_t> numbers;
  for (std::size_t colon = 0; numbers.size() < 2 && (colon = comment.rfind(':')) != Nowhere &&
                              isNumber(comment.substr(colon + 1));
       comment = comment.substr(0, colon))
    numbers.push_back(numberAt<std::uint32_t>(comment.substr(colon + 1)).value_or(0));
  if (numbers.empty())
    return;
  instruction.file = comment;
  instruction.line = numbers.back();
  instruction.column = numbers.size() == 2 ? numbers.front() : 0;
}

void readMentions(PrintedInstruction &instruction, std::size_t results) {
  const std::string_view text = instruction.text;
  for (std::size_t at = 0, next = 0; (next = findUnquoted(text.substr(at), "%")) != Nowhere;) {
    at += next + 1;
    const bool isBlock = text.substr(at).starts_with("bb.");
    const bool defines = at < results || text.substr(0, at).ends_with("def %") ||
                         text.substr(0, at).ends_with("def dead %");
    at += isBlock ? 3 : 0;
    const std::size_t size = std::min(text.find_first_not_of("0123456789", at), text.size()) - at;
    if (size > 0)
      instruction.mentions.push_back({isBlock ? Mention::Kind::Block : Mention::Kind::Register,
                                      static_cast<std::uint32_t>(at),
                                      static_cast<std::uint32_t>(size), defines});
  }
  for (std::size_t at = 0, next = 0; (next = findUnquoted(text.substr(at), "$")) != Nowhere;) {
    at += next + 1;
    // A mask lists registers that the instruction does not name, and a symbol may hold the sign.
    if (const std::size_t size = lengthOfName(text.substr(at));
        size > 0 && (at == 1 || text[at - 2] == ' ') && !contains(text.substr(0, at), "<regmask"))
      instruction.mentions.push_back({Mention::Kind::Physical, static_cast<std::uint32_t>(at),
                                      static_cast<std::uint32_t>(size), at < results});
  }
  std::ranges::sort(instruction.mentions, {}, &Mention::at);
}

PrintedInstruction readMachineInstruction(std::string_view line) {
  using trace::Instruction;
  PrintedInstruction instruction;
  if (line.starts_with("    "))
    instruction.flags |= Instruction::InsideBundle;
  line = trimmed(line);
  line = line.ends_with(" {") ? line.substr(0, line.size() - 2) : line;
  // Inline assembly is printed raw, and may hold a semicolon.
  if (const std::size_t location = line.rfind("debug-location !"); location != Nowhere)
    if (const std::size_t comment = line.find("; ", location); comment != Nowhere) {
      readPlace(instruction, line.substr(comment + 2));
      line = line.substr(0, comment);
    }
  instruction.text = withoutPassingNumbers(line, "debug-location !");

  // Flags and registers are in lower case, and an opcode has a capital, as Thumb's tB does.
  std::string_view rest = instruction.text;
  while (!rest.empty() && instruction.opcode.empty()) {
    const std::string_view word = takeUntil(rest, " ");
    instruction.flags |= word == "frame-setup"     ? Instruction::FrameSetup
                         : word == "frame-destroy" ? Instruction::FrameDestroy
                                                   : 0;
    if (word.find_first_of("%$(<") == Nowhere &&
        (word.find_first_of("ABCDEFGHIJKLMNOPQRSTUVWXYZ") != Nowhere || rest.empty()))
      instruction.opcode = word;
  }
  readMentions(instruction, instruction.text.size() - rest.size());
  const std::string &opcode = instruction.opcode;
  if (opcode.starts_with("DBG_"))
    instruction.flags |= Instruction::Debug | Instruction::Meta;
  else if (opcode == "PHI" || opcode == "G_PHI")
    instruction.flags |= Instruction::Phi;
  else if (opcode == "COPY")
    instruction.flags |= Instruction::Copy;
  else if (opcode.ends_with("_LABEL") || opcode.starts_with("LIFETIME_") || opcode == "KILL" ||
           opcode == "CFI_INSTRUCTION" || opcode == "IMPLICIT_DEF")
    instruction.flags |= Instruction::Meta;
  else if (std::ranges::count(instruction.mentions, Mention::Kind::Block, &Mention::kind) > 0)
    instruction.flags |= Instruction::Branch | Instruction::Terminator;
  return instruction;
}

} // namespace

std::optional<PrintedFunction> beginMachineCode(std::string_view line) {
  if (!takePrefix(line, "# Machine code for function "))
    return std::nullopt;
  const std::size_t colon = std::min(line.rfind(':'), line.size());
  return PrintedFunction{.name = std::string(line.substr(0, colon)),
                         .level = trace::Level::Machine,
                         .ssa = contains(line.substr(colon), "IsSSA")};
}

void addMachineLine(PrintedFunction &function, std::string_view line) {
  line = withoutSlot(line);
  std::string_view rest = trimmed(line);
  if (line.starts_with("bb.") && rest.ends_with(':')) {
    rest = rest.substr(3, rest.size() - 4);
    const std::size_t digits = std::min(rest.find_first_not_of("0123456789"), rest.size());
    function.blocks.push_back({.name = std::string(rest.substr(0, digits)),
                               .label = std::string(rest.substr(digits)),
                               .landingPad = contains(rest, "landing-pad")});
  } else if (function.blocks.empty() || rest.empty() || rest.starts_with(';') || rest == "}") {
    return;
  } else if (PrintedBlock &block = function.blocks.back(); takePrefix(rest, "successors:")) {
    readSuccessors(block, rest);
  } else if (takePrefix(rest, "liveins:")) {
    readLiveIns(block, rest);
  } else if (line.starts_with("  ")) {
    block.code.push_back(readMachineInstruction(line));
  }
}

// A log does not say which instructions end a block's flow. A block goes on into the next if that
// is the one successor which none of its instructions names; a jump table would leave several
// unnamed.
void endMachineCode(PrintedFunction &function) {
  using trace::Instruction;
  std::set<std::string_view> landingPads;
  for (const PrintedBlock &block : function.blocks)
    if (block.landingPad)
      landingPads.insert(block.name);
  std::set<std::string_view> conditional;
  std::vector<PrintedInstruction *> ends;
  for (PrintedBlock &block : function.blocks) {
    std::set<std::string_view> unnamed;
    for (const PrintedEdge &edge : block.successors)
      if (!landingPads.contains(edge.to))
        unnamed.insert(edge.to);
    PrintedInstruction *last = nullptr;
    for (PrintedInstruction &instruction : block.code) {
      for (const Mention &mention : instruction.mentions)
        if (mention.kind == Mention::Kind::Block && (instruction.flags & Instruction::Branch) != 0)
          unnamed.erase(instruction.nameOf(mention));
      if ((instruction.flags & (Instruction::Debug | Instruction::InsideBundle)) != 0)
        continue;
      if (last != nullptr && (last->flags & instruction.flags & Instruction::Branch) != 0)
        conditional.insert(last->opcode);
      last = &instruction;
    }
    if (last != nullptr && unnamed.size() != 1 && !block.successors.empty())
      ends.push_back(last);
  }
  // A branch of a kind that another follows somewhere is conditional, and so ends nothing.
  for (PrintedInstruction *last : ends)
    if (!conditional.contains(last->opcode))
      last->flags |= Instruction::Barrier;
}

} // namespace cglens::logs
