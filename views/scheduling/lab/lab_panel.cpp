#include "views/scheduling/lab/lab_panel.h"

#include "views/experiments/lab_controls.h"

#include <QTimer>

namespace cglens::views {

LabPanel::LabPanel(Session &session, LabModel &model)
    : Pane("Lab"), session_(session), model_(model),
      clusters_(new QCheckBox("Cluster neighbouring loads")),
      cpu_(new QCheckBox("Use the CPU's latencies")), direction_(new QComboBox),
      unit_(new QComboBox), latency_(new QSpinBox), ready_(new QListWidget) {
  auto *stack = new QVBoxLayout;
  stack->setContentsMargins(11, 2, 11, 10);
  stack->setSpacing(5);
  body().addLayout(stack);
  addSettings(*stack);
  addSchedulers(*stack);

  addSection(*stack, "ORDERS: CHOOSE ONE TO SEE IT");
  results_ = resultTable({"", "Cycles", "Stalls", "Peak"},
                         [this](std::size_t row) { model_.choose(row); });
  stack->addWidget(results_, 1);
  compile_ = labButton("Compile with this order", [this] { Q_EMIT compileRequested(); });
  stack->addWidget(compile_);
  connect(&model, &LabModel::changed, this, &LabPanel::refresh);
  refresh();
}

void LabPanel::addSettings(QVBoxLayout &stack) {
  addSection(stack, "UNITS");
  clusters_->setEnabled(!model_.subject().build({}).clusters.empty());
  clusters_->setToolTip(clusters_->isEnabled() ? "" : "This region has no loads to cluster.");
  const std::optional<trace::LatencySource> source = model_.subject().cpuLatencySource();
  cpu_->setEnabled(source.has_value());
  cpu_->setToolTip(
      !source ? "This trace does not hold them. Record its input again."
      : source == trace::LatencySource::Default
          ? "LLVM has no model of this CPU, so these are its defaults. -mcpu names another."
          : "What LLVM's model of the CPU gives each instruction. The DAG's own "
            "scheduler may not have asked for them.");
  if (source == trace::LatencySource::Default)
    cpu_->setText("Use LLVM's default latencies");
  for (QCheckBox *box : {clusters_, cpu_}) {
    connect(box, &QCheckBox::clicked, this, [this] {
      model_.setSettings({clusters_->isChecked(), model_.settings().latencies, cpu_->isChecked()});
    });
    stack.addWidget(box);
    if (!model_.subject().isDag())
      box->hide();
  }

  unit_->setAccessibleName("Unit whose latency to change");
  unit_->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
  unit_->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Fixed);
  latency_->setAccessibleName("Latency");
  latency_->setRange(0, LabModel::MostLatency);
  latency_->setKeyboardTracking(false);
  connect(unit_, &QComboBox::activated, this, &LabPanel::showLatency);
  connect(latency_, &QSpinBox::valueChanged, this, [this](int latency) {
    lab::Settings settings = model_.settings();
    settings.latencies[lab::keyOf(model_.attempt().problem().units().at(
        static_cast<std::size_t>(unit_->currentIndex())))] = static_cast<std::uint32_t>(latency);
    model_.setSettings(settings);
  });
  stack.addLayout(controlRow({new QLabel("Latency of"), unit_, latency_}));
}

void LabPanel::addSchedulers(QVBoxLayout &stack) {
  addSection(stack, "BY HAND: CLICK A READY UNIT");
  direction_->setAccessibleName("Direction");
  direction_->addItems({"Top-down", "Bottom-up"});
  connect(direction_, &QComboBox::currentIndexChanged, this,
          [this](int index) { model_.setTopDown(index == 0); });
  undo_ = labButton("Undo", [this] { model_.undo(); });
  stack.addLayout(
      controlRow({direction_, undo_, labButton("Restart", [this] { model_.restart(); })}));
  ready_->setAccessibleName("Ready units");
  ready_->setMinimumHeight(50);
  for (const auto signal : {&QListWidget::itemClicked, &QListWidget::itemActivated})
    connect(ready_, signal, this, [this](const QListWidgetItem *item) {
      QTimer::singleShot(0, this, [this, unit = item->data(Qt::UserRole).toUInt()] {
        model_.pick(trace::UnitNumber(unit));
      });
    });
  stack.addWidget(ready_, 1);
  clone_ = labButton("Clone", [this] { model_.take(lab::WayOut::Clone); });
  copy_ = labButton("Copy", [this] { model_.take(lab::WayOut::Copy); });
  stack.addLayout(controlRow({clone_, copy_}));

  addSection(stack, "LIST SCHEDULING, BY");
  stack.addLayout(
      controlRow({labButton("Source", [this] { model_.finish(lab::Rule::SourceOrder); }),
                  labButton("Critical path", [this] { model_.finish(lab::Rule::CriticalPath); }),
                  labButton("Pressure", [this] { model_.finish(lab::Rule::RegisterPressure); })}));
  addSection(stack, "EXACT SEARCH, FOR");
  stack.addLayout(
      controlRow({labButton("Fewest cycles", [this] { model_.search(lab::Goal::Cycles); }),
                  labButton("Least pressure", [this] { model_.search(lab::Goal::Pressure); })}));
}

void LabPanel::showSettings() {
  const QSignalBlocker quiet(direction_);
  direction_->setCurrentIndex(model_.attempt().board().isTopDown() ? 0 : 1);
  clusters_->setChecked(model_.settings().clusters);
  cpu_->setChecked(model_.settings().cpuLatencies);
}

void LabPanel::showLatency() {
  const QSignalBlocker quiet(latency_);
  latency_->setValue(static_cast<int>(model_.attempt()
                                          .problem()
                                          .units()
                                          .at(static_cast<std::size_t>(unit_->currentIndex()))
                                          .latency));
}

void LabPanel::refresh() {
  const lab::Attempt &attempt = model_.attempt();
  const lab::Board &board = attempt.board();
  const replay::Cursor latest(session_.cursor()->sharedTimeline(), SIZE_MAX);
  const int chosen = std::max(0, unit_->currentIndex());
  unit_->clear();
  ready_->clear();
  for (const trace::Unit &unit : attempt.problem().units()) {
    const QString name = qt(latest.names().unit(unit.number));
    if (unit.copy.empty())
      unit_->addItem(name);
    if (board.isReady(unit.number))
      (new QListWidgetItem(name + (board.mayPick(unit.number)
                                       ? QString(" · stall %1 · %2 live")
                                             .arg(board.stallOf(unit.number))
                                             .arg(board.liveAfter(unit.number))
                                       : " · blocked"),
                           ready_))
          ->setData(Qt::UserRole, std::uint32_t{unit.number});
  }
  unit_->setCurrentIndex(std::min(chosen, unit_->count() - 1));
  ready_->setCurrentRow(0);
  showSettings();
  showLatency();

  const std::vector<lab::WayOut> ways = attempt.waysOut();
  undo_->setEnabled(model_.canUndo());
  clone_->setVisible(ways.size() > 1);
  copy_->setVisible(!ways.empty());
  const QString obstacle =
      !board.isComplete() ? "Pick every unit first."
      : attempt.hasAddedUnits()
          ? "An order with a clone or a copy cannot be forced: LLVM makes those itself."
          : "";
  compile_->setEnabled(obstacle.isEmpty());
  compile_->setToolTip(obstacle);

  QList<QStringList> rows;
  const auto add = [&](const QString &name, const lab::Score &score) {
    rows << QStringList{name, QString::number(score.cycles), QString::number(score.stalls),
                        QString::number(score.pressure)};
  };
  for (const LabModel::Result &result : model_.results())
    add(result.name, result.score);
  if (model_.chosen() == model_.results().size() && !board.picks().empty())
    add(QString("So far: %1 of %2").arg(board.picks().size()).arg(attempt.problem().size()),
        board.score());
  fillResults(*results_, rows, model_.chosen());
}

} // namespace cglens::views
