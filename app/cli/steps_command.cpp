// cglens steps
#include "app/cli/invocation.h"
#include "app/helpers/files.h"
#include "engine/analysis/breakpoints.h"
#include "engine/trace/unknown_name.h"
#include "targets/explain.h"
#include "views/answers/step_json.h"

#include <fmt/format.h>

#include <iostream>

namespace cglens::app {
namespace {

std::set<std::string, std::less<>> wantedKinds(const Invocation &invocation,
                                               const std::vector<trace::KindName> &all) {
  std::set<std::string, std::less<>> kinds;
  for (const QString &kind : invocation.values("kind")) {
    const std::string wanted = kind.toStdString();
    if (std::ranges::none_of(all,
                             [&](const trace::KindName &one) { return one.isNamedBy(wanted); }))
      throw UserError(views::qt(unknownName("kind of step", wanted, namesOf(all))));
    for (const trace::KindName &one : all)
      if (one.isNamedBy(wanted))
        kinds.insert(one.kind);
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
  // A slip is refused before any recording begins. A trace may have kinds that are new.
  const bool saved = namesTrace(invocation.input());
  const std::vector<trace::KindName> all = saved ? invocation.open().kinds() : trace::knownKinds();
  const auto kinds = wantedKinds(invocation, all);
  std::vector<analysis::Breakpoint> breakpoints;
  for (const QString &text : invocation.values("break"))
    breakpoints.push_back(analysis::parseBreakpoint(text.toStdString(), all));
  const bool asJson = invocation.has("json");
  if (!saved)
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
        std::cout << std::exchange(separator, ",\n")
                  << compactJson(views::stepJson(cursor)).constData();
      else
        std::cout << textOf(cursor);
    }
  }
  std::cout << (asJson ? "\n]}\n" : "");
}

} // namespace cglens::app
