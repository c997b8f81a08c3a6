// Words for the steps that edit live ranges: coalescing, rematerialising, folding and shrinking.
#include "engine/analysis/narration/narration.h"

#include "engine/analysis/narration/code_words.h"
#include "engine/analysis/registers/instruction_places.h"
#include "engine/analysis/registers/range_index.h"

#include <fmt/format.h>

namespace cglens::analysis {
namespace {

namespace event = trace::event;
using fmt::format;
using replay::Change;
using replay::Cursor;
using trace::InstructionId;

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

template <> Narration narrate(const Cursor &cursor, const event::RegKeepCopy &kept) {
  using Cause = event::RegKeepCopy::Cause;
  const RangeIndex &index = cursor.timeline().derived<RangeIndex>();
  const auto classOf = [&](trace::VirtualRegister reg) {
    const trace::RegisterClass *members =
        index.classOf(reg, cursor.timeline().outermost(cursor.index()));
    return members != nullptr ? members->name : format("that of %{}", reg);
  };
  const std::string why =
      kept.cause == Cause::Target    ? ": the target advises against joining them"
      : kept.cause == Cause::Classes ? format(": no class suits both {} and {} as they are used",
                                              classOf(kept.from), classOf(kept.into))
      : kept.cause != Cause::Interference || !kept.at
          ? ", for a reason that is unknown"
          : format(": they interfere. {} gives one a new value while the other is still needed",
                   Places(cursor, cursor.state()).of(kept.at));
  return {format("Keep the copy of %{} to %{}", kept.from, kept.into),
          format("The coalescer leaves the copy of {} to {}{}.", index.labelOf(kept.from),
                 index.labelOf(kept.into), why),
          "Two ranges can become one only if they never hold different values at the same time.",
          {{"Instruction", cursor.names().text(kept.copy)}}};
}

template <> Narration narrate(const Cursor &cursor, const event::RegRemat &remat) {
  return {format("Rematerialise %{}", remat.reg),
          format("The value of %{}, from {}, is computed again by {}.", remat.reg,
                 Places(cursor, cursor.before()).of(remat.original),
                 Places(cursor, cursor.state()).of(remat.instruction)),
          "The target allows this instruction to be repeated, and all that it reads still has its "
          "value here. So no copy or load is needed.",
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
