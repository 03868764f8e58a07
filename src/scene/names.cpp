#include "scene/names.hpp"

#include "base/error.hpp"
#include "base/text.hpp"

namespace scene {

std::string unknown(std::string_view kind, std::string_view given, std::span<const std::string> allowed) {
  constexpr std::size_t most_listed = 40;
  constexpr std::size_t longest_shown = 80;
  given = given.substr(0, longest_shown);
  std::string message = fmt::format("unknown {} \"{}\"", kind, given);
  if (allowed.empty()) return message + "; there are none";
  message += fmt::format("; did you mean \"{}\"?", base::nearest(given, allowed));
  if (allowed.size() > most_listed) return message;
  for (const std::string& name : allowed) message += (&name == allowed.data() ? " Allowed: " : ", ") + name;
  return message;
}

std::size_t chain_named(const World& world, std::string_view name) {
  if (const auto index = find_named(world.chains, name)) return *index;
  std::vector<std::string> names;
  names.reserve(world.chains.size());
  for (const Chain& chain : world.chains) names.push_back(chain.name);
  base::fail("{}", unknown("chain", name, names));
}

std::string unused_name(const World& world, const std::string& wanted) {
  std::string name = wanted;
  for (int number = 2; find_named(world.chains, name); ++number) name = fmt::format("{}-{}", wanted, number);
  return name;
}

}  // namespace scene
