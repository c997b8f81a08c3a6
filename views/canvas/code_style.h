// Makes LLVM's print of an instruction compact, unless the full print is asked for.
//
//   renamable $x10 = LD killed renamable $x2, 8 :: (load (s64) from %stack.0)
//   a0‹count› = LD sp, 8
//
// Flags, register classes, implicit operands and memory operands go, unless the step changed them.
// A register has the assembler's name for it, then that of the variable that it holds.
#pragma once

#include "engine/analysis/variables/register_variables.h"
#include "engine/replay/cursor.h"
#include "views/canvas/line.h"

namespace cglens::views {

class CodeStyle {
public:
  CodeStyle(const replay::Cursor &cursor, bool fullPrint);

  /// For an instruction, or a list of registers. Its tool tip keeps the full print.
  void apply(Line &line) const;
  /// Only that part of it, for a line of a DAG.
  void nameRegisters(Line &line) const;
  /// "sp" for "$x2". Any other text stays as it is.
  QString registerName(const QString &llvmName) const;

private:
  struct RegisterNames;
  /// Gives the text with its registers named, and adds an accent for each to `accents`.
  QString named(const QString &text, const Line &line, std::vector<Accent> &accents) const;

  const replay::Cursor &cursor_;
  const RegisterNames *registers_; ///< Null for the full print.
  mutable std::optional<analysis::RegisterVariables> variables_;
};

} // namespace cglens::views
