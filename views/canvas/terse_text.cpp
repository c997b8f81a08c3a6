#include "views/canvas/terse_text.h"

#include <QStringList>

#include <map>

namespace cglens::views {
namespace {

struct Kept {
  bool flags = false;
  bool classes = false;
  bool implicit = false;
  bool memory = false;
};

bool isWordPart(QChar letter) { return letter.isLetterOrNumber() || letter == '_'; }

/// A machine instruction, cut into the parts that may be left out.
class Parts {
public:
  Parts(QStringView text, const QString &opcode) {
    const qsizetype access = text.contains(u'"') && text.startsWith(u"INLINEASM")
                                 ? text.indexOf(u" :: ", text.lastIndexOf(u'"'))
                                 : text.indexOf(u" :: ");
    memory_ = access >= 0 ? text.mid(access) : QStringView();
    text.chop(memory_.size());
    // The former version may have another opcode, which is the first word in capitals.
    const qsizetype assignment = text.left(text.indexOf(u'"')).indexOf(u" = ");
    qsizetype end = assignment < 0 ? 0 : assignment + 3;
    for (bool found = false; !found && end < text.size();) {
      const QStringView word = text.mid(end + (text[end] == ' ' ? 1 : 0));
      const qsizetype length = word.contains(u' ') ? word.indexOf(u' ') : word.size();
      end = word.data() - text.data() + length;
      found = word.left(length) == opcode ||
              std::ranges::any_of(word.left(length), [](QChar letter) { return letter.isUpper(); });
    }
    head_ = text.left(end);
    split(text.mid(end));
  }

  QString join(Kept kept) const {
    QString text = stripped(head_, kept);
    const char *separator = " ";
    for (const QStringView operand : operands_)
      if (isImplicit(operand) ? kept.implicit : kept.flags || !isBookkeeping(operand))
        text += std::exchange(separator, ", ") + (operand.startsWith(u"<regmask") && !kept.flags
                                                      ? "<regmask>"
                                                      : stripped(operand, kept));
    return kept.memory ? text + memory_.toString() : text;
  }

  QString implicitOperands() const {
    QString text;
    for (const QStringView operand : operands_)
      if (isImplicit(operand))
        text += stripped(operand, {});
    return text;
  }

  QStringView memory() const { return memory_; }

  /// Some register of both has another class in this.
  bool changesClassFrom(const Parts &former) const {
    const auto before = former.classes();
    return std::ranges::any_of(classes(), [&](const auto &one) {
      const auto was = before.find(one.first);
      return was != before.end() && was->second != one.second;
    });
  }

private:
  static bool isImplicit(QStringView operand) {
    return operand.startsWith(u"implicit") || operand.startsWith(u"<regmask") ||
           operand.startsWith(u"CustomRegMask");
  }

  static bool isBookkeeping(QStringView operand) {
    return operand.startsWith(u"debug-instr-number") || operand.startsWith(u"!DIExpression()");
  }

  void split(QStringView text) {
    int depth = 0;
    bool quoted = false;
    qsizetype start = 0;
    for (qsizetype at = 0; at < text.size(); ++at) {
      const QChar letter = text[at];
      quoted = quoted != (letter == '"');
      depth += quoted                           ? 0
               : letter == '(' || letter == '<' ? 1
               : letter == ')' || letter == '>' ? -1
                                                : 0;
      if (letter == ',' && depth <= 0 && !quoted) {
        operands_ << text.mid(start, at - start).trimmed();
        start = at + 1;
      }
    }
    if (!text.mid(start).trimmed().isEmpty())
      operands_ << text.mid(start).trimmed();
  }

  /// The length of the ":gr32" that follows a virtual register at `at`, and where it begins.
  static std::pair<qsizetype, qsizetype> classAfter(QStringView text, qsizetype at) {
    if (text[at] != '%' || at + 1 == text.size() || !text[at + 1].isDigit())
      return {0, at};
    do
      ++at;
    while (at < text.size() && (isWordPart(text[at]) || text[at] == '.'));
    qsizetype end = at;
    if (end < text.size() && text[end] == ':')
      do
        ++end;
      while (end < text.size() && isWordPart(text[end]));
    return {end - at, at};
  }

  static QString stripped(QStringView text, Kept kept) {
    if (text.contains(u'"'))
      return text.toString();
    QString result;
    result.reserve(text.size());
    for (qsizetype at = 0; at < text.size();) {
      const QStringView rest = text.mid(at);
      const bool flag = !kept.flags && (at == 0 || text[at - 1] == ' ') &&
                        (rest.startsWith(u"killed ") || rest.startsWith(u"renamable "));
      if (flag) {
        at += rest.indexOf(u' ') + 1;
      } else if (!kept.flags && rest.startsWith(u"(tied-def ") && rest.contains(u')')) {
        at += rest.indexOf(u')') + 1;
      } else if (const auto [length, start] = classAfter(text, at); length > 0 && !kept.classes) {
        result += text.mid(at, start - at);
        at = start + length;
      } else {
        result += text[at++];
      }
    }
    return result;
  }

  std::map<QStringView, QStringView> classes() const {
    std::map<QStringView, QStringView> all;
    for (const QStringView part : operands_ + QList{head_})
      for (qsizetype at = 0; at < part.size(); ++at)
        if (const auto [length, start] = classAfter(part, at); length > 0)
          all[part.mid(at, start - at)] = part.mid(start, length);
    return all;
  }

  QStringView head_; ///< Up to and with the opcode.
  QList<QStringView> operands_;
  QStringView memory_;
};

QString withoutMetadata(const QString &text) {
  return text.startsWith('#') || text.contains("metadata ") ? text : text.left(text.indexOf(", !"));
}

} // namespace

void makeTerse(QString &text, QString &former, const QString &opcode, bool machine) {
  if (opcode.isEmpty())
    return;
  if (!machine) {
    if (withoutMetadata(text) != withoutMetadata(former))
      std::tie(text, former) = std::pair(withoutMetadata(text), withoutMetadata(former));
    return;
  }
  const Parts now(text, opcode);
  if (former.isEmpty()) {
    text = now.join({});
    return;
  }
  const Parts was(former, opcode);
  Kept kept{.classes = now.changesClassFrom(was),
            .implicit = now.implicitOperands() != was.implicitOperands(),
            .memory = now.memory() != was.memory()};
  for (bool Kept::*more : {&Kept::flags, &Kept::implicit, &Kept::classes})
    if (now.join(kept) == was.join(kept))
      kept.*more = true;
  std::tie(text, former) = std::pair(now.join(kept), was.join(kept));
}

} // namespace cglens::views
