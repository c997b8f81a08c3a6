#include "engine/trace/reader.h"

#include "engine/trace/overloaded.h"
#include "engine/trace/storage/packing.h"
#include "engine/trace/storage/short_forms.h"
#include "engine/trace/validate.h"

#include <fmt/format.h>

#include <cerrno>
#include <fstream>
#include <future>
#include <sys/stat.h>
#include <system_error>
#include <thread>
#include <unistd.h>

namespace cglens::trace {
namespace {

template <class Read> auto decode(Read read) {
  try {
    return read();
  } catch (const TraceError &) {
    throw;
  } catch (const std::bad_alloc &) {
    throw TraceError("there is not enough memory to read the trace");
  } catch (const msgpack::depth_size_overflow &) {
    throw TraceError("the trace is damaged: a record is nested deeper than the limit of 32");
  } catch (const std::exception &) {
    throw TraceError("the trace is damaged: a record is malformed");
  }
}

/// It is of a kind that the writer's schema lists, and Record does not.
template <class Record> bool isNewRecord(const msgpack::object &record, const Dialect &dialect) {
  if constexpr (IsA<Record, std::variant>) {
    if (!dialect.isForeign() || record.type != msgpack::type::ARRAY || record.via.array.size != 2)
      return false;
    const Schema &schema = dialect.schema();
    const auto number = record.via.array.ptr[0].as<std::size_t>();
    return number >= std::variant_size_v<Record> &&
           number < schema
                        .types[std::is_same_v<Record, RunRecord> ? schema.runRecord
                                                                 : schema.functionRecord]
                        .members.size();
  }
  return false;
}

} // namespace

Reader::Reader(const std::filesystem::path &path, std::size_t allowance) : allowance_(allowance) {
  std::FILE *file = std::fopen(path.c_str(), "re");
  if (file == nullptr)
    throw TraceError("cannot open the trace: " + std::generic_category().message(errno));
  file_ = {file, &std::fclose};
  if (!isTrace(openPath()))
    throw TraceError("this is not a cglens trace");
  refresh();
}

std::filesystem::path Reader::openPath() const {
  return fmt::format("/proc/{}/fd/{}", getpid(), fileno(file_.get()));
}

bool Reader::isTrace(const std::filesystem::path &path) {
  std::string start(Signature.size(), '\0');
  if (std::error_code ignored;
      std::filesystem::is_regular_file(path, ignored)) // Reading a pipe would empty it.
    std::ifstream(path, std::ios::binary)
        .read(start.data(), static_cast<std::streamsize>(start.size()));
  return start == Signature;
}

std::string Reader::loss() const {
  if (!outcome_)
    return "The trace is cut short. The steps up to the cut are kept.";
  return scanned_ < seen_ ? "The trace is cut short in its last save of notes. All its steps, and "
                            "any notes that were saved before, are kept."
                          : "";
}

std::size_t Reader::fileSize() const {
  struct stat status{};
  return fstat(fileno(file_.get()), &status) == 0 ? static_cast<std::size_t>(status.st_size) : 0;
}

std::string Reader::bytesAt(Extent extent) const {
  std::string bytes(extent.size, '\0');
  if (pread(fileno(file_.get()), bytes.data(), bytes.size(), static_cast<off_t>(extent.offset)) !=
      static_cast<ssize_t>(bytes.size()))
    throw TraceError("the trace has shrunk since it was opened");
  return bytes;
}

std::string Reader::contentOf(Extent extent) const {
  if (extent.size > 2 * largestContent(extent.kind))
    throw TraceError("the trace is damaged: a frame is too long");
  return decodeFrameContent(extent.kind, bytesAt(extent));
}

template <class T, class Visitor> void Reader::forEachRecord(Extent extent, Visitor visitor) const {
  const std::string content = contentOf(extent);
  // Differences are resolved as they are read, unless some may lie in parts that are skipped.
  constexpr bool HasDifferences = std::is_same_v<T, FunctionRecord>;
  Deltas deltas;
  DifferenceResolver resolver(dialect_->schema());
  const Deltas::Scope differences(HasDifferences && !dialect_->isForeign() ? &deltas : nullptr);
  const Dialect::Scope dialect(*dialect_);
  msgpack::zone zone;
  for (std::size_t offset = 0; offset < content.size();)
    if (std::optional<T> record = decode([&]() -> std::optional<T> {
          zone.clear();
          msgpack::object object = unpackObjectAt(content, offset, zone);
          if (HasDifferences && dialect_->isForeign() && object.type == msgpack::type::ARRAY)
            resolver.resolve(object, zone);
          if (isNewRecord<T>(object, *dialect_))
            return std::nullopt;
          return converted<T>(object);
        }))
      visitor(std::move(*record));
}

void Reader::takeFormat(Extent extent) {
  const std::string content = contentOf(extent);
  std::size_t offset = 0;
  const Format format = decode([&] { return unpackAt<Format>(content, offset); });
  if (format.oldestReader > FormatVersion)
    throw TraceError(fmt::format("the trace has format {}, and this cglens reads up to format "
                                 "{}; a newer cglens opens it",
                                 format.version, FormatVersion));
  dialect_ =
      format.version == 1
          ? std::make_shared<Dialect>()
          : std::make_shared<Dialect>(decode([&] { return unpackAt<Schema>(content, offset); }));
}

std::vector<KindName> Reader::kinds() const {
  std::vector<KindName> all = knownKinds();
  if (dialect_)
    for (const Dialect::Kind &kind : dialect_->kinds())
      if (!kind.own)
        all.push_back({kind.name.kind, kind.name.familyName});
  return all;
}

bool Reader::refresh() {
  const Allowance allowance(allowance_);
  const std::size_t size = seen_ = fileSize();
  const std::size_t before = scanned_;
  while (scanned_ + FrameHeaderSize <= size) {
    const auto header = decodeFrameHeader(bytesAt({scanned_, FrameHeaderSize}));
    if (!header || (header->kind == FrameKind::Format) != (scanned_ == Signature.size()))
      throw TraceError(fmt::format("the trace is damaged at byte {}", scanned_));
    const Extent extent{scanned_ + FrameHeaderSize, header->size, header->kind};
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
    takeFormat(extent);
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
  std::visit(Overloaded{[&](Run &run) {
                          run_ = std::move(run);
                          for (std::string &text : std::exchange(run_.untypedNotices, {}))
                            run_.notices.push_back({.text = std::move(text)});
                        },
                        [&](Limitation &one) { limitations_.push_back(std::move(one)); },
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
                        [&](const Totals &totals) { entry(totals.function).totals = totals; },
                        [&](const CodeSize &size) { entry(size.function).codeSize = size.bytes; },
                        [&](const KernelFigure &figure) {
                          entry(figure.function).kernelFigures[figure.name] = figure.value;
                        },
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

// A frame needs nothing from those before it, so several threads take one each.
std::vector<std::vector<FunctionRecord>> Reader::unpack(const std::vector<Extent> &chunks,
                                                        const Allowance &allowance) const {
  constexpr std::size_t MostThreads = 4;
  std::vector<std::vector<FunctionRecord>> records(chunks.size());
  std::atomic<std::size_t> next = 0;
  const auto work = [&] {
    for (std::size_t index = next++; index < chunks.size(); index = next++)
      forEachRecord<FunctionRecord>(chunks[index], [&](FunctionRecord &&record) {
        records[index].push_back(std::move(record));
      });
  };
  // The last frame may hold no more than the offsets.
  const std::size_t threads =
      std::min({chunks.size() / 2, MostThreads, std::size_t{std::thread::hardware_concurrency()}});
  std::vector<std::future<void>> helpers;
  while (helpers.size() + 1 < threads)
    helpers.push_back(std::async(std::launch::async, [&] {
      const Allowance shared(&allowance);
      work();
    }));
  work();
  for (std::future<void> &helper : helpers)
    helper.get();
  return records;
}

FunctionTrace Reader::read(FunctionId function) const {
  const Allowance allowance(allowance_);
  std::vector<std::vector<FunctionRecord>> chunks = unpack(chunks_.at(function.index()), allowance);
  FunctionTrace result{.id = function};
  std::size_t steps = 0;
  for (const std::vector<FunctionRecord> &records : chunks)
    for (const FunctionRecord &record : records)
      steps += std::holds_alternative<Step>(record) ? 1 : 0;
  result.steps.reserve(steps);
  const Overloaded keep{
      [&](Step &step) { result.steps.push_back(std::move(step)); },
      [&](Scope &scope) { result.scopes.push_back(std::move(scope)); },
      [&](Variable &variable) { result.variables.push_back(std::move(variable)); },
      [&](Lanes &lanes) { result.lanes.push_back(std::move(lanes)); },
      [&](RegisterMask &mask) { result.masks.push_back(std::move(mask)); },
      [&](const Substitution &one) { result.substitutions.push_back(one); },
      [&](const PhiPosition &one) { result.phiPositions.push_back(one); },
      [&](FrameVariable &one) { result.frameVariables.push_back(std::move(one)); },
      [&](Assembly &one) { result.assembly.push_back(std::move(one)); },
      [&](BlockFrequencies &all) { result.frequencies = std::move(all); },
      [&](RegisterClass &one) { result.classes.push_back(std::move(one)); },
      [&](const BlockWeights &all) {
        std::ranges::copy(all.blocks, std::back_inserter(result.blockWeights));
      },
      [&](LineTable &table) { result.lineTable = std::move(table); },
      [&](CodeOffsets &offsets) { result.offsets = std::move(offsets); }};
  for (std::vector<FunctionRecord> &records : chunks)
    for (FunctionRecord &record : std::exchange(records, {}))
      std::visit(keep, record);
  fillInShortForms(result);
  auto texts = std::async(chunks.size() > 2 ? std::launch::async : std::launch::deferred,
                          [&] { fillInTexts(result); });
  validate(result, passes_.size(), subtargets_);
  texts.get();
  return result;
}

std::vector<std::string> Reader::stack(std::optional<std::uint32_t> index) const {
  std::vector<std::string> names;
  if (index && *index < stacks_.stacks.size())
    for (const std::uint32_t name : stacks_.stacks[*index])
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

bool Reader::readsNotesWhole() const { return !notes_ || packed(notes()) == contentOf(*notes_); }

std::vector<Note> Reader::notes() const {
  const Allowance allowance(allowance_);
  std::vector<Note> result;
  if (notes_)
    forEachRecord<std::vector<Note>>(*notes_,
                                     [&](std::vector<Note> notes) { result = std::move(notes); });
  return result;
}

} // namespace cglens::trace
