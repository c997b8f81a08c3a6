#include "app/helpers/layout_client.h"

#include "app/helpers/files.h"
#include "app/helpers/helper_process.h"

#include <QEventLoop>

#include <fmt/format.h>

namespace cglens::app {
namespace {

using namespace std::chrono_literals;

constexpr qsizetype CachedItems = 200'000; // Boxes and edges.
/// Starting a helper costs about this much, so an unwanted layout may run this long.
constexpr auto Patience = 100ms;

constexpr std::size_t MostBoxes = 20'000;
constexpr std::size_t MostEdges = 100'000;

bool isTooLarge(const layout::Problem &problem) {
  return problem.sizes.size() > MostBoxes || problem.arcs.size() > MostEdges;
}

std::chrono::milliseconds budgetFor(layout::Effort effort) {
  return effort == layout::Effort::Coarse ? 30s : 1s;
}

} // namespace

LayoutClient::LayoutClient() : LayoutClient(helperPath("cglens-layout")) {}

LayoutClient::LayoutClient(QString helper) : program_(std::move(helper)), cache_(CachedItems) {
  deadline_.setSingleShot(true);
  connect(&deadline_, &QTimer::timeout, this, &LayoutClient::retry);
}

LayoutClient::~LayoutClient() { stopHelper(); }

void LayoutClient::request(layout::Problem problem, Answer answer) {
  coming_.clear();
  if (isTooLarge(problem)) {
    wanted_.reset();
    return answer({.error = fmt::format("the graph is larger than the limit of {} boxes or {} "
                                        "edges; show a smaller part of it",
                                        MostBoxes, MostEdges)});
  }
  QByteArray key = QByteArray::fromStdString(encode(problem));
  wanted_ = {std::move(key), std::move(problem), std::move(answer)};
  if (const layout::Geometry *known = cache_.object(wanted_->key))
    deliver(*known);
  else if (running_.isEmpty())
    send();
  else if (running_ != wanted_->key)
    deadline_.start(std::max(0ms, Patience - std::chrono::milliseconds(runningFor_.elapsed())));
  else
    deadline_.start(budgetFor(wanted_->problem.effort));
}

bool LayoutClient::knows(const layout::Problem &problem) const {
  return cache_.contains(QByteArray::fromStdString(encode(problem)));
}

void LayoutClient::anticipate(std::vector<layout::Problem> problems) {
  coming_ = std::move(problems);
  if (running_.isEmpty() && !wanted_)
    send();
}

void LayoutClient::send() {
  if (wanted_)
    return sendToHelper(wanted_->key, wanted_->problem);
  std::erase_if(coming_, [&](const layout::Problem &problem) {
    return isTooLarge(problem) || knows(problem);
  });
  if (coming_.empty())
    return;
  sendToHelper(QByteArray::fromStdString(encode(coming_.front())), coming_.front());
  coming_.erase(coming_.begin());
}

void LayoutClient::sendToHelper(const QByteArray &key, const layout::Problem &problem) {
  if (helper_ == nullptr) {
    helper_ = new HelperProcess(this);
    helper_->setStandardErrorFile(QProcess::nullDevice());
    connect(helper_, &QProcess::readyRead, this, &LayoutClient::receive);
    // By way of the timer, so that the process is never replaced from within its own signal.
    connect(helper_, &QProcess::finished, this, [this] { deadline_.start(0); });
    connect(helper_, &QProcess::errorOccurred, this, [this] { deadline_.start(0); });
    helper_->start(program_, {});
  }
  running_ = key;
  runningFor_.start();
  deadline_.start(helper_->state() == QProcess::NotRunning ? 0ms : budgetFor(problem.effort));
  const QByteArray message = QByteArray::fromStdString(encode(problem));
  if (helper_->isOpen())
    helper_->write(QByteArray::number(message.size()) + '\n' + message);
}

void LayoutClient::receive() {
  received_ += helper_->readAll();
  const qsizetype start = received_.indexOf('\n') + 1;
  if (start == 0 || received_.size() < start + received_.left(start - 1).toLongLong())
    return;
  const layout::Geometry geometry =
      layout::decodeGeometry(std::exchange(received_, {}).mid(start).toStdString());
  const QByteArray key = std::exchange(running_, {});
  deadline_.stop();
  cache_.insert(key, new layout::Geometry(geometry),
                1 + std::ssize(geometry.centres) + std::ssize(geometry.curves));
  if (wanted_ && wanted_->key == key)
    deliver(geometry);
  else
    send();
}

void LayoutClient::retry() {
  const bool failed = wanted_ && wanted_->key == running_;
  const bool died = helper_ != nullptr && helper_->state() == QProcess::NotRunning;
  stopHelper();
  if (failed && wanted_->problem.effort == layout::Effort::Coarse)
    return deliver(
        {.error = died ? "the layout helper " + program_.toStdString() + " stopped or did not start"
                       : "Graphviz did not lay this graph out in 30 s; show a smaller part of it"});
  if (failed)
    wanted_->problem.effort = wanted_->problem.effort == layout::Effort::Full
                                  ? layout::Effort::Quick
                                  : layout::Effort::Coarse;
  send();
}

void LayoutClient::stopHelper() {
  running_.clear();
  received_.clear();
  if (HelperProcess *process = std::exchange(helper_, nullptr))
    process->discard();
}

void LayoutClient::deliver(const layout::Geometry &geometry) {
  if (const std::optional<Job> job = std::exchange(wanted_, std::nullopt))
    job->answer(geometry);
}

layout::Geometry LayoutClient::solve(layout::Problem problem) {
  layout::Geometry result;
  QEventLoop loop;
  request(std::move(problem), [&](const layout::Geometry &geometry) {
    result = geometry;
    loop.quit();
  });
  if (wanted_)
    loop.exec();
  return result;
}

} // namespace cglens::app
