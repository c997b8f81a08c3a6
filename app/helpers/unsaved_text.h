// Text that has been typed and not saved. It lies among the user's data, so it outlives the window.
//
// An edited file's text is kept apart from the file. Pasted text has no file of the user's, so it
// is given one here.
#pragma once

#include "app/helpers/recorder_job.h"

namespace cglens::app {

struct UnsavedText {
  QByteArray text;
  QByteArray base; ///< The `digestOf` the file that it was begun from.
};

QByteArray digestOf(const QByteArray &contents);

std::optional<UnsavedText> unsavedTextOf(const QString &input);
/// Throws UserError.
void keepUnsavedText(const QString &input, const UnsavedText &unsaved);
void dropUnsavedText(const QString &input);

bool isPasted(const QString &path);
/// A folder for one pasted text. Throws UserError.
QString makePastedFolder();

/// With the input's unsaved text, if it has any. Pasted C and C++ that has no flags gets -O2.
RecordOptions withUnsavedText(RecordOptions options);

} // namespace cglens::app
