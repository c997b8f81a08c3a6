// What tells good code from bad, for bisect: the user's program, or the compiled program itself.
//
// These are the only places where cglens runs code that is not its own or LLVM's.
#pragma once

#include "app/bisect/timed_run.h"
#include "engine/trace/run.h"

#include <functional>

namespace cglens::app {

struct TestResult {
  enum class Kind : std::uint8_t { Passes, Fails, Untestable };
  Kind kind = Kind::Untestable;
  QString why; ///< A clause, as "it prints something else"; or empty.
};

/// Takes the path of the emitted file. Throws UserError if there is no point in going on.
using Test = std::function<TestResult(const QString &emitted)>;
using TimeLimit = std::optional<std::chrono::seconds>;

/// The program answers as for `git bisect run`. One that runs out of time has failed.
Test testBy(const QString &program, TimeLimit limit);

/// Links the emitted file and runs it, under qemu-user if it is for another target. It passes if
/// its output and its status are those of `reference`, another emitted file, which is run at once.
/// All that this makes goes into that file's folder. Throws UserError.
Test testAgainst(const QString &reference, const trace::Run &run, TimeLimit limit);

} // namespace cglens::app
