// The Registers view, and what `show` gives of it.
#include "views/registry.h"

#include "engine/analysis/emission/assembly_listing.h"
#include "engine/analysis/registers/liveness.h"
#include "engine/analysis/registers/register_columns.h"
#include "engine/analysis/registers/spill_report.h"
#include "engine/analysis/registers/traffic.h"
#include "views/answers/json.h"
#include "views/registers/columns/columns_scene.h"
#include "views/registers/columns/interference_scene.h"
#include "views/registers/columns/traffic_scene.h"
#include "views/registers/decision_details.h"

namespace cglens::views {
namespace {

using analysis::Traffic;
using replay::Cursor;

/// Empty if there are.
QString whyNoColumns(const Cursor &cursor) {
  if (cursor.state().level == trace::Level::Ir)
    return "The function is still IR at this step, so it has no registers yet.";
  if (cursor.timeline().derived<analysis::RegisterColumns>().columns.empty())
    return "No class of registers is known for this function: it has no virtual register that can "
           "be "
           "allocated, or an earlier cglens has recorded it. The Liveness view shows its "
           "registers.";
  return {};
}

Scene registersScene(const Cursor &cursor, const SceneOptions &options) {
  constexpr std::array Modes{columnsScene, interferenceScene, trafficScene};
  const auto make = Modes.at(std::min(options.mode, Modes.size() - 1));
  if (const QString absence = make == trafficScene ? "" : whyNoColumns(cursor); !absence.isEmpty())
    return {absence};
  Scene scene = make(cursor, options);
  scene.showsLaterSteps = make == trafficScene;
  return scene;
}

std::vector<RegisterBank> banksIfAny(const Cursor &cursor) {
  return whyNoColumns(cursor).isEmpty() ? banksOf(cursor) : std::vector<RegisterBank>();
}

QStringList holdersOf(const RegisterColumn &column) {
  QStringList names;
  for (const Tenure &one : column.tenures)
    if (const auto value = std::get<analysis::Value>(one.thing);
        one.style == Tenure::Style::Range && value.kind == analysis::Value::Kind::Virtual)
      names << QString("%") + QString::number(value.number);
  names.removeDuplicates();
  return names;
}

std::optional<std::uint32_t> peakOf(const RegisterBank &bank) {
  return bank.pressure.empty() ? std::nullopt : std::optional(std::ranges::max(bank.pressure));
}

QJsonObject countsJson(const analysis::SpillCounts &counts) {
  return {{"spills", json(counts.spills)},
          {"reloads", json(counts.reloads)},
          {"folded_spills", json(counts.foldedSpills)},
          {"folded_reloads", json(counts.foldedReloads)}};
}

QJsonObject registersJson(const Cursor &cursor) {
  const auto columnJson = [&](const RegisterColumn &column) {
    return QJsonObject{{"physical", json(cursor.names().physicalRegister(column.reg))},
                       {"held_by", QJsonArray::fromStringList(holdersOf(column))}};
  };
  const QString notice = whyNoColumns(cursor);
  QJsonObject object{
      {"notice", notice.isEmpty() ? QJsonValue() : notice},
      {"classes", jsonArray(banksIfAny(cursor),
                            [&](const RegisterBank &bank) {
                              const std::optional<std::uint32_t> peak = peakOf(bank);
                              return QJsonObject{
                                  {"name", bank.name},
                                  {"limit", json(bank.limit)},
                                  {"peak_pressure", peak ? json(*peak) : QJsonValue()},
                                  {"registers", jsonArray(bank.columns, columnJson)}};
                            })},
      {"ranking",
       jsonArray(cursor.timeline().derived<analysis::TrafficList>().all, [](const Traffic &one) {
         return QJsonObject{{"kind", json(trace::spelling(one.kind))},
                            {"instruction_id", json(one.instruction)},
                            {"block_id", json(one.block)},
                            {"frequency", QString::number(one.frequency).toDouble()},
                            {"text", json(one.text)},
                            {"names", jsonArray(one.names)},
                            {"callee_saved", one.saves}};
       })}};
  object["allocators"] = jsonArray(cursor.timeline().derived<analysis::SpillReports>().all,
                                   [&](const analysis::SpillReport &report) {
                                     QJsonObject one = countsJson(report.all);
                                     one["step"] = json(report.step);
                                     one["pass"] = json(cursor.timeline().pass(report.step).name);
                                     one["in_loops"] = countsJson(report.inLoops);
                                     return one;
                                   });
  addDecisionInFull(object, cursor);
  return object;
}

QStringList registersText(const Cursor &cursor) {
  QStringList lines;
  if (const QString notice = whyNoColumns(cursor); !notice.isEmpty())
    lines << notice;
  if (const trace::Decision *decision = analysis::decisionOf(cursor.step())) {
    const analysis::DecisionWords words(cursor, *decision);
    lines << qt("The turn of " + words.weighed(decision->reg) + ":");
    for (const auto &[name, value] : words.facts())
      lines << qt(fmt::format("    {:<10}{}", name, value));
    for (const trace::Candidate &one : decision->candidates)
      lines << qt(fmt::format("    {:<9} ", words.nameOf(one.physical))) + verdictOn(one, words);
  }
  for (const RegisterBank &bank : banksIfAny(cursor)) {
    const std::optional<std::uint32_t> peak = peakOf(bank);
    lines << QString("%1: %2 registers").arg(bank.name).arg(bank.limit) +
                 (peak ? QString(", and at most %1 are needed at once (computed)").arg(*peak) : "");
    for (const RegisterColumn &column : bank.columns)
      if (const QStringList holders = holdersOf(column); !holders.isEmpty())
        lines << qt(fmt::format("    {:<9} ", cursor.names().physicalRegister(column.reg))) +
                     holders.join(' ');
  }
  for (const analysis::SpillReport &report :
       cursor.timeline().derived<analysis::SpillReports>().all)
    lines << qt(cursor.timeline().pass(report.step).spelling() + " leaves " + report.text() + ".");
  const std::vector<Traffic> &all = cursor.timeline().derived<analysis::TrafficList>().all;
  if (!all.empty())
    lines << "In the assembly, the most frequent first:" << "      runs      id";
  for (const Traffic &one : all)
    lines << qt(fmt::format("{:>10}  {:>6}  {:<7}{}", analysis::spellFrequency(one.frequency),
                            one.instruction.index(), trace::spelling(one.kind), one.text));
  return lines;
}

} // namespace

template <> ViewInfo describeView<View::Registers>() {
  return {.name = "registers",
          .title = "Registers",
          .place = Place::Second,
          .subject = trace::Subject::Registers,
          .make = registersScene,
          .json = registersJson,
          .text = registersText,
          .leads = {Topic::Allocation},
          .growsPane = true,
          .wide = true,
          .modes = {"Columns", "Interference", "Ranking"},
          .notInLogs = "what the allocator weighed"};
}

} // namespace cglens::views
