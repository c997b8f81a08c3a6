#include "app/cli/invocation.h"

#include "app/helpers/files.h"
#include "app/helpers/found_inputs.h"
#include "app/helpers/function_choice.h"
#include "app/helpers/lesson_input.h"
#include "engine/analysis/narration/wording.h"
#include "engine/replay/navigation.h"
#include "engine/trace/unknown_name.h"

#include <QJsonDocument>

#include <iostream>

namespace cglens::app {

using views::qt;

QString Invocation::required(const QString &option) const {
  if (!has(option))
    throw UserError((option.size() == 1 ? "-" : "--") + option + " is needed; see --help");
  return parser_.value(option);
}

const views::ViewInfo &Invocation::view() const {
  if (const views::ViewInfo *view = views::findView(required("view")))
    return *view;
  throw UserError(qt(unknownName("view", required("view").toStdString(), views::viewNames())));
}

Invocation &Invocation::sideOf(const QString &side) {
  return *sides_.emplace_back(std::make_unique<Invocation>(
      parser_, flags_ + QProcess::splitCommand(parser_.value("flags-" + side)), side));
}

unsigned Invocation::number(const QString &option) const {
  if (has(option) && parser_.value(option).toInt() <= 0)
    throw UserError("--" + option + " takes a number from 1 up");
  return parser_.value(option).toUInt();
}

RecordOptions Invocation::recordOptions() const {
  if (has("run") && !flags_.isEmpty())
    throw UserError(
        "--run chooses a RUN: line, and flags after '--' take its place; give one or the other");
  if (has("run") && has("p"))
    throw UserError("--run and -p both give the flags; give one or the other");
  return withCrashScriptRead(
      {.input = input(),
       .flags = flags_,
       .functions = values("function"),
       .runLine = number("run"),
       .recorder = parser_.value(!side_.isEmpty() && has("recorder-" + side_) ? "recorder-" + side_
                                                                              : "recorder"),
       .verify = has("verify"),
       .timeout = number("timeout"),
       .timeLimit = number("time-limit"),
       .memory = number("memory"),
       .project = parser_.value("p")});
}

const trace::Reader &Invocation::open(const QString &emitTo, bool namesOnly) {
  RecordOptions options =
      isLesson(input()) ? optionsOf(views::readLesson(input()), input()) : recordOptions();
  QString path = rereadable(options.input);
  if (namesTrace(options.input)) {
    if (!flags_.isEmpty() || has("run"))
      throw UserError(
          options.input +
          " is a trace, so its flags are settled; record its input again to change them");
  } else {
    options.emit = emitTo;
    if (namesOnly)
      options.functions = {""};
    job_ = std::make_unique<RecorderJob>(options, RecorderJob::Messages::Forward);
    job_->wait();
    if (!job_->messages().isEmpty())
      std::cerr << "cglens: " << job_->messages().toStdString() << '\n';
    path = job_->tracePath();
    if (job_->result() == JobResult::BadInput || !job_->hasTrace())
      throw AlreadyReported();
  }
  tracePath_ = path;
  try {
    trace_ = std::make_shared<trace::Reader>(nativePath(path));
  } catch (const trace::TraceError &error) {
    throw UserError(input() + ": " + error.what());
  }
  if (const std::string loss = trace_->loss(); !loss.empty())
    std::cerr << "cglens: " << loss << '\n';
  return *trace_;
}

void Invocation::refuseLog(const QString &what) const {
  if (trace_->run().isLog())
    throw UserError(input() +
                    " is a log, which has only the text of the code. That is too little to " +
                    what + "; record the input with cglens instead");
}

std::vector<trace::FunctionId> Invocation::functions() const {
  std::vector<trace::FunctionId> chosen;
  for (const QString &name : values("function"))
    chosen.push_back(findFunction(*trace_, name).id);
  if (chosen.empty())
    for (const trace::FunctionEntry &function : trace_->functions())
      if (function.storedBytes > 0)
        chosen.push_back(function.id);
  return chosen;
}

std::shared_ptr<const replay::Timeline> Invocation::timeline(trace::FunctionId function) const {
  return std::make_shared<replay::Timeline>(trace_, function);
}

std::shared_ptr<const replay::Timeline> Invocation::onlyTimeline() {
  open();
  const std::vector<trace::FunctionId> chosen = functions();
  if (chosen.empty())
    throw UserError(input() + (trace_->functions().empty() && trace_->outcome()
                                   ? " defines no functions"
                                   : " has no function with any steps"));
  if (chosen.size() > 1) {
    std::vector<std::string> names;
    names.reserve(chosen.size());
    for (const trace::FunctionId id : chosen)
      names.push_back(trace_->functions()[id.index()].info.demangled);
    throw UserError("choose one function with --function: " + qt(analysis::listed(names, 8)));
  }
  return timeline(chosen.front());
}

std::shared_ptr<const replay::Timeline> Invocation::lessonTimeline() {
  open();
  if (const QString name = views::readLesson(input()).function; !name.isEmpty())
    return timeline(findFunction(*trace_, name).id);
  if (functions().empty())
    throw UserError("the lesson's input has no function with any steps");
  return timeline(functions().front());
}

std::unique_ptr<replay::Cursor> Invocation::cursor() {
  const std::string step = required("at").toStdString();
  const auto steps = onlyTimeline();
  return std::make_unique<replay::Cursor>(steps, replay::findStep(*steps, step));
}

void print(const QString &text) { std::cout << text.toStdString() << '\n'; }

QByteArray compactJson(const QJsonObject &object) {
  return QJsonDocument(object).toJson(QJsonDocument::Compact);
}

} // namespace cglens::app
