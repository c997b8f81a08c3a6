// An interference graph as discs on a circle, so that every edge is a straight line that crosses no
// disc, and beside it the stack of a colouring algorithm.
#pragma once

#include "views/canvas/picture.h"

namespace cglens::views {

struct Disc {
  enum class State : std::uint8_t { Open, Stacked, Coloured, Spilled };
  Thing thing;
  QString label;
  QString name; ///< Outside the circle, above `home`.
  QString home;
  QString tooltip;
  State state = State::Open;
  std::size_t hue = 0;
};

struct Chord {
  std::size_t one = 0;
  std::size_t other = 0;
  bool clashes = false;
};

class RingPicture : public Picture {
public:
  /// `stack` has its top last. Without one, no room is kept for it.
  RingPicture(std::vector<Disc> discs, std::vector<Chord> chords, std::optional<QStringList> stack);

  const std::vector<Disc> &discs() const { return discs_; }
  const std::vector<Chord> &chords() const { return chords_; }

  QRectF bounds() const override { return bounds_; }
  void paint(const PaintContext &context) const override;
  Hit hitAt(QPointF point, const QRectF &visible) const override;
  std::optional<QRectF> rectOf(const Thing &thing) const override;
  std::optional<QRectF> focus() const override { return std::nullopt; }
  bool isDocument() const override { return false; }
  std::optional<Thing> landmarkIn(const QRectF &) const override { return std::nullopt; }

private:
  QPointF directionOf(std::size_t disc) const;
  QRectF boxOf(std::size_t disc) const;
  void paintChord(const PaintContext &context, const Chord &chord) const;
  void paintDisc(const PaintContext &context, std::size_t index) const;
  void paintStack(const PaintContext &context, const QStringList &stack) const;

  std::vector<Disc> discs_;
  std::vector<Chord> chords_;
  std::optional<QStringList> stack_;
  double radius_;
  QRectF bounds_;
};

} // namespace cglens::views
