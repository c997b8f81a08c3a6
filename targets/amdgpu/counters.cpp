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
         !begins(operation.opcode, {"BUFFER_GL", "BUFFER_INV", "BUFFER_WBINVL1", "IMAGE_NOP"}) &&
         operation.opcode.text().find("_PREFETCH") == std::string::npos;
}

bool returnsData(const Instruction &operation) {
  if (begins(operation.opcode, {"GLOBAL_WB", "BUFFER_WB"}))
    return false;
  return !operation.is(Instruction::MayStore) || loadsIntoLds(operation) ||
         std::ranges::any_of(operation.operands, [](const trace::Operand &operand) {
           return operand.is(trace::Operand::Def) && !operand.is(trace::Operand::Implicit);
         });
}

bool isScalarMemory(const Instruction &operation) {
  return begins(operation.opcode,
                {"S_LOAD", "S_BUFFER_", "S_STORE", "S_ATOMIC", "S_SCRATCH", "S_DCACHE", "S_MEMTIME",
                 "S_MEMREALTIME", "S_SENDMSG", "S_GET_BARRIER_STATE", "S_BARRIER_SIGNAL_ISFIRST"});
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

/// 9 for gfx90a, 10 for gfx1030, and 8 for any that goes by a name.
int generationOf(std::string_view cpu) {
  if (!cpu.starts_with("gfx") || cpu.size() < 5)
    return 8;
  return cpu[3] == '1' ? 10 + (cpu[4] - '0') : cpu[3] - '0';
}

/// A field of S_WAITCNT's immediate. One that is all ones waits for nothing.
std::optional<std::size_t> fieldOf(std::string_view counter, std::uint64_t bits, int generation) {
  const auto take = [&](unsigned first, unsigned width) {
    return (bits >> first) & ((1U << width) - 1);
  };
  const auto unlessFull = [](std::uint64_t value, unsigned width) {
    return value != (1U << width) - 1 ? std::optional<std::size_t>(value) : std::nullopt;
  };
  if (counter == "vmcnt")
    return generation >= 11  ? unlessFull(take(10, 6), 6)
           : generation >= 9 ? unlessFull(take(0, 4) | take(14, 2) << 4U, 6)
                             : unlessFull(take(0, 4), 4);
  if (counter == "expcnt")
    return unlessFull(take(generation >= 11 ? 0 : 4, 3), 3);
  if (counter == "lgkmcnt")
    return generation >= 10 ? unlessFull(take(generation >= 11 ? 4 : 8, 6), 6)
                            : unlessFull(take(8, 4), 4);
  return std::nullopt;
}

} // namespace

bool loadsIntoLds(const Instruction &operation) {
  return isVectorMemory(operation) && operation.opcode.text().find("_LOAD_") != std::string::npos &&
         operation.opcode.text().find("_LDS") != std::string::npos;
}

std::optional<std::size_t> waitsFor(std::string_view counter, const Instruction &instruction,
                                    std::string_view cpu) {
  std::string_view opcode = instruction.opcode;
  const auto immediate =
      std::ranges::find(instruction.operands, trace::OperandKind::Immediate, &trace::Operand::kind);
  if (!opcode.starts_with("S_WAIT") || immediate == instruction.operands.end())
    return std::nullopt;
  const auto bits = static_cast<std::uint64_t>(immediate->value);
  if (opcode.ends_with("_soft"))
    opcode.remove_suffix(std::string_view("_soft").size());
  if (opcode == "S_WAITCNT")
    return fieldOf(counter, bits, generationOf(cpu));
  // The rest are named after their counters. Of a pair, the first is in the second byte.
  std::string name(counter);
  std::ranges::transform(name, name.begin(),
                         [](unsigned char letter) { return std::toupper(letter); });
  if (opcode.ends_with("_" + name))
    return bits & 0xFFU;
  return opcode.starts_with("S_WAIT_" + name + "_") ? std::optional<std::size_t>(bits >> 8U)
                                                    : std::nullopt;
}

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
  if (loadsIntoLds(operation))
    return "load into LDS";
  if (begins(operation.opcode, {"DS_", "LDS_"}))
    return "LDS operation";
  if (operation.opcode.starts_with("S_SENDMSG"))
    return "message";
  return returnsData(operation) ? "load" : "store";
}

} // namespace cglens::targets
