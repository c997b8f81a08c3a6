#include "app/bisect/tests.h"

#include "app/helpers/files.h"
#include "views/thing.h"

#include <QDir>
#include <QFileInfo>
#include <QStandardPaths>
#include <QSysInfo>

namespace cglens::app {
namespace {

using namespace std::chrono_literals;
using Ending = RunResult::Ending;
using Kind = TestResult::Kind;

constexpr std::chrono::seconds UsualLimit = 60s;

/// QEMU's name for the architecture that a triple begins with.
QString emulatedAs(const QString &triple) {
  constexpr std::array<std::pair<const char *, const char *>, 13> Beginnings{
      {{"aarch64_be", "aarch64_be"},
       {"arm64", "aarch64"},
       {"armeb", "armeb"},
       {"arm", "arm"},
       {"thumbeb", "armeb"},
       {"thumb", "arm"},
       {"powerpc64le", "ppc64le"},
       {"powerpc64", "ppc64"},
       {"powerpc", "ppc"},
       {"sparcv9", "sparc64"},
       {"i686", "i386"},
       {"i586", "i386"},
       {"amd64", "x86_64"}}};
  QString architecture = triple.section('-', 0, 0);
  for (const auto &[beginning, name] : Beginnings)
    if (architecture.startsWith(beginning))
      return name;
  return architecture;
}

class Program {
public:
  Program(const trace::Run &run, const QString &folder)
      : triple_(views::qt(run.triple)), folder_(folder),
        isCxx_(run.language == trace::Language::Cxx ||
               run.language == trace::Language::ObjectiveCxx) {
    const QString architecture = emulatedAs(triple_);
    if (!triple_.contains("linux"))
      throw UserError(
          "code for " + triple_ +
          " cannot be run here, as it is not for Linux; give --test a program that judges it");
    if (architecture == emulatedAs(QSysInfo::currentCpuArchitecture()))
      return;
    emulator_ = QStandardPaths::findExecutable("qemu-" + architecture);
    if (emulator_.isEmpty())
      throw UserError(
          "code for " + triple_ + " needs qemu-" + architecture +
          " to run, which is in the package qemu-user; or give --test a program that judges it");
  }

  /// What the linker has against it, if anything.
  std::optional<QString> link(const QString &emitted) const {
    const RunResult result = runWithLimit(
        {isCxx_ ? "clang++-22" : "clang-22", "--target=" + triple_, "-fuse-ld=lld", "-w",
         emulator_.isEmpty() ? "-no-pie" : "-static", emitted, "-lm", "-o", path()},
        10 * UsualLimit);
    return result.ending == Ending::Exited && result.status == 0 ? std::nullopt
                                                                 : std::optional(result.complaints);
  }

  RunResult run(std::chrono::milliseconds limit) const {
    return runWithLimit(emulator_.isEmpty() ? QStringList{path()} : QStringList{emulator_, path()},
                        limit, folder_);
  }

private:
  QString path() const { return folder_ + "/program"; }

  QString triple_;
  QString folder_;
  QString emulator_;
  bool isCxx_;
};

QString endOf(const RunResult &result) {
  return result.ending == Ending::TimedOut
             ? QString("it does not end within %1 s").arg(result.took / 1s)
         : result.ending == Ending::Signalled
             ? QString("it is ended by signal %1").arg(result.status)
             : QString("its status is %1").arg(result.status);
}

} // namespace

Test testBy(const QString &program, TimeLimit limit) {
  const QString path =
      QFileInfo(program).isFile() ? QFileInfo(program).absoluteFilePath() : program;
  return [path, limit](const QString &emitted) -> TestResult {
    constexpr int Skip = 125;
    constexpr int Abort = 128;
    const RunResult result = runWithLimit({path, emitted}, limit.value_or(UsualLimit));
    if (result.ending == Ending::TimedOut)
      return {Kind::Fails, endOf(result)};
    if (result.ending == Ending::Signalled || result.status >= Abort)
      throw UserError(
          ("the test stops the search, as " + endOf(result) + "\n" + result.complaints).trimmed());
    return {result.status == 0      ? Kind::Passes
            : result.status == Skip ? Kind::Untestable
                                    : Kind::Fails,
            result.status == 0 ? QString() : endOf(result)};
  };
}

Test testAgainst(const QString &reference, const trace::Run &run, TimeLimit limit) {
  const Program program(run, QFileInfo(reference).path());
  if (const std::optional<QString> complaints = program.link(reference))
    throw UserError(
        "the program does not link by itself; give --test a program that links and runs it\n" +
        *complaints);
  const RunResult expected = program.run(limit.value_or(UsualLimit));
  if (expected.ending != Ending::Exited)
    throw UserError("the -O0 build gives nothing to compare with, as " + endOf(expected));
  if (const RunResult again = program.run(limit.value_or(UsualLimit));
      std::tie(again.status, again.digest) != std::tie(expected.status, expected.digest))
    throw UserError(
        "the -O0 build does not do the same twice; give --test a program that judges it");
  const std::chrono::milliseconds allowed = limit ? *limit : 10 * expected.took + 2s;
  return [=](const QString &emitted) -> TestResult {
    if (program.link(emitted))
      return {Kind::Untestable, "it does not link"};
    const RunResult result = program.run(allowed);
    if (result.ending != Ending::Exited || result.status != expected.status)
      return {Kind::Fails, endOf(result)};
    return result.digest == expected.digest ? TestResult{Kind::Passes}
                                            : TestResult{Kind::Fails, "it prints something else"};
  };
}

} // namespace cglens::app
