// A block's instructions as lines, with what the step did to each. Erased ones stay in their place.
#pragma once

#include "engine/replay/cursor.h"
#include "views/canvas/code_style.h"
#include "views/canvas/line.h"

namespace cglens::views {

class CodeLines {
public:
  CodeLines(const replay::Cursor &cursor, bool showDebug, bool fullPrint = true);

  /// Its lines are in full. A view makes those that it keeps compact.
  const CodeStyle &style() const { return style_; }

  /// The blocks in their order, with those that the step erased where they were.
  std::vector<trace::BlockId> blocks() const;
  /// Those that are shown.
  std::vector<trace::InstructionId> codeOf(trace::BlockId block) const;
  Line lineOf(trace::InstructionId id) const;
  std::vector<Line> linesOf(trace::BlockId block) const;
  /// The lines under a machine block's heading. Absent if it has no such list, and had none.
  std::optional<Line> successorsOf(trace::BlockId block) const;
  std::optional<Line> liveInsOf(trace::BlockId block) const;
  bool listsSuccessors(trace::BlockId block) const {
    return lists(block, &trace::Block::successors);
  }
  bool listsLiveIns(trace::BlockId block) const { return lists(block, &trace::Block::liveIns); }
  /// In the pipeliner, each part of a loop is named. Empty elsewhere.
  QString partOf(trace::BlockId block) const;
  /// And each of its instructions has its stage. Call it once the line is styled.
  void addStage(Line &line) const;
  Mark markOf(trace::BlockId block) const;
  /// Of the state that has the block.
  const replay::Names &namesFor(trace::BlockId block) const;
  const replay::Cursor &cursor() const { return cursor_; }
  const replay::Changes &changes() const { return *changes_; }

private:
  template <class List> bool lists(trace::BlockId block, List trace::Block::*list) const {
    const auto has = [&](const replay::State &state) {
      return state.has(block) && !(state[block].header->*list).empty();
    };
    return cursor_.state().level == trace::Level::Machine && cursor_.state().has(block) &&
           (has(cursor_.state()) ||
            (changes_->of(block) != replay::Change::None && has(cursor_.before())));
  }
  std::optional<Line> headerLine(trace::BlockId block, const char *label,
                                 std::string (replay::Names::*spell)(const trace::Block &)
                                     const) const;

  const replay::Cursor &cursor_;
  const replay::Changes *changes_;
  bool showDebug_;
  CodeStyle style_;
};

} // namespace cglens::views
