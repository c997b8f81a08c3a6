#include "views/export/snapshot.h"

#include "engine/analysis/narration/wording.h"
#include "engine/analysis/workbench/narrate_workbench.h"
#include "targets/explain.h"

namespace cglens::views {
Snapshot snapshotOf(const Scene &scene, const replay::Cursor &cursor) {
  const analysis::Narration narration = targets::explain(cursor);
  const trace::Run &run = cursor.timeline().trace().run();
  Snapshot snapshot{.title = qt(cursor.timeline().info().demangled + ": " + narration.title),
                    .summary = qt(narration.summary),
                    .legend = scene.legend,
                    .timeline = cursor.sharedTimeline(),
                    .step = cursor.index()};
  if (const std::string_view caveat = analysis::caveat(cursor.step()); !caveat.empty())
    snapshot.summary += (cursor.step().inferred() ? " Inferred: " : " ") + qt(caveat);
  if (run.experiment || cursor.step().sighting == trace::Sighting::Lab) {
    snapshot.title.prepend("Experiment · ");
    snapshot.cautions << "An experiment.";
  }
  if (cursor.step().inferred())
    snapshot.cautions << "The step is inferred.";
  for (const QString &part : scene.heading.split(" · "))
    if (part.contains("inferred") || part.contains("computed", Qt::CaseInsensitive))
      snapshot.cautions << qt(analysis::capitalized(part.toStdString())) + ".";
  if (!scene.caveat.isEmpty()) {
    snapshot.summary += " " + scene.caveat;
    snapshot.cautions << scene.caveat;
  }
  if (run.experiment)
    snapshot.summary += " " + qt(analysis::describe(*run.experiment));
  QStringList facts{qt(cursor.pass().spelling()),
                    QString("step %1 of %2").arg(cursor.index()).arg(cursor.timeline().last()),
                    scene.heading,
                    qt(run.triple),
                    qt(run.cpu),
                    qt(run.compiler())};
  facts.removeAll(QString());
  snapshot.provenance = facts.join(" · ");
  if (const auto *message = std::get_if<QString>(&scene.content))
    snapshot.message = *message;
  if (const auto *picture = std::get_if<std::shared_ptr<const Picture>>(&scene.content))
    snapshot.picture = *picture;
  return snapshot;
}

bool asksAt(const std::vector<PlacedNote> &notes, replay::StepIndex step) {
  return std::ranges::any_of(
      notes, [&](const PlacedNote &one) { return one.isQuestion() && one.step == step; });
}

void annotate(Snapshot &snapshot, const std::vector<PlacedNote> &notes, std::string_view view) {
  snapshot.annotations = annotationsOf(notes, view);
  std::erase_if(snapshot.annotations,
                [&](const Annotation &one) { return notes[one.source].isQuestion(); });
  for (const QString &remark : remarksAt(notes, snapshot.step))
    snapshot.remarks << "Note: " + remark;
  for (const PlacedNote &question : notes) {
    if (!question.isQuestion() || question.step != snapshot.step)
      continue;
    snapshot.remarks << "Question: " + qt(question.note.text);
    std::erase_if(snapshot.annotations, [&](const Annotation &one) {
      return one.on == question.on || one.to == question.on;
    });
    // The step's own sentence may well name the answer, and it may still be selected.
    snapshot.title = qt(snapshot.timeline->info().demangled);
    snapshot.summary = snapshot.cautions.join(' ');
    snapshot.highlight.clear();
  }
}

bool cropToHighlight(Snapshot &snapshot, const Highlight &highlight) {
  QRectF rows;
  for (const Thing &thing : highlight)
    rows |= snapshot.picture ? snapshot.picture->extentOf(thing).value_or(QRectF()) : QRectF();
  if (rows.isNull())
    return false;
  // A picture whose top is negative has headings there, which ride along over the rows.
  const QRectF all = snapshot.picture->bounds();
  snapshot.crop = QRectF(QPointF(all.left(), rows.top() + std::min(0.0, all.top())),
                         QPointF(all.right(), rows.bottom() - 0.01));
  return true;
}

} // namespace cglens::views
