// The Assembly view, and what `show` gives of it.
#include "engine/analysis/emission/assembly_listing.h"
#include "engine/analysis/emission/source_lines.h"
#include "views/answers/json.h"
#include "views/emission/assembly_scene.h"
#include "views/registry.h"

namespace cglens::views {
namespace {

using analysis::AssemblyLine;
using analysis::AssemblyListing;

QJsonArray tagsOf(trace::StackTraffic traffic) {
  QJsonArray tags;
  if (traffic != trace::StackTraffic::None)
    tags << (isSpill(traffic) ? "spill" : "reload");
  if (traffic == trace::StackTraffic::FoldedSpill || traffic == trace::StackTraffic::FoldedReload)
    tags << "folded";
  return tags;
}

QJsonObject assemblyJson(const replay::Cursor &cursor) {
  const replay::Timeline &timeline = cursor.timeline();
  const AssemblyListing &listing = timeline.derived<AssemblyListing>();
  const analysis::SourceLines source = analysis::debugLinesOf(timeline);
  const auto lineJson = [&](const AssemblyLine &line) {
    const trace::InstructionId id =
        line.isInstruction() ? line.instruction : trace::InstructionId();
    const analysis::BlockFacts block =
        line.block ? listing.blocks.at(line.block) : analysis::BlockFacts();
    return QJsonObject{{"text", json(line.text + line.comment)},
                       {"kind", json(trace::spelling(line.kind))},
                       {"instruction_id", json(id)},
                       {"block_id", json(line.block)},
                       {"offset", line.offset ? json(*line.offset) : QJsonValue()},
                       {"source_line", source.of(id) != 0 ? json(source.of(id)) : QJsonValue()},
                       {"frequency", block.frequency ? QString::number(*block.frequency).toDouble()
                                                     : QJsonValue()},
                       {"loop_depth", json(block.loopDepth)},
                       {"tags", tagsOf(line.traffic)}};
  };
  const std::string notice = listing.lines.empty() ? analysis::whyNoAssembly(timeline)
                             : source.file.empty() ? analysis::whyNoLines(timeline)
                                                   : "";
  return {{"lines", jsonArray(listing.lines, lineJson)},
          {"source_file", source.file.empty() ? QJsonValue() : json(source.file)},
          {"notice", notice.empty() ? QJsonValue() : json(notice)}};
}

QStringList assemblyText(const replay::Cursor &cursor) {
  const AssemblyListing &listing = cursor.timeline().derived<AssemblyListing>();
  if (listing.lines.empty())
    return {qt(analysis::whyNoAssembly(cursor.timeline()))};
  QStringList lines{"    id  offset"};
  for (const AssemblyLine &line : listing.lines)
    lines << qt(fmt::format(
        "{:>6}  {:>6}  {}{}",
        line.isInstruction() && line.instruction ? std::to_string(line.instruction.index()) : "",
        line.offset ? fmt::format("{:x}", *line.offset) : "", line.text, line.comment));
  return lines;
}

} // namespace

template <> ViewInfo describeView<View::Assembly>() {
  return {.name = "assembly",
          .title = "Assembly",
          .place = Place::Second,
          .subject = trace::Subject::Emission,
          .make = assemblyScene,
          .json = assemblyJson,
          .text = assemblyText,
          .leads = {Topic::Result},
          .notInLogs = "the assembly that was emitted"};
}

} // namespace cglens::views
