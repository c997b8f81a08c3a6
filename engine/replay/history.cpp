#include "engine/replay/history.h"

#include "engine/replay/names.h"

#include <functional>
#include <utility>

namespace cglens::replay {
namespace {

namespace event = trace::event;

std::string blockEvent(const trace::Step &step, BlockId block, const State &state) {
  const Names names(state, nullptr);
  if (const auto *split = step.as<event::BlockSplit>()) {
    if (split->to == block)
      return "split from " + names.block(split->from);
    if (split->from == block)
      return "split, into " + names.block(split->to);
  } else if (const auto *merge = step.as<event::BlockMerge>()) {
    if (merge->from == block)
      return "merged into " + names.block(merge->to);
    if (merge->to == block)
      return "takes in " + names.block(merge->from);
  } else if (const auto *transfer = step.as<event::EdgeTransfer>()) {
    if (transfer->to == block)
      return "takes the successors of " + names.block(transfer->from);
    if (transfer->from == block)
      return "hands its successors to " + names.block(transfer->to);
  } else if (const auto *copy = step.as<event::BlockDuplicate>()) {
    if (copy->from == block)
      return "copied into " + names.block(copy->to);
    if (copy->to == block)
      return "takes a copy of " + names.block(copy->from);
  } else if (const auto *edge = step.as<event::EdgeSplit>();
             edge != nullptr && edge->between == block) {
    return "put on the edge " + names.block(edge->from) + " → " + names.block(edge->to);
  } else if (const auto *turn = step.as<event::EdgeRedirect>();
             turn != nullptr && turn->from == block) {
    return "leads to " + names.block(turn->to) + " in place of " + names.block(turn->former);
  } else if (const auto *add = step.as<event::EdgeAdd>(); add != nullptr && add->from == block) {
    return "gains the successor " + names.block(add->to);
  } else if (const auto *cut = step.as<event::EdgeRemove>(); cut != nullptr && cut->from == block) {
    return "loses the successor " + names.block(cut->to);
  }
  return {};
}

/// Replays every step, and keeps what `describe(step, state)` says of those that it has words for.
template <class Describe>
std::vector<Happening> follow(const Timeline &timeline, Describe describe) {
  std::vector<Happening> history;
  State state;
  for (StepIndex index = 0; index < timeline.size(); ++index) {
    state.apply(timeline[index]);
    if (std::string what = describe(timeline[index], state); !what.empty())
      history.push_back({index, std::move(what)});
  }
  return history;
}

} // namespace

std::vector<Happening> historyOf(const Timeline &timeline, BlockId block) {
  bool present = false;
  std::int32_t number = -1;
  std::vector<Happening> history =
      follow(timeline, [&](const trace::Step &step, const State &state) -> std::string {
        const bool was = std::exchange(present, state.has(block));
        if (!present)
          return was ? "erased" : "";
        const bool renumbered = std::exchange(number, state[block].number) != state[block].number;
        if (!was)
          return (step.pass ? "created as " : "in the input as ") +
                 Names(state, nullptr).block(block);
        return renumbered ? "renumbered to " + Names(state, nullptr).block(block)
                          : blockEvent(step, block, state);
      });
  // The pass that creates a block may go on to say what it is for.
  for (Happening &one : history) {
    const trace::Step &step = timeline[one.step];
    const auto *split = step.as<event::BlockSplit>();
    one.origin =
        &one == history.data() ||
        (step.pass == timeline[history[0].step].pass &&
         ((split != nullptr && split->to == block) || step.as<event::EdgeSplit>() != nullptr));
  }
  return history;
}

std::vector<Happening> historyOf(const Timeline &timeline, InstructionId instruction) {
  InstructionState last;
  return follow(timeline, [&](const trace::Step &step, const State &state) -> std::string {
    if (instruction.index() >= state.instructions.size())
      return {};
    const InstructionState was = std::exchange(last, state.instructions[instruction.index()]);
    if (!last.block)
      return was.block ? "erased" : "";
    const trace::Instruction &now = *last.version;
    if (was.version == nullptr) {
      if (const trace::Node *node = state.dag.find(now.emittedFrom))
        return "emitted from " + node->opcode;
      return !step.pass ? "in the input" : now.clonedFrom ? "cloned" : "created";
    }
    if (was.block != last.block)
      return "moved to " + Names(state, nullptr).block(last.block);
    if (was.version->opcode != now.opcode)
      return "becomes " + now.opcode;
    return was.version->text != now.text || was.version->holes != now.holes ? "edited" : "";
  });
}

std::vector<Happening> historyOf(const Timeline &timeline, NodeId node) {
  std::vector<Happening> history;
  std::string opcode;
  for (StepIndex index = 0; index < timeline.size(); ++index) {
    const auto &delta = timeline[index].dag;
    if (!delta)
      continue;
    if (const auto version = std::ranges::find(delta->nodes, node, &trace::Node::id);
        version != delta->nodes.end()) {
      history.push_back({index, opcode.empty()              ? "created as " + version->opcode
                                : opcode != version->opcode ? "becomes " + version->opcode
                                                            : "edited"});
      opcode = version->opcode;
    }
    if (std::ranges::count(delta->erased, node) > 0)
      history.push_back({index, "deleted"});
  }
  return history;
}

std::string originOf(const Timeline &timeline, const std::vector<Happening> &history) {
  const auto last = std::find_if(history.rbegin(), history.rend(), std::mem_fn(&Happening::origin));
  if (last == history.rend())
    return {};
  return last->what +
         (timeline[last->step].pass ? " by " + timeline.pass(last->step).spelling() : "");
}

} // namespace cglens::replay
