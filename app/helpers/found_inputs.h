// What lies round an input: the source that a crash script names, and the project that builds a
// file.
#pragma once

#include "app/helpers/recorder_job.h"

namespace cglens::app {

/// If the input is the script that clang writes when it crashes, gives the source beside it with
/// the script's flags, held to what a file may give. Flags in `options` follow them. Throws
/// UserError.
RecordOptions withCrashScriptRead(RecordOptions options);

/// The nearest compile_commands.json in a folder above a source file, or in a "build" folder of
/// one. Empty if there is none.
QString projectAbove(const QString &input);

/// It is a log of a compiler's passes. Throws UserError.
bool namesLog(const QString &input);

} // namespace cglens::app
