#include "app/window/files/trace_source.h"

#include "app/helpers/files.h"

#include <QFile>
#include <span>

namespace cglens::app {

TraceSource::TraceSource(const RecordOptions &options) : options_(options) {
  if (!options.experiment && !options.again && namesTrace(options.input)) {
    trace_ = std::make_shared<trace::Reader>(nativePath(rereadable(options.input)));
    ended_ = true;
    return;
  }
  job_ = std::make_unique<RecorderJob>(options, RecorderJob::Messages::Keep);
  // Queued, since whoever hears of it may destroy the job.
  connect(
      job_.get(), &RecorderJob::finished, this,
      [this] {
        poll_.stop();
        scout_.reset();
        if (job_->result() != JobResult::BadInput)
          read();
        ended_ = true;
        Q_EMIT advanced();
      },
      Qt::QueuedConnection);
  connect(&poll_, &QTimer::timeout, this, [this] {
    if (read())
      Q_EMIT advanced();
  });
  poll_.start(50);
  patience_.setSingleShot(true);
  patience_.setInterval(300);
  connect(&patience_, &QTimer::timeout, this, &TraceSource::sendScout);
}

void TraceSource::hurry(trace::FunctionId function) {
  if (std::exchange(wanted_, function) == function)
    return;
  scout_.reset();
  early_.reset();
  patience_.start();
}

std::shared_ptr<const trace::Reader> TraceSource::traceWith(trace::FunctionId function) const {
  if (trace_->functions().at(function.index()).finished)
    return trace_;
  return function == wanted_ && early_ ? early_ : ended_ || trace_->outcome() ? trace_ : nullptr;
}

void TraceSource::sendScout() try {
  const std::span before = std::span(trace_->functions()).first(wanted_.index());
  const auto isInTheWay = [](const trace::FunctionEntry &one) {
    return one.info.recorded && !one.finished;
  };
  if (traceWith(wanted_) || trace_->run().isLog() || options_.experiment ||
      std::ranges::none_of(before, isInTheWay))
    return;
  scout_ = std::make_unique<TraceSource>(RecordOptions{
      .input = QFile::decodeName(trace_->openPath().c_str()),
      .functions = {QString::fromStdString(trace_->functions()[wanted_.index()].info.name)},
      .recorder = options_.recorder,
      .timeout = options_.timeout,
      .timeLimit = options_.timeLimit,
      .memory = options_.memory,
      .again = true});
  connect(scout_.get(), &TraceSource::advanced, this, &TraceSource::followScout,
          Qt::QueuedConnection);
} catch (const std::runtime_error &) {
  scout_.reset(); // The function comes in its turn.
}

// A scout that fails changes nothing: the whole recording comes to the same fault, and tells of it.
void TraceSource::followScout() {
  const std::shared_ptr<const trace::Reader> found = scout_ ? scout_->trace() : nullptr;
  if (!found || wanted_.index() >= found->functions().size())
    return;
  if (const trace::FunctionEntry &entry = found->functions()[wanted_.index()];
      !entry.finished || entry.storedBytes == 0)
    return;
  early_ = found;
  scout_.reset();
  Q_EMIT advanced();
}

void TraceSource::cancel() {
  patience_.stop();
  scout_.reset();
  if (job_ && job_->isRunning())
    job_->cancel();
}

// Other threads may be reading the trace so far, so the longer one is a copy.
bool TraceSource::read() try {
  if (trace_ ? !trace_->hasGrown() : !job_->hasTrace())
    return false;
  auto longer = trace_ ? std::make_shared<trace::Reader>(*trace_)
                       : std::make_shared<trace::Reader>(nativePath(job_->tracePath()));
  longer->refresh();
  if (longer->functions().empty() && !longer->outcome())
    return false;
  trace_ = std::move(longer);
  return true;
} catch (const trace::TraceError &error) {
  poll_.stop();
  Q_EMIT unreadable(error.what());
  return false;
}

} // namespace cglens::app
