#include "app/window/main_window.h"

#include "app/helpers/files.h"
#include "app/window/flags_dialog.h"
#include "app/window/look.h"
#include "app/window/variable_table.h"

#include <QFileDialog>
#include <QMimeData>
#include <QSettings>

namespace cglens::app {
namespace {

using views::qt;

QStringList recentFiles() {
  QStringList paths = QSettings().value("recent").toStringList();
  paths.removeIf([](const QString &path) { return !QFileInfo::exists(path); });
  return paths;
}

void remember(const QString &path) {
  constexpr qsizetype Most = 12;
  QStringList paths = recentFiles();
  paths.prepend(QFileInfo(path).absoluteFilePath());
  paths.removeDuplicates();
  QSettings().setValue("recent", paths.mid(0, Most));
}

QString titleOf(const QString &input) {
  return isStream(input) ? "standard input" : QFileInfo(input).fileName();
}

QString droppedFile(const QDropEvent &event) {
  return event.mimeData()->urls().value(0).toLocalFile();
}

} // namespace

MainWindow::MainWindow()
    : tools_(addToolBar("Tools")), banner_(new Banner), experiment_(new Banner),
      pages_(new QStackedWidget), start_(new StartPage), workspace_(new Workspace(session_)),
      functions_(new FunctionPicker(session_)) {
  pages_->addWidget(start_);
  pages_->addWidget(workspace_);
  auto *centre = new QWidget;
  auto *stack = new QVBoxLayout(centre);
  stack->setContentsMargins(8, 2, 8, 2);
  stack->addWidget(experiment_);
  stack->addWidget(banner_);
  stack->addWidget(pages_, 1);
  setCentralWidget(centre);
  setContextMenuPolicy(Qt::NoContextMenu);
  setAcceptDrops(true);
  setWindowIcon(themedIcon("cglens", session_.theme()));
  constexpr QSize RoomForFrame(8, 40);
  resize(QSize(1500, 940).boundedTo(screen()->availableSize() - RoomForFrame));

  restoreGeometry(QSettings().value("geometry").toByteArray());
  tools_->setMovable(false);
  tools_->setIconSize({20, 20});
  addFileActions();
  addStepActions();
  addProgress();
  addViewActions();
  addDebugActions();
  addNoteActions();
  addExperimentActions();

  connect(start_, &StartPage::browseRequested, this, [this] { browse(); });
  connect(start_, &StartPage::exampleChosen, this, &MainWindow::openExample);
  connect(start_, &StartPage::fileChosen, this, [this](const QString &path) { open({path}); });
  connect(functions_, &FunctionPicker::chosen, this, [this](trace::FunctionId function) {
    if (session_.cursor() == nullptr || session_.cursor()->timeline().function().id != function)
      document_.openFunction(function);
    workspace_->setFocus();
  });
  connect(&session_, &views::Session::preferencesChanged, this, &MainWindow::applyPreferences);
  listenToDocument();

  session_.setPreferences(
      {.dark = QSettings().value("dark", palette().window().color().lightness() < 128).toBool()});
  showPage(start_);
}

// The panes hold on to the session, which as a member would go before them.
MainWindow::~MainWindow() {
  delete centralWidget();
  delete tools_;
}

void MainWindow::listenToDocument() {
  connect(&document_, &Document::progressed, this, &MainWindow::showProgress);
  connect(&keeper_, &NoteKeeper::failed, banner_, &Banner::showError);
  connect(&keeper_, &NoteKeeper::modifiedChanged, this,
          [this] { setWindowModified(keeper_.isModified()); });

  connect(&document_, &Document::noticed, this, [this](const QString &message) {
    banner_->showNotice(message);
    if (message.contains("RUN: line") && !document_.showsSavedTrace())
      banner_->offer("Change flags…", [this] { chooseFlags(document_.shown()); });
  });
  connect(&document_, &Document::outdated, this, [this](const QString &path) {
    banner_->showNotice(QFileInfo(path).fileName() + " has changed on disk.");
    banner_->offer("Record again", [this] { open(document_.asked()); });
  });
  connect(&document_, &Document::opened, this, [this] {
    const QString input = document_.shown().input;
    const trace::Run &run = session_.trace()->run();
    if (!isUnpacked(input) && !isStream(input))
      remember(input);
    setWindowTitle((run.experiment ? "Experiment · " : "") + titleOf(input) + "[*] – cglens");
    QStringList facts{fontMetrics().elidedText(titleOf(input), Qt::ElideMiddle, 230),
                      qt(run.triple).remove("-unknown"), qt(run.cpu)};
    facts << document_.shown().flags.filter(QRegularExpression("^-O"));
    facts.removeAll(QString());
    flags_->setIconText(
        fontMetrics().elidedText(facts.join(" · "), Qt::ElideRight, 480).replace('&', "&&"));
    workspace_->turnTo(input);
    showPage(workspace_);
  });
  connect(&document_, &Document::refused, this, [this](const QString &details) {
    const RecordOptions asked = document_.requested();
    if (asked.experiment)
      return banner_->showError("Cannot run the experiment.", details);
    banner_->showError(asked.input == document_.shown().input
                           ? "Cannot record it that way."
                           : "Cannot open " + titleOf(asked.input) + ".",
                       details);
    if (canRecord() && (QFileInfo(asked.input).isFile() || isStream(asked.input)) &&
        !asked.input.endsWith(".cgtrace", Qt::CaseInsensitive))
      banner_->offer("Change flags…", [this, asked] { chooseFlags(asked); });
  });
  connect(&document_, &Document::failed, this,
          [this](const QString &message, const QString &details) {
            banner_->showError(message, details);
            if (session_.trace() != nullptr && session_.trace()->outcome() &&
                session_.trace()->outcome()->ending == trace::Ending::Crashed)
              banner_->offer("Go to the failure", [this] { document_.goToFailure(); });
          });
}

void MainWindow::open(const RecordOptions &options, const QString &start) {
  setPlaying(std::nullopt);
  banner_->hide();
  if (options.input.endsWith(".cglesson", Qt::CaseInsensitive))
    return present(options.input);
  document_.open(options, start);
}

void MainWindow::openExample(const QString &file, const QString &kind) try {
  const QString path = unpack(":/examples/" + file);
  banner_->showNotice(exampleSummary(file));
  document_.open({path}, kind);
} catch (const UserError &error) {
  banner_->showError("Cannot open the example.", error.what());
}

void MainWindow::browse(const std::function<void(const QString &)> &use) {
  auto *dialog = new QFileDialog(this, "Open", QFileInfo(recentFiles().value(0)).path(),
                                 "Code, traces and lessons (*.ll *.bc *.mir *.c *.cc *.cpp *.cxx "
                                 "*.cgtrace *.cglesson);;All files (*)");
  dialog->setAttribute(Qt::WA_DeleteOnClose);
  dialog->setFileMode(QFileDialog::ExistingFile);
  connect(dialog, &QFileDialog::fileSelected, this,
          [this, use](const QString &path) { use ? use(path) : open({path}); });
  dialog->open();
}

void MainWindow::chooseFlags(const RecordOptions &options,
                             const std::function<void(const RecordOptions &)> &use) {
  QStringList functions;
  QString triple;
  if (session_.trace() != nullptr && options.input == document_.shown().input) {
    triple = qt(session_.trace()->run().triple);
    for (const trace::FunctionEntry &function : session_.trace()->functions())
      functions << qt(function.info.demangled);
  }
  auto *dialog = new FlagsDialog(options, triple, functions, this);
  dialog->setAttribute(Qt::WA_DeleteOnClose);
  connect(dialog, &QDialog::accepted, this,
          [this, dialog, use] { use ? use(dialog->options()) : open(dialog->options()); });
  dialog->open();
}

void MainWindow::showVariableTable() {
  if (auto *known = findChild<VariableTable *>(); known != nullptr && !known->isPartial()) {
    known->show();
    return known->activateWindow();
  }
  delete findChild<VariableTable *>();
  auto *table = new VariableTable(document_.tracePath(), this);
  table->setAttribute(Qt::WA_DeleteOnClose);
  connect(&document_, &Document::opened, table, &QWidget::close);
  connect(table, &VariableTable::chosen, this,
          [this](trace::FunctionId function, trace::VariableId variable, std::size_t step) {
            activateWindow();
            session_.refresh();
            document_.openFunction(function, [this, variable, step] {
              session_.goTo(step);
              workspace_->sheets().showView(views::View::Variables);
              session_.select(variable);
            });
          });
  table->show();
}

void MainWindow::saveTrace() try {
  if (!document_.showsSavedTrace() || document_.isBranched() || isStream(document_.shown().input))
    return saveTraceAs();
  keeper_.save();
  banner_->showBriefly("Saved the notes in " + document_.tracePath());
} catch (const std::runtime_error &error) {
  banner_->showError("The notes are not in the trace, but they are kept.", error.what());
  banner_->offer("Save as…", [this] { saveTraceAs(); });
}

void MainWindow::saveTraceAs() {
  askWhereToSave(*banner_, "Save the trace",
                 QFileInfo(titleOf(document_.shown().input)).completeBaseName() +
                     (document_.isBranched() ? "-experiment" : "") + ".cgtrace",
                 {"cglens trace (*.cgtrace)"}, [this](const QString &path) {
                   keeper_.saveAs(path);
                   remember(path);
                   return QString();
                 });
}

void MainWindow::showPage(QWidget *page) {
  const bool working = page == workspace_;
  pages_->setCurrentWidget(page);
  page->setFocus();
  for (QAction *one : std::as_const(needTrace_))
    one->setEnabled(working);
  if (!working) {
    banner_->hide();
    start_->setRecentFiles(recentFiles());
  }
  showExperiment();
  showProgress();
}

void MainWindow::showProgress() {
  const bool recording = document_.isRecording();
  const bool working = pages_->currentWidget() == workspace_;
  tools_->setVisible(session_.trace() != nullptr || recording);
  for (QAction *part : std::as_const(progressParts_))
    part->setVisible(recording);
  for (QAction *save : {save_, saveAs_})
    save->setEnabled(working && !recording);
  flags_->setEnabled(working && !document_.showsSavedTrace());
  functions_->setEnabled(working);
  functions_->refresh(recording);

  const trace::Reader *trace = session_.trace();
  const bool counting = trace != nullptr && !trace->outcome() && !document_.showsSavedTrace();
  const auto total = counting ? static_cast<int>(trace->functions().size()) : 0;
  const auto done = counting ? static_cast<int>(std::ranges::count_if(
                                   trace->functions(), &trace::FunctionEntry::finished))
                             : 0;
  progress_->setRange(0, total);
  progress_->setValue(done);
  progressText_->setText(counting ? QString("Recording %1 of %2").arg(done).arg(total)
                                  : "Reading the input…");
}

void MainWindow::applyPreferences() {
  if (std::exchange(appliedTheme_, &session_.theme()) == &session_.theme())
    return;
  applyTheme(session_.theme());
  for (QAction *one : findChildren<QAction *>())
    if (const QString icon = one->property("iconName").toString(); !icon.isEmpty())
      one->setIcon(themedIcon(icon, session_.theme()));
}

void MainWindow::closeEvent(QCloseEvent *) {
  QSettings().setValue("geometry", saveGeometry());
  if (session_.trace() != nullptr) // Until then the panes have no sizes.
    workspace_->saveLayout();
}

void MainWindow::dragEnterEvent(QDragEnterEvent *event) {
  event->setAccepted(!droppedFile(*event).isEmpty());
}

void MainWindow::dropEvent(QDropEvent *event) { open({droppedFile(*event)}); }

} // namespace cglens::app
