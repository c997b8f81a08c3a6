// Remarks, held against llc's own remarks file and against what it prints.
#include "tests/support/tools.h"

#include "engine/analysis/remarks/remarks.h"
#include "views/thing.h"

#include <QRegularExpression>

namespace cglens::test {
namespace {

using trace::event::Remark;
using ByFunction = std::map<QString, QStringList>;

QString unquoted(QString text) {
  text = text.trimmed();
  if (text.startsWith('\''))
    return text.mid(1).chopped(1).replace("''", "'");
  return text.startsWith('"') ? text.mid(1).chopped(1).replace("\\n", "\n") : text;
}

/// Each as "type emitter name line message". A message is its arguments, end to end.
ByFunction remarksIn(const QString &yaml) {
  static const QRegularExpression Argument(R"(\n  - \w+: +(.*))");
  static const QRegularExpression Line(R"(\nDebugLoc: +\{[^}]*Line: +(\d+))");
  ByFunction all;
  for (const QString &remark : yaml.split("--- !", Qt::SkipEmptyParts)) {
    const auto field = [&](const QString &name) {
      return unquoted(remark.section("\n" + name + ":", 1).section('\n', 0, 0));
    };
    QString message;
    for (const QRegularExpressionMatch &match : Argument.globalMatch(remark))
      message += unquoted(match.captured(1));
    if (field("Pass") != "size-info" && field("Pass") != "asm-printer")
      all[field("Function")] << QStringList{remark.section('\n', 0, 0).toLower(), field("Pass"),
                                            field("Name"),
                                            QString::number(Line.match(remark).captured(1).toInt()),
                                            message}
                                    .join(' ');
  }
  return all;
}

ByFunction remarksIn(const std::shared_ptr<trace::Reader> &trace) {
  ByFunction all;
  for (const trace::FunctionEntry &function : trace->functions())
    for (const trace::Step &step : trace->read(function.id).steps)
      if (const auto *remark = step.as<Remark>())
        all[views::qt(function.info.name)] << views::qt(
            fmt::format("{} {} {} {} {}", trace::spelling(remark->type), remark->emitter,
                        remark->name, remark->line.value_or(0), remark->message));
  return all;
}

std::size_t checkAgainstLlc(const QString &path, const QStringList &flags) {
  const QString file = scratch("remarks.yaml");
  REQUIRE(run("llc-22",
              flags + QStringList{path, "-o", scratch("out.s"), "-pass-remarks-output=" + file})
              .status == 0);
  const ByFunction expected = remarksIn(QString(readFile(file)));
  ByFunction recorded = remarksIn(record(path, flags));
  CHECK(recorded.size() == expected.size());
  std::size_t count = 0;
  for (const auto &[function, remarks] : expected) {
    INFO(function.toStdString());
    CHECK(recorded[function].join('\n') == remarks.join('\n'));
    count += static_cast<std::size_t>(remarks.size());
  }
  return count;
}

} // namespace

TEST_CASE("the remarks on real code are those of llc's remarks file") {
  CHECK(checkAgainstLlc(realCode(GENERATE("stb_image", "stb_image-aarch64", "stb_image-hexagon")),
                        {"-O2"}) > 200);
}

TEST_CASE("so are those of passes over IR and over the module, and of FastISel") {
  for (const char *name : {"remarks-on-ir.ll", "motion/outlined.ll"})
    CHECK(checkAgainstLlc(input(name), runFlags(input(name))) > 4);
  CHECK(checkAgainstLlc(input("selection/illegal-types.ll"), {"-mtriple=x86_64", "-O0"}) > 4);
}

TEST_CASE("the user's own remark flags print and write what they do under llc") {
  const auto [path, target] = GENERATE(
      std::pair{input("remarks-on-ir.ll"), "-mtriple=aarch64 -mcpu=neoverse-v2 -O3"},
      std::pair{example("misched-occupancy-amdgpu.ll"), "-mtriple=amdgcn-amd-amdhsa -mcpu=gfx900"});
  for (const QString flag : {"-O2", "-pass-remarks=.*", "-pass-remarks-missed=regalloc",
                             "-pass-remarks-analysis=kernel|prolog", "-pass-remarks-output="}) {
    INFO(flag.toStdString());
    const auto flagsFor = [&](const QString &file) {
      return QString(target).split(' ') +
             (flag == "-O2" ? QStringList()
                            : QStringList{flag.endsWith('=') ? flag + scratch(file) : flag});
    };
    const Result theirs = run("llc-22", flagsFor("theirs.yaml") + QStringList{path, "-o", "-"});
    const Result ours = cglens(
        QStringList{"record", path, "-o", scratch("t.cgtrace"), "--emit", scratch("out.s"), "--"} +
        flagsFor("ours.yaml"));
    CHECK(ours.err == theirs.err);
    CHECK(readFile(scratch("out.s")) == theirs.out);
    if (flag.endsWith('='))
      CHECK(QString(readFile(scratch("ours.yaml"))) == QString(readFile(scratch("theirs.yaml"))));
  }
}

TEST_CASE("a remark is tied to its instruction, block or loop") {
  std::map<QString, QJsonValue> byName;
  for (const QString &path : {input("remarks-on-ir.ll"), input("motion/early-if-aarch64.ll")})
    for (const QJsonValue step : cglensJson({"steps", path, "--kind", "remark"})["steps"].toArray())
      byName[step["emitter"].toString() + " " + step["name"].toString()] = step;
  CHECK(byName["atomic-expand Passed"]["instruction"].toString().contains("atomicrmw fadd"));
  CHECK(byName["regalloc LoopSpillReloadCopies"]["about"].toString() == "loop");
  CHECK(byName["regalloc SpillReloadCopies"]["about"].toString() == "function");
  CHECK(byName["early-ifcvt IfConversion"]["about"].toString() == "block");
  CHECK(byName["early-ifcvt IfConversion"]["block"].toString() == "bb.0");
}

TEST_CASE(
    "a pass that only says why it did nothing is not idle, and Why? on the branch quotes it") {
  const auto timeline = timelines(record(input("motion/early-if-aarch64.ll"))).at(1);
  const auto &all = timeline->derived<analysis::Remarks>().all;
  REQUIRE(timeline->pass(all.at(0).step).name == "early-ifcvt");
  CHECK(!timeline->isIdle(timeline->outermost(all[0].step)));
  const auto branch =
      std::ranges::find_if(timeline->function().assembly, [](const trace::Assembly &line) {
        return line.text.find("b.ge") != std::string::npos;
      });
  REQUIRE(branch != timeline->function().assembly.end());
  const QJsonValue why =
      cglensJson({"why", input("motion/early-if-aarch64.ll"), "--function", "dear", "--instruction",
                  QString::number(branch->instruction.index())});
  CHECK(column(why["causes"], "summary")
            .join(' ')
            .contains("by more than the threshold of 7 cycles"));
}

} // namespace cglens::test
