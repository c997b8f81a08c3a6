// Looks for a text in the sentences and the changed code of every step, on another thread.
#pragma once

#include "views/thing.h"
#include "views/worker.h"

namespace cglens::views {

class StepSearch : public QObject {
  Q_OBJECT

public:
  /// Begins to word the steps, which takes most of a function's first search.
  void prepare(const std::shared_ptr<const replay::Timeline> &timeline);
  void start(const std::shared_ptr<const replay::Timeline> &timeline, const QString &text);
  void stop();
  /// Also stops the wording.
  void leaveFunction();
  bool isRunning() const { return running_; }

Q_SIGNALS:
  void found(std::size_t step, const QString &passage);
  void progressed(int percent);
  void finished();

private:
  struct Search;
  void searchOn(const std::shared_ptr<Search> &search);

  bool running_ = false;
  Worker worker_;
  Worker helper_; ///< Words steps beside it, ahead of all spare work.
  Worker wording_{/*spare=*/true};
};

} // namespace cglens::views
