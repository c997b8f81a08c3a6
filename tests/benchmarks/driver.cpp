#include "tests/benchmarks/driver.h"

#include "engine/replay/navigation.h"
#include "tests/benchmarks/measures.h"

#include <QApplication>
#include <QLineEdit>
#include <QThread>
#include <QThreadPool>

#include <fstream>
#include <iostream>
#include <random>

namespace cglens::test {

double megabytesAtPeak() {
  std::ifstream status("/proc/self/status");
  double kilobytes = 0;
  for (std::string word; status >> word;)
    if (word == "VmHWM:")
      status >> kilobytes;
  return kilobytes / 1024;
}

Driver::Driver() {
  QThreadPool::globalInstance()->waitForDone(); // For what an earlier window has left running.
  window.resize(1500, 940);
  window.show();
  QApplication::processEvents();
}

double Driver::act(const QString &name, const std::function<void()> &action,
                   const std::function<bool()> &done) {
  double longest = 0;
  const auto timed = [&](const std::function<void()> &work) {
    longest = std::max(longest, secondsFor(work));
  };
  const double took = secondsFor([&] {
    timed(action);
    do {
      QThread::usleep(200);
      timed([] { QApplication::processEvents(); });
    } while (!done());
    timed([] { QApplication::processEvents(); });
  });
  if (qEnvironmentVariableIsSet("CGLENS_STALLS") &&
      took * 1000 > qEnvironmentVariableIntValue("CGLENS_STALLS"))
    std::cerr << name.toStdString() << ": " << qRound(took * 1000) << " ms, with a stall of "
              << qRound(longest * 1000) << " ms; the peak is " << qRound(megabytesAtPeak())
              << " MB\n";
  stall = std::max(stall, longest);
  return took;
}

double Driver::act(const QString &name, const std::function<void()> &action) {
  return act(name, action, [this] {
    return !window.document().isRecording() && window.workspace().isCurrent() &&
           !window.workspace().lists().isSearching();
  });
}

double Driver::open(const QString &trace, const QStringList &functions) {
  return act(
      "open", [&] { window.open({.input = trace, .functions = functions}); },
      [this] {
        return window.document().isReady() && window.workspace().firstPane().isCurrent() &&
               window.workspace().secondPane().isCurrent();
      });
}

double Driver::search(const QString &text) {
  return act("search", [&] {
    window.workspace().lists().showTab(views::DebuggerPane::Tab::Search);
    auto *line = window.findChild<QLineEdit *>("debugger line");
    line->setText(text);
    Q_EMIT line->returnPressed();
  });
}

std::vector<double> Driver::wander(int rounds) {
  views::Session &session = window.session();
  const auto timeline = session.cursor()->sharedTimeline();
  const std::vector<replay::StepIndex> passes = timeline->children(std::nullopt);
  std::mt19937 random(1);
  std::vector<double> times;
  const char *shown = "";
  for (int round = 0; round < rounds; ++round) {
    const replay::StepIndex step =
        round % 2 == 0 ? random() % timeline->size() : passes[random() % passes.size()];
    const views::ViewInfo &view = views::allViews()[random() % views::allViews().size()];
    const QString place =
        QString(" %1 %2 %3")
            .arg(step)
            .arg(timeline->pass(step).name.c_str(), (*timeline)[step].kind().data());
    times.push_back(act(QString("seek from ") + std::exchange(shown, view.name) + place,
                        [&] { session.goTo(step); }));
    times.push_back(act(view.name + place, [&] { window.workspace().showView(view.view); }));
    times.push_back(act(QString("step in ") + view.name + place,
                        [&] { session.step(replay::Direction::Forward, replay::Stride::Into); }));
  }
  return times;
}

} // namespace cglens::test
