// A trace::Writer that shortens, packs and compresses on a thread of its own, while LLVM goes on.
//
// A signal handler may close the trace in the middle of any call. So the two threads share no lock,
// only a ring of jobs, and a job counts once it is whole.
#pragma once

#include "engine/trace/writer.h"

#include <semaphore.h>
#include <thread>

namespace cglens::record {

/// If the file cannot be written, a later call throws that TraceError; at the latest, `close`.
class WriterThread {
public:
  /// `input` must outlive this, and stay as it is.
  WriterThread(const std::filesystem::path &path, const trace::InputFile &input);
  WriterThread(const WriterThread &) = delete;
  WriterThread &operator=(const WriterThread &) = delete;
  ~WriterThread();

  void add(trace::RunRecord record);
  void add(trace::FunctionId function, trace::FunctionRecord record);
  void finish(trace::FunctionId function);
  void flushRun();
  /// Returns once all is written.
  void close(const trace::Outcome &outcome);
  /// Waits until the thread has nothing to do.
  void drain();

  // Of the jobs that have been done. Either way, a function lacks its later steps.
  bool isFull() const { return full_; }
  bool lackedMemory() const { return lackedMemory_; }
  /// The caller runs on such a thread.
  static bool isCurrent();

private:
  struct Job {
    trace::FunctionId function;
    trace::FunctionRecord record;
    std::function<void(trace::Writer &)> other; ///< In place of the record.
  };

  /// The slot of the next job, once it is free.
  std::optional<Job> &nextSlot();
  void order(trace::FunctionId function, std::function<void(trace::Writer &)> work);
  void waitUntilDone(std::size_t count);
  void work();
  void perform(Job &job);

  trace::Writer writer_;
  std::vector<std::optional<Job>> ring_;
  // Each is written by one thread, and has a line of the cache to itself.
  alignas(64) std::atomic<std::size_t> given_ = 0;
  alignas(64) std::atomic<std::size_t> done_ = 0;
  alignas(64) sem_t wanted_{}; ///< There may be jobs.
  sem_t progress_{};           ///< Some have been done.
  std::atomic<bool> full_ = false;
  std::atomic<bool> lackedMemory_ = false;
  std::atomic<bool> failed_ = false;
  std::atomic<bool> ending_ = false;
  std::exception_ptr failure_; ///< Set before `failed_`.
  std::thread thread_;
};

} // namespace cglens::record
