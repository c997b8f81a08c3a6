#include "views/registers/columns/columns_scene.h"

#include "engine/analysis/registers/decisions/decision_words.h"
#include "engine/analysis/registers/liveness.h"
#include "engine/analysis/registers/overlaps.h"
#include "engine/analysis/registers/register_columns.h"
#include "views/registers/decision_details.h"
#include "views/registers/range_listing.h"

namespace cglens::views {
namespace {

namespace event = trace::event;
using analysis::Span;
using analysis::Value;
using trace::Hindrance;
using trace::PhysicalRegister;
using trace::VirtualRegister;

/// A bank with more shows only the registers that are in use, or were looked at.
constexpr std::size_t MostIdleColumns = 32;

std::vector<Reach> shared(const std::vector<Reach> &these, Reach other) {
  std::vector<Reach> all;
  for (const Reach one : these)
    if (const Reach both(std::max(one.first, other.first), std::min(one.second, other.second));
        both.first < both.second)
      all.push_back(both);
  return all;
}

class Builder {
public:
  Builder(const replay::Cursor &cursor, const SceneOptions &options)
      : cursor_(cursor), state_(cursor.state()),
        index_(cursor.timeline().derived<analysis::RangeIndex>()),
        layout_(cursor.timeline().derived<analysis::RegisterColumns>()),
        listing_(cursor, options, RegisterChart::HeadingRows),
        liveness_(analysis::livenessOf(cursor.timeline(), state_)),
        decision_(analysis::decisionOf(cursor.step())),
        midway_(cursor.pass().name == "regallocfast" && cursor.step().depth > 0),
        demand_(layout_.banks.size(), std::vector<std::int32_t>(listing_.size() + 1)) {
    for (const analysis::RegisterColumns::Column &column : layout_.columns)
      columns_.push_back({column.reg, nameOf(column.reg), columns_.size()});
    addSeeker();
    addVirtual();
    addPhysical();
    for (RegisterColumn &column : columns_)
      column.clobbers = listing_.rowsThatClobber(column.reg);
    if (decision_ != nullptr)
      addVerdicts();
  }

  Scene scene() {
    Legend legend;
    if (decision_ != nullptr)
      legend = {
          {&Theme::accent, "being decided"}, {&Theme::green, "✓ chosen"},
          {&Theme::teal, "○ free"},          {&Theme::amber, "● held, dark where it overlaps"},
          {&Theme::violet, "■ fixed use"},   {LinkStyle::Removed, "evicted"}};
    legend.insert(legend.end(), {{&Theme::red, "× clobbered by a call"},
                                 {{}, "Pressure and fixed uses are computed"}});
    Rows rows = listing_.rows();
    const std::optional<std::size_t> focus = rowOf(placeOf(cursor_), rows);
    std::vector<RegisterBank> shown = banks();
    return {std::make_shared<RegisterChart>(std::move(rows), focus, std::move(shown),
                                            std::move(seeker_)),
            heading(), "registers", std::move(legend)};
  }

  /// The bank of the range being decided comes first.
  std::vector<RegisterBank> banks() {
    const std::vector<std::size_t> footprint =
        decision_ != nullptr ? footprintOf(decision_->reg) : std::vector<std::size_t>();
    std::vector<RegisterBank> all;
    for (std::size_t bank = 0; bank < layout_.banks.size(); ++bank) {
      const auto &[name, members] = layout_.banks[bank];
      RegisterBank made{qt(name), members.size()};
      for (const std::size_t column : members)
        if (members.size() <= MostIdleColumns || made.columns.empty() ||
            !columns_[column].tenures.empty() || !columns_[column].sign.isEmpty())
          made.columns.push_back(std::move(columns_[column]));
      std::int32_t count = 0;
      for (std::size_t row = 0; row + 1 < demand_[bank].size() && !midway_; ++row)
        made.pressure.push_back(static_cast<std::uint32_t>(count += demand_[bank][row]));
      const bool leads = !footprint.empty() && layout_.columns[footprint.front()].bank == bank;
      all.insert(leads ? all.begin() : all.end(), std::move(made));
    }
    return all;
  }

private:
  QString heading() const {
    if (liveness_.source != trace::LivenessSource::LiveIntervals)
      return "Computed by cglens";
    const auto isVirtual = [](const auto &range) {
      return range.first.kind == Value::Kind::Virtual;
    };
    const auto isPlaced = [&](const auto &range) {
      const auto home = state_.liveness.homes.find(range.first.number);
      return isVirtual(range) && home != state_.liveness.homes.end() && home->second->physical != 0;
    };
    return QString("%1 of %2 ranges have a register")
        .arg(std::ranges::count_if(liveness_.ranges, isPlaced))
        .arg(std::ranges::count_if(liveness_.ranges, isVirtual));
  }

  QString nameOf(PhysicalRegister reg) const {
    return CodeStyle(cursor_, false).registerName(qt(cursor_.names().physicalRegister(reg)));
  }

  std::vector<Reach> reachesOf(const analysis::LiveRanges &ranges, VirtualRegister reg) const {
    const auto found = ranges.find({Value::Kind::Virtual, reg});
    return found != ranges.end() ? listing_.reachesOf(found->second) : std::vector<Reach>();
  }

  QString labelOf(VirtualRegister reg) const {
    const std::string name = index_.nameOf(reg);
    return name.empty() ? qt(fmt::format("%{}", reg)) : qt(name);
  }

  /// The columns that one register of the range's class covers.
  std::vector<std::size_t> footprintOf(VirtualRegister reg) const {
    const trace::RegisterClass *members = index_.classOf(reg, cursor_.index());
    return members != nullptr && !members->order.empty() ? layout_.columnsOf(members->order.front())
                                                         : std::vector<std::size_t>();
  }

  void addSeeker() {
    if (decision_ == nullptr)
      return;
    // A split or a spill has done away with the range.
    std::vector<Reach> reaches = reachesOf(liveness_.ranges, decision_->reg);
    if (cursor_.step().code || cursor_.timeline().first(cursor_.index()) < cursor_.index())
      reaches = reachesOf(analysis::livenessOf(cursor_.timeline(), cursor_.before()).ranges,
                          decision_->reg);
    seeker_ = {Value{Value::Kind::Virtual, decision_->reg}, labelOf(decision_->reg),
               qt(index_.labelOf(decision_->reg) + " · weight " +
                  analysis::spellWeight(decision_->weight)),
               std::move(reaches)};
  }

  void addTenures(VirtualRegister reg, PhysicalRegister home, const std::vector<Reach> &reaches,
                  Tenure::Style style) {
    const std::optional<float> weight = index_.weightOf(reg, cursor_.index());
    const QString tooltip = qt(index_.labelOf(reg)) +
                            (style == Tenure::Style::Lost ? " was in " : " in ") + nameOf(home) +
                            (weight ? qt("\nWeight " + analysis::spellWeight(*weight)) : "");
    for (const std::size_t column : layout_.columnsOf(home))
      for (const Reach reach : reaches)
        columns_[column].tenures.push_back(
            {reach, style, Value{Value::Kind::Virtual, reg}, labelOf(reg), tooltip});
  }

  void addVirtual() {
    for (const auto &[value, spans] : liveness_.ranges) {
      if (value.kind != Value::Kind::Virtual || state_.facts.allocated)
        continue;
      const VirtualRegister reg(value.number);
      const std::vector<Reach> reaches = listing_.reachesOf(spans);
      const std::vector<std::size_t> footprint = footprintOf(reg);
      for (const Reach reach : footprint.empty() ? std::vector<Reach>() : reaches)
        addDemand(demand_[layout_.columns[footprint.front()].bank], reach, footprint.size());
      if (const auto home = state_.liveness.homes.find(reg);
          home != state_.liveness.homes.end() &&
          liveness_.source == trace::LivenessSource::LiveIntervals)
        addTenures(reg, home->second->physical, reaches, Tenure::Style::Range);
      if (const auto *evict = cursor_.step().as<event::RegEvict>();
          evict != nullptr && evict->reg == reg)
        addTenures(reg, evict->physical, reaches, Tenure::Style::Lost);
    }
  }

  void addPhysical() {
    const bool allocated = state_.facts.allocated || midway_;
    const analysis::RegisterVariables variables(cursor_.timeline(), state_);
    std::vector<std::vector<Tenure>> found(columns_.size());
    for (const auto &[value, spans] : liveness_.ranges)
      for (const std::size_t column : value.kind == Value::Kind::Physical
                                          ? layout_.columnsOf(PhysicalRegister(value.number))
                                          : std::vector<std::size_t>())
        for (const Span &span : spans) {
          // A use whose def is still to be rewritten would seem to be live all the way up.
          if (midway_ && !span.to)
            continue;
          const trace::VariableId id =
              span.from ? variables.in(span.from, value, true) : trace::VariableId();
          const QString name =
              id ? qt(cursor_.timeline().function().variables[id.index()].name) : "";
          for (const Reach reach : listing_.reachesOf({span}))
            found[column].push_back({reach, allocated ? Tenure::Style::Range : Tenure::Style::Fixed,
                                     value, name,
                                     (nameOf(PhysicalRegister(value.number)) +
                                      (allocated ? " " + name : ", in fixed use"))
                                         .trimmed()});
        }
    for (std::size_t column = 0; column < columns_.size(); ++column)
      for (Tenure &one : joined(std::move(found[column]))) {
        addDemand(demand_[layout_.columns[column].bank], one.reach, 1);
        columns_[column].tenures.push_back(std::move(one));
      }
  }

  /// The parts of one register are live together, and a value runs on from block to block.
  static std::vector<Tenure> joined(std::vector<Tenure> all) {
    std::ranges::sort(all, {}, [](const Tenure &one) { return std::pair(one.reach, one.thing); });
    std::vector<Tenure> result;
    for (Tenure &one : all)
      if (const double top = one.reach.first;
          !result.empty() && (top < result.back().reach.second ||
                              (top == result.back().reach.second && top == std::floor(top) &&
                               result.back().label.isEmpty())))
        result.back().reach.second = std::max(result.back().reach.second, one.reach.second);
      else
        result.push_back(std::move(one));
    return result;
  }

  void addClashes(RegisterColumn &column, const trace::Candidate &candidate) const {
    const auto isInTheWay = [&](const Tenure &one) {
      const Value value = std::get<Value>(one.thing);
      return one.style == Tenure::Style::Fixed
                 ? candidate.obstacle == Hindrance::Fixed
                 : one.style == Tenure::Style::Range && candidate.obstacle == Hindrance::Range &&
                       value.number != decision_->reg &&
                       (candidate.more ||
                        std::ranges::count(candidate.heldBy, VirtualRegister(value.number)) > 0);
    };
    for (std::size_t index = 0, count = column.tenures.size(); seeker_ && index < count; ++index)
      if (const Tenure one = column.tenures[index]; isInTheWay(one))
        for (const Reach both : shared(seeker_->reaches, one.reach))
          column.tenures.push_back({both, Tenure::Style::Clash, one.thing});
  }

  void addVerdicts() {
    constexpr std::array Signs{"○", "●", "■", "×"};
    constexpr std::array Colours{&Theme::teal, &Theme::amber, &Theme::violet, &Theme::red};
    const analysis::DecisionWords words(cursor_, *decision_);
    const analysis::Overlaps overlaps(cursor_.before());
    const PhysicalRegister chosen = chosenBy(cursor_.step());
    for (const trace::Candidate &one : decision_->candidates)
      for (const std::size_t index : layout_.columnsOf(one.physical)) {
        RegisterColumn &column = columns_[index];
        if (!column.sign.isEmpty() && one.physical != chosen)
          continue;
        column.chosen = one.physical == chosen;
        column.sign = column.chosen ? "✓" : Signs.at(static_cast<std::size_t>(one.obstacle));
        column.signColour =
            column.chosen ? &Theme::green : Colours.at(static_cast<std::size_t>(one.obstacle));
        column.verdict = nameOf(one.physical) + ": " + verdictOn(one, words);
        column.overlap = overlapOf(one, *decision_, overlaps).first;
        addClashes(column, one);
      }
  }

  const replay::Cursor &cursor_;
  const replay::State &state_;
  const analysis::RangeIndex &index_;
  const analysis::RegisterColumns &layout_;
  RangeListing listing_;
  analysis::Liveness liveness_;
  const trace::Decision *decision_;
  bool midway_; ///< The fast allocator has rewritten only some of the operands.
  std::vector<std::vector<std::int32_t>> demand_; ///< For each bank, its change at each row.
  std::vector<RegisterColumn> columns_;
  std::optional<Seeker> seeker_;
};

} // namespace

std::vector<RegisterBank> banksOf(const replay::Cursor &cursor) {
  return Builder(cursor, {.fullPrint = true}).banks();
}

Scene columnsScene(const replay::Cursor &cursor, const SceneOptions &options) {
  return Builder(cursor, options).scene();
}

} // namespace cglens::views
