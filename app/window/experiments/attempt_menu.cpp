#include "app/window/experiments/attempt_menu.h"

#include "app/helpers/files.h"
#include "app/window/files/dialogs.h"
#include "views/experiments/attempt_file.h"

#include <QFileInfo>

namespace cglens::app {

void addAttemptActions(QMenu &menu, Banner &banner, const QString &name,
                       const std::function<QByteArray()> &text,
                       const std::function<void(const QString &)> &open) {
  static constexpr auto Filter = "cglens attempt (*.cgattempt)";
  menu.addAction("Save the attempt…", {"Ctrl+S"}, &banner, [&banner, name, text] {
    askWhereToSave(banner, "Save the attempt", name + ".cgattempt", {Filter},
                   [contents = text()](const QString &path) {
                     writeFile(path, contents);
                     return QString();
                   });
  });
  menu.addAction("Open an attempt…", {"Ctrl+O"}, &banner, [&banner, open] {
    askForSaved(banner, "Open an attempt", Filter, [&banner, open](const QString &path) {
      try {
        open(path);
        banner.hide();
      } catch (const views::BadAttempt &error) {
        banner.showError("Cannot open " + QFileInfo(path).fileName() + ".", error.what());
      }
    });
  });
}

} // namespace cglens::app
