// Times the real window.
#include "tests/benchmarks/measures.h"

#include "app/helpers/files.h"
#include "app/helpers/layout_client.h"
#include "app/window/main_window.h"
#include "engine/replay/navigation.h"
#include "views/canvas/card.h"
#include "views/canvas/graph_picture.h"

#include <QApplication>
#include <QElapsedTimer>
#include <QGraphicsSimpleTextItem>
#include <QGraphicsView>
#include <QLineEdit>
#include <QScrollBar>
#include <QThread>

#include <iostream>
#include <random>

namespace cglens::test {

namespace {

/// Keeps the longest time for which the window's thread did not come back to its events.
class Driver {
public:
  Driver() {
    window.resize(1500, 940);
    window.show();
    QApplication::processEvents();
  }

  void act(const QString &name, const std::function<void()> &action) {
    const auto timed = [&](const std::function<void()> &work) {
      const double took = secondsFor(work);
      if (qEnvironmentVariableIsSet("CGLENS_STALLS") &&
          took * 1000 > qEnvironmentVariableIntValue("CGLENS_STALLS"))
        std::cerr << name.toStdString() << ": " << took * 1000 << " ms\n";
      stall = std::max(stall, took);
    };
    timed(action);
    do {
      QThread::usleep(200);
      timed([] { QApplication::processEvents(); });
    } while (window.document().isRecording() || !window.workspace().isCurrent() ||
             window.workspace().lists().isSearching());
    timed([] { QApplication::processEvents(); });
  }

  app::MainWindow window;
  double stall = 0;
};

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
    for (double &time : times) {
      Driver driver;
      time = secondsFor([&] {
        driver.window.open({.input = trace, .functions = functions});
        app::Workspace &panes = driver.window.workspace();
        while (!driver.window.document().isReady() || !panes.firstPane().isCurrent() ||
               !panes.secondPane().isCurrent()) {
          QApplication::processEvents();
          QThread::usleep(200);
        }
        driver.window.repaint();
      });
    }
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
  const auto timeline = session.cursor()->sharedTimeline();
  const std::vector<replay::StepIndex> passes = timeline->children(std::nullopt);
  std::mt19937 random(1);
  for (int round = 0; round < 80; ++round) {
    const replay::StepIndex step =
        round % 2 == 0 ? random() % timeline->size() : passes[random() % passes.size()];
    const views::ViewInfo &view = views::allViews()[random() % views::allViews().size()];
    const QString place =
        QString(" %1 %2 %3")
            .arg(step)
            .arg(timeline->pass(step).name.c_str(), (*timeline)[step].kind().data());
    driver.act("seek" + place, [&] { session.goTo(step); });
    driver.act(view.name + place, [&] { driver.window.workspace().showView(view.view); });
    driver.act("step" + place,
               [&] { session.step(replay::Direction::Forward, replay::Stride::Into); });
  }
  driver.act("search", [&] {
    driver.window.workspace().lists().showTab(views::DebuggerPane::Tab::Search);
    auto *line = driver.window.findChild<QLineEdit *>("debugger line");
    line->setText("spilled");
    Q_EMIT line->returnPressed();
  });
  times.stall = driver.stall;
  times.seek = seekTime(timeline, random);
  return times;
}

Race raceLayout(const QString &source, const char *step, const char *view) {
  Driver driver;
  driver.act("record", [&] { driver.window.open({source, {"-O2"}}); });
  views::Session &session = driver.window.session();
  const double ours = secondsFor([&] {
    driver.act("layout", [&] {
      session.goTo(replay::findStep(session.cursor()->timeline(), step));
      driver.window.workspace().showView(views::findView(view)->view);
    });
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
