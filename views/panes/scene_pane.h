// A canvas, and a choice of views for it. It follows the step, unless it is pinned.
#pragma once

#include "views/canvas/canvas.h"
#include "views/canvas/layout_service.h"
#include "views/export/snapshot.h"
#include "views/panes/pane.h"
#include "views/registry.h"
#include "views/session.h"

#include <QButtonGroup>
#include <QComboBox>
#include <QTimer>
#include <QToolButton>

namespace cglens::views {

class LegendStrip;
class OverviewMap;
class SearchLine;

class ScenePane : public Pane {
  Q_OBJECT

public:
  ScenePane(Session &session, QList<View> views, std::unique_ptr<LayoutService> layout);

  const QList<View> &views() const { return views_; }
  /// It follows the step only with the views that have this place, and shows none that `other`
  /// does.
  void pairWith(ScenePane &other, Place place);
  View view() const;
  void showView(View view);
  /// One of the view's own. It is kept for when the view is next shown.
  void showMode(std::size_t mode);
  /// Forgets which view was chosen, unless it is pinned.
  void startAfresh();
  Canvas &canvas() { return *canvas_; }
  SearchLine &searchLine() { return *search_; }
  /// Adds a button to the bar. With `shown`, it is there only while that holds of the pane.
  /// One that `leads` goes before the others.
  void addTool(QAction *action, std::function<bool()> shown = {}, bool leads = false);
  bool showsGraph() const {
    return canvas_->picture() != nullptr && !canvas_->picture()->isDocument();
  }
  /// Shows a widget in place of the canvas, until it is called with null or the view is changed.
  void setCover(QWidget *cover);
  QWidget *cover() const { return cover_; }
  /// The session's, with the pane's filter.
  SceneOptions sceneOptions() const;

  /// From now on it shows these, in place of the session's notes.
  void setAnnotations(std::vector<Annotation> annotations);
  void setPinned(bool pinned) { pinned_ = pinned; }
  /// Shows twice as much of a graph that is cut down to the step's neighbourhood.
  void widen();
  /// How many boxes of a graph it shows.
  std::size_t cardLimit() const { return cardLimit_; }

  /// True once the canvas shows the session's step.
  bool isCurrent() const { return !rebuild_.isActive() && !builder_.isBusy() && !awaitingLayout_; }
  /// Absent until then.
  std::optional<Snapshot> snapshot() const;

Q_SIGNALS:
  void viewChanged();
  /// It would take this height to show all of the coming picture. 0 if it is not to grow.
  void aboutToShow(int height);
  /// The canvas has a new picture.
  void presented();
  void coverChanged();
  /// A person has used it.
  void activated();

private:
  void buildBar();
  void takeView();
  void showTools();
  void showModes();
  void follow();
  void leaveTimeline();
  struct Draft;

  SceneOptions narrowedOptions() const;
  /// With `sought`, the picture is about to be searched.
  static Draft draw(const replay::Cursor &cursor, View view, const SceneOptions &options,
                    bool sought);
  void rebuild();
  void take(const std::shared_ptr<Draft> &draft);
  void layOutAhead();
  void present(const Scene &scene, std::shared_ptr<const Picture> picture, const QString &remark);
  void showHeading();
  void showNotes();
  void moveNote(const Annotation &moved);
  void showLook();
  void fitChooser();
  void showSelection();
  void open(const Thing &thing);

  Session &session_;
  QList<View> views_;
  std::unique_ptr<LayoutService> layout_;
  QComboBox *chooser_;
  QButtonGroup *modeButtons_;
  std::map<View, std::size_t> modes_;
  PlainLabel *heading_;
  PlainLabel *caveat_;
  QToolButton *widen_;
  Canvas *canvas_;
  SearchLine *search_;
  OverviewMap *overview_;
  LegendStrip *legend_;
  QWidget *cover_ = nullptr;
  ScenePane *other_ = nullptr;
  std::optional<Place> place_;
  View view_;
  QString headingText_;
  std::vector<std::pair<QWidget *, std::function<bool()>>> tools_;
  QTimer rebuild_;
  QTimer slowLayout_;
  Snapshot shown_;
  std::optional<std::vector<Annotation>> ownAnnotations_;
  std::optional<View> followed_;
  std::size_t cardLimit_;
  bool pinned_ = false;
  bool followsSelection_ = false;
  bool awaitingLayout_ = false;
  bool revealAfterRebuild_ = false;
  int generation_ = 0; ///< Counts the functions that have been opened.
  replay::StepIndex formerStep_ = 0;
  std::optional<std::pair<QString, replay::StepIndex>>
      shownStep_; ///< While the step is the same, the picture stays still.
  Worker builder_;
  Worker lookAhead_{/*spare=*/true}; ///< Builds the coming steps, to have them laid out.
};

} // namespace cglens::views
