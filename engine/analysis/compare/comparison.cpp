#include "engine/analysis/compare/comparison.h"

#include "engine/analysis/narration/wording.h"
#include "engine/replay/names.h"

#include <fmt/format.h>

#include <ranges>
#include <set>
#include <utility>

namespace cglens::analysis {
namespace {

using replay::StepIndex;
using replay::Timeline;

/// The longest common subsequence of the passes. Another LLVM may keep only a pass's name, or only
/// its title.
std::vector<StepPair> align(const Timeline &a, const Timeline &b) {
  const std::vector<StepIndex> left = a.children(std::nullopt);
  const std::vector<StepIndex> right = b.children(std::nullopt);
  std::vector<StepPair> pairs;
  const auto same = [&](std::size_t i, std::size_t j) {
    return a.pass(left[i]).name == b.pass(right[j]).name ||
           a.pass(left[i]).title == b.pass(right[j]).title;
  };
  while (pairs.size() < std::min(left.size(), right.size()) && same(pairs.size(), pairs.size()))
    pairs.push_back({left[pairs.size()], right[pairs.size()]});

  const std::size_t start = pairs.size();
  std::vector lengths(left.size() - start + 1,
                      std::vector<std::uint32_t>(right.size() - start + 1));
  const auto length = [&](std::size_t i, std::size_t j) -> std::uint32_t & {
    return lengths[i - start][j - start];
  };
  for (std::size_t i = left.size(); i-- > start;)
    for (std::size_t j = right.size(); j-- > start;)
      length(i, j) =
          same(i, j) ? length(i + 1, j + 1) + 1 : std::max(length(i + 1, j), length(i, j + 1));
  StepPair at = pairs.empty() ? StepPair() : pairs.back();
  for (std::size_t i = start, j = start; i < left.size() || j < right.size(); pairs.push_back(at))
    if (i < left.size() && j < right.size() && same(i, j))
      at = {left[i++], right[j++]};
    else if (j == right.size() || (i < left.size() && length(i + 1, j) >= length(i, j + 1)))
      at.a = left[i++];
    else
      at.b = right[j++];
  return pairs;
}

/// The steps after `before`, up to and with `after`, that change the code.
std::vector<StepIndex> editsOf(const Timeline &timeline, StepIndex before, StepIndex after,
                               Leniency leniency) {
  std::vector<StepIndex> edits;
  for (StepIndex index = before + 1; index <= after; ++index)
    if (timeline[index].code &&
        !(leniency.debug && timeline[index].as<trace::event::SchedDebugValue>() != nullptr))
      edits.push_back(index);
  return edits;
}

std::multiset<std::string> shapesOfDifference(const CanonicalCode &a, const CanonicalCode &b) {
  std::multiset<std::string> shapes;
  for (const CanonicalCode::Line *line : a.linesNotIn(b))
    shapes.insert("a" + line->shape);
  for (const CanonicalCode::Line *line : b.linesNotIn(a))
    shapes.insert("b" + line->shape);
  return shapes;
}

std::string quote(const Timeline &timeline, StepIndex step,
                  const std::vector<const CanonicalCode::Line *> &lines) {
  if (lines.empty())
    return "nothing in its place";
  const replay::State state = timeline.stateAfter(step);
  const replay::Names names(state, timeline.subtarget(state));
  const CanonicalCode::Line &line = *lines.front();
  const trace::Block &header = *state[line.block].header;
  const std::string more =
      lines.size() > 1 ? fmt::format(" and {}", counted(lines.size() - 1, "more line")) : "";
  if (line.instruction)
    return fmt::format("'{}' in {}{}", names.text(line.instruction), names.block(line.block), more);
  return fmt::format("{} with successors [{}] and live-ins [{}]{}", names.block(line.block),
                     names.successors(header), names.liveIns(header), more);
}

} // namespace

Comparison::Comparison(std::shared_ptr<const Timeline> a, std::shared_ptr<const Timeline> b,
                       Leniency leniency)
    : a_(std::move(a)), b_(std::move(b)), leniency_(leniency), passes_(align(*a_, *b_)) {}

CanonicalCode Comparison::codeAt(StepIndex step, bool ofA) const {
  const Timeline &timeline = ofA ? *a_ : *b_;
  return {timeline, timeline.stateAfter(step), leniency_};
}

bool Comparison::edits(StepPair before, StepPair after) const {
  return !editsOf(*a_, before.a, after.a, leniency_).empty() ||
         !editsOf(*b_, before.b, after.b, leniency_).empty();
}

StepPair Comparison::firstInside(StepPair before, StepPair after,
                                 const std::function<bool(StepPair)> &differs) const {
  const std::vector<StepIndex> left = editsOf(*a_, before.a, after.a, leniency_);
  const std::vector<StepIndex> right = editsOf(*b_, before.b, after.b, leniency_);
  // A run that has no edits left stands at the end of its pass.
  const auto pairAt = [&](std::size_t index) {
    return StepPair{index < left.size() ? left[index] : after.a,
                    index < right.size() ? right[index] : after.b};
  };
  const auto indices = std::views::iota(std::size_t{0}, std::max(left.size(), right.size()));
  const auto first = std::ranges::partition_point(
      indices, [&](std::size_t index) { return !differs(pairAt(index)); });
  return first == indices.end() ? after : pairAt(*first);
}

Difference Comparison::describe(StepPair steps, bool byA) const {
  const CanonicalCode left = codeAt(steps.a, true);
  const CanonicalCode right = codeAt(steps.b, false);
  return describe(steps, byA, left.linesNotIn(right), right.linesNotIn(left));
}

Difference Comparison::describe(StepPair steps, bool byA,
                                const std::vector<const CanonicalCode::Line *> &onlyA,
                                const std::vector<const CanonicalCode::Line *> &onlyB) const {
  const auto idsOf = [](const std::vector<const CanonicalCode::Line *> &lines) {
    std::vector<trace::InstructionId> ids;
    for (const CanonicalCode::Line *line : lines)
      if (line->instruction)
        ids.push_back(line->instruction);
    return ids;
  };
  const std::string a = "A has " + quote(*a_, steps.a, onlyA);
  const std::string b = "B has " + quote(*b_, steps.b, onlyB);
  return {steps,
          (byA ? a_->pass(steps.a) : b_->pass(steps.b)).name,
          onlyA.empty() ? b + "; " + a + "." : a + "; " + b + ".",
          {idsOf(onlyA), idsOf(onlyB)}};
}

std::vector<Difference> Comparison::differences(std::size_t most) const {
  std::vector<Difference> found;
  const auto differs = [&](StepPair at) { return codeAt(at.a, true) != codeAt(at.b, false); };
  CanonicalCode left = codeAt(0, true);
  CanonicalCode right = codeAt(0, false);
  std::multiset<std::string> standing = shapesOfDifference(left, right);
  if (!standing.empty())
    found.push_back(describe({}, true));
  for (auto pass = passes_.begin() + 1; pass != passes_.end() && found.size() < most; ++pass) {
    const bool inA = !editsOf(*a_, pass[-1].a, pass->a, leniency_).empty();
    const bool inB = !editsOf(*b_, pass[-1].b, pass->b, leniency_).empty();
    if (inA)
      left = codeAt(pass->a, true);
    if (inB)
      right = codeAt(pass->b, false);
    if (!inA && !inB)
      continue;
    const std::multiset<std::string> former =
        std::exchange(standing, shapesOfDifference(left, right));
    if (!standing.empty() && standing != former)
      found.push_back(
          describe(former.empty() ? firstInside(pass[-1], *pass, differs) : *pass, inA));
  }
  return found;
}

} // namespace cglens::analysis
