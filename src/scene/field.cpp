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
  std::vector<std::string> names;
  for (std::size_t i = 0; i < list.size; ++i) {
    const Field entry = list.at(i);
    const auto* object = std::get_if<Object>(&entry.slot);
    const Fields members = object ? object->fields() : Fields{};
    if (members.empty() || members[0].info.key != "name") base::fail("\"{}\" is not an index", name);
    names.push_back(*std::get<std::string*>(members[0].slot));
    if (names.back() == name) return i;
  }
  base::fail("{}", unknown("name", name, names));
}

Field child(const Field& parent, std::string_view key) {
  if (const auto* optional = std::get_if<Optional>(&parent.slot)) return child(optional->open(), key);
  const auto index = as_index(key);
  if (const auto* object = std::get_if<Object>(&parent.slot)) {
    const Fields members = object->fields();
    if (index && !object->shorthand.empty()) return child(member(members, object->shorthand), key);
    return member(members, key);
  }
  if (const auto* list = std::get_if<List>(&parent.slot)) {
    if (!index) return list->at(index_by_name(*list, key));
    if (*index > list->size || *index >= parent.info.max_size) {
      base::fail("there is no entry {}: \"{}\" has {}, counted from 0", key, parent.info.key, list->size);
    }
    if (*index == list->size) list->resize(*index + 1);
    return list->at(*index);
  }
  if (const auto* numbers = std::get_if<Numbers>(&parent.slot); numbers && index && *index < numbers->size) {
    return {parent.info, numbers->values[*index]};
  }
  base::fail("\"{}\" has no part \"{}\"", parent.info.key, key);
}

}  // namespace

const Field& member(const Fields& fields, std::string_view key) {
  const auto found = std::ranges::find(fields, key, [](const Field& field) { return field.info.key; });
  if (found != fields.end()) return *found;
  std::vector<std::string> keys;
  for (const Field& field : fields) keys.emplace_back(field.info.key);
  base::fail("{}", unknown("key", key, keys));
}

Field find_field(const Field& from, std::string_view path) {
  const std::size_t dot = path.find('.');
  Field first = child(from, path.substr(0, dot));
  if (dot == std::string_view::npos) return first;
  return find_field(first, path.substr(dot + 1));
}

}  // namespace scene
