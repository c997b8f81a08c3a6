#include "engine/analysis/frame/frame_state.h"
#include "engine/trace/stable_sort.h"

#include "engine/analysis/registers/range_index.h"

namespace cglens::analysis {
namespace {

namespace event = trace::event;
using Kind = trace::FrameObject::Kind;
using Role = SlotState::Role;
using Slots = std::map<std::int32_t, SlotState>;

/// The steps that a frame is made from.
struct FrameSteps {
  explicit FrameSteps(const replay::Timeline &timeline) {
    for (replay::StepIndex index = 0; index < timeline.size(); ++index)
      if (const trace::Step &step = timeline[index]; !step.frame.empty() ||
                                                     step.as<event::RegSpill>() != nullptr ||
                                                     step.as<event::FrameMerge>() != nullptr)
        all.push_back(index);
  }
  std::vector<replay::StepIndex> all;
};

template <class T> void addOnce(std::vector<T> &list, const T &item) {
  if (item != T() && std::ranges::count(list, item) == 0)
    list.push_back(item);
}

std::vector<std::string> namesOf(const SlotState &slot, const replay::Timeline &timeline) {
  std::vector<std::string> names;
  for (const trace::VariableId id : slot.object.variables)
    addOnce(names, timeline.function().variables[id.index()].name);
  for (const auto &[step, reg] : slot.spills)
    addOnce(names, timeline.derived<RangeIndex>().nameOf(reg));
  if (!names.empty())
    return names;
  addOnce(names, slot.object.name);
  for (const Tenant &tenant : slot.tenants)
    for (const std::string &name : tenant.names)
      addOnce(names, name);
  return names;
}

/// What was in each of the merged objects goes with it.
void merge(Slots &slots, const event::FrameMerge &step, const replay::Timeline &timeline) {
  Slots former = slots;
  for (const auto &[into, from] : step.slots) {
    SlotState &slot = slots[into];
    slot.spills.clear();
    slot.tenants.clear();
    for (const std::int32_t number : from) {
      const SlotState &old = former[number];
      slot.spills.insert(slot.spills.end(), old.spills.begin(), old.spills.end());
      if (from.size() > 1)
        slot.tenants.push_back({number, old.object.size, namesOf(old, timeline)});
    }
  }
}

Role roleOf(const SlotState &slot, const FrameState &frame, const trace::Subtarget *subtarget) {
  const trace::FrameObject &object = slot.object;
  if (object.saved != 0)
    return subtarget != nullptr && frame.facts.returnAddress != 0 &&
                   subtarget->registers[object.saved].overlaps(
                       subtarget->registers[frame.facts.returnAddress])
               ? Role::ReturnAddress
               : Role::SavedRegister;
  switch (object.kind) {
  case Kind::Spill:
    return Role::Spill;
  case Kind::VariableSized:
    return Role::VariableSized;
  case Kind::Protector:
    return Role::Protector;
  case Kind::Fixed:
    return !frame.passings.empty() && !frame.passings.front()->call &&
                   std::ranges::count(frame.passings.front()->arguments, object.number,
                                      &trace::Passage::object) > 0
               ? Role::Argument
               : Role::Fixed;
  default:
    return slot.names.empty() ? Role::Temporary : Role::Variable;
  }
}

bool isOnStack(const trace::FrameObject &object) {
  return object.offset && !object.elsewhere && object.kind != Kind::VariableSized;
}

/// The bytes that calls fill with arguments, from the stack pointer.
std::pair<std::int64_t, std::int64_t> outgoingOf(const FrameState &frame) {
  std::optional<std::pair<std::int64_t, std::int64_t>> all;
  for (const trace::Passing *passing : frame.passings)
    for (const trace::Passage &one : passing->arguments)
      if (one.offset) {
        const std::pair own(*one.offset, *one.offset + static_cast<std::int64_t>(one.size));
        all = {std::min(own.first, all.value_or(own).first),
               std::max(own.second, all.value_or(own).second)};
      }
  return all.value_or(std::pair(0, 0));
}

/// The gaps between the objects, from the stack pointer at entry down to where it ends up.
std::vector<FrameArea> areasOf(const FrameState &frame) {
  using Area = FrameArea::Kind;
  const trace::FrameFacts &facts = frame.facts;
  std::vector<FrameArea> areas;
  std::vector<std::pair<std::int64_t, std::int64_t>> taken;
  for (const SlotState &slot : frame.slots) {
    if (isOnStack(slot.object))
      taken.emplace_back(slot.object.offset.value_or(0),
                         slot.object.offset.value_or(0) + slot.object.size);
  }
  const auto claim = [&](Area kind, std::int64_t offset, std::int64_t size) {
    if (size <= 0 || std::ranges::any_of(taken, [&](const auto &one) {
          return one.first < offset + size && offset < one.second;
        }))
      return;
    areas.push_back({kind, offset, size});
    taken.emplace_back(offset, offset + size);
  };
  claim(Area::ReturnAddress, 0, facts.pushedByCall);
  if (!frame.bottom)
    return areas;
  const std::int64_t bottom = *frame.bottom;
  // A target may set more aside, for registers or for the callee's own use.
  if (const auto [start, end] = outgoingOf(frame); facts.outgoing > 0)
    claim(Area::Outgoing, bottom + start, end - start);
  taken.emplace_back(0, 0);
  taken.emplace_back(facts.entry, facts.entry);
  taken.emplace_back(bottom, bottom);
  std::ranges::sort(taken);
  for (std::int64_t reached = taken.front().first; const auto &[start, end] : taken) {
    if (const std::int64_t gap = start - reached; gap > 0 && start <= 0)
      areas.push_back(
          {std::cmp_less(gap, facts.alignment) ? Area::Padding : Area::Reserved, reached, gap});
    reached = std::max(reached, end);
  }
  std::ranges::sort(areas, std::greater(), &FrameArea::offset);
  return areas;
}

} // namespace

const SlotState *FrameState::find(std::int32_t number) const {
  const auto found =
      std::ranges::find(slots, number, [](const SlotState &one) { return one.object.number; });
  return found != slots.end() ? &*found : nullptr;
}

bool hasFrame(const replay::Timeline &timeline) {
  return std::ranges::any_of(timeline.derived<FrameSteps>().all, [&](replay::StepIndex index) {
    return !timeline[index].frame.empty();
  });
}

FrameState frameOf(const replay::Timeline &timeline, const replay::State &state) {
  FrameState frame;
  Slots slots;
  for (const replay::StepIndex index : timeline.derived<FrameSteps>().all) {
    if (index >= state.applied)
      break;
    const trace::Step &step = timeline[index];
    if (const auto *merged = step.as<event::FrameMerge>())
      merge(slots, *merged, timeline);
    if (const auto *spill = step.as<event::RegSpill>())
      slots[spill->stackSlot].spills.emplace_back(index, spill->reg);
    for (const trace::FrameDelta &delta : step.frame) {
      for (const trace::FrameObject &object : delta.objects)
        slots[object.number].object = object;
      frame.facts = delta.facts.value_or(frame.facts);
      for (const trace::Passing &passing : delta.passings)
        frame.passings.push_back(&passing);
    }
  }
  for (auto &[number, slot] : slots)
    if (slot.object.kind != Kind::Gone) {
      slot.names = namesOf(slot, timeline);
      slot.role = roleOf(slot, frame, timeline.subtarget(state));
      frame.slots.push_back(std::move(slot));
    }
  stableSort(frame.slots, std::greater(), [](const SlotState &one) {
    const trace::FrameObject &object = one.object;
    return std::tuple(isOnStack(object), object.offset.value_or(0) + object.scalableOffset,
                      object.offset ? object.number : -object.number);
  });
  if (frame.facts.size && !frame.facts.growsUp &&
      std::ranges::none_of(frame.slots, [](const SlotState &one) { return one.object.scalable; }))
    frame.bottom = frame.facts.entry - static_cast<std::int64_t>(*frame.facts.size);
  frame.areas = areasOf(frame);
  return frame;
}

std::string nameOfSlot(std::int32_t number) {
  return number >= 0 ? fmt::format("%stack.{}", number) : fmt::format("fixed object {}", number);
}

std::string_view nameOf(Role role) {
  constexpr std::array Names{"variable",       "temporary",         "spill slot",
                             "saved register", "return address",    "argument",
                             "fixed object",   "sized at run time", "stack protector"};
  return Names.at(static_cast<std::size_t>(role));
}

std::string_view nameOf(FrameArea::Kind kind) {
  constexpr std::array Names{"return address", "padding", "outgoing arguments", "no object"};
  return Names.at(static_cast<std::size_t>(kind));
}

std::string spellOffset(std::int64_t offset, std::int64_t scalable) {
  return fmt::format("SP{:+}{}", offset, scalable != 0 ? fmt::format("{:+}×vscale", scalable) : "");
}

} // namespace cglens::analysis
