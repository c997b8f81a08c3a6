#include "views/scheduling/lab/lab_model.h"

#include "engine/analysis/narration/wording.h"

#include <QDeadlineTimer>

namespace cglens::views {

using trace::UnitNumber;

LabModel::LabModel(Session &session, const replay::Cursor &cursor)
    : session_(session), subject_(cursor.sharedTimeline(), cursor.index()) {
  setSettings({});
}

void LabModel::setSettings(const lab::Settings &settings) {
  settings_ = settings;
  lab::Attempt llvm(subject_, settings, true);
  results_ = {{"LLVM", subject_.scoreOfLlvm(llvm.problem(), settings)}};
  for (const UnitNumber unit : subject_.orderOfLlvm(llvm.problem()))
    if (llvm.board().mayPick(unit))
      llvm.pick(unit, trace::Reason::AsRecorded);
  if (llvm.board().isComplete())
    results_.front().attempt = std::move(llvm);
  restart();
}

void LabModel::setTopDown(bool topDown) {
  topDown_ = topDown;
  restart();
}

void LabModel::restart() {
  attempts_.clear();
  advance({subject_, settings_, topDown_}, {});
}

void LabModel::advance(lab::Attempt next, const QString &name, const QString &message) {
  searcher_.request_stop();
  searching_ = false;
  const lab::Board &board = attempts_.emplace_back(std::move(next)).board();
  if (board.isComplete() && !name.isEmpty()) {
    const auto known = std::ranges::find(results_, name, &Result::name);
    (known != results_.end() ? *known : results_.emplace_back()) = {name, board.score(), attempt()};
  }
  chosen_ = board.isComplete() ? name : QString();
  topDown_ = board.isTopDown();
  std::map<UnitNumber, Mark> offered;
  for (UnitNumber unit; unit < attempt().problem().size(); ++unit)
    if (board.isReady(unit))
      offered[unit] = board.mayPick(unit) ? Mark::Ready : Mark::Pending;
  session_.showExperiment(attempt().timeline());
  session_.offer(std::move(offered));
  const std::vector<lab::WayOut> ways = attempt().waysOut();
  say(ways.empty()      ? message
      : ways.size() > 1 ? "A live register blocks every ready unit. Clone the unit that sets it, "
                          "or copy it away and back."
                        : "A live register blocks every ready unit. The unit that sets it cannot "
                          "be done twice, so copy it away and back.");
}

void LabModel::choose(std::size_t result) {
  if (result >= results_.size() || result == chosen())
    return Q_EMIT changed();
  const Result wanted = results_[result];
  if (wanted.attempt)
    advance(*wanted.attempt, wanted.name);
  else
    say("The lab cannot replay LLVM's order here: it has units that LLVM added or took apart, or "
        "breaks a rule of this model.");
}

std::size_t LabModel::chosen() const {
  return static_cast<std::size_t>(std::ranges::find(results_, chosen_, &Result::name) -
                                  results_.begin());
}

void LabModel::say(const QString &message) {
  message_ = message;
  Q_EMIT changed();
}

QString LabModel::nameOf(UnitNumber unit) const {
  return qt(session_.cursor()->names().unit(unit));
}

void LabModel::pick(UnitNumber unit) {
  if (unit >= attempt().problem().size() || attempt().board().isPicked(unit))
    return;
  const auto veto = attempt().vetoOf(unit);
  if (!veto) {
    lab::Attempt next = attempt();
    next.pick(unit, trace::Reason::ByHand);
    return advance(std::move(next), "By hand");
  }
  session_.moveTo(session_.cursor()->timeline().last());
  const trace::RegionId region = subject_.region().id;
  session_.point({EdgeId{UnitId{region, veto->before}, UnitId{region, veto->after}}});
  const QString refusal = nameOf(unit) + " cannot go yet: ";
  if (veto->edge != nullptr)
    say(refusal + "the edge from " + nameOf(veto->before) + " to " + nameOf(veto->after) +
        " is not met (" + qt(replay::describe(*veto->edge)) + ").");
  else
    say(refusal +
        (veto->hold->reg.empty()
             ? "a call sequence is open"
             : "it would overwrite " + qt(veto->hold->reg) + ", which is live") +
        " from " + nameOf(veto->before) + " to " + nameOf(veto->after) + ".");
}

void LabModel::take(lab::WayOut way) {
  if (std::ranges::count(attempt().waysOut(), way) == 0)
    return;
  lab::Attempt next = attempt();
  next.take(way);
  advance(std::move(next), {});
}

void LabModel::undo() {
  if (!canUndo())
    return;
  attempts_.pop_back();
  lab::Attempt former = std::move(attempts_.back());
  attempts_.pop_back();
  advance(std::move(former), {});
}

void LabModel::finish(lab::Rule rule) {
  constexpr std::array Names{"source order", "critical path", "register pressure"};
  lab::Attempt next =
      attempt().board().isComplete() ? lab::Attempt(subject_, settings_, topDown_) : attempt();
  const QString name = (!next.board().picks().empty() ? "By hand, then "
                        : topDown_                    ? "↓ "
                                                      : "↑ ") +
                       QString(Names.at(static_cast<std::size_t>(rule)));
  const bool done = lab::finish(next, rule);
  advance(std::move(next), name, done ? "" : "This is a dead end. Take some picks back.");
}

void LabModel::search(lab::Goal goal) {
  const auto start = std::make_shared<const lab::Attempt>(subject_, settings_, true);
  if (start->problem().size() > lab::MostUnitsToSearch)
    return say(QString("The exact search takes up to %1 units, and this region has %2.")
                   .arg(lab::MostUnitsToSearch)
                   .arg(start->problem().size()));
  searching_ = true;
  say("Searching…");
  searcher_ = std::jthread([this, start, goal](const std::stop_token &stop) {
    const QDeadlineTimer deadline(std::chrono::seconds(5));
    const lab::Found found = searchExactly(
        start->problem(), goal, [&] { return stop.stop_requested() || deadline.hasExpired(); });
    QMetaObject::invokeMethod(this, [this, stop, found, goal] {
      if (!stop.stop_requested())
        takeFound(found, goal);
    });
  });
}

void LabModel::takeFound(const lab::Found &found, lab::Goal goal) {
  searching_ = false;
  if (found.order.empty())
    return say(found.exhausted ? "No order exists without a clone or a copy: in each, something "
                                 "overwrites a live register."
                               : "The search ran out of time before it found any order.");
  lab::Attempt best(subject_, settings_, true);
  for (const UnitNumber unit : found.order)
    best.pick(unit, trace::Reason::Searched);
  const auto spell = [&](std::uint32_t amount) {
    return qt(analysis::counted(amount, goal == lab::Goal::Cycles ? "cycle" : "live value"));
  };
  const std::uint32_t ours = measure(best.board().score(), goal);
  const std::uint32_t theirs = measure(results_.front().score, goal);
  QString message = found.exhausted ? "Under this model the best is " + spell(ours) + ". "
                                    : "The search ran out of time. Its best is " + spell(ours) +
                                          ", and no order has fewer than " +
                                          QString::number(found.bound) + ". ";
  message += theirs > ours    ? "LLVM's order has " + QString::number(theirs - ours) + " more."
             : theirs == ours ? "LLVM's order is as good."
                              : "LLVM's order does better.";
  advance(std::move(best),
          QString(found.exhausted ? "Best" : "Best found") +
              (goal == lab::Goal::Cycles ? " for cycles" : " for pressure"),
          message);
}

} // namespace cglens::views
