#pragma once

// A uniform view of a scene's fields. JSON, validation, --set, lessons, sliders and tooltips all read it.

#include <functional>
#include <span>
#include <string_view>
#include <variant>

#include "scene/scene.hpp"

namespace scene {

struct Range {
  double min = -1e9;
  double max = 1e9;
};

struct Info {
  std::string_view key;
  std::string_view label;
  std::string_view help;
  std::string_view unit;
  Range range;                  ///< Of a number, or of each number inside.
  std::optional<Range> slider;  ///< The part of the range that a slider covers.
  bool logarithmic = false;
  bool required = false;
  std::size_t max_size = 1'000'000;  ///< Of a list.
};

struct Field;
using Fields = std::vector<Field>;

struct Choice {
  std::span<const std::string_view> names;
  std::size_t index = 0;
  std::function<void(std::size_t)> set;
};

/// A short JSON array such as a point. Numbers past `least` may be left out, and are then 0.
struct Numbers {
  std::array<double*, 4> values{};
  std::size_t size = 0;
  std::size_t least = 0;
  std::string_view form;   ///< As messages show it.
  double* bare = nullptr;  ///< Takes a lone number, where one may stand for the array.
};

struct Object {
  std::function<Fields()> fields;
  std::function<void()> reset;
  std::string_view shorthand;  ///< The member that an array in the object's place stands for.
};

struct List {
  std::size_t size = 0;
  std::function<void(std::size_t)> resize;
  std::function<void(std::size_t)> erase;
  std::function<void()> repeat_last;  ///< Appends a copy, which is more likely to be valid than zeros.
  std::function<Field(std::size_t)> at;
};

struct Optional {
  bool present = false;
  std::function<void()> clear;
  std::function<Field()> open;  ///< Makes the value if it is absent.
  bool is_motion = false;       ///< One of a target's: opening it replaces any other.
  bool holds_text = false;
};

/// Points into the value that it describes, and is out of date once that changes.
struct Field {
  Info info;
  std::variant<double*, int*, bool*, std::string*, Patch*, Value*, Choice, Numbers, Object, List, Optional>
      slot;
  bool at_default = false;
  bool relevant = true;  ///< False where the other settings leave it with no effect.
  const void* address =
      nullptr;  ///< Of a member or an entry. With its key, this tells one field from all others.
};

Field field_of(Scene& scene);
Field field_of(Chain& chain);
Field field_of(Style& style);

/// `path` is keys and indices joined by dots; a name may stand for a chain's or a body's index. Absent
/// objects on the way are made, and the index just past a list's end extends it. Throws base::Error.
Field find_field(const Field& from, std::string_view path);

/// Stands before a target's motion in a canonical path.
inline constexpr char motion_mark = '~';

/// One spelling for all the paths to a field: indices for names, and no shorthand. It makes what `find_field`
/// does.
std::string canonical_path(const Field& from, std::string_view path);

/// Empty unless the entries have names.
std::vector<std::string> names_in(const List& list);

/// The member with that key. Throws base::Error, suggesting the nearest.
const Field& member(const Fields& fields, std::string_view key);

/// Lets `std::visit` take one lambda a type.
template <class... Cases>
struct Overloaded : Cases... {
  using Cases::operator()...;
};
template <class... Cases>
Overloaded(Cases...) -> Overloaded<Cases...>;

}  // namespace scene
