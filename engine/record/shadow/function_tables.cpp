#include "engine/record/shadow/function_tables.h"

#include "engine/record/flow/lanes.h"

#include <llvm/BinaryFormat/Dwarf.h>

#include <filesystem>

namespace cglens::record {

trace::ScopeId FunctionTables::scope(const llvm::DILocalScope *scope,
                                     const llvm::DILocation *inlinedAt) {
  scope = scope->getNonLexicalBlockFileScope();
  if (const trace::ScopeId known = scopes_.lookup({scope, inlinedAt}))
    return known;

  trace::Scope record;
  record.file = std::filesystem::path(scope->getDirectory().str()) / scope->getFilename().str();
  if (const auto *block = llvm::dyn_cast<llvm::DILexicalBlock>(scope)) {
    record.parent = this->scope(block->getScope(), inlinedAt);
    record.line = block->getLine();
  } else {
    record.function = scope->getName();
    record.line = scope->getSubprogram()->getLine();
    if (inlinedAt != nullptr) {
      record.inlinedAt = location(inlinedAt);
      record.parent = record.inlinedAt->scope;
    }
  }
  if (const trace::ScopeId known = scopes_.lookup({scope, inlinedAt}))
    return known; // A variable of its function has brought it in meanwhile.
  writer_.add(function_, std::move(record));
  const trace::ScopeId id(scopes_.size());
  scopes_[{scope, inlinedAt}] = id;
  // The optimiser may have left these with no debug value at all.
  if (const auto *subprogram = llvm::dyn_cast<llvm::DISubprogram>(scope))
    for (const llvm::MDNode *retained : subprogram->getRetainedNodes())
      if (const auto *local = llvm::dyn_cast<llvm::DILocalVariable>(retained))
        variable(*local, inlinedAt);
  return id;
}

trace::Location FunctionTables::location(const llvm::DILocation *location) {
  if (location == nullptr)
    return {};
  return {location->getLine(), location->getColumn(),
          scope(location->getScope(), location->getInlinedAt())};
}

trace::VariableId FunctionTables::variable(const llvm::DILocalVariable &variable,
                                           const llvm::DILocation *inlinedAt) {
  if (const trace::VariableId known = variables_.lookup({&variable, inlinedAt}))
    return known;
  const trace::ScopeId owner = scope(variable.getScope(), inlinedAt);
  const auto [entry, isNew] = variables_.try_emplace({&variable, inlinedAt}, variables_.size());
  if (isNew)
    writer_.add(function_,
                trace::Variable{variable.getName().str(), owner, variable.getLine(),
                                variable.getArg(), variable.getSizeInBits().value_or(0)});
  return entry->second;
}

trace::DebugValue FunctionTables::debugValue(const llvm::DILocalVariable &variable,
                                             const llvm::DIExpression &expression,
                                             const llvm::DILocation *location, bool indirect) {
  trace::DebugValue value{.variable = this->variable(
                              variable, location != nullptr ? location->getInlinedAt() : nullptr),
                          .indirect = indirect,
                          .entryValue = expression.isEntryValue()};
  llvm::SmallVector<std::uint64_t> canonical;
  llvm::DIExpression::canonicalizeExpressionOps(canonical, &expression, indirect);
  for (llvm::DIExpression::expr_op_iterator operation(canonical.begin());
       operation->get() < canonical.end(); ++operation)
    if (operation->getOp() != llvm::dwarf::DW_OP_LLVM_fragment)
      value.expression.insert(value.expression.end(), operation->get(),
                              operation->get() + operation->getSize());
  for (const llvm::DIExpression::ExprOperand &operation : expression.expr_ops()) {
    if (operation.getOp() == llvm::dwarf::DW_OP_LLVM_fragment) {
      value.fragment = {operation.getArg(0), operation.getArg(1)};
      continue;
    }

    if (operation.getOp() == llvm::dwarf::DW_OP_LLVM_arg && expression.isSingleLocationExpression())
      continue;
    value.operations += value.operations.empty() ? "" : ", ";
    value.operations +=
        llvm::dwarf::OperationEncodingString(static_cast<unsigned>(operation.getOp()));
    for (unsigned index = 0; index < operation.getNumArgs(); ++index)
      value.operations += " " + std::to_string(static_cast<std::int64_t>(operation.getArg(index)));
  }
  return value;
}

std::size_t FunctionTables::mask(llvm::ArrayRef<std::uint32_t> words) {
  const auto [entry, isNew] = masks_.try_emplace(words.vec(), masks_.size());
  if (isNew)
    writer_.add(function_, trace::RegisterMask{entry->first});
  return entry->second;
}

std::optional<std::uint32_t> FunctionTables::lanes(const llvm::TargetRegisterClass &members,
                                                   unsigned subRegister,
                                                   const llvm::TargetRegisterInfo &registers) {
  const auto [entry, isNew] = lanesByPart_.try_emplace({&members, subRegister});
  if (!isNew)
    return entry->second;
  if (const trace::Lanes part = lanesOf(members, subRegister, registers); part.whole > 1) {
    entry->second = static_cast<std::uint32_t>(std::ranges::find(lanes_, part) - lanes_.begin());
    if (entry->second == lanes_.size())
      writer_.add(function_, lanes_.emplace_back(part));
  }
  return entry->second;
}

} // namespace cglens::record
