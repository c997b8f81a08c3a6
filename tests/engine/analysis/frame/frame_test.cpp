// Frames, held against LLVM's stack-frame-layout remark and against the calling conventions.
#include "tests/support/tools.h"

#include "engine/analysis/frame/slot_accesses.h"
#include "views/thing.h"

namespace cglens::test {
namespace {

using analysis::FrameState;
using analysis::SlotState;

struct Remarked {
  QString line; ///< "-312 variable 16 300": its offset, type, alignment and size.
  QStringList names;
};

std::map<QString, std::vector<Remarked>> remarksOn(const QString &ir, const QStringList &flags) {
  static const QRegularExpression Slot(
      R"(^Offset: \[SP\+?(-?\d+)(?:\+?(-?\d+) x vscale)?\], Type: (\w+), Align: (\d+), Size: (vscale x )?(\d+))");
  std::map<QString, std::vector<Remarked>> all;
  std::vector<Remarked> *objects = nullptr;
  const Result result =
      run("llc-22", flags + QStringList{ir, "-o", scratch("out.s"),
                                        "-pass-remarks-analysis=stack-frame-layout"});
  REQUIRE(result.status == 0);
  for (const QString &line : result.err.split('\n'))
    if (line.startsWith("Function: "))
      objects = &all[line.section(' ', 1)];
    else if (const auto slot = Slot.match(line); slot.hasMatch())
      objects->push_back({QString("%1 %2 %3 %4 %5%6")
                              .arg(slot.captured(1), slot.hasCaptured(2) ? slot.captured(2) : "0",
                                   slot.captured(3).toLower(), slot.captured(4), slot.captured(5),
                                   slot.captured(6))});
    else if (line.startsWith("    ") && line.contains(" @ "))
      objects->back().names << line.section(" @ ", 0, 0).trimmed();
  return all;
}

QString lineOf(const trace::FrameObject &object) {
  return views::qt(fmt::format("{} {} {} {} {}{}", object.offset.value_or(1), object.scalableOffset,
                               trace::spelling(object.kind), object.alignment,
                               object.scalable ? "vscale x " : "", object.size))
      .replace("variable-sized", "variablesized");
}

/// Returns how many slots there are.
std::size_t checkAgainstRemarks(const QString &ir, const QStringList &flags) {
  auto expected = remarksOn(ir, flags);
  std::size_t count = 0;
  for (const auto &timeline : timelines(record(ir, flags))) {
    INFO(timeline->info().name);
    const FrameState frame = analysis::frameOf(*timeline, timeline->stateAfter(timeline->last()));
    std::multimap<QString, QStringList> ours;
    for (const SlotState &slot : frame.slots) {
      QStringList names;
      for (const std::string &name : slot.names)
        names << views::qt(name);
      ours.emplace(lineOf(slot.object), names);
    }
    const std::vector<Remarked> &theirs = expected[views::qt(timeline->info().name)];
    CHECK(ours.size() == theirs.size());
    for (const auto &[line, names] : theirs) {
      INFO(line.toStdString());
      const auto found = ours.find(line);
      REQUIRE(found != ours.end());
      // For a spill slot the remark names whatever a debug value after the store is about.
      for (const QString &name : line.contains("variable") ? names : QStringList())
        CHECK(found->second.contains(name));
      ours.erase(found);
    }
    count += theirs.size();
  }
  return count;
}

QString irOf(const QString &source, const QStringList &flags) {
  const QString ir = scratch("frame.ll");
  REQUIRE(run("clang-22", flags + QStringList{"-O2", "-g", "-S", "-emit-llvm", source, "-o", ir})
              .status == 0);
  return ir;
}

QJsonValue frameAt(const QString &path, const QString &step, const QStringList &flags = {}) {
  return cglensJson(QStringList{"show", path, "--at", step, "--view", "frame", "--"} + flags);
}

/// Each as "index place", for the function itself or for its calls.
QStringList placesIn(const QJsonValue &passages, bool ofCalls) {
  QStringList all;
  for (const QJsonValue one : passages.toArray())
    if (one["call_id"].isNull() != ofCalls)
      all << (one["index"].isNull() ? "-" : QString::number(one["index"].toInt())) + " " +
                 (one["on_stack"].toBool() ? QString::number(one["offset"].toInt())
                                           : one["register"].toString());
  return all;
}

} // namespace

TEST_CASE("every frame of real code is that of LLVM's remark") {
  CHECK(
      checkAgainstRemarks(realCode(GENERATE("stb_image", "stb_image-aarch64", "stb_image-riscv64")),
                          {"-O2"}) > 500);
}

TEST_CASE("so are frames that are protected, realigned, scalable or sized at run time") {
  const QString source = writeFile("frames.c", R"(
void use(void *);
int sized(int n) { char own[40]; int many[n]; use(own); use(many); return n; }
int aligned(int n) { _Alignas(64) char line[64]; use(line); return n; }
int leaf(int n) { volatile int pair[2] = {n, n}; return pair[1]; }
#ifdef __ARM_FEATURE_SVE
void scalable(__SVInt32_t v) { int n; use(&v); use(&n); }
#endif
)");
  const QString target =
      GENERATE("x86_64-linux-gnu", "i686-linux-gnu", "aarch64-linux-gnu", "thumbv7m-none-eabi",
               "powerpc64le-linux-gnu", "s390x-linux-gnu", "amdgcn-amd-amdhsa");
  INFO(target.toStdString());
  const QStringList extra = target.startsWith("aarch64")  ? QStringList{"-march=armv8-a+sve"}
                            : target.startsWith("amdgcn") ? QStringList{"-mcpu=gfx90a", "-nogpulib"}
                                                          : QStringList{"-fstack-protector-strong"};
  CHECK(checkAgainstRemarks(irOf(source, QStringList{"--target=" + target} + extra), {"-O2"}) > 4);
}

TEST_CASE("variables that are never live together are seen to come into one slot") {
  const QString path = input("frame-shared-slot.c");
  const QStringList flags{"--target=x86_64-linux-gnu", "-O2", "-g"};
  CHECK(frameAt(path, "before:stack-coloring", flags)["slots"].toArray().size() == 4);
  const QJsonValue merged = frameAt(path, "frame.merge", flags);
  CHECK(
      merged["step"]["summary"].toString().startsWith("big, a and b share one slot of 300 bytes."));
  CHECK(merged["size"].isNull());
  CHECK(merged["slots"][0]["offset"].isNull());
  CHECK(column(merged["slots"][0]["shared_by"], "size") == QStringList{"300", "80", "120"});

  const QJsonValue objects = frameAt(path, "end", flags)["slots"];
  CHECK(column(objects, "offset") == QStringList{"-8", "-312", "-344"});
  CHECK(column(objects, "role") == QStringList{"saved-register", "variable", "variable"});
  CHECK(column(objects[1]["names"]) == QStringList{"big", "a", "b"});
  CHECK(column(objects[2]["names"]) == QStringList{"v"});
  // A push and a pop; the addresses of a, b and big; that of v.
  for (const auto &[slot, count] : {std::pair{0, 2}, {1, 3}, {2, 1}})
    CHECK(objects[slot]["access_ids"].toArray().size() == count);
}

TEST_CASE("arguments and results travel as each convention says") {
  const QJsonValue riscv = frameAt(input("frame-arguments-riscv.c"), "end");
  CHECK(placesIn(riscv["arguments"], false) == QStringList{"0 $x10", "1 $x11"});
  CHECK(placesIn(riscv["arguments"], true) == QStringList{"0 $x10", "1 $x11", "2 $x12", "3 $x13",
                                                          "4 $x14", "5 $x15", "6 $x16", "7 $x17",
                                                          "8 0", "9 8"});
  CHECK(riscv["arguments"][2]["value"].toString() == "&buf");
  CHECK(placesIn(riscv["results"], true) == QStringList{"- $x10"});
  CHECK(column(riscv["areas"], "kind").contains("outgoing"));

  const QString mixed =
      writeFile("mixed.c", "int take(double, int, long long, int, int);\n"
                           "int give(int n, double x) { return take(x, n, 7, n, 0) + 1; }\n");
  // Position-independent code for i686 also hands over the address of its global offset table.
  const auto [target, own, call] = GENERATE(table<QString, QStringList, QStringList>(
      {{"x86_64-linux-gnu",
        {"0 $edi", "1 $xmm0"},
        {"0 $xmm0", "1 $edi", "2 $rsi", "3 $edx", "4 $ecx"}},
       {"x86_64-windows-msvc",
        {"0 $ecx", "1 $xmm1"},
        {"0 $xmm0", "1 $edx", "2 $r8", "3 $r9d", "4 32"}},
       {"i686-linux-gnu", {"0 4", "1 8"}, {"0 0", "1 8", "2 12", "2 16", "3 20", "4 24", "- $ebx"}},
       {"aarch64-linux-gnu", {"0 $w0", "1 $d0"}, {"0 $d0", "1 $w0", "2 $x1", "3 $w2", "4 $w3"}},
       {"armv7a-linux-gnueabihf",
        {"0 $r0", "1 $d0"},
        {"0 $d0", "1 $r0", "2 $r2", "2 $r3", "3 0", "4 4"}}}));
  INFO(target.toStdString());
  const QJsonValue frame = frameAt(mixed, "end", {"-O2", "--target=" + target});
  CHECK(placesIn(frame["arguments"], false) == own);
  CHECK(placesIn(frame["arguments"], true) == call);
}

TEST_CASE("the layout's sentence does not put the caller's objects in the frame's bytes") {
  const QString path =
      writeFile("seventh.c", "long last(long a, long b, long c, long d, long e, long f, long g) {\n"
                             "  volatile long own = g; return own; }\n");
  const QString told = cglens({"steps", path, "--kind", "frame.layout", "--",
                               "--target=x86_64-linux-gnu", "-O2", "-mno-red-zone"})
                           .out;
  CHECK(told.contains("The frame is laid out, with a size of 8 bytes."));
}

TEST_CASE("prologepilog is a step for each of its phases, at shrink-wrapping's points") {
  const QString path = writeFile(
      "wrap.c", "void use(int *);\n"
                "int wrap(int n) { if (n == 0) return 0; int own = n; use(&own); return own; }\n");
  const QStringList flags{"--target=aarch64-linux-gnu", "-O2"};
  const QJsonValue steps =
      cglensJson(QStringList{"steps", path, "--kind", "frame", "--"} + flags)["steps"];
  REQUIRE(column(steps, "kind") == QStringList{"frame.save", "frame.layout", "frame.prologue",
                                               "frame.epilogue", "frame.replace"});
  const QString mir = run("llc-22", {irOf(path, flags), "-stop-after=shrink-wrap", "-o", "-"}).out;
  const QString point =
      QRegularExpression(R"(savePoint:\s+- point: +'%(bb\.\d+)')").match(mir).captured(1);
  REQUIRE(!point.isEmpty());
  CHECK(point != "bb.0");
  CHECK(steps[2]["block"].toString() == point);
  CHECK(frameAt(path, "after:shrink-wrap", flags)["save_point_ids"][0] == steps[2]["block_id"]);
}

} // namespace cglens::test
