#include "tests/support/planting.h"

#include <QFile>
#include <QSysInfo>

namespace cglens::test {

QString checksumFor(const QString &architecture) {
  const QString path = scratch("checksum-" + architecture + ".ll");
  if (!QFile::exists(path))
    REQUIRE(run("clang-22", {"--target=" + architecture + "-linux-gnu", "-O2", "-g", "-S",
                             "-emit-llvm", input("flow/checksum.c"), "-o", path})
                .status == 0);
  return path;
}

QStringList plantFlags(const QString &kind, const QString &after, unsigned seed,
                       const QString &function) {
  return {loadFlag("value_planter"), "-plant-pass=value-planter",
          "-plant=" + kind,          "-plant-after=" + after,
          "-plant-in=" + function,   "-plant-seed=" + QString::number(seed)};
}

std::optional<QByteArray> outputWith(const QString &architecture, const QStringList &flags) {
  const Result compiled =
      run("llc-22", flags + QStringList{"-verify-machineinstrs", checksumFor(architecture), "-o",
                                        scratch("planted.s")});
  if (compiled.status != 0 || (!flags.isEmpty() && !compiled.err.contains("planted")))
    return std::nullopt;
  const bool native = architecture == QSysInfo::currentCpuArchitecture();
  REQUIRE(run("clang-22", {"--target=" + architecture + "-linux-gnu", "-fuse-ld=lld", "-static",
                           scratch("planted.s"), "-o", scratch("planted")})
              .status == 0);
  QStringList command{"1", "prlimit", "--core=0", scratch("planted")};
  if (!native)
    command.insert(3, "qemu-" + architecture);
  return run("timeout", command).out;
}

} // namespace cglens::test
