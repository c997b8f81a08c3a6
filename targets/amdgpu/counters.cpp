#include "targets/amdgpu/counters.h"

#include <algorithm>

namespace cglens::targets {
namespace {

using trace::Instruction;

bool begins(std::string_view text, std::initializer_list<std::string_view> prefixes) {
  return std::ranges::any_of(prefixes, [&](std::string_view one) { return text.starts_with(one); });
}

bool isVectorMemory(const Instruction &operation) {
  return begins(operation.opcode,
                {"BUFFER_", "TBUFFER_", "GLOBAL_", "SCRATCH_", "FLAT_", "IMAGE_"}) &&
         (operation.is(Instruction::MayLoad) || operation.is(Instruction::MayStore));
}

bool returnsData(const Instruction &operation) {
  return !operation.is(Instruction::MayStore) ||
         std::ranges::any_of(operation.operands, [](const trace::Operand &operand) {
           return operand.is(trace::Operand::Def) && !operand.is(trace::Operand::Implicit);
         });
}

bool isScalarMemory(const Instruction &operation) {
  return begins(operation.opcode, {"S_LOAD", "S_BUFFER_", "S_STORE", "S_ATOMIC", "S_SCRATCH",
                                   "S_DCACHE", "S_MEMTIME", "S_MEMREALTIME", "S_SENDMSG"});
}

/// An LDS operation whose last immediate is set goes to the global data share.
bool isGlobalDataShare(const Instruction &operation) {
  const auto last =
      std::find_if(operation.operands.rbegin(), operation.operands.rend(),
                   [](const trace::Operand &one) { return !one.is(trace::Operand::Implicit); });
  return begins(operation.opcode, {"DS_GWS", "DS_ORDERED"}) ||
         (operation.opcode.starts_with("DS_") && last != operation.operands.rend() &&
          last->kind == trace::OperandKind::Immediate && last->value != 0 &&
          !begins(operation.opcode, {"DS_PERMUTE", "DS_BPERMUTE"}));
}

bool isParameterLoad(const Instruction &operation) {
  return begins(operation.opcode, {"LDS_", "DS_PARAM", "DS_DIRECT"});
}

} // namespace

bool isCountedBy(std::string_view counter, const Instruction &operation, std::string_view cpu) {
  const std::string &opcode = operation.opcode;
  const bool vector = isVectorMemory(operation);
  const bool local = begins(opcode, {"DS_", "FLAT_"}) && !isParameterLoad(operation);
  const bool samples = begins(opcode, {"IMAGE_SAMPLE", "IMAGE_GATHER", "IMAGE_MSAA"});
  const bool tracesRays = opcode.starts_with("IMAGE_BVH");
  // From the tenth generation on, stores have a counter of their own.
  if (counter == "vmcnt")
    return vector && (returnsData(operation) || !cpu.starts_with("gfx1"));
  if (counter == "vscnt" || counter == "storecnt")
    return vector && !returnsData(operation);
  if (counter == "loadcnt")
    return vector && returnsData(operation) && !samples && !tracesRays;
  if (counter == "samplecnt" || counter == "bvhcnt")
    return counter == "bvhcnt" ? tracesRays : samples;
  if (counter == "lgkmcnt")
    return local || isScalarMemory(operation);
  if (counter == "dscnt" || counter == "kmcnt")
    return counter == "dscnt" ? local : isScalarMemory(operation);
  if (counter == "xcnt")
    return vector || isScalarMemory(operation);
  // Only the sixth generation lets a store go on reading its data after it has issued.
  const bool sixth = cpu.empty() || begins(cpu, {"gfx6", "tahiti", "pitcairn", "verde", "oland",
                                                 "hainan", "generic"});
  return counter == "expcnt" &&
         (opcode.starts_with("EXP") || isParameterLoad(operation) || isGlobalDataShare(operation) ||
          (sixth && vector && operation.is(Instruction::MayStore)));
}

bool guardsSources(std::string_view counter) { return counter == "expcnt" || counter == "xcnt"; }

std::string_view nounFor(const Instruction &operation) {
  if (operation.opcode.starts_with("EXP"))
    return "export";
  if (begins(operation.opcode, {"DS_", "LDS_"}))
    return "LDS operation";
  if (operation.opcode.starts_with("S_SENDMSG"))
    return "message";
  return returnsData(operation) ? "load" : "store";
}

} // namespace cglens::targets
