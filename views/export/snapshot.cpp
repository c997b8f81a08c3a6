#include "views/export/snapshot.h"

#include "targets/explain.h"

namespace cglens::views {
Snapshot snapshotOf(const Scene &scene, const replay::Cursor &cursor) {
  const analysis::Narration narration = targets::explain(cursor);
  const trace::Run &run = cursor.timeline().trace().run();
  Snapshot snapshot{.title = qt(cursor.timeline().info().demangled + ": " + narration.title),
                    .summary = qt(narration.summary),
                    .legend = scene.legend};
  if (const std::string_view caveat = analysis::caveat(cursor.step()); !caveat.empty())
    snapshot.summary += " Inferred: " + qt(caveat);
  QStringList facts{qt(cursor.pass().spelling()),
                    QString("step %1 of %2").arg(cursor.index()).arg(cursor.timeline().last()),
                    scene.heading,
                    qt(run.triple),
                    qt(run.cpu),
                    "LLVM " + qt(run.llvmVersion)};
  facts.removeAll(QString());
  snapshot.provenance = facts.join(" · ");
  if (const auto *message = std::get_if<QString>(&scene.content))
    snapshot.message = *message;
  if (const auto *picture = std::get_if<std::shared_ptr<const Picture>>(&scene.content))
    snapshot.picture = *picture;
  return snapshot;
}

} // namespace cglens::views
