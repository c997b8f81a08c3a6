// A listing that stays at the left, with a column for each register beside it.
#pragma once

#include "views/registers/range_listing.h"

namespace cglens::views {

struct Tenure {
  enum class Style : std::uint8_t {
    Range,
    Fixed, ///< The code names the register itself.
    Clash, ///< The part of a range or a fixed use that is in the way of the one being decided.
    Lost   ///< The step has evicted it.
  };
  Reach reach;
  Style style = Style::Range;
  Thing thing;
  QString label;
  QString tooltip;
};

struct RegisterColumn {
  trace::PhysicalRegister reg;
  QString name;
  std::size_t hue = 0;
  std::vector<Tenure> tenures;
  std::vector<std::size_t> clobbers; ///< The rows of the calls that clobber it.
  // What the allocator made of it, if it looked.
  QString sign;
  QColor Theme::*signColour = &Theme::dim;
  QString verdict;
  trace::InstructionId overlap;
  bool chosen = false;
};

struct RegisterBank {
  QString name;
  std::size_t limit = 0;
  std::vector<std::uint32_t> pressure; ///< After each row. Empty if it cannot be told.
  std::vector<RegisterColumn> columns;
};

/// The range being decided. It lies over the first bank.
struct Seeker {
  Thing thing;
  QString label;
  QString tooltip;
  std::vector<Reach> reaches;
};

class RegisterChart : public Sheet {
public:
  /// The rows that its heading covers.
  static constexpr std::size_t HeadingRows = 2;

  /// A `narrow` one shares the window with another picture.
  RegisterChart(Rows rows, std::optional<std::size_t> focus, std::vector<RegisterBank> banks,
                std::optional<Seeker> seeker, bool narrow = false);

  const std::vector<RegisterBank> &banks() const { return banks_; }
  /// Of the column's heading, while the picture is not scrolled.
  std::optional<QRectF> headingOf(trace::PhysicalRegister reg) const;

  QRectF bounds() const override;
  void paint(const PaintContext &context) const override;
  Hit hitAt(QPointF point, const QRectF &visible) const override;
  std::optional<QRectF> rectOf(const Thing &thing) const override;
  std::optional<QPointF> originToShow(const Thing &thing, const QRectF &visible) const override;

protected:
  double rowsRight() const override { return listingWidth_; }

private:
  struct BankPlace {
    double left = 0; ///< Of its pressure.
    double pitch = 0;
    double right = 0;
  };
  double leftOf(std::size_t bank, std::size_t column) const;
  QRectF boxOf(Reach reach, double left, double width) const;
  void paintPressure(const PaintContext &context, std::size_t bank) const;
  void paintColumn(const PaintContext &context, const RegisterColumn &column, double left,
                   double width) const;
  void paintSeeker(const PaintContext &context, const Seeker &seeker) const;
  void paintHeading(const PaintContext &context) const;

  std::vector<RegisterBank> banks_;
  std::optional<Seeker> seeker_;
  std::vector<BankPlace> places_;
  double listingWidth_;
  double pinnedWidth_; ///< With the seeker's lane.
};

} // namespace cglens::views
