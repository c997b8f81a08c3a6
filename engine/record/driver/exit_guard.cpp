#include "engine/record/driver/exit_guard.h"

#include "engine/record/probes/probe.h"
#include "engine/record/recording.h"

#include <llvm/Support/ErrorHandling.h>

#include <unistd.h>

#include <csignal>
#include <cstring>
#include <mimalloc.h>
#include <sys/resource.h>
#include <sys/time.h>

namespace cglens::record {
namespace {

constexpr const char *OutOfMemory = "it has run out of memory";

volatile std::sig_atomic_t cancelAsked = 0;

volatile std::sig_atomic_t secondsInPass = 0;
volatile std::sig_atomic_t secondsInRun = 0;
Limits allowed;
std::function<std::string(const std::string &)> explanation;
std::uintptr_t stackTop = 0;
rlimit stackLimit{};

bool isPassOverdue(int grace) {
  return secondsInPass - grace > static_cast<int>(allowed.passSeconds);
}

bool isRunOverdue(int grace) {
  return secondsInRun - grace >= static_cast<int>(allowed.runSeconds);
}

void leaveIfHung(int grace) {
  if (isPassOverdue(grace))
    leaveAsCrashed("it seems to hang: the pass has run for over " +
                   std::to_string(allowed.passSeconds) + " s");
  if (isRunOverdue(grace))
    leaveAsCrashed("the recording has reached its limit of " + std::to_string(allowed.runSeconds) +
                   " s; --time-limit sets it");
}

void tickAfter(timeval delay) {
  const itimerval thenEverySecond{{1, 0}, delay};
  setitimer(ITIMER_PROF, &thenEverySecond, nullptr);
}

// A loop that makes steps is left between two of them. Any other has to be left from here.
void onTick(int) {
  constexpr int MostRetries = 50;
  static int retries = 0;
  if (retries == 0) {
    secondsInPass = secondsInPass + 1;
    secondsInRun = secondsInRun + 1;
  }
  // lld's call stubs have no unwind tables, so a tick that lands in one would give no stack.
  if ((isPassOverdue(1) || isRunOverdue(1)) && !CallStacks::reaches(stackTop) &&
      ++retries < MostRetries)
    return tickAfter({0, 1000});
  retries = 0;
  leaveIfHung(1);
}

void setMemoryLimit(rlim_t bytes) {
  rlimit limit{};
  getrlimit(RLIMIT_DATA, &limit);
  limit.rlim_cur = std::min(bytes, limit.rlim_max);
  setrlimit(RLIMIT_DATA, &limit);
}

[[noreturn]] void onExhaustion() {
  setMemoryLimit(RLIM_INFINITY); // Even the message needs some.
  if (WriterThread::isCurrent())
    throw std::bad_alloc(); // LLVM's thread hears of it at its next step.
  leaveAsCrashed(OutOfMemory);
}

// Writing the trace allocates, and the heap may be what broke. Do not hang on it.
void allowTimeToLeave() {
  constexpr unsigned Seconds = 20;
  alarm(Seconds);
  std::signal(SIGPROF, SIG_IGN);
  setMemoryLimit(RLIM_INFINITY);
}

void onFatalSignal(int signal, siginfo_t *fault, void *) {
  if (WriterThread::isCurrent())
    endProcess(ExitStatus::Crashed, std::string("the recorder crashed while it wrote the trace: ") +
                                        sigdescr_np(signal));
  constexpr std::uintptr_t Margin = std::uintptr_t{1} << 20U;
  const std::uintptr_t depth = stackTop - reinterpret_cast<std::uintptr_t>(fault->si_addr);
  if (signal == SIGSEGV && stackLimit.rlim_cur != RLIM_INFINITY &&
      depth + Margin > stackLimit.rlim_cur && depth < stackLimit.rlim_cur + Margin)
    leaveAsCrashed("something is nested too deeply for LLVM's stack of " +
                   std::to_string(stackLimit.rlim_cur >> 20U) + " MiB; `ulimit -s` sets it");
  allowTimeToLeave();
  leaveAsCrashed(sigdescr_np(signal), Recording::active() != nullptr && CallStacks::faultIsOwn());
}

void handle(int signal, void (*handler)(int), int flags) {
  struct sigaction action{};
  action.sa_handler = handler;
  action.sa_flags = flags;
  sigaction(signal, &action, nullptr);
}

} // namespace

void explainFailures(std::function<std::string(const std::string &)> explain) {
  explanation = std::move(explain);
}

void restartWatchdog() { secondsInPass = 0; }

void guardExits(const Limits &limits) {
  allowed = limits;
  handle(SIGPROF, onTick, SA_RESTART);
  tickAfter({1, 0});
  // Short of all of it, so that the recorder meets the limit before the kernel kills it.
  setMemoryLimit(limits.megabytes != 0
                     ? limits.megabytes << 20U
                     : static_cast<rlim_t>(sysconf(_SC_PHYS_PAGES) / 4 * 3 * getpagesize()));
  // mimalloc supplies operator new, and knows nothing of std::set_new_handler.
  mi_register_error(
      [](int error, void *) {
        if (error == ENOMEM || error == EOVERFLOW)
          onExhaustion();
      },
      nullptr);

  // A stack of its own lets the handler run after LLVM has overflowed the main one.
  static std::array<char, std::size_t{1} << 20U> handlerStack;
  const stack_t stack{.ss_sp = handlerStack.data(), .ss_size = handlerStack.size()};
  sigaltstack(&stack, nullptr);
  stackTop = reinterpret_cast<std::uintptr_t>(__builtin_frame_address(0));
  getrlimit(RLIMIT_STACK, &stackLimit);
  struct sigaction fatal{};
  fatal.sa_sigaction = onFatalSignal;
  fatal.sa_flags = static_cast<int>(SA_SIGINFO | SA_ONSTACK | SA_RESETHAND);
  for (const int signal : {SIGSEGV, SIGBUS, SIGILL, SIGFPE, SIGABRT, SIGTRAP})
    sigaction(signal, &fatal, nullptr);
  handle(SIGXFSZ, SIG_IGN, 0); // The write then fails, and says why.
  for (const int signal : {SIGTERM, SIGINT})
    handle(signal, [](int) { cancelAsked = 1; }, SA_RESTART);

  const auto onFatalError = [](void *, const char *reason, bool) {
    if (Recording *recording = Recording::active())
      recording->setIntact();
    leaveAsCrashed(llvm::StringRef(reason).rtrim().str());
  };
  llvm::install_fatal_error_handler(onFatalError);
  llvm::install_bad_alloc_error_handler([](void *, const char *, bool) { onExhaustion(); });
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

void dropGuards() {
  for (const int signal : {SIGSEGV, SIGBUS, SIGILL, SIGFPE, SIGABRT, SIGTRAP, SIGTERM, SIGINT})
    handle(signal, SIG_DFL, 0);
  mi_register_error([](int, void *) { _exit(EXIT_FAILURE); }, nullptr);
  llvm::remove_fatal_error_handler();
  llvm::remove_bad_alloc_error_handler();
  std::set_terminate(std::abort);
  std::atexit([] { _exit(EXIT_FAILURE); });
}

void leaveIfCancelled() {
  leaveIfHung(0);
  Recording *recording = Recording::active();
  if (recording != nullptr && recording->writer().lackedMemory())
    leaveAsCrashed(OutOfMemory);
  if (recording != nullptr && recording->writer().isFull())
    leaveAsCrashed("cglens has stopped it, as the steps of one function have reached the limit "
                   "that can be read back");
  if (cancelAsked == 0)
    return;
  if (recording != nullptr)
    recording->close(trace::Ending::Cancelled, {});
  endProcess(ExitStatus::Cancelled);
}

void leaveAsCrashed(const std::string &message, bool ownFault) {
  allowTimeToLeave();
  Recording *recording = Recording::active();
  if (recording == nullptr)
    endProcess(ExitStatus::BadInput, explanation ? explanation(message) : message);
  const std::string place = recording->place();
  std::string told;
  try {
    told = recording->close(trace::Ending::Crashed, message, ownFault);
  } catch (const trace::TraceError &error) {
    endProcess(ExitStatus::BadInput, error.what());
  }
  endProcess(ExitStatus::Crashed, ownFault
                                      ? "the recorder crashed in its own code" + place + ": " +
                                            message + ". LLVM did not stop; the fault is cglens's"
                                      : "LLVM stopped" + place + ": " + told);
}

void endProcess(ExitStatus status, const std::string &message) {
  if (!message.empty())
    llvm::errs() << "cglens: " << message << '\n';
  reportProbes();
  llvm::outs().flush();
  _exit(static_cast<int>(status));
}

} // namespace cglens::record
