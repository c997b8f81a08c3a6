// The waits that si-insert-waitcnts puts in, each as a step.
#include "engine/record/probes/instruction_hook.h"

#include <llvm/CodeGen/TargetInstrInfo.h>
#include <llvm/TargetParser/TargetParser.h>

// The target's headers are not installed.
namespace llvm::AMDGPU {
void decodeWaitcnt(const IsaVersion &, unsigned, unsigned &, unsigned &, unsigned &);
unsigned getVmcntBitMask(const IsaVersion &);
unsigned getExpcntBitMask(const IsaVersion &);
unsigned getLgkmcntBitMask(const IsaVersion &);
} // namespace llvm::AMDGPU

namespace cglens::record {
namespace {

using trace::event::WaitCount;

llvm::StringRef opcodeOf(const llvm::MachineInstr &instruction,
                         const llvm::MachineFunction &function) {
  return function.getSubtarget().getInstrInfo()->getName(instruction.getOpcode());
}

/// A field that is all ones waits for nothing.
std::vector<WaitCount> decodeCombined(unsigned bits, const llvm::MachineFunction &function) {
  using namespace llvm::AMDGPU;
  const IsaVersion isa = getIsaVersion(function.getSubtarget().getCPU());
  std::array<unsigned, 3> fields{};
  decodeWaitcnt(isa, bits, fields[0], fields[1], fields[2]);
  const std::array idle{getVmcntBitMask(isa), getExpcntBitMask(isa), getLgkmcntBitMask(isa)};
  constexpr std::array Names{"vmcnt", "expcnt", "lgkmcnt"};
  std::vector<WaitCount> counts;
  for (std::size_t index = 0; index < fields.size(); ++index)
    if (fields[index] != idle[index])
      counts.push_back({Names[index], fields[index]});
  return counts;
}

std::vector<WaitCount> countsOf(const llvm::MachineInstr &wait) {
  const auto *immediate =
      llvm::find_if(wait.operands(), [](const auto &one) { return one.isImm(); });
  if (immediate == wait.operands_end())
    return {};
  const auto bits = static_cast<unsigned>(immediate->getImm());
  const llvm::StringRef opcode = opcodeOf(wait, *wait.getMF());
  if (opcode == "S_WAITCNT")
    return decodeCombined(bits, *wait.getMF());
  // The rest are named after their counters. Of a pair, the first is in the second byte.
  const auto [first, second] = opcode.drop_front(2).split('_').second.split('_');
  if (second.empty())
    return {{first.lower(), bits}};
  return {{first.lower(), bits >> 8U}, {second.lower(), bits & 0xFFU}};
}

void labelIfWait(FunctionRecording &recording, const llvm::MachineInstr &instruction) {

  MachineShadow &shadow = recording.machine();
  const llvm::StringRef opcode = opcodeOf(instruction, shadow.function());
  if (!opcode.starts_with("S_WAIT") || !opcode.ends_with("CNT"))
    return;
  recording.look();
  recording.label([&shadow, &instruction] {
    trace::event::WaitInsert step{shadow.idOf(&instruction)};
    if (step.instruction)
      step.counts = countsOf(instruction);
    return trace::Step{.event = std::move(step), .sighting = trace::Sighting::Derived};
  });
}

const InstructionHook Waits("si-insert-waitcnts", labelIfWait);

} // namespace
} // namespace cglens::record
