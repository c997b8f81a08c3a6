#include "views/canvas/scene.h"

namespace cglens::views {

bool narrow(Scene &scene, std::size_t limit, const Highlight &highlight) {
  auto *graph = std::get_if<Graph>(&scene.content);
  if (graph == nullptr || graph->cards.size() <= limit)
    return false;
  scene.heading += QString(" · the nearest %1 %2").arg(limit).arg(scene.cardNoun);
  *graph = neighbourhood(std::move(*graph), limit, highlight);
  return true;
}

} // namespace cglens::views
