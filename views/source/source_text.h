// The text that a function came from, and the line of each of its things in it.
//
// With debug info or line tables that is the function's own source file: the input, or a file that
// is read from disk and never goes into a trace. Otherwise it is the input as it was given.
#pragma once

#include "engine/analysis/emission/source_lines.h"
#include "views/canvas/sheet.h"

namespace cglens::views {

/// For Timeline::derived.
class SourceText {
public:
  explicit SourceText(const replay::Timeline &timeline);

  /// Without its folder.
  const QString &name() const { return name_; }
  bool isInput() const { return isInput_; }
  /// The lines of instructions are those of the input's IR or MIR, which are inferred.
  bool isInferred() const { return lines_.file.empty(); }
  /// Why there is no text, or why it is not the source, or has no lines. May be empty.
  const QString &caveat() const { return caveat_; }
  /// How many rows it has. Of a very long file, they are those round the function.
  std::size_t size() const { return rows_.size(); }
  Row row(std::size_t index) const;
  SourceLine lineAt(std::size_t row) const {
    return {firstLine_ + static_cast<std::uint32_t>(row)};
  }
  std::size_t longestRow() const;
  std::optional<std::size_t> rowOf(std::uint32_t line) const;
  std::uint32_t start() const { return lines_.start; }
  /// It is the file that a diagnostic calls so.
  bool isNamed(const std::string &file) const;

  // Each is 0 where there is none.
  std::uint32_t lineOf(trace::InstructionId id) const { return lines_.of(id); }
  std::uint32_t lineOf(const trace::Node &node) const;
  std::uint32_t lineOf(const Thing &thing, const replay::State &state) const;
  /// Of any step.
  std::vector<trace::InstructionId> instructionsAt(std::uint32_t line) const;
  std::vector<std::uint32_t> linesWithCode() const;
  bool hasCode() const { return std::ranges::any_of(lines_.lines, std::identity()); }
  /// Null for a line that has no emitted code.
  QColor Theme::*colourOf(std::uint32_t line) const;

private:
  struct Extent {
    std::size_t start = 0;
    std::size_t length = 0;
    bool inComment = false; ///< Where it starts.
  };

  void colourLines();
  void takeText(std::string_view text, Tone tone);

  const trace::FunctionTrace &function_;
  analysis::SourceLines lines_;
  QString name_;
  QString caveat_;
  bool isInput_ = true;
  std::uint32_t firstLine_ = 1;
  Tone tone_ = Tone::Source;
  std::string text_; ///< Of the rows.
  std::vector<Extent> rows_;
  std::map<std::uint32_t, QColor Theme::*> colours_;
};

/// One line of any source file. Empty if it cannot be read.
QString readSourceLine(const std::string &file, std::uint32_t line);

/// The recorded function whose text seems to hold the line, to go by the names above it.
trace::FunctionId functionRound(std::uint32_t line,
                                const std::function<QString(std::uint32_t)> &textOf,
                                const trace::Reader &trace);

} // namespace cglens::views
