// cglens export
#include "app/cli/invocation.h"
#include "app/helpers/files.h"
#include "app/helpers/layout_client.h"
#include "app/helpers/lesson_input.h"
#include "app/helpers/snapshots.h"
#include "engine/replay/navigation.h"
#include "views/lessons/page/lesson_page.h"
#include "views/relatives.h"
#include "views/thing_names.h"

#include <iostream>

namespace cglens::app {

static std::size_t modeOf(const views::ViewInfo &view, const QString &name) {
  if (const auto mode = findMode(view, name))
    return *mode;
  throw UserError(view.modes.empty() ? QString("the view %1 has no modes").arg(view.name)
                                     : "--mode takes one of " + modeNames(view).join(", "));
}

static void exportLesson(Invocation &invocation, const QString &output) {
  for (const char *option : {"to", "view", "function", "around", "select", "mode", "dark",
                             "full-print", "only-selection", "before-after", "bare"})
    if (invocation.has(option))
      throw UserError(QString("--%1 is for the picture of a step, which --at names").arg(option));
  if (const QString format = invocation.values("format").value(0, QFileInfo(output).suffix());
      format.toLower() != "html" && (invocation.has("format") || !views::Output::isStream(output)))
    throw UserError("a whole lesson is exported as .html; for a picture of one step, give --at");
  views::Output file(output);
  const views::Lesson lesson = views::readLesson(invocation.input());
  LayoutClient solver;
  const views::LessonPage page =
      pageOf(lesson, invocation.lessonTimeline(), invocation.has("graded"),
             [&](layout::Problem problem) { return solver.solve(std::move(problem)); });
  file.write(page.html);
  file.commit();
  for (const QString &omission : page.omissions)
    std::cerr << "cglens: " << omission.toStdString() << '\n';
}

void runExport(Invocation &invocation) {
  const QString output = invocation.required("o");
  if (isSameFile(output, invocation.input()))
    throw UserError(output + " is the input, and would be overwritten");
  if (isLesson(invocation.input()) && !invocation.has("at"))
    return exportLesson(invocation, output);
  if (invocation.has("graded"))
    throw UserError("--graded is for a whole lesson: a .cglesson file, with no --at");
  const QString format = views::formatFor(output, invocation.values("format").value(0));
  // Markdown has no picture.
  const views::ViewInfo &view =
      format == "md" && !invocation.has("view") ? infoOf(views::View::Listing) : invocation.view();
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
                  .beforeAndAfter = invocation.has("before-after"),
                  .bare = invocation.has("bare")};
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
