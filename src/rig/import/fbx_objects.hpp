#pragma once

// An FBX file's objects, with their properties and the connections between them.

#include "ik/math.hpp"
#include "rig/import/fbx_records.hpp"

namespace rig::fbx {

struct Object;

struct Link {
  const Object* source = nullptr;
  std::string_view property;  ///< Of the object that holds the link; empty for the object as a whole.
};

struct Object {
  const Record* record = nullptr;
  const Record* defaults = nullptr;  ///< The file's template for objects of its kind.
  std::string_view kind;             ///< Such as "Model".
  std::string_view subkind;          ///< Such as "LimbNode".
  std::string_view name;
  std::vector<Link> links;  ///< What is connected to it, in the file's order.
};

/// The scene's root first. They point into `file` and at each other, so they must not be copied.
std::vector<Object> read_objects(const File& file);

/// The objects of one kind that are connected to `object` as a whole.
std::vector<const Object*> sources(const Object& object, std::string_view kind);

/// A property's values begin here, after its name, two types and flags.
inline constexpr std::size_t first_value = 4;

/// An empty record if there is no such property.
const Record& property(const Record& owner, std::string_view name);
const Record& property(const Object& object, std::string_view name);

std::int64_t integer_property(const Object& object, std::string_view name, std::int64_t otherwise = 0);
double number_property(const Object& object, std::string_view name, double otherwise = 0);
ik::Vec3 vector_property(const Object& object, std::string_view name, double otherwise = 0);

}  // namespace rig::fbx
