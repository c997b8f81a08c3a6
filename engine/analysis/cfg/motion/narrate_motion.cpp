// Words for what is weighed before code is predicated, recombined, outlined or shrink-wrapped.
#include "engine/analysis/cfg/motion/frequencies.h"
#include "engine/analysis/narration/code_words.h"

namespace cglens::analysis {
namespace {

namespace event = trace::event;
using fmt::format;
using replay::Cursor;
using trace::BlockId;

std::string namesOf(const Cursor &cursor, const std::vector<BlockId> &blocks) {
  std::vector<std::string> names;
  names.reserve(blocks.size());
  for (const BlockId block : blocks)
    names.push_back(nameOf(cursor, block));
  return listed(names);
}

std::string costOf(const event::MotionCombine &step) {
  using Ground = event::MotionCombine::Ground;
  const event::SequenceCost before = step.before.value_or(event::SequenceCost());
  const event::SequenceCost after = step.after.value_or(event::SequenceCost());
  switch (step.ground) {
  case Ground::Depth:
    return format("Its last instruction could start at cycle {}, against {}, and this pattern must "
                  "start sooner.",
                  after.depth, before.depth);
  case Ground::Path:
    return format("Its result is ready at cycle {}, and the limit is {}: the former result's {}, "
                  "and {} of slack.",
                  after.depth + after.latency.value_or(0),
                  before.depth + before.latency.value_or(0) + step.slack,
                  before.depth + before.latency.value_or(0), step.slack);
  case Ground::Resources:
    return format(
        "It is fast enough, but the CPU's resources would need {} for the trace, against {}.",
        counted(after.resourceLength.value_or(0), "cycle"), before.resourceLength.value_or(0));
  case Ground::Throughput:
    return "In a loop, a pattern that raises throughput is taken without counting cycles.";
  case Ground::Size:
    return "The block is optimised for size, so a shorter sequence is taken without counting "
           "cycles.";
  case Ground::Pressure:
    return "The block is short of registers, and the target says that this pattern saves some.";
  case Ground::Unknown:
    break;
  }
  return "The cycles that LLVM compared are unknown.";
}

std::string needOf(const Cursor &cursor, const event::FrameNeed &need) {
  constexpr std::array Needs{"sets up a call",
                             "uses a stack slot",
                             "uses the stack pointer",
                             "uses a callee-saved register",
                             "goes through a pointer that may lead into the frame",
                             "needs the frame"};
  return format("{} {}", cursor.state()[need.instruction].opcode,
                Needs.at(static_cast<std::size_t>(need.need)));
}

/// One that another dominates moves the save point no further up.
std::vector<event::FrameNeed> topmost(const Cursor &cursor, const FlowGraph &flow,
                                      std::vector<event::FrameNeed> needs) {
  std::erase_if(needs,
                [&](const event::FrameNeed &need) { return !cursor.state().has(need.block); });
  std::set<BlockId> needy;
  for (const event::FrameNeed &need : needs)
    needy.insert(need.block);
  std::erase_if(needs, [&](const event::FrameNeed &need) {
    BlockId above = flow.dominator(need.block);
    while (above && !needy.contains(above))
      above = flow.dominator(above);
    return static_cast<bool>(above);
  });
  return needs;
}

std::string whyNotWrapped(const Cursor &cursor, const FlowGraph &flow,
                          const std::vector<BlockId> &needy) {
  BlockId common = needy.empty() ? BlockId() : needy.front();
  while (common &&
         !std::ranges::all_of(needy, [&](BlockId one) { return flow.dominates(common, one); }))
    common = flow.dominator(common);
  if (!common)
    return {};
  if (!flow.dominator(common))
    return needy.size() == 1 ? ", which needs the frame itself"
                             : format(": {} need the frame, and no other block dominates them all",
                                      namesOf(cursor, needy));
  return format(". {} dominates all that needs the frame, but LLVM finds no pair of points from "
                "there up that enclose it, "
                "lie in no loop, run no more often than the entry and suit the target",
                nameOf(cursor, common));
}

} // namespace

template <> Narration narrate(const Cursor &cursor, const event::MotionPredicate &step) {
  std::vector<BlockId> blocks;
  Narration told;
  for (const event::Arm &arm : step.arms) {
    blocks.push_back(arm.block);
    told.details.push_back(
        {nameOf(cursor, arm.block),
         counted(arm.cycles, "cycle") +
             (arm.extraCycles > 0 ? format(", and {} more under a predicate", arm.extraCycles)
                                  : "")});
  }
  const std::string arms = namesOf(cursor, blocks);
  told.title = format("{} predicating {}", step.accepted ? "Allow" : "Refuse", arms);
  told.summary = format("The target finds it {} to predicate {}.",
                        step.accepted ? "profitable" : "unprofitable", arms);
  if (!step.arms.empty())
    told.summary +=
        format(" {} takes {} and is run {} of the time{}.", nameOf(cursor, blocks.front()),
               counted(step.arms.front().cycles, "cycle"), replay::percentage(step.probability),
               step.threshold ? format(", for which the threshold is {} (inferred by asking the "
                                       "target about other lengths)",
                                       *step.threshold)
                              : ". The answer is the same for any number of cycles");
  told.background =
      "Predicated code always takes its time, and a branch may be mispredicted. A block is "
      "converted only if each of its instructions can also take the predicate.";
  return told;
}

template <> Narration narrate(const Cursor &, const event::MotionCombine &step) {
  const std::string former = listed(step.former, 6);
  const std::string made = listed(step.made, 6);
  // LLVM's first four patterns are the same on every target.
  const bool reassociates = step.pattern < 4;
  const std::string offer =
      reassociates ? "a reassociation of " + former : format("{} in place of {}", made, former);
  Narration told{step.kept ? (reassociates ? "Reassociate " + some(step.former)
                                           : "Combine into " + some(step.made))
                           : "Keep " + some(step.former),
                 format("The machine combiner {} {}. {}", step.kept ? "takes" : "turns down", offer,
                        costOf(step))};
  told.details.push_back({"Pattern", std::to_string(step.pattern)});
  for (const auto &[name, cost] : {std::pair("Before", step.before), {"Proposed", step.after}})
    if (cost)
      told.details.push_back(
          {name,
           format("depth {}{}{}", cost->depth,
                  cost->latency ? format(", latency {}", *cost->latency) : "",
                  cost->resourceLength ? format(", resources {}", *cost->resourceLength) : "")});
  return told;
}

template <> Narration narrate(const Cursor &cursor, const event::MotionOutline &step) {
  return {"Outline into " + step.callee,
          format("{} of {} give way to a call of {}. With the {} that have them, that saves {}.",
                 counted(step.length, "instruction"), nameOf(cursor, step.block), step.callee,
                 counted(step.candidates.size(), "place"), counted(step.benefit, "byte")),
          {},
          {{"Candidates", "in " + some(step.candidates, 6)},
           {"Left in place", format("{} × {} = {}", step.candidates.size(), step.sequenceBytes,
                                    counted(step.candidates.size() * step.sequenceBytes, "byte"))},
           {"Outlined",
            format("{} for the calls + {} for the body + {} for its frame = {}", step.callBytes,
                   step.sequenceBytes, step.frameBytes,
                   counted(std::size_t{step.callBytes} + step.sequenceBytes + step.frameBytes,
                           "byte"))}}};
}

template <> Narration narrate(const Cursor &cursor, const event::MotionWrap &step) {
  constexpr std::size_t Most = 12;
  const FlowGraph flow(cursor.state());
  Narration told;
  std::vector<BlockId> needy;
  for (const event::FrameNeed &need : topmost(cursor, flow, step.needs)) {
    needy.push_back(need.block);
    if (needy.size() <= Most)
      told.details.push_back({nameOf(cursor, need.block), needOf(cursor, need)});
  }
  if (step.savePoints.empty()) {
    told.title = "Leave the prologue in the entry";
    told.summary = format("The prologue stays in the entry{}.", whyNotWrapped(cursor, flow, needy));
    return told;
  }
  const BlockId save = step.savePoints.front();
  const auto frequency =
      cursor.state().has(save) ? frequencyOf(cursor.state(), flow, save) : std::nullopt;
  told.title = "Save in " + namesOf(cursor, step.savePoints);
  told.summary = format(
      "The prologue goes to {}{}, and the epilogue to {}.{}", namesOf(cursor, step.savePoints),
      frequency ? format(", which runs {}", timesInACall(*frequency)) : "",
      step.restorePoints.empty() ? "no block" : namesOf(cursor, step.restorePoints),
      needy.empty() ? ""
                    : format(" It must dominate {}, which {} the frame.", namesOf(cursor, needy),
                             needy.size() == 1 ? "needs" : "need"));
  told.background =
      "The prologue must dominate all that needs the frame, and the epilogue post-dominate it. "
      "Neither may lie in a loop, or run more often than the entry.";
  return told;
}

} // namespace cglens::analysis
