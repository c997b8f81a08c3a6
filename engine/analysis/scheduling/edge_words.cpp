#include "engine/analysis/scheduling/edge_words.h"

namespace cglens::analysis {
namespace {

/// With its memory operands, as LLVM prints them after "::".
std::string accessOf(const replay::Cursor &cursor, const trace::Unit &unit) {
  const std::string text = unit.instruction ? cursor.names().text(unit.instruction) : "";
  const std::size_t at = text.find(" :: ");
  return cursor.names().unit(unit.number) + (at == std::string::npos ? "" : text.substr(at + 3));
}

} // namespace

std::string_view mutationOf(const trace::Region &region, const trace::Dependence &edge) {
  return edge.mutation > 0 && edge.mutation <= region.mutations.size()
             ? std::string_view(region.mutations[edge.mutation - 1])
             : "";
}

std::string whyEdge(const replay::Cursor &cursor, const trace::Unit &unit,
                    const trace::Dependence &edge) {
  static constexpr std::array Ties{
      "",
      "one is a call, which no access may cross",
      "one has side effects that LLVM does not model",
      "one is volatile or atomic",
      "one may raise a floating-point exception",
      "one has no memory operand, so nothing is known of what it touches",
      "they are of the same object, and are not known to lie apart in it",
      "their addresses do not tell them apart, and this scheduler asks no alias analysis",
      "the address of one is no value of the IR, so alias analysis cannot be asked",
      "alias analysis cannot tell them apart",
      "they may touch the same memory in different iterations",
      "what LLVM knew of them is unknown"};
  static_assert(Ties.size() == static_cast<std::size_t>(trace::MemoryTie::Last) + 1);
  const replay::ScheduleState &schedule = cursor.state().schedule;
  if (const std::string_view mutation = mutationOf(*schedule.region, edge); !mutation.empty())
    return fmt::format("It is added by {}.", mutation);
  if (edge.tie == trace::MemoryTie::None)
    return {};
  return fmt::format("{} stays before {}: {} (inferred).",
                     accessOf(cursor, *schedule.units[edge.unit]), accessOf(cursor, unit),
                     Ties.at(static_cast<std::size_t>(edge.tie)));
}

} // namespace cglens::analysis
