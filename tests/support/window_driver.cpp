#include "tests/support/window_driver.h"

#include "views/canvas/graph_picture.h"

#include <QBuffer>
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
  waitUntil([this] {
    return !window_.document().isRecording() && window_.workspace().graphs().isCurrent() &&
           window_.workspace().sheets().isCurrent();
  });
}

void WindowDriver::open(const QString &path, const QStringList &flags) {
  window_.open({path, flags});
  settle();
}

void WindowDriver::press(const char *keys) {
  window_.activateWindow();
  REQUIRE(QTest::qWaitForWindowActive(&window_));
  QTest::keySequence(&window_, QKeySequence(keys));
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
  const auto rect = canvas.picture()->rectOf(thing);
  REQUIRE(rect);
  canvas.reveal(*rect);
  QTest::mouseClick(canvas.viewport(), Qt::LeftButton, {},
                    canvas.toViewport(rect->topLeft() + QPointF(30, 9)).toPoint());
  settle();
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
      driver.window().workspace().graphs().canvas().picture());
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
