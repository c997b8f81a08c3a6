// What the rules share while they look at one state.
#pragma once

#include "engine/analysis/cfg/flow_graph.h"
#include "engine/analysis/checks/rules.h"
#include "engine/replay/names.h"

#include <fmt/format.h>

namespace cglens::analysis {

struct Inspection {
  Inspection(const replay::Timeline &of, const replay::State &at)
      : timeline(of), state(at), subtarget(of.subtarget(at)), names(at, subtarget), flow(at) {}

  const std::vector<trace::BlockId> &blocks() const { return state.layout(state.level); }
  bool isMachine() const { return state.level == trace::Level::Machine; }
  bool isReachable(trace::BlockId block) const {
    return flow.dominator(block) || block == blocks().front();
  }
  Violation &report(trace::BlockId block, trace::InstructionId instruction, std::int64_t detail,
                    std::string summary, Severity severity = Severity::Code) {
    return found.emplace_back(
        Violation{rule, block, instruction, detail, std::move(summary), severity});
  }

  const replay::Timeline &timeline;
  const replay::State &state;
  const trace::Subtarget *subtarget;
  replay::Names names;
  FlowGraph flow;
  Rule rule = Rule::Successors;
  std::vector<Violation> found;
};

// In flow_rules.cpp.
void checkSuccessors(Inspection &at);
void checkPredecessors(Inspection &at);
void checkPhis(Inspection &at);
void checkProbabilities(Inspection &at);

// In value_rules.cpp.
void checkDominance(Inspection &at);
void checkLiveIns(Inspection &at);
void checkKills(Inspection &at);
void checkDebugRegisters(Inspection &at);

} // namespace cglens::analysis
