#include "engine/lab/scheduling/working_dag.h"

namespace cglens::lab {

WorkingDag::WorkingDag(const replay::DagState &dag, const trace::TargetAnswers &answers)
    : dag_(dag), answers_(answers) {
  for (const trace::NodeAnswers &one : answers.nodes)
    byNode_[one.node] = &one;
}

const trace::Node &WorkingDag::operator[](NodeId id) const {
  static const trace::Node Blank{.passive = true};
  if (const auto own = changed_.find(id); own != changed_.end())
    return own->second;
  const trace::Node *node = dag_.find(id);
  return node != nullptr ? *node : Blank;
}

const trace::NodeAnswers &WorkingDag::answersOf(NodeId id) const {
  static const trace::NodeAnswers Blank;
  const auto found = byNode_.find(id);
  return found != byNode_.end() ? *found->second : Blank;
}

std::string_view WorkingDag::typeOf(trace::NodeResult value) const {
  const std::vector<trace::Name> &types = (*this)[value.node].types;
  return value.result < types.size() ? types[value.result] : std::string_view();
}

NodeId WorkingDag::gluedTo(NodeId id) const {
  const std::vector<trace::NodeResult> &operands = (*this)[id].operands;
  return !operands.empty() && typeOf(operands.back()) == GlueType ? operands.back().node : NodeId();
}

} // namespace cglens::lab
