// "Why?": the chain of decisions behind an instruction, in words.
#pragma once

#include "engine/analysis/why/causes.h"
#include "engine/replay/cursor.h"

#include <QJsonObject>

namespace cglens::views {

class Article;

struct ToldCause {
  analysis::Cause cause;
  QString summary;
  bool inferred = false; ///< The link to the step, or the step itself.
};

std::vector<ToldCause> tellCauses(const std::shared_ptr<const replay::Timeline> &timeline,
                                  trace::InstructionId id);
/// Those of a node, as the step `last` leaves it.
std::vector<ToldCause> tellCauses(const std::shared_ptr<const replay::Timeline> &timeline,
                                  trace::NodeId id, replay::StepIndex last);

/// A link to each step.
void describeCauses(Article &article, const replay::Cursor &cursor,
                    const std::vector<ToldCause> &causes);
QJsonObject causeJson(const replay::Timeline &timeline, const ToldCause &told);

} // namespace cglens::views
