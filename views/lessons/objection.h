// Why a thing is not what a later step is about, as far as the trace can say.
#pragma once

#include "views/lessons/answer.h"

namespace cglens::views {

/// `thing` is of the answer's kind, and `cursor` at the question. The sentence does not name the
/// answer. Empty if the trace has nothing to say against that thing.
QString objectionTo(const Thing &thing, const Answer &answer, const replay::Cursor &cursor);

} // namespace cglens::views
