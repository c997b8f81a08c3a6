// The allocation lab's two pictures of the colouring on show.
#pragma once

#include "views/canvas/scene.h"
#include "views/registers/columns/register_chart.h"
#include "views/registers/lab/allocation_model.h"
#include "views/registers/range_listing.h"

namespace cglens::views {

Thing thingOf(const lab::Range &range);

/// The whole graph if it is small, and otherwise the selected range with its neighbours.
Scene ringScene(const AllocationModel &model);

/// The code, with a column for each register. What depends only on the graph is made once.
class AllocationChart {
public:
  explicit AllocationChart(const AllocationModel &model);

  Scene scene() const;

private:
  std::vector<Reach> reachesOf(std::size_t range) const;
  void addFixedUses(std::vector<RegisterColumn> &columns) const;

  const AllocationModel &model_;
  RangeListing listing_;
  analysis::LiveRanges ranges_;
};

} // namespace cglens::views
