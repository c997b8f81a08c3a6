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
      {"; RUN: llc %if aarch64-registered-target %{ -mtriple=aarch64 %} -O0 < %s",
       "-mtriple=aarch64 -O0", ""},
      {"; RUN: llc %if asserts || !(true && system-linux) %{ -O0 %} %else %{ %if ptxas %{ -O3 %} "
       "-O1 %} %s",
       "-O1", ""},
      {"; RUN: %if ptxas %{ llc -O3 %s %}\n; RUN: llc -O1 %s", "-O1", ""},
      {"; RUN: llc -O1 %s\n; END.\n; RUN: llc -O3 %s", "-O1", ""},
      {"; RUN: llc -mtriple=%ms_abi_triple %s", "-mtriple=x86_64-pc-win32", ""},
      {"; RUN: llc -mtriple=aarch64 < %S/Inputs/other.ll", "", "compiles %S/Inputs/other.ll"},
      {"; RUN: split-file %s %t\n; RUN: llc -O3 %t/a.ll\n; RUN: llc -O1 %s", "-O1",
       "number 2 of 2"},
      {"; RUN: llc -O1 %s -stop-after=greedy -o %t.mir\n; RUN: llc %t.mir",
       "-O1 -stop-after=greedy", "first of 2"},
      {"; RUN: opt %s -o %t.bc\n; RUN: llc -O1 %t.bc", "-O1", "through 'opt'"},
      {"; RUN: llc -O1 run.ll", "-O1", ""},
      {"; RUN: llc -basic-block-sections=all -disable-sched-critical-path "
       "-amdgpu-opt-exec-mask-pre-ra=0 %s",
       "-basic-block-sections=all -disable-sched-critical-path -amdgpu-opt-exec-mask-pre-ra=0", ""},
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
  for (const QByteArray &flag : QByteArrayList{
           "-load=" + written, "-load-pass-plugin=" + written, "-o=" + written,
           "-pass-remarks-output=" + written, "-split-dwarf-output=" + written,
           "-info-output-file=" + written, "-x86-lvi-load-opt-plugin=" + written,
           "-basic-block-sections=" + written, "-exec-on-ir-change=" + written, "@" + written,
           "-x86-lvi-load-dot", "-print-on-crash-path=near", "-info-output-file=near",
           "-basic-block-sections=near", "-view-edge-bundles", "-time-trace"}) {
    const Chosen chosen = choose("; RUN: llc -mtriple=x86_64 " + flag + " -O1 %s");
    CHECK(chosen.flags == "-mtriple=x86_64 -O1");
    CHECK(chosen.messages.contains(flag));
    CHECK(!QFile::exists(written));
  }
}

TEST_CASE("a clang flag that loads code or names a file is left out by name") {
  const QByteArray written = scratch("written").toUtf8();
  for (const QByteArray &flag :
       QByteArrayList{"-fplugin=" + written, "-fpass-plugin=" + written, "-Xclang -load",
                      "-o " + written, "-MF " + written, "-Wp,-MD," + written, "-save-temps",
                      "-mllvm -load=" + written, "--config=" + written, "@" + written,
                      "-B" + written, "-gen-cdb-fragment-path " + written, "-ftime-trace"}) {
    const Chosen chosen = choose("// RUN: %clang -target x86_64-linux-gnu " + flag +
                                     " -O1 -mllvm -enable-misched=false %s",
                                 "run.c");
    CHECK(chosen.flags == "-target x86_64-linux-gnu -O1 -mllvm -enable-misched=false");
    CHECK(chosen.messages.contains(flag));
    CHECK(!QFile::exists(written));
  }
}

TEST_CASE("a clang flag that only chooses the code or is read from is kept") {
  writeFile("first.h", "");
  const Chosen chosen =
      choose("// RUN: %clang --target=riscv64 -msave-restore -fsanitize=null -nogpulib -Xclang "
             "-disable-O0-optnone -Wp,-DA -include %S/first.h -w %s",
             "run.c");
  CHECK(chosen.flags ==
        "--target=riscv64 -msave-restore -fsanitize=null -nogpulib -Wp,-DA -include " +
            scratch("first.h") + " -w -Xclang -disable-O0-optnone");
  CHECK(chosen.messages == "");
}

TEST_CASE("a response file gives flags, which from a RUN: line are judged like any others") {
  const QString flags = writeFile("flags", "\xEF\xBB\xBF-mtriple=sparc\r\n'-O1'\r\n");
  CHECK(record(input("branching.ll"), {"@" + flags})->run().triple == "sparc");
  writeFile("more", "@" + flags.toUtf8() + " -load=x.so");
  const Chosen chosen = choose("; RUN: llc @%S/more %s");
  CHECK(chosen.flags == "-mtriple=sparc -O1");
  CHECK(chosen.messages.contains("-load=x.so"));
  checkRefused({"steps", input("branching.ll"), "--", "@" + scratch("none")},
               {"cannot read the flags"});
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
