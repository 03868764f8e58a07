#include "rig/import/names.hpp"

#include <unordered_map>
#include <unordered_set>

namespace rig {

void number_repeats(std::span<std::string* const> names) {
  std::unordered_set<std::string> taken;
  for (const std::string* name : names) taken.insert(*name);
  std::unordered_map<std::string, int> uses;
  for (std::string* name : names) {
    int& count = uses[*name];
    if (++count == 1) continue;
    name->push_back('_');
    while (!taken.insert(*name + std::to_string(count)).second) ++count;
    *name += std::to_string(count);
  }
}

}  // namespace rig
