#include "engine/record/driver/apart.h"

#include "engine/record/driver/exit_guard.h"
#include "engine/record/recording.h"

#include <llvm/ADT/SmallString.h>
#include <llvm/Support/Error.h>
#include <llvm/Support/FileSystem.h>

#include <array>
#include <csignal>
#include <fcntl.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

namespace cglens::record {

std::string runApart(unsigned seconds, llvm::function_ref<void(llvm::raw_ostream &)> work) {
  std::array<int, 2> ends{};
  if (pipe2(ends.data(), O_CLOEXEC) != 0)
    return {};
  if (Recording *recording = Recording::active())
    recording->writer().drain(); // The copy lacks that thread, which may be in the allocator.
  const pid_t child = fork();
  if (child == 0) {
    dropGuards();
    alarm(seconds);
    prctl(PR_SET_DUMPABLE, 0);
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    close(STDOUT_FILENO);
    close(STDERR_FILENO);
    llvm::raw_fd_ostream out(ends[1], /*shouldClose=*/false, /*unbuffered=*/true);
    work(out);
    _exit(0);
  }
  close(ends[1]);
  llvm::SmallString<256> written;
  llvm::consumeError(llvm::sys::fs::readNativeFileToEOF(ends[0], written));
  close(ends[0]);
  if (child > 0)
    waitpid(child, nullptr, 0);
  return written.str().str();
}

} // namespace cglens::record
