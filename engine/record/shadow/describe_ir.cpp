#include "engine/record/shadow/describe_ir.h"

#include "engine/record/shadow/fingerprint.h"
#include "engine/record/shadow/flags.h"

#include <llvm/IR/Constants.h>
#include <llvm/IR/Instructions.h>

namespace cglens::record {

using trace::Instruction;
using trace::OperandKind;

std::uint64_t fingerprint(const llvm::Instruction &instruction) {
  Fingerprint print;
  print.add(instruction.getOpcode(), instruction.getType(), instruction.getDebugLoc().get(),
            instruction.getRawSubclassOptionalData(), instruction.getSubclassDataFromValue());
  if (instruction.hasName())
    print.add(instruction.getName());
  for (const llvm::Value *operand : instruction.operand_values())
    print.add(operand);
  if (const auto *phi = llvm::dyn_cast<llvm::PHINode>(&instruction))
    for (const llvm::BasicBlock *block : phi->blocks())
      print.add(block);
  else if (const auto *call = llvm::dyn_cast<llvm::CallBase>(&instruction))
    print.add(call->getAttributes().getRawPointer(), call->getFunctionType());
  else if (const auto *address = llvm::dyn_cast<llvm::GetElementPtrInst>(&instruction))
    print.add(address->getSourceElementType());
  else if (const auto *slot = llvm::dyn_cast<llvm::AllocaInst>(&instruction))
    print.add(slot->getAllocatedType());
  else if (const auto *shuffle = llvm::dyn_cast<llvm::ShuffleVectorInst>(&instruction))
    print.add(shuffle->getShuffleMaskForBitcode());
  else if (const auto *choice = llvm::dyn_cast<llvm::SwitchInst>(&instruction))
    for (const auto &one : choice->cases())
      print.add(one.getCaseValue());
  if (instruction.hasMetadataOtherThanDebugLoc()) {
    llvm::SmallVector<std::pair<unsigned, llvm::MDNode *>, 4> attached;
    instruction.getAllMetadataOtherThanDebugLoc(attached);
    for (const auto &[kind, node] : attached)
      print.add(kind, node);
  }
  return print.value();
}

std::uint64_t subjectOf(const llvm::DbgRecord &record) {
  const auto *variable = llvm::dyn_cast<llvm::DbgVariableRecord>(&record);
  return Fingerprint()
      .add(variable != nullptr ? variable->getRawVariable()
                               : llvm::cast<llvm::DbgLabelRecord>(record).getRawLabel(),
           record.DbgLoc.get())
      .value();
}

std::uint64_t fingerprint(const llvm::DbgRecord &record) {
  Fingerprint print;
  print.add(subjectOf(record));
  if (const auto *variable = llvm::dyn_cast<llvm::DbgVariableRecord>(&record)) {
    print.add(variable->getType(), variable->getRawExpression());
    for (const llvm::Value *operand : operandsOf(record))
      print.add(operand);
  }
  return print.value();
}

IrOperands operandsOf(const llvm::Instruction &instruction) {
  const auto *phi = llvm::dyn_cast<llvm::PHINode>(&instruction);
  if (phi == nullptr)
    return IrOperands(instruction.operand_values());
  IrOperands operands;
  for (const llvm::Use &input : phi->incoming_values())
    operands.append({input.get(), phi->getIncomingBlock(input)});
  return operands;
}

IrOperands operandsOf(const llvm::DbgRecord &record) {
  IrOperands operands;
  if (const auto *variable = llvm::dyn_cast<llvm::DbgVariableRecord>(&record)) {
    for (const llvm::Value *location : variable->location_ops())
      operands.push_back(location);
    if (variable->isDbgAssign())
      operands.push_back(variable->getAddress());
  }
  return operands;
}

trace::Operand IrDescriber::describeOperand(const llvm::Value *value) const {
  if (value == nullptr || llvm::isa<llvm::UndefValue>(value))
    return {OperandKind::Undefined};
  if (const auto *block = llvm::dyn_cast<llvm::BasicBlock>(value))
    return {OperandKind::Block, shadow_.idOf(block).index()};
  if (const auto *instruction = llvm::dyn_cast<llvm::Instruction>(value))
    return {OperandKind::Instruction, shadow_.idOf(instruction).index()};
  if (const auto *integer = llvm::dyn_cast<llvm::ConstantInt>(value))
    if (const auto number = integer->getValue().trySExtValue())
      return {OperandKind::Immediate, *number};

  trace::Operand operand;
  if (const auto *argument = llvm::dyn_cast<llvm::Argument>(value))
    operand = {OperandKind::Argument, argument->getArgNo()};
  else if (llvm::isa<llvm::GlobalValue>(value))
    operand.kind = OperandKind::Symbol;
  else if (llvm::isa<llvm::ConstantData>(value))
    operand.kind = OperandKind::Constant;
  else
    return operand;
  operand.text = spellingOf(*value, slots_.roughlyOf(function_));
  return operand;
}

// Numbering a function costs as much as it is long, and the numbers are cut out anyway. So each
// unnamed value is lent a name while it is printed, which no symbol table hears of.
template <class Print>
void IrDescriber::printWithHoles(Instruction &result, const IrOperands &mentioned,
                                 Print print) const {
  constexpr llvm::StringLiteral Lent = "cglens.hole.";
  static llvm::StringMap<llvm::Value *> names;
  llvm::SmallVector<llvm::Value *, 8> unnamed;
  for (const llvm::Value *value : mentioned)
    if (value != nullptr && !value->hasName() &&
        llvm::isa<llvm::BasicBlock, llvm::Instruction>(value) && !value->getType()->isVoidTy()) {
      llvm::ValueName &name = *names.try_emplace((Lent + llvm::Twine(unnamed.size())).str()).first;
      unnamed.emplace_back(const_cast<llvm::Value *>(value))->setValueName(&name);
    }
  const std::string text = print();
  for (llvm::Value *value : unnamed)
    value->setValueName(nullptr);

  llvm::StringRef rest = text;
  result.text.reserve(text.size());
  for (std::size_t at = 0; (at = rest.find(Lent)) != llvm::StringRef::npos;) {
    llvm::StringRef after = rest.drop_front(at + Lent.size());
    std::size_t index = 0;
    const bool isLent = !after.consumeInteger(10, index) && index < unnamed.size();
    result.text += isLent ? rest.take_front(at) : rest.drop_back(after.size());
    rest = after;
    if (!isLent)
      continue;
    result.text += trace::NumberHole;
    if (const auto *block = llvm::dyn_cast<llvm::BasicBlock>(unnamed[index]))
      result.holes.emplace_back(shadow_.idOf(block));
    else
      result.holes.emplace_back(shadow_.idOf(llvm::cast<llvm::Instruction>(unnamed[index])));
  }
  result.text += rest;
}

Instruction IrDescriber::describe(const llvm::Instruction &instruction) const {
  Instruction result{.opcode = instruction.getOpcodeName(),

                     .location = tables_.location(instruction.getDebugLoc().get())};
  result.flags = flagsOf<Instruction::Flag>(
      {{Instruction::Terminator, instruction.isTerminator()},
       {Instruction::Branch, instruction.isTerminator() && instruction.getNumSuccessors() > 0},
       {Instruction::Call, llvm::isa<llvm::CallBase>(instruction)},
       {Instruction::Return, llvm::isa<llvm::ReturnInst>(instruction)},
       {Instruction::Phi, llvm::isa<llvm::PHINode>(instruction)},
       {Instruction::MayLoad, llvm::isa<llvm::LoadInst>(instruction)},
       {Instruction::MayStore, llvm::isa<llvm::StoreInst>(instruction)},
       {Instruction::TakesSlot, !instruction.hasName() && !instruction.getType()->isVoidTy()}});
  IrOperands mentioned = operandsOf(instruction);
  result.operands.reserve(mentioned.size());
  for (const llvm::Value *operand : mentioned)
    result.operands.push_back(describeOperand(operand));
  if (const auto *call = llvm::dyn_cast<llvm::CallBase>(&instruction))
    for (const llvm::Value *argument : call->args())
      if (const auto *wrapper = llvm::dyn_cast_if_present<llvm::MetadataAsValue>(argument))
        if (const auto *local = llvm::dyn_cast<llvm::LocalAsMetadata>(wrapper->getMetadata()))
          mentioned.push_back(local->getValue());
  mentioned.push_back(&instruction);
  printWithHoles(result, mentioned, [&] { return slots_.print(instruction); });
  return result;
}

Instruction IrDescriber::describe(const llvm::DbgRecord &record) const {
  Instruction result{.flags = Instruction::Debug | Instruction::Meta,
                     .location = tables_.location(record.DbgLoc.get())};

  const IrOperands mentioned = operandsOf(record);
  for (const llvm::Value *operand : mentioned)
    result.operands.push_back(describeOperand(operand));
  if (const auto *variable = llvm::dyn_cast<llvm::DbgVariableRecord>(&record)) {
    result.debugValue = tables_.debugValue(*variable->getVariable(), *variable->getExpression(),
                                           record.DbgLoc.get(), variable->isAddressOfVariable());
    for (std::size_t index = 0; index + (variable->isDbgAssign() ? 1 : 0) < mentioned.size();
         ++index)
      result.operands[index].flags = trace::Operand::Debug;
  }
  printWithHoles(result, mentioned, [&] { return slots_.print(record, function_); });
  result.opcode = trace::Name(llvm::StringRef(result.text).split('(').first);
  return result;
}

} // namespace cglens::record
