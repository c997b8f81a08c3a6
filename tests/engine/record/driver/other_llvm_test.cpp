// Recorders for other builds of LLVM. scripts/test-recorders runs the hidden tests.
#include "app/helpers/files.h"
#include "tests/support/tools.h"

#include <QDir>

namespace cglens::test {
namespace {

QString toolOfTree(const char *name) {
  return qEnvironmentVariable("CGLENS_TREE") + "/bin/" + name;
}

Result recordWithOther(const QString &path, const QStringList &flags) {
  return cglens(QStringList{"record", path, "--recorder", qEnvironmentVariable("CGLENS_RECORDER"),
                            "-o", scratch("other.cgtrace"), "--emit", scratch("output"), "--"} +
                flags);
}

} // namespace

TEST_CASE("the recorder trips none of the assertions in LLVM's headers") {
  QStringList paths = examples({"*.ll", "*.mir", "*.c"});
  paths << gpuKernel();
  for (const QString &path : paths) {
    const Result result =
        cglens({"record", path, "--recorder", app::helperPath("cglens-record-asserting"), "-o",
                scratch("t.cgtrace")});
    INFO(path.toStdString() << result.err.toStdString());
    CHECK(result.status == 0);
    CHECK(!result.err.contains("not recorded"));
  }
  CHECK(
      run("nm", {"-u", app::helperPath("cglens-record-asserting")}).out.contains("__assert_fail"));
}

TEST_CASE("a recorder that has been added is known by its name, until it is removed") {
  const QString folder = app::dataFolder("recorders") + "/mine";
  REQUIRE(QDir().mkpath(folder));
  REQUIRE(QFile::link(app::helperPath("cglens-record"), folder + "/cglens-record"));
  const QString path = example("spill-across-call-x86.ll");
  CHECK(cglens({"recorder", "list"}).out.startsWith("mine"));
  CHECK(cglensJson({"diff", path, path, "--recorder-a", "mine"})["first"].isNull());
  checkRefused({"steps", path, "--recorder", "yours"}, {"yours", "the named recorders are mine"});
  checkRefused({"recorder", "add", "../up", "/usr/lib/llvm-22"}, {"name has only letters"});
  checkRefused({"recorder", "add", "new", scratch("")}, {"no bin/llvm-config"});
  CHECK(cglens({"recorder", "remove", "mine"}).status == 0);
  CHECK(QFile::exists(app::helperPath("cglens-record")));
  checkRefused({"steps", path, "--recorder", "mine"}, {"cannot start"});
}

TEST_CASE("another LLVM's recorder emits what its own llc and clang do", "[.other-llvm]") {
  int compared = 0;
  for (const QString &path : examples({"*.ll", "*.mir", "*.c"})) {
    const QStringList flags = runFlags(path);
    const Result own = run(toolOfTree(path.endsWith(".c") ? "clang" : "llc"),
                           flags + QStringList{path, "-o", scratch("output")});
    if (own.status != 0)
      continue;
    const QByteArray expected = readFile(scratch("output"));
    REQUIRE(QFile::remove(scratch("output")));
    const Result ours = recordWithOther(path, flags);
    if (ours.err.contains("unknown target") || ours.err.contains("unknown flag '-amdgpu"))
      continue; // It is linked without that one.
    INFO(path.toStdString() << ": " << ours.err.toStdString());
    CHECK(ours.status == 0);
    CHECK((ours.status != 0 || readFile(scratch("output")) == expected));
    CHECK(!ours.err.contains("probed"));
    CHECK(!ours.err.contains("vtable"));
    CHECK(!ours.err.contains("does not know"));
    CHECK(cglens({"steps", scratch("other.cgtrace")}).status == 0);
    // An older LLVM has faults of its own.
    if (const Result checked = cglens({"check", scratch("other.cgtrace")}); checked.status != 0)
      WARN(checked.out.toStdString());
    ++compared;
  }
  WARN(compared << " examples were compared");
  CHECK(compared > 25);
}

TEST_CASE("another LLVM's recorder follows a plugin that is built for it", "[.other-llvm]") {
  const QString folder = CGLENS_SOURCE "/resources/plugin/";
  REQUIRE(run("clang++-22", {"-std=c++17", "-shared", "-fPIC", "-fno-rtti", "-w", "-isystem",
                             run(toolOfTree("llvm-config"), {"--includedir"}).out.trimmed(),
                             folder + "split_after_calls.cpp", "-o", scratch("plugin.so")})
              .status == 0);
  REQUIRE(run(toolOfTree("llc"), {"-mtriple=x86_64", "-stop-after=finalize-isel",
                                  folder + "clamp.ll", "-o", scratch("clamp.mir")})
              .status == 0);
  const Result result =
      recordWithOther(scratch("clamp.mir"), {"-mtriple=x86_64", "-load=" + scratch("plugin.so"),
                                             "-run-pass=split-after-calls"});
  INFO(result.err.toStdString());
  const QJsonValue steps =
      cglensJson({"steps", scratch("other.cgtrace"), "--kind", "edge.transfer"});
  CHECK(column(steps["steps"], "pass").contains("split-after-calls"));
  CHECK(column(cglensJson({"check", scratch("other.cgtrace")}, 1)["findings"], "pass")
            .contains("split-after-calls"));
}

} // namespace cglens::test
