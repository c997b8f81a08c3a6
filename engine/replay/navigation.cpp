#include "engine/replay/navigation.h"

#include "engine/trace/unknown_name.h"

#include <fmt/format.h>

#include <charconv>

namespace cglens::replay {
namespace {

/// The first and last steps of a pass. A loop pass runs once for each loop.
std::pair<StepIndex, StepIndex> extentOf(const Timeline &timeline, std::string_view pass) {
  const std::string_view wanted = pass.ends_with(",0") ? pass.substr(0, pass.size() - 2) : pass;
  std::optional<std::pair<StepIndex, StepIndex>> extent;
  std::vector<std::string> ran;
  for (const StepIndex index : timeline.children(std::nullopt)) {
    if (!timeline[index].pass)
      continue;
    if (ran.emplace_back(timeline.pass(index).spelling()) == wanted)
      extent = {extent ? extent->first : timeline.first(index), index};
  }
  if (!extent)
    throw BadStep(fmt::format("'{}' did not run on {}: {}", pass, timeline.info().name,
                              unknownName("pass", pass, std::move(ran))));
  return *extent;
}

/// Absent if `name` is of no kind of step.
/// Lessons count steps by their kinds, and the first ones knew a hoisting as a plain edit.
bool countsAs(const trace::Step &step, std::string_view kind) {
  return step.kind() == kind ||
         (kind == trace::event::CodeEdit::Kind && step.as<trace::event::RegHoist>() != nullptr);
}

std::optional<StepIndex> findKind(const Timeline &timeline, std::string_view name) {
  const std::size_t slash = name.find('/');
  const std::string_view rest = slash == std::string_view::npos ? name : name.substr(slash + 1);
  const std::string_view kind = rest.substr(0, rest.find(','));
  if (std::ranges::count(timeline.trace().kinds(), kind, &trace::KindName::kind) == 0)
    return std::nullopt;
  std::size_t skipped = 0;
  if (kind != rest)
    if (const auto [end, error] =
            std::from_chars(rest.begin() + kind.size() + 1, rest.end(), skipped);
        error != std::errc() || end != rest.end())
      return std::nullopt;
  const auto [first, last] = slash == std::string_view::npos
                                 ? std::pair<StepIndex, StepIndex>(0, timeline.last())
                                 : extentOf(timeline, name.substr(0, slash));
  for (StepIndex index = first; index <= last; ++index)
    if (countsAs(timeline[index], kind) && skipped-- == 0)
      return index;
  throw BadStep(fmt::format("{} has no {} step", timeline.info().name, name));
}

} // namespace

StepIndex stepFrom(const Timeline &timeline, StepIndex from, Direction direction, Stride stride,
                   bool skipIdle) {
  const bool forward = direction == Direction::Forward;
  if (stride == Stride::Out && !timeline.parent(from))
    return forward ? timeline.last() : 0;
  const int depth = timeline[from].depth;
  const int deepest = stride == Stride::Into ? trace::MaxDepth : depth - (stride == Stride::Out);
  StepIndex at = from;
  while (forward ? at < timeline.last() : at > 0) {
    at = forward ? at + 1 : at - 1;
    if (timeline[at].depth <= deepest && !(skipIdle && timeline.isIdle(at)))
      break;
  }
  return at;
}

StepIndex findStep(const Timeline &timeline, std::string_view name) {
  constexpr std::string_view Before = "before:";
  constexpr std::string_view After = "after:";
  if (name == "end")
    return timeline.last();
  if (name.starts_with(Before))
    return std::max<StepIndex>(extentOf(timeline, name.substr(Before.size())).first, 1) - 1;
  if (name.starts_with(After))
    return extentOf(timeline, name.substr(After.size())).second;

  if (const auto step = findKind(timeline, name))
    return *step;
  StepIndex index = 0;
  const auto [rest, error] = std::from_chars(name.begin(), name.end(), index);
  if (error == std::errc::invalid_argument || rest != name.end())
    throw BadStep(fmt::format(
        "'{}' is no step: give an index, end, before:PASS, after:PASS or a kind of step", name));
  if (error != std::errc() || index > timeline.last())
    throw BadStep(fmt::format("there is no step {}: {} has steps 0 to {}", name,
                              timeline.info().name, timeline.last()));
  return index;
}

std::string nameOfStep(const Timeline &timeline, StepIndex index) {
  if (!timeline[index].pass)
    return std::to_string(index);
  const std::string pass = timeline.pass(index).spelling();
  const auto [first, last] = extentOf(timeline, pass);
  if (index == last)
    return "after:" + pass;
  const std::string_view kind = timeline[index].kind();
  std::size_t earlier = 0;
  for (StepIndex other = first; other < index; ++other)
    earlier += countsAs(timeline[other], kind) ? 1 : 0;
  return earlier == 0 ? fmt::format("{}/{}", pass, kind)
                      : fmt::format("{}/{},{}", pass, kind, earlier);
}

} // namespace cglens::replay
