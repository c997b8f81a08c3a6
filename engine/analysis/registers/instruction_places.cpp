#include "engine/analysis/registers/instruction_places.h"

#include "engine/analysis/narration/code_words.h"

namespace cglens::analysis {

using fmt::format;

std::string Places::of(trace::InstructionId id) const {
  std::string text = cursor_.state()[id].opcode;
  if (!state_.has(id))
    return text;
  text = state_[id].opcode;
  if (const auto slot = slotNumberOf(state_, id))
    text += format(" at {}B", *slot);
  return text + " in " + nameOf(cursor_, state_.blockOf(id));
}

std::string Places::ofAdded() const {
  std::vector<std::string> places;
  for (const auto &[id, change] : cursor_.changes().instructions)
    if (change == replay::Change::Added && !state_[id].is(trace::Instruction::Debug))
      places.push_back(of(id));
  return places.empty() ? "" : format(" It adds {}.", listed(places, 3));
}

std::string virtuals(const std::vector<trace::VirtualRegister> &registers) {
  std::vector<std::string> names;
  names.reserve(registers.size());
  for (const std::uint32_t reg : registers)
    names.push_back(format("%{}", reg));
  return listed(names, 6);
}

} // namespace cglens::analysis
