#include "targets/amdgpu/waits.h"

#include "engine/analysis/cfg/flow_graph.h"
#include "engine/analysis/narration/wording.h"
#include "engine/analysis/registers/live_range.h"
#include "engine/analysis/scheduling/narrate_waits.h"
#include "targets/amdgpu/counters.h"

#include <fmt/format.h>

namespace cglens::targets {
namespace {

using fmt::format;
using trace::Instruction;
using trace::InstructionId;
using trace::Operand;
using trace::event::WaitInsert;

bool isWait(const Instruction &instruction) { return instruction.opcode.starts_with("S_WAIT"); }

/// The pass goes round a loop more than once, and gives the waits that earlier passes asked for
/// their counts as it meets them. Only at its end do they all stand as they will.
replay::State settledState(const replay::Cursor &cursor, InstructionId wait) {
  replay::State settled = cursor.timeline().stateAfter(cursor.timeline().outermost(cursor.index()));
  return settled.has(wait) ? settled : cursor.state();
}

class Wait {
public:
  Wait(const replay::Cursor &cursor, InstructionId id)
      : cursor_(cursor), state_(settledState(cursor, id)),
        subtarget_(*cursor.timeline().subtarget(state_)), flow_(state_),
        block_(state_.blockOf(id)) {
    const std::vector<InstructionId> &code = state_[block_].code;
    place_ = static_cast<std::size_t>(std::ranges::find(code, id) - code.begin());
    for (std::size_t next = place_; next < code.size() && held_ == nullptr; ++next)
      if (const Instruction &one = state_[code[next]]; !isWait(one) && !one.is(Instruction::Meta))
        held_ = &one;
  }

  /// The instruction that waits, if the block has one left.
  const Instruction *held() const { return held_; }
  bool opensFunction() const {
    return place_ == 0 && block_ == state_.layout(trace::Level::Machine).front();
  }

  /// The latest first. Before a wait for `n`, only the last `n` can still be in flight.
  std::vector<const Instruction *> inFlight(std::string_view counter) const {
    struct Path {
      trace::BlockId block;
      std::size_t place = 0;
      std::size_t room = SIZE_MAX;
    };
    std::vector<const Instruction *> found;
    std::map<trace::BlockId, std::size_t> entered; // With the most room that any path has had.
    std::vector<Path> paths{{block_, place_}};
    for (std::size_t next = 0; next < paths.size(); ++next) {
      auto [block, place, room] = paths[next];
      while (place > 0 && room > 0) {
        const Instruction &one = state_[state_[block].code[--place]];
        room = std::min(room, leftAfter(one, counter));
        if (room > 0 && isCountedBy(counter, one, subtarget_.cpu)) {
          --room;
          if (std::ranges::count(found, &one) == 0)
            found.push_back(&one);
        }
      }
      for (const trace::BlockId earlier : flow_.predecessors(block))
        if (room > entered[earlier])
          paths.push_back({earlier, state_[earlier].code.size(), entered[earlier] = room});
    }
    return found;
  }

  /// Empty unless an operand of the held instruction clashes with one of `operation`.
  std::string clash(const Instruction &operation, std::string_view counter) const {
    if (loadsIntoLds(operation) && held_->opcode.starts_with("DS_"))
      return format("{} uses LDS, which the load {} is still writing", held_->opcode,
                    operation.opcode);
    for (const Operand &theirs : operation.operands)
      for (const Operand &ours : held_->operands) {
        const auto one = analysis::valueOf(theirs);
        const auto other = analysis::valueOf(ours);
        if (!one || !other || theirs.is(Operand::Implicit) || !overlap(*one, *other, &subtarget_))
          continue;
        const std::string reg = nameOf(*other, state_, cursor_.names());
        const std::string_view noun = nounFor(operation);
        if (theirs.is(Operand::Def) &&
            (!guardsSources(counter) || !operation.is(Instruction::MayStore)))
          return format("{} {} {}, the result of the {} {}", held_->opcode,
                        reads(*other) ? "reads" : "overwrites", reg, noun, operation.opcode);
        if (guardsSources(counter) && !theirs.is(Operand::Def) && ours.is(Operand::Def) &&
            (counter != "expcnt" || !reg.starts_with("$s")))
          return format("{} overwrites {}, which the {} {} is still reading as its {}",
                        held_->opcode, reg, noun, operation.opcode,
                        noun == "export" ? "source" : "data");
      }
    return {};
  }

private:
  bool reads(analysis::Value value) const {
    return std::ranges::any_of(held_->operands, [&](const Operand &operand) {
      const auto one = analysis::valueOf(operand);
      return one && !operand.is(Operand::Def) && overlap(*one, value, &subtarget_);
    });
  }

  /// How many operations can be in flight once the instruction has run.
  std::size_t leftAfter(const Instruction &instruction, std::string_view counter) const {
    // A callee waits for all but its caller's stores, where those have a counter of their own.
    if (instruction.is(Instruction::Call) && counter != "vscnt" && counter != "storecnt")
      return 0;
    return waitsFor(counter, instruction, subtarget_.cpu).value_or(SIZE_MAX);
  }

  const replay::Cursor &cursor_;
  replay::State state_;
  const trace::Subtarget &subtarget_;
  analysis::FlowGraph flow_;
  trace::BlockId block_;
  std::size_t place_ = 0;
  const Instruction *held_ = nullptr;
};

std::string describe(const replay::Cursor &cursor, const std::vector<const Instruction *> &flight) {
  std::vector<std::string> names;
  for (auto at = flight.rbegin(); at != flight.rend(); ++at) {
    const Instruction &operation = **at;
    const auto result = operation.operands.empty() || !operation.operands[0].is(Operand::Def)
                            ? std::nullopt
                            : analysis::valueOf(operation.operands[0]);
    names.push_back(operation.opcode +
                    (result ? " into " + nameOf(*result, cursor.state(), cursor.names())
                     : loadsIntoLds(operation) ? " into LDS"
                                               : ""));
  }
  return names.empty() ? "none that this function issues"
                       : format("{}: {}", analysis::counted(names.size(), "operation"),
                                analysis::listed(names, 6));
}

std::string withoutOperand(const Wait &wait) {
  if (wait.opensFunction())
    return "A function cannot know what its caller left in flight.";
  if (wait.held() == nullptr)
    return "It ends its block.";
  if (wait.held()->is(Instruction::Return) || wait.held()->is(Instruction::Call))
    return format("{} leaves the function, with nothing in flight.", wait.held()->opcode);
  return format("No operand of {} is seen to force it.", wait.held()->opcode);
}

} // namespace

void explainWait(const replay::Cursor &cursor, analysis::Narration &told) {
  const auto *step = cursor.step().as<WaitInsert>();
  if (step == nullptr || !cursor.state().has(step->instruction) ||
      cursor.timeline().subtarget(cursor.state()) == nullptr)
    return;
  const Wait wait(cursor, step->instruction);
  std::vector<std::string> causes;
  for (const auto &[counter, count] : step->counts) {
    const std::vector<const Instruction *> flight = wait.inFlight(counter);
    if (!wait.opensFunction())
      told.details.push_back({"In flight on " + counter, describe(cursor, flight)});
    std::string cause;
    for (std::size_t index = 0; index < flight.size() && cause.empty() && wait.held() != nullptr;
         ++index)
      cause = wait.clash(*flight[index], counter);
    if (!cause.empty())
      causes.push_back(std::move(cause));
  }
  told.summary += " " + (causes.empty() ? withoutOperand(wait) : analysis::sequence(causes) + ".");
  told.background = "The hardware does not stall for memory. It counts the operations in flight, "
                    "and a wait holds the wave until no more than the given number are left.";
}

} // namespace cglens::targets
