#include "engine/lab/registers/narrate_moves.h"

#include "engine/analysis/narration/wording.h"

#include <fmt/format.h>

namespace cglens::lab {

namespace {

using analysis::counted;

std::string listOf(const std::vector<std::size_t> &ranges, const InterferenceGraph &graph,
                   const Naming &names) {
  std::vector<std::string> all;
  all.reserve(ranges.size());
  for (const std::size_t range : ranges)
    all.push_back(names.range(graph.ranges[range].reg));
  return analysis::listed(all);
}

std::string priceOf(const Range &range) {
  return fmt::format("That takes {} and {}, at a cost of {}.", counted(range.defs, "store"),
                     counted(range.uses, "reload"), spellCost(range.cost));
}

std::string whyRisked(const Move &move, const Range &range, std::size_t registers) {
  if (registers == 0)
    return "It may use none of the registers, so it is taken out of the others' way.";
  return fmt::format("No range that is left is sure of a register. This one is the cheapest to "
                     "spill for what it frees: a cost of {} over {}{}. It goes on the stack all "
                     "the same, as its neighbours may come to share registers.",
                     spellCost(range.cost), counted(move.degree, "neighbour"),
                     range.tiny ? "" : ", not counting ranges that are too short to be worth it");
}

std::string whySpilled(Method method, std::size_t registers) {
  if (method == Method::ByHand)
    return "It lives in memory.";
  if (registers == 0)
    return "It may use none of the registers.";
  return method == Method::ChaitinBriggs
             ? "It comes off the stack, and its neighbours have taken every register that it may "
               "use."
             : "Every register that it may use is held, and no holder ends later than it does.";
}

std::string whyAssigned(Method method) {
  if (method == Method::ByHand)
    return "No neighbour has that register.";
  return method == Method::ChaitinBriggs
             ? "It comes off the stack, and takes the first register that it may use and no "
               "neighbour has."
             : "It begins next, and takes the first register that it may use and no open interval "
               "holds.";
}

} // namespace

std::string_view titleOf(Method method) {
  return std::array{"By hand", "Chaitin-Briggs", "Linear scan"}.at(
      static_cast<std::size_t>(method));
}

std::string spellCost(double cost) {
  return cost < 1                                 ? fmt::format("{:.2g}", cost)
         : cost < 100 && cost != std::round(cost) ? fmt::format("{:.1f}", cost)
         : cost < 1e7                             ? fmt::format("{:.0f}", cost)
                                                  : fmt::format("{:.2e}", cost);
}

analysis::Narration narrate(const Move &move, Method method, const Colouring &after,
                            const Naming &names) {
  const InterferenceGraph &graph = after.graph();
  const Range &range = graph.ranges[move.range];
  const std::string name = names.range(range.reg);
  const std::size_t registers = after.usableBy(move.range).size();
  const std::string opening =
      move.expired.empty() ? ""
                           : listOf(move.expired, graph, names) +
                                 (move.expired.size() == 1 ? " has ended. " : " have ended. ");
  switch (move.kind) {
  case Move::Kind::Simplify:
    return {"Set " + name + " aside",
            fmt::format("It has {} left in the graph and may use {}, so one will be free whatever "
                        "they take. It goes on the stack.",
                        counted(move.degree, "neighbour"), counted(registers, "register"))};
  case Move::Kind::Risk:
    return {"Risk " + name, whyRisked(move, range, registers)};
  case Move::Kind::Assign:
    return {name + " takes " + names.physical(after.choiceOf(move.range)->reg),
            opening + whyAssigned(method)};
  case Move::Kind::Spill:
    return {"Spill " + name, opening + whySpilled(method, registers) + " " + priceOf(range)};
  case Move::Kind::Displace:
    return {"Spill " + name,
            fmt::format("{}{} begins next, and finds no register free. {} ends later, so it gives "
                        "its own up. {}",
                        opening, names.range(graph.ranges[move.other].reg), name, priceOf(range))};
  case Move::Kind::Clear:
    break;
  }
  return {"Clear " + name, "It has no place again."};
}

std::string explain(const Clash &clash, std::size_t range, Colour colour,
                    const InterferenceGraph &graph, const Naming &names) {
  const std::string refusal = fmt::format(
      "{} cannot have {}: ", names.range(graph.ranges[range].reg),
      names.physical(clash.choice != nullptr ? clash.choice->reg : graph.colours[colour]));
  if (clash.kind == Clash::Kind::NotInClass)
    return refusal + "its instructions cannot use that register, or it needs more than are left "
                     "from there on.";
  if (clash.kind == Clash::Kind::Neighbour)
    return refusal + "it is live together with " + listOf(clash.holders, graph, names) +
           (clash.holders.size() == 1 ? ", which has it." : ", which have it.");
  const std::string place =
      clash.choice->at ? names.instruction(clash.choice->at) : "the start of a block";
  return refusal + (clash.choice->obstacle == trace::Hindrance::Call
                        ? "it is live across " + place + ", which may overwrite that register."
                        : "the code itself uses that register from " + place + ".");
}

} // namespace cglens::lab
