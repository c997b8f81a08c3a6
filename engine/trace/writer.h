// Writes a trace as the run goes. Whatever has been flushed is a readable trace.
#pragma once

#include "engine/trace/note.h"
#include "engine/trace/storage/allowance.h"
#include "engine/trace/storage/deltas.h"
#include "engine/trace/storage/frame.h"
#include "engine/trace/storage/short_forms.h"

#include <filesystem>
#include <fstream>

namespace cglens::trace {

/// Every member throws TraceError when the file cannot be written.
class Writer {
public:
  explicit Writer(const std::filesystem::path &path, Format format = {FormatVersion, FormatVersion},
                  std::size_t allowance = DefaultAllowance);

  void add(const RunRecord &record);
  void add(const InputFile &input);
  /// Once a function holds all that a reader with the same allowance takes, its later records are
  /// left out, but for a crash.
  void add(FunctionId function, FunctionRecord record);
  /// That has happened to some function.
  bool isFull() const { return full_; }
  /// For a function that has lost a record: its later ones are left out in the same way.
  void cut(FunctionId function);

  /// Flushes the function's records and marks it as finished unless some were left out.
  void finish(FunctionId function);
  /// Flushes everything. A trace that lacks this last record reads as cut short.
  void close(const Outcome &outcome);
  void flushRun();

private:
  void flush(FunctionId function);
  void write(FrameKind kind, FunctionId function, std::string_view content);

  struct Function;
  static std::size_t chargeForShortForms(Function &function, const Step &step);

  std::ofstream file_;
  std::size_t allowance_;
  bool full_ = false;
  std::string run_;
  struct Chunk {
    std::string bytes;
    Deltas deltas;
    std::size_t whole =
        0; ///< Where its last record ends. A crash may leave half of one after that.
    bool packing = false;
  };
  struct Function {
    Chunk chunk;
    Shortener shortener;
    std::size_t charged = 0; ///< No less than a reader will be.
    std::size_t largestDebugValue = 0;
    std::size_t largestNode = 0;
    bool full = false;
    bool hasSteps = false;
  };
  std::vector<Function> functions_;
};

/// Changes the notes of a trace that nothing is recording into, by appending to it: the recording
/// is not rewritten. Others may save notes to it at the same time. Throws TraceError.
void saveNotes(const std::filesystem::path &path, const NoteChanges &changes);

} // namespace cglens::trace
