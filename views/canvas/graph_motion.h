// One graph turning into the next: cards glide, a line flies to the card that it has moved to, and
// a moved link swings over from where it was. What is new fades in.
#pragma once

#include "views/canvas/graph_picture.h"

namespace cglens::views {

class GraphMotion : public Motion {
public:
  /// Only `now` must outlive this.
  GraphMotion(const GraphPicture &former, const GraphPicture &now);

  void paint(const PaintContext &context, double progress) const override;

private:
  struct Glide {
    Card card; ///< Less its flying lines.
    std::optional<QRectF> from;
    QRectF to;
  };
  struct Flight {
    Line line;
    QRectF from;
    QRectF to;
  };
  struct Swing {
    std::size_t link = 0;
    std::optional<Route> from;
  };

  void matchCards(const GraphPicture &former);
  void matchLinks(const GraphPicture &former);

  const GraphPicture &now_;
  std::vector<Glide> glides_;
  std::vector<Flight> flights_;
  std::vector<Swing> swings_;
};

} // namespace cglens::views
