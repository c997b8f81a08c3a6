// Reads a trace, saved or still being recorded, and trusts nothing in it.
//
// Opening reads only what concerns the run as a whole; a function is read when it is asked for.
#pragma once

#include "engine/trace/note.h"
#include "engine/trace/records.h"
#include "engine/trace/storage/allowance.h"
#include "engine/trace/storage/frame.h"

#include <cstdio>
#include <deque>
#include <filesystem>
#include <map>
#include <memory>

namespace cglens::trace {

class Dialect;

struct FunctionEntry {
  FunctionId id;
  FunctionInfo info;
  bool finished = false;
  std::size_t storedBytes = 0;  ///< Grows whenever more of the function arrives.
  std::optional<Totals> totals; ///< Once it is emitted. Format 1 has none.
  std::optional<std::uint64_t> codeSize;
  std::map<std::string, std::uint64_t, std::less<>> kernelFigures;
};

/// Every member throws TraceError on a damaged trace, or one of a newer format. Several threads may
/// read at once. To take in more meanwhile, `refresh` a copy.
class Reader {
public:
  /// `allowance` is the memory that one function may take, and again the rest of the trace.
  explicit Reader(const std::filesystem::path &path, std::size_t allowance = DefaultAllowance);

  /// Takes in the frames that were added since the last call. True if there were any.
  bool refresh();
  bool hasGrown() const { return fileSize() != seen_; }

  const Run &run() const { return run_; }
  /// Absent while the run goes on, and for a trace that was cut short.
  const std::optional<Outcome> &outcome() const { return outcome_; }
  const std::vector<FunctionEntry> &functions() const { return functions_; }
  /// References to passes and subtargets stay good across `refresh`.
  const std::deque<PassInfo> &passes() const { return passes_; }
  const std::deque<Subtarget> &subtargets() const { return subtargets_; }

  const std::vector<Limitation> &limitations() const { return limitations_; }
  /// Those that this version knows, and any others that the trace's writer did.
  std::vector<KindName> kinds() const;

  FunctionTrace read(FunctionId function) const;
  /// LLVM's functions that made the step's edit, innermost first. None until the run has ended.
  std::vector<std::string> callersOf(const Step &step) const { return stack(step.callers); }
  std::vector<std::string> stack(std::optional<std::uint32_t> index) const;
  InputFile input() const;
  std::vector<Note> notes() const;
  /// False if a later version has put more into the notes than this one reads.
  bool readsNotesWhole() const;
  /// Leads to the very file that is open, in this process and in its helpers, whatever has since
  /// become of its name. It holds while this reader or a copy of it lives.
  std::filesystem::path openPath() const;
  /// Where the last whole frame ends.
  std::size_t size() const { return scanned_; }
  /// For a trace that nothing is writing: a sentence on what a cut has cost. Empty if it is whole.
  std::string loss() const;

  static bool isTrace(const std::filesystem::path &path);

private:
  struct Extent {
    std::size_t offset = 0;
    std::size_t size = 0;
    FrameKind kind = FrameKind::Format;
  };

  void takeFrame(const FrameHeader &header, Extent extent);
  void takeFormat(Extent extent);
  void takeRecord(RunRecord record);
  FunctionEntry &entry(FunctionId function);
  std::string bytesAt(Extent extent) const;
  std::string contentOf(Extent extent) const;
  template <class T, class Visitor> void forEachRecord(Extent extent, Visitor visitor) const;

  std::vector<std::vector<FunctionRecord>> unpack(const std::vector<Extent> &chunks,
                                                  const Allowance &allowance) const;
  std::size_t fileSize() const;

  std::shared_ptr<std::FILE> file_;
  std::size_t allowance_;
  std::size_t seen_ = 0; ///< The size of the file at the last refresh.
  std::size_t scanned_ = Signature.size();
  std::shared_ptr<const Dialect> dialect_;
  Run run_;
  std::vector<Limitation> limitations_;
  std::optional<Outcome> outcome_;
  std::vector<FunctionEntry> functions_;
  std::vector<std::vector<Extent>> chunks_;
  std::deque<PassInfo> passes_;
  std::deque<Subtarget> subtargets_;
  CallStacks stacks_;
  std::optional<Extent> input_;
  std::optional<Extent> notes_;
};

} // namespace cglens::trace
