#include "scene/patch.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "scene/json.hpp"

namespace scene {
namespace {

void add_differences(const Field& from, const Field& to, const std::string& path, Patch& patch);

std::string path_below(const std::string& path, std::string_view key) {
  return fmt::format("{}{}{}", path, path.empty() ? "" : ".", key);
}

/// Whether the field can be written only by leaving it out: a list that follows from other fields, or a
/// default outside the range, which means "not given".
bool is_unset(const Field& field) {
  if (const auto* list = std::get_if<List>(&field.slot)) return field.at_default && list->size > 0;
  const auto* numbers = std::get_if<Numbers>(&field.slot);
  const auto* number = std::get_if<double*>(&field.slot);
  const double* value = numbers ? numbers->values[0] : number ? *number : nullptr;
  return field.at_default && value && *value < field.info.range.min;
}

/// False for an object that is one value, such as a target, for two that have different keys, and for one
/// that gains or loses a member.
bool add_by_member(const Object& from, const Object& to, const std::string& path, Patch& patch) {
  const Fields before = from.fields();
  const Fields after = to.fields();
  const auto key = [](const Field& field) { return field.info.key; };
  if (!to.shorthand.empty() || !std::ranges::equal(before, after, {}, key, key)) return false;
  for (std::size_t i = 0; i < after.size(); ++i) {
    if (is_unset(after[i]) != is_unset(before[i])) return false;
  }
  for (std::size_t i = 0; i < after.size(); ++i)
    add_differences(before[i], after[i], path_below(path, key(after[i])), patch);
  return true;
}

/// Whether the name can stand in a path beside the others, and be taken for nothing else.
bool is_plain(const std::string& name, const std::vector<std::string>& all) {
  return name.substr(0, name.find('.')).find_first_not_of("0123456789") != std::string::npos &&
         std::ranges::none_of(
             all, [&](const std::string& other) { return other != name && is_within(other, name); });
}

/// False unless the entries have names, and setting them by name would leave them in their order.
bool add_by_name(const List& from, const List& to, const std::string& path, Patch& patch) {
  const std::vector<std::string> before = names_in(from);
  const std::vector<std::string> after = names_in(to);
  if (before.size() != from.size || after.size() != to.size) return false;
  std::vector<std::string> all = before;
  for (const std::string& name : after) {
    if (std::ranges::count(before, name) == 0) all.push_back(name);
  }
  std::sort(all.begin() + std::ssize(before), all.end());
  std::vector<std::string> left = all;
  std::erase_if(left, [&](const std::string& name) { return std::ranges::count(after, name) == 0; });
  if (left != after ||
      !std::ranges::all_of(all, [&](const std::string& name) { return is_plain(name, all); }))
    return false;
  for (std::size_t i = 0; i < all.size(); ++i) {
    const std::string place = path_below(path, all[i]);
    const auto now = static_cast<std::size_t>(std::ranges::find(after, all[i]) - after.begin());
    if (now == after.size()) {
      patch.emplace_back(place, "null");
    } else if (i >= before.size()) {
      patch.emplace_back(place, compact(write_json(to.at(now))));
    } else {
      add_differences(from.at(i), to.at(now), place, patch);
    }
  }
  return true;
}

void add_differences(const Field& from, const Field& to, const std::string& path, Patch& patch) {
  if (from.at_default && to.at_default) return;
  if (const auto* object = std::get_if<Object>(&to.slot)) {
    if (add_by_member(std::get<Object>(from.slot), *object, path, patch)) return;
  } else if (const auto* list = std::get_if<List>(&to.slot)) {
    if (add_by_name(std::get<List>(from.slot), *list, path, patch)) return;
  } else if (const auto* optional = std::get_if<Optional>(&to.slot)) {
    if (const auto& before = std::get<Optional>(from.slot); before.present && optional->present)
      return add_differences(before.open(), optional->open(), path, patch);
  }
  if (const std::string wanted = write_json(to); wanted != write_json(from))
    patch.emplace_back(path, compact(wanted));
}

std::optional<std::string> search(const Field& field, const std::string& path, const Field& wanted) {
  if (field.address == wanted.address && field.info.key == wanted.info.key) return path;
  if (const auto* optional = std::get_if<Optional>(&field.slot))
    return optional->present ? search(optional->open(), path, wanted) : std::nullopt;
  if (const auto* object = std::get_if<Object>(&field.slot)) {
    for (const Field& member : object->fields()) {
      if (path.empty() &&
          (member.info.key == "tracks" || member.info.key == "pointer" || member.info.key == "lesson"))
        continue;
      if (auto found = search(member, path_below(path, member.info.key), wanted)) return found;
    }
  } else if (const auto* list = std::get_if<List>(&field.slot)) {
    const std::vector<std::string> names = names_in(*list);
    for (std::size_t i = 0; i < list->size; ++i) {
      const bool by_name = i < names.size() && is_plain(names[i], names);
      if (auto found = search(list->at(i), path_below(path, by_name ? names[i] : std::to_string(i)), wanted))
        return found;
    }
  }
  return std::nullopt;
}

}  // namespace

bool is_within(std::string_view path, std::string_view outer) {
  return path.starts_with(outer) && (path.size() == outer.size() || path[outer.size()] == '.');
}

std::optional<std::pair<std::size_t, std::string_view>> into_chain(const World& world,
                                                                   std::string_view path) {
  // A name may hold dots. The longest that fits is meant.
  std::optional<std::pair<std::size_t, std::string_view>> found;
  for (std::size_t i = 0; i < world.chains.size(); ++i) {
    for (const std::string& name : {world.chains[i].name, std::to_string(i)}) {
      const std::string start = "chains." + name + '.';
      if (path.starts_with(start) && (!found || path.size() - start.size() < found->second.size()))
        found = {i, path.substr(start.size())};
    }
  }
  return found;
}

std::optional<std::string> path_to(Scene& scene, const Field& field) {
  return field.address ? search(field_of(scene), "", field) : std::nullopt;
}

Scene varied(Scene base, const Patch& patch) {
  for (const auto& [path, value] : patch) set_field(base, path, value);
  return base;
}

Patch difference(Scene from, Scene to) {
  from.lesson = to.lesson = std::nullopt;
  Patch patch;
  add_differences(field_of(from), field_of(to), "", patch);
  std::ranges::sort(patch);
  return patch;
}

}  // namespace scene
