// Feeds any bytes to each parser that we wrote, and uses whatever it accepts. A refusal is no
// fault. Anything else that is thrown is one, as is a promise of the parser's that does not hold.
#pragma once

#include "engine/replay/timeline.h"
#include <map>
#include <string>
#include <string_view>

namespace cglens::test {

using Feeder = void (*)(std::string_view bytes);

/// Explains every step, and makes every view of the last and of those that `salt` picks.
void useFunction(const std::shared_ptr<const replay::Timeline> &timeline, std::size_t salt);

/// By the names of their folders in tests/inputs/fuzz.
const std::map<std::string, Feeder> &feeders();

} // namespace cglens::test
