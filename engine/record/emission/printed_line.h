// Reading the text that LLVM's assembly printer writes.
#pragma once

#include "engine/trace/emission/assembly.h"

#include <llvm/ADT/ArrayRef.h>
#include <llvm/ADT/StringRef.h>
#include <llvm/ADT/StringSet.h>

#include <optional>

namespace cglens::record {

struct PrintedLine {
  llvm::StringRef code;
  llvm::StringRef comment;
  trace::Assembly::Kind kind = trace::Assembly::Kind::Instruction;

  llvm::StringRef firstWord() const;
  /// A directive that moves no instruction.
  bool isDebugOrUnwindInfo() const;
};

/// Absent for a line that is blank, or all comment. `commentMark` is the target's, such as "#".
std::optional<PrintedLine> readLine(llvm::StringRef line, llvm::StringRef commentMark);

/// The words in it that could be labels.
void addWords(llvm::StringRef code, llvm::StringSet<> &words);

} // namespace cglens::record
