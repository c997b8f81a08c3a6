#include "engine/analysis/remarks/remarks.h"

#include "engine/analysis/cfg/flow_graph.h"
#include "engine/analysis/narration/code_words.h"
#include "engine/analysis/narration/narration.h"
#include "engine/replay/ledger.h"

namespace cglens::analysis {
namespace {

using trace::event::Remark;
using Extent = Remark::Extent;

/// On one line: LLVM indents some, and breaks others.
std::string messageOf(const Remark &remark) {
  std::string text;
  for (const char letter : remark.message)
    if (letter != ' ' && letter != '\n' && letter != '\t')
      text += letter;
    else if (!text.empty() && text.back() != ' ')
      text += ' ';
  return text.substr(0, text.find_last_not_of(' ') + 1);
}

std::string gistOf(const std::string &message) {
  constexpr std::size_t Longest = 44;
  const std::size_t end =
      message.size() > Longest ? message.rfind(' ', Longest) : std::string::npos;
  return message.substr(0, end) + (end != std::string::npos ? "…" : "");
}

void addLoop(PlacedRemark &placed, const FlowGraph &flow) {
  if (const Loop *loop = flow.loopOf(placed.heir); loop != nullptr && loop->header == placed.heir)
    for (const trace::BlockId block : loop->blocks)
      if (flow.loopOf(block) == loop)
        placed.blocks.insert(block);
}

bool bearsOn(const PlacedRemark &placed, const replay::Timeline &timeline,
             trace::InstructionId id) {
  const replay::Ledger &ledger = timeline.derived<replay::Ledger>();
  const replay::Ledger::InstructionLife &life = ledger[id];
  const trace::Instruction &first = *life.versions.front().instruction;
  const Remark &remark = *placed.remark;
  if (remark.instruction &&
      (remark.instruction == id || remark.instruction == ledger.irOrigin(first)))
    return true;
  if (!placed.blocks.contains(life.lastBlock) && !placed.blocks.contains(life.firstBlock))
    return false;
  if (remark.about == Extent::Loop)
    return remark.emitter != "regalloc" || life.last().transfer.kind != trace::Transfer::Kind::None;
  // What the pass went on to make there, or the branch that it left.
  return (life.created() > placed.step &&
          timeline.outermost(life.created()) == timeline.outermost(placed.step)) ||
         (remark.about == Extent::Block && remark.emitter.find("ifcvt") != std::string::npos &&
          life.last().is(trace::Instruction::Branch));
}

} // namespace

std::string PlacedRemark::text() const {
  return fmt::format("{}: {}", trace::spelling(remark->type), messageOf(*remark));
}

Remarks::Remarks(const replay::Timeline &timeline) {
  replay::State state;
  std::optional<FlowGraph> flow;
  for (replay::StepIndex index = 0; index < timeline.size(); ++index) {
    const trace::Step &step = timeline[index];
    if (step.code)
      flow.reset();
    if (const auto *expand = step.as<trace::event::PipelineExpand>();
        expand != nullptr && expand->kernel)
      for (PlacedRemark &earlier : all)
        if (earlier.heir == expand->loop)
          earlier.blocks.insert(earlier.heir = expand->kernel);
    const auto *remark = step.as<Remark>();
    if (remark == nullptr)
      continue;
    PlacedRemark &placed =
        all.emplace_back(PlacedRemark{.step = index, .remark = remark, .heir = remark->block});
    if (!remark->block)
      continue;
    timeline.seek(state, index + 1);
    placed.code = state[remark->block].code;
    placed.blocks = {remark->block};
    if (remark->about == Extent::Loop && state.has(remark->block) &&
        state[remark->block].header->level == state.level)
      addLoop(placed, flow ? *flow : flow.emplace(state));
  }
  if (!all.empty())
    timeline.seek(state, timeline.size());
  for (PlacedRemark &placed : all)
    if (state.has(placed.heir))
      std::ranges::copy(state[placed.heir].code, std::back_inserter(placed.code));
}

std::vector<replay::StepIndex> remarksOn(const replay::Timeline &timeline,
                                         trace::InstructionId id) {
  std::vector<replay::StepIndex> steps;
  for (const PlacedRemark &placed : timeline.derived<Remarks>().all)
    if (bearsOn(placed, timeline, id))
      steps.push_back(placed.step);
  return steps;
}

template <> Narration narrate(const replay::Cursor &cursor, const Remark &remark) {
  constexpr std::array Titles{"Remark", "Missed", "Remark"};
  const std::string message = messageOf(remark);
  const std::string block = remark.block ? nameOf(cursor, remark.block) : "";
  const std::string subject = !remark.block                  ? "the function"
                              : remark.about == Extent::Loop ? "the loop at " + block
                              : remark.instruction
                                  ? cursor.state()[remark.instruction].opcode + " in " + block
                                  : block;
  Narration told{
      fmt::format("{}: {}", Titles.at(static_cast<std::size_t>(remark.type)), gistOf(message)),
      fmt::format("LLVM remarks on {}: “{}”.", subject,
                  message.ends_with('.') ? message.substr(0, message.size() - 1) : message)};
  told.details.push_back({"Name", remark.name});
  if (remark.line)
    told.details.push_back(
        {"Source",
         fmt::format("{}:{}", remark.file.substr(remark.file.rfind('/') + 1), *remark.line)});
  told.details.push_back(
      {"Flag", fmt::format("-pass-remarks{}={}",
                           remark.type == Remark::Type::Passed
                               ? ""
                               : fmt::format("-{}", trace::spelling(remark.type)),
                           remark.emitter)});
  return told;
}

} // namespace cglens::analysis
