#include "engine/record/scheduling/pipelining/reservations.h"

#include <fmt/ranges.h>
#include <llvm/CodeGen/TargetInstrInfo.h>

#include <set>

namespace cglens::record {

using llvm::MachineInstr;

Reservations::Reservations(const llvm::MachineBasicBlock &loop) {
  const llvm::TargetSubtargetInfo &target = loop.getParent()->getSubtarget();
  model_.init(&target);
  std::vector<const MachineInstr *> code;
  for (const MachineInstr &one : llvm::make_range(loop.begin(), loop.getFirstTerminator()))
    if (!one.isDebugInstr() && !target.getInstrInfo()->isZeroCost(one.getOpcode()))
      code.push_back(&one);
  if (target.useDFAforSMS() && model_.hasInstrItineraries())
    readItineraries(code);
  else if (model_.hasInstrSchedModel())
    readModel(code);
  std::erase_if(resources_, [](const Resource &one) { return one.uses.empty(); });
}

void Reservations::readModel(llvm::ArrayRef<const MachineInstr *> code) {
  // The model leaves its first resource unused.
  resources_.push_back({"issue width", model_.getIssueWidth()});
  for (unsigned index = 1; index < model_.getNumProcResourceKinds(); ++index) {
    const llvm::MCProcResourceDesc &resource = *model_.getProcResource(index);
    resources_.push_back(
        {resource.Name != nullptr ? resource.Name : fmt::format("resource {}", index),
         resource.NumUnits});
  }
  for (const MachineInstr *one : code) {
    const llvm::MCSchedClassDesc *schedClass = model_.resolveSchedClass(one);
    if (!schedClass->isValid())
      continue;
    resources_.front().uses[one] = schedClass->NumMicroOps;
    for (const llvm::MCWriteProcResEntry &use : llvm::make_range(
             model_.getWriteProcResBegin(schedClass), model_.getWriteProcResEnd(schedClass)))
      if (use.ReleaseAtCycle > 0)
        resources_[use.ProcResourceIdx].uses[one] += use.ReleaseAtCycle;
  }
}

// A stage of an itinerary needs any one of a set of units, whose names LLVM's build does not keep.
// So each set is a resource, and is used by all that can go nowhere else.
void Reservations::readItineraries(llvm::ArrayRef<const MachineInstr *> code) {
  const auto stagesOf = [itineraries = model_.getInstrItineraries()](const MachineInstr *one) {
    const unsigned schedClass = one->getDesc().getSchedClass();
    return llvm::make_range(itineraries->beginStage(schedClass), itineraries->endStage(schedClass));
  };
  std::set<std::uint64_t> sets;
  for (const MachineInstr *one : code)
    for (const llvm::InstrStage &stage : stagesOf(one))
      sets.insert(stage.getUnits());
  sets.erase(0);
  for (const std::uint64_t set : sets) {
    std::vector<int> units;
    for (std::uint64_t rest = set; rest != 0; rest &= rest - 1)
      units.push_back(std::countr_zero(rest));
    Resource &resource = resources_.emplace_back(Resource{
        fmt::format("functional unit{} {}", units.size() > 1 ? "s" : "", fmt::join(units, "/")),
        static_cast<unsigned>(units.size()), true});
    for (const MachineInstr *one : code)
      for (const llvm::InstrStage &stage : stagesOf(one))
        if (stage.getUnits() != 0 && (stage.getUnits() & ~set) == 0)
          ++resource.uses[one];
  }
}

std::vector<trace::Demand> Reservations::demands() const {
  std::vector<trace::Demand> all;
  for (const Resource &resource : resources_) {
    trace::Demand &demand = all.emplace_back(trace::Demand{resource.name, resource.capacity});
    for (const auto &[instruction, uses] : resource.uses)
      demand.uses += uses;
  }
  return all;
}

bool Reservations::uses(const MachineInstr &instruction, const std::string &resource) const {
  return llvm::any_of(resources_, [&](const Resource &one) {
    return one.name == resource && one.uses.lookup(&instruction) > 0;
  });
}

std::vector<trace::Booking>
Reservations::tableOf(llvm::ArrayRef<std::pair<const MachineInstr *, unsigned>> cycles,
                      unsigned interval) const {
  std::vector<trace::Booking> table;
  for (const Resource &resource : resources_) {
    trace::Booking &row = table.emplace_back(
        trace::Booking{resource.name, resource.capacity, std::vector<std::uint32_t>(interval)});
    for (const auto &[instruction, cycle] : cycles)
      for (unsigned use = 0; use < resource.uses.lookup(instruction); ++use)
        ++row.used[(cycle + (resource.atOnce ? 0 : use)) % interval];
  }
  return table;
}

} // namespace cglens::record
