// The list of bookmarks and notes, with those whose thing is gone.
#include "views/panes/debugger_pane.h"

#include "targets/explain.h"

#include <QListWidget>
#include <QMenu>

namespace cglens::views {

namespace {

using Kind = trace::Note::Kind;

QString wordsFor(const trace::Note &note) {
  constexpr std::array Kinds{"Note", "Highlight", "Arrow", "Bookmark"};
  const QString head =
      note.kind == Kind::Text && note.on
          ? qt(note.subject)
          : (Kinds.at(static_cast<std::size_t>(note.kind)) + qt(" " + note.subject)).trimmed();
  return note.text.empty() ? head : head + ": " + qt(note.text);
}

const trace::FunctionEntry *functionOf(const trace::Note &note, const trace::Reader &trace) {
  for (const trace::FunctionEntry &function : trace.functions())
    if (function.info.name == note.step.function)
      return &function;
  return nullptr;
}

} // namespace

void DebuggerPane::listNotes() {
  listed_.clear();
  const auto addElsewhere = [&](const trace::Note &note, const QString &where, bool gone) {
    (new QListWidgetItem(where + "\n" + wordsFor(note), list_))
        ->setForeground(gone ? session_.theme().amber : session_.theme().dim);
  };
  replay::Cursor cursor(session_.cursor()->sharedTimeline());
  for (const PlacedNote &one : session_.notes()) {
    listed_.push_back(one.note);
    if (one.isOrphan()) {
      addElsewhere(one.note, "Not in this recording · " + qt(one.note.step.pass), true);
    } else {
      cursor.moveTo(one.step.value_or(0));
      addRow(cursor.index(), one.note.kind == Kind::Bookmark ? qt(targets::explain(cursor).title)
                                                             : wordsFor(one.note));
    }
  }
  for (const trace::Note &note : session_.notebook().notes())
    if (note.step.function != cursor.timeline().info().name) {
      const trace::FunctionEntry *function = functionOf(note, *session_.trace());
      addElsewhere(listed_.emplace_back(note),
                   function != nullptr ? "In " + qt(function->info.demangled)
                                       : "Not in this recording · " + qt(note.step.function),
                   function == nullptr);
    }
  hint_->setText(listed_.empty()
                     ? "B bookmarks this step. A puts a note on the selection, and K highlights it."
                     : "Right-click one to remove it.");
}

void DebuggerPane::goToNote(const trace::Note &note) {
  if (const trace::FunctionEntry *function = functionOf(note, *session_.trace());
      function != nullptr && function->storedBytes > 0 &&
      function->id != session_.cursor()->timeline().function().id)
    return session_.openFunction(function->id, [this, note] { goToNote(note); });
  const auto placed = std::ranges::find(session_.notes(), note, &PlacedNote::note);
  if (placed == session_.notes().end())
    return;
  if (const auto &step = placed->step)
    session_.goTo(*step);
  session_.select(placed->on);
}

void DebuggerPane::offerToRemove(QPoint position) {
  const QListWidgetItem *item = list_->itemAt(position);
  if (tab() != Tab::Notes || item == nullptr)
    return;
  auto *menu = new QMenu(this);
  menu->setAttribute(Qt::WA_DeleteOnClose);
  menu->addAction("Remove", this,
                  [this, note = listed_.at(static_cast<std::size_t>(list_->row(item)))] {
                    session_.notebook().change("removal", {.removed = {note}});
                  });
  menu->popup(list_->viewport()->mapToGlobal(position));
}

} // namespace cglens::views
