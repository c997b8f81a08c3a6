#include "views/panes/explanation.h"

#include "engine/analysis/selection/rules.h"
#include "targets/explain.h"
#include "views/flow/change_details.h"
#include "views/registers/decision_details.h"
#include "views/scheduling/unit_details.h"
#include "views/terms.h"
#include "views/why/why.h"

namespace cglens::views {

namespace {

QString labelOf(analysis::Severity severity) {
  constexpr std::array Labels{"Finding.", "Debug info finding.", "Untidy, but LLVM allows it."};
  return Labels.at(static_cast<std::size_t>(severity));
}

/// Of the changes of value, the selected one is told in full, or else the first.
void describeFindings(Article &article, const replay::Cursor &cursor,
                      std::span<const analysis::Finding> findings, trace::InstructionId selected) {
  constexpr std::size_t Most = 3;
  std::vector<const analysis::Finding *> changes;
  for (const analysis::Finding &finding : findings)
    if (finding.change == nullptr)
      article.warning(labelOf(finding.violation.severity), qt(finding.violation.summary));
    else
      changes.insert(finding.violation.instruction == selected ? changes.begin() : changes.end(),
                     &finding);
  for (std::size_t index = 0; index < std::min(changes.size(), Most); ++index) {
    article.warning(views::labelOf(*changes[index]->change), qt(changes[index]->violation.summary));
    if (index == 0)
      describeChange(article, cursor.timeline(), *changes[index]->change);
  }
  if (changes.size() > Most)
    article.aside(QString("The findings list %1 more at this step.").arg(changes.size() - Most));
}

/// `findings` belong to the cursor's timeline. They are null until it has been checked.
void explain(Article &article, const replay::Cursor &cursor,
             const std::vector<analysis::Finding> *findings, const QStringList &remarks,
             trace::InstructionId selected) {
  const analysis::Narration narration = targets::explain(cursor);
  article.setRegisters(cursor.timeline().subtarget(cursor.state()));
  std::span<const analysis::Finding> here;
  if (findings != nullptr && cursor.step().as<trace::event::Crash>() == nullptr)
    here = std::ranges::equal_range(*findings, cursor.index(), {}, &analysis::Finding::step);
  // Whoever has gone to a change of value has come for that.
  const bool leads = std::ranges::any_of(here, [&](const analysis::Finding &one) {
    return one.change != nullptr && one.violation.instruction == selected;
  });
  if (leads) {
    describeFindings(article, cursor, here, selected);
    article.section("The step");
  }
  article.title(qt(narration.title) + (cursor.step().inferred() ? " · inferred" : ""));
  article.paragraph(qt(narration.summary));
  describeOccupancyLimit(article, cursor);
  if (const auto *outline = cursor.step().as<trace::event::MotionOutline>())
    for (const trace::FunctionEntry &function : cursor.timeline().trace().functions())
      if (function.info.name == outline->callee && function.storedBytes > 0)
        article.link("Open", function.id, qt(outline->callee));
  if (!leads)
    describeFindings(article, cursor, here, selected);
  for (const QString &remark : remarks)
    article.warning("Note.", remark);
  for (const auto &[name, value] : narration.details)
    article.fact(qt(name), qt(value));
  if (!narration.background.empty())
    article.aside(qt(narration.background));
  if (const auto *pick = cursor.step().as<trace::event::SchedPick>())
    describePick(article, cursor, *pick);
  describeDecision(article, cursor);
  if (const std::string_view caveat = analysis::caveat(cursor.step()); !caveat.empty())
    article.warning("Inferred.", qt(caveat));
  if (cursor.index() == 0)
    article.aside("Press → for the next step, or Shift+→ for the next pass.");
  else if (cursor.index() == cursor.timeline().last() && endsInAssembly(cursor.timeline()))
    article.aside("Click a line of source or assembly to follow it, and then one of its registers "
                  "to follow that value. Double-click an "
                  "instruction for why it is there. ← steps back through the passes.");
  else if (cursor.step().depth == 0)
    article.aside(qt(cursor.pass().title) + ". " + explainPass(qt(cursor.pass().name)));
  else
    article.aside(qt("Inside " + cursor.pass().spelling()));
  const auto *crash = cursor.step().as<trace::event::Crash>();
  if (crash != nullptr && crash->node)
    describeCauses(article, cursor,
                   tellCauses(cursor.sharedTimeline(), crash->node, cursor.index()));
  else if (crash != nullptr && crash->instruction &&
           crash->cause == trace::event::Crash::Cause::Stop)
    describeCauses(article, cursor, tellCauses(cursor.sharedTimeline(), crash->instruction));
  const std::vector<std::string> stack =
      crash != nullptr ? crash->stack : analysis::stackOf(cursor.timeline(), cursor.index());
  if (!stack.empty())
    article.section(crash != nullptr ? "Stack" : "Made by");
  for (const std::string &function : stack)
    article.code(qt(function));
}

} // namespace

Explanation::Explanation(Session &session, const Debugger &debugger)
    : Pane("What happened"), session_(session), debugger_(debugger),
      place_(new PlainLabel("faint")), text_(new ArticleView(session)) {
  bar().addStretch();
  bar().addWidget(place_);
  bar().addSpacing(6);
  body().addWidget(text_);
  text_->setAccessibleName("What happened");
  connect(&debugger, &Debugger::changed, this, &Explanation::refresh);

  connect(&session, &Session::moved, this, &Explanation::refresh);
  connect(&session, &Session::selectionChanged, this, [this] {
    if (const auto *findings = debugger_.findings();
        findings != nullptr && session_.cursor() != nullptr &&
        std::ranges::binary_search(*findings, session_.cursor()->index(), {},
                                   &analysis::Finding::step))
      refresh();
  });
}

void Explanation::refresh() {
  const replay::Cursor *cursor = session_.cursor();
  if (cursor == nullptr) {
    writer_.cancel();
    place_->clear();
    return text_->display(Article(session_.theme()));
  }
  place_->setText(QString("step %1 of %2").arg(cursor->index()).arg(cursor->timeline().last()));
  writer_.run(
      *cursor,
      [this, &theme = session_.theme(), findings = debugger_.findings(),
       selected = session_.selected<trace::InstructionId>().value_or(trace::InstructionId()),
       remarks = remarksAt(session_.notes(), cursor->index())](const replay::Cursor &own) {
        Article article(theme);
        explain(article, own, findings, remarks, selected);
        return [this, article] { text_->display(article); };
      });
}

} // namespace cglens::views
