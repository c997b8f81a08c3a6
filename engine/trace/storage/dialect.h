// How one trace's records differ from those that this version writes.
#pragma once

#include "engine/trace/storage/schema.h"

#include <msgpack.hpp>

namespace cglens::trace {

class Dialect {
public:
  struct Kind {
    event::Unknown name;
    std::optional<std::size_t> own; ///< Its place in Event, if this version knows it.
  };

  /// That of format 1, which carried no schema.
  Dialect();
  /// Throws TraceError if the schema refers outside itself.
  explicit Dialect(Schema schema);

  bool isFormat1() const { return schema_.types.empty(); }
  /// The writer had other fields, kinds or records, so a record may hold what cannot be read.
  bool isForeign() const { return foreign_; }
  /// As the trace numbers them.
  const std::vector<Kind> &kinds() const { return kinds_; }
  const Schema &schema() const { return schema_; }

  /// Of the frame that this thread is unpacking. Null for any other bytes.
  static inline thread_local const Dialect *current = nullptr;

  class Scope {
  public:
    explicit Scope(const Dialect &dialect) { current = &dialect; }
    Scope(const Scope &) = delete;
    Scope &operator=(const Scope &) = delete;
    ~Scope() { current = nullptr; }
  };

private:
  void addKind(std::string_view kind, std::string_view family);

  Schema schema_;
  std::vector<Kind> kinds_;
  bool foreign_ = false;
};

/// Turns the differences in a function's frame back into numbers, by the writer's schema. After
/// that any part of a record can be skipped without shifting the ids that follow it.
class DifferenceResolver {
public:
  explicit DifferenceResolver(const Schema &schema) : schema_(schema) {}

  /// Takes the frame's records in order. Throws if one does not have the schema's shape.
  void resolve(msgpack::object &record, msgpack::zone &zone) {
    resolve(record, schema_.functionRecord, zone);
  }

private:
  void resolve(msgpack::object &value, std::uint32_t index, msgpack::zone &zone);
  void resolveFields(msgpack::object_array &fields, const StoredType &type, msgpack::zone &zone);
  void resolveNumber(msgpack::object &value, std::uint8_t series);

  const Schema &schema_;
  std::array<std::uint32_t, 256> last_{};
};

} // namespace cglens::trace
