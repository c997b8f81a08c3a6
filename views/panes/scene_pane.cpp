#include "views/panes/scene_pane.h"

#include "views/canvas/graph_picture.h"
#include "views/panes/overview_map.h"
#include "views/thing_names.h"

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
      heading_(new PlainLabel("faint")), caveat_(new PlainLabel("caveat")), widen_(new QToolButton),
      canvas_(new Canvas), overview_(new OverviewMap(session, *canvas_)),
      legend_(new LegendStrip(session)), cardLimit_(InitialCardLimit) {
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
  canvas_->setThings([this] {
    return session_.cursor() != nullptr ? thingsAt(*session_.cursor()) : std::vector<Thing>();
  });
  setFocusProxy(canvas_);
  caveat_->setWordWrap(true);
  caveat_->setObjectName("caveat");
  caveat_->hide();
  body().addWidget(caveat_);
  body().addWidget(canvas_, 1);
  body().addWidget(legend_);

  // Steps can come faster than scenes are built: only the latest one is.
  rebuild_.setSingleShot(true);
  connect(&rebuild_, &QTimer::timeout, this, &ScenePane::rebuild);
  slowLayout_.setSingleShot(true);
  slowLayout_.setInterval(150);
  connect(&slowLayout_, &QTimer::timeout, this, [this] {
    if (canvas_->isDisowned())
      canvas_->setMessage({});
    heading_->setText(canvas_->picture() != nullptr ? "Working… the picture is of an earlier step"
                                                    : "Working…");
  });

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
  connect(&session, &Session::functionChanged, this, &ScenePane::leaveTimeline);
}

// The ids in a picture mean nothing in another timeline. It stays for a moment, so as not to flash.
void ScenePane::leaveTimeline() {
  cardLimit_ = InitialCardLimit;
  ++generation_;
  builder_.cancel();
  lookAhead_.cancel();
  layout_->cancel();
  canvas_->disown();
  overview_->setGraph(nullptr);
  rebuild_.start();
}

bool ScenePane::offers(View view) const { return views_.contains(view); }

View ScenePane::view() const { return views_[tabs_->currentIndex()]; }

void ScenePane::showView(View view) {
  tabs_->setCurrentIndex(static_cast<int>(views_.indexOf(view)));
}

void ScenePane::startAfresh() {
  followed_.reset();
  if (!pinned_)
    showView(views_.front());
}

void ScenePane::addTool(QAction *action) {
  auto *button = new QToolButton;
  button->setDefaultAction(action);
  button->setFocusPolicy(Qt::NoFocus);
  bar().addWidget(button);
}

void ScenePane::open(const Thing &thing) {
  session_.select(thing);
  const auto own = infoOf(view()).open;
  if (!std::holds_alternative<EdgeId>(thing) && (own == nullptr || !own(session_, thing)))
    session_.whyHere();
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
    const auto stays = infoOf(view()).staysOnShow;
    const bool held = pinned_ || (stays != nullptr && stays(session_));
    if (wanted != best.end() && std::exchange(followed_, *wanted) != *wanted && !held)
      showView(*wanted);
  }
  rebuild_.start();
}

struct ScenePane::Draft {
  Scene scene;
  Snapshot snapshot;
  std::optional<Graph> overview;
  bool narrowed = false;
  std::optional<layout::Problem> problem;
};

ScenePane::Draft ScenePane::draw(const replay::Cursor &cursor, View view,
                                 const SceneOptions &options, std::size_t cardLimit) {
  Draft draft{sceneOf(view, cursor, options)};
  const auto *graph = std::get_if<Graph>(&draft.scene.content);
  if (graph != nullptr && draft.scene.wantsOverview) {
    draft.overview = {.links = graph->links};
    for (const Card &card : graph->cards)
      draft.overview->cards.push_back({.thing = card.thing,
                                       .mark = card.mark,
                                       .shadedBy = card.shadedBy,
                                       .absent = card.absent});
  }
  draft.narrowed = narrow(draft.scene, cardLimit, options.highlight);
  draft.snapshot = snapshotOf(draft.scene, cursor);
  if (graph != nullptr)
    draft.problem = problemOf(*graph);
  return draft;
}

void ScenePane::rebuild() {
  layout_->cancel();
  awaitingLayout_ = false;
  const replay::Cursor *cursor = session_.cursor();
  if (cursor == nullptr) {
    builder_.cancel();
    lookAhead_.cancel();
    shown_ = {};
    overview_->setGraph(nullptr);
    return present({}, nullptr, {});
  }
  if (!slowLayout_.isActive())
    slowLayout_.start();
  builder_.run(*cursor, [this, shown = view(), options = session_.sceneOptions(),
                         limit = cardLimit_](const replay::Cursor &own) {
    return
        [this, draft = std::make_shared<Draft>(draw(own, shown, options, limit))] { take(draft); };
  });
}

void ScenePane::take(const std::shared_ptr<Draft> &draft) {
  overview_->setGraph(draft->overview ? &*draft->overview : nullptr);
  widen_->setVisible(draft->narrowed);
  shown_ = draft->snapshot;
  followsSelection_ = draft->scene.followsSelection;
  if (!draft->problem)
    return present(draft->scene, shown_.picture, {});

  awaitingLayout_ = true;
  layout_->request(*draft->problem, [this, draft](const layout::Geometry &geometry) {
    shown_.message = qt(geometry.error);
    present(draft->scene,
            geometry.error.empty()
                ? std::make_shared<GraphPicture>(std::get<Graph>(draft->scene.content), geometry)
                : nullptr,
            geometry.effort == layout::Effort::Coarse ? " · a coarse layout" : "");
    layOutAhead();
  });
}

// In the direction that a person is going. The service remembers what it has solved.
void ScenePane::layOutAhead() {
  constexpr int Ahead = 2;
  const replay::Cursor *cursor = session_.cursor();
  if (cursor == nullptr)
    return;
  const auto direction = std::exchange(formerStep_, cursor->index()) > cursor->index()
                             ? replay::Direction::Backward
                             : replay::Direction::Forward;
  lookAhead_.run([this, timeline = cursor->sharedTimeline(), from = cursor->index(), direction,
                  skipIdle = session_.preferences().skipIdle, shown = view(),
                  options = session_.sceneOptions(), limit = cardLimit_] {
    replay::Cursor next(timeline, from);
    std::vector<layout::Problem> problems;
    for (int count = 0; count < Ahead; ++count) {
      next.moveTo(
          replay::stepFrom(*timeline, next.index(), direction, replay::Stride::Into, skipIdle));
      if (auto problem = draw(next, shown, options, limit).problem)
        problems.push_back(std::move(*problem));
    }
    return [this, problems] { layout_->anticipate(problems); };
  });
}

void ScenePane::present(const Scene &scene, std::shared_ptr<const Picture> picture,
                        const QString &remark) {
  awaitingLayout_ = false;
  slowLayout_.stop();
  shown_.picture = std::move(picture);
  heading_->setText(scene.heading + remark);
  caveat_->setText(scene.caveat);
  caveat_->setVisible(!scene.caveat.isEmpty());
  legend_->setLegend(scene.legend);
  Q_EMIT aboutToShow(height() - canvas_->viewport()->height() +
                     (shown_.picture ? qCeil(shown_.picture->bounds().height()) : 0));
  canvas_->setLook(session_.theme(), session_.highlight());
  if (shown_.picture)
    canvas_->setPicture(shown_.picture, QString::number(generation_) + scene.subject);
  else
    canvas_->setMessage(shown_.message);
  if (std::exchange(revealAfterRebuild_, false))
    canvas_->revealHighlight(session_.selection());
}

void ScenePane::showSelection() {
  canvas_->setLook(session_.theme(), session_.highlight());
  revealAfterRebuild_ |= !isCurrent(); // The picture on show is about to be replaced.
  if (followsSelection_)
    return rebuild_.start();
  // The thing may lie in a part of the graph, or of a block, that was left out.
  const Picture *picture = canvas_->picture();
  if (!canvas_->revealHighlight(session_.selection()) && session_.selection() &&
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
