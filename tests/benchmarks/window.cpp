// Times the real window.
#include "tests/benchmarks/measures.h"

#include "app/helpers/files.h"
#include "app/helpers/layout_client.h"
#include "engine/replay/navigation.h"
#include "tests/benchmarks/driver.h"
#include "views/canvas/card.h"
#include "views/canvas/graph_picture.h"

#include <QApplication>
#include <QGraphicsSimpleTextItem>
#include <QGraphicsView>
#include <QScrollBar>

#include <iostream>
#include <random>

namespace cglens::test {

namespace {

double seekTime(const std::shared_ptr<const replay::Timeline> &timeline, std::mt19937 &random) {
  replay::Cursor cursor(timeline);
  std::vector<double> times(2000);
  for (double &time : times)
    time = secondsFor([&] { cursor.moveTo(random() % timeline->size()); });
  return quantile(times, 0.99);
}

double frameTime(QWidget &viewport, const std::function<void(int)> &pan) {
  std::vector<double> times(21);
  int frame = 0;
  for (double &time : times)
    time = secondsFor([&] {
      pan(++frame % 2 == 0 ? 9 : -7);
      viewport.repaint();
    });
  return quantile(times, 0.5);
}

views::Graph wholeGraph(const replay::Cursor &cursor, const char *view) {
  return std::get<views::Graph>(views::findView(view)->make(cursor, {}).content);
}

} // namespace

WindowTimes timeWindow(const QString &source, const QString &trace, const QString &largest) {
  const auto firstPicture = [&](const QStringList &functions) {
    std::vector<double> times(3);
    for (double &time : times)
      time = Driver().open(trace, functions);
    return quantile(times, 0.5);
  };
  WindowTimes times{firstPicture({}), firstPicture({largest})};

  Driver driver;
  views::Session &session = driver.window.session();
  driver.act("record", [&] { driver.window.open({source, {"-O2"}}); });
  const auto &functions = session.trace()->functions();
  const trace::FunctionId id =
      std::ranges::max_element(functions, {}, &trace::FunctionEntry::storedBytes)->id;
  driver.act("function", [&] { driver.window.document().openFunction(id); });
  driver.wander(80);
  driver.search("spilled");
  std::mt19937 random(1);
  times.stall = driver.stall;
  times.seek = seekTime(session.cursor()->sharedTimeline(), random);
  return times;
}

Race raceLayout(const QString &source, const char *step, const char *view) {
  Driver driver;
  driver.act("record", [&] { driver.window.open({source, {"-O2"}}); });
  views::Session &session = driver.window.session();
  const double ours = driver.act("layout", [&] {
    session.goTo(replay::findStep(session.cursor()->timeline(), step));
    driver.window.workspace().showView(views::findView(view)->view);
  });
  const layout::Problem problem = problemOf(wholeGraph(*session.cursor(), view));
  QString dot = "digraph { node [shape=box fixedsize=true label=\"\"]\n";
  for (std::size_t index = 0; index < problem.sizes.size(); ++index)
    dot += QString("%1 [width=%2 height=%3]\n")
               .arg(index)
               .arg(problem.sizes[index].x / 72)
               .arg(problem.sizes[index].y / 72);
  for (const layout::Arc arc : problem.arcs)
    dot += QString("%1 -> %2\n").arg(arc.from).arg(arc.to);
  app::writeFile(scratch("whole.dot"), (dot + "}").toUtf8());
  std::cerr << "The " << view << " has " << problem.sizes.size() << " boxes.\n";
  const Cost theirs = costOf({"dot", "-Tplain", scratch("whole.dot")}, 60);
  return {ours, theirs.cpu, theirs.stopped};
}

Race racePanning(const QString &source) {
  Driver driver;
  driver.act("record", [&] { driver.window.open({source, {"-O2"}}, "after:finalize-isel"); });
  const views::Graph graph = wholeGraph(*driver.window.session().cursor(), "cfg");
  // Rows of boxes, so that all of them are in view.
  layout::Geometry grid;
  constexpr std::size_t Columns = 32;
  for (std::size_t index = 0; index < graph.cards.size(); ++index) {
    const std::size_t row = index / Columns;
    grid.centres.push_back(
        {static_cast<double>(index % Columns) * 560, static_cast<double>(row) * 340});
  }
  for (const views::Link &link : graph.links) {
    const layout::Point from = grid.centres[link.from];
    const layout::Point to = grid.centres[link.to];
    grid.curves.push_back(
        {{from, {from.x, from.y + 170}, {to.x, to.y - 170}, {to.x, to.y - 8}}, to});
  }
  const auto picture = std::make_shared<views::GraphPicture>(graph, grid);

  views::Canvas canvas;
  canvas.resize(1400, 900);
  canvas.show();
  canvas.setPicture(picture, "all");
  canvas.fit();
  QApplication::processEvents();
  const double ours =
      frameTime(*canvas.viewport(), [&](int by) { canvas.panBy({static_cast<double>(by), 0}); });

  QGraphicsScene scene;
  for (std::size_t index = 0; index < graph.cards.size(); ++index) {
    QStringList lines{graph.cards[index].title};
    for (const views::Line &line : graph.cards[index].lines)
      lines << line.text.left(68);
    scene.addRect(picture->boxes()[index]);
    scene.addSimpleText(lines.join('\n'), views::font::code())
        ->setPos(picture->boxes()[index].topLeft());
  }
  for (const views::Route &route : picture->routes())
    scene.addPath(route.path);
  QGraphicsView view(&scene);
  view.setRenderHint(QPainter::Antialiasing);
  view.setSceneRect(picture->bounds().adjusted(-9000, 0, 9000, 0));
  view.resize(canvas.size());
  view.scale(canvas.scale(), canvas.scale());
  view.show();
  QApplication::processEvents();
  QScrollBar *bar = view.horizontalScrollBar();
  return {ours, frameTime(*view.viewport(), [&](int by) { bar->setValue(bar->value() + by); })};
}

} // namespace cglens::test
