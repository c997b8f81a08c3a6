#include "views/worker.h"

#include <QDeadlineTimer>
#include <QThreadPool>
#include <malloc.h>
#include <sys/resource.h>

namespace cglens::views {

/// All that the worker's thread touches, which may outlive the worker.
struct Worker::Lane {
  std::mutex mutex;
  Worker *owner = nullptr; ///< Under the mutex.
  QThreadPool thread;      ///< Last, so that it has ended before the rest goes.
};

void Worker::Task::post(Delivery delivery, bool last) const {
  const std::scoped_lock lock(lane_->mutex);
  if (Worker *owner = lane_->owner)
    QMetaObject::invokeMethod(
        owner,
        [owner, last, stop = stop_, held = std::make_shared<Delivery>(std::move(delivery))] {
          if (stop.stop_requested())
            return;
          if (last)
            owner->setBusy(false);
          (*held)();
        },
        Qt::QueuedConnection);
}

Worker::Worker(bool spare) : spare_(spare), lane_(std::make_shared<Lane>()) {
  lane_->owner = this;
  lane_->thread.setMaxThreadCount(1);
  lane_->thread.setThreadPriority(spare ? QThread::IdlePriority : QThread::InheritPriority);
}

void Worker::setBusy(bool busy) {
  if (std::exchange(busy_, busy) != busy && !spare_)
    busyCount += busy ? 1 : -1;
}

Worker::~Worker() {
  latest_.request_stop();
  lane_->thread.clear();
  setBusy(false);
  {
    const std::scoped_lock lock(lane_->mutex);
    lane_->owner = nullptr;
  }
  if (lane_->thread.activeThreadCount() > 0)
    tidyUp([lane = std::move(lane_)] { lane->thread.waitForDone(); });
}

// Qt paints large areas in this pool, and the window's thread waits for that. So the work must not
// count as one of its threads.
void Worker::tidyUp(std::function<void()> work) {
  if (QThreadPool *pool = QThreadPool::globalInstance())
    pool->start([pool, work = std::move(work)] {
      pool->releaseThread();
      work();
      pool->reserveThread();
    });
}

void Worker::runTask(std::function<Delivery(const Task &)> work) {
  lane_->thread.clear();
  std::exchange(latest_, {}).request_stop();
  setBusy(true);
  lane_->thread.start([task = Task(*lane_, latest_.get_token()), work = std::move(work)] {
    setpriority(PRIO_PROCESS, 0, 10); // On Linux, of this thread alone. The window's goes first.
    constexpr std::chrono::milliseconds Long(400);
    const QDeadlineTimer brief(Long);
    task.post(work(task), true);
    // The threads of other heaps cannot use what long work has freed.
    if (brief.hasExpired())
      malloc_trim(0);
  });
}

void Worker::run(std::function<Delivery()> work) {
  runTask([work = std::move(work)](const Task &) { return work(); });
}

void Worker::run(const replay::Cursor &cursor,
                 std::function<Delivery(const replay::Cursor &)> work) {
  constexpr std::size_t SmallSteps = 1500;
  constexpr std::size_t SmallCode = 1500;
  if (cursor.timeline().size() < SmallSteps && cursor.state().instructions.size() < SmallCode) {
    if (busy_)
      cancel();
    return work(cursor)();
  }
  run([own = cursor.frozen(), work = std::move(work)] { return work(*own); });
}

void Worker::cancel() {
  if (busy_)
    lane_->thread.clear();
  latest_.request_stop();
  setBusy(false);
}

} // namespace cglens::views
