#include "tests/support/window_driver.h"

#include "views/worker.h"

#include <QScopeGuard>
#include <QSemaphore>
#include <QThreadPool>

namespace cglens::test {

TEST_CASE("work that outlives its workers leaves Qt the threads that it paints on") {
  WindowDriver driver;
  QThreadPool &pool = *QThreadPool::globalInstance();
  const int count = pool.maxThreadCount();
  QSemaphore begun;
  QSemaphore mayEnd;
  std::atomic<bool> painted = false;
  const auto end = qScopeGuard([&] {
    mayEnd.release(count);
    pool.waitForDone();
  });
  for (int made = 0; made < count; ++made) {
    views::Worker worker;
    worker.run([&] {
      begun.release();
      mayEnd.acquire();
      return [] {};
    });
    begun.acquire();
  }
  pool.start([&] { painted = true; });
  driver.waitUntil([&] { return painted.load(); });
  CHECK(painted);
}

} // namespace cglens::test
