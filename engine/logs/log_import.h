// Makes a trace of what any LLVM prints with -print-after-all or -print-changed, a step for each
// pass.
//
// The log is taken a piece at a time, and only the latest dump of each function is kept.
#pragma once

#include "engine/trace/run.h"
#include "engine/trace/writer.h"

#include <memory>

namespace cglens::logs {

inline constexpr std::uint64_t LargestLog = std::uint64_t{8} << 30U;
/// So much of its start is enough to know a log by.
inline constexpr unsigned Glance = 4U << 20U;

/// `start` is the beginning of the file at `path`.
bool isLog(std::string_view path, std::string_view start);

/// Its members throw input::Unreadable for a log that it cannot take, and TraceError.
class LogImport {
public:
  /// With no names in `wanted`, every function is kept. `start` is looked at, but not yet taken.
  LogImport(trace::Writer &writer, const std::string &path, std::string_view start,
            std::vector<std::string> wanted);
  LogImport(const LogImport &) = delete;
  LogImport &operator=(const LogImport &) = delete;
  ~LogImport();

  void take(std::string_view piece);
  /// Gives what the user should know of the log.
  std::vector<std::string> close(bool cancelled = false);

private:
  class Reader;
  std::unique_ptr<Reader> reader_;
};

} // namespace cglens::logs
