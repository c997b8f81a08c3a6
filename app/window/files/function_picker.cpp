#include "app/window/files/function_picker.h"

#include <QCompleter>
#include <QLineEdit>

namespace cglens::app {

FunctionPicker::FunctionPicker(views::Session &session) : session_(session) {
  setModel(&functions_);
  setEditable(true);
  setInsertPolicy(NoInsert);
  setSizeAdjustPolicy(AdjustToMinimumContentsLengthWithIcon);
  setMinimumContentsLength(26);
  setMaxVisibleItems(24);
  setAccessibleName("Function");
  setToolTip("Function (Ctrl+P to search)");
  lineEdit()->setPlaceholderText("Function");
  completer()->setCompletionMode(QCompleter::PopupCompletion);
  completer()->setFilterMode(Qt::MatchContains);
  connect(this, &QComboBox::activated, this, [this](int row) {
    if (row >= 0 && functions_.item(row)->isEnabled())
      Q_EMIT chosen(trace::FunctionId(itemData(row).toUInt()));
  });
  // Enter on part of a name takes the first function that has it.
  connect(lineEdit(), &QLineEdit::returnPressed, this, [this] {
    if (findText(currentText()) < 0)
      Q_EMIT activated(findText(currentText(), Qt::MatchContains));
  });
  connect(&session, &views::Session::functionChanged, this, [this] {
    if (session_.cursor() == nullptr) { // It is another trace.
      functions_.clear();
      names_.clear();
    }
    showOpenFunction();
  });
}

void FunctionPicker::refresh(bool recording) {
  if (session_.trace() == nullptr)
    return;
  int row = 0;
  for (const trace::FunctionEntry &function : session_.trace()->functions()) {
    if (!function.info.recorded)
      continue;
    if (row == count()) {
      const bool namesake = names_.contains(views::qt(function.info.demangled));
      names_ << views::qt(function.info.demangled);
      addItem(views::qt(function.info.demangled + (namesake ? "  " + function.info.name : "")),
              function.id.index());
    }
    functions_.item(row++)->setEnabled(function.storedBytes > 0 ||
                                       (recording && !function.finished));
  }
  if (!hasFocus())
    showOpenFunction();
}

void FunctionPicker::showOpenFunction() {
  const replay::Cursor *cursor = session_.cursor();
  setCurrentIndex(cursor != nullptr ? findData(cursor->timeline().function().id.index()) : -1);
  setEditText(itemText(currentIndex()));
  lineEdit()->setCursorPosition(0);
}

void FunctionPicker::focusInEvent(QFocusEvent *event) {
  QComboBox::focusInEvent(event);
  QTimer::singleShot(0, lineEdit(), &QLineEdit::selectAll); // After the click has placed the caret.
}

void FunctionPicker::focusOutEvent(QFocusEvent *event) {
  QComboBox::focusOutEvent(event);
  if (event->reason() != Qt::PopupFocusReason)
    showOpenFunction();
}

} // namespace cglens::app
