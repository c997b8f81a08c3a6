#include "app/window/notes/lesson_window.h"

#include "app/helpers/files.h"
#include "app/helpers/layout_client.h"
#include "app/helpers/lesson_input.h"
#include "targets/explain.h"
#include "views/thing_names.h"

#include <QDir>
#include <QFileInfo>
#include <QScreen>
#include <QScrollArea>
#include <QVBoxLayout>

namespace cglens::app {

namespace {

using views::PlainLabel;
using views::qt;

QString paragraphs(const QString &prose) {
  QStringList all = prose.split("\n\n", Qt::SkipEmptyParts);
  for (QString &paragraph : all)
    paragraph = paragraph.simplified();
  return all.join("\n\n");
}

} // namespace

LessonWindow::LessonWindow(const QString &path, const views::Preferences &preferences,
                           QWidget *parent)
    : QMainWindow(parent), lesson_(views::readLesson(path)) {
  const RecordOptions options = optionsOf(lesson_, path);
  banner_ = new Banner;
  pane_ = new views::ScenePane(session_,
                               views::viewsWhere([](const views::ViewInfo &) { return true; }),
                               std::make_unique<LayoutClient>());
  pane_->setPinned(true);
  pane_->canvas().setMagnification(1.5);
  setWindowTitle(lesson_.title + " – cglens");
  auto *row = new QHBoxLayout;
  row->addWidget(makeWords(), 1);
  row->addWidget(pane_, 2);
  auto *centre = new QWidget;
  auto *stack = new QVBoxLayout(centre);
  stack->addWidget(banner_);
  stack->addLayout(row, 1);
  setCentralWidget(centre);
  addKeys();

  connect(&pane_->canvas(), &views::Canvas::clicked, this, &LessonWindow::judge);
  connect(&document_, &Document::progressed, this, &LessonWindow::begin);
  connect(&document_, &Document::noticed, this,
          [this](const trace::Notice &notice) { banner_->showNotice(qt(notice.text)); });
  connect(&document_, &Document::failed, banner_, &Banner::showError);
  connect(&document_, &Document::refused, this,
          [this](const RecordOptions &, const QString &details) {
            banner_->showError("The lesson's input cannot be opened.", details);
          });
  pane_->setFocus();
  session_.setPreferences({.dark = preferences.dark});
  document_.open(options);
}

// The pane holds on to the session, which as a member would go before it.
LessonWindow::~LessonWindow() { delete centralWidget(); }

void LessonWindow::present() {
  setGeometry(screen()->geometry());
  showFullScreen();
  activateWindow();
}

QWidget *LessonWindow::makeWords() {
  auto *words = new QWidget;
  auto *text = new QVBoxLayout(words);
  text->setContentsMargins(18, 18, 18, 0);
  text->setSpacing(16);
  for (const auto &[label, role] : {std::pair{&place_, "slide-faint"},
                                    {&title_, "slide-title"},
                                    {&prose_, "slide-text"},
                                    {&question_, "slide-question"},
                                    {&verdict_, "slide-answer"}}) {
    *label = new PlainLabel(role);
    (*label)->setWordWrap(true);
    text->addWidget(*label);
  }
  text->addStretch();
  title_->setText(lesson_.title);
  prose_->setText(paragraphs(lesson_.summary));
  verdict_->hide();
  auto *scroll = new QScrollArea;
  scroll->setWidget(words);
  scroll->setWidgetResizable(true);
  scroll->setFrameShape(QFrame::NoFrame);
  scroll->setFocusPolicy(Qt::NoFocus);

  auto *back = new QPushButton("← Back");
  next_ = new QPushButton("Next →");
  auto *buttons = new QHBoxLayout;
  buttons->setContentsMargins(18, 0, 18, 6);
  for (const auto &[button, slot] :
       {std::pair{back, &LessonWindow::goBack}, {next_, &LessonWindow::advance}}) {
    button->setFocusPolicy(Qt::NoFocus);
    connect(button, &QPushButton::clicked, this, slot);
    buttons->addWidget(button);
  }
  buttons->addSpacing(8);
  buttons->addWidget(new PlainLabel("faint", ", and . step · Esc leaves"), 1);
  auto *column = new QWidget;
  auto *stack = new QVBoxLayout(column);
  stack->setContentsMargins(0, 0, 0, 0);
  stack->addWidget(scroll, 1);
  stack->addLayout(buttons);
  return column;
}

void LessonWindow::addKeys() {
  const auto add = [this](const QList<QKeySequence> &keys, const std::function<void()> &run) {
    addAction({}, this, run)->setShortcuts(keys);
  };
  const auto step = [this](replay::Direction direction) {
    if (!answer_ && session_.step(direction, replay::Stride::Into))
      say(qt(targets::explain(*session_.cursor()).summary));
  };
  add({{"Right"}, {"Space"}, {"PgDown"}}, [this] { advance(); });
  add({{"Left"}, {"PgUp"}}, [this] { goBack(); });
  add({{"."}}, [step] { step(replay::Direction::Forward); });
  add({{Qt::Key_Comma}}, [step] { step(replay::Direction::Backward); });
  add({{"F"}}, [this] { pane_->canvas().fit(); });
  add({{"V"}}, [this] {
    views::Preferences preferences = session_.preferences();
    preferences.fullPrint = !preferences.fullPrint;
    session_.setPreferences(preferences);
  });
  add({{"F11"}}, [this] { setWindowState(windowState() ^ Qt::WindowFullScreen); });
  add({{"Esc"}}, [this] { close(); });
}

void LessonWindow::begin() {
  if (!stop_ && document_.isReady())
    showStop(0);
}

void LessonWindow::say(const QString &verdict) {
  verdict_->setText(verdict);
  verdict_->setVisible(!verdict.isEmpty());
}

void LessonWindow::showStop(std::size_t index) try {
  const views::Stop &stop = lesson_.stops.at(index);
  if (std::exchange(stop_, index))
    banner_->hide();
  answer_.reset();
  answerer_.cancel();
  place_->setText(lesson_.title + QString(" · %1 of %2").arg(index + 1).arg(lesson_.stops.size()));
  title_->setText(stop.title);
  prose_->setText(paragraphs(stop.prose));
  prose_->setVisible(!stop.prose.isEmpty());
  question_->setText(stop.question);
  question_->setVisible(!stop.question.isEmpty());
  next_->setText(!stop.question.isEmpty()           ? "Show the answer"
                 : index + 1 < lesson_.stops.size() ? "Next →"
                                                    : "End");
  say({});

  session_.select(std::nullopt);
  session_.moveTo(replay::findStep(session_.cursor()->timeline(), stop.at.toStdString()));
  const replay::Cursor &cursor = *session_.cursor();
  pane_->showView(stop.view.isEmpty() ? views::viewsFor(cursor).front()
                                      : views::findView(stop.view)->view);
  for (const QString &name : stop.select)
    session_.selectAlso(views::findThing(name, cursor));
  session_.offer({});
  if (!stop.question.isEmpty())
    ask(stop.answer);
} catch (const replay::BadStep &error) {
  banner_->showError("This stop does not fit the recording.", error.what());
}

void LessonWindow::ask(const QString &answer) {
  answerer_.run(*session_.cursor(),
                [this, answer](const replay::Cursor &own) -> views::Worker::Delivery {
                  try {
                    return [this, found = views::answerTo(answer, own)] {
                      answer_ = found;
                      session_.offer(found.choices);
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
  if (answer_)
    reveal("The answer is ");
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
  if (!answer_ || !clicked)
    return;
  if (answer_->accepts(*clicked, *session_.cursor()))
    reveal("Yes: ");
  else
    say("Not " + views::nameOf(*clicked, *session_.cursor()) + ". Try again.");
}

void LessonWindow::reveal(const QString &opening) {
  const views::Answer answer = std::exchange(answer_, std::nullopt).value_or(views::Answer());
  const replay::Cursor &cursor = *session_.cursor();
  QStringList names;
  session_.select(std::nullopt);
  for (const views::Thing &thing : answer.things) {
    names << views::nameOf(thing, cursor);
    session_.selectAlso(thing);
  }
  QString verdict = opening + names.join(", ").replace(" -> ", " → ") + ".";
  session_.offer({});
  if (answer.step != cursor.index()) {
    session_.moveTo(answer.step);
    verdict += " " + qt(targets::explain(cursor).summary) +
               (cursor.step().inferred() ? " (Inferred.)" : "");
  }
  say(verdict);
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
