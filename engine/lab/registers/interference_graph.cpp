#include "engine/lab/registers/interference_graph.h"

#include "engine/analysis/registers/liveness.h"
#include "engine/analysis/registers/range_index.h"
#include "engine/analysis/registers/register_columns.h"
#include "engine/lab/no_subject.h"

#include <fmt/format.h>

namespace cglens::lab {

namespace {

using trace::Hindrance;
using trace::InstructionId;
using trace::PhysicalRegister;
using trace::RegisterClass;
using trace::VirtualRegister;

bool meets(const std::vector<Stretch> &stretches, Stretch other) {
  const auto next = std::ranges::upper_bound(stretches, other.first, {}, &Stretch::second);
  return next != stretches.end() && next->first < other.second;
}

/// One sweep along the code, with the stretches that are open.
void joinNeighbours(std::vector<Range> &ranges) {
  std::vector<std::pair<Stretch, std::size_t>> all;
  for (std::size_t index = 0; index < ranges.size(); ++index)
    for (const Stretch stretch : ranges[index].stretches)
      all.emplace_back(stretch, index);
  std::ranges::sort(all);
  std::vector<bool> joined(ranges.size() * ranges.size());
  std::vector<std::pair<Stretch, std::size_t>> open;
  for (const auto &next : all) {
    std::erase_if(open, [&](const auto &one) { return one.first.second <= next.first.first; });
    for (const auto &[stretch, other] : open)
      if (const auto [low, high] = std::minmax(other, next.second);
          !joined[low * ranges.size() + high]) {
        joined[low * ranges.size() + high] = true;
        ranges[low].neighbours.push_back(high);
        ranges[high].neighbours.push_back(low);
      }
    open.push_back(next);
  }
  for (Range &range : ranges)
    std::ranges::sort(range.neighbours);
}

class GraphReader {
public:
  GraphReader(const replay::Timeline &timeline, replay::StepIndex pass)
      : timeline_(timeline), pass_(pass), state_(timeline.stateAfter(timeline.first(pass) - 1)),
        index_(timeline.derived<analysis::RangeIndex>()),
        columns_(timeline.derived<analysis::RegisterColumns>()), overlaps_(state_) {
    for (const auto &[value, spans] : analysis::livenessOf(timeline, state_).ranges)
      for (const analysis::Span &span : spans)
        if (value.kind == analysis::Value::Kind::Physical)
          fixed_.push_back({overlaps_.stretchOf(span), PhysicalRegister(value.number), span.from});
    for (const trace::BlockId block : state_.layout(trace::Level::Machine))
      for (const InstructionId id : state_[block].code)
        if (!state_[id].is(trace::Instruction::Debug))
          readInstruction(id, index_.weightOf(block));
  }

  std::vector<InterferenceGraph> read() const {
    std::map<std::size_t, std::vector<VirtualRegister>> byBank;
    const replay::State after = timeline_.stateAfter(pass_);
    for (const auto &[number, life] : state_.liveness.lives)
      // What waits both before and after the pass is left to a later allocator.
      if (const VirtualRegister reg(number); waits(reg, state_) && !waits(reg, after))
        if (const auto bank = bankOf(reg))
          byBank[*bank].push_back(reg);
    std::vector<InterferenceGraph> graphs;
    for (const auto &[bank, regs] : byBank) {
      if (regs.size() > MostRanges)
        throw NoSubject(fmt::format("The lab takes up to {} live ranges, and this function has {}.",
                                    MostRanges, regs.size()));
      graphs.emplace_back(graphOf(regs)).bank = columns_.banks[bank].name;
    }
    return graphs;
  }

private:
  struct FixedUse {
    Stretch stretch;
    PhysicalRegister reg;
    InstructionId from;
  };
  struct Call {
    InstructionId id;
    const trace::RegisterMask *mask;
  };

  void readInstruction(InstructionId id, const trace::BlockWeight *weight) {
    std::set<std::pair<std::int64_t, bool>> accesses;
    positions_.push_back(overlaps_.positionOf(id));
    for (const trace::Operand &operand : state_[id].operands)
      if (operand.kind == trace::OperandKind::RegisterMask)
        calls_.push_back({id, &timeline_.function().masks[operand.value]});
      else if (operand.kind == trace::OperandKind::VirtualRegister &&
               (operand.is(trace::Operand::Def) || !operand.is(trace::Operand::Undef)))
        accesses.emplace(operand.value, operand.is(trace::Operand::Def));
    for (const auto &[reg, writes] : accesses) {
      Range &range = accessed_[static_cast<std::uint32_t>(reg)];
      ++(writes ? range.defs : range.uses);
      range.cost += weight != nullptr ? weight->frequency : 1;
    }
  }

  static bool waits(VirtualRegister reg, const replay::State &state) {
    const auto life = state.liveness.lives.find(reg);
    const auto home = state.liveness.homes.find(reg);
    return life != state.liveness.lives.end() && !life->second->segments.empty() &&
           (home == state.liveness.homes.end() ||
            (home->second->physical == 0 && !home->second->stackSlot));
  }

  const RegisterClass *classOf(VirtualRegister reg) const {
    return index_.classOf(reg, state_.applied - 1);
  }

  std::optional<std::size_t> bankOf(VirtualRegister reg) const {
    const RegisterClass *members = classOf(reg);
    if (members == nullptr || members->order.empty() || !accessed_.contains(reg) ||
        overlaps_.stretchesOf(reg).empty())
      return std::nullopt;
    const std::vector<std::size_t> columns = columns_.columnsOf(members->order.front());
    return columns.empty() ? std::nullopt : std::optional(columns_.columns[columns.front()].bank);
  }

  const trace::Register &operator[](PhysicalRegister reg) const {
    return timeline_.subtarget(state_)->registers[reg];
  }

  /// Those of the class that reaches most of the bank; of several, the one that cuts it finest.
  void chooseColours(InterferenceGraph &graph, const std::set<const RegisterClass *> &all) const {
    std::tuple<std::size_t, std::size_t, std::uint32_t, std::string> best;
    for (const RegisterClass *members : all) {
      std::vector<PhysicalRegister> apart;
      std::size_t reach = 0;
      for (const PhysicalRegister reg : members->order)
        if (std::ranges::none_of(
                apart, [&](PhysicalRegister one) { return (*this)[one].overlaps((*this)[reg]); })) {
          apart.push_back(reg);
          reach += columns_.columnsOf(reg).size();
        }
      if (const std::tuple rank(reach, apart.size(), (*this)[apart.front()].bits, members->name);
          rank > best) {
        best = rank;
        graph.colours = std::move(apart);
      }
    }
  }

  std::vector<Choice> choicesOf(const RegisterClass &members,
                                const std::vector<PhysicalRegister> &colours) const {
    std::map<Colour, Choice> byFirst;
    for (const PhysicalRegister reg : members.order) {
      Choice choice{reg};
      std::set<std::size_t> reached;
      for (Colour colour = 0; colour < colours.size(); ++colour)
        if ((*this)[colours[colour]].overlaps((*this)[reg])) {
          choice.colours.push_back(colour);
          std::ranges::copy(columns_.columnsOf(colours[colour]),
                            std::inserter(reached, reached.end()));
        }
      // Two registers that stick out of the colours could overlap where no colour shows it.
      if (!choice.colours.empty() &&
          std::ranges::all_of(columns_.columnsOf(reg),
                              [&](std::size_t column) { return reached.contains(column); }))
        byFirst.emplace(choice.colours.front(), choice);
    }
    std::vector<Choice> choices;
    choices.reserve(byFirst.size());
    for (auto &[first, choice] : byFirst)
      choices.push_back(std::move(choice));
    return choices;
  }

  void findObstacles(Range &range) const {
    const auto bar = [&](Hindrance obstacle, InstructionId at, const auto &isHit) {
      for (Choice &choice : range.choices)
        if (choice.obstacle == Hindrance::None && isHit(choice.reg)) {
          choice.obstacle = obstacle;
          choice.at = at;
        }
    };
    for (const Call &call : calls_)
      if (const auto at = overlaps_.positionOf(call.id); meets(range.stretches, {at, at + 1}))
        bar(Hindrance::Call, call.id,
            [&](PhysicalRegister reg) { return call.mask->clobbers(reg); });
    for (const FixedUse &use : fixed_)
      if (meets(range.stretches, use.stretch))
        bar(Hindrance::Fixed, use.from,
            [&](PhysicalRegister reg) { return (*this)[reg].overlaps((*this)[use.reg]); });
  }

  bool isTiny(const Range &range) const {
    const auto next = std::ranges::upper_bound(positions_, range.hull().first);
    return next == positions_.end() || *next >= range.hull().second;
  }

  InterferenceGraph graphOf(const std::vector<VirtualRegister> &regs) const {
    InterferenceGraph graph{.pass = pass_};
    std::set<const RegisterClass *> classes;
    for (const VirtualRegister reg : regs)
      classes.insert(classOf(reg));
    chooseColours(graph, classes);
    std::map<const RegisterClass *, std::vector<Choice>> choices;
    for (const RegisterClass *members : classes)
      choices[members] = choicesOf(*members, graph.colours);
    for (const VirtualRegister reg : regs) {
      Range &range = graph.ranges.emplace_back(accessed_.at(reg));
      range.reg = reg;
      range.stretches = overlaps_.stretchesOf(reg);
      range.choices = choices.at(classOf(reg));
      range.tiny = isTiny(range);
      findObstacles(range);
    }
    std::ranges::sort(graph.ranges, {},
                      [](const Range &one) { return std::pair(one.hull().first, one.reg); });
    joinNeighbours(graph.ranges);
    return graph;
  }

  const replay::Timeline &timeline_;
  replay::StepIndex pass_;
  replay::State state_;
  const analysis::RangeIndex &index_;
  const analysis::RegisterColumns &columns_;
  analysis::Overlaps overlaps_;
  std::vector<FixedUse> fixed_;
  std::vector<Call> calls_;
  std::vector<analysis::Overlaps::Position> positions_; ///< Of all but debug instructions.
  std::map<std::uint32_t, Range> accessed_;             ///< With only their costs filled in.
};

} // namespace

std::optional<std::size_t> InterferenceGraph::find(VirtualRegister reg) const {
  const auto found = std::ranges::find(ranges, reg, &Range::reg);
  return found != ranges.end() ? std::optional<std::size_t>(found - ranges.begin()) : std::nullopt;
}

std::size_t InterferenceGraph::edgeCount() const {
  std::size_t ends = 0;
  for (const Range &range : ranges)
    ends += range.neighbours.size();
  return ends / 2;
}

std::vector<InterferenceGraph> interferenceGraphsOf(const replay::Timeline &timeline) {
  std::vector<InterferenceGraph> graphs;
  for (replay::StepIndex index = 1; index < timeline.size(); ++index)
    if (const auto *assign = timeline[index].as<trace::event::RegAssign>();
        assign != nullptr && assign->decision) {
      index = timeline.outermost(index);
      std::ranges::move(GraphReader(timeline, index).read(), std::back_inserter(graphs));
    }
  if (graphs.empty())
    throw NoSubject("The lab needs the live ranges that the greedy or the basic allocator was "
                    "given, and this recording has none. At -O0 LLVM allocates without them.");
  return graphs;
}

} // namespace cglens::lab
