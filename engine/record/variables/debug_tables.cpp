#include "engine/record/variables/debug_tables.h"

#include <llvm/CodeGen/MachineFrameInfo.h>
#include <llvm/CodeGen/TargetFrameLowering.h>

namespace cglens::record {

void DebugTables::write(MachineShadow &shadow, FunctionTables &tables, WriterThread &writer,
                        trace::FunctionId id) {
  const llvm::MachineFunction &function = shadow.function();
  // The table only grows, but LLVM sorts it.
  if (const auto &all = function.DebugValueSubstitutions;
      std::exchange(substitutions_, all.size()) != all.size())
    for (const auto &one : all)
      if (const trace::ValueNumber from{one.Src.first, one.Src.second};
          substituted_.insert(from).second)
        writer.add(id, trace::Substitution{from, {one.Dest.first, one.Dest.second}});

  std::map<std::uint32_t, const llvm::MachineBasicBlock *> fresh;
  for (const auto &[number, position] : function.DebugPHIPositions)
    if (phis_.insert(number).second)
      fresh.emplace(number, position.MBB);
  for (const auto &[number, block] : fresh)
    writer.add(id, trace::PhiPosition{number, shadow.idOf(block)});

  if (!std::exchange(wroteFrameVariables_, true))
    for (trace::FrameVariable &one : frameVariablesOf(function, tables, false))
      writer.add(id, std::move(one));
}

std::vector<trace::FrameVariable> frameVariablesOf(const llvm::MachineFunction &function,
                                                   FunctionTables &tables, bool laidOut) {
  std::vector<trace::FrameVariable> all;
  for (const auto &entry : function.getVariableDbgInfo()) {
    if (entry.Var == nullptr)
      continue;
    trace::FrameVariable &one = all.emplace_back(trace::FrameVariable{
        tables.debugValue(*entry.Var, *entry.Expr, entry.Loc, entry.inStackSlot())});
    if (!entry.inStackSlot()) {
      one.base = trace::PhysicalRegister(entry.getEntryValueRegister().id());
    } else if (laidOut && !function.getFrameInfo().isDeadObjectIndex(entry.getStackSlot())) {
      llvm::Register base;
      one.offset = function.getSubtarget()
                       .getFrameLowering()
                       ->getFrameIndexReference(function, entry.getStackSlot(), base)
                       .getFixed();
      one.base = trace::PhysicalRegister(base.isPhysical() ? base.id() : 0);
    }
  }
  return all;
}

} // namespace cglens::record
