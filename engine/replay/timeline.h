// One function's steps: how they nest, and the state at any of them.
//
// The state depends only on the trace and the step. Seeking starts from the nearest checkpoint.
#pragma once

#include "engine/replay/state.h"
#include "engine/trace/reader.h"

#include <memory>
#include <mutex>
#include <typeindex>

namespace cglens::replay {

using StepIndex = std::size_t;

class Timeline {
public:
  /// Throws trace::TraceError if the function is damaged or has no steps.
  Timeline(std::shared_ptr<const trace::Reader> trace, trace::FunctionId function);
  /// The lab's own steps, which start from `origin`, a state of `parent`. Nothing in it has a
  /// history.
  Timeline(std::shared_ptr<const Timeline> parent, State origin, std::vector<trace::Step> steps);
  Timeline(const Timeline &) = delete;
  Timeline &operator=(const Timeline &) = delete;
  ~Timeline() = default;

  const trace::Reader &trace() const { return *trace_; }
  const trace::FunctionTrace &function() const { return function_; }
  const trace::FunctionInfo &info() const { return trace_->functions()[function_.id.index()].info; }

  std::size_t size() const { return function_.steps.size(); }
  StepIndex last() const { return size() - 1; }
  const trace::Step &operator[](StepIndex index) const { return function_.steps[index]; }
  /// For the input, a pass with no name.
  const trace::PassInfo &pass(StepIndex index) const;
  /// Null while the function is IR.
  const trace::Subtarget *subtarget(const State &state) const;

  /// The first of the steps inside `index`, or itself if it has none.
  StepIndex first(StepIndex index) const { return first_[index]; }
  std::optional<StepIndex> parent(StepIndex index) const {
    return parent_[index] != 0 ? std::optional<StepIndex>(parent_[index]) : std::nullopt;
  }
  /// The step at the top that `index` lies in, or itself.
  StepIndex outermost(StepIndex index) const;
  /// With no parent, the steps at the top.
  std::vector<StepIndex> children(std::optional<StepIndex> parent) const;
  /// A pass or a phase of a DAG that changed nothing and has nothing inside it.
  bool isIdle(StepIndex index) const;

  /// Brings `state`, which is new or came from this timeline, to where `applied` steps are done.
  void seek(State &state, std::size_t applied) const;
  State stateAfter(StepIndex index) const;

  /// What `T(*this)` makes of the whole timeline, worked out once, by the first thread to ask.
  template <class T> const T &derived() const {
    Derived &kept = slotOf(typeid(T));
    std::call_once(kept.once, [&] { kept.value = std::make_shared<const T>(*this); });
    return *static_cast<const T *>(kept.value.get());
  }

private:
  struct Derived {
    std::once_flag once;
    std::shared_ptr<const void> value;
  };

  Derived &slotOf(std::type_index type) const {
    const std::scoped_lock lock(derivedMutex_);
    return derived_[type];
  }
  void nest();
  void takeCheckpoints(State state);

  std::shared_ptr<const trace::Reader> trace_;
  std::shared_ptr<const Timeline> source_; ///< The origin points into it.
  trace::FunctionTrace function_;
  std::vector<std::uint32_t> first_;
  std::vector<std::uint32_t> parent_; ///< 0 for none, as a parent comes after its children.
  std::vector<State> checkpoints_;
  mutable std::mutex derivedMutex_;
  mutable std::map<std::type_index, Derived> derived_;
};

} // namespace cglens::replay
