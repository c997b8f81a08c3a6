#include "app/window/main_window.h"

#include "app/window/files/dialogs.h"
#include "app/window/look.h"

#include "views/text_size.h"
#include <QDragEnterEvent>
#include <QMimeData>
#include <QScreen>
#include <QSettings>
#include <QVBoxLayout>

namespace cglens::app {
namespace {

QString droppedFile(const QDropEvent &event) {
  return event.mimeData()->urls().value(0).toLocalFile();
}

} // namespace

MainWindow::MainWindow() {
  pages_->addWidget(start_);
  pages_->addWidget(workspace_);
  auto *centre = new QWidget;
  auto *stack = new QVBoxLayout(centre);
  stack->setContentsMargins(6, 0, 6, 0);
  stack->addWidget(experiment_);
  stack->addWidget(banner_);
  stack->addWidget(pages_, 1);
  setCentralWidget(centre);
  setContextMenuPolicy(Qt::NoContextMenu);
  setAcceptDrops(true);
  setWindowTitle("[*]cglens");
  setWindowIcon(themedIcon("cglens", session_.theme()));
  constexpr QSize RoomForFrame(8, 40);
  resize(QSize(1500, 940).boundedTo(screen()->availableSize() - RoomForFrame));

  restoreGeometry(QSettings().value("geometry").toByteArray());
  tools_->setMovable(false);
  tools_->setIconSize({18, 18});

  connect(start_, &StartPage::browseRequested, &files_, &FileController::browse);
  connect(start_, &StartPage::exampleChosen, &files_, &FileController::openExample);
  connect(start_, &StartPage::fileChosen, this, [this](const QString &path) { open({path}); });
  connect(&document_, &Document::opened, this, [this] {
    workspace_->turnTo(document_.shown().input);
    showPage(workspace_);
  });
  for (views::ScenePane *pane : {&workspace_->firstPane(), &workspace_->secondPane()}) {
    pane->canvas().setContextMenuPolicy(Qt::CustomContextMenu);
    connect(&pane->canvas(), &QWidget::customContextMenuRequested, this,
            [this, pane](QPoint position) {
              showContextMenu(pane->canvas().viewport()->mapToGlobal(position));
            });
  }
  connect(&session_, &views::Session::preferencesChanged, this, &MainWindow::applyPreferences);

  views::TextSize::instance().setFactor(QSettings().value("text-size", 1).toDouble());
  session_.setPreferences(
      {.dark = QSettings().value("dark", palette().window().color().lightness() < 128).toBool()});
  showPage(start_);
}

// The panes hold on to the session, which as a member would go before them.
MainWindow::~MainWindow() {
  delete centralWidget();
  delete tools_;
}

void MainWindow::turnPage() {
  const bool back = pages_->currentWidget() == start_ && session_.trace() != nullptr;
  steps_.stopPlaying();
  showPage(back ? static_cast<QWidget *>(workspace_) : start_);
}

void MainWindow::showPage(QWidget *page) {
  const bool working = page == workspace_;
  const bool turns = pages_->currentWidget() != page;
  pages_->setCurrentWidget(page);
  if (turns || !page->isAncestorOf(QApplication::focusWidget()))
    page->setFocus();
  actions_.setTraceOnShow(working);
  files_.setTraceOnShow(working);
  if (working)
    return experiments_.showExperiment();
  banner_->hide();
  experiment_->hide();
  start_->setRecentFiles(recentFiles());
}

void MainWindow::showContextMenu(QPoint position) {
  if (session_.cursor() == nullptr)
    return;
  auto *menu = new QMenu(this);
  menu->setAttribute(Qt::WA_DeleteOnClose);
  menu->addActions(notes_.contextActions());
  menu->addSeparator();
  menu->addActions(experiments_.contextActions());
  menu->popup(position);
}

void MainWindow::applyPreferences() {
  if (const std::pair look(&session_.theme(), views::TextSize::factor());
      std::exchange(appliedLook_, look) == look)
    return;
  applyTheme(session_.theme());
  actions_.applyTheme();
}

void MainWindow::closeEvent(QCloseEvent *) { QSettings().setValue("geometry", saveGeometry()); }

void MainWindow::dragEnterEvent(QDragEnterEvent *event) {
  event->setAccepted(!droppedFile(*event).isEmpty());
}

void MainWindow::dropEvent(QDropEvent *event) { open({droppedFile(*event)}); }

} // namespace cglens::app
