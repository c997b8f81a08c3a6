// The shape of all that a trace stores, as data. Each trace carries its writer's, so that a reader
// can find its way through what it does not know.
#pragma once

#include "engine/trace/storage/deltas.h"
#include "engine/trace/walk.h"

#include <map>

namespace cglens::trace {

struct StoredType {
  enum class Shape : std::uint8_t {
    Plain, ///< A number or a text that is stored as it is.
    Id,
    Enum,
    List,
    Optional,
    Struct,
    Variant,
    Last = Variant,
    Fallback = Plain
  };
  /// A field, an alternative, an enumerator, or the element of a list or an optional.
  struct Member {
    std::string name; ///< For an event, its kind.
    std::uint32_t type = 0;
    std::uint8_t series = 0; ///< From 1, for a plain field that is stored as a difference.
    std::string family;      ///< Of an event.
    CGLENS_FIELDS(Member, name, type, series, family);
  };
  Shape shape = Shape::Plain;
  std::string name;
  std::vector<Member> members;
  std::uint8_t series = 0; ///< The same, for an id.
  CGLENS_FIELDS(StoredType, shape, name, members, series);
};

/// Its numbers index `types`.
struct Schema {
  std::vector<StoredType> types;
  std::uint32_t runRecord = 0;
  std::uint32_t functionRecord = 0;
  std::uint32_t event = 0;
  CGLENS_FIELDS(Schema, types, runRecord, functionRecord, event);
};

/// Of this version.
const Schema &ownSchema();
/// A line for each field, alternative and enumerator.
std::string dump(const Schema &schema);

/// Works a schema out from the types themselves.
class SchemaBuilder {
public:
  /// Gives the index of T, with all that it holds added too.
  template <class T> std::uint32_t add() {
    if constexpr (std::is_same_v<T, Name>)
      return add<std::string>();
    else if constexpr (std::is_same_v<T, std::vector<Name>>)
      return add<std::vector<std::string>>();
    else if constexpr (std::is_same_v<T, Event>)
      return add<Events>();
    else
      return addAsItIs<T>();
  }

  const std::vector<StoredType> &types() const { return types_; }

private:
  using Shape = StoredType::Shape;

  template <class T> std::uint32_t addAsItIs() {
    static char mark = 0; // Its address stands for T, as the recorder has no RTTI.
    const auto [entry, isNew] = indices_.try_emplace(&mark, types_.size());
    if (isNew) {
      types_.emplace_back();
      StoredType type = describe(static_cast<const T *>(nullptr));
      types_[entry->second] = std::move(type);
    }
    return entry->second;
  }

  static std::uint8_t numberOf(Deltas::Series series) {
    return series == Deltas::Series::None ? 0 : static_cast<std::uint8_t>(series) + 1;
  }
  template <class Tag> static std::string nameOfTag() {
    const std::string_view name = nameOfType<Tag>();
    return std::string(name.substr(0, name.rfind("Tag")));
  }
  template <class T> StoredType wrapping(Shape shape, const std::string &word) {
    const std::uint32_t inner = add<T>();
    return {shape, word + "<" + types_[inner].name + ">", {{.type = inner}}};
  }

  template <class T>
    requires std::is_arithmetic_v<T>
  StoredType describe(const T *) {
    const char *letter = std::is_floating_point_v<T> ? "f" : std::is_signed_v<T> ? "i" : "u";
    return {Shape::Plain,
            std::is_same_v<T, bool> ? "bool" : letter + std::to_string(sizeof(T) * 8)};
  }
  StoredType describe(const std::string *) { return {Shape::Plain, "text"}; }
  template <class Tag> StoredType describe(const Number<Tag> *) {
    return {Shape::Plain, nameOfTag<Tag>()};
  }
  template <class Tag> StoredType describe(const Id<Tag> *) {
    return {Shape::Id, nameOfTag<Tag>() + "Id", {}, numberOf(Deltas::seriesOf(Id<Tag>()))};
  }
  template <class T> StoredType describe(const std::vector<T> *) {
    return wrapping<T>(Shape::List, "list");
  }
  template <class T> StoredType describe(const std::optional<T> *) {
    return wrapping<T>(Shape::Optional, "optional");
  }

  template <class T> StoredType describe(const Boxed<T> *) {
    return wrapping<T>(Shape::Optional, "optional");
  }

  template <BoundedEnum T> StoredType describe(const T *) {
    StoredType type{Shape::Enum, std::string(nameOfType<T>())};
    for (int value = 0; value <= static_cast<int>(T::Last); ++value)
      type.members.push_back({std::string(spelling(static_cast<T>(value)))});
    return type;
  }

  template <HasFields T> StoredType describe(const T *) {
    StoredType type{Shape::Struct, std::string(T::TypeName)};
    T blank{};
    forEachField(blank, [&]<class Value>(const Field<const Value> &one) {
      StoredType::Member member{std::string(one.name), add<Value>()};
      if constexpr (requires { T::Series; }) {
        const void *address = &one.value;
        if (std::apply([&](const auto &...number) { return ((&number == address) || ...); },
                       blank.running()))
          member.series = numberOf(T::Series);
      }
      type.members.push_back(std::move(member));
    });
    return type;
  }

  template <class... T> StoredType describe(const std::variant<T...> *) {
    StoredType type{Shape::Variant, "variant"};
    (addAlternative<T>(type), ...);
    return type;
  }
  template <class T> void addAlternative(StoredType &type) {
    if constexpr (KnownEvent<T>)
      type.members.push_back(
          {std::string(T::Kind), add<T>(), 0, std::string(spelling(T::KindFamily))});
    else if constexpr (!std::is_same_v<T, event::Unknown>)
      type.members.push_back({.type = add<T>()});
  }

  std::vector<StoredType> types_;
  std::map<const char *, std::uint32_t> indices_;
};

} // namespace cglens::trace
