#include "tests/support/window_driver.h"

#include "views/canvas/graph_picture.h"

#include <QAbstractItemView>
#include <QApplication>
#include <QBuffer>
#include <QDialog>
#include <QLineEdit>
#include <QPlainTextEdit>
#include <QSvgGenerator>
#include <QTest>
#include <QTextBrowser>
#include <QXmlStreamReader>

namespace cglens::test {

WindowDriver::WindowDriver() {
  window_.resize(1500, 940);
  window_.show();
  REQUIRE(QTest::qWaitForWindowActive(&window_));
}

const replay::Cursor &WindowDriver::cursor() {
  REQUIRE(window_.session().cursor() != nullptr);
  return *window_.session().cursor();
}

void WindowDriver::waitUntil(const std::function<bool()> &done) {
  constexpr int GiveUpMilliseconds = 120'000;
  REQUIRE(QTest::qWaitFor(done, GiveUpMilliseconds));
}

void WindowDriver::settle() {
  waitUntil(
      [this] { return !window_.document().isRecording() && window_.workspace().isCurrent(); });
}

void WindowDriver::openAtEnd(const QString &path, const QStringList &flags) {
  window_.open({path, flags});
  settle();
}

void WindowDriver::open(const QString &path, const QStringList &flags) {
  const QString former = window_.document().shown().input;
  openAtEnd(path, flags);
  if (const replay::Cursor *now = window_.session().cursor();
      now != nullptr && former != path && now->index() == now->timeline().last() &&
      views::endsInAssembly(now->timeline()))
    window_.session().moveTo(0);
  settle();
}

void pressIn(QWidget &window, const char *keys) {
  window.activateWindow();
  // Qt calls a window active while one of its dialogs is, and would give that the keys.
  REQUIRE(QTest::qWaitFor([&] { return QApplication::activeWindow() == window.window(); }));
  QTest::keySequence(&window, QKeySequence(keys));
}

void clickOn(views::Canvas &canvas, const views::Thing &thing, Qt::KeyboardModifiers modifiers) {
  REQUIRE(canvas.picture() != nullptr);
  const auto rect = canvas.picture()->rectOf(thing);
  REQUIRE(rect);
  canvas.reveal(*rect);
  const QPointF inside(std::min(30.0, rect->width() / 2), std::min(9.0, rect->height() / 2));
  QTest::mouseClick(canvas.viewport(), Qt::LeftButton, modifiers,
                    canvas.toViewport(rect->topLeft() + inside).toPoint());
}

QString textOfXml(const QByteArray &xml) {
  QStringList runs;
  QXmlStreamReader reader(xml);
  while (!reader.atEnd())
    if (reader.readNext() == QXmlStreamReader::StartElement && reader.name() == u"text")
      runs << reader.readElementText();
  REQUIRE(!reader.hasError());
  return runs.join('\n');
}

void WindowDriver::press(const char *keys) {
  pressIn(window_, keys);
  settle();
}

void WindowDriver::trigger(const QString &text) {
  auto *action = window_.findChild<QAction *>(text);
  REQUIRE(action != nullptr);
  action->trigger();
  settle();
}

void WindowDriver::answer(const QString &text) {
  auto *dialog = qobject_cast<QDialog *>(QApplication::activeModalWidget());
  REQUIRE(dialog != nullptr);
  // A file dialog selects a file that has the name which it offers. Typing would clear that.
  if (auto *files = dialog->findChild<QAbstractItemView *>("listView"))
    files->clearSelection();
  if (auto *lines = dialog->findChild<QPlainTextEdit *>())
    lines->setPlainText(text);
  else if (auto *line = dialog->findChild<QLineEdit *>())
    line->setText(text);
  dialog->accept();
  settle();
}

void WindowDriver::click(QWidget *widget) {
  REQUIRE(widget != nullptr);
  QTest::mouseClick(widget, Qt::LeftButton);
  settle();
}

void WindowDriver::click(views::View view, const views::Thing &thing) {
  views::Canvas &canvas = window_.workspace().paneOf(view).canvas();
  REQUIRE(window_.workspace().paneOf(view).view() == view);
  clickOn(canvas, thing);
  settle();
}

void WindowDriver::doubleClick(views::View view, const views::Thing &thing) {
  views::Canvas &canvas = window_.workspace().paneOf(view).canvas();
  REQUIRE(window_.workspace().paneOf(view).view() == view);
  const QRectF rect = canvas.picture()->rectOf(thing).value_or(QRectF());
  REQUIRE(!rect.isNull());
  canvas.reveal(rect);
  QTest::mouseDClick(canvas.viewport(), Qt::LeftButton, {},
                     canvas.toViewport(rect.topLeft() + QPointF(40, 8)).toPoint());
  settle();
}

const std::vector<views::Row> &WindowDriver::rows(views::View view) {
  REQUIRE(window_.workspace().paneOf(view).view() == view);
  const auto *sheet =
      dynamic_cast<const views::Sheet *>(window_.workspace().paneOf(view).canvas().picture());
  REQUIRE(sheet != nullptr);
  std::ranges::copy(sheet->rows().all(), std::back_inserter(rowsSeen_.emplace_back()));
  return rowsSeen_.back();
}

bool WindowDriver::isInSight(views::View view, const views::Thing &thing) {
  REQUIRE(window_.workspace().paneOf(view).view() == view);
  const views::Canvas &canvas = window_.workspace().paneOf(view).canvas();
  return canvas.picture()->rectOf(thing).value_or(QRectF()).intersects(canvas.visibleRect());
}

void WindowDriver::stepTo(std::string_view kind) {
  do {
    REQUIRE(cursor().index() < cursor().timeline().last());
    press("Right");
  } while (cursor().step().kind() != kind);
}

QStringList WindowDriver::painted(views::View view) {
  REQUIRE(window_.workspace().paneOf(view).view() == view);
  const views::Picture *picture = window_.workspace().paneOf(view).canvas().picture();
  REQUIRE(picture != nullptr);
  QBuffer buffer;
  QSvgGenerator generator;
  generator.setOutputDevice(&buffer);
  QPainter painter(&generator);
  picture->paint(
      {painter, window_.session().theme(), window_.session().highlight(), picture->bounds()});
  painter.end();

  QStringList runs;
  for (QXmlStreamReader xml(buffer.data()); !xml.atEnd();)
    if (xml.readNext() == QXmlStreamReader::StartElement && xml.name() == u"text")
      runs << xml.readElementText().trimmed();
  return runs;
}

const views::Graph &graphOf(WindowDriver &driver) {
  const auto *picture = dynamic_cast<const views::GraphPicture *>(
      driver.window().workspace().firstPane().canvas().picture());
  REQUIRE(picture != nullptr);
  return picture->graph();
}

const views::Card &cardOf(WindowDriver &driver, const QString &title) {
  const auto card = std::ranges::find(graphOf(driver).cards, title, &views::Card::title);
  REQUIRE(card != graphOf(driver).cards.end());
  return *card;
}

QStringList opcodesOf(const views::Card &card) {
  QStringList opcodes;
  for (const views::Line &line : card.lines)
    opcodes << line.opcode;
  return opcodes;
}

QStringList linksOf(WindowDriver &driver, views::LinkStyle style) {
  const views::Graph &graph = graphOf(driver);
  QStringList links;
  for (const views::Link &link : graph.links)
    if (link.style == style && !link.absent)
      links << QStringList{graph.cards[link.from].title, graph.cards[link.to].title, link.label}
                   .join(' ')
                   .trimmed();
  links.sort();
  return links;
}

QString WindowDriver::paneText(const QString &name) {
  for (const QTextBrowser *pane : window_.findChildren<QTextBrowser *>())
    if (pane->accessibleName() == name)
      return pane->toPlainText();
  FAIL("no such pane");
  return {};
}

} // namespace cglens::test
