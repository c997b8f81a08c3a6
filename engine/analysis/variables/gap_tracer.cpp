#include "engine/analysis/variables/gap_tracer.h"

#include "engine/analysis/variables/former_spots.h"
#include "engine/analysis/variables/loss_causes.h"
#include "engine/analysis/variables/ranges.h"

#include <utility>

namespace cglens::analysis {
namespace {

using Kind = Status::Kind;
using replay::StepIndex;

/// The code as one pass left it. Until livedebugvalues has run, it is taken at its word.
struct Snapshot {
  Snapshot(const replay::Timeline &timeline, StepIndex index)
      : step(index), state(timeline.stateAfter(index)), code(timeline, state), binder(code),
        histories(code.isPropagated() ? historiesOf(code, binder) : std::vector<History>()),
        availability(code.isPropagated() ? Availability(code, binder, histories)
                                         : Availability(code, binder)),
        scopes(code), entries(dwarfEntriesOf(code, scopes, histories)) {}

  /// DWARF may stretch a single location over gaps.
  Status at(std::size_t piece, Spot spot) const {
    const std::vector<DwarfEntry> &listed = entries[code.outline().pieces[piece].variable.index()];
    const bool single = !listed.empty() && listed[0].single && !listed[0].parts.empty() &&
                        overlap(code.outline().pieces[piece].fragment,
                                debugValueAt(code, listed[0].parts[0]->value).fragment);
    return single ? Status{Kind::Covered, listed[0].parts[0]->value} : availability.at(piece, spot);
  }

  StepIndex step;
  replay::State state;
  LinearCode code;
  ValueBinder binder;
  std::vector<History> histories;
  Availability availability;
  ScopeRanges scopes;
  std::vector<std::vector<DwarfEntry>> entries;
};

/// The input and each pass that changed the code, but for those that do not hold its debug values.
std::vector<StepIndex> snapshotSteps(const replay::Timeline &timeline) {
  std::vector<StepIndex> steps{0};
  bool changed = false;
  for (StepIndex index = 1; index < timeline.size(); ++index) {
    const trace::Step &step = timeline[index];
    changed |= step.code || step.as<trace::event::DebugHistory>() != nullptr;
    if (step.as<trace::event::Pass>() != nullptr &&
        !timeline.derived<DebugOutline>().isSetAside(index) &&
        (std::exchange(changed, false) || index == timeline.derived<DebugOutline>().propagated))
      steps.push_back(index);
  }
  return steps;
}

/// An instruction of the final code that lacks a piece, and what stands for it in a snapshot.
struct Gap {
  Spot spot;
  Status status;
  std::shared_ptr<const Symptom> symptom; ///< As it was in the earliest snapshot that was sure.
  Position final = 0;
};

class Tracer {
public:
  Tracer(const replay::Timeline &timeline, Coverage &coverage)
      : timeline_(timeline), outline_(timeline.derived<DebugOutline>()), coverage_(coverage),
        causes_(timeline), gaps_(outline_.pieces.size()) {}

  void run() {
    std::vector<StepIndex> steps = snapshotSteps(timeline_);
    auto after = std::make_unique<Snapshot>(timeline_, steps.back());
    seed(*after);
    for (steps.pop_back(); !steps.empty(); steps.pop_back()) {
      auto before = std::make_unique<Snapshot>(timeline_, steps.back());
      if (before->code.size() == 0)
        break;
      const FormerSpots formerSpots(before->code, after->code);
      for (std::size_t piece = 0; piece < gaps_.size(); ++piece)
        if (!gaps_[piece].empty())
          stepBack(piece, *before, *after, formerSpots);
      after = std::move(before);
    }
    for (std::size_t piece = 0; piece < gaps_.size(); ++piece)
      for (const Gap &gap : gaps_[piece])
        if (const bool assigned = !after->availability.valuesOf(piece).empty();
            gap.status.kind != Kind::Unassigned || !assigned || isParameter(piece))
          charge(piece, gap, causes_.inTheInput(gap.status.kind, assigned));
  }

private:
  bool isParameter(std::size_t piece) const {
    return timeline_.function().variables[outline_.pieces[piece].variable.index()].argument != 0;
  }

  /// A parameter has its value from the start, though its debug value stands a little way in.
  Status statusAt(const Snapshot &snapshot, std::size_t piece, Spot spot) const {
    const Status status = snapshot.at(piece, spot);
    if (status.kind != Kind::Unassigned || !isParameter(piece))
      return status;
    const std::vector<Position> &values = snapshot.availability.valuesOf(piece);
    const auto next = std::ranges::lower_bound(values, spot.key / 3);
    if (next == values.end() || snapshot.code.blockAt(*next) != spot.block)
      return status;
    for (Position at = spot.key / 3; at < *next; ++at)
      if (snapshot.code.emitsCode(at) && !snapshot.code[at].is(trace::Instruction::Phi))
        return status;
    return snapshot.at(piece, Spot::at(snapshot.code, *next));
  }

  void seed(const Snapshot &end) {
    const LinearCode &code = end.code;
    const std::vector<Bytes> bytes = bytesOf(code);
    coverage_.inBytes = !bytes.empty();
    for (Position at = 0; at < code.size(); ++at) {
      sizes_.push_back(!code.emitsCode(at) ? 0
                       : bytes.empty()     ? 1
                                           : static_cast<double>(bytes[at].end - bytes[at].begin));
      ids_.push_back(code[at].id);
    }

    for (const Piece &piece : outline_.pieces) {
      const std::size_t index = outline_.indexOf(piece);
      Covered &covered = coverage_.variables[piece.variable.index()];
      const std::vector<DwarfEntry> &listed = end.entries[piece.variable.index()];
      auto entry = listed.begin();
      const auto isAbout = [&](const Entry *part) {
        return overlap(piece.fragment, debugValueAt(code, part->value).fragment);
      };
      for (const Stretch stretch :
           end.scopes.visible(timeline_.function().variables[piece.variable.index()].scope))
        for (Position at = stretch.begin; at < stretch.end; ++at) {
          if (sizes_[at] == 0)
            continue;
          covered.scope += sizes_[at] * piece.share;
          entry = std::find_if(entry, listed.end(),
                               [&](const DwarfEntry &one) { return one.stretch.end > at; });
          const bool inDwarf = entry != listed.end() && entry->stretch.begin <= at &&
                               std::ranges::any_of(entry->parts, isAbout);
          const Status status =
              inDwarf ? Status{Kind::Covered} : end.availability.at(index, Spot::at(code, at));
          if (!inDwarf && status.kind == Kind::Covered && end.state.history != nullptr &&
              status.value != Nowhere &&
              !dwarfCanSay(code, debugValueAt(code, status.value),
                           end.binder.placesOf(status.value, status.value)))
            charge(index, {.final = at},
                   {end.step, How::Unsaid, "LLVM can write no DWARF for where it is.",
                    code[status.value].id});
          else if (status.kind == Kind::Covered ||
                   (status.kind == Kind::Differs && !code.isPropagated()))
            covered.covered += sizes_[at] * piece.share;
          else
            addGap(index, end, at, status);
        }
    }
  }

  void addGap(std::size_t piece, const Snapshot &end, Position at, const Status &status) {
    std::vector<Gap> &gaps = gaps_[piece];
    const Spot spot = Spot::at(end.code, at);
    const bool alike = !gaps.empty() && gaps.back().status == status;
    gaps.push_back({spot, status, alike ? gaps.back().symptom : symptomOf(end, status), at});
  }

  std::shared_ptr<const Symptom> symptomOf(const Snapshot &snapshot, const Status &status) const {
    return status.kind == Kind::Unassigned ? unassigned_
                                           : std::make_shared<Symptom>(analysis::symptomOf(
                                                 snapshot.code, snapshot.binder, status));
  }

  /// Selection makes its debug values in the order of the IR's, so where none is dropped they pair
  /// up.
  static Spot formerSpotOf(Position value, std::size_t piece, const Snapshot &before,
                           const Snapshot &after, const FormerSpots &formerSpots) {
    const Spot guess = formerSpots(Spot::at(after.code, value));
    if (before.state.level == after.state.level)
      return guess;
    const auto inBlock = [&](const Snapshot &snapshot, std::uint32_t block) {
      const std::vector<Position> &values = snapshot.availability.valuesOf(piece);
      return std::span(std::ranges::lower_bound(values, snapshot.code.blocks()[block].begin),
                       std::ranges::lower_bound(values, snapshot.code.blocks()[block].end));
    };
    const auto now = inBlock(after, after.code.blockAt(value));
    const auto then = inBlock(before, guess.block);
    return now.size() == then.size()
               ? Spot::at(
                     before.code,
                     then[static_cast<std::size_t>(std::ranges::find(now, value) - now.begin())])
               : guess;
  }

  /// The piece's debug values that the pass deleted, and made none in their block in place of.
  static std::set<Position> deletedValues(std::size_t piece, const Snapshot &before,
                                          const Snapshot &after, const FormerSpots &formerSpots) {
    std::set<Position> deleted;
    for (const Position value : before.availability.valuesOf(piece))
      if (!after.state.has(before.code[value].id) || before.state.level != after.state.level)
        deleted.insert(value);
    for (const Position value : after.availability.valuesOf(piece))
      if (!deleted.empty() && !before.state.has(after.code[value].id)) {
        const LinearCode::Block &block =
            before.code.blocks()[formerSpots(Spot::at(after.code, value)).block];
        deleted.erase(deleted.lower_bound(block.begin), deleted.lower_bound(block.end));
      }
    return deleted;
  }

  /// Out of SSA, a register holds many values, so a debug value that names one proves little. It
  /// is followed back to where it was in SSA form.
  bool isUnsure(const Snapshot &snapshot, const Status &status, const Symptom &symptom) const {
    if (status.kind == Kind::Differs)
      return !snapshot.code.isPropagated() && symptom.kind == Kind::Differs;
    return status.kind == Kind::Covered && status.value != Nowhere && !snapshot.state.facts.ssa &&
           snapshot.step > 0 && !isReference(snapshot.code[status.value]) &&
           (symptom.step == outline_.putBack
                ? symptom.kind == Kind::Faulty
                : symptom.step == outline_.propagated && symptom.kind == Kind::Clobbered);
  }

  void stepBack(std::size_t piece, const Snapshot &before, const Snapshot &after,
                const FormerSpots &formerSpots) {
    const std::set<Position> deleted = deletedValues(piece, before, after, formerSpots);
    const bool vanished =
        before.state.level != after.state.level ||
        std::ranges::any_of(before.availability.valuesOf(piece), [&](Position value) {
          return !after.state.has(before.code[value].id);
        });
    std::optional<Loss> hoisting;
    std::optional<Status> latestStatus;
    std::shared_ptr<const Symptom> latestSymptom;
    std::erase_if(gaps_[piece], [&](Gap &gap) {
      const Position now = gap.spot.position();
      gap.spot = formerSpots(gap.spot);
      Status status;
      const bool byValue = !before.code.isPropagated() &&
                           (gap.status.kind == Kind::Faulty || gap.status.kind == Kind::Covered);
      if (!byValue || (gap.status.kind == Kind::Faulty && vanished))
        status = gap.status.kind == Kind::Unassigned ? statusAt(before, piece, gap.spot)
                                                     : before.at(piece, gap.spot);
      if (status.kind == Kind::Covered &&
          (deleted.contains(status.value) || status.value == Nowhere)) {
        charge(piece, gap, causes_.deletion(before.code, status.value, after.step));
        return true;
      }
      // Of a new instruction it is not known which side of an assignment it belongs on.
      if (gap.status.kind == Kind::Unassigned && status.kind == Kind::Covered &&
          (isParameter(piece) || (now != Nowhere && formerSpots.ancestorOf(now) != Nowhere))) {
        if (!hoisting)
          hoisting =
              causes_.hoisting(after.code.idAt(now), before.code.idAt(status.value), after.step);
        charge(piece, gap, *hoisting);
        return true;
      }
      // LLVM drops an undefined value that has nothing to end.
      if (gap.status.kind == Kind::Unassigned && (status.kind != Kind::Faulty || !vanished))
        return false;
      // A gap goes by its debug value, wherever the code that it spoils has been, unless a nearer
      // one was deleted as redundant.
      if (byValue && !(status.kind == Kind::Faulty && before.state.level == after.state.level &&
                       !after.state.has(before.code[status.value].id)))
        status = before.availability.at(
            piece, formerSpotOf(gap.status.value, piece, before, after, formerSpots));

      const bool unsure = isUnsure(before, status, *gap.symptom);
      const bool differs = status.kind == Kind::Differs && !before.code.isPropagated();
      if (!unsure && (status.kind == Kind::Covered || differs ||
                      (status.kind == Kind::Unassigned &&
                       (gap.symptom->clobber || gap.status.kind == Kind::Covered)))) {
        charge(piece, gap, causes_.of(*gap.symptom, before.code, before.binder, status.value));
        return true;
      }
      if (!unsure && std::exchange(latestStatus, status) != status)
        latestSymptom = symptomOf(before, status);
      gap.status = status;
      gap.symptom = unsure ? gap.symptom : latestSymptom;
      return false;
    });
  }

  void charge(std::size_t piece, const Gap &gap, const Loss &cause) {
    std::vector<Loss> &losses = coverage_.variables[outline_.pieces[piece].variable.index()].losses;
    auto loss = std::ranges::find_if(losses, [&](const Loss &one) {
      return one.step == cause.step && one.summary == cause.summary;
    });
    if (loss == losses.end())
      loss = losses.insert(loss, cause);
    loss->size += sizes_[gap.final] * outline_.pieces[piece].share;
    loss->gap.push_back(ids_[gap.final]);
  }

  const replay::Timeline &timeline_;
  const DebugOutline &outline_;
  Coverage &coverage_;
  LossCauses causes_;
  std::vector<std::vector<Gap>> gaps_; ///< By piece.
  std::vector<double> sizes_;          ///< By position in the final code.
  std::vector<trace::InstructionId> ids_;
  std::shared_ptr<const Symptom> unassigned_ = std::make_shared<Symptom>();
};

} // namespace

void traceGaps(const replay::Timeline &timeline, Coverage &coverage) {
  Tracer(timeline, coverage).run();
}

} // namespace cglens::analysis
