// Looks through every step of a function, a little at a time, so that the window stays alive.
#pragma once

#include "engine/replay/cursor.h"

#include <QObject>
#include <QTimer>

namespace cglens::views {

class StepSearch : public QObject {
  Q_OBJECT

public:
  StepSearch();

  /// In each step's kind, pass and sentences, and in the instructions that it changes.
  void start(const std::shared_ptr<const replay::Timeline> &timeline, const QString &text);
  void stop() { timer_.stop(); }
  bool isRunning() const { return timer_.isActive(); }

Q_SIGNALS:
  void found(std::size_t step, const QString &passage);
  void finished();

private:
  void advance();
  QString passage() const;

  QTimer timer_;
  std::unique_ptr<replay::Cursor> cursor_;
  replay::StepIndex next_ = 0;
  QString text_;
};

} // namespace cglens::views
