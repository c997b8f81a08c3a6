#include "engine/analysis/variables/history_calculator.h"

#include <ranges>
#include <utility>

namespace cglens::analysis {

using trace::Operand;

const trace::DebugValue &debugValueAt(const LinearCode &code, Position value) {
  return *code[value].debugValue;
}

HistoryCalculator::HistoryCalculator(const LinearCode &code, const ValueBinder &binder)
    : code_(code), binder_(binder), histories_(code.timeline().function().variables.size()) {}

void HistoryCalculator::runTo(Position end) {
  for (; at_ < std::min(end, code_.size()); ++at_)
    step();
}

History HistoryCalculator::historyOf(trace::VariableId variable,
                                     const std::vector<Position> &values) {
  only_ = variable;
  at_ = 0;
  for (const Position value : values)
    if (value >= at_) {
      at_ = value;
      runTo(code_.blocks()[code_.blockAt(value)].end);
    }
  open_.clear();
  watchers_.clear();
  awaited_.clear();
  return std::exchange(histories_[variable.index()], {});
}

void HistoryCalculator::step() {
  if (const trace::Instruction &instruction = code_[at_]; instruction.debugValue) {
    if ((!only_ || instruction.debugValue->variable == only_) &&
        (!isReference(instruction) || !code_.isPropagated()))
      openRange(at_);
  } else if (code_.emitsCode(at_)) {
    clobber();
    const auto [first, last] = awaited_.equal_range(at_);
    for (const auto &[definition, value] : std::ranges::subrange(first, last))
      if (const History &history = histories_[debugValueAt(code_, value).variable.index()];
          history.back().value == value)
        openRange(value);
  }

  const std::uint32_t block = code_.blockAt(at_);
  if (at_ + 1 != code_.blocks()[block].end || block + 1 == code_.blocks().size())
    return;
  while (!open_.empty())
    endRanges(open_.begin()->first, [](Entry &) { return std::optional(EndReason::BlockEnd); });
  watchers_.clear();
}

void HistoryCalculator::openRange(Position value) {
  const trace::DebugValue &debug = debugValueAt(code_, value);
  History &history = histories_[debug.variable.index()];
  if (!history.empty() && !history.back().isClobber() && !history.back().end && value == at_)
    if (const trace::Instruction &latest = code_[history.back().value];
        latest.location == code_[value].location && sayTheSame(latest, code_[value]))
      return;

  Entry entry{at_, value, binder_.placesOf(value, at_)};
  if (const Binding binding = isReference(code_[value]) ? binder_.bind(value) : Binding();
      binding.fault != Fault::None && value == at_) {
    entry.places = {{trace::OperandKind::Undefined}};
    if (binding.fault == Fault::AboveDefinition && binding.definition != Nowhere &&
        code_.blockAt(binding.definition) == code_.blockAt(value))
      awaited_.emplace(binding.definition, value);
  }
  if (entry.places.empty() && isUndefined(code_[value]))
    entry.places = {{trace::OperandKind::Undefined}};

  const auto index = static_cast<std::uint32_t>(history.size());
  std::vector<std::uint32_t> &open = open_[debug.variable];
  std::erase_if(open, [&](std::uint32_t earlier) {
    if (!overlap(debugValueAt(code_, history[earlier].value).fragment, debug.fragment))
      return false;
    history[earlier].end = index;
    history[earlier].reason = entry.hasLocation() ? EndReason::LaterValue : EndReason::Undefined;
    return true;
  });
  open.push_back(index);
  // An entry value is of the register as it was on entry, which nothing can change.
  for (const Operand &place : entry.places)
    if (const auto reg = registerOf(place); reg && !debug.entryValue)
      watchers_[*reg].insert(debug.variable);
  history.push_back(std::move(entry));
}

void HistoryCalculator::clobber() {
  std::erase_if(watchers_, [&](const auto &watched) {
    const Value reg = watched.first;
    const Operand *by = code_.clobberOf(at_, reg);
    if (by == nullptr)
      return false;
    for (const trace::VariableId variable : watched.second)
      endRanges(variable, [&](Entry &entry) -> std::optional<EndReason> {
        if (debugValueAt(code_, entry.value).entryValue ||
            std::ranges::count(entry.places, reg, registerOf) == 0)
          return std::nullopt;
        entry.clobbered = reg;
        return by->kind == trace::OperandKind::RegisterMask ? EndReason::CallClobber
                                                            : EndReason::Clobber;
      });
    return true;
  });
}

template <class Why> void HistoryCalculator::endRanges(trace::VariableId variable, Why why) {
  const auto open = open_.find(variable);
  if (open == open_.end())
    return;
  History &history = histories_[variable.index()];
  std::erase_if(open->second, [&](std::uint32_t index) {
    const std::optional<EndReason> reason = why(history[index]);
    if (!reason)
      return false;
    if (!history.back().isClobber() || history.back().at != at_)
      history.push_back({at_});
    history[index].end = history.size() - 1;
    history[index].reason = *reason;
    return true;
  });
  if (open->second.empty())
    open_.erase(open);
}

std::vector<History> historiesOf(const LinearCode &code, const ValueBinder &binder) {
  HistoryCalculator calculator(code, binder);
  calculator.runTo(code.size());
  return calculator.histories();
}

} // namespace cglens::analysis
