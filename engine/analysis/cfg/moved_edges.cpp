#include "engine/analysis/cfg/moved_edges.h"

namespace cglens::analysis {
namespace {

using replay::Edge;

bool holds(const replay::State &state, Edge edge) {
  return state.has(edge.from) && std::ranges::count(state[edge.from].header->successors, edge.to,
                                                    &trace::Successor::block) > 0;
}

} // namespace

std::map<Edge, Edge> movedEdges(const replay::Cursor &cursor) {
  std::map<Edge, Edge> origins;
  const auto move = [&](Edge was, Edge now) {
    const auto earlier = origins.extract(was);
    origins[now] = earlier ? earlier.mapped() : was;
  };
  const replay::Timeline &timeline = cursor.timeline();
  for (replay::StepIndex index = timeline.first(cursor.index()); index <= cursor.index(); ++index)
    if (const auto *transfer = timeline[index].as<trace::event::EdgeTransfer>())
      for (const trace::BlockId successor :
           std::set(transfer->successors.begin(), transfer->successors.end()))
        move({transfer->from, successor}, {transfer->to, successor});
    else if (const auto *redirect = timeline[index].as<trace::event::EdgeRedirect>())
      move({redirect->from, redirect->former}, {redirect->from, redirect->to});
  std::erase_if(origins, [&](const auto &entry) {
    return !cursor.changes().addedEdges.contains(entry.first) ||
           !holds(cursor.before(), entry.second);
  });
  return origins;
}

} // namespace cglens::analysis
