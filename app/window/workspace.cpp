#include "app/window/workspace.h"

#include "app/helpers/layout_client.h"
#include "views/panes/explanation.h"
#include "views/panes/inspector.h"
#include "views/panes/pass_tree.h"
#include "views/panes/scrubber.h"
#include "views/text_size.h"

#include <QSettings>

namespace cglens::app {
namespace {

using views::View;

constexpr auto StackedKey = "panes/stacked";

views::ScenePane *makeScenePane(views::Session &session, View first) {
  QList<View> all = views::viewsWhere([](const views::ViewInfo &) { return true; });
  auto *pane = new views::ScenePane(session, all, std::make_unique<LayoutClient>());
  pane->showView(first);
  return pane;
}

QString keyOf(const QSplitter &splitter) {
  return "panes/" + splitter.property("arrangement").toString();
}

QSplitter *split(const char *name, Qt::Orientation orientation, const QList<QWidget *> &parts) {
  auto *splitter = new QSplitter(orientation);
  splitter->setObjectName(name);
  splitter->setHandleWidth(5);
  for (QWidget *part : parts)
    splitter->addWidget(part);
  QObject::connect(splitter, &QSplitter::splitterMoved, splitter,
                   [splitter] { QSettings().setValue(keyOf(*splitter), splitter->saveState()); });
  return splitter;
}

} // namespace

Workspace::Workspace(views::Session &session)
    : debugger_(new views::Debugger(session)), lists_(new views::DebuggerPane(session, *debugger_)),
      first_(makeScenePane(session, View::Cfg)), second_(makeScenePane(session, View::Listing)),
      panes_{new views::PassTree(session),
             lists_,
             first_,
             second_,
             new views::Explanation(session, *debugger_),
             new views::Inspector(session)},
      columns_(split("columns", Qt::Horizontal, {})),
      left_(split("left", Qt::Vertical, {panes_[0], lists_})),
      middle_(split("middle", Qt::Horizontal, {first_, second_})),
      side_(split("side", Qt::Vertical, {panes_[4], panes_[5]})) {
  debugger_->setParent(this);
  connect(debugger_, &views::Debugger::wentToChange, this,
          [this](bool ofVariable) { showView(ofVariable ? View::Variables : View::Listing); });
  columns_->addWidget(middle_);
  columns_->addWidget(side_);
  auto *stack = new QVBoxLayout(this);
  stack->setContentsMargins(0, 0, 0, 0);
  stack->setSpacing(0);
  stack->addWidget(columns_, 1);
  stack->addWidget(new views::Scrubber(session, *debugger_));

  first_->pairWith(*second_, views::Place::First);
  second_->pairWith(*first_, views::Place::Second);
  for (views::ScenePane *pane : {first_, second_}) {
    connect(pane, &views::ScenePane::activated, this, [this, pane] { activate(pane); });
    connect(pane, &views::ScenePane::viewChanged, this, [this] {
      sheetHeight_ = 0;
      arrangeMiddle();
    });
  }
  connect(&session, &views::Session::functionChanged, this, [this] { sheetHeight_ = 0; });
  // Lanes give no room back between steps, or the graph would jump.
  connect(second_, &views::ScenePane::aboutToShow, this, [this](int wanted) {
    sheetHeight_ = wanted > 0 ? std::max(sheetHeight_, wanted) : 0;
    arrangeMiddle();
  });
  for (const views::Pane *pane : std::as_const(panes_))
    connect(pane, &views::Pane::emptinessChanged, this, &Workspace::showPanes);
  connect(lists_, &views::Pane::emptinessChanged, this, &Workspace::arrangeSide);
  connect(&views::TextSize::instance(), &views::TextSize::changed, this,
          &Workspace::arrangeColumns);
  activate(first_);
  arrangeColumns();
  arrangeMiddle();
}

void Workspace::activate(views::ScenePane *pane) {
  active_ = pane;
  setFocusProxy(pane);
}

views::ScenePane &Workspace::paneOf(View view) {
  for (views::ScenePane *pane : {first_, second_})
    if (pane->view() == view)
      return *pane;
  return infoOf(view).place == views::Place::First ? *first_ : *second_;
}

void Workspace::showView(View view) {
  activate(maximised_ == active_ && paneOf(view).view() != view ? active_ : &paneOf(view));
  if (maximised_ != nullptr)
    maximised_ = active_;
  showPanes();
  active_->showView(view);
  active_->setFocus();
}

void Workspace::turnTo(const QString &input) {
  if (std::exchange(input_, input) != input)
    for (views::ScenePane *pane : {first_, second_})
      pane->startAfresh();
}

void Workspace::focusNextPane(int by) {
  QList<views::Pane *> shown = panes_;
  shown.removeIf([](const views::Pane *pane) { return !pane->isVisible(); });
  const auto from = std::ranges::find_if(shown, [](const views::Pane *pane) {
    return pane->isAncestorOf(QApplication::focusWidget());
  });
  views::Pane *next = shown[(from - shown.begin() + by + shown.size()) % shown.size()];
  (next->focusProxy() != nullptr ? next->focusProxy() : next->findChild<QAbstractScrollArea *>())
      ->setFocus(Qt::TabFocusReason);
}

void Workspace::toggleMaximised() {
  const auto focused = std::ranges::find_if(panes_, [](const views::Pane *pane) {
    return pane->isAncestorOf(QApplication::focusWidget());
  });
  const bool isView = focused == panes_.end() || *focused == first_ || *focused == second_;
  maximised_ = maximised_ != nullptr ? nullptr : isView ? active_ : *focused;
  showPanes();
}

void Workspace::showPanes() {
  if (maximised_ != nullptr && maximised_->isEmpty())
    maximised_ = nullptr;
  for (views::Pane *pane : std::as_const(panes_))
    pane->setVisible(maximised_ != nullptr ? pane == maximised_ : !pane->isEmpty());
  for (QSplitter *splitter : {left_, middle_, side_})
    splitter->setVisible(maximised_ == nullptr || splitter->isAncestorOf(maximised_));
}

void Workspace::restoreSizes(QSplitter &splitter, const QString &arrangement, QList<int> sizes) {
  constexpr int Roomy = 100; // Sizes are scaled down to fit, but never up.
  splitter.setProperty("arrangement", arrangement);
  // A pane that is hidden would be given no size to come back to.
  QList<QWidget *> hidden;
  for (int index = 0; index < splitter.count(); ++index)
    if (splitter.widget(index)->isHidden())
      hidden.emplaceBack(splitter.widget(index))->show();
  for (int &size : sizes)
    size *= Roomy;
  splitter.setSizes(sizes);
  splitter.restoreState(QSettings().value(keyOf(splitter)).toByteArray());
  for (QWidget *part : std::as_const(hidden))
    part->hide();
}

void Workspace::resizeEvent(QResizeEvent *) { arrangeColumns(); }

void Workspace::arrangeColumns() {
  constexpr int LeastWide = 1460;
  const bool wide = width() >= views::TextSize::scaled(LeastWide);
  if (std::exchange(wide_, wide) == wide)
    return;
  if (wide) {
    columns_->insertWidget(0, left_);
    restoreSizes(*columns_, "columns", {16, 64, 20});
  } else {
    side_->addWidget(left_);
    restoreSizes(*columns_, "columns-narrow", {795, 205});
  }
  arrangeSide();
}

void Workspace::arrangeSide() {
  const bool wide = wide_.value_or(true);
  // With all four panes in one column, the passes give way to a list that is wanted.
  const bool crowded = !wide && !lists_->isEmpty();
  if (wide)
    restoreSizes(*side_, "side", {42, 58});
  else if (crowded)
    restoreSizes(*side_, "side-crowded", {24, 26, 50});
  else
    restoreSizes(*side_, "side-narrow", {30, 44, 26});
  if (crowded)
    restoreSizes(*left_, "left-crowded", {24, 76});
  else
    restoreSizes(*left_, "left", {64, 36});
  showPanes();
}

void Workspace::arrangeMiddle() {
  const bool stacked =
      QSettings()
          .value(StackedKey, infoOf(first_->view()).wide || infoOf(second_->view()).wide)
          .toBool();
  const QString arrangement = stacked ? "middle" : "middle-beside";
  const bool turns = middle_->property("arrangement") != arrangement;
  if (!turns && (!stacked || QSettings().contains(keyOf(*middle_))))
    return;
  constexpr int Spare = 16;
  constexpr int LeastGraph = 280;
  const int height = std::max(1, columns_->height());
  const int most = std::clamp(100 - 100 * LeastGraph / height, 50, 70);
  const int share = !stacked || !infoOf(second_->view()).wide
                        ? 50
                        : std::clamp(100 * (sheetHeight_ + Spare) / height + 1, 36, most);
  middle_->setOrientation(stacked ? Qt::Vertical : Qt::Horizontal);
  if (maximised_ == nullptr || turns)
    restoreSizes(*middle_, arrangement, {100 - share, share});
}

void Workspace::turnPanes() {
  QSettings().setValue(StackedKey, orientation() == Qt::Horizontal);
  arrangeMiddle();
}

void Workspace::resetLayout() {
  QSettings().remove("panes");
  maximised_ = nullptr;
  wide_.reset();
  middle_->setProperty("arrangement", {});
  arrangeColumns();
  arrangeMiddle();
}

} // namespace cglens::app
