#include "engine/trace/reader.h"

#include "engine/trace/overloaded.h"
#include "engine/trace/packing.h"
#include "engine/trace/validate.h"

#include <fmt/format.h>

#include <cerrno>
#include <system_error>

namespace cglens::trace {
namespace {

bool startsWithSignature(std::ifstream &file) {
  std::string start(Signature.size(), '\0');
  file.read(start.data(), static_cast<std::streamsize>(start.size()));
  return start == Signature;
}

template <class T> T decode(std::string_view content, std::size_t &offset) {
  try {
    return unpackAt<T>(content, offset);
  } catch (const std::exception &) {
    throw TraceError("the trace is damaged: a record is malformed");
  }
}

} // namespace

Reader::Reader(const std::filesystem::path &path) : file_(path, std::ios::binary) {
  if (!file_)
    throw TraceError("cannot open the trace: " + std::generic_category().message(errno));
  if (!startsWithSignature(file_))
    throw TraceError("this is not a cglens trace");
  refresh();
}

bool Reader::isTrace(const std::filesystem::path &path) {
  std::ifstream file(path, std::ios::binary);
  return startsWithSignature(file);
}

std::string Reader::bytesAt(Extent extent) const {
  std::string bytes(extent.size, '\0');
  file_.clear();
  if (!file_.seekg(static_cast<std::streamoff>(extent.offset))
           .read(bytes.data(), static_cast<std::streamsize>(bytes.size())))
    throw TraceError("the trace has shrunk since it was opened");
  return bytes;
}

template <class T, class Visitor> void Reader::forEachRecord(Extent extent, Visitor visitor) const {
  const std::string content = decodeFrameContent(bytesAt(extent));
  for (std::size_t offset = 0; offset < content.size();)
    visitor(decode<T>(content, offset));
}

bool Reader::refresh() {
  file_.clear();
  const auto size = static_cast<std::size_t>(file_.seekg(0, std::ios::end).tellg());
  const std::size_t before = scanned_;
  while (scanned_ + FrameHeaderSize <= size) {
    const auto header = decodeFrameHeader(bytesAt({scanned_, FrameHeaderSize}));
    if (!header || (header->kind == FrameKind::Format) != (scanned_ == Signature.size()))
      throw TraceError(fmt::format("the trace is damaged at byte {}", scanned_));
    const Extent extent{scanned_ + FrameHeaderSize, header->size};
    if (extent.offset + extent.size > size)
      break;
    takeFrame(*header, extent);
    scanned_ = extent.offset + extent.size;
  }
  return scanned_ != before;
}

void Reader::takeFrame(const FrameHeader &header, Extent extent) {
  switch (header.kind) {
  case FrameKind::Format:
    forEachRecord<Format>(extent, [](const Format &format) {
      if (format.oldestReader > FormatVersion)
        throw TraceError(fmt::format("the trace has format {}, and this cglens reads up to format "
                                     "{}; a newer cglens opens it",
                                     format.version, FormatVersion));
    });
    break;
  case FrameKind::Run:
    forEachRecord<RunRecord>(extent, [this](RunRecord record) { takeRecord(std::move(record)); });
    break;
  case FrameKind::Input:
    input_ = extent;
    break;
  case FrameKind::Function:
    entry(header.function).storedBytes += extent.size;
    chunks_[header.function.index()].push_back(extent);
    break;
  case FrameKind::Notes:
    notes_ = extent;
    break;
  }
}

void Reader::takeRecord(RunRecord record) {
  std::visit(Overloaded{[&](Run &run) { run_ = std::move(run); },
                        [&](PassInfo &pass) { passes_.push_back(std::move(pass)); },
                        [&](Subtarget &subtarget) {
                          validate(subtarget);
                          subtargets_.push_back(std::move(subtarget));
                        },
                        [&](FunctionInfo &info) {
                          functions_.push_back({FunctionId(functions_.size()), std::move(info)});
                          chunks_.emplace_back();
                        },
                        [&](CallStacks &stacks) { stacks_ = std::move(stacks); },
                        [&](Finished &finished) { entry(finished.function).finished = true; },
                        [&](Outcome &outcome) {
                          if (outcome.function)
                            entry(outcome.function);
                          outcome_ = std::move(outcome);
                        }},
             record);
}

FunctionEntry &Reader::entry(FunctionId function) {
  if (function.index() >= functions_.size())
    throw TraceError("the trace is damaged: it names a function that it does not declare");
  return functions_[function.index()];
}

FunctionTrace Reader::read(FunctionId function) const {
  FunctionTrace result{.id = function};
  const Overloaded keep{
      [&](Step &step) { result.steps.push_back(std::move(step)); },
      [&](Scope &scope) { result.scopes.push_back(std::move(scope)); },
      [&](Variable &variable) { result.variables.push_back(std::move(variable)); },
      [&](RegisterMask &mask) { result.masks.push_back(std::move(mask)); },
      [&](const Substitution &one) { result.substitutions.push_back(one); },
      [&](const PhiPosition &one) { result.phiPositions.push_back(one); },
      [&](FrameVariable &one) { result.frameVariables.push_back(std::move(one)); },
      [&](Assembly &one) { result.assembly.push_back(std::move(one)); },
      [&](CodeOffsets &offsets) { result.offsets = std::move(offsets); }};
  for (const Extent chunk : chunks_.at(function.index()))
    forEachRecord<FunctionRecord>(chunk, [&](FunctionRecord record) { std::visit(keep, record); });
  validate(result, passes_.size(), subtargets_.size());
  return result;
}

std::vector<std::string> Reader::callersOf(const Step &step) const {
  std::vector<std::string> names;
  if (step.callers && *step.callers < stacks_.stacks.size())
    for (const std::uint32_t name : stacks_.stacks[*step.callers])
      if (name < stacks_.names.size())
        names.push_back(stacks_.names[name]);
  return names;
}

InputFile Reader::input() const {
  InputFile result;
  if (input_)
    forEachRecord<InputFile>(*input_, [&](InputFile input) { result = std::move(input); });
  return result;
}

std::vector<Note> Reader::notes() const {
  std::vector<Note> result;
  if (notes_)
    forEachRecord<std::vector<Note>>(*notes_,
                                     [&](std::vector<Note> notes) { result = std::move(notes); });
  return result;
}

} // namespace cglens::trace
