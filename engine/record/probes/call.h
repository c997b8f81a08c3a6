// Records one call of LLVM's as a rewrite, with the edits that other probes see as its members.
#pragma once

#include "engine/record/probes/probe.h"
#include "engine/record/recording.h"

namespace cglens::record {

using Closer = std::optional<trace::Step>;

/// Runs `edit` in any case. `name` gives the step that closes the rewrite.
template <class Edit, class Name>
void recordCall(FunctionRecording *recording, Edit edit, Name name) {
  if (recording == nullptr)
    return edit();
  recording->beginCall();
  edit();
  recording->endCall(name);
}

template <class Edit>
void recordRewrite(FunctionRecording *recording, const char *call, Edit edit) {
  recordCall(recording, edit, [call] { return Closer({trace::event::Rewrite{call}}); });
}

} // namespace cglens::record
