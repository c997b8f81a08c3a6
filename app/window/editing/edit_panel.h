// A draft in a text field, with a foot that says how its last recording went.
#pragma once

#include "app/window/editing/code_edit.h"
#include "app/window/editing/draft.h"
#include "views/panes/pane.h"
#include "views/session.h"

#include <QComboBox>
#include <QTimer>

namespace cglens::app {

class EditPanel : public QWidget {
  Q_OBJECT

public:
  explicit EditPanel(const views::Session &session);
  EditPanel(const EditPanel &) = delete;
  EditPanel &operator=(const EditPanel &) = delete;
  ~EditPanel() override;

  void setDraft(Draft draft);
  /// Takes over the other's text and caret, and leaves that one blank.
  void takeFrom(EditPanel &other);
  /// With all that has been typed so far.
  Draft &draft();
  CodeEdit &code() { return *code_; }
  /// Typing has paused, or no recording is due.
  bool isSettled() const { return !pause_.isActive(); }
  /// Adds a button to the foot.
  void addTool(QAction *action);

  /// What the recorder said of the text as it now is.
  void showOutcome(const QString &messages, bool failed);
  void showStatus(const QString &text, bool alarming = false);

Q_SIGNALS:
  /// The text should be recorded.
  void paused();
  void draftChanged();

private:
  void takeEdit();
  void keep();
  void applyLook();

  const views::Session &session_;
  Draft draft_;
  CodeEdit *code_;
  QComboBox *language_;
  views::PlainLabel *status_;
  QHBoxLayout *foot_;
  QTimer keeping_;
  QTimer pause_;
};

} // namespace cglens::app
