// The exported page in a real browser, which is driven through a pipe and can reach no host.
#include "tests/support/tools.h"

#include <QJsonDocument>
#include <QProcess>
#include <QUrl>

#include <unistd.h>

namespace cglens::test {

namespace {

class Browser {
public:
  Browser() {
    // Chromium listens on descriptor 3, and answers on 4.
    process_.setChildProcessModifier([] {
      dup2(STDIN_FILENO, 3);
      dup2(STDOUT_FILENO, 4);
      dup2(STDERR_FILENO, STDOUT_FILENO);
    });
    process_.start("chromium",
                   {"--headless", "--no-sandbox", "--disable-gpu", "--disable-dev-shm-usage",
                    "--remote-debugging-pipe", "--disable-background-networking",
                    "--no-proxy-server", "--host-resolver-rules=MAP * ~NOTFOUND",
                    "--user-data-dir=" + scratch("profile")});
    REQUIRE(process_.waitForStarted());
  }

  void open(const QString &path) {
    session_.clear();
    const QJsonValue target =
        call("Target.createTarget", {{"url", QUrl::fromLocalFile(path).toString()}})["targetId"];
    session_ = call("Target.attachToTarget", {{"targetId", target}, {"flatten", true}})["sessionId"]
                   .toString();
    while (evaluate("location.protocol + document.readyState") != "file:complete")
      process_.waitForReadyRead(20);
  }

  void press(const QString &key) {
    call("Input.dispatchKeyEvent", {{"type", "keyDown"}, {"key", key}});
  }
  QString evaluate(const QString &script) {
    return call("Runtime.evaluate", {{"expression", script}})["result"]["value"].toString();
  }

  void close() {
    session_.clear();
    call("Browser.close", {});
    process_.waitForFinished();
  }

private:
  QJsonValue call(const QString &method, const QJsonObject &parameters) {
    QJsonObject request{{"id", ++calls_}, {"method", method}, {"params", parameters}};
    if (!session_.isEmpty())
      request["sessionId"] = session_;
    process_.write(QJsonDocument(request).toJson(QJsonDocument::Compact) + '\0');
    for (;;) {
      for (received_ += process_.readAllStandardOutput(); !received_.contains('\0');
           received_ += process_.readAllStandardOutput())
        REQUIRE(process_.waitForReadyRead(120'000));
      const QJsonDocument reply = QJsonDocument::fromJson(received_.left(received_.indexOf('\0')));
      received_.remove(0, received_.indexOf('\0') + 1);
      if (reply["id"] == calls_)
        return reply["result"];
    }
  }

  QProcess process_;
  QByteArray received_;
  QString session_;
  int calls_ = 0;
};

} // namespace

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
  CHECK(browser.evaluate("'' + performance.getEntriesByType('resource').length") == "0");

  browser.open(plain);
  CHECK(onShow().contains(R"(<script>x{|}")"));
  CHECK(browser.evaluate("'' + document.querySelectorAll('script').length") == "1");
  browser.close();
}

} // namespace cglens::test
