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
  const auto [header, flags] = GENERATE(table<const char *, const char *>({
      {"; RUN: llc < %s -mtriple=riscv32 -O1 | FileCheck %s --check-prefix=A",
       "-mtriple=riscv32 -O1"},
      {"; RUN: llc -mtriple riscv32 \\\n; RUN:   -mattr='+m,+c' %s -o - 2>&1 | FileCheck %s",
       "-mtriple=riscv32 -mattr=+m,+c"},
      {"; RUN: opt -S %s\n; RUN: not --crash llc -O0 %s > %t\n; RUN: llc -O3 %s", "-O0"},
      {"; RUN: opt -passes=gvn %s | llc-22 -O3 && echo done", "-O3"},
      {"; No line at all.", ""},
  }));
  const Chosen chosen = choose(header);
  CHECK(chosen.flags == flags);
  CHECK(chosen.messages == "");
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
