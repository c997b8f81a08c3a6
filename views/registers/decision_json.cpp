// What JSON has of an allocator's turn.
#include "views/registers/decision_details.h"

#include "engine/analysis/registers/decisions/weight_terms.h"
#include "views/answers/json.h"

namespace cglens::views {
namespace {

QJsonValue nameOf(trace::VirtualRegister reg) { return json(fmt::format("%{}", reg)); }

/// Null for infinity, which JSON does not have.
QJsonValue number(std::optional<float> value) {
  return value && std::isfinite(*value) ? qt(fmt::format("{}", *value)).toDouble() : QJsonValue();
}

QJsonObject candidateJson(const trace::Candidate &one, const replay::Cursor &cursor) {
  const analysis::RangeIndex &index = cursor.timeline().derived<analysis::RangeIndex>();
  QJsonObject object{{"physical", json(cursor.names().physicalRegister(one.physical))},
                     {"obstacle", json(trace::spelling(one.obstacle))},
                     {"held_by", jsonArray(one.heldBy, nameOf)}};
  if (!one.heldBy.empty())
    object["weights"] = jsonArray(one.heldBy, [&](trace::VirtualRegister reg) {
      return number(index.weightOf(reg, cursor.index()));
    });
  if (one.more)
    object["more"] = true;
  if (one.at)
    object["instruction_id"] = json(one.at);
  if (one.rule != trace::EvictionRule::NotAsked)
    object["eviction"] = QJsonObject{{"rule", json(trace::spelling(one.rule))},
                                     {"allowed", allows(one.rule)},
                                     {"holder", one.ruledBy ? nameOf(*one.ruledBy) : QJsonValue()},
                                     {"broken_hints", json(one.brokenHints)},
                                     {"inferred", true}};
  return object;
}

QJsonObject costJson(const trace::CostComparison &one, const replay::Cursor &cursor) {
  return {{"against", json(trace::spelling(one.yardstick))},
          {"limit", number(one.limit)},
          {"spill_cost", number(one.spillCost)},
          {"inferred", one.yardstick > trace::CostComparison::Yardstick::BrokenHint},
          {"offers", jsonArray(one.offers, [&](const trace::Offer &offer) {
             const bool compact = offer.physical == 0;
             return QJsonObject{
                 {"physical",
                  compact ? QJsonValue() : json(cursor.names().physicalRegister(offer.physical))},
                 {"cost", compact ? QJsonValue() : number(offer.cost)},
                 {"at_least", offer.atLeast}};
           })}};
}

} // namespace

void addDecision(QJsonObject &object, const replay::Cursor &cursor) {
  namespace event = trace::event;
  const trace::Step &step = cursor.step();
  const trace::Decision *decision = analysis::decisionOf(step);
  const auto *evict = step.as<event::RegEvict>();
  const auto *spill = step.as<event::RegSpill>();
  if (decision == nullptr) {
    if (evict != nullptr || spill != nullptr || step.as<event::RegAssign>() != nullptr ||
        step.as<event::RegSplit>() != nullptr) {
      object["weight"] = evict != nullptr ? number(evict->weight) : QJsonValue();
      object["candidates"] = QJsonArray();
    }
    return;
  }
  const analysis::RangeIndex &index = cursor.timeline().derived<analysis::RangeIndex>();
  object["weight"] = number(evict != nullptr   ? evict->weight
                            : spill != nullptr ? index.weightOf(spill->reg, cursor.index())
                                               : decision->weight);
  object["candidates"] = jsonArray(decision->candidates, [&](const trace::Candidate &one) {
    return candidateJson(one, cursor);
  });
  object["turn"] = QJsonObject{
      {"register", nameOf(decision->reg)},
      {"variables", jsonArray(index.variablesOf(decision->reg),
                              [&](trace::VariableId id) {
                                return json(
                                    cursor.timeline().function().variables[id.index()].name);
                              })},
      {"class", json(decision->registerClass)},
      {"weight", number(decision->weight)},
      {"stage", decision->stage != trace::RangeStage::None ? json(trace::spelling(decision->stage))
                                                           : QJsonValue()},
      {"priority", decision->priority ? json(*decision->priority) : QJsonValue()},
      {"hints", jsonArray(decision->hints,
                          [&](trace::PhysicalRegister reg) {
                            return json(cursor.names().physicalRegister(reg));
                          })},
      {"occasion", json(trace::spelling(decision->occasion))},
      {"costs", jsonArray(decision->costs,
                          [&](const trace::CostComparison &one) { return costJson(one, cursor); })},
      {"explained", analysis::isExplained(step)}};
}

void addDecisionInFull(QJsonObject &object, const replay::Cursor &cursor) {
  const trace::Decision *decision = analysis::decisionOf(cursor.step());
  if (decision == nullptr)
    return;
  const analysis::Overlaps overlaps(cursor.before());
  object["overlap_ids"] = jsonArray(decision->candidates, [&](const trace::Candidate &one) {
    return json(overlapOf(one, *decision, overlaps).first);
  });
  if (!decision->weighing)
    return;
  const analysis::WeightTerms made =
      weightTermsOf(*decision, cursor.timeline(), cursor.before(), overlaps);
  object["weighing"] =
      QJsonObject{{"sum", number(decision->weighing->sum)},
                  {"size", json(decision->weighing->size)},
                  {"terms_agree", made.agree},
                  {"factors", jsonArray(made.factors,
                                        [](const auto &one) {
                                          return QJsonObject{{"factor", number(one.first)},
                                                             {"reason", json(one.second)}};
                                        })},
                  {"terms", jsonArray(made.terms, [](const analysis::WeightTerm &one) {
                     return QJsonObject{{"instruction_id", json(one.instruction)},
                                        {"reads", one.reads},
                                        {"writes", one.writes},
                                        {"frequency", number(one.frequency)},
                                        {"value", number(one.value())}};
                   })}};
}

} // namespace cglens::views
