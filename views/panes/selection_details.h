// All that there is to say of one thing: its details at a step, and its history.
#pragma once

#include "engine/analysis/why/lineage.h"
#include "engine/replay/history.h"
#include "views/panes/article.h"
#include "views/why/why.h"

namespace cglens::views {

/// It keeps the history from one step to the next, so it serves one timeline.
class SelectionDetails {
public:
  explicit SelectionDetails(const Thing &thing) : thing_(thing) {}

  void write(Article &article, const replay::Cursor &cursor, const Highlight &highlight);

private:
  void describe(Article &article, trace::BlockId block);
  void describe(Article &article, trace::InstructionId id);
  void describe(Article &article, trace::NodeId id);
  void describe(Article &article, UnitId id);
  void describe(Article &article, analysis::Value value);
  void describe(Article &article, LiveBlock live) { describe(article, live.block); }
  void describe(Article &article, trace::VariableId id);
  void describe(Article &article, RangeId range) { describe(article, range.variable); }
  void describe(Article &article, const EdgeId &edge);
  void describe(Article &article, LoopId loop);
  void describe(Article &article, SourceLine line);
  void describe(Article &article, FrameSlot slot);
  void describe(Article &article, OperandId id);
  void describe(Article &article, OnTheWay one) { describe(article, one.instruction); }
  void addSource(Article &article, const trace::Instruction &instruction);
  void addBundled(Article &article, trace::InstructionId head);
  void addOwningUnit(Article &article);
  template <class Id> void addHistory(Article &article, Id id);

  Thing thing_;
  const replay::Cursor *cursor_ = nullptr;
  const Highlight *highlight_ = nullptr;
  std::optional<std::vector<replay::Happening>> history_;
  std::optional<analysis::Lineage> lineage_;
  std::optional<std::vector<ToldCause>> causes_;
  std::optional<QString> sourceLine_;
};

} // namespace cglens::views
