// A text field for code, which looks like the Source view, and shows a compiler's errors at their
// lines.
#pragma once

#include "views/canvas/ink.h"

#include <QPlainTextEdit>

namespace cglens::app {

struct Diagnostic {
  int line = 0; ///< From 1, as is the column.
  int column = 0;
  bool isError = true;
  QString message;
};

/// Those that clang or LLVM gives for a file of that name, and for what it includes.
std::vector<Diagnostic> diagnosticsIn(const QString &messages, const QString &path);

class CodeEdit : public QPlainTextEdit {
  Q_OBJECT

public:
  CodeEdit();

  /// As it is, with no character changed.
  QString text() const;
  void setLook(const views::Theme &theme, views::Tone tone);
  /// These and the colours move with their lines as the text is edited.
  void setDiagnostics(const std::vector<Diagnostic> &diagnostics);
  const std::vector<Diagnostic> &diagnostics() const { return diagnostics_; }
  void setColours(const std::map<int, QColor views::Theme::*> &byLine);
  int line() const { return textCursor().blockNumber() + 1; }
  void goToLine(int line);

Q_SIGNALS:
  void saveRequested();

protected:
  bool event(QEvent *event) override;
  bool eventFilter(QObject *watched, QEvent *event) override;
  void keyPressEvent(QKeyEvent *event) override;
  void paintEvent(QPaintEvent *event) override;
  void resizeEvent(QResizeEvent *event) override;

private:
  class Highlighter;
  void paintGutter();
  void decorate();
  QRectF rectOf(const QTextBlock &block) const;

  const views::Theme *theme_ = &views::Theme::light();
  QWidget *gutter_;
  Highlighter *highlighter_;
  std::vector<Diagnostic> diagnostics_;
  std::vector<QTextCursor> places_; ///< Of the diagnostics.
  std::vector<std::pair<QTextCursor, QColor views::Theme::*>> colours_;
};

} // namespace cglens::app
