// A stop's question on one recording: what is right, and what to say to a click.
#pragma once

#include "views/canvas/note_layer.h"
#include "views/lessons/answer.h"
#include "views/lessons/lesson.h"

namespace cglens::views {

/// Its texts are prose, as a lesson's is.
class Question {
public:
  /// `cursor` is at the stop. Throws replay::BadStep.
  Question(const Stop &stop, const replay::Cursor &cursor);

  const Answer &answer() const { return answer_; }
  /// A line stands for its block or unit.
  bool accepts(const Thing &clicked) const;
  /// What a click stands for: the thing of the answer's kind that it is part of, or else itself.
  Thing meantBy(const Thing &clicked) const;
  /// The author's reason for that thing, or else the trace's, or else the author's for any.
  QString whyWrong(const Thing &clicked) const;

  /// "SU(3)", or "bb.0 → bb.2".
  QString nameOfAnswer() const;
  /// The author's, or else what the step that shows the answer did.
  QString explanation() const;
  /// A tick on each thing that is right.
  std::vector<Annotation> ticks() const;

private:
  Highlight formsOf(const Thing &clicked) const;

  replay::Cursor cursor_;
  Answer answer_;
  QString right_;
  std::map<Thing, QString> wrong_;
  QString otherwise_;
};

/// What its picture calls it.
QString shownName(const Thing &thing, const replay::Cursor &cursor);

} // namespace cglens::views
