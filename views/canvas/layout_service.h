// Lays graphs out somewhere else, so that the caller never waits.
#pragma once

#include "engine/layout/geometry.h"

#include <functional>

namespace cglens::views {

class LayoutService {
public:
  using Answer = std::function<void(const layout::Geometry &)>;

  LayoutService() = default;
  LayoutService(const LayoutService &) = delete;
  LayoutService &operator=(const LayoutService &) = delete;
  virtual ~LayoutService() = default;

  /// `answer` may be called at once. A newer request, or `cancel`, means that it never is.
  virtual void request(layout::Problem problem, Answer answer) = 0;
  virtual void cancel() = 0;
  /// Solves these when it has nothing else to do, in place of any earlier ones.
  virtual void anticipate(std::vector<layout::Problem> problems) = 0;
};

} // namespace cglens::views
