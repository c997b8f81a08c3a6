// Finds the byte offset of each instruction, without changing what is emitted.
//
// For an object file it notes where the assembler stands, and asks once the layout is final. For
// assembly it notes places in the text, then assembles a copy with a label at each.
#pragma once

#include "engine/trace/writer.h"

namespace llvm {
class MCAssembler;
class MCFragment;
class MCStreamer;
} // namespace llvm

namespace cglens::record {

class Compilation;

class CodeOffsets {
public:
  CodeOffsets(trace::Writer &writer, Compilation &compilation)
      : writer_(writer), compilation_(compilation) {}

  void beginFunction(trace::FunctionId function, const llvm::MCStreamer &streamer);
  void beginInstruction(trace::InstructionId instruction, const llvm::MCStreamer &streamer);
  void endInstruction(const llvm::MCStreamer &streamer);
  void endFunction();

  /// Each writes the offsets to the trace, if the output is of its kind.
  void resolveFromObject(const llvm::MCAssembler &assembler);
  void resolveFromAssembly();

private:
  struct Place {
    const llvm::MCFragment *fragment = nullptr; ///< Null for a place in the assembly text.
    std::uint64_t offset = 0;
    bool operator==(const Place &) const = default;
  };
  struct Span {
    trace::InstructionId instruction;
    std::size_t begin = 0; ///< Indexes into `places_`.
    std::size_t end = 0;
  };
  struct Function {
    trace::FunctionId id;
    Span whole;
    std::vector<Span> spans;
  };

  std::size_t mark(const llvm::MCStreamer &streamer);
  void write(const llvm::MCAssembler &assembler);

  trace::Writer &writer_;
  Compilation &compilation_;
  std::vector<Place> places_;
  std::vector<Function> functions_;
  bool inFunction_ = false;
};

} // namespace cglens::record
