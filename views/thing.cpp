#include "views/thing.h"

namespace cglens::views {

std::optional<Thing> edgeBetween(const Thing &from, const Thing &to) {
  return std::visit(
      []<class Id>(Id start, const auto &end) -> std::optional<Thing> {
        if constexpr (std::is_constructible_v<Vertex, Id> &&
                      std::is_same_v<const Id &, decltype(end)>)
          return EdgeId{start, end};
        return std::nullopt;
      },
      from, to);
}

} // namespace cglens::views
