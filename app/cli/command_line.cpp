#include "app/cli/command_line.h"

#include "app/cli/invocation.h"
#include "app/helpers/files.h"
#include "app/window/look.h"
#include "app/window/main_window.h"
#include "engine/trace/unknown_name.h"

#include <QApplication>

#include <QThreadPool>
#include <csignal>
#include <iostream>

namespace cglens::app {
namespace {

constexpr int Done = 0;
constexpr int Found = 1;
constexpr int BadUsage = 2;
constexpr int LlvmStopped = 3;

constexpr auto Usage = R"(cglens steps through LLVM's code generator, forwards and backwards.

  cglens [INPUT] [--function F] [--at STEP] [-- FLAGS]      the window
  cglens LESSON.cglesson                                    present a lesson
  cglens record INPUT -o T.cgtrace [--function F]... [--emit OUT] [--force] [-- FLAGS]
  cglens steps  INPUT [--function F]... [--kind K]... [--break B]... [--json] [-- FLAGS]
  cglens show   INPUT --at STEP --view V [--function F] [--json] [-- FLAGS]
  cglens export INPUT --at STEP [--to STEP] --view V [--function F] [--around N] [--dark]
                [--select THING]... [--only-selection] [--before-after] [--format F]
                [--full-print] [--mode M] [--bare] -o OUT.{svg,png,pdf,html,dot,md} [-- FLAGS]
  cglens export LESSON.cglesson -o OUT.html [--graded]      a lesson as one web page
  cglens mark   LESSON.cglesson ANSWERS... -o OUT.csv [--json]
  cglens why    INPUT --instruction ID|--node ID [--at STEP] [--function F] [--json] [-- FLAGS]
  cglens stats  INPUT [--function F]... [--json] [-- FLAGS]
  cglens check  INPUT [--function F]... [--json] [-- FLAGS]
  cglens flow   INPUT [--function F]... [--preserves PASS]... [--json] [-- FLAGS]
  cglens bisect INPUT [--test PROGRAM] [--test-timeout SECONDS] [--function F]... [--open]
                [--json] [-- FLAGS]
  cglens diff   A B [--function F]... [--all | --stats | --lasting] [--ignore-debug]
                [--flags-a=FLAGS] [--flags-b=FLAGS] [--recorder-a R] [--recorder-b R]
                [--json] [-- FLAGS]
  cglens reproduce INPUT --before PASS [--function F] [--nearest] -o OUT.{ll,mir} [-- FLAGS]
  cglens blame  INPUT --variable NAME [--function F] [--json] [-- FLAGS]
  cglens coverage INPUT [--function F]... [--json] [-- FLAGS]
  cglens recorder add NAME TREE [-- CMAKE-OPTIONS] | remove NAME | list

  INPUT   a trace; a .ll, .bc, .mir or source file, or clang's crash script, which is recorded
          on the spot; a log of -print-after-all or -print-changed; or - for standard input
  OUT     a file, a device or a pipe; or - for standard output, as after -o
  FLAGS   llc's, or for source clang's or a -cc1 line; with none, those of the file's first RUN: line,
          or with --run N its Nth
  STEP    an index, end, before:PASS, after:PASS, a kind, or PASS/KIND; ",N" names a later one
  THING   bb.3, bb.3:ADD32rr, t7, SU(4), %5, "variable x" or "bb.0 -> bb.2"
  ID      an instruction's id, or its name as a THING
  K       a kind of step, such as edge.transfer, or a family: block, edge, reg, dag, sched
  V       %1
  N       how many blocks, nodes or units to draw, nearest to the step
  B       a breakpoint: pass=, kind=, opcode=, block=, register=, variable= or rule=, and a name

Whatever records also takes -p DIR, for the flags in that folder's compile_commands.json;
--recorder R, the name or path of a recorder for another LLVM; --verify, for LLVM's verifier
after each pass; --timeout SECONDS, for one pass; --time-limit SECONDS, for all; and --memory MB.

Exit status: 0 done; 1 findings or a difference; 2 bad input or usage; 3 LLVM failed while recording.)";

QString usage() {
  QStringList names;
  for (const views::ViewInfo &view : views::allViews())
    names << view.name;
  const QString last = names.takeLast();
  return QString(Usage).replace("%1", names.join(", ") + " or " + last);
}

struct Subcommand {
  const char *name;
  void (*run)(Invocation &);
  QStringList switches;
  QStringList valued;
  bool paints = false;
  std::optional<qsizetype> inputs = 1; ///< Absent if it counts them itself.
};

const std::vector<Subcommand> &commands() {
  static const std::vector<Subcommand> All{
      {"record", runRecord, {"force"}, {"o", "function", "emit"}},
      {"steps", runSteps, {"json"}, {"function", "kind", "break"}},
      {"stats", runStats, {"json"}, {"function"}},
      {"check", runCheck, {"json"}, {"function"}},
      {"flow", runFlow, {"json"}, {"function", "preserves"}},
      {"bisect", runBisect, {"json", "open"}, {"function", "test", "test-timeout"}},
      {"diff",
       runDiff,
       {"json", "all", "stats", "lasting", "ignore-debug"},
       {"function", "flags-a", "flags-b", "recorder-a", "recorder-b"},
       false,
       2},
      {"reproduce", runReproduce, {"nearest"}, {"function", "before", "o"}},
      {"why", runWhy, {"json"}, {"instruction", "node", "at", "function"}},
      {"blame", runBlame, {"json"}, {"variable", "function"}},
      {"coverage", runCoverage, {"json"}, {"function"}},
      {"recorder", runRecorder, {}, {}, false, std::nullopt},
      {"show", runShow, {"json"}, {"at", "view", "function"}},
      {"export",
       runExport,
       {"dark", "full-print", "only-selection", "before-after", "bare", "graded"},
       {"at", "to", "view", "function", "o", "around", "select", "format", "mode"},
       true},
      {"mark", runMark, {"json"}, {"o"}, true, std::nullopt}};
  return All;
}

std::string dashed(const QString &name) {
  return (name.size() == 1 ? "-" : "--") + name.toStdString();
}

/// False if all that was wanted is help or the version.
bool parse(QCommandLineParser &parser, const Subcommand &command, const QStringList &words) {
  std::vector<std::string> known;
  const QStringList valued =
      command.valued + QStringList{"recorder", "p", "run", "timeout", "time-limit", "memory"};
  for (const QString &name :
       command.switches + QStringList{"help", "h", "version", "verify"} + valued) {
    parser.addOption({name, {}, valued.contains(name) ? "value" : ""});
    known.push_back(dashed(name));
  }
  parser.setSingleDashWordOptionMode(QCommandLineParser::ParseAsLongOptions);
  if (!parser.parse(words)) {
    if (parser.unknownOptionNames().isEmpty())
      throw UserError(parser.errorText());
    throw UserError(
        views::qt(unknownName("option", dashed(parser.unknownOptionNames().front()), known)) +
        ". Flags for llc or clang go after '--'");
  }
  if (parser.isSet("help") || parser.isSet("h") || parser.isSet("version")) {
    print(parser.isSet("version") ? "cglens " CGLENS_VERSION : usage());
    return false;
  }
  for (const QString &name : valued)
    if (!std::ranges::all_of(parser.values(name), isUnicode))
      throw UserError("what follows " + views::qt(dashed(name)) +
                      " is not UTF-8, which only an input's name may be; give another name");
  return true;
}

int runWindow(int argc, char **argv, const QCommandLineParser &parser, const QStringList &flags) {
  const QStringList inputs = parser.positionalArguments();
  if (inputs.size() > 1) {
    std::vector<std::string> names;
    for (const Subcommand &command : commands())
      names.emplace_back(command.name);
    throw UserError(views::qt(unknownName("command", inputs.front().toStdString(), names)));
  }
  if (std::error_code unknown;
      !inputs.isEmpty() &&
      !std::filesystem::exists(nativePath(rereadable(inputs.front())), unknown))
    throw UserError("cannot read " + inputs.front() + ": No such file or directory");
  if (qEnvironmentVariableIsEmpty("DISPLAY") && qEnvironmentVariableIsEmpty("WAYLAND_DISPLAY") &&
      qEnvironmentVariableIsEmpty("QT_QPA_PLATFORM"))
    throw UserError("the window needs a display; the subcommands in --help do not");
  const RecordOptions options = Invocation(parser, flags).recordOptions();
  if (qEnvironmentVariableIsEmpty("DISPLAY") && qEnvironmentVariableIsEmpty("QT_QPA_PLATFORM"))
    qputenv("QT_QPA_PLATFORM", "wayland"); // On GNOME, Qt 6.4 would insist on X.
  // Qt aborts if it can reach no display.
  qInstallMessageHandler([](QtMsgType type, const QMessageLogContext &, const QString &text) {
    std::cerr << (type == QtFatalMsg
                      ? "cglens: the window cannot reach a display. On Wayland it needs "
                        "qt6-wayland; the subcommands in --help need no display"
                      : text.toStdString())
              << '\n';
    if (type == QtFatalMsg)
      std::_Exit(BadUsage);
  });
  const QApplication application(argc, argv);
  qInstallMessageHandler(nullptr);
  prepareApplication();
  const int status = [&] {
    MainWindow window;
    window.show();
    if (!inputs.isEmpty())
      window.open(options, parser.value("at"));
    return QApplication::exec();
  }();
  // Work that was under way has been told to stop, and nothing that it would give is wanted now.
  constexpr int TidyMilliseconds = 300;
  if (!QThreadPool::globalInstance()->waitForDone(TidyMilliseconds))
    std::_Exit(status);
  return status;
}

int report(const std::exception &error, int status) {
  if (dynamic_cast<const AlreadyReported *>(&error) == nullptr)
    std::cerr << "cglens: " << error.what() << '\n';
  return status;
}

int runCommand(int argc, char **argv, const Subcommand &command, Invocation invocation) {
  std::unique_ptr<QCoreApplication> application;
  if (command.paints) {
    qputenv("QT_QPA_PLATFORM", "offscreen");
    qputenv("QT_LOGGING_RULES", "*.warning=false"); // They are about the desktop, which it lacks.
    application = std::make_unique<QApplication>(argc, argv);
    prepareApplication();
  } else {
    application = std::make_unique<QCoreApplication>(argc, argv);
  }
  Invocation running = std::move(invocation); // Its process must end before the application does.
  try {
    command.run(running);
  } catch (const std::exception &error) {
    return report(error, running.crashed() ? LlvmStopped : BadUsage);
  }
  if (!std::cout.flush())
    throw UserError("cannot write to standard output");
  return running.crashed() ? LlvmStopped : running.found() ? Found : Done;
}

} // namespace

int runCommandLine(int argc, char **argv) try {
  std::signal(SIGXFSZ, SIG_IGN); // A write past a limit then fails, and says why.
  QStringList words;
  for (const char *word : std::span(argv, static_cast<std::size_t>(argc)))
    words << nameFromBytes(word);
  const qsizetype divider = words.contains("--") ? words.indexOf("--") : words.size();
  const QStringList flags = words.mid(divider + 1);
  words.resize(divider);
  if (!std::ranges::all_of(flags, isUnicode))
    throw UserError("a flag is not UTF-8; put it in a file, and give that as @FILE");

  QCommandLineParser parser;
  const auto command = std::ranges::find(commands(), words.value(1),
                                         [](const Subcommand &one) { return QString(one.name); });
  // Qt is shown only the program's name, so that it takes none of the flags for its own.
  if (command == commands().end())
    return parse(parser, {.valued = {"function", "at"}}, words) ? runWindow(1, argv, parser, flags)
                                                                : Done;
  if (!parse(parser, *command, words.mid(1)))
    return Done;
  if (command->inputs && parser.positionalArguments().size() != command->inputs)
    throw UserError(words[1] + (command->inputs == 1 ? " takes one input" : " takes two inputs") +
                    "; see --help");
  return runCommand(1, argv, *command, {parser, flags});
} catch (const std::exception &error) {
  return report(error, BadUsage);
}

} // namespace cglens::app
