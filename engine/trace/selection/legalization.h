// What a legaliser does about an operation or a type that the target lacks.
#pragma once

#include "engine/trace/fields.h"

#include <string>
#include <vector>

namespace cglens::trace {

enum class Action : std::uint8_t {
  Unknown, ///< No probe tells. The step's stack may.
  Legal,
  Promote,
  Expand,
  Split,
  Widen,
  Scalarize,
  Soften,
  Custom,
  Libcall,
  Adjust, ///< The operation is legal but for its form, such as the type of a shift's amount.
  // GlobalISel's own.
  NarrowScalar,
  WidenScalar,
  FewerElements,
  MoreElements,
  Bitcast,
  Lower,
  Unsupported,
  Last = Unsupported,
  Fallback = Unknown
};

struct Legalization {
  Action action = Action::Unknown;
  std::vector<std::string> from; ///< The type at fault, or else all that the operation has.
  std::vector<std::string> to;   ///< Empty unless the action changes a type.
  std::string callee;            ///< The library function that it calls, if any.
  CGLENS_FIELDS(Legalization, action, from, to, callee);
};

} // namespace cglens::trace
