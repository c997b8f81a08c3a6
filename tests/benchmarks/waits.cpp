// What a user waits for: in a very large function, and after an edit.
#include "tests/benchmarks/measures.h"

#include "app/helpers/files.h"
#include "app/window/editing/edit_panel.h"
#include "app/window/variables/variable_table.h"
#include "tests/benchmarks/driver.h"

#include <QAction>

namespace cglens::test {
namespace {

void trigger(app::MainWindow &window, const QString &command) {
  for (QAction *action : window.findChildren<QAction *>())
    if (action->text().remove('&') == command)
      return action->trigger();
  throw app::UserError("the window has no command " + command);
}

} // namespace

Waits timeWaits(const QString &trace, const QString &function) {
  Driver driver;
  views::Session &session = driver.window.session();
  Waits waits{.firstPicture = driver.open(trace, {function})};
  driver.act("the rest of opening", [] {});
  // No step holds these, so every step is looked at.
  waits.firstSearch = driver.search("quite absent");
  waits.step = quantile(driver.wander(40), 0.99);
  waits.laterSearch = driver.search("absent too");

  driver.act("the end", [&] {
    driver.window.workspace().showView(views::View::Assembly);
    session.goTo(session.cursor()->timeline().last());
  });
  const replay::State &end = session.cursor()->state();
  std::vector<trace::InstructionId> emitted;
  for (const trace::BlockId block : end.layout(end.level))
    std::ranges::copy_if(
        end[block].code, std::back_inserter(emitted),
        [&](trace::InstructionId id) { return !end[id].is(trace::Instruction::Meta); });
  waits.why = driver.act("why", [&] { session.select(emitted.at(emitted.size() / 2)); });

  const auto table = [&] { return driver.window.findChild<app::VariableTable *>(); };
  waits.firstVariables = driver.act(
      "first variables", [&] { trigger(driver.window, "All variables…"); },
      [&] { return table()->findChild<QTreeView *>()->model()->rowCount() > 0; });
  driver.act("all variables", [] {}, [&] { return table()->isComplete(); });
  waits.stall = driver.stall;
  waits.megabytes = megabytesAtPeak();
  return waits;
}

Race raceEditing() {
  const QString path = scratch("edited.c");
  app::writeFile(path, fiftyLines().toUtf8());
  Driver driver;
  driver.act("record", [&] { driver.window.open({path, {"-O2"}}); });
  driver.act("the end", [&] {
    driver.window.workspace().showView(views::View::Assembly);
    driver.window.session().goTo(driver.window.session().cursor()->timeline().last());
  });
  driver.act("editing", [&] { trigger(driver.window, "Edit the input"); });
  auto &panel = *driver.window.findChild<app::EditPanel *>("source editor");
  std::vector<double> ours(7);
  std::vector<double> clang;
  for (double &time : ours) {
    clang.push_back(costOf({"clang-22", "-O2", "-S", path, "-o", scratch("edited.s")}).wall);
    const auto former = driver.window.session().cursor()->sharedTimeline();
    driver.act(
        "pause",
        [&] {
          panel.code().moveCursor(QTextCursor::Start);
          panel.code().find("return sum");
          panel.code().insertPlainText("return sum * 3");
        },
        [&] { return panel.isSettled(); });
    time = driver.act(
        "edit", [] {},
        [&] {
          const replay::Cursor *cursor = driver.window.session().cursor();
          return cursor != nullptr && cursor->sharedTimeline() != former &&
                 driver.window.document().isReady() &&
                 driver.window.workspace().paneOf(views::View::Assembly).isCurrent();
        });
    driver.act("the rest", [] {});
  }
  return {quantile(ours, 0.5), quantile(clang, 0.5)};
}

} // namespace cglens::test
