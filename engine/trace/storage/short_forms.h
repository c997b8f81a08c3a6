// On disk, a version leaves out what the versions before it already say:
//
// - An instruction with no opcode has that of its former version, and its location, class and
//   origin. One that `repeats` another is that one's first version, but for its id and origin.
// - In an instruction's text, a RegisterHole stands for each virtual register among its operands,
//   in their order.
// - With `kept`, its text and operands are only the parts that are new, and its behaviour may be
//   that of its former version.
// - A node with no opcode is its former version with other operands.
// - A node whose location is Borrowed has that of its IR instruction, and an instruction that of
//   the node that it was emitted from.
//
// The recorder writes the forms that spare it work, and the Shortener the rest.
#pragma once

#include "engine/trace/records.h"

namespace cglens::trace {

/// No real location has a line but no scope.
inline constexpr Location Borrowed{.line = 1};

/// Takes the steps of one function, in order.
class Shortener {
public:
  void shorten(Step &step);
  /// Takes what it needs from the step that it last shortened, once that has been packed.
  void remember(Step &step);

private:
  struct Former {
    std::string text;
    std::vector<Operand> operands;
    Behaviour behaviour;
    bool known = false;
  };

  void shorten(Instruction &version);
  void shorten(Node &version);

  std::vector<Former> formers_;
  std::vector<Location> instructionLocations_;
  std::vector<Location> nodeLocations_;
};

/// Makes every version whole, but for the registers in its text. Each throws TraceError.
void fillInShortForms(FunctionTrace &function);
/// Does the rest, and writes nothing but the instructions' texts.
void fillInTexts(FunctionTrace &function);

} // namespace cglens::trace
