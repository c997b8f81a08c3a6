#include "views/registers/columns/traffic_scene.h"

#include "engine/analysis/emission/assembly_listing.h"
#include "engine/analysis/narration/wording.h"
#include "engine/analysis/registers/spill_report.h"
#include "engine/analysis/registers/traffic.h"
#include "views/canvas/sheet.h"

namespace cglens::views {
namespace {

using analysis::Traffic;

Row rowOf(const Traffic &one, const replay::Names &names, qsizetype width) {
  constexpr std::array Words{"spill", "reload", "copy"};
  constexpr std::array Colours{&Theme::amber, &Theme::red, &Theme::violet};
  const QString word = !one.saves ? Words.at(static_cast<std::size_t>(one.kind))
                       : one.kind == Traffic::Kind::Spill ? "save"
                                                          : "restore";
  const QString lead = word.leftJustified(8) + qt(names.block(one.block)).leftJustified(8);
  const QString text = lead + qt(one.text).leftJustified(width) + "  ";
  const QString variables = qt(analysis::listed(one.names, 3));
  Line line{.text = (text + variables).trimmed(), .tone = Tone::Assembly, .thing = one.instruction};
  line.accents = {{0, word.size(), Ink::Keyword}, {8, lead.size(), Ink::Block}};
  if (!variables.isEmpty())
    line.accents.push_back({text.size(), line.text.size(), Ink::Variable});
  return {.line = std::move(line),
          .gutter = "×" + qt(analysis::spellFrequency(one.frequency)),
          .wash = one.saves ? &Theme::dim : Colours.at(static_cast<std::size_t>(one.kind))};
}

} // namespace

Scene trafficScene(const replay::Cursor &cursor, const SceneOptions &) {
  constexpr std::size_t Widest = 44;
  const replay::Timeline &timeline = cursor.timeline();
  if (timeline.derived<analysis::AssemblyListing>().lines.empty())
    return {qt(analysis::whyNoAssembly(timeline))};
  const std::vector<Traffic> &all = timeline.derived<analysis::TrafficList>().all;
  if (all.empty())
    return {QString("This function's assembly has no spill, no reload and no copy.")};
  const replay::State end = timeline.stateAfter(timeline.last());
  const replay::Names names(end, timeline.subtarget(end));
  std::size_t width = 0;
  for (const Traffic &one : all)
    width = std::max(width, std::min(one.text.size(), Widest));
  std::vector<Row> rows;
  rows.reserve(all.size() + 1);
  if (const auto &reports = timeline.derived<analysis::SpillReports>().all; !reports.empty())
    rows.push_back(
        {{qt(timeline.pass(reports.back().step).spelling() + " left " + reports.back().text()),
          Tone::Faint}});
  for (const Traffic &one : all)
    rows.push_back(rowOf(one, names, static_cast<qsizetype>(width)));
  const auto count = [&](Traffic::Kind kind) {
    return std::ranges::count(all, kind, &Traffic::kind);
  };
  const auto copies = count(Traffic::Kind::Copy);
  return {std::make_shared<Sheet>(std::move(rows)),
          headingOf({"In the assembly", analysis::counted(count(Traffic::Kind::Spill), "spill"),
                     analysis::counted(count(Traffic::Kind::Reload), "reload"),
                     fmt::format("{} {}", copies, copies == 1 ? "copy" : "copies")}),
          "traffic",
          {{{}, "× is LLVM's estimate of runs for each call."},
           {{}, "Double-click a line for the decision behind it.", true}}};
}

} // namespace cglens::views
