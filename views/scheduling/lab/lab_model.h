// The state of the scheduling lab: the settings, the attempt under way, and the orders tried so
// far.
//
// It shows each attempt through a session, as steps.
#pragma once

#include "engine/lab/scheduling/exact_search.h"
#include "engine/lab/scheduling/list_scheduler.h"
#include "views/session.h"

#include <thread>

namespace cglens::views {

class LabModel : public QObject {
  Q_OBJECT

public:
  struct Result {
    QString name;
    lab::Score score;
    std::optional<lab::Attempt> attempt; ///< Absent for an order of LLVM's with units of its own.
  };

  static constexpr int MostLatency = 999;

  /// Takes the region at the cursor. Throws lab::NoSubject.
  LabModel(Session &session, const replay::Cursor &cursor);

  /// Each begins anew. The results are forgotten with the settings that they were for.
  void setSettings(const lab::Settings &settings);
  void setTopDown(bool topDown);
  void restart();

  /// Picks the unit, or says what forbids it and points at that.
  void pick(trace::UnitNumber unit);
  void take(lab::WayOut way);
  void undo();
  /// Goes on from the picks so far, or from the start if they are complete.
  void finish(lab::Rule rule);
  /// On a thread of its own, for five seconds at the most.
  void search(lab::Goal goal);
  /// Makes one of the results the attempt, which is then the one on show, compiled and saved.
  void choose(std::size_t result);

  QByteArray savedAttempt() const;
  /// Throws BadAttempt, and then nothing has changed.
  void openAttempt(const QString &path);

  const lab::Subject &subject() const { return subject_; }
  const lab::Settings &settings() const { return settings_; }
  const lab::Attempt &attempt() const { return attempts_.back(); }
  bool canUndo() const { return attempts_.size() > 1; }
  bool isSearching() const { return searching_; }
  /// LLVM's first.
  const std::vector<Result> &results() const { return results_; }
  /// The result that the attempt is. Past the last if it is none.
  std::size_t chosen() const;
  /// About the last thing that was asked for.
  const QString &message() const { return message_; }

Q_SIGNALS:
  void changed();

private:
  /// `name` lists it among the results if it is complete.
  void advance(lab::Attempt next, const QString &name, const QString &message = {});
  void say(const QString &message);
  void takeFound(const lab::Found &found, lab::Goal goal);
  QString nameOf(trace::UnitNumber unit) const;
  QString placeOfRegion() const;

  Session &session_;
  lab::Subject subject_;
  lab::Settings settings_;
  bool topDown_ = true;
  std::vector<lab::Attempt> attempts_;
  std::vector<Result> results_;
  QString chosen_; ///< By its name.
  QString message_;
  bool searching_ = false;
  std::jthread searcher_;
};

} // namespace cglens::views
