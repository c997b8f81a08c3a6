#include "engine/analysis/why/causes.h"

#include "engine/analysis/remarks/remarks.h"
#include "engine/analysis/scheduling/pipelining/pipelined_loops.h"
#include "engine/analysis/scheduling/placements.h"
#include "engine/analysis/why/parentage.h"
#include "engine/analysis/why/selection_causes.h"
#include "engine/analysis/why/surviving_copy.h"
#include "engine/replay/history.h"
#include "engine/replay/ledger.h"

#include <fmt/format.h>

#include <ranges>
#include <set>

namespace cglens::analysis {

namespace {

namespace event = trace::event;
using fmt::format;
using replay::Ledger;
using replay::StepIndex;
using trace::Instruction;
using trace::InstructionId;
using Chain = std::vector<Cause>;

/// How far back the decisions behind one decision are followed.
constexpr std::size_t MostLinks = 4;

void append(Chain &chain, Chain more) { std::ranges::move(more, std::back_inserter(chain)); }

class Tracer {
public:
  explicit Tracer(const replay::Timeline &timeline)
      : timeline_(timeline), ledger_(timeline.derived<Ledger>()) {}

  Chain originOf(InstructionId id, std::size_t depth = 0) const {
    constexpr std::size_t Deepest = 16;
    const Instruction &made = firstOf(id);
    const auto withSurvival = [&](Chain chain) {
      // It tells more than all but what made the copy.
      Chain survival = made.is(Instruction::Copy) ? survivalOf(timeline_, id) : Chain();
      chain.insert(chain.begin() + 1, survival.begin(), survival.end());
      return chain;
    };
    if (ledger_[id].created() == 0)
      return withSurvival({{0, "It is in the input.", id}});
    if (Chain selection = selectionOf(timeline_, id); !selection.empty())
      return withSurvival(std::move(selection));
    const Parent parent = parentOf(timeline_, id);
    Chain inherited =
        parent.id && parent.id < id && depth < Deepest ? originOf(parent.id, depth + 1) : Chain();
    for (Cause &cause : inherited)
      cause.inferred |= parent.inferred;
    Chain own = allocationOf(id);
    const bool allocated = !own.empty();
    if (!allocated)
      own = {madeBy(id, parent)};
    own = withSurvival(std::move(own));
    // A clone, or a copy or reload that is respelled, is there for its parent's reason.
    if (!allocated && !inherited.empty() &&
        (made.clonedFrom || ledger_[parent.id].last().is(Instruction::Copy) ||
         timeline_[inherited.front().step].is(trace::Family::Reg)))
      std::swap(own, inherited);
    append(own, std::move(inherited));
    return own;
  }

  /// Its changes of opcode and of block, the latest first; then those of its original before it was
  /// cloned.
  Chain changesOf(InstructionId id) const {
    Chain chain;
    const std::vector<replay::Happening> history = historyOf(timeline_, id);
    for (std::size_t index = history.size(); index-- > 0;)
      if (const replay::Happening &one = history[index];
          index > 0 && history[index - 1].what == "erased")
        chain.push_back({one.step, "It is put back into the code.", id});
      else if (one.what.starts_with("becomes"))
        chain.push_back({one.step, format("It {}.", one.what), id});
      else if (one.what.starts_with("moved"))
        chain.push_back({one.step, format("It is {}.", one.what), id});
    if (const InstructionId original = firstOf(id).clonedFrom; original && original < id)
      for (Cause &cause : changesOf(original))
        if (cause.step < ledger_[id].created())
          chain.push_back(std::move(cause));
    return chain;
  }

  /// Those of the instructions that it replaced too.
  Chain picksOf(InstructionId id, std::size_t depth = 0) const {
    Chain chain;
    const std::vector<StepIndex> steps = placementsOf(timeline_, id);
    for (const StepIndex step : steps | std::views::reverse)
      chain.push_back({step, {}, subjectAt(id, step)});
    if (const Parent parent =
            firstOf(id).clonedFrom || firstOf(id).emittedFrom ? Parent() : parentOf(timeline_, id);
        parent.id && parent.id < id && depth < MostLinks)
      for (Cause &cause : picksOf(parent.id, depth + 1)) {
        cause.inferred |= parent.inferred;
        chain.push_back(std::move(cause));
      }
    return chain;
  }

private:
  const Instruction &firstOf(InstructionId id) const {
    return *ledger_[id].versions.front().instruction;
  }

  decltype(Cause::subject) subjectAt(InstructionId id, StepIndex step) const {
    while (ledger_[id].created() > step && firstOf(id).clonedFrom && firstOf(id).clonedFrom < id)
      id = firstOf(id).clonedFrom;
    if (ledger_[id].created() > step && firstOf(id).emittedFrom)
      return firstOf(id).emittedFrom;
    return id;
  }

  /// The steps of the register allocator that made it, if they did, the widest first.
  Chain allocationOf(InstructionId id) const {
    Chain chain;
    const StepIndex birth = ledger_[id].created();
    for (std::optional<StepIndex> step = birth; step; step = timeline_.parent(*step))
      if (const trace::Step &one = timeline_[*step];
          one.as<event::RegSpill>() != nullptr || one.as<event::RegSpillAvoided>() != nullptr ||
          one.as<event::RegSplit>() != nullptr || one.as<event::RegFold>() != nullptr ||
          one.as<event::RegRemat>() != nullptr || one.as<event::RegReload>() != nullptr)
        chain.insert(chain.begin(), {*step, {}, id});
    // What is computed again is no spill, even if the spiller did it.
    if (chain.size() > 1 && timeline_[chain.back().step].as<event::RegRemat>() != nullptr)
      std::ranges::rotate(chain, chain.end() - 1);
    if (chain.empty() && firstOf(id).transfer.kind == trace::Transfer::Kind::Spill)
      chain = hoistedSpillOf(id);
    for (std::size_t index = 0, count = chain.size(); index < count; ++index)
      if (const auto *spill = timeline_[chain[index].step].as<event::RegSpill>())
        append(chain, pressureOn(spill->reg, chain[index].step, id));
      else if (const auto *split = timeline_[chain[index].step].as<event::RegSplit>())
        append(chain, pressureOn(split->reg, chain[index].step, id));
    return chain;
  }

  /// When allocation ends, the spiller moves stores to cheaper places. Each is known by its slot.
  Chain hoistedSpillOf(InstructionId id) const {
    const StepIndex birth = ledger_[id].created();
    // An older trace has no step for the hoisting.
    const Cause moved =
        timeline_[birth].as<event::RegHoist>() != nullptr
            ? Cause{birth, {}, id}
            : Cause{birth,
                    "The store is put here as allocation ends, in place of others to its slot.", id,
                    true};
    for (StepIndex step = timeline_.first(timeline_.outermost(birth)); step < birth; ++step)
      if (const auto *spill = timeline_[step].as<event::RegSpill>();
          spill != nullptr && spill->stackSlot == firstOf(id).transfer.slot)
        return {{step, {}, id, true}, moved};
    return {};
  }

  /// The evictions, fruitless turns and splits that the range went through before `last`.
  Chain pressureOn(trace::VirtualRegister reg, StepIndex last, InstructionId id) const {
    Chain chain;
    const StepIndex first = timeline_.first(timeline_.outermost(last));
    for (StepIndex step = timeline_.first(last); step-- > first && chain.size() < MostLinks;) {
      const auto *evict = timeline_[step].as<event::RegEvict>();
      const auto *defer = timeline_[step].as<event::RegDefer>();
      if ((evict != nullptr && evict->reg == reg) || (defer != nullptr && defer->reg == reg)) {
        chain.push_back({step, {}, id});
      } else if (const auto *split = timeline_[step].as<event::RegSplit>();
                 split != nullptr && std::ranges::count(split->registers, reg) > 0) {
        chain.push_back({step, {}, id});
        reg = split->reg;
      }
    }
    return chain;
  }

  /// The copy's pass has erased a PHI whose value the copy brings or takes.
  bool standsForPhi(InstructionId id) const {
    const Instruction &copy = firstOf(id);
    const auto isCopied = [&](const trace::Operand &operand) {
      return std::ranges::any_of(copy.operands, [&](const trace::Operand &own) {
        return own.kind == operand.kind && own.value == operand.value;
      });
    };
    return copy.is(Instruction::Copy) &&
           std::ranges::any_of(
               ledger_.erasedByPassOf(ledger_[id].created()), [&](InstructionId gone) {
                 return ledger_[gone].last().is(Instruction::Phi) &&
                        std::ranges::any_of(ledger_[gone].last().operands, isCopied);
               });
  }

  Cause madeBy(InstructionId id, Parent parent) const {
    const Instruction &made = firstOf(id);
    StepIndex step = ledger_[id].created();
    if (const auto above = timeline_.parent(step);
        above && timeline_[*above].as<event::Rewrite>() != nullptr)
      step = *above;
    if (standsForPhi(id))
      return {step, "It is a copy that stands in for a PHI.", id, true};
    if (std::string tied = tiedUseOf(timeline_, id); !tied.empty())
      return {step, std::move(tied), id, true};
    if (timeline_[step].as<event::FrameSave>() != nullptr ||
        timeline_[step].is(trace::Family::Motion))
      return {step, {}, id};
    if (made.clonedFrom)
      return {step, format("It is cloned from another {}.", made.opcode), id};
    if (parent.id)
      return {step,
              format("{} takes the place of {}.", made.opcode, ledger_[parent.id].last().opcode),
              id, parent.inferred};
    return {step,
            made.is(Instruction::FrameSetup)     ? "It is part of the prologue."
            : made.is(Instruction::FrameDestroy) ? "It is part of the epilogue."
                                                 : format("{} is added.", made.opcode),
            id};
  }

  const replay::Timeline &timeline_;
  const Ledger &ledger_;
};

} // namespace

std::vector<Cause> causesOf(const replay::Timeline &timeline, InstructionId id) {
  const Tracer tracer(timeline);
  Chain chain = tracer.originOf(id);
  append(chain, tracer.changesOf(id));
  if (const auto *place = timeline.derived<PipelinedLoops>().placeOf(id))
    chain.push_back(
        {place->step,
         format("Its loop is pipelined, with it in stage {}, at cycle {} of an iteration.",
                place->issue.stage, place->issue.cycle),
         place->issue.instruction});
  for (const StepIndex step : remarksOn(timeline, id))
    chain.push_back({step, {}, id});
  append(chain, tracer.picksOf(id));
  std::set<StepIndex> told;
  std::erase_if(chain, [&](const Cause &cause) { return !told.insert(cause.step).second; });
  return chain;
}

const Cause &nextCause(const std::vector<Cause> &causes, const replay::Timeline &timeline,
                       StepIndex now) {
  if (const auto here = std::ranges::find(causes, now, &Cause::step); here != causes.end())
    return here + 1 != causes.end() ? here[1] : causes.front();
  const auto regionOf = [&](StepIndex step) {
    return !timeline[step].is(trace::Family::Sched)             ? std::nullopt
           : timeline[step].as<event::SchedRegion>() != nullptr ? step
                                                                : timeline.parent(step);
  };
  if (const auto region = regionOf(now))
    if (const auto pick =
            std::ranges::find(causes, region, [&](const Cause &one) { return regionOf(one.step); });
        pick != causes.end())
      return *pick;
  const auto past = std::ranges::find_if(causes, [&](const Cause &one) { return one.step <= now; });
  return past != causes.end() ? *past : causes.front();
}

} // namespace cglens::analysis
