#include "engine/record/scheduling/ask_target.h"

#include "engine/record/llvm_version.h"
#include "engine/record/scheduling/pick_watcher.h"
#include "engine/record/shadow/flags.h"

#include <llvm/ADT/MapVector.h>
#include <llvm/CodeGen/FunctionLoweringInfo.h>
#include <llvm/CodeGen/TargetInstrInfo.h>
#include <llvm/IR/InlineAsm.h>
#include <llvm/MC/MCInstrItineraries.h>
#include <llvm/Support/CommandLine.h>

namespace cglens::record {

namespace {

using llvm::SDNode;
using trace::NodeAnswers;
using Timing = trace::TargetAnswers::Timing;

llvm::Register registerOf(const SDNode &copy) {
  return llvm::cast<llvm::RegisterSDNode>(copy.getOperand(1))->getReg();
}

bool hasTiedOperand(const llvm::MCInstrDesc &description) {
  for (unsigned index = 0; index < description.getNumOperands(); ++index)
    if (description.getOperandConstraint(index, llvm::MCOI::TIED_TO) != -1)
      return true;
  return false;
}

void addClobbersOfAssembly(const SDNode &node, NodeAnswers &answers) {
  const unsigned end = node.getNumOperands() - (node.getGluedNode() != nullptr ? 1 : 0);
  for (unsigned at = llvm::InlineAsm::Op_FirstOperand; at < end;) {
    const llvm::InlineAsm::Flag flag(static_cast<std::uint32_t>(node.getConstantOperandVal(at++)));
    const bool writes =
        flag.isRegDefKind() || flag.isRegDefEarlyClobberKind() || flag.isClobberKind();
    for (unsigned left = flag.getNumOperandRegisters(); left > 0; --left, ++at)
      if (const auto *reg = llvm::dyn_cast<llvm::RegisterSDNode>(node.getOperand(at));
          writes && reg != nullptr && reg->getReg().isPhysical())
        answers.clobbers.emplace_back(reg->getReg().id());
  }
}

class Questioner {
public:
  Questioner(const ScheduleDAGSDNodes &scheduler, const DagShadow &dag, FunctionTables &tables)
      : scheduler_(scheduler), target_(*scheduler.TII), dag_(dag), tables_(tables) {
    const bool timed = scheduler.itineraries != nullptr && !scheduler.itineraries->isEmpty();
    all_.timing = forcesUnitLatencies(scheduler) ? Timing::Forced
                  : timed                        ? Timing::Itinerary
                                                 : Timing::Default;
    all_.hasSuccessors = !dag.DAG.FLI->MBB->succ_empty();
  }

  trace::TargetAnswers ask() && {
    llvm::MapVector<const SDNode *, llvm::SmallVector<SDNode *, 4>> loadsByChain;
    for (SDNode &node : dag_.DAG.allnodes()) {
      if (node.getNumOperands() == 0 && !node.isMachineOpcode())
        continue;
      NodeAnswers answers = askOf(node);
      if (answers.is(NodeAnswers::MayLoad))
        for (const llvm::SDValue operand : node.op_values())
          if (operand.getValueType() == llvm::MVT::Other)
            loadsByChain[operand.getNode()].push_back(&node);
      if (answers != NodeAnswers{answers.node})
        all_.nodes.push_back(std::move(answers));
    }
    for (const auto &[chain, loads] : loadsByChain)
      askOfLoads(*chain, loads);
    return std::move(all_);
  }

private:
  NodeAnswers askOf(SDNode &node) const {
    NodeAnswers answers{dag_.idOf(&node)};
    if (node.isMachineOpcode())
      askOfInstruction(node, answers);
    else if (node.getOpcode() == llvm::ISD::CopyToReg || node.getOpcode() == llvm::ISD::CopyFromReg)
      askOfCopy(node, answers);
    else if (node.getOpcode() == llvm::ISD::INLINEASM ||
             node.getOpcode() == llvm::ISD::INLINEASM_BR)
      addClobbersOfAssembly(node, answers);
    if (all_.timing != Timing::Forced)
      askOfOperands(node, answers);
    return answers;
  }

  void askOfInstruction(SDNode &node, NodeAnswers &answers) const {
    const unsigned opcode = node.getMachineOpcode();
    const llvm::MCInstrDesc &description = target_.get(opcode);
    answers.defs = description.getNumDefs();
    answers.flags = flagsOf<NodeAnswers::Flag>(
        {{NodeAnswers::Tied, hasTiedOperand(description)},
         {NodeAnswers::ImplicitDefs, !description.implicit_defs().empty()},
         {NodeAnswers::Commutable, description.isCommutable()},
         {NodeAnswers::Call, description.isCall()},
         {NodeAnswers::OpensCall, opcode == target_.getCallFrameSetupOpcode()},
         {NodeAnswers::ClosesCall, opcode == target_.getCallFrameDestroyOpcode()},
         {NodeAnswers::MayLoad, description.mayLoad()}});
    for (const llvm::MCPhysReg reg : description.implicit_defs())
      answers.clobbers.emplace_back(reg);
    // As in Thumb, where an operand says whether the flags are set.
    for (unsigned index = node.getNumValues();
         description.hasOptionalDef() && index < description.getNumDefs(); ++index)
      if (const auto *reg =
              llvm::dyn_cast<llvm::RegisterSDNode>(node.getOperand(index - node.getNumValues()));
          description.operands()[index].isOptionalDef() && reg != nullptr &&
          reg->getReg().isPhysical())
        answers.clobbers.emplace_back(reg->getReg().id());
    for (const llvm::SDValue operand : node.op_values())
      if (const auto *mask = llvm::dyn_cast<llvm::RegisterMaskSDNode>(operand))
        answers.mask =
            tables_.mask({mask->getRegMask(),
                          llvm::MachineOperand::getRegMaskSize(scheduler_.TRI->getNumRegs())});
    if (all_.timing == Timing::Itinerary)
      answers.latency = target_.getInstrLatency(scheduler_.itineraries, &node);
    else if (all_.timing == Timing::Default && target_.isHighLatencyDef(static_cast<int>(opcode)))
      answers.latency = static_cast<const llvm::cl::opt<int> *>(
                            llvm::cl::getRegisteredOptions().lookup("sched-high-latency-cycles"))
                            ->getValue();
  }

  void askOfCopy(const SDNode &node, NodeAnswers &answers) const {
    const llvm::Register reg = registerOf(node);
    answers.reg = trace::PhysicalRegister(reg.isPhysical() ? reg.id() : 0);
    if (node.getOpcode() != llvm::ISD::CopyToReg)
      return;
    if (!reg.isPhysical()) {
      answers.flags = NodeAnswers::VirtualCopy;
      return;
    }
    // A register has a class for a type only if it can hold it, as it must where it is passed on.
    const llvm::SDValue source = node.getOperand(2);
    const bool passedOn =
        source->isMachineOpcode()
            ? source.getResNo() >= target_.get(source->getMachineOpcode()).getNumDefs() &&
                  target_.get(source->getMachineOpcode()).hasImplicitDefOfPhysReg(reg)
            : source->getOpcode() == llvm::ISD::CopyFromReg && registerOf(*source.getNode()) == reg;
    if (passedOn && version::isCostlyToCopy(
                        *scheduler_.TRI->getMinimalPhysRegClass(reg, source.getSimpleValueType())))
      answers.flags = NodeAnswers::CostlyCopy;
  }

  void askOfOperands(SDNode &node, NodeAnswers &answers) const {
    std::vector<std::int32_t> &latencies = answers.operandLatencies;
    for (const llvm::SDValue operand : node.op_values()) {
      const bool isData =
          operand.getValueType() != llvm::MVT::Other && operand.getValueType() != llvm::MVT::Glue &&
          (operand->isMachineOpcode() || operand->getNumOperands() > 0 || operand->isUndef());
      const auto cycles =
          isData ? target_.getOperandLatency(scheduler_.itineraries, operand.getNode(),
                                             operand.getResNo(), &node,
                                             static_cast<unsigned>(latencies.size()) + answers.defs)
                 : std::nullopt;
      latencies.push_back(cycles ? static_cast<std::int32_t>(*cycles) : -1);
    }
    while (!latencies.empty() && latencies.back() < 0)
      latencies.pop_back();
  }

  using Group = llvm::SmallVector<std::pair<std::int64_t, SDNode *>, 2>;

  void askOfLoads(const SDNode &chain, llvm::ArrayRef<SDNode *> loads) {
    std::vector<Group> groups;
    for (SDNode *load : loads) {
      std::int64_t first = 0;
      std::int64_t offset = 0;
      const auto group = llvm::find_if(groups, [&](const Group &one) {
        return target_.areLoadsFromSameBasePtr(one.front().second, load, first, offset);
      });
      if (group != groups.end())
        group->emplace_back(offset, load);
      else if (loads.size() > 1 && target_.areLoadsFromSameBasePtr(load, load, first, offset))
        groups.push_back({{offset, load}});
    }
    std::erase_if(groups, [](const Group &group) { return group.size() < 2; });
    for (Group &group : groups)
      askOfGroup(group);
    if (groups.empty())
      return;
    trace::UseList &list = all_.chains.emplace_back(trace::UseList{dag_.idOf(&chain)});
    for (const llvm::SDUse *use = chain.UseList; use != nullptr; use = use->getNext())
      list.uses.push_back({dag_.idOf(use->getUser()), use->getResNo()});
  }

  void askOfGroup(Group &group) {
    constexpr std::uint32_t Longest = 64; // Far more than any target clusters.
    llvm::sort(group, [&](const auto &one, const auto &other) {
      return std::pair(one.first, dag_.idOf(one.second)) <
             std::pair(other.first, dag_.idOf(other.second));
    });
    const auto base = static_cast<std::uint32_t>(all_.loads.size());
    for (const auto &[index, lead] : llvm::enumerate(group)) {
      trace::LoadAnswers &answers =
          all_.loads.emplace_back(trace::LoadAnswers{dag_.idOf(lead.second), base, lead.first});
      for (const auto &[offset, load] :
           llvm::ArrayRef(group).drop_front(index + 1).take_front(Longest)) {
        std::uint32_t most = 0;
        while (offset > lead.first && most < Longest &&
               target_.shouldScheduleLoadsNear(lead.second, load, lead.first, offset, most))
          ++most;
        if (most > 0)
          answers.near.push_back({dag_.idOf(load), most});
      }
    }
  }

  const ScheduleDAGSDNodes &scheduler_;
  const llvm::TargetInstrInfo &target_;
  const DagShadow &dag_;
  FunctionTables &tables_;
  trace::TargetAnswers all_;
};

} // namespace

trace::TargetAnswers askTarget(const ScheduleDAGSDNodes &scheduler, const DagShadow &dag,
                               FunctionTables &tables) {
  return Questioner(scheduler, dag, tables).ask();
}

} // namespace cglens::record
