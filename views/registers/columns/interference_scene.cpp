#include "views/registers/columns/interference_scene.h"

#include "engine/analysis/narration/wording.h"
#include "engine/analysis/registers/decisions/decision_words.h"
#include "engine/analysis/registers/liveness.h"
#include "engine/analysis/registers/overlaps.h"
#include "engine/analysis/registers/register_columns.h"
#include "engine/trace/stable_sort.h"
#include "views/canvas/code_style.h"

namespace cglens::views {
namespace {

using analysis::Value;
using trace::VirtualRegister;

/// More would not fit a ring that can be read.
constexpr std::size_t MostNeighbours = 24;
/// Among more, the neighbours' own edges would hide those of the range in the middle.
constexpr std::size_t MostInFull = 6;

bool isLive(VirtualRegister reg, const replay::State &state) {
  const auto life = state.liveness.lives.find(reg);
  return life != state.liveness.lives.end() && !life->second->segments.empty();
}

class InterferenceBuilder {
public:
  InterferenceBuilder(const replay::Cursor &cursor, const replay::State &state)
      : cursor_(cursor), state_(state), index_(cursor.timeline().derived<analysis::RangeIndex>()),
        layout_(cursor.timeline().derived<analysis::RegisterColumns>()), overlaps_(state) {}

  Scene around(VirtualRegister middle) const {
    std::vector<VirtualRegister> ring;
    for (const auto &[number, life] : state_.liveness.lives)
      if (const VirtualRegister reg(number);
          reg != middle && bankOf(reg) == bankOf(middle) && overlaps_.meet(middle, reg))
        ring.push_back(reg);
    const std::size_t count = ring.size();
    stableSort(ring, std::greater(), [&](VirtualRegister reg) {
      return std::pair(homeOf(reg) != 0, index_.weightOf(reg, cursor_.index()));
    });
    ring.resize(std::min(count, MostNeighbours));
    stableSort(ring, std::less(),
               [&](VirtualRegister reg) { return columnOf(reg).value_or(SIZE_MAX); });

    const bool faint = ring.size() > MostInFull;
    Graph graph{.cards = {cardOf(middle)}, .focus = {0}, .radial = true};
    graph.cards.front().mark = Mark::Picked;
    for (std::size_t one = 0; one < ring.size(); ++one) {
      graph.cards.push_back(cardOf(ring[one]));
      for (std::size_t other = 0; other < one; ++other)
        if (overlaps_.meet(ring[one], ring[other]))
          graph.links.push_back(
              {other + 1, one + 1, faint ? LinkStyle::FaintInterference : LinkStyle::Interference});
    }
    for (std::size_t one = 0; one < ring.size(); ++one)
      graph.links.push_back({0, one + 1, LinkStyle::Interference});
    Legend legend{{LinkStyle::Interference, faint ? "live together with it" : "live together"},
                  {{}, "The colour is the register's"}};
    if (faint)
      legend.insert(legend.begin() + 1, {LinkStyle::FaintInterference, "with each other"});
    return {.content = std::move(graph),
            .heading = qt(fmt::format(
                "{} overlaps {}{}", index_.labelOf(middle), analysis::counted(count, "range"),
                count > ring.size() ? fmt::format(", {} shown", ring.size()) : "")),
            .subject = qt(fmt::format("interference {}", middle)),
            .legend = std::move(legend),
            .followsSelection = true};
  }

private:
  trace::PhysicalRegister homeOf(VirtualRegister reg) const {
    const auto home = state_.liveness.homes.find(reg);
    return home != state_.liveness.homes.end() ? home->second->physical : trace::PhysicalRegister();
  }

  std::optional<std::size_t> columnOf(trace::PhysicalRegister reg) const {
    const std::vector<std::size_t> all = layout_.columnsOf(reg);
    return all.empty() ? std::nullopt : std::optional(all.front());
  }
  std::optional<std::size_t> columnOf(VirtualRegister reg) const { return columnOf(homeOf(reg)); }

  std::optional<std::size_t> bankOf(VirtualRegister reg) const {
    const trace::RegisterClass *members = index_.classOf(reg, cursor_.index());
    const auto column = members != nullptr && !members->order.empty()
                            ? columnOf(members->order.front())
                            : std::nullopt;
    return column ? std::optional(layout_.columns[*column].bank) : std::nullopt;
  }

  Card cardOf(VirtualRegister reg) const {
    const std::optional<float> weight = index_.weightOf(reg, cursor_.index());
    const QString home = homeOf(reg) == 0
                             ? ""
                             : CodeStyle(cursor_, false)
                                   .registerName(qt(cursor_.names().physicalRegister(homeOf(reg))));
    return {.thing = Value{Value::Kind::Virtual, reg},
            .title = qt(fmt::format("%{}", reg)),
            .aside = qt(index_.nameOf(reg)),
            .tag = home,
            .lines = weight ? std::vector<Line>{{qt("weight " + analysis::spellWeight(*weight)),
                                                 Tone::Faint}}
                            : std::vector<Line>(),
            .tooltip =
                qt(index_.labelOf(reg)) + (home.isEmpty() ? ", with no register" : " in " + home),
            .hue = columnOf(reg)};
  }

  const replay::Cursor &cursor_;
  const replay::State &state_;
  const analysis::RangeIndex &index_;
  const analysis::RegisterColumns &layout_;
  analysis::Overlaps overlaps_;
};

} // namespace

Scene interferenceScene(const replay::Cursor &cursor, const SceneOptions &options) {
  std::vector<Value> wanted;
  for (const Thing &thing : options.highlight)
    if (const auto *value = std::get_if<Value>(&thing);
        value != nullptr && value->kind == Value::Kind::Virtual)
      wanted.push_back(*value);
  if (const trace::Decision *decision = analysis::decisionOf(cursor.step()))
    wanted.push_back({Value::Kind::Virtual, decision->reg});
  std::ranges::copy(analysis::registersOf(cursor.step(), cursor.before()),
                    std::back_inserter(wanted));
  // A range that the step splits or spills is shown as it was.
  for (const Value value : wanted)
    for (const replay::State *state : {&cursor.state(), &cursor.before()})
      if (state->liveness.current && isLive(VirtualRegister(value.number), *state))
        return InterferenceBuilder(cursor, *state).around(VirtualRegister(value.number));
  return {.content = QString(cursor.state().liveness.source == trace::LivenessSource::LiveIntervals
                                 ? "Select a virtual register, or go to a step of the allocator."
                                 : "LLVM has no live intervals at this step. It has them from the "
                                   "coalescer to the end of allocation."),
          .followsSelection = true};
}

} // namespace cglens::views
