#include "views/session.h"

#include "engine/analysis/variables/coverage.h"
#include "engine/analysis/variables/linear_code.h"
#include "engine/analysis/why/selection_causes.h"
#include "views/emission/rival_assembly.h"
#include "views/registers/liveness/lane_memory.h"
#include "views/relatives.h"
#include "views/text_size.h"

namespace cglens::views {

bool endsInAssembly(const replay::Timeline &timeline) {
  return !timeline.function().assembly.empty() &&
         timeline[timeline.last()].as<trace::event::Crash>() == nullptr;
}

Session::Session() {
  connect(&notebook_, &Notebook::changed, this, &Session::placeNotes);
  connect(&TextSize::instance(), &TextSize::changed, this,
          [this] { setPreferences(preferences_); });
}

SceneOptions Session::sceneOptions() const {
  return {.showDebug = preferences_.showDebug,
          .highlight = highlight_,
          .openUnits = preferences_.openUnits,
          .foldBlocks = preferences_.foldBlocks,
          .toggledBlocks = toggledBlocks_,
          .showDominators = preferences_.showDominators,
          .offered = cursor_ && cursor_->index() == offeredAt_ ? offered_ : std::nullopt,
          .fullPrint = preferences_.fullPrint,
          .foldLoops = preferences_.foldLoops,
          .toggledLoops = toggledLoops_,
          .lanes = lanes_,
          .rival = rival_,
          .shadeByFrequency = preferences_.shadeByFrequency,
          .hidesClues = hidesClues_,
          .showRemarks = preferences_.showRemarks};
}

void Session::placeNotes() {
  const auto take = [this](std::vector<PlacedNote> placed) {
    notes_ = std::move(placed);
    Q_EMIT notesChanged();
  };
  if (!cursor_ || notebook_.notes().empty()) {
    notePlacer_.cancel();
    return take({});
  }
  notePlacer_.run(*cursor_, [take, notes = notebook_.notes()](const replay::Cursor &own) {
    return [take, placed = place(notes, own.timeline())] { take(placed); };
  });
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
  seeker_.cancel();
  trace_ = std::move(trace);
  cursor_.reset();
  former_.reset();
  rival_.reset();
  selection_.reset();
  highlight_.clear();
  notes_.clear();
  Q_EMIT traceChanged();
  Q_EMIT functionChanged();
  placeNotes();
  Q_EMIT moved();
}

void Session::extend(std::shared_ptr<const trace::Reader> longer) {
  if (longer == trace_)
    return;
  trace_ = std::move(longer);
  catchUp();
  Q_EMIT traceChanged();
}

// Byte offsets and call stacks arrive when the module ends, long after the function's last step.
void Session::catchUp() {
  if (!cursor_ || isLoading() || !trace_->outcome())
    return;
  const trace::Reader &own = cursor_->timeline().trace();
  const trace::FunctionId function = cursor_->timeline().function().id;
  // It may have been recorded ahead of the rest, and the whole recording have stopped short of it.
  if (own.openPath() == trace_->openPath() ? !own.outcome()
                                           : trace_->functions().at(function.index()).finished)
    load(trace_, function, [this](auto timeline) { show(std::move(timeline), cursor_->index()); });
}

void Session::openFunction(trace::FunctionId function, const std::function<void()> &then,
                           const std::shared_ptr<const trace::Reader> &from) {
  load(from ? from : trace_, function,
       [this, then](auto timeline) { openFunction(std::move(timeline), then); });
}

void Session::openFunction(std::shared_ptr<const replay::Timeline> timeline,
                           const std::function<void()> &then) {
  if (cursor_)
    Q_EMIT aboutToJump();
  selection_.reset();
  toggledBlocks_.clear();
  toggledLoops_.clear();
  lanes_ = std::make_shared<LaneMemory>();
  rival_ = former_ ? std::make_shared<RivalAssembly>(former_, timeline->info().name) : nullptr;
  const replay::StepIndex start = endsInAssembly(*timeline) ? timeline->last() : 0;
  show(std::move(timeline), start);
  if (then)
    then();
  catchUp();
}

void Session::load(const std::shared_ptr<const trace::Reader> &from, trace::FunctionId function,
                   const std::function<void(std::shared_ptr<const replay::Timeline>)> &use) {
  loader_.load(from, function,
               [this, use](std::shared_ptr<const replay::Timeline> timeline, const QString &fault) {
                 if (timeline)
                   use(std::move(timeline));
                 Q_EMIT loaded(fault);
               });
}

void Session::show(std::shared_ptr<const replay::Timeline> timeline, replay::StepIndex index) {
  seeker_.cancel();
  if (!cursor_ || cursor_->timeline().function().id != timeline->function().id)
    selection_.reset();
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
  const auto instruction = selected<trace::InstructionId>();
  const auto node = selected<trace::NodeId>();
  if ((!instruction && !node) || cursor_->step().sighting == trace::Sighting::Lab)
    return;
  seeker_.run(*cursor_, [this, instruction, node](const replay::Cursor &own) {
    const std::vector<analysis::Cause> causes =
        instruction ? analysis::causesOf(own.timeline(), *instruction)
                    : analysis::causesOf(own.timeline(), *node, own.index());
    return [this, cause = nextCause(causes, own.timeline(), own.index())] { goToCause(cause); };
  });
}

// The selection stays, and what stood for it at that step is lit beside it.
void Session::goToCause(const analysis::Cause &cause) {
  goTo(cause.step);
  const Thing subject = std::visit([](auto id) { return Thing(id); }, cause.subject);
  highlight_.merge(relativesOf(subject, *cursor_));
  Q_EMIT selectionChanged();
}

void Session::whereLost(const std::function<void()> &ifNone) {
  const auto selected = std::ranges::find_if(highlight_, [](const Thing &thing) {
    return std::holds_alternative<trace::VariableId>(thing);
  });
  if (selected == highlight_.end())
    return ifNone();
  seeker_.run(*cursor_,
              [this, ifNone, id = std::get<trace::VariableId>(*selected)](
                  const replay::Cursor &own) -> Worker::Delivery {
                const auto &losses =
                    own.timeline().derived<analysis::Coverage>().variables[id.index()].losses;
                if (losses.empty())
                  return ifNone;
                const auto here =
                    std::ranges::equal_range(losses, own.index(), {}, &analysis::Loss::step);
                const analysis::Loss &next =
                    here.empty() || here.end() == losses.end() ? losses.front() : *here.end();
                return [this, step = next.step] { goTo(step); };
              });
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

void Session::toggleFold(LoopId loop) {
  if (toggledLoops_.erase(loop.header) == 0)
    toggledLoops_.insert(loop.header);
  Q_EMIT moved();
}

void Session::setRival(std::shared_ptr<const RivalAssembly> rival) {
  rival_ = std::move(rival);
  Q_EMIT moved();
}

void Session::setPreferences(const Preferences &preferences) {
  if (preferences.foldLoops != preferences_.foldLoops)
    toggledLoops_.clear();
  if (preferences.foldBlocks != preferences_.foldBlocks)
    toggledBlocks_.clear();
  preferences_ = preferences;
  Q_EMIT preferencesChanged();
  Q_EMIT moved();
}

} // namespace cglens::views
