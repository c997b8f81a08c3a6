// What every event declares of itself: the name of its kind, and its family.
#pragma once

#include "engine/trace/fields.h"

#include <string>
#include <variant>

namespace cglens::trace {

/// Kinds that are treated alike. Its spelling is what `--kind` takes for all of them.
enum class Family : std::uint8_t {
  Run,     ///< The input, a whole pass, a crash.
  Code,    ///< An edit of instructions that has no name of its own.
  Block,   ///< An edit of the CFG,
  Edge,    ///< as is this.
  Update,  ///< Of what depends on the CFG: branches, PHIs, live-ins and analyses.
  Value,   ///< An IR value is replaced.
  Rewrite, ///< Closes several edits.
  Branch,
  Wait,
  Dag, ///< It needs a DAG.
  Gisel,
  Fastisel,
  Sched, ///< It needs a scheduling region.
  Pipeline,
  Motion, ///< What is weighed before code is moved or reshaped.
  Remark,
  Reg,
  Frame,
  Debug,
  Bench,   ///< The workbench's.
  Unknown, ///< One that a later version has added.
  Last = Unknown
};

/// A kind as a trace lists it, which may be one that this version does not know.
struct KindName {
  std::string kind;
  std::string family;

  bool isNamedBy(std::string_view name) const { return name == kind || name == family; }
};

/// The alternatives of several variants, as one.
template <class... List> struct Joined;
template <class... A> struct Joined<std::variant<A...>> {
  using Type = std::variant<A...>;
};
template <class... A, class... B, class... Rest>
struct Joined<std::variant<A...>, std::variant<B...>, Rest...>
    : Joined<std::variant<A..., B...>, Rest...> {};

template <class T>
concept KnownEvent = requires { T::KindFamily; };

} // namespace cglens::trace

#define CGLENS_KIND(family, name)                                                                  \
  static constexpr ::cglens::trace::Family KindFamily = ::cglens::trace::Family::family;           \
  static constexpr std::string_view Kind = name
