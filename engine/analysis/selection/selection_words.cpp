#include "engine/analysis/selection/selection_words.h"

#include "engine/analysis/narration/wording.h"
#include "engine/analysis/selection/rules.h"

#include <fmt/format.h>

namespace cglens::analysis {
namespace {

using trace::Action;

struct Words {
  const char *verb;
  const char *done;
  const char *background = "";
};

const Words &wordsOf(Action action) {
  static constexpr std::array<Words, static_cast<std::size_t>(Action::Last) + 1> All{{
      {"Legalise", "is legalised"},
      {"Keep", "is legal"},
      {"Promote", "is promoted",
       "The target lacks this at its type, so it is done at another that holds the value, most "
       "often a wider one."},
      {"Expand", "is expanded",
       "The target lacks this, so it is built from simpler operations, or from halves of its "
       "type."},
      {"Split", "is split", "The vector is too long for a register, so each half is done apart."},
      {"Widen", "is widened",
       "The vector is filled up with undefined elements, to a length that the target has."},
      {"Scalarise", "is scalarised", "A vector of one element becomes that element."},
      {"Soften", "is softened",
       "The target has no register for this floating-point type, so an integer holds its bits."},
      {"Custom-lower", "is lowered by the target's own code"},
      {"Call for", "becomes a library call",
       "No instructions will do, so a function of the run-time library does it."},
      {"Adjust", "is adjusted",
       "The operation is legal, but selection wants it in another form: a shift's amount at "
       "another type, say."},
      {"Narrow", "is narrowed", "The value is too wide, so it is done in pieces."},
      {"Widen", "is widened",
       "The target lacks this at its width, so it is done at a greater one."},
      {"Split", "gets fewer elements"},
      {"Widen", "gets more elements"},
      {"Bitcast", "is cast"},
      {"Lower", "is lowered", "The target lacks this, so it is built from simpler operations."},
      {"Reject", "is unsupported"},
  }};
  return All.at(static_cast<std::size_t>(action));
}

} // namespace

std::string inRule(const replay::Cursor &cursor) {
  const SelectionRule rule = ruleOf(cursor.timeline(), cursor.index());
  return rule.name.empty() ? "" : ", in " + rule.name + (rule.inferred ? " (inferred)" : "");
}

std::string predicateOf(const trace::Legalization &how) {
  const char *done = wordsOf(how.action).done;
  const std::string from = listed(how.from);
  const std::string call = how.callee.empty() ? "" : ", to " + how.callee;
  if (!how.to.empty() && !from.empty() && how.action != Action::Custom && how.callee.empty())
    return fmt::format("{} from {} to {}", done, from, listed(how.to));
  return fmt::format("{}{}{}", from.empty() ? "" : "on " + from + " ", done,
                     how.action == Action::Libcall ? call : "");
}

std::string verbOf(Action action) { return wordsOf(action).verb; }

std::string backgroundOf(Action action) { return wordsOf(action).background; }

} // namespace cglens::analysis
