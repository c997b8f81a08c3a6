// What LLVM has to say while it runs. Errors go into the trace, and all else is printed.
#pragma once

#include "engine/trace/run_events.h"

#include <llvm/IR/DiagnosticHandler.h>

namespace llvm {
class DILocation;
class SMDiagnostic;
} // namespace llvm

namespace cglens::record {

/// The C or C++ that the module was made from, if it was.
struct ClangSource {
  std::string path;
  std::string_view text;
};

class Diagnostics : public llvm::DiagnosticHandler {
public:
  /// The first error is also kept in `firstError`, since it may come before there is a trace.
  Diagnostics(std::string &firstError, ClangSource source)
      : firstError_(firstError), source_(std::move(source)) {}

  bool handleDiagnostics(const llvm::DiagnosticInfo &info) override;

private:
  trace::event::Crash describe(const llvm::DiagnosticInfo &info, std::string text) const;
  void placeAsm(trace::event::Crash &error, std::uint64_t cookie) const;

  std::string &firstError_;
  ClangSource source_;
};

std::string spell(const llvm::SMDiagnostic &diagnostic);
/// Gives the error that place in the source, unless it has one. `location` may be null.
void place(trace::event::Crash &error, const llvm::DILocation *location);

} // namespace cglens::record
