#include "engine/record/driver/clang_process.h"

#include "engine/record/driver/bad_input.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/Errno.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/Program.h>
#include <llvm/Support/raw_ostream.h>

#include <array>
#include <csignal>
#include <cstring>
#include <fcntl.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <unistd.h>

namespace cglens::record {

std::string runClang(const std::vector<std::string> &arguments, Stream captured, unsigned seconds) {
  const auto program = llvm::sys::findProgramByName(CGLENS_CLANG);
  if (!program)
    throw BadInput("C and C++ need " CGLENS_CLANG ", which is not on the PATH");
  std::vector<std::string> words{*program};
  words.insert(words.end(), arguments.begin(), arguments.end());
  std::vector<char *> pointers(words.size() + 1);
  std::ranges::transform(words, pointers.begin(), [](std::string &word) { return word.data(); });

  std::array<int, 2> ends{};
  const pid_t recorder = getpid();
  const pid_t child = pipe2(ends.data(), O_CLOEXEC) == 0 ? fork() : -1;
  if (child < 0)
    throw BadInput("cannot start " CGLENS_CLANG ": " + llvm::sys::StrError());
  if (child == 0) {
    const rlimit time{seconds, seconds + 1};
    const itimerval never{};
    setitimer(ITIMER_PROF, &never, nullptr);
    setrlimit(RLIMIT_CPU, &time);
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    dup2(ends[1], static_cast<int>(captured));
    if (getppid() == recorder)
      execv(pointers.front(), pointers.data());
    _exit(EXIT_FAILURE);
  }
  close(ends[1]);
  llvm::SmallString<0> text;
  llvm::consumeError(llvm::sys::fs::readNativeFileToEOF(ends[0], text)); // The status tells.
  close(ends[0]);
  int status = 0;
  waitpid(child, &status, 0);
  if (status == 0)
    return text.str().str();

  if (captured == Stream::Error)
    for (const llvm::StringRef line : llvm::split(text, '\n'))
      if (line.contains("error:"))
        llvm::errs() << line << '\n';
  if (WIFSIGNALED(status))
    throw BadInput(WTERMSIG(status) == SIGXCPU
                       ? CGLENS_CLANG " has run for over " + std::to_string(seconds) +
                             " s; --timeout sets the limit"
                       : std::string(CGLENS_CLANG " was ended by a signal: ") +
                             sigdescr_np(WTERMSIG(status)));
  throw BadInput(CGLENS_CLANG " did not compile the file");
}

} // namespace cglens::record
