// Source lines for C and C++ that is compiled without debug info.
//
// Debug info may change the code, so the recorded run does without. A second clang compiles the
// file with line tables, and a function takes its lines from there only if both have the same
// instructions and labels, in the same order.
#pragma once

#include "engine/record/clang/clang_process.h"
#include "engine/record/emission/printout.h"
#include "engine/record/writer_thread.h"

namespace cglens::record {

class LineTables {
public:
  explicit LineTables(const ClangProcess &withLines) : withLines_(withLines) {}

  void add(trace::FunctionId function, const std::vector<Printout::Line> &lines) {
    functions_.emplace_back(function, lines);
  }
  /// Waits for the second clang. If that has failed, it writes nothing.
  void write(WriterThread &writer, llvm::StringRef commentMark) const;

private:
  ClangProcess withLines_;
  std::vector<std::pair<trace::FunctionId, std::vector<Printout::Line>>> functions_;
};

} // namespace cglens::record
