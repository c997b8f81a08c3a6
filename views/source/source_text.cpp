#include "views/source/source_text.h"

#include "views/relatives.h"

#include "engine/trace/overloaded.h"
#include <QFile>
#include <QFileInfo>

namespace cglens::views {
namespace {

/// The text, or why there is none.
std::variant<std::string, QString> readFile(const QString &path) {
  constexpr qint64 Largest = qint64{16} << 20U;
  const QFileInfo info(path);
  QFile file(path);
  if (info.isFile() && info.size() <= Largest && file.open(QIODevice::ReadOnly))
    return QTextStream(file.read(info.size())).readAll().toStdString();
  return QString("Cannot show " + path + ": " +
                 (!info.exists()          ? "there is no such file"
                  : !info.isFile()        ? "it is not a plain file"
                  : info.size() > Largest ? "it is larger than 16 MiB"
                                          : file.errorString()) +
                 ".");
}

QString withoutTabs(QString line) {
  constexpr qsizetype Stop = 4;
  for (qsizetype at = 0; (at = line.indexOf('\t', at)) >= 0;)
    line.replace(at, 1, QString(Stop - at % Stop, ' '));
  return line;
}

bool endsInComment(std::string_view line, bool startsInOne) {
  constexpr std::size_t Absent = std::string_view::npos;
  const std::size_t opening = line.rfind("/*");
  const std::size_t closing = line.rfind("*/");
  if (opening == Absent)
    return closing == Absent && startsInOne;
  const std::string_view before = line.substr(0, opening);
  return (closing == Absent || opening > closing) && before.find("//") == Absent &&
         before.find('"') == Absent;
}

} // namespace

SourceText::SourceText(const replay::Timeline &timeline) : function_(timeline.function()) {
  const trace::Run &run = timeline.trace().run();
  name_ = QFileInfo(qt(run.path)).fileName();
  if (timeline.size() == 0 || timeline[0].as<trace::event::Input>() == nullptr)
    return; // It is the lab's.
  lines_ = analysis::debugLinesOf(timeline);
  const QString file = qt(lines_.file);
  std::optional<std::string> text;
  if (!file.isEmpty() && !(run.usesClang() && QFileInfo(file).fileName() == name_)) {
    auto read = readFile(file);
    if (auto *found = std::get_if<std::string>(&read)) {
      text = std::move(*found);
      name_ = QFileInfo(file).fileName();
      isInput_ = false;
    } else {
      caveat_ = std::get<QString>(read);
      lines_ = {};
    }
  }
  if (!text && run.language == trace::Language::Bitcode) {
    if (caveat_.isEmpty())
      caveat_ = "The input is bitcode without debug info, so it has no source to show.";
    return;
  }
  try {
    text = text ? std::move(text) : timeline.trace().input().contents;
  } catch (const trace::TraceError &error) {
    caveat_ = error.what();
    return;
  }
  if (isInput_ && !run.usesClang())
    lines_ = analysis::inputLinesOf(timeline, *text);
  if (file.isEmpty())
    caveat_ = qt(analysis::whyNoLines(timeline));
  colourLines();
  takeText(*text, isInput_ && !run.usesClang() ? Tone::Code : Tone::Source);
}

// Lines that lie next to each other get different colours.
void SourceText::colourLines() {
  constexpr std::array Colours{&Theme::blue,   &Theme::amber, &Theme::green,
                               &Theme::violet, &Theme::teal,  &Theme::pink};
  for (const trace::Assembly &one : function_.assembly)
    if (const std::uint32_t line = lines_.of(one.instruction))
      colours_[line] = nullptr;
  for (std::size_t rank = 0; auto &entry : colours_)
    entry.second = Colours.at(rank++ % Colours.size());
}

void SourceText::takeText(std::string_view text, Tone tone) {
  constexpr std::uint32_t Reach = 15'000;
  firstLine_ = std::max(lines_.start, Reach + 1) - Reach;
  const std::uint32_t last =
      std::max(lines_.start, colours_.empty() ? 0 : colours_.rbegin()->first) + Reach;
  tone_ = tone;
  bool inComment = false;
  for (std::uint32_t number = 1; !text.empty() && number <= last; ++number) {
    const std::string_view line = text.substr(0, text.find('\n'));
    text.remove_prefix(std::min(text.size(), line.size() + 1));
    if (number < firstLine_)
      continue;
    rows_.push_back({text_.size(), line.size(), inComment});
    text_ += line;
    if (tone == Tone::Source)
      inComment = endsInComment(line, inComment);
  }
  text_.shrink_to_fit();
}

Row SourceText::row(std::size_t index) const {
  const auto [start, length, inComment] = rows_[index];
  const std::string_view whole = std::string_view(text_).substr(start, length);
  const QString original = qt(whole).remove('\r');
  const SourceLine line = lineAt(index);
  Row row{.line = {withoutTabs(original), tone_, Mark::None, line},
          .gutter = QString::number(line.number),
          .wash = colourOf(line.number)};
  if (original != row.line.text)
    row.original = original;
  if (tone_ == Tone::Code && (whole.starts_with(';') || whole.starts_with("# ")))
    row.line.tone = Tone::Faint;
  if (const qsizetype closing = row.line.text.indexOf("*/"); inComment)
    row.line.accents = {{0, closing < 0 ? row.line.text.size() : closing + 2, Ink::Aside}};
  return row;
}

std::size_t SourceText::longestRow() const {
  return static_cast<std::size_t>(std::ranges::max_element(rows_, {}, &Extent::length) -
                                  rows_.begin());
}

std::optional<std::size_t> SourceText::rowOf(std::uint32_t line) const {
  return line >= firstLine_ && line - firstLine_ < rows_.size()
             ? std::optional<std::size_t>(line - firstLine_)
             : std::nullopt;
}

bool SourceText::isNamed(const std::string &file) const {
  return QFileInfo(qt(file)).fileName() == name_;
}

std::uint32_t SourceText::lineOf(const trace::Node &node) const {
  return function_.scopes.empty() || isInferred()
             ? lines_.of(node.irInstruction)
             : analysis::lineIn(lines_.file, node.location, function_);
}

std::uint32_t SourceText::lineOf(const Thing &thing, const replay::State &state) const {
  const auto ofNode = [&](trace::NodeId id) {
    const trace::Node *node = state.dag.find(id);
    return node != nullptr ? lineOf(*node) : 0;
  };
  return std::visit(Overloaded{[&](trace::InstructionId id) { return lineOf(id); }, ofNode,
                               [&](UnitId id) {
                                 const trace::Unit *unit = findUnit(state, id);
                                 return unit == nullptr       ? 0
                                        : unit->nodes.empty() ? lineOf(unit->instruction)
                                                              : ofNode(unit->nodes.back());
                               },
                               [&](trace::BlockId id) {
                                 if (state.has(id))
                                   for (const trace::InstructionId member : state[id].code)
                                     if (const std::uint32_t line = lineOf(member))
                                       return line;
                                 return std::uint32_t{0};
                               },
                               [&](trace::VariableId id) {
                                 const trace::Variable &variable = function_.variables[id.index()];
                                 return isInferred()
                                            ? 0
                                            : analysis::lineIn(lines_.file,
                                                               {variable.line, 0, variable.scope},
                                                               function_);
                               },
                               [](const auto &) { return std::uint32_t{0}; }},
                    thing);
}

std::vector<trace::InstructionId> SourceText::instructionsAt(std::uint32_t line) const {
  std::vector<trace::InstructionId> all;
  for (std::size_t index = 0; index < lines_.lines.size(); ++index)
    if (lines_.lines[index] == line)
      all.emplace_back(index);
  return all;
}

std::vector<std::uint32_t> SourceText::linesWithCode() const {
  std::set<std::uint32_t> all(lines_.lines.begin(), lines_.lines.end());
  all.erase(0);
  return {all.begin(), all.end()};
}

QColor Theme::*SourceText::colourOf(std::uint32_t line) const {
  const auto found = colours_.find(line);
  return found != colours_.end() ? found->second : nullptr;
}

QString readSourceLine(const std::string &file, std::uint32_t line) {
  const auto read = readFile(qt(file));
  const auto *text = std::get_if<std::string>(&read);
  const auto index = static_cast<qsizetype>(line) - 1;
  return text != nullptr && line != 0 ? qt(*text).section('\n', index, index).trimmed() : QString();
}

trace::FunctionId functionRound(std::uint32_t line,
                                const std::function<QString(std::uint32_t)> &textOf,
                                const trace::Reader &trace) {
  static const QRegularExpression Name(
      R"x(^(?:name:\s*([\w.$]+)|(?=[^\s#/;])[^(]*?([\w.$]+)"?\s*\())x");
  constexpr std::uint32_t Reach = 5000;
  for (std::uint32_t above = line; above > 0 && line - above < Reach; --above) {
    const QString text = textOf(above);
    if (above < line && text.startsWith('}'))
      break;
    const QRegularExpressionMatch match = Name.match(text);
    if (!match.hasMatch())
      continue;
    const std::string name = match.captured(match.lastCapturedIndex()).toStdString();
    const auto isIt = [&](const trace::FunctionEntry &function) {
      const std::string_view own =
          std::string_view(function.info.demangled).substr(0, function.info.demangled.find('('));
      return function.finished && function.storedBytes > 0 &&
             (function.info.name == name || own == name || own.ends_with("::" + name));
    };
    return std::ranges::count_if(trace.functions(), isIt) == 1
               ? std::ranges::find_if(trace.functions(), isIt)->id
               : trace::FunctionId();
  }
  return {};
}

} // namespace cglens::views
