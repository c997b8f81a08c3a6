#include "engine/record/function_recording.h"

#include "engine/record/driver/exit_guard.h"
#include "engine/record/recording.h"
#include "engine/record/shadow/shape.h"
#include "engine/trace/walk.h"

#include <llvm/CodeGen/MachineFunction.h>
#include <llvm/CodeGen/MachineModuleInfo.h>

namespace cglens::record {
namespace {

std::optional<trace::CodeDelta> unlessEmpty(trace::CodeDelta delta) {
  return delta.empty() ? std::nullopt : std::optional(std::move(delta));
}

/// False if the event is about something that came and went between two looks.
bool namesKnownCode(const trace::Event &event) {
  bool known = true;
  trace::walk<trace::Reference>(event, [&]<class T>(T reference, trace::Roles roles) {
    known =
        known && (!trace::IsA<T, trace::Id> || reference || (roles & trace::role::MayBeNone) != 0);
  });
  return known;
}

} // namespace

FunctionRecording::FunctionRecording(Recording &recording, trace::FunctionId id,
                                     const llvm::Function &function)
    : recording_(recording), id_(id), function_(function), tables_(recording.writer(), id),
      ir_(function, tables_, recording.slots()), classes_(recording.writer(), id),
      circleWatch_([this] {
        return dag_ != nullptr ? shapeOf(*dag_)
               : machine_      ? shapeOf(machine_->function())
                               : shapeOf(function_);
      }),
      grouper_(mirror_, [this](trace::Step step) { store(std::move(step)); }) {
  trace::Step input{.event = trace::event::Input{}, .code = mirror_.takeWhole(read(true))};
  addSurroundings(input);
  store(std::move(input));
  selecting_ = false;
}

void FunctionRecording::store(trace::Step step) {
  if (circle().empty())
    circleWatch_.see(step);
  step.frequencies = frequencies_.take();
  recording_.writer().add(id_, std::move(step));
}

void FunctionRecording::add(trace::FunctionRecord record) {
  recording_.writer().add(id_, std::move(record));
}

void FunctionRecording::addSurroundings(trace::Step &step) {
  using Table = trace::Property::Table;
  step.properties = properties_.read(function_, machine_ ? &*machine_ : nullptr);
  if (!machine_)
    return;
  const auto changed = [&](Table table) {
    return std::ranges::count(step.properties, table, &trace::Property::table) > 0;
  };
  const bool isInput = step.as<trace::event::Input>() != nullptr;
  const std::string_view name = isInput ? std::string_view() : pass().name;
  const bool selected = isInput || name == "finalize-isel";
  // NVPTX has a pass of its own for this.
  const bool laidOut = isInput ? machine_->function().getFrameInfo().getStackSize() != 0
                               : name == "prologepilog" || name.ends_with("prolog-epilog");
  if (laidOut)
    frame_->setLaidOut(isInput);
  if (selected || laidOut || changed(Table::Frame) || changed(Table::FrameObject))
    step.frame = frame_->read();
  if (selected || changed(Table::Register))
    classes_.read(machine_->function());
  if (selected && !std::exchange(passingsRead_, true)) {
    step.frame.resize(1);
    step.frame.front().passings = passingsOf(*machine_, std::move(lowerings_));
  }
}

const trace::PassInfo &FunctionRecording::pass() const { return recording_.passInfo(); }

Slots &FunctionRecording::slots() { return recording_.slots(); }

MachineShadow &FunctionRecording::machine(const llvm::MachineFunction &function) {
  if (!machine_) {
    machine_.emplace(function, recording_.subtarget(function), tables_, slots(), ir_);
    liveness_.emplace(function, *machine_);
    frame_.emplace(*machine_, tables_);
    selecting_ = true;
  }
  return *machine_;
}

edits::Observation FunctionRecording::read(bool everything) {
  if (!machine_)
    if (const auto *code = recording_.machineModule().getMachineFunction(function_))
      if (!code->empty())
        machine(*code);
  if (!machine_)
    return ir_.read(everything);
  return everything ? machine_->readAll() : machine_->readTouched(Scrutiny::Full);
}

void FunctionRecording::look() {
  if (watching_ == 0)
    observe(edits::Moment::BeforeProbe);
}

void FunctionRecording::lookAtCall() {
  if (watching_ == 0)
    observe(edits::Moment::AfterProbe);
}

void FunctionRecording::lookBeforeEditing(const llvm::MachineBasicBlock *block) {
  if (!editedCfg_ || lookedOutside_ || label_ || !grouper_.liesOutside(machine_->idOf(block)))
    return;
  lookedOutside_ = true;
  look();
}

void FunctionRecording::observe(edits::Moment moment) {
  if (frozen_)
    return;
  edits::Observation seen = read(false);
  if (!label_ && seen.empty())
    return;
  // Edits that are read at a later probe are not the work of its callers.
  const auto callers = moment == edits::Moment::AfterProbe && !label_
                           ? recording_.stacks().capture()
                           : std::exchange(editor_, std::nullopt);
  editor_.reset();
  if (!label_)
    return writeEdits(mirror_.takeAsSteps(std::move(seen), moment), callers);
  trace::Step step = std::exchange(label_, nullptr)();
  if (!namesKnownCode(step.event))
    step = {trace::event::CodeEdit{}};
  if (mirror_.changesCfg(seen))
    writeEdits(mirror_.takeAsSteps(std::move(seen), moment));
  else
    step.code = unlessEmpty(mirror_.takeWhole(std::move(seen)));
  addLiveness(step);
  step.callers = callers;
  write(std::move(step));
}

void FunctionRecording::announceEdit() {
  machine_->announceEdit();
  editor_ = recording_.stacks().capture();
}

void FunctionRecording::writeEdits(std::vector<trace::Step> steps,
                                   std::optional<std::uint32_t> callers) {
  for (trace::Step &step : steps)
    step.callers = callers;
  if (!steps.empty())
    addLiveness(steps.back());
  for (trace::Step &step : steps)
    write(std::move(step));
}

void FunctionRecording::label(std::function<trace::Step()> name) {
  if (watching_ > 0 || frozen_)
    return;
  label_ = std::move(name);
  editor_ = recording_.stacks().capture();
}

void FunctionRecording::note(trace::Step step) {
  label([&] { return std::move(step); });
  look();
}

void FunctionRecording::noteAll(trace::Step step, bool unlessEmpty) {
  edits::Observation seen = read(false);
  if (mirror_.changesCfg(seen)) {
    writeEdits(mirror_.takeAsSteps(std::move(seen), edits::Moment::BeforeProbe));
    unlessEmpty = false;
  } else if (trace::CodeDelta delta = mirror_.takeWhole(std::move(seen)); !delta.empty()) {
    step.code = std::move(delta);
  }
  if (step.code || !unlessEmpty)
    write(std::move(step));
}

void FunctionRecording::interject(trace::Step step) {
  if (frozen_)
    return;
  if (editedCfg_ && !selecting_)
    look();
  write(std::move(step));
}

trace::BlockId FunctionRecording::knownIdOf(const llvm::MachineBasicBlock *block) const {
  const trace::BlockId id = machine_ ? machine_->knownIdOf(block) : trace::BlockId();
  return mirror_.has(id) ? id : trace::BlockId();
}

void FunctionRecording::beginPass(const llvm::Pass &pass) {
  if (machine_ && !frozen_)
    frequencies_.read(pass, *machine_);
}

void FunctionRecording::beginCall() {
  look();
  if (watching_ == 0)
    grouper_.beginCall();
}

void FunctionRecording::endCall(llvm::function_ref<std::optional<trace::Step>()> name) {
  if (watching_ > 0)
    return;
  observe(edits::Moment::AfterProbe);
  std::optional<trace::Step> closer = name();
  if (closer) {
    closer->pass = recording_.pass();
    closer->callers = recording_.stacks().capture();
    closer->depth = std::min(depth_, trace::MaxDepth);
    if (closer->as<trace::event::Rewrite>() == nullptr)
      addLiveness(*closer);
  }
  grouper_.endCall(std::move(closer), mayJoinRewrite());
}

void FunctionRecording::followLiveness() {
  if (!machine_ || std::exchange(followingLiveness_, true))
    return;
  livenessUnread_ = true;
  machine_->collectDisturbance(true);
}

void FunctionRecording::addLiveness(trace::Step &step) {
  if (!followingLiveness_)
    return;
  step.liveness = std::exchange(livenessUnread_, false)
                      ? liveness_->readAll(LivenessAnalyses::of(recording_.runningPass(), false))
                      : liveness_->readDisturbed();
}

void FunctionRecording::addFinalLiveness(trace::Step &pass) {
  machine_->collectDisturbance(false);
  const bool edited = editedCode_ || pass.code;
  const auto analyses = LivenessAnalyses::of(recording_.runningPass(), edited);
  const trace::LivenessSource source = liveness_->sourceIn(analyses);
  if (source != liveness_->source() ||
      (source != trace::LivenessSource::None && (edited || followingLiveness_)))
    pass.liveness = liveness_->readAll(analyses);
}

std::optional<trace::CodeDelta> FunctionRecording::takeEdits(Scrutiny scrutiny) {
  return machine_ ? unlessEmpty(mirror_.takeWhole(machine_->readTouched(scrutiny))) : std::nullopt;
}

void FunctionRecording::write(trace::Step step) {
  step.pass = recording_.pass();
  step.depth = std::min(depth_, trace::MaxDepth);
  const std::optional<std::uint32_t> counted = recording_.optionalWork().takeCounted();
  if (step.as<trace::event::DagRewrite>() != nullptr) {
    step.callers = recording_.stacks().capture();
    step.counted = counted;
  }
  editedCode_ = editedCode_ || step.code;
  if (step.editsCfg() || step.as<trace::event::BranchTooFar>() != nullptr) {
    editedCfg_ = true;
    lookedOutside_ = false;
  }
  const bool mayJoin = mayJoinRewrite() && !step.is(trace::Family::Sched);
  grouper_.add(std::move(step), mayJoin);
  if (!circle().empty())
    leaveAsCrashed("its rewrites go round in a circle, and would never end");
  leaveIfCancelled();
}

void FunctionRecording::closeGroup(trace::Step step) {
  --depth_;
  write(std::move(step));
}

void FunctionRecording::endPass(trace::event::Pass event, bool analysis) {
  if (beforePassEnds_)
    std::exchange(beforePassEnds_, nullptr)();
  trace::Step pass{std::move(event)};
  // An analysis edits nothing, but for those of liveness, which set flags and move debug values.
  if (machine_ && analysis && !recording_.passInfo().name.starts_with("live") && !frozen_) {
    addFinalLiveness(pass);
  } else if (!frozen_ && (machine_ || !analysis)) {
    // An ilist callback announces its edit before making it, so the last one is still to be read.
    if (label_ || (machine_ && machine_->hasAnnouncedEdit()))
      look();
    else if (machine_ && editedCfg_ && !selecting_)
      observe(edits::Moment::PassEnd); // The last rewrite's own edits, apart from the rest.
    edits::Observation rest = read(true);
    if (mirror_.changesCfg(rest) || (editedCfg_ && !selecting_))
      writeEdits(mirror_.takeAsSteps(std::exchange(rest, {rest.level, {}, {}, {}, {}, rest.facts}),
                                     edits::Moment::PassEnd));
    pass.code = unlessEmpty(mirror_.takeWhole(std::move(rest)));
    addSurroundings(pass);
    if (machine_) {
      addFinalLiveness(pass);
      debugTables_.write(*machine_, tables_, recording_.writer(), id_);
    }
    mirror_.endPass();
  }
  grouper_.flush();
  depth_ = 1;
  closeGroup(std::move(pass));
  depth_ = 1;
  blame_ = nullptr;
  state_.clear();
  dag_ = nullptr;
  editor_.reset();
  selecting_ = editedCode_ = editedCfg_ = followingLiveness_ = false;
}

} // namespace cglens::record
