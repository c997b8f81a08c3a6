// cglens bisect
#include "app/bisect/bisection.h"
#include "app/cli/invocation.h"
#include "app/helpers/files.h"
#include "app/helpers/function_choice.h"
#include "views/answers/json.h"

#include <QCoreApplication>
#include <QDir>

#include <iostream>

namespace cglens::app {
namespace {

using views::qt;

/// Source code is compiled again by clang. A trace has only the IR.
void buildReference(const Trials &trials, const trace::Run &run,
                    std::optional<RecordOptions> source, const QString &path) {
  std::optional<Recorded> made;
  if (source && run.usesClang()) {
    source->flagsFromFile |= source->flags.isEmpty() || !source->project.isEmpty();
    source->project.clear();
    source->flags.clear();
    for (const std::string &flag : run.flags)
      source->flags << qt(flag);
    source->flags << "-O0";
    source->runLine = 0;
    source->emit = path;
    source->functions = {""};
    made = Recorded(*source);
  } else {
    made = trials.compile({.omissions = {trace::Omission()}, .llcFlags = {"-O0"}}, path);
  }
  if (!made->trace)
    throw UserError("there is no -O0 build to compare with: " + made->job->messages());
}

QJsonValue jsonOf(const Bisected &result) {
  if (!result.culprit)
    return {};
  const Culprit &culprit = *result.culprit;
  return QJsonObject{
      {"function", culprit.function.empty() ? QJsonValue() : views::json(culprit.function)},
      {"pass", views::json(culprit.pass.name)},
      {"pass_instance", views::json(culprit.pass.instance)},
      {"step", culprit.step ? views::json(*culprit.step) : QJsonValue()},
      {"rewrite", culprit.rewrite ? views::json(*culprit.rewrite) : QJsonValue()},
      {"alone", culprit.alone},
      {"summary", views::json(result.summary)}};
}

void openWindow(const Invocation &invocation, const Culprit &culprit) {
  const RecordOptions options = invocation.recordOptions();
  QStringList arguments{options.input, "--function", qt(culprit.function), "--at",
                        QString::number(*culprit.step)};
  for (const char *option : {"recorder", "run"})
    if (invocation.has(option))
      arguments << QString("--") + option << invocation.values(option).back();
  if (!options.flags.isEmpty())
    arguments << "--" << options.flags;
  const bool hasDisplay =
      !qEnvironmentVariableIsEmpty("DISPLAY") || !qEnvironmentVariableIsEmpty("WAYLAND_DISPLAY");
  // A script has no use for a window.
  if (!isStream(options.input) &&
      (invocation.has("open") ||
       (hasDisplay && isatty(STDOUT_FILENO) != 0 && !invocation.has("json"))))
    QProcess::startDetached(QCoreApplication::applicationFilePath(), arguments);
  else if (!invocation.has("json"))
    print(QString("To see it, open the input with --function %1 --at %2.")
              .arg(qt(culprit.function))
              .arg(*culprit.step));
}

} // namespace

void runBisect(Invocation &invocation) {
  RecordOptions options = invocation.recordOptions();
  TimeLimit limit;
  if (invocation.has("test-timeout"))
    limit = std::chrono::seconds(invocation.number("test-timeout"));
  const bool isSaved = namesTrace(options.input);
  const trace::Reader &run = invocation.open({}, /*namesOnly=*/true);
  invocation.refuseLog("compile it again");
  if (run.run().experiment)
    throw UserError(options.input + " is an experiment; bisect takes LLVM's own run");
  if (!run.outcome() || run.outcome()->ending != trace::Ending::Completed)
    throw UserError("the compilation does not run to its end, so there is no code to test");
  std::vector<std::string> suspects;
  QStringList unknown = options.functions;
  for (const trace::FunctionEntry &function : run.functions())
    if (const trace::FunctionInfo &info = function.info;
        unknown.removeAll(qt(info.name)) + unknown.removeAll(qt(info.demangled)) > 0 ||
        options.functions.isEmpty())
      suspects.push_back(info.name);
  if (!unknown.isEmpty())
    findFunction(run, unknown.front()); // It throws, with the nearest names.
  if (suspects.empty())
    throw UserError(options.input + " defines no functions");

  RecordOptions base = options;
  base.input = isSaved ? options.input : invocation.job()->tracePath();
  base.flagsFromFile = isSaved;
  Trials trials(base, run.run(),
                [](const QString &line) { std::cerr << line.toStdString() << '\n'; });
  if (invocation.has("test")) {
    trials.setTest(testBy(invocation.required("test"), limit));
  } else {
    if (std::ranges::none_of(run.functions(),
                             [](const auto &one) { return one.info.name == "main"; }))
      throw UserError(options.input +
                      " has no main to run; give --test a program that judges the emitted file");
    buildReference(trials, run.run(), isSaved ? std::nullopt : std::optional(options),
                   trials.pathFor("reference"));
    trials.setTest(testAgainst(trials.pathFor("reference"), run.run(), limit));
  }
  const Bisected result = bisect(trials, run, suspects);
  print(invocation.has("json") ? compactJson({{"culprit", jsonOf(result)},
                                              {"summary", views::json(result.summary)},
                                              {"trials", views::json(trials.count())}})
                               : qt(result.summary));
  std::cout.flush();
  if (result.culprit && result.culprit->step)
    openWindow(invocation, *result.culprit);
}

} // namespace cglens::app
