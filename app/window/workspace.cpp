#include "app/window/workspace.h"

#include "app/helpers/layout_client.h"
#include "views/panes/explanation.h"
#include "views/panes/inspector.h"
#include "views/panes/pass_tree.h"
#include "views/panes/scrubber.h"
#include "views/panes/source_pane.h"

#include <QSplitter>

namespace cglens::app {
namespace {

/// Each part with its share of the room.
QSplitter *split(Qt::Orientation orientation,
                 std::initializer_list<std::pair<QWidget *, int>> parts) {
  constexpr int Roomy = 100; // Sizes are scaled down to fit, but never up.
  auto *splitter = new QSplitter(orientation);
  splitter->setHandleWidth(6);
  QList<int> sizes;
  for (const auto &[widget, share] : parts) {
    splitter->addWidget(widget);
    sizes << share * Roomy;
  }
  splitter->setSizes(sizes);
  return splitter;
}

} // namespace

using views::View;

Workspace::Workspace(views::Session &session)
    : debugger_(new views::Debugger(session)), lists_(new views::DebuggerPane(session, *debugger_)),
      graphs_(new views::ScenePane(session, {View::Cfg, View::Dag, View::Schedule},
                                   std::make_unique<LayoutClient>())),
      sheets_(new views::ScenePane(
          session, {View::Listing, View::Cycles, View::Variables, View::Liveness, View::Coverage},
          std::make_unique<LayoutClient>())) {
  QSplitter *middle = split(Qt::Vertical, {{graphs_, 66}, {sheets_, 34}});
  // The room goes to the view that needs it, until a person shares it out.
  const auto share = connect(sheets_, &views::ScenePane::viewChanged, middle, [this, middle] {
    const bool lanes = sheets_->view() != View::Listing && sheets_->view() != View::Cycles;
    middle->setSizes(lanes ? QList{3000, 7000} : QList{6600, 3400});
  });
  connect(middle, &QSplitter::splitterMoved, this, [share] { disconnect(share); });
  QSplitter *side = split(Qt::Vertical, {{new views::Explanation(session, *debugger_), 40},
                                         {new views::Inspector(session), 37},
                                         {new views::SourcePane(session), 23}});
  debugger_->setParent(this);
  QSplitter *left = split(Qt::Vertical, {{new views::PassTree(session), 72}, {lists_, 28}});
  auto *stack = new QVBoxLayout(this);
  stack->setContentsMargins(0, 0, 0, 0);
  stack->setSpacing(2);
  stack->addWidget(split(Qt::Horizontal, {{left, 19}, {middle, 57}, {side, 24}}), 1);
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
}

} // namespace cglens::app
