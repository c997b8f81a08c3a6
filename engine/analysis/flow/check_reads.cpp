// An instruction that survives a pass, or is a copy of one from before it, reads the same values.
#include "engine/analysis/flow/comparison.h"

namespace cglens::analysis::flow {
namespace {

using trace::Instruction;

/// The frame is laid out, and an object has become a register and an offset.
bool gainsAddress(const Instruction &was, const Instruction &now) {
  return hasFrameIndex(was) && !hasFrameIndex(now);
}

void checkInstruction(Comparison &at, std::uint32_t former, std::uint32_t item, bool mayDiffer) {
  const Correspondence &code = at.code;
  const Instruction &was = code.before.instruction(former);
  const Instruction &now = code.after.instruction(item);
  ++at.checked;
  const Likeness likeness = code.likeness(former, item);
  std::optional<ReadMismatch> mismatch = at.sameness.compareReads(former, item);
  if (mismatch && likeness == Likeness::Same)
    if (std::vector<std::uint32_t> twins = code.twinsOf(item); !twins.empty()) {
      twins.push_back(former);
      if (at.sameness.readsAsAny(twins, item))
        mismatch.reset();
    }
  if (mismatch && (mismatch->before != nullptr || mayDiffer))
    at.report(item, former, *mismatch);
  else if (likeness != Likeness::Same && !mayDiffer && !gainsAddress(was, now) &&
           !at.sameness.isCommuted(former, item))
    at.reportRewriting(Change::Kind::Rewritten, item, former, !mismatch);
}

} // namespace

void checkReads(Comparison &at) {
  const Correspondence &code = at.code;
  for (std::uint32_t item = 0; item < code.after.items().size(); ++item) {
    const Instruction &instruction = code.after.instruction(item);
    // A carrier is checked by way of what reads its result.
    if (instruction.is(Instruction::Debug) || code.after.items()[item].carries)
      continue;
    const Correspondence::Model *model = code.modelOf(item);
    std::uint32_t former = model != nullptr ? model->item : code.formerOf(item);
    if (former == None && !instruction.is(Instruction::Branch))
      if (const std::vector<std::uint32_t> twins = code.twinsOf(item); !twins.empty())
        former = twins.front();
    if (former != None && !code.before.items()[former].carries &&
        (!instruction.is(Instruction::Meta) || !code.after.readsOf(item).empty()))
      checkInstruction(at, former, item,
                       model != nullptr && model->way != Correspondence::Model::Way::Cloned);
  }
}

} // namespace cglens::analysis::flow
