#include "views/registry.h"

#include "views/answers/json.h"
#include "views/selection/dag/dag_scene.h"
#include "views/selection/dag/value_scene.h"
#include "views/session.h"
#include "views/source/source_text.h"

namespace cglens::views {

namespace {

/// Absent unless its pass has steps of registers or of the frame, or is shrink-wrapping.
std::optional<Topic> topicOfPass(const replay::Cursor &cursor) {
  const replay::Timeline &timeline = cursor.timeline();
  const replay::StepIndex pass = timeline.outermost(cursor.index());
  std::optional<Topic> topic;
  for (replay::StepIndex index = timeline.first(pass); index < pass; ++index)
    if (const trace::Step &step = timeline[index]; step.is(trace::Family::Frame))
      return Topic::Frame;
    else if (const auto *assign = step.as<trace::event::RegAssign>();
             assign != nullptr && (assign->decision || assign->fast))
      return Topic::Allocation;
    else if (step.is(trace::Family::Reg))
      topic = Topic::Ranges;
  const auto wraps = [](const trace::FrameDelta &delta) {
    return delta.facts && !delta.facts->savePoints.empty() && !delta.facts->size;
  };
  return !topic && std::ranges::any_of(timeline[pass].frame, wraps) ? Topic::Frame : topic;
}

Topic topicOf(const replay::Cursor &cursor) {
  const trace::Step &step = cursor.step();
  const bool scheduling = step.is(trace::Family::Sched);
  if (const auto *crash = step.as<trace::event::Crash>();
      crash != nullptr && !crash->cycle.empty() &&
      cursor.timeline()[crash->cycle.back()].is(trace::Family::Dag))
    return Topic::Dag;
  if (step.is(trace::Family::Dag) || subjectNode(step) || genericBlock(cursor) ||
      (scheduling && cursor.state().schedule.units.empty()))
    return Topic::Dag;
  if (step.as<trace::event::SchedEmit>() != nullptr ||
      step.as<trace::event::SchedDebugValue>() != nullptr)
    return Topic::Emission;
  // The pipeliner makes a remark between its last attempt and its verdict.
  const trace::Region *region = cursor.state().schedule.region;
  if (scheduling ||
      (step.is(trace::Family::Pipeline) && step.as<trace::event::PipelineExpand>() == nullptr) ||
      (step.is(trace::Family::Remark) && region != nullptr && region->isLoop &&
       cursor.timeline()[cursor.state().schedule.lastStep].pass == step.pass &&
       cursor.state().schedule.lastStep + 1 == cursor.index()))
    return Topic::Scheduling;
  if (step.is(trace::Family::Motion))
    return Topic::Code;
  if (const std::optional<Topic> topic = topicOfPass(cursor))
    return *topic;
  return cursor.state().history != nullptr ? Topic::Variables : Topic::Code;
}

std::vector<trace::Limitation> limitationsOf(View view, const replay::Cursor &cursor) {
  std::vector<trace::Limitation> all = cursor.timeline().trace().limitations();
  std::erase_if(all,
                [&](const trace::Limitation &one) { return one.subject != infoOf(view).subject; });
  return all;
}

QStringList caveatsOf(View view, const replay::Cursor &cursor) {
  QStringList texts;
  for (const trace::Limitation &one : limitationsOf(view, cursor))
    texts << qt(one.text());
  return texts;
}

/// Empty unless the trace is a log's, which cannot fill the view.
QString lackOfLog(View view, const replay::Cursor &cursor) {
  const char *lack = infoOf(view).notInLogs;
  return lack != nullptr && cursor.timeline().trace().run().isLog()
             ? QString("A log has only the code between passes, and not %1. Record the input with "
                       "cglens to fill this view.")
                   .arg(lack)
             : QString();
}

} // namespace

std::span<const ViewInfo> allViews() {
  static const auto Views = []<std::size_t... Number>(std::index_sequence<Number...>) {
    std::array all{describeView<static_cast<View>(Number)>()...};
    ((all[Number].view = static_cast<View>(Number)), ...);
    return all;
  }(std::make_index_sequence<static_cast<std::size_t>(View::End)>());
  return Views;
}

const ViewInfo &infoOf(View view) { return allViews()[static_cast<std::size_t>(view)]; }

const ViewInfo *findView(const QString &name) {
  const auto found =
      std::ranges::find_if(allViews(), [&](const ViewInfo &view) { return name == view.name; });
  return found != allViews().end() ? &*found : nullptr;
}

std::vector<std::string> viewNames() {
  std::vector<std::string> names;
  for (const ViewInfo &view : allViews())
    names.emplace_back(view.name);
  return names;
}

std::optional<std::size_t> findMode(const ViewInfo &view, const QString &name) {
  const qsizetype mode = modeNames(view).indexOf(name);
  return mode >= 0 ? std::optional<std::size_t>(mode) : std::nullopt;
}

QStringList modeNames(const ViewInfo &view) {
  QStringList names;
  for (const char *title : view.modes)
    names << QString(title).toLower();
  return names;
}

QList<View> viewsWhere(const std::function<bool(const ViewInfo &)> &test) {
  QList<View> views;
  for (const ViewInfo &info : allViews())
    if (test(info))
      views << info.view;
  return views;
}

static std::vector<View> viewsOn(Topic topic) {
  std::vector<View> views;
  for (const auto topics : {&ViewInfo::leads, &ViewInfo::accompanies})
    for (const ViewInfo &info : allViews())
      if (std::ranges::count(info.*topics, topic) > 0)
        views.push_back(info.view);
  return views;
}

std::vector<View> viewsFor(const replay::Cursor &cursor) { return viewsOn(topicOf(cursor)); }

std::vector<View> viewsToFollow(const replay::Cursor &cursor) {
  const replay::Timeline &timeline = cursor.timeline();
  std::vector<View> views = viewsFor(cursor);
  if (const auto *error = cursor.step().as<trace::event::Crash>();
      error != nullptr && error->line && timeline.derived<SourceText>().isNamed(error->file))
    views.insert(views.begin(), View::Source);
  if (cursor.index() != timeline.last() || !endsInAssembly(timeline))
    return views;
  std::vector<View> result = viewsOn(Topic::Result);
  if (timeline.derived<SourceText>().size() == 0)
    std::erase(result, View::Source);
  views.insert(views.begin(), result.begin(), result.end());
  return views;
}

Scene sceneOf(View view, const replay::Cursor &cursor, const SceneOptions &options) {
  if (const QString lack = lackOfLog(view, cursor); !lack.isEmpty())
    return {lack};
  Scene scene = infoOf(view).make(cursor, options);
  scene.showsLaterSteps |= infoOf(view).showsWholeRun;
  scene.caveat = (caveatsOf(view, cursor) << scene.caveat).join(' ').trimmed();
  return scene;
}

QJsonObject jsonOf(View view, const replay::Cursor &cursor) {
  if (const QString lack = lackOfLog(view, cursor); !lack.isEmpty())
    return {{"notice", lack}};
  QJsonObject object = infoOf(view).json(cursor);
  if (const auto limitations = limitationsOf(view, cursor); !limitations.empty())
    object["limitations"] = jsonArray(limitations, [](const trace::Limitation &one) {
      return QJsonObject{{"feature", json(one.feature)}, {"summary", json(one.text())}};
    });
  return object;
}

QStringList textOf(View view, const replay::Cursor &cursor) {
  if (const QString lack = lackOfLog(view, cursor); !lack.isEmpty())
    return {lack};
  return caveatsOf(view, cursor) + infoOf(view).text(cursor);
}

} // namespace cglens::views
