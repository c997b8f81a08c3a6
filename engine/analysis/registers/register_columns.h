// The registers that a function can allocate, as columns that do not overlap.
//
// A column is a register that holds no smaller one of the function's classes, so a wider register
// may cover several. Classes that share a column draw on one *bank*.
#pragma once

#include "engine/replay/timeline.h"

#include <unordered_map>

namespace cglens::analysis {

/// For Timeline::derived.
struct RegisterColumns {
  explicit RegisterColumns(const replay::Timeline &timeline);

  struct Column {
    trace::PhysicalRegister reg; ///< The widest that covers just this column.
    std::size_t bank = 0;
  };
  struct Bank {
    std::string name; ///< Of its class with the most registers.
    std::vector<std::size_t> columns;
  };

  /// Empty for a register that no class allocates, nor any part of it.
  std::vector<std::size_t> columnsOf(trace::PhysicalRegister reg) const;

  std::vector<Column> columns;
  std::vector<Bank> banks;

private:
  void findColumns(const std::vector<const trace::RegisterClass *> &classes);
  void findBanks(const std::vector<const trace::RegisterClass *> &classes);

  const trace::Subtarget *subtarget_;
  std::unordered_map<std::uint32_t, std::size_t> byUnit_;
};

} // namespace cglens::analysis
