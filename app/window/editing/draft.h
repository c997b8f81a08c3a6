// The text that is being edited, and the file that it is of. That file is written only by `save`.
#pragma once

#include "app/helpers/unsaved_text.h"
#include "engine/trace/language.h"

namespace cglens::app {

/// By its contents alone, for text that has no name.
trace::Language guessLanguage(const QString &text);

/// Every member that writes throws UserError if it cannot.
class Draft {
public:
  /// For text that is yet to be pasted or typed.
  Draft() = default;
  /// With the input's unsaved text, if it has any. Throws UserError for one that cannot be edited.
  explicit Draft(const RecordOptions &options);

  /// Empty until there is some text.
  const QString &input() const { return options_.input; }
  bool isPasted() const { return input().isEmpty() || app::isPasted(input()); }
  /// With '\n' for each line's end, whatever the file has.
  const QString &text() const { return text_; }
  bool isModified() const { return isPasted() || digestOf(bytes()) != base_; }
  /// The file is no longer the one that the text was begun from.
  bool hasConflict() const;
  /// What records the text.
  RecordOptions options() const;

  /// Keeps it among the user's data. Pasted text is named for `language`, or else for what it seems
  /// to be.
  void setText(const QString &text, std::optional<trace::Language> language);
  /// Takes the flags with which the input is now recorded.
  void setOptions(const RecordOptions &options) { options_ = options; }
  void save(const QString &path);
  void discard() const { dropUnsavedText(input()); }

private:
  QByteArray bytes() const;

  RecordOptions options_;
  QString text_;
  QByteArray base_;
  bool crlf_ = false;
  bool byteOrderMark_ = false;
};

} // namespace cglens::app
