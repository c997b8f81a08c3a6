// The selected thing as it is at this step, and its history.
#pragma once

#include "engine/analysis/lineage.h"
#include "engine/replay/history.h"
#include "views/panes/article.h"
#include "views/panes/pane.h"

namespace cglens::views {

class Inspector : public Pane {
  Q_OBJECT

public:
  explicit Inspector(Session &session);

private:
  void refresh();
  void describe(Article &article, trace::BlockId block);
  void describe(Article &article, trace::InstructionId id);
  void describe(Article &article, trace::NodeId id);
  void describe(Article &article, UnitId id);
  void describe(Article &article, analysis::Value value);
  void describe(Article &article, LiveBlock live) { describe(article, live.block); }
  void describe(Article &article, trace::VariableId id);
  void describe(Article &article, RangeId range) { describe(article, range.variable); }
  void describe(Article &article, const EdgeId &edge);
  void addOwningUnit(Article &article);
  template <class Id> void addHistory(Article &article, Id id);

  Session &session_;
  ArticleView *text_;
  std::optional<std::vector<replay::Happening>> history_; ///< Of the selection.
  std::optional<analysis::Lineage> lineage_;
};

} // namespace cglens::views
