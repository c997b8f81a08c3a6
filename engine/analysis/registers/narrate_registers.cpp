// Words for the steps of coalescing and register allocation.
#include "engine/analysis/narration/narration.h"

#include "engine/analysis/narration/code_words.h"
#include "engine/analysis/registers/liveness.h"

#include <fmt/format.h>

#include <cmath>

namespace cglens::analysis {
namespace {

namespace event = trace::event;
using fmt::format;
using replay::Change;
using replay::Cursor;
using trace::InstructionId;

std::string virtuals(const std::vector<trace::VirtualRegister> &registers) {
  std::vector<std::string> names;
  names.reserve(registers.size());
  for (const std::uint32_t reg : registers)
    names.push_back(format("%{}", reg));
  return listed(names, 6);
}

/// Says where instructions are, on one side of the step: "MOVi at 48B in bb.0".
class Places {
public:
  Places(const Cursor &cursor, const replay::State &state)
      : cursor_(cursor), state_(state), slots_(slotNumbersOf(state)) {}

  std::string of(InstructionId id) const {
    std::string text = cursor_.state()[id].opcode;
    if (!state_.has(id))
      return text;
    text = state_[id].opcode;
    if (const auto slot = slots_.instructions.find(id); slot != slots_.instructions.end())
      text += format(" at {}B", slot->second);
    return text + " in " + nameOf(cursor_, state_.blockOf(id));
  }

  std::string ofAdded() const {
    std::vector<std::string> places;
    for (const auto &[id, change] : cursor_.changes().instructions)
      if (change == Change::Added && !state_[id].is(trace::Instruction::Debug))
        places.push_back(of(id));
    return places.empty() ? "" : format(" It adds {}.", listed(places, 3));
  }

private:
  const Cursor &cursor_;
  const replay::State &state_;
  SlotNumbers slots_;
};

std::string weightOf(float weight) {
  return std::isinf(weight) ? "cannot be spilled" : format("has the spill weight {:.3g}", weight);
}

struct FateText {
  std::string_view verb;
  std::string_view outcome;
};

const FateText &textOf(event::Fate fate) {
  static constexpr std::array Texts{
      FateText{"Delete", "so it is deleted"},
      FateText{"Make a KILL of",
               "but it reads a physical register whose range cannot shrink, so it becomes a KILL"},
      FateText{"Set aside", "but it stays until allocation ends, to be rematerialised from"},
      FateText{"Keep", "but it is kept, because it is bundled"},
      FateText{"Keep", "but it is kept, because it is inline assembly"},
      FateText{"Keep", "but it is kept, because it is not safe to move"}};
  return Texts.at(static_cast<std::size_t>(fate));
}

} // namespace

template <> Narration narrate(const Cursor &cursor, const event::RegCoalesce &join) {
  const auto *physical = std::get_if<trace::PhysicalRegister>(&join.into);
  const std::string into = physical != nullptr
                               ? cursor.names().physicalRegister(*physical)
                               : format("%{}", std::get<trace::VirtualRegister>(join.into));
  const auto erased = changedOpcodes(cursor, Change::Removed);
  return {format("Coalesce %{} into {}", join.reg, into),
          format("%{} and {} become one register, {}{}.", join.reg, into, into,
                 erased.empty() ? "" : ", which does away with " + some(erased))};
}

template <> Narration narrate(const Cursor &cursor, const event::RegAssign &assign) {
  const std::string physical = cursor.names().physicalRegister(assign.physical);
  return {format("Assign {} to %{}", physical, assign.reg),
          format("%{} gets {}{}.", assign.reg, physical,
                 assign.hinted ? ", the register that its hint asks for" : "")};
}

template <> Narration narrate(const Cursor &cursor, const event::RegEvict &evict) {
  const std::string physical = cursor.names().physicalRegister(evict.physical);
  return {format("Evict %{} from {}", evict.reg, physical),
          format("%{0} gives {1} up to make room for %{2}. %{0} {3}, and %{2} {4}.", evict.reg,
                 physical, evict.by, weightOf(evict.weight), weightOf(evict.weightOfOther)),
          "A range that is evicted must find another register, or be split or spilled. Its weight "
          "is what spilling it would cost for its length."};
}

template <> Narration narrate(const Cursor &cursor, const event::RegUnassign &unassign) {
  const std::string physical = cursor.names().physicalRegister(unassign.physical);
  return {format("Take {} from %{}", physical, unassign.reg),
          format("%{} no longer has {}.", unassign.reg, physical)};
}

template <> Narration narrate(const Cursor &cursor, const event::RegSplit &split) {
  return {format("Split %{}", split.reg),
          format("The range of %{} is split into {}.{}", split.reg, virtuals(split.registers),
                 Places(cursor, cursor.state()).ofAdded()),
          "Each part can take a register of its own, or be spilled alone. Copies join them."};
}

template <> Narration narrate(const Cursor &cursor, const event::RegSpill &spill) {
  Narration told{format("Spill %{}", spill.reg),
                 format("%{} is spilled to %stack.{}.{}", spill.reg, spill.stackSlot,
                        Places(cursor, cursor.state()).ofAdded()),
                 "The value lives in memory, and needs a register only next to its defs and uses."};
  if (!spill.registers.empty())
    told.details.push_back({"Short ranges", virtuals(spill.registers)});
  return told;
}

template <> Narration narrate(const Cursor &cursor, const event::RegSpillAvoided &spill) {
  return {format("Avoid spilling %{}", spill.reg),
          format("%{} was to be spilled, but no use of it is left that needs the stack.{}",
                 spill.reg, Places(cursor, cursor.state()).ofAdded()),
          "A value that is cheap to make is made again where it is used, or its load is folded "
          "into the instruction that uses it."};
}

template <> Narration narrate(const Cursor &cursor, const event::RegRemat &remat) {
  return {format("Rematerialise %{}", remat.reg),
          format("The value of %{}, from {}, is computed again by {}.", remat.reg,
                 Places(cursor, cursor.before()).of(remat.original),
                 Places(cursor, cursor.state()).of(remat.instruction)),
          {},
          {{"Instruction", cursor.names().text(remat.instruction)}}};
}

template <> Narration narrate(const Cursor &cursor, const event::RegFold &fold) {
  const std::string &user = cursor.state()[fold.original].opcode;
  return {format("Fold {} into {}", fold.load ? "a load" : "a stack slot", user),
          format("{} is folded into {}, which becomes {}.",
                 fold.load ? format("The load of %{}, {},", fold.reg,
                                    Places(cursor, cursor.before()).of(fold.load))
                           : format("The stack slot of %{}", fold.reg),
                 user, Places(cursor, cursor.state()).of(fold.instruction))};
}

template <> Narration narrate(const Cursor &cursor, const event::RegDeadDef &dead) {
  const bool known = cursor.before().has(dead.instruction);
  const trace::Instruction &instruction =
      (known ? cursor.before() : cursor.state())[dead.instruction];
  const FateText &text = textOf(dead.fate);
  return {format("{} dead {}", text.verb, instruction.opcode),
          format("{} {}, {}.", Places(cursor, cursor.before()).of(dead.instruction),
                 dead.inTurn ? "has died in turn" : "is a dead def", text.outcome),
          {},
          {{"Instruction", cursor.namesBefore().text(instruction)}}};
}

template <> Narration narrate(const Cursor &cursor, const event::RegShrink &shrink) {
  std::vector<std::string> died;
  if (!shrink.died.empty()) {
    const Places places(cursor, cursor.state());
    for (const InstructionId id : shrink.died)
      died.push_back(places.of(id));
  }
  return {format("Shrink %{}", shrink.reg),
          format("The range of %{} shrinks to the uses that it has left.{}", shrink.reg,
                 died.empty() ? "" : format(" That leaves {} dead.", listed(died, 3)))};
}

template <> Narration narrate(const Cursor &, const event::RegSeparate &separate) {
  return {format("Separate %{}", separate.reg),
          format("The range of %{} has fallen apart into {} that no value joins. It keeps one, and "
                 "the rest goes to {}.",
                 separate.reg, counted(separate.registers.size() + 1, "piece"),
                 virtuals(separate.registers))};
}

} // namespace cglens::analysis
