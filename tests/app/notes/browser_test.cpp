// The page of a run of steps, in a real browser.
#include "tests/support/browser.h"

namespace cglens::test {

TEST_CASE("the exported page steps by keyboard in a browser, and runs nothing from the input") {
  const QString source = writeFile("page.ll", readFile(example("inserter-select-diamond-sparc.ll"))
                                                  .replace("nonzero", R"("<script>x{|}\22")"));
  const QString page = scratch("page.html");
  REQUIRE(cglens({"export", source, "--view", "cfg", "--at", "before:finalize-isel", "--to",
                  "finalize-isel/rewrite", "-o", page})
              .status == 0);
  const QString plain = scratch("plain.html");
  REQUIRE(cglens({"export", source, "--view", "cfg", "--at", "0", "-o", plain}).status == 0);

  Browser browser;
  const auto onShow = [&] {
    return browser.evaluate(
        "[...document.querySelectorAll('svg')].filter(one => one.getBoundingClientRect().height > "
        "99).map(one => one.textContent).join('@@')");
  };
  browser.open(page);
  CHECK(browser.evaluate("document.querySelector('output').textContent").startsWith("1 of "));
  browser.press("ArrowRight");
  CHECK((onShow().contains("Create bb.3") && !onShow().contains("@@")));
  browser.press("End");
  CHECK(onShow().contains("Select diamond"));
  browser.press("ArrowLeft");
  CHECK(!onShow().contains("Select diamond"));

  browser.open(plain);
  CHECK(onShow().contains(R"(<script>x{|}")"));
  CHECK(browser.evaluate("'' + document.querySelectorAll('script').length") == "1");
  CHECK(browser.complaints().isEmpty());
}

} // namespace cglens::test
