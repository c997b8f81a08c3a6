#include "engine/analysis/cfg/motion/frequencies.h"

#include "engine/analysis/emission/assembly_listing.h"
#include "engine/analysis/narration/wording.h"

namespace cglens::analysis {
namespace {

using fmt::format;
using replay::Cursor;
using replay::Edge;
using replay::State;
using trace::BlockId;

/// Absent unless there is such an edge.
std::optional<double> shareOf(const State &state, Edge edge) {
  const std::vector<trace::Successor> &successors = state[edge.from].header->successors;
  std::optional<double> share;
  for (const auto &[block, probability] : successors)
    if (block == edge.to)
      share = share.value_or(0) + (probability ? 1.0 * *probability / trace::Certain
                                               : 1.0 / static_cast<double>(successors.size()));
  return share;
}

std::optional<double> frequencyOf(const State &state, const FlowGraph &flow, Edge edge) {
  const auto share = shareOf(state, edge);
  const auto source = analysis::frequencyOf(state, flow, edge.from);
  return share && source ? std::optional(*share * *source) : std::nullopt;
}

bool sinks(const Cursor &cursor) { return cursor.pass().name == "machine-sink"; }
bool hoists(const Cursor &cursor) { return cursor.pass().name.ends_with("machinelicm"); }

/// LLVM tries a block's successors and the blocks that it immediately dominates.
std::string candidatesOf(const Cursor &cursor, const FlowGraph &flow, BlockId from) {
  const State &state = cursor.state();
  std::multimap<double, BlockId> candidates;
  for (const BlockId block : state.layout(state.level))
    if (block != from && (flow.dominator(block) == from || shareOf(state, {from, block})))
      if (const auto frequency = analysis::frequencyOf(state, flow, block))
        candidates.emplace(*frequency, block);
  std::vector<std::string> words;
  for (const auto &[frequency, block] : candidates)
    words.push_back(format("{} ×{}", cursor.names().block(block), spellFrequency(frequency)));
  return listed(words, 8);
}

std::set<Edge> neighboursIn(const State &state) {
  const std::vector<BlockId> &layout = state.layout(state.level);
  std::set<Edge> pairs;
  for (std::size_t at = 1; at < layout.size(); ++at)
    pairs.insert({layout[at - 1], layout[at]});
  return pairs;
}

/// For Timeline::derived: the blocks that each run of block placement leaves side by side.
struct Placements {
  explicit Placements(const replay::Timeline &timeline) {
    for (const replay::StepIndex pass : timeline.children(std::nullopt))
      if (timeline.pass(pass).name == "block-placement")
        byPass[pass] = neighboursIn(timeline.stateAfter(pass));
  }
  std::map<replay::StepIndex, std::set<Edge>> byPass;
};

/// For Timeline::derived. A pass moves much code between two edits of the CFG, and one graph
/// serves for all those steps. It has only the blocks, so it cannot say what falls through.
class SharedFlow {
public:
  explicit SharedFlow(const replay::Timeline &timeline) {
    for (replay::StepIndex step = 0; step < timeline.size(); ++step)
      if (const auto &code = timeline[step].code;
          code && (!code->blocks.empty() || code->layout || !code->erased.empty()))
        edits_.push_back(step);
  }

  std::shared_ptr<const FlowGraph> in(const State &state) const {
    const auto edits = std::ranges::lower_bound(edits_, state.applied) - edits_.begin();
    const std::scoped_lock lock(mutex_);
    if (!latest_ || latest_->edits != edits) {
      latest_ = std::make_shared<Graph>(edits, state);
      latest_->flow.loops(); // Then nothing is left for a reader to work out.
    }
    return {latest_, &latest_->flow};
  }

private:
  struct Graph {
    Graph(std::ptrdiff_t count, const State &whole)
        : edits(count),
          state{.level = whole.level, .blocks = whole.blocks, .layouts = whole.layouts} {}
    std::ptrdiff_t edits;
    State state;
    FlowGraph flow{state};
  };

  std::vector<replay::StepIndex> edits_;
  mutable std::mutex mutex_;
  mutable std::shared_ptr<const Graph> latest_;
};

} // namespace

std::optional<double> frequencyOf(const State &state, const FlowGraph &flow, BlockId block) {
  if (const auto &own = state[block].frequency)
    return *own;
  const std::span<const BlockId> sources = flow.predecessors(block);
  if (sources.size() != 1 || state[block].header->successors.size() != 1)
    return std::nullopt;
  const auto &source = state[sources.front()].frequency;
  const auto share = shareOf(state, {sources.front(), block});
  return source && share ? std::optional(*source * *share) : std::nullopt;
}

std::string timesInACall(double frequency) {
  return (frequency == 1 ? "once" : spellFrequency(frequency) + " times") + " in a call";
}

namespace {

std::string wordsForMove(const Cursor &cursor, const FlowGraph &flow, trace::InstructionId id) {
  const State &state = cursor.state();
  const BlockId from = cursor.before().blockOf(id);
  const BlockId to = state.blockOf(id);
  if (!state.has(from) || !to || from == to)
    return {};
  const auto former = frequencyOf(state, flow, from);
  const auto now = frequencyOf(state, flow, to);
  return !former || !now
             ? ""
             : format("LLVM expects {} to run {}{}, against {} for {}.", cursor.names().block(to),
                      timesInACall(*now), state[to].frequency ? "" : " (inferred from its edge)",
                      spellFrequency(*former), cursor.names().block(from));
}

} // namespace

std::string frequenciesOfMove(const Cursor &cursor, trace::InstructionId id) {
  return sinks(cursor) || hoists(cursor) ? wordsForMove(cursor, FlowGraph(cursor.state()), id) : "";
}

void addMove(Narration &told, const Cursor &cursor) {
  if (!sinks(cursor) && !hoists(cursor))
    return;
  for (const auto &[id, change] : cursor.changes().instructions) {
    if (change != replay::Change::Moved || cursor.state()[id].is(trace::Instruction::Debug))
      continue;
    const auto flow = cursor.timeline().derived<SharedFlow>().in(cursor.state());
    const std::string sentence = wordsForMove(cursor, *flow, id);
    if (sentence.empty())
      continue;
    told.summary += " " + sentence;
    if (hoists(cursor)) {
      told.background = "What does not change in a loop is hoisted, unless that would cost too "
                        "many registers. By default the "
                        "frequencies count only with a profile, and then only against a block that "
                        "is 100 times hotter.";
    } else {
      told.details.push_back(
          {"Candidates", candidatesOf(cursor, *flow, cursor.before().blockOf(id)) + " (inferred)"});
      told.background = "LLVM tries the candidates from the coldest up, and takes the first that "
                        "dominates every use of the result.";
    }
    return;
  }
}

std::string placementOf(const Cursor &cursor, const FlowGraph &flow, BlockId block) {
  const State &state = cursor.state();
  const std::vector<BlockId> &layout = state.layout(state.level);
  const auto at = std::ranges::find(layout, block);
  if (at == layout.begin() || at == layout.end())
    return {};
  const Edge taken{at[-1], block};
  const auto frequency = frequencyOf(state, flow, taken);
  if (!frequency)
    return {};
  std::set<Edge> others;
  for (const trace::Successor &successor : state[taken.from].header->successors)
    others.insert({taken.from, successor.block});
  for (const BlockId source : flow.predecessors(block))
    others.insert({source, block});
  std::multimap<double, std::string, std::greater<>> rivals;
  for (const Edge edge : others)
    if (const auto own = frequencyOf(state, flow, edge);
        own && edge != taken && edge.from != edge.to)
      rivals.emplace(*own, format("×{} for {} → {}", spellFrequency(*own),
                                  cursor.names().block(edge.from), cursor.names().block(edge.to)));
  std::vector<std::string> words;
  for (const auto &[own, text] : rivals)
    words.push_back(text);
  return format("follows {} by an edge of ×{}{} (inferred)", cursor.names().block(taken.from),
                spellFrequency(*frequency), words.empty() ? "" : ", against " + listed(words, 3));
}

void addPlacements(Narration &told, const Cursor &cursor) {
  constexpr std::size_t Most = 8;
  if (cursor.pass().name != "block-placement")
    return;
  const auto &runs = cursor.timeline().derived<Placements>().byPass;
  const auto run = runs.find(cursor.timeline().outermost(cursor.index()));
  if (run == runs.end())
    return;
  const std::vector<BlockId> &layout = cursor.state().layout(cursor.state().level);
  const std::vector<BlockId> &former = cursor.before().layout(cursor.before().level);
  if (layout == former)
    return;
  std::vector<BlockId> formerNext(cursor.state().blocks.size());
  for (std::size_t at = 1; at < former.size(); ++at)
    formerNext[former[at - 1].index()] = former[at];
  std::set<Edge> joined;
  for (std::size_t at = 1; at < layout.size(); ++at)
    if (const Edge pair{layout[at - 1], layout[at]};
        formerNext[pair.from.index()] != pair.to && run->second.contains(pair))
      joined.insert(pair);
  if (joined.empty())
    return;
  const FlowGraph flow(cursor.state());
  for (const Edge pair : joined)
    if (told.details.size() < Most)
      if (std::string words = placementOf(cursor, flow, pair.to); !words.empty())
        told.details.push_back({cursor.names().block(pair.to), std::move(words)});
  if (!told.details.empty())
    told.background = "Placement lets a block fall into its likeliest successor, unless a hotter "
                      "edge from elsewhere wants that "
                      "block. It also keeps each loop together, and may rotate it.";
}

} // namespace cglens::analysis
