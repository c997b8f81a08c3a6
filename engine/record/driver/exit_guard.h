// Ends the recorder so that the trace keeps every step, however LLVM stops.
//
// The process always leaves through `endProcess`, with one of the command line's exit statuses.
#pragma once

#include <string>

#include "engine/record/recorder.h"
#include <functional>

namespace cglens::record {

enum class ExitStatus : std::uint8_t { Done = 0, BadInput = 2, Crashed = 3, Cancelled = 4 };

/// Catches fatal signals, LLVM's fatal errors and its calls of `exit`. Before a Recording exists
/// they count as bad input. SIGTERM and SIGINT ask for the recording to be cancelled.
/// Going past a limit counts as a crash.
void guardExits(const Limits &limits);

/// Rewords what LLVM says if it ends the process before there is a Recording. May be empty.
void explainFailures(std::function<std::string(const std::string &)> explain);

/// A pass is about to start.
void restartWatchdog();

/// Closes the trace and leaves if that has been asked for. Call where the trace is between steps.
void leaveIfCancelled();

/// With `ownFault`, the recorder has crashed and LLVM has not.
[[noreturn]] void leaveAsCrashed(const std::string &message, bool ownFault = false);

/// Runs no destructors: tearing LLVM down costs time and can only fail.
[[noreturn]] void endProcess(ExitStatus status, const std::string &message = {});

/// For a copy of the process, which must end without a word and leave the trace alone.
void dropGuards();

} // namespace cglens::record
