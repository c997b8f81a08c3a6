// What the window is looking at: the trace, a function of it, a step, and a selection.
//
// Views never call each other. They read the session and listen to it.
#pragma once

#include "engine/analysis/why/causes.h"
#include "engine/replay/cursor.h"
#include "engine/replay/navigation.h"
#include "views/canvas/scene.h"
#include "views/canvas/theme.h"
#include "views/function_loader.h"
#include "views/notes/notebook.h"
#include "views/notes/placement.h"
#include "views/thing.h"
#include "views/worker.h"

#include <QObject>

namespace cglens::views {

struct Preferences {
  bool dark = false;
  bool showDebug = true;
  bool skipIdle = true;
  bool openUnits = false;
  bool foldBlocks = false;
  bool showDominators = false;
  bool fullPrint = false;
  bool foldLoops = false;
  bool shadeByFrequency = false;
  bool showRemarks = true;
  bool operator==(const Preferences &) const = default;
};

/// It ran to its end, and was emitted. Such a function opens on its last step.
bool endsInAssembly(const replay::Timeline &timeline);

class Session : public QObject {
  Q_OBJECT

public:
  Session();

  void setTrace(std::shared_ptr<const trace::Reader> trace);
  /// Takes in a longer reading of the same trace.
  void extend(std::shared_ptr<const trace::Reader> longer);
  /// A large function is read on another thread. `then` runs once it is open.
  /// `from` may be another recording of the same run, which has the function sooner.
  void openFunction(trace::FunctionId function, const std::function<void()> &then = {},
                    const std::shared_ptr<const trace::Reader> &from = nullptr);
  /// The same, for one that has been read.
  void openFunction(std::shared_ptr<const replay::Timeline> timeline,
                    const std::function<void()> &then);
  bool isLoading() const { return loader_.isBusy(); }
  /// Shows the last step of one of the lab's timelines, in place of a trace.
  void showExperiment(std::shared_ptr<const replay::Timeline> timeline);

  /// A jump, which can be gone back from.
  void goTo(replay::StepIndex index);
  void moveTo(replay::StepIndex index);
  /// False if there was nowhere to go.
  bool step(replay::Direction direction, replay::Stride stride);
  void select(const std::optional<Thing> &thing);
  /// Adds a thing to what is highlighted, or takes it out, until the next `select`.
  void selectAlso(const Thing &thing);
  /// Marks units as ready to be clicked, or as blocked, while the cursor is at this step.
  void offer(std::map<trace::UnitNumber, Mark> units);
  /// As SceneOptions::hidesClues, from the next move on.
  void hideClues(bool hidden) { hidesClues_ = hidden; }
  /// Highlights these in place of the selection, until the next step.
  void point(Highlight things);
  /// Goes to the most telling cause of the selected instruction, or from one cause to the next.
  void whyHere();
  void goToCause(const analysis::Cause &cause);
  /// Goes to the selected variable's earliest loss, or from one to the next, or else calls
  /// `ifNone`.
  void whereLost(const std::function<void()> &ifNone);
  /// Selects the next instruction in the order of the code, which steps the history calculator.
  void selectNeighbour(replay::Direction direction);
  /// Folds one block of the CFG to its header, or opens it.
  void toggleFold(trace::BlockId block);
  void toggleFold(LoopId loop);
  /// The Assembly view marks what differs from this, until another function is opened.
  void setRival(std::shared_ptr<const RivalAssembly> rival);
  /// The same for every function, against the recording before an edit, until the trace is
  /// replaced.
  void setFormerTrace(std::shared_ptr<const trace::Reader> former) { former_ = std::move(former); }
  void setPreferences(const Preferences &preferences);

  const trace::Reader *trace() const { return trace_.get(); }
  const std::shared_ptr<const trace::Reader> &sharedTrace() const { return trace_; }
  /// Null until a function is open.
  const replay::Cursor *cursor() const { return cursor_.get(); }
  const std::optional<Thing> &selection() const { return selection_; }
  template <class Id> std::optional<Id> selected() const {
    if constexpr (std::is_same_v<Id, trace::VariableId>)
      if (const auto range = selected<RangeId>())
        return range->variable;
    if constexpr (std::is_same_v<Id, trace::InstructionId>)
      if (const auto operand = selected<OperandId>())
        return operand->instruction;
    return selection_ && std::holds_alternative<Id>(*selection_)
               ? std::optional(std::get<Id>(*selection_))
               : std::nullopt;
  }
  const Highlight &highlight() const { return highlight_; }
  Notebook &notebook() { return notebook_; }
  /// Those of the open function.
  const std::vector<PlacedNote> &notes() const { return notes_; }
  const Preferences &preferences() const { return preferences_; }
  SceneOptions sceneOptions() const;
  const Theme &theme() const { return preferences_.dark ? Theme::dark() : Theme::light(); }

Q_SIGNALS:
  void traceChanged();
  /// Each is followed by `moved`.
  void functionChanged();
  void preferencesChanged();
  void moved();
  void aboutToJump();
  void selectionChanged();
  void notesChanged();
  /// Reading a function has ended, with this fault if any.
  void loaded(const QString &fault);

private:
  void load(const std::shared_ptr<const trace::Reader> &from, trace::FunctionId function,
            const std::function<void(std::shared_ptr<const replay::Timeline>)> &use);
  void show(std::shared_ptr<const replay::Timeline> timeline, replay::StepIndex index);
  void catchUp();
  void findRelatives();
  void placeNotes();

  std::shared_ptr<const trace::Reader> trace_;
  FunctionLoader loader_;
  Worker seeker_; ///< Finds the step that answers a question.
  Worker notePlacer_;
  std::unique_ptr<replay::Cursor> cursor_;

  std::optional<Thing> selection_;
  std::set<Thing> alsoSelected_;
  Highlight highlight_;
  std::optional<std::map<trace::UnitNumber, Mark>> offered_;
  replay::StepIndex offeredAt_ = 0;
  bool hidesClues_ = false;
  Notebook notebook_;
  std::vector<PlacedNote> notes_;
  Preferences preferences_;
  /// The blocks that are folded when the rest are open, or open when the rest are folded.
  std::set<trace::BlockId> toggledBlocks_;
  std::set<trace::BlockId> toggledLoops_;
  std::shared_ptr<LaneMemory> lanes_;
  std::shared_ptr<const trace::Reader> former_;
  std::shared_ptr<const RivalAssembly> rival_;
};

} // namespace cglens::views
