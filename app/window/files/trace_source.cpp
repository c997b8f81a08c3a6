#include "app/window/files/trace_source.h"

#include "app/helpers/files.h"

namespace cglens::app {

TraceSource::TraceSource(const RecordOptions &options) : options_(options) {
  if (!options.experiment && namesTrace(options.input)) {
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
}

void TraceSource::cancel() {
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
