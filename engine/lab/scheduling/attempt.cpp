#include "engine/lab/scheduling/attempt.h"

#include <algorithm>
#include <utility>

namespace cglens::lab {

namespace event = trace::event;
using trace::DependenceKind;

Attempt::Attempt(const Subject &subject, const Settings &settings, bool topDown)
    : subject_(&subject), problem_(std::make_shared<Problem>(
                              buildProblem(subject.build(settings).units, subject.unitSource()))),
      board_(*problem_, topDown), built_(problem_->size()) {
  Built built = subject.build(settings);
  for (event::SchedCluster &cluster : built.clusters)
    add({std::move(cluster)});
  if (subject.isDag())
    add({event::SchedPassive{}});
  for (const trace::Unit &unit : built.units)
    if (unit.nodes.size() > 1)
      add({event::SchedGlue{unit.nodes, unit.number}});
  add({.event = event::SchedBuild{}, .schedule = {{.units = problem_->units()}}});

  trace::Step &first = steps_.front();
  if (!first.schedule)
    first.schedule.emplace();
  first.schedule->opens = {subject.region().id, subject.region().block,
                           subject.isDag() ? "lab" : "The lab", subject.isDag() ? "" : "lab"};
  if (!built.glued.empty())
    first.dag = trace::DagDelta{.nodes = std::move(built.glued)};
}

void Attempt::add(trace::Step step) {
  step.pass = (*subject_->timeline())[subject_->lastStep()].pass;
  step.depth = 1;
  step.sighting = trace::Sighting::Lab;
  steps_.push_back(std::move(step));
}

std::shared_ptr<const replay::Timeline> Attempt::timeline() const {
  return std::make_shared<replay::Timeline>(subject_->timeline(), subject_->origin(), steps_);
}

std::vector<UnitNumber> Attempt::order() const {
  std::vector<UnitNumber> order = board_.picks();
  if (!board_.isTopDown())
    std::ranges::reverse(order);
  return order;
}

trace::ForcedOrder Attempt::forcedOrder(const Settings &settings) const {
  trace::ForcedOrder forced{subject_->region().id, order(), settings.clusters};
  for (const UnitNumber unit : forced.units)
    if (const trace::InstructionId id = problem_->units()[unit].instruction)
      forced.instructions.push_back(id);
  return forced;
}

std::optional<Veto> Attempt::vetoOf(UnitNumber unit) const {
  const bool topDown = board_.isTopDown();
  for (const trace::Unit &later : problem_->units())
    for (const trace::Dependence &edge : later.preds)
      if ((topDown ? later.number : edge.unit) == unit &&
          !board_.isPicked(topDown ? edge.unit : later.number))
        return Veto{edge.unit, later.number, &edge};
  const Hold *hold = board_.holdAgainst(unit);
  if (hold == nullptr)
    return std::nullopt;
  return Veto{hold->def,
              *std::ranges::find_if(hold->users,
                                    [&](UnitNumber user) {
                                      return user != unit && board_.isPicked(user) != topDown;
                                    }),
              nullptr, hold};
}

std::vector<trace::Waiting> Attempt::blocked() const {
  std::vector<trace::Waiting> waiting;
  for (UnitNumber unit; unit < problem_->size(); ++unit)
    if (const Hold *hold = board_.isReady(unit) ? board_.holdAgainst(unit) : nullptr)
      waiting.push_back({unit, trace::Obstacle::LiveRegister, 0,
                         hold->reg.empty() ? "call sequence" : hold->reg});
  return waiting;
}

void Attempt::pick(UnitNumber unit, trace::Reason reason,
                   std::vector<trace::Comparison> comparisons) {
  event::SchedPick pick{.unit = unit,
                        .topDown = board_.isTopDown(),
                        .reason = reason,
                        .comparisons = std::move(comparisons),
                        .pending = blocked()};
  for (UnitNumber other; other < problem_->size(); ++other)
    if (board_.mayPick(other))
      pick.ready.push_back(other);
  const std::uint32_t stall = board_.stallOf(unit);
  pick.cycle = board_.clock() + stall;
  if (stall > 0)
    pick.stall = {stall};
  pick.pressure = {"live", board_.liveAfter(unit)};
  board_.pick(unit);
  plays_.emplace_back(unit);
  add({std::move(pick)});
}

std::optional<UnitNumber> Attempt::stuck() const {
  for (UnitNumber unit; unit < problem_->size(); ++unit)
    if (board_.mayPick(unit))
      return std::nullopt;
  for (const trace::Waiting &waiting : blocked())
    if (!board_.holdAgainst(waiting.unit)->reg.empty())
      return waiting.unit;
  return std::nullopt;
}

std::vector<WayOut> Attempt::waysOut() const {
  const auto unit = stuck();
  if (!unit)
    return {};
  // Doing it twice must be harmless, and must need no other register to stay live.
  const trace::Unit &def = problem_->units()[board_.holdAgainst(*unit)->def];
  const trace::Node *node =
      def.nodes.size() == 1 ? subject_->origin().dag.find(def.nodes[0]) : nullptr;
  const bool clonable =
      node != nullptr && node->selected && def.number < built_ &&
      std::ranges::none_of(
          node->types,
          [](const std::string &type) { return type == ChainType || type == GlueType; }) &&
      std::ranges::all_of(
          def.preds, [](const trace::Dependence &edge) { return edge.reg.empty(); });
  return clonable ? std::vector{WayOut::Clone, WayOut::Copy} : std::vector{WayOut::Copy};
}

// The users below the blocked unit get the register from a new unit, which must also lie below it.
void Attempt::take(WayOut way) {
  const UnitNumber unit = stuck().value_or(UnitNumber());
  const Hold hold = *board_.holdAgainst(unit);
  plays_.emplace_back(way);
  std::vector<trace::Unit> units = problem_->units();
  const UnitNumber first(units.size());
  const UnitNumber second(first + 1);
  trace::Step step{event::SchedClone{hold.def, first, blocked()}};
  if (way == WayOut::Clone) {
    units.push_back(units[hold.def]);
    units.back().number = first;
  } else {
    step.event = event::SchedCopy{{first, second}, blocked()};
    units.push_back({.number = first,
                     .preds = {{hold.def, DependenceKind::Data, units[hold.def].latency, hold.reg}},
                     .latency = 1,
                     .copy = "from " + hold.reg});
    units.push_back({.number = second,
                     .preds = {{first, DependenceKind::Data, 1}},
                     .latency = 1,
                     .copy = "back to " + hold.reg});
    units[unit].preds.push_back({first, DependenceKind::Artificial});
  }
  units.back().preds.push_back({unit, DependenceKind::Artificial});
  for (const UnitNumber user : hold.users)
    for (trace::Dependence &edge : units[user].preds)
      if (user != unit && board_.isPicked(user) != board_.isTopDown() && edge.unit == hold.def &&
          edge.reg == hold.reg)
        edge.unit = units.back().number;

  const std::shared_ptr<const Problem> former = std::exchange(
      problem_, std::make_shared<Problem>(buildProblem(std::move(units), subject_->unitSource())));
  const Board played = std::exchange(board_, Board(*problem_, board_.isTopDown()));
  for (const UnitNumber picked : played.picks())
    board_.pick(picked);
  step.schedule.emplace();
  for (const trace::Unit &one : problem_->units())
    if (one.number >= first || one != former->units()[one.number])
      step.schedule->units.push_back(one);
  add(std::move(step));
}

} // namespace cglens::lab
