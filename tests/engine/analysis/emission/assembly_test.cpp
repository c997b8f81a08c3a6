// The Assembly view and the figures of `stats`, against llc's text and LLVM's tools for objects.
#include "tests/support/tools.h"

#include "engine/analysis/emission/assembly_listing.h"
#include "engine/analysis/emission/source_lines.h"
#include "views/thing.h"

namespace cglens::test {
namespace {

using analysis::AssemblyLine;
using analysis::AssemblyListing;

/// Each function's instructions in a listing of llc's.
std::map<QString, QStringList> instructionsIn(const QString &listing) {
  static const QRegularExpression Begin(R"(-- Begin function (\S+))");
  static const QRegularExpression Instruction(R"(^\t[a-z])");
  std::map<QString, QStringList> all;
  QStringList *lines = nullptr;
  for (const QString &line : listing.split('\n'))
    if (const auto begin = Begin.match(line); begin.hasMatch())
      lines = &all[begin.captured(1)];
    else if (line.contains("func_end") || line.contains("-- End function"))
      lines = nullptr;
    else if (lines != nullptr && line.contains(Instruction))
      *lines << line;
  return all;
}

QStringList instructionsOf(const replay::Timeline &timeline) {
  QStringList lines;
  for (const AssemblyLine &line : timeline.derived<AssemblyListing>().lines)
    if (line.isInstruction())
      lines << views::qt(line.text + line.comment);
  return lines;
}

std::map<QString, qint64> symbolSizes(const QString &object) {
  std::map<QString, qint64> sizes;
  for (const QString &line : QString(run("llvm-nm-22", {"-P", "-t", "d", object}).out).split('\n'))
    if (const QStringList words = line.split(' '); words.size() == 4)
      sizes[words[0]] = words[3].toLongLong();
  return sizes;
}

/// Returns how many instructions there are.
qsizetype checkAgainstLlc(const QString &ir, const QStringList &flags) {
  const QString object = scratch("code.o");
  const QString frames = scratch("frames.yaml");
  auto expected = instructionsIn(run("llc-22", flags + QStringList{ir, "-o", "-"}).out);
  REQUIRE(run("llc-22", flags + QStringList{ir, "-filetype=obj", "-o", object,
                                            "-pass-remarks-filter=prologepilog",
                                            "-pass-remarks-output=" + frames})
              .status == 0);
  std::map<QString, qint64> sizes = symbolSizes(object);
  std::map<QString, qint64> frameSizes;
  const QString remarks = readFile(frames);
  for (const auto &match :
       QRegularExpression(R"(Function: +(\S+)\nArgs:\n +- NumStackBytes: +'(\d+)')")
           .globalMatch(remarks))
    frameSizes[match.captured(1)] = match.captured(2).toLongLong();

  const QString trace = recordAs("code.cgtrace", ir, flags);
  const QJsonArray stats = cglensJson({"stats", trace})["functions"].toArray();
  REQUIRE(stats.size() == std::ssize(expected));
  for (const QJsonValue function : stats) {
    const QString name = function["name"].toString();
    const QStringList &lines = expected[name];
    INFO(name.toStdString());
    CHECK(function["instructions"].toInt() == lines.size());
    CHECK(function["spills"].toInt() == lines.filter(" Spill").size());
    CHECK(function["reloads"].toInt() ==
          lines.filter(QRegularExpression(" Reload(?! Reuse)")).size());
    CHECK(function["bytes"].toInt() == sizes.at(name));
    CHECK(function["frame_size"].toInt() == frameSizes.at(name));
  }
  qsizetype count = 0;
  for (const auto &timeline : timelines(openTrace(trace))) {
    REQUIRE((instructionsOf(*timeline) == expected[views::qt(timeline->info().name)]));
    count += instructionsOf(*timeline).size();
  }
  return count;
}

QJsonValue assemblyOf(const QString &path, const QStringList &flags) {
  return cglensJson(QStringList{"show", path, "--at", "end", "--view", "assembly", "--"} + flags);
}

QJsonArray instructionLines(const QJsonValue &view) {
  QJsonArray lines;
  for (const QJsonValue line : view["lines"].toArray())
    if (line["kind"] == "instruction")
      lines << line;
  return lines;
}

const QStringList OtherTargets{"--target=i686-linux-gnu", "--target=thumbv7m-none-eabi",
                               "--target=powerpc64le-linux-gnu", "--target=s390x-linux-gnu",
                               "--target=amdgcn-amd-amdhsa -mcpu=gfx90a -nogpulib"};

} // namespace

TEST_CASE("the assembly and figures of stb_image are llc's") {
  CHECK(checkAgainstLlc(realCode(QString("stb_image") + GENERATE("", "-aarch64", "-riscv64")),
                        {"-O2"}) > 15'000);
}

TEST_CASE("the assembly and figures of stb_truetype and stb_vorbis are llc's") {
  const QString library = GENERATE("stb_truetype", "stb_vorbis");
  CHECK(checkAgainstLlc(realCode(library + GENERATE("", "-aarch64", "-riscv64")), {"-O2"}) > 8000);
}

TEST_CASE("the assembly and figures are llc's on other targets, without debug info") {
  const QString target = GENERATE(from_range(OtherTargets));
  INFO(target.toStdString());
  const QString ir = scratch("mix.ll");
  REQUIRE(
      run("clang-22", target.split(' ') + QStringList{"-O2", "-Dlong=long long", "-S", "-emit-llvm",
                                                      input("spill-hot-loop-aarch64.c"), "-o", ir})
          .status == 0);
  CHECK(checkAgainstLlc(ir, target.split(' ').filter("-mcpu") << "-O2") > 100);
}

TEST_CASE("each line's offset is the disassembler's, in assembly and in an object file") {
  const QString target = GENERATE("x86_64-linux-gnu", "aarch64-linux-gnu", "i686-linux-gnu");
  const QString path = writeFile(
      "lines.c", "int g(int);\nint f(int a) { __asm__(\"nop\\nnop\"); __asm__(\"/* none */\");\n"
                 "switch (a) { case 0: return g(4); case 1: return g(9) + 1; case 2: return 7; "
                 "case 3: return a * g(a); case 4: return g(g(1)); } return 0; }");
  const QStringList flags{"--target=" + target, "-O2", "-fPIC"};
  REQUIRE(run("clang-22", flags + QStringList{"-c", path, "-o", scratch("lines.o")}).status == 0);
  QStringList expected;
  const QString listing =
      run("llvm-objdump-22", {"-d", "--no-show-raw-insn", scratch("lines.o")}).out;
  for (const auto &match : QRegularExpression(R"(\n +([0-9a-f]+):)").globalMatch(listing))
    expected << QString::number(match.captured(1).toInt(nullptr, 16));

  const QJsonArray text = instructionLines(assemblyOf(path, flags));
  const QJsonArray object = instructionLines(assemblyOf(path, flags + QStringList{"-c"}));
  CHECK(column(text, "offset") == expected);
  CHECK(column(object, "offset") == expected);
  const QRegularExpression block(R"(\.LBB\d+_\d+)");
  CHECK(column(object, "text").filter(block).size() == column(text, "text").filter(block).size());
  CHECK(!column(text, "instruction_id").contains(""));
  CHECK(column(assemblyOf(path, flags + QStringList{"-c", "-g"})["lines"], "text")
            .filter(QRegularExpression("^.Ltmp"))
            .size() <= 1); // The PIC base of i686.
}

TEST_CASE("block frequencies are those that LLVM prints, and loops those of its comments") {
  const QString ir = scratch("mix.ll");
  const QString path = input("spill-hot-loop-aarch64.c");
  REQUIRE(run("clang-22", {"--target=aarch64-linux-gnu", "-O2", "-S", "-emit-llvm", path, "-o", ir})
              .status == 0);
  const Result printed =
      run("llc-22", {ir, "-O2", "-print-machine-bfi", "-pass-remarks-with-hotness", "-o", "-"});
  const QString last = printed.err.section("block-frequency-info:", -1);
  std::set<double> expected;
  for (const auto &match : QRegularExpression(R"(float = ([\d.]+))").globalMatch(last))
    expected.insert(QString::number(match.captured(1).toDouble(), 'g', 3).toDouble());
  std::set<double> found;
  double cost = 0;
  for (const QJsonValue line : assemblyOf(ir, {"-O2"})["lines"].toArray()) {
    if (line["kind"] == "instruction")
      found.insert(line["frequency"].toDouble());
    if (line["text"].toString().contains("Loop Header") ||
        line["text"].toString().contains("in Loop"))
      CHECK(line["loop_depth"] == 1);
    CHECK(column(line["tags"]).contains("reload") == line["text"].toString().contains("Reload"));
    cost += line["tags"].toArray().isEmpty() ? 0 : line["frequency"].toDouble();
  }
  CHECK(found == expected);
  CHECK(cglensJson({"stats", ir, "--", "-O2"})["functions"][0]["spill_cost"].toDouble() ==
        Approx(cost).epsilon(1e-4));
}

TEST_CASE("C without -g has the lines that -g gives, and its own code") {
  const QString target = GENERATE(from_range(
      OtherTargets + QStringList{"--target=x86_64-linux-gnu -c", "--target=arm64-apple-macos"}));
  INFO(target.toStdString());
  writeFile("twice.h", "static inline int twice(int a) {\n\n\n\n\n\n\n\n\n  return a ^ 77;\n}\n");
  const QString path =
      writeFile("näive file.c", "#include \"twice.h\"\r\nint f(int *p, int n) {\r\n  int s = "
                                "*p;\r\n  s = twice(s);\r\n  return s * n;\r\n}\r\n");
  const QStringList flags = target.split(' ') << "-O2";
  const QJsonArray plain = instructionLines(assemblyOf(path, flags));
  const QJsonArray debug = instructionLines(assemblyOf(path, flags + QStringList{"-g"}));
  REQUIRE(plain.size() == debug.size());
  for (qsizetype index = 0; index < plain.size(); ++index)
    if (!debug[index]["source_line"].isNull())
      CHECK(plain[index]["source_line"] == debug[index]["source_line"]);
  CHECK(column(plain, "source_line").contains("4")); // The header's line 10 is inlined there.
  CHECK(timelineOf(path, flags)->function().scopes.empty());
}

TEST_CASE("line tables are not used if they change the code, and the view says what -g would add") {
  // "Just my code" puts a call into each function that has debug info.
  const QString path = writeFile("asks.c", "int f(void) { return 1; }\n");
  const QStringList flags{"--target=x86_64-linux-gnu", "-O2", "-Xclang", "-fjmc"};
  const auto calls = [&](const QStringList &more) {
    return run("clang-22", flags + more + QStringList{"-S", path, "-o", "-"}).out.contains("call");
  };
  REQUIRE((!calls({}) && calls({"-gline-tables-only"})));
  const QJsonValue view = assemblyOf(path, flags);
  CHECK(view["notice"].toString().contains("emits other code"));
  CHECK(view["notice"].toString().contains("-g would add"));
  CHECK(view["source_file"].isNull());
}

TEST_CASE("IR and MIR without debug info have their own lines as source") {
  for (const QString &path : examples()) {
    const QStringList text = QString(readFile(path)).split('\n');
    for (const auto &timeline : timelines(record(path))) {
      const analysis::SourceLines source =
          analysis::inputLinesOf(*timeline, readFile(path).toStdString());
      const replay::State first = timeline->stateAfter(0);
      INFO(path.toStdString());
      REQUIRE(!source.lines.empty());
      for (const auto &[version, block, flags] : first.instructions)
        if (const QString whole = views::qt(version->text);
            first.level == trace::Level::Ir &&
            whole.contains(QRegularExpression(R"(^%[a-z][\w.]* = )")))
          CHECK(text.at(source.of(version->id) - 1).trimmed().startsWith(whole.section(' ', 0, 1)));
    }
  }
}

TEST_CASE("a run with no assembly says why, and a trace of format 1 still shows its own") {
  const QString path = example("spill-across-call-x86.ll");
  CHECK(assemblyOf(path, {"-mtriple=x86_64", "-stop-after=greedy"})["notice"].toString().contains(
      "-stop-after"));
  const QString old = input("format-1.cgtrace");
  CHECK(
      !cglensJson({"show", old, "--at", "end", "--view", "assembly"})["lines"].toArray().isEmpty());
  const Result stats = cglens({"stats", old, "--json"});
  CHECK(QJsonDocument::fromJson(stats.out)["functions"][0]["spills"].isNull());
  CHECK(stats.err.contains("format 1"));
}

} // namespace cglens::test
