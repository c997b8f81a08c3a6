// Does slow work away from the window's thread. Only the latest request counts: it replaces any
// that is waiting, and the result of an earlier one is dropped. Nothing ever waits for it.
#pragma once

#include "engine/replay/cursor.h"

#include <QObject>
#include <stop_token>

namespace cglens::views {

/// With more steps, what is slow to work out of a function is begun before anybody asks for it.
inline constexpr std::size_t LongTimeline = 10'000;

class Worker : public QObject {
  struct Lane;

public:
  /// What the work returns is then run on the window's thread.
  using Delivery = std::function<void()>;

  /// Long work's line to the window.
  class Task {
  public:
    /// Set once nobody wants the result.
    const std::stop_token &stop() const { return stop_; }
    /// Has something run on the window's thread before the work ends.
    void report(Delivery news) const { post(std::move(news), false); }

  private:
    friend Worker;
    Task(Lane &lane, std::stop_token stop) : lane_(&lane), stop_(std::move(stop)) {}
    void post(Delivery delivery, bool last) const;

    Lane *lane_;
    std::stop_token stop_;
  };

  /// A `spare` one does what nobody waits for, and does not count for `anyIsBusy`.
  explicit Worker(bool spare = false);
  Worker(const Worker &) = delete;
  Worker &operator=(const Worker &) = delete;
  /// Work that has begun is told to stop, and runs out by itself.
  ~Worker() override;

  /// `work` may touch only what it holds by value, and must not throw.
  void run(std::function<Delivery()> work);
  void runTask(std::function<Delivery(const Task &)> work);
  /// The same, with a frozen cursor at the same step. For a small function, which
  /// takes less time than a frame, both parts run at once.
  void run(const replay::Cursor &cursor, std::function<Delivery(const replay::Cursor &)> work);
  void cancel();

  /// For what has no result, and need only be done before the program ends.
  static void tidyUp(std::function<void()> work);

  bool isBusy() const { return busy_; }
  static bool anyIsBusy() { return busyCount > 0; }

private:
  void setBusy(bool busy);

  static inline int busyCount = 0;
  bool spare_;
  bool busy_ = false;
  std::stop_source latest_;
  std::shared_ptr<Lane> lane_;
};

} // namespace cglens::views
