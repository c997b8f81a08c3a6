#include "app/helpers/recorders.h"

#include "app/helpers/files.h"
#include "app/helpers/helper_process.h"
#include "engine/trace/unknown_name.h"

#include <QDir>
#include <QRegularExpression>
#include <QStandardPaths>

#include <iostream>

namespace cglens::app {
namespace {

bool isRecorderName(const QString &name) {
  return name.contains(QRegularExpression(R"(\A\w[\w.+-]*\z)"));
}

QString folderOfRecorder(const QString &name) { return dataFolder("recorders") + "/" + name; }

/// An installed cglens has a copy of what the recorder is built from.
QString recorderSources() {
  const QString installed = helperPath("recorder-source");
  return QFileInfo::exists(installed) ? installed : CGLENS_SOURCE_FOLDER;
}

void runCmake(const QStringList &arguments) {
  HelperProcess cmake;
  cmake.setProcessChannelMode(QProcess::MergedChannels);
  QObject::connect(&cmake, &QProcess::readyRead,
                   [&] { std::cerr << cmake.readAll().toStdString(); });
  cmake.start("cmake", arguments, QIODevice::ReadOnly);
  if (!cmake.waitForFinished(-1) && cmake.error() == QProcess::FailedToStart)
    throw UserError("building a recorder needs cmake, which is not on the PATH");
  if (cmake.exitStatus() != QProcess::NormalExit || cmake.exitCode() != 0)
    throw UserError("the recorder was not built; the lines above say why");
}

} // namespace

QStringList recorderNames() {
  QStringList names = QDir(dataFolder("recorders")).entryList(QDir::Dirs | QDir::NoDotAndDotDot);
  names.removeIf([](const QString &name) {
    return !QFileInfo::exists(folderOfRecorder(name) + "/cglens-record");
  });
  return names;
}

QString recorderPath(const QString &recorder) {
  if (recorder.isEmpty())
    return helperPath("cglens-record");
  return !QFileInfo(recorder).isFile() && recorderNames().contains(recorder)
             ? folderOfRecorder(recorder) + "/cglens-record"
             : QFileInfo(recorder).absoluteFilePath();
}

QString buildRecorder(const QString &name, const QString &tree, const QStringList &cmakeOptions) {
  if (!isRecorderName(name))
    throw UserError("a recorder's name has only letters, digits and the signs . _ + -");
  if (!QFileInfo(tree + "/bin/llvm-config").isExecutable())
    throw UserError(tree + " is no build or install tree of LLVM's: it has no bin/llvm-config");
  // The objects are kept, so after a change to that LLVM there is only linking to do.
  const QString root = QDir(tree).absolutePath();
  const QString build = QStandardPaths::writableLocation(QStandardPaths::GenericCacheLocation) +
                        "/cglens/recorders/" + name;
  if (treeOfRecorder(name) != root)
    QFile::remove(build + "/CMakeCache.txt");
  runCmake(QStringList{"-S", recorderSources(), "-B", build, "-G", "Ninja", "-DCGLENS_LLVM=" + root,
                       "-DCGLENS_WERROR=OFF"} +
           cmakeOptions);
  runCmake({"--build", build, "--parallel", QString::number(QThread::idealThreadCount())});
  const QString folder = folderOfRecorder(name);
  QDir().mkpath(folder);
  for (const QString file : {"/cglens-record-probes.so", "/cglens-record"}) {
    copyFile(build + "/bin" + file, folder + file);
    QFile::setPermissions(folder + file, QFile::permissions(build + "/bin" + file));
  }
  writeFile(folder + "/tree", root.toUtf8());
  return folder + "/cglens-record";
}

void removeRecorder(const QString &name) {
  std::vector<std::string> known;
  std::ranges::transform(recorderNames(), std::back_inserter(known), &QString::toStdString);
  if (!recorderNames().contains(name))
    throw UserError(QString::fromStdString(unknownName("recorder", name.toStdString(), known)));
  QDir(folderOfRecorder(name)).removeRecursively();
  QDir(QStandardPaths::writableLocation(QStandardPaths::GenericCacheLocation) +
       "/cglens/recorders/" + name)
      .removeRecursively();
}

QString treeOfRecorder(const QString &name) {
  QFile file(folderOfRecorder(name) + "/tree");
  return file.open(QIODevice::ReadOnly) ? QString::fromUtf8(file.readAll()) : QString();
}

} // namespace cglens::app
