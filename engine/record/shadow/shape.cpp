#include "engine/record/shadow/shape.h"

#include "engine/record/shadow/fingerprint.h"

#include <llvm/CodeGen/SelectionDAG.h>

namespace cglens::record {

using Shape = edits::CircleWatch::Shape;

Shape shapeOf(const llvm::Function &function) {
  Fingerprint print;
  for (const llvm::BasicBlock &block : function)
    for (const llvm::Instruction &instruction : block) {
      print.add(instruction.getOpcode(), instruction.getType());
      for (const llvm::Value *operand : instruction.operands())
        print.add(llvm::dyn_cast_if_present<llvm::Constant>(operand));
    }
  return {function.getInstructionCount(), print.value()};
}

Shape shapeOf(const llvm::MachineFunction &function) {
  Fingerprint print;
  std::size_t size = 0;
  for (const llvm::MachineBasicBlock &block : function) {
    print.add(block.succ_size());
    for (const llvm::MachineInstr &instruction : block.instrs()) {
      ++size;
      print.add(instruction.getOpcode());
      for (const llvm::MachineOperand &operand : instruction.operands())
        print.add(operand.isImm() ? operand.getImm() : 0);
    }
  }
  return {size + function.size(), print.value()};
}

// A sum, as the nodes are in no lasting order.
Shape shapeOf(const llvm::SelectionDAG &dag) {
  Shape shape;
  for (const llvm::SDNode &node : dag.allnodes()) {
    const auto *constant = llvm::dyn_cast<llvm::ConstantSDNode>(&node);
    Fingerprint print;
    print.add(node.getOpcode(), node.getVTList().VTs,
              constant != nullptr ? constant->getConstantIntValue() : nullptr);
    for (const llvm::SDUse &operand : node.ops())
      print.add(operand.getNode() != nullptr ? operand.getNode()->getOpcode() : 0);
    ++shape.size;
    shape.print += print.value();
  }
  return shape;
}

} // namespace cglens::record
