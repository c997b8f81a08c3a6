#include "tests/fuzz/parsers.h"

#include "app/helpers/files.h"
#include "app/helpers/scratch_file.h"
#include "engine/analysis/breakpoints.h"
#include "engine/input/crash_script.h"
#include "engine/input/other_files.h"
#include "engine/input/run_line.h"
#include "engine/input/source_file.h"
#include "engine/logs/log_import.h"
#include "engine/replay/anchors.h"
#include "engine/replay/navigation.h"
#include "targets/explain.h"
#include "targets/findings.h"
#include "views/lessons/answer.h"
#include "views/lessons/lesson.h"
#include "views/notes/placement.h"
#include "views/registry.h"
#include "views/thing_names.h"

namespace cglens::test {

namespace {

void require(bool holds, const char *promise) {
  if (!holds)
    throw std::logic_error(promise);
}

void feedTrace(std::string_view bytes) try {
  constexpr std::size_t Allowance = std::size_t{64} << 20U;
  app::ScratchFile file;
  file.append(QByteArrayView(bytes).toByteArray());
  const auto trace = std::make_shared<trace::Reader>(app::nativePath(file.path()), Allowance);
  trace->input();
  for (const trace::FunctionEntry &function : trace->functions())
    useFunction(std::make_shared<replay::Timeline>(trace, function.id),
                std::hash<std::string_view>()(bytes));
} catch (const trace::TraceError &refusal) {
  require(*refusal.what() != 0, "a refusal says why");
}

void feedRunLine(std::string_view bytes) {
  for (const input::Tool tool : {input::Tool::Llc, input::Tool::Clang})
    for (const input::RunLine &line : runLinesOf(bytes, tool))
      for (const std::string &word : line.argumentsFor("a.ll", "x86_64-linux"))
        require(!word.empty(), "an argument is not empty");
  input::languageOf("-", input::sourceFrom("-", std::string(bytes)), {});
  input::crashScriptOf(bytes);
  input::adviceOn("-", bytes);
  input::hintOfAge(input::producerOf(bytes), true, 22);
}

void feedLog(std::string_view bytes) try {
  app::ScratchFile file;
  trace::Writer writer(app::nativePath(file.path()));
  logs::isLog("-", bytes);
  logs::LogImport log(writer, "-", bytes, {});
  log.take(bytes.substr(0, bytes.size() / 2));
  log.take(bytes.substr(bytes.size() / 2));
  log.close();
  // Whatever a log is taken for, its trace must be sound.
  const auto trace = std::make_shared<trace::Reader>(app::nativePath(file.path()));
  for (const trace::FunctionEntry &function : trace->functions())
    useFunction(std::make_shared<replay::Timeline>(trace, function.id),
                std::hash<std::string_view>()(bytes));
} catch (const input::Unreadable &refusal) {
  require(*refusal.what() != 0, "a refusal says why");
}

void feedLesson(std::string_view bytes) {
  views::Lesson lesson;
  try {
    lesson = views::parseLesson(views::qt(bytes));
  } catch (const views::BadLesson &refusal) {
    return require(std::string_view(refusal.what()).starts_with("line "),
                   "a refusal names the line");
  }
  require(views::parseLesson(textOf(lesson)) == lesson,
          "a lesson that is saved reads back the same");
}

/// As a step, a breakpoint, a thing and the answer to a question.
void feedSyntax(std::string_view bytes) {
  static const auto Timeline = [] {
    static app::ScratchFile file;
    file.appendFile(":/lessons/5-select-diamond.cgtrace");
    return std::make_shared<const replay::Timeline>(
        std::make_shared<trace::Reader>(app::nativePath(file.path())), trace::FunctionId(0));
  }();
  static const replay::Cursor Cursor(Timeline, replay::findStep(*Timeline, "edge.transfer"));
  const auto attempt = [](auto use) {
    try {
      use();
    } catch (const replay::BadStep &refusal) {
      require(*refusal.what() != 0, "a refusal says why");
    }
  };
  attempt([&] {
    const replay::StepIndex step = replay::findStep(*Timeline, bytes);
    require(replay::findStep(*Timeline, replay::nameOfStep(*Timeline, step)) == step,
            "a step is found by its name");
  });
  attempt([&] { stopsOf(*Timeline, analysis::parseBreakpoint(bytes, Timeline->trace().kinds())); });
  attempt([&] {
    const views::Thing thing = views::findThing(views::qt(bytes), Cursor);
    require(views::findThing(views::nameOf(thing, Cursor), Cursor) == thing,
            "a thing is found by its name");
  });
  attempt([&] { views::answerTo(views::qt(bytes), Cursor); });
}

} // namespace

void useFunction(const std::shared_ptr<const replay::Timeline> &timeline, std::size_t salt) {
  constexpr std::size_t Pictures = 3;
  replay::Cursor cursor(timeline);
  for (replay::StepIndex index = 0; index < timeline->size(); ++index) {
    if (timeline->isIdle(index))
      continue;
    cursor.moveTo(index);
    targets::explain(cursor);
  }
  for (std::size_t round = 0; round < Pictures; ++round, salt /= 64) {
    cursor.moveTo(round == 0 ? timeline->last() : salt % timeline->size());
    for (const views::ViewInfo &view : views::allViews())
      sceneOf(view.view, cursor, {});
    for (const views::Thing &thing : views::thingsAt(cursor))
      views::nameOf(thing, cursor);
  }
  timeline->derived<targets::AllFindings>();
  views::place(timeline->trace().notes(), *timeline);
}

const std::map<std::string, Feeder> &feeders() {
  static const std::map<std::string, Feeder> All{{"trace", feedTrace},
                                                 {"run-line", feedRunLine},
                                                 {"log", feedLog},
                                                 {"lesson", feedLesson},
                                                 {"syntax", feedSyntax}};
  return All;
}

} // namespace cglens::test
