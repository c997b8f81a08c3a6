// Saving an attempt at an order, and opening it again.
#include "views/scheduling/lab/lab_model.h"

#include "views/experiments/attempt_file.h"

#include <QJsonArray>

namespace cglens::views {

namespace {

QJsonArray unitsJson(const lab::Subject &subject, const lab::Settings &settings) {
  const replay::Cursor built(lab::Attempt(subject, settings, true).timeline(), SIZE_MAX);
  QJsonArray names;
  for (const trace::Unit *unit : built.state().schedule.units)
    names << qt(built.names().unit(unit->number));
  return names;
}

void replayOn(lab::Attempt &attempt, const QJsonArray &plays) {
  for (qsizetype index = 0; index < plays.size(); ++index) {
    const QJsonValue play = plays[index];
    const lab::WayOut way = play == "clone" ? lab::WayOut::Clone : lab::WayOut::Copy;
    const trace::UnitNumber unit(static_cast<std::uint32_t>(play.toInt(-1)));
    if (play.isString() && std::ranges::count(attempt.waysOut(), way) > 0)
      attempt.take(way);
    else if (unit < attempt.problem().size() && attempt.board().mayPick(unit))
      attempt.pick(unit, trace::Reason::ByHand);
    else
      throw BadAttempt(QString("its move %1 is not allowed").arg(index + 1));
  }
}

} // namespace

QByteArray LabModel::savedAttempt() const {
  QJsonArray plays;
  for (const lab::Play &play : attempt().plays())
    if (const auto *unit = std::get_if<trace::UnitNumber>(&play))
      plays << static_cast<int>(*unit);
    else
      plays << (std::get<lab::WayOut>(play) == lab::WayOut::Clone ? "clone" : "copy");
  QJsonObject latencies;
  for (const trace::Unit &unit : subject_.build(settings_).units)
    if (const auto own = settings_.latencies.find(lab::keyOf(unit));
        own != settings_.latencies.end())
      latencies[QString::number(unit.number)] = static_cast<int>(own->second);
  return attemptText("scheduling", *subject_.timeline(),
                     {{"region", placeOfRegion()},
                      {"units", unitsJson(subject_, settings_)},
                      {"clusters", settings_.clusters},
                      {"cpu_latencies", settings_.cpuLatencies},
                      {"latencies", latencies},
                      {"top_down", attempt().board().isTopDown()},
                      {"moves", plays}});
}

void LabModel::openAttempt(const QString &path) {
  const QJsonObject saved = readAttempt(path, "scheduling", *subject_.timeline());
  if (saved["region"] != placeOfRegion())
    throw BadAttempt("it is for " + saved["region"].toString() + "; open the lab there");
  lab::Settings settings{.clusters = saved["clusters"].toBool(true),
                         .cpuLatencies = saved["cpu_latencies"].toBool()};
  if (saved["units"] != unitsJson(subject_, settings))
    throw BadAttempt("it has other units, so it was made with other code or flags");
  if (settings.cpuLatencies && !subject_.cpuLatencySource())
    throw BadAttempt("it uses the CPU's latencies, which this trace does not hold");
  for (const trace::Unit &unit : subject_.build(settings).units)
    if (const QJsonValue own = saved["latencies"][QString::number(unit.number)]; own.isDouble())
      settings.latencies[lab::keyOf(unit)] =
          static_cast<std::uint32_t>(std::clamp(own.toInt(), 0, MostLatency));
  lab::Attempt opened(subject_, settings, saved["top_down"].toBool(true));
  replayOn(opened, saved["moves"].toArray());
  if (settings != settings_)
    setSettings(settings);
  advance(std::move(opened), "Saved");
}

QString LabModel::placeOfRegion() const {
  const replay::Cursor end(subject_.timeline(), subject_.lastStep());
  return qt(fmt::format("region {}, {} in {}", subject_.region().id.index(),
                        end.names().block(subject_.region().block), end.pass().spelling()));
}

} // namespace cglens::views
