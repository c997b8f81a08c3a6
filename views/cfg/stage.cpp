#include "views/cfg/stage.h"

#include "views/canvas/card.h"
#include "views/canvas/rows.h"
#include "views/cfg/block_card.h"

namespace cglens::views {
namespace {

using replay::Cursor;
using replay::StepIndex;
using trace::BlockId;

/// The outermost rewrite of the CFG that the step closes or lies in.
std::optional<StepIndex> rewriteRound(const Cursor &cursor) {
  const replay::Timeline &timeline = cursor.timeline();
  std::optional<StepIndex> found;
  for (std::optional<StepIndex> index = cursor.index(); index; index = timeline.parent(*index))
    if (timeline[*index].as<trace::event::Rewrite>() != nullptr ||
        timeline[*index].as<trace::event::EdgeSplit>() != nullptr)
      found = index;
  for (StepIndex index = found ? timeline.first(*found) : 0; found && index < *found; ++index)
    if (timeline[index].editsCfg())
      return found;
  return std::nullopt;
}

/// A list that keeps the order in which its items were first added.
template <class T> class Gathering {
public:
  explicit Gathering(std::vector<T> &items) : items_(items) {}
  void add(T item) {
    if (seen_.insert(item).second)
      items_.push_back(item);
  }

private:
  std::vector<T> &items_;
  std::set<T> seen_;
};

class StageBuilder {
public:
  explicit StageBuilder(const SceneOptions &options) : options_(options) {}

  void addGraph(const Cursor &cursor) {
    const replay::State &state = cursor.state();
    const CodeLines code(cursor, options_.showDebug);
    for (const BlockId block : code.blocks())
      blocks_.add(block);
    for (const BlockId block : state.presentBlocks())
      for (const trace::Successor &successor : state[block].header->successors)
        edges_.add({block, successor.block});
    for (const replay::Edge edge : code.changes().removedEdges)
      edges_.add(edge);
    addDominators(state);
  }

  /// What comes and goes within the rewrite, and so is not in the graph of its closing step.
  void addPassing(const Cursor &cursor) {
    for (const auto &[block, change] : cursor.changes().blocks)
      if (change == replay::Change::Added || change == replay::Change::Removed)
        blocks_.add(block);
    for (const auto *edges : {&cursor.changes().addedEdges, &cursor.changes().removedEdges})
      for (const replay::Edge edge : *edges)
        edges_.add(edge);
    addDominators(cursor.state());
  }

  void addDominators(const replay::State &state) {
    if (!options_.showDominators)
      return;
    const analysis::FlowGraph flow(state);
    for (const BlockId block : state.presentBlocks())
      if (flow.dominator(block))
        dominatorEdges_.add({flow.dominator(block), block});
  }

  void addTouched(const Cursor &cursor) {
    using replay::Change;
    for (const bool madeOrErased : {true, false})
      for (const auto &[block, change] : cursor.changes().blocks)
        if ((change == Change::Added || change == Change::Removed) == madeOrErased)
          touched_.add(block);
  }

  void addRooms(const Cursor &cursor) {
    // The others change only by a digit, when blocks or values are renumbered.
    constexpr std::size_t MostMeasured = 64;
    const CodeLines code(cursor, options_.showDebug, options_.fullPrint);
    for (const BlockId block :
         stage_.blocks.size() <= MostMeasured ? stage_.blocks : stage_.touched)
      if (cursor.state().has(block) || code.markOf(block) == Mark::Removed) {
        const Card card = cardOf(block, code, options_);
        Stage::Room &room = stage_.rooms[block];
        room = {std::max(room.width, sizeOf(card, 0).width()),
                std::max(room.lines, card.lines.size())};
      }
  }

  Stage finish(const Cursor &last) && {
    stage_.loops = analysis::FlowGraph(last.state()).loops();
    return std::move(stage_);
  }

private:
  const SceneOptions &options_;
  Stage stage_;
  Gathering<BlockId> blocks_{stage_.blocks};
  Gathering<BlockId> touched_{stage_.touched};
  Gathering<replay::Edge> edges_{stage_.edges};
  Gathering<replay::Edge> dominatorEdges_{stage_.dominatorEdges};
};

} // namespace

Stage stageOf(const Cursor &cursor, const SceneOptions &options) {
  StageBuilder builder(options);
  const std::optional<StepIndex> closer = options.hidesClues ? std::nullopt : rewriteRound(cursor);
  if (!closer) {
    builder.addGraph(cursor);
    return std::move(builder).finish(cursor);
  }
  Cursor walker(cursor.sharedTimeline(), *closer);
  const auto forEachStep = [&](auto visit) {
    for (StepIndex index = cursor.timeline().first(*closer); index <= *closer; ++index) {
      walker.moveTo(index);
      visit();
    }
  };
  builder.addGraph(walker); // The outcome comes first, and so decides the order of the picture.
  builder.addTouched(walker);
  forEachStep([&] {
    builder.addPassing(walker);
    builder.addTouched(walker);
  });
  // Measuring a step reads the whole function, so a long rewrite of a long function is sampled.
  constexpr std::size_t MostSteps = 6;
  const std::size_t stride = cursor.state().blocks.size() > Rows::Few
                                 ? (*closer - cursor.timeline().first(*closer)) / MostSteps + 1
                                 : 1;
  forEachStep([&] {
    if ((*closer - walker.index()) % stride == 0)
      builder.addRooms(walker);
  });
  return std::move(builder).finish(walker);
}

} // namespace cglens::views
