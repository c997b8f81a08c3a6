#include "views/lessons/question.h"

#include "engine/trace/overloaded.h"
#include "targets/explain.h"
#include "views/canvas/code_style.h"
#include "views/lessons/objection.h"
#include "views/relatives.h"
#include "views/thing_names.h"

namespace cglens::views {

static QString nounOf(const Thing &thing) {
  return std::visit(
      Overloaded{
          [](trace::BlockId) { return "a block"; }, [](LiveBlock) { return "a block"; },
          [](trace::NodeId) { return "a node"; }, [](UnitId) { return "a unit"; },
          [](trace::VariableId) { return "a variable"; },
          [](analysis::Value) { return "a live range"; }, [](const EdgeId &) { return "an edge"; },
          [](RangeId) { return "one range of a variable"; }, [](LoopId) { return "a loop"; },
          [](SourceLine) { return "a line of the source"; },
          [](FrameSlot) { return "a slot of the frame"; }, [](auto) { return "an instruction"; }},
      thing);
}

QString shownName(const Thing &thing, const replay::Cursor &cursor) {
  if (const auto *id = std::get_if<trace::InstructionId>(&thing);
      id != nullptr && cursor.state().has(*id))
    return qt(cursor.state()[*id].opcode);
  if (const auto *id = std::get_if<trace::VariableId>(&thing))
    return qt(cursor.timeline().function().variables[id->index()].name);
  return CodeStyle(cursor, false).registerName(nameOf(thing, cursor)).replace(" -> ", " → ");
}

Question::Question(const Stop &stop, const replay::Cursor &cursor)
    : cursor_(cursor.sharedTimeline(), cursor.index()), answer_(answerTo(stop.answer, cursor)),
      right_(stop.right) {
  for (const QString &line : stop.wrong) {
    const auto [names, why] = halvesOf(line);
    if (why.isEmpty())
      otherwise_ = names;
    else
      for (const QString &name : names.split(" | "))
        wrong_[findThing(name.trimmed(), cursor)] = why;
  }
}

// A line of source has many instructions, so a click on it chooses none of them.
Highlight Question::formsOf(const Thing &clicked) const {
  if (std::holds_alternative<SourceLine>(clicked))
    return {clicked};
  Highlight forms = relativesOf(clicked, cursor_);
  if (const auto *instruction = std::get_if<trace::InstructionId>(&clicked))
    forms.insert(cursor_.state().blockOf(*instruction));
  // The nodes of a unit are relatives of each other only through it.
  std::erase_if(forms, [&](const Thing &one) {
    return one.index() == clicked.index() && one != clicked &&
           !std::holds_alternative<analysis::Value>(one);
  });
  return forms;
}

bool Question::accepts(const Thing &clicked) const {
  const Highlight forms = formsOf(clicked);
  return std::ranges::find_first_of(forms, answer_.things) != forms.end();
}

Thing Question::meantBy(const Thing &clicked) const {
  if (const std::size_t kind = answer_.things.begin()->index(); clicked.index() != kind)
    for (const Thing &form : formsOf(clicked))
      if (form.index() == kind)
        return form;
  return clicked;
}

QString Question::whyWrong(const Thing &clicked) const {
  const Thing meant = meantBy(clicked);
  const Thing &right = *answer_.things.begin();
  QString why = wrong_.contains(meant)     ? wrong_.at(meant)
                : wrong_.contains(clicked) ? wrong_.at(clicked)
                : meant.index() != right.index()
                    ? "That is " + nounOf(clicked) + ", and the answer is " + nounOf(right) + "."
                    : objectionTo(meant, answer_, cursor_);
  if (why.isEmpty())
    why =
        !otherwise_.isEmpty() ? otherwise_
        : answer_.step != cursor_.index()
            ? "LLVM's next `" + qt(cursor_.timeline()[answer_.step].kind()) + "` is about another."
            : "It is " + nounOf(meant) + ", but not the one that is asked for.";
  const QString name = shownName(meant, cursor_);
  return (name.isEmpty() ? "Not that. " : "Not `" + name + "`. ") + why;
}

QString Question::nameOfAnswer() const {
  QStringList names;
  for (const Thing &thing : answer_.things)
    names << "`" + shownName(thing, cursor_) + "`";
  return names.join(", ");
}

QString Question::explanation() const {
  if (!right_.isEmpty() || answer_.step == cursor_.index())
    return right_;
  const replay::Cursor then(cursor_.sharedTimeline(), answer_.step);
  return qt(targets::explain(then).summary) + (then.step().inferred() ? " (Inferred.)" : "");
}

std::vector<Annotation> Question::ticks() const {
  std::vector<Annotation> all;
  all.reserve(answer_.things.size());
  for (const Thing &thing : answer_.things)
    all.push_back({.kind = trace::Note::Kind::Highlight, .on = thing, .verdict = true});
  return all;
}

} // namespace cglens::views
