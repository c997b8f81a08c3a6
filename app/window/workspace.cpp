#include "app/window/workspace.h"

#include "app/helpers/layout_client.h"
#include "views/panes/explanation.h"
#include "views/panes/inspector.h"
#include "views/panes/pass_tree.h"
#include "views/panes/scrubber.h"
#include "views/panes/source_pane.h"

#include <QApplication>
#include <QSettings>

namespace cglens::app {
namespace {

QList<views::View> viewsIn(views::Place place) {
  return views::viewsWhere([place](const views::ViewInfo &view) { return view.place == place; });
}

QString keyOf(const QSplitter &splitter) { return "panes/" + splitter.objectName(); }

/// Each part with its share of the room.
QSplitter *split(const char *name, Qt::Orientation orientation,
                 std::initializer_list<std::pair<QWidget *, int>> parts) {
  constexpr int Roomy = 100; // Sizes are scaled down to fit, but never up.
  auto *splitter = new QSplitter(orientation);
  splitter->setHandleWidth(6);
  QList<int> sizes;
  for (const auto &[widget, share] : parts) {
    splitter->addWidget(widget);
    sizes << share * Roomy;
  }
  splitter->setObjectName(name);
  splitter->setSizes(sizes);
  splitter->setProperty("first", QVariant::fromValue(sizes));
  splitter->restoreState(QSettings().value(keyOf(*splitter)).toByteArray());
  return splitter;
}

} // namespace

using views::View;

Workspace::Workspace(views::Session &session)
    : debugger_(new views::Debugger(session)), lists_(new views::DebuggerPane(session, *debugger_)),
      graphs_(new views::ScenePane(session, viewsIn(views::Place::Upper),
                                   std::make_unique<LayoutClient>())),
      sheets_(new views::ScenePane(session, viewsIn(views::Place::Lower),
                                   std::make_unique<LayoutClient>())) {
  middle_ = split("middle", Qt::Vertical, {{graphs_, 66}, {sheets_, 34}});
  middleShared_ = QSettings().contains(keyOf(*middle_));
  connect(sheets_, &views::ScenePane::viewChanged, this, [this] { sheetHeight_ = 0; });
  connect(&session, &views::Session::functionChanged, this, [this] { sheetHeight_ = 0; });
  connect(sheets_, &views::ScenePane::aboutToShow, this, &Workspace::shareMiddle);
  connect(middle_, &QSplitter::splitterMoved, this, [this] { middleShared_ = true; });
  panes_ = {new views::PassTree(session),
            lists_,
            graphs_,
            sheets_,
            new views::Explanation(session, *debugger_),
            new views::Inspector(session),
            new views::SourcePane(session)};
  QSplitter *side =
      split("side", Qt::Vertical, {{panes_[4], 40}, {panes_[5], 37}, {panes_[6], 23}});
  debugger_->setParent(this);
  QSplitter *left = split("left", Qt::Vertical, {{panes_[0], 72}, {lists_, 28}});
  auto *stack = new QVBoxLayout(this);
  stack->setContentsMargins(0, 0, 0, 0);
  stack->setSpacing(2);
  stack->addWidget(split("columns", Qt::Horizontal, {{left, 19}, {middle_, 57}, {side, 24}}), 1);
  stack->addWidget(new views::Scrubber(session, *debugger_));
  setFocusProxy(&graphs_->canvas());
  for (views::ScenePane *pane : {graphs_, sheets_}) {
    connect(&pane->canvas(), &views::Canvas::clicked, this, [this, pane] { active_ = pane; });
    connect(&pane->canvas(), &views::Canvas::alsoClicked, this, [this, pane] { active_ = pane; });
  }
}

void Workspace::showView(View view) {
  active_ = &paneOf(view);
  active_->showView(view);
  active_->setFocus();
}

void Workspace::turnTo(const QString &input) {
  if (std::exchange(input_, input) != input)
    for (views::ScenePane *pane : {graphs_, sheets_})
      pane->startAfresh();
}

// Lanes get the room that they need, until a person shares it out. They give none back between
// steps, or the graph would jump.
void Workspace::shareMiddle(int wanted) {
  constexpr int Spare = 16;
  constexpr int LeastGraph = 250;
  const bool lanes = infoOf(sheets_->view()).growsPane;
  sheetHeight_ = lanes ? std::max(sheetHeight_, wanted + Spare) : 0;
  const int height = std::max(1, middle_->height());
  const int most = std::clamp(100 - 100 * LeastGraph / height, 50, 70);
  const int share = std::clamp(100 * sheetHeight_ / height + 1, 34, most);
  if (!middleShared_)
    middle_->setSizes({100 * (100 - share), 100 * share});
}

void Workspace::focusNextPane(int by) {
  const auto from = std::ranges::find_if(panes_, [](const views::Pane *pane) {
    return pane->isAncestorOf(QApplication::focusWidget());
  });
  views::Pane *next = panes_[(from - panes_.begin() + by + panes_.size()) % panes_.size()];
  next->findChild<QAbstractScrollArea *>()->setFocus(Qt::TabFocusReason);
  if (next == graphs_ || next == sheets_)
    active_ = next == graphs_ ? graphs_ : sheets_;
}

void Workspace::saveLayout() const {
  for (const QSplitter *splitter : findChildren<QSplitter *>())
    if (splitter != middle_ || middleShared_)
      QSettings().setValue(keyOf(*splitter), splitter->saveState());
}

void Workspace::resetLayout() {
  QSettings().remove("panes");
  for (QSplitter *splitter : findChildren<QSplitter *>())
    splitter->setSizes(splitter->property("first").value<QList<int>>());
  middleShared_ = false;
  shareMiddle(0);
}

} // namespace cglens::app
