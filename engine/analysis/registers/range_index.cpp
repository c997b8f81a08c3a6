#include "engine/analysis/registers/range_index.h"

#include "engine/analysis/variables/register_variables.h"
#include "engine/trace/stable_sort.h"

namespace cglens::analysis {
namespace {

namespace event = trace::event;
using replay::StepIndex;
using trace::VirtualRegister;

/// In SSA form a register has one value, so one debug value names all of it.
std::optional<StepIndex> lastStepInSsa(const replay::Timeline &timeline) {
  std::optional<StepIndex> last;
  bool ssa = false;
  for (StepIndex index = 0; index < timeline.size(); ++index) {
    if (const auto &code = timeline[index].code; code && code->facts)
      ssa = code->level == trace::Level::Machine && code->facts->ssa;
    if (ssa && timeline[index].depth == 0)
      last = index;
  }
  return last;
}

} // namespace

const trace::Decision *decisionOf(const trace::Step &step) {
  return trace::visitHeld(
      [](const auto &held) -> const trace::Decision * {
        if constexpr (requires { held.decision; })
          return held.decision ? &*held.decision : nullptr;
        return nullptr;
      },
      step.event);
}

RangeIndex::RangeIndex(const replay::Timeline &timeline) : timeline_(timeline) {
  for (const trace::BlockWeight &one : timeline.function().blockWeights)
    blocks_[one.block] = &one;
  if (const auto step =
          timeline.function().variables.empty() ? std::nullopt : lastStepInSsa(timeline))
    nameRanges(timeline.stateAfter(*step));
  for (StepIndex index = 0; index < timeline.size(); ++index)
    take(index);
}

void RangeIndex::nameRanges(const replay::State &state) {
  const RegisterVariables variables(timeline_, state);
  for (const trace::BlockId block : state.layout(state.level))
    for (const trace::InstructionId id : state[block].code)
      for (const trace::Operand &operand : state[id].operands) {
        const std::optional<Value> reg = valueOf(operand);
        if (!reg || reg->kind != Value::Kind::Virtual || !operand.is(trace::Operand::Def))
          continue;
        trace::VariableId variable = variables.in(id, *reg, true);
        // An argument may be named only in the register that it arrives in.
        if (const trace::Operand &source = state[id].operands.back();
            !variable && state[id].is(trace::Instruction::Copy) && source.subRegister == 0)
          if (const std::optional<Value> copied = valueOf(source))
            variable = variables.in(id, *copied, false);
        if (variable)
          ranges_[reg->number] = {{variable}, variable};
      }
}

void RangeIndex::inherit(VirtualRegister heir, VirtualRegister from) {
  const trace::FunctionTrace &function = timeline_.function();
  const std::vector<trace::VariableId> given = (*this)[from].variables;
  std::vector<trace::VariableId> &own = ranges_[heir].variables;
  for (const trace::VariableId id : given)
    if (std::ranges::count(own, id) == 0)
      own.push_back(id);
  stableSort(own, std::greater(), [&](trace::VariableId id) {
    const trace::ScopeId scope = function.variables[id.index()].scope;
    return !scope || !function.scopes[scope.index()].inlinedAt;
  });
}

void RangeIndex::take(StepIndex index) {
  const trace::Step &step = timeline_[index];
  for (const trace::Property &row : step.properties)
    if (row.table == trace::Property::Table::Register && !row.value.empty())
      ranges_[static_cast<std::uint32_t>(row.number)].classes.emplace_back(
          index, findClass(std::string_view(row.value).substr(0, row.value.find_first_of("( "))));
  if (step.as<event::RegHoist>() != nullptr || step.as<event::FrameMerge>() != nullptr)
    slotSteps_.push_back(index);
  if (!step.is(trace::Family::Reg))
    return;
  if (const auto *kept = step.as<event::RegKeepCopy>())
    keptCopies_[kept->copy] = index;
  if (const trace::Decision *decision = decisionOf(step)) {
    Range &range = ranges_[decision->reg];
    range.turns.push_back(index);
    range.classes.emplace_back(index, findClass(decision->registerClass));
  }
  if (const auto *assign = step.as<event::RegAssign>())
    ranges_[assign->reg].assignment = index;
  if (const auto *join = step.as<event::RegCoalesce>())
    if (const auto *into = std::get_if<VirtualRegister>(&join->into))
      inherit(*into, join->reg);
  trace::visitHeld(
      [&](const auto &held) {
        if constexpr (requires { held.reg, held.registers; })
          for (const VirtualRegister part : held.registers) {
            inherit(part, held.reg);
            ranges_[part].origin = index;
          }
      },
      step.event);
}

const RangeIndex::Range &RangeIndex::operator[](VirtualRegister reg) const {
  static const Range None;
  const auto found = ranges_.find(reg);
  return found != ranges_.end() ? found->second : None;
}

const std::vector<trace::VariableId> &RangeIndex::variablesOf(VirtualRegister reg) const {
  return (*this)[reg].variables;
}

trace::VariableId RangeIndex::firstVariableOf(VirtualRegister reg) const {
  return (*this)[reg].first;
}

std::string RangeIndex::nameOf(VirtualRegister reg) const {
  const std::vector<trace::VariableId> &all = variablesOf(reg);
  return all.empty() ? "" : timeline_.function().variables[all.front().index()].name;
}

std::string RangeIndex::labelOf(VirtualRegister reg) const {
  const std::string name = nameOf(reg);
  return name.empty() ? fmt::format("%{}", reg) : fmt::format("%{} ({})", reg, name);
}

const trace::RegisterClass *RangeIndex::findClass(std::string_view name) const {
  const std::vector<trace::RegisterClass> &all = timeline_.function().classes;
  const auto found = std::ranges::find(all, name, &trace::RegisterClass::name);
  return found != all.end() ? &*found : nullptr;
}

// One that the running pass has made is first heard of later.
const trace::RegisterClass *RangeIndex::classOf(VirtualRegister reg, StepIndex at) const {
  const auto &all = (*this)[reg].classes;
  const auto after =
      std::ranges::upper_bound(all, at, {}, [](const auto &one) { return one.first; });
  return all.empty() ? nullptr : (after == all.begin() ? after : std::prev(after))->second;
}

std::optional<StepIndex> RangeIndex::originOf(VirtualRegister reg) const {
  return (*this)[reg].origin;
}

std::optional<StepIndex> RangeIndex::turnOf(VirtualRegister reg, StepIndex at) const {
  const std::vector<StepIndex> &all = (*this)[reg].turns;
  const auto after = std::ranges::upper_bound(all, at);
  return after != all.begin() ? std::optional(*std::prev(after)) : std::nullopt;
}

std::optional<StepIndex> RangeIndex::assignmentOf(VirtualRegister reg) const {
  return (*this)[reg].assignment;
}

std::optional<float> RangeIndex::weightOf(VirtualRegister reg, StepIndex at) const {
  const std::optional<StepIndex> turn = turnOf(reg, at);
  return turn ? std::optional(decisionOf(timeline_[*turn])->weight) : std::nullopt;
}

std::optional<StepIndex> RangeIndex::keepingOf(trace::InstructionId copy) const {
  const auto found = keptCopies_.find(copy);
  return found != keptCopies_.end() ? std::optional(found->second) : std::nullopt;
}

const trace::BlockWeight *RangeIndex::weightOf(trace::BlockId block) const {
  const auto found = blocks_.find(block);
  return found != blocks_.end() ? found->second : nullptr;
}

} // namespace cglens::analysis
