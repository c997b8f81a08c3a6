// A step: something that happened to a function, and the edits that it made.
//
// Steps nest by `depth`, and a group closes after its members: a pass is the step at depth 0 that
// follows the steps inside it, and holds whatever edits they left over.
#pragma once

#include "engine/trace/boxed.h"
#include "engine/trace/cfg/events.h"
#include "engine/trace/cfg/motion_events.h"
#include "engine/trace/code.h"
#include "engine/trace/experiment.h"
#include "engine/trace/frame/events.h"
#include "engine/trace/frame/frame.h"
#include "engine/trace/property.h"
#include "engine/trace/registers/events.h"
#include "engine/trace/registers/liveness.h"
#include "engine/trace/run_events.h"
#include "engine/trace/scheduling/events.h"
#include "engine/trace/scheduling/pipeline_events.h"
#include "engine/trace/scheduling/schedule.h"
#include "engine/trace/selection/events.h"
#include "engine/trace/selection/instruction_events.h"
#include "engine/trace/spelling.h"
#include "engine/trace/variables/events.h"

#include <array>
#include <utility>

namespace cglens::trace {
namespace event {

/// Stands for an event that a later version wrote. Its step's edits are read like any others.
struct Unknown {
  std::string kind;
  std::string familyName;
  Family family = Family::Unknown;
  CGLENS_FIELDS(Unknown, kind, familyName, family);
};

} // namespace event

/// A trace stores a kind's place in its own list of kinds, so the order here is free.
using Events =
    Joined<event::OfRun, event::OfSelection, event::OfInstructionSelectors, event::OfScheduling,
           event::OfPipelining, event::OfCfg, event::OfMotion, event::OfRegisters, event::OfFrame,
           event::OfVariables, event::OfWorkbench, std::variant<event::Unknown>>::Type;

/// One of them. It lies on the heap, so that a large kind does not make every step large. It is no
/// std::variant, each use of which takes seconds to compile with so many alternatives.
class Event {
public:
  /// The input, as is one that has been moved from.
  Event() = default;
  template <class E>
    requires KnownEvent<E> || std::is_same_v<E, event::Unknown>
  Event(E held)
      : held_(std::is_empty_v<E> ? nullptr : new E(std::move(held))), index_(IndexOf<E>) {}
  Event(const Event &other);
  Event(Event &&other) noexcept { swap(other); }
  Event &operator=(Event other) noexcept {
    swap(other);
    return *this;
  }
  ~Event();
  bool operator==(const Event &other) const;

  /// Its place in Events.
  std::size_t index() const { return index_; }
  /// Null if it is of another kind.
  template <class E> const E *as() const { return index_ == IndexOf<E> ? &held<E>() : nullptr; }
  template <class E> E *as() { return const_cast<E *>(std::as_const(*this).as<E>()); }
  template <class Visitor> decltype(auto) visit(Visitor &&visitor) const {
    return visitAmong(visitor, AllKinds);
  }

  /// Only its type is of use: a function can take the kinds from it.
  static constexpr const Events *AllKinds = nullptr;

private:
  template <class Wanted, class... E>
  static constexpr std::size_t find(const std::variant<E...> *) {
    constexpr std::array IsIt{std::is_same_v<E, Wanted>...};
    return static_cast<std::size_t>(std::ranges::find(IsIt, true) - IsIt.begin());
  }
  template <class E> static constexpr std::size_t IndexOf = find<E>(AllKinds);

  template <class E> const E &held() const {
    if constexpr (std::is_empty_v<E>) {
      static constexpr E Only{};
      return Only;
    } else {
      return *static_cast<const E *>(held_);
    }
  }
  template <class E, class Result, class Visitor> Result call(Visitor &visitor) const {
    return visitor(held<E>());
  }
  template <class Visitor, class... E>
  decltype(auto) visitAmong(Visitor &visitor, const std::variant<E...> *) const {
    using Result = std::invoke_result_t<Visitor &, const event::Input &>;
    static constexpr std::array Calls{&Event::call<E, Result, Visitor>...};
    return (this->*Calls[index_])(visitor);
  }
  void swap(Event &other) noexcept {
    std::swap(held_, other.held_);
    std::swap(index_, other.index_);
  }

  void *held_ = nullptr; ///< Null for a kind that has no fields.
  std::size_t index_ = 0;
};

/// As std::visit, which an Event is no variant for.
template <class Visitor> decltype(auto) visitHeld(Visitor &&visitor, const Event &event) {
  return event.visit(visitor);
}
template <class Visitor, class... T>
decltype(auto) visitHeld(Visitor &&visitor, const std::variant<T...> &variant) {
  return std::visit(visitor, variant);
}

inline constexpr std::uint8_t MaxDepth = 7;

/// How the recorder came to know of a step.
enum class Sighting : std::uint8_t {
  Seen,
  /// Read together with its neighbours: the result is LLVM's, but their order is derived.
  Together,
  /// Read only when the pass ended, so when it happened within the pass is not known.
  AtPassEnd,
  /// What happened is LLVM's, but the account of how or why is worked out from it.
  Derived,
  /// Not LLVM's at all: the lab made it. No trace holds such a step.
  Lab,
  /// Read from a log. The code is as it was printed, but which thing is which goes by its text.
  Matched,
  Last = Matched,
  Fallback = Derived
};

struct Step {
  Event event;
  PassId pass; ///< None for the input.
  std::uint8_t depth = 0;
  Sighting sighting = Sighting::Seen;
  Boxed<CodeDelta> code;
  Boxed<DagDelta> dag;
  Boxed<ScheduleDelta> schedule;
  /// Present if LLVM's liveness was read after the step, even if it had not changed.
  Boxed<LivenessDelta> liveness;
  std::optional<std::uint32_t> callers; ///< Indexes the run's call stacks, once it has them.
  /// Those that have changed. They are read at the input and at the end of each pass.
  std::vector<Property> properties;
  /// At most one. As a list it takes little room in the many steps that have none.
  std::vector<FrameDelta> frame;
  /// Those that have changed, with the first step of a pass that has asked LLVM for them.
  std::vector<FrequencyEstimate> frequencies;
  /// In a rewrite of the DAG that is the first step since a debug counter was asked: that
  /// question's place in the pass.
  std::optional<std::uint32_t> counted;
  CGLENS_FIELDS(Step, event, pass, depth, sighting, code, dag, schedule, liveness, callers,
                properties, frame, frequencies, counted);

  bool inferred() const { return sighting != Sighting::Seen && sighting != Sighting::Lab; }
  template <class E> const E *as() const { return event.as<E>(); }
  /// It adds or removes a block or an edge, or moves a block or its code.
  bool editsCfg() const { return code && (is(Family::Block) || is(Family::Edge)); }
  bool is(Family wanted) const { return family() == wanted; }
  Family family() const;
  std::string_view familyName() const;
  std::string_view kind() const;
};

/// The kinds that this version knows, in the order of Event.
const std::vector<KindName> &knownKinds();
std::vector<std::string> namesOf(const std::vector<KindName> &kinds);

} // namespace cglens::trace
