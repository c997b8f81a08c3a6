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
  std::optional<QPointF> offset; ///< Of its box from its thing, if it has been dragged.
  /// For the highlight of an answer to a question: whether it is right.
  std::optional<bool> verdict;
  // Of the note that it was made from.
  std::size_t source = 0; ///< Its index among the placed notes.
  std::optional<std::size_t> step;
  QString subject;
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

  struct Grip {
    std::size_t annotation;
    QPointF offset; ///< What its box has now.
  };
  /// Of the note whose box is there.
  std::optional<Grip> gripAt(QPointF point) const;
  const std::vector<QPainterPath> &arrows() const { return arrows_; }

private:
  struct Marker {
    QRectF box;
    QPainterPath curve; ///< Of an edge, in place of the box.
    std::optional<bool> verdict;
    QPointF badge; ///< Where its tick or cross is.
  };

  struct Callout {
    Thing thing;
    std::size_t annotation = 0;
    QPointF anchor; ///< The top left corner of its thing.
    QPointF pin;
    QRectF box;
    QStringList lines;
  };

  void addCallout(const Picture &picture, const Annotation &annotation, std::size_t index,
                  const QRectF &target);
  void addMarker(const Picture &picture, const Annotation &annotation, const QRectF &target);
  static void paintMarker(const PaintContext &context, const Marker &marker);

  std::vector<Callout> callouts_;
  std::vector<Marker> markers_;
  std::vector<QPainterPath> arrows_;
  QRectF bounds_;
};

} // namespace cglens::views
