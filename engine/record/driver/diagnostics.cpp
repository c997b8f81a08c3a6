#include "engine/record/driver/diagnostics.h"

#include "engine/record/llvm_version.h"
#include "engine/record/recording.h"

#include <llvm/IR/DebugInfoMetadata.h>
#include <llvm/IR/DiagnosticInfo.h>
#include <llvm/IR/DiagnosticPrinter.h>
#include <llvm/Support/SourceMgr.h>

namespace cglens::record {

using trace::event::Crash;

std::string spell(const llvm::SMDiagnostic &diagnostic) {
  std::string text;
  llvm::raw_string_ostream out(text);
  diagnostic.print(nullptr, out, /*ShowColors=*/false, /*ShowKindLabel=*/false);
  return llvm::StringRef(text).rtrim().str();
}

void place(Crash &error, const llvm::DILocation *location) {
  if (error.line || location == nullptr || location->getLine() == 0)
    return;
  error.file = location->getFilename();
  error.line = location->getLine();
  error.column = location->getColumn();
}

// Clang tags an asm with where its string begins, in a count that starts with the main file, at 2.
// It counts a byte-order mark, which the text has lost. An asm in a header or a macro is past the
// end.
void Diagnostics::placeAsm(Crash &error, std::uint64_t cookie) const {
  const std::string_view text = source_.text;
  std::error_code unknown;
  const std::uintmax_t size =
      std::filesystem::file_size(source_.path == "<stdin>" ? "/dev/stdin" : source_.path, unknown);
  const std::uint64_t offset = cookie - 2 - (unknown ? 0 : size - text.size());
  if (offset >= text.size())
    return;
  const std::string_view before = text.substr(0, offset);
  error.file = source_.path;
  error.line = 1 + std::ranges::count(before, '\n');
  error.column = offset - before.rfind('\n');
}

Crash Diagnostics::describe(const llvm::DiagnosticInfo &info, std::string text) const {
  Crash error{.message = std::move(text), .cause = Crash::Cause::Error};
  if (const auto *inAsm = llvm::dyn_cast<llvm::DiagnosticInfoInlineAsm>(&info)) {
    error.message = inAsm->getMsgStr().str(); // In full it calls the tag a line.
    placeAsm(error, inAsm->getLocCookie());
    if (inAsm->getInstruction() != nullptr)
      place(error, inAsm->getInstruction()->getDebugLoc());
  } else if (const auto *assembling = llvm::dyn_cast<llvm::DiagnosticInfoSrcMgr>(&info)) {
    if (assembling->isInlineAsmDiag() || !assembling->getSMDiag().getLoc().isValid())
      error.message = assembling->getSMDiag().getMessage();
    placeAsm(error, assembling->getLocCookie());
  } else if (version::hasLocation(info)) {
    const auto *located = static_cast<const llvm::DiagnosticInfoWithLocationBase *>(&info);
    llvm::StringRef message = error.message;
    message.consume_front(located->getLocationStr() + ": ");
    error.message = message.str();
    if (const llvm::DiagnosticLocation location = located->getLocation();
        location.isValid() && location.getLine() != 0) {
      error.file = location.getRelativePath();
      error.line = location.getLine();
      error.column = location.getColumn();
    }
  }
  return error;
}

// A pass does its extra analysis if any type of its remarks is on. Asking for those that passed has
// no other effect, where FastISel, say, would reword those that missed.
bool Diagnostics::isPassedOptRemarkEnabled(llvm::StringRef emitter) const {
  return emitter != "asm-printer" || DiagnosticHandler::isPassedOptRemarkEnabled(emitter);
}

bool Diagnostics::isAnalysisRemarkEnabled(llvm::StringRef emitter) const {
  return emitter == KernelTotals || DiagnosticHandler::isAnalysisRemarkEnabled(emitter);
}

bool isAskedFor(const llvm::DiagnosticInfoOptimizationBase &remark) {
  const llvm::DiagnosticHandler flags;
  return remark.isPassed() ? flags.isPassedOptRemarkEnabled(remark.getPassName())
         : remark.getPassName() == KernelTotals ? flags.isAnalysisRemarkEnabled(KernelTotals)
                                                : remark.isEnabled();
}

bool Diagnostics::handleDiagnostics(const llvm::DiagnosticInfo &info) {
  if (const auto *remark = llvm::dyn_cast<llvm::DiagnosticInfoOptimizationBase>(&info))
    if (!isAskedFor(*remark))
      return true;
  std::string text;
  llvm::raw_string_ostream out(text);
  llvm::DiagnosticPrinterRawOStream printer(out);
  if (const auto *mir = llvm::dyn_cast<llvm::DiagnosticInfoMIRParser>(&info))
    out << spell(mir->getDiagnostic());
  else
    info.print(printer);
  const bool isError = info.getSeverity() == llvm::DS_Error;
  if (isError && firstError_.empty())
    firstError_ = llvm::StringRef(text).rtrim();
  else if (!source_.quiet || info.getSeverity() != llvm::DS_Warning)
    llvm::errs() << llvm::LLVMContext::getDiagnosticMessagePrefix(info.getSeverity()) << ": "
                 << text << '\n';
  if (Recording *recording = Recording::active(); recording != nullptr && isError)
    recording->report(describe(info, llvm::StringRef(text).rtrim().str()));
  return true;
}

} // namespace cglens::record
