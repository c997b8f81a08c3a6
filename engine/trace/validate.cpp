#include "engine/trace/validate.h"

#include "engine/trace/storage/damage.h"
#include "engine/trace/walk.h"

#include <fmt/format.h>

#include <array>
#include <cmath>

namespace cglens::trace {
namespace {

template <class Tag> void requireKnown(Id<Tag> id, std::size_t count, std::string_view fault) {
  require(id.index() < count, fault);
}

template <class Tag>
void requireKnownOrNone(Id<Tag> id, std::size_t count, std::string_view fault) {
  require(!id || id.index() < count, fault);
}

/// A version is of a thing that exists, or makes the next one.
void define(std::size_t index, std::size_t &count, std::string_view fault) {
  require(index <= count, fault);
  count = std::max(count, index + 1);
}

template <class T> void resize(std::size_t &length, const Splice<T> &splice) {
  require(std::size_t{splice.at} + splice.removed <= length, "an edit lies outside its list");
  length = length - splice.removed + splice.inserted.size();
}

/// Follows the steps with only the sizes of the things that they make.
class StepChecker {
public:
  StepChecker(const FunctionTrace &function, const std::deque<Subtarget> &subtargets)
      : function_(function), subtargets_(subtargets) {}

  void check(const Step &step) {
    if (step.code)
      check(*step.code);
    if (step.dag)
      check(*step.dag);
    if (step.schedule)
      check(*step.schedule);
    if (step.liveness)
      check(*step.liveness);
    require(inRegion_ || !step.is(Family::Sched), "a scheduling step is not in a region");
    require(nodes_ > firstNode_ || !step.is(Family::Dag), "a step of a DAG has no DAG");
    const auto checkOne = [this]<class T>(T reference, Roles roles) {
      if ((roles & role::Ahead) != 0)
        return;
      if (!IsA<T, Id> || reference || (roles & role::MayBeNone) == 0)
        checkReference(reference);
    };
    walk<Reference>(step.event, checkOne);
    for (const FrameDelta &frame : step.frame) {
      walk<Reference>(frame.objects, checkOne);
      walk<Reference>(frame.facts, checkOne);
      walk<Reference>(frame.passings, checkOne, role::MayBeNone);
    }
    step.event.visit([this](const auto &event) { checkCounts(event); });
    for (const Property &property : step.properties)
      for (const BlockId id : property.blocks)
        block(id);
    for (const FrequencyEstimate &estimate : step.frequencies) {
      block(estimate.block);
      require(std::isfinite(estimate.frequency) && estimate.frequency >= 0,
              "a frequency is no count");
    }
    ++steps_;
  }

  void instruction(InstructionId id) const {
    requireKnown(id, instructions_, "an instruction is used before it is made");
  }

  bool hasCpu() const { return static_cast<bool>(cpu_); }
  void check(const RegisterClass &members) const {
    for (const PhysicalRegister reg : members.order)
      checkReference(reg);
  }

private:
  void block(BlockId id) const {
    requireKnown(id, blockLengths_.size(), "a block is used before it is made");
  }
  void unit(UnitNumber number) const { require(number < units_, "a unit is not in its region"); }

  void node(NodeId id) const {
    require(id.index() >= firstNode_ && id.index() < nodes_, "a node is not in its DAG");
  }
  void location(const Location &location) const {
    requireKnownOrNone(location.scope, function_.scopes.size(), "a location has no scope");
  }
  void mask(std::optional<std::size_t> index) const {
    require(!index || *index < function_.masks.size(), "a mask is not declared");
  }
  void variable(VariableId id) const {
    requireKnown(id, function_.variables.size(), "a variable is not declared");
  }

  void check(const CodeDelta &delta) {
    for (const Block &header : delta.blocks) {
      std::size_t count = blockLengths_.size();
      define(header.id.index(), count, "a block's id is out of sequence");
      blockLengths_.resize(count);
    }
    for (const Block &header : delta.blocks)
      for (const Successor &successor : header.successors)
        block(successor.block);
    for (const Instruction &version : delta.instructions) {
      define(version.id.index(), instructions_, "an instruction's id is out of sequence");
      location(version.location);
      for (const Operand &operand : version.operands) {
        if (operand.kind == OperandKind::RegisterMask)
          mask(static_cast<std::size_t>(operand.value));
        require(!operand.lanes || *operand.lanes < function_.lanes.size(),
                "lanes are not declared");
      }
      require(!version.behaviour.address ||
                  version.behaviour.address->base < version.operands.size(),
              "an address lacks its operand");
      if (version.debugValue)
        variable(version.debugValue->variable);
      require(version.transfer.kind == Transfer::Kind::None ||
                  std::max(version.transfer.from, version.transfer.to) < version.operands.size(),
              "a move lacks an operand");
    }
    for (const CodeSplice &edit : delta.splices) {
      block(edit.block);
      resize(blockLengths_[edit.block.index()], edit.splice);
      for (const InstructionId id : edit.splice.inserted)
        instruction(id);
    }
    if (delta.layout) {
      resize(layoutLengths_[static_cast<std::size_t>(delta.level)], *delta.layout);
      for (const BlockId id : delta.layout->inserted)
        block(id);
    }
    for (const BlockNumber &number : delta.numbers)
      block(number.block);
    for (const BlockId id : delta.erased)
      block(id);
    if (delta.facts) {
      requireKnownOrNone(delta.facts->subtarget, subtargets_.size(), "a CPU is not declared");
      cpu_ = delta.facts->subtarget;
      mask(delta.facts->reserved);
      mask(delta.facts->pristine);
      require(!delta.facts->reserved || delta.facts->subtarget, "registers are reserved on no CPU");
    }
  }

  void check(const DagDelta &delta) {
    if (delta.opens) {
      block(delta.opens);
      firstNode_ = nodes_;
      dagValues_ = units_ = 0;
      inRegion_ = false;
    }
    for (const Node &version : delta.nodes) {
      define(version.id.index(), nodes_, "a node's id is out of sequence");
      node(version.id);
      location(version.location);
    }
    for (const Node &version : delta.nodes)
      for (const NodeResult &operand : version.operands)
        node(operand.node);
    for (const NodeId id : delta.erased)
      node(id);
    if (delta.root)
      node(delta.root);
    for (const DagValue &version : delta.values) {
      define(version.number, dagValues_, "a debug value's number is out of sequence");
      variable(version.value.variable);
      location(version.location);
      for (const NodeId id : version.nodes)
        node(id);
    }
  }

  void check(const ScheduleDelta &delta) {
    if (delta.opens) {
      block(delta.opens->block);
      inRegion_ = true;
      units_ = picks_ = 0;
    }
    require(inRegion_, "a unit is not in a region");
    if (delta.answers)
      check(*delta.answers);
    for (const Unit &version : delta.units)
      define(version.number, units_, "a unit's number is out of sequence");
    for (const Unit &version : delta.units) {
      for (const NodeId id : version.nodes)
        node(id);
      if (version.instruction)
        instruction(version.instruction);
      for (const Dependence &edge : version.preds)
        unit(edge.unit);
    }
    if (delta.opens)
      for (const CarriedEdge &carried : delta.opens->carried) {
        unit(carried.to);
        unit(carried.edge.unit);
      }
  }

  void check(const TargetAnswers &answers) const {
    for (const NodeAnswers &one : answers.nodes) {
      node(one.node);
      mask(one.mask);
    }
    for (const LoadAnswers &load : answers.loads)
      node(load.node);
  }

  void point(Point at) const {
    require(slotOf(at) <= Slot::BlockEnd, "a live range ends at no slot");
    if (isOfBlock(at))
      block(blockOf(at));
    else
      instruction(instructionOf(at));
  }

  void check(const LivenessDelta &delta) const {
    for (const RegisterLife &life : delta.lives) {
      for (const Segment &segment : life.segments) {
        point(segment.begin);
        point(segment.end);
      }
      for (const InstructionId id : life.kills)
        instruction(id);
      for (const BlockRun &run : life.through)
        require(std::size_t{run.first.index()} + run.count <= blockLengths_.size(),
                "a register is live in a block that is not made");
    }
    for (const SlotGap &gap : delta.gaps)
      point(gap.point);
  }

  // One for each type that an event may refer to things by.
  void checkReference(BlockId id) const { block(id); }
  void checkReference(InstructionId id) const { instruction(id); }
  void checkReference(NodeId id) const { node(id); }
  void checkReference(VariableId id) const { variable(id); }
  void checkReference(UnitNumber number) const { unit(number); }
  void checkReference(StepNumber step) const { require(step < steps_, "a step names a later one"); }
  void checkReference(VirtualRegister) const {} // It comes to be by being named.
  void checkReference(PhysicalRegister reg) const {
    require(reg == 0 || (cpu_ && reg < subtargets_[cpu_.index()].registers.size()),
            "a register is not one of the CPU's");
  }

  // What no type can say: replay keeps a list of the picks, and an entry names another by number.
  template <class E> void checkCounts(const E &) const {}
  void checkCounts(const event::SchedPick &) { ++picks_; }
  void checkCounts(const event::SchedBacktrack &backtrack) {
    require(backtrack.units.size() <= picks_, "more picks are taken back than were made");
    picks_ -= backtrack.units.size();
  }
  void checkCounts(const event::SchedMove &) const {
    require(picks_ > 0, "a unit moves before any pick");
  }
  void checkCounts(const event::PipelineTry &attempt) const {
    checkCycles(attempt.interval, attempt.issues);
  }
  void checkCounts(const event::PipelineSchedule &schedule) const {
    checkCycles(schedule.interval.value_or(1), schedule.issues);
  }
  static void checkCycles(std::uint32_t interval, const std::vector<Issue> &issues) {
    require(interval > 0, "a loop has an interval of no cycles");
    for (const Issue &issue : issues)
      require(issue.stage == issue.cycle / interval, "a cycle is not in its stage");
  }
  void checkCounts(const event::DebugHistory &history) const {
    for (const VariableHistory &one : history.variables)
      for (const HistoryEntry &entry : one.entries)
        require(entry.endEntry.value_or(0) < one.entries.size(), "a range ends at no entry");
  }

  const FunctionTrace &function_;
  const std::deque<Subtarget> &subtargets_;
  SubtargetId cpu_;
  std::vector<std::size_t> blockLengths_;
  std::array<std::size_t, 2> layoutLengths_{};
  std::size_t instructions_ = 0;
  std::size_t firstNode_ = 0;
  std::size_t steps_ = 0;
  std::size_t nodes_ = 0;
  std::size_t dagValues_ = 0;
  bool inRegion_ = false;
  std::size_t units_ = 0;
  std::size_t picks_ = 0;
};

} // namespace

void validate(const Subtarget &subtarget) {
  for (const Register &reg : subtarget.registers)
    require(reg.dwarfRegister < subtarget.registers.size(), "a register lies in an unknown one");
  for (const SchedClass &schedClass : subtarget.model.classes)
    for (const ResourceUse &use : schedClass.uses)
      require(use.resource < subtarget.model.resources.size(), "a resource is not declared");
}

void validate(const FunctionTrace &function, std::size_t passCount,
              const std::deque<Subtarget> &subtargets) {
  // A scope follows its parent, so no walk outwards can loop.
  constexpr std::size_t DeepestScope = 4096;
  std::vector<std::size_t> depths;
  for (std::size_t index = 0; index < function.scopes.size(); ++index) {
    const Scope &scope = function.scopes[index];
    requireKnownOrNone(scope.parent, index, "a scope comes before its parent");
    if (scope.inlinedAt)
      requireKnownOrNone(scope.inlinedAt->scope, index, "a scope comes before its caller");
    const auto depthOf = [&](ScopeId id) { return id ? depths[id.index()] : 0; };
    depths.push_back(
        1 + std::max(depthOf(scope.parent), scope.inlinedAt ? depthOf(scope.inlinedAt->scope) : 0));
    if (depths.back() > DeepestScope)
      throw TraceError(fmt::format("the function's scopes are nested deeper than the limit of {}",
                                   DeepestScope));
  }
  for (const Variable &variable : function.variables)
    requireKnownOrNone(variable.scope, function.scopes.size(), "a variable has no scope");

  constexpr std::uint32_t MostLanes = 1024;
  for (const Lanes &lanes : function.lanes)
    require(lanes.whole <= MostLanes && lanes.named.size() <= lanes.whole &&
                std::ranges::all_of(lanes.named, [&](auto lane) { return lane < lanes.whole; }),
            "a lane lies outside its register");
  for (const FrameVariable &one : function.frameVariables)
    requireKnown(one.value.variable, function.variables.size(), "a variable is not declared");
  StepChecker checker(function, subtargets);
  for (const Step &step : function.steps) {
    requireKnownOrNone(step.pass, passCount, "a step's pass is not declared");
    require(step.depth <= MaxDepth, "steps are nested too deeply");
    checker.check(step);
  }
  // A trace that is cut short may have a class, and not yet the step that names its CPU.
  if (checker.hasCpu())
    for (const RegisterClass &members : function.classes)
      checker.check(members);
  if (function.offsets)
    for (const ByteSpan &span : function.offsets->spans)
      checker.instruction(span.instruction);
}

} // namespace cglens::trace
