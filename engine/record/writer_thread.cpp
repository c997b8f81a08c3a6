#include "engine/record/writer_thread.h"

#include <csignal>

namespace cglens::record {
namespace {

/// Enough for LLVM to go on while a frame is compressed.
constexpr std::size_t JobsInRing = 8192;
/// Waking the thread costs as much as several jobs.
constexpr std::size_t JobsPerWaking = 256;

thread_local bool isWriting = false;

} // namespace

WriterThread::WriterThread(const std::filesystem::path &path, const trace::InputFile &input)
    : writer_(path), ring_(JobsInRing) {
  sem_init(&wanted_, 0, 0);
  sem_init(&progress_, 0, 0);
  // A thread takes its mask from its maker, and these are for LLVM's.
  sigset_t others;
  sigset_t former;
  sigemptyset(&others);
  for (const int signal : {SIGPROF, SIGALRM, SIGTERM, SIGINT})
    sigaddset(&others, signal);
  pthread_sigmask(SIG_BLOCK, &others, &former);
  thread_ = std::thread([this] { work(); });
  pthread_sigmask(SIG_SETMASK, &former, nullptr);
  order({}, [&input](trace::Writer &writer) { writer.add(input); });
}

WriterThread::~WriterThread() {
  ending_ = true;
  sem_post(&wanted_);
  thread_.join();
}

bool WriterThread::isCurrent() { return isWriting; }

void WriterThread::work() {
  isWriting = true;
  while (!ending_) {
    sem_wait(&wanted_);
    for (std::size_t next = done_; next < given_; ++next) {
      std::optional<Job> &slot = ring_[next % JobsInRing];
      if (!failed_)
        perform(*slot);
      slot.reset();
      done_.store(next + 1, std::memory_order_release);
    }
    sem_post(&progress_);
  }
}

void WriterThread::perform(Job &job) try {
  if (job.other)
    job.other(writer_);
  else
    writer_.add(job.function, std::move(job.record));
  if (writer_.isFull())
    full_ = true;
} catch (const std::bad_alloc &) {
  writer_.cut(job.function);
  lackedMemory_ = true;
} catch (const trace::TraceError &) {
  failure_ = std::current_exception();
  failed_ = true;
}

void WriterThread::waitUntilDone(std::size_t count) {
  while (done_ < count) {
    sem_post(&wanted_);
    sem_wait(&progress_);
  }
  if (failed_)
    std::rethrow_exception(failure_);
}

std::optional<WriterThread::Job> &WriterThread::nextSlot() {
  const std::size_t next = given_.load(std::memory_order_relaxed);
  // To look at what the other thread writes is slow, so room is made for several at once.
  if (next % JobsPerWaking == 0) {
    sem_post(&wanted_);
    waitUntilDone(std::max(next + JobsPerWaking, JobsInRing) - JobsInRing);
  }
  return ring_[next % JobsInRing];
}

void WriterThread::add(trace::FunctionId function, trace::FunctionRecord record) {
  nextSlot().emplace(function, std::move(record));
  given_.store(given_.load(std::memory_order_relaxed) + 1, std::memory_order_release);
}

void WriterThread::order(trace::FunctionId function, std::function<void(trace::Writer &)> work) {
  nextSlot().emplace(Job{.function = function, .other = std::move(work)});
  ++given_;
}

void WriterThread::add(trace::RunRecord record) {
  order({}, [held = std::move(record)](trace::Writer &writer) { writer.add(held); });
}

void WriterThread::finish(trace::FunctionId function) {
  order(function, [function](trace::Writer &writer) { writer.finish(function); });
  sem_post(&wanted_); // The window is waiting for it.
}

void WriterThread::flushRun() {
  order({}, &trace::Writer::flushRun);
  sem_post(&wanted_);
}

void WriterThread::drain() { waitUntilDone(given_); }

void WriterThread::close(const trace::Outcome &outcome) {
  order({}, [&outcome](trace::Writer &writer) { writer.close(outcome); });
  drain();
}

} // namespace cglens::record
