// Where each variable lives at one step: our history's ranges, or at the end DWARF's entries.
#pragma once

#include "engine/analysis/variables/availability.h"
#include "engine/analysis/variables/dwarf_entries.h"

namespace cglens::analysis {

enum class PlaceKind : std::uint8_t { Register, Memory, Constant, EntryValue, Value };

/// Where one fragment is.
struct Part {
  std::optional<trace::Fragment> fragment;
  std::string location;
  PlaceKind kind = PlaceKind::Value;
};

struct Range {
  std::vector<Part> parts; ///< Only an entry of DWARF has several.
  Stretch stretch;
  EndReason reason = EndReason::FunctionEnd;
  Position opener = Nowhere;
  Position closer = Nowhere;
  std::string clobbered; ///< The register that was overwritten, as the code names it.
  std::optional<Bytes> bytes;
  bool inferred = false;
  trace::NodeId node; ///< For a debug value of the DAG, which has no stretch.
};

class VariableRanges {
public:
  /// `state` must outlive this, and stay as it is. A variable is worked out when it is first asked
  /// about, so it is for one thread at a time.
  VariableRanges(const replay::Timeline &timeline, const replay::State &state);
  VariableRanges(const VariableRanges &) = delete;
  VariableRanges &operator=(const VariableRanges &) = delete;
  ~VariableRanges() = default;

  const LinearCode &code() const { return code_; }
  const ValueBinder &binder() const { return binder_; }
  const ScopeRanges &scopes() const { return scopes_; }
  const History &historyOf(trace::VariableId variable) const;
  /// Its debug values, in order.
  const std::vector<Position> &valuesOf(trace::VariableId variable) const {
    return values_[variable.index()];
  }
  Status statusOf(const Piece &piece, Spot spot) const;
  /// The assembly printer has been reached, so the ranges are DWARF's.
  bool isFinal() const { return code_.state().history != nullptr; }
  /// Once it is final.
  const std::vector<DwarfEntry> &entriesOf(trace::VariableId variable) const {
    return entries_[variable.index()];
  }

  std::vector<Range> of(trace::VariableId variable) const;
  /// What livedebugvalues has yet to do, as we expect it: ranges that go on into blocks of the
  /// scope.
  std::vector<Range> carried(const Piece &piece) const;
  /// The variable's debug values in the DAG that is being built, selected or scheduled.
  std::vector<Range> inDag(trace::VariableId variable) const;

private:
  Part partOf(const Entry &entry) const;
  Range rangeOf(const History &history, const Entry &entry) const;
  Range rangeOf(trace::VariableId variable, const DwarfEntry &entry) const;
  std::vector<Part> slotsOf(trace::VariableId variable) const;

  LinearCode code_;
  ValueBinder binder_;
  ScopeRanges scopes_;
  std::vector<std::vector<Position>> values_;
  mutable HistoryCalculator calculator_;
  mutable std::vector<History> histories_;
  mutable std::vector<bool> known_; ///< For each of those.
  Availability availability_;
  std::vector<std::vector<DwarfEntry>> entries_;
  replay::Names names_;
};

/// The step is about a SelectionDAG whose debug values have not been emitted.
bool isInDag(const replay::Timeline &timeline, const replay::State &state);

} // namespace cglens::analysis
