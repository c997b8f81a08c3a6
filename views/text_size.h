// How large text is, in every window. Exports keep their own size.
#pragma once

#include <QObject>

#include <atomic>

namespace cglens::views {

class TextSize : public QObject {
  Q_OBJECT

public:
  static TextSize &instance();
  /// Any thread may ask.
  static double factor() { return instance().factor_; }
  static int scaled(int pixels) { return qRound(pixels * factor()); }

  /// It is kept within what can be read.
  void setFactor(double factor);

Q_SIGNALS:
  void changed(double growth);

private:
  std::atomic<double> factor_ = 1;
};

} // namespace cglens::views
