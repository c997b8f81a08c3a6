// What LLVM has to say while it runs. Errors go into the trace, and all else is printed.
#pragma once

#include "engine/trace/run_events.h"

#include <llvm/IR/DiagnosticHandler.h>

namespace llvm {
class DiagnosticInfoOptimizationBase;
class DILocation;
class SMDiagnostic;
} // namespace llvm

namespace cglens::record {

/// The C or C++ that the module was made from, if it was.
struct ClangSource {
  std::string path;
  std::string_view text;
  bool quiet = false; ///< Clang has been told to print no warnings.
};

class Diagnostics : public llvm::DiagnosticHandler {
public:
  /// The first error is also kept in `firstError`, since it may come before there is a trace.
  Diagnostics(std::string &firstError, ClangSource source)
      : firstError_(firstError), source_(std::move(source)) {}

  bool handleDiagnostics(const llvm::DiagnosticInfo &info) override;

  // LLVM makes its remarks only on request. These ask for all that a remarks file would get.
  bool isAnyRemarkEnabled() const override { return true; }
  bool isPassedOptRemarkEnabled(llvm::StringRef emitter) const override;
  bool isAnalysisRemarkEnabled(llvm::StringRef emitter) const override;

private:
  trace::event::Crash describe(const llvm::DiagnosticInfo &info, std::string text) const;
  void placeAsm(trace::event::Crash &error, std::uint64_t cookie) const;

  std::string &firstError_;
  ClangSource source_;
};

/// The emitter of a GPU kernel's totals. They reach a remarks file only if a flag names it.
inline constexpr llvm::StringLiteral KernelTotals = "kernel-resource-usage";
/// By the user's own flags.
bool isAskedFor(const llvm::DiagnosticInfoOptimizationBase &remark);

std::string spell(const llvm::SMDiagnostic &diagnostic);
/// Gives the error that place in the source, unless it has one. `location` may be null.
void place(trace::event::Crash &error, const llvm::DILocation *location);

} // namespace cglens::record
