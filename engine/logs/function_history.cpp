#include "engine/logs/function_history.h"

#include "engine/logs/scanning.h"

#include <set>
#include <unordered_map>

namespace cglens::logs {

using trace::BlockId;
using trace::InstructionId;
using trace::OperandKind;

trace::PhysicalRegister RegisterNames::numberOf(const std::string &name) {
  constexpr std::size_t Most = 4096;
  const auto [entry, isNew] = numbers_.try_emplace(name, cpu_.registers.size());
  if (isNew && cpu_.registers.size() > Most)
    throw trace::TraceError("the log names more registers than the limit of 4096");
  if (isNew)
    cpu_.registers.push_back({.name = name, .units = {entry->second}});
  grown_ |= isNew;
  return trace::PhysicalRegister(entry->second);
}

trace::SubtargetId RegisterNames::subtarget() {
  if (std::exchange(grown_, false)) {
    writer_.add(cpu_);
    ++written_;
  }
  return trace::SubtargetId(written_ - 1);
}

/// Turns the names of one dump into ids.
class FunctionHistory::Describer {
public:
  Describer(FunctionHistory &history, const PrintedFunction &function,
            const std::vector<BlockId> &blocks, const std::vector<InstructionId> &instructions)
      : history_(history), function_(function) {
    auto id = instructions.begin();
    for (std::size_t place = 0; place < blocks.size(); ++place) {
      blocks_.emplace(function.blocks[place].name, blocks[place]);
      for (const PrintedInstruction &one : function.blocks[place].code) {
        if (!one.mentions.empty() && one.mentions.front().defines)
          values_.emplace(one.nameOf(one.mentions.front()), *id);
        ++id;
      }
    }
    for (const std::string &name : function.arguments)
      arguments_.emplace(name, arguments_.size());
  }

  trace::Block describe(const PrintedBlock &block, BlockId id) {
    trace::Block header{id, function_.level, block.label};
    header.landingPad = block.landingPad;
    for (const PrintedEdge &edge : block.successors)
      if (const auto to = blocks_.find(edge.to); to != blocks_.end())
        header.successors.push_back({to->second, edge.probability});
    for (const auto &[name, lanes] : block.liveIns)
      header.liveIns.push_back({physical(name), lanes});
    return header;
  }

  trace::Instruction describe(const PrintedInstruction &printed, InstructionId id) {
    trace::Instruction result{
        .id = id, .opcode = trace::Name(printed.opcode), .flags = printed.flags};
    if (!printed.file.empty())
      result.location = {printed.line, printed.column, history_.scopeOf(printed.file)};
    std::size_t from = 0;
    for (const Mention &mention : printed.mentions) {
      const std::string_view name = printed.nameOf(mention);
      const std::optional<trace::Numbered> thing = addOperand(result, mention, name);
      if (thing && isNumber(name)) {
        result.text.append(printed.text, from, mention.at - from) += trace::NumberHole;
        result.holes.push_back(*thing);
        from = mention.at + mention.size;
      }
    }
    result.text.append(printed.text, from);
    return result;
  }

  std::uint32_t highestRegister = 0;

private:
  trace::PhysicalRegister physical(const std::string &name) {
    const trace::PhysicalRegister reg = history_.registers_.numberOf(name);
    highestRegister = std::max<std::uint32_t>(highestRegister, reg);
    return reg;
  }

  /// Gives the block or the instruction that is named, if one is.
  std::optional<trace::Numbered> addOperand(trace::Instruction &result, const Mention &mention,
                                            std::string_view name) {
    if (mention.kind == Mention::Kind::Register) {
      if (const auto number = numberAt<std::int32_t>(name))
        result.operands.push_back(
            {OperandKind::VirtualRegister, *number,
             static_cast<std::uint8_t>(mention.defines ? trace::Operand::Def : 0)});
    } else if (mention.kind == Mention::Kind::Physical) {
      if (name != "noreg" && history_.registers_.hasRoomFor(std::string(name)))
        result.operands.push_back(
            {OperandKind::PhysicalRegister, physical(std::string(name)),
             static_cast<std::uint8_t>(mention.defines ? trace::Operand::Def : 0)});
    } else if (const auto block = blocks_.find(name);
               block != blocks_.end() && mention.kind == Mention::Kind::Block) {
      result.operands.push_back({OperandKind::Block, block->second.index()});
      return block->second;
    } else if (const auto value = values_.find(name);
               value != values_.end() && mention.kind == Mention::Kind::Value) {
      if (!mention.defines)
        result.operands.push_back({OperandKind::Instruction, value->second.index()});
      return value->second;
    } else if (const auto argument = arguments_.find(name); argument != arguments_.end()) {
      result.operands.push_back({.kind = OperandKind::Argument,
                                 .value = argument->second,
                                 .text = trace::Name("%" + std::string(name))});
    }
    return std::nullopt;
  }

  FunctionHistory &history_;
  const PrintedFunction &function_;
  std::unordered_map<std::string_view, BlockId> blocks_;
  std::unordered_map<std::string_view, InstructionId> values_;
  std::unordered_map<std::string_view, std::int64_t> arguments_;
};

trace::ScopeId FunctionHistory::scopeOf(const std::string &file) {
  const auto [entry, isNew] = scopes_.try_emplace(file, scopes_.size());
  if (isNew)
    writer_.add(id_, trace::Scope{.file = file});
  return entry->second;
}

std::optional<trace::CodeDelta> FunctionHistory::advance(PrintedFunction next) {
  if (next == latest_)
    return std::nullopt;
  if (next.level != latest_.level) { // The IR stays as it last was.
    latest_ = {.level = next.level};
    blocks_.clear();
  }
  const Matching matching = match(latest_, next);
  std::vector<BlockId> blocks;
  std::vector<InstructionId> ids;
  std::set<BlockId> gone(blocks_.begin(), blocks_.end());
  for (const std::uint32_t former : matching.blocks)
    gone.erase(
        blocks.emplace_back(former == Matching::New ? BlockId(blockCount_++) : blocks_[former]));
  ids.reserve(matching.instructions.size());
  for (const std::uint32_t former : matching.instructions)
    ids.push_back(former == Matching::New ? InstructionId(instructionCount_++)
                                          : instructions_[former].id);

  edits::Observation seen{
      .level = next.level, .layout = blocks, .erased = {gone.begin(), gone.end()}};
  Describer describer(*this, next, blocks, ids);
  std::vector<trace::Instruction> instructions;
  for (std::size_t place = 0; place < blocks.size(); ++place) {
    const PrintedBlock &block = next.blocks[place];
    std::vector<InstructionId> code;
    for (const PrintedInstruction &printed : block.code) {
      const std::uint32_t former = matching.instructions[instructions.size()];
      instructions.push_back(
          describer.describe(printed, code.emplace_back(ids[instructions.size()])));
      if (former == Matching::New || instructions.back() != instructions_[former])
        seen.instructions.push_back(instructions.back());
    }
    seen.blocks.push_back(
        {blocks[place], describer.describe(block, blocks[place]),
         next.level == trace::Level::Machine ? numberAt<std::int32_t>(block.name) : std::nullopt,
         std::move(code)});
  }
  if (next.level == trace::Level::Machine &&
      (!subtarget_ || describer.highestRegister > registersKnown_)) {
    subtarget_ = registers_.subtarget();
    registersKnown_ = describer.highestRegister;
  }
  seen.facts = {.unnamedArguments =
                    static_cast<std::uint32_t>(std::ranges::count_if(next.arguments, isNumber)),
                .subtarget = subtarget_,
                .ssa = next.ssa};

  trace::CodeDelta delta = mirror_.takeWhole(std::move(seen));
  latest_ = std::move(next);
  blocks_ = std::move(blocks);
  instructions_ = std::move(instructions);
  return delta.empty() ? std::nullopt : std::optional(std::move(delta));
}

} // namespace cglens::logs
