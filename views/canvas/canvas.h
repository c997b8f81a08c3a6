// Shows a picture, and lets a person zoom, pan and click in it, by mouse or by keys.
#pragma once

#include "views/canvas/note_layer.h"
#include "views/canvas/picture.h"

#include <QAbstractScrollArea>
#include <QVariantAnimation>

#include <functional>
#include <memory>

namespace cglens::views {

class Canvas : public QAbstractScrollArea {
  Q_OBJECT

public:
  explicit Canvas(QWidget *parent = nullptr);

  /// With the same `subject` as before, what was in view stays where it was.
  /// It then goes to the selection, or else to the focus, unless it is to stay still.
  void setPicture(std::shared_ptr<const Picture> picture, const QString &subject,
                  bool still = false);
  /// The picture stays in sight, but nothing in it can be chosen, until the next one is set.
  void disown() { disowned_ = true; }
  /// The next picture is framed as if it had another subject.
  void frameAfresh() { subject_.clear(); }
  bool isDisowned() const { return disowned_; }
  void setAnnotations(std::vector<Annotation> annotations);
  /// Larger type, for a room.
  void setMagnification(double factor) { magnification_ = factor; }
  /// Gives what the up and down arrows go through. Those that the picture lacks are passed over.
  void setThings(std::function<std::vector<Thing>()> things) { things_ = std::move(things); }
  /// Where those arrows have got to. Enter clicks it.
  const std::optional<Thing> &caret() const { return caret_; }
  void setMessage(const QString &message);
  void setLook(const Theme &theme, Highlight highlight, const std::optional<Thing> &selection = {});

  /// Pans no further than it must. False if nothing that is highlighted is in the picture.
  bool revealHighlight();
  /// What to show of a picture that has nothing that is highlighted, the best first.
  void setNearby(std::vector<Thing> things) { nearby_ = std::move(things); }
  bool revealNearby();
  void reveal(const QRectF &rect);
  void fit();
  void zoom(double factor);
  /// Moves the picture by so many pixels.
  void panBy(QPointF distance);

  /// Lights the text wherever it is, and goes to the first place in sight or below.
  void seek(const QString &text);
  /// To the next place, or with -1 the one before.
  void seekAgain(int by);
  /// "3 of 17". Empty if nothing is sought.
  QString seekStatus() const;
  /// Of a document: the rows that were dragged over, or else those that are lit, or else all.
  QString selectedText() const;

  const Picture *picture() const { return picture_.get(); }
  const NoteLayer &notes() const { return notes_; }
  const QString &message() const { return message_; }
  /// True while the last picture is still turning into this one.
  bool isMoving() const { return motion_ != nullptr; }
  double scale() const { return scale_; }
  QRectF visibleRect() const;
  QPointF toViewport(QPointF point) const { return (point - origin_) * scale_; }
  /// What lies at a place in the viewport.
  Hit hitAt(QPointF position) const;

Q_SIGNALS:
  void clicked(const std::optional<cglens::views::Thing> &thing);
  /// With Ctrl or Shift held.
  void alsoClicked(const cglens::views::Thing &thing);
  /// A word of the selected instruction, in place of `clicked`.
  void wordClicked(cglens::trace::InstructionId instruction,
                   const cglens::views::RegisterWord &word);
  void stepClicked(std::size_t step);
  /// A note has been dragged, and `annotation` has its new offset.
  void noteMoved(const cglens::views::Annotation &annotation);
  void viewMoved();
  void seekStatusChanged();
  void doubleClicked(const cglens::views::Thing &thing);

protected:
  void paintEvent(QPaintEvent *event) override;
  void resizeEvent(QResizeEvent *event) override;
  void wheelEvent(QWheelEvent *event) override;
  void mousePressEvent(QMouseEvent *event) override;
  void mouseMoveEvent(QMouseEvent *event) override;
  void mouseReleaseEvent(QMouseEvent *event) override;
  void mouseDoubleClickEvent(QMouseEvent *event) override;
  void keyPressEvent(QKeyEvent *event) override;
  bool viewportEvent(QEvent *event) override;
  void scrollContentsBy(int dx, int dy) override;

private:
  bool isDocument() const { return picture_ && picture_->isDocument(); }
  /// Of the picture, with its notes.
  QRectF bounds() const { return picture_->bounds() | notes_.bounds(); }
  double fittingScale() const;
  double magnification() const;
  /// In a room, less than the magnification if that shows all of a document.
  double roomScale() const;
  void keepPlace(const Picture &former, bool knowsThings);
  void revealPlace();
  void frame();
  // In canvas_text.cpp.
  void findAgain();
  void paintChosenRows(const PaintContext &context) const;
  // In canvas_keys.cpp.
  void moveCaret(int by);
  void paintCaret(const PaintContext &context) const;

  void zoomAbout(QPointF position, double factor);
  void moveTo(QPointF origin);

  std::shared_ptr<const Picture> picture_;
  std::vector<Annotation> annotations_;
  NoteLayer notes_;
  double magnification_ = 1;
  std::unique_ptr<Motion> motion_;
  QVariantAnimation progress_;
  double formerScale_ = 1;
  QPointF formerOrigin_;
  QString subject_;
  QString message_;
  const Theme *theme_ = &Theme::light();
  Highlight highlight_;
  std::optional<Thing> selection_;
  std::vector<Thing> nearby_;
  QString sought_;
  std::vector<QRectF> found_;
  std::optional<std::size_t> current_; ///< Of those found.
  std::optional<QLineF> dragged_;      ///< Over the rows of a document, in the picture.
  double scale_ = 1;
  QPointF origin_;       ///< The point of the picture at the top left corner.
  bool steered_ = false; ///< A person has zoomed or panned, so the canvas no longer frames itself.
  bool syncing_ = false;
  std::optional<QPointF> pressedAt_;
  std::optional<NoteLayer::Grip> grip_; ///< The press was on a note.
  bool dragging_ = false;
  bool disowned_ = false;
  std::function<std::vector<Thing>()> things_;
  std::optional<Thing> caret_;
};

} // namespace cglens::views
