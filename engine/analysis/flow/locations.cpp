#include "engine/analysis/flow/locations.h"

namespace cglens::analysis::flow {

using trace::OperandKind;

Locations::Locations(const replay::Timeline &timeline) : function_(timeline.function()) {
  replay::State last;
  for (const trace::Step &step : function_.steps) {
    if (step.code && step.code->facts && step.code->facts->subtarget) {
      last.level = trace::Level::Machine;
      last.facts = *step.code->facts;
      reserved_ = reserved_ ? reserved_ : last.facts.reserved;
    }
    for (const trace::FrameDelta &frame : step.frame)
      for (const trace::FrameObject &object : frame.objects)
        if (object.kind == trace::FrameObject::Kind::Spill)
          slots_[object.number].count = 1;
  }
  subtarget_ = timeline.subtarget(last);
  if (subtarget_ == nullptr || !subtarget_->answersFlow || subtarget_->registers.empty()) {
    subtarget_ = nullptr;
    physical_.resize(1);
    return;
  }
  physical_.resize(subtarget_->registers.size());
  for (const trace::Step &step : function_.steps)
    if (step.code && step.code->level == trace::Level::Machine)
      for (const trace::Instruction &version : step.code->instructions)
        meet(version);
  size_ = unitsEnd_;
  for (Runs *runs : {&virtual_, &slots_})
    for (auto &[key, run] : *runs)
      run.first = std::exchange(size_, size_ + run.count);
  readMasks();
}

const trace::Lanes &Locations::lanesOf(const trace::Operand &operand) const {
  static const trace::Lanes One{1, {0}};
  return operand.lanes ? function_.lanes[*operand.lanes] : One;
}

void Locations::meetPhysical(std::int64_t reg) {
  if (static_cast<std::uint64_t>(reg) >= physical_.size() || !physical_[reg].empty())
    return;
  const std::vector<std::uint32_t> &units = subtarget_->registers[reg].units;
  for (auto unit = units.begin(); unit != units.end(); ++unit) {
    std::vector<Location> &lanes = units_[*unit];
    const auto lane = static_cast<std::size_t>(std::count(units.begin(), unit, *unit));
    if (lane == lanes.size()) {
      lanes.push_back(unitsEnd_++);
      constant_.push_back(false);
      registers_.emplace_back(reg);
    }
    physical_[reg].push_back(lanes[lane]);
    if (subtarget_->registers[reg].constant)
      constant_[lanes[lane]] = true;
  }
}

void Locations::meet(const trace::Instruction &version) {
  for (const trace::Operand &operand : version.operands)
    if (operand.kind == OperandKind::PhysicalRegister) {
      meetPhysical(operand.value);
    } else if (operand.kind == OperandKind::VirtualRegister) {
      Run &run = virtual_[operand.value];
      run.count = std::max(run.count, lanesOf(operand).whole);
    }
  if (const auto &address = version.behaviour.address;
      address && version.operands[address->base].kind == OperandKind::PhysicalRegister) {
    std::optional<std::int64_t> slot;
    if (const std::vector<trace::Access> &accesses = version.behaviour.accesses;
        !accesses.empty() && accesses.front().slot && slots_.contains(*accesses.front().slot))
      slot = accesses.front().slot;
    const std::pair key(version.operands[address->base].value, address->offset);
    if (std::optional<std::int64_t> &known = addresses_.try_emplace(key, slot).first->second;
        known != slot)
      known.reset();
  }
  if (version.transfer.kind != trace::Transfer::Kind::Spill)
    return;
  const trace::Operand &spilled = version.operands[version.transfer.from];
  const std::size_t lanes = spilled.kind == OperandKind::PhysicalRegister
                                ? ofPhysical(spilled.value).size()
                                : lanesOf(spilled).named.size();
  Run &run = slots_[version.transfer.slot];
  run.count = std::max({run.count, static_cast<std::uint32_t>(lanes), 1U});
}

void Locations::readMasks() {
  std::vector<std::pair<std::uint32_t, Location>> members;
  for (std::uint32_t reg = 1; reg < subtarget_->registers.size(); ++reg)
    for (const std::uint32_t unit : subtarget_->registers[reg].units)
      if (const auto found = units_.find(unit); found != units_.end())
        for (const Location location : found->second)
          members.emplace_back(reg, location);
  for (const trace::RegisterMask &mask : function_.masks) {
    std::vector<bool> &any = inAny_.emplace_back(unitsEnd_, false);
    std::vector<bool> &all = inAll_.emplace_back(unitsEnd_, true);
    for (const auto &[reg, location] : members)
      if (mask.clobbers(reg))
        all[location] = false;
      else
        any[location] = true;
  }
}

} // namespace cglens::analysis::flow
