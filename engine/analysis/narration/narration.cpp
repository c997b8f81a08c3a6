#include "engine/analysis/narration/narration.h"

#include "engine/trace/overloaded.h"

namespace cglens::analysis {
namespace {

std::string_view whatIsDerived(const trace::Step &step) {
  namespace event = trace::event;
  return trace::visitHeld(
      Overloaded{
          [](const event::SchedPick &) {
            return "The pick is LLVM's. No probe reaches its comparisons, so they are "
                   "worked out from the state that it compared.";
          },
          [](const event::EdgeRefusal &) {
            return "The refusal is LLVM's. Its cause is found by repeating LLVM's tests.";
          },
          [](const event::BranchTooFar &) {
            return "LLVM names only the opcode and the distance, and more than one branch "
                   "fits them.";
          },
          [](const event::RegKeepCopy &) {
            return "That the copy stays is LLVM's. Why is told from what the coalescer asked "
                   "the target, and from the two ranges.";
          },
          [](const event::RegExhaust &) {
            return "The failure is LLVM's. What holds each register is worked out from the "
                   "instruction's other operands.";
          },
          [](const event::RegSpill &) {
            return "The store is LLVM's. Why is told from the loads that it has made.";
          },
          [](const event::RegReload &) {
            return "The load is LLVM's. Why is told from where it stands.";
          },
          [](const event::PipelineBounds &) {
            return "The interval and the order are LLVM's. It does not keep the two bounds, so its "
                   "own functions were asked for them again.";
          },
          [](const event::PipelineTry &) {
            return "LLVM keeps only its last attempt. This one was made again with its own "
                   "functions, and the series ends as LLVM's did.";
          },
          [](const event::SchedStage &) {
            return "The verdict, the occupancy and the pressures are LLVM's. The reason is found "
                   "by repeating the stage's tests.";
          },
          [](const event::MotionCombine &) {
            return "The verdict and the resources are LLVM's. The cycles are worked out from its "
                   "metrics, and given only if they lead to that verdict.";
          },
          [](const event::MotionWrap &) {
            return "The points are LLVM's. The blocks that need the frame are found by repeating "
                   "its tests.";
          },
          [](const event::WaitInsert &) {
            return "The wait and its counts are LLVM's. What is in flight, and what forces "
                   "the wait, are worked out from the code before it.";
          },
          []<class Event>(const Event &) {
            if (std::is_same_v<Event, event::Unknown>)
              return "The cglens that recorded this step marked it so.";
            if (std::is_same_v<Event, event::Rewrite> || std::is_same_v<Event, event::EdgeSplit>)
              return "The edits are LLVM's. They are grouped by the blocks that they "
                     "share, since no one call of LLVM's is seen to make them.";
            return "LLVM does this within a call that no probe can enter, so it is told "
                   "from the result.";
          }},
      step.event);
}

} // namespace

Narration narrate(const replay::Cursor &cursor) {
  return trace::visitHeld([&](const auto &event) { return narrate(cursor, event); },
                          cursor.step().event);
}

std::string ageOf(const replay::Cursor &cursor, replay::StepIndex step) {
  if (step == cursor.index())
    return {};
  return "as " + cursor.timeline().pass(step).spelling() + " left it at step " +
         std::to_string(step);
}

std::string_view caveat(const trace::Step &step) {
  switch (step.sighting) {
  case trace::Sighting::Seen:
    break;
  case trace::Sighting::Together:
    return "This edit was read together with its neighbours, so their order is derived.";
  case trace::Sighting::AtPassEnd:
    return "This edit was read when the pass ended, so its place within the pass is derived.";
  case trace::Sighting::Lab:
    return "This step is cglens's own, not LLVM's.";
  case trace::Sighting::Matched:
    return step.as<trace::event::Pass>() != nullptr && step.as<trace::event::Pass>()->evidence ==
                                                           trace::event::Pass::Evidence::WithLoops
               ? "These edits include those of the loop passes before it, which printed only their "
                 "loops. Which instruction is which is matched from the log's text."
               : "The code is as the log has it. Which instruction is which is matched from its "
                 "text.";
  case trace::Sighting::Derived:
    return whatIsDerived(step);
  }
  return {};
}

} // namespace cglens::analysis
