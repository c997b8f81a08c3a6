// Writes a trace as the run goes. Whatever has been flushed is a readable trace.
#pragma once

#include "engine/trace/note.h"
#include "engine/trace/storage/deltas.h"
#include "engine/trace/storage/frame.h"
#include "engine/trace/storage/short_forms.h"

#include <filesystem>
#include <fstream>

namespace cglens::trace {

/// Every member throws TraceError when the file cannot be written.
class Writer {
public:
  explicit Writer(const std::filesystem::path &path,
                  Format format = {FormatVersion, FormatVersion});

  void add(const RunRecord &record);
  void add(const InputFile &input);
  void add(FunctionId function, FunctionRecord record);

  /// Flushes the function's records and marks it as finished.
  void finish(FunctionId function);
  /// Flushes everything. A trace that lacks this last record reads as cut short.
  void close(const Outcome &outcome);
  void flushRun();

private:
  void flush(FunctionId function);
  void write(FrameKind kind, FunctionId function, std::string_view content);

  std::ofstream file_;
  std::string run_;
  struct Chunk {
    std::string bytes;
    Deltas deltas;
  };
  struct Function {
    Chunk chunk;
    Shortener shortener;
  };
  std::vector<Function> functions_;
};

/// Changes the notes of a trace that nothing is recording into, by appending to it: the recording
/// is not rewritten. Others may save notes to it at the same time. Throws TraceError.
void saveNotes(const std::filesystem::path &path, const NoteChanges &changes);

} // namespace cglens::trace
