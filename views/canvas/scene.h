// What a view makes of a step: a graph still to be laid out, a finished picture, or a reason why
// there is nothing to show.
#pragma once

#include "engine/replay/cursor.h"
#include "views/canvas/graph.h"
#include "views/canvas/legend.h"

#include <map>
#include <span>

namespace cglens::views {

class LaneMemory;
class RivalAssembly;

struct SceneOptions {
  bool showDebug = true;
  Highlight highlight;
  bool openUnits = false; ///< Show each node of a unit in full.
  bool foldBlocks = false;
  std::set<trace::BlockId> toggledBlocks; ///< For these, the opposite of `foldBlocks`.
  bool showDominators = false;
  /// The units that may go next, in place of those that were ready for the last pick.
  std::optional<std::map<trace::UnitNumber, Mark>> offered;
  bool fullPrint = false;
  bool foldLoops = false;
  std::set<trace::BlockId> toggledLoops; ///< By their headers: the opposite of `foldLoops`.
  QString filter;                        ///< For a view that has one.
  std::shared_ptr<LaneMemory> lanes;     ///< If null, live ranges take their columns afresh.
  std::shared_ptr<const RivalAssembly> rival;
  std::size_t mode = 0;
  bool shadeByFrequency = false;
  /// A question is open. Nothing is marked that it could ask for, and nothing of later steps shows.
  bool hidesClues = false;
  bool showRemarks = true;
  /// The scene will be narrowed to so many cards, so the others need no text.
  std::size_t cardLimit = SIZE_MAX;
};

struct Scene {
  std::variant<QString, Graph, std::shared_ptr<const Picture>> content;
  QString heading;
  /// While this stays the same from step to step, the canvas keeps its zoom and place.
  QString subject;
  Legend legend;
  bool wantsOverview = false;
  bool followsSelection = false; ///< It must be made again when that changes.
  QString caveat;                ///< What the recorder could not see, that would be in this view.
  bool insistsOnFocus = false;   ///< It is brought into sight even if the step is the same.
  bool showsLaterSteps = false;  ///< It cannot hide its clues.
  bool growsPane = false;        ///< As if its view did.
};

/// The parts that are not empty, with dots between.
QString headingOf(std::initializer_list<std::string> parts);

/// Cuts a graph down to `limit` cards, and says so in the heading. True if it did.
bool narrow(Scene &scene, std::size_t limit, const Highlight &highlight);

} // namespace cglens::views
