// Writes snapshots as SVG, PNG, PDF, HTML, DOT or Markdown. Whatever came from a user's file stays
// text.
#pragma once

#include "views/export/output.h"
#include "views/export/snapshot.h"

#include <QImage>

#include <functional>
#include <stdexcept>

namespace cglens::views {

class ExportError : public std::runtime_error {
public:
  using std::runtime_error::runtime_error;
};

/// Makes each snapshot when it is wanted, so that a long run of steps is never held at once.
/// A PDF wants each twice, as all its pages have the size of the largest.
struct Sequence {
  std::size_t size = 1;
  std::function<Snapshot(std::size_t)> at;
};

inline constexpr std::size_t MostPages = 1000;

/// `wanted`, or else the path's extension, or for a stream that has none "svg". Throws ExportError
/// unless that is a format which holds so many pages.
QString formatFor(const QString &path, const QString &wanted = {}, std::size_t pages = 1);

/// Throws ExportError or OutputError. A file that is there already is lost only if the new one is
/// whole. Returns a warning if the picture had to be made too small to read.
[[nodiscard]] QString save(const Sequence &pages, const QString &path);
[[nodiscard]] QString save(const Sequence &pages, Output &output, const QString &wantedFormat);

QByteArray svgOf(const Snapshot &snapshot);
QImage imageOf(const Snapshot &snapshot);

} // namespace cglens::views
