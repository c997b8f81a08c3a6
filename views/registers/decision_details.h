// All that an allocator weighed in one turn, for the Explanation pane and for JSON.
#pragma once

#include "engine/analysis/registers/decisions/decision_words.h"
#include "engine/analysis/registers/overlaps.h"

#include <QJsonObject>

namespace cglens::views {

class Article;

/// The register that the step gives or clears. 0 for a step that does neither.
trace::PhysicalRegister chosenBy(const trace::Step &step);

/// Its obstacle, and the ruling on evicting that.
QString verdictOn(const trace::Candidate &candidate, const analysis::DecisionWords &words);

/// Where the range first meets what is in the register's way, and which range that is, if any.
std::pair<trace::InstructionId, std::optional<trace::VirtualRegister>>
overlapOf(const trace::Candidate &candidate, const trace::Decision &decision,
          const analysis::Overlaps &overlaps);

/// These two add nothing for a step that came of no turn.
void describeDecision(Article &article, const replay::Cursor &cursor);
void addDecision(QJsonObject &object, const replay::Cursor &cursor);

/// What takes a look at the whole function: the overlaps, and the terms of the weight.
void addDecisionInFull(QJsonObject &object, const replay::Cursor &cursor);

} // namespace cglens::views
