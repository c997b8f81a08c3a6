#include "engine/analysis/compare/canonical_code.h"

#include "engine/replay/names.h"

#include <unordered_map>

namespace cglens::analysis {
namespace {

using Line = CanonicalCode::Line;
using trace::Instruction;

bool isDigit(char letter) { return letter >= '0' && letter <= '9'; }

class Numberer {
public:
  Numberer(const replay::State &state, Leniency leniency)
      : machine_(state.level == trace::Level::Machine), leniency_(leniency) {}

  std::uint32_t numberOf(std::string_view name) {
    return numbers_.try_emplace(std::string(name), numbers_.size()).first->second;
  }

  void read(std::string_view text, Line &line) {
    // What IR attaches to an instruction is metadata, which debug info adds to.
    if (!machine_ && !text.starts_with('#'))
      text = text.substr(0, text.find(", !"));
    while (!text.empty()) {
      const std::size_t length = tokenLength(text);
      const std::string_view token = text.substr(0, length);
      text.remove_prefix(length);
      if (token.starts_with('%')) {
        name(token, line);
      } else if (token == "debug-instr-number") {
        line.shape.erase(line.shape.find_last_not_of(", ") + 1);
        text.remove_prefix(std::min(text.size(), text.find_first_not_of(" 0123456789")));
        line.shape += text.empty() ? "" : " ";
      } else if (leniency_.liveness &&
                 (token == "killed" || token == "dead" || token == "renamable")) {
        text.remove_prefix(text.empty() ? 0 : 1);
      } else {
        const bool numbered =
            token.size() > 1 && (token[0] == '!' || token[0] == '#') && isDigit(token[1]);
        line.shape += numbered ? token.substr(0, 1) : token;
      }
    }
  }

private:
  static std::size_t tokenLength(std::string_view text) {
    const auto isPart = [](char letter) {
      return std::isalnum(static_cast<unsigned char>(letter)) != 0 || letter == '_' ||
             letter == '.' || letter == '-';
    };
    if (!isPart(text[0]) && text[0] != '%' && text[0] != '!' && text[0] != '#')
      return 1;
    return static_cast<std::size_t>(std::find_if_not(text.begin() + 1, text.end(), isPart) -
                                    text.begin());
  }

  void name(std::string_view token, Line &line) {
    if (machine_ && token.starts_with("%ir")) {
      line.shape += "%ir";
      return;
    }
    // In machine code, what follows a number is a subregister, or an IR name.
    const std::size_t digits =
        machine_ ? std::min(token.find_first_of("0123456789"), token.size()) : 1;
    const std::size_t end =
        machine_ ? std::min(token.find('.', digits), token.size()) : token.size();
    const bool counted = digits < token.size() && (digits == 1 || token[digits - 1] == '.');
    line.shape += counted ? token.substr(0, digits) : token;
    if (counted)
      line.names.push_back(numberOf(token.substr(0, end)));
    if (counted && digits == 1)
      line.shape += token.substr(end);
  }

  bool machine_;
  Leniency leniency_;
  std::unordered_map<std::string, std::uint32_t> numbers_;
};

} // namespace

CanonicalCode::CanonicalCode(const replay::Timeline &timeline, const replay::State &state,
                             Leniency leniency) {
  const replay::Names names(state, timeline.subtarget(state));
  Numberer numberer(state, leniency);
  const auto numberOf = [&](trace::BlockId block) {
    const std::string name = names.block(block);
    return numberer.numberOf(name.starts_with('%') ? name : "%" + name);
  };
  const std::vector<trace::BlockId> blocks = state.presentBlocks();
  for (const trace::BlockId block : blocks)
    numberOf(block);
  for (const trace::BlockId block : blocks) {
    const trace::Block &header = *state[block].header;
    Line head{"block " + names.liveIns(header), {}, block};
    for (const trace::Successor &successor : header.successors) {
      head.shape +=
          successor.probability ? " " + replay::percentage(*successor.probability) : " edge";
      head.names.push_back(numberOf(successor.block));
    }
    lines_.push_back(std::move(head));
    for (const trace::InstructionId id : state[block].code)
      if (!leniency.debug ||
          !(state[id].is(Instruction::Debug) || state[id].opcode == "CFI_INSTRUCTION"))
        numberer.read(names.text(id), lines_.emplace_back(Line{.block = block, .instruction = id}));
  }
}

std::vector<const Line *> CanonicalCode::linesNotIn(const CanonicalCode &other) const {
  const auto [first, otherFirst] =
      std::ranges::mismatch(lines_, other.lines_, {}, &Line::shape, &Line::shape);
  const auto [last, otherLast] =
      std::mismatch(lines_.rbegin(), std::reverse_iterator(first), other.lines_.rbegin(),
                    std::reverse_iterator(otherFirst), [](const Line &one, const Line &another) {
                      return one.shape == another.shape;
                    });
  std::unordered_map<std::string_view, int> spare;
  std::for_each(otherFirst, otherLast.base(), [&](const Line &line) { ++spare[line.shape]; });
  std::vector<const Line *> missing;
  for (auto line = first; line != last.base(); ++line)
    if (--spare[line->shape] < 0)
      missing.push_back(&*line);
  if (!missing.empty() || lines_.size() != other.lines_.size())
    return missing;
  for (std::size_t index = 0; index < lines_.size(); ++index)
    if (first != lines_.end() ? lines_[index].shape != other.lines_[index].shape
                              : lines_[index] != other.lines_[index])
      missing.push_back(&lines_[index]);
  return missing;
}

} // namespace cglens::analysis
