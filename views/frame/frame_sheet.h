// Rows of text, some of which stand in the boxes of a stack.
#pragma once

#include "views/canvas/sheet.h"

namespace cglens::views {

struct StackBox {
  std::size_t firstRow = 0;
  std::size_t rows = 1;
  QColor Theme::*colour = &Theme::dim;
  bool empty = false; ///< No object lies there.
};

/// A line across the stack, at the top of a row.
struct StackLevel {
  std::size_t row = 0;
  QString label;
};

class FrameSheet : public Sheet {
public:
  /// The text of a row in a box is this long at most.
  static constexpr qsizetype Columns = 38;

  FrameSheet(std::vector<Row> rows, std::optional<std::size_t> focus, std::vector<StackBox> boxes,
             std::vector<StackLevel> levels);

  QRectF bounds() const override;
  void paint(const PaintContext &context) const override;

private:
  std::vector<StackBox> boxes_;
  std::vector<StackLevel> levels_;
  double left_ = 0;
  double right_ = 0;
};

} // namespace cglens::views
