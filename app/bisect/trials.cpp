#include "app/bisect/trials.h"

#include "app/helpers/files.h"

#include <QCryptographicHash>

namespace cglens::app {

Recorded::Recorded(const RecordOptions &options)
    : job(std::make_unique<RecorderJob>(options, RecorderJob::Messages::Keep)) {
  job->wait();
  if (job->result() == JobResult::BadInput)
    throw UserError(job->messages());
  if (job->result() == JobResult::Done)
    trace = std::make_shared<trace::Reader>(nativePath(job->tracePath()));
}

Trials::Trials(RecordOptions base, const trace::Run &run, Progress progress)
    : base_(std::move(base)), progress_(std::move(progress)), suffix_(".s") {
  if (!folder_.isValid())
    throw UserError("cannot make a temporary folder: " + folder_.errorString());
  for (std::size_t index = 0; index < run.llcFlags.size(); ++index)
    if (const std::string &flag = run.llcFlags[index];
        flag.ends_with("-filetype=obj") ||
        (flag == "obj" && index > 0 && run.llcFlags[index - 1].ends_with("-filetype")))
      suffix_ = ".o";
}

Recorded Trials::compile(const trace::Experiment &experiment, const QString &emitTo) const {
  RecordOptions options = base_;
  options.experiment = experiment;
  options.emit = emitTo;
  return Recorded(options);
}

TestResult::Kind Trials::attempt(const trace::Experiment &experiment, const QString &what,
                                 bool afresh) {
  const QString emitted = pathFor("trial");
  TestResult result{TestResult::Kind::Untestable, "LLVM stops"};
  if (QFile file(emitted); compile(experiment, emitted).trace && file.open(QIODevice::ReadOnly)) {
    const QByteArray digest = QCryptographicHash::hash(file.readAll(), QCryptographicHash::Sha256);
    if (afresh || !known_.contains(digest))
      known_[digest] = test_(emitted);
    result = known_[digest];
  }
  constexpr std::array Words{"passes", "fails", "cannot be tested"};
  progress_(
      QString("%1. %2: %3")
          .arg(QString::number(++count_), what, Words.at(static_cast<std::size_t>(result.kind))) +
      (result.why.isEmpty() ? "" : ", as " + result.why));
  return result.kind;
}

} // namespace cglens::app
