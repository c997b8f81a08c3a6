#include "app/window/lessons/lesson_window.h"

#include "app/helpers/files.h"
#include "app/helpers/layout_client.h"
#include "app/helpers/lesson_input.h"
#include "app/window/experiments/allocation_window.h"
#include "app/window/experiments/lab_window.h"
#include "app/window/lessons/page_export.h"
#include "targets/explain.h"
#include "views/lessons/staging.h"

#include <QFileInfo>
#include <QScreen>
#include <QVBoxLayout>

namespace cglens::app {

using views::qt;
using Tone = LessonWords::Tone;

LessonWindow::LessonWindow(const QString &path, const views::Preferences &preferences,
                           QWidget *parent)
    : QMainWindow(parent), lesson_(views::readLesson(path)),
      name_(QFileInfo(path).completeBaseName()) {
  const RecordOptions options = optionsOf(lesson_, path);
  setWindowTitle(lesson_.title + " – cglens");
  session_.setPreferences(
      {.dark = preferences.dark, .showDebug = !lesson_.hidesDebug, .showRemarks = false});
  banner_ = new Banner;
  words_ = new LessonWords(lesson_, session_.theme());
  stage_ = new QVBoxLayout;
  for (views::ScenePane *&pane : panes_) {
    pane = new views::ScenePane(session_,
                                views::viewsWhere([](const views::ViewInfo &) { return true; }),
                                std::make_unique<LayoutClient>());
    pane->setPinned(true);
    pane->canvas().setMagnification(1.5);
    stage_->addWidget(pane, 1);
    connect(&pane->canvas(), &views::Canvas::clicked, this, &LessonWindow::judge);
    connect(pane, &views::ScenePane::presented, this, &LessonWindow::arrangePanes);
  }
  connect(&pane(), &views::ScenePane::presented, this, &LessonWindow::revealAnswer);
  secondPane().hide();
  auto *column = new QVBoxLayout;
  column->addWidget(words_, 1);
  column->addLayout(makeButtons());
  auto *row = new QHBoxLayout;
  row->addLayout(column, 35);
  row->addLayout(stage_, 65);
  auto *centre = new QWidget;
  auto *stack = new QVBoxLayout(centre);
  stack->addWidget(banner_);
  stack->addLayout(row, 1);
  setCentralWidget(centre);
  addKeys();

  connect(&document_, &Document::progressed, this, &LessonWindow::begin);
  connect(&document_, &Document::noticed, this,
          [this](const trace::Notice &notice) { banner_->showNotice(qt(notice.text)); });
  connect(&document_, &Document::failed, banner_, &Banner::showError);
  connect(&document_, &Document::refused, this,
          [this](const RecordOptions &, const QString &details) {
            banner_->showError("The lesson's input cannot be opened.", details);
          });
  pane().setFocus();
  document_.open(options);
}

// The panes hold on to the session, which as a member would go before them.
LessonWindow::~LessonWindow() {
  qDeleteAll(findChildren<QMainWindow *>(Qt::FindDirectChildrenOnly));
  delete centralWidget();
}

void LessonWindow::present() {
  setGeometry(screen()->geometry());
  showFullScreen();
  activateWindow();
}

QLayout *LessonWindow::makeButtons() {
  auto *back = new QPushButton("← Back");
  next_ = new QPushButton("Next →");
  auto *buttons = new QHBoxLayout;
  buttons->setContentsMargins(18, 0, 6, 4);
  for (const auto &[button, slot] :
       {std::pair{back, &LessonWindow::goBack}, {next_, &LessonWindow::advance}}) {
    button->setFocusPolicy(Qt::NoFocus);
    connect(button, &QPushButton::clicked, this, slot);
    buttons->addWidget(button);
  }
  buttons->addSpacing(8);
  auto *hint =
      new views::PlainLabel("faint", ", and . step · Esc leaves\nCtrl+E makes a web page of it");
  hint->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
  buttons->addWidget(hint, 1);
  return buttons;
}

void LessonWindow::addKeys() {
  const auto add = [this](const QList<QKeySequence> &keys, const std::function<void()> &run) {
    addAction({}, this, run)->setShortcuts(keys);
  };
  const auto step = [this](replay::Direction direction) {
    if (!question_ && !answerer_.isBusy() && session_.step(direction, replay::Stride::Into))
      words_->say(qt(targets::explain(*session_.cursor()).summary) +
                  (session_.cursor()->step().inferred() ? " (Inferred.)" : ""));
  };
  add({{"Right"}, {"Space"}, {"PgDown"}}, [this] { advance(); });
  add({{"Left"}, {"PgUp"}}, [this] { goBack(); });
  add({{"."}}, [step] { step(replay::Direction::Forward); });
  add({{Qt::Key_Comma}}, [step] { step(replay::Direction::Backward); });
  add({{"F"}}, [this] {
    for (views::ScenePane *pane : panes_)
      pane->canvas().fit();
  });
  add({{"V"}}, [this] {
    views::Preferences preferences = session_.preferences();
    preferences.fullPrint = !preferences.fullPrint;
    session_.setPreferences(preferences);
  });
  add({{"Ctrl+K"}}, [this] {
    if (stop_)
      openSchedulingLab(session_, document_, *banner_);
  });
  add({{"Ctrl+Alt+K"}}, [this] {
    if (stop_)
      openAllocationLab(session_, labOpener_, *banner_);
  });
  for (const bool graded : {false, true})
    add({{graded ? "Ctrl+Shift+E" : "Ctrl+E"}}, [this, graded] {
      if (stop_)
        exportPage(lesson_, session_.cursor()->sharedTimeline(), graded, name_, exporter_,
                   *banner_);
    });
  add({{"F11"}}, [this] { setWindowState(windowState() ^ Qt::WindowFullScreen); });
  add({{"Esc"}}, [this] { close(); });
}

void LessonWindow::begin() {
  if (!stop_ && document_.isReady())
    showStop(0);
}

// Side by side or one above the other, whichever lets both pictures be larger.
void LessonWindow::arrangePanes() {
  if (secondPane().isHidden() || !pane().isCurrent() || !secondPane().isCurrent())
    return;
  std::array<QSizeF, 2> sizes;
  for (std::size_t index = 0; index < sizes.size(); ++index) {
    const views::Canvas &canvas = panes_[index]->canvas();
    sizes[index] =
        QSizeF(20, 70) + (canvas.picture() != nullptr
                              ? (canvas.picture()->bounds() | canvas.notes().bounds()).size()
                              : QSizeF(300, 100));
  }
  const QSizeF room = stage_->geometry().size();
  const QSizeF sum = sizes[0] + sizes[1];
  const QSizeF most = sizes[0].expandedTo(sizes[1]);
  const bool inRow = std::min(room.width() / sum.width(), room.height() / most.height()) >
                     std::min(room.height() / sum.height(), room.width() / most.width());
  stage_->setDirection(inRow ? QBoxLayout::LeftToRight : QBoxLayout::TopToBottom);
  for (std::size_t index = 0; index < sizes.size(); ++index)
    stage_->setStretch(static_cast<int>(index),
                       std::min(qCeil(inRow ? sizes[index].width() : sizes[index].height()), 900));
}

void LessonWindow::revealAnswer() {
  const views::Picture *picture = pane().canvas().picture();
  if (const auto thing = std::exchange(toReveal_, std::nullopt); thing && picture != nullptr)
    if (const auto rect = picture->rectOf(*thing))
      pane().canvas().reveal(*rect);
}

// A click has selected something, and a view that follows the selection would lose its subject.
void LessonWindow::selectAsStaged() {
  session_.select(std::nullopt);
  for (const views::Thing &thing : staging_.selected)
    session_.selectAlso(thing);
}

void LessonWindow::annotate(const std::vector<views::Annotation> &more) {
  std::vector<views::Annotation> all = staging_.annotations;
  all.insert(all.end(), more.begin(), more.end());
  for (views::ScenePane *pane : panes_)
    pane->setAnnotations(all);
}

void LessonWindow::showStop(std::size_t index) try {
  const views::Stop &stop = lesson_.stops.at(index);
  if (std::exchange(stop_, index))
    banner_->hide();
  question_.reset();
  toReveal_.reset();
  answerer_.cancel();
  words_->showStop(stop,
                   lesson_.title + QString(" · %1 of %2").arg(index + 1).arg(lesson_.stops.size()));
  next_->setText(!stop.question.isEmpty()           ? "Show the answer"
                 : index + 1 < lesson_.stops.size() ? "Next →"
                                                    : "End");

  replay::Cursor there(session_.cursor()->sharedTimeline());
  const views::Staging staging = stagingOf(stop, there);
  session_.select(std::nullopt);
  if (views::Preferences preferences = session_.preferences();
      std::exchange(preferences.foldBlocks, staging.foldsBlocks) != staging.foldsBlocks)
    session_.setPreferences(preferences);
  session_.hideClues(staging.hidesClues || !stop.question.isEmpty());
  session_.moveTo(staging.step);
  secondPane().setVisible(staging.sights.size() > 1);
  for (std::size_t at = 0; at < staging.sights.size(); ++at) {
    panes_[at]->showView(staging.sights[at].view);
    panes_[at]->showMode(staging.sights[at].mode);
    panes_[at]->canvas().frameAfresh();
  }
  staging_ = staging;
  selectAsStaged();
  session_.offer({});
  annotate({});
  if (!stop.question.isEmpty())
    ask(stop);
} catch (const replay::BadStep &error) {
  banner_->showError("This stop does not fit the recording.", error.what());
}

void LessonWindow::ask(const views::Stop &stop) {
  answerer_.run(*session_.cursor(),
                [this, stop](const replay::Cursor &own) -> views::Worker::Delivery {
                  try {
                    return [this, found = std::make_shared<const views::Question>(stop, own)] {
                      question_ = found;
                      session_.offer(found->answer().choices);
                    };
                  } catch (const replay::BadStep &error) {
                    return [this, fault = QString(error.what())] {
                      banner_->showError("This stop does not fit the recording.", fault);
                    };
                  }
                });
}

void LessonWindow::advance() {
  if (answerer_.isBusy())
    return;
  if (question_)
    reveal(false);
  else if (stop_ && *stop_ + 1 < lesson_.stops.size())
    showStop(*stop_ + 1);
  else if (stop_)
    close();
}

void LessonWindow::goBack() {
  if (stop_)
    showStop(std::max<std::size_t>(*stop_, 1) - 1);
}

void LessonWindow::judge(const std::optional<views::Thing> &clicked) {
  if (!question_ || !clicked)
    return;
  if (question_->accepts(*clicked))
    return reveal(true);
  words_->say(question_->whyWrong(*clicked), Tone::Wrong);
  annotate({{.kind = trace::Note::Kind::Highlight,
             .on = question_->meantBy(*clicked),
             .verdict = false}});
  selectAsStaged();
}

void LessonWindow::reveal(bool found) {
  const auto question = std::exchange(question_, nullptr);
  const views::Answer &answer = question->answer();
  session_.hideClues(staging_.hidesClues);
  selectAsStaged();
  toReveal_ = *answer.things.begin();
  session_.offer({});
  if (answer.step != session_.cursor()->index()) {
    staging_.annotations.clear();
    session_.moveTo(answer.step);
  }
  annotate(question->ticks());
  words_->say((found ? "Yes: " : "The answer is ") + question->nameOfAnswer() + ". " +
                  question->explanation(),
              found ? Tone::Right : Tone::Plain);
  next_->setText(stop_ != lesson_.stops.size() - 1 ? "Next →" : "End");
}

void presentLesson(const QString &path, const views::Preferences &preferences, Banner &banner) try {
  auto *window = new LessonWindow(path, preferences, banner.window());
  window->setAttribute(Qt::WA_DeleteOnClose);
  window->present();
} catch (const std::runtime_error &error) {
  banner.showError("Cannot open " + QFileInfo(path).fileName() + ".", error.what());
}

} // namespace cglens::app
