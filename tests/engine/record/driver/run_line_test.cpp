// A file chooses its own flags only from those that choose or tune code generation.
#include "tests/support/tools.h"

#include "views/thing.h"

namespace cglens::test {
namespace {

struct Chosen {
  QString flags;
  QString messages;
};

Chosen choose(const QByteArray &header, const QString &name = "run.ll") {
  const QString path = writeFile(name, header + "\n" +
                                           (name.endsWith(".c") ? "int one(void) { return 1; }"
                                                                : readFile(input("branching.ll"))));
  const Result result = cglens({"record", path, "-o", scratch("t.cgtrace")});
  INFO(result.err.toStdString());
  REQUIRE(result.status == 0);
  QStringList flags;
  for (const auto trace = openTrace(scratch("t.cgtrace"));
       const std::string &flag : trace->run().flags)
    flags << views::qt(flag);
  return {flags.join(' '), result.err};
}

} // namespace

TEST_CASE("a RUN: line is read as LLVM's tests write it") {
  const auto [header, flags, notice] = GENERATE(table<const char *, const char *, const char *>({
      {"; RUN: llc < %s -mtriple=riscv32 -O1 | FileCheck %s --check-prefix=A",
       "-mtriple=riscv32 -O1", ""},
      {"; RUN: llc -mtriple riscv32 \\\n; RUN:   -mattr='+m,+c' %s -o - 2>&1 | FileCheck %s",
       "-mtriple=riscv32 -mattr=+m,+c", ""},
      {"; RUN: opt -S %s\n; RUN: not --crash llc -O0 %s > %t\n; RUN: llc -O3 %s", "-O0",
       "first of 2"},
      {"; RUN: opt -passes=gvn %s | llc-22 -O3 && echo done", "-O3",
       "through 'opt', which is not run"},
      {"; RUN: llvm-as < %s | llc -O1 -o %t.s\n; RUN: FileCheck %s < %t.s", "-O1", ""},
      {"; DEFINE: %{cpu} = -mcpu=rocket-rv32\n; RUN: llc -mtriple=riscv32 %{cpu} <%s",
       "-mtriple=riscv32 -mcpu=rocket-rv32", ""},
      {"; RUN: %if x86-registered-target %{ %llc_dwarf -O1 %s -o /dev/null %}", "-O1", ""},
      {"; RUN: llc -O1 -debug-only=isel < %s 2>&1 | FileCheck %s", "-O1", "-debug-only=isel"},
      {"; No line at all.", "", ""},
  }));
  const Chosen chosen = choose(header);
  CHECK(chosen.flags == flags);
  INFO(chosen.messages.toStdString());
  CHECK((*notice == 0 ? chosen.messages.isEmpty() : chosen.messages.contains(notice)));
}

TEST_CASE("any of several RUN: lines can be chosen") {
  const QString path =
      writeFile("several.ll", "; RUN: llc -mtriple=riscv32 < %s | FileCheck %s\n"
                              "; RUN: opt -S %s\n; RUN: llc -mtriple=sparc \\\n; RUN:  -O1 < %s\n" +
                                  readFile(input("branching.ll")));
  const Result second = cglens({"record", path, "--run", "2", "-o", scratch("t.cgtrace")});
  CHECK((second.status == 0 && second.err.isEmpty()));
  CHECK(openTrace(scratch("t.cgtrace"))->run().flags ==
        std::vector<std::string>{"-mtriple=sparc", "-O1"});
  checkRefused({"steps", path, "--run", "3"},
               {"--run 1  -mtriple=riscv32", "--run 2  -mtriple=sparc -O1"});
  checkRefused({"steps", path, "--run", "1", "--", "-O2"}, {"one or the other"});
}

TEST_CASE("an llc flag that loads code or names a file is left out by name") {
  const QByteArray written = scratch("written").toUtf8();
  for (const QByteArray &flag :
       QByteArrayList{"-load=" + written, "-load-pass-plugin=" + written, "-o=" + written,
                      "-pass-remarks-output=" + written, "-split-dwarf-output=" + written,
                      "-info-output-file=" + written, "-x86-lvi-load-opt-plugin=" + written,
                      "-basic-block-sections=" + written, "-exec-on-ir-change=" + written,
                      "@" + written, "-x86-lvi-load-dot", "-view-edge-bundles", "-time-trace"}) {
    const Chosen chosen = choose("; RUN: llc -mtriple=x86_64 " + flag + " -O1 %s");
    CHECK(chosen.flags == "-mtriple=x86_64 -O1");
    CHECK(chosen.messages.contains(flag));
    CHECK(!QFile::exists(written));
  }
}

TEST_CASE("a clang flag that loads code or names a file is left out by name") {
  const QByteArray written = scratch("written").toUtf8();
  for (const QByteArray &flag : QByteArrayList{
           "-fplugin=" + written, "-fpass-plugin=" + written, "-Xclang -load", "-o " + written,
           "-include " + written, "-MF " + written, "-Wp,-MD," + written, "-save-temps",
           "-mllvm -load=" + written, "--config=" + written, "@" + written, "-B" + written,
           "-gen-cdb-fragment-path", "-ftime-trace"}) {
    const Chosen chosen = choose("// RUN: %clang -target x86_64-linux-gnu " + flag +
                                     " -O1 -mllvm -enable-misched=false %s",
                                 "run.c");
    CHECK(chosen.flags == "--target=x86_64-linux-gnu -O1 -mllvm -enable-misched=false");
    CHECK(chosen.messages.contains(flag));
    CHECK(!QFile::exists(written));
  }
}

TEST_CASE("a RUN: line never reaches a shell") {
  const QByteArray written = scratch("written").toUtf8();
  CHECK(choose("; RUN: touch " + written + "; llc -O1 `touch " + written + "` $(touch " + written +
               ") %s > " + written)
            .flags == "-O1");
  CHECK(!QFile::exists(written));
}

TEST_CASE("flags on the command line take the place of the RUN: line") {
  CHECK(record(example("inserter-select-diamond-sparc.ll"), {"-mtriple=riscv64"})->run().triple ==
        "riscv64");
}

} // namespace cglens::test
