#include "app/window/experiments/omitting_run.h"

#include "engine/analysis/flow/optional_work.h"
#include "engine/analysis/variables/coverage.h"

namespace cglens::app {

namespace {

using views::qt;

/// Variables take their ids as they are met, which another run may do in another order.
std::optional<std::size_t> counterpartOf(trace::VariableId variable,
                                         const trace::FunctionTrace &own,
                                         const trace::FunctionTrace &other) {
  const auto keyOf = [](const trace::FunctionTrace &function, const trace::Variable &one) {
    std::vector<std::uint32_t> calls;
    for (trace::ScopeId id = one.scope; id; id = function.scopes[id.index()].parent)
      if (const auto &call = function.scopes[id.index()].inlinedAt)
        calls.insert(calls.end(), {call->line, call->column});
    return std::tuple(one.name, one.line, calls);
  };
  const auto key = keyOf(own, own.variables[variable.index()]);
  const auto isAlike = [&](const trace::FunctionTrace &function) {
    return [&](const trace::Variable &one) { return keyOf(function, one) == key; };
  };
  // A loop that is unrolled has the same call several times over.
  auto elders =
      std::count_if(own.variables.begin(), own.variables.begin() + variable.index(), isAlike(own));
  for (std::size_t index = 0; index < other.variables.size(); ++index)
    if (isAlike(other)(other.variables[index]) && elders-- == 0)
      return index;
  return std::nullopt;
}

QString fateOf(trace::VariableId variable, const replay::Timeline &own,
               const replay::Timeline &other) {
  const QString name = "‘" + qt(own.function().variables[variable.index()].name) + "’";
  const auto shareOf = [](const replay::Timeline &timeline,
                          std::optional<std::size_t> index) -> std::optional<double> {
    const analysis::Covered *covered =
        index ? &timeline.derived<analysis::Coverage>().variables[*index] : nullptr;
    return covered != nullptr && covered->scope > 0
               ? std::optional(covered->covered / covered->scope)
               : std::nullopt;
  };
  const std::optional<double> with = shareOf(own, variable.index());
  const std::optional<double> without =
      shareOf(other, counterpartOf(variable, own.function(), other.function()));
  if (!with || !without)
    return "The scope of " + name + " has no code in one of the runs.";
  // Other code has other sizes, so a share may move a little with nothing regained.
  constexpr double Noise = 0.05;
  return name +
         (*with >= 1                 ? " was never lost"
          : *without >= 1            ? " comes back"
          : *without > *with + Noise ? " comes back in part"
                                     : " does not come back") +
         QString(": it has a location in %1 of its scope in A, and %2 in B.")
             .arg(qt(analysis::percent(*with)), qt(analysis::percent(*without)));
}

void report(CompareWindow &window, const trace::Omission &omission, trace::VariableId variable) {
  const auto own = window.session(true).cursor()->sharedTimeline();
  const auto other = window.session(false).cursor()->sharedTimeline();
  window.showAssemblies();
  QString notice = "B is an experiment, and not LLVM's own run.";
  if (omission.rewrites)
    notice += " The combiner may still make the rewrite if it comes to the node again.";
  else if (own->pass(analysis::flow::selectionOf(*own)).spelling() == omission.pass)
    notice += " Instructions must be selected, so that is done as at -O0.";
  window.showNotice(notice);
  if (!variable)
    return;
  auto *asker = new views::Worker;
  asker->setParent(&window);
  asker->run([&window, notice, variable, own, other] {
    return [&window, text = fateOf(variable, *own, *other) + "\n" + notice] {
      window.showNotice(text);
    };
  });
}

} // namespace

CompareWindow *compileWithout(const RecordOptions &own, const RecordOptions &without,
                              trace::VariableId variable, const views::Preferences &preferences,
                              QWidget *parent) {
  const trace::Omission omission = without.experiment->omissions.back();
  auto *window =
      new CompareWindow(own, "As it is", without,
                        "Without " + qt(analysis::flow::describe(omission)), preferences, parent);
  window->setAttribute(Qt::WA_DeleteOnClose);
  QObject::connect(window, &CompareWindow::ready, window,
                   [window, omission, variable] { report(*window, omission, variable); });
  return window;
}

} // namespace cglens::app
