#include "views/registers/decision_details.h"

#include "engine/analysis/narration/code_words.h"
#include "engine/analysis/registers/decisions/weight_terms.h"
#include "views/canvas/code_style.h"
#include "views/panes/article.h"

namespace cglens::views {
namespace {

namespace event = trace::event;
using analysis::spellWeight;
using fmt::format;

void describeCandidates(Article &article, const replay::Cursor &cursor,
                        const trace::Decision &decision, const analysis::Overlaps &overlaps) {
  constexpr std::size_t MostRows = 128;
  const analysis::DecisionWords words(cursor, decision);
  const CodeStyle style(cursor, false);
  article.section("Registers, in order");
  const std::size_t shown = std::min(decision.candidates.size(), MostRows);
  for (const trace::Candidate &one : std::span(decision.candidates).first(shown)) {
    const auto [instruction, holder] = overlapOf(one, decision, overlaps);
    article.link(style.registerName(qt(words.nameOf(one.physical))), instruction,
                 holder.value_or(decision.reg),
                 (std::ranges::count(decision.hints, one.physical) > 0 ? "hint; " : "") +
                     verdictOn(one, words),
                 one.physical == chosenBy(cursor.step()));
  }
  if (shown < decision.candidates.size())
    article.aside(QString("And %1 more; the command line lists them all.")
                      .arg(decision.candidates.size() - shown));
  else if (decision.choices > shown)
    article.aside(QString("LLVM did not look at the other %1.").arg(decision.choices - shown));
  if (std::ranges::any_of(decision.candidates, [](const trace::Candidate &one) {
        return one.rule != trace::EvictionRule::NotAsked;
      }))
    article.warning("Inferred.",
                    "The obstacles and the choice are LLVM's. The rulings on eviction "
                    "repeat its rules, and are shown only where they come to its choice.");
}

void describeCosts(Article &article, const replay::Cursor &cursor,
                   const trace::Decision &decision) {
  constexpr std::array Yardsticks{
      "splitting round each block", "missing its hint", "a first callee-saved register (inferred)",
      "its own expected weight (inferred)", "the copies as they were (inferred)"};
  const CodeStyle style(cursor, false);
  for (const trace::CostComparison &one : decision.costs) {
    article.section("Costs compared");
    article.fact("To beat", qt(format("{}, for {}", spellWeight(one.limit),
                                      Yardsticks.at(static_cast<std::size_t>(one.yardstick)))));
    if (one.spillCost)
      article.fact("Spilling", qt(spellWeight(*one.spillCost)));
    for (const trace::Offer &offer : one.offers)
      if (offer.physical == 0)
        article.fact("Compact", "is taken in any case, and has no price");
      else
        article.fact(style.registerName(qt(cursor.names().physicalRegister(offer.physical))),
                     qt((offer.atLeast ? "at least " : "") + spellWeight(offer.cost) +
                        (&offer == analysis::bestOffer(one) ? ", the lowest" : "")));
  }
}

void describeWeight(Article &article, const replay::Cursor &cursor, const trace::Decision &decision,
                    const analysis::Overlaps &overlaps) {
  constexpr std::size_t MostRows = 12;
  constexpr int Offset =
      400; // LLVM adds the length of 25 instructions, so that short ranges are alike.
  if (!decision.weighing)
    return;
  const replay::State &state = cursor.before();
  const analysis::WeightTerms made = weightTermsOf(decision, cursor.timeline(), state, overlaps);
  article.section("Its weight");
  article.paragraph(qt(format("{} = {} / ({} + {}): its uses, over its length in slots.",
                              spellWeight(decision.weight), spellWeight(decision.weighing->sum),
                              decision.weighing->size, Offset)));
  for (const analysis::WeightTerm &term :
       std::span(made.terms).first(std::min(made.terms.size(), MostRows)))
    article.link(qt(spellWeight(term.value())), term.instruction,
                 qt(format("{} {} it in {}, ×{}{}", state[term.instruction].opcode,
                           !term.writes ? "reads"
                           : term.reads ? "reads and writes"
                                        : "writes",
                           analysis::nameOf(cursor, state.blockOf(term.instruction)),
                           spellWeight(term.frequency),
                           term.tripled ? ", tripled as a loop's counter" : "")));
  if (made.terms.size() > MostRows)
    article.fact("…", qt(analysis::counted(made.terms.size() - MostRows, "lesser use")));
  for (const auto &[factor, reason] : made.factors)
    article.fact(qt("×" + spellWeight(factor)), qt(reason));
  article.warning("Inferred.",
                  made.agree ? "The sum is LLVM's. Its terms are worked out, and come to it."
                             : "The sum is LLVM's, from when it weighed the range. These terms are "
                               "of the code as it is now, and do not come to it.");
}

} // namespace

trace::PhysicalRegister chosenBy(const trace::Step &step) {
  if (const auto *assign = step.as<event::RegAssign>())
    return assign->physical;
  const auto *evict = step.as<event::RegEvict>();
  const trace::Candidate *cleared = evict != nullptr ? analysis::clearedBy(*evict) : nullptr;
  return cleared != nullptr ? cleared->physical : trace::PhysicalRegister();
}

QString verdictOn(const trace::Candidate &candidate, const analysis::DecisionWords &words) {
  const std::string ruling = words.rulingOn(candidate);
  return qt(words.obstacleOf(candidate) + (ruling.empty() ? "" : "; " + ruling));
}

std::pair<trace::InstructionId, std::optional<trace::VirtualRegister>>
overlapOf(const trace::Candidate &candidate, const trace::Decision &decision,
          const analysis::Overlaps &overlaps) {
  if (candidate.heldBy.empty())
    return {candidate.at, std::nullopt};
  const trace::VirtualRegister holder = candidate.ruledBy.value_or(candidate.heldBy.front());
  return {overlaps.first(decision.reg, holder), holder};
}

void describeDecision(Article &article, const replay::Cursor &cursor) {
  const trace::Decision *decision = analysis::decisionOf(cursor.step());
  if (decision == nullptr)
    return;
  const analysis::Overlaps overlaps(cursor.before());
  article.section("Whose turn it is");
  article.fact("Range",
               qt(cursor.timeline().derived<analysis::RangeIndex>().labelOf(decision->reg)));
  for (const auto &[name, value] : analysis::DecisionWords(cursor, *decision).facts())
    article.fact(qt(name), qt(value));
  describeCandidates(article, cursor, *decision, overlaps);
  describeCosts(article, cursor, *decision);
  describeWeight(article, cursor, *decision, overlaps);
}

} // namespace cglens::views
