#include "views/canvas/scene.h"

namespace cglens::views {

QString headingOf(std::initializer_list<std::string> parts) {
  QStringList all;
  for (const std::string &part : parts)
    if (!part.empty())
      all << qt(part);
  return all.join(" · ");
}

bool narrow(Scene &scene, std::size_t limit, const Highlight &highlight) {
  auto *graph = std::get_if<Graph>(&scene.content);
  if (graph == nullptr || graph->cards.size() <= limit)
    return false;
  scene.heading += QString(", %1 shown").arg(limit);
  *graph = neighbourhood(std::move(*graph), limit, highlight);
  return true;
}

} // namespace cglens::views
