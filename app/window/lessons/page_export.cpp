#include "app/window/lessons/page_export.h"

#include "app/helpers/files.h"
#include "app/helpers/layout_client.h"
#include "app/window/files/dialogs.h"
#include "views/lessons/page/lesson_page.h"

namespace cglens::app {

void exportPage(const views::Lesson &lesson, std::shared_ptr<const replay::Timeline> timeline,
                bool graded, const QString &name, views::Worker &worker, Banner &banner) {
  const auto write = [lesson, timeline = std::move(timeline), graded,
                      &banner](const QString &path,
                               const std::stop_token &stop) -> views::Worker::Delivery {
    try {
      LayoutClient solver;
      const views::LessonPage page = pageOf(
          lesson, timeline, graded,
          [&](layout::Problem problem) { return solver.solve(std::move(problem)); }, stop);
      writeFile(path, page.html);
      return [&banner, path, warning = page.omissions.join("; ")] {
        tellSaved(banner, path, warning);
      };
    } catch (const std::exception &error) {
      return [&banner, cause = QString(error.what())] {
        banner.showError("Nothing was saved.", cause);
      };
    }
  };
  askForPath(banner, graded ? "Export the questions, to be marked" : "Export the lesson",
             name + (graded ? "-graded.html" : ".html"), {"Web page (*.html)"},
             [write, &worker, &banner](const QString &path) {
               banner.showProgress("Making the page…", [&worker, &banner] {
                 worker.cancel();
                 banner.showBriefly("The export was cancelled.");
               });
               worker.runTask([write, path](const views::Worker::Task &task) {
                 return write(path, task.stop());
               });
             });
}

} // namespace cglens::app
