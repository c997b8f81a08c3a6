#include "engine/edits/circle_watch.h"

namespace cglens::edits {

namespace {

constexpr std::size_t FewestTurns = 1000;

/// The same for a rewrite at each turn.
std::size_t signatureOf(const trace::Step &step) {
  constexpr std::size_t Prime = 1'000'003;
  std::size_t signature = step.event.index() * Prime + step.callers.value_or(0);
  const auto add = [&](const auto &versions) {
    for (const auto &version : versions)
      signature = signature * Prime + std::hash<std::string>()(version.opcode);
  };
  if (step.dag)
    add(step.dag->nodes);
  if (step.code)
    add(step.code->instructions);
  return signature;
}

} // namespace

void CircleWatch::see(const trace::Step &step) {
  const trace::StepNumber number(steps_++);
  if (step.depth == 0 || (step.dag && step.dag->opens)) {
    rewrites_ = 0;
    latest_ = {};
    size_.reset();
    suspicion_.reset();
  }
  // Few passes get so far, and the rest pay nothing.
  if ((!step.code && !step.dag) || step.is(trace::Family::Sched) || ++rewrites_ < FewestTurns)
    return;
  if (latest_.empty()) {
    latest_.resize(2 * Longest);
    runs_.assign(Longest + 1, 0);
  }
  latest_[(rewrites_ - 1) % latest_.size()] = {signatureOf(step), number};
  for (std::size_t period = 1; period <= Longest; ++period)
    runs_[period] = ago(period).signature == ago(0).signature ? runs_[period] + 1 : 0;
  if (suspicion_)
    confirm(*suspicion_);
  else
    suspect();
}

void CircleWatch::suspect() {
  constexpr std::size_t TurnsForEach = 10;
  for (std::size_t period = 1; period <= Longest; ++period) {
    if (runs_[period] < period * (FewestTurns + TurnsForEach * size_.value_or(0)))
      continue;
    const Shape shape = measure_();
    if (shape.size <= std::exchange(size_, shape.size))
      suspicion_ = {period, shape.print, rewrites_};
    return;
  }
}

// The code may take several turns of the steps to come back, as when two operands change places.
void CircleWatch::confirm(Suspicion &suspicion) {
  constexpr std::size_t Returns = 4;
  const std::size_t length = rewrites_ - suspicion.since;
  if (runs_[suspicion.period] == 0 || length > Longest) {
    runs_.assign(Longest + 1, 0);
    return suspicion_.reset();
  }
  if (length % suspicion.period != 0 || measure_().print != suspicion.print)
    return;
  suspicion.since = rewrites_;
  if (++suspicion.returns == Returns)
    for (std::size_t back = length; back-- > 0;)
      circle_.push_back(ago(back).number);
}

} // namespace cglens::edits
