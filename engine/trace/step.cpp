#include "engine/trace/step.h"

#include "engine/trace/overloaded.h"

namespace cglens::trace {

Event::Event() = default;
Event::Event(const Event &) = default;
Event::Event(Event &&) noexcept = default;
Event &Event::operator=(const Event &) = default;
Event &Event::operator=(Event &&) noexcept = default;
Event::~Event() = default;

bool Event::operator==(const Event &other) const {
  return static_cast<const Events &>(*this) == static_cast<const Events &>(other);
}

Family Step::family() const {
  return std::visit(Overloaded{[](const event::Unknown &unknown) { return unknown.family; },
                               []<KnownEvent E>(const E &) { return E::KindFamily; }},
                    event);
}

std::string_view Step::familyName() const {
  const auto *unknown = as<event::Unknown>();
  return unknown != nullptr ? unknown->familyName : spelling(family());
}

std::string_view Step::kind() const {
  return std::visit(
      Overloaded{[](const event::Unknown &unknown) { return std::string_view(unknown.kind); },
                 []<KnownEvent E>(const E &) { return E::Kind; }},
      event);
}

const std::vector<KindName> &knownKinds() {
  static const auto All = []<class... E>(const std::variant<E...> *) {
    std::vector<KindName> kinds;
    const auto add = [&]<class One>(const One *) {
      if constexpr (KnownEvent<One>)
        kinds.push_back({std::string(One::Kind), std::string(spelling(One::KindFamily))});
    };
    (add(static_cast<const E *>(nullptr)), ...);
    return kinds;
  }(static_cast<const Event *>(nullptr));
  return All;
}

std::vector<std::string> namesOf(const std::vector<KindName> &kinds) {
  std::vector<std::string> names(kinds.size());
  std::ranges::transform(kinds, names.begin(), &KindName::kind);
  return names;
}

} // namespace cglens::trace
