#include "engine/analysis/variables/debug_outline.h"

#include <set>

namespace cglens::analysis {
namespace {

using trace::Fragment;

/// Each as its first bit and the one past its last. A value for the whole variable is {0, 0}.
using Extents = std::set<std::pair<std::uint64_t, std::uint64_t>>;

void cut(std::vector<Piece> &pieces, trace::VariableId id, std::uint64_t bits, Extents extents) {
  if (extents.erase({0, 0}) > 0 && !extents.empty())
    extents.emplace(0, bits);
  std::set<std::uint64_t> edges;
  for (const auto &[begin, end] : extents)
    edges.insert({begin, end});

  const std::size_t first = pieces.size();
  double total = 0;
  for (auto edge = edges.begin(); edge != edges.end() && std::next(edge) != edges.end(); ++edge)
    if (std::ranges::any_of(
            extents, [&](const auto &one) { return one.first <= *edge && *edge < one.second; })) {
      const Fragment fragment{*edge, *std::next(edge) - *edge};
      total += pieces.emplace_back(Piece{id, fragment, static_cast<double>(fragment.bits)}).share;
    }
  for (Piece &piece : std::span(pieces).subspan(first))
    piece.share /= total;
  if (pieces.size() == first)
    pieces.push_back({id});
}

} // namespace

bool overlap(const std::optional<Fragment> &one, const std::optional<Fragment> &other) {
  return !one || !other ||
         (one->offset < other->offset + other->bits && other->offset < one->offset + one->bits);
}

DebugOutline::DebugOutline(const replay::Timeline &timeline) {
  const trace::FunctionTrace &function = timeline.function();
  std::vector<Extents> extents(function.variables.size());
  const auto note = [&](const trace::DebugValue &value) {
    const Fragment fragment = value.fragment.value_or(Fragment());
    extents[value.variable.index()].emplace(fragment.offset, fragment.offset + fragment.bits);
  };
  for (const trace::FrameVariable &one : function.frameVariables)
    note(one.value);

  for (replay::StepIndex index = 0; index < timeline.size(); ++index) {
    const trace::Step &step = timeline[index];
    if (step.code)
      for (const trace::Instruction &version : step.code->instructions)
        if (version.debugValue)
          note(*version.debugValue);
    const std::string_view pass =
        step.as<trace::event::Pass>() != nullptr ? std::string_view(timeline.pass(index).name) : "";
    if (pass == "livedebugvars") {
      setAside = std::min(setAside, timeline.first(index));
      putBack = SIZE_MAX;
    } else if (pass == "virtregrewriter") {
      putBack = index;
    } else if (pass == "livedebugvalues") {
      propagated = std::min(propagated, index);
    } else if (step.as<trace::event::DebugHistory>() != nullptr && propagated > index) {
      propagated = 0; // The input was past it, or this pipeline has none.
    }
  }

  for (std::size_t index = 0; index < extents.size(); ++index) {
    firstPiece.push_back(std::ssize(pieces));
    cut(pieces, trace::VariableId(index), function.variables[index].bits,
        std::move(extents[index]));
  }
  firstPiece.push_back(std::ssize(pieces));
  for (const auto &[from, to] : function.substitutions)
    substitutions.emplace(from, to);
  for (const auto &[number, block] : function.phiPositions)
    phis.emplace(number, block);
}

} // namespace cglens::analysis
