// Where each variable's ranges open and end, by the rules of LLVM 22's history calculator.
//
// It reads the code once, an instruction at a time. On the final code its entries are LLVM's own.
// It also takes what LLVM's never meets: IR's debug records, and unresolved references.
#pragma once

#include "engine/analysis/variables/value_binder.h"

#include <set>

namespace cglens::analysis {

enum class EndReason : std::uint8_t {
  LaterValue,
  Undefined,
  Clobber,
  CallClobber,
  BlockEnd,
  FunctionEnd,
  // The calculator gives none of these.
  OtherFragment,
  ScopeEnd,
  NotEmitted,
  NodeDeleted
};

/// A debug value that opens a range, or an instruction that ends some.
struct Entry {
  Position at = 0;
  /// Nowhere for a clobber. A reference that stands above its definition opens only after that.
  Position value = Nowhere;
  std::vector<trace::Operand> places;
  std::optional<std::uint32_t> end; ///< The later entry that closes the range.
  EndReason reason = EndReason::FunctionEnd;
  Value clobbered;

  bool isClobber() const { return value == Nowhere; }
  bool hasLocation() const {
    return !isClobber() &&
           std::ranges::count(places, trace::OperandKind::Undefined, &trace::Operand::kind) == 0;
  }
};

using History = std::vector<Entry>;

class HistoryCalculator {
public:
  HistoryCalculator(const LinearCode &code, const ValueBinder &binder);

  /// Reads up to, but not with, the instruction at `end`.
  void runTo(Position end);

  /// In place of `runTo`: reads just the blocks that have `values`, which are all of one
  /// variable's.
  History historyOf(trace::VariableId variable, const std::vector<Position> &values);

  /// By variable.
  const std::vector<History> &histories() const { return histories_; }
  /// The entries that are open, of the variables that have any.
  const std::map<trace::VariableId, std::vector<std::uint32_t>> &open() const { return open_; }

private:
  void step();
  void openRange(Position value);
  void clobber();
  /// Ends, by the instruction in hand, the open entries that `why` gives a reason for.
  template <class Why> void endRanges(trace::VariableId variable, Why why);

  const LinearCode &code_;
  const ValueBinder &binder_;
  Position at_ = 0;
  trace::VariableId only_; ///< None for all.
  std::vector<History> histories_;
  std::map<trace::VariableId, std::vector<std::uint32_t>> open_;
  std::map<Value, std::set<trace::VariableId>> watchers_; ///< Some may have moved on.
  std::multimap<Position, Position> awaited_;             ///< References, by their definitions.
};

std::vector<History> historiesOf(const LinearCode &code, const ValueBinder &binder);
/// Of an instruction that has one.
const trace::DebugValue &debugValueAt(const LinearCode &code, Position value);

} // namespace cglens::analysis
