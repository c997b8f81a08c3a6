// What the window shows before a file is open: a place to type, examples, and recent files.
#pragma once

#include <QBoxLayout>
#include <QScrollArea>
#include <QTreeWidget>

namespace cglens::app {

/// The SHOWS line of one of the examples that are built in.
QString exampleSummary(const QString &file);

class StartPage : public QScrollArea {
  Q_OBJECT

public:
  StartPage();
  void setRecentFiles(const QStringList &paths);
  /// It takes the keys when the page does.
  void setEditor(QWidget *editor);

Q_SIGNALS:
  void browseRequested();
  /// `kind` is the kind of step to open on, if any.
  void exampleChosen(const QString &file, const QString &kind);
  void fileChosen(const QString &path);

private:
  QLayout *makeHeader();
  QLayout *makeCards();
  QTreeWidget *makeExamples();

  QTreeWidget *recent_;
  QVBoxLayout *editorPlace_;
};

} // namespace cglens::app
