#include "app/window/editing/edit_controller.h"

#include "app/helpers/files.h"
#include "app/window/files/dialogs.h"
#include "views/source/source_text.h"

namespace cglens::app {

using views::SourceLine;
using views::SourceText;
using views::View;

EditController::EditController(const WindowParts &parts, StartPage &start,
                               std::function<void()> showStartPage)
    : Controller(parts), showStartPage_(std::move(showStartPage)),
      starter_(new EditPanel(session_)), editor_(new EditPanel(session_)) {
  starter_->setObjectName("start editor");
  editor_->setObjectName("source editor");
  for (EditPanel *panel : {starter_, editor_})
    panel->setParent(&workspace_);
  editor_->hide();
  if (canRecord())
    start.setEditor(starter_);
  else
    starter_->hide();
  addActions();
  listen();
}

void EditController::addActions() {
  QMenu &menu = actions_.menu("&File");
  QAction *before = actions_.find("Save the trace…");
  const auto add = [&](const QString &text, const QString &brief, const QList<QKeySequence> &keys,
                       const std::function<void()> &run) {
    QAction *action = actions_.add(nullptr, {text, keys, run, {}, Needs::Trace});
    action->setIconText(brief);
    menu.insertAction(before, action);
    return action;
  };
  edit_ = add("Edit the input", "Edit", {{"F2"}},
              [this] { isEditing() ? endEditing() : void(beginEditing()); });
  save_ = add("Save the text", "Save", {}, [this] { save(); });
  save_->setToolTip("Save the text (Ctrl+S in the editor)");
  discard_ = add("Discard the unsaved text", "Discard", {}, [this] { discard(); });
  menu.insertSeparator(before);
  editor_->addTool(discard_);
  editor_->addTool(save_);
  for (views::ScenePane *pane : {&workspace_.firstPane(), &workspace_.secondPane()}) {
    pane->addTool(
        edit_,
        [this, pane] { return pane->view() == View::Source && !document_.showsSavedTrace(); },
        true);
    connect(pane, &views::ScenePane::coverChanged, this, &EditController::refreshActions);
    connect(&pane->canvas(), &views::Canvas::doubleClicked, this,
            [this](const views::Thing &thing) {
              if (const auto *line = std::get_if<SourceLine>(&thing);
                  line != nullptr && session_.cursor()->timeline().derived<SourceText>().isInput())
                beginEditing(static_cast<int>(line->number));
            });
  }
  connect(actions_.find("Clear the selection"), &QAction::triggered, this,
          &EditController::endEditing);
}

void EditController::listen() {
  for (EditPanel *panel : {starter_, editor_})
    connect(panel, &EditPanel::paused, this, [this, panel] {
      banner_.hide();
      document_.open(panel->draft().options());
    });
  connect(editor_, &EditPanel::draftChanged, this, &EditController::refreshActions);
  connect(&editor_->code(), &CodeEdit::saveRequested, this, &EditController::save);
  connect(&editor_->code(), &CodeEdit::cursorPositionChanged, this, &EditController::followCaret);
  connect(&document_, &Document::opened, this, &EditController::takeOpened);
  connect(&document_, &Document::refused, this, &EditController::takeRefusal);
  connect(&document_, &Document::noticed, this,
          [this](const trace::Notice &notice) { messages_ = views::qt(notice.text); });
  connect(&document_, &Document::failed, this,
          [this](const QString &, const QString &details) { messages_ = details; });
  connect(&document_, &Document::progressed, this, &EditController::showOutcome);
  connect(&session_, &views::Session::functionChanged, this, &EditController::showColours);
  connect(&session_, &views::Session::selectionChanged, this, &EditController::followSelection,
          Qt::QueuedConnection);
}

void EditController::refreshActions() {
  const Draft &draft = editor_->draft();
  const bool unsaved = !draft.input().isEmpty() && draft.isModified();
  save_->setEnabled(unsaved);
  discard_->setEnabled(unsaved && !draft.isPasted());
  edit_->setIconText(isEditing() ? "Done" : unsaved ? "Edit · unsaved" : "Edit");
}

bool EditController::beginEditing(int line) try {
  if (document_.showsSavedTrace() || document_.isBranched())
    throw UserError(document_.isBranched() ? "an experiment is on show"
                                           : "it is a saved trace; open its input instead");
  // The file is read again, unless there is text of this window's to go on with.
  if (editor_->draft().input() != document_.shown().input || !editor_->draft().isModified())
    if (Draft draft(document_.asked());
        draft.input() != editor_->draft().input() || draft.text() != editor_->draft().text())
      editor_->setDraft(std::move(draft));
  workspace_.showView(View::Source);
  if (const replay::Cursor *cursor = session_.cursor();
      line == 0 && cursor != nullptr && editor_->code().textCursor().atStart())
    if (const SourceText &source = cursor->timeline().derived<SourceText>(); source.isInput())
      line = static_cast<int>(
          session_.selected<SourceLine>().value_or(SourceLine{source.start()}).number);
  workspace_.paneOf(View::Source).setCover(editor_);
  editor_->code().goToLine(line);
  editor_->setFocus();
  showColours();
  return true;
} catch (const UserError &error) {
  banner_.showNotice(QString("The input cannot be edited: ") + error.what() + ".");
  return false;
}

void EditController::endEditing() {
  if (isEditing())
    workspace_.paneOf(View::Source).setCover(nullptr);
}

void EditController::takeOpened() {
  const RecordOptions &shown = document_.shown();
  messages_.clear();
  outcomeDue_ = true;
  if (document_.isBranched())
    return endEditing();
  const bool begun = shown.typed && shown.input == starter_->draft().input();
  if (begun)
    editor_->takeFrom(*starter_);
  else if (shown.typed)
    session_.setFormerTrace(shownTrace_);
  if (shown.input == editor_->draft().input()) {
    editor_->draft().setOptions(document_.asked());
  } else if (!shown.typed) {
    endEditing();
    editor_->setDraft({});
  }
  // Once the window has turned to the workspace. An open editor takes a file that has changed.
  if (const bool restored = shown.text && editor_->draft().input().isEmpty();
      begun || restored || (isEditing() && !shown.typed))
    QTimer::singleShot(0, this, [this, restored] {
      if (!beginEditing() || !restored || editor_->draft().isPasted())
        return;
      banner_.showNotice(
          "This is the text that was not saved the last time. The file is as it was.");
      banner_.offer("Discard it", [this] { discard(); });
    });
}

void EditController::takeRefusal(const RecordOptions &options, const QString &details) {
  for (EditPanel *panel : {starter_, editor_})
    if (options.typed && options.input == panel->draft().input() &&
        options.text == panel->draft().options().text) {
      outcomeDue_ = false;
      panel->showOutcome(details, true);
    }
  if (options.typed || !options.text || options.input == document_.shown().input)
    return;
  try {
    starter_->setDraft(Draft(options));
  } catch (const UserError &) {
    return; // The banner has said what is wrong with it.
  }
  showStartPage_();
  starter_->showOutcome(details, true);
  if (isPasted(options.input))
    return;
  banner_.showNotice("The unsaved text of " + QFileInfo(options.input).fileName() +
                     " does not compile. The file is as it was.");
  banner_.offer("Discard the text", [this, options] {
    starter_->setDraft({});
    dropUnsavedText(options.input);
    banner_.hide();
    document_.open(withUnsavedText(options));
  });
}

void EditController::showOutcome() {
  shownTrace_ = session_.sharedTrace();
  refreshActions();
  if (document_.isRecording() || !outcomeDue_ || !shownTrace_ || !editor_->isSettled() ||
      document_.shown().text != editor_->draft().options().text)
    return;
  outcomeDue_ = false;
  const auto &outcome = shownTrace_->outcome();
  editor_->showOutcome(messages_, outcome && outcome->ending == trace::Ending::Crashed);
}

void EditController::showColours() {
  if (!isEditing() || session_.cursor() == nullptr || !editor_->isSettled())
    return;
  const SourceText &source = session_.cursor()->timeline().derived<SourceText>();
  std::map<int, QColor views::Theme::*> colours;
  for (const std::uint32_t line :
       source.isInput() ? source.linesWithCode() : std::vector<std::uint32_t>())
    if (source.colourOf(line) != nullptr)
      colours[static_cast<int>(line)] = source.colourOf(line);
  editor_->code().setColours(colours);
  QTimer::singleShot(0, this, &EditController::followCaret);
}

// While the text differs from what was recorded, its lines are not those of the assembly.
void EditController::followCaret() {
  const replay::Cursor *cursor = session_.cursor();
  if (isEditing() && editor_->code().hasFocus() && editor_->isSettled() && cursor != nullptr &&
      !document_.isRecording() &&
      std::ranges::none_of(editor_->code().diagnostics(), &Diagnostic::isError) &&
      cursor->timeline().derived<SourceText>().isInput())
    session_.select(SourceLine{static_cast<std::uint32_t>(editor_->code().line())});
}

void EditController::followSelection() {
  if (session_.cursor() == nullptr || !session_.selection())
    return;
  const replay::Timeline &timeline = session_.cursor()->timeline();
  const SourceText &source = timeline.derived<SourceText>();
  const std::optional<SourceLine> line = session_.selected<SourceLine>();
  if (!line) {
    if (isEditing() && source.isInput() && !editor_->code().hasFocus())
      editor_->code().goToLine(
          static_cast<int>(source.lineOf(*session_.selection(), session_.cursor()->state())));
    return;
  }
  // A line of another function leads to that one.
  const auto textOf = [&](std::uint32_t number) {
    const auto row = source.rowOf(number);
    return row ? source.row(*row).line.text : QString();
  };
  if (const trace::FunctionId other =
          source.instructionsAt(line->number).empty()
              ? views::functionRound(line->number, textOf, *session_.trace())
              : trace::FunctionId();
      other && other != timeline.function().id && !session_.isLoading())
    document_.openFunction(other, [this, line, name = source.name()] {
      if (session_.cursor()->timeline().derived<SourceText>().name() == name)
        session_.select(line);
    });
}

void EditController::save() {
  const Draft &draft = editor_->draft();
  if (draft.input().isEmpty() || !draft.isModified())
    return;
  if (draft.isPasted() || isUnpacked(draft.input()))
    return askForPath(window_, "Save the text", QFileInfo(draft.input()).fileName(),
                      {"Code (*." + QFileInfo(draft.input()).suffix() + ")"},
                      [this](const QString &path) { saveTo(path); });
  if (!draft.hasConflict())
    return saveTo(draft.input());
  banner_.showNotice(QFileInfo(draft.input()).fileName() +
                     " has changed on disk since this text was begun, so it was not saved.");
  banner_.offer("Overwrite it", [this, path = draft.input()] {
    if (path == editor_->draft().input())
      saveTo(path);
  });
}

void EditController::saveTo(const QString &path) try {
  Draft &draft = editor_->draft();
  const bool moves = path != draft.input();
  draft.save(QString(path));
  refreshActions();
  banner_.showBriefly("Saved " + draft.input());
  if (moves)
    document_.open(draft.options());
} catch (const UserError &error) {
  banner_.showError("Nothing was saved. The text is kept.", error.what());
}

void EditController::discard() {
  if (editor_->draft().isPasted())
    return;
  editor_->draft().discard();
  banner_.hide();
  try {
    // As an edit, so that it can be undone.
    const Draft saved(document_.asked());
    editor_->draft() = saved;
    editor_->code().selectAll();
    editor_->code().insertPlainText(saved.text());
    editor_->code().moveCursor(QTextCursor::Start);
    document_.open(saved.options());
  } catch (const UserError &error) {
    banner_.showError("The file cannot be read again.", error.what());
  }
}

} // namespace cglens::app
