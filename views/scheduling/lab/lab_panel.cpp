#include "views/scheduling/lab/lab_panel.h"

#include <QHeaderView>
#include <QTimer>
#include <QVBoxLayout>

namespace cglens::views {

namespace {

QHBoxLayout *rowOf(std::initializer_list<QWidget *> widgets) {
  auto *row = new QHBoxLayout;
  for (QWidget *widget : widgets)
    row->addWidget(widget);
  return row;
}

void addSection(QVBoxLayout &stack, const QString &title) {
  stack.addSpacing(6);
  stack.addWidget(new PlainLabel("section", title));
}

} // namespace

LabPanel::LabPanel(Session &session, LabModel &model)
    : Pane("Lab"), session_(session), model_(model),
      clusters_(new QCheckBox("Cluster neighbouring loads")), unit_(new QComboBox),
      latency_(new QSpinBox), ready_(new QListWidget), results_(new QTreeWidget) {
  auto *stack = new QVBoxLayout;
  stack->setContentsMargins(11, 2, 11, 10);
  stack->setSpacing(5);
  body().addLayout(stack);
  addSettings(*stack);
  addSchedulers(*stack);

  addSection(*stack, "ORDERS");
  results_->setHeaderLabels({"", "Cycles", "Stalls", "Peak"});
  results_->setRootIsDecorated(false);
  results_->setFocusPolicy(Qt::NoFocus);
  results_->setSelectionMode(QAbstractItemView::NoSelection);
  results_->setMinimumHeight(70);
  results_->header()->setStretchLastSection(false);
  results_->header()->setSectionResizeMode(QHeaderView::ResizeToContents);
  results_->header()->setSectionResizeMode(0, QHeaderView::Stretch);
  stack->addWidget(results_, 1);
  compile_ = button("Compile with this order", [this] { Q_EMIT compileRequested(); });
  stack->addWidget(compile_);
  connect(&model, &LabModel::changed, this, &LabPanel::refresh);
  refresh();
}

QPushButton *LabPanel::button(const QString &text, const std::function<void()> &run) {
  auto *made = new QPushButton(text);
  made->setObjectName(text);
  made->setFocusPolicy(Qt::TabFocus);
  connect(made, &QPushButton::clicked, this, run);
  return made;
}

void LabPanel::addSettings(QVBoxLayout &stack) {
  addSection(stack, "UNITS");
  clusters_->setChecked(true);
  clusters_->setEnabled(!model_.subject().build({}).clusters.empty());
  clusters_->setToolTip(clusters_->isEnabled() ? "" : "This region has no loads to cluster.");
  connect(clusters_, &QCheckBox::toggled, this,
          [this](bool on) { model_.setSettings({on, model_.settings().latencies}); });
  stack.addWidget(clusters_);

  unit_->setAccessibleName("Unit whose latency to change");
  unit_->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
  unit_->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Fixed);
  latency_->setAccessibleName("Latency");
  latency_->setRange(0, 999);
  latency_->setKeyboardTracking(false);
  connect(unit_, &QComboBox::activated, this, &LabPanel::showLatency);
  connect(latency_, &QSpinBox::valueChanged, this, [this](int latency) {
    lab::Settings settings = model_.settings();
    settings.latencies[lab::keyOf(model_.attempt().problem().units().at(
        static_cast<std::size_t>(unit_->currentIndex())))] = static_cast<std::uint32_t>(latency);
    model_.setSettings(settings);
  });
  stack.addLayout(rowOf({new QLabel("Latency of"), unit_, latency_}));
}

void LabPanel::addSchedulers(QVBoxLayout &stack) {
  addSection(stack, "BY HAND: CLICK A READY UNIT");
  auto *direction = new QComboBox;
  direction->setAccessibleName("Direction");
  direction->addItems({"Top-down", "Bottom-up"});
  connect(direction, &QComboBox::currentIndexChanged, this,
          [this](int index) { model_.setTopDown(index == 0); });
  undo_ = button("Undo", [this] { model_.undo(); });
  stack.addLayout(rowOf({direction, undo_, button("Restart", [this] { model_.restart(); })}));
  ready_->setAccessibleName("Ready units");
  ready_->setMinimumHeight(50);
  for (const auto signal : {&QListWidget::itemClicked, &QListWidget::itemActivated})
    connect(ready_, signal, this, [this](const QListWidgetItem *item) {
      QTimer::singleShot(0, this, [this, unit = item->data(Qt::UserRole).toUInt()] {
        model_.pick(trace::UnitNumber(unit));
      });
    });
  stack.addWidget(ready_, 1);
  clone_ = button("Clone", [this] { model_.take(lab::WayOut::Clone); });
  copy_ = button("Copy", [this] { model_.take(lab::WayOut::Copy); });
  stack.addLayout(rowOf({clone_, copy_}));

  addSection(stack, "LIST SCHEDULING, BY");
  stack.addLayout(
      rowOf({button("Source", [this] { model_.finish(lab::Rule::SourceOrder); }),
             button("Critical path", [this] { model_.finish(lab::Rule::CriticalPath); }),
             button("Pressure", [this] { model_.finish(lab::Rule::RegisterPressure); })}));
  addSection(stack, "EXACT SEARCH, FOR");
  stack.addLayout(
      rowOf({button("Fewest cycles", [this] { model_.search(lab::Goal::Cycles); }),
             button("Least pressure", [this] { model_.search(lab::Goal::Pressure); })}));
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
  showLatency();

  const std::vector<lab::WayOut> ways = attempt.waysOut();
  undo_->setEnabled(model_.canUndo());
  clone_->setVisible(ways.size() > 1);
  copy_->setVisible(!ways.empty());
  const QString obstacle =
      !model_.subject().isDag() ? "Only the order of a DAG can be forced."
      : !board.isComplete()     ? "Pick every unit first."
      : attempt.hasAddedUnits()
          ? "An order with a clone or a copy cannot be forced: LLVM makes those itself."
          : "";
  compile_->setEnabled(obstacle.isEmpty());
  compile_->setToolTip(obstacle);

  std::vector<LabModel::Result> results = model_.results();
  if (!board.isComplete() && !board.picks().empty())
    results.push_back(
        {QString("So far: %1 of %2").arg(board.picks().size()).arg(attempt.problem().size()),
         board.score()});
  results_->clear();
  for (const auto &[name, score] : results)
    new QTreeWidgetItem(results_, {name, QString::number(score.cycles),
                                   QString::number(score.stalls), QString::number(score.pressure)});
}

} // namespace cglens::views
