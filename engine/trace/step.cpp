#include "engine/trace/step.h"

namespace cglens::trace {
namespace {

struct Declaration {
  std::string_view kind;
  Family family = Family::Unknown;
};

template <class E> constexpr Declaration DeclarationOf{};
template <KnownEvent E> constexpr Declaration DeclarationOf<E>{E::Kind, E::KindFamily};

/// In the order of Events.
constexpr auto Declared = []<class... E>(const std::variant<E...> *) {
  return std::array{DeclarationOf<E>...};
}(Event::AllKinds);

} // namespace

static_assert(Declared.front().kind == event::Input::Kind && std::is_empty_v<event::Input>);

Event::Event(const Event &other) : Event(other.visit([](const auto &own) { return Event(own); })) {}

Event::~Event() {
  if (held_ != nullptr)
    visit([]<class E>(const E &own) {
      if constexpr (!std::is_empty_v<E>)
        delete &own;
    });
}

bool Event::operator==(const Event &other) const {
  return index_ == other.index_ &&
         visit([&]<class E>(const E &own) { return own == other.held<E>(); });
}

Family Step::family() const {
  const auto *unknown = as<event::Unknown>();
  return unknown != nullptr ? unknown->family : Declared[event.index()].family;
}

std::string_view Step::familyName() const {
  const auto *unknown = as<event::Unknown>();
  return unknown != nullptr ? unknown->familyName : spelling(family());
}

std::string_view Step::kind() const {
  const auto *unknown = as<event::Unknown>();
  return unknown != nullptr ? unknown->kind : Declared[event.index()].kind;
}

const std::vector<KindName> &knownKinds() {
  static const auto All = [] {
    std::vector<KindName> kinds;
    for (const auto &[kind, family] : Declared)
      if (!kind.empty())
        kinds.push_back({std::string(kind), std::string(spelling(family))});
    return kinds;
  }();
  return All;
}

std::vector<std::string> namesOf(const std::vector<KindName> &kinds) {
  std::vector<std::string> names(kinds.size());
  std::ranges::transform(kinds, names.begin(), &KindName::kind);
  return names;
}

} // namespace cglens::trace
