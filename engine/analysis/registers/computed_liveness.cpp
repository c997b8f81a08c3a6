// The atoms of Effects are followed backwards from the blocks that read them, a word of them at a
// time. Then each block is walked upwards from what is live out of it.
#include "engine/analysis/registers/computed_liveness.h"

#include "engine/analysis/cfg/flow_graph.h"
#include "engine/analysis/registers/effects.h"

#include <bit>
#include <ranges>

namespace cglens::analysis {
namespace {

using trace::BlockId;
using trace::InstructionId;
using Atom = Effects::Atom;
using Word = Effects::Word;
constexpr Atom AtomsInWord = Effects::AtomsInWord;

struct FirstReserved {
  explicit FirstReserved(const replay::Timeline &timeline) {
    for (const trace::Step &step : timeline.function().steps)
      if (!mask && step.code && step.code->facts)
        mask = step.code->facts->reserved;
  }
  std::optional<std::uint32_t> mask;
};

class Solver {
public:
  Solver(const replay::Timeline &timeline, const replay::State &state, Values wanted)
      : state_(state), subtarget_(timeline.subtarget(state)), effects_(timeline, state, wanted),
        flow_(state), blocks_(state.blocks.size()), isLive_(effects_.owners.size()),
        values_(effects_.values.size()) {}

  LiveRanges solve(const std::vector<BlockId> &within) && {
    for (const BlockId block : within)
      blocks_[block.index()].wanted = true;
    for (std::uint32_t word = 0; word < effects_.words.size(); ++word)
      propagate(word);
    for (const BlockId block : within)
      walkUp(block);
    LiveRanges ranges;
    for (std::size_t index = 0; index < values_.size(); ++index)
      if (!values_[index].spans.empty())
        ranges.emplace(effects_.values[index].value, std::move(values_[index].spans));
    return ranges;
  }

private:
  using Use = Effects::Use;
  struct OfBlock {
    // Of the word that is being followed.
    Word written = 0;
    Word out = 0;
    Word pending = 0; ///< Live at its start, and not yet in its predecessors.
    bool wanted = false;
    std::vector<std::pair<std::uint32_t, Word>> liveOut; ///< If it is wanted.
  };
  struct OfValue {
    std::vector<Span> spans;
    // In the block that is being walked.
    std::uint32_t liveAtoms = 0;
    InstructionId to;
  };

  Word setByUnwinder(BlockId block, std::uint32_t word, Word atoms) const {
    const trace::Block &header = *state_[block].header;
    Word set = 0;
    for (; header.landingPad && atoms != 0; atoms &= atoms - 1) {
      const Value value =
          effects_.values[effects_.owners[word * AtomsInWord + std::countr_zero(atoms)]].value;
      if (std::ranges::any_of(header.liveIns, [&](const trace::LiveIn &one) {
            return overlap(value, {Value::Kind::Physical, one.reg}, subtarget_);
          }))
        set |= atoms & ~(atoms - 1);
    }
    return set;
  }

  void propagate(std::uint32_t word) {
    const Effects::OfWord &facts = effects_.words[word];
    std::vector<BlockId> work;
    std::vector<BlockId> reached;
    const auto enter = [&](BlockId block, Word atoms) {
      Word &pending = blocks_[block.index()].pending;
      if (atoms != 0 && std::exchange(pending, pending | atoms) == 0)
        work.push_back(block);
    };
    const auto leave = [&](BlockId block, Word atoms) {
      OfBlock &own = blocks_[block.index()];
      const Word fresh = atoms & ~own.out;
      if (fresh != 0 && std::exchange(own.out, own.out | fresh) == 0)
        reached.push_back(block);
      enter(block, fresh & ~own.written);
    };
    for (const auto [block, atoms] : facts.written)
      blocks_[block.index()].written = atoms;
    for (const auto [block, atoms] : facts.exposed | std::views::reverse)
      enter(block, atoms);
    for (const auto [block, atoms] : facts.feedingPhis)
      if (state_.has(block))
        leave(block, atoms);
    for (std::size_t next = 0; next < work.size(); ++next) {
      const BlockId block = work[next];
      Word atoms = std::exchange(blocks_[block.index()].pending, 0);
      atoms &= ~setByUnwinder(block, word, atoms);
      for (const BlockId predecessor : flow_.predecessors(block))
        leave(predecessor, atoms);
    }
    for (const auto [block, atoms] : facts.written)
      blocks_[block.index()].written = 0;
    for (const BlockId block : reached) {
      OfBlock &own = blocks_[block.index()];
      if (const Word out = std::exchange(own.out, 0); own.wanted)
        own.liveOut.emplace_back(word, out);
    }
  }

  void read(Atom atom, InstructionId by) {
    if (std::exchange(isLive_[atom], 1) != 0)
      return;
    OfValue &value = values_[effects_.owners[atom]];
    if (value.liveAtoms++ == 0) {
      value.to = by;
      opened_.push_back(effects_.owners[atom]);
    }
  }

  /// `uses` are those of one Act.
  void passOver(BlockId block, std::span<const Use> uses) {
    const InstructionId id = uses.front().by;
    for (const Use &use : uses)
      if (use.kind == Use::Kind::DeadIfUnread && values_[use.value].liveAtoms == 0)
        closed_.push_back({use.value, {block, id, id}});
    for (const Use &use : uses)
      if (use.kind == Use::Kind::Write)
        for (const Atom atom : effects_.writtenBy(use))
          if (const std::uint32_t owner = effects_.owners[atom];
              std::exchange(isLive_[atom], 0) != 0 && values_[owner].liveAtoms-- == 1)
            closed_.push_back({owner, {block, id, values_[owner].to}});
    for (const Use &use : uses)
      if (use.kind == Use::Kind::Read)
        for (Atom atom = effects_.values[use.value].first; atom < effects_.values[use.value].end;
             ++atom)
          read(atom, id);
  }

  void walkUp(BlockId block) {
    for (auto [word, atoms] : blocks_[block.index()].liveOut)
      for (; atoms != 0; atoms &= atoms - 1)
        read(word * AtomsInWord + std::countr_zero(atoms), {});
    const std::span<const Use> uses = effects_.in(block);
    for (std::size_t end = uses.size(); end > 0;) {
      std::size_t first = end - 1;
      while (!uses[first].begins)
        --first;
      passOver(block, uses.subspan(first, end - first));
      end = first;
    }
    for (const std::uint32_t index : opened_) {
      const auto [value, first, end] = effects_.values[index];
      OfValue &own = values_[index];
      if (const std::uint32_t live = std::exchange(own.liveAtoms, 0); live != 0)
        own.spans.push_back({block, {}, own.to, live < end - first});
      std::fill(isLive_.begin() + first, isLive_.begin() + end, 0);
    }
    for (const auto &[index, span] : closed_ | std::views::reverse)
      if (std::vector<Span> &known = values_[index].spans; known.empty() || known.back() != span)
        known.push_back(span);
    opened_.clear();
    closed_.clear();
  }

  const replay::State &state_;
  const trace::Subtarget *subtarget_;
  Effects effects_;
  FlowGraph flow_;
  std::vector<OfBlock> blocks_;
  std::vector<std::uint8_t> isLive_; ///< By atom.
  std::vector<OfValue> values_;
  std::vector<std::uint32_t> opened_;
  std::vector<std::pair<std::uint32_t, Span>> closed_;
};

} // namespace

const trace::RegisterMask *reservedRegisters(const replay::Timeline &timeline,
                                             const replay::State &state) {
  const auto mask =
      state.facts.reserved ? state.facts.reserved : timeline.derived<FirstReserved>().mask;
  return mask ? &timeline.function().masks[*mask] : nullptr;
}

LiveRanges computeLiveness(const replay::Timeline &timeline, const replay::State &state,
                           Values wanted) {
  return Solver(timeline, state, wanted).solve(state.presentBlocks());
}

LiveRanges computeLiveness(const replay::Timeline &timeline, const replay::State &state,
                           const std::vector<BlockId> &blocks) {
  return Solver(timeline, state, Values::Physical).solve(blocks);
}

} // namespace cglens::analysis
