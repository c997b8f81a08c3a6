// Small conversions for the JSON that subcommands print.
#pragma once

#include "views/thing.h"

#include <QJsonArray>
#include <QJsonObject>

namespace cglens::views {

inline QJsonValue json(std::string_view text) { return qt(text); }
template <std::integral Number> QJsonValue json(Number number) {
  return static_cast<qint64>(number);
}
template <class Tag> QJsonValue json(trace::Id<Tag> id) {
  return id ? json(id.index()) : QJsonValue();
}

template <class Tag> QJsonValue json(trace::Number<Tag> number) {
  return static_cast<qint64>(number);
}

template <class Range, class Convert> QJsonArray jsonArray(const Range &items, Convert convert) {
  QJsonArray array;
  for (const auto &item : items)
    array.append(convert(item));
  return array;
}

template <class Range> QJsonArray jsonArray(const Range &items) {
  return jsonArray(items, [](const auto &item) { return json(item); });
}

} // namespace cglens::views
