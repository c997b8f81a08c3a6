#include "app/window/exporter.h"

#include "app/helpers/files.h"

#include <QClipboard>
#include <QFileDialog>
#include <QGuiApplication>
#include <QMimeData>

namespace cglens::app {

void askWhereToSave(Banner &banner, const QString &title, const QString &name,
                    const QStringList &filters,
                    const std::function<QString(const QString &)> &write) {
  auto *dialog = new QFileDialog(banner.window(), title, name, filters.join(";;"));
  dialog->setAttribute(Qt::WA_DeleteOnClose);
  dialog->setAcceptMode(QFileDialog::AcceptSave);
  const auto useFilter = [dialog](const QString &filter) {
    dialog->setDefaultSuffix(filter.section('.', -1).chopped(1));
  };
  useFilter(filters.front());
  QObject::connect(dialog, &QFileDialog::filterSelected, dialog, useFilter);
  QObject::connect(dialog, &QFileDialog::fileSelected, &banner,
                   [&banner, write](const QString &path) {
                     try {
                       if (const QString warning = write(path); warning.isEmpty())
                         banner.showBriefly("Saved " + path);
                       else
                         banner.showNotice("Saved " + path + ", but " + warning + ".");
                     } catch (const std::runtime_error &error) {
                       banner.showError("Nothing was saved.", error.what());
                     }
                   });
  dialog->open();
}

Framing Exporter::framing() const {
  return {pane_.view(), session_.sceneOptions(), &session_.theme(), pane_.cardLimit(),
          session_.notes()};
}

QString Exporter::fileName(const QString &suffix) const {
  const replay::Cursor &cursor = *session_.cursor();
  return QString("%1-%2-%3.%4")
      .arg(QFileInfo(views::qt(cursor.timeline().trace().run().path)).completeBaseName(),
           QString::number(cursor.index()), infoOf(pane_.view()).name, suffix);
}

std::optional<views::Snapshot> Exporter::shoot(Scope scope) const try {
  auto shown = pane_.snapshot();
  if (!shown)
    throw UserError("the picture is not ready");
  if (scope == Scope::View)
    return shown;
  Framing wanted = framing();
  (scope == Scope::Selection ? wanted.selectionOnly : wanted.beforeAndAfter) = true;
  const replay::Cursor &cursor = *session_.cursor();
  return snapshotsOf(cursor.sharedTimeline(), cursor.index(), cursor.index(), wanted).at(0);
} catch (const UserError &error) {
  banner_.showNotice(QString("There is nothing to export: %1.").arg(error.what()));
  return std::nullopt;
}

void Exporter::save(Scope scope) const {
  const auto snapshot = shoot(scope);
  if (!snapshot)
    return;
  QStringList filters{"SVG image (*.svg)", "PDF document (*.pdf)", "PNG image (*.png)"};
  if (snapshot->picture && !snapshot->picture->isDocument())
    filters << "Graphviz source (*.dot)";
  askWhereToSave(banner_, "Export the picture", fileName("svg"), filters,
                 [picture = *snapshot](const QString &path) {
                   return views::save({1, [&](std::size_t) { return picture; }}, path);
                 });
}

void Exporter::copy(Scope scope) const {
  const auto snapshot = shoot(scope);
  if (!snapshot)
    return;
  auto *data = new QMimeData;
  data->setImageData(imageOf(*snapshot));
  data->setData("image/svg+xml", svgOf(*snapshot));
  QGuiApplication::clipboard()->setMimeData(data);
  banner_.showBriefly("Copied the picture.");
}

void Exporter::saveSteps() const {
  const replay::Cursor *cursor = session_.cursor();
  if (cursor == nullptr)
    return;
  const replay::Timeline &timeline = cursor->timeline();
  const replay::StepIndex group = timeline.first(cursor->index()) != cursor->index()
                                      ? cursor->index()
                                      : timeline.parent(cursor->index()).value_or(cursor->index());
  const views::Sequence pages =
      snapshotsOf(cursor->sharedTimeline(), timeline.first(group), group, framing());
  askWhereToSave(banner_, QString("Export %1 steps").arg(pages.size), fileName("html"),
                 {"Page that steps (*.html)", "PDF document (*.pdf)"},
                 [pages](const QString &path) { return views::save(pages, path); });
}

} // namespace cglens::app
