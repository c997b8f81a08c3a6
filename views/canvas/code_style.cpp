#include "views/canvas/code_style.h"

#include "views/canvas/terse_text.h"

#include <QHash>

namespace cglens::views {

using analysis::Value;

struct CodeStyle::RegisterNames {
  struct Entry {
    std::uint32_t number = 0;
    QString shown;
  };

  explicit RegisterNames(const replay::Timeline &timeline) {
    const trace::Subtarget *subtarget = timeline.subtarget(timeline.stateAfter(timeline.last()));
    for (std::uint32_t reg = 1; subtarget != nullptr && reg < subtarget->registers.size(); ++reg) {
      const trace::Register &one = subtarget->registers[reg];
      const QString name = qt(one.name).toLower();
      byLlvmName["$" + name] = {reg, one.assemblyName.empty() ? name : qt(one.assemblyName)};
    }
    byLlvmName["$noreg"] = {0, "_"};
  }

  QHash<QString, Entry> byLlvmName;
};

CodeStyle::CodeStyle(const replay::Cursor &cursor, bool fullPrint)
    : cursor_(cursor),
      registers_(fullPrint ? nullptr : &cursor.timeline().derived<RegisterNames>()) {}

QString CodeStyle::registerName(const QString &llvmName) const {
  return registers_ != nullptr ? registers_->byLlvmName.value(llvmName, {0, llvmName}).shown
                               : llvmName;
}

QString CodeStyle::named(const QString &text, const Line &line,
                         std::vector<Accent> &accents) const {
  constexpr qsizetype LongestName = 12;
  const auto *id = line.thing ? std::get_if<trace::InstructionId>(&*line.thing) : nullptr;
  const std::vector<trace::Variable> &variables = cursor_.timeline().function().variables;
  const bool naming = id != nullptr && line.tone == Tone::Code && !variables.empty();
  if (naming && !variables_)
    variables_.emplace(cursor_.timeline(), cursor_.state());
  const qsizetype assignment = text.indexOf(" = ");

  QString result;
  result.reserve(text.size());
  bool quoted = false;
  for (qsizetype at = 0, end = 1; at < text.size(); at = end++) {
    quoted = quoted != (text[at] == '"');
    if (quoted || (text[at] != '$' && text[at] != '%') ||
        (at > 0 && text[at - 1].isLetterOrNumber())) {
      result += text[at];
      continue;
    }
    while (end < text.size() && (text[end].isLetterOrNumber() || text[end] == '_'))
      ++end;
    const QString word = text.mid(at, end - at);
    bool isVirtual = false;
    Value reg{Value::Kind::Virtual, word.mid(1).toUInt(&isVirtual)};
    const auto physical = registers_->byLlvmName.constFind(word);
    if (physical != registers_->byLlvmName.cend()) {
      reg = {Value::Kind::Physical, physical->number};
      if (reg.number != 0)
        accents.push_back({result.size(), result.size() + physical->shown.size(), Ink::Register});
    }
    result += reg.kind == Value::Kind::Physical ? physical->shown : word;
    // An implicit operand may be read or written, and a part of a register is not the variable.
    const bool whole = (reg.kind == Value::Kind::Physical || (isVirtual && word[0] == '%')) &&
                       QStringView(text).mid(end, 1) != u"." &&
                       !QStringView(text).left(at).contains(u"implicit");
    if (const trace::VariableId variable = naming && whole && variables_
                                               ? variables_->in(*id, reg, at < assignment)
                                               : trace::VariableId()) {
      const QString name = qt(variables[variable.index()].name);
      const qsizetype start = result.size();
      result += "‹" + (name.size() > LongestName ? name.left(LongestName - 1) + "…" : name) + "›";
      accents.push_back({start, result.size(), Ink::Variable});
    }
  }
  return result;
}

void CodeStyle::apply(Line &line) const {
  if (registers_ == nullptr)
    return;
  line.whole = tooltipOf(line);
  const bool machine = cursor_.state().level == trace::Level::Machine;
  makeTerse(line.text, line.former, line.opcode, machine);
  if (machine)
    nameRegisters(line);
}

void CodeStyle::nameRegisters(Line &line) const {
  if (registers_ == nullptr)
    return;
  line.whole = tooltipOf(line);
  std::vector<Accent> unused;
  const QString former = named(line.former, line, unused);
  // Two of LLVM's registers may have one name in assembly.
  if (const QString text = named(line.text, line, line.accents); text != former)
    std::tie(line.text, line.former) = std::pair(text, former);
  else
    line.accents.clear();
}

} // namespace cglens::views
