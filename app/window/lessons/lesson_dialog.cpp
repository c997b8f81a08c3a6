#include "app/window/lessons/lesson_dialog.h"

#include "views/panes/pane.h"

#include <QDialog>
#include <QDialogButtonBox>
#include <QFormLayout>
#include <QLineEdit>
#include <QScrollArea>

namespace cglens::app {

void askForTitles(QWidget &parent, const views::Lesson &lesson,
                  const std::function<void(const views::Lesson &)> &use) {
  auto *dialog = new QDialog(&parent);
  dialog->setAttribute(Qt::WA_DeleteOnClose);
  dialog->setWindowTitle("Make a lesson");
  auto *fields = new QWidget;
  auto *form = new QFormLayout(fields);
  const auto edited = std::make_shared<views::Lesson>(lesson);
  const auto addTitle = [&](const QString &label, QString &title) {
    auto *line = new QLineEdit(title);
    line->setPlaceholderText(title);
    line->setAccessibleName(label);
    QObject::connect(line, &QLineEdit::textChanged, dialog, [line, &title](const QString &text) {
      title = text.trimmed().isEmpty() ? line->placeholderText() : text.simplified();
    });
    form->addRow(label, line);
  };
  addTitle("Lesson", edited->title);
  for (int number = 0; views::Stop &stop : edited->stops) {
    addTitle(QString("Stop %1").arg(++number), stop.title);
    auto *words = new views::PlainLabel(
        "faint", (stop.question.isEmpty() ? stop.prose : stop.question).simplified().left(200));
    words->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    form->addRow(QString(), words);
    if (stop.question.isEmpty())
      continue;
    auto *hint = new QLineEdit;
    hint->setPlaceholderText("What to tell someone who clicks the wrong thing");
    hint->setAccessibleName(QString("Hint %1").arg(number));
    QObject::connect(hint, &QLineEdit::textChanged, dialog, [&stop](const QString &text) {
      stop.wrong = text.trimmed().isEmpty()
                       ? QStringList()
                       : QStringList{text.simplified().replace(views::Divider, " ⇒ ")};
    });
    form->addRow(QString(), hint);
  }
  auto *scroll = new QScrollArea;
  scroll->setWidget(fields);
  scroll->setWidgetResizable(true);
  scroll->setFrameShape(QFrame::NoFrame);
  auto *buttons = new QDialogButtonBox(QDialogButtonBox::Save | QDialogButtonBox::Cancel);
  auto *stack = new QVBoxLayout(dialog);
  stack->addWidget(scroll);
  stack->addWidget(buttons);
  QObject::connect(buttons, &QDialogButtonBox::accepted, dialog, &QDialog::accept);
  QObject::connect(buttons, &QDialogButtonBox::rejected, dialog, &QDialog::reject);
  QObject::connect(dialog, &QDialog::accepted, &parent, [edited, use] { use(*edited); });
  dialog->resize(620, std::min(fields->sizeHint().height() + 80, 560));
  dialog->open();
}

} // namespace cglens::app
