// What the assembly printer made of a function.
#pragma once

#include "engine/trace/fields.h"
#include "engine/trace/ids.h"

#include <string>
#include <vector>

namespace cglens::trace {

/// What LLVM's assembly comments call an instruction.
enum class StackTraffic : std::uint8_t {
  None,
  Spill,
  Reload,
  FoldedSpill,
  FoldedReload,
  Last = FoldedReload,
  Fallback = None
};

inline bool isSpill(StackTraffic traffic) {
  return traffic == StackTraffic::Spill || traffic == StackTraffic::FoldedSpill;
}

inline bool isReload(StackTraffic traffic) {
  return traffic == StackTraffic::Reload || traffic == StackTraffic::FoldedReload;
}

/// One emitted line. Those of debug and unwind info, and those that are all comment, are not kept.
/// Format 1 has only instructions, and may have several lines in one of these.
struct Assembly {
  enum class Kind : std::uint8_t {
    Instruction,
    Label,
    Directive,
    Last = Directive,
    Fallback = Directive
  };

  InstructionId instruction; ///< The one that was being printed, if any.
  std::string text;
  Kind kind = Kind::Instruction;
  std::string comment; ///< The rest of the line, with the spaces before it.
  StackTraffic traffic = StackTraffic::None;
  BlockId block; ///< For a label or an alignment at the start of one.
  CGLENS_FIELDS(Assembly, instruction, text, kind, comment, traffic, block);
};

/// How often LLVM expects each block to run in one call of the function.
struct BlockFrequencies {
  std::vector<float> inLayoutOrder;
  CGLENS_FIELDS(BlockFrequencies, inLayoutOrder);
};

struct InstructionLine {
  InstructionId instruction;
  std::uint32_t line = 0;
  CGLENS_FIELDS(InstructionLine, instruction, line);
};

/// For C and C++ without debug info: the lines that a second compilation, with line tables, gives.
struct LineTable {
  bool sameCode = false; ///< If not, there are no lines.
  std::string file;      ///< The function's own. Inlined code has the line of its call there.
  std::vector<InstructionLine> lines;
  CGLENS_FIELDS(LineTable, sameCode, file, lines);
};

/// A function's figures, kept with the run so that a table of them needs no function read.
struct Totals {
  FunctionId function;
  std::uint32_t instructions = 0;
  std::uint32_t spills = 0;
  std::uint32_t reloads = 0;
  float trafficCost = 0; ///< Each spill and reload counts for its block's frequency.
  std::uint64_t frameSize = 0;
  CGLENS_FIELDS(Totals, function, instructions, spills, reloads, trafficCost, frameSize);
};

/// One of a GPU kernel's totals, by the name of the remark that gives it, such as "NumVGPR".
struct KernelFigure {
  FunctionId function;
  std::string name;
  std::uint64_t value = 0;
  CGLENS_FIELDS(KernelFigure, function, name, value);
};

/// It is known only once the whole module is assembled.
struct CodeSize {
  FunctionId function;
  std::uint64_t bytes = 0;
  CGLENS_FIELDS(CodeSize, function, bytes);
};

} // namespace cglens::trace
