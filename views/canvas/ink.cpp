#include "views/canvas/ink.h"

#include <QRegularExpression>

namespace cglens::views {
namespace {

/// Each group of a pattern is one ink, in the order of the enum.
const QRegularExpression &codeTokens() {
  static const QRegularExpression Pattern(
      R"((%bb\.[\d?]+|(?<=label )%[\w.$-]+))"                                      // Block.
      R"(|(\$\w+|%[\w.$-]+|\bt\d+\b))"                                             // Register.
      R"(|([@&][\w.$-]+|!"[^"]*"))"                                                // Symbol.
      R"(|((?<![\w.])-?\d[\w.+]*))"                                                // Number.
      R"(|( :: .*| ; .*|<regmask[^>]*>?|\(tied-def \d+\)|(?<=\w):[a-z_]\w*|!\w+|)" // Aside.
      R"(\b(?:implicit-def|implicit|killed|renamable|dead|undef|early-clobber|internal|)"
      R"(frame-setup|frame-destroy|debug-instr-number|nsw|nuw|align)\b))");
  return Pattern;
}

const QRegularExpression &assemblyTokens() {
  static const QRegularExpression Pattern(R"(((?<![\w.])(?:\.L|L|\$L__|\$)BB\d+_\d+))" // Block.
                                          R"(|((?!)))" // The scene knows the registers.
                                          R"(|((?<![\w.])\.?L[A-Z][\w.$]*|\.L[\w.$]+))" // Symbol.
                                          R"(|((?<![\w.%])[#$]?-?\d[\w.]*))");          // Number.
  return Pattern;
}

const QRegularExpression &sourceTokens() {
  static const QRegularExpression Pattern(
      R"((^\s*#\s*\w+))"
      R"(|(\b(?:void|bool|char|short|int|long|float|double|signed|unsigned|auto|\w+_t)\b))"
      R"(|("(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)+'))"
      R"(|((?<![\w.])\d[\w.']*))"
      R"(|(//.*|/\*.*?(?:\*/|$)))"
      R"(|(\b(?:if|else|for|while|do|switch|case|default|break|continue|goto|return|sizeof|static|)"
      R"(const|constexpr|volatile|inline|extern|struct|union|enum|class|typedef|template|typename|)"
      R"(namespace|using|new|delete|try|catch|throw)\b))");
  return Pattern;
}

} // namespace

std::vector<Accent> accentsOf(const QString &text, Tone tone) {
  if (tone == Tone::Faint || tone == Tone::Strong)
    return {{0, text.size(), tone == Tone::Faint ? Ink::Aside : Ink::Keyword}};
  if (tone == Tone::Plain)
    return {};
  const QRegularExpression &tokens = tone == Tone::Code       ? codeTokens()
                                     : tone == Tone::Assembly ? assemblyTokens()
                                                              : sourceTokens();
  std::vector<Accent> accents;
  for (const QRegularExpressionMatch &match : tokens.globalMatch(text))
    accents.push_back(
        {match.capturedStart(), match.capturedEnd(), static_cast<Ink>(match.lastCapturedIndex())});
  return accents;
}

QColor colourOf(Ink ink, const Theme &theme) {
  const std::array colours{theme.text, theme.amber, theme.teal, theme.pink,
                           theme.blue, theme.dim,   theme.text, theme.violet};
  return colours.at(static_cast<std::size_t>(ink));
}

} // namespace cglens::views
