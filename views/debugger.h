// A debugger's ways about a session: breakpoints, findings, bookmarks and the places visited.
#pragma once

#include "engine/analysis/breakpoints.h"
#include "targets/findings.h"
#include "views/session.h"

namespace cglens::views {

class Debugger : public QObject {
  Q_OBJECT

public:
  struct Stop {
    QString label;
    analysis::Breakpoint breakpoint;
    std::vector<replay::StepIndex> steps; ///< In the open function.
    bool searched = false;                ///< Until then there are no steps.
  };

  explicit Debugger(Session &session);

  /// Throws replay::BadStep.
  void addBreakpoint(const QString &text);
  /// False if the selection is nothing that lasts. A watch ends when its function is left.
  bool watchSelection();
  void removeBreakpoint(std::size_t index);
  /// To the next stop, or else to the end, once the stops have been found.
  void resume(replay::Direction direction);

  /// To the first finding, or from one to the next. False if there is none.
  bool runToFinding();
  void goTo(const analysis::Finding &finding);

  /// `view` is kept with it, for a lesson.
  void toggleBookmark(const std::string &view);
  /// Through the places that were jumped from.
  void revisit(replay::Direction direction);

  const std::vector<Stop> &breakpoints() const { return breakpoints_; }
  /// Null until the function has been checked.
  const std::vector<analysis::Finding> *findings() const;
  /// How many changes of value there are that cannot be proved right.
  std::size_t unproven() const;
  bool listsUnproven() const { return listsUnproven_; }
  void setListsUnproven(bool lists);
  /// The steps with a bookmark or a note.
  std::set<replay::StepIndex> bookmarks() const;

Q_SIGNALS:
  void changed();
  /// Resuming met no breakpoint.
  void ranOut();
  /// A change of value has been gone to, which shows best in the Variables view or the listing.
  void wentToChange(bool ofVariable);

private:
  using Place = std::pair<trace::FunctionId, replay::StepIndex>;

  Place here() const;
  void add(const QString &label, const analysis::Breakpoint &breakpoint);
  void takeFunction();
  void lookAhead();
  void findStops();

  Session &session_;
  trace::FunctionId function_;
  std::vector<Stop> breakpoints_;
  const targets::AllFindings *findings_ = nullptr;
  bool listsUnproven_ = false;

  std::vector<Place> behind_;
  std::vector<Place> ahead_;
  bool revisiting_ = false;
  bool runsToFinding_ = false;               ///< Once the function has been checked.
  std::optional<replay::Direction> resumes_; ///< Once the stops have been found.
  Worker checker_;
  Worker preparer_{/*spare=*/true};
  Worker finder_;
};

} // namespace cglens::views
