#include "views/session.h"

#include "engine/analysis/variables/coverage.h"
#include "engine/analysis/variables/linear_code.h"
#include "engine/analysis/why_here.h"
#include "views/relatives.h"

namespace cglens::views {

Session::Session() { connect(&notebook_, &Notebook::changed, this, &Session::placeNotes); }

void Session::placeNotes() {
  notes_ = cursor_ ? place(notebook_.notes(), cursor_->timeline()) : std::vector<PlacedNote>();
  Q_EMIT notesChanged();
}

void Session::findRelatives() {
  if (!selection_)
    alsoSelected_.clear();
  highlight_ = relativesOf(selection_, *cursor_);
  for (const Thing &thing : alsoSelected_)
    highlight_.merge(relativesOf(thing, *cursor_));
}

void Session::showExperiment(std::shared_ptr<const replay::Timeline> timeline) {
  cursor_ = std::make_unique<replay::Cursor>(std::move(timeline), SIZE_MAX);
  selection_.reset();
  offered_.reset();
  findRelatives();
  Q_EMIT moved();
}

void Session::offer(std::map<trace::UnitNumber, Mark> units) {
  offered_ = units.empty() ? std::nullopt : std::optional(std::move(units));
  offeredAt_ = cursor_->index();
  Q_EMIT moved();
}

void Session::selectAlso(const Thing &thing) {
  if (!selection_)
    return select(thing);
  if (alsoSelected_.erase(thing) == 0)
    alsoSelected_.insert(thing);
  findRelatives();
  Q_EMIT selectionChanged();
}

void Session::setTrace(std::shared_ptr<const trace::Reader> trace) {
  loader_.cancel();
  trace_ = std::move(trace);
  cursor_.reset();
  selection_.reset();
  highlight_.clear();
  notes_.clear();
  Q_EMIT traceChanged();
  Q_EMIT functionChanged();
  placeNotes();
  Q_EMIT moved();
}

void Session::refresh() {
  if (!trace_ || !trace_->hasGrown())
    return;
  auto longer = std::make_shared<trace::Reader>(*trace_);
  longer->refresh();
  trace_ = std::move(longer);
  catchUp();
  Q_EMIT traceChanged();
}

// Byte offsets and call stacks arrive when the module ends, long after the function's last step.
void Session::catchUp() {
  if (cursor_ && !isLoading() && trace_->outcome() && !cursor_->timeline().trace().outcome())
    load(cursor_->timeline().function().id,
         [this](auto timeline) { show(std::move(timeline), cursor_->index()); });
}

void Session::openFunction(trace::FunctionId function, const std::function<void()> &then) {
  load(function, [this, then](auto timeline) {
    if (cursor_)
      Q_EMIT aboutToJump();
    selection_.reset();
    toggledBlocks_.clear();
    show(std::move(timeline), 0);
    if (then)
      then();
    catchUp();
  });
}

void Session::load(trace::FunctionId function,
                   const std::function<void(std::shared_ptr<const replay::Timeline>)> &use) {
  constexpr std::size_t SmallBytes = 40'000;
  const auto read = [this, trace = trace_, function, use]() -> Worker::Delivery {
    try {
      // Freeing one takes about as long as reading it.
      const std::shared_ptr<const replay::Timeline> timeline(
          new replay::Timeline(trace, function), [](const replay::Timeline *done) {
            QThreadPool::globalInstance()->start([done] { delete done; });
          });
      return [this, use, timeline] {
        use(timeline);
        Q_EMIT loaded({});
      };
    } catch (const trace::TraceError &error) {
      return [this, fault = QString(error.what())] { Q_EMIT loaded(fault); };
    }
  };
  if (trace_->functions().at(function.index()).storedBytes > SmallBytes)
    return loader_.run(read);
  loader_.cancel();
  read()();
}

void Session::show(std::shared_ptr<const replay::Timeline> timeline, replay::StepIndex index) {
  cursor_ = std::make_unique<replay::Cursor>(std::move(timeline), index);
  findRelatives();
  notes_.clear();
  Q_EMIT functionChanged();
  placeNotes();
  Q_EMIT moved();
}

void Session::goTo(replay::StepIndex index) {
  if (cursor_ && std::min(index, cursor_->timeline().last()) != cursor_->index())
    Q_EMIT aboutToJump();
  moveTo(index);
}

void Session::point(Highlight things) {
  highlight_ = std::move(things);
  Q_EMIT selectionChanged();
}

void Session::moveTo(replay::StepIndex index) {
  if (!cursor_ || index == cursor_->index())
    return;
  cursor_->moveTo(index);
  findRelatives();
  Q_EMIT moved();
}

bool Session::step(replay::Direction direction, replay::Stride stride) {
  if (!cursor_)
    return false;
  const replay::StepIndex from = cursor_->index();
  moveTo(replay::stepFrom(cursor_->timeline(), from, direction, stride, preferences_.skipIdle));
  return cursor_->index() != from;
}

void Session::select(const std::optional<Thing> &thing) {
  if (!cursor_ || (thing == selection_ && alsoSelected_.empty()))
    return;
  selection_ = thing;
  alsoSelected_.clear();
  findRelatives();
  Q_EMIT selectionChanged();
}

void Session::whyHere() {
  if (const auto instruction = selected<trace::InstructionId>())
    goTo(analysis::whyHere(cursor_->timeline(), *instruction, cursor_->index()));
}

bool Session::whereLost() {
  for (const Thing &thing : highlight_)
    if (const auto *id = std::get_if<trace::VariableId>(&thing)) {
      const auto &losses =
          cursor_->timeline().derived<analysis::Coverage>().variables[id->index()].losses;
      if (losses.empty())
        return false;
      const auto here =
          std::ranges::equal_range(losses, cursor_->index(), {}, &analysis::Loss::step);
      goTo((here.empty() || here.end() == losses.end() ? losses.front() : *here.end()).step);
      return true;
    }
  return false;
}

void Session::selectNeighbour(replay::Direction direction) {
  if (!cursor_)
    return;
  const analysis::LinearCode code(cursor_->timeline(), cursor_->state());
  const bool forward = direction == replay::Direction::Forward;
  analysis::Position at =
      code.positionOf(selected<trace::InstructionId>().value_or(trace::InstructionId()));
  do
    at = at == analysis::Nowhere ? 0 : forward ? at + 1 : at - 1;
  while (at < code.size() && !preferences_.showDebug && code[at].is(trace::Instruction::Debug));
  if (at < code.size())
    select(code[at].id);
}

void Session::toggleFold(trace::BlockId block) {
  if (toggledBlocks_.erase(block) == 0)
    toggledBlocks_.insert(block);
  Q_EMIT moved();
}

void Session::setPreferences(const Preferences &preferences) {
  if (preferences.foldBlocks != preferences_.foldBlocks)
    toggledBlocks_.clear();
  preferences_ = preferences;
  Q_EMIT preferencesChanged();
  Q_EMIT moved();
}

} // namespace cglens::views
