// Builds a visitor for std::visit out of lambdas.
#pragma once

namespace cglens {

template <class... Visitor> struct Overloaded : Visitor... {
  using Visitor::operator()...;
};
template <class... Visitor> Overloaded(Visitor...) -> Overloaded<Visitor...>;

} // namespace cglens
