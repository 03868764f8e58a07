#include "rig/import/fbx_objects.hpp"

#include <algorithm>
#include <map>

namespace rig::fbx {
namespace {

/// Binary files write "name\0\1Kind", and text files "Kind::name".
std::string_view bare_name(std::string_view name, bool binary) {
  if (binary) return name.substr(0, name.find(std::string_view("\0\1", 2)));
  const std::size_t colons = name.find("::");
  return colons == std::string_view::npos ? name : name.substr(colons + 2);
}

}  // namespace

std::vector<Object> read_objects(const File& file) {
  static const Record none;
  std::map<std::string_view, const Record*> templates;
  for (const Record& type : child(file.top, "Definitions").children)
    templates[text(type)] = &child(type, "PropertyTemplate");

  std::vector<Object> objects{{&none, &none, "Model", "", "RootNode"}};
  std::map<std::int64_t, std::size_t> places{{0, 0}};
  for (const Record& record : child(file.top, "Objects").children) {
    if (const std::int64_t id = integer(record); id != 0) places[id] = objects.size();
    const auto found = templates.find(record.name);
    objects.push_back({&record, found == templates.end() ? &none : found->second, record.name,
                       text(record, 2), bare_name(text(record, 1), file.binary)});
  }
  for (const Record& connection : child(file.top, "Connections").children) {
    const std::string_view type = text(connection);
    if (type != "OO" && type != "OP") continue;
    const auto source = places.find(integer(connection, 1)), holder = places.find(integer(connection, 2, -1));
    if (source == places.end() || holder == places.end() || source->second == 0) continue;
    objects[holder->second].links.push_back({&objects[source->second], text(connection, 3)});
  }
  return objects;
}

std::vector<const Object*> sources(const Object& object, std::string_view kind) {
  std::vector<const Object*> found;
  for (const Link& link : object.links) {
    if (link.property.empty() && link.source->kind == kind) found.push_back(link.source);
  }
  return found;
}

const Record& property(const Record& owner, std::string_view name) {
  static const Record none;
  const std::vector<Record>& all = child(owner, "Properties70").children;
  // Of repeats, the last one holds.
  const auto found =
      std::find_if(all.rbegin(), all.rend(), [&](const Record& one) { return text(one) == name; });
  return found == all.rend() ? none : *found;
}

const Record& property(const Object& object, std::string_view name) {
  const Record& own = property(*object.record, name);
  return own.values.empty() ? property(*object.defaults, name) : own;
}

std::int64_t integer_property(const Object& object, std::string_view name, std::int64_t otherwise) {
  return integer(property(object, name), first_value, otherwise);
}

double number_property(const Object& object, std::string_view name, double otherwise) {
  return number(property(object, name), first_value, otherwise);
}

ik::Vec3 vector_property(const Object& object, std::string_view name, double otherwise) {
  const Record& found = property(object, name);
  return {number(found, first_value, otherwise), number(found, first_value + 1, otherwise),
          number(found, first_value + 2, otherwise)};
}

}  // namespace rig::fbx
