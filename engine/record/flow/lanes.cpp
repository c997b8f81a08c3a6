#include "engine/record/flow/lanes.h"

#include <algorithm>

namespace cglens::record {
namespace {

/// How many lanes a unit spans. ARM's D16 has one unit, and is copied to D0, which has two.
std::size_t widthOf(std::uint32_t unit, const llvm::TargetRegisterInfo &registers) {
  const llvm::MCRegister root =
      *llvm::MCRegUnitRootIterator(static_cast<llvm::MCRegUnit>(unit), &registers);
  if (registers.subregs(root).empty())
    for (const llvm::MCRegister whole : registers.superregs(root))
      return std::max(
          1U,
          registers.getSubRegIndexLaneMask(registers.getSubRegIndex(whole, root)).getNumLanes());
  return 1;
}

} // namespace

std::vector<std::uint32_t> unitsOf(llvm::MCRegister reg,
                                   const llvm::TargetRegisterInfo &registers) {
  struct Unit {
    unsigned offset = 0;
    std::uint64_t lane = 0;
    std::uint32_t number = 0;
    auto operator<=>(const Unit &) const = default;
  };
  llvm::SmallVector<Unit, 8> units;
  for (llvm::MCRegUnitMaskIterator unit(reg, &registers); unit.isValid(); ++unit)
    units.push_back({.lane = (*unit).second.getAsInteger(),
                     .number = static_cast<std::uint32_t>((*unit).first)});
  // Lanes are numbered by the alphabet, so they only decide where the target gives no offsets.
  for (llvm::MCSubRegIndexIterator part(reg, &registers); part.isValid() && units.size() > 1;
       ++part)
    if (registers.subregs(part.getSubReg()).empty())
      for (const llvm::MCRegUnit number : registers.regunits(part.getSubReg()))
        for (Unit &unit : units)
          if (unit.number == static_cast<std::uint32_t>(number))
            unit.offset = registers.getSubRegIdxOffset(part.getSubRegIndex());
  std::ranges::sort(units);
  std::vector<std::uint32_t> numbers;
  for (const Unit &unit : units)
    numbers.insert(numbers.end(), widthOf(unit.number, registers), unit.number);
  return numbers;
}

trace::Lanes lanesOf(const llvm::TargetRegisterClass &members, unsigned subRegister,
                     const llvm::TargetRegisterInfo &registers) {
  // Members may differ: RIP is among x86's 64-bit registers, and XZR among AArch64's.
  for (const llvm::MCRegister reg : members)
    if (const llvm::MCRegister part =
            subRegister == 0 ? reg : registers.getSubReg(reg, subRegister);
        part.isValid()) {
      const std::vector<std::uint32_t> whole = unitsOf(reg, registers);
      trace::Lanes lanes{.whole = static_cast<std::uint32_t>(whole.size())};
      for (const std::uint32_t unit : unitsOf(part, registers))
        for (std::uint32_t lane = 0; lane < whole.size(); ++lane)
          if (whole[lane] == unit && !llvm::is_contained(lanes.named, lane))
            lanes.named.push_back(lane);
      return lanes;
    }
  return {};
}

} // namespace cglens::record
