// The window's Notes menu: notes, highlights, arrows, and lessons made of them.
#include "app/window/main_window.h"

#include "app/helpers/files.h"
#include "app/window/lesson_window.h"
#include "views/lessons/authoring.h"

#include <QDir>
#include <QInputDialog>
#include <QMenuBar>
#include <QToolTip>

namespace cglens::app {

using Kind = trace::Note::Kind;

void MainWindow::addNoteActions() {
  QMenu *menu = menuBar()->addMenu("&Notes");
  noteActions_ << stepAction(menu, "Write a note…", {"A"}, [this] {
    writeNote();
  }) << stepAction(menu, "Highlight", {"K"}, [this] {
    toggleHighlight();
  }) << stepAction(menu, "Draw an arrow from here", {"Shift+A"}, [this] {
    arrowFrom_ = session_.selection();
    // A banner would move the picture from under the pointer.
    QToolTip::showText(QCursor::pos(),
                       arrowFrom_ ? "Click what the arrow points at, or press Esc."
                                  : "Select where the arrow starts first.",
                       this);
  }) << stepAction(menu, "Remove its notes", {"Del"}, [this] {
    session_.notebook().change("removal", {.removed = notesHere()});
  });
  connect(&session_, &views::Session::selectionChanged, this, &MainWindow::finishArrow);
  connect(&session_, &views::Session::functionChanged, this, [this] { arrowFrom_.reset(); });

  menu->addSeparator();
  QAction *undo = session_.notebook().history().createUndoAction(this);
  QAction *redo = session_.notebook().history().createRedoAction(this);
  undo->setShortcut({"Ctrl+Z"});
  redo->setShortcuts({{"Ctrl+Shift+Z"}, {"Ctrl+Y"}});
  menu->addActions({undo, redo});
  menu->addSeparator();
  stepAction(menu, "List the notes", {"Shift+B"},
             [this] { workspace_->lists().showTab(views::DebuggerPane::Tab::Notes); });
  stepAction(menu, "Take the notes of another trace…", {}, [this] {
    browse([this](const QString &path) {
      try {
        keeper_.import(path);
        workspace_->lists().showTab(views::DebuggerPane::Tab::Notes);
      } catch (const trace::TraceError &error) {
        banner_->showError("Cannot read its notes.", error.what());
      }
    });
  });
  stepAction(menu, "Make a lesson of the bookmarks and notes…", {"Ctrl+M"},
             [this] { makeLesson(); });
}

trace::Note MainWindow::newNote(const std::optional<views::Thing> &thing, Kind kind) {
  trace::Note note = views::noteOn(thing, *session_.cursor(), kind);
  note.view = infoOf(workspace_->activePane().view()).name;
  return note;
}

std::vector<trace::Note> MainWindow::notesHere() const {
  std::vector<trace::Note> notes;
  for (const views::PlacedNote &one : session_.notes())
    if (session_.selection() ? one.on == session_.selection() || one.to == session_.selection()
                             : !one.note.on && one.step == session_.cursor()->index())
      notes.push_back(one.note);
  return notes;
}

void MainWindow::writeNote() {
  trace::Note note = newNote(session_.selection(), Kind::Text);
  std::vector<trace::Note> former = notesHere();
  std::erase_if(former, [](const trace::Note &one) { return one.kind != Kind::Text; });
  if (former.size() > 1)
    former.erase(former.begin() + 1, former.end());
  auto *dialog = new QInputDialog(this);
  dialog->setAttribute(Qt::WA_DeleteOnClose);
  dialog->setWindowTitle("Note");
  dialog->setLabelText(
      Qt::convertFromPlainText(note.on ? "On " + views::qt(note.subject) : "On this step"));
  dialog->setTextValue(former.empty() ? "" : views::qt(former.front().text));
  dialog->resize(560, 0);
  connect(dialog, &QInputDialog::textValueSelected, this,
          [this, note, former](const QString &text) {
            trace::NoteChanges changes{.removed = former};
            if (!text.trimmed().isEmpty())
              changes.added.emplace_back(former.empty() ? note : former.front()).text =
                  text.trimmed().toStdString();
            session_.notebook().change("note", changes);
          });
  dialog->open();
}

void MainWindow::toggleHighlight() {
  if (!session_.selection())
    return banner_->showBriefly("Select a block, instruction, node, unit, edge or range first.");
  trace::NoteChanges changes{.removed = notesHere()};
  std::erase_if(changes.removed,
                [](const trace::Note &one) { return one.kind != Kind::Highlight; });
  if (changes.empty())
    changes.added = {newNote(session_.selection(), Kind::Highlight)};
  session_.notebook().change("highlight", changes);
}

void MainWindow::finishArrow() {
  const std::optional<views::Thing> &head = session_.selection();
  if (!arrowFrom_ || !head || head == arrowFrom_)
    return;
  trace::Note arrow = newNote(std::exchange(arrowFrom_, std::nullopt), Kind::Arrow);
  arrow.to = views::targetOf(*head, session_.cursor()->timeline());
  if (arrow.on && arrow.to)
    session_.notebook().change("arrow", {.added = {arrow}});
}

void MainWindow::makeLesson() {
  if (document_.isBranched())
    return banner_->showNotice("To teach an experiment, save its trace and open that.");
  if (isStream(document_.shown().input))
    return banner_->showNotice("A lesson needs a file. Save the trace, and open that.");
  views::Lesson lesson = views::lessonFrom(session_.notes(), session_.cursor()->sharedTimeline());
  if (lesson.stops.empty())
    return banner_->showNotice("A lesson stops at each bookmark and note of this function, and it "
                               "has none. Press B or A at a step.");
  const RecordOptions options = document_.shown();
  if (!document_.showsSavedTrace())
    lesson.flags = options.flags;
  askWhereToSave(
      *banner_, "Save the lesson", QFileInfo(options.input).completeBaseName() + ".cglesson",
      {"cglens lesson (*.cglesson)"}, [this, lesson, input = options.input](const QString &path) {
        views::Lesson placed = lesson;
        placed.title = QFileInfo(path).completeBaseName();
        placed.input =
            isUnpacked(input)
                ? views::ExamplePrefix + QFileInfo(input).fileName()
                : QFileInfo(path).dir().relativeFilePath(QFileInfo(input).absoluteFilePath());
        writeFile(path, textOf(placed).toUtf8());
        QTimer::singleShot(0, this, [this, path] {
          banner_->showNotice("Saved " + path + ". It is plain text, to edit as you like.");
          banner_->offer("Present it", [this, path] { present(path); });
        });
        return QString();
      });
}

void MainWindow::present(const QString &lesson) try {
  auto *window = new LessonWindow(lesson, session_.preferences(), this);
  window->setAttribute(Qt::WA_DeleteOnClose);
  window->present();
} catch (const std::runtime_error &error) {
  banner_->showError("Cannot open " + QFileInfo(lesson).fileName() + ".", error.what());
}

} // namespace cglens::app
