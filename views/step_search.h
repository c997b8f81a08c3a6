// Looks for a text in the sentences and the changed code of every step, on another thread.
#pragma once

#include "views/thing.h"
#include "views/worker.h"

namespace cglens::views {

class StepSearch : public QObject {
  Q_OBJECT

public:
  void start(const std::shared_ptr<const replay::Timeline> &timeline, const QString &text);
  void stop();
  bool isRunning() const { return running_; }

Q_SIGNALS:
  void found(std::size_t step, const QString &passage);
  void finished();

private:
  void searchOn(const std::shared_ptr<replay::Cursor> &cursor, replay::StepIndex from,
                const QString &text);

  bool running_ = false;
  Worker worker_;
};

} // namespace cglens::views
