// Words for a whole pass, and for an edit of instructions that has no name of its own.
#include "engine/analysis/narration/narration.h"

#include "engine/analysis/cfg/motion/frequencies.h"
#include "engine/analysis/narration/code_words.h"
#include "engine/analysis/narration/property_words.h"
#include "engine/analysis/registers/spill_report.h"

#include "engine/analysis/emission/assembly_listing.h"
#include <fmt/format.h>
#include <ranges>

namespace cglens::analysis {
namespace {

namespace event = trace::event;
using fmt::format;
using replay::Change;
using replay::Cursor;
using trace::BlockId;

/// What changed that shows in no instruction.
std::vector<std::string> headerClauses(const Cursor &cursor) {
  const replay::Changes &changes = cursor.changes();
  std::vector<std::string> clauses;
  if (const auto moved = changedBlocks(cursor, Change::Moved); !moved.empty())
    clauses.push_back(format("moves {} in the layout", counted(moved.size(), "block")));
  if (changes.renumbered > 0)
    clauses.push_back("renumbers " + counted(changes.renumbered, "block"));
  if (changes.liveInsChanged)
    clauses.emplace_back("updates live-ins");
  if (changes.probabilitiesChanged)
    clauses.emplace_back("updates branch probabilities");
  if (cursor.before().facts.ssa && !cursor.state().facts.ssa)
    clauses.emplace_back("leaves SSA form");
  return clauses;
}

std::string sizeOf(const replay::State &state) {
  std::size_t instructions = 0;
  for (const BlockId block : state.layout(state.level))
    instructions += static_cast<std::size_t>(
        std::ranges::count_if(state[block].code, [&](trace::InstructionId id) {
          return !state[id].is(trace::Instruction::Debug) && state[id].opcode != "BUNDLE";
        }));
  return format("{} in {}", counted(instructions, "instruction"),
                counted(state.layout(state.level).size(), "block"));
}

/// One of LLVM's instructions may be printed as several, or as none.
std::string emittedSizeOf(const Cursor &cursor) {
  const replay::State &state = cursor.state();
  const std::vector<AssemblyLine> &lines = cursor.timeline().derived<AssemblyListing>().lines;
  if (lines.empty())
    return sizeOf(state);
  // Format 1 has no lines of inline asm.
  std::set<trace::InstructionId> unprinted;
  for (const auto &[version, block, flags] : state.instructions)
    if (block && version->opcode.starts_with("INLINEASM") &&
        cursor.timeline().function().frequencies.inLayoutOrder.empty())
      unprinted.insert(version->id);
  return format(
      "{} in {}{}",
      counted(static_cast<std::size_t>(std::ranges::count_if(lines, &AssemblyLine::isInstruction)),
              "instruction"),
      counted(state.layout(state.level).size(), "block"),
      unprinted.empty() ? "" : ", besides " + counted(unprinted.size(), "inline asm statement"));
}

std::string remarkCount(const Cursor &cursor) {
  std::size_t count = 0;
  for (replay::StepIndex index = cursor.timeline().first(cursor.index()); index < cursor.index();
       ++index)
    count += cursor.timeline()[index].is(trace::Family::Remark) ? 1 : 0;
  return count == 0 ? "" : format(" It makes {}.", counted(count, "remark"));
}

Narration narrateIdlePass(const Cursor &cursor, const std::string &name) {
  const replay::Timeline &timeline = cursor.timeline();
  const trace::PassInfo &pass = cursor.pass();
  if (cursor.index() == timeline.last() && !timeline.trace().run().isLog() &&
      timeline.trace().functions()[timeline.function().id.index()].finished)
    return {"End of the run",
            format("{} is the last pass, and changes nothing. The final code is {}.", name,
                   emittedSizeOf(cursor))};
  if (pass.analysis)
    return {name, name + " is an analysis, and leaves this function as it was."};
  const auto again =
      std::ranges::find_if(timeline.trace().passes(), [&](const trace::PassInfo &other) {
        return other.name == pass.name && other.instance == pass.instance + 1;
      });
  return {name, format("{} leaves this function as it was.{}", name,
                       again != timeline.trace().passes().end()
                           ? format(" It runs again as {}.", again->spelling())
                           : "")};
}

} // namespace

template <> Narration narrate(const Cursor &cursor, const event::Input &) {
  if (cursor.timeline().trace().run().isLog())
    return {"Input", format("The log first shows {} as {}: {}.", cursor.timeline().info().demangled,
                            cursor.state().level == trace::Level::Ir ? "IR" : "machine code",
                            sizeOf(cursor.state()))};
  return {"Input", format("{} enters the back end as {}: {}.", cursor.timeline().info().demangled,
                          cursor.state().level == trace::Level::Ir ? "IR" : "machine code",
                          sizeOf(cursor.state()))};
}

template <> Narration narrate(const Cursor &cursor, const event::Pass &pass) {
  const std::string title =
      cursor.pass().spelling() + (pass.loop ? " at " + cursor.namesBefore().block(pass.loop) : "");
  if (pass.isUnseen())
    return {title, pass.evidence == event::Pass::Evidence::AfterOnly
                       ? title + " has made the log's first dump of this function, so what it "
                                 "changed is not known."
                       : title + " has printed only its loop. Whatever it changed shows with the "
                                 "next dump of the whole function."};
  if (cursor.timeline().isIdle(cursor.index()))
    return narrateIdlePass(cursor, title);
  const std::string name = title + (pass.evidence == event::Pass::Evidence::WithLoops
                                        ? ", with the loop passes before it,"
                                        : "");
  if (cursor.before().level != cursor.state().level)
    return {title, format("{} turns the IR into machine code: {}.", name, sizeOf(cursor.state()))};

  std::vector<std::string> clauses = instructionClauses(cursor);
  std::ranges::move(headerClauses(cursor), std::back_inserter(clauses));
  const replay::Changes &changes = cursor.changes();
  std::vector<std::string> shape;
  if (const auto added = changedBlocks(cursor, Change::Added); !added.empty())
    shape.push_back("creates " + listed(added));
  if (const auto removed = changedBlocks(cursor, Change::Removed); !removed.empty())
    shape.push_back("erases " + listed(removed));
  if (shape.empty() && changes.addedEdges.size() + changes.removedEdges.size() > 0)
    shape.push_back("changes " +
                    counted(changes.addedEdges.size() + changes.removedEdges.size(), "edge"));
  if (const auto rest =
          clauses.empty() && shape.empty() ? propertyClauses(cursor) : std::vector<std::string>();
      !rest.empty())
    return {title,
            format("{} {}. No instruction or edge changes.", name, sequence(rest)),
            {},
            propertyDetails(cursor, true)};
  if (clauses.empty() && shape.empty())
    return {title, format("{} ends with the same instructions and edges that it began with.{}",
                          name, remarkCount(cursor))};

  std::string summary = clauses.empty() ? "" : format("{} {}.", name, sequence(clauses));
  if (!shape.empty())
    summary +=
        format("{} {} ({}).", clauses.empty() ? name : " It", sequence(shape), blockCounts(cursor));
  for (const SpillReport &report : cursor.timeline().derived<SpillReports>().all)
    if (report.step == cursor.index())
      summary += format(" It leaves {}.", report.text());
  return {title, summary, {}, propertyDetails(cursor, false)};
}

static Narration narrateEdit(const Cursor &cursor) {
  std::vector<std::string> clauses = instructionClauses(cursor);
  if (clauses.empty()) {
    clauses = headerClauses(cursor);
    const std::string what =
        capitalized(clauses.empty() ? "updates attributes" : sequence(clauses));
    return {what, what + ". No instruction's text changes."};
  }
  const std::string what = capitalized(sequence(instructionClauses(cursor, "")));
  const auto moved = std::ranges::find(cursor.changes().instructions, Change::Moved,
                                       [](const auto &entry) { return entry.second; });
  if (cursor.changes().instructions.size() == 1 && moved != cursor.changes().instructions.end()) {
    const BlockId from = cursor.before().blockOf(moved->first);
    const BlockId to = cursor.state().blockOf(moved->first);
    if (from != to)
      return {what, format("LLVM {} from {} to {}.", clauses.front(), nameOf(cursor, from),
                           nameOf(cursor, to))};
  }
  return {what, format("In {}, LLVM {}.", listed(changedBlocks(cursor, Change::Edited)),
                       sequence(clauses))};
}

template <> Narration narrate(const Cursor &cursor, const event::CodeEdit &) {
  Narration told = narrateEdit(cursor);
  addMove(told, cursor);
  return told;
}

template <> Narration narrate(const Cursor &cursor, const event::Unknown &unknown) {
  std::vector<std::string> clauses = instructionClauses(cursor);
  std::ranges::move(headerClauses(cursor), std::back_inserter(clauses));
  return {unknown.kind,
          format("A newer cglens recorded this {} step, and can say what it means.{}", unknown.kind,
                 clauses.empty() ? "" : format(" It {}.", sequence(clauses)))};
}

} // namespace cglens::analysis
