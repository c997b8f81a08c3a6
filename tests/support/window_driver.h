// The real window, worked with keys and clicks, and read back from what it paints.
#pragma once

#include "app/window/main_window.h"
#include "tests/support/tools.h"
#include "views/canvas/sheet.h"

namespace cglens::test {

class WindowDriver {
public:
  WindowDriver();

  app::MainWindow &window() { return window_; }
  const replay::Cursor &cursor();

  /// Each waits until the recording has ended and the pictures are current.
  void openAtEnd(const QString &path, const QStringList &flags = {});
  /// Then goes to the first step, unless the run has failed.
  void open(const QString &path, const QStringList &flags = {});
  void press(const char *keys);
  void click(QWidget *widget);
  void click(views::View view, const views::Thing &thing);
  void doubleClick(views::View view, const views::Thing &thing);
  /// Chooses one of the window's menu items.
  void trigger(const QString &text);
  /// Types into the dialog that is open, and accepts it.
  void answer(const QString &text);
  void settle();
  void waitUntil(const std::function<bool()> &done);

  /// Presses the right arrow until the step is of this kind.
  void stepTo(std::string_view kind);

  /// Every run of text that the view's picture paints. The view must be the one on show.
  QStringList painted(views::View view);
  QString paneText(const QString &name);
  /// Those of a view that is a sheet, and is on show.
  const std::vector<views::Row> &rows(views::View view);
  bool isInSight(views::View view, const views::Thing &thing);

private:
  app::MainWindow window_;
  std::deque<std::vector<views::Row>> rowsSeen_;
};

/// Clicks a thing in any window's canvas.
void clickOn(views::Canvas &canvas, const views::Thing &thing,
             Qt::KeyboardModifiers modifiers = {});
/// Presses keys in any window.
void pressIn(QWidget &window, const char *keys);
QString textOfXml(const QByteArray &xml);

/// Of the graph that is on show.
const views::Graph &graphOf(WindowDriver &driver);
const views::Card &cardOf(WindowDriver &driver, const QString &title);
QStringList opcodesOf(const views::Card &card);
/// Each as "from to label", sorted.
QStringList linksOf(WindowDriver &driver, views::LinkStyle style);

} // namespace cglens::test
