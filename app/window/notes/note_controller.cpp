#include "app/window/notes/note_controller.h"

#include "app/helpers/files.h"
#include "app/window/files/dialogs.h"
#include "app/window/lessons/lesson_dialog.h"
#include "app/window/lessons/lesson_window.h"
#include "app/window/notes/note_dialog.h"
#include "views/lessons/authoring.h"

#include <QDir>
#include <QMenuBar>
#include <QToolTip>

namespace cglens::app {

using Kind = trace::Note::Kind;

NoteController::NoteController(const WindowParts &parts, NoteKeeper &keeper)
    : Controller(parts), keeper_(keeper) {
  QMenu &menu = actions_.addMenu("&Notes");
  contextActions_ = {
      actions_.add(&menu, {"Write a note…", {{"A"}}, [this] { writeNote(); }}),
      actions_.add(&menu, {"Highlight", {{"K"}}, [this] { toggleHighlight(); }}),
      actions_.add(&menu, {"Draw an arrow from here", {{"Shift+A"}}, [this] { beginArrow(); }}),
      actions_.add(&menu, {"Remove its notes", {{"Del"}}, [this] {
                             session_.notebook().change("removal", {.removed = notesHere()});
                           }})};
  connect(&session_, &views::Session::selectionChanged, this, &NoteController::finishArrow);
  connect(actions_.find("Clear the selection"), &QAction::triggered, this,
          [this] { arrowFrom_.reset(); });
  connect(&session_, &views::Session::functionChanged, this, [this] { arrowFrom_.reset(); });

  menu.addSeparator();
  QUndoStack &history = session_.notebook().history();
  actions_.adopt(menu, history.createUndoAction(&window_), {{"Ctrl+Z"}});
  actions_.adopt(menu, history.createRedoAction(&window_), {{"Ctrl+Shift+Z"}, {"Ctrl+Y"}});
  menu.addSeparator();
  actions_.add(&menu, {"List the notes", {{"Shift+B"}}, [this] {
                         workspace_.lists().showTab(views::DebuggerPane::Tab::Notes);
                       }});
  actions_.add(&menu, {"Take the notes of another trace…", {}, [this] {
                         askWhatToOpen(window_, [this](const QString &path) {
                           try {
                             keeper_.import(path);
                             workspace_.lists().showTab(views::DebuggerPane::Tab::Notes);
                           } catch (const trace::TraceError &error) {
                             banner_.showError("Cannot read its notes.", error.what());
                           }
                         });
                       }});
  actions_.add(
      &menu, {"Make a lesson of the bookmarks and notes…", {{"Ctrl+M"}}, [this] { makeLesson(); }});
}

trace::Note NoteController::newNote(const std::optional<views::Thing> &thing, Kind kind) {
  trace::Note note = views::noteOn(thing, *session_.cursor(), kind);
  note.view = infoOf(workspace_.activePane().view()).name;
  return note;
}

std::vector<trace::Note> NoteController::notesHere() const {
  std::vector<trace::Note> notes;
  for (const views::PlacedNote &one : session_.notes())
    if (session_.selection() ? one.on == session_.selection() || one.to == session_.selection()
                             : !one.note.on && one.step == session_.cursor()->index())
      notes.push_back(one.note);
  return notes;
}

void NoteController::writeNote() {
  trace::Note note = newNote(session_.selection(), Kind::Text);
  std::vector<trace::Note> former = notesHere();
  std::erase_if(former, [](const trace::Note &one) { return one.kind != Kind::Text; });
  if (former.size() > 1)
    former.erase(former.begin() + 1, former.end());
  askForNote(window_, note.on ? "On " + views::qt(note.subject) : "On this step",
             former.empty() ? "" : views::qt(former.front().text),
             [this, note, former](const QString &text) {
               trace::NoteChanges changes{.removed = former};
               if (!text.isEmpty())
                 changes.added.emplace_back(former.empty() ? note : former.front()).text =
                     text.toStdString();
               session_.notebook().change("note", changes);
             });
}

void NoteController::toggleHighlight() {
  if (!session_.selection())
    return banner_.showBriefly("Select a block, instruction, node, unit, edge or range first.");
  trace::NoteChanges changes{.removed = notesHere()};
  std::erase_if(changes.removed,
                [](const trace::Note &one) { return one.kind != Kind::Highlight; });
  if (changes.empty())
    changes.added = {newNote(session_.selection(), Kind::Highlight)};
  session_.notebook().change("highlight", changes);
}

void NoteController::beginArrow() {
  arrowFrom_ = session_.selection();
  // A banner would move the picture from under the pointer.
  QToolTip::showText(QCursor::pos(),
                     arrowFrom_ ? "Click what the arrow points at, or press Esc."
                                : "Select where the arrow starts first.",
                     &window_);
}

void NoteController::finishArrow() {
  const std::optional<views::Thing> &head = session_.selection();
  if (!arrowFrom_ || !head || head == arrowFrom_)
    return;
  trace::Note arrow = newNote(std::exchange(arrowFrom_, std::nullopt), Kind::Arrow);
  arrow.to = views::targetOf(*head, session_.cursor()->timeline());
  if (arrow.on && arrow.to)
    session_.notebook().change("arrow", {.added = {arrow}});
}

void NoteController::makeLesson() {
  if (document_.isBranched())
    return banner_.showNotice("To teach an experiment, save its trace and open that.");
  if (isStream(document_.shown().input))
    return banner_.showNotice("A lesson needs a file. Save the trace, and open that.");
  views::Lesson lesson = views::lessonFrom(session_.notes(), session_.cursor()->sharedTimeline());
  if (lesson.stops.empty())
    return banner_.showNotice("A lesson stops at each bookmark and note of this function, and it "
                              "has none. Press B or A at a step.");
  const RecordOptions options = document_.shown();
  if (!document_.showsSavedTrace())
    lesson.flags = options.flags;
  lesson.title = QFileInfo(options.input).completeBaseName();
  lesson.hidesDebug = !session_.preferences().showDebug;
  askForTitles(window_, lesson, [this, input = options.input](const views::Lesson &titled) {
    saveLesson(titled, input);
  });
}

void NoteController::saveLesson(const views::Lesson &lesson, const QString &input) {
  askWhereToSave(
      banner_, "Save the lesson", QFileInfo(input).completeBaseName() + ".cglesson",
      {"cglens lesson (*.cglesson)"}, [this, lesson, input](const QString &path) {
        views::Lesson placed = lesson;
        placed.input =
            isUnpacked(input)
                ? views::ExamplePrefix + QFileInfo(input).fileName()
                : QFileInfo(path).dir().relativeFilePath(QFileInfo(input).absoluteFilePath());
        writeFile(path, textOf(placed).toUtf8());
        QTimer::singleShot(0, this, [this, path] {
          banner_.showNotice("Saved " + path + ". It is plain text, to edit as you like.");
          banner_.offer("Present it",
                        [this, path] { presentLesson(path, session_.preferences(), banner_); });
        });
        return QString();
      });
}

} // namespace cglens::app
