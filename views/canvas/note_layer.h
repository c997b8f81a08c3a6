// Notes, highlights and arrows over a picture. They are placed anew for each picture, by their
// things, so they follow those through steps and layouts.
#pragma once

#include "engine/trace/note.h"
#include "views/canvas/picture.h"

namespace cglens::views {

struct Annotation {
  trace::Note::Kind kind = trace::Note::Kind::Text;
  Thing on;
  std::optional<Thing> to;
  QString text;
};

class NoteLayer {
public:
  NoteLayer() = default;
  /// Leaves out those whose things are not in the picture, or lie outside `area`. A note goes
  /// where it hides no box; beside a document, that is the margin.
  NoteLayer(const Picture &picture, const std::vector<Annotation> &annotations, const QRectF &area);

  /// Null if it is empty.
  QRectF bounds() const { return bounds_; }
  void paint(const PaintContext &context) const;
  /// A note stands for its thing.
  Hit hitAt(QPointF point) const;

private:
  struct Callout {
    Thing thing;
    QPointF pin;
    QRectF box;
    QStringList lines;
  };

  void addCallout(const Picture &picture, const Annotation &annotation, const QRectF &target);
  QRectF addArrow(const Picture &picture, const QRectF &from, const QRectF &to);

  std::vector<Callout> callouts_;
  std::vector<QRectF> markedBoxes_;
  std::vector<QPainterPath> markedCurves_;
  std::vector<QPainterPath> arrows_;
  QRectF bounds_;
};

} // namespace cglens::views
