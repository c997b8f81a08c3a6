#include "views/worker.h"

#include <sys/resource.h>

namespace cglens::views {

Worker::Worker(bool spare) : spare_(spare) {
  thread_.setMaxThreadCount(1);
  thread_.setThreadPriority(spare ? QThread::IdlePriority : QThread::InheritPriority);
}

void Worker::setBusy(bool busy) {
  if (std::exchange(busy_, busy) != busy && !spare_)
    busyCount += busy ? 1 : -1;
}

Worker::~Worker() {
  thread_.clear();
  thread_.waitForDone();
  setBusy(false);
}

void Worker::run(std::function<Delivery()> work) {
  thread_.clear();
  setBusy(true);
  thread_.start([this, request = ++latest_, work = std::move(work)] {
    setpriority(PRIO_PROCESS, 0, 10); // On Linux, of this thread alone. The window's goes first.
    QMetaObject::invokeMethod(this, [this, request, delivery = std::make_shared<Delivery>(work())] {
      if (request != latest_)
        return;
      setBusy(false);
      (*delivery)();
    });
  });
}

void Worker::run(const replay::Cursor &cursor,
                 std::function<Delivery(const replay::Cursor &)> work) {
  constexpr std::size_t SmallSteps = 1500;
  constexpr std::size_t SmallCode = 1500;
  if (cursor.timeline().size() < SmallSteps && cursor.state().instructions.size() < SmallCode) {
    if (busy_ || holdsFunction_)
      cancel();
    return work(cursor)();
  }
  holdsFunction_ = true;
  run([this, timeline = cursor.sharedTimeline(), index = cursor.index(), work = std::move(work)] {
    if (!cursor_ || cursor_->sharedTimeline() != timeline)
      cursor_.emplace(timeline, index);
    else if (cursor_->index() != index)
      cursor_->moveTo(index);
    return work(*cursor_);
  });
}

void Worker::cancel() {
  if (busy_)
    thread_.clear();
  ++latest_;
  setBusy(false);
  if (std::exchange(holdsFunction_, false))
    thread_.start([this] { cursor_.reset(); });
}

} // namespace cglens::views
