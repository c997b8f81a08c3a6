#include "engine/record/selection/dag_rewrites.h"

#include "engine/record/recording.h"
#include "engine/record/selection/legality.h"

#include <llvm/Support/Regex.h>
#include <llvm/Support/SaveAndRestore.h>

namespace cglens::record {

using llvm::SDNode;
using trace::Action;
using trace::Agent;
using trace::event::DagRewrite;

DagRewrites::DagRewrites(FunctionRecording &function, DagShadow &shadow)
    : function_(function), shadow_(shadow), makers_(shadow.DAG, Recording::active()->stacks()) {}

std::vector<trace::Visit> DagRewrites::takeVisits() {
  sinceVisit_ = 0;
  previous_ = {};
  answer_.reset();
  makers_.forget();
  return std::exchange(visits_, {});
}

void DagRewrites::write(DagRewrite step, std::optional<trace::DagDelta> delta,
                        trace::Sighting sighting) {
  if (step.madeIn)
    Recording::active()->stacks().keep(*step.madeIn);
  ++sinceVisit_;
  callee_.clear();
  function_.write({.event = std::move(step), .sighting = sighting, .dag = std::move(delta)});
}

DagRewrite DagRewrites::describe(const SDNode *replaced, const SDNode *replacement) {
  DagRewrite step{.replaced = shadow_.identify(replaced),
                  .agent = agent_,
                  .madeIn = makers_.makerOf(replacement, replaced)};
  // A node with several results may be replaced one result at a time.
  if (agent_ == Agent::Legalizer && step.replaced == previous_.replaced &&
      previous_.replacement != previous_.replaced)
    return {step.replaced, {}, agent_, previous_.madeIn, {}, previous_.legalization};
  const bool answered = answer_ && answer_->node == step.replaced;
  if (answered)
    step.madeIn = answer_->stack;
  if (agent_ == Agent::Combiner && (inTarget_ || answered))
    step.agent = Agent::TargetCombiner;
  if (agent_ == Agent::Legalizer || agent_ == Agent::VectorLegalizer)
    step.legalization = {inTarget_ || answered        ? Action::Custom
                         : !callee_.empty()           ? Action::Libcall
                         : agent_ == Agent::Legalizer ? actionOnAccess(*replaced, shadow_.DAG)
                                                      : Action::Unknown,
                         typesOf(*replaced),
                         {},
                         callee_};
  return step;
}

void DagRewrites::replace(const SDNode *replaced, const SDNode *replacement, Edit edit) {
  if (act_ && replaced != replacement) {
    act_->replaces = true;
    makers_.sawRule();
    if (replaced == act_->standing) {
      act_->standing = replacement;
      if (const auto maker = makers_.makerOf(replacement, replaced); maker && !act_->step.madeIn)
        act_->step.madeIn = maker;
    }
  }
  const llvm::SaveAndRestore quiet(makers_.asleep(), true);
  if (act_ || replaced == replacement)
    return edit();
  DagRewrite step = describe(replaced, replacement);
  edit();
  shadow_.touch(replaced);
  auto delta = shadow_.readTouched();
  if (!delta)
    return;
  step.replacement = shadow_.idOf(replacement);
  previous_ = step;
  write(std::move(step), std::move(delta));
  // The target's code may go on to return a node that it made before this.
  if (!inTarget_)
    makers_.forget();
}

SDNode *DagRewrites::update(const SDNode *node, llvm::ArrayRef<llvm::SDValue> operands,
                            llvm::function_ref<SDNode *()> edit) {
  const bool isTurn = agent_ == Agent::VectorLegalizer && !inTarget_;
  if (isTurn)
    turnToVector(nullptr);
  const bool changes = !llvm::equal(operands, node->op_values());
  std::optional<DagRewrite> step;
  if (changes && act_)
    makers_.sawRule();
  else if (changes && !isTurn && agent_ != Agent::TypeLegalizer)
    step = describe(node, nullptr);
  SDNode *result = edit();
  if (changes && result == node)
    shadow_.touch(node);
  if (isTurn)
    turnToVector(result);
  if (!step || result != node)
    return result;
  step->replacement = step->replaced;
  previous_ = *step;
  write(std::move(*step), shadow_.readTouched());
  return result;
}

void DagRewrites::act(const SDNode *node, DagRewrite step, const void *entry, Edit edit) {
  if (act_)
    return edit();
  const unsigned opcode = node->getOpcode();
  step.replaced = shadow_.identify(node);
  act_ = {std::move(step), node, node};
  makers_.forget();
  callee_.clear();
  edit();
  Act done = *std::exchange(act_, std::nullopt);
  const bool remains = shadow_.idOf(node) == done.step.replaced && !isDeleted(node);
  if (!done.step.legalization && !done.replaces && remains && node->getOpcode() == opcode)
    return;

  // Selection in place may find that the DAG has the result already.
  if (done.standing == node && !remains && makers_.latest() != nullptr &&
      makers_.latest()->isMachineOpcode())
    done.standing = makers_.latest();
  std::erase_if(done.parts, isDeleted);
  if (!done.parts.empty())
    done.standing = done.parts.front();
  for (const SDNode *part : done.parts)
    done.step.parts.push_back(shadow_.identify(part));
  if (!done.step.madeIn)
    done.step.madeIn = makers_.makerOf(done.standing, done.standing);
  if (!done.step.madeIn)
    done.step.madeIn = makers_.latestStack();
  if (!done.step.madeIn)
    done.step.madeIn = Recording::active()->stacks().at(entry);
  if (auto &how = done.step.legalization; how && !callee_.empty()) {
    how->callee = callee_;
    how->action = how->action == Action::Custom ? Action::Custom : Action::Libcall;
  }
  shadow_.touch(node);
  auto delta = shadow_.readTouched();
  if (done.standing != node || remains)
    done.step.replacement = shadow_.idOf(done.standing);
  write(std::move(done.step), std::move(delta));
  makers_.forget();
}

llvm::SDValue DagRewrites::askTarget(const SDNode *node, const void *address,
                                     llvm::function_ref<llvm::SDValue()> hook) {
  if (act_ || inTarget_)
    return hook();
  makers_.forget();
  callee_.clear();
  const trace::NodeId id = shadow_.identify(node);
  inTarget_ = true;
  const llvm::SDValue result = hook();
  inTarget_ = false;
  answer_.reset();
  if (result && result.getNode() != node) {
    const auto maker = makers_.makerOf(result.getNode(), node);
    answer_ = {id, result.getNode(), maker ? *maker : Recording::active()->stacks().at(address)};
  }
  makers_.forget();
  return result;
}

void DagRewrites::leave(const SDNode *node) {
  makers_.forget();
  if (node->getNumOperands() == 0 || isDeleted(node))
    return;
  trace::Visit &visit = visits_.emplace_back(describeVisit(*node, shadow_.DAG));
  visit.node = shadow_.numberOf(shadow_.identify(node));
  visit.moment = std::exchange(sinceVisit_, 0);
}

void DagRewrites::callLibrary(std::string callee) { callee_ = std::move(callee); }

// It replaces nothing: it keeps each node's result in a table, and looks that up for the users.
void DagRewrites::turnToVector(const SDNode *next) {
  const SDNode *node = std::exchange(vector_, next);
  const SDNode *result = answer_ ? answer_->result : makers_.latest();
  if (node != nullptr && result != nullptr && result != node && !isDeleted(result)) {
    DagRewrite step = describe(node, result);
    step.replacement = shadow_.identify(result);
    step.parts = {step.replacement};
    write(std::move(step), shadow_.readTouched(),
          answer_ ? trace::Sighting::Seen : trace::Sighting::Derived);
  }
  answer_.reset();
  makers_.forget();
}

void DagRewrites::blame(trace::Step &failure, bool intact) {
  auto &crash = *failure.event.as<trace::event::Crash>();
  const SDNode *culprit = act_ ? act_->culprit : vector_;
  if (intact)
    failure.dag = shadow_.readAll();
  if (const trace::NodeId id = shadow_.idOf(culprit); shadow_.isWritten(id))
    crash.node = id;
  // A release build of LLVM names a node by its address.
  const llvm::Regex address("0x[0-9a-f]{6,16}");
  llvm::SmallVector<llvm::StringRef, 1> found;
  std::string named;
  llvm::StringRef rest = crash.message;
  for (; address.match(rest, &found); rest = {found[0].end(), rest.end() - found[0].end() + 0UL}) {
    std::uintptr_t number = 0;
    found[0].getAsInteger(0, number);
    const trace::NodeId id = shadow_.idOf(std::bit_cast<const SDNode *>(number));
    named.append(rest.begin(), found[0].begin());
    named += id ? "t" + std::to_string(shadow_.numberOf(id)) : found[0].str();
  }
  crash.message = named + rest.str();
}

} // namespace cglens::record
