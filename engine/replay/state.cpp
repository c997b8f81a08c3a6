#include "engine/replay/state.h"

#include "engine/trace/splice.h"

namespace cglens::replay {
namespace {

template <class T> T &grown(std::vector<T> &table, std::size_t index) {
  if (index >= table.size())
    table.resize(index + 1);
  return table[index];
}

void applySplice(State &state, const trace::CodeSplice &edit) {
  std::vector<InstructionId> &code = state.blocks[edit.block.index()].code;
  // An instruction that moves may reach its new block before it leaves the old one.
  for (std::size_t at = edit.splice.at; at < edit.splice.at + edit.splice.removed; ++at)
    if (BlockId &owner = state.instructions[code[at].index()].block; owner == edit.block)
      owner = {};
  for (const InstructionId id : edit.splice.inserted)
    state.instructions[id.index()].block = edit.block;
  trace::applySplice(code, edit.splice);
}

void applyCode(State &state, const trace::CodeDelta &delta) {
  state.level = delta.level;
  for (const trace::Block &header : delta.blocks)
    grown(state.blocks, header.id.index()).header = &header;
  for (const trace::Instruction &version : delta.instructions) {
    InstructionState &instruction = grown(state.instructions, version.id.index());
    instruction.version = &version;
    instruction.flags = version.flags;
  }
  for (const trace::CodeSplice &edit : delta.splices)
    applySplice(state, edit);
  if (delta.layout)
    trace::applySplice(state.layouts[static_cast<std::size_t>(delta.level)], *delta.layout);
  for (const trace::BlockNumber &number : delta.numbers)
    state.blocks[number.block.index()].number = number.number;
  for (const BlockId id : delta.erased)
    state.blocks[id.index()].erased = true;
  if (delta.facts)
    state.facts = *delta.facts;
  if (delta.level == trace::Level::Ir)
    state.unnamedArguments = state.facts.unnamedArguments;
}

void applyDag(DagState &dag, const trace::DagDelta &delta) {
  if (delta.opens)
    dag = {delta.opens, static_cast<std::uint32_t>(dag.firstNode + dag.nodes.size())};
  for (const trace::Node &version : delta.nodes)
    grown(dag.nodes, version.id.index() - dag.firstNode).version = &version;
  for (const NodeId id : delta.erased)
    dag.nodes[id.index() - dag.firstNode].erased = true;
  for (const trace::DagValue &version : delta.values)
    grown(dag.values, version.number) = &version;
  if (delta.root)
    dag.root = delta.root;
}

void applySchedule(ScheduleState &schedule, const trace::ScheduleDelta &delta) {
  if (delta.opens)
    schedule = {&*delta.opens};
  for (const trace::Unit &version : delta.units)
    grown(schedule.units, version.number) = &version;
}

void applyLiveness(LivenessState &liveness, const trace::LivenessDelta &delta) {
  if (liveness.source != delta.source)
    liveness = {delta.source};
  liveness.current = true;
  for (const trace::RegisterLife &life : delta.lives)
    liveness.lives[life.reg] = &life;
  for (const trace::RegisterHome &home : delta.homes)
    liveness.homes[home.reg] = &home;
  for (const auto [point, gap] : delta.gaps)
    if (trace::slotOf(point) == trace::Slot::Base)
      grown(liveness.gaps, trace::instructionOf(point).index()) = gap;
    else if (trace::slotOf(point) == trace::Slot::BlockEnd)
      grown(liveness.endGaps, trace::blockOf(point).index()) = gap;
}

void applyMove(std::vector<const trace::event::SchedPick *> &picks,
               const trace::event::SchedMove &move) {
  const auto latest = picks.end() - 1;
  for (const trace::UnitNumber unit : move.units)
    if (const auto moved =
            std::ranges::find(picks.begin(), latest, unit, &trace::event::SchedPick::unit);
        moved != latest)
      std::rotate(moved, moved + 1, latest);
}

} // namespace

void State::apply(const trace::CodeDelta &delta) { applyCode(*this, delta); }

void State::apply(const trace::Step &step) {
  ++applied;
  if (step.code) {
    applyCode(*this, *step.code);
    liveness.current = false;
  }
  for (const auto &[block, frequency] : step.frequencies)
    blocks[block.index()].frequency = frequency;
  if (step.liveness)
    applyLiveness(liveness, *step.liveness);
  if (step.dag) {
    applyDag(dag, *step.dag);
    if (step.dag->opens)
      schedule = {}; // Its units were made of the last DAG's nodes.
  }
  if (step.schedule)
    applySchedule(schedule, *step.schedule);

  if (const auto *pick = step.as<trace::event::SchedPick>())
    schedule.picks.push_back(pick);
  else if (const auto *backtrack = step.as<trace::event::SchedBacktrack>())
    schedule.picks.resize(schedule.picks.size() - backtrack->units.size());
  else if (const auto *move = step.as<trace::event::SchedMove>())
    applyMove(schedule.picks, *move);
  else if (const auto *result = step.as<trace::event::SchedRegion>())
    schedule.result = result;
  else if (const auto *recorded = step.as<trace::event::DebugHistory>())
    history = recorded;

  const bool scheduling = step.is(trace::Family::Sched);
  const bool pipelining = step.is(trace::Family::Pipeline) && !step.code &&
                          step.as<trace::event::PipelineExpand>() == nullptr &&
                          schedule.region != nullptr && schedule.region->isLoop;
  if (scheduling || pipelining)
    schedule.lastStep = applied - 1;
  if (step.is(trace::Family::Dag) || (scheduling && schedule.region->strategy.empty()))
    dag.lastStep = applied - 1;
}

std::vector<BlockId> State::presentBlocks() const {
  std::vector<BlockId> present = layout(level);
  std::vector<bool> placed(blocks.size());
  for (const BlockId id : present)
    placed[id.index()] = true;
  for (const BlockState &block : blocks)
    if (!block.erased && block.header->level == level && !placed[block.header->id.index()])
      present.push_back(block.header->id);
  return present;
}

} // namespace cglens::replay
