#include "engine/analysis/variables/ranges.h"

#include "engine/analysis/variables/places.h"

namespace cglens::analysis {

VariableRanges::VariableRanges(const replay::Timeline &timeline, const replay::State &state)
    : code_(timeline, state), binder_(code_), scopes_(code_),
      values_(timeline.function().variables.size()), calculator_(code_, binder_),
      histories_(isFinal() ? historiesOf(code_, binder_) : std::vector<History>(values_.size())),
      known_(values_.size(), isFinal()), availability_(code_, binder_, histories_),
      entries_(dwarfEntriesOf(code_, scopes_, histories_)),
      names_(state, timeline.subtarget(state)) {
  for (const Position value : code_.values())
    values_[debugValueAt(code_, value).variable.index()].push_back(value);
}

const History &VariableRanges::historyOf(trace::VariableId variable) const {
  if (!known_[variable.index()])
    histories_[variable.index()] = calculator_.historyOf(variable, valuesOf(variable));
  known_[variable.index()] = true;
  return histories_[variable.index()];
}

Status VariableRanges::statusOf(const Piece &piece, Spot spot) const {
  historyOf(piece.variable); // Availability reads it.
  return availability_.at(code_.outline().indexOf(piece), spot);
}

Part VariableRanges::partOf(const Entry &entry) const {
  return Places(code_, names_).describe(entry);
}

std::vector<Part> VariableRanges::slotsOf(trace::VariableId variable) const {
  const replay::State &state = code_.state();
  std::vector<Part> parts;
  if (state.level == trace::Level::Machine)
    for (const trace::FrameVariable &one :
         isFinal() ? state.history->frameVariables : code_.timeline().function().frameVariables)
      if (one.value.variable == variable)
        parts.push_back(Places(code_, names_).describe(one));
  return parts;
}

Range VariableRanges::rangeOf(const History &history, const Entry &entry) const {
  Range range{.parts = {partOf(entry)},
              .stretch = {entry.at + (entry.at == entry.value ? 0 : 1), code_.size()},
              .reason = entry.reason,
              .opener = entry.value,
              .inferred = isReference(code_[entry.value])};
  if (entry.end) {
    const Entry &end = history[*entry.end];
    range.closer = end.isClobber() ? end.at : end.value;
    // An instruction that clobbers a register still sees the value in it.
    range.stretch.end = end.at + (end.at == end.value ? 0 : 1);
  }
  if (entry.reason == EndReason::Clobber || entry.reason == EndReason::CallClobber)
    range.clobbered = nameOf(entry.clobbered, code_.state(), names_);
  return range;
}

Range VariableRanges::rangeOf(trace::VariableId variable, const DwarfEntry &entry) const {
  Range range = entry.ended != nullptr
                    ? rangeOf(histories_[variable.index()], *entry.ended)
                    : Range{.reason = entry.single              ? EndReason::ScopeEnd
                                      : entry.closer != Nowhere ? EndReason::OtherFragment
                                                                : EndReason::FunctionEnd,
                            .closer = entry.closer};
  range.parts = slotsOf(variable);
  for (const Entry *part : entry.parts)
    range.parts.push_back(partOf(*part));
  if (range.parts.empty())
    range.parts.push_back({.location = "an entry with no location"});
  range.opener = entry.parts.empty() ? Nowhere : entry.parts.front()->value;
  range.stretch = entry.stretch;
  range.bytes = entry.bytes;
  return range;
}

std::vector<Range> VariableRanges::of(trace::VariableId variable) const {
  std::vector<Range> ranges;
  if (isFinal()) {
    for (const DwarfEntry &entry : entriesOf(variable))
      ranges.push_back(rangeOf(variable, entry));
    return ranges;
  }
  const auto throughout = [&](const std::vector<Part> &parts, Position opener) {
    for (const Stretch stretch :
         scopes_.visible(code_.timeline().function().variables[variable.index()].scope))
      ranges.push_back({parts, stretch, EndReason::ScopeEnd, opener});
  };
  if (const std::vector<Part> slots = slotsOf(variable); !slots.empty())
    throughout(slots, Nowhere);
  const History &history = historyOf(variable);
  for (const Entry &entry : history)
    if (entry.hasLocation() && code_[entry.value].opcode == "#dbg_declare")
      throughout({partOf(entry)}, entry.value);
    else if (entry.hasLocation())
      ranges.push_back(rangeOf(history, entry));
  return ranges;
}

std::vector<Range> VariableRanges::carried(const Piece &piece) const {
  std::vector<Range> ranges;
  const std::size_t index = code_.outline().indexOf(piece);
  const auto scope =
      scopes_.visible(code_.timeline().function().variables[piece.variable.index()].scope);
  if (code_.isPropagated() || scope.empty() || code_.size() == 0 ||
      availability_.valuesOf(index).empty())
    return ranges;
  for (std::uint32_t block = code_.blockAt(scope.front().begin);
       block <= code_.blockAt(scope.back().end - 1); ++block) {
    const Status status = statusOf(piece, Spot::startOf(code_, block));
    const LinearCode::Block &within = code_.blocks()[block];
    if (status.kind != Status::Kind::Covered || status.value == Nowhere ||
        within.begin == within.end)
      continue;
    Range range{
        .parts = {partOf(
            {status.value, status.value,
             binder_.placesOf(status.value, code_.blocks()[code_.blockAt(status.value)].end - 1)})},
        .stretch = {within.begin, within.end},
        .reason = EndReason::BlockEnd,
        .opener = status.value,
        .closer = within.end - 1,
        .inferred = true};
    if (const Position end = availability_.endOfCarried(index, block); end != Nowhere) {
      range.closer = end;
      range.stretch.end = code_[end].debugValue ? end : end + 1;
      range.reason = !code_[end].debugValue    ? EndReason::Clobber
                     : isUndefined(code_[end]) ? EndReason::Undefined
                                               : EndReason::LaterValue;
      if (range.reason == EndReason::Clobber)
        range.clobbered = range.parts.front().location;
    }
    if (range.stretch.begin < range.stretch.end)
      ranges.push_back(std::move(range));
  }
  return ranges;
}

std::vector<Range> VariableRanges::inDag(trace::VariableId variable) const {
  using Standing = trace::DagValue::Standing;
  std::vector<Range> ranges;
  if (!isInDag(code_.timeline(), code_.state()))
    return ranges;
  const replay::DagState &dag = code_.state().dag;
  for (const trace::DagValue *value : dag.values) {
    if (value->value.variable != variable || value->standing == Standing::Transferred)
      continue;
    std::vector<trace::Operand> places = value->others;
    for (const trace::NodeId node : value->nodes)
      places.push_back({.text = trace::Name(names_.node(node))});
    const bool undefined =
        std::ranges::count(places, trace::OperandKind::Undefined, &trace::Operand::kind) > 0;
    ranges.push_back({.parts = {Places(code_, names_).describe(value->value, places)},
                      .reason = value->standing == Standing::Orphaned ? EndReason::NodeDeleted
                                : undefined                           ? EndReason::Undefined
                                                                      : EndReason::NotEmitted,
                      .node = value->nodes.empty() ? trace::NodeId() : value->nodes.front()});
  }
  return ranges;
}

bool isInDag(const replay::Timeline &timeline, const replay::State &state) {
  const trace::Step &step = timeline[state.applied - 1];
  return state.dag.block && state.dag.lastStep + 1 == state.applied &&
         step.as<trace::event::SchedEmit>() == nullptr &&
         step.as<trace::event::SchedDebugValue>() == nullptr &&
         step.as<trace::event::SchedRegion>() == nullptr;
}

} // namespace cglens::analysis
