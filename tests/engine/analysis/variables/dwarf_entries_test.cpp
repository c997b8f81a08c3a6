// At the end of a run, every variable's ranges are compared with what llvm-dwarfdump-22 reads.
#include "tests/support/tools.h"

#include "engine/analysis/variables/ranges.h"
#include "views/thing.h"

namespace cglens::test {
namespace {

/// By function: for each variable that has a location, its name and its ranges.
using Located = std::map<QString, std::multiset<QString>>;

QString spell(std::uint64_t begin, std::uint64_t end) {
  return QString(" %1-%2").arg(begin, 0, 16).arg(end, 0, 16);
}

/// The register's name, if that is all that the location is.
QString registerIn(const QString &location, bool dwarf) {
  static const QRegularExpression Theirs(R"(^DW_OP_reg\w+ (\w+)$)");
  static const QRegularExpression Ours(R"(^([A-Z]\w+)$)");
  static const QRegularExpression UpperHalf(R"(^DW_OP_regx D(\d+), DW_OP_bit_piece 0x20 0x20$)");
  if (const auto half = UpperHalf.match(location); half.hasMatch()) // On ARM that is an S register.
    return QString("S%1").arg(2 * half.captured(1).toInt() + 1);
  return (dwarf ? Theirs : Ours).match(location).captured(1);
}

struct Die {
  qsizetype depth = 0;
  QString tag;
  std::map<QString, QString> attributes;

  QString name() { return (attributes["name"] + attributes["abstract_origin"]).section('"', 1, 1); }
  std::uint64_t address(const char *key) { return attributes[key].toULongLong(nullptr, 16); }
};

std::vector<Die> diesOf(const QString &object) {
  static const QRegularExpression Tag(R"(^0x\w+:( +)DW_TAG_(\w+))");
  static const QRegularExpression Attribute(R"(DW_AT_(\w+)\t\((.*?)\)(?=\n +DW_AT_|\s*$))",
                                            QRegularExpression::DotMatchesEverythingOption);
  std::vector<Die> dies;
  for (const QString &text :
       QString(run("llvm-dwarfdump-22", {"--debug-info", object}).out).split("\n\n"))
    if (const auto tag = Tag.match(text); tag.hasMatch()) {
      Die &die = dies.emplace_back(Die{tag.capturedLength(1), tag.captured(2)});
      for (const auto &attribute : Attribute.globalMatch(text))
        die.attributes[attribute.captured(1)] = attribute.captured(2);
    }
  return dies;
}

Located dumped(const QString &object) {
  static const QRegularExpression Range(R"(\[0x(\w+), 0x(\w+)\)(?:: (.*))?)");
  Located located;
  std::vector<Die> path;
  for (Die &die : diesOf(object)) {
    std::erase_if(path, [&](const Die &one) { return one.depth >= die.depth; });
    path.push_back(die);
    const QString location = die.attributes["location"] + die.attributes["const_value"];
    const bool isStatic = QRegularExpression("^DW_OP_addrx \\w+(, DW_OP_plus_uconst \\w+)?$")
                              .match(location)
                              .hasMatch();
    if (path.size() < 3 || !path[1].attributes.contains("low_pc") ||
        (die.tag != "variable" && die.tag != "formal_parameter") || location.isEmpty() || isStatic)
      continue;
    Die &scope = path[path.size() - 2];
    const std::uint64_t start = path[1].address("low_pc");
    const bool single = !location.contains("[0x");
    QString ranges;
    const auto add = [&](std::uint64_t begin, std::uint64_t end, const QString &where) {
      if (begin != end)
        ranges += spell(begin - start, end - start) + registerIn(single ? location : where, true);
    };
    if (single)
      add(scope.address("low_pc"), scope.address("high_pc"), {});
    for (const auto &range : Range.globalMatch(single ? scope.attributes["ranges"] : location))
      add(range.captured(1).toULongLong(nullptr, 16), range.captured(2).toULongLong(nullptr, 16),
          range.captured(3));
    if (!ranges.isEmpty())
      located[path[1].name()].insert(die.name() + ranges);
  }
  return located;
}

std::multiset<QString> derived(const replay::Timeline &timeline) {
  const replay::State state = timeline.stateAfter(timeline.last());
  const analysis::VariableRanges all(timeline, state);
  std::multiset<QString> located;
  for (std::size_t index = 0; index < timeline.function().variables.size(); ++index) {
    QString ranges;
    for (const analysis::Range &range : all.of(trace::VariableId(index))) {
      const analysis::Bytes bytes = range.bytes.value_or(analysis::Bytes());
      const analysis::Part &part = range.parts.front();
      ranges += spell(bytes.begin, bytes.end) +
                (part.fragment || part.kind != analysis::PlaceKind::Register
                     ? ""
                     : registerIn(views::qt(part.location), false));
    }
    if (!ranges.isEmpty())
      located.insert(views::qt(timeline.function().variables[index].name) + ranges);
  }
  return located;
}

std::size_t compareWithDwarf(const QString &path, const QStringList &flags) {
  const QString object = scratch("dumped.o");
  REQUIRE(run("llc-22", flags + QStringList{"-filetype=obj", path, "-o", object}).status == 0);
  Located expected = dumped(object);
  std::size_t compared = 0;
  for (const auto &timeline : timelines(record(path, flags + QStringList{"-filetype=obj"}))) {
    const std::multiset<QString> ours = derived(*timeline);
    const std::multiset<QString> &theirs =
        expected[views::qt(timeline->function().scopes.at(0).function)];
    QStringList onlyOurs;
    QStringList onlyTheirs;
    std::ranges::set_difference(ours, theirs, std::back_inserter(onlyOurs));
    std::ranges::set_difference(theirs, ours, std::back_inserter(onlyTheirs));
    INFO(path.toStdString() << " " << timeline->info().name);
    CHECK(onlyOurs == onlyTheirs);
    compared += theirs.size();
  }
  return compared;
}

} // namespace

TEST_CASE("the final ranges of every variable in real code are DWARF's") {
  CHECK(compareWithDwarf(realCode(GENERATE(from_range(librariesOnTwoTargets()))), {"-O2"}) > 1000);
}

TEST_CASE("the final ranges are DWARF's without optimisation, and with a frame pointer") {
  const QString ir = scratch("plain.ll");
  const auto [level, frame] = GENERATE(std::pair("-O0", "-fomit-frame-pointer"),
                                       std::pair("-O1", "-fno-omit-frame-pointer"));
  REQUIRE(run("clang-22", {level, frame, "-g", "-S", "-emit-llvm", input("stb_vorbis.c"), "-o", ir})
              .status == 0);
  CHECK(compareWithDwarf(ir, {level}) > 500);
}

TEST_CASE("the final ranges are DWARF's on other targets") {
  const QString target = GENERATE("i686-linux-gnu", "armv7a-linux-gnueabihf", "riscv64-linux-gnu",
                                  "powerpc64le-linux-gnu", "wasm32");
  const QString ir = scratch(target + ".ll");
  REQUIRE(run("clang-22", {"--target=" + target, "-idirafter", "/usr/include", "-O2", "-g", "-S",
                           "-emit-llvm", input("stb_truetype_bare.c"), "-o", ir})
              .status == 0);
  CHECK(compareWithDwarf(ir, {"-O2"}) > 1000);
}

TEST_CASE("the final ranges are those of DWARF 3, which computes no values") {
  const QString ir = scratch("old.ll");
  const QString path = writeFile(
      "old.c",
      "void g(void); int f(int a, int b) { int next = a + 1, sum = a + b; g(); return a * b; }");
  REQUIRE(run("clang-22", {"-O2", "-gdwarf-3", "-S", "-emit-llvm", path, "-o", ir}).status == 0);
  CHECK(compareWithDwarf(ir, {"-O2"}) > 0);
}

TEST_CASE("the final ranges leave out what DWARF cannot say: the x87 stack, and a GPU's pointers") {
  const auto [target, cpu] = GENERATE(std::pair("i686-linux-gnu", "-march=i686"),
                                      std::pair("amdgcn-amd-amdhsa", "-mcpu=gfx90a"));
  const QString path =
      writeFile("small.c", readFile(input("faults/x87-variable.c")) +
                               "int g(int *p, long n) { int *q = p + n; return *p * *q; }");
  const QString ir = scratch("small.ll");
  REQUIRE(run("clang-22", {QString("--target=") + target, cpu, "-nogpulib", "-w", "-O2", "-g", "-S",
                           "-emit-llvm", path, "-o", ir})
              .status == 0);
  CHECK(compareWithDwarf(ir, QString(cpu).startsWith("-mcpu") ? QStringList{cpu}
                                                              : QStringList{"-O2"}) > 0);
}

TEST_CASE("the byte offsets in assembly are those in an object file") {
  const auto [source, flags] = GENERATE(table<QByteArray, QStringList>({
      {readFile(input("faults/offsets-toc-ppc.c")), {"--target=powerpc64le-linux-gnu"}},
      {"int f(_Atomic int *p, int a) { int t = a * 3; return *p += t; }",
       {"--target=aarch64-linux-gnu", "-mcpu=neoverse-n1"}},
      {"int f(int a, int b) { int t = a / b; return t + 1; }",
       {"--target=armv7a-linux-gnueabihf", "-mcpu=cortex-a15"}},
      {"long f(long a) { long t = __builtin_popcountl(a); return t % 7; }",
       {"--target=powerpc64le-linux-gnu", "-mcpu=pwr9"}},
      {"long f(long a, long b) { long t = a & ~b; return t * b; }",
       {"--target=s390x-linux-gnu", "-march=z15"}},
      {"long f(long a, long b) { long t = a & ~b; return t * b; }",
       {"--target=riscv64-linux-gnu", "-march=rv64gc_zbb"}},
  }));
  INFO(flags.join(' ').toStdString());
  const QString ir = scratch("own-cpu.ll");
  REQUIRE(run("clang-22", flags + QStringList{"-O2", "-g", "-S", "-emit-llvm",
                                              writeFile("own-cpu.c", source), "-o", ir})
              .status == 0);
  const auto object = timelineOf(ir, {"-filetype=obj"});
  REQUIRE(object->function().offsets);
  CHECK((timelineOf(ir, {"-O2"})->function().offsets == object->function().offsets));
}

} // namespace cglens::test
