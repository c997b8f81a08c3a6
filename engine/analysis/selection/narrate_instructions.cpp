// Words for the steps of GlobalISel and FastISel.
#include "engine/analysis/narration/narration.h"

#include "engine/analysis/narration/code_words.h"
#include "engine/analysis/selection/rules.h"
#include "engine/analysis/selection/selection_words.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace cglens::analysis {
namespace {

namespace event = trace::event;
using fmt::format;
using replay::Change;
using replay::Cursor;
using trace::Instruction;
using trace::InstructionId;

/// The step's instruction as it was before.
struct Subject {
  Subject(const Cursor &cursor, InstructionId id) {
    if (!id)
      return;
    const bool known = id.index() < cursor.before().instructions.size();
    opcode = (known ? cursor.before() : cursor.state())[id].opcode;
    text = (known ? cursor.namesBefore() : cursor.names()).text(id);
  }

  /// With the instruction in full below the sentence.
  Narration told(std::string title, std::string summary, std::string background = {}) const {
    Narration narration{std::move(title), std::move(summary), std::move(background)};
    if (!text.empty())
      narration.details.push_back({"Instruction", text});
    return narration;
  }

  std::string opcode = "an instruction";
  std::string text;
};

/// The opcodes of what the step has made, or given another opcode, in the order of their making.
std::vector<std::string> resultsOf(const Cursor &cursor) {
  std::vector<std::string> opcodes;
  for (const auto &[id, change] : cursor.changes().instructions)
    if (change != Change::Removed && !cursor.state()[id].is(Instruction::Debug) &&
        (change == Change::Added || cursor.before()[id].opcode != cursor.state()[id].opcode))
      opcodes.push_back(cursor.state()[id].opcode);
  return opcodes;
}

/// "G_UMULH, G_SUB and G_LSHR"
std::string outcomeOf(const Cursor &cursor, const std::string &otherwise) {
  constexpr std::size_t Most = 8;
  const std::vector<std::string> opcodes = resultsOf(cursor);
  return opcodes.empty() ? otherwise : some(opcodes, Most);
}

std::string titleOf(const Cursor &cursor, const Subject &subject, const std::string &verb) {
  const std::vector<std::string> opcodes = resultsOf(cursor);
  return opcodes.size() == 1 ? format("{} → {}", subject.opcode, opcodes.front())
                             : verb + " " + subject.opcode;
}

/// "gpr = gpr, fpr"
std::string banksOf(const trace::BankMapping &mapping, const Instruction *instruction) {
  std::array<std::vector<std::string>, 2> sides;
  for (std::size_t index = 0; index < mapping.banks.size(); ++index)
    if (!mapping.banks[index].empty())
      sides
          .at(instruction != nullptr && index < instruction->operands.size() &&
                      instruction->operands[index].is(trace::Operand::Def)
                  ? 0
                  : 1)
          .push_back(mapping.banks[index]);
  return format("{}{}{}", fmt::join(sides[0], ", "),
                sides[0].empty() || sides[1].empty() ? "" : " ← ", fmt::join(sides[1], ", "));
}

} // namespace

template <> Narration narrate(const Cursor &cursor, const event::GiselTranslate &step) {
  using Part = event::GiselTranslate::Part;
  const std::string made = outcomeOf(cursor, "no instruction");
  if (step.part == Part::Arguments)
    return {"Translate the arguments", format("The function's arguments become {}.", made)};
  if (step.part == Part::StackProtector)
    return {"Check the stack protector", format("The stack protector's check becomes {}.", made)};
  if (step.part == Part::PhiInputs)
    return {"Complete the PHIs",
            format("Now that every value has a register, the PHIs get their inputs{}.",
                   resultsOf(cursor).empty() ? "" : ", which takes " + made)};
  const Subject ir(cursor, step.instruction);
  return ir.told("Translate " + ir.opcode,
                 format("The IR's {} becomes {}{}.", ir.opcode, made, inRule(cursor)));
}

template <> Narration narrate(const Cursor &cursor, const event::GiselCombine &step) {
  const Subject subject(cursor, step.instruction);
  const std::string made = outcomeOf(cursor, "");
  return subject.told(
      titleOf(cursor, subject, step.artifact ? "Fold" : "Combine"),
      format("The {} {}{}{}.", step.artifact ? "legaliser" : "combiner",
             !made.empty() ? format("turns {} into {}", subject.opcode, made)
             : cursor.state().has(step.instruction)
                 ? "rewrites the operands round " + subject.opcode
                 : format("folds {} away", subject.opcode),
             step.ruleNumber ? format(", by rule {}", *step.ruleNumber) : "",
             ruleOf(cursor.timeline(), cursor.index()).name.ends_with("executeMatchTable")
                 ? " of its table"
                 : inRule(cursor)),
      step.artifact ? "Legalising leaves extensions, truncations and merges behind, which LLVM "
                      "calls artifacts. Most of them cancel each other out."
                    : "");
}

template <> Narration narrate(const Cursor &cursor, const event::GiselLegalize &step) {
  const Subject subject(cursor, step.instruction);
  const trace::Legalization &how = step.legalization;
  if (step.failed)
    return subject.told("Cannot legalise " + subject.opcode,
                        format("The legaliser fails on {}. The target's rules say {}{}{}.",
                               subject.opcode, trace::spelling(how.action),
                               how.from.empty() ? "" : " for " + listed(how.from),
                               how.to.empty() ? "" : ", to " + listed(how.to)),
                        "An artifact, such as a G_UNMERGE_VALUES, is put by, as it may yet be "
                        "folded away. At any other instruction GlobalISel gives up.");
  const std::string made = outcomeOf(cursor, "");
  return subject.told(verbOf(how.action) + " " + subject.opcode,
                      format("{} {}{}{}.", capitalized(subject.opcode), predicateOf(how),
                             made.empty() ? "" : ", with " + made, inRule(cursor)),
                      backgroundOf(how.action));
}

template <> Narration narrate(const Cursor &cursor, const event::GiselBank &step) {
  const Subject subject(cursor, step.instruction);
  const Instruction *former =
      cursor.before().has(step.instruction) ? &cursor.before()[step.instruction] : nullptr;
  const auto chosen = std::ranges::find(step.mappings, true, &trace::BankMapping::chosen);
  const std::string banks = chosen != step.mappings.end() ? banksOf(*chosen, former) : "";
  const std::string made = outcomeOf(cursor, "");
  const bool greedy = !step.mappings.empty() && step.mappings.front().total;
  Narration told = subject.told(
      "Banks for " + subject.opcode,
      format("{} gets {}{}{}.", capitalized(subject.opcode),
             banks.empty() ? "its banks" : "the banks " + banks,
             step.mappings.size() > 1
                 ? format(", the cheapest of {} mappings", step.mappings.size())
                 : "",
             made.empty() ? "" : ", and is repaired with " + made),
      greedy ? ""
             : "In its fast mode the pass takes the target's default mapping, and weighs no other. "
               "-regbankselect-greedy makes it compare them.");
  for (const trace::BankMapping &mapping : step.mappings)
    told.details.push_back(
        {mapping.chosen ? "Chosen" : "Weighed",
         format("{}: costs {}{}", banksOf(mapping, former), mapping.cost,
                !mapping.total       ? ""
                : *mapping.total < 0 ? ", and its operands cannot be repaired"
                                     : format(", or {:.3g} with its repairs", *mapping.total))});
  return told;
}

template <> Narration narrate(const Cursor &cursor, const event::GiselSelect &step) {
  const Subject subject(cursor, step.instruction);
  const std::string made = outcomeOf(cursor, "");
  if (made.empty())
    return subject.told(
        "Select " + subject.opcode,
        cursor.state().has(step.instruction)
            ? format("{} stays, and its registers get classes.", capitalized(subject.opcode))
            : format("{} needs no instruction{}.", capitalized(subject.opcode), inRule(cursor)));
  return subject.told(titleOf(cursor, subject, "Select"),
                      format("{} is selected as {}{}.", capitalized(subject.opcode), made,
                             isFromTable(cursor.timeline(), cursor.index())
                                 ? ", by the table of patterns"
                                 : inRule(cursor)));
}

template <> Narration narrate(const Cursor &cursor, const event::GiselErase &step) {
  const Subject subject(cursor, step.instruction);
  return subject.told(
      "Erase " + subject.opcode,
      format(fmt::runtime(step.dead ? "{} is erased, as nothing uses it."
                                    : "{} only passes a value on, so it is erased."),
             capitalized(subject.opcode)));
}

template <> Narration narrate(const Cursor &cursor, const event::GiselFallback &step) {
  return Subject(cursor, step.instruction)
      .told("Fall back to the DAG", format("GlobalISel gives the function up: {}.", step.reason),
            "All that it has made is thrown away, and SelectionDAG starts again from the IR.");
}

template <> Narration narrate(const Cursor &cursor, const event::FastSelect &step) {
  const std::string made = outcomeOf(cursor, "no instruction");
  if (!step.instruction)
    return {"Take the arguments", format("FastISel takes the arguments with {}.", made)};
  const Subject ir(cursor, step.instruction);
  if (step.folded)
    return ir.told(
        "Fold a load",
        format("FastISel folds the load into its user, which becomes {}{}.", made, inRule(cursor)));
  return ir.told(titleOf(cursor, ir, "Select"),
                 format("FastISel selects the IR's {} as {}{}.", ir.opcode, made, inRule(cursor)));
}

template <> Narration narrate(const Cursor &cursor, const event::FastHandover &step) {
  using Extent = event::FastHandover::Extent;
  const Subject ir(cursor, step.instruction);
  return ir.told(
      "Hand over to the DAG",
      step.extent == Extent::Arguments
          ? "FastISel cannot take these arguments, and leaves them to a DAG."
      : step.extent == Extent::Call
          ? "FastISel cannot select this call. A DAG takes it, and FastISel goes on above."
          : format("FastISel cannot select this {}. A DAG takes it, and all of its block "
                   "that lies above.",
                   ir.opcode),
      "FastISel goes up each block, and knows only the common cases. It gives no reason "
      "for the rest.");
}

} // namespace cglens::analysis
