#include "engine/record/scheduling/pick_watcher.h"

#include "engine/record/probes/dynamic_class.h"
#include "engine/record/probes/features.h"
#include "engine/record/scheduling/describe_unit.h"
#include "engine/record/scheduling/list_priorities.h"
#include "engine/record/scheduling/watched_queue.h"

#include <llvm/CodeGen/ResourcePriorityQueue.h>
#include <llvm/CodeGen/TargetRegisterInfo.h>
#include <llvm/Support/SaveAndRestore.h>

namespace cglens::record {
namespace {

using llvm::SUnit;
using trace::Obstacle;
using trace::Reason;
using trace::event::SchedPick;

constexpr std::array ListNames{"source", "list-burr", "list-hybrid", "list-ilp"};

template <class Object> bool isA(const Object &object, llvm::StringRef type) {
  return llvm::StringRef(DynamicClass(object).name()).contains(type);
}

std::optional<ListKind> listKindOf(const ScheduleDAGSDNodes &scheduler) {
  constexpr std::array Sorts{"src_ls_rr_sort", "bu_ls_rr_sort", "hybrid_ls_rr_sort",
                             "ilp_ls_rr_sort"};
  if (isA(scheduler, "ScheduleDAGRRList"))
    for (std::size_t kind = 0; kind < Sorts.size(); ++kind)
      if (isA(*static_cast<const ScheduleDAGRRList &>(scheduler).available, Sorts[kind]))
        return static_cast<ListKind>(kind);
  return std::nullopt;
}

class ListWatcher : public PickWatcher, WatchedQueue {
public:
  ListWatcher(ScheduleDAGRRList &scheduler, ListKind kind)
      : WatchedQueue(scheduler.available), scheduler_(scheduler),
        queue_(static_cast<RegReductionPQBase &>(real().queue)), priorities_(kind, queue_) {}

  SUnit *pop() override {
    constexpr std::size_t MostCompared = 1000; // LLVM looks no further.
    noteBlocked();
    candidates_ = queue_.queue;
    ids_.clear();
    for (const SUnit *unit : candidates_)
      ids_.push_back(unit->NodeQueueId);
    popped_ = real()->pop();
    if (popped_ == nullptr)
      return nullptr;
    // Leaving the queue has cost the unit the place in it that the last criterion compares.
    const llvm::SaveAndRestore place(popped_->NodeQueueId,
                                     ids_[llvm::find(candidates_, popped_) - candidates_.begin()]);
    deriveChoice(pick_, llvm::ArrayRef(candidates_).take_front(MostCompared), *popped_,
                 [this](Duel &duel) { priorities_.judge(duel); });
    pick_.ready = numbersOf(candidates_);
    return popped_;
  }

  SchedPick explain(const SUnit &unit, unsigned cycle) override {
    SchedPick pick = std::exchange(pick_, {});
    if (std::exchange(popped_, nullptr) != &unit) {
      pick.reason = Reason::WayOut;
      pick.ready.clear();
    }
    pick.pending = std::exchange(blocked_, {});
    std::erase_if(pick.pending,
                  [&](const trace::Waiting &one) { return one.unit == unit.NodeNum; });
    for (const SUnit *other : scheduler_.pending)
      if (other->isAvailable && other != &unit)
        pick.pending.push_back({numberOf(*other),
                                other->Height > cycle ? Obstacle::Latency : Obstacle::Hazard,
                                other->Height});
    pick.stall = {cycle, unit.Height >= cycle ? Obstacle::Latency : Obstacle::Hazard};
    pick.pressure = tightest(
        queue_.pressure, [&](unsigned held) { return queue_.limit[held]; },
        [&](unsigned held) {
          return scheduler_.TRI->getRegClassName(scheduler_.TRI->getRegClass(held));
        });
    return pick;
  }

  std::vector<trace::Waiting> blocked() const override { return blocked_; }

private:
  void noteBlocked() {
    // Backtracking clears the list before the step that it explains is written.
    if (scheduler_.interferences.empty() && popped_ == nullptr)
      return;
    blocked_.clear();
    for (SUnit *unit : scheduler_.interferences) {
      trace::Waiting &waiting =
          blocked_.emplace_back(trace::Waiting{numberOf(*unit), Obstacle::LiveRegister});
      const auto registers = scheduler_.blockingRegisters.find(unit);
      if (registers == scheduler_.blockingRegisters.end() || registers->second.empty())
        continue;
      // One number past the registers stands for a call sequence that is still open.
      if (const unsigned reg = registers->second.front(); reg < scheduler_.TRI->getNumRegs())
        llvm::raw_string_ostream(waiting.reg) << llvm::printReg(reg, scheduler_.TRI);
      else
        waiting.reg = "call frame";
    }
  }

  const ScheduleDAGRRList &scheduler_;
  const RegReductionPQBase &queue_;
  ListPriorities priorities_;
  SchedPick pick_;
  std::vector<SUnit *> candidates_;
  std::vector<unsigned> ids_;
  std::vector<trace::Waiting> blocked_;
  SUnit *popped_ = nullptr;
};

/// The fast scheduler takes the top of a stack, and puts back what a live register blocks. No call
/// leaves its object file, so the stack is rebuilt from what it was after the last pick.
class FastWatcher : public PickWatcher {
public:
  explicit FastWatcher(const ScheduleDAGFast &scheduler) : scheduler_(scheduler) {}

  SchedPick explain(const SUnit &unit, unsigned) override {
    for (SUnit *released :
         latest_ != nullptr ? releasedBy(*latest_) : std::vector{const_cast<SUnit *>(&unit)})
      stack_.push_back(released);
    SchedPick pick;
    const auto at = std::ranges::find(stack_, &unit);
    const auto passedOver = at == stack_.end() ? stack_.begin() : at + 1;
    for (const SUnit *other : llvm::make_range(passedOver, stack_.end()))
      pick.pending.push_back({numberOf(*other), Obstacle::LiveRegister});
    if (at != stack_.end())
      pick.ready =
          numbersOf({stack_.data(), static_cast<std::size_t>(passedOver - stack_.begin())});
    if (!pick.pending.empty() && scheduler_.liveRegisterCount == 0)
      pick.pending.clear();
    else if (at == stack_.end())
      pick.reason = Reason::WayOut;
    else
      pick.reason = pick.ready.size() == 1 ? Reason::OnlyReady : Reason::LastReleased;
    stack_.assign(scheduler_.stack.begin(), scheduler_.stack.end());
    latest_ = &unit;
    return pick;
  }

private:
  /// A unit is released by the last of its edges from `unit`.
  static std::vector<SUnit *> releasedBy(const SUnit &unit) {
    std::vector<SUnit *> released;
    for (const llvm::SDep &edge : unit.Preds) {
      std::erase(released, edge.getSUnit());
      if (llvm::all_of(edge.getSUnit()->Succs,
                       [](const llvm::SDep &use) { return use.getSUnit()->isScheduled; }))
        released.push_back(edge.getSUnit());
    }
    return released;
  }

  const ScheduleDAGFast &scheduler_;
  std::vector<SUnit *> stack_;
  const SUnit *latest_ = nullptr;
};

class VliwWatcher : public PickWatcher, WatchedQueue {
public:
  explicit VliwWatcher(ScheduleDAGVLIW &scheduler)
      : WatchedQueue(scheduler.available), scheduler_(scheduler) {}

  SUnit *pop() override {
    auto &queue = static_cast<llvm::ResourcePriorityQueue &>(real().queue);
    const std::vector<SUnit *> candidates = queue.Queue;
    SUnit *popped = real()->pop();
    if (popped == nullptr)
      return nullptr;
    if (!pick_.ready.empty())
      pick_.pending.push_back({numberOf(*last_), Obstacle::Hazard});
    deriveChoice(pick_, candidates, *popped, [&](Duel &duel) {
      duel.higher(Reason::Cost, [&](SUnit &unit) { return queue.SUSchedulingCost(&unit); });
    });
    pick_.ready = numbersOf(candidates);
    return last_ = popped;
  }

  SchedPick explain(const SUnit &unit, unsigned cycle) override {
    SchedPick pick = std::exchange(pick_, {});
    std::erase_if(pick.pending,
                  [&](const trace::Waiting &one) { return one.unit == unit.NodeNum; });
    for (const SUnit *other : scheduler_.pending)
      pick.pending.push_back({numberOf(*other), Obstacle::Latency, other->Depth});
    pick.stall = {cycle, unit.Depth >= cycle ? Obstacle::Latency : Obstacle::Hazard};
    return pick;
  }

private:
  const ScheduleDAGVLIW &scheduler_;
  SchedPick pick_;
  SUnit *last_ = nullptr;
};

} // namespace

bool canFollow(const ScheduleDAGSDNodes &scheduler) {
  return isOn(Feature::DagSchedulers) &&
         (isOn(Feature::ListSchedulers) || !isA(scheduler, "ScheduleDAGRRList")) &&
         (isOn(Feature::FastScheduler) || !isA(scheduler, "ScheduleDAGFast")) &&
         (isOn(Feature::VliwScheduler) || !isA(scheduler, "ScheduleDAGVLIW"));
}

std::string nameOf(const ScheduleDAGSDNodes &scheduler) {
  if (const auto kind = listKindOf(scheduler))
    return ListNames.at(static_cast<std::size_t>(*kind));
  for (const auto &[type, name] : {std::pair{"ScheduleDAGFast", "fast"},
                                   {"ScheduleDAGLinearize", "linearize"},
                                   {"ScheduleDAGVLIW", "vliw-td"}})
    if (isA(scheduler, type))
      return name;
  return DynamicClass(scheduler).shortName();
}

bool forcesUnitLatencies(const ScheduleDAGSDNodes &scheduler) {
  return isA(scheduler, "ScheduleDAGFast") ||
         (isA(scheduler, "ScheduleDAGRRList") &&
          !static_cast<const ScheduleDAGRRList &>(scheduler).needLatency);
}

std::unique_ptr<PickWatcher> watchPicks(ScheduleDAGSDNodes &scheduler) {
  if (const auto kind = listKindOf(scheduler); kind && isOn(Feature::ListReasons))
    return std::make_unique<ListWatcher>(static_cast<ScheduleDAGRRList &>(scheduler), *kind);
  if (isA(scheduler, "ScheduleDAGFast"))
    return std::make_unique<FastWatcher>(static_cast<ScheduleDAGFast &>(scheduler));
  if (isA(scheduler, "ScheduleDAGVLIW"))
    return std::make_unique<VliwWatcher>(static_cast<ScheduleDAGVLIW &>(scheduler));
  return nullptr;
}

} // namespace cglens::record
