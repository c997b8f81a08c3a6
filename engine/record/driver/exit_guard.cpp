#include "engine/record/driver/exit_guard.h"

#include "engine/record/probes/probe.h"
#include "engine/record/recording.h"

#include <llvm/Support/ErrorHandling.h>

#include <sys/prctl.h>
#include <unistd.h>

#include <csignal>
#include <cstring>

namespace cglens::record {
namespace {

volatile std::sig_atomic_t cancelAsked = 0;

void onFatalSignal(int signal) {
  // Writing the trace allocates, and the heap may be what broke. Do not hang on it.
  constexpr unsigned Seconds = 10;
  alarm(Seconds);
  leaveAsCrashed(sigdescr_np(signal));
}

void handle(int signal, void (*handler)(int), int flags) {
  struct sigaction action{};
  action.sa_handler = handler;
  action.sa_flags = flags;
  sigaction(signal, &action, nullptr);
}

} // namespace

void guardExits() {
  prctl(PR_SET_PDEATHSIG, SIGKILL);

  // A stack of its own lets the handler run after LLVM has overflowed the main one.
  static std::array<char, std::size_t{1} << 20U> handlerStack;
  const stack_t stack{.ss_sp = handlerStack.data(), .ss_size = handlerStack.size()};
  sigaltstack(&stack, nullptr);
  for (const int signal : {SIGSEGV, SIGBUS, SIGILL, SIGFPE, SIGABRT, SIGTRAP})
    handle(signal, onFatalSignal, static_cast<int>(SA_ONSTACK | SA_RESETHAND));
  for (const int signal : {SIGTERM, SIGINT})
    handle(signal, [](int) { cancelAsked = 1; }, SA_RESTART);

  const auto onFatalError = [](void *, const char *reason, bool) {
    leaveAsCrashed(llvm::StringRef(reason).rtrim().str());
  };
  llvm::install_fatal_error_handler(onFatalError);
  llvm::install_bad_alloc_error_handler(onFatalError);
  std::set_terminate([] {
    try {
      if (const auto thrown = std::current_exception())
        std::rethrow_exception(thrown);
    } catch (const std::exception &error) {
      leaveAsCrashed(error.what());
    }
    leaveAsCrashed("std::terminate was called");
  });
  std::atexit([] { leaveAsCrashed("LLVM ended the process"); });
}

void leaveIfCancelled() {
  if (cancelAsked == 0)
    return;
  if (Recording *recording = Recording::active())
    recording->close(trace::Ending::Cancelled, {});
  endProcess(ExitStatus::Cancelled);
}

void leaveAsCrashed(const std::string &message) {
  Recording *recording = Recording::active();
  if (recording == nullptr)
    endProcess(ExitStatus::BadInput, message);
  const std::string place = recording->place();
  try {
    recording->close(trace::Ending::Crashed, message);
  } catch (const trace::TraceError &error) {
    endProcess(ExitStatus::BadInput, error.what());
  }
  endProcess(ExitStatus::Crashed, "LLVM stopped" + place + ": " + message);
}

void endProcess(ExitStatus status, const std::string &message) {
  if (!message.empty())
    llvm::errs() << "cglens: " << message << '\n';
  reportProbes();
  llvm::outs().flush();
  _exit(static_cast<int>(status));
}

} // namespace cglens::record
