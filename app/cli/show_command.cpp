// cglens show
#include "app/cli/invocation.h"
#include "targets/explain.h"
#include "views/answers/step_json.h"

namespace cglens::app {

void runShow(Invocation &invocation) {
  const views::View view = invocation.view().view;
  const auto cursor = invocation.cursor();
  if (invocation.has("json")) {
    QJsonObject object = jsonOf(view, *cursor);
    object["step"] = views::stepJson(*cursor);
    return print(compactJson(object));
  }
  print(QString("Step %1: %2%3\n")
            .arg(QString::number(cursor->index()), views::qt(targets::explain(*cursor).summary),
                 cursor->step().inferred() ? " (inferred)" : ""));
  for (const QString &line : textOf(view, *cursor))
    print(line);
}

} // namespace cglens::app
