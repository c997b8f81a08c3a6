#include "engine/edits/code_mirror.h"

#include "engine/trace/splice.h"

namespace cglens::edits {

using trace::BlockId;
using trace::CodeDelta;

void CodeMirror::setHeader(CodeDelta &delta, trace::Block header) {
  if (header.id.index() >= blocks_.size())
    blocks_.resize(header.id.index() + 1);
  trace::Block &known = blocks_[header.id.index()].header;
  if (known != header)
    known = delta.blocks.emplace_back(std::move(header));
}

void CodeMirror::setNumber(CodeDelta &delta, BlockId block, std::int32_t number) {
  if (std::exchange(blocks_[block.index()].number, number) != number)
    delta.numbers.push_back({block, number});
}

void CodeMirror::setCode(CodeDelta &delta, BlockId block, std::vector<trace::InstructionId> code) {
  std::vector<trace::InstructionId> &known = blocks_[block.index()].code;
  auto splice = trace::spliceBetween(known, code);
  if (!splice)
    return;
  for (std::size_t at = splice->at; at < splice->at + splice->removed; ++at)
    if (BlockId &owner = instructions_[known[at].index()].block; owner == block)
      owner = {};
  for (const trace::InstructionId id : splice->inserted)
    instructions_[id.index()].block = block;
  known = std::move(code);
  delta.splices.push_back({block, std::move(*splice)});
}

void CodeMirror::setLayout(CodeDelta &delta, std::vector<BlockId> layout) {
  std::vector<BlockId> &known = layouts_[static_cast<std::size_t>(delta.level)];
  if (auto splice = trace::spliceBetween(known, layout)) {
    delta.layout = std::move(splice);
    known = std::move(layout);
  }
}

void CodeMirror::setInstructions(CodeDelta &delta, std::vector<trace::Instruction> versions) {
  for (const trace::Instruction &version : versions) {
    if (version.id.index() >= instructions_.size())
      instructions_.resize(version.id.index() + 1);
    instructions_[version.id.index()].flags = version.flags;
  }
  if (delta.instructions.empty())
    delta.instructions = std::move(versions);
  else
    std::ranges::move(versions, std::back_inserter(delta.instructions));
}

void CodeMirror::erase(CodeDelta &delta, BlockId block) {
  setCode(delta, block, {});
  blocks_[block.index()].header.successors.clear();
  delta.erased.push_back(block);
}

void CodeMirror::setAll(CodeDelta &delta, Observation observation) {
  std::ranges::sort(observation.blocks, {}, &BlockView::id);
  setInstructions(delta, std::move(observation.instructions));
  for (BlockView &view : observation.blocks) {
    if (view.header)
      setHeader(delta, std::move(*view.header));
    if (view.number)
      setNumber(delta, view.id, *view.number);
    if (view.code)
      setCode(delta, view.id, std::move(*view.code));
  }
  for (const BlockId block : observation.erased)
    erase(delta, block);
  if (observation.layout)
    setLayout(delta, std::move(*observation.layout));
  if (observation.facts && std::exchange(facts_, *observation.facts) != *observation.facts)
    delta.facts = facts_;
}

CodeDelta CodeMirror::takeWhole(Observation observation) {
  CodeDelta delta{.level = observation.level};
  setAll(delta, std::move(observation));
  return delta;
}

bool CodeMirror::changesCfg(const Observation &observation) const {
  const auto changesEdges = [this](const BlockView &view) {
    return view.id.index() >= blocks_.size() ||
           (view.header && !std::ranges::is_permutation(
                               view.header->successors, blocks_[view.id.index()].header.successors,
                               {}, &trace::Successor::block, &trace::Successor::block));
  };
  return !observation.erased.empty() || std::ranges::any_of(observation.blocks, changesEdges);
}

} // namespace cglens::edits
