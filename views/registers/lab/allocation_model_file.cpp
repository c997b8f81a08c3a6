// Saving what was coloured by hand, and opening it again.
#include "views/registers/lab/allocation_model.h"

#include "views/experiments/attempt_file.h"

#include <QJsonArray>

namespace cglens::views {

/// Each with its number of neighbours, which tells one recording's graph from another's.
static QJsonArray rangesJson(const lab::InterferenceGraph &graph) {
  QJsonArray all;
  for (const lab::Range &range : graph.ranges)
    all << qt(fmt::format("%{}:{}", range.reg, range.neighbours.size()));
  return all;
}

QByteArray AllocationModel::savedAttempt() const {
  QJsonArray moves;
  for (const lab::Move &move : movesOf(Run::ByHand))
    moves << QJsonObject{{"range", static_cast<int>(move.range)},
                         {"place", move.kind == lab::Move::Kind::Assign
                                       ? QJsonValue(static_cast<int>(move.colour))
                                   : move.kind == lab::Move::Kind::Spill ? QJsonValue("spill")
                                                                         : QJsonValue()}};
  return attemptText("allocation", cursor_.timeline(),
                     {{"ranges", rangesJson(graph())},
                      {"registers", static_cast<int>(rules_.registers)},
                      {"heeds_fixed", rules_.heedsFixed},
                      {"moves", moves}});
}

void AllocationModel::openAttempt(const QString &path) {
  const QJsonObject saved = readAttempt(path, "allocation", cursor_.timeline());
  const auto graph = std::ranges::find(subject_->graphs, saved["ranges"].toArray(), rangesJson);
  if (graph == subject_->graphs.end())
    throw BadAttempt("it has other live ranges, so it was made with other code or flags");
  const auto below = [](const QJsonValue &value, std::size_t limit) {
    if (value.toInt(-1) < 0 || std::cmp_greater_equal(value.toInt(), limit))
      throw BadAttempt("it names a range or a register that there is not");
    return static_cast<std::uint32_t>(value.toInt());
  };
  const lab::Rules rules{std::max(1U, below(saved["registers"], graph->colours.size() + 1)),
                         saved["heeds_fixed"].toBool()};
  lab::Progress progress{{*graph, rules}};
  std::vector<lab::Move> moves;
  for (const QJsonValue one : saved["moves"].toArray()) {
    lab::Move &move =
        moves.emplace_back(lab::Move{.range = below(one["range"], graph->ranges.size())});
    if (one["place"].isDouble())
      move.colour = below(one["place"], rules.registers);
    else
      move.kind = one["place"] == "spill" ? lab::Move::Kind::Spill : lab::Move::Kind::Clear;
    if (progress.apply(move))
      throw BadAttempt(QString("its move %1 clashes").arg(moves.size()));
  }
  run_ = Run::ByHand;
  chooseGraph(static_cast<std::size_t>(graph - subject_->graphs.begin()));
  ownMoves() = std::move(moves);
  setRules(rules);
}

} // namespace cglens::views
