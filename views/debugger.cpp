#include "views/debugger.h"

#include "engine/analysis/variables/coverage.h"
#include "engine/trace/overloaded.h"
#include "views/flow/operands.h"
#include "views/relatives.h"

#include <QScopedValueRollback>

namespace cglens::views {

using replay::Direction;

Debugger::Debugger(Session &session) : session_(session) {
  connect(&session, &Session::functionChanged, this, &Debugger::takeFunction);
  connect(&session, &Session::notesChanged, this, &Debugger::changed);
  connect(&session, &Session::loaded, this, [this] { revisiting_ = false; });
  connect(&session, &Session::aboutToJump, this, [this] {
    // Opening a function and going into it are one jump.
    if (revisiting_ ||
        (here().second == 0 && !behind_.empty() && behind_.back().first != function_))
      return;
    behind_.push_back(here());
    ahead_.clear();
  });
}

Debugger::Place Debugger::here() const { return {function_, session_.cursor()->index()}; }

void Debugger::takeFunction() {

  const replay::Cursor *cursor = session_.cursor();
  const trace::FunctionId function =
      cursor != nullptr ? cursor->timeline().function().id : trace::FunctionId();
  if (std::exchange(function_, function) != function)
    std::erase_if(breakpoints_, [](const Stop &stop) {
      return !std::holds_alternative<std::monostate>(stop.breakpoint.watched);
    });
  for (Stop &stop : breakpoints_)
    stop = {stop.label, stop.breakpoint};
  resumes_.reset();
  findings_ = nullptr;
  if (cursor == nullptr) {

    behind_.clear();
    ahead_.clear();
    checker_.cancel();
  }
  runsToFinding_ = false;
  findStops();
  if (cursor != nullptr)
    checker_.run(*cursor, [this](const replay::Cursor &own) {
      return [this, found = &own.timeline().derived<targets::AllFindings>()] {
        findings_ = found;
        lookAhead();
        Q_EMIT changed();
        if (std::exchange(runsToFinding_, false))
          runToFinding();
      };
    });
}

// In a long function, Coverage and the variables' details would keep a person waiting for seconds.
void Debugger::lookAhead() {
  if (const auto timeline = session_.cursor()->sharedTimeline(); timeline->size() > LongTimeline)
    preparer_.run([timeline] {
      timeline->derived<analysis::Coverage>();
      return [] {};
    });
}

const std::vector<analysis::Finding> *Debugger::findings() const {
  return findings_ == nullptr ? nullptr
         : listsUnproven_     ? &findings_->withUnproven
                              : &findings_->sure;
}

std::size_t Debugger::unproven() const {
  return findings_ != nullptr ? findings_->withUnproven.size() - findings_->sure.size() : 0;
}

void Debugger::setListsUnproven(bool lists) {
  listsUnproven_ = lists;
  Q_EMIT changed();
}

void Debugger::add(const QString &label, const analysis::Breakpoint &breakpoint) {
  if (session_.cursor() == nullptr || std::ranges::any_of(breakpoints_, [&](const Stop &one) {
        return one.label == label && one.breakpoint.watched == breakpoint.watched;
      }))
    return;
  breakpoints_.push_back({label, breakpoint});
  findStops();
}

// Every change to the list comes through here, so a result always fits the list as it is.
void Debugger::findStops() {
  if (session_.cursor() == nullptr || std::ranges::all_of(breakpoints_, &Stop::searched)) {
    finder_.cancel();
    resumes_.reset();
    return Q_EMIT changed();
  }
  finder_.run(*session_.cursor(), [this, wanted = breakpoints_](const replay::Cursor &own) {
    std::vector<Stop> found = wanted;
    for (Stop &stop : found)
      if (!std::exchange(stop.searched, true))
        stop.steps = stopsOf(own.timeline(), stop.breakpoint);
    return [this, found] {
      breakpoints_ = found;
      Q_EMIT changed();
      if (const auto direction = std::exchange(resumes_, std::nullopt))
        resume(*direction);
    };
  });
  if (finder_.isBusy())
    Q_EMIT changed();
}

void Debugger::addBreakpoint(const QString &text) {
  if (const replay::Cursor *cursor = session_.cursor())
    add(text.simplified(), analysis::parseBreakpoint(text.simplified().toStdString(),
                                                     cursor->timeline().trace().kinds()));
}

bool Debugger::watchSelection() {
  const auto &selection = session_.selection();
  if (!selection)
    return false;
  const replay::Cursor &cursor = *session_.cursor();
  const auto watch = [&](const std::string &name, auto thing) {
    add("watch " + qt(name), {.watched = thing});
    return true;
  };
  return std::visit(
      Overloaded{[&](trace::BlockId id) {
                   return watch(cursor.state().has(id) ? cursor.names().block(id) : "a block", id);
                 },
                 [&](trace::InstructionId id) {
                   return watch(
                       cursor.state().has(id) ? cursor.state()[id].opcode : "an instruction", id);
                 },
                 [&](trace::NodeId id) { return watch(cursor.names().node(id), id); },
                 [&](trace::VariableId id) {
                   return watch(cursor.timeline().function().variables[id.index()].name, id);
                 },
                 [&](RangeId range) {
                   return watch(cursor.timeline().function().variables[range.variable.index()].name,
                                range.variable);
                 },
                 [&](analysis::Value value) {
                   return watch(nameOf(value, cursor.state(), cursor.names()), value);
                 },
                 [](const auto &) { return false; }},
      *selection);
}

void Debugger::removeBreakpoint(std::size_t index) {
  breakpoints_.erase(breakpoints_.begin() + static_cast<std::ptrdiff_t>(index));
  findStops();
}

void Debugger::resume(Direction direction) {
  if (finder_.isBusy())
    resumes_ = direction;
  if (session_.cursor() == nullptr || finder_.isBusy())
    return;
  const bool forward = direction == Direction::Forward;
  std::set<replay::StepIndex> stops;
  for (const Stop &stop : breakpoints_)
    stops.insert(stop.steps.begin(), stop.steps.end());
  const auto next = forward ? stops.upper_bound(here().second) : stops.lower_bound(here().second);
  const bool met = next != (forward ? stops.end() : stops.begin());
  session_.goTo(met ? *std::next(next, forward ? 0 : -1) : forward ? SIZE_MAX : 0);
  if (!met)
    Q_EMIT ranOut();
}

bool Debugger::runToFinding() {
  runsToFinding_ = findings_ == nullptr;
  if (findings_ == nullptr)
    return false;
  std::vector<analysis::Finding> stops = *findings();
  const auto isNote = [](const analysis::Finding &one) {
    return one.violation.severity == analysis::Severity::Note;
  };
  if (!std::ranges::all_of(stops, isNote))
    std::erase_if(stops, isNote);
  if (stops.empty())
    return false;
  const auto at = std::ranges::equal_range(stops, here().second, {}, &analysis::Finding::step);
  goTo(at.empty() || at.end() == stops.end() ? stops.front() : *at.end());
  return true;
}

void Debugger::goTo(const analysis::Finding &finding) {
  session_.goTo(finding.step);
  if (finding.violation.instruction)
    session_.select(finding.violation.instruction);
  else if (finding.violation.block)
    session_.select(finding.violation.block);
  if (finding.change != nullptr) {
    Highlight lit = waysOf(*finding.change);
    lit.merge(relativesOf(session_.selection(), *session_.cursor()));
    session_.point(std::move(lit));
    Q_EMIT wentToChange(static_cast<bool>(finding.change->variable));
  }
}

void Debugger::toggleBookmark(const std::string &view) {
  if (session_.cursor() == nullptr)
    return;
  trace::NoteChanges changes;
  for (const PlacedNote &one : session_.notes())
    if (one.note.kind == trace::Note::Kind::Bookmark && one.step == here().second)
      changes.removed.push_back(one.note);
  if (changes.empty())
    changes.added.emplace_back(noteOn({}, *session_.cursor(), trace::Note::Kind::Bookmark)).view =
        view;
  session_.notebook().change("bookmark", changes);
}

std::set<replay::StepIndex> Debugger::bookmarks() const {
  std::set<replay::StepIndex> steps;
  for (const PlacedNote &one : session_.notes())
    if (one.step)
      steps.insert(*one.step);
  return steps;
}

void Debugger::revisit(Direction direction) {
  auto [from, to] =
      direction == Direction::Forward ? std::tie(ahead_, behind_) : std::tie(behind_, ahead_);
  if (from.empty())
    return;
  const auto [function, step] = from.back();
  from.pop_back();
  to.push_back(here());
  if (function == function_)
    return session_.moveTo(step);
  revisiting_ = true;
  session_.openFunction(function, [this, target = step] { session_.moveTo(target); });
}

} // namespace cglens::views
