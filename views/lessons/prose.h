// The words of a lesson, in the pieces that a window or a page sets differently.
#pragma once

#include <QString>

#include <vector>

namespace cglens::views {

struct Phrase {
  QString text;
  bool isCode = false; ///< It stood between backquotes.
  QString meaning;     ///< Of a term, the first time that the text has it.
};
using Paragraph = std::vector<Phrase>;

/// An empty line divides paragraphs.
std::vector<Paragraph> paragraphsOf(const QString &prose);

} // namespace cglens::views
