#include "engine/logs/step_writer.h"

#include "engine/input/rust_name.h"

#include <cxxabi.h>

namespace cglens::logs {
namespace {

std::string demangled(const std::string &name) {
  constexpr std::size_t Longest = 4096;
  const std::unique_ptr<char, decltype(&std::free)> plain(
      name.starts_with("_Z") && name.size() < Longest
          ? abi::__cxa_demangle(name.c_str(), nullptr, nullptr, nullptr)
          : nullptr,
      &std::free);
  return plain ? input::tidyRustName(plain.get()) : name;
}

} // namespace

StepWriter::Function *StepWriter::known(const std::string &name) {
  const auto entry = byName_.find(name);
  return entry != byName_.end() ? entry->second : nullptr;
}

StepWriter::Function &StepWriter::function(const std::string &name) {
  constexpr std::size_t Most = 100'000;
  if (Function *met = known(name))
    return *met;
  if (functions_.size() == Most)
    throw trace::TraceError("the log has more functions than the limit of 100,000");
  trace::FunctionInfo info{name, demangled(name)};
  info.recorded = wanted_.empty() || std::ranges::count(wanted_, info.name) > 0 ||
                  std::ranges::count(wanted_, info.demangled) > 0;
  writer_.add(info);
  Function &made = functions_.emplace_back(Function{trace::FunctionId(functions_.size())});
  if (info.recorded)
    made.history.emplace(writer_, made.id, registers_);
  return *(byName_[name] = &made);
}

void StepWriter::write(Function &function, const Heading &heading, trace::Event event,
                       std::optional<trace::CodeDelta> code) {
  // A loop pass runs once for each loop, all as one instance.
  std::uint32_t &runs = function.runs[heading.name];
  if (!heading.onLoop)
    function.loopPasses.clear();
  runs += !heading.onLoop || function.loopPasses.insert(heading.name).second ? 1 : 0;
  const auto [pass, isNew] = passes_.try_emplace({heading.name, runs - 1}, passes_.size());
  if (isNew)
    writer_.add(trace::PassInfo{.name = heading.name,
                                .instance = runs - 1,
                                .title = heading.title,
                                .wholeModule = heading.onModule});
  writer_.add(function.id, trace::Step{.event = std::move(event),
                                       .pass = pass->second,
                                       .sighting = trace::Sighting::Matched,
                                       .code = std::move(code)});
}

void StepWriter::writePass(Function &function, Evidence evidence,
                           std::optional<trace::CodeDelta> code) {
  write(function, heading_, trace::event::Pass{.evidence = evidence}, std::move(code));
}

void StepWriter::beginDump(Heading heading) {
  heading_ = std::move(heading);
  inModule_ = false;
  if (heading_.functions.size() == 1 && known(heading_.functions.front()) != nullptr)
    current_ = known(heading_.functions.front());
  if (heading_.kind != Heading::Kind::Unchanged)
    return;
  const auto passOver = [&](Function *one) {
    if (one != nullptr && one->begun)
      writePass(*one, Evidence::Whole);
  };
  for (const std::string &name : heading_.functions)
    passOver(known(name));
  if (heading_.onLoop && heading_.functions.empty())
    passOver(current_);
  if (heading_.onModule)
    for (Function &one : functions_)
      passOver(&one);
}

void StepWriter::addLoop(const PrintedFunction &loop) {
  heading_.onLoop = true;
  if (current_ == nullptr || !current_->begun || current_->isMachine() ||
      heading_.kind != Heading::Kind::After)
    return;
  current_->behind = current_->behind || !holdsBlocks(current_->history->latest(), loop);
  hasHiddenLoops_ |= current_->behind;
  writePass(*current_, current_->behind ? Evidence::LoopOnly : Evidence::Whole);
}

void StepWriter::add(PrintedFunction printed) {
  if (heading_.kind == Heading::Kind::Other || printed.blocks.empty())
    return;
  if (printed.name.empty())
    return addLoop(printed);
  Function &subject = function(printed.name);
  if (!inModule_)
    current_ = &subject;
  // A pass over the module prints the IR even of a function that has machine code by now.
  if (!subject.history || (subject.isMachine() && printed.level == trace::Level::Ir))
    return;
  const bool isNamed = heading_.functions.empty()
                           ? !inModule_ || !heading_.onLoop
                           : std::ranges::count(heading_.functions, printed.name) > 0;
  std::optional<trace::CodeDelta> code = subject.history->advance(std::move(printed));
  const bool isAfter = heading_.kind == Heading::Kind::After;
  if (!std::exchange(subject.begun, true)) {
    writer_.add(subject.id, trace::Step{.event = trace::event::Input{},
                                        .sighting = trace::Sighting::Matched,
                                        .code = std::move(code)});
    if (isAfter && isNamed)
      writePass(subject, Evidence::AfterOnly);
  } else if (isAfter && (isNamed || code)) {
    writePass(subject, subject.behind ? Evidence::WithLoops : Evidence::Whole, std::move(code));
  } else if (code) {
    write(subject, {.title = "Passes that the log leaves out", .name = "unlogged-passes"},
          trace::event::Pass{.evidence = Evidence::Whole}, std::move(code));
  }
  subject.behind = false;
}

trace::FunctionId StepWriter::addCrash(const CrashReport &report) {
  Function *subject = report.function.empty() ? current_ : known(report.function);
  if (subject == nullptr || !subject->begun)
    return {};
  const std::string title = report.pass.empty() ? "A pass that the log does not name" : report.pass;
  write(*subject,
        {.title = title, .name = report.pass.empty() ? "unknown-pass" : nameFromTitle(title)},
        trace::event::Crash{.message = report.message, .stack = report.stack});
  return subject->id;
}

void StepWriter::finish() {
  for (const Function &one : functions_)
    if (one.begun)
      writer_.finish(one.id);
}

} // namespace cglens::logs
