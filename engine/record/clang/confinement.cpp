#include "engine/record/clang/confinement.h"

#include <cerrno>
#include <fcntl.h>
#include <initializer_list>
#include <sched.h>
#include <seccomp.h>

namespace cglens::record {

void confine(Confinement confinement) {
  if (confinement == Confinement::None)
    return;
  scmp_filter_ctx filter = seccomp_init(SCMP_ACT_ALLOW);
  const auto refuse = [&](const char *call, int error,
                          std::initializer_list<scmp_arg_cmp> when = {}) {
    seccomp_rule_add_array(filter, SCMP_ACT_ERRNO(error), seccomp_syscall_resolve_name(call),
                           when.size(), when.begin());
  };
  for (const char *call : {"fork", "vfork"})
    refuse(call, EPERM);
  refuse("clone", EPERM, {{0, SCMP_CMP_MASKED_EQ, CLONE_THREAD, 0}});
  // A filter cannot see the flags of these two. The C library then falls back on the others.
  for (const char *call : {"clone3", "openat2"})
    refuse(call, ENOSYS);
  if (confinement == Confinement::ReadOnly) {
    for (const scmp_datum_t flag : {O_WRONLY, O_RDWR, O_CREAT, O_TRUNC}) {
      refuse("open", EROFS, {{1, SCMP_CMP_MASKED_EQ, flag, flag}});
      refuse("openat", EROFS, {{2, SCMP_CMP_MASKED_EQ, flag, flag}});
    }
    for (const char *call :
         {"creat", "truncate", "mkdir", "mkdirat", "rmdir", "unlink", "unlinkat", "rename",
          "renameat", "renameat2", "link", "linkat", "symlink", "symlinkat"})
      refuse(call, EROFS);
  }
  seccomp_load(filter);
  seccomp_release(filter);
}

} // namespace cglens::record
