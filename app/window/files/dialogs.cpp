#include "app/window/files/dialogs.h"

#include <QFileDialog>
#include <QSettings>

namespace cglens::app {

QStringList recentFiles() {
  QStringList paths = QSettings().value("recent").toStringList();
  paths.removeIf([](const QString &path) { return !QFileInfo::exists(path); });
  return paths;
}

void addRecentFile(const QString &path) {
  constexpr qsizetype Most = 12;
  QStringList paths = recentFiles();
  paths.prepend(QFileInfo(path).absoluteFilePath());
  paths.removeDuplicates();
  QSettings().setValue("recent", paths.mid(0, Most));
}

void askWhatToOpen(QWidget &parent, const std::function<void(const QString &)> &use) {
  auto *dialog = new QFileDialog(&parent, "Open", QFileInfo(recentFiles().value(0)).path(),
                                 "Code, traces and lessons (*.ll *.bc *.mir *.c *.cc *.cpp *.cxx "
                                 "*.h *.hpp *.m *.mm *.cl *.cu *.hip *.gz *.txt *.log *.sh "
                                 "*.cgtrace *.cglesson);;All files (*)");
  dialog->setAttribute(Qt::WA_DeleteOnClose);
  dialog->setFileMode(QFileDialog::ExistingFile);
  QObject::connect(dialog, &QFileDialog::fileSelected, &parent, use);
  dialog->open();
}

static QDir lastFolder() {
  const QDir folder(QSettings().value("savedTo", ".").toString());
  return folder.exists() ? folder : QDir();
}

void askForSaved(QWidget &parent, const QString &title, const QString &filter,
                 const std::function<void(const QString &)> &use) {
  auto *dialog = new QFileDialog(parent.window(), title, lastFolder().path(), filter);
  dialog->setAttribute(Qt::WA_DeleteOnClose);
  dialog->setFileMode(QFileDialog::ExistingFile);
  QObject::connect(dialog, &QFileDialog::fileSelected, &parent, use);
  dialog->open();
}

void askForPath(QWidget &parent, const QString &title, const QString &name,
                const QStringList &filters, const std::function<void(const QString &)> &use) {
  auto *dialog =
      new QFileDialog(parent.window(), title, lastFolder().filePath(name), filters.join(";;"));
  dialog->setAttribute(Qt::WA_DeleteOnClose);
  dialog->setAcceptMode(QFileDialog::AcceptSave);
  const auto useFilter = [dialog](const QString &filter) {
    dialog->setDefaultSuffix(filter.section('.', -1).chopped(1));
  };
  useFilter(filters.front());
  QObject::connect(dialog, &QFileDialog::filterSelected, dialog, useFilter);
  QObject::connect(dialog, &QFileDialog::fileSelected, dialog, [](const QString &path) {
    QSettings().setValue("savedTo", QFileInfo(path).absolutePath());
  });
  QObject::connect(dialog, &QFileDialog::fileSelected, &parent, use);
  dialog->open();
}

void tellSaved(Banner &banner, const QString &path, const QString &warning) {
  if (warning.isEmpty())
    banner.showBriefly("Saved " + path);
  else
    banner.showNotice("Saved " + path + ", but " + warning + ".");
}

void askWhereToSave(Banner &banner, const QString &title, const QString &name,
                    const QStringList &filters,
                    const std::function<QString(const QString &)> &write) {
  askForPath(banner, title, name, filters, [&banner, write](const QString &path) {
    try {
      tellSaved(banner, path, write(path));
    } catch (const std::runtime_error &error) {
      banner.showError("Nothing was saved.", error.what());
    }
  });
}

} // namespace cglens::app
