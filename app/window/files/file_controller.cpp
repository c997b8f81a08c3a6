#include "app/window/files/file_controller.h"

#include "app/helpers/files.h"
#include "app/window/files/dialogs.h"
#include "app/window/files/flags_dialog.h"
#include "app/window/files/start_page.h"
#include "app/window/lessons/lesson_window.h"

#include "app/helpers/found_inputs.h"
#include "app/helpers/lesson_input.h"
#include "app/helpers/unsaved_text.h"
#include "engine/analysis/narration/wording.h"
#include <QClipboard>
#include <QFileInfo>
#include <QRegularExpression>
#include <QToolButton>

namespace cglens::app {
namespace {

using views::qt;

/// The open function's own wins over that of the flags.
std::string cpuInForce(const views::Session &session) {
  const replay::Cursor *cursor = session.cursor();
  return cursor != nullptr && !cursor->timeline().info().cpu.empty() ? cursor->timeline().info().cpu
                                                                     : session.trace()->run().cpu;
}

QString titleOf(const QString &input) {
  return isStream(input) ? "standard input" : QFileInfo(input).fileName();
}

} // namespace

FileController::FileController(const WindowParts &parts, NoteKeeper &keeper,
                               const std::function<void()> &turnPage)
    : Controller(parts), keeper_(keeper), functions_(new FunctionPicker(session_)) {
  QMenu &menu = actions_.addMenu("&File");
  const auto add = [&](const QString &text, const QList<QKeySequence> &keys,
                       const std::function<void()> &run, const QString &icon = {}) {
    return actions_.add(&menu, {text, keys, run, icon, Needs::Nothing});
  };
  tools_.addAction(add("Start page", {{"Ctrl+H"}}, turnPage, "home"));
  tools_.addAction(add("Open…", {{"Ctrl+O"}}, [this] { browse(); }, "open"));
  flags_ = add(
      "Target, CPU and flags…", {{"Ctrl+R"}}, [this] { chooseFlags(document_.shown()); }, "flags");
  flags_->setIconText("Flags");
  tools_.addSeparator();
  tools_.addAction(flags_);
  qobject_cast<QToolButton *>(tools_.widgetForAction(flags_))
      ->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
  optimise_ = add("Record at -O2", {}, [this] {
    RecordOptions options = document_.shown();
    options.flags.removeIf([](const QString &flag) { return flag.startsWith("-O"); });
    options.flags << "-O2";
    options.runLine = 0;
    open(options);
  });
  optimise_->setIconText("Try -O2");
  optimise_->setToolTip(
      "This is -O0, at which LLVM leaves most of its passes out. Record it again at -O2.");
  tools_.addAction(optimise_);
  tools_.widgetForAction(optimise_)->setProperty("role", "offer");
  tools_.addSeparator();
  tools_.addWidget(functions_);
  actions_.add(
      &menu,
      {"Go to a function", {{"Ctrl+P"}}, [this] { functions_->setFocus(); }, {}, Needs::Trace});
  menu.addSeparator();
  save_ = add("Save the trace…", {{"Ctrl+S"}}, [this] { saveTrace(); });
  saveAs_ = add("Save the trace as…", {}, [this] { saveTraceAs(); });
  menu.addSeparator();
  addExportActions(menu);
  menu.addSeparator();
  add("Quit", {{"Ctrl+Q"}}, [this] { window_.close(); });

  connect(functions_, &FunctionPicker::chosen, this, [this](trace::FunctionId function) {
    if (session_.cursor() == nullptr || session_.cursor()->timeline().function().id != function ||
        document_.awaited())
      document_.openFunction(function);
    workspace_.setFocus();
  });
  listenToDocument();
}

void FileController::addExportActions(QMenu &menu) {
  using Scope = Exporter::Scope;
  using Choice = views::ScenePane &(Workspace::*)();
  struct Entry {
    const char *what;
    Choice pane;
    Scope scope;
    const char *saveKey;
    const char *copyKey;
  };
  QMenu *exports = menu.addMenu("Export");
  QMenu *copies = menu.addMenu("Copy");
  actions_.add(copies, {"Copy the text, or the graph", {{"Ctrl+C"}}, [this] { copy(); }});
  for (const Entry entry :
       {Entry{"the first pane", &Workspace::firstPane, Scope::View, "Ctrl+E", "Ctrl+Alt+C"},
        Entry{"the second pane", &Workspace::secondPane, Scope::View, "Ctrl+Shift+E",
              "Ctrl+Shift+C"},
        Entry{"the selection", &Workspace::activePane, Scope::Selection, "E", "C"},
        Entry{"before and after", &Workspace::activePane, Scope::BeforeAndAfter, "Shift+E",
              "Shift+C"}}) {
    actions_.add(exports,
                 {QString("Export %1…").arg(entry.what),
                  {{entry.saveKey}},
                  [this, entry] { exporter_.save((workspace_.*entry.pane)(), entry.scope); },
                  "export"});
    actions_.add(copies, {QString("Copy %1").arg(entry.what), {{entry.copyKey}}, [this, entry] {
                            exporter_.copy((workspace_.*entry.pane)(), entry.scope);
                          }});
  }
  actions_.add(exports, {"Export the steps of this pass or rewrite…", {{"Ctrl+Alt+E"}}, [this] {
                           exporter_.saveSteps(workspace_.activePane());
                         }});
  actions_.add(copies, {"Copy the step as Markdown", {{"Ctrl+Alt+M"}}, [this] {
                          exporter_.copyAsMarkdown(workspace_.activePane());
                        }});
  exports->addSeparator();
  QAction *bare =
      actions_.add(exports, {"Bare figures, for a paper", {}, [] {}, {}, Command::Needs::Nothing});
  bare->setCheckable(true);
  bare->setChecked(Exporter::makesBare());
  connect(bare, &QAction::toggled, this, &Exporter::makeBare);
}

void FileController::copy() {
  views::ScenePane &pane = workspace_.activePane();
  const QString text = pane.canvas().selectedText();
  if (text.isEmpty())
    return exporter_.copy(pane, Exporter::Scope::View);
  QGuiApplication::clipboard()->setText(text);
  banner_.showBriefly(
      "Copied " + qt(analysis::counted(static_cast<std::size_t>(text.count('\n')), "line")) + ".");
}

void FileController::listenToDocument() {
  connect(&document_, &Document::progressed, this, &FileController::refresh);
  connect(&session_, &views::Session::functionChanged, this, [this] {
    if (session_.cursor() != nullptr)
      showTitle();
  });
  connect(&document_, &Document::refused, this, &FileController::showRefusal);
  connect(&keeper_, &NoteKeeper::failed, &banner_, &Banner::showError);
  connect(&keeper_, &NoteKeeper::modifiedChanged, this,
          [this] { window_.setWindowModified(keeper_.isModified()); });
  connect(&document_, &Document::noticed, this, [this](const trace::Notice &notice) {
    if (document_.shown().typed)
      return;
    banner_.showNotice(qt(notice.text));
    if (notice.topic == trace::Notice::Topic::Cpu && !document_.showsSavedTrace())
      banner_.offer("Override it", [this] {
        RecordOptions options = document_.shown();
        options.flags << "-override-cpu";
        options.runLine = 0;
        open(options);
      });
    if (notice.topic == trace::Notice::Topic::Flags && !document_.showsSavedTrace())
      banner_.offer("Change flags…", [this] { chooseFlags(document_.shown()); });
    if (document_.shown().flags.isEmpty() && !document_.showsSavedTrace())
      offerProject(document_.asked());
  });
  connect(&watcher_, &FileWatcher::changed, this, [this](const QString &path) {
    if (QFile file(path); path == document_.shown().input && file.open(QIODevice::ReadOnly) &&
                          file.readAll() == document_.shown().text)
      return; // It is the text that is on show, which has been saved.
    banner_.showNotice(QFileInfo(path).fileName() + " has changed on disk.");
    banner_.offer("Record again", [this] { open(document_.asked()); });
  });
  connect(&document_, &Document::opened, this, [this] {
    const QString input = document_.shown().input;
    if (!isUnpacked(input) && !isStream(input))
      addRecentFile(input);
    if (document_.showsSavedTrace() || isStream(input) || isPasted(input))
      watcher_.stop();
    else
      watcher_.watch(document_.shown());
    if (!document_.shown().typed && !document_.showsSavedTrace() &&
        document_.shown().flags.isEmpty())
      offerProject(document_.asked());
    showTitle();
  });
  connect(&document_, &Document::failed, this,
          [this](const QString &message, const QString &details) {
            banner_.showError(message, details);
            if (session_.trace() != nullptr && session_.trace()->outcome() &&
                session_.trace()->outcome()->ending == trace::Ending::Crashed)
              banner_.offer("Go to the failure", [this] { document_.goToFailure(); });
          });
}

void FileController::showTitle() {
  const QString title = titleOf(document_.shown().input);
  const trace::Run &run = session_.trace()->run();
  const QFontMetrics metrics = window_.fontMetrics();
  window_.setWindowTitle((run.experiment ? "Experiment · " : "") + title + "[*] – cglens");
  QStringList facts{metrics.elidedText(title, Qt::ElideMiddle, 230),
                    qt(run.triple).remove("-unknown"), qt(cpuInForce(session_))};
  facts << document_.shown().flags.filter(QRegularExpression("^-O"));
  facts.removeAll(QString());
  flags_->setIconText(
      metrics.elidedText(facts.join(" · "), Qt::ElideRight, 480).replace('&', "&&"));
}

void FileController::showRefusal(const RecordOptions &asked, const QString &details) {
  if (asked.typed && !asked.experiment)
    return;
  if (asked.experiment)
    return banner_.showError("Cannot run the experiment.", details);
  banner_.showError(asked.input == document_.shown().input
                        ? "Cannot record it that way."
                        : "Cannot open " + titleOf(asked.input) + ".",
                    details);
  if (!offerProject(asked) && canRecord() &&
      (QFileInfo(asked.input).isFile() || isStream(asked.input)) &&
      !asked.input.endsWith(".cgtrace", Qt::CaseInsensitive))
    banner_.offer("Change flags…", [this, asked] { chooseFlags(asked); });
}

void FileController::setTraceOnShow(bool onShow) {
  traceOnShow_ = onShow;
  refresh();
}

void FileController::refresh() {
  for (QAction *save : {save_, saveAs_})
    save->setEnabled(traceOnShow_ && !document_.isRecording());
  const trace::Reader *trace = session_.trace();
  flags_->setEnabled(traceOnShow_ && !document_.showsSavedTrace() && !trace->run().isLog());
  optimise_->setVisible(traceOnShow_ && trace != nullptr && !document_.showsSavedTrace() &&
                        std::ranges::count(trace->run().llcFlags, "-O0") > 0);
  functions_->setEnabled(traceOnShow_);
  functions_->refresh(document_.isRecording());
}

void FileController::open(const RecordOptions &options, const QString &start) {
  Q_EMIT actions_.aboutToUseStep();
  banner_.hide();
  if (isLesson(options.input))
    return presentLesson(options.input, session_.preferences(), banner_);
  try {
    document_.open(withUnsavedText(withCrashScriptRead(options)), start);
  } catch (const UserError &error) {
    showRefusal(options, error.what());
  }
}

bool FileController::offerProject(const RecordOptions &asked) {
  RecordOptions options = asked;
  options.project = projectAbove(asked.input);
  options.runLine = 0;
  if (options.project.isEmpty() || !asked.flags.isEmpty() || !asked.project.isEmpty() ||
      !canRecord())
    return false;
  if (banner_.text().isEmpty())
    banner_.showNotice("This file lies in a project, and " + options.project +
                       " may have its flags.");
  banner_.offer("Use the project's flags", [this, options] { open(options); });
  return true;
}

void FileController::openExample(const QString &file, const QString &kind) try {
  const QString path = unpack(":/examples/" + file);
  banner_.showNotice(exampleSummary(file));
  document_.open(withUnsavedText({path}), kind);
} catch (const UserError &error) {
  banner_.showError("Cannot open the example.", error.what());
}

void FileController::browse() {
  askWhatToOpen(window_, [this](const QString &path) { open({path}); });
}

void FileController::chooseFlags(const RecordOptions &options) {
  askForFlags(window_, options,
              options.input == document_.shown().input ? session_.trace() : nullptr,
              [this](const RecordOptions &chosen) { open(chosen); });
}

void FileController::saveTrace() try {
  if (!document_.showsSavedTrace() || document_.isBranched() || isStream(document_.shown().input))
    return saveTraceAs();
  keeper_.save();
  banner_.showBriefly("Saved the notes in " + document_.shown().input);
} catch (const std::runtime_error &error) {
  banner_.showError("The notes are not in the trace, but they are kept.", error.what());
  banner_.offer("Save as…", [this] { saveTraceAs(); });
}

void FileController::saveTraceAs() {
  askWhereToSave(banner_, "Save the trace",
                 QFileInfo(titleOf(document_.shown().input)).completeBaseName() +
                     (document_.isBranched() ? "-experiment" : "") + ".cgtrace",
                 {"cglens trace (*.cgtrace)"}, [this](const QString &path) {
                   keeper_.saveAs(path);
                   addRecentFile(path);
                   return QString();
                 });
}

} // namespace cglens::app
