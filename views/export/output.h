// A file that a person has asked for, written as llc would write it.
#pragma once

#include <QFileDevice>

#include <memory>
#include <stdexcept>

namespace cglens::views {

class OutputError : public std::runtime_error {
public:
  using std::runtime_error::runtime_error;
};

/// A device or a pipe is written through, and "-" is standard output. A plain file is replaced
/// only by `commit`, when the new one is whole. Every member throws OutputError.
class Output {
public:
  /// Make it before the work, so that no work is done for an output that cannot be written.
  explicit Output(QString path);

  const QString &path() const { return path_; }
  void write(QByteArrayView bytes);
  void commit();

  /// It is no plain file, so its name says nothing of its format.
  static bool isStream(const QString &path);

private:
  void require(const QString &fault) const;

  QString path_;
  std::unique_ptr<QFileDevice> file_;
};

} // namespace cglens::views
