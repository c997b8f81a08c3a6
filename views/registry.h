// The views. Every list of them, their keys, `show`, and export are made from this.
//
// To add one, give it a line in View, and define its `describeView` in its folder.
#pragma once

#include "engine/replay/cursor.h"
#include "views/canvas/scene.h"

#include <QJsonObject>

#include <span>

namespace cglens::views {

class Session;

/// In the order of their keys.
enum class View : std::uint8_t {
  Cfg,
  Dag,
  Schedule,
  Listing,
  Cycles,
  Variables,
  Liveness,
  Coverage,
  Assembly,
  Source,
  Registers,
  Frame,
  End ///< No view.
};

/// The pane that a view goes to unless a person puts it in the other: left or upper is the first.
enum class Place : std::uint8_t { First, Second };

/// What a step has most to do with.
enum class Topic : std::uint8_t {
  Code,
  Dag,
  Scheduling,
  Emission,
  Ranges,
  Allocation,
  Frame,
  Variables,
  Result
};

struct ViewInfo {
  const char *name; ///< On the command line, in lessons and in notes.
  const char *title;
  Place place;
  /// It tells of any limitation of the trace that has this subject.
  std::optional<trace::Subject> subject;
  Scene (*make)(const replay::Cursor &, const SceneOptions &);
  QJsonObject (*json)(const replay::Cursor &);
  QStringList (*text)(const replay::Cursor &);
  std::vector<Topic> leads;       ///< It is the best view of a step with such a topic,
  std::vector<Topic> accompanies; ///< or the best for the other pane.
  bool growsPane = false;         ///< Its pane takes the height that the picture needs.
  bool wide = false; ///< The panes are stacked for it, unless a person has arranged them.
  const char *filter = nullptr; ///< If it heeds SceneOptions::filter, the hint for that.
  bool showsWholeRun = false;   ///< And not one step.
  /// While this holds, a step does not turn the pane to another view.
  bool (*staysOnShow)(const Session &) = nullptr;
  /// Takes a double click on a thing. If it returns false, that asks why the thing is there.
  bool (*open)(Session &, const Thing &) = nullptr;
  /// If it has several ways to show a step, their titles. SceneOptions::mode indexes them.
  std::vector<const char *> modes;
  /// What it needs that a log does not hold. Null if a log can fill it.
  const char *notInLogs = nullptr;
  View view = View::End; ///< Filled in by the registry.
};

template <View> ViewInfo describeView();

std::span<const ViewInfo> allViews();
const ViewInfo &infoOf(View view);
/// Null if no view has that name.
const ViewInfo *findView(const QString &name);
std::vector<std::string> viewNames();
std::optional<std::size_t> findMode(const ViewInfo &view, const QString &name);
QStringList modeNames(const ViewInfo &view);
QList<View> viewsWhere(const std::function<bool(const ViewInfo &)> &test);

/// The views that say most about the step, best first.
std::vector<View> viewsFor(const replay::Cursor &cursor);
/// The same, except that the end of the run has the source and the assembly first, and an error its
/// line.
std::vector<View> viewsToFollow(const replay::Cursor &cursor);

// What the view makes of the step, with a word on anything that the recorder left out of it.
Scene sceneOf(View view, const replay::Cursor &cursor, const SceneOptions &options);
QJsonObject jsonOf(View view, const replay::Cursor &cursor);
QStringList textOf(View view, const replay::Cursor &cursor);

} // namespace cglens::views
