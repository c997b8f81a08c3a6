#include "engine/record/emission/printed_line.h"

#include <llvm/ADT/StringExtras.h>

namespace cglens::record {

using LineKind = trace::Assembly::Kind;

llvm::StringRef PrintedLine::firstWord() const { return code.ltrim().take_until(llvm::isSpace); }

bool PrintedLine::isDebugOrUnwindInfo() const {
  const llvm::StringRef word = firstWord();
  return kind == LineKind::Directive &&
         (word == ".loc" || word == ".file" || word.starts_with(".cfi_") ||
          word.starts_with(".cv_") || word.starts_with(".seh_"));
}

std::optional<PrintedLine> readLine(llvm::StringRef line, llvm::StringRef commentMark) {
  const llvm::StringRef trimmed = line.ltrim();
  // The assembler takes the last three for comments on every target.
  if (trimmed.empty() ||
      llvm::any_of(std::array<llvm::StringRef, 4>{commentMark, "#", "//", "/*"},
                   [&](llvm::StringRef start) { return trimmed.starts_with(start); }))
    return std::nullopt;
  // The printer sets a comment's mark between spaces. Elsewhere it may be part of an operand.
  std::size_t mark = line.find(commentMark);
  while (
      mark != llvm::StringRef::npos &&
      !(llvm::isSpace(line[mark - 1]) && line.substr(mark + commentMark.size()).starts_with(" ")))
    mark = line.find(commentMark, mark + 1);
  const llvm::StringRef code = line.take_front(mark).rtrim();
  return PrintedLine{code, line.drop_front(code.size()),
                     code.ends_with(":") && trimmed.size() == line.size() ? LineKind::Label
                     : llvm::StringRef(".{}").contains(trimmed.front()) ||
                             trimmed.size() == line.size()
                         ? LineKind::Directive
                         : LineKind::Instruction};
}

void addWords(llvm::StringRef code, llvm::StringSet<> &words) {
  const auto isPart = [](char letter) {
    return llvm::isAlnum(letter) || letter == '_' || letter == '.' || letter == '$';
  };
  while (!(code = code.drop_until(isPart)).empty()) {
    const llvm::StringRef word = code.take_while(isPart);
    code = code.drop_front(word.size());
    words.insert(word);
    if (word.starts_with("$")) // On x86 that marks an immediate.
      words.insert(word.drop_front());
  }
}

} // namespace cglens::record
