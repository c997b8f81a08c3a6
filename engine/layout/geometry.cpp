#include "engine/layout/geometry.h"

#include "engine/trace/storage/packing.h"

namespace cglens::layout {

Effort affordableEffort(const Problem &problem) {
  constexpr std::size_t FullLimit = 300;
  constexpr std::size_t QuickLimit = 1500;
  const std::size_t size = problem.sizes.size() + problem.arcs.size();
  return size <= FullLimit || problem.radial ? Effort::Full
         : size <= QuickLimit                ? Effort::Quick
                                             : Effort::Coarse;
}

std::string encode(const Problem &problem) { return trace::packed(problem); }
std::string encode(const Geometry &geometry) { return trace::packed(geometry); }

Problem decodeProblem(std::string_view bytes) {
  std::size_t offset = 0;
  return trace::unpackAt<Problem>(bytes, offset);
}

Geometry decodeGeometry(std::string_view bytes) {
  std::size_t offset = 0;
  return trace::unpackAt<Geometry>(bytes, offset);
}

} // namespace cglens::layout
