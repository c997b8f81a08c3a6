// Gathers what the printer writes for one function, and which instruction or block each part is
// for.
//
// When assembly is emitted, the text is the output's own. For any other kind of file, the probes
// add a line for each instruction and label that passes.
#pragma once

#include "engine/trace/emission/assembly.h"

#include <llvm/ADT/SmallString.h>

#include <optional>

namespace llvm {
class AsmPrinter;
} // namespace llvm

namespace cglens::record {

class Printout {
public:
  /// What a stretch of the text is for. With nothing set, it is the function's own label.
  struct Owner {
    trace::InstructionId instruction;
    trace::BlockId block;
    trace::StackTraffic traffic = trace::StackTraffic::None;
  };
  struct Line {
    trace::Assembly assembly;
    std::optional<std::size_t> place; ///< That of the machine instruction that it begins.
  };

  /// `output` is null unless it is assembly.
  Printout(const llvm::SmallVectorImpl<char> *output, llvm::StringRef commentMark)
      : output_(output), commentMark_(commentMark), begin_(size()) {}

  /// Only if there is no output.
  void append(llvm::StringRef lines) { own_ += lines; }
  std::size_t size() const { return text().size(); }
  /// What was written from `begin` up to now.
  void assign(std::size_t begin, const Owner &owner);
  /// The same, for one machine instruction, at a place of CodeOffsets.
  void addMachineInstruction(std::size_t begin, std::size_t place);

  std::vector<Line> lines() const;

private:
  template <class T> struct Stretch {
    std::size_t begin = 0;
    std::size_t end = 0;
    T value;
  };
  llvm::StringRef text() const {
    return output_ != nullptr ? llvm::StringRef(output_->data(), output_->size()) : own_.str();
  }

  const llvm::SmallVectorImpl<char> *output_;
  llvm::SmallString<0> own_;
  llvm::StringRef commentMark_;
  std::size_t begin_;
  std::vector<Stretch<Owner>> owners_;
  std::vector<Stretch<std::size_t>> places_;
};

} // namespace cglens::record
