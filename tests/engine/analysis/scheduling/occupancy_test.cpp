// The stages of AMDGPU's scheduler, and a kernel's totals.
#include "tests/support/tools.h"

#include "engine/analysis/scheduling/occupancy.h"

namespace cglens::test {

using trace::event::SchedStage;

TEST_CASE("a kernel's totals are those of its case, and its stages go by their names") {
  const QString path = recordAs("gemm.cgtrace", input("occupancy-amdgpu.c"));
  const QJsonValue totals = cglensJson({"stats", path})["functions"][0];
  CHECK(totals["vgprs"].toInt() == 128);
  CHECK(totals["vgpr_spills"].toInt() == 130);
  CHECK(totals["scratch_size"].toInt() == 236);
  CHECK(totals["occupancy"].toInt() == 4);
  CHECK(!cglensJson({"stats", input("branching.ll"), "--", "-mtriple=x86_64"})["functions"][0]
             .toObject()
             .contains("occupancy"));

  CHECK(cglens({"check", path}).status == 0); // The orders that are put back break no rule.

  const QJsonValue stages = cglensJson({"steps", path, "--kind", "sched.stage"})["steps"];
  QStringList names = column(stages, "name");
  names.removeDuplicates();
  CHECK(names ==
        QStringList{"OccInitialScheduleStage", "UnclusteredHighRPStage", "ClusteredLowOccStage"});
  const QJsonValue limit =
      cglensJson({"show", path, "--at", "end", "--view", "cycles"})["occupancy_limit"];
  CHECK(limit["summary"].toString().contains("an occupancy of 4, by spilling 130 registers"));
}

TEST_CASE(
    "the curve of a region peaks at LLVM's own pressure, and what is live there adds up to it") {
  const QString name = GENERATE("occupancy-amdgpu.c", "faults/vgpr-pressure.c", "");
  const auto timeline = timelineOf(name.isEmpty() ? gpuKernel() : input(name));
  std::size_t stages = 0;
  for (replay::StepIndex index = 0; index < timeline->size(); ++index) {
    const auto *stage = (*timeline)[index].as<SchedStage>();
    if (stage == nullptr)
      continue;
    INFO(name.toStdString() << " at step " << index);
    ++stages;
    const trace::GpuPressure &standing = stage->kept ? stage->after : stage->before;
    CHECK(std::ranges::max(stage->curve, {}, [](const auto &one) {
            return one.pressure.vgprs;
          }).pressure.vgprs == standing.vgprs);
    CHECK(std::ranges::max(stage->curve, {}, [](const auto &one) {
            return one.pressure.sgprs;
          }).pressure.sgprs == standing.sgprs);
    std::uint32_t live = 0;
    for (const trace::LiveRegister &one : stage->live)
      live += one.size;
    const trace::GpuPressure peak = analysis::peakOf(*stage);
    CHECK(live == (stage->scalarPeak ? peak.sgprs : peak.vgprs + peak.agprs));
    CHECK(stage->ground != SchedStage::Ground::Unknown);

    // The verdict is held against the order that the block is left in.
    const auto *region = (*timeline)[index + 1].as<trace::event::SchedRegion>();
    REQUIRE(region != nullptr);
    CHECK((stage->kept || std::ranges::is_sorted(region->order)));
  }
  CHECK(stages > 0);
}

} // namespace cglens::test
