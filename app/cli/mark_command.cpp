// cglens mark
#include "app/cli/invocation.h"
#include "app/helpers/files.h"
#include "app/helpers/lesson_input.h"
#include "views/answers/json.h"
#include "views/lessons/marking/marker.h"

#include <iostream>

namespace cglens::app {

static QJsonObject marksJson(const views::Marks &marks) {
  const bool marked = marks.problem.isEmpty();
  return {{"name", marks.name},
          {"file", marks.file},
          {"score", marked ? QJsonValue(static_cast<int>(marks.score())) : QJsonValue()},
          {"answers", views::jsonArray(marks.replies,
                                       [](const views::Marks::Reply &reply) {
                                         return QJsonObject{{"answer", reply.answer.isEmpty()
                                                                           ? QJsonValue()
                                                                           : reply.answer},
                                                            {"right", reply.right}};
                                       })},
          {"problem", marked ? QJsonValue() : marks.problem}};
}

void runMark(Invocation &invocation) {
  const QStringList files = invocation.words().mid(1);
  if (!isLesson(invocation.input()) || files.isEmpty())
    throw UserError("mark takes a .cglesson file, and then the files of answers; see --help");
  std::optional<views::Output> output;
  if (invocation.has("o") || !invocation.has("json")) {
    const QString path = invocation.required("o");
    // As in "-o *.json", where the first student's answers would be lost.
    if (path.endsWith(".json", Qt::CaseInsensitive) ||
        std::ranges::any_of(invocation.words(),
                            [&](const QString &one) { return isSameFile(one, path); }))
      throw UserError(path +
                      " looks like an input, and would be overwritten; -o names a .csv file");
    output.emplace(path);
  }
  const views::Marker marker(views::readLesson(invocation.input()), invocation.lessonTimeline());
  std::vector<views::Marks> all;
  for (const QString &file : files)
    if (const views::Marks &marks = all.emplace_back(marker.mark(file)); !marks.problem.isEmpty()) {
      std::cerr << "cglens: " << file.toStdString()
                << " is not marked: " << marks.problem.simplified().toStdString() << '\n';
      invocation.setFound();
    }
  if (output) {
    output->write(marker.csvOf(all));
    output->commit();
  }
  if (invocation.has("json"))
    print(compactJson({{"questions", QJsonArray::fromStringList(marker.questions())},
                       {"students", views::jsonArray(all, marksJson)}}));
}

} // namespace cglens::app
