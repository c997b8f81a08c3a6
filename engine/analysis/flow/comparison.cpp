#include "engine/analysis/flow/comparison.h"

#include "engine/analysis/flow/origins.h"

namespace cglens::analysis::flow {

std::string_view nameOf(Verdict verdict) {
  return verdict == Verdict::Wrong ? "wrong" : "unproven";
}

std::string_view nameOf(Change::Kind kind) {
  constexpr std::array Names{"value",  "overwritten", "rewritten", "replaced",  "order",
                             "erased", "added",       "target",    "outlasted", "fragment"};
  return Names.at(static_cast<std::size_t>(kind));
}

Change &Comparison::report(Change::Kind kind, Verdict verdict, std::uint32_t item,
                           std::uint32_t former) {
  Change &change = found.emplace_back(Change{kind, verdict});
  if (former != None)
    change.former = code.before.instruction(former).id;
  if (item != None) {
    change.instruction = code.after.instruction(item).id;
    if (const auto &value = code.after.instruction(item).debugValue)
      change.variable = value->variable;
  }
  return change;
}

void Comparison::reportRewriting(Change::Kind kind, std::uint32_t item, std::uint32_t former,
                                 bool readsSame) {
  const bool otherConstants =
      former != None && code.likeness(former, item) == Likeness::OtherConstants;
  if (readsSame && !otherConstants && licence != Licence::Nothing) {
    trusted.insert(item);
    return;
  }
  // To commute an instruction and back may leave its immediate spelled otherwise.
  const bool inPlace = otherConstants && code.formerOf(item) == former &&
                       code.after.instruction(item).behaviour.commutable == 0;
  report(kind, unless(inPlace ? Licence::Any : Licence::Rearranges), item, former);
}

std::uint32_t Comparison::overwriterOf(Mismatch values) {
  const ValueGraph &before = code.before;
  const ValueGraph &after = code.after;
  const Location location = after[values.after].location;
  const std::uint32_t writer = before.writerOf(values.before);
  const std::uint32_t overwriter = after.writerOf(values.after);
  if (location != before[values.before].location || !after.locations().isUnit(location) ||
      after.isReserved(location) || overwriter == None ||
      after.instruction(overwriter).is(trace::Instruction::FrameDestroy) ||
      code.goneFrom(values.before, overwriter) != None ||
      (writer != None && (code.laterOf(writer) == None ||
                          code.likeness(writer, code.laterOf(writer)) != Likeness::Same)))
    return None;
  constexpr int Furthest = 8;
  ValueId value = values.after;
  for (int step = 0; step < Furthest && after.writerOf(value) != None; ++step) {
    const std::uint32_t item = after.writerOf(value);
    // One that works on the value may be there to do just that.
    if (after[value].kind == Node::Kind::Meeting ||
        after.instruction(item).behaviour.is(trace::Behaviour::Predicated) ||
        std::ranges::count(conventions.overstated, after.instruction(item).opcode) > 0 ||
        std::ranges::any_of(after.readsOf(item), [&](const Read &read) {
          return std::ranges::count(after.sourcesOf(read), location) > 0;
        }))
      return None;
    value = after[value].overwrote;
    if (!sameness.compare(values.before, value))
      return item;
  }
  return None;
}

Change &Comparison::report(std::uint32_t item, std::uint32_t former, const ReadMismatch &mismatch) {
  const ValueGraph &after = code.after;
  const auto [was, now] = mismatch.values;
  const bool alike = mismatch.before != nullptr && code.likeness(former, item) == Likeness::Same;
  // The target may have simplified what gave the value, to a move say.
  const std::uint32_t giver = code.before.writerOf(code.before.root(was));
  const bool simplified = giver != None && code.laterOf(giver) != None &&
                          code.likeness(giver, code.laterOf(giver)) > Likeness::OtherConstants;
  const std::uint32_t overwriter = alike && !simplified ? overwriterOf(mismatch.values) : None;
  const std::vector<ValueId> origins = originsOf(after, after.valuesOf(*mismatch.after), false);
  const bool readsGarbage =
      mismatch.before != nullptr &&
      (std::ranges::all_of(origins, [&](ValueId one) { return after.isGarbage(one); }) ||
       (after[after.root(now)].kind == Node::Kind::Clobbered && !code.isReshaped()));
  // A target may turn a comparison with its zero register round, and not call that commuting.
  const auto isTurned = [&] {
    return std::ranges::any_of(after.readsOf(item),
                               [&](const Read &read) {
                                 return after.locations().isConstant(after.sourcesOf(read).front());
                               }) &&
           sameness.isPermuted(former, item, UINT32_MAX);
  };
  // LLVM keeps nothing for the paths on which it takes a value to be undefined, and in a loop the
  // value of an earlier turn then seems to come that way.
  const bool mayBeUndefined =
      mismatch.before != nullptr &&
      std::ranges::any_of(
          originsOf(code.before, code.before.valuesOf(*mismatch.before).subspan(mismatch.lane, 1),
                    false),
          [&](ValueId one) { return code.before.isGarbage(one); });
  const bool mayBeNoPath =
      conventions.runsBothArms &&
      after[after.root(after.valuesOf(*mismatch.after)[mismatch.lane])].kind == Node::Kind::Meeting;
  Change &change =
      report(overwriter != None ? Change::Kind::Overwritten : Change::Kind::Value,
             mayBeUndefined || mayBeNoPath ? unless(Licence::Rearranges)
             : overwriter != None || readsGarbage
                 ? Verdict::Wrong
                 : unless(alike && !simplified && !isTurned() ? Licence::Any : Licence::Rearranges),
             item, former);
  if (overwriter != None)
    change.other = after.instruction(overwriter).id;
  const auto describe = [&](const ValueGraph &graph, const Read &read, ValueId first) {
    Supply supply = supplyOf(graph, graph.valuesOf(read).subspan(mismatch.lane, 1), first);
    if (read.operand != SlotOperand)
      supply.operand = read.operand;
    return supply;
  };
  if (mismatch.before != nullptr)
    change.before = describe(code.before, *mismatch.before, was);
  change.after = describe(after, *mismatch.after, now);
  return change;
}

} // namespace cglens::analysis::flow
