#include "engine/analysis/reasons.h"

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
      {"unknown", "of a criterion that cglens could not work out", ""},
      {"only-ready", "no other unit is ready", ""},
      {"way-out", "it is the scheduler's way round a live register", ""},
      {"last-released", "it became ready last, and this scheduler takes the top of a stack", ""},
      {"phys-reg", "it keeps a physical register's live range short", "bias"},
      {"reg-excess", "it does less to push register pressure over the limit", "excess"},
      {"reg-critical", "it does less to raise the region's critical register pressure", "increase"},
      {"stall", "it stalls less", "stall"},
      {"cluster", "it continues a cluster", ""},
      {"weak", "fewer of its weak edges are unmet", "weak edges"},
      {"reg-max", "it does less to raise the highest register pressure so far", "increase"},
      {"resource-reduce", "it uses less of the critical resource", "use"},
      {"resource-demand", "it uses more of a resource that is in demand", "use"},
      {"bot-height-reduce", "its result is needed sooner from the bottom", "height"},
      {"bot-path-reduce", "it ends a longer path from the top", "depth"},
      {"top-depth-reduce", "its operands are ready sooner", "depth"},
      {"top-path-reduce", "it starts a longer path to the end", "height"},
      {"node-order", "nothing else differs, so the original order stands", "number"},
      {"bottom-first", "nothing favours the top's candidate, so the bottom's stands", ""},
      {"schedule-low", "it is marked to go as low as it can", ""},
      {"schedule-high", "it is marked to go as high as it can", ""},
      {"source-order", "it is later in the source, or has no place there", "order"},
      {"high-pressure", "the other would bring register pressure to its limit", ""},
      {"pressure-change", "it adds less to the register classes that are full", "change"},
      {"coalescing", "it belongs next to its uses, to be coalesced", ""},
      {"live-uses", "more of its operands are live already", "live operands"},
      {"height", "it can go sooner from the bottom without a wait", "height"},
      {"depth", "it ends a longer path from the top", "depth"},
      {"latency", "its latency is shorter", "latency"},
      {"phys-reg-def", "it defines a physical register, and so belongs next to its use", ""},
      {"sethi-ullman", "it needs fewer registers", "Sethi–Ullman number"},
      {"closest-use", "its user was picked more recently", "user's height"},
      {"operands", "it brings fewer registers alive", "operands"},
      {"queue-order", "nothing else differs, and it became ready first", "place in the queue"},
      {"critical-path", "it starts a longer path to the end", "height"},
      {"unblocks", "more units wait for it alone", "units"},
      {"cost", "the target scores it higher", "score"},
      {"grouping", "it fits the decoder group better", "cost"},
      {"by-hand", "you chose it", ""},
      {"earlier-in-source", "it is earlier in the source", "order"},
      {"fewer-live", "it leaves fewer values live", "live values"},
      {"searched", "the exact search put it here", ""},
  });
  return entry(Texts, reason);
}

std::string_view nameOf(trace::LatencySource source) {
  return entry(std::array{"fixed", "itinerary", "machine-model", "default", "forced",
                          "target-adjustment", "live-out-discount", "experiment"},
               source);
}

std::string_view meaningOf(trace::LatencySource source) {
  return entry(std::array{"fixed by its kind", "from the itinerary", "from the machine model",
                          "LLVM's default", "forced by the scheduler", "adjusted by the target",
                          "less one for a live-out copy", "changed in the lab"},
               source);
}

std::string_view nameOf(trace::Obstacle obstacle) {
  return entry(std::array{"latency", "hazard", "live-register"}, obstacle);
}

std::string_view nameOf(trace::Preference preference) {
  return entry(std::array{"none", "source", "register-pressure", "hybrid", "ilp", "vliw", "fast",
                          "linearize"},
               preference);
}

std::string_view nameOf(trace::event::Phase phase) {
  return entry(
      std::array{"build", "combine", "legalize-types", "legalize-vectors", "legalize", "select"},
      phase);
}

std::string_view nameOf(trace::event::Placement placement) {
  return entry(std::array{"byval-parameter", "after-node", "source-order", "before-terminator"},
               placement);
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
  if (waiting.obstacle == trace::Obstacle::Hazard)
    return "a hazard in this cycle";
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
