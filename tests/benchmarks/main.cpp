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
  return isWanted(part,
                  {"record", "largest", "window", "analyses", "graphs", "growth", "worst", "edit"});
}

/// CGLENS_ROUNDS makes for a quicker, rougher look.
int roundsOr(int usual) {
  return qEnvironmentVariableIsSet("CGLENS_ROUNDS")
             ? std::max(1, qEnvironmentVariableIntValue("CGLENS_ROUNDS"))
             : usual;
}

/// The build makes the stb libraries' IR. That of the others takes too long.
QString irOf(const QString &name) {
  QString path = CGLENS_GENERATED "/" + name + ".ll";
  if (!QFile::exists(path))
    costOf({"clang-22", "-O2", "-g", "-S", "-emit-llvm",
            name == "duktape" ? "/usr/share/duktape/duktape.c"
                              : CGLENS_SOURCE "/tests/inputs/" + name + ".cpp",
            "-o", path});
  return path;
}

void requireSameCode(const QString &name) {
  if (contentsOf(scratch("llc.s")) != contentsOf(scratch("cglens.s")))
    throw app::UserError("the code emitted for " + name + " is not llc's");
}

void measureInput(const QString &name, Table &table) {
  const QString source = irOf(name);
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
      costsOf(commands, isWanted("record") ? roundsOr(name.startsWith("stb") ? 5 : 3) : 1);
  const Cost base = costs[0];
  requireSameCode(name);
  table.add("`llc-22` | | ", QString("%1, %2 MB").arg(span(base.cpu)).arg(qRound(base.megabytes)));
  if (isWanted("record")) {
    table.add("CPU time to record everything | 2× | 1.5×", times(costs[2].cpu / base.cpu));
    table.add("Wall time of that | 1.4× | 1.1×", times(costs[2].wall / base.wall));
    table.add("With one small `--function` | 1.2× | 1.05×", times(costs[1].cpu / base.cpu));
    table.add("Peak memory | 2× | 1.5×", times(costs[2].megabytes / base.megabytes));
    table.add("Trace, to the `.ll` file | 2× | 1×",
              times(static_cast<double>(QFileInfo(trace).size()) /
                    static_cast<double>(QFileInfo(source).size())));
  }
  if (isWanted("largest")) {
    const QString alone = scratch("alone.ll");
    costOf({"llvm-extract-22", "-S", "--func", big, source, "-o", alone});
    const double ours = costsOf({recording(alone, scratch("alone.cgtrace"))}, 3)[0].cpu;
    const Cost printing = costOf(llc(alone) << "-print-after-all",
                                 static_cast<unsigned>(std::max(20.0, 10 * ours + 2)));
    table.add("Largest function, faster than `-print-after-all` | 7× | 10×",
              (printing.stopped ? "over " : "") + times(printing.cpu / ours));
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
  if (!isWanted("analyses"))
    return;
  double megabytes = 0;
  for (const QString &command : QStringList{"check", "coverage", "flow"}) {
    const Cost cost = costOf({app::helperPath("cglens"), command, trace});
    table.add(
        QString("`%1` of the whole trace | %2× | 1×").arg(command).arg(command == "flow" ? 3 : 2),
        times(cost.cpu / base.cpu));
    megabytes = std::max(megabytes, cost.megabytes);
  }
  table.add("Peak memory of those three | 2× | 1×", times(megabytes / base.megabytes));
}

void measureGrowth(const QString &name, QString (*generate)(int), int size, Table &table) {
  const QString small = generate(size);
  const QString large = generate(10 * size);
  const std::vector<Cost> costs =
      costsOf({llc(small), llc(large), recording(small, scratch("small.cgtrace")),
               recording(large, scratch("large.cgtrace"))},
              roundsOr(3));
  requireSameCode(name);
  const QString row = QString("%1, %2 to %3").arg(name).arg(size).arg(10 * size);
  for (const double growth :
       {costs[3].cpu / costs[1].cpu, costs[1].cpu / costs[0].cpu, costs[3].cpu / costs[2].cpu,
        costs[1].megabytes / costs[0].megabytes, costs[3].megabytes / costs[2].megabytes})
    table.add(row, times(growth));
}

void measureWorst(Table &table) {
  const QString own = qEnvironmentVariable("CGLENS_TRACE"); // It has no baseline.
  const QString trace = own.isEmpty() ? scratch("worst.cgtrace") : own;
  Cost base;
  if (own.isEmpty()) {
    costOf(recording(irOf("duktape"), trace));
    base = costOf(llc(irOf("duktape")));
    table.add("`llc-22` on duktape | | ",
              QString("%1, %2 MB").arg(span(base.cpu)).arg(qRound(base.megabytes)));
  }
  const trace::Reader reader(app::nativePath(trace));
  const Waits waits = timeWaits(
      trace, QString::fromStdString(std::ranges::max_element(reader.functions(), {},
                                                             &trace::FunctionEntry::storedBytes)
                                        ->info.name));
  for (const auto &[row, seconds] : std::vector<std::pair<QString, double>>{
           {"Saved trace to the first picture | 1/10 | 1/30", waits.firstPicture},
           {"A step or seek until drawn, in any view, 99th percentile | 1/100 | 1/300", waits.step},
           {"The first search of all steps | 1/10 | 1/30", waits.firstSearch},
           {"A later search | 1/10 | 1/30", waits.laterSearch},
           {"\"Why?\" | 1/10 | 1/30", waits.why},
           {"The first rows of `Ctrl+L` | 1/10 | 1/30", waits.firstVariables},
           {"Longest stall of the window | 1/100 | 1/300", waits.stall}})
    table.add(row, own.isEmpty() ? share(seconds, base.cpu) : span(seconds));
  table.add("Peak memory of the window | 2× | 1×",
            own.isEmpty() ? times(waits.megabytes / base.megabytes)
                          : QString("%1 MB").arg(qRound(waits.megabytes)));
}

void measureAll() {
  Table worst;
  if (isWanted("worst"))
    measureWorst(worst);
  worst.print({"In duktape's largest function", "Must", "Aim", "Measured"});

  const QStringList inputs{"stb_image", "stb_truetype", "stb_vorbis", "catch2", "duktape"};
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
    measureGrowth("Rounds of a hash in one block", hashRounds, 80, growth);
    measureGrowth("Cases of a switch", wideSwitch, 500, growth);
    measureGrowth("Tiny functions", tinyFunctions, 1000, growth);
    measureGrowth("Blocks in a function", manyBlocks, 400, growth);
  }
  growth.print({"At ten times the", "Our time, to `llc-22`'s", "Growth of `llc-22`'s time",
                "Of ours", "Of `llc-22`'s memory", "Of ours"});

  Table graphs;
  if (isWanted("graphs")) {
    graphs.add("First picture of a 1,000-block CFG, faster than `dot` | 10× | 30×",
               faster(raceLayout(manyBlocks(1000), "after:finalize-isel", "cfg")));
    graphs.add("The same, of a 3,000-node DAG | 10× | 30×",
               faster(raceLayout(longBlock(600), "dag.phase", "dag")));
    graphs.add("A frame of panning, faster than `QGraphicsView` | 4× | 8×",
               faster(racePanning(manyBlocks(1000))));
  }
  if (isWanted("edit")) {
    const Race race = raceEditing();
    graphs.add("From an edit of 50 lines of C to its assembly, to `clang-22 -S` | 4× | 2×",
               QString("%1 (%2)").arg(times(race.ours / race.baseline), span(race.ours)));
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
