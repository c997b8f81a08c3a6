// A recorded DAG that the lab may add glue to, with the target's answers at hand.
#pragma once

#include "engine/replay/state.h"

#include <map>
#include <unordered_map>

namespace cglens::lab {

using trace::NodeId;
using trace::UnitNumber;

class WorkingDag {
public:
  /// Both must outlive this.
  WorkingDag(const replay::DagState &dag, const trace::TargetAnswers &answers);

  const replay::DagState &recorded() const { return dag_; }
  const trace::TargetAnswers &answers() const { return answers_; }
  /// Each gives a blank for a node that it does not know.
  const trace::Node &operator[](NodeId id) const;
  const trace::NodeAnswers &answersOf(NodeId id) const;
  std::string_view typeOf(trace::NodeResult value) const;
  /// The node that this one takes glue from, if any.
  NodeId gluedTo(NodeId id) const;

  void change(trace::Node version) { changed_[version.id] = std::move(version); }
  const std::map<NodeId, trace::Node> &changed() const { return changed_; }

private:
  const replay::DagState &dag_;
  const trace::TargetAnswers &answers_;
  std::unordered_map<NodeId, const trace::NodeAnswers *> byNode_;
  std::map<NodeId, trace::Node> changed_;
};

inline constexpr std::string_view ChainType = "ch";
inline constexpr std::string_view GlueType = "glue";

} // namespace cglens::lab
