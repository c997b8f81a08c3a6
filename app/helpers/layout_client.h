// Lays graphs out in the helper process, and remembers the answers.
//
// A layout that overruns its time, or kills the helper, is tried again with less effort.
#pragma once

#include "app/helpers/helper_process.h"
#include "views/canvas/layout_service.h"

#include <QCache>
#include <QElapsedTimer>
#include <QProcess>
#include <QTimer>

namespace cglens::app {

class LayoutClient : public QObject, public views::LayoutService {
public:
  explicit LayoutClient(QString helper);
  LayoutClient();
  ~LayoutClient() override;

  void request(layout::Problem problem, Answer answer) override;
  void cancel() override { wanted_.reset(); }
  void anticipate(std::vector<layout::Problem> problems) override;
  bool knows(const layout::Problem &problem) const;

  /// For callers that have nothing else to do.
  layout::Geometry solve(layout::Problem problem);

private:
  struct Job {
    QByteArray key;
    layout::Problem problem;
    Answer answer;
  };

  void send();
  void sendToHelper(const QByteArray &key, const layout::Problem &problem);
  void receive();
  void retry();
  void stopHelper();
  void deliver(const layout::Geometry &geometry);

  QString program_;
  HelperProcess *helper_ = nullptr;
  QByteArray received_;
  QByteArray running_; ///< The key of the problem that the helper is working on.
  QElapsedTimer runningFor_;
  QTimer deadline_;
  std::optional<Job> wanted_;
  std::vector<layout::Problem> coming_;
  QCache<QByteArray, layout::Geometry> cache_;
};

} // namespace cglens::app
