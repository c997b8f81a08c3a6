#include "engine/trace/writer.h"

#include "engine/trace/reader.h"
#include "engine/trace/storage/footprint.h"
#include "engine/trace/storage/packing.h"

#include <cerrno>
#include <cstdio>
#include <memory>
#include <span>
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

Writer::Writer(const std::filesystem::path &path, Format format, std::size_t allowance)
    : file_(path, std::ios::binary), allowance_(allowance) {
  put(file_, std::string(Signature) +
                 encodeFrame(FrameKind::Format, {}, packed(format) + packed(ownSchema())));
}

void Writer::add(const RunRecord &record) {
  run_ += packed(record);
  if (run_.size() >= ChunkSize)
    flushRun();
}

void Writer::add(const InputFile &input) { write(FrameKind::Input, {}, packed(input)); }

// A reader fills in what a short form leaves out, from a version that was written before.
std::size_t Writer::chargeForShortForms(Function &function, const Step &step) {
  std::size_t bytes = 0;
  if (step.code)
    for (const Instruction &version : step.code->instructions) {
      const std::size_t own = heapOf(version);
      if (version.debugValue || version.is(Instruction::Debug))
        function.largestDebugValue = std::max(function.largestDebugValue, own);
      bytes += version.repeats ? function.largestDebugValue : own;
    }
  for (const Node &version : step.dag ? std::span(step.dag->nodes) : std::span<const Node>())
    if (version.opcode.empty())
      bytes += function.largestNode;
    else
      function.largestNode =
          std::max(function.largestNode, heapOf(version) - heapOf(version.operands));
  return bytes;
}

void Writer::add(FunctionId id, FunctionRecord record) {
  constexpr std::size_t RoomForCrash = std::size_t{1} << 16U;
  if (id.index() >= functions_.size())
    functions_.resize(id.index() + 1);
  Function &function = functions_[id.index()];
  Chunk &chunk = function.chunk;
  if (chunk.packing)
    flush(id);
  Step *step = std::get_if<Step>(&record);
  const bool crashes = step != nullptr && step->as<event::Crash>() != nullptr && function.hasSteps;
  if (function.full && !crashes)
    return;
  if (function.full) // What it would name has been left out.
    step->event = event::Crash{.message = step->as<event::Crash>()->message};
  if (step != nullptr) {
    function.charged += chargeForShortForms(function, *step);
    function.shortener.shorten(*step);
  }
  function.charged += sizeof record + heapOf(record);
  chunk.packing = true;
  {
    const Deltas::Scope scope(&chunk.deltas);
    packOnto(chunk.bytes, record);
  }
  function.charged += chunk.bytes.size() - chunk.whole;
  if (!crashes && (function.charged + RoomForCrash > allowance_ ||
                   chunk.bytes.size() > largestContent(FrameKind::Function))) {
    full_ = function.full = true;
    return flush(id);
  }
  chunk.whole = chunk.bytes.size();
  chunk.packing = false;
  if (step != nullptr) {
    function.hasSteps = true;
    function.shortener.remember(*step);
  }
  if (chunk.bytes.size() >= ChunkSize)
    flush(id);
}

void Writer::cut(FunctionId function) {
  if (function.index() < functions_.size())
    functions_[function.index()].full = true;
}

void Writer::finish(FunctionId function) {
  flush(function);
  if (function.index() < functions_.size())
    functions_[function.index()].shortener = {};
  if (function.index() >= functions_.size() || !functions_[function.index()].full)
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
    write(FrameKind::Run, {}, run_);
  run_.clear();
}

void Writer::flush(FunctionId function) {
  if (function.index() >= functions_.size())
    return;
  Chunk &chunk = functions_[function.index()].chunk;
  if (chunk.whole != 0) {
    flushRun(); // The steps name passes and subtargets, which the reader must meet first.
    write(FrameKind::Function, function, std::string_view(chunk.bytes).substr(0, chunk.whole));
  }
  const Chunk written = std::exchange(chunk, {}); // Assigning to it would keep its room.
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
