// Reads a file from its start, whether or not gzip has packed it.
#pragma once

#include <zlib.h>

#include <memory>
#include <stdexcept>
#include <string>

namespace cglens::input {

/// The path that stands for standard input.
inline constexpr auto StandardInput = "-";

class Unreadable : public std::runtime_error {
public:
  using std::runtime_error::runtime_error;
};

/// It and its functions throw Unreadable, which names the cause.
class FileStream {
public:
  explicit FileStream(const std::string &path);

  /// Adds at most `most` bytes to `text`. False at the end of the file.
  bool readInto(std::string &text, unsigned most);
  bool isPacked() const;
  /// For messages.
  const std::string &name() const { return name_; }

private:
  std::string name_;
  std::unique_ptr<gzFile_s, decltype(&gzclose)> file_;
};

} // namespace cglens::input
