// Prints the tables of docs/speed.md.
#include "app/helpers/files.h"
#include "app/window/look.h"
#include "engine/trace/reader.h"
#include "tests/benchmarks/measures.h"

#include <QApplication>
#include <QFileInfo>

#include <iostream>

namespace cglens::test {
namespace {

class Table {
public:
  void add(const QString &row, const QString &cell) {
    if (!rows_.contains(row))
      rows_ << row;
    cells_[row] << cell;
    std::cerr << row.toStdString() << ": " << cell.toStdString() << '\n';
  }

  void print(const QStringList &heads) const {
    if (rows_.isEmpty())
      return;
    QStringList lines{"", "| " + heads.join(" | ") + " |",
                      QString("|---").repeated(heads.size()) + "|"};
    for (const QString &row : rows_)
      lines << "| " + row + " | " + cells_[row].join(" | ") + " |";
    std::cout << lines.join('\n').toStdString() << '\n';
  }

private:
  QStringList rows_;
  QMap<QString, QStringList> cells_;
};

QString times(double ratio) {
  return QString::number(ratio, 'f', ratio < 5 ? 2 : ratio < 20 ? 1 : 0) + "×";
}
QString span(double seconds) {
  return seconds < 1 ? QString::number(seconds * 1000, 'f', seconds < 0.01 ? 1 : 0) + " ms"
                     : QString::number(seconds, 'f', 2) + " s";
}
QString share(double seconds, double whole) {
  return QString("1/%1 (%2)")
      .arg(QString::number(whole / seconds, 'f', whole < 10 * seconds ? 1 : 0), span(seconds));
}
QString faster(const Race &race) {
  return QString("%1%2 (%3 against %4)")
      .arg(race.stopped ? "over " : "", times(race.baseline / race.ours), span(race.ours),
           span(race.baseline));
}

QByteArray contentsOf(const QString &path) {
  QFile file(path);
  return file.open(QIODevice::ReadOnly) ? file.readAll() : QByteArray();
}

/// Nothing is asked for of a kind, or this is.
bool isWanted(const QString &name, const QStringList &kind) {
  const QStringList asked = QApplication::arguments();
  return asked.contains(name) ||
         std::ranges::none_of(kind, [&](const QString &one) { return asked.contains(one); });
}
bool isWanted(const QString &part) {
  return isWanted(part, {"record", "largest", "window", "analyses", "graphs", "growth"});
}

void measureInput(const QString &name, Table &table) {
  const QString source = CGLENS_GENERATED "/" + name + ".ll";
  if (!QFile::exists(source))
    costOf({"clang++-22", "-O2", "-g", "-S", "-emit-llvm",
            CGLENS_SOURCE "/tests/inputs/" + name + ".cpp", "-o", source});
  const QString trace = scratch(name + ".cgtrace");
  costOf(recording(source, trace));
  const std::vector<trace::FunctionEntry> functions =
      trace::Reader(app::nativePath(trace)).functions();
  const auto [smallest, largest] =
      std::ranges::minmax(functions, {}, &trace::FunctionEntry::storedBytes);
  const QString big = QString::fromStdString(largest.info.name);

  std::vector<QStringList> commands{llc(source)};
  if (isWanted("record"))
    commands.insert(commands.end(),
                    {recording(source, scratch("one.cgtrace"),
                               {"--function", QString::fromStdString(smallest.info.name)}),
                     recording(source, trace)});
  const std::vector<Cost> costs =
      costsOf(commands, isWanted("record") ? name == "catch2" ? 3 : 5 : 1);
  const Cost base = costs[0];
  if (contentsOf(scratch("llc.s")) != contentsOf(scratch("cglens.s")))
    throw app::UserError("the code emitted for " + name + " is not llc's");
  table.add("`llc-22` | | ", QString("%1, %2 MB").arg(span(base.cpu)).arg(qRound(base.megabytes)));
  if (isWanted("record")) {
    table.add("CPU time to record everything | 2× | 1.5×", times(costs[2].cpu / base.cpu));
    table.add("With one small `--function` | 1.2× | 1.05×", times(costs[1].cpu / base.cpu));
    table.add("Peak memory | 2× | 1.5×", times(costs[2].megabytes / base.megabytes));
    table.add("Trace, to the `.ll` file | 2× | 1×",
              times(static_cast<double>(QFileInfo(trace).size()) /
                    static_cast<double>(QFileInfo(source).size())));
  }
  if (isWanted("largest")) {
    const QString alone = scratch("alone.ll");
    costOf({"llvm-extract-22", "-S", "--func", big, source, "-o", alone});
    const Cost printing = costOf(llc(alone) << "-print-after-all", 20);
    table.add(
        "Largest function, faster than `-print-after-all` | 7× | 10×",
        (printing.stopped ? "over " : "") +
            times(printing.cpu / costsOf({recording(alone, scratch("alone.cgtrace"))}, 3)[0].cpu));
  }
  if (isWanted("window")) {
    const WindowTimes window = timeWindow(source, trace, big);
    table.add("Trace to the first picture | 1/4 | 1/10", share(window.firstPicture, base.cpu));
    table.add("The same, of the largest function | 1/4 | 1/10",
              share(window.firstPictureOfLargest, base.cpu));
    table.add("State at a random step, 99th percentile | 1/100 | 1/300",
              share(window.seek, base.cpu));
    table.add("Longest stall of the window | 1/30 | 1/100", share(window.stall, base.cpu));
  }
  for (const QString &command :
       isWanted("analyses") ? QStringList{"check", "coverage"} : QStringList())
    table.add("`" + command + "` of the whole trace | 2× | 1×",
              times(costOf({app::helperPath("cglens"), command, trace}).cpu / base.cpu));
  if (isWanted("analyses"))
    table.add("`flow` of the whole trace | 3× | 1×",
              times(costOf({app::helperPath("cglens"), "flow", trace}).cpu / base.cpu));
}

void measureGrowth(const QString &name, QString (*generate)(int), int size, Table &table) {
  const QString small = generate(size);
  const QString large = generate(10 * size);
  const std::vector<Cost> costs =
      costsOf({llc(small), llc(large), recording(small, scratch("small.cgtrace")),
               recording(large, scratch("large.cgtrace"))},
              3);
  const QString row = QString("%1, %2 to %3").arg(name).arg(size).arg(10 * size);
  for (const double growth :
       {costs[1].cpu / costs[0].cpu, costs[3].cpu / costs[2].cpu,
        costs[1].megabytes / costs[0].megabytes, costs[3].megabytes / costs[2].megabytes})
    table.add(row, times(growth));
}

void measureAll() {
  const QStringList inputs{"stb_image", "stb_truetype", "stb_vorbis", "catch2"};
  QStringList heads{"Measure", "Must", "Aim"};
  Table table;
  for (const QString &name : inputs)
    if (isWanted(name, inputs) &&
        std::ranges::any_of(QStringList{"record", "largest", "window", "analyses"},
                            [](const QString &part) { return isWanted(part); }))
      measureInput(heads.emplaceBack(name), table);
  table.print(heads);

  Table growth;
  if (isWanted("growth")) {
    measureGrowth("Functions", manyFunctions, 100, growth);
    measureGrowth("Blocks in a function", manyBlocks, 400, growth);
    measureGrowth("Statements in a block", longBlock, 200, growth);
  }
  growth.print({"At ten times the", "`llc-22`'s time", "Ours", "`llc-22`'s memory", "Ours"});

  Table graphs;
  if (isWanted("graphs")) {
    graphs.add("First picture of a 1,000-block CFG, faster than `dot` | 10× | 30×",
               faster(raceLayout(manyBlocks(1000), "after:finalize-isel", "cfg")));
    graphs.add("The same, of a 3,000-node DAG | 10× | 30×",
               faster(raceLayout(longBlock(600), "dag.phase", "dag")));
    graphs.add("A frame of panning, faster than `QGraphicsView` | 4× | 8×",
               faster(racePanning(manyBlocks(1000))));
  }
  graphs.print({"Measure", "Must", "Aim", "Measured"});
}

} // namespace
} // namespace cglens::test

int main(int argc, char **argv) try {
  for (const char *name : {"XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_RUNTIME_DIR"})
    qputenv(name, cglens::test::scratch({}).toLocal8Bit());
  const QApplication application(argc, argv);
  cglens::app::prepareApplication();
  cglens::test::measureAll();
  return 0;
} catch (const std::exception &error) {
  std::cerr << error.what() << '\n';
  return 1;
}
