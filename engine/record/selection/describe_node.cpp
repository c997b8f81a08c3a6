#include "engine/record/selection/describe_node.h"

#include <llvm/CodeGen/TargetSubtargetInfo.h>

#include "engine/record/llvm_version.h"
#include "engine/record/shadow/text_stream.h"

namespace cglens::record {
namespace {

namespace ISD = llvm::ISD;

/// The nodes that LLVM's schedulers leave out.
bool isPassive(const llvm::SDNode &node) {
  return llvm::isa<llvm::ConstantSDNode, llvm::ConstantFPSDNode, llvm::RegisterSDNode,
                   llvm::RegisterMaskSDNode, llvm::GlobalAddressSDNode, llvm::BasicBlockSDNode,
                   llvm::FrameIndexSDNode, llvm::ConstantPoolSDNode, llvm::TargetIndexSDNode,
                   llvm::JumpTableSDNode, llvm::ExternalSymbolSDNode, llvm::MCSymbolSDNode,
                   llvm::BlockAddressSDNode, llvm::MDNodeSDNode>(node) ||
         node.getOpcode() == ISD::EntryToken;
}

llvm::ArrayRef<llvm::MachineMemOperand *> memoryOf(const llvm::SDNode &node) {
  if (const auto *selected = llvm::dyn_cast<llvm::MachineSDNode>(&node))
    return selected->memoperands();
  if (const auto *access = llvm::dyn_cast<llvm::MemSDNode>(&node))
    return {&access->MMO, 1};
  return {};
}

void printAccess(llvm::raw_ostream &out, const llvm::SDNode &node, const llvm::SelectionDAG &dag,
                 Slots &slots) {
  const llvm::MachineFunction &function = dag.getMachineFunction();
  llvm::SmallVector<llvm::StringRef, 0> syncScopes;
  for (const llvm::MachineMemOperand *memory : memoryOf(node))
    memory->print(out, slots.of(function.getFunction()), syncScopes, *dag.getContext(),
                  &function.getFrameInfo(), dag.getSubtarget().getInstrInfo());
  if (const auto *load = llvm::dyn_cast<llvm::LoadSDNode>(&node)) {
    constexpr std::array Extensions{"", " anyext", " sext", " zext"};
    out << Extensions.at(load->getExtensionType());
  } else if (const auto *store = llvm::dyn_cast<llvm::StoreSDNode>(&node)) {
    out << (store->isTruncatingStore() ? " trunc" : "");
  }
}

/// LLVM's own print of a block or a memory access holds an address, or numbers the module anew.
std::string detailOf(const llvm::SDNode &node, const llvm::SelectionDAG &dag, Slots &slots) {
  TextStream out;
  if (const auto *block = llvm::dyn_cast<llvm::BasicBlockSDNode>(&node)) {
    out << llvm::printMBBReference(*block->getBasicBlock());
  } else if (const auto *global = llvm::dyn_cast<llvm::GlobalAddressSDNode>(&node)) {
    global->getGlobal()->printAsOperand(out, /*PrintType=*/false,
                                        slots.of(dag.getMachineFunction().getFunction()));
    llvm::MachineOperand::printOperandOffset(out, global->getOffset());
  } else if (!memoryOf(node).empty()) {
    printAccess(out, node, dag, slots);
  } else if (!llvm::isa<llvm::SrcValueSDNode, llvm::MDNodeSDNode>(node)) {
    node.print_details(out, &dag);
  }
  llvm::StringRef detail = out.text().trim();
  if (detail.starts_with("<") && detail.ends_with(">"))
    detail = detail.drop_front().drop_back();
  return tidy(detail);
}

} // namespace

Fingerprint fingerprint(const llvm::SDNode &node) {
  Fingerprint print;
  print.add(node.getOpcode(), node.getVTList().VTs, version::bitsOf(node.getFlags()),
            node.getDebugLoc().get());
  for (const llvm::MachineMemOperand *memory : memoryOf(node))
    print.add(memory);
  return print;
}

void describeNode(trace::Node &result, const llvm::SDNode &node, const llvm::SelectionDAG &dag,
                  Slots &slots) {
  result.opcode = trace::Name(node.getOperationName(&dag));
  result.detail = detailOf(node, dag, slots);
  result.passive = isPassive(node);
  result.selected = node.isMachineOpcode();
  result.types.reserve(node.getNumValues());
  static std::array<trace::Name, llvm::MVT::VALUETYPE_SIZE> spellings;
  for (const llvm::EVT type : node.values())
    if (!type.isSimple() || type.getSimpleVT().SimpleTy >= spellings.size())
      result.types.emplace_back(type.getEVTString());
    else if (trace::Name &known = spellings[type.getSimpleVT().SimpleTy]; known.empty())
      result.types.push_back(known = trace::Name(type.getEVTString()));
    else
      result.types.push_back(known);
}

} // namespace cglens::record
