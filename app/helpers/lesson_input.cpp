#include "app/helpers/lesson_input.h"

#include "app/helpers/files.h"

#include <QDir>
#include <QFileInfo>

namespace cglens::app {

namespace {

QString onDisk(const QString &path) { return path.startsWith(':') ? unpack(path) : path; }

QString inputOf(const views::Lesson &lesson, const QFileInfo &file) {
  if (lesson.input.startsWith(views::ExamplePrefix))
    return ":/examples/" + QFileInfo(lesson.input.section(':', 1).trimmed()).fileName();
  return file.dir().filePath(lesson.input);
}

} // namespace

bool isLesson(const QString &path) { return path.endsWith(".cglesson", Qt::CaseInsensitive); }

QStringList builtInLessons() {
  QMap<int, QString> byNumber;
  for (const QFileInfo &file : QDir(":/lessons").entryInfoList({"*.cglesson"}))
    byNumber[file.fileName().section('-', 0, 0).toInt()] = file.filePath();
  return byNumber.values();
}

RecordOptions optionsOf(const views::Lesson &lesson, const QString &path) {
  const QFileInfo file(path);
  const QStringList functions =
      lesson.function.isEmpty() ? QStringList() : QStringList{lesson.function};
  const QString input = inputOf(lesson, file);
  if (isStream(input))
    throw UserError("the lesson's input, " + input + ", is not a plain file");
  // Whoever wrote the lesson chose these flags, so they are held to what a RUN: line may give.
  const QFileInfo recording(file.dir().filePath(file.completeBaseName() + ".cgtrace"));
  const bool handedOut = !QFileInfo::exists(input) && recording.isFile();
  if (!handedOut && (canRecord() || namesTrace(input)))
    return {.input = onDisk(input),
            .flags = lesson.flags,
            .functions = functions,
            .flagsFromFile = true};

  if (!recording.isFile())
    throw UserError("this cglens has no recorder, and " + recording.fileName() +
                    " is not beside the lesson. With a full cglens, `cglens record " +
                    file.fileName() + " -o " + recording.fileName() + "` makes it");
  return {.input = onDisk(recording.filePath()), .functions = functions};
}

} // namespace cglens::app
