#include "views/registers/lab/allocation_panel.h"

#include "engine/analysis/narration/wording.h"
#include "views/experiments/lab_controls.h"
#include "views/text_size.h"

#include <QHeaderView>

namespace cglens::views {

static QIcon swatchOf(const QColor &colour, const Theme &theme) {
  QPixmap swatch(32, 32);
  swatch.fill(Qt::transparent);
  QPainter painter(&swatch);
  painter.setRenderHint(QPainter::Antialiasing);
  painter.setPen(QPen(colour, 4));
  painter.setBrush(theme.tint(colour, 0.38F));
  painter.drawEllipse(3, 3, 26, 26);
  painter.end();
  return {swatch};
}

AllocationPanel::AllocationPanel(AllocationModel &model, const Theme &theme)
    : Pane("Lab"), model_(model), theme_(theme), graphs_(new QComboBox), registers_(new QSpinBox),
      fixed_(new QCheckBox("Heed calls and fixed uses")), palette_(new QListWidget),
      place_(new PlainLabel("faint")) {
  auto *stack = new QVBoxLayout;
  stack->setContentsMargins(11, 2, 11, 10);
  stack->setSpacing(5);
  body().addLayout(stack);
  addRules(*stack);
  addPalette(*stack);

  addSection(*stack, "COLOURINGS: CHOOSE ONE TO SEE IT");
  results_ = resultTable({"", "Spilled", "Stores", "Loads", "Cost"}, [this](std::size_t row) {
    model_.show(static_cast<AllocationModel::Run>(row));
  });
  results_->setFixedHeight(TextSize::scaled(120));
  stack->addWidget(results_);
  back_ = labButton("←", [this] { model_.seek(model_.position() - 1); });
  forth_ = labButton("→", [this] { model_.seek(model_.position() + 1); });
  back_->setAccessibleName("Step backwards");
  forth_->setAccessibleName("Step");
  QHBoxLayout *steps =
      controlRow({back_, forth_, labButton("End", [this] { model_.seek(SIZE_MAX); })});
  steps->addWidget(place_, 1);
  stack->addLayout(steps);
  addSection(*stack, "THE MODEL");
  auto *words = new PlainLabel("faint", qt(lab::ColouringInWords));
  words->setWordWrap(true);
  stack->addWidget(words);
  connect(&model, &AllocationModel::changed, this, &AllocationPanel::refresh);
  refresh();
}

void AllocationPanel::addRules(QVBoxLayout &stack) {
  addSection(stack, "REGISTERS");
  for (const lab::InterferenceGraph &graph : model_.subject().graphs)
    graphs_->addItem(qt(graph.bank + ", " + analysis::counted(graph.ranges.size(), "range")));
  graphs_->setAccessibleName("Bank of registers");
  graphs_->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Fixed);
  graphs_->setFocusPolicy(Qt::TabFocus);
  connect(graphs_, &QComboBox::activated, this,
          [this](int index) { model_.chooseGraph(static_cast<std::size_t>(index)); });
  registers_->setAccessibleName("How many registers");
  registers_->setPrefix("k = ");
  registers_->setKeyboardTracking(false);
  fixed_->setToolTip("A range may not have a register that a call overwrites, or that the code "
                     "names, while it is live.");
  fixed_->setFocusPolicy(Qt::TabFocus);
  const auto apply = [this] {
    model_.setRules({static_cast<std::uint32_t>(registers_->value()), fixed_->isChecked()});
  };
  connect(registers_, &QSpinBox::valueChanged, this, apply);
  connect(fixed_, &QCheckBox::clicked, this, apply);
  stack.addLayout(controlRow({graphs_, registers_}));
  stack.addWidget(fixed_);
}

void AllocationPanel::addPalette(QVBoxLayout &stack) {
  addSection(stack, "BY HAND: CLICK A RANGE, THEN A REGISTER");
  palette_->setAccessibleName("Registers");
  palette_->setFlow(QListView::LeftToRight);
  palette_->setWrapping(true);
  palette_->setResizeMode(QListView::Adjust);
  palette_->setGridSize(QSize(TextSize::scaled(76), TextSize::scaled(27)));
  palette_->setSelectionMode(QAbstractItemView::NoSelection);
  palette_->setFocusPolicy(Qt::TabFocus);
  palette_->setMinimumHeight(54);
  for (const auto signal : {&QListWidget::itemClicked, &QListWidget::itemActivated})
    connect(palette_, signal, this, [this](const QListWidgetItem *item) {
      model_.colour(static_cast<lab::Colour>(palette_->row(item)));
    });
  stack.addWidget(palette_, 1);
  byHand_ = {labButton("Spill", [this] { model_.spill(); }),
             labButton("Clear", [this] { model_.clear(); })};
  stack.addLayout(controlRow({byHand_[0], byHand_[1], labButton("Undo", [this] { model_.undo(); }),
                              labButton("Restart", [this] { model_.restart(); })}));
}

// Its items stay, as one of them may be the sender.
void AllocationPanel::showPalette() {
  const auto count = static_cast<int>(model_.rules().registers);
  while (palette_->count() > count)
    delete palette_->takeItem(count);
  for (int row = 0; row < count; ++row) {
    const auto colour = static_cast<lab::Colour>(row);
    if (row == palette_->count())
      new QListWidgetItem(swatchOf(theme_.ofRegister(colour), theme_), {}, palette_);
    palette_->item(row)->setText(qt(model_.names().physical(model_.graph().colours[colour])));
    palette_->item(row)->setToolTip(row < 9 ? QString("Key %1").arg(row + 1) : "");
  }
  const bool open = model_.run() == AllocationModel::Run::ByHand && model_.selected();
  palette_->setEnabled(open);
  for (QPushButton *button : byHand_)
    button->setEnabled(open);
}

void AllocationPanel::showResults() {
  using Run = AllocationModel::Run;
  const auto rowOf = [](const QString &name, const lab::SpillScore &score) {
    return QStringList{name, QString::number(score.spilled), QString::number(score.stores),
                       QString::number(score.reloads), qt(lab::spellCost(score.cost))};
  };
  QList<QStringList> rows;
  for (const Run run : {Run::ByHand, Run::ChaitinBriggs, Run::LinearScan}) {
    const lab::Colouring outcome = model_.outcomeOf(run);
    rows << rowOf(qt(titleOf(static_cast<lab::Method>(run))) + (outcome.openCount() > 0 ? "…" : ""),
                  outcome.score());
  }
  rows << rowOf(QString("LLVM, k = %1").arg(model_.graph().colours.size()), model_.llvm().score);
  fillResults(*results_, rows, static_cast<std::size_t>(model_.run()));
}

void AllocationPanel::refresh() {
  const QSignalBlocker quiet(registers_);
  graphs_->setCurrentIndex(static_cast<int>(model_.graphIndex()));
  registers_->setRange(1, static_cast<int>(model_.graph().colours.size()));
  registers_->setValue(static_cast<int>(model_.rules().registers));
  fixed_->setChecked(model_.rules().heedsFixed);
  showPalette();
  showResults();
  const std::size_t moves = model_.movesOf(model_.run()).size();
  const bool steps = model_.run() != AllocationModel::Run::Llvm;
  back_->setEnabled(steps && model_.position() > 0);
  forth_->setEnabled(steps && model_.position() < moves);
  place_->setText(steps ? QString(" Step %1 of %2").arg(model_.position()).arg(moves) : "");
}

} // namespace cglens::views
