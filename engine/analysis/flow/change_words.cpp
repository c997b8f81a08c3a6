#include "engine/analysis/flow/change_words.h"

#include "engine/analysis/flow/slot_routes.h"
#include "engine/analysis/narration/wording.h"
#include "engine/analysis/registers/live_range.h"

namespace cglens::analysis::flow {

using fmt::format;

std::string briefly(const replay::Names &names, const trace::Instruction &instruction) {
  std::string text = names.text(instruction);
  for (const std::string_view end :
       {" :: ", ", implicit", " implicit", ", <regmask", ", debug-instr-number", ", !"})
    text.resize(std::min(text.size(), text.find(end)));
  for (const std::string_view flag :
       {"renamable ", "killed ", "dead ", "frame-setup ", "frame-destroy ", "nofpexcept ", "nuw ",
        "nsw ", "early-clobber "})
    for (std::size_t at = 0; (at = text.find(flag, at)) != std::string::npos;)
      text.erase(at, flag.size());
  for (std::size_t at = 0; (at = text.find("(tied-def")) != std::string::npos;)
    text.erase(at, std::min(text.find(')', at), text.size() - 1) + 1 - at);
  for (std::size_t at = 0; (at = text.find('%', at)) != std::string::npos; ++at)
    if (const std::size_t end = std::min(text.size(), text.find_first_of(", ", at)),
        colon = text.find(':', at);
        colon < end)
      text.erase(colon, end - colon);
  return text;
}

ChangeWords::ChangeWords(const replay::Timeline &timeline, const replay::State &before,
                         const replay::State &after)
    : timeline_(timeline), before_{before, {before, timeline.subtarget(before)}},
      after_{after, {after, timeline.subtarget(after)}} {}

std::string ChangeWords::Side::quote(trace::InstructionId id) const {
  return id.index() < state.instructions.size() ? "`" + briefly(names, state[id]) + "`"
                                                : "a value where paths meet";
}

std::string ChangeWords::Side::origins(const Supply &supply, bool withBlocks) const {
  std::vector<std::string> all;
  for (const Supply::Origin &origin : supply.origins | std::views::take(2)) {
    const std::string instruction =
        quote(origin.instruction) + (withBlocks && state.has(origin.instruction)
                                         ? " in " + names.block(state.blockOf(origin.instruction))
                                         : "");
    all.push_back(origin.kind == Supply::Origin::Kind::Result ? "the result of " + instruction
                  : origin.kind == Supply::Origin::Kind::Given
                      ? "what comes in " + names.physicalRegister(origin.reg)
                  : origin.kind == Supply::Origin::Kind::Clobbered
                      ? "what " + instruction + " clobbers"
                      : "an undefined value");
  }
  if (all.size() <= 1)
    return all.empty() ? "an undefined value" : all.front();
  return supply.origins.size() == 2 && all[0] != all[1]
             ? all[0] + " or " + all[1]
             : format("{} or {}", all[0], counted(supply.origins.size() - 1, "other value"));
}

std::string ChangeWords::Side::place(trace::InstructionId id, const Supply &supply) const {
  const std::optional<Value> reg =
      supply.operand ? valueOf(state[id].operands[*supply.operand]) : std::nullopt;
  return reg ? nameOf(*reg, state, names) : "its spill slot";
}

std::pair<std::string, std::string> ChangeWords::bothOrigins(const Change &change) const {
  const bool alike = before_.origins(change.before, false) == after_.origins(change.after, false);
  std::pair both(before_.origins(change.before, alike), after_.origins(change.after, alike));
  if (both.first == both.second)
    both.first += change.before.origins == change.after.origins
                      ? ", but another part of that, or by another path"
                      : ", but another such";
  return both;
}

std::string ChangeWords::ofVariable(const Change &change) const {
  const trace::Variable &variable = timeline_.function().variables[change.variable.index()];
  const std::string name = "`" + variable.name + "`";
  const trace::Instruction &instruction = after_.state[change.instruction];
  const trace::DebugValue value =
      instruction.debugValue ? *instruction.debugValue : trace::DebugValue();
  if (change.kind == Change::Kind::Fragment) {
    const trace::Fragment part = value.fragment.value_or(trace::Fragment());
    return format("A debug value describes bits {} to {} of {}, which has only {}.", part.offset,
                  part.offset + part.bits - 1, name, variable.bits);
  }
  if (change.kind == Change::Kind::Outlasted)
    return format(
        "{} is still said to be in its spill slot after {} has stored another value there.", name,
        after_.quote(change.other));
  const auto [was, now] = bothOrigins(change);
  const Locations &locations = timeline_.derived<Locations>();
  const bool inSlot = change.after.operand && slotOf(instruction, *change.after.operand, locations);
  // With no more than its argument, the expression does nothing.
  const std::string claim =
      format("{} is said to {}", name,
             withoutRoutes(instruction, locations).size() > 2 ? "follow from" : "be");
  if (instruction.opcode == "DBG_INSTR_REF")
    return format("{} {}. Its debug value named {}.", claim, now,
                  change.before.origins.empty() ? "another value" : was);
  const std::string place =
      format("{}{} {}", claim, claim.ends_with("be") ? " in" : "",
             inSlot ? "a spill slot" : after_.place(change.instruction, change.after));
  if (change.kind == Change::Kind::Overwritten)
    return format("{}, which held {}. Now {} overwrites that first.", place, was,
                  after_.quote(change.other));
  return format("{}, which holds {}. {} {}.", place, now,
                change.former ? "Its debug value named" : "Its debug values named only", was);
}

std::string ChangeWords::summaryOf(const Change &change) const {
  using Kind = Change::Kind;
  if (change.variable)
    return ofVariable(change);
  if (change.kind == Kind::Erased)
    return before_.quote(change.former) + " is erased, and nothing is seen to do its work.";
  const std::string instruction = after_.quote(change.instruction);
  const auto [was, now] = bothOrigins(change);
  switch (change.kind) {
  case Kind::Overwritten:
    return format("{} read {} in {}. Now {} overwrites that first.", instruction, was,
                  after_.place(change.instruction, change.after), after_.quote(change.other));
  case Kind::Rewritten:
    return format("{} has become {}.", before_.quote(change.former), instruction);
  case Kind::Replaced:
    return format("{} takes the place of {}.", instruction, before_.quote(change.former));
  case Kind::Order:
    return format("{} now comes before {}, and {}.", instruction, after_.quote(change.other),
                  change.verdict == Verdict::Wrong ? "their order matters"
                                                   : "they may reach the same memory");
  case Kind::Added:
    return instruction + " is new.";
  case Kind::Target:
    return format("{} was {}, which led elsewhere.", instruction, before_.quote(change.former));
  default:
    if (change.before.origins.empty() && !change.before.operand)
      return format("{} finds {} in {}, which {} did not read.", instruction, now,
                    after_.place(change.instruction, change.after), before_.quote(change.former));
    return format("{} finds {} in {}, where it found {}.", instruction, now,
                  after_.place(change.instruction, change.after), was);
  }
}

} // namespace cglens::analysis::flow
