// The state of the allocation lab: a graph, the rules, and four colourings of it, one of them on
// show.
#pragma once

#include "engine/lab/registers/llvm_allocation.h"
#include "engine/lab/registers/narrate_moves.h"
#include "engine/replay/cursor.h"
#include "views/canvas/code_style.h"

#include <QObject>

namespace cglens::views {

/// What the lab works on. It is slow to make for a large function, and any thread may.
struct AllocationSubject {
  /// Throws lab::NoSubject.
  explicit AllocationSubject(std::shared_ptr<const replay::Timeline> steps);

  std::shared_ptr<const replay::Timeline> timeline;
  std::vector<lab::InterferenceGraph> graphs;
  std::vector<lab::LlvmAllocation> llvm; ///< One for each graph.
};

class AllocationModel : public QObject {
  Q_OBJECT

public:
  /// Those of lab::Method, then LLVM's.
  enum class Run : std::uint8_t { ByHand, ChaitinBriggs, LinearScan, Llvm };

  /// It begins with the graph that the step has most to do with.
  AllocationModel(std::shared_ptr<const AllocationSubject> subject, replay::StepIndex step);

  /// Each forgets what was done by hand, but for the moves that the new rules still allow.
  void chooseGraph(std::size_t index);
  void setRules(lab::Rules rules);
  /// An algorithm is shown from its start, and the others at their ends.
  void show(Run run);
  /// Shows the state after so many of the run's moves.
  void seek(std::size_t moves);
  void select(std::optional<std::size_t> range);

  // By hand, to the selected range. A move replaces those after the one on show.
  void colour(lab::Colour colour);
  void spill() { play(lab::Move::Kind::Spill); }
  void clear() { play(lab::Move::Kind::Clear); }
  void undo();
  void restart();

  QByteArray savedAttempt() const;
  /// Throws BadAttempt, and then nothing has changed.
  void openAttempt(const QString &path);

  const AllocationSubject &subject() const { return *subject_; }
  std::size_t graphIndex() const { return graph_; }
  const lab::InterferenceGraph &graph() const { return subject_->graphs[graph_]; }
  const lab::LlvmAllocation &llvm() const { return subject_->llvm[graph_]; }
  /// Just before the allocator.
  const replay::Cursor &cursor() const { return cursor_; }
  const lab::Naming &names() const { return names_; }
  lab::Rules rules() const { return rules_; }
  Run run() const { return run_; }
  const std::vector<lab::Move> &movesOf(Run run) const;
  std::size_t position() const { return position_; }
  const lab::Progress &progress() const { return progress_; }
  lab::Colouring outcomeOf(Run run) const;
  std::optional<std::size_t> selected() const { return selected_; }
  /// Of the last colour that was refused, until something else is done.
  const std::optional<lab::Clash> &clash() const { return clash_; }
  analysis::Narration narration() const;

Q_SIGNALS:
  void changed();

private:
  void play(lab::Move::Kind kind, lab::Colour colour = 0);
  std::vector<lab::Move> &ownMoves() { return moves_[static_cast<std::size_t>(Run::ByHand)]; }
  std::optional<std::size_t> nextOpen() const;
  lab::Rules rulesOf(Run run) const;
  std::string fateOf(std::size_t range) const;

  std::shared_ptr<const AllocationSubject> subject_;
  replay::Cursor cursor_;
  lab::Naming names_;
  std::size_t graph_ = 0;
  lab::Rules rules_;
  std::array<std::vector<lab::Move>, 4> moves_; ///< By the run.
  Run run_ = Run::ByHand;
  std::size_t position_ = 0;
  lab::Progress progress_;
  std::optional<std::size_t> selected_;
  std::optional<lab::Clash> clash_;
  lab::Colour refused_ = 0;
};

} // namespace cglens::views
