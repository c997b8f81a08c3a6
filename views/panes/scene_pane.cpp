#include "views/panes/scene_pane.h"

#include "views/canvas/graph_picture.h"
#include "views/flow/operands.h"
#include "views/panes/legend_strip.h"
#include "views/panes/overview_map.h"
#include "views/panes/search_line.h"
#include "views/relatives.h"
#include "views/thing_names.h"

namespace cglens::views {
namespace {

constexpr std::size_t InitialCardLimit = 48;

} // namespace

ScenePane::ScenePane(Session &session, QList<View> views, std::unique_ptr<LayoutService> layout)
    : session_(session), views_(std::move(views)), layout_(std::move(layout)),
      chooser_(new QComboBox), modeButtons_(new QButtonGroup(this)),
      heading_(new PlainLabel("faint")), caveat_(new PlainLabel("caveat")), widen_(new QToolButton),
      canvas_(new Canvas), search_(new SearchLine(*canvas_)),
      overview_(new OverviewMap(session, *canvas_)), legend_(new LegendStrip(session)),
      view_(views_.front()), cardLimit_(InitialCardLimit) {
  buildBar();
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

  connect(chooser_, &QComboBox::currentIndexChanged, this, &ScenePane::takeView);
  connect(chooser_, &QComboBox::activated, canvas_, qOverload<>(&QWidget::setFocus));
  connect(search_, &SearchLine::filterChanged, &rebuild_, qOverload<>(&QTimer::start));
  connect(search_, &SearchLine::begun, this, [this] {
    if (shown_.picture && shown_.picture->isDocument() && search_->isFinding())
      lookAhead_.run([picture = shown_.picture] {
        picture->makeAllText();
        return [] {};
      });
  });
  connect(canvas_, &Canvas::seekStatusChanged, this, &ScenePane::showHeading);
  connect(canvas_, &Canvas::clicked, this, &ScenePane::activated);
  connect(canvas_, &Canvas::alsoClicked, this, &ScenePane::activated);
  connect(qApp, &QApplication::focusChanged, this, [this](const QWidget *, const QWidget *to) {
    if (isAncestorOf(to))
      Q_EMIT activated();
  });
  connect(widen_, &QToolButton::clicked, this, &ScenePane::widen);
  connect(canvas_, &Canvas::clicked, &session, &Session::select);
  connect(canvas_, &Canvas::wordClicked, this,
          [this](trace::InstructionId id, const RegisterWord &word) {
            const std::optional<OperandId> operand = operandNamed(word, id, *session_.cursor());
            Q_EMIT canvas_->clicked(operand ? Thing(*operand) : Thing(id));
          });
  connect(canvas_, &Canvas::alsoClicked, &session, &Session::selectAlso);
  connect(&session, &Session::notesChanged, this, &ScenePane::showNotes);
  connect(canvas_, &Canvas::noteMoved, this, &ScenePane::moveNote);
  connect(canvas_, &Canvas::stepClicked, &session, &Session::goTo);
  connect(canvas_, &Canvas::doubleClicked, this, &ScenePane::open);
  connect(&session, &Session::moved, this, &ScenePane::follow);
  connect(&session, &Session::selectionChanged, this, &ScenePane::showSelection);
  connect(&session, &Session::functionChanged, this, &ScenePane::leaveTimeline);
}

void ScenePane::takeView() {
  const View former = std::exchange(view_, views_[chooser_->currentIndex()]);
  canvas_->disown(); // If the new view is slow to come, the old one does not stand in for it.
  setCover(nullptr);
  search_->setFilterHint(infoOf(view_).filter);
  shownStep_.reset();
  fitChooser();
  showModes();
  showNotes();
  if (other_ != nullptr && other_->view() == view_)
    other_->showView(former);
  rebuild_.start();
  showTools();
  Q_EMIT viewChanged();
}

// The ids in a picture mean nothing in another timeline. It stays for a moment, so as not to flash.
void ScenePane::leaveTimeline() {
  cardLimit_ = InitialCardLimit;
  ++generation_;
  builder_.cancel();
  lookAhead_.cancel();
  layout_->cancel();
  canvas_->disown();
  overview_->setGraph(nullptr, {});
  rebuild_.start();
}

void ScenePane::pairWith(ScenePane &other, Place place) {
  other_ = &other;
  place_ = place;
}

View ScenePane::view() const { return view_; }

void ScenePane::showView(View view) {
  chooser_->setCurrentIndex(static_cast<int>(views_.indexOf(view)));
}

SceneOptions ScenePane::sceneOptions() const {
  SceneOptions options = session_.sceneOptions();
  options.filter = search_->filter();
  options.mode = modes_.contains(view_) ? modes_.at(view_) : 0;
  return options;
}

SceneOptions ScenePane::narrowedOptions() const {
  SceneOptions options = sceneOptions();
  options.cardLimit = cardLimit_;
  return options;
}

void ScenePane::setCover(QWidget *cover) {
  if (cover == cover_)
    return;
  if (QWidget *former = std::exchange(cover_, cover)) {
    canvas_->show();
    if (former->isAncestorOf(QApplication::focusWidget()))
      canvas_->setFocus();
    former->hide();
  }
  if (cover != nullptr) {
    body().insertWidget(body().indexOf(canvas_), cover, 1);
    cover->show();
    canvas_->hide();
  }
  setFocusProxy(cover != nullptr ? cover : canvas_);
  showTools();
  Q_EMIT coverChanged();
}

void ScenePane::startAfresh() {
  followed_.reset();
  const auto usual = std::ranges::find_if(
      views_, [&](View view) { return !place_ || infoOf(view).place == place_; });
  if (!pinned_ && cover_ == nullptr)
    showView(*usual);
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

// A view that a person chose stays until the steps turn to another kind, or they leave a variable.
void ScenePane::follow() {
  if (const replay::Cursor *cursor = session_.cursor()) {
    const std::vector<View> best = viewsToFollow(*cursor);
    const auto wanted = std::ranges::find_if(best, [&](View view) {
      return views_.contains(view) && (!place_ || infoOf(view).place == place_);
    });
    const auto stays = infoOf(view()).staysOnShow;
    const bool held = pinned_ || cover_ != nullptr || (stays != nullptr && stays(session_));
    if (wanted != best.end() && std::exchange(followed_, *wanted) != *wanted && !held &&
        (other_ == nullptr || other_->view() != *wanted))
      showView(*wanted);
  }
  rebuild_.start();
}

struct ScenePane::Draft {
  Scene scene;
  Snapshot snapshot;
  std::vector<OverviewMap::Entry> overview;

  bool narrowed = false;
  std::optional<layout::Problem> problem;
};

ScenePane::Draft ScenePane::draw(const replay::Cursor &cursor, View view,
                                 const SceneOptions &options, bool sought) {
  Draft draft{sceneOf(view, cursor, options)};
  if (const auto *picture = std::get_if<std::shared_ptr<const Picture>>(&draft.scene.content);
      picture != nullptr && sought)
    (*picture)->makeAllText();
  const auto *graph = std::get_if<Graph>(&draft.scene.content);
  if (graph != nullptr && draft.scene.wantsOverview)
    for (const Card &card : graph->cards)
      draft.overview.push_back({card.thing, card.shadedBy, card.mark});
  draft.narrowed = narrow(draft.scene, options.cardLimit, options.highlight);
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
    overview_->setGraph(nullptr, {});
    return present({}, nullptr, {});
  }
  if (!slowLayout_.isActive())
    slowLayout_.start();
  builder_.run(*cursor, [this, shown = view(), options = narrowedOptions(),
                         sought = search_->isFinding()](const replay::Cursor &own) {
    return
        [this, draft = std::make_shared<Draft>(draw(own, shown, options, sought))] { take(draft); };
  });
}

void ScenePane::take(const std::shared_ptr<Draft> &draft) {

  widen_->setVisible(draft->narrowed);
  shown_ = draft->snapshot;
  followsSelection_ = draft->scene.followsSelection;
  if (!draft->problem) {
    overview_->setGraph(nullptr, {});
    return present(draft->scene, shown_.picture, {});
  }

  awaitingLayout_ = true;
  layout_->request(*draft->problem, [this, draft](const layout::Geometry &geometry) {
    shown_.message = qt(geometry.error);
    const auto picture =
        geometry.error.empty()
            ? std::make_shared<GraphPicture>(std::get<Graph>(draft->scene.content), geometry)
            : nullptr;
    overview_->setGraph(picture, draft->overview);
    present(draft->scene, picture,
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
                  options = narrowedOptions()] {
    replay::Cursor next(timeline, from);
    std::vector<layout::Problem> problems;
    for (int count = 0; count < Ahead; ++count) {
      next.moveTo(
          replay::stepFrom(*timeline, next.index(), direction, replay::Stride::Into, skipIdle));
      if (auto problem = draw(next, shown, options, false).problem)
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
  headingText_ = scene.heading + remark;
  showHeading();
  caveat_->setText(scene.caveat);
  caveat_->setVisible(!scene.caveat.isEmpty());
  legend_->setLegend(scene.legend);
  const int needed = height() - canvas_->viewport()->height() +
                     (shown_.picture ? qCeil(shown_.picture->bounds().height()) : 0);
  Q_EMIT aboutToShow(infoOf(view_).growsPane || scene.growsPane ? needed : 0);
  showLook();
  const replay::Cursor *cursor = session_.cursor();
  if (shown_.picture && cursor != nullptr) {
    // A document keeps its place when its function is recorded again.
    const QString function =
        qt(cursor->timeline().trace().run().path + " " + cursor->timeline().info().name);
    const std::pair step(function,
                         cursor->index() == cursor->timeline().last() ? SIZE_MAX : cursor->index());
    const bool still =
        std::exchange(shownStep_, step) == step && !(scene.insistsOnFocus && canvas_->isDisowned());
    canvas_->setPicture(shown_.picture,
                        (shown_.picture->isDocument() ? function : QString::number(generation_)) +
                            scene.subject,
                        still);
  } else {
    canvas_->setMessage(shown_.message);
  }
  if (std::exchange(revealAfterRebuild_, false) && !canvas_->revealHighlight())
    canvas_->revealNearby();
  showTools();
  Q_EMIT presented();
}

void ScenePane::setAnnotations(std::vector<Annotation> annotations) {
  ownAnnotations_ = std::move(annotations);
  showNotes();
}

void ScenePane::showNotes() {
  canvas_->setAnnotations(ownAnnotations_ ? *ownAnnotations_
                                          : annotationsOf(session_.notes(), infoOf(view_).name));
}

void ScenePane::moveNote(const Annotation &moved) {
  if (ownAnnotations_ || !moved.offset || moved.source >= session_.notes().size())
    return;
  const trace::Note note = session_.notes()[moved.source].note;
  session_.notebook().change("move", {{note}, {movedTo(note, *moved.offset, infoOf(view_).name)}});
}

void ScenePane::showLook() {
  canvas_->setLook(session_.theme(), session_.highlight(), session_.selection());
  canvas_->setNearby(session_.cursor() != nullptr
                         ? surroundingsOf(session_.selection(), *session_.cursor())
                         : std::vector<Thing>());
}

void ScenePane::showSelection() {
  showLook();
  revealAfterRebuild_ |= !isCurrent(); // The picture on show is about to be replaced.
  if (followsSelection_)
    return rebuild_.start();
  // The thing may lie in a part of the graph, or of a block, that was left out.
  const Picture *picture = canvas_->picture();
  if (canvas_->revealHighlight() || !session_.selection() || picture == nullptr)
    return;
  if (picture->isDocument()) {
    canvas_->revealNearby();
  } else if (!std::holds_alternative<analysis::Value>(*session_.selection())) {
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
  annotate(snapshot, session_.notes(), infoOf(view_).name);
  return snapshot;
}

} // namespace cglens::views
