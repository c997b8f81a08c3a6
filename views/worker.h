// Does slow work away from the window's thread. Only the latest request counts: it replaces any
// that is waiting, and the result of an earlier one is dropped.
#pragma once

#include "engine/replay/cursor.h"

#include <QObject>
#include <QThreadPool>

#include <functional>

namespace cglens::views {

class Worker : public QObject {
public:
  /// What the work returns is then run on the window's thread.
  using Delivery = std::function<void()>;

  /// A `spare` one does what nobody waits for, and does not count for `anyIsBusy`.
  explicit Worker(bool spare = false);
  Worker(const Worker &) = delete;
  Worker &operator=(const Worker &) = delete;
  /// Waits for work that has begun.
  ~Worker() override;

  /// `work` may touch only what it holds by value, and must not throw.
  void run(std::function<Delivery()> work);
  /// The same, with a cursor of the worker's own at the same step. For a small function, which
  /// takes less time than a frame, both parts run at once.
  void run(const replay::Cursor &cursor, std::function<Delivery(const replay::Cursor &)> work);
  /// Also lets go of the function.
  void cancel();

  bool isBusy() const { return busy_; }
  static bool anyIsBusy() { return busyCount > 0; }

private:
  void setBusy(bool busy);

  static inline int busyCount = 0;
  bool spare_;
  bool busy_ = false;
  bool holdsFunction_ = false;
  std::size_t latest_ = 0;
  std::optional<replay::Cursor> cursor_; ///< Touched only on the worker's thread.
  QThreadPool thread_;
};

} // namespace cglens::views
