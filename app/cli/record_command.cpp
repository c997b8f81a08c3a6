// cglens record
#include "app/cli/invocation.h"
#include "app/helpers/files.h"
#include "app/helpers/function_choice.h"
#include "app/helpers/lesson_input.h"
#include "engine/trace/writer.h"

#include <iostream>

namespace cglens::app {

void runRecord(Invocation &invocation) {
  const QString output = invocation.required("o");
  const QString emitTo = invocation.values("emit").value(0);
  for (const QString &written : {output, emitTo})
    if (isSameFile(written, invocation.input()))
      throw UserError(written + " is the input, and would be overwritten");
  const bool isDevice = output != "-" && views::Output::isStream(output);
  if (!emitTo.isEmpty() && !isDevice &&
      (isSameFile(emitTo, output) ||
       QFileInfo(emitTo).absoluteFilePath() == QFileInfo(output).absoluteFilePath()))
    throw UserError("-o and --emit name the same file");
  const bool replacesTrace = output != "-" && trace::Reader::isTrace(nativePath(output));
  if (const QFileInfo there(output); output != "-" && there.isFile() && there.size() > 0 &&
                                     !replacesTrace && !invocation.has("force"))
    throw UserError(output + " is not a trace, and would be lost; --force overwrites it, and "
                             "--emit names where assembly goes");
  views::Output file(output);

  const trace::Reader &trace = invocation.open(emitTo);
  if (invocation.job() == nullptr && isLesson(invocation.input()) && emitTo.isEmpty()) {
    if (!isSameFile(invocation.tracePath(), output))
      copyFile(invocation.tracePath(), file);
    return;
  }
  if (invocation.job() == nullptr)
    throw UserError(invocation.input() + " is a trace already");
  if (!invocation.crashed())
    for (const QString &name : invocation.values("function"))
      findFunction(trace, name);
  // The notes on an earlier recording carry over.
  try {
    if (const auto notes =
            replacesTrace ? trace::Reader(nativePath(output)).notes() : std::vector<trace::Note>();
        !notes.empty())
      trace::saveNotes(nativePath(invocation.job()->tracePath()), {.added = notes});
  } catch (const trace::TraceError &error) {
    std::cerr << "cglens: the notes of " << output.toStdString()
              << " are not carried over: " << error.what() << '\n';
  }
  copyFile(invocation.job()->tracePath(), file);
}

} // namespace cglens::app
