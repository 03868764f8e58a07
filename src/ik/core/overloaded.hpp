#pragma once

namespace ik::detail {

/// Lets `std::visit` take one lambda a type.
template <class... Cases>
struct Overloaded : Cases... {
  using Cases::operator()...;
};
template <class... Cases>
Overloaded(Cases...) -> Overloaded<Cases...>;

}  // namespace ik::detail
