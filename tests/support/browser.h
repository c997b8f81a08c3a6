// A real browser, which is driven through a pipe and can reach no host.
#pragma once

#include "tests/support/tools.h"

#include <QProcess>

namespace cglens::test {

class Browser {
public:
  /// A phone is narrow, and is worked by touch.
  enum class Device : std::uint8_t { Laptop, Phone };

  Browser();
  Browser(const Browser &) = delete;
  Browser &operator=(const Browser &) = delete;
  ~Browser();

  /// What it downloads goes to the scratch folder "downloads".
  void open(const QString &path, Device device = Device::Laptop);
  /// The result as text.
  QString evaluate(const QString &script);
  void waitFor(const QString &condition);

  void press(const QString &key, bool shifted = false);
  void type(const QString &text);
  /// A point on the screen at which an element that matches is uppermost, once it is scrolled to.
  QPointF find(const QString &selector);
  /// With the mouse, or on a phone with a finger.
  void click(const QString &selector);
  void hover(const QString &selector);
  void drag(QPointF from, QPointF to);
  void wheel(QPointF at, double distance);
  /// Two fingers go from so far apart to so far apart.
  void pinch(QPointF middle, double from, double to);

  /// Each request for anything but the page itself, each exception, and each error in the console.
  const QStringList &complaints() const { return complaints_; }

private:
  QJsonValue call(const QString &method, const QJsonObject &parameters = {});
  void hear(const QJsonValue &message);
  void mouse(const char *type, QPointF at, bool down);
  void touch(const char *type, const QList<QPointF> &points);

  QProcess process_;
  QByteArray received_;
  QString session_;
  QString url_;
  Device device_ = Device::Laptop;
  QStringList complaints_;
  int calls_ = 0;
};

} // namespace cglens::test
