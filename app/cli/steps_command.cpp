// cglens steps
#include "app/cli/invocation.h"
#include "app/cli/step_json.h"
#include "app/helpers/files.h"
#include "engine/analysis/breakpoints.h"
#include "engine/trace/unknown_name.h"
#include "targets/explain.h"

#include <fmt/format.h>

#include <iostream>

namespace cglens::app {
namespace {

std::set<std::string, std::less<>> wantedKinds(const Invocation &invocation) {
  const std::vector<std::string> all = trace::stepKinds();
  std::set<std::string, std::less<>> kinds;
  for (const QString &kind : invocation.values("kind")) {
    const std::string wanted = kind.toStdString();
    const auto matches = [&](const std::string &one) {
      return one == wanted || one.starts_with(wanted + ".");
    };
    if (std::ranges::none_of(all, matches))
      throw UserError(views::qt(unknownName("kind of step", wanted, all)));
    std::ranges::copy_if(all, std::inserter(kinds, kinds.end()), matches);
  }
  return kinds;
}

std::string textOf(const replay::Cursor &cursor) {
  const trace::Step &step = cursor.step();
  const analysis::Narration told = targets::explain(cursor);
  std::string text =
      fmt::format("{:>6}  {:<26} {:<18} {}{}{}\n", cursor.index(), cursor.pass().spelling(),
                  step.kind(), step.as<trace::event::Rewrite>() != nullptr ? told.title + ": " : "",
                  told.summary, step.inferred() ? " (inferred)" : "");
  if (const auto *crash = step.as<trace::event::Crash>())
    for (const std::string &function : crash->stack)
      text += fmt::format("{:56}in {}\n", "", function);
  for (const auto &[name, value] : told.details)
    text += fmt::format("{:56}{}: {}\n", "", name, value);
  return text;
}

} // namespace

// A large module has millions of steps, so they are printed as they are made.
void runSteps(Invocation &invocation) {
  const auto kinds = wantedKinds(invocation);
  std::vector<analysis::Breakpoint> breakpoints;
  for (const QString &text : invocation.values("break"))
    breakpoints.push_back(analysis::parseBreakpoint(text.toStdString()));
  const bool asJson = invocation.has("json");
  invocation.open();
  const std::vector<trace::FunctionId> functions = invocation.functions();
  const char *separator = "\n";
  std::cout << (asJson ? "{\"steps\": [" : "");
  for (const trace::FunctionId function : functions) {
    replay::Cursor cursor(invocation.timeline(function));
    if (!asJson)
      std::cout << cursor.timeline().info().demangled << ":\n";
    std::set<replay::StepIndex> stops;
    for (const analysis::Breakpoint &breakpoint : breakpoints)
      std::ranges::copy(analysis::stopsOf(cursor.timeline(), breakpoint),
                        std::inserter(stops, stops.end()));
    for (replay::StepIndex index = 0; index < cursor.timeline().size() && std::cout; ++index) {
      if ((!kinds.empty() && !kinds.contains(cursor.timeline()[index].kind())) ||
          (!breakpoints.empty() && !stops.contains(index)))
        continue;
      cursor.moveTo(index);
      if (asJson)
        std::cout << std::exchange(separator, ",\n") << compactJson(stepJson(cursor)).constData();
      else
        std::cout << textOf(cursor);
    }
  }
  std::cout << (asJson ? "\n]}\n" : "");
}

} // namespace cglens::app
