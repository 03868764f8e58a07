#pragma once

// A small file can ask for much, by compression or by using one array many times. These bound the total.

#include <cstddef>

#include "base/error.hpp"

namespace rig {

struct Allowance {
  const char* what = "";
  std::size_t millions = 0;
  std::size_t spent = 0;
};

inline constexpr Allowance key_allowance{"animation keys", 30};
inline constexpr Allowance mesh_allowance{"vertices and triangle corners", 30};

inline void spend(Allowance& allowance, std::size_t count) {
  if (count > allowance.millions * 1'000'000 - allowance.spent)
    base::fail("it has more than the limit of {} million {}", allowance.millions, allowance.what);
  allowance.spent += count;
}

}  // namespace rig
