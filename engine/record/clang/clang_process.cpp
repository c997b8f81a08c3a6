#include "engine/record/clang/clang_process.h"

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
#include <filesystem>
#include <fmt/format.h>
#include <llvm/Config/llvm-config.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <unistd.h>

namespace cglens::record {

MemoryFile::MemoryFile(std::string_view contents)
    : descriptor_(memfd_create("cglens", MFD_CLOEXEC)) {
  if (descriptor_ < 0 ||
      write(descriptor_, contents.data(), contents.size()) < std::ssize(contents))
    throw BadInput("cannot make a file in memory: " + llvm::sys::StrError());
}

std::string MemoryFile::path() const {
  return fmt::format("/proc/{}/fd/{}", getpid(), descriptor_);
}

std::string MemoryFile::read() const {
  llvm::SmallString<0> text;
  lseek(descriptor_, 0, SEEK_SET);
  llvm::consumeError(llvm::sys::fs::readNativeFileToEOF(descriptor_, text));
  return text.str().str();
}

static std::string findClang() {
  const auto program = llvm::sys::findProgramByName(CGLENS_CLANG);
  if (!program)
    throw BadInput("source code needs " CGLENS_CLANG ", which is not on the PATH");
  return *program;
}

std::filesystem::path ClangProcess::program() { return std::filesystem::canonical(findClang()); }

ClangProcess::ClangProcess(const std::vector<std::string> &arguments, Capture capture,
                           unsigned seconds, Confinement confinement)
    : capture_(capture), seconds_(seconds) {
  std::vector<std::string> words{findClang()};
  words.insert(words.end(), arguments.begin(), arguments.end());
  std::vector<char *> pointers(words.size() + 1);
  std::ranges::transform(words, pointers.begin(), [](std::string &word) { return word.data(); });

  const pid_t recorder = getpid();
  child_ = fork();
  if (child_ < 0)
    throw BadInput("cannot start " CGLENS_CLANG ": " + llvm::sys::StrError());
  if (child_ == 0) {
    const rlimit time{seconds, seconds + 1};
    const itimerval never{};
    setitimer(ITIMER_PROF, &never, nullptr);
    setrlimit(RLIMIT_CPU, &time);
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    dup2(written_.descriptor(), capture == Capture::Error ? STDERR_FILENO : STDOUT_FILENO);
    if (capture == Capture::OutputAlone) {
      dup2(memfd_create("cglens", 0), STDERR_FILENO);
      lseek(STDIN_FILENO, 0, SEEK_SET); // An earlier clang may have read the input there.
    }
    confine(confinement);
    if (getppid() == recorder)
      execv(pointers.front(), pointers.data());
    _exit(EXIT_FAILURE);
  }
}

std::string ClangProcess::finish() const {
  int status = 0;
  waitpid(child_, &status, 0);
  std::string text = written_.read();
  if (status == 0)
    return text;
  if (capture_ == Capture::Error)
    for (const llvm::StringRef line : llvm::split(text, '\n'))
      if (line.contains("error:"))
        llvm::errs() << line << '\n';
  if (WIFSIGNALED(status))
    throw BadInput(WTERMSIG(status) == SIGXCPU
                       ? CGLENS_CLANG " has run for over " + std::to_string(seconds_) +
                             " s; --timeout sets the limit"
                       : std::string(CGLENS_CLANG " was ended by a signal: ") +
                             sigdescr_np(WTERMSIG(status)));
  throw BadInput(CGLENS_CLANG " did not compile the file");
}

} // namespace cglens::record
