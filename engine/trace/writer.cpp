#include "engine/trace/writer.h"

#include "engine/trace/reader.h"
#include "engine/trace/storage/packing.h"

#include <cerrno>
#include <cstdio>
#include <memory>
#include <sys/file.h>
#include <system_error>
#include <unistd.h>

namespace cglens::trace {
namespace {

// Large enough for an instruction's versions to compress against each other.
constexpr std::size_t ChunkSize = std::size_t{4} << 20U;

void put(std::ofstream &file, std::string_view bytes) {
  if (!file.write(bytes.data(), static_cast<std::streamsize>(bytes.size())).flush())
    throw TraceError("cannot write the trace: " + std::generic_category().message(errno));
}

} // namespace

Writer::Writer(const std::filesystem::path &path, Format format) : file_(path, std::ios::binary) {
  put(file_, std::string(Signature) +
                 encodeFrame(FrameKind::Format, {}, packed(format) + packed(ownSchema())));
}

void Writer::add(const RunRecord &record) {
  packOnto(run_, record);
  if (run_.size() >= ChunkSize)
    flushRun();
}

void Writer::add(const InputFile &input) { write(FrameKind::Input, {}, packed(input)); }

void Writer::add(FunctionId function, FunctionRecord record) {
  if (function.index() >= functions_.size())
    functions_.resize(function.index() + 1);
  auto &[chunk, shortener] = functions_[function.index()];
  Step *step = std::get_if<Step>(&record);
  if (step != nullptr)
    shortener.shorten(*step);
  {
    const Deltas::Scope scope(&chunk.deltas);
    packOnto(chunk.bytes, record);
  }
  if (step != nullptr)
    shortener.remember(*step);
  if (chunk.bytes.size() >= ChunkSize)
    flush(function);
}

void Writer::finish(FunctionId function) {
  flush(function);
  if (function.index() < functions_.size())
    functions_[function.index()].shortener = {};
  add(Finished{function});
  flushRun();
}

void Writer::close(const Outcome &outcome) {
  for (std::size_t index = 0; index < functions_.size(); ++index)
    flush(FunctionId(index));
  add(outcome);
  flushRun();
}

void Writer::flushRun() {
  if (!run_.empty())
    write(FrameKind::Run, {}, std::exchange(run_, {}));
}

void Writer::flush(FunctionId function) {
  if (function.index() >= functions_.size() || functions_[function.index()].chunk.bytes.empty())
    return;
  flushRun(); // The steps name passes and subtargets, which the reader must meet first.
  write(FrameKind::Function, function, std::exchange(functions_[function.index()].chunk, {}).bytes);
}

void Writer::write(FrameKind kind, FunctionId function, std::string_view content) {
  put(file_, encodeFrame(kind, function, content));
}

void saveNotes(const std::filesystem::path &path, const NoteChanges &changes) {
  const std::unique_ptr<std::FILE, int (*)(std::FILE *)> lock(std::fopen(path.c_str(), "r+e"),
                                                              &std::fclose);
  if (!lock || flock(fileno(lock.get()), LOCK_EX) != 0)
    throw TraceError("cannot write the trace: " + std::generic_category().message(errno));
  const Reader saved(path);
  if (!saved.readsNotesWhole())
    throw TraceError("a newer cglens wrote this trace's notes, and saving would lose part of them");
  std::vector<Note> notes = saved.notes();
  changes.applyTo(notes);
  std::filesystem::resize_file(path, saved.size()); // A save that was cut short left half a frame.
  std::ofstream file(path, std::ios::binary | std::ios::app);
  put(file, encodeFrame(FrameKind::Notes, {}, packed(notes)));
  if (fsync(fileno(lock.get())) != 0) // The caller is about to forget its own copy.
    throw TraceError("cannot write the trace: " + std::generic_category().message(errno));
}

} // namespace cglens::trace
