#include "engine/analysis/narration/absence.h"

#include <fmt/format.h>

#include <algorithm>
#include <optional>

namespace cglens::analysis {

namespace {

using replay::StepIndex;
using replay::Timeline;

template <class Test> std::optional<StepIndex> firstStep(const Timeline &timeline, Test test) {
  for (StepIndex index = 0; index < timeline.size(); ++index)
    if (test(index))
      return index;
  return std::nullopt;
}

/// Empty if no instructions were selected. For a function that has no DAG.
std::string whySelectedWithoutDag(const Timeline &timeline) {
  const auto isMachine = [&](StepIndex index) {
    const auto &code = timeline[index].code;
    return code && code->level == trace::Level::Machine && !code->instructions.empty();
  };
  const auto selected = firstStep(timeline, isMachine);
  if (!selected || !timeline[*selected].pass)
    return {};
  const bool clang = timeline.trace().run().usesClang();
  const std::string_view prefix = clang ? "-mllvm " : "";
  if (timeline.pass(*selected).name == "irtranslator")
    return fmt::format(
        "GlobalISel selected this function, and it builds no SelectionDAG. Record with {}",
        clang ? "-O2, and no -fglobal-isel" : "-global-isel=false -fast-isel=false");
  if (timeline.pass(*selected).name.find("isel") == std::string::npos)
    return {};
  return fmt::format(
      "FastISel selected this function one instruction at a time, as it does at -O0 and for an "
      "optnone function, and it builds no SelectionDAG. Record with {}-fast-isel=false{}",
      prefix, clang ? " or -O2" : "");
}

std::string whyNever(const Timeline &timeline, std::string_view lack) {
  if (const std::string why = whySelectedWithoutDag(timeline); !why.empty())
    return fmt::format("{}: {} to fill this view.", lack, why);
  if (timeline.trace().run().language == trace::Language::Mir)
    return fmt::format("{}: the input is machine code already.", lack);
  return fmt::format("{}: no pass of this run selected instructions for this function.", lack);
}

} // namespace

std::string whyNoDag(const Timeline &timeline) {
  if (const auto first =
          firstStep(timeline, [&](StepIndex at) { return static_cast<bool>(timeline[at].dag); }))
    return fmt::format("No SelectionDAG has been built up to this step. The first is at step {}.",
                       *first);
  return whyNever(timeline, "There is no DAG");
}

std::string whyNoRegion(const Timeline &timeline) {
  if (const auto first = firstStep(
          timeline, [&](StepIndex at) { return static_cast<bool>(timeline[at].schedule); }))
    return fmt::format("No region is being scheduled at this step. The first is at step {}.",
                       *first);
  if (std::ranges::count(timeline.trace().limitations(), trace::Subject::Scheduling,
                         &trace::Limitation::subject) > 0)
    return "No scheduling was recorded for this function.";
  if (firstStep(timeline, [&](StepIndex at) { return static_cast<bool>(timeline[at].dag); }))
    return "Nothing was scheduled: the run ends before any DAG reaches its scheduler.";
  const bool fromMir = timeline.trace().run().language == trace::Language::Mir;
  return whyNever(timeline, "Nothing was scheduled") +
         (fromMir
              ? " To schedule it, record with -run-pass=machine-scheduler or -run-pass=postmisched."
              : "");
}

} // namespace cglens::analysis
