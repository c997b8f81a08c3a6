#include "targets/amdgpu/probes/pressure_curve.h"

#include <llvm/CodeGen/LiveIntervals.h>

#if LLVM_VERSION_MAJOR >= 22
namespace cglens::record {

// The target's headers are not installed.
unsigned
gcnWavesForVectors(const void *subtarget, unsigned count,
                   unsigned blockSize) asm("_ZNK4llvm12GCNSubtarget24getOccupancyWithNumVGPRsEjj");
unsigned
gcnWavesForScalars(const void *subtarget,
                   unsigned count) asm("_ZNK4llvm12GCNSubtarget24getOccupancyWithNumSGPRsEj");
unsigned
gcnKindOf(const llvm::TargetRegisterClass *members, const llvm::TargetRegisterInfo *registers) asm(
    "_ZN4llvm14GCNRegPressure10getRegKindEPKNS_19TargetRegisterClassEPKNS_14SIRegisterInfoE");

namespace {

/// Each register of 32 bits has two lanes.
unsigned sizeOf(llvm::LaneBitmask lanes) {
  const std::uint64_t bits = lanes.getAsInteger();
  return static_cast<unsigned>(std::popcount((bits | (bits >> 1U)) & 0x5555'5555'5555'5555U));
}

/// Calls `visit(register, kind, place, size)` for each register and each of the `places` that it is
/// in use at.
template <class Visit>
void forEachUse(const llvm::ScheduleDAGMILive &region, llvm::ArrayRef<llvm::SlotIndex> places,
                Visit visit) {
  const llvm::LiveIntervals &intervals = *region.getLIS();
  std::vector<llvm::LaneBitmask> lanes(places.size());
  for (unsigned index = 0; index < region.MRI.getNumVirtRegs(); ++index) {
    const llvm::Register reg = llvm::Register::index2VirtReg(index);
    if (!intervals.hasInterval(reg))
      continue;
    const llvm::LiveInterval &whole = intervals.getInterval(reg);
    std::size_t first = places.size();
    std::size_t end = 0;
    const auto cover = [&](const llvm::LiveRange &range, llvm::LaneBitmask mask) {
      for (const auto *segment = range.find(places.front());
           segment != range.end() && segment->start <= places.back().getDeadSlot(); ++segment)
        for (auto at = static_cast<std::size_t>(
                 llvm::lower_bound(places, segment->start.getBaseIndex()) - places.begin());
             at < places.size() && places[at] < segment->end; ++at) {
          lanes[at] |= mask;
          first = std::min(first, at);
          end = std::max(end, at + 1);
        }
    };
    if (!whole.hasSubRanges())
      cover(whole, region.MRI.getMaxLaneMaskForVReg(reg));
    for (const llvm::LiveInterval::SubRange &part : whole.subranges())
      cover(part, part.LaneMask);
    const unsigned kind = first < end ? gcnKindOf(region.MRI.getRegClass(reg), region.TRI) : 0;
    for (std::size_t at = first; at < end; ++at)
      if (const unsigned size = sizeOf(std::exchange(lanes[at], {})))
        visit(trace::VirtualRegister(index), kind, at, size);
  }
}

std::vector<trace::OccupancyStep> stepsOf(unsigned most,
                                          llvm::function_ref<unsigned(unsigned)> wavesFor) {
  std::vector<trace::OccupancyStep> steps;
  for (unsigned count = 1; count <= most; ++count)
    if (count == most || wavesFor(count + 1) < wavesFor(count))
      steps.push_back({count, wavesFor(count)});
  return steps;
}

} // namespace

RegisterFiles::RegisterFiles(const llvm::MachineFunction &function, const void *subtarget)
    : subtarget_(subtarget), unified_(function.getSubtarget().checkFeatures("+gfx90a-insts")),
      blockSize_(static_cast<unsigned>(
          function.getFunction().getFnAttributeAsParsedInteger("amdgpu-dynamic-vgpr-block-size"))) {
}

unsigned RegisterFiles::wavesForVectors(unsigned count) const {
  return gcnWavesForVectors(subtarget_, count, blockSize_);
}
unsigned RegisterFiles::wavesForScalars(unsigned count) const {
  return gcnWavesForScalars(subtarget_, count);
}

trace::GpuPressure RegisterFiles::pressureOf(const RegisterCounts &counts) const {
  constexpr unsigned Granule = 4; // In one file, the AGPRs start at a multiple of this.
  const auto [sgprs, plain, agprs, either] = counts;
  const unsigned vgprs = plain + either;
  const unsigned vectors =
      unified_ && agprs > 0 ? llvm::alignTo(vgprs, Granule) + agprs : std::max(vgprs, agprs);
  return {vgprs, agprs, sgprs, vectors, std::min(wavesForVectors(vectors), wavesForScalars(sgprs))};
}

void RegisterFiles::chart(trace::event::SchedStage &step, const llvm::ScheduleDAGMILive &region,
                          const MachineShadow &code) const {
  constexpr unsigned MostScalars = 106;
  step.vectorSteps =
      stepsOf(unified_ ? 512 : 256, [this](unsigned count) { return wavesForVectors(count); });
  step.scalarSteps =
      stepsOf(MostScalars, [this](unsigned count) { return wavesForScalars(count); });
  std::vector<llvm::SlotIndex> places;
  for (const llvm::MachineInstr &instruction : region)
    if (!instruction.isDebugOrPseudoInstr() && code.idOf(&instruction)) {
      places.push_back(region.getLIS()->getInstructionIndex(instruction));
      step.curve.push_back({code.idOf(&instruction)});
    }
  if (places.empty())
    return;
  std::vector<RegisterCounts> counts(places.size());
  forEachUse(region, places, [&](auto, unsigned kind, std::size_t at, unsigned size) {
    counts[at].at(kind) += size;
  });
  unsigned scalars = 0;
  unsigned vectors = 0;
  for (const auto &[point, count] : llvm::zip(step.curve, counts)) {
    point.pressure = pressureOf(count);
    scalars = std::max(scalars, point.pressure.sgprs);
    vectors = std::max(vectors, point.pressure.vectors);
  }
  step.scalarPeak = wavesForScalars(scalars) < wavesForVectors(vectors) &&
                    wavesForScalars(scalars) < wavesForScalars(1);
  const auto peak = std::ranges::max_element(step.curve, {}, [&](const trace::PressureAt &point) {
    return step.scalarPeak ? point.pressure.sgprs : point.pressure.vectors;
  });
  step.peak = peak->instruction;
  forEachUse(region, places[static_cast<std::size_t>(peak - step.curve.begin())],
             [&](trace::VirtualRegister reg, unsigned kind, std::size_t, unsigned size) {
               if ((kind == 0) == step.scalarPeak)
                 step.live.push_back({reg, size});
             });
}

} // namespace cglens::record
#endif
