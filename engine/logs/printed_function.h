// A function as one dump of a log has it, before anything in it is given an identity.
#pragma once

#include "engine/trace/code.h"

namespace cglens::logs {

/// A name in an instruction's text: of a value or a block in IR, or of a block or a
/// register in machine code.
struct Mention {
  enum class Kind : std::uint8_t { Value, Block, Register, Physical };
  Kind kind = Kind::Value;
  std::uint32_t at = 0; ///< After the "%", the "$" or the "%bb.".
  std::uint32_t size = 0;
  bool defines = false;
  bool operator==(const Mention &) const = default;
};

struct PrintedInstruction {
  std::string text; ///< Less its source location, and the numbers of its metadata.
  std::string opcode;
  std::vector<Mention> mentions;
  std::uint16_t flags = 0;
  std::string file;
  std::uint32_t line = 0;
  std::uint32_t column = 0;
  bool operator==(const PrintedInstruction &) const = default;

  std::string_view nameOf(const Mention &mention) const {
    return std::string_view(text).substr(mention.at, mention.size);
  }
};

struct PrintedEdge {
  std::string to;
  std::optional<std::uint32_t> probability;
  bool operator==(const PrintedEdge &) const = default;
};

struct PrintedBlock {
  std::string name;  ///< By which instructions mention it.
  std::string label; ///< As in trace::Block.
  std::vector<PrintedEdge> successors;
  std::vector<std::pair<std::string, std::optional<std::uint64_t>>> liveIns;
  std::vector<PrintedInstruction> code;
  bool landingPad = false;
  bool operator==(const PrintedBlock &) const = default;
};

struct PrintedFunction {
  std::string name; ///< Empty for the blocks of a loop, which are printed without the rest.
  trace::Level level = trace::Level::Ir;
  std::vector<std::string> arguments;
  bool ssa = true;
  std::vector<PrintedBlock> blocks;
  bool operator==(const PrintedFunction &) const = default;
};

inline bool isNumber(std::string_view name) {
  return !name.empty() && name.find_first_not_of("0123456789") == std::string_view::npos;
}

// A function is read a line at a time: its first line, each of the others, and then its end.

std::optional<PrintedFunction> beginIr(std::string_view line);
void addIrLine(PrintedFunction &function, std::string_view line);
void endIr(PrintedFunction &function);

std::optional<PrintedFunction> beginMachineCode(std::string_view line);
void addMachineLine(PrintedFunction &function, std::string_view line);
void endMachineCode(PrintedFunction &function);

} // namespace cglens::logs
