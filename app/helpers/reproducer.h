// The code before a pass, as a file whose RUN: line runs that pass.
//
// LLVM itself writes the file, by -stop-before. It is then run, and counts only if it ends in the
// code that the recording has after the pass, or crashes where that did.
#pragma once

#include "app/helpers/recorder_job.h"
#include "engine/replay/timeline.h"

namespace cglens::app {

struct Reproducer {
  QByteArray text;
  QString suffix; ///< "ll" or "mir".
  QString pass;
  QString boundary; ///< The pass that it starts before: `pass`, or the nearest one that works.

  /// What to tell a person when it does not start at the pass itself.
  QString caveat() const {
    return QString("LLVM cannot resume before %1 and get the same result. The nearest boundary "
                   "that works is before %2.")
        .arg(pass, boundary);
  }
};

/// For the pass that holds `step`. `made` is how the trace was recorded; its flags count as a
/// file's if `flagsFromFile` is set. Throws UserError if no boundary works, or once `stop` is set.
Reproducer makeReproducer(const replay::Timeline &timeline, replay::StepIndex step,
                          const RecordOptions &made, const std::stop_token &stop = {});

} // namespace cglens::app
