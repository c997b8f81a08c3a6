// Which valid names are offered for one that is not.
#include "engine/trace/unknown_name.h"
#include "tests/support/tools.h"

namespace cglens::test {

TEST_CASE("a slip at either end of a very long name still finds it") {
  // Comparing all of two such names, letter by letter, would take 10^12 steps.
  const std::string middle(1'000'000, 'm');
  const std::vector<std::string> valid{"get" + middle + "Width", "get" + middle + "Height",
                                       "put" + middle, "get"};
  const auto offersFirst = [&](const std::string &name, const std::string &meant) {
    return unknownName("function", name, valid).find("nearest: " + meant + ",") !=
           std::string::npos;
  };
  CHECK(offersFirst("get" + middle + "Widht", valid[0]));
  CHECK(offersFirst("get" + middle + "Heigth", valid[1]));
  CHECK(offersFirst("pat" + middle, valid[2]));
}

} // namespace cglens::test
