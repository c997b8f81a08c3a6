// The checks of one pass, on the value graphs of its two sides.
#pragma once

#include "engine/analysis/flow/changes.h"
#include "engine/analysis/flow/licences.h"
#include "engine/analysis/flow/sameness.h"
#include "engine/analysis/variables/debug_outline.h"

namespace cglens::analysis::flow {

struct Comparison {
  Comparison(const ValueGraph &before, const ValueGraph &after, std::span<const trace::Step> of,
             Licence granted, const Conventions &ofTarget)
      : code(before, after, of), steps(of), licence(granted), conventions(ofTarget),
        sameness(code, {.followsReserved = granted != Licence::Any}) {}
  Comparison(const Comparison &) = delete;
  Comparison &operator=(const Comparison &) = delete;
  ~Comparison() = default;

  /// Of an instruction after, or None; and one before, or None.
  Change &report(Change::Kind kind, Verdict verdict, std::uint32_t item, std::uint32_t former);
  /// Judges it too.
  Change &report(std::uint32_t item, std::uint32_t former, const ReadMismatch &mismatch);
  /// One instruction is put for another. What an opcode computes is not known, so if the new one
  /// reads only what the old did, it is taken on trust, unless the pass may do nothing of the kind.
  void reportRewriting(Change::Kind kind, std::uint32_t item, std::uint32_t former, bool readsSame);
  /// The item that now writes the place of a value, between its writer and its reader; or None.
  std::uint32_t overwriterOf(Mismatch values);
  /// The verdict on something that only a pass with more than `licence` may do.
  Verdict unless(Licence needed) const {
    return licence > needed ? Verdict::Wrong : Verdict::Unproven;
  }

  Correspondence code;
  std::span<const trace::Step> steps;
  Licence licence;
  const Conventions &conventions;
  Sameness sameness;
  std::vector<Change> found;
  std::size_t checked = 0;
  std::size_t checkedLocations = 0;
  std::unordered_set<std::uint32_t> trusted; ///< Items after.
  /// New debug values, each with one that is wrong and says the same.
  std::vector<std::pair<trace::InstructionId, trace::InstructionId>> heirs;
  /// Debug values that were wrong, and now name something else again.
  std::vector<trace::InstructionId> altered;
};

void checkReads(Comparison &at);
void checkEffects(Comparison &at);
/// After the two above, which come upon the replacements.
void checkReplacements(Comparison &at);
void checkMemoryOrder(Comparison &at);
using SpoiltValues = decltype(Changes::spoilt);
/// `spoilt` are the debug values that an earlier pass has made wrong.
void checkVariables(Comparison &at, const DebugOutline &outline, const SpoiltValues &spoilt);
/// Once livedebugvalues has run: nothing stores another value to the slot that a variable is in.
void checkVariableSlots(Comparison &at, const DebugOutline &outline);

} // namespace cglens::analysis::flow
