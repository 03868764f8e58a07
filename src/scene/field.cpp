#include "scene/field.hpp"

#include <algorithm>
#include <charconv>

#include "base/error.hpp"
#include "scene/names.hpp"

namespace scene {
namespace {

std::optional<std::size_t> as_index(std::string_view text) {
  std::size_t index = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), index);
  if (error != std::errc{} || end != text.data() + text.size()) return std::nullopt;
  return index;
}

std::size_t index_by_name(const List& list, std::string_view name) {
  const std::vector<std::string> names = names_in(list);
  if (names.size() < list.size) base::fail("\"{}\" is not an index", name);
  const auto found = std::ranges::find(names, name);
  if (found == names.end()) base::fail("{}", unknown("name", name, names));
  return found - names.begin();
}

/// Adds its part of the canonical path to `trail`.
Field child(const Field& parent, std::string_view key, std::string& trail) {
  if (const auto* optional = std::get_if<Optional>(&parent.slot)) return child(optional->open(), key, trail);
  auto index = as_index(key);
  if (const auto* object = std::get_if<Object>(&parent.slot)) {
    if (index && !object->shorthand.empty())
      return child(child(parent, object->shorthand, trail), key, trail);
    Field found = member(object->fields(), key);
    const auto* optional = std::get_if<Optional>(&found.slot);
    trail.append(".").append(optional && optional->is_motion ? 1 : 0, motion_mark).append(key);
    return found;
  }
  if (const auto* list = std::get_if<List>(&parent.slot)) {
    if (!index) index = index_by_name(*list, key);
    if (*index > list->size || *index >= parent.info.max_size) {
      base::fail("there is no entry {}: \"{}\" has {}, counted from 0", key, parent.info.key, list->size);
    }
    if (*index == list->size) list->resize(*index + 1);
    trail += '.' + std::to_string(*index);
    return list->at(*index);
  }
  if (const auto* numbers = std::get_if<Numbers>(&parent.slot); numbers && index && *index < numbers->size) {
    trail += '.' + std::to_string(*index);
    return {parent.info, numbers->values[*index]};
  }
  base::fail("\"{}\" has no part \"{}\"", parent.info.key, key);
}

Field descend(const Field& from, std::string_view path, std::string& trail) {
  const auto* list = std::get_if<List>(&from.slot);
  std::size_t dot = path.find('.');
  if (list && !as_index(path.substr(0, dot))) {
    // A name may hold dots. The longest that fits is meant.
    for (const std::string& name : names_in(*list)) {
      const bool fits = path.starts_with(name) && (path.size() == name.size() || path[name.size()] == '.');
      if (fits && name.size() > dot) dot = name.size() == path.size() ? std::string_view::npos : name.size();
    }
  }
  Field first = child(from, path.substr(0, dot), trail);
  if (dot == std::string_view::npos) return first;
  return descend(first, path.substr(dot + 1), trail);
}

}  // namespace

std::vector<std::string> names_in(const List& list) {
  std::vector<std::string> names;
  for (std::size_t i = 0; i < list.size; ++i) {
    const Field entry = list.at(i);
    const auto* object = std::get_if<Object>(&entry.slot);
    const Fields members = object ? object->fields() : Fields{};
    if (members.empty() || members[0].info.key != "name") break;
    names.push_back(*std::get<std::string*>(members[0].slot));
  }
  return names;
}

const Field& member(const Fields& fields, std::string_view key) {
  const auto found = std::ranges::find(fields, key, [](const Field& field) { return field.info.key; });
  if (found != fields.end()) return *found;
  std::vector<std::string> keys;
  for (const Field& field : fields) keys.emplace_back(field.info.key);
  base::fail("{}", unknown("key", key, keys));
}

Field find_field(const Field& from, std::string_view path) {
  std::string trail;
  return descend(from, path, trail);
}

std::string canonical_path(const Field& from, std::string_view path) {
  std::string trail;
  descend(from, path, trail);
  return trail.substr(1);
}

}  // namespace scene
