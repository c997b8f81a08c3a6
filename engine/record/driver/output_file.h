// Where the recorder writes what llc would.
#pragma once

#include <llvm/ADT/StringRef.h>

#include <memory>
#include <string>

namespace llvm {
class raw_fd_ostream;
} // namespace llvm

namespace cglens::record {

/// A device, a pipe or "-" is written through. A plain file is replaced once the new one is whole.
class OutputFile {
public:
  /// Throws BadInput if it cannot be written. An empty path is nowhere.
  explicit OutputFile(std::string path);
  OutputFile(const OutputFile &) = delete;
  OutputFile &operator=(const OutputFile &) = delete;
  ~OutputFile();

  /// Throws BadInput.
  void write(llvm::StringRef contents);

private:
  void require(std::error_code fault) const;

  std::string path_;
  std::unique_ptr<llvm::raw_fd_ostream> stream_;
};

} // namespace cglens::record
