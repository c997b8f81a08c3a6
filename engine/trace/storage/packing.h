// MessagePack adaptors for structs with CGLENS_FIELDS, ids, bounded enums and variants.
#pragma once

#include "engine/trace/fields.h"
#include "engine/trace/ids.h"
#include "engine/trace/storage/allowance.h"
#include "engine/trace/storage/damage.h"
#include "engine/trace/storage/deltas.h"
#include "engine/trace/storage/dialect.h"

#include <msgpack.hpp>

#include <cstring>
#include <string>
#include <string_view>
#include <utility>
#include <variant>

namespace cglens::trace {

template <class T> void readMigrating(const msgpack::object &in, T &value) {
  if constexpr (requires { typename T::InFormat1; })
    if (Dialect::current != nullptr && Dialect::current->isFormat1())
      return void(value = in.as<typename T::InFormat1>().migrated());
  in.convert(value);
}

} // namespace cglens::trace

// NOLINTBEGIN(bugprone-return-const-ref-from-parameter): the library asks for these signatures.
namespace msgpack {
MSGPACK_API_VERSION_NAMESPACE(MSGPACK_DEFAULT_API_NS) {
  namespace adaptor {

  template <cglens::trace::HasFields T> struct pack<T> {
    template <class Stream> packer<Stream> &operator()(packer<Stream> &out, const T &value) const {
      constexpr auto Indices =
          std::make_index_sequence<std::tuple_size_v<decltype(value.fields())>>();
      if constexpr (requires { T::Series; }) {
        T stored = value;
        if (auto *deltas = cglens::trace::Deltas::current)
          std::apply(
              [&](auto &...number) {
                ((number = deltas->encode(T::Series, static_cast<std::uint32_t>(number))), ...);
              },
              stored.running());
        write(out, std::as_const(stored).fields(), Indices);
      } else {
        write(out, value.fields(), Indices);
      }
      return out;
    }

  private:
    // Trailing fields that hold their defaults are left out.
    template <class Stream, class Fields, std::size_t... I>
    static void write(packer<Stream> &out, const Fields &fields, std::index_sequence<I...>) {
      static const T Blank{};
      [[maybe_unused]] const auto defaults = Blank.fields();
      std::uint32_t count = 0;
      ((count = std::get<I>(fields) == std::get<I>(defaults) ? count : I + 1), ...);
      out.pack_array(count);
      ((I < count ? void(out.pack(std::get<I>(fields))) : void()), ...);
    }
  };

  template <cglens::trace::HasFields T> struct convert<T> {
    const msgpack::object &operator()(const msgpack::object &in, T &value) const {
      if (in.type != type::ARRAY)
        throw type_error();
      std::apply(
          [&](auto &...field) {
            [[maybe_unused]] std::uint32_t next = 0;
            ((next < in.via.array.size ? read(in.via.array.ptr[next++], field) : void()), ...);
          },
          value.fields());
      if constexpr (requires { T::Series; })
        if (auto *deltas = cglens::trace::Deltas::current)
          std::apply(
              [&](auto &...number) {
                ((number = deltas->decode(T::Series, static_cast<std::uint32_t>(number))), ...);
              },
              value.running());
      return in;
    }

  private:
    template <class Field> static void read(const msgpack::object &in, Field &field) {
      if (in.is_nil())
        return; // It keeps its default.
      if constexpr (requires { field.capacity(); })
        cglens::trace::Allowance::charge(sizeof(typename Field::value_type) *
                                         (in.type == type::ARRAY ? in.via.array.size
                                          : in.type == type::STR ? in.via.str.size
                                                                 : 0));
      in.convert(field);
    }
  };

  template <class T> struct pack<cglens::trace::Boxed<T>> {
    template <class Stream>
    packer<Stream> &operator()(packer<Stream> &out, const cglens::trace::Boxed<T> &value) const {
      return value ? out.pack(*value) : out.pack_nil();
    }
  };

  template <class T> struct convert<cglens::trace::Boxed<T>> {
    const msgpack::object &operator()(const msgpack::object &in,
                                      cglens::trace::Boxed<T> &value) const {
      cglens::trace::Allowance::charge(sizeof(T));
      in.convert(value.emplace()); // As a field, it is not asked to read nil.
      return in;
    }
  };

  template <class Tag> struct pack<cglens::trace::Id<Tag>> {
    template <class Stream>
    packer<Stream> &operator()(packer<Stream> &out, cglens::trace::Id<Tag> id) const {
      using cglens::trace::Deltas;
      constexpr Deltas::Series Series = Deltas::seriesOf(decltype(id)());
      if (!id)
        return out.pack_nil();
      return out.pack(Series != Deltas::Series::None && Deltas::current != nullptr
                          ? Deltas::current->encode(Series, id.index())
                          : id.index());
    }
  };

  template <class Tag> struct convert<cglens::trace::Id<Tag>> {
    const msgpack::object &operator()(const msgpack::object &in, cglens::trace::Id<Tag> &id) const {
      using cglens::trace::Deltas;
      constexpr Deltas::Series Series = Deltas::seriesOf(cglens::trace::Id<Tag>());
      id = {};
      if (!in.is_nil())
        id = cglens::trace::Id<Tag>(Series != Deltas::Series::None && Deltas::current != nullptr
                                        ? Deltas::current->decode(Series, in.as<std::uint32_t>())
                                        : in.as<std::uint32_t>());
      return in;
    }
  };

  template <class Tag> struct pack<cglens::trace::Number<Tag>> {
    template <class Stream>
    packer<Stream> &operator()(packer<Stream> &out, cglens::trace::Number<Tag> number) const {
      return out.pack(static_cast<std::uint32_t>(number));
    }
  };

  template <class Tag> struct convert<cglens::trace::Number<Tag>> {
    const msgpack::object &operator()(const msgpack::object &in,
                                      cglens::trace::Number<Tag> &number) const {
      number = cglens::trace::Number<Tag>(in.as<std::uint32_t>());
      return in;
    }
  };

  template <cglens::trace::BoundedEnum T> struct pack<T> {
    template <class Stream> packer<Stream> &operator()(packer<Stream> &out, T value) const {
      return out.pack(static_cast<std::uint32_t>(value));
    }
  };

  template <cglens::trace::BoundedEnum T> struct convert<T> {
    const msgpack::object &operator()(const msgpack::object &in, T &value) const {
      const auto number = in.as<std::uint32_t>();
      if (number <= static_cast<std::uint32_t>(T::Last))
        value = static_cast<T>(number);
      else if constexpr (requires { T::Fallback; })
        value = T::Fallback;
      else
        throw cglens::trace::UnknownValue(cglens::trace::nameOfType<T>());
      return in;
    }
  };

  template <class... T> struct pack<std::variant<T...>> {
    template <class Stream>
    packer<Stream> &operator()(packer<Stream> &out, const std::variant<T...> &value) const {
      out.pack_array(2).pack(value.index());
      std::visit([&](const auto &held) { out.pack(held); }, value);
      return out;
    }
  };

  template <class... T> struct convert<std::variant<T...>> {
    const msgpack::object &operator()(const msgpack::object &in, std::variant<T...> &value) const {
      if (in.type != type::ARRAY || in.via.array.size != 2)
        throw type_error();
      const auto wanted = in.via.array.ptr[0].as<std::size_t>();
      if (wanted >= sizeof...(T))
        throw type_error();
      std::size_t next = 0;
      ((next++ == wanted
            ? cglens::trace::readMigrating(in.via.array.ptr[1], value.template emplace<T>())
            : void()),
       ...);
      return in;
    }
  };

  template <> struct pack<cglens::trace::Event> {
    template <class Stream>
    packer<Stream> &operator()(packer<Stream> &out, const cglens::trace::Event &event) const {
      out.pack_array(2).pack(event.index());
      event.visit([&](const auto &held) { out.pack(held); });
      return out;
    }
  };

  template <std::same_as<cglens::trace::Event> Event> struct convert<Event> {
    // An event that holds a value which is new is shown by its name alone, rather than wrongly.
    const msgpack::object &operator()(const msgpack::object &in, Event &event) const {
      using cglens::trace::Dialect;
      if (in.type != type::ARRAY || in.via.array.size != 2)
        throw type_error();
      const auto number = in.via.array.ptr[0].as<std::size_t>();
      const Dialect::Kind *kind =
          Dialect::current != nullptr ? &Dialect::current->kinds().at(number) : nullptr;
      try {
        if (kind == nullptr || kind->own) {
          event = read(in.via.array.ptr[1], kind != nullptr ? *kind->own : number, Event::AllKinds);
          return in;
        }
      } catch (const cglens::trace::UnknownValue &) {
        if (kind == nullptr || !Dialect::current->isForeign())
          throw;
      }
      cglens::trace::Allowance::charge(sizeof kind->name + kind->name.kind.size() +
                                       kind->name.familyName.size());
      event = kind->name;
      return in;
    }

  private:
    template <class E> static Event readAs(const msgpack::object &in) {
      E held{};
      cglens::trace::Allowance::charge(sizeof held);
      cglens::trace::readMigrating(in, held);
      return held;
    }
    template <class... E>
    static Event read(const msgpack::object &in, std::size_t wanted, const std::variant<E...> *) {
      static constexpr std::array Readers{&readAs<E>...};
      return Readers.at(wanted)(in);
    }
  };

  template <> struct pack<cglens::trace::Name> {
    template <class Stream>
    packer<Stream> &operator()(packer<Stream> &out, cglens::trace::Name name) const {
      return out.pack(name.text());
    }
  };

  template <> struct convert<cglens::trace::Name> {
    const msgpack::object &operator()(const msgpack::object &in, cglens::trace::Name &name) const {
      name = cglens::trace::Name(in.as<std::string_view>());
      return in;
    }
  };

  } // namespace adaptor
}
} // namespace msgpack
// NOLINTEND(bugprone-return-const-ref-from-parameter)

namespace cglens::trace {

template <class T> void packOnto(std::string &bytes, const T &value) {
  // Most writes are of one byte, which a string is slow to take.
  struct Sink {
    std::string &bytes;
    std::size_t used = 0;
    std::array<char, 4096> pending;

    void flush() { bytes.append(pending.data(), std::exchange(used, 0)); }
    [[gnu::always_inline]] void write(const char *data, std::size_t size) {
      if (size > pending.size() - used) [[unlikely]] {
        flush();
        bytes.append(data, size);
        return;
      }
      std::memcpy(pending.data() + used, data, size);
      used += size;
    }
    explicit Sink(std::string &target) : bytes(target) {}
  } sink(bytes);
  msgpack::pack(sink, value);
  sink.flush();
}

template <class T> std::string packed(const T &value) {
  std::string bytes;
  packOnto(bytes, value);
  return bytes;
}

/// Reads the value at `offset` into `zone`, and moves past it. Throws a std::exception on malformed
/// bytes.
inline msgpack::object unpackObjectAt(std::string_view bytes, std::size_t &offset,
                                      msgpack::zone &zone) {
  constexpr std::size_t MaxNesting = 32;
  // No list can have more elements than there are bytes left to spell them.
  const std::size_t left = bytes.size() - offset;
  const msgpack::unpack_limit limit(left, 0, left, left, 0, MaxNesting);
  const auto borrowStrings = [](msgpack::type::object_type, std::size_t, void *) { return true; };
  return msgpack::unpack(zone, bytes.data(), bytes.size(), offset, borrowStrings, nullptr, limit);
}

template <class T> T converted(const msgpack::object &object) {
  T value{};
  Allowance::charge(sizeof value);
  if constexpr (requires { value.capacity(); })
    if (object.type == msgpack::type::ARRAY)
      Allowance::charge(sizeof(typename T::value_type) * object.via.array.size);
  object.convert(value);
  return value;
}

template <class T> T unpackAt(std::string_view bytes, std::size_t &offset) {
  msgpack::zone zone;
  return converted<T>(unpackObjectAt(bytes, offset, zone));
}

} // namespace cglens::trace
