#include "views/canvas/rows.h"

#include <numeric>

namespace cglens::views {
namespace {

constexpr std::uint32_t NoRow = UINT32_MAX;

/// No two things have the same. Only instructions and blocks, of which a step may light thousands,
/// have one.
std::optional<std::size_t> numberOf(const Thing &thing) {
  if (const auto *id = std::get_if<trace::InstructionId>(&thing); id != nullptr && *id)
    return std::size_t{2} * id->index();
  const auto *id = std::get_if<trace::BlockId>(&thing);
  return id != nullptr && *id ? std::optional(std::size_t{2} * id->index() + 1) : std::nullopt;
}

} // namespace

Rows::Rows(std::vector<Row> all) {
  for (Row &row : all) {
    outlines_.push_back({row.line.thing, row.heading});
    measured_.push_back(made_.emplace_back(std::make_unique<Row>(std::move(row))).get());
  }
  index();
}

Rows::Rows(std::vector<Outline> outlines, Make make, std::vector<std::size_t> samples)
    : outlines_(std::move(outlines)), make_(std::move(make)), made_(size()) {
  if (size() <= Few) {
    samples.resize(size());
    std::iota(samples.begin(), samples.end(), 0);
  }
  for (const std::size_t index : samples)
    measured_.push_back(&(*this)[index]);
  if (size() <= Few)
    make_ = nullptr; // It may hold a whole function.
  index();
}

void Rows::index() {
  for (std::uint32_t row = 0; row < size(); ++row)
    if (const auto number = outlines_[row].thing ? numberOf(*outlines_[row].thing) : std::nullopt) {
      if (*number >= byNumber_.size())
        byNumber_.resize(*number + Few, NoRow);
      byNumber_[*number] = std::min(byNumber_[*number], row);
    }
}

const Row &Rows::operator[](std::size_t index) const {
  const std::scoped_lock lock(*mutex_);
  std::unique_ptr<const Row> &row = made_[index];
  if (!row)
    row = std::make_unique<Row>(make_(index));
  return *row;
}

std::optional<std::size_t> Rows::find(const Thing &thing) const {
  if (const auto number = numberOf(thing))
    return *number < byNumber_.size() && byNumber_[*number] != NoRow
               ? std::optional<std::size_t>(byNumber_[*number])
               : std::nullopt;
  const auto found = std::ranges::find(outlines_, std::optional(thing), &Outline::thing);
  return found != outlines_.end() ? std::optional<std::size_t>(found - outlines_.begin())
                                  : std::nullopt;
}

void Rows::makeAll() const {
  for (std::size_t index = 0; index < size(); ++index)
    (*this)[index];
}

std::vector<std::size_t> Longest::rows() const {
  std::vector<std::size_t> all;
  all.reserve(best_.size());
  for (const auto &[kind, best] : best_)
    all.push_back(best.second);
  return all;
}

} // namespace cglens::views
