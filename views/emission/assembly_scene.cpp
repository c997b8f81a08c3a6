#include "views/emission/assembly_scene.h"

#include "engine/analysis/emission/assembly_diff.h"
#include "engine/analysis/narration/wording.h"
#include "engine/analysis/scheduling/pipelining/pipelined_loops.h"
#include "views/emission/rival_assembly.h"
#include "views/remarks/remark_marks.h"
#include "views/source/source_text.h"

#include <QRegularExpression>
#include <QSet>

namespace cglens::views {
namespace {

using analysis::AssemblyLine;
using analysis::AssemblyListing;
using Kind = trace::Assembly::Kind;
using Role = RivalAssembly::Role;

/// With its operands in a column.
QString aligned(const AssemblyLine &line) {
  constexpr qsizetype Column = 7;
  const QString text = qt(line.plain());
  const auto length = static_cast<qsizetype>(line.mnemonic().size());
  return line.kind == Kind::Label || text.size() <= length || text.mid(length).startsWith(" =")
             ? text
             : text.left(length).leftJustified(Column) + text.mid(length);
}

/// A row for each line, and the headings that blocks without a label need.
class AssemblyRows {
public:
  explicit AssemblyRows(const replay::Timeline &timeline)
      : timeline_(timeline), listing_(timeline.derived<AssemblyListing>()),
        source_(timeline.derived<SourceText>()), end_(timeline.stateAfter(timeline.last())),
        names_(end_, timeline.subtarget(end_)) {
    static const QRegularExpression Width(R"((?<=\d)[a-z]+$)"); // As in R2D, which is printed r2.
    if (const trace::Subtarget *subtarget = timeline.subtarget(end_))
      for (const trace::Register &reg : subtarget->registers)
        registers_ << qt(reg.assemblyName).toLower() << qt(reg.name).toLower()
                   << qt(reg.name).toLower().remove(Width);

    std::set<trace::BlockId> headed;
    for (const AssemblyLine &line : listing_.lines) {
      const bool begins = line.block && (line.kind != Kind::Directive || line.instruction) &&
                          headed.insert(line.block).second;
      const bool isLabel = line.kind == Kind::Label && !line.instruction;
      if (begins && !isLabel)
        entries_.push_back({&line, Part::Heading});
      entries_.push_back({&line, begins && isLabel ? Part::HeadingLabel : Part::Line});
    }
  }

  /// `owner` is its timeline.
  Rows all(const std::shared_ptr<const replay::Timeline> &owner) const {
    static constexpr std::array<char, 3> Measures{};
    std::vector<Rows::Outline> outlines;
    outlines.reserve(entries_.size());
    Longest longest;
    for (const auto [line, part] : entries_) {
      const std::size_t row = outlines.size();
      longest.offer(&Measures[0],
                    line->text.size() + (line->isInstruction() ? line->comment.size() : 0), row);
      longest.offer(&Measures[1], line->isInstruction() ? line->offset.value_or(0) : 0, row);
      if (part != Part::Line)
        longest.offer(&Measures[2], listing_.blocks.at(line->block).loopDepth, row);
      outlines.push_back(part != Part::Line  ? Rows::Outline{line->block, true}
                         : line->instruction ? Rows::Outline{line->instruction}
                                             : Rows::Outline{});
    }
    return {std::move(outlines), [this, owner](std::size_t row) { return rowOf(entries_[row]); },
            longest.rows()};
  }

  /// The row of one line, after its block's heading if that goes above it and is wanted.
  void append(std::vector<Row> &rows, const AssemblyLine &line, bool withHeading) const {
    for (const Entry &entry : std::ranges::equal_range(entries_, &line, {}, &Entry::line))
      if (entry.part != Part::Heading || withHeading)
        rows.push_back(rowOf(entry));
  }

private:
  enum class Part : std::uint8_t { Line, HeadingLabel, Heading };
  struct Entry {
    const AssemblyLine *line = nullptr;
    Part part = Part::Line;
  };

  Row rowOf(const Entry &entry) const {
    Row row = entry.part == Part::Heading ? Row{.original = QString()} : rowOf(*entry.line);
    if (entry.part != Part::Line)
      makeHeading(row, entry.line->block);
    return row;
  }

  Row rowOf(const AssemblyLine &line) const {
    Row row{.line = {.text = aligned(line), .tone = Tone::Assembly, .whole = qt(line.plain())},
            .original = qt(line.text + line.comment)};
    if (line.block)
      row.loopDepth = listing_.blocks.at(line.block).loopDepth;
    if (line.instruction)
      row.line.thing = line.instruction;
    if (!line.isInstruction()) {
      row.line.accents = {
          {0, row.line.text.size(), line.kind == Kind::Label ? Ink::Keyword : Ink::Aside}};
      return row;
    }
    row.wash = source_.colourOf(source_.lineOf(line.instruction));
    if (line.offset)
      row.gutter = QString::number(*line.offset, 16);
    addAccents(row.line, line);
    const QString comment = qt(line.comment).trimmed();
    row.line.whole += comment.isEmpty() ? "" : "  " + comment;
    row.tag = tagOf(line);
    row.tagColour = isSpill(line.traffic) ? &Theme::red : &Theme::amber;
    if (row.tag.isEmpty() && !comment.isEmpty()) {
      row.line.accents.push_back(
          {row.line.text.size(), row.line.text.size() + comment.size() + 2, Ink::Aside});
      row.line.text += "  " + comment;
    }
    return row;
  }

  /// LLVM says it of a whole packet, and so not of the line that happens to come first.
  QString tagOf(const AssemblyLine &line) const {
    if (line.traffic == trace::StackTraffic::None)
      return {};
    const std::span rest(&line, std::to_address(listing_.lines.end()));
    const auto count =
        std::ranges::find_if(rest,
                             [&](const AssemblyLine &one) {
                               return !one.isInstruction() || one.instruction != line.instruction;
                             }) -
        rest.begin();
    return (count > 1 ? QString("in these %1: ").arg(count) : QString()) +
           qt(analysis::nameOf(line.traffic));
  }

  void addAccents(Line &shown, const AssemblyLine &line) const {
    static const QRegularExpression Word(R"([%$]?\b([A-Za-z]\w*))");
    const qsizetype length = qt(line.mnemonic()).size();
    const bool named = !shown.text.mid(length).startsWith(" =");
    for (const QRegularExpressionMatch &match : Word.globalMatch(shown.text, named ? length : 0))
      if (registers_.contains(match.captured(1).toLower()))
        shown.accents.push_back({match.capturedStart(), match.capturedEnd(), Ink::Register});
    if (named)
      shown.accents.push_back({0, length, Ink::Keyword});
  }

  void makeHeading(Row &row, trace::BlockId block) const {
    const analysis::BlockFacts &facts = listing_.blocks.at(block);
    const qsizetype label = row.line.text.size();
    row.line.text +=
        (label > 0 ? "  " : "") + qt(names_.block(block)) + (facts.headsLoop ? " · loop" : "");
    if (const std::string_view part = timeline_.derived<analysis::PipelinedLoops>().partOf(block);
        !part.empty())
      row.line.text += (part == "kernel" ? " · " : " · loop's ") + qt(part);
    row.line.tone = Tone::Plain;
    row.line.accents = {{0, label, Ink::Block}, {label, row.line.text.size(), Ink::Aside}};
    row.line.thing = block;
    row.line.whole = qt(names_.heading(block));
    row.heading = true;
    row.loopDepth = facts.loopDepth;
    if (facts.loopDepth > 0)
      row.line.whole += QString("\nIt %1 a loop at depth %2.")
                            .arg(facts.headsLoop ? "heads" : "lies in")
                            .arg(facts.loopDepth);
    markRemarksInHeading(row, block, timeline_);
    if (!facts.frequency)
      return;
    row.tag = "×" + qt(analysis::spellFrequency(*facts.frequency));
    row.tagColour = *facts.frequency > 1 ? &Theme::teal : &Theme::dim;
    row.line.whole += "\nLLVM estimates that it runs " + row.tag.mid(1) + " times in one call.";
  }

  const replay::Timeline &timeline_;
  const AssemblyListing &listing_;
  const SourceText &source_;
  replay::State end_;
  replay::Names names_;
  QSet<QString> registers_;
  std::vector<Entry> entries_;
};

struct Marked {
  std::vector<Row> rows;
  std::array<std::size_t, 3> counts{}; ///< Of instructions: only here, only there, and changed.
};

// Headings that are no lines are left out beside another assembly, as both must stay level.
Marked markedAgainst(const RivalAssembly &rival, const AssemblyListing &other,
                     const replay::Timeline &timeline) {
  const AssemblyListing &listing = timeline.derived<AssemblyListing>();
  const AssemblyRows &own = timeline.derived<AssemblyRows>();
  const bool isA = rival.role() == Role::Right;
  Marked marked;
  for (const analysis::LinePair &pair :
       isA ? pairLines(listing, other) : pairLines(other, listing)) {
    const std::optional<std::size_t> here = isA ? pair.a : pair.b;
    const std::optional<std::size_t> there = isA ? pair.b : pair.a;
    if (!here) {
      const AssemblyLine &line = other.lines[there.value_or(0)];
      marked.counts[1] += line.isInstruction() ? 1 : 0;
      marked.rows.push_back(rival.role() == Role::Former
                                ? Row{{aligned(line), Tone::Assembly, Mark::Removed}}
                                : Row{.original = QString()});
      continue;
    }
    own.append(marked.rows, listing.lines[*here], rival.role() == Role::Former);
    Line &line = marked.rows.back().line;
    if (rival.role() != Role::Former) // With no source in sight, colours would only pass for marks.
      marked.rows.back().wash = nullptr;
    if (pair.same)
      continue;
    line.mark = there ? Mark::Edited : Mark::Added;
    marked.counts[there ? 2 : 0] += listing.lines[*here].isInstruction() ? 1 : 0;
    if (there && listing.lines[*here].isInstruction()) {
      const QString former = aligned(other.lines[*there]);
      line.former = former + line.text.mid(aligned(listing.lines[*here]).size());
      line.whole += (rival.role() == Role::Former ? "\nwas: " : "\nthere: ") + former;
    }
  }
  return marked;
}

std::string summaryOf(const replay::Timeline &timeline) {
  const std::vector<AssemblyLine> &lines = timeline.derived<AssemblyListing>().lines;
  const auto count =
      static_cast<std::size_t>(std::ranges::count_if(lines, &AssemblyLine::isInstruction));
  const std::optional<trace::CodeOffsets> &offsets = timeline.function().offsets;
  return analysis::counted(count, "instruction") +
         (offsets ? " · " + analysis::counted(offsets->size, "byte") : "");
}

/// A long run of lines that have gone would push those that are there out of sight.
std::vector<Row> withoutLongRemovals(std::vector<Row> rows) {
  constexpr std::ptrdiff_t Shown = 3;
  const auto isGone = [](const Row &row) { return row.line.mark == Mark::Removed; };
  std::vector<Row> kept;
  for (auto row = rows.begin(); row != rows.end();) {
    const auto gone = std::find_if(row, rows.end(), isGone);
    const auto end = std::find_if_not(gone, rows.end(), isGone);
    const std::ptrdiff_t hidden = end - gone > Shown + 1 ? end - gone - Shown : 0;
    std::move(std::exchange(row, end), end - hidden, std::back_inserter(kept));
    if (hidden > 0)
      kept.push_back({.line = {QString("⋯ %1 more lines have gone").arg(hidden), Tone::Faint},
                      .original = QString()});
  }
  return kept;
}

Scene comparingScene(const replay::Timeline &timeline, const RivalAssembly &rival,
                     const AssemblyListing &other) {
  Marked marked = markedAgainst(rival, other, timeline);
  marked.rows = withoutLongRemovals(std::move(marked.rows));
  const auto first = std::ranges::find_if(marked.rows, [](const Row &row) {
    return row.line.mark != Mark::None || row.line.text.isEmpty();
  });
  const bool edited = rival.role() == Role::Former;
  const auto focus = first != marked.rows.end()
                         ? std::optional<std::size_t>(first - marked.rows.begin())
                         : std::nullopt;
  const auto [added, removed, changed] = marked.counts;
  Legend legend{{Mark::Added, edited ? "new since the last recording" : "only here"},
                {Mark::Edited, edited ? "changed" : "other operands"}};
  if (edited)
    legend.push_back({Mark::Removed, "gone"});
  return {.content = std::make_shared<Sheet>(std::move(marked.rows), focus),
          .heading = headingOf({!edited ? ""
                                : focus ? fmt::format("+{} −{} ~{}", added, removed, changed)
                                        : "as before",
                                summaryOf(timeline)}),
          .subject = "assembly",
          .legend = std::move(legend),
          .insistsOnFocus = edited && focus};
}

} // namespace

Scene assemblyScene(const replay::Cursor &cursor, const SceneOptions &options) {
  const replay::Timeline &timeline = cursor.timeline();
  if (timeline.function().assembly.empty())
    return {qt(analysis::whyNoAssembly(timeline))};
  if (const AssemblyListing *other = options.rival ? options.rival->listing() : nullptr)
    return comparingScene(timeline, *options.rival, *other);

  Rows rows = timeline.derived<AssemblyRows>().all(cursor.sharedTimeline());
  const auto focus = rowOf(placeOf(cursor), rows).value_or(0);
  return {.content = std::make_shared<Sheet>(std::move(rows), focus),
          .heading = qt(summaryOf(timeline)),
          .subject = "assembly",
          .legend = {{&Theme::teal, "loop"},
                     {{}, "×8: LLVM's estimate of runs per call"},
                     {{}, "Double-click a line for why.", true}},
          .showsLaterSteps = true};
}

} // namespace cglens::views
