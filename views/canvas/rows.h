// The rows of a sheet. In a long one, a row's text is made only when somebody looks at it.
#pragma once

#include "views/canvas/line.h"

#include <mutex>
#include <ranges>

namespace cglens::views {

struct Row {
  Line line;
  QString gutter; ///< An offset or a line number.
  bool heading = false;
  QColor Theme::*wash = nullptr; ///< The colour of its source line.
  std::size_t loopDepth = 0;
  QString tag; ///< At the right edge.
  QColor Theme::*tagColour = &Theme::dim;
  std::optional<QString>
      original; ///< What is copied in place of the line's text. If empty, nothing is.
};

/// Any thread may read it.
class Rows {
public:
  /// What is known of every row from the start.
  struct Outline {
    std::optional<Thing> thing;
    bool heading = false;
  };
  using Make = std::function<Row(std::size_t)>;

  /// Up to so many are all made at once.
  static constexpr std::size_t Few = 1500;

  Rows(std::vector<Row> all);
  /// `make` must own all that it reads. The sheet is measured by the `samples`, which should hold
  /// the widest rows. A wider one is cut short, and shows whole in its tool tip.
  Rows(std::vector<Outline> outlines, Make make, std::vector<std::size_t> samples);

  std::size_t size() const { return outlines_.size(); }
  const Row &operator[](std::size_t index) const;
  const Outline &outline(std::size_t index) const { return outlines_[index]; }
  /// The first that stands for the thing.
  std::optional<std::size_t> find(const Thing &thing) const;

  auto all() const {
    return std::views::iota(std::size_t{0}, size()) |
           std::views::transform(
               [this](std::size_t index) -> const Row & { return (*this)[index]; });
  }
  void makeAll() const;
  /// All of them, unless there are many.
  const std::vector<const Row *> &measured() const { return measured_; }

private:
  void index();

  std::vector<Outline> outlines_;
  Make make_;
  mutable std::vector<std::unique_ptr<const Row>> made_;
  std::unique_ptr<std::mutex> mutex_ = std::make_unique<std::mutex>();
  std::vector<const Row *> measured_;
  std::vector<std::uint32_t> byNumber_; ///< Of the things that there are many of, each one's row.
};

/// Gathers the samples: for each kind of row, the one that is longest by some cheap measure.
class Longest {
public:
  void offer(const void *kind, std::size_t length, std::size_t row) {
    if (auto &best = best_[kind]; length >= best.first)
      best = {length, row};
  }
  std::vector<std::size_t> rows() const;

private:
  std::unordered_map<const void *, std::pair<std::size_t, std::size_t>> best_;
};

} // namespace cglens::views
