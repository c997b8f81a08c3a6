// The workbench's edits of IR values.
#include "engine/record/workbench/utilities.h"

#include "engine/record/shadow/slots.h"

#include <llvm/Analysis/Loads.h>
#include <llvm/AsmParser/Parser.h>
#include <llvm/IR/Dominators.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/Support/SourceMgr.h>
#include <llvm/Transforms/Utils/BasicBlockUtils.h>
#include <llvm/Transforms/Utils/Local.h>

namespace cglens::record {

namespace {

using Verdict = trace::event::LoadScan::Verdict;

std::string spell(const llvm::Type &type) {
  std::string text;
  llvm::raw_string_ostream(text) << type;
  return text;
}

llvm::Value *localNamed(llvm::Function &function, llvm::StringRef name, Slots &slots) {
  const auto matches = [&](const llvm::Value &value) {
    std::string text;
    llvm::raw_string_ostream out(text);
    value.printAsOperand(out, /*PrintType=*/false, slots.of(function));
    return text == name;
  };
  for (llvm::Argument &argument : function.args())
    if (matches(argument))
      return &argument;
  for (llvm::Instruction &instruction : llvm::instructions(function))
    if (matches(instruction))
      return &instruction;
  return nullptr;
}

Refusal changeOpcode(llvm::Instruction &instruction, llvm::Instruction::BinaryOps opcode) {
  using llvm::Instruction;
  if (!instruction.isBinaryOp())
    return "only a binary operator can take another opcode";
  if (llvm::is_contained({Instruction::FAdd, Instruction::FSub, Instruction::FMul,
                          Instruction::FDiv, Instruction::FRem},
                         opcode) != instruction.getType()->isFPOrFPVectorTy())
    return std::string(Instruction::getOpcodeName(opcode)) + " does not work on " +
           spell(*instruction.getType());
  llvm::ReplaceInstWithInst(
      &instruction,
      llvm::BinaryOperator::Create(opcode, instruction.getOperand(0), instruction.getOperand(1)));
  return {};
}

Refusal checkReplaceable(const llvm::Instruction &instruction) {
  if (instruction.isTerminator() || instruction.isEHPad())
    return "its block cannot do without it";
  if (instruction.getType()->isVoidTy() || instruction.getType()->isTokenTy())
    return "it has no value that another could stand for";
  if (&instruction == instruction.getParent()->getTerminatingDeoptimizeCall() ||
      instruction.getParent()->getTerminatingMustTailCall() != nullptr)
    return "its block ends in a call whose result must be returned as it is";
  if (llvm::isa<llvm::AllocaInst>(instruction) &&
      (instruction.isSwiftError() || llvm::any_of(instruction.users(), [](const llvm::User *user) {
         return llvm::isa<llvm::IntrinsicInst>(user);
       })))
    return "an intrinsic needs that very alloca";
  return {};
}

void noteScan(FunctionRecording &recording, const llvm::Instruction &instruction, Verdict verdict) {
  recording.note({trace::event::LoadScan{recording.ir().idOf(&instruction), verdict}});
}

} // namespace

Refusal replaceInstruction(llvm::Instruction &instruction, llvm::StringRef replacement,
                           FunctionRecording &recording) {
  for (unsigned opcode = llvm::Instruction::BinaryOpsBegin;
       opcode < llvm::Instruction::BinaryOpsEnd; ++opcode)
    if (replacement == llvm::Instruction::getOpcodeName(opcode))
      return changeOpcode(instruction, static_cast<llvm::Instruction::BinaryOps>(opcode));
  if (Refusal refusal = checkReplaceable(instruction); !refusal.empty())
    return refusal;
  llvm::Function &function = *instruction.getFunction();
  const std::string name = replacement.str();
  const std::string type = spell(*instruction.getType());
  llvm::SMDiagnostic error;
  llvm::Value *value = nullptr;
  // LLVM's parser would declare a global that it does not know.
  if (replacement.starts_with("%"))
    value = localNamed(function, replacement, recording.slots());
  else if (replacement.starts_with("@"))
    value = function.getParent()->getNamedValue(replacement.drop_front());
  else if (!replacement.contains('@'))
    value = llvm::parseConstantValue(type + " " + name, error, *function.getParent());
  if (value == nullptr)
    return "'" + name + "' is no value of this function, constant of type " + type +
           " or binary opcode";
  if (value == &instruction)
    return "it would replace itself";
  if (value->getType() != instruction.getType())
    return name + " has type " + spell(*value->getType()) + ", and the instruction has " + type;
  const llvm::DominatorTree dominators(function);
  if (!llvm::all_of(instruction.uses(),
                    [&](const llvm::Use &use) { return dominators.dominates(value, use); }))
    return name + " does not dominate every use of the instruction";
  auto at = instruction.getIterator();
  llvm::ReplaceInstWithValue(at, value);
  return {};
}

// As jump threading does, the scan goes on into a block's only predecessor. LLVM leaves its
// iterator on what has the value, or just after what stopped it.
Refusal forwardLoad(llvm::Instruction &instruction, FunctionRecording &recording,
                    llvm::AAResults &aliases) {
  auto *load = llvm::dyn_cast<llvm::LoadInst>(&instruction);
  if (load == nullptr)
    return "that is no load";
  if (!load->isUnordered())
    return "a volatile or ordered load must read memory itself";
  llvm::BatchAAResults batch(aliases);
  const unsigned limit =
      llvm::DefMaxInstsToScan == 0 ? UINT_MAX : llvm::DefMaxInstsToScan.getValue();
  unsigned scanned = 0;
  bool fromLoad = false;
  llvm::BasicBlock *block = load->getParent();
  for (auto at = load->getIterator();; at = block->end()) {
    const auto start = at;
    llvm::Value *value = scanned < limit
                             ? llvm::FindAvailableLoadedValue(load, block, at, limit - scanned,
                                                              &batch, &fromLoad, &scanned)
                             : (++scanned, nullptr);
    for (const llvm::Instruction &passed :
         llvm::reverse(llvm::make_range(value != nullptr ? std::next(at) : at, start)))
      noteScan(recording, passed, Verdict::Passed);
    if (value != nullptr) {
      noteScan(recording, *at, Verdict::Provides);
      if (fromLoad)
        llvm::combineMetadataForCSE(llvm::cast<llvm::Instruction>(value), load,
                                    /*DoesKMove=*/false);
      if (value->getType() != load->getType())
        value =
            llvm::CastInst::CreateBitOrPointerCast(value, load->getType(), "", load->getIterator());
      auto place = load->getIterator();
      llvm::ReplaceInstWithValue(place, value);
      return {};
    }
    if (at != block->begin()) {
      noteScan(recording, *std::prev(at), scanned > limit ? Verdict::OverLimit : Verdict::MayWrite);
      return scanned > limit ? "the scan gave up after " + std::to_string(limit) + " instructions"
                             : std::string("a ") + std::prev(at)->getOpcodeName() +
                                   " may write to the memory that the load reads";
    }
    if (block->isEntryBlock())
      return "the scan reached the start of the function";
    block = block->getSinglePredecessor();
    if (block == nullptr || block == load->getParent())
      return "the scan reached the head of a block that has no single predecessor to go on in";
  }
}

} // namespace cglens::record
