#include "engine/analysis/workbench/narrate_workbench.h"

#include "engine/analysis/flow/optional_work.h"
#include "engine/analysis/narration/wording.h"

#include <fmt/format.h>

#include <array>

namespace cglens::analysis {

using fmt::format;

std::string_view titleOf(trace::Utility utility) {
  constexpr std::array Titles{"Split the block",         "Split the edge",
                              "Split predecessors",      "Merge into the predecessor",
                              "Remove the successor",    "Delete the dead block",
                              "Fold single-entry PHIs",  "Delete dead PHIs",
                              "Replace the instruction", "Forward the load"};
  static_assert(Titles.size() == static_cast<std::size_t>(trace::Utility::Last) + 1);
  return Titles[static_cast<std::size_t>(utility)];
}

std::string describe(const trace::Experiment &experiment) {
  std::vector<std::string> clauses;
  if (!experiment.edits.empty())
    clauses.push_back("the workbench edits " + experiment.function);
  if (experiment.stopsAfterEdits)
    clauses.emplace_back("the run stops there");
  if (experiment.order)
    clauses.emplace_back(experiment.order->instructions.empty()
                             ? "the order of one DAG is forced"
                             : "the order of one region of machine code is forced");
  if (experiment.withoutLaterSchedulers)
    clauses.emplace_back("the schedulers after instruction selection are off");
  if (!experiment.llcFlags.empty())
    clauses.push_back("llc also has " + listed(experiment.llcFlags));
  for (const trace::Omission &omission : experiment.omissions)
    clauses.push_back(flow::describe(omission) + " is left out");
  return clauses.empty() ? "" : capitalized(sequence(clauses)) + ".";
}

template <>
Narration narrate(const replay::Cursor &cursor, const trace::event::WorkbenchUse &edit) {
  const std::string title(titleOf(edit.utility));
  if (edit.refusal.empty()) {
    Narration told = narrate(cursor, trace::event::Rewrite{edit.call});
    told.title = title;
    told.background =
        edit.utility == trace::Utility::RemoveSuccessor
            ? "An experiment. cglens rewrites the branch, and LLVM's removePredecessor updates the "
              "PHIs."
            : "An experiment: you asked for this edit, and LLVM's own utility made it.";
    return told;
  }
  const auto *own = cursor.index() > 0
                        ? cursor.timeline()[cursor.index() - 1].as<trace::event::EdgeRefusal>()
                        : nullptr;
  return {"Refused: " + title, own != nullptr ? narrate(cursor, *own).summary
                                              : format("Nothing is changed: {}.", edit.refusal)};
}

template <> Narration narrate(const replay::Cursor &cursor, const trace::event::LoadScan &scan) {
  constexpr std::array Titles{"Pass over", "Find the value at", "Stop at", "Give up at"};
  constexpr std::array Verdicts{
      "It cannot change what the load reads, so the scan goes on.",
      "It has the value that the load would read.",
      "It may write to the memory that the load reads, so nothing before it can be trusted.",
      "It lies past the scan's limit, which -available-load-scan-limit sets."};
  const auto verdict = static_cast<std::size_t>(scan.verdict);
  return {format("{} {}", Titles.at(verdict), cursor.state()[scan.instruction].opcode),
          format("The scan comes to {}. {}", cursor.names().text(scan.instruction),
                 Verdicts.at(verdict))};
}

} // namespace cglens::analysis
