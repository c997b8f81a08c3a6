// Finds the byte offset of each instruction, without changing what is emitted.
//
// For an object file it notes where the assembler stands, and asks once the layout is final. For
// assembly it notes places in the text, then assembles a copy with a label at each.
#pragma once

#include "engine/record/emission/trial_assembly.h"
#include "engine/record/writer_thread.h"
#include <llvm/ADT/ArrayRef.h>

namespace llvm {
class MCAssembler;
class MCFragment;
class MCStreamer;

} // namespace llvm

namespace cglens::record {

class Compilation;

class CodeOffsets {
public:
  CodeOffsets(WriterThread &writer, Compilation &compilation)
      : writer_(writer), compilation_(compilation) {}

  void beginFunction(trace::FunctionId function, const llvm::MCStreamer &streamer);
  void beginInstruction(trace::InstructionId instruction, const llvm::MCStreamer &streamer);
  void endInstruction(const llvm::MCStreamer &streamer);
  /// Gives a name for the place that the streamer is at.
  std::size_t mark(const llvm::MCStreamer &streamer);
  /// That line of the function's assembly begins at that place.
  void addLine(std::size_t line, trace::InstructionId instruction, std::size_t place);
  void endFunction(const llvm::MCStreamer &streamer);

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
  struct Line {
    std::uint32_t index = 0;
    trace::InstructionId instruction;
    std::size_t place = 0;
  };
  struct Function {
    trace::FunctionId id;
    Span whole;
    std::vector<Span> spans;
    std::vector<Line> lines;
  };

  std::string labelPrefix() const;
  std::string labelledText() const;
  static trace::CodeOffsets offsetsOf(const Function &function, llvm::ArrayRef<Address> addresses);
  void write(llvm::ArrayRef<Address> addresses);
  void admitLack(const std::string &cause);

  WriterThread &writer_;
  Compilation &compilation_;
  std::vector<Place> places_;
  std::vector<Function> functions_;
  bool inFunction_ = false;
};

} // namespace cglens::record
