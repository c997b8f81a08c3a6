// A temporary file that has no name in any folder, so none is left behind however cglens ends.
#pragma once

#include <QTemporaryFile>

namespace cglens::app {

class ScratchFile {
public:
  /// Throws UserError, as do those that append.
  ScratchFile();

  /// By which this process and its helpers can open it, for as long as it exists.
  QString path() const;
  void append(const QByteArray &bytes);
  void appendFile(const QString &path);

private:
  QTemporaryFile file_;
};

/// A path at which an input can be read again and again. For "-", a pipe or a device, it is that
/// of a copy, which is made the first time. Throws UserError.
QString rereadable(const QString &input);
bool isStream(const QString &input);

} // namespace cglens::app
