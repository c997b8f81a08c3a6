// Taking the window's pictures away.
#include "app/window/main_window.h"

#include "app/helpers/snapshots.h"

#include <QClipboard>
#include <QFileInfo>
#include <QGuiApplication>
#include <QMimeData>

namespace cglens::app {

QString MainWindow::exportName(views::View view, const QString &suffix) const {
  return QString("%1-%2-%3.%4")
      .arg(QFileInfo(document_.shown().input).completeBaseName(),
           QString::number(session_.cursor()->index()), infoOf(view).name, suffix);
}

void MainWindow::exportPane(views::ScenePane &pane) {
  setPlaying(std::nullopt);
  const auto snapshot = pane.snapshot();
  if (!snapshot)
    return banner_->showNotice("There is no picture to export yet.");
  QStringList filters{"SVG image (*.svg)", "PDF document (*.pdf)", "PNG image (*.png)"};
  if (&pane == &workspace_->graphs())
    filters << "Graphviz source (*.dot)";
  askWhereToSave("Export the picture", exportName(pane.view(), "svg"), filters,
                 [picture = *snapshot](const QString &path) {
                   return views::save({1, [&](std::size_t) { return picture; }}, path);
                 });
}

void MainWindow::copyPane(views::ScenePane &pane) {
  const auto snapshot = pane.snapshot();
  if (!snapshot)
    return banner_->showNotice("There is no picture to copy yet.");
  auto *data = new QMimeData;
  data->setImageData(imageOf(*snapshot));
  data->setData("image/svg+xml", svgOf(*snapshot));
  QGuiApplication::clipboard()->setMimeData(data);
  banner_->showBriefly("Copied the picture.");
}

void MainWindow::exportSteps() {
  constexpr std::size_t Boxes = 48;
  setPlaying(std::nullopt);
  const replay::Cursor *cursor = session_.cursor();
  if (cursor == nullptr)
    return;
  const replay::Timeline &timeline = cursor->timeline();
  const replay::StepIndex group = timeline.first(cursor->index()) != cursor->index()
                                      ? cursor->index()
                                      : timeline.parent(cursor->index()).value_or(cursor->index());
  const views::View view = workspace_->graphs().view();
  const views::Sequence pages = snapshotsOf(cursor->sharedTimeline(), timeline.first(group), group,
                                            view, session_.sceneOptions(), session_.theme(), Boxes);
  askWhereToSave(QString("Export %1 steps").arg(pages.size), exportName(view, "html"),
                 {"Page that steps (*.html)", "PDF document (*.pdf)"},
                 [pages](const QString &path) { return save(pages, path); });
}

} // namespace cglens::app
