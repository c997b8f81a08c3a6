// The rules about where values are defined, live and killed.
#include "engine/analysis/checks/inspection.h"

#include "engine/analysis/registers/execution_order.h"
#include "engine/analysis/registers/liveness.h"

#include <unordered_map>

namespace cglens::analysis {
namespace {

using fmt::format;
using trace::BlockId;
using trace::Instruction;
using trace::InstructionId;
using trace::Operand;
using trace::OperandKind;

struct Site {
  BlockId block;
  std::size_t place = 0;
};

/// By virtual register, or in IR by instruction.
using Sites = std::unordered_map<std::int64_t, Site>;

template <class Visit> void forEachInstruction(const Inspection &at, Visit visit) {
  for (const BlockId block : at.blocks())
    for (std::size_t place = 0; const InstructionId id : at.state[block].code)
      visit(at.state[id], Site{block, place++});
}

bool isRead(const Operand &operand) {
  return !operand.is(Operand::Def) && !operand.is(Operand::Undef) &&
         !operand.is(Operand::InternalRead);
}

/// Calls `visit(instruction, operand, site)` for each read of an SSA value. A PHI's site is the end
/// of the block that the input comes from; if that is no predecessor, the fault is another rule's.
template <class Visit> void forEachUse(const Inspection &at, Visit visit) {
  forEachInstruction(at, [&](const Instruction &instruction, Site site) {
    const std::vector<Operand> &operands = instruction.operands;
    for (auto operand = operands.begin();
         operand != operands.end() && !instruction.is(Instruction::Debug); ++operand) {
      if (operand->kind !=
              (at.isMachine() ? OperandKind::VirtualRegister : OperandKind::Instruction) ||
          !isRead(*operand))
        continue;
      const bool merges = instruction.is(Instruction::Phi) && operand + 1 != operands.end();
      if (const Site use =
              merges ? Site{BlockId(static_cast<std::size_t>(operand[1].value)), SIZE_MAX} : site;
          at.state.has(use.block) && at.isReachable(use.block) &&
          (!merges || std::ranges::count(at.flow.predecessors(site.block), use.block) > 0))
        visit(instruction, *operand, use);
    }
  });
}

Sites definitionsOf(const Inspection &at) {
  Sites sites;
  forEachInstruction(at, [&](const Instruction &instruction, Site site) {
    if (!at.isMachine())
      sites.emplace(instruction.id.index(), site);
    for (const Operand &operand : instruction.operands)
      if (operand.kind == OperandKind::VirtualRegister && operand.is(Operand::Def))
        sites.emplace(operand.value, site);
  });
  return sites;
}

bool precedes(const Inspection &at, Site one, Site other) {
  return one.block == other.block ? one.place < other.place
                                  : at.flow.dominates(one.block, other.block);
}

std::string nameOf(const Inspection &at, const Operand &operand) {
  return nameOf(valueOf(operand).value_or(Value()), at.state, at.names);
}

void reportKilled(Inspection &at, const Instruction &user, const Operand &operand,
                  const Instruction &killer) {
  const BlockId block = at.state.blockOf(user.id);
  at.report(block, user.id, operand.value,
            format("{} in {} reads {} after {} has killed it.", user.opcode, at.names.block(block),
                   nameOf(at, operand), killer.opcode));
}

/// Follows kills down one block: of virtual registers, and of the units of physical ones.
class KillTracker {
public:
  explicit KillTracker(Inspection &at) : at_(at) {}

  void take(const Act &act) {
    const Instruction &instruction = *act.instruction;
    for (const Operand &operand : act.operands)
      if (const Instruction *killer = isRead(operand) && !instruction.is(Instruction::InsideBundle)
                                          ? killerOf(operand)
                                          : nullptr;
          killer != nullptr && killer != &instruction && !isInSlotOf(*killer, instruction))
        reportKilled(at_, instruction, operand, *killer);
    for (const Operand &operand : act.operands)
      if (isRead(operand) && operand.is(Operand::Kill))
        forEachPart(operand, [&](std::int64_t part) { killers_[part] = &instruction; });
    for (const Operand &operand : act.operands)
      if (operand.is(Operand::Def))
        forEachPart(operand, [&](std::int64_t part) { killers_.erase(part); });
  }

private:
  /// LLVM takes a bundle's reads to come at once, so a kill in a delay slot is no kill for its
  /// call.
  bool isInSlotOf(const Instruction &member, const Instruction &head) const {
    const std::vector<InstructionId> &code = at_.state[at_.state.blockOf(head.id)].code;
    return member.is(Instruction::InsideBundle) &&
           std::ranges::find(code, member.id) > std::ranges::find(code, head.id);
  }

  template <class Use> void forEachPart(const Operand &operand, Use use) const {
    const auto number = static_cast<std::uint32_t>(operand.value);
    const auto &reserved = at_.state.facts.reserved;
    if (operand.kind == OperandKind::VirtualRegister)
      use(~operand.value);
    else if (operand.kind == OperandKind::PhysicalRegister && reserved &&
             number < at_.subtarget->registers.size() &&
             at_.timeline.function().masks[*reserved].clobbers(number))
      std::ranges::for_each(at_.subtarget->registers[number].units, use);
  }

  /// A register may be read while any part of it lives.
  const Instruction *killerOf(const Operand &operand) const {
    const Instruction *killer = nullptr;
    bool lives = false;
    forEachPart(operand, [&](std::int64_t part) {
      const auto found = killers_.find(part);
      lives |= found == killers_.end();
      killer = lives ? nullptr : found->second;
    });
    return killer;
  }

  Inspection &at_;
  std::unordered_map<std::int64_t, const Instruction *> killers_;
};

} // namespace

void checkDominance(Inspection &at) {
  if (!at.state.facts.ssa)
    return;
  const Sites definitions = definitionsOf(at);
  forEachInstruction(at, [&](const Instruction &instruction, Site site) {
    for (const Operand &operand : instruction.operands)
      if (operand.kind == OperandKind::VirtualRegister && operand.is(Operand::Def))
        if (const Site first = definitions.at(operand.value);
            first.block != site.block || first.place != site.place)
          at.report({}, {}, operand.value,
                    format("{} has a second definition, {} in {}, though the code is in SSA form.",
                           nameOf(at, operand), instruction.opcode, at.names.block(site.block)));
  });
  forEachUse(at, [&](const Instruction &user, const Operand &operand, Site use) {
    const auto found = definitions.find(operand.value);
    if (found != definitions.end() && precedes(at, found->second, use))
      return;
    const BlockId block = at.state.blockOf(user.id);
    at.report(
          block, user.id, operand.value,
          format("{} in {} reads {}, {}.", user.opcode, at.names.block(block), nameOf(at, operand),
                 found == definitions.end() ? "which nothing defines"
                                            : format("whose definition in {} does not dominate it",
                                                     at.names.block(found->second.block))))
        .provisional = found == definitions.end() && at.isMachine();
  });
}

void checkLiveIns(Inspection &at) {
  for (const auto &[block, reg, doubled] : liveInFaults(at.timeline, at.state, at.blocks()))
    at.report(block, {}, doubled ? ~std::int64_t{reg} : reg,
              format(fmt::runtime(doubled ? "{} lists the live-in {} twice."
                                          : "{} omits the live-in {}, which is live there."),
                     at.names.block(block), at.names.physicalRegister(reg)),
              doubled ? Severity::Note : Severity::Code);
}

void checkKills(Inspection &at) {
  if (!at.isMachine() || !at.state.facts.tracksLiveness || at.subtarget == nullptr)
    return;
  std::unordered_multimap<std::int64_t, const Instruction *> kills;
  for (const BlockId block : at.blocks()) {
    KillTracker tracker(at);
    for (const Act &act : actsOf(at.state, block))
      if (const Instruction &instruction = *act.instruction; !instruction.is(Instruction::Phi)) {
        tracker.take(act);
        for (const Operand &operand : act.operands)
          if (at.state.facts.ssa && operand.kind == OperandKind::VirtualRegister &&
              operand.is(Operand::Kill))
            kills.emplace(operand.value, &instruction);
      }
  }
  // In SSA form nothing revives a register, so a kill also reaches the blocks that it dominates.
  if (!kills.empty())
    forEachUse(at, [&](const Instruction &user, const Operand &operand, Site use) {
      for (auto [kill, end] = kills.equal_range(operand.value); kill != end; ++kill)
        if (const BlockId block = at.state.blockOf(kill->second->id);
            (block != use.block || use.place == SIZE_MAX) && at.flow.dominates(block, use.block))
          reportKilled(at, user, operand, *kill->second);
    });
}

void checkDebugRegisters(Inspection &at) {
  if (!at.isMachine() || at.timeline.function().variables.empty())
    return;
  std::optional<Sites> definitions;
  forEachInstruction(at, [&](const Instruction &instruction, Site site) {
    for (const Operand &operand : instruction.operands) {
      if (!instruction.debugValue || operand.kind != OperandKind::VirtualRegister)
        continue;
      if (!definitions)
        definitions = definitionsOf(at);
      if (!definitions->contains(operand.value))
        at.report(
            site.block, instruction.id, 0,
            format("The debug value of \"{}\" in {} names {}, which nothing defines.",
                   at.timeline.function().variables[instruction.debugValue->variable.index()].name,
                   at.names.block(site.block), nameOf(at, operand)),
            at.state.facts.allocated ? Severity::DebugInfo : Severity::Note);
    }
  });
}

} // namespace cglens::analysis
