#include "engine/record/cfg/far_branch.h"

#include <llvm/CodeGen/MachineFunction.h>
#include <llvm/CodeGen/MachineInstrBundle.h>
#include <llvm/CodeGen/TargetInstrInfo.h>

namespace cglens::record {
namespace {

using trace::event::BranchTooFar;

/// `spans` holds up to some distance, and not for `beyond`. Targets count in words of up to four
/// bytes, and not all of them refuse a distance between two words.
std::int64_t reachOf(std::int64_t beyond, llvm::function_ref<bool(std::int64_t)> spans) {
  constexpr std::int64_t Word = 4;
  std::int64_t within = 0;
  for (beyond = beyond / Word + (beyond < 0 ? -1 : 1); std::abs(beyond - within) > 1;) {
    const std::int64_t middle = (within + beyond) / 2;
    (spans(middle * Word) ? within : beyond) = middle;
  }
  return std::abs(within * Word);
}

} // namespace

std::optional<trace::Step> describeFarBranch(MachineShadow &shadow, unsigned opcode,
                                             std::int64_t distance,
                                             llvm::function_ref<bool(std::int64_t)> spans) {
  const llvm::MachineFunction &function = shadow.function();
  const llvm::TargetInstrInfo &target = *function.getSubtarget().getInstrInfo();
  std::vector<trace::event::BlockExtent> extents;
  llvm::DenseMap<const llvm::MachineBasicBlock *, std::size_t> places;
  std::vector<std::pair<const llvm::MachineInstr *, std::uint64_t>> branches;
  std::uint64_t offset = 0;
  for (const llvm::MachineBasicBlock &block : function) {
    const std::uint64_t start = offset = llvm::alignTo(offset, block.getAlignment());
    for (const llvm::MachineInstr &instruction : block.instrs()) {
      if (instruction.getOpcode() == opcode && shadow.idOf(&instruction))
        branches.emplace_back(&instruction, offset);
      // A BUNDLE counts its members. Mips bundles a delay slot without one.
      if (!instruction.isInsideBundle() || !getBundleStart(instruction.getIterator())->isBundle())
        offset += target.getInstSizeInBytes(instruction);
    }
    places[&block] = extents.size();
    extents.push_back({shadow.idOf(&block), start, offset - start});
  }

  std::vector<std::pair<std::int64_t, BranchTooFar>> candidates;
  for (const auto &[branch, at] : branches)
    for (const llvm::MachineBasicBlock *to : branch->getParent()->successors()) {
      const auto span = static_cast<std::int64_t>(extents[places[to]].offset - at);
      // Where two successors are equally far, the one that it names comes first.
      const bool named = llvm::any_of(branch->operands(), [&](const llvm::MachineOperand &one) {
        return one.isMBB() && one.getMBB() == to;
      });
      candidates.emplace_back(2 * std::abs(span - distance) + (named ? 0 : 1),
                              BranchTooFar{shadow.idOf(branch), shadow.idOf(branch->getParent()),
                                           shadow.idOf(to), distance, 0, at});
    }
  if (candidates.empty())
    return std::nullopt;
  std::ranges::sort(candidates, {},
                    [](const auto &one) { return std::pair(one.first, one.second.offset); });
  constexpr std::int64_t Clear = 4; // The runner-up must be over two bytes worse.
  const bool certain = candidates.size() == 1 || candidates[1].first - candidates[0].first > Clear;
  BranchTooFar &found = candidates[0].second;
  const auto isEnd = [&](const auto &one) {
    return one.block == found.from || one.block == found.to;
  };
  found.extents.assign(std::ranges::find_if(extents, isEnd),
                       std::find_if(extents.rbegin(), extents.rend(), isEnd).base());
  found.reach = reachOf(distance, spans);
  return trace::Step{.event = std::move(found),
                     .sighting = certain ? trace::Sighting::Seen : trace::Sighting::Derived};
}

} // namespace cglens::record
