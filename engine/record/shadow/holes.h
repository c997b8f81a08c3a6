// Cuts the numbers that LLVM may change out of an instruction's text.
#pragma once

#include "engine/trace/code.h"

#include <llvm/ADT/StringRef.h>

namespace cglens::record {

/// Replaces each number that follows `prefix`, outside quotes, with a hole, if `resolve` says
/// which thing it is the number of.
template <class Resolve>
void cutHoles(trace::Instruction &instruction, llvm::StringRef prefix, Resolve resolve) {
  std::string text;
  text.reserve(instruction.text.size());
  bool quoted = false;
  for (llvm::StringRef rest = instruction.text; !rest.empty();) {
    if (quoted || !rest.consume_front(prefix)) {
      quoted ^= rest.front() == '"';
      text += rest.front();
      rest = rest.drop_front();
      continue;
    }
    text += prefix;
    llvm::StringRef after = rest;
    int number = 0;
    if (after.consumeInteger(10, number))
      continue;
    if (const std::optional<trace::Numbered> thing = resolve(number)) {
      text += trace::NumberHole;
      instruction.holes.push_back(*thing);
      rest = after;
    }
  }
  instruction.text = std::move(text);
}

} // namespace cglens::record
