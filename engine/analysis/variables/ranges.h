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
  /// `state` must outlive this, and stay as it is.
  VariableRanges(const replay::Timeline &timeline, const replay::State &state);
  VariableRanges(const VariableRanges &) = delete;
  VariableRanges &operator=(const VariableRanges &) = delete;
  ~VariableRanges() = default;

  const LinearCode &code() const { return code_; }
  const ValueBinder &binder() const { return binder_; }
  const ScopeRanges &scopes() const { return scopes_; }
  const std::vector<History> &histories() const { return histories_; }
  const Availability &availability() const { return availability_; }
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
  std::vector<History> histories_;
  Availability availability_;
  std::vector<std::vector<DwarfEntry>> entries_;
  replay::Names names_;
};

/// The step is about a SelectionDAG whose debug values have not been emitted.
bool isInDag(const replay::Timeline &timeline, const replay::State &state);

} // namespace cglens::analysis
