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

  StepIndex index = 0;
  const auto [rest, error] = std::from_chars(name.begin(), name.end(), index);
  if (error == std::errc::invalid_argument || rest != name.end())
    throw BadStep(
        fmt::format("'{}' is no step: give an index, end, before:PASS or after:PASS", name));
  if (error != std::errc() || index > timeline.last())
    throw BadStep(fmt::format("there is no step {}: {} has steps 0 to {}", name,
                              timeline.info().name, timeline.last()));
  return index;
}

} // namespace cglens::replay
