// cglens export
#include "app/cli/invocation.h"
#include "app/helpers/files.h"
#include "app/helpers/snapshots.h"
#include "engine/replay/navigation.h"
#include "views/relatives.h"
#include "views/thing_names.h"

#include <iostream>

namespace cglens::app {

static std::size_t modeOf(const views::ViewInfo &view, const QString &name) {
  QStringList names;
  for (const char *title : view.modes)
    names << QString(title).toLower();
  if (!names.contains(name))
    throw UserError(names.isEmpty() ? QString("the view %1 has no modes").arg(view.name)
                                    : "--mode takes one of " + names.join(", "));
  return static_cast<std::size_t>(names.indexOf(name));
}

void runExport(Invocation &invocation) {
  const QString output = invocation.required("o");
  const QString format = views::formatFor(output, invocation.values("format").value(0));
  if (isSameFile(output, invocation.input()))
    throw UserError(output + " is the input, and would be overwritten");
  const views::ViewInfo &view = invocation.view();
  const std::size_t around =
      invocation.has("around") ? invocation.required("around").toUInt() : SIZE_MAX;
  if (around == 0)
    throw UserError("--around takes a number from 1 up");

  views::Output file(output);
  const auto cursor = invocation.cursor();
  const replay::StepIndex last =
      invocation.has("to")
          ? replay::findStep(cursor->timeline(), invocation.required("to").toStdString())
          : cursor->index();
  if (last < cursor->index())
    throw UserError("--to names a step before --at");
  Framing framing{.view = view.view,
                  .theme = invocation.has("dark") ? &views::Theme::dark() : &views::Theme::light(),
                  .around = around,
                  .notes = views::place(cursor->timeline().trace().notes(), cursor->timeline()),
                  .selectionOnly = invocation.has("only-selection"),
                  .beforeAndAfter = invocation.has("before-after")};
  framing.options.fullPrint = invocation.has("full-print");
  if (invocation.has("mode"))
    framing.options.mode = modeOf(view, invocation.required("mode"));
  for (const QString &name : invocation.values("select"))
    framing.options.highlight.merge(views::relativesOf(views::findThing(name, *cursor), *cursor));
  const views::Sequence pages =
      snapshotsOf(cursor->sharedTimeline(), cursor->index(), last, framing);
  if (const QString warning = save(pages, file, format); !warning.isEmpty())
    std::cerr << "cglens: " << warning.toStdString() << '\n';
}

} // namespace cglens::app
