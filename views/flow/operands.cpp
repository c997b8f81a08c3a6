#include "views/flow/operands.h"

#include "engine/analysis/flow/change_words.h"
#include "engine/analysis/flow/origins.h"
#include "engine/replay/ledger.h"
#include "views/flow/change_details.h"
#include "views/panes/article.h"

namespace cglens::views {
namespace {

namespace flow = analysis::flow;
using Role = OnTheWay::Role;
using trace::Operand;

/// What an instruction reads from a register and writes to it, whichever operands name it.
struct Passage {
  Passage(const flow::ValueGraph &graph, std::uint32_t item, std::uint32_t operand) {
    const std::vector<Operand> &operands = graph.instruction(item).operands;
    const auto isIt = [&](std::uint32_t index) {
      return index == operand ||
             (index < operands.size() && !operands[index].is(Operand::Undef) &&
              std::tie(operands[index].kind, operands[index].value, operands[index].subRegister) ==
                  std::tie(operands[operand].kind, operands[operand].value,
                           operands[operand].subRegister));
    };
    for (const flow::Read &one : graph.readsOf(item))
      if (isIt(one.operand) && !operands[one.operand].is(Operand::Undef))
        // A variable may be narrower than the register that it is said to be in.
        std::ranges::copy(
            graph.valuesOf(one).first(operands[operand].is(Operand::Debug) ? 1 : one.lanes),
            std::back_inserter(read));
    for (flow::ValueId value = graph.items()[item].firstWrite;
         value < graph.items()[item].writesEnd; ++value)
      if (isIt(graph[value].operand) && graph[value].kind != flow::Node::Kind::Undefined)
        written.push_back(value);
    // A PHI reads at the end of the block that is named next.
    if (graph.instruction(item).is(trace::Instruction::Phi) && operand > 0 &&
        operand + 1 < operands.size()) {
      const std::vector<std::uint32_t> &from =
          graph.blocks()[graph.items()[item].block].predecessors;
      const auto edge =
          std::ranges::find(from, graph.blocks().find(trace::BlockId(
                                      static_cast<std::uint32_t>(operands[operand + 1].value))));
      for (flow::ValueId value = graph.items()[item].firstWrite;
           value < graph.items()[item].writesEnd && edge != from.end(); ++value)
        if (graph[value].kind == flow::Node::Kind::Meeting)
          read.push_back(graph.inputsOf(value)[static_cast<std::size_t>(edge - from.begin())]);
    }
    // The result of a copy is a value that has come from somewhere too.
    if (read.empty() && graph.items()[item].carries)
      read = written;
  }

  std::vector<flow::ValueId> read;
  std::vector<flow::ValueId> written;
};

struct Way {
  flow::Supply supply;
  std::vector<trace::InstructionId> onward;
  std::vector<trace::InstructionId> readers;
  bool reads = false;
  bool writes = false;
};

Way follow(const flow::ValueGraph &graph, std::uint32_t item, std::uint32_t operand) {
  const Passage passage(graph, item, operand);
  Way way{.reads = !passage.read.empty(), .writes = !passage.written.empty()};
  const trace::InstructionId own = graph.instruction(item).id;
  if (way.reads)
    way.supply = supplyOf(graph, passage.read, passage.read.front());
  std::erase(way.supply.carriers, own);
  // Of a value that is only read here, the other readers are of interest.
  const flow::Reach reach = reachOf(graph, way.writes ? passage.written : passage.read);
  for (const auto &[items, ids] :
       {std::tie(reach.carriers, way.onward), std::tie(reach.readers, way.readers)})
    for (const std::uint32_t one : items)
      if (const trace::InstructionId id = graph.instruction(one).id;
          (id != own || way.writes) && std::ranges::count(way.supply.carriers, id) == 0)
        ids.push_back(id);
  return way;
}

void light(Highlight &all, std::span<const trace::InstructionId> instructions, Role role) {
  for (const trace::InstructionId id : instructions)
    if (id)
      all.insert({id, OnTheWay{id, role}});
}

void light(Highlight &all, const flow::Supply &supply, Role origin, Role carrier) {
  for (const flow::Supply::Origin &one : supply.origins)
    light(all, {&one.instruction, 1}, origin);
  light(all, supply.carriers, carrier);
}

QString registerOf(const Operand &operand, const replay::Cursor &cursor) {
  const trace::Subtarget *subtarget = cursor.timeline().subtarget(cursor.state());
  const std::string name = nameOf(*analysis::valueOf(operand), cursor.state(), cursor.names());
  return qt(subtarget != nullptr && operand.subRegister != 0 &&
                    operand.subRegister < subtarget->subRegisters.size()
                ? name + "." + subtarget->subRegisters[operand.subRegister]
                : name);
}

/// How well the word names a register: 0 not at all.
int fitOf(const QString &word, const Operand &operand, const trace::Subtarget &subtarget) {
  if (operand.kind == trace::OperandKind::VirtualRegister)
    return word == QString("%%1").arg(operand.value) ? 3 : 0;
  if (!flow::namesRegister(operand) ||
      static_cast<std::uint64_t>(operand.value) >= subtarget.registers.size())
    return 0;
  static const QRegularExpression Sigil("^[%$]");
  const QString bare = QString(word).remove(Sigil);
  const auto isCalled = [&](const trace::Register &reg) {
    return bare.compare(qt(reg.name), Qt::CaseInsensitive) == 0 ||
           bare.compare(qt(reg.assemblyName).remove(Sigil), Qt::CaseInsensitive) == 0;
  };
  const trace::Register &own = subtarget.registers[operand.value];
  if (isCalled(own))
    return 3;
  if (std::ranges::any_of(subtarget.registers, [&](const trace::Register &one) {
        return own.overlaps(one) && isCalled(one);
      }))
    return 2;
  // The printer may have a name of its own, as v0 for Q0.
  static const QRegularExpression Number(R"(^[a-z]{1,2}(\d+))",
                                         QRegularExpression::CaseInsensitiveOption);
  const QString number = Number.match(bare).captured(1);
  return !number.isEmpty() && number == Number.match(qt(own.name)).captured(1) ? 1 : 0;
}

} // namespace

const Operand *findOperand(const replay::State &state, OperandId id) {
  return state.level == trace::Level::Machine && state.has(id.instruction) &&
                 id.index < state[id.instruction].operands.size() &&
                 flow::namesRegister(state[id.instruction].operands[id.index])
             ? &state[id.instruction].operands[id.index]
             : nullptr;
}

std::optional<OperandId> operandNamed(const RegisterWord &word, trace::InstructionId instruction,
                                      const replay::Cursor &cursor) {
  const trace::Subtarget *subtarget = cursor.timeline().subtarget(cursor.state());
  if (subtarget == nullptr || !cursor.state().has(instruction) || word.text.isEmpty())
    return std::nullopt;
  // A line of assembly has the registers that the instruction ends up with.
  for (const trace::Instruction *version :
       {&cursor.state()[instruction],
        &cursor.timeline().derived<replay::Ledger>()[instruction].last()}) {
    std::pair<int, bool> best{0, true};
    std::optional<OperandId> found;
    for (std::uint32_t index = 0; index < version->operands.size(); ++index) {
      const Operand &operand = version->operands[index];
      if (const std::pair fit(fitOf(word.text, operand, *subtarget),
                              operand.is(Operand::Def) == word.isResult);
          fit > best && findOperand(cursor.state(), {instruction, index}) != nullptr)
        std::tie(best, found) = std::pair(fit, OperandId{instruction, index});
    }
    if (found)
      return found;
  }
  return std::nullopt;
}

Highlight wayOf(OperandId id, const replay::Cursor &cursor) {
  Highlight all{id.instruction};
  if (findOperand(cursor.state(), id) == nullptr)
    return all;
  const flow::ValueGraph graph(cursor.timeline(), cursor.state());
  if (graph.find(id.instruction) == flow::None)
    return all;
  const Way way = follow(graph, graph.find(id.instruction), id.index);
  light(all, way.supply, Role::Origin, Role::Brings);
  light(all, way.onward, Role::TakesOn);
  light(all, way.readers, Role::Reads);
  std::erase_if(all, [&](const Thing &thing) {
    return std::holds_alternative<OnTheWay>(thing) &&
           std::get<OnTheWay>(thing).instruction == id.instruction;
  });
  return all;
}

Highlight waysOf(const flow::Change &change) {
  Highlight all;
  light(all, change.before, Role::FormerOrigin, Role::Brought);
  light(all, change.after, Role::Origin, Role::Brings);
  light(all, {&change.other, 1}, Role::Origin);
  if (change.former && change.former != change.instruction)
    light(all, {&change.former, 1}, Role::FormerOrigin);
  return all;
}

void describeOperand(Article &article, const replay::Cursor &cursor, OperandId id) {
  const Operand *operand = findOperand(cursor.state(), id);
  if (operand == nullptr)
    return article.aside("This operand does not exist at this step.");
  article.title(registerOf(*operand, cursor));
  article.code(qt(flow::briefly(cursor.names(), cursor.state()[id.instruction])));
  const flow::ValueGraph graph(cursor.timeline(), cursor.state());
  if (graph.locations().subtarget() == nullptr)
    return article.aside("This trace was recorded without what it takes to follow values.");
  if (graph.find(id.instruction) == flow::None)
    return article.aside("No path leads to this instruction.");
  const Way way = follow(graph, graph.find(id.instruction), id.index);
  if (way.reads) {
    article.section("Comes from · inferred");
    describeSupply(article, cursor.state(), cursor.names(), way.supply, Role::Origin, Role::Brings);
  } else if (operand->is(Operand::Undef) && !operand->is(Operand::Def)) {
    article.aside("Its value does not matter here.");
  }
  if (way.writes || !way.readers.empty())
    article.section(way.writes ? "Goes to · inferred" : "Also goes to");
  listOnTheWay(article, cursor.state(), cursor.names(), way.onward, Role::TakesOn);
  listOnTheWay(article, cursor.state(), cursor.names(), way.readers, Role::Reads);
  if (way.writes && way.readers.empty())
    article.aside("No instruction here reads it.");
}

void describeOperands(Article &article, const replay::Cursor &cursor, trace::InstructionId id) {
  constexpr std::size_t Most = 12;
  const flow::ValueGraph graph(cursor.timeline(), cursor.state());
  const std::uint32_t item = graph.find(id);
  QStringList told;
  for (std::uint32_t index = 0; item != flow::None && index < cursor.state()[id].operands.size() &&
                                told.size() < qsizetype{Most};
       ++index) {
    const Operand *operand = findOperand(cursor.state(), {id, index});
    if (operand == nullptr || told.contains(registerOf(*operand, cursor)))
      continue;
    const Passage passage(graph, item, index);
    // The stack pointer and the like go without saying.
    if (const auto &values = passage.read.empty() ? passage.written : passage.read;
        values.empty() ||
        (operand->is(Operand::Implicit) &&
         (operand->is(Operand::Dead) || graph.isReserved(graph[values.front()].location))))
      continue;
    if (told.isEmpty())
      article.section("Values");
    told << registerOf(*operand, cursor);
    QStringList origins;
    if (!passage.read.empty())
      for (const flow::Supply::Origin &origin :
           supplyOf(graph, passage.read, passage.read.front()).origins)
        origins << (origin.kind == flow::Supply::Origin::Kind::Result
                        ? qt(cursor.state()[origin.instruction].opcode)
                    : origin.kind == flow::Supply::Origin::Kind::Given
                        ? qt(cursor.names().physicalRegister(origin.reg)) + " as given"
                        : "nothing");
    origins.removeDuplicates();
    article.link(told.back(), OperandId{id, index},
                 origins.isEmpty()
                     ? "is made here"
                     : "from " + origins.first(std::min<qsizetype>(origins.size(), 2)).join(", ") +
                           (origins.size() > 2 ? " and others" : ""));
  }
}

} // namespace cglens::views
