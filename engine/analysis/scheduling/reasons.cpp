#include "engine/analysis/scheduling/reasons.h"

#include <fmt/format.h>

#include <array>

namespace cglens::analysis {
namespace {

template <class Enum, class Entry, std::size_t Size>
const Entry &entry(const std::array<Entry, Size> &table, Enum value) {
  static_assert(Size == static_cast<std::size_t>(Enum::Last) + 1);
  return table[static_cast<std::size_t>(value)];
}

} // namespace

const ReasonText &textOf(trace::Reason reason) {
  static constexpr auto Texts = std::to_array<ReasonText>({
      {"of a criterion that cglens could not work out", ""},
      {"no other unit is ready", ""},
      {"it is the scheduler's way round a live register", ""},
      {"it became ready last, and this scheduler takes the top of a stack", ""},
      {"it keeps a physical register's live range short", "bias"},
      {"it does less to push register pressure over the limit", "excess"},
      {"it does less to raise the region's critical register pressure", "increase"},
      {"it stalls less", "stall"},
      {"it continues a cluster", ""},
      {"fewer of its weak edges are unmet", "weak edges"},
      {"it does less to raise the highest register pressure so far", "increase"},
      {"it uses less of the critical resource", "use"},
      {"it uses more of a resource that is in demand", "use"},
      {"its result is needed sooner from the bottom", "height"},
      {"it ends a longer path from the top", "depth"},
      {"its operands are ready sooner", "depth"},
      {"it starts a longer path to the end", "height"},
      {"nothing else differs, so the original order stands", "number"},
      {"nothing favours the top's candidate, so the bottom's stands", ""},
      {"it is marked to go as low as it can", ""},
      {"it is marked to go as high as it can", ""},
      {"it is later in the source, or has no place there", "order"},
      {"the other would bring register pressure to its limit", ""},
      {"it adds less to the register classes that are full", "change"},
      {"it belongs next to its uses, to be coalesced", ""},
      {"more of its operands are live already", "live operands"},
      {"it can go sooner from the bottom without a wait", "height"},
      {"it ends a longer path from the top", "depth"},
      {"its latency is shorter", "latency"},
      {"it defines a physical register, and so belongs next to its use", ""},
      {"it needs fewer registers", "Sethi–Ullman number"},
      {"its user was picked more recently", "user's height"},
      {"it brings fewer registers alive", "operands"},
      {"nothing else differs, and it became ready first", "place in the queue"},
      {"it starts a longer path to the end", "height"},
      {"more units wait for it alone", "units"},
      {"the target scores it higher", "score"},
      {"it fits the decoder group better", "cost"},
      {"you chose it", ""},
      {"it is earlier in the source", "order"},
      {"it leaves fewer values live", "live values"},
      {"the exact search put it here", ""},
      {"LLVM's own order has it next", ""},
  });
  return entry(Texts, reason);
}

std::string_view nameOf(trace::LatencySource source) { return spelling(source); }

std::string_view meaningOf(trace::LatencySource source) {
  return entry(std::array{"fixed by its kind", "from the itinerary", "from the machine model",
                          "LLVM's default", "forced by the scheduler", "adjusted by the target",
                          "less one for a live-out copy", "changed in the lab",
                          "from a source that this cglens does not know"},
               source);
}

std::string_view nameOf(trace::Preference preference) {
  return entry(std::array{"none", "source", "register-pressure", "hybrid", "ilp", "vliw", "fast",
                          "linearize"},
               preference);
}

std::vector<std::string> flagsOf(const trace::Unit &unit) {
  std::vector<std::string> flags;
  for (const auto &[flag, name] : {std::pair{trace::Unit::Call, "call"},
                                   {trace::Unit::TwoAddress, "two-address"},
                                   {trace::Unit::Commutable, "commutable"},
                                   {trace::Unit::PhysicalDefs, "physical-defs"},
                                   {trace::Unit::PhysicalClobbers, "physical-clobbers"}})
    if ((unit.flags & flag) != 0)
      flags.emplace_back(name);
  return flags;
}

std::string valuesOf(const trace::Comparison &comparison) {
  const std::string_view measure = textOf(comparison.reason).measure;
  return measure.empty() ? ""
                         : fmt::format("{} {} against {}", measure, comparison.winnerValue,
                                       comparison.loserValue);
}

std::string explain(const trace::Waiting &waiting) {
  if (waiting.obstacle == trace::Obstacle::Latency)
    return fmt::format("ready at cycle {}", waiting.readyCycle);
  if (waiting.obstacle == trace::Obstacle::Unknown)
    return "for a cause that this cglens does not know";
  if (waiting.obstacle == trace::Obstacle::Hazard)
    return "a hazard in this cycle" +
           (waiting.resource.empty() ? "" : ", on " + waiting.resource + " (inferred)");
  return fmt::format("{}{} is live", waiting.reg.starts_with('$') ? "" : "a ",
                     waiting.reg.empty() ? "physical register" : waiting.reg);
}

const trace::Comparison *decidingComparison(const trace::event::SchedPick &pick) {
  const auto last =
      std::find_if(pick.comparisons.rbegin(), pick.comparisons.rend(),
                   [&](const trace::Comparison &one) { return one.winner == pick.unit; });
  return last != pick.comparisons.rend() && last->reason == pick.reason ? &*last : nullptr;
}

} // namespace cglens::analysis
