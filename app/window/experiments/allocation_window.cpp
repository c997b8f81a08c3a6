#include "app/window/experiments/allocation_window.h"

#include "app/window/experiments/attempt_menu.h"
#include "engine/lab/no_subject.h"
#include "views/panes/legend_strip.h"
#include "views/registers/lab/allocation_panel.h"

#include <QMenuBar>
#include <QSplitter>

namespace cglens::app {

using views::qt;

/// A picture that no step of a session makes.
class AllocationWindow::Board : public views::Pane {
public:
  Board(const QString &title, const views::Session &session)
      : Pane(title), session_(session), heading_(new views::PlainLabel("faint")),
        canvas_(new views::Canvas), legend_(new views::LegendStrip(session)) {
    heading_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    heading_->setContentsMargins(8, 0, 0, 0);
    bar().addWidget(heading_, 100);
    body().addWidget(canvas_, 1);
    body().addWidget(legend_);
  }

  void display(views::Scene scene, const views::Highlight &highlight) {
    scene_ = std::move(scene);
    highlight_ = highlight;
    heading_->setText(scene_.heading);
    legend_->setLegend(scene_.legend);
    canvas_->setLook(session_.theme(), {});
    canvas_->setPicture(picture(), scene_.subject);
    canvas_->setLook(session_.theme(), highlight);
  }

  views::Canvas &canvas() { return *canvas_; }
  const views::Scene &scene() const { return scene_; }
  const views::Highlight &highlight() const { return highlight_; }
  std::shared_ptr<const views::Picture> picture() const {
    return std::get<std::shared_ptr<const views::Picture>>(scene_.content);
  }

private:
  const views::Session &session_;
  views::PlainLabel *heading_;
  views::Canvas *canvas_;
  views::LegendStrip *legend_;
  views::Scene scene_;
  views::Highlight highlight_;
};

AllocationWindow::AllocationWindow(std::shared_ptr<const views::AllocationSubject> subject,
                                   replay::StepIndex step, const views::Preferences &preferences,
                                   QWidget *parent)
    : QMainWindow(parent), model_(std::move(subject), step), banner_(new Banner),
      title_(new views::PlainLabel("card-title")), sentence_(new views::PlainLabel),
      graph_(new Board("Interference", session_)), ranges_(new Board("Registers", session_)) {
  session_.setPreferences(preferences);
  const QString function = qt(model_.cursor().timeline().info().demangled);
  setWindowTitle("Experiment · allocating " + function + " – cglens");
  resize(parent->size());

  auto *pictures = new QSplitter;
  pictures->addWidget(graph_);
  pictures->addWidget(ranges_);
  pictures->setSizes({3900, 6100});
  sentence_->setWordWrap(true);
  sentence_->setAlignment(Qt::AlignTop);
  sentence_->setFixedHeight(2 * sentence_->fontMetrics().lineSpacing() + 4);
  auto *work = new QWidget;
  auto *column = new QVBoxLayout(work);
  column->setContentsMargins(4, 2, 0, 0);
  column->setSpacing(3);
  column->addWidget(title_);
  column->addWidget(sentence_);
  column->addWidget(pictures, 1);
  auto *columns = new QSplitter;
  columns->addWidget(new views::AllocationPanel(model_, session_.theme()));
  columns->addWidget(work);
  columns->setSizes({2500, 7500});
  auto *centre = new QWidget;
  auto *stack = new QVBoxLayout(centre);
  stack->setContentsMargins(8, 2, 8, 8);
  stack->addWidget(new views::PlainLabel(
      "experiment", "An experiment on " + function +
                        ". The live ranges are LLVM's, and these allocators are cglens's own."));
  stack->addWidget(banner_);
  stack->addWidget(columns, 1);
  setCentralWidget(centre);

  addKeys();
  for (Board *board : {graph_, ranges_})
    connect(&board->canvas(), &views::Canvas::clicked, this, &AllocationWindow::choose);
  connect(&model_, &views::AllocationModel::changed, this, &AllocationWindow::refresh);
  refresh();
  graph_->canvas().setFocus();
}

// The panes hold on to the session and the model, which as members would go before them.
AllocationWindow::~AllocationWindow() { delete centralWidget(); }

views::Canvas &AllocationWindow::graphCanvas() { return graph_->canvas(); }

void AllocationWindow::addKeys() {
  QMenu *menu = menuBar()->addMenu("&Lab");
  const auto add = [&](const QString &text, const QKeySequence &key,
                       const std::function<void()> &run) { menu->addAction(text, key, this, run); };
  add("Step backwards", {"Left"},
      [this] { model_.seek(std::max<std::size_t>(model_.position(), 1) - 1); });
  add("Step", {"Right"}, [this] { model_.seek(model_.position() + 1); });
  add("First step", {"Home"}, [this] { model_.seek(0); });
  add("Last step", {"End"}, [this] { model_.seek(SIZE_MAX); });
  menu->addSeparator();
  add("Select the next range", {"N"}, [this] { selectNext(1); });
  add("Select the range before", {"Shift+N"}, [this] { selectNext(-1); });
  add("Spill it", {"S"}, [this] { model_.spill(); });
  add("Clear it", {"Del"}, [this] { model_.clear(); });
  add("Undo", {"Ctrl+Z"}, [this] { model_.undo(); });
  for (lab::Colour colour = 0; colour < 9; ++colour)
    addAction(QString(), QKeySequence(QString::number(colour + 1)), this,
              [this, colour] { model_.colour(colour); });
  add("Fit the graph", {"F"}, [this] { graph_->canvas().fit(); });
  menu->addSeparator();
  const QString name = qt(model_.cursor().timeline().info().name);
  addAttemptActions(
      *menu, *banner_, name + "-colouring", [this] { return model_.savedAttempt(); },
      [this](const QString &path) { model_.openAttempt(path); });
  add("Export the graph…", {"Ctrl+E"},
      [this, name] { exporter_.save(snapshotOf(*graph_), name + "-graph.svg"); });
  add("Export the registers…", {"Ctrl+Shift+E"},
      [this, name] { exporter_.save(snapshotOf(*ranges_), name + "-registers.svg"); });
  add("Copy the graph", {"Ctrl+C"}, [this] { exporter_.copy(snapshotOf(*graph_)); });
  add("Copy the registers", {"Ctrl+Shift+C"}, [this] { exporter_.copy(snapshotOf(*ranges_)); });
  add("Close", {"Ctrl+W"}, [this] { close(); });
}

// An instruction stands for the range that it writes.
void AllocationWindow::choose(const std::optional<views::Thing> &thing) {
  std::optional<analysis::Value> value;
  if (const auto *own = thing ? std::get_if<analysis::Value>(&*thing) : nullptr)
    value = *own;
  if (const auto *id = thing ? std::get_if<trace::InstructionId>(&*thing) : nullptr)
    for (const trace::Operand &operand : model_.cursor().state()[*id].operands)
      if (!value && operand.is(trace::Operand::Def))
        value = analysis::valueOf(operand);
  model_.select(value && value->kind == analysis::Value::Kind::Virtual
                    ? model_.graph().find(trace::VirtualRegister(value->number))
                    : std::nullopt);
}

void AllocationWindow::selectNext(int by) {
  const std::size_t count = model_.graph().ranges.size();
  const std::optional<std::size_t> now = model_.selected();
  model_.select(now ? (*now + (by > 0 ? 1 : count - 1)) % count : 0);
}

void AllocationWindow::refresh() {
  if (std::exchange(charted_, model_.graphIndex()) != model_.graphIndex() || !chart_)
    chart_.emplace(model_);
  const analysis::Narration told = model_.narration();
  title_->setText(qt(told.title));
  sentence_->setText(qt(told.summary));
  views::Highlight highlight;
  if (const auto range = model_.selected())
    highlight.insert(views::thingOf(model_.graph().ranges[*range]));
  graph_->display(ringScene(model_), highlight);
  if (const std::optional<lab::Clash> &clash = model_.clash()) {
    for (const std::size_t holder : clash->holders)
      highlight.insert(views::thingOf(model_.graph().ranges[holder]));
    if (clash->kind == lab::Clash::Kind::Obstacle)
      highlight.insert(clash->choice->at);
  }
  ranges_->display(chart_->scene(), highlight);
}

views::Snapshot AllocationWindow::snapshotOf(const Board &board) const {
  const trace::Run &run = model_.cursor().timeline().trace().run();
  const std::string method =
      model_.run() == views::AllocationModel::Run::Llvm
          ? "LLVM's allocation"
          : fmt::format("{}, k = {}", titleOf(static_cast<lab::Method>(model_.run())),
                        model_.rules().registers);
  return {.picture = board.picture(),
          .title = "Experiment · " + qt(model_.cursor().timeline().info().demangled) + ": " +
                   title_->text(),
          .summary = sentence_->text(),
          .provenance = views::headingOf(
              {method, board.scene().heading.toStdString(), run.triple, run.cpu, run.compiler()}),
          .legend = board.scene().legend,
          .highlight = board.highlight(),
          .theme = &session_.theme(),
          .cautions = {"An experiment."}};
}

void openAllocationLab(const views::Session &session, views::Worker &worker, Banner &banner) {
  worker.run([&banner, timeline = session.cursor()->sharedTimeline(),
              step = session.cursor()->index(),
              preferences = session.preferences()]() -> views::Worker::Delivery {
    try {
      return [&banner, step, preferences,
              subject = std::make_shared<const views::AllocationSubject>(timeline)] {
        auto *window = new AllocationWindow(subject, step, preferences, banner.window());
        window->setAttribute(Qt::WA_DeleteOnClose);
        window->show();
      };
    } catch (const lab::NoSubject &error) {
      return [&banner, cause = QString(error.what())] { banner.showNotice(cause); };
    }
  });
}

} // namespace cglens::app
