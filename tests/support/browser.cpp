#include "tests/support/browser.h"

#include <QDeadlineTimer>
#include <QJsonDocument>
#include <QPointF>
#include <QUrl>

#include <unistd.h>

namespace cglens::test {

Browser::Browser() {
  // Chromium listens on descriptor 3, and answers on 4.
  process_.setChildProcessModifier([] {
    dup2(STDIN_FILENO, 3);
    dup2(STDOUT_FILENO, 4);
    dup2(STDERR_FILENO, STDOUT_FILENO);
  });
  QStringList flags{"--headless",
                    "--disable-gpu",
                    "--disable-dev-shm-usage",
                    "--remote-debugging-pipe",
                    "--disable-background-networking",
                    "--no-proxy-server",
                    "--host-resolver-rules=MAP * ~NOTFOUND",
                    "--user-data-dir=" + scratch("profile")};
  if (geteuid() == 0)
    flags << "--no-sandbox";
  process_.start("chromium", flags);
  REQUIRE(process_.waitForStarted());
  call("Browser.setDownloadBehavior",
       {{"behavior", "allow"}, {"downloadPath", scratch("downloads")}});
}

Browser::~Browser() {
  process_.write(QByteArray(R"({"id": 0, "method": "Browser.close"})") + '\0');
  process_.waitForFinished();
}

void Browser::open(const QString &path, Device device) {
  device_ = device;
  session_.clear();
  const QJsonValue target = call("Target.createTarget", {{"url", "about:blank"}})["targetId"];
  session_ = call("Target.attachToTarget", {{"targetId", target}, {"flatten", true}})["sessionId"]
                 .toString();
  for (const char *domain : {"Network.enable", "Runtime.enable", "Log.enable"})
    call(domain);
  const bool phone = device == Device::Phone;
  call("Emulation.setDeviceMetricsOverride", {{"width", phone ? 360 : 1366},
                                              {"height", phone ? 740 : 680},
                                              {"deviceScaleFactor", 1},
                                              {"mobile", phone}});
  call("Emulation.setTouchEmulationEnabled", {{"enabled", phone}, {"maxTouchPoints", 2}});
  url_ = QUrl::fromLocalFile(path).toString(QUrl::FullyEncoded);
  call("Page.navigate", {{"url", url_}});
  waitFor("location.protocol + document.readyState === 'file:complete'");
}

QString Browser::evaluate(const QString &script) {
  return call("Runtime.evaluate", {{"expression", "'' + (" + script + ")"}})["result"]["value"]
      .toString();
}

void Browser::waitFor(const QString &condition) {
  INFO(condition.toStdString());
  for (const QDeadlineTimer deadline(60'000); evaluate("Boolean(" + condition + ")") != "true";
       process_.waitForReadyRead(10))
    REQUIRE(!deadline.hasExpired());
}

void Browser::press(const QString &key, bool shifted) {
  for (const char *type : {"keyDown", "keyUp"})
    call("Input.dispatchKeyEvent", {{"type", type}, {"key", key}, {"modifiers", shifted ? 8 : 0}});
}

void Browser::type(const QString &text) { call("Input.insertText", {{"text", text}}); }

QPointF Browser::find(const QString &selector) {
  static constexpr auto Finder = R"((([selector]) => {
    for (const element of document.querySelectorAll(selector)) {
      element.scrollIntoView({block: 'center', inline: 'center'});
      const box = element.getBoundingClientRect();
      for (const share of [0.5, 0.3, 0.7, 0.1, 0.9, 0.04]) {
        const {x, y} = element.matches('path')
          ? DOMPoint.fromPoint(element.getPointAtLength(share * element.getTotalLength())).matrixTransform(element.getScreenCTM())
          : {x: box.left + share * box.width, y: box.top + share * box.height};
        if (document.elementFromPoint(x, y)?.closest(selector)) return `${x} ${y}`;
      }
    }
    return '';
  }))";
  const QStringList point =
      evaluate(QString(Finder) + "(" + QJsonDocument(QJsonArray{selector}).toJson() + ")")
          .split(' ');
  INFO(selector.toStdString());
  REQUIRE(point.size() == 2);
  // Input goes by what has been painted.
  call("Runtime.evaluate",
       {{"expression",
         "new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)))"},
        {"awaitPromise", true}});
  return {point[0].toDouble(), point[1].toDouble()};
}

void Browser::mouse(const char *type, QPointF at, bool down) {
  const bool moves = std::string_view(type) == "mouseMoved";
  call("Input.dispatchMouseEvent", {{"type", type},
                                    {"x", at.x()},
                                    {"y", at.y()},
                                    {"button", moves && !down ? "none" : "left"},
                                    {"buttons", down ? 1 : 0},
                                    {"clickCount", moves ? 0 : 1}});
}

void Browser::touch(const char *type, const QList<QPointF> &points) {
  QJsonArray fingers;
  for (const QPointF point : points)
    fingers << QJsonObject{{"x", point.x()}, {"y", point.y()}, {"id", fingers.size()}};
  call("Input.dispatchTouchEvent", {{"type", type}, {"touchPoints", fingers}});
}

void Browser::click(const QString &selector) {
  const QPointF at = find(selector);
  evaluate("(window.clicked = false, addEventListener('click', () => { window.clicked = true; }, "
           "{once: true, capture: true}))");
  if (device_ == Device::Phone) {
    touch("touchStart", {at});
    touch("touchEnd", {});
  } else {
    drag(at, at);
  }
  waitFor("window.clicked");
}

void Browser::hover(const QString &selector) { mouse("mouseMoved", find(selector), false); }

void Browser::drag(QPointF from, QPointF to) {
  mouse("mousePressed", from, true);
  if (from != to)
    for (const QPointF point : {(from + to) / 2, to})
      mouse("mouseMoved", point, true);
  mouse("mouseReleased", to, false);
}

void Browser::wheel(QPointF at, double distance) {
  call("Input.dispatchMouseEvent",
       {{"type", "mouseWheel"}, {"x", at.x()}, {"y", at.y()}, {"deltaX", 0}, {"deltaY", distance}});
}

void Browser::pinch(QPointF middle, double from, double to) {
  constexpr int Moves = 4;
  for (int move = 0; move <= Moves; ++move) {
    const QPointF half(std::lerp(from, to, static_cast<double>(move) / Moves) / 2, 0);
    touch(move == 0 ? "touchStart" : "touchMove", {middle - half, middle + half});
  }
  touch("touchEnd", {});
}

void Browser::hear(const QJsonValue &message) {
  const QJsonValue about = message["params"];
  if (const QString url = about["request"]["url"].toString();
      message["method"] == "Network.requestWillBeSent" && url != url_ && !url.startsWith("data:"))
    complaints_ << "a request for " + url;
  if (message["method"] == "Runtime.exceptionThrown")
    complaints_ << about["exceptionDetails"]["exception"]["description"].toString();
  if (message["method"] == "Log.entryAdded" && about["entry"]["level"] == "error")
    complaints_ << about["entry"]["text"].toString();
}

QJsonValue Browser::call(const QString &method, const QJsonObject &parameters) {
  QJsonObject request{{"id", ++calls_}, {"method", method}, {"params", parameters}};
  if (!session_.isEmpty())
    request["sessionId"] = session_;
  process_.write(QJsonDocument(request).toJson(QJsonDocument::Compact) + '\0');
  for (;;) {
    for (received_ += process_.readAllStandardOutput(); !received_.contains('\0');
         received_ += process_.readAllStandardOutput())
      REQUIRE(process_.waitForReadyRead(120'000));
    const QJsonValue reply =
        QJsonDocument::fromJson(received_.left(received_.indexOf('\0'))).object();
    received_.remove(0, received_.indexOf('\0') + 1);
    if (reply["id"] != calls_) {
      hear(reply);
      continue;
    }
    INFO(method.toStdString());
    REQUIRE(reply["error"]["message"].toString() == "");
    return reply["result"];
  }
}

} // namespace cglens::test
