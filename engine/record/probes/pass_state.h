// What probes remember from one call to the next. It lasts for one pass over one function, so
// nothing that a probe leaves behind can reach the next.
//
//   struct Allocation { const llvm::LiveInterval *seeker = nullptr; };
//   recording.state<Allocation>().seeker = range;
#pragma once

#include <memory>
#include <vector>

namespace cglens::record {

class PassState {
public:
  /// Made at the first call.
  template <class State> State &get() {
    static const std::size_t Slot = slotCount++;
    if (Slot >= states_.size())
      states_.resize(Slot + 1);
    if (!states_[Slot])
      states_[Slot] = std::make_shared<State>();
    return *static_cast<State *>(states_[Slot].get());
  }

  void clear() { states_.clear(); }

private:
  static inline std::size_t slotCount = 0;
  std::vector<std::shared_ptr<void>> states_;
};

} // namespace cglens::record
