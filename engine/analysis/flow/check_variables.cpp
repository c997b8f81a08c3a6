// The place that a debug value names holds the value that it named before the pass. One that is new
// is held to what any debug value of its variable named.
#include "engine/analysis/flow/comparison.h"
#include "engine/analysis/flow/debug_reader.h"
#include "engine/analysis/flow/origins.h"

namespace cglens::analysis::flow {
namespace {

using trace::Instruction;

/// A predicated move, or two spills in one store: which value goes where is not known.
bool isOpaque(const ValueGraph &graph, ValueId origin) {
  const Node &node = graph[origin];
  return node.kind == Node::Kind::Leftover || node.kind == Node::Kind::Padding ||
         node.kind == Node::Kind::Undefined ||
         (node.kind == Node::Kind::Result &&
          (node.operand == SlotOperand ||
           graph.instruction(node.at).behaviour.is(trace::Behaviour::Predicated) ||
           std::ranges::any_of(graph.instruction(node.at).behaviour.accesses, [&](const auto &one) {
             return one.slot && graph.locations().ofSlot(*one.slot).count > 0;
           })));
}

bool anyOpaque(const ValueGraph &graph, std::span<const ValueId> values) {
  return std::ranges::any_of(originsOf(graph, values, true),
                             [&](ValueId one) { return isOpaque(graph, one); });
}

/// The next instruction of its block that does more than copy.
trace::InstructionId followerOf(const ValueGraph &graph, std::uint32_t item) {
  for (const std::uint32_t end = graph.itemsOf(graph.items()[item].block).second; item < end;
       ++item)
    if (!graph.instruction(item).is(Instruction::Meta) && !graph.items()[item].carries)
      return graph.instruction(item).id;
  return {};
}

class VariableChecker {
public:
  VariableChecker(Comparison &at, const DebugOutline &outline, const SpoiltValues &spoilt)
      : at_(at), spoilt_(spoilt), before_(at.code.before), after_(at.code.after),
        were_(before_, outline), are_(after_, outline), sameness_(at.code, {.anyLane = true}) {}

  void check(std::uint32_t item) {
    const std::optional<Named> now = are_.read(item);
    if (!now || now->unresolved)
      return;
    const std::uint32_t former = at_.code.formerOf(item);
    if (former == None)
      return checkNew(item, *now);
    const std::optional<Named> was = were_.read(former);
    if (!was || was->expression != now->expression || was->places.size() != now->places.size())
      return;
    if (was->unresolved)
      return checkReferences(former, item, *now);
    ++at_.checkedLocations;
    for (std::size_t index = 0; index < now->places.size(); ++index)
      if (const std::optional<Mismatch> mismatch =
              compare(former, was->places[index], now->places[index])) {
        if (spoilt_.contains(after_.instruction(item).id))
          at_.altered.push_back(after_.instruction(item).id);
        else if (at_.code.isReshaped() && !after_.isSsa())
          checkNew(item, *now); // Where tails are merged, one debug value is kept for all.
        else
          judge(former, was->places[index], item, now->places[index], *mismatch);
        return;
      }
  }

private:
  using Key = std::tuple<trace::VariableId, std::uint64_t, std::vector<std::uint64_t>, std::size_t>;

  static Key keyOf(const trace::DebugValue &value, const Named &named, std::size_t place) {
    return {value.variable, value.fragment ? value.fragment->offset + 1 : 0, named.expression,
            place};
  }

  /// LLVM drops a debug value of a virtual register that is not live there, and one of a register
  /// that DWARF has no number for, so those claim nothing.
  bool claims(const ValueGraph &graph, std::uint32_t item, const Named::Place &place) const {
    const trace::Operand &operand = graph.instruction(item).operands[place.operand];
    if (operand.kind == trace::OperandKind::PhysicalRegister)
      return graph.locations().subtarget()->registers[operand.value].dwarfRegister != 0;
    if (operand.kind != trace::OperandKind::VirtualRegister)
      return true;
    return !graph.isGarbage(graph.root(place.values.front())) &&
           (graph.isSsa() || at_.licence != Licence::Rearranges ||
            graph.isLiveAfter(item, place.location));
  }

  bool isReloaded(Mismatch values) const {
    return before_[before_.root(values.before)].kind == Node::Kind::Reloaded ||
           after_[after_.root(values.after)].kind == Node::Kind::Reloaded;
  }

  /// No instruction reads an unused parameter, so its register is not live at the entry. It is
  /// there all the same.
  bool isUnusedParameter(std::uint32_t former, const Named::Place &was) const {
    const Node &node = before_[was.values.front()];
    return before_.items()[former].block == 0 && node.kind == Node::Kind::Given &&
           before_.isGarbage(was.values.front());
  }

  std::optional<Mismatch> compare(std::uint32_t former, const Named::Place &was,
                                  const Named::Place &now) {
    if (was.values.empty() || now.values.empty())
      return std::nullopt;
    if (const Node &held = after_[after_.root(now.values.front())];
        isUnusedParameter(former, was) &&
        (held.kind != Node::Kind::Given || held.location != before_[was.values.front()].location))
      return Mismatch{was.values.front(), now.values.front()};
    return was.values.size() == 1 && now.values.size() == 1
               ? sameness_.compare(was.values.front(), now.values.front())
               : sameness_.compareOrigins(was.values, now.values.front());
  }

  void judge(std::uint32_t former, const Named::Place &was, std::uint32_t item,
             const Named::Place &now, Mismatch mismatch) {
    if (!claims(before_, former, was) || !claims(after_, item, now) ||
        (isReloaded(mismatch) && !sameness_.compareOrigins(was.values, now.values.front())))
      return;
    const bool clobbered = after_[after_.root(mismatch.after)].kind == Node::Kind::Clobbered;
    // Its range may be empty, or the two values be one by a way that is not seen.
    const bool doubtful =
        are_.isSuperseded(item) || were_.isSuperseded(former) ||
        (!clobbered && (anyOpaque(before_, was.values) || anyOpaque(after_, {&mismatch.after, 1})));
    if (doubtful && at_.licence == Licence::Rearranges)
      return;
    // The pass has left both the debug value and all that brought its value as they were.
    const auto stays = [&](ValueId value) {
      const std::uint32_t writer = before_.writerOf(value);
      return writer == None ||
             (at_.code.laterOf(writer) != None &&
              at_.code.likeness(writer, at_.code.laterOf(writer)) == Likeness::Same);
    };
    const std::uint32_t overwriter = at_.overwriterOf(mismatch);
    const bool plain = was.location != Void && was.location == now.location &&
                       stays(mismatch.before) && stays(before_.root(mismatch.before)) &&
                       !at_.code.isReshaped() && after_.locations().isUnit(now.location);
    Change &change =
        at_.report(overwriter != None ? Change::Kind::Overwritten : Change::Kind::Value,
                   doubtful                                   ? Verdict::Unproven
                   : plain || overwriter != None || clobbered ? Verdict::Wrong
                                                              : at_.unless(Licence::Any),
                   item, former);
    if (overwriter != None)
      change.other = after_.instruction(overwriter).id;
    change.before = supplyOf(before_, was.values, mismatch.before);
    change.before.operand = was.operand;
    change.after = supplyOf(after_, now.values, mismatch.after);
    change.after.operand = now.operand;
  }

  /// What it referred to is not in the code, as a PHI is not once it has been eliminated. LLVM's
  /// passes leave such a reference as it is.
  void checkReferences(std::uint32_t former, std::uint32_t item, const Named &now) {
    const std::vector<trace::Operand> &were = before_.instruction(former).operands;
    for (const Named::Place &place : now.places)
      if (const trace::Operand &operand = after_.instruction(item).operands[place.operand];
          operand.kind == trace::OperandKind::InstructionReference && place.operand < were.size() &&
          were[place.operand].kind == operand.kind && were[place.operand] != operand) {
        Change &change =
            at_.report(Change::Kind::Value, at_.unless(Licence::Rearranges), item, former);
        change.after = supplyOf(after_, place.values, place.values.front());
        return;
      }
  }

  void gatherNamed() {
    named_.emplace();
    for (std::uint32_t former = 0; former < before_.items().size(); ++former)
      if (const std::optional<Named> was = were_.read(former)) {
        const trace::DebugValue &value = *before_.instruction(former).debugValue;
        const auto spoilt = spoilt_.find(before_.instruction(former).id);
        if (was->unresolved || spoilt != spoilt_.end())
          unknown_.insert(value.variable);
        for (std::size_t index = 0; index < was->places.size(); ++index) {
          History &history = (*named_)[keyOf(value, *was, index)];
          const std::vector<ValueId> &values = was->places[index].values;
          if (spoilt == spoilt_.end())
            history.values.insert(history.values.end(), values.begin(), values.end());
          else if (spoilt->second.until == SIZE_MAX && values.size() == 1)
            history.wrong.emplace_back(former, values.front());
        }
      }
  }

  struct History {
    std::vector<ValueId> values;
    std::vector<std::pair<std::uint32_t, ValueId>> wrong; ///< With their items.
    /// Roots after that have been judged, each with the debug value that it was reported for.
    std::unordered_map<ValueId, trace::InstructionId> settled;
  };

  /// It says what a wrong one said, in the same block or where no right one said it.
  void inherit(std::uint32_t item, ValueId held, const History &history) {
    const auto isHeld = [&](ValueId one) { return !sameness_.compare(one, held); };
    for (const auto &[former, value] : history.wrong)
      if (!before_.isGarbage(before_.root(value)) && isHeld(value) &&
          (before_.blocks()[before_.items()[former].block].id ==
                   after_.blocks()[after_.items()[item].block].id
               ? followerOf(before_, former) == followerOf(after_, item) ||
                     std::ranges::none_of(history.values, isHeld)
               : std::ranges::none_of(history.values, isHeld)))
        return at_.heirs.push_back({after_.instruction(item).id, before_.instruction(former).id});
  }

  void checkNew(std::uint32_t item, const Named &now) {
    if (!named_)
      gatherNamed();
    const Instruction &instruction = after_.instruction(item);
    // LLVM may put the operands of a list in another order.
    if (now.places.size() != 1 || now.places.front().values.empty())
      return;
    const Named::Place &place = now.places.front();
    const auto found = named_->find(keyOf(*instruction.debugValue, now, 0));
    if (found == named_->end())
      return;
    const ValueId held = place.values.front();
    auto &[were, wrong, settled] = found->second;
    if (were.empty() || unknown_.contains(instruction.debugValue->variable))
      return inherit(item, held, found->second);
    ++at_.checkedLocations;
    if (const auto known = settled.find(after_.root(held)); known != settled.end()) {
      if (known->second)
        at_.heirs.emplace_back(instruction.id, known->second);
      return;
    }
    if (are_.isSuperseded(item) || !claims(after_, item, place))
      return;
    trace::InstructionId &reported = settled[after_.root(held)];
    const std::optional<Mismatch> mismatch = sameness_.compareOrigins(were, held);
    if (!mismatch || anyOpaque(before_, were) || anyOpaque(after_, place.values) ||
        std::ranges::any_of(were, [&](ValueId one) { return !sameness_.compare(one, held); }))
      return;
    reported = instruction.id;
    // On the other paths of a merged tail, the variable may not be meant to have a value at all.
    Change &change = at_.report(
        Change::Kind::Value, at_.unless(at_.code.isReshaped() ? Licence::Rearranges : Licence::Any),
        item, None);
    change.before = supplyOf(before_, were, were.front());
    change.after = supplyOf(after_, place.values, mismatch->after);
    change.after.operand = place.operand;
  }

  Comparison &at_;
  const SpoiltValues &spoilt_;
  const ValueGraph &before_;
  const ValueGraph &after_;
  DebugReader were_;
  DebugReader are_;
  Sameness sameness_;
  std::optional<std::map<Key, History>> named_;
  std::unordered_set<trace::VariableId> unknown_;
};

/// True if the store puts there nothing that the variable may be.
bool spoils(const ValueGraph &graph, ValueId stored, ValueId held) {
  std::vector<ValueId> sources{stored};
  if (graph[stored].kind == Node::Kind::Result) {
    sources.clear();
    for (const Read &read : graph.readsOf(graph[stored].at))
      sources.push_back(graph.valuesOf(read).front());
  }
  const std::vector<ValueId> old = originsOf(graph, {&held, 1}, true);
  return graph[stored].kind != Node::Kind::Leftover && !anyOpaque(graph, sources) &&
         !anyOpaque(graph, {&held, 1}) &&
         std::ranges::none_of(originsOf(graph, sources, true), [&](ValueId one) {
           return std::ranges::any_of(old, [&](ValueId other) {
             return one == other || (graph[one].kind == Node::Kind::Result &&
                                     graph[other].kind == Node::Kind::Result &&
                                     likenessOf(graph.instruction(graph[one].at),
                                                graph.instruction(graph[other].at),
                                                graph.locations()) == Likeness::Same &&
                                     isPure(graph.instruction(graph[one].at)));
           });
         });
}

} // namespace

void checkVariables(Comparison &at, const DebugOutline &outline, const SpoiltValues &spoilt) {
  std::optional<VariableChecker> checker;
  for (std::uint32_t item = 0; item < at.code.after.items().size(); ++item)
    if (at.code.after.instruction(item).debugValue) {
      if (!checker)
        checker.emplace(at, outline, spoilt);
      checker->check(item);
    }
}

void checkVariableSlots(Comparison &at, const DebugOutline &outline) {
  const ValueGraph &graph = at.code.after;
  const DebugReader reader(graph, outline);
  struct Open {
    std::uint32_t item = 0;
    Named::Place place;
    ValueId stored = None;
  };
  std::set<std::pair<trace::VariableId, ValueId>> reported;
  for (std::uint32_t block = 0; block < graph.blocks().size(); ++block) {
    std::vector<Open> open;
    for (auto [item, end] = graph.itemsOf(block); item < end; ++item) {
      const Instruction &instruction = graph.instruction(item);
      if (const auto &value = instruction.debugValue) {
        std::erase_if(open, [&](const Open &one) {
          const trace::DebugValue &earlier = *graph.instruction(one.item).debugValue;
          return earlier.variable == value->variable && overlap(earlier.fragment, value->fragment);
        });
        for (const Named::Place &place : reader.read(item).value_or(Named()).places)
          if (place.location != Void && !graph.locations().isUnit(place.location) &&
              !place.values.empty())
            open.push_back({item, place});
      }
      if (instruction.is(Instruction::Meta))
        continue;
      // The range goes on over this instruction, so it outlasts any store before it.
      std::erase_if(open, [&](const Open &one) {
        if (one.stored == None)
          return false;
        if (reported.emplace(graph.instruction(one.item).debugValue->variable, one.stored).second) {
          Change &change = at.report(Change::Kind::Outlasted, Verdict::Wrong, one.item, None);
          change.other = graph.instruction(graph[one.stored].at).id;
          change.after = supplyOf(graph, {&one.stored, 1}, one.stored);
        }
        return true;
      });
      for (ValueId value = graph.items()[item].firstWrite; value < graph.items()[item].writesEnd;
           ++value)
        for (Open &one : open)
          if (graph[value].location == one.place.location &&
              spoils(graph, value, one.place.values.front()))
            one.stored = value;
    }
  }
}

} // namespace cglens::analysis::flow
