#include "engine/record/emission/line_tables.h"

#include "engine/record/driver/bad_input.h"
#include "engine/record/emission/printed_line.h"

#include <llvm/ADT/StringExtras.h>

namespace cglens::record {
namespace {

using Kind = trace::Assembly::Kind;

struct Frame {
  llvm::StringRef file;
  std::uint32_t line = 0;
};

/// The comment of a .loc is "a.h:1:29 @[ a.c:3:8 ]". Gives its frames, innermost first.
std::vector<Frame> framesOf(llvm::StringRef comment, llvm::StringRef commentMark) {
  std::vector<Frame> frames;
  for (llvm::StringRef part : llvm::split(comment.ltrim().substr(commentMark.size()), " @[ ")) {
    part = part.ltrim().rtrim(" ]");
    const auto [rest, last] = part.rsplit(':');
    const auto [file, line] = rest.rsplit(':');
    Frame &frame = frames.emplace_back(Frame{file});
    if (line.getAsInteger(10, frame.line)) { // It has no column.
      frame.file = rest;
      last.getAsInteger(10, frame.line);
    }
  }
  return frames;
}

/// A function's instructions and the labels that they name, less what debug info alone changes:
/// the numbers of temporary labels.
class Essence {
public:
  void add(llvm::StringRef code, Kind kind) {
    if (kind == Kind::Instruction)
      addWords(code, named_);
    if (kind != Kind::Directive)
      lines_.emplace_back(code, kind);
  }

  std::string text() const {
    std::string text;
    llvm::StringMap<std::size_t> numbers;
    for (auto [rest, kind] : lines_) {
      if (kind == Kind::Label && !named_.contains(rest.drop_back()))
        continue;
      while (!rest.empty())
        if (rest.consume_front("tmp")) {
          const llvm::StringRef number = rest.take_while(llvm::isDigit);
          text += "tmp" + std::to_string(numbers.try_emplace(number, numbers.size()).first->second);
          rest = rest.drop_front(number.size());
        } else {
          if (!llvm::isSpace(rest.front()))
            text += rest.front();
          rest = rest.drop_front();
        }
      text += '\n';
    }
    return text;
  }

private:
  std::vector<std::pair<llvm::StringRef, Kind>> lines_;
  llvm::StringSet<> named_;
};

/// `text` begins after the function's label.
trace::LineTable tableOf(const std::vector<Printout::Line> &own, llvm::StringRef text,
                         llvm::StringRef commentMark) {
  Essence ours;
  std::vector<trace::InstructionId> instructions;
  for (const Printout::Line &line : llvm::drop_begin(own)) {
    ours.add(line.assembly.text, line.assembly.kind);
    if (line.assembly.kind == Kind::Instruction)
      instructions.push_back(line.assembly.instruction);
  }

  Essence theirs;
  std::vector<std::vector<Frame>> frames;
  std::vector<Frame> current;
  trace::LineTable table;
  for (const llvm::StringRef whole : llvm::split(text, '\n')) {
    const std::optional<PrintedLine> line = readLine(whole, commentMark);
    if (!line)
      continue;
    if (line->kind == Kind::Label && line->code.ltrim(".L$_").starts_with("func_end"))
      break;
    if (line->firstWord() == ".loc")
      current = framesOf(line->comment, commentMark);
    if (table.file.empty() && !current.empty())
      table.file = current.back().file;
    theirs.add(line->code, line->kind);
    if (line->kind == Kind::Instruction)
      frames.push_back(current);
  }

  table.sameCode = ours.text() == theirs.text();
  if (table.sameCode)
    for (const auto &[instruction, stack] : llvm::zip(instructions, frames))
      if (const auto frame = std::ranges::find(stack, llvm::StringRef(table.file), &Frame::file);
          instruction && frame != stack.end() && frame->line != 0 &&
          (table.lines.empty() || table.lines.back().instruction != instruction))
        table.lines.push_back({instruction, frame->line});
  return table;
}

} // namespace

void LineTables::write(WriterThread &writer, llvm::StringRef commentMark) const {
  if (functions_.empty())
    return;
  std::string text;
  try {
    text = withLines_.finish();
  } catch (const BadInput &) {
    return; // The run is whole without them.
  }
  llvm::StringMap<llvm::StringRef> afterLabel;
  for (llvm::StringRef rest = text; !rest.empty();) {
    const auto [whole, next] = rest.split('\n');
    if (const auto line = readLine(whole, commentMark); line && line->kind == Kind::Label)
      afterLabel.try_emplace(line->code, next);
    rest = next;
  }
  for (const auto &[function, lines] : functions_) {
    const auto label = std::ranges::find(
        lines, Kind::Label, [](const Printout::Line &line) { return line.assembly.kind; });
    if (label != lines.end() && afterLabel.contains(label->assembly.text))
      writer.add(function, tableOf({label, lines.end()}, afterLabel.lookup(label->assembly.text),
                                   commentMark));
  }
}

} // namespace cglens::record
