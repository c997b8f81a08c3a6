// cglens why
#include "app/cli/invocation.h"
#include "app/helpers/files.h"
#include "engine/replay/navigation.h"
#include "views/answers/json.h"
#include "views/thing_names.h"
#include "views/why/why.h"

#include <QJsonArray>
#include <fmt/format.h>

#include <iostream>

namespace cglens::app {

static trace::InstructionId instructionNamed(const QString &name, const replay::Cursor &cursor) {
  bool isNumber = false;
  if (const std::size_t number = name.toUInt(&isNumber); isNumber) {
    if (number >= cursor.state().instructions.size())
      throw UserError(
          QString("there is no instruction %1 by step %2; show --view listing --json has the ids")
              .arg(number)
              .arg(cursor.index()));
    return trace::InstructionId(number);
  }
  const views::Thing thing = views::findThing(name, cursor);
  if (const auto *id = std::get_if<trace::InstructionId>(&thing))
    return *id;
  throw UserError("'" + name + "' is no instruction; give an id, or a name such as bb.3:ADD32rr");
}

void runWhy(Invocation &invocation) {
  const QString name = invocation.required("instruction");
  const auto timeline = invocation.onlyTimeline();
  const replay::Cursor cursor(
      timeline, replay::findStep(*timeline, invocation.values("at").value(0, "end").toStdString()));
  const trace::InstructionId id = instructionNamed(name, cursor);
  std::vector<views::ToldCause> causes = views::tellCauses(timeline, id);
  std::erase_if(causes, [&](const views::ToldCause &told) {
    return told.cause.step > timeline->outermost(cursor.index());
  });
  if (invocation.has("json"))
    return print(
        compactJson({{"instruction_id", views::json(id)},
                     {"instruction", views::json(cursor.names().text(id))},
                     {"causes", views::jsonArray(causes, [&](const views::ToldCause &told) {
                        return causeJson(*timeline, told);
                      })}}));
  std::cout << cursor.names().text(id) << '\n';
  for (const views::ToldCause &told : causes)
    std::cout << fmt::format("{:>6}  {:<22} {}{}\n", told.cause.step,
                             told.cause.step == 0 ? "input"
                                                  : timeline->pass(told.cause.step).spelling(),
                             told.summary.toStdString(), told.inferred ? " (inferred)" : "");
}

} // namespace cglens::app
