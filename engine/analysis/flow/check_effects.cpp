// Calls, returns, stores and branches have no readers to miss them. So where a pass erases one and
// builds another, the two are paired here and held to the same values.
#include "engine/analysis/flow/comparison.h"
#include "engine/trace/stable_sort.h"

namespace cglens::analysis::flow {
namespace {

using trace::Instruction;

enum class Effect : std::uint8_t { None, Call, Return, Store, Branch };

bool storesOnlyToSlots(const ValueGraph &graph, std::uint32_t item) {
  const Item &one = graph.items()[item];
  for (ValueId value = one.firstWrite; value < one.writesEnd; ++value)
    if (graph[value].operand == SlotOperand)
      return true;
  return false;
}

Effect effectOf(const ValueGraph &graph, std::uint32_t item) {
  const Instruction &instruction = graph.instruction(item);
  if (graph.items()[item].carries || instruction.is(Instruction::Debug) ||
      instruction.is(Instruction::FrameSetup))
    return Effect::None;
  if (instruction.is(Instruction::Call))
    return Effect::Call;
  if (instruction.is(Instruction::Return))
    return Effect::Return;
  if (instruction.is(Instruction::Branch))
    return graph.readsOf(item).empty() ? Effect::None : Effect::Branch;
  // Markers, such as those of lifetimes, may store only so that nothing moves past them.
  return instruction.is(Instruction::MayStore) && !instruction.is(Instruction::Meta) &&
                 !storesOnlyToSlots(graph, item) &&
                 (!instruction.behaviour.accesses.empty() ||
                  !instruction.behaviour.is(trace::Behaviour::SideEffects))
             ? Effect::Store
             : Effect::None;
}

std::vector<std::int64_t> targetsOf(const Instruction &branch) {
  std::vector<std::int64_t> targets;
  for (const trace::Operand &operand : branch.operands)
    if (operand.kind == trace::OperandKind::Block)
      targets.push_back(operand.value);
  return targets;
}

class EffectChecker {
public:
  explicit EffectChecker(Comparison &at)
      : at_(at), code_(at.code), before_(at.code.before), after_(at.code.after) {}

  void run() {
    for (std::uint32_t item = 0; item < before_.items().size(); ++item)
      if (code_.laterOf(item) == None && effectOf(before_, item) != Effect::None)
        erased_.emplace(before_.items()[item].block, item);
    for (std::uint32_t item = 0; item < after_.items().size(); ++item)
      if (const Effect effect = effectOf(after_, item); effect == Effect::None)
        continue;
      else if (const Correspondence::Model *model = code_.modelOf(item))
        accounted_.insert(model->item);
      else if (const std::uint32_t former = code_.formerOf(item); former == None)
        pair(item, effect);
      else if (effect == Effect::Branch)
        checkTarget(former, item);
    if (std::ranges::any_of(erased_, [&](auto one) { return !accounted_.contains(one.second); }))
      reportErased();
  }

private:
  /// The erased ones of its kind, in its block or in one whose code has come there.
  std::vector<std::uint32_t> candidatesFor(std::uint32_t item, Effect effect) const {
    const std::uint32_t block = after_.items()[item].block;
    std::set<std::uint32_t> blocks{before_.blocks().find(after_.blocks()[block].id)};
    for (auto [one, end] = after_.itemsOf(block); one < end && code_.isReshaped(); ++one)
      if (const std::uint32_t former =
              code_.modelOf(one) != nullptr ? code_.modelOf(one)->item : code_.formerOf(one);
          former != None)
        blocks.insert(before_.items()[former].block);
    std::vector<std::uint32_t> candidates;
    for (const std::uint32_t from : blocks)
      for (auto [one, end] = erased_.equal_range(from); one != end; ++one)
        if (effectOf(before_, one->second) == effect)
          candidates.push_back(one->second);
    // The nearest in kind first, and of those the ones that nothing stands for yet.
    stableSort(candidates, std::less(), [&](std::uint32_t one) {
      return std::pair(code_.likeness(one, item), accounted_.contains(one));
    });
    return candidates;
  }

  void pair(std::uint32_t item, Effect effect) {
    ++at_.checked;
    const std::vector<std::uint32_t> candidates = candidatesFor(item, effect);
    for (const std::uint32_t former : candidates)
      if (!at_.sameness.compareReads(former, item)) {
        accounted_.insert(former);
        // A branch is built again with the opposite condition whenever the layout asks for it.
        if (effect != Effect::Branch && code_.likeness(former, item) != Likeness::Same)
          at_.reportRewriting(Change::Kind::Rewritten, item, former, true);
        return;
      }
    if (code_.isReshaped() && readsAsOthers(item, effect))
      return;
    if (candidates.empty()) {
      at_.report(Change::Kind::Added, at_.unless(Licence::Rearranges), item, None);
      return;
    }
    accounted_.insert(candidates.begin(), candidates.end());
    const std::uint32_t former = candidates.front();
    const std::optional<ReadMismatch> mismatch = at_.sameness.compareReads(former, item);
    // Only with one of each, and in the same place, is it plain what stands for what.
    if (mismatch && mismatch->before != nullptr && candidates.size() == 1 && !code_.isReshaped() &&
        at_.licence != Licence::Any)
      at_.report(item, former, *mismatch);
    else
      at_.reportRewriting(Change::Kind::Rewritten, item, former, false);
  }

  /// Tail duplication and merging build branches anew, far from those that they stand for.
  bool readsAsOthers(std::uint32_t item, Effect effect) {
    const auto registersOf = [](const ValueGraph &graph, std::uint32_t of) {
      std::vector<Location> all;
      for (const Read &read : graph.readsOf(of))
        all.push_back(graph.sourcesOf(read).front());
      return all;
    };
    if (alike_.empty())
      for (std::uint32_t one = 0; one < before_.items().size(); ++one)
        if (const Effect kind = effectOf(before_, one); kind != Effect::None)
          alike_[{kind, registersOf(before_, one)}].push_back(one);
    const auto found = alike_.find({effect, registersOf(after_, item)});
    return found != alike_.end() && at_.sameness.readsAsAny(found->second, item);
  }

  void checkTarget(std::uint32_t former, std::uint32_t item) {
    if (code_.isReshaped() || code_.likeness(former, item) != Likeness::Same)
      return;
    std::vector<std::int64_t> targets = targetsOf(after_.instruction(item));
    for (std::int64_t &target : targets)
      for (std::uint32_t block =
               after_.blocks().find(trace::BlockId(static_cast<std::uint32_t>(target)));
           block != None && before_.blocks().find(after_.blocks()[block].id) == None;) {
        block = after_.blocks()[block].successors.front();
        target = after_.blocks()[block].id.index();
      }
    if (targets != targetsOf(before_.instruction(former)))
      at_.report(Change::Kind::Target, at_.unless(Licence::Any), item, former);
  }

  void reportErased() {
    std::unordered_multimap<std::string_view, std::uint32_t> present;
    for (std::uint32_t item = 0; item < after_.items().size(); ++item)
      if (effectOf(after_, item) != Effect::None)
        present.emplace(after_.instruction(item).opcode, item);
    for (const auto &[block, former] : erased_) {
      const auto [first, end] = present.equal_range(before_.instruction(former).opcode);
      // A branch that is gone shows in the CFG.
      if (accounted_.contains(former) || effectOf(before_, former) == Effect::Branch ||
          std::any_of(first, end, [&](auto one) { return code_.isTwin(former, one.second); }))
        continue;
      at_.report(Change::Kind::Erased,
                 at_.unless(code_.isReshaped() ? Licence::Rearranges : Licence::Any), None, former);
    }
  }

  Comparison &at_;
  const Correspondence &code_;
  const ValueGraph &before_;
  const ValueGraph &after_;
  std::multimap<std::uint32_t, std::uint32_t> erased_; ///< By block.
  std::unordered_set<std::uint32_t> accounted_;
  /// By the first location of each thing that they read.
  std::map<std::pair<Effect, std::vector<Location>>, std::vector<std::uint32_t>> alike_;
};

} // namespace

void checkEffects(Comparison &at) { EffectChecker(at).run(); }

} // namespace cglens::analysis::flow
