#include "app/window/notes/note_dialog.h"

#include "views/panes/pane.h"

#include <QDialog>
#include <QDialogButtonBox>
#include <QKeyEvent>
#include <QPlainTextEdit>

namespace cglens::app {

namespace {

class NoteEdit : public QPlainTextEdit {
protected:
  void keyPressEvent(QKeyEvent *event) override {
    if (event->key() != Qt::Key_Return && event->key() != Qt::Key_Enter)
      QPlainTextEdit::keyPressEvent(event);
    else if (event->modifiers().testFlag(Qt::ShiftModifier))
      insertPlainText("\n");
    else
      event->ignore(); // The dialog takes it.
  }
};

} // namespace

void askForNote(QWidget &parent, const QString &subject, const QString &former,
                const std::function<void(const QString &)> &use) {
  auto *dialog = new QDialog(&parent);
  dialog->setAttribute(Qt::WA_DeleteOnClose);
  dialog->setWindowTitle("Note");
  auto *edit = new NoteEdit;
  edit->setAccessibleName("Note");
  edit->setTabChangesFocus(true);
  edit->setPlainText(former);
  edit->selectAll();
  auto *buttons = new QDialogButtonBox(QDialogButtonBox::Ok | QDialogButtonBox::Cancel);
  auto *foot = new QHBoxLayout;
  foot->addWidget(new views::PlainLabel(
                      "faint", "Shift+Enter begins a line. End with ? to ask for this thing."),
                  1);
  foot->addWidget(buttons);
  auto *stack = new QVBoxLayout(dialog);
  stack->addWidget(new views::PlainLabel("", subject));
  stack->addWidget(edit);
  stack->addLayout(foot);
  QObject::connect(buttons, &QDialogButtonBox::accepted, dialog, &QDialog::accept);
  QObject::connect(buttons, &QDialogButtonBox::rejected, dialog, &QDialog::reject);
  QObject::connect(dialog, &QDialog::accepted, &parent,
                   [edit, use] { use(edit->toPlainText().trimmed()); });
  dialog->resize(560, 180);
  dialog->open();
}

} // namespace cglens::app
