#include "views/panes/scene_pane.h"

#include "views/canvas/graph_picture.h"
#include "views/panes/overview_map.h"

namespace cglens::views {
namespace {

constexpr std::size_t InitialCardLimit = 48;
constexpr int LegendInset = 12;

} // namespace

class LegendStrip : public QWidget {
public:
  explicit LegendStrip(const Session &session) : session_(session) {}

  void setLegend(Legend legend) {
    legend_ = std::move(legend);
    resizeEvent(nullptr);
    update();
  }

protected:
  void resizeEvent(QResizeEvent *) override {
    setFixedHeight(4 +
                   std::max(20, static_cast<int>(heightOf(legend_, width() - 2 * LegendInset))));
  }
  void paintEvent(QPaintEvent *) override {
    QPainter painter(this);
    painter.fillRect(0, 0, width(), 1, session_.theme().band);
    painter.setRenderHint(QPainter::Antialiasing);
    paintLegend({painter, session_.theme(), session_.highlight()}, legend_,
                rect().adjusted(LegendInset, 4, -LegendInset, 0));
  }

private:
  const Session &session_;
  Legend legend_;
};

ScenePane::ScenePane(Session &session, QList<View> views, std::unique_ptr<LayoutService> layout)
    : session_(session), views_(std::move(views)), layout_(std::move(layout)), tabs_(new QTabBar),
      heading_(new PlainLabel("faint")), widen_(new QToolButton), canvas_(new Canvas),
      overview_(new OverviewMap(session, *canvas_)), legend_(new LegendStrip(session)),
      cardLimit_(InitialCardLimit) {
  for (const View view : views_)
    tabs_->addTab(infoOf(view).title);
  tabs_->setDrawBase(false);
  tabs_->setUsesScrollButtons(false);
  tabs_->setFocusPolicy(Qt::NoFocus);
  heading_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
  heading_->setAlignment(Qt::AlignRight | Qt::AlignVCenter);
  heading_->setContentsMargins(0, 0, 6, 0);
  widen_->setText("Widen");
  widen_->setToolTip("Show twice as much of the graph (W)");
  widen_->hide();
  bar().addWidget(tabs_);
  bar().addSpacing(8);
  bar().addWidget(heading_, 1);
  bar().addWidget(widen_);
  body().addWidget(canvas_, 1);
  body().addWidget(legend_);

  // Steps can come faster than scenes are built: only the latest one is.
  rebuild_.setSingleShot(true);
  connect(&rebuild_, &QTimer::timeout, this, &ScenePane::rebuild);
  slowLayout_.setSingleShot(true);
  slowLayout_.setInterval(150);
  connect(&slowLayout_, &QTimer::timeout, this,
          [this] { heading_->setText("Laying out… the picture is of an earlier step"); });

  connect(tabs_, &QTabBar::currentChanged, &rebuild_, qOverload<>(&QTimer::start));
  connect(tabs_, &QTabBar::currentChanged, this, &ScenePane::viewChanged);
  connect(widen_, &QToolButton::clicked, this, &ScenePane::widen);
  connect(canvas_, &Canvas::clicked, &session, &Session::select);
  connect(canvas_, &Canvas::alsoClicked, &session, &Session::selectAlso);
  connect(&session, &Session::notesChanged, this,
          [this] { canvas_->setAnnotations(annotationsOf(session_.notes())); });
  connect(canvas_, &Canvas::stepClicked, &session, &Session::goTo);
  connect(canvas_, &Canvas::doubleClicked, this, &ScenePane::open);
  connect(&session, &Session::moved, this, &ScenePane::follow);
  connect(&session, &Session::selectionChanged, this, &ScenePane::showSelection);
  connect(&session, &Session::functionChanged, this, [this] {
    cardLimit_ = InitialCardLimit;
    ++generation_;
  });
}

bool ScenePane::offers(View view) const { return views_.contains(view); }

View ScenePane::view() const { return views_[tabs_->currentIndex()]; }

void ScenePane::showView(View view) {
  tabs_->setCurrentIndex(static_cast<int>(views_.indexOf(view)));
}

void ScenePane::addTool(QAction *action) {
  auto *button = new QToolButton;
  button->setDefaultAction(action);
  button->setFocusPolicy(Qt::NoFocus);
  bar().addWidget(button);
}

void ScenePane::open(const Thing &thing) {
  session_.select(thing);
  if (std::holds_alternative<EdgeId>(thing))
    return;
  if (const auto *block = std::get_if<trace::BlockId>(&thing);
      block != nullptr && view() == View::Cfg)
    return session_.toggleFold(*block);
  if (view() != View::Schedule)
    return session_.whyHere();
  Preferences preferences = session_.preferences();
  preferences.openUnits = !preferences.openUnits;
  session_.setPreferences(preferences);
}

void ScenePane::widen() {
  if (widen_->isHidden())
    return;
  cardLimit_ *= 2;
  rebuild_.start();
}

// A tab that a person chose stays until the steps turn to another kind, or they leave a variable.
void ScenePane::follow() {
  if (const replay::Cursor *cursor = session_.cursor()) {
    const std::vector<View> best = viewsFor(*cursor);
    const auto wanted = std::ranges::find_first_of(best, views_);
    const bool held = pinned_ || view() == View::Coverage ||
                      (view() == View::Variables && session_.selected<trace::VariableId>());
    if (wanted != best.end() && std::exchange(followed_, *wanted) != *wanted && !held)
      showView(*wanted);
  }
  rebuild_.start();
}

void ScenePane::rebuild() {
  layout_->cancel();
  const replay::Cursor *cursor = session_.cursor();
  if (cursor == nullptr) {
    shown_ = {};
    overview_->setGraph(nullptr);
    return present({}, nullptr, {});
  }
  Scene scene = infoOf(view()).make(*cursor, session_.sceneOptions());
  overview_->setGraph(scene.wantsOverview ? std::get_if<Graph>(&scene.content) : nullptr);
  widen_->setVisible(narrow(scene, cardLimit_, session_.highlight()));
  shown_ = snapshotOf(scene, *cursor);
  followsSelection_ = scene.followsSelection;
  const auto *graph = std::get_if<Graph>(&scene.content);
  if (graph == nullptr)
    return present(scene, shown_.picture, {});

  awaitingLayout_ = true;
  if (!slowLayout_.isActive())
    slowLayout_.start();
  layout::Problem problem = problemOf(*graph);
  layout_->request(
      std::move(problem), [this, scene = std::move(scene)](const layout::Geometry &geometry) {
        shown_.message = qt(geometry.error);
        present(scene,
                geometry.error.empty()
                    ? std::make_shared<GraphPicture>(std::get<Graph>(scene.content), geometry)
                    : nullptr,
                geometry.effort == layout::Effort::Coarse ? " · a coarse layout" : "");
      });
}

void ScenePane::present(const Scene &scene, std::shared_ptr<const Picture> picture,
                        const QString &remark) {
  awaitingLayout_ = false;
  slowLayout_.stop();
  shown_.picture = std::move(picture);
  heading_->setText(scene.heading + remark);
  legend_->setLegend(scene.legend);
  canvas_->setLook(session_.theme(), session_.highlight());
  if (shown_.picture)
    canvas_->setPicture(shown_.picture, QString::number(generation_) + scene.subject);
  else
    canvas_->setMessage(shown_.message);
  if (std::exchange(revealAfterRebuild_, false))
    canvas_->revealHighlight();
}

void ScenePane::showSelection() {
  canvas_->setLook(session_.theme(), session_.highlight());
  if (followsSelection_)
    return rebuild_.start();
  // The thing may lie in a part of the graph, or of a block, that was left out.
  const Picture *picture = canvas_->picture();
  if (!canvas_->revealHighlight() && session_.selection() &&
      !std::holds_alternative<analysis::Value>(*session_.selection()) && picture != nullptr &&
      !picture->isDocument()) {
    revealAfterRebuild_ = true;
    rebuild_.start();
  }
}

std::optional<Snapshot> ScenePane::snapshot() const {
  if (!isCurrent() || session_.cursor() == nullptr)
    return std::nullopt;
  Snapshot snapshot = shown_;
  snapshot.highlight = session_.highlight();
  snapshot.theme = &session_.theme();
  annotate(snapshot, session_.notes(), session_.cursor()->index());
  return snapshot;
}

} // namespace cglens::views
