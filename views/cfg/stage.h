// All that the steps of one rewrite show, taken together, so that they can share one layout.
//
// Every block and edge that any of them has gets a place, and every block the room for its
// largest form. For a step outside any rewrite, it is just what that step shows.
#pragma once

#include "engine/analysis/cfg/flow_graph.h"
#include "views/canvas/scene.h"

namespace cglens::views {

struct Stage {
  struct Room {
    double width = 0;
    std::size_t lines = 0;
  };

  std::vector<trace::BlockId> blocks;
  std::vector<replay::Edge> edges;
  std::vector<replay::Edge> dominatorEdges; ///< Only if they are asked for.
  std::vector<analysis::Loop> loops;        ///< As the rewrite leaves them.
  std::map<trace::BlockId, Room> rooms;
  std::vector<trace::BlockId> touched; ///< By the rewrite, those that it makes or erases first.
};

Stage stageOf(const replay::Cursor &cursor, const SceneOptions &options);

} // namespace cglens::views
