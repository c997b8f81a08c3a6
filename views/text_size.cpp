#include "views/text_size.h"

#include <algorithm>

namespace cglens::views {

TextSize &TextSize::instance() {
  static TextSize size;
  return size;
}

void TextSize::setFactor(double factor) {
  constexpr double Least = 0.8;
  constexpr double Most = 2;
  factor = factor > Least ? std::min(factor, Most) : Least;
  if (const double former = factor_.exchange(factor); former != factor)
    Q_EMIT changed(factor / former);
}

} // namespace cglens::views
