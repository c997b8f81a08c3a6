#include "engine/analysis/registers/register_columns.h"
#include "engine/trace/stable_sort.h"

#include <numeric>

namespace cglens::analysis {

using trace::PhysicalRegister;
using trace::RegisterClass;

RegisterColumns::RegisterColumns(const replay::Timeline &timeline)
    : subtarget_(timeline.subtarget(timeline.stateAfter(timeline.last()))) {
  std::vector<const RegisterClass *> classes;
  for (const RegisterClass &one : timeline.function().classes)
    if (!one.order.empty() && subtarget_ != nullptr)
      classes.push_back(&one);
  stableSort(classes, std::greater(), [](const RegisterClass *one) { return one->order.size(); });
  findColumns(classes);
  findBanks(classes);
}

void RegisterColumns::findColumns(const std::vector<const RegisterClass *> &classes) {
  std::vector<PhysicalRegister> all;
  for (const RegisterClass *one : classes)
    all.insert(all.end(), one->order.begin(), one->order.end());
  const auto sizeOf = [&](PhysicalRegister reg) {
    return std::pair(subtarget_->registers[reg].units.size(), subtarget_->registers[reg].bits);
  };
  std::vector<PhysicalRegister> narrowFirst = all;
  stableSort(narrowFirst, std::less(), sizeOf);
  for (const PhysicalRegister reg : narrowFirst) {
    const std::vector<std::size_t> covered = columnsOf(reg);
    if (covered.empty())
      columns.push_back({reg});
    if (covered.size() > 1)
      continue;
    const std::size_t column = covered.empty() ? columns.size() - 1 : covered.front();
    // A pair of which only one half is a column does not name that.
    if (covered.empty() || sizeOf(reg).first == sizeOf(columns[column].reg).first ||
        subtarget_->registers[reg].dwarfRegister ==
            subtarget_->registers[columns[column].reg].dwarfRegister)
      columns[column].reg = reg;
    for (const std::uint32_t unit : subtarget_->registers[reg].units)
      if (covered.empty())
        byUnit_[unit] = column;
  }
}

void RegisterColumns::findBanks(const std::vector<const RegisterClass *> &classes) {
  std::vector<std::size_t> leaders(columns.size());
  std::iota(leaders.begin(), leaders.end(), 0);
  const auto leaderOf = [&](std::size_t column) {
    while (leaders[column] != column)
      column = leaders[column] = leaders[leaders[column]];
    return column;
  };
  std::vector<std::vector<std::size_t>> covered;
  for (const RegisterClass *one : classes) {
    std::vector<std::size_t> &own = covered.emplace_back();
    for (const PhysicalRegister reg : one->order)
      std::ranges::copy(columnsOf(reg), std::back_inserter(own));
    for (const std::size_t column : own)
      leaders[leaderOf(column)] = leaderOf(own.front());
  }
  std::map<std::size_t, std::size_t> byLeader;
  std::vector<bool> placed(columns.size());
  for (std::size_t index = 0; index < classes.size(); ++index)
    for (const std::size_t column : covered[index]) {
      const auto [entry, isNew] = byLeader.try_emplace(leaderOf(column), banks.size());
      if (isNew)
        banks.push_back({classes[index]->name});
      if (!placed[column])
        banks[columns[column].bank = entry->second].columns.push_back(column);
      placed[column] = true;
    }
}

std::vector<std::size_t> RegisterColumns::columnsOf(PhysicalRegister reg) const {
  std::vector<std::size_t> all;
  if (subtarget_ != nullptr && reg < subtarget_->registers.size())
    for (const std::uint32_t unit : subtarget_->registers[reg].units)
      if (const auto found = byUnit_.find(unit);
          found != byUnit_.end() && std::ranges::count(all, found->second) == 0)
        all.push_back(found->second);
  return all;
}

} // namespace cglens::analysis
