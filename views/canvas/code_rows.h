// The rows of a function's code at one step. Only their order is worked out at once.
#pragma once

#include "views/canvas/code_lines.h"
#include "views/canvas/rows.h"
#include "views/canvas/scene.h"

namespace cglens::views {

class CodeRows {
public:
  struct Entry {
    enum class Part : std::uint8_t { Blank, Heading, Successors, LiveIns, Instruction };
    Part part = Part::Blank;
    trace::BlockId block;
    trace::InstructionId instruction;
  };
  /// It must own all else that it reads.
  using Make = std::function<Row(const Entry &, const CodeLines &)>;

  CodeRows(const replay::Cursor &cursor, const SceneOptions &options);

  const CodeLines &code() const { return source_->code; }
  const std::vector<Entry> &entries() const { return entries_; }
  void add(const Entry &entry) { entries_.push_back(entry); }
  /// Its heading, the lists under that, and its code with what the step has erased.
  void addBlock(trace::BlockId block, bool withSuccessors);

  Rows finish(Make make) const;
  /// With no mark on a heading, and nothing in the margins.
  static Row plainRow(const Entry &entry, const CodeLines &code);

private:
  struct Source {
    Source(const replay::Cursor &moving, const SceneOptions &options)
        : cursor(moving.frozen()), code(*cursor, options.showDebug, options.fullPrint) {}

    std::shared_ptr<const replay::Cursor> cursor;
    CodeLines code;
  };

  std::vector<std::size_t> samples() const;

  std::shared_ptr<const Source> source_;
  std::vector<Entry> entries_;
};

} // namespace cglens::views
