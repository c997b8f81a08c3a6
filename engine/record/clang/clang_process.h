// Runs clang as a child that cannot outlive the recorder, and leaves no file behind.
#pragma once

#include "engine/record/clang/confinement.h"

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

namespace cglens::record {

/// Has no name in any folder, and lasts as long as the process.
class MemoryFile {
public:
  /// Throws BadInput.
  explicit MemoryFile(std::string_view contents = {});

  int descriptor() const { return descriptor_; }
  /// By which a child can open it.
  std::string path() const;
  std::string read() const;

private:
  int descriptor_;
};

class ClangProcess {
public:
  enum class Capture : std::uint8_t {
    Output,
    Error,
    OutputAlone ///< And what it says is dropped.
  };

  /// Starts it, with the recorder's standard input and `seconds` of CPU time. Throws BadInput.
  ClangProcess(const std::vector<std::string> &arguments, Capture capture, unsigned seconds,
               Confinement confinement);

  /// With links followed. Throws BadInput.
  static std::filesystem::path program();

  /// Waits for what it has written. Throws BadInput if it has failed.
  std::string finish() const;

private:
  MemoryFile written_;
  Capture capture_;
  unsigned seconds_;
  int child_ = -1;
};

} // namespace cglens::record
