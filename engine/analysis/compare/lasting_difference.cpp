#include "engine/analysis/compare/lasting_difference.h"

#include "engine/analysis/compare/sequence_diff.h"
#include "engine/analysis/emission/assembly_diff.h"
#include "engine/analysis/why/parentage.h"
#include "engine/replay/ledger.h"

#include <unordered_set>

namespace cglens::analysis {
namespace {

using Instructions = std::unordered_set<trace::InstructionId>;
using Lines = std::vector<const CanonicalCode::Line *>;
using replay::Timeline;

/// Those that one side lacks. If there are none, those that differ in their operands.
std::array<Instructions, 2> differingInstructions(const AssemblyListing &a,
                                                  const AssemblyListing &b) {
  std::array<Instructions, 2> alone;
  std::array<Instructions, 2> edited;
  for (const LinePair &pair : pairLines(a, b)) {
    std::array<Instructions, 2> &all = pair.a && pair.b ? edited : alone;
    if (!pair.same && pair.a && a.lines[*pair.a].instruction)
      all[0].insert(a.lines[*pair.a].instruction);
    if (!pair.same && pair.b && b.lines[*pair.b].instruction)
      all[1].insert(b.lines[*pair.b].instruction);
  }
  return alone[0].empty() && alone[1].empty() ? edited : alone;
}

void addAncestors(Instructions &all, const Timeline &timeline) {
  const replay::Ledger &ledger = timeline.derived<replay::Ledger>();
  for (std::vector<trace::InstructionId> work(all.begin(), all.end()); !work.empty();) {
    const trace::InstructionId id = work.back();
    work.pop_back();
    const trace::Instruction &made = *ledger[id].versions.front().instruction;
    const trace::InstructionId parent = ledger[id].created() == 0 ? trace::InstructionId()
                                        : made.emittedFrom && !made.clonedFrom
                                            ? ledger.irOrigin(made)
                                            : parentOf(timeline, id).id;
    if (parent && all.insert(parent).second)
      work.push_back(parent);
  }
}

class Judge {
public:
  Judge(const Comparison &comparison, std::array<Instructions, 2> lasting)
      : comparison_(comparison), lasting_(std::move(lasting)) {}

  bool differsAt(StepPair steps) const {
    const std::array code{comparison_.codeAt(steps.a, true), comparison_.codeAt(steps.b, false)};
    const std::array<Lines, 2> lines = lastingLines(code);
    return !lines[0].empty() || !lines[1].empty();
  }

  std::array<Lines, 2> lastingLines(const std::array<CanonicalCode, 2> &code) const {
    std::array<std::vector<std::string_view>, 2> shapes;
    std::array<std::vector<bool>, 2> shared;
    for (const std::size_t side : {0, 1}) {
      for (const CanonicalCode::Line &line : code.at(side).lines())
        shapes.at(side).push_back(line.instruction ? std::string_view(line.shape) : "block");
      shared.at(side).resize(shapes.at(side).size());
    }
    // With the same shapes throughout, what is left to differ is which values they use.
    const bool alike = shapes[0] == shapes[1];
    for (const auto &[one, other] : commonLines(shapes[0], shapes[1]))
      shared[0][one] = shared[1][other] = !alike || code[0].lines()[one] == code[1].lines()[other];
    std::array<std::unordered_set<std::string_view>, 2> unshared;
    for (const std::size_t side : {0, 1})
      for (std::size_t index = 0; index < shapes.at(side).size(); ++index)
        if (!shared.at(side)[index])
          unshared.at(side).insert(shapes.at(side)[index]);

    std::array<Lines, 2> lines;
    for (const std::size_t side : {0, 1}) {
      // Of two lines that have changed places, either may be the one that is taken to have moved.
      const auto hasMoved = [&](std::size_t index) {
        return !alike && index < shapes.at(side).size() && !shared.at(side)[index] &&
               unshared.at(1 - side).contains(shapes.at(side)[index]);
      };
      const std::vector<CanonicalCode::Line> &all = code.at(side).lines();
      for (std::size_t index = 0; index < all.size(); ++index)
        if (lasting_.at(side).contains(all[index].instruction) &&
            (!shared.at(side)[index] || hasMoved(index - 1) || hasMoved(index + 1)))
          lines.at(side).push_back(&all[index]);
    }
    return lines;
  }

private:
  const Comparison &comparison_;
  std::array<Instructions, 2> lasting_;
};

} // namespace

std::optional<Difference> firstLastingDifference(const std::shared_ptr<const Timeline> &a,
                                                 const std::shared_ptr<const Timeline> &b) {
  if (a->function().assembly.empty() || b->function().assembly.empty())
    return std::nullopt;
  std::array<Instructions, 2> lasting =
      differingInstructions(a->derived<AssemblyListing>(), b->derived<AssemblyListing>());
  if (lasting[0].empty() && lasting[1].empty())
    return std::nullopt;
  addAncestors(lasting[0], *a);
  addAncestors(lasting[1], *b);

  const Comparison comparison(a, b, {.debug = true, .liveness = true});
  const Judge judge(comparison, std::move(lasting));
  const std::vector<StepPair> &passes = comparison.passes();
  if (!judge.differsAt(passes.back()))
    return Difference{passes.back(), a->pass(passes.back().a).name,
                      "The machine code of the lines that differ is the same to the end, so the "
                      "difference arises as they are printed."};
  auto pass = passes.end() - 1;
  while (pass != passes.begin() &&
         (!comparison.edits(pass[-1], *pass) || judge.differsAt(pass[-1])))
    --pass;

  const StepPair steps = pass == passes.begin()
                             ? StepPair()
                             : comparison.firstInside(pass[-1], *pass, [&](StepPair at) {
                                 return judge.differsAt(at);
                               });
  const std::array code{comparison.codeAt(steps.a, true), comparison.codeAt(steps.b, false)};
  const std::array<Lines, 2> lines = judge.lastingLines(code);
  return comparison.describe(steps, pass == passes.begin() || pass[-1].a != pass->a, lines[0],
                             lines[1]);
}

} // namespace cglens::analysis
