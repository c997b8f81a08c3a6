// After every pass, the replayed function is compared with llc's -print-after-all.
#include "tests/support/tools.h"

#include "views/thing.h"

#include "tests/support/foreign_inputs.h"
#include <fmt/format.h>

namespace cglens::test {
namespace {

using views::qt;

/// Less what the trace holds elsewhere (source locations) and what LLVM numbers anew for each dump.
QString comparable(QString line) {
  static const QRegularExpression Location(
      R"(,? debug-location !(\d+|DILocation\(.*\))|, !dbg !\d+)");
  static const QRegularExpression Comment(
      R"(; \S+:\d+(:\d+)?( @\[.*\])?( line no:\d+)?(,? indirect)?$|\s+; preds = .*|\s+; No pred.*)");
  static const QRegularExpression Numbers(R"((?<=[!#])\d+)");
  static const QRegularExpression Address("<0x[0-9a-f]+>");
  return line.remove(Location)
      .remove(Comment)
      .replace(Address, "!?")
      .remove(Numbers)
      .remove("!?")
      .simplified();
}

QStringList replayed(const replay::Cursor &cursor) {
  const replay::State &state = cursor.state();
  const replay::Names &names = cursor.names();
  const bool machine = state.level == trace::Level::Machine;
  QStringList lines;
  for (const trace::BlockId block : state.presentBlocks()) {
    const trace::Block &header = *state[block].header;
    // LLVM does not print the number of an unnamed entry block.
    if (machine || !lines.isEmpty() || !header.label.empty())
      lines << qt(names.heading(block)).remove(QRegularExpression("^%")) + ":";
    QStringList successors;
    for (const auto &[to, probability] : header.successors)
      successors << qt("%" + names.block(to) +
                       (probability ? fmt::format("({:#010x})", *probability) : ""));
    if (machine && !successors.isEmpty())
      lines << "successors: " + successors.join(", ");
    if (!header.liveIns.empty() && state.facts.tracksLiveness)
      lines << "liveins: " + qt(names.liveIns(header));
    for (const trace::InstructionId id : state[block].code)
      lines << comparable(qt(names.text(id)));
  }
  return lines;
}

QStringList printedMachineCode(const QString &dump) {
  static const QRegularExpression Slot(R"(^\d+B\t)");
  QStringList lines;
  for (QString line : dump.section("\n# End machine code", 0, 0).split('\n')) {
    line = line.remove(Slot).trimmed();
    if ((lines.isEmpty() && !line.startsWith("bb.")) || line.isEmpty() || line.startsWith(';') ||
        line == "}")
      continue;
    if (line.endsWith(" {"))
      line.chop(2);
    lines << (line.startsWith("successors:") ? line.section(';', 0, 0)
              : line.startsWith("bb.")       ? line
                                             : comparable(line));
  }
  return lines;
}

QStringList printedIr(const QString &dump) {
  static const QRegularExpression Continuation(R"(\n {10}|\n(?=    i\d|  \]))");
  static const QRegularExpression QuotedLabel(R"re(^"(.*)":)re",
                                              QRegularExpression::MultilineOption);
  QStringList lines;
  for (const QString &line : dump.section("{\n", 1)
                                 .replace(QuotedLabel, "\\1:")
                                 .section("\n}", 0, 0)
                                 .replace(Continuation, " ")
                                 .split('\n', Qt::SkipEmptyParts))
    lines << comparable(line);
  return lines;
}

/// Returns how many dumps of machine code were compared.
int compareWithLlc(const QString &path, const QStringList &flags) {
  INFO(path.toStdString() << " " << flags.join(' ').toStdString());
  const Result llc =
      run("llc-22", flags + QStringList{path, "-print-after-all", "-o", scratch("out")});
  REQUIRE(llc.status == 0);
  std::map<QString, std::unique_ptr<replay::Cursor>> cursors;
  for (const auto &timeline : timelines(record(path, flags)))
    cursors[qt(timeline->info().name)] = std::make_unique<replay::Cursor>(timeline);

  static const QRegularExpression Head(
      R"re(^(.* \(.*\)) \*\*\*:?\n(?:# Machine code for function (\S+):|(?:; Function.*\n)?define [^@]*@"?([^"(]+)"?\())re");
  int compared = 0;
  for (const QString &dump : llc.err.split("*** IR Dump After ")) {
    const QRegularExpressionMatch head = Head.match(dump);
    if (!head.hasMatch())
      continue; // A whole module, or one loop.
    const bool machine = head.hasCaptured(2);
    replay::Cursor &cursor = *cursors.at(head.captured(machine ? 2 : 3));
    if (!machine && cursor.state().level == trace::Level::Machine)
      continue;
    INFO("after " << head.captured(1).toStdString());
    replay::StepIndex step = cursor.index() + 1;
    const replay::Timeline &timeline = cursor.timeline();
    while (step < timeline.size() &&
           (timeline[step].depth != 0 || qt(timeline.pass(step).title + " (" +
                                            timeline.pass(step).name + ")") != head.captured(1)))
      ++step;
    REQUIRE(step < timeline.size());
    cursor.moveTo(step);
    const QStringList expected = machine ? printedMachineCode(dump) : printedIr(dump);
    if (expected.isEmpty() && cursor.state().level == trace::Level::Ir)
      continue; // A machine pass that runs before instruction selection.
    const QStringList actual = replayed(cursor);
    const auto line = std::ranges::mismatch(actual, expected).in1 - actual.begin();
    REQUIRE(actual.value(line) == expected.value(line));
    compared += machine ? 1 : 0;
  }
  return compared;
}

} // namespace

TEST_CASE("after every pass the replayed code equals LLVM's print of it on every example") {
  for (const QString &path :
       examples() + QStringList{input("kill-amdgpu.ll"), input("motion/outlined.ll")})
    CHECK(compareWithLlc(path, runFlags(path)) >= (path.endsWith(".mir") ? 1 : 20));
}

TEST_CASE("after every pass the replayed code equals LLVM's print of it with debug info") {
  for (const QString &path : examples({"*.c"}) + QStringList{input("exceptions.cpp")}) {
    const QString ir = scratch("from-c.ll");
    REQUIRE(
        run("clang-22", runFlags(path) + QStringList{"-S", "-emit-llvm", path, "-o", ir}).status ==
        0);
    CHECK(compareWithLlc(ir, {"-O2"}) >= 20);
  }
}

TEST_CASE("after every pass the replayed code equals LLVM's print of it on other pipelines") {
  for (const char *flags :
       {"-mtriple=x86_64 -O0", "-mtriple=aarch64 -O0", "-mtriple=aarch64 -global-isel",
        "-mtriple=thumbv7m-none-eabi", "-mtriple=arm64-apple-macos -mcpu=apple-m1"})
    CHECK(compareWithLlc(input("branching.ll"), QString(flags).split(' ')) >= 10);
}

TEST_CASE("after every pass the replayed code equals LLVM's print of it on every target") {
  int targets = 0;
  for (const QString &line : QString(run("llc-22", {"--version"}).out)
                                 .section("Registered Targets:", 1)
                                 .split('\n', Qt::SkipEmptyParts)) {
    const QStringList flags{"-march=" + line.simplified().section(' ', 0, 0)};
    if (run("llc-22", flags + QStringList{input("branching.ll"), "-o", scratch("out")}).status != 0)
      continue;
    CHECK(compareWithLlc(input("branching.ll"), flags) >= 10);
    ++targets;
  }
  CHECK(targets >= 40);
}

TEST_CASE("after every pass the replayed code equals LLVM's print of it on foreign IR") {
  for (const ForeignInput &foreign : foreignInputs())
    CHECK(compareWithLlc(foreign.path, foreign.flags) >= 50);
}

TEST_CASE("after every pass the replayed code equals LLVM's print of it on a real function") {
  const QString ir = scratch("one.ll");
  REQUIRE(
      run("llvm-extract-22", {"--func=stbi__zbuild_huffman", "-S", realCode("stb_image"), "-o", ir})
          .status == 0);
  CHECK(compareWithLlc(ir, {"-O2"}) >= 50);
}

TEST_CASE("after every pass the replayed code equals LLVM's print of it with GlobalISel") {
  const QString ir = scratch("one.ll");
  for (const QString cpu : {"-aarch64", "-riscv64"}) {
    REQUIRE(run("llvm-extract-22",
                {"--func=stbi__zbuild_huffman", "-S", realCode("stb_image" + cpu), "-o", ir})
                .status == 0);
    CHECK(compareWithLlc(ir, {"-global-isel", "-global-isel-abort=0"}) >= 50);
  }
  CHECK(compareWithLlc(gpuKernel(), {"-global-isel"}) >= 50);
}

} // namespace cglens::test
