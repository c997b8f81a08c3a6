// What nearly every reader of a trace includes. The steps' structs alone take seconds to read, for
// the compiler and again for the linter.
#pragma once

#include "engine/replay/cursor.h"
#include "engine/replay/names.h"
#include "engine/replay/timeline.h"

#include <fmt/format.h>

#include <algorithm>
#include <ranges>
#include <set>
#include <unordered_set>
