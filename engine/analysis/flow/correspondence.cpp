#include "engine/analysis/flow/correspondence.h"

namespace cglens::analysis::flow {

Correspondence::Correspondence(const ValueGraph &earlier, const ValueGraph &later,
                               std::span<const trace::Step> steps)
    : before(earlier), after(later), reshaped_(findReshaping()) {
  findModels(steps);
  for (std::uint32_t item = 0; item < before.items().size(); ++item)
    if (const trace::Instruction &instruction = before.instruction(item);
        laterOf(item) == None && !before.items()[item].carries &&
        !instruction.is(trace::Instruction::Debug))
      erased_.emplace(instruction.opcode, item);
}

void Correspondence::findModels(std::span<const trace::Step> steps) {
  using Way = Model::Way;
  const auto resolve = [&](trace::InstructionId id) {
    const auto known = models_.find(id);
    return known != models_.end() ? known->second : Model{before.find(id)};
  };
  const auto derive = [&](trace::InstructionId made, trace::InstructionId from,
                          Way way) -> Model & {
    Model model = resolve(from);
    model.way = std::max(model.way, way);
    return models_[made] = model;
  };
  for (const trace::Step &step : steps) {
    if (step.code)
      for (const trace::Instruction &version : step.code->instructions)
        if (version.clonedFrom && before.find(version.id) == None && !models_.contains(version.id))
          derive(version.id, version.clonedFrom, Way::Cloned);
    if (const auto *remat = step.as<trace::event::RegRemat>())
      derive(remat->instruction, remat->original, Way::Rematerialised);
    if (const auto *fold = step.as<trace::event::RegFold>();
        fold != nullptr && before.find(fold->instruction) == None) {
      const std::uint32_t load = resolve(fold->load).item;
      Model &model = derive(fold->instruction, fold->original, Way::Folded);
      model.load = load != None ? load : model.load;
    }
  }
}

const Correspondence::Model *Correspondence::modelOf(std::uint32_t item) const {
  const auto known = models_.find(after.instruction(item).id);
  return known != models_.end() && known->second.item != None ? &known->second : nullptr;
}

bool Correspondence::isTwin(std::uint32_t former, std::uint32_t item) const {
  const std::uint32_t own = formerOf(item);
  if (own != None
          ? laterOf(former) != None || before.items()[own].block == before.items()[former].block
          : !reshaped_ &&
                (laterOf(former) != None || before.blocks()[before.items()[former].block].id !=
                                                after.blocks()[after.items()[item].block].id))
    return false;
  return areTwins(before.instruction(former), after.instruction(item), before.locations());
}

std::vector<std::uint32_t> Correspondence::twinsOf(std::uint32_t item) const {
  std::vector<std::uint32_t> twins;
  for (auto [one, end] = erased_.equal_range(after.instruction(item).opcode); one != end; ++one)
    if (isTwin(one->second, item))
      twins.push_back(one->second);
  std::ranges::sort(twins);
  return twins;
}

std::uint32_t Correspondence::goneFrom(ValueId value, std::uint32_t item) const {
  constexpr std::size_t Furthest = 256;
  std::vector way{before.root(value), value};
  for (std::size_t next = 0; next < std::min(way.size(), Furthest); ++next) {
    const ValueId one = way[next];
    if (const std::uint32_t writer = before.writerOf(one);
        writer != None && (laterOf(writer) == None || laterOf(writer) == item))
      return writer;
    const auto add = [&](ValueId input) {
      if (std::ranges::count(way, input) == 0)
        way.push_back(input);
    };
    if (before[one].kind == Node::Kind::Copy)
      add(before[one].input);
    else if (before.root(one) != one)
      std::ranges::for_each(before.inputsOf(one), add);
  }
  return None;
}

std::vector<std::size_t> Correspondence::predecessorsOf(std::uint32_t block) const {
  const Dominance &now = after.blocks();
  const std::uint32_t former = before.blocks().find(now[block].id);
  if (former == None)
    return {};
  const std::vector<std::uint32_t> &were = before.blocks()[former].predecessors;
  std::vector<std::size_t> places;
  for (std::uint32_t from : now[block].predecessors) {
    while (from != None && before.blocks().find(now[from].id) == None &&
           now[from].predecessors.size() == 1)
      from = now[from].predecessors.front();
    const std::uint32_t was = from != None ? before.blocks().find(now[from].id) : None;
    const auto place = std::ranges::find(were, was);
    if (place == were.end() || (was == None && from != None))
      return {};
    places.push_back(static_cast<std::size_t>(place - were.begin()));
  }
  return places;
}

bool Correspondence::findReshaping() const {
  std::uint32_t kept = 0;
  for (std::uint32_t block = 0; block < after.blocks().size(); ++block) {
    const Dominance::Block &now = after.blocks()[block];
    const std::uint32_t former = before.blocks().find(now.id);
    kept += former != None ? 1 : 0;
    if (former == None
            ? now.predecessors.size() != 1 || now.successors.size() != 1
            : predecessorsOf(block).size() != before.blocks()[former].predecessors.size())
      return true;
  }
  return kept != before.blocks().size();
}

} // namespace cglens::analysis::flow
