#include "engine/trace/storage/short_forms.h"

#include "engine/trace/storage/allowance.h"
#include "engine/trace/storage/damage.h"
#include "engine/trace/storage/footprint.h"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <ranges>
#include <span>
#include <utility>

namespace cglens::trace {
namespace {

constexpr std::size_t MostKeptOperands = 32;

std::span<Instruction> instructionsOf(Step &step) {
  return step.code ? std::span(step.code->instructions) : std::span<Instruction>();
}

std::span<Node> nodesOf(Step &step) {
  return step.dag ? std::span(step.dag->nodes) : std::span<Node>();
}

/// The place of a thing that is known, or is the next one. Null for any other.
template <class T> T *placeIn(std::vector<T> &list, std::size_t index) {
  if (index == list.size())
    list.emplace_back();
  return index < list.size() ? &list[index] : nullptr;
}

void borrow(Location &location, const std::vector<Location> &lenders, std::size_t lender) {
  if (location.scope && lender < lenders.size() && lenders[lender] == location)
    location = Borrowed;
}

void cutRegisters(Instruction &version) {
  std::size_t at = 0;
  for (const Operand &operand : version.operands) {
    if (operand.kind != OperandKind::VirtualRegister)
      continue;
    const fmt::format_int digits(operand.value);
    do {
      at = version.text.find('%', at);
      if (at++ == std::string::npos)
        return;
    } while (!std::string_view(version.text).substr(at).starts_with(digits.c_str()));
    version.text[at - 1] = RegisterHole;
    version.text.erase(at, digits.size());
  }
}

/// Leaves the new part in `text`, and all of it in `former`.
void keepEnds(std::string &text, std::string &former, Kept &kept) {
  const auto [head, formerHead] = std::ranges::mismatch(text, former);
  const auto [tail, formerTail] =
      std::mismatch(text.rbegin(), std::make_reverse_iterator(head), former.rbegin(),
                    std::make_reverse_iterator(formerHead));
  kept.head = static_cast<std::uint32_t>(head - text.begin());
  kept.tail = static_cast<std::uint32_t>(tail - text.rbegin());
  former.replace(formerHead, formerTail.base(), head, tail.base());
  text.resize(text.size() - kept.tail);
  text.erase(0, kept.head);
}

/// Likewise.
void keepOperands(std::vector<Operand> &operands, std::vector<Operand> &former, Kept &kept) {
  const std::size_t comparable = std::min(former.size(), MostKeptOperands);
  former.resize(operands.size());
  std::size_t left = 0;
  for (std::size_t index = 0; index < operands.size(); ++index)
    if (index < comparable && operands[index] == former[index])
      kept.operands |= 1U << index;
    else
      operands[left++] = former[index] = operands[index];
  operands.resize(left);
}

void fillInKept(Instruction &version, const Instruction &former, Kept kept) {
  require(std::size_t{kept.head} + kept.tail <= former.text.size() &&
              std::uint64_t{kept.operands} >> std::min(former.operands.size(), MostKeptOperands) ==
                  0,
          "an instruction keeps more than it had");
  version.text.reserve(version.text.size() + kept.head + kept.tail);
  version.text.insert(0, former.text, 0, kept.head);
  version.text.append(former.text, former.text.size() - kept.tail);
  version.operands.reserve(version.operands.size() + std::popcount(kept.operands));
  for (std::uint32_t left = kept.operands; left != 0; left &= left - 1) {
    const int index = std::countr_zero(left);
    require(index <= std::ssize(version.operands), "an instruction lacks an operand");
    version.operands.insert(version.operands.begin() + index, former.operands[index]);
  }
  if (kept.behaviour)
    version.behaviour = former.behaviour;
  Allowance::charge(heapOf(version));
}

void fillInRegisters(Instruction &version) {
  if (version.text.find(RegisterHole) == std::string::npos)
    return;
  fmt::memory_buffer whole;
  std::string_view rest = version.text;
  auto operand = version.operands.begin();
  for (std::size_t at = 0; (at = rest.find(RegisterHole)) != std::string::npos; ++operand) {
    operand = std::ranges::find(operand, version.operands.end(), OperandKind::VirtualRegister,
                                &Operand::kind);
    require(operand != version.operands.end(), "an instruction lacks a register");
    const fmt::format_int digits(operand->value);
    whole.append(rest.substr(0, at));
    whole.push_back('%');
    whole.append(std::string_view(digits.data(), digits.size()));
    rest.remove_prefix(at + 1);
  }
  whole.append(rest);
  version.text = fmt::to_string(whole);
}

/// Ids that are out of sequence are left for the validator to refuse.
class Filler {
public:
  void fillIn(Instruction &version) {
    const std::size_t index = version.id.index();
    const Instruction *former = index < latest_.size() ? latest_[index] : nullptr;
    if (version.location == Borrowed)
      version.location = locationIn(nodes_, version.emittedFrom.index());
    if (const Kept kept = std::exchange(version.kept, {}); kept != Kept{}) {
      require(former != nullptr, "a new instruction keeps what it never had");
      fillInKept(version, *former, kept);
    }
    if (version.repeats) {
      require(*version.repeats < firsts_.size(), "an instruction repeats one that is not made");
      Allowance::charge(heapOf(*firsts_[*version.repeats]));
      Instruction whole = *firsts_[*version.repeats];
      whole.id = version.id;
      whole.emittedFrom = version.emittedFrom;
      whole.clonedFrom = version.clonedFrom;
      version = std::move(whole);
    } else if (version.opcode.empty() && former != nullptr) {
      std::tie(version.opcode, version.location, version.schedClass, version.emittedFrom,
               version.clonedFrom) = std::tie(former->opcode, former->location, former->schedClass,
                                              former->emittedFrom, former->clonedFrom);
    }
    if (index == firsts_.size())
      firsts_.push_back(&version);
    if (const Instruction **place = placeIn(latest_, index))
      *place = &version;
  }

  void fillIn(Node &version) {
    const Node **place = placeIn(nodes_, version.id.index());
    if (place == nullptr)
      return;
    if (const Node *former = std::exchange(*place, &version);
        former != nullptr && version.opcode.empty()) {
      Allowance::charge(heapOf(former->types) + former->detail.size());
      std::vector<NodeResult> operands = std::move(version.operands);
      version = *former;
      version.operands = std::move(operands);
    } else if (version.location == Borrowed) {
      version.location = locationIn(latest_, version.irInstruction.index());
    }
  }

private:
  template <class T>
  static Location locationIn(const std::vector<const T *> &lenders, std::size_t lender) {
    require(lender < lenders.size(), "a location is borrowed from nothing");
    return lenders[lender]->location;
  }

  std::vector<const Instruction *> firsts_;
  std::vector<const Instruction *> latest_;
  std::vector<const Node *> nodes_;
};

} // namespace

void Shortener::shorten(Instruction &version) {
  const std::size_t index = version.id.index();
  if (Location *known = placeIn(instructionLocations_, index);
      known != nullptr && (!version.opcode.empty() || version.repeats))
    *known = version.repeats ? Location() : version.location;
  borrow(version.location, nodeLocations_, version.emittedFrom.index());
  cutRegisters(version);
  if (index >= formers_.size())
    return;
  Former &former = formers_[index];
  former.known = true;
  keepEnds(version.text, former.text, version.kept);
  keepOperands(version.operands, former.operands, version.kept);
  if (version.behaviour != former.behaviour)
    former.behaviour = version.behaviour;
  else
    version.kept.behaviour = std::exchange(version.behaviour, {}) != Behaviour();
}

void Shortener::shorten(Node &version) {
  if (Location *known = placeIn(nodeLocations_, version.id.index());
      known != nullptr && !version.opcode.empty())
    *known = version.location;
  borrow(version.location, instructionLocations_, version.irInstruction.index());
}

void Shortener::shorten(Step &step) {
  for (Instruction &version : instructionsOf(step))
    shorten(version);
  for (Node &version : nodesOf(step))
    shorten(version);
}

void Shortener::remember(Step &step) {
  // The input of every function is written before the first is compiled: too much to hold.
  if (step.as<event::Input>() != nullptr || !step.code)
    return;
  formers_.resize(instructionLocations_.size());
  // From the end, where the latest of an instruction's versions is.
  for (Instruction &version : step.code->instructions | std::views::reverse)
    if (const std::size_t index = version.id.index();
        index < formers_.size() && !formers_[index].known)
      formers_[index] = {std::move(version.text), std::move(version.operands),
                         std::move(version.behaviour), true};
}

void fillInShortForms(FunctionTrace &function) {
  Filler filler;
  for (Step &step : function.steps) {
    for (Instruction &version : instructionsOf(step))
      filler.fillIn(version);
    for (Node &version : nodesOf(step))
      filler.fillIn(version);
  }
}

void fillInTexts(FunctionTrace &function) {
  for (Step &step : function.steps)
    for (Instruction &version : instructionsOf(step))
      fillInRegisters(version);
}

} // namespace cglens::trace
