#include "views/variables/variable_details.h"

#include "engine/analysis/flow/optional_work.h"
#include "engine/analysis/variables/coverage.h"
#include "engine/analysis/variables/places.h"
#include "engine/analysis/variables/range_words.h"
#include "targets/findings.h"

namespace cglens::views {
namespace {

constexpr std::size_t MostRows = 40;

template <class Item, class Add>
void addSome(Article &article, const std::vector<Item> &items, Add add) {
  for (const Item &item : std::span(items).first(std::min(items.size(), MostRows)))
    add(item);
  if (items.size() > MostRows)
    article.aside(QString("And %1 more.").arg(items.size() - MostRows));
}

} // namespace

void describeVariable(Article &article, const replay::Cursor &cursor, trace::VariableId id) {
  const replay::Timeline &timeline = cursor.timeline();
  const trace::Variable &variable = timeline.function().variables[id.index()];
  const analysis::Covered &covered = timeline.derived<analysis::Coverage>().variables[id.index()];
  article.title(qt(variable.name));
  article.aside(qt(analysis::originOf(timeline.function(), variable)));
  article.paragraph(qt(analysis::verdictOn(covered)));
  if (!covered.losses.empty())
    article.section("Where was it lost? · inferred");
  addSome(article, covered.losses, [&](const analysis::Loss &loss) {
    article.link(loss.step == 0 ? "input" : qt(timeline.pass(loss.step).spelling()), loss.step,
                 qt(loss.summary + " That is " + analysis::percent(loss.size / covered.scope) +
                    " of its scope."),
                 loss.step == cursor.index());
  });

  if (std::ranges::any_of(covered.losses, [&](const analysis::Loss &loss) {
        return analysis::flow::omissionOf(timeline, loss.step).has_value();
      }))
    article.aside("To confirm one, go to its step and choose Experiment ▸ Compile without this.");
  std::vector<const analysis::flow::Change *> wrong;
  for (const analysis::flow::Change &change : timeline.derived<targets::ValueChanges>().all)
    if (change.variable == id && change.verdict == analysis::flow::Verdict::Wrong)
      wrong.push_back(&change);
  if (!wrong.empty())
    article.section("Where did it go wrong? · inferred");
  addSome(article, wrong, [&](const analysis::flow::Change *change) {
    article.link(change->step == 0 ? "input" : qt(timeline.pass(change->step).spelling()),
                 change->step, qt(change->summary).remove('`'), change->step == cursor.index());
  });

  const analysis::VariableRanges all(timeline, cursor.state());
  article.section(all.isFinal() ? "In DWARF" : "At this step");
  const std::vector<analysis::Range> ranges =
      analysis::isInDag(timeline, cursor.state()) ? all.inDag(id) : all.of(id);
  if (const std::string why = analysis::whyNoVariables(timeline, cursor.index()); ranges.empty())
    article.aside(why.empty() ? "It has no location." : qt(why));
  addSome(article, ranges, [&](const analysis::Range &range) {
    article.link(qt(analysis::nameOf(range.reason)), all.code().idAt(range.closer),
                 qt(analysis::explain(all.code(), range)));
  });
}

void describeCalculator(Article &article, const replay::Cursor &cursor, trace::InstructionId id) {
  const trace::FunctionTrace &function = cursor.timeline().function();
  if (!analysis::whyNoVariables(cursor.timeline(), cursor.index()).empty())
    return;
  const analysis::LinearCode code(cursor.timeline(), cursor.state());
  const analysis::Position at = code.positionOf(id);
  if (at == analysis::Nowhere)
    return;
  const analysis::ValueBinder binder(code);
  analysis::HistoryCalculator calculator(code, binder);
  calculator.runTo(at + 1);

  QStringList opened;
  std::map<QString, QStringList> ended;
  std::map<QString, QStringList> described;
  for (std::size_t index = 0; index < function.variables.size(); ++index) {
    const analysis::History &history = calculator.histories()[index];
    for (const analysis::Entry &entry : history) {
      if (!entry.hasLocation() || (entry.end && history[*entry.end].at != at))
        continue;
      const analysis::Part part = analysis::Places(code, cursor.names()).describe(entry);
      const QString name = qt(function.variables[index].name +
                              (part.fragment ? " (" + analysis::spell(*part.fragment) + ")" : ""));
      if (entry.at == at)
        opened << name;
      if (entry.end)
        ended[qt(analysis::briefEnd(
            {.reason = entry.reason,
             .clobbered = nameOf(entry.clobbered, cursor.state(), cursor.names())}))]
            << name;
      else
        described[qt(part.location) +
                  (analysis::isReference(code[entry.value]) ? " (inferred)" : "")]
            << name;
    }
  }
  article.section("History calculator, after this");
  article.fact("Opens", opened.join(", "));
  for (const auto &[why, names] : ended)
    article.fact("Ends", names.join(", ") + ": " + why);
  if (code[at].debugValue && opened.isEmpty() && ended.empty())
    article.fact("Opens", analysis::isUndefined(code[at]) ? "nothing"
                          : analysis::isReference(code[at])
                              ? "nothing: it is a reference"
                              : "nothing: an identical value is open");
  for (const auto &[place, names] : described)
    article.fact(place, names.join(", "));
  article.aside(described.empty() ? "No range is open. ] and [ step the calculator."
                                  : "] and [ step the calculator.");
}

} // namespace cglens::views
