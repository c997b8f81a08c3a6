#include "app/window/notes/exporter.h"

#include "app/helpers/files.h"
#include "app/window/files/dialogs.h"
#include "views/canvas/graph_picture.h"
#include "views/export/markdown.h"

#include <QClipboard>
#include <QFileInfo>
#include <QGuiApplication>
#include <QMimeData>
#include <QSettings>

namespace cglens::app {

Framing Exporter::framing(const views::ScenePane &pane) const {
  return {.view = pane.view(),
          .options = pane.sceneOptions(),
          .theme = &session_.theme(),
          .around = pane.cardLimit(),
          .notes = session_.notes(),
          .bare = makesBare()};
}

QString Exporter::fileName(const views::ScenePane &pane, const QString &suffix) const {
  const replay::Cursor &cursor = *session_.cursor();
  return QString("%1-%2-%3.%4")
      .arg(QFileInfo(views::qt(cursor.timeline().trace().run().path)).completeBaseName(),
           QString::number(cursor.index()), infoOf(pane.view()).name, suffix);
}

void Exporter::shoot(const views::ScenePane &pane, Scope scope,
                     const std::function<void(const views::Snapshot &)> &use) {
  const auto refuse = [this](const QString &cause) {
    banner_.showNotice("There is nothing to export: " + cause + ".");
  };
  const auto shown = pane.snapshot();
  if (!shown)
    return refuse("the picture is not ready");
  if (scope == Scope::View && !asksAt(session_.notes(), shown->step))
    return use(*shown);
  Framing wanted = framing(pane);
  wanted.selectionOnly = scope == Scope::Selection;
  wanted.beforeAndAfter = scope == Scope::BeforeAndAfter;
  shooter_.run([use, refuse, wanted, timeline = session_.cursor()->sharedTimeline(),
                step = session_.cursor()->index()]() -> views::Worker::Delivery {
    try {
      return [use, made = snapshotsOf(timeline, step, step, wanted).at(0)] { use(made); };
    } catch (const UserError &error) {
      return [refuse, cause = QString(error.what())] { refuse(cause); };
    }
  });
}

void Exporter::save(const views::ScenePane &pane, Scope scope) {
  if (session_.cursor() != nullptr)
    shoot(pane, scope, [this, name = fileName(pane, "svg")](const views::Snapshot &snapshot) {
      save(snapshot, name);
    });
}

void Exporter::save(views::Snapshot snapshot, const QString &name) {
  snapshot.bare = makesBare();
  QStringList filters{"SVG image (*.svg)", "PDF document (*.pdf)", "PNG image (*.png)"};
  if (dynamic_cast<const views::GraphPicture *>(snapshot.picture.get()) != nullptr)
    filters << "Graphviz source (*.dot)";
  if (snapshot.timeline)
    filters << "The step's words and diff (*.md)";
  askWhereToSave(banner_, "Export the picture", name, filters, [snapshot](const QString &path) {
    return views::save({1, [&](std::size_t) { return snapshot; }}, path);
  });
}

void Exporter::copy(const views::ScenePane &pane, Scope scope) {
  shoot(pane, scope, [this](const views::Snapshot &snapshot) { copy(snapshot); });
}

void Exporter::copy(views::Snapshot snapshot) {
  snapshot.bare = makesBare();
  auto *data = new QMimeData;
  data->setImageData(imageOf(snapshot));
  data->setData("image/svg+xml", svgOf(snapshot));
  QGuiApplication::clipboard()->setMimeData(data);
  banner_.showBriefly("Copied the picture.");
}

void Exporter::copyAsMarkdown(const views::ScenePane &pane) {
  shoot(pane, Scope::View, [this](const views::Snapshot &snapshot) {
    shooter_.run([this, snapshot] {
      return [this, text = markdownOf(snapshot)] {
        QGuiApplication::clipboard()->setText(text);
        banner_.showBriefly("Copied the step as Markdown.");
      };
    });
  });
}

bool Exporter::makesBare() { return QSettings().value("bareFigures").toBool(); }
void Exporter::makeBare(bool bare) { QSettings().setValue("bareFigures", bare); }

void Exporter::saveSteps(const views::ScenePane &pane) {
  const replay::Cursor *cursor = session_.cursor();
  if (cursor == nullptr)
    return;
  if (writer_.isBusy())
    return banner_.showNotice("Wait until this export has ended.");
  const replay::Timeline &timeline = cursor->timeline();
  const replay::StepIndex group = timeline.first(cursor->index()) != cursor->index()
                                      ? cursor->index()
                                      : timeline.parent(cursor->index()).value_or(cursor->index());
  // A sequence belongs to the thread that makes it, so the writer makes one of its own.
  const Pages make = [steps = cursor->sharedTimeline(), group, wanted = framing(pane)] {
    return snapshotsOf(steps, steps->first(group), group, wanted);
  };
  askForPath(banner_, QString("Export %1 steps").arg(make().size), fileName(pane, "html"),
             {"Page that steps (*.html)", "PDF document (*.pdf)", "Their words and diffs (*.md)"},
             [this, make](const QString &path) { write(make, path); });
}

void Exporter::write(const Pages &make, const QString &path) {
  writer_.runTask([this, make, path](const views::Worker::Task &task) -> views::Worker::Delivery {
    try {
      const views::Sequence pages = make();
      const auto pageAt = [&](std::size_t page) {
        if (task.stop().stop_requested())
          throw views::ExportError("it was cancelled");
        task.report([this, page, total = pages.size] { showProgress(page, total); });
        return pages.at(page);
      };
      return [this, path, warning = views::save({pages.size, pageAt}, path)] {
        tellSaved(banner_, path, warning);
      };
    } catch (const std::runtime_error &error) {
      return
          [this, cause = QString(error.what())] { banner_.showError("Nothing was saved.", cause); };
    }
  });
}

void Exporter::showProgress(std::size_t done, std::size_t total) {
  banner_.showProgress(QString("Exporting step %1 of %2…").arg(done + 1).arg(total), [this] {
    writer_.cancel();
    banner_.showBriefly("The export was cancelled.");
  });
}

} // namespace cglens::app
