// All that comes before the code generator: reading the input, settling the flags, running clang.
#pragma once

#include "engine/record/clang/back_end.h"
#include "engine/record/emission/line_tables.h"
#include "engine/record/recorder.h"
#include "engine/trace/run.h"

namespace cglens::record {

struct Prepared {
  trace::Run run;
  trace::InputFile input;
  std::optional<ClangBackEnd> clang;
  std::optional<LineTables> lineTables;
  std::string splitDwarfPath; ///< Where clang would put a .dwo file, if that is to be written.
};

/// Throws std::runtime_error.
Prepared prepare(const Request &request);

/// Tells the user, and keeps it for the trace.
void giveNotice(trace::Run &run, trace::Notice::Topic topic, std::string text);

} // namespace cglens::record
