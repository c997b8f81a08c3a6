// What the allocators weighed, held against the recorded live ranges and against LLVM's own tools.
#include "tests/support/tools.h"

#include "engine/analysis/registers/computed_liveness.h"
#include "engine/analysis/registers/decisions/decision_words.h"
#include "engine/analysis/registers/decisions/weight_terms.h"
#include "engine/analysis/registers/liveness.h"
#include "engine/analysis/registers/spill_report.h"

namespace cglens::test {
namespace {

namespace event = trace::event;
using trace::Candidate;
using trace::Hindrance;
using trace::PhysicalRegister;
using trace::VirtualRegister;
using Stretch = std::pair<std::int64_t, std::int64_t>;

bool meet(const std::vector<Stretch> &these, const std::vector<Stretch> &those) {
  if (these.empty() || those.empty() || these.back().second <= those.front().first ||
      those.back().second <= these.front().first)
    return false;
  for (std::size_t a = 0, b = 0; a < these.size() && b < those.size();
       ++(these[a].second < those[b].second ? a : b))
    if (these[a].first < those[b].second && those[b].first < these[a].second)
      return true;
  return false;
}

/// Works each obstacle out from the code and the live ranges alone, with LLVM's slot numbers.
class Referee {
public:
  Referee(const replay::Timeline &timeline, const replay::State &state)
      : timeline_(timeline), registers_(timeline.subtarget(state)->registers),
        slots_(analysis::slotNumbersOf(state)) {
    for (auto block = state.layout(state.level).begin(); block != state.layout(state.level).end();
         ++block) {
      ends_[*block] =
          block + 1 != state.layout(state.level).end() ? slots_.blocks.at(block[1]) : INT32_MAX;
      for (const trace::InstructionId id : state[*block].code)
        for (const trace::Operand &operand : state[id].operands)
          if (operand.kind == trace::OperandKind::RegisterMask)
            calls_.emplace_back(slots_.instructions.at(id) + Written, operand.value);
    }
    for (const auto &[value, spans] : computeLiveness(timeline, state, analysis::Values::Physical))
      for (const analysis::Span &span : spans)
        fixed_.push_back({value.number, stretchOf(span, state), span.from});
  }

  /// The obstacle, and the ranges that hold the register.
  std::pair<Hindrance, std::set<std::uint32_t>>
  judge(VirtualRegister reg, PhysicalRegister physical, const replay::State &state) {
    const std::vector<Stretch> &own = stretchesOf(reg, state);
    for (const auto &[slot, mask] : calls_)
      if (timeline_.function().masks[mask].clobbers(physical) && meet(own, {{slot, slot + 1}}))
        return {Hindrance::Call, {}};
    for (const Fixed &one : fixed_)
      if (overlap(one.reg, physical) && meet(own, {one.stretch}) && !isOnlyCopied(one, reg, state))
        return {Hindrance::Fixed, {}};
    if (std::exchange(metAt_, state.applied) != state.applied) {
      met_.clear();
      for (const auto &[other, home] : state.liveness.homes)
        if (home->physical != 0 && other != reg &&
            meet(own, stretchesOf(VirtualRegister(other), state)))
          met_.push_back(home);
    }
    std::set<std::uint32_t> holders;
    for (const trace::RegisterHome *home : met_)
      if (overlap(home->physical, physical))
        holders.insert(home->reg);
    return {holders.empty() ? Hindrance::None : Hindrance::Range, holders};
  }

private:
  static constexpr std::int64_t Written = 2;
  struct Fixed {
    std::uint32_t reg = 0;
    Stretch stretch;
    trace::InstructionId writer;
  };

  bool overlap(std::uint32_t one, std::uint32_t other) {
    const auto [entry, isNew] = aliases_.try_emplace(one << 16U | other);
    return isNew ? entry->second = registers_[one].overlaps(registers_[other]) : entry->second;
  }

  Stretch stretchOf(const analysis::Span &span, const replay::State &state) const {
    const auto isEarly = [](const trace::Operand &one) {
      return one.is(trace::Operand::EarlyClobber);
    };
    return {span.from ? slots_.instructions.at(span.from) + Written -
                            (std::ranges::any_of(state[span.from].operands, isEarly) ? 1 : 0)
                      : slots_.blocks.at(span.block),
            span.to ? slots_.instructions.at(span.to) + Written + (span.isDeadDef() ? 1 : 0)
                    : ends_.at(span.block)};
  }

  const std::vector<Stretch> &stretchesOf(VirtualRegister reg, const replay::State &state) {
    const auto life = state.liveness.lives.find(reg);
    const auto [entry, isNew] =
        ranges_.try_emplace(life != state.liveness.lives.end() ? life->second : nullptr);
    const auto numberOf = [&](trace::Point point) {
      return trace::slotOf(point) == trace::Slot::BlockStart
                 ? slots_.blocks.at(trace::blockOf(point))
             : trace::isOfBlock(point)
                 ? ends_.at(trace::blockOf(point))
                 : slots_.instructions.at(trace::instructionOf(point)) + point % 8;
    };
    if (isNew && entry->first != nullptr)
      for (const trace::Segment &segment : entry->first->segments)
        entry->second.emplace_back(numberOf(segment.begin), numberOf(segment.end));
    return entry->second;
  }

  /// Where an overlap begins at a copy between the two, both hold one value.
  bool isOnlyCopied(const Fixed &fixed, VirtualRegister reg, const replay::State &state) {
    return std::ranges::all_of(stretchesOf(reg, state), [&](Stretch own) {
      const std::int64_t start = std::max(own.first, fixed.stretch.first);
      if (start >= std::min(own.second, fixed.stretch.second))
        return true;
      const auto at = std::ranges::find(slots_.instructions, start - Written,
                                        [](const auto &one) { return one.second; });
      const auto isOwn = [&](const trace::Operand &one) {
        return one.kind == trace::OperandKind::VirtualRegister && one.value == reg;
      };
      const auto isFixed = [&](const trace::Operand &one) {
        return one.kind == trace::OperandKind::PhysicalRegister && overlap(one.value, fixed.reg);
      };
      return at != slots_.instructions.end() && state[at->first].is(trace::Instruction::Copy) &&
             std::ranges::any_of(state[at->first].operands, isOwn) &&
             std::ranges::any_of(state[at->first].operands, isFixed);
    });
  }

  const replay::Timeline &timeline_;
  const std::vector<trace::Register> &registers_;
  analysis::SlotNumbers slots_;
  std::map<trace::BlockId, std::int64_t> ends_;
  std::vector<std::pair<std::int64_t, std::size_t>> calls_;
  std::vector<Fixed> fixed_;
  std::unordered_map<std::uint32_t, bool> aliases_;
  std::unordered_map<const trace::RegisterLife *, std::vector<Stretch>> ranges_;
  std::vector<const trace::RegisterHome *> met_;
  std::size_t metAt_ = 0;
};

struct Tally {
  std::size_t steps = 0, unexplained = 0, candidates = 0, weighed = 0, termsAgree = 0;
  std::vector<std::string> faults;
  std::map<std::string, analysis::SpillCounts> counts;
};

bool needsDecision(const trace::Step &step) {
  return step.as<event::RegAssign>() != nullptr || step.as<event::RegEvict>() != nullptr ||
         step.as<event::RegSplit>() != nullptr || step.as<event::RegSpill>() != nullptr ||
         step.as<event::RegSpillAvoided>() != nullptr || step.as<event::RegDefer>() != nullptr;
}

bool agrees(const Candidate &one, const std::pair<Hindrance, std::set<std::uint32_t>> &judged) {
  const std::set<std::uint32_t> listed(one.heldBy.begin(), one.heldBy.end());
  return one.obstacle == judged.first &&
         (one.more ? std::ranges::includes(judged.second, listed) : judged.second == listed);
}

/// LLVM splits just when the costs that were recorded say that it should.
bool followsItsCosts(const trace::Step &step, const trace::Decision &decision) {
  using Yardstick = trace::CostComparison::Yardstick;
  constexpr float Rounding = 1.0001F;
  if (decision.costs.empty() || decision.costs.back().yardstick == Yardstick::FormerCopies)
    return true;
  const trace::CostComparison &last = decision.costs.back();
  if (last.spillCost)
    return (*last.spillCost < last.limit) ==
           (step.as<event::RegAssign>() == nullptr ||
            step.as<event::RegAssign>()->physical !=
                std::ranges::find(decision.candidates, Hindrance::None, &Candidate::obstacle)
                    ->physical);
  const trace::Offer *best = analysis::bestOffer(last);
  const auto *split = step.as<event::RegSplit>();
  if (split == nullptr || split->split == event::SplitKind::Block)
    return best == nullptr || best->cost * Rounding >= last.limit;
  return std::ranges::count(last.offers, PhysicalRegister(), &trace::Offer::physical) > 0 ||
         (best != nullptr && best->cost <= last.limit * Rounding);
}

void checkDecisions(const replay::Timeline &timeline, Tally &tally) {
  constexpr std::size_t Sample = 16; // Adding up a weight takes a look at the whole function.
  replay::State state;
  std::optional<Referee> referee;
  const trace::Decision *former = nullptr;
  for (replay::StepIndex index = 0; index < timeline.size(); ++index) {
    const trace::Step &step = timeline[index];
    if (!needsDecision(step))
      continue;
    const trace::Decision *decision = analysis::decisionOf(step);
    const std::string place = fmt::format("{}, step {}", timeline.info().name, index);
    ++tally.steps;
    tally.unexplained += analysis::isExplained(step) ? 0 : 1;
    if (decision == nullptr || decision->candidates.empty())
      tally.faults.push_back(place + " has no candidates");
    else if (!followsItsCosts(step, *decision))
      tally.faults.push_back(place + " goes against its costs");
    // The later steps of a turn come after its evictions.
    if (const trace::Decision *last = std::exchange(former, decision);
        decision == nullptr || (last != nullptr && *last == *decision))
      continue;
    for (replay::StepIndex next = state.applied; next < timeline.first(index); ++next) {
      state.apply(timeline[next]);
      if (timeline[next].code)
        referee.reset();
    }
    if (!state.liveness.current || state.liveness.source != trace::LivenessSource::LiveIntervals)
      tally.faults.push_back(place + " has no live ranges");
    if (!referee)
      referee.emplace(timeline, state);
    for (const Candidate &one : decision->candidates) {
      ++tally.candidates;
      if (const auto judged = referee->judge(decision->reg, one.physical, state);
          !agrees(one, judged))
        tally.faults.push_back(fmt::format("{}: register {} is {}, and not {}", place,
                                           timeline.subtarget(state)->registers[one.physical].name,
                                           trace::spelling(judged.first),
                                           trace::spelling(one.obstacle)));
    }
    if (decision->weighing && index % Sample == 0) {
      ++tally.weighed;
      tally.termsAgree +=
          weightTermsOf(*decision, timeline, state, analysis::Overlaps(state)).agree ? 1 : 0;
    }
  }
}

Tally tallyOf(const QString &path, const QStringList &flags) {
  Tally tally;
  for (const auto &timeline : timelines(record(path, flags))) {
    checkDecisions(*timeline, tally);
    if (const auto &reports = timeline->derived<analysis::SpillReports>().all; !reports.empty())
      tally.counts[timeline->info().name] = reports.back().all;
  }
  for (const std::string &fault :
       std::span(tally.faults).first(std::min<std::size_t>(tally.faults.size(), 10)))
    FAIL_CHECK(fault);
  return tally;
}

/// Of each function that has any, from the allocator's remarks.
std::map<std::string, analysis::SpillCounts> countsOfLlc(const QString &ir) {
  const QString file = scratch("remarks.yaml");
  REQUIRE(run("llc-22", {"-O2", ir, "-o", scratch("out.s"), "-pass-remarks-filter=regalloc",
                         "-pass-remarks-output=" + file})
              .status == 0);
  std::map<std::string, analysis::SpillCounts> all;
  for (const QString &remark :
       QString(readFile(file)).split("--- !").filter("Name:            SpillReloadCopies")) {
    const auto field = [&](const QString &name) {
      return QRegularExpression(name + R"(: +'?([^'\n]+))").match(remark).captured(1);
    };
    if (const analysis::SpillCounts counts{
            field("NumSpills").toUInt(), field("NumReloads").toUInt(),
            field("NumFoldedSpills").toUInt(), field("NumFoldedReloads").toUInt()};
        counts != analysis::SpillCounts())
      all[field("Function").toStdString()] = counts;
  }
  return all;
}

} // namespace

TEST_CASE("each obstacle of the greedy allocator follows from the recorded live ranges") {
  const QString library = GENERATE("stb_image", "stb_image-aarch64", "stb_image-riscv64");
  const Tally tally = tallyOf(realCode(library), {"-O2"});
  WARN(fmt::format(
      "{}: {} steps, {} candidates, {} unexplained; the terms of {} of {} weights add up",
      library.toStdString(), tally.steps, tally.candidates, tally.unexplained, tally.termsAgree,
      tally.weighed));
  CHECK(tally.steps > 10000);
  CHECK((tally.counts == countsOfLlc(realCode(library))));
  CHECK(tally.unexplained * 100 < tally.steps);
  CHECK(tally.termsAgree * 100 > tally.weighed * 95);
}

TEST_CASE("so does each obstacle of the basic allocator, and those of other targets") {
  const QStringList flags =
      GENERATE(QStringList{"--target=x86_64-linux-gnu", "-mllvm", "-regalloc=basic"},
               QStringList{"--target=i686-linux-gnu"}, QStringList{"--target=thumbv7m-none-eabi"},
               QStringList{"--target=powerpc64le-linux-gnu"});
  INFO(flags.join(' ').toStdString());
  const Tally tally =
      tallyOf(input("spill-hot-loop-aarch64.c"), QStringList{"-O2", "-Dlong=long long"} + flags);
  CHECK(tally.steps > 100);
  CHECK(tally.unexplained == 0);
}

} // namespace cglens::test
