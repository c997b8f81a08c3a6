#include "engine/lab/scheduling/problem_builder.h"

#include "engine/replay/names.h"

#include <algorithm>
#include <deque>
#include <numeric>
#include <set>

namespace cglens::lab {

namespace {

using trace::NodeAnswers;
using trace::Unit;

bool has(const auto &list, const auto &element) {
  return std::ranges::find(list, element) != list.end();
}

void addOnce(std::vector<UnitNumber> &units, UnitNumber unit) {
  if (!has(units, unit))
    units.push_back(unit);
}

std::vector<Value> valuesOf(const std::vector<Unit> &units, const WorkingDag &dag) {
  std::map<std::tuple<UnitNumber, NodeId, std::uint32_t, std::string_view>, std::vector<UnitNumber>>
      users;
  for (const Unit &unit : units)
    for (const trace::Dependence &edge : unit.preds) {
      if (edge.kind != trace::DependenceKind::Data || (!unit.instruction && !edge.reg.empty()))
        continue;
      if (unit.nodes.empty())
        addOnce(users[{edge.unit, {}, 0, edge.reg}], unit.number);
      for (const NodeId id : unit.nodes)
        for (const trace::NodeResult used : dag[id].operands)
          if (dag.typeOf(used) != ChainType && dag.typeOf(used) != GlueType &&
              has(units[edge.unit].nodes, used.node))
            addOnce(users[{edge.unit, used.node, used.result, {}}], unit.number);
    }
  std::vector<Value> values;
  values.reserve(users.size());
  for (auto &[key, readers] : users)
    values.push_back({std::get<0>(key), std::move(readers)});
  return values;
}

/// A user's own copy of the value into the register overwrites nothing.
bool overwrites(const Unit &unit, std::uint32_t reg, bool isUser, const WorkingDag &dag,
                const UnitSource &source) {
  const std::vector<trace::Register> &registers =
      source.timeline.subtarget(source.state)->registers;
  const auto aliases = [&](std::uint32_t other) {
    return other < registers.size() && registers[other].overlaps(registers[reg]);
  };
  return std::ranges::any_of(unit.nodes, [&](NodeId id) {
    const NodeAnswers &answers = dag.answersOf(id);
    return std::ranges::any_of(answers.clobbers, aliases) ||
           (answers.mask && source.timeline.function().masks[*answers.mask].clobbers(reg)) ||
           (!isUser && dag[id].opcode == "CopyToReg" && aliases(answers.reg));
  });
}

std::vector<Hold> registersHeld(const std::vector<Unit> &units, const WorkingDag &dag,
                                const UnitSource &source) {
  std::map<std::pair<std::string, UnitNumber>, std::vector<UnitNumber>> users;
  for (const Unit &unit : units)
    for (const trace::Dependence &edge : unit.preds)
      if (!unit.instruction && !edge.reg.empty())
        addOnce(users[{edge.reg, edge.unit}], unit.number);
  const trace::Subtarget *subtarget = source.timeline.subtarget(source.state);
  const replay::Names names(source.state, subtarget);
  std::map<std::string, std::uint32_t> numbers;
  for (std::uint32_t reg = 0;
       !users.empty() && subtarget != nullptr && reg < subtarget->registers.size(); ++reg)
    numbers[names.physicalRegister(reg)] = reg;

  std::vector<Hold> holds;
  for (const auto &[key, readers] : users) {
    Hold &hold = holds.emplace_back(Hold{key.first, key.second, readers});
    const auto reg = numbers.find(hold.reg);
    for (const Unit &unit : units)
      if (unit.number != hold.def &&
          (users.contains({hold.reg, unit.number}) ||
           (reg != numbers.end() &&
            overwrites(unit, reg->second, has(readers, unit.number), dag, source))))
        hold.rivals.push_back(unit.number);
  }
  return holds;
}

/// The nearest node up the chain that opens a call sequence which is not closed on the way.
NodeId openerOf(NodeId closer, const WorkingDag &dag) {
  std::set<NodeId> seen;
  for (std::deque<std::pair<NodeId, int>> queue{{closer, 0}}; !queue.empty(); queue.pop_front()) {
    auto [id, depth] = queue.front();
    depth += dag.answersOf(id).is(NodeAnswers::ClosesCall) ? 1 : 0;
    if (dag.answersOf(id).is(NodeAnswers::OpensCall) && --depth == 0)
      return id;
    for (const trace::NodeResult operand : dag[id].operands)
      if (dag.typeOf(operand) == ChainType && seen.insert(operand.node).second)
        queue.emplace_back(operand.node, depth);
  }
  return {};
}

/// With the unit itself.
std::vector<bool> ancestorsOf(UnitNumber unit, const std::vector<Unit> &units) {
  std::vector<bool> found(units.size());
  for (std::vector<UnitNumber> stack{unit}; !stack.empty();) {
    const UnitNumber next = stack.back();
    stack.pop_back();
    if (!found[next])
      for (const trace::Dependence &edge : units[next].preds)
        stack.push_back(edge.unit);
    found[next] = true;
  }
  return found;
}

void addCallSequences(std::vector<Hold> &holds, std::vector<Unit> &units, const WorkingDag &dag) {
  struct Call {
    UnitNumber opener;
    UnitNumber closer;
    std::vector<bool> beforeOpener;
    std::vector<bool> beforeCloser;
  };
  std::unordered_map<NodeId, UnitNumber> unitOf;
  for (const Unit &unit : units)
    for (const NodeId id : unit.nodes)
      unitOf[id] = unit.number;
  std::vector<Call> calls;
  for (const Unit &unit : units)
    for (const NodeId id : unit.nodes)
      if (dag.answersOf(id).is(NodeAnswers::ClosesCall))
        if (const auto opener = unitOf.find(openerOf(id, dag)); opener != unitOf.end())
          calls.push_back({opener->second, unit.number, ancestorsOf(opener->second, units),
                           ancestorsOf(unit.number, units)});

  for (const Call &call : calls) {
    Hold hold{{}, call.opener, {call.closer}};
    for (const Call &other : calls) {
      const bool needsOther = call.beforeCloser[other.opener];
      if (!needsOther && !other.beforeCloser[call.opener])
        hold.rivals.insert(hold.rivals.end(), {other.opener, other.closer});
      else if (needsOther && !other.beforeCloser[call.opener] && !call.beforeOpener[other.closer])
        units[call.opener].preds.push_back({other.closer, trace::DependenceKind::Artificial});
    }
    if (call.opener != call.closer && !hold.rivals.empty())
      holds.push_back(std::move(hold));
  }
}

/// Machine units are numbered in source order, and those of a DAG from its root.
std::vector<std::uint32_t> sourceRanksOf(const std::vector<Unit> &units, const WorkingDag &dag,
                                         const replay::State &state) {
  std::unordered_map<trace::InstructionId, std::int64_t> position;
  if (state.has(state.dag.block))
    if (const trace::BlockId ir = state[state.dag.block].header->irBlock; state.has(ir))
      for (const trace::InstructionId id : state[ir].code)
        position.emplace(id, std::ssize(position) + 1);
  std::vector<std::tuple<std::int64_t, std::int64_t, UnitNumber>> keys;
  for (const Unit &unit : units) {
    std::int64_t place = unit.instruction ? std::int64_t{unit.number} : 0;
    for (const NodeId id : unit.nodes)
      place = std::max(place, position[dag[id].irInstruction]);
    keys.emplace_back(place, -std::int64_t{unit.number}, unit.number);
  }
  std::ranges::sort(keys);
  std::vector<std::uint32_t> ranks(units.size());
  for (std::uint32_t rank = 0; rank < keys.size(); ++rank)
    ranks[std::get<2>(keys[rank])] = rank;
  return ranks;
}

} // namespace

Problem buildProblem(std::vector<Unit> units, const UnitSource &source) {
  const WorkingDag dag(source.state.dag, source.answers);
  std::vector<Value> values = valuesOf(units, dag);
  std::vector<Hold> holds = registersHeld(units, dag, source);
  addCallSequences(holds, units, dag);
  std::vector<std::uint32_t> ranks = sourceRanksOf(units, dag, source.state);
  return {std::move(units), std::move(values), std::move(holds), std::move(ranks)};
}

} // namespace cglens::lab
