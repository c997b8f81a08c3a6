// Stands in for a scheduler's ready queue, and passes everything on to it but for one call.
#pragma once

#include "engine/record/probes/passing_on.h"

#include <llvm/CodeGen/ScheduleDAG.h>

namespace cglens::record {

class WatchedQueue : public llvm::SchedulingPriorityQueue {
public:
  /// Takes the place of `slot` for as long as it lives. A subclass's `pop` calls `real()->pop()`.
  explicit WatchedQueue(llvm::SchedulingPriorityQueue *&slot)
      : SchedulingPriorityQueue(slot->hasReadyFilter()), slot_(slot),
        real_(*std::exchange(slot, this)) {}
  WatchedQueue(const WatchedQueue &) = delete;
  WatchedQueue &operator=(const WatchedQueue &) = delete;
  ~WatchedQueue() override { slot_ = &real_; }

  bool isBottomUp() const override { return real()->isBottomUp(); }
  void initNodes(std::vector<llvm::SUnit> &units) override { real()->initNodes(units); }
  void addNode(const llvm::SUnit *unit) override { real()->addNode(unit); }
  void updateNode(const llvm::SUnit *unit) override { real()->updateNode(unit); }
  void releaseState() override { real()->releaseState(); }
  bool empty() const override { return real()->empty(); }
  bool tracksRegPressure() const override { return real()->tracksRegPressure(); }
  bool isReady(llvm::SUnit *unit) const override { return real()->isReady(unit); }
  void push(llvm::SUnit *unit) override { real()->push(unit); }
  void remove(llvm::SUnit *unit) override { real()->remove(unit); }
  void scheduledNode(llvm::SUnit *unit) override { real()->scheduledNode(unit); }
  void unscheduledNode(llvm::SUnit *unit) override { real()->unscheduledNode(unit); }

protected:
  struct Call {
    llvm::SchedulingPriorityQueue &queue;
    PassingOn mark;
    llvm::SchedulingPriorityQueue *operator->() const { return &queue; }
  };

  /// For one call. The scheduler tells its queue the cycle in a way that cannot be overridden.
  Call real() const {
    real_.setCurCycle(getCurCycle());
    return {real_};
  }

private:
  llvm::SchedulingPriorityQueue *&slot_;
  llvm::SchedulingPriorityQueue &real_;
};

} // namespace cglens::record
