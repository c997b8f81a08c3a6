// The bar of a scene pane: its choice of view, its heading and its tools.
#include "views/panes/scene_pane.h"

#include "views/panes/search_line.h"
#include "views/text_size.h"

#include <QAbstractItemView>
#include <QTextDocument>

namespace cglens::views {

void ScenePane::buildBar() {
  for (const View view : views_)
    chooser_->addItem(infoOf(view).title);
  chooser_->setProperty("role", "chooser");
  chooser_->setAccessibleName("View");
  chooser_->setToolTip("Choose this pane's view");
  chooser_->setMaxVisibleItems(static_cast<int>(views_.size()));
  connect(&TextSize::instance(), &TextSize::changed, this, &ScenePane::fitChooser);
  fitChooser();
  chooser_->setFocusPolicy(Qt::NoFocus);
  heading_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
  heading_->setContentsMargins(2, 0, 6, 0);
  widen_->setText("Widen");
  widen_->setToolTip("Show twice as much of the graph (W)");
  widen_->hide();
  search_->setFilterHint(infoOf(view_).filter);
  bar().setSpacing(1);
  bar().addWidget(chooser_);
  for (const ViewInfo &info : allViews())
    while (std::cmp_less(modeButtons_->buttons().size(), info.modes.size())) {
      auto *button = new QToolButton;
      button->setProperty("role", "mode");
      button->setCheckable(true);
      button->setFocusPolicy(Qt::NoFocus);
      modeButtons_->addButton(button, static_cast<int>(modeButtons_->buttons().size()));
      bar().addWidget(button);
    }
  connect(modeButtons_, &QButtonGroup::idClicked, this, &ScenePane::activated);
  connect(modeButtons_, &QButtonGroup::idClicked, this, &ScenePane::showMode);
  showModes();
  bar().addWidget(heading_, 1);
  bar().addWidget(search_, 1);
  bar().addWidget(widen_);
}

// Its arrow stands right after the title, however long the others are.
void ScenePane::fitChooser() {
  constexpr int Margins = 40;
  const QFontMetrics metrics(font::prose(TextSize::scaled(13), true));
  chooser_->setFixedWidth(metrics.horizontalAdvance(chooser_->currentText()) + Margins);
  chooser_->view()->setMinimumWidth(TextSize::scaled(160));
}

void ScenePane::showModes() {
  const std::vector<const char *> &titles = infoOf(view_).modes;
  for (QAbstractButton *button : modeButtons_->buttons()) {
    const auto mode = static_cast<std::size_t>(modeButtons_->id(button));
    button->setText(mode < titles.size() ? titles[mode] : "");
    button->setVisible(mode < titles.size());
    if (mode == modes_[view_])
      button->setChecked(true);
  }
}

void ScenePane::showMode(std::size_t mode) {
  if (std::exchange(modes_[view_], mode) == mode)
    return;
  canvas_->disown();
  shownStep_.reset();
  showModes();
  rebuild_.start();
}

void ScenePane::showHeading() {
  const QString status = canvas_->seekStatus();
  heading_->setText(status.isEmpty() ? headingText_ : status);
  heading_->setToolTip(Qt::convertFromPlainText(headingText_));
}

void ScenePane::addTool(QAction *action, std::function<bool()> shown, bool leads) {
  auto *button = new QToolButton;
  button->setDefaultAction(action);
  button->setFocusPolicy(Qt::NoFocus);
  bar().insertWidget(leads ? bar().indexOf(widen_) : -1, button);
  // A tool of the window acts on the pane that it is pressed in.
  connect(button, &QToolButton::pressed, this, &ScenePane::activated);
  if (shown)
    tools_.emplace_back(button, std::move(shown));
  showTools();
}

void ScenePane::showTools() {
  for (const auto &[button, shown] : tools_)
    button->setVisible(shown());
}

} // namespace cglens::views
