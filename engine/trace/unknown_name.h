// The one wording for a name that is not among the valid ones.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace cglens {

/// As in "unknown CPU 'skylak'; nearest: skylake, skylake-avx512, icelake".
std::string unknownName(std::string_view what, std::string_view name,
                        std::vector<std::string> valid);

} // namespace cglens
