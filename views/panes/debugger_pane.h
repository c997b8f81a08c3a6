// Lists of places to go: findings, breakpoints, the results of a search, notes, and LLVM's remarks.
#pragma once

#include "views/debugger.h"
#include "views/panes/pane.h"
#include "views/step_search.h"

#include <QComboBox>
#include <QLineEdit>
#include <QListWidget>
#include <QToolButton>

namespace cglens::views {

class DebuggerPane : public Pane {
  Q_OBJECT

public:
  enum class Tab : std::uint8_t { Findings, Breakpoints, Search, Notes, Remarks };

  DebuggerPane(Session &session, Debugger &debugger);

  /// Gives its line, if it has one, the keyboard.
  void showTab(Tab tab);
  bool isSearching() const { return search_.isRunning(); }

private:
  Tab tab() const { return static_cast<Tab>(tabs_->currentIndex()); }
  void refresh();
  void fill();
  void listFindings();
  void listNotes();
  void listRemarks();
  void goToNote(const trace::Note &note);
  void offerToRemove(QPoint position);
  void submit();
  void choose(const QListWidgetItem *item);
  QListWidgetItem *addRow(replay::StepIndex step, const QString &text);

  Session &session_;
  Debugger &debugger_;
  StepSearch search_;
  std::vector<std::pair<replay::StepIndex, QString>> results_;
  std::vector<trace::Note> listed_;
  QComboBox *tabs_;
  QLineEdit *line_;
  QListWidget *list_;
  PlainLabel *hint_;
  QToolButton *unproven_;
  QToolButton *close_;
  bool asked_ = false; ///< A person has called it up, so it stays even with nothing in it.
};

} // namespace cglens::views
