#pragma once

// Turns members of plain structs into Fields, for tables.cpp.

#include "scene/field.hpp"

namespace scene {

/// Specialised with the `names` of an enum's values, in order.
template <class Enum>
struct Choices;

/// Specialised with each struct's table.
template <class Struct>
Fields fields(Struct& value);

template <class T>
Field describe(std::optional<T>& value, const Info& info);
template <class T>
Field describe(std::vector<T>& values, const Info& info);

inline Field describe(Patch& patch, const Info& info) { return {info, &patch}; }

inline Field describe(Value& value, const Info& info) { return {info, &value}; }

inline Field describe(Vec3& v, const Info& info) {
  return {info, Numbers{{&v.x, &v.y, &v.z}, 3, 2, "[x, y] or [x, y, z]"}};
}

inline Field describe(Turn& turn, const Info& info) {
  Vec3& v = turn.degrees;
  return {info, Numbers{{&v.x, &v.y, &v.z}, 3, 3, "degrees about Z, or [x, y, z]", &v.z}};
}

inline Field describe(RollPitchYaw& rpy, const Info& info) {
  Vec3& v = rpy.degrees;
  return {info, Numbers{{&v.x, &v.y, &v.z}, 3, 3, "[roll, pitch, yaw]"}};
}
inline Field describe(Quat& q, const Info& info) {
  return {info, Numbers{{&q.x, &q.y, &q.z, &q.w}, 4, 4, "[x, y, z, w]"}};
}

inline Field describe(Key& key, const Info& info) {
  return {info,
          Numbers{{&key.time, &key.value.x, &key.value.y, &key.value.z}, 4, 3, "[t, x, y] or [t, x, y, z]"}};
}

inline Field describe(Stance& at, const Info& info) {
  return {info, Numbers{{&at.x, &at.z, &at.heading}, 3, 3, "[x, z, heading]"}};
}

inline Field describe(Pair& pair, const Info& info) {
  return {info, Numbers{{&pair[0], &pair[1]}, 2, 2, "two numbers in brackets"}};
}

template <class T>
Field describe(T& value, const Info& info) {
  if constexpr (std::is_enum_v<T>) {
    return {info, Choice{Choices<T>::names, static_cast<std::size_t>(value),
                         [&value](std::size_t index) { value = static_cast<T>(index); }}};
  } else if constexpr (std::is_arithmetic_v<T> || std::is_same_v<T, std::string>) {
    return {info, &value};
  } else {
    return {info, Object{[&value] { return fields(value); }, [&value] { value = T{}; },
                         std::is_same_v<T, Target>   ? "held"
                         : std::is_same_v<T, Ground> ? "points"
                                                     : ""}};
  }
}

template <class T>
Field describe(std::optional<T>& value, const Info& info) {
  return {info, Optional{value.has_value(), [&value] { value.reset(); },
                         [&value, info] {
                           Field inside = describe(value ? *value : value.emplace(T{}), info);
                           inside.address = &value;
                           return inside;
                         }}};
}

template <class T>
Field describe(std::vector<T>& values, const Info& info) {
  return {info,
          List{values.size(), [&values](std::size_t size) { values.resize(size); },
               [&values](std::size_t i) { values.erase(values.begin() + static_cast<std::ptrdiff_t>(i)); },
               [&values] { values.push_back(values.empty() ? T{} : values.back()); },
               [&values, info](std::size_t i) {
                 Field entry = describe(values[i], info);
                 entry.address = &values[i];
                 return entry;
               }}};
}

/// `Table(orbit).add(&Orbit::radius, {...}).add(...)`
template <class Struct>
class Table {
 public:
  explicit Table(Struct& value) : value_(value) {}

  template <class T>
  Table& add(T Struct::*member, const Info& info, bool relevant = true) {
    static const Struct defaults{};
    rows_.push_back(describe(value_.*member, info));
    rows_.back().at_default = value_.*member == defaults.*member;
    rows_.back().relevant = relevant;
    rows_.back().address = &(value_.*member);
    return *this;
  }

  /// If so, the last field follows from others: it is neither written nor offered.
  Table& derived(bool is_derived) {
    rows_.back().at_default |= is_derived;
    rows_.back().relevant &= !is_derived;
    return *this;
  }

  /// One kind of a target's motion.
  template <class Kind>
  Table& motion(const Info& info) {
    Target& target = value_;
    const auto clear = [&target] {
      if (target.as<Kind>()) target.motion = std::monostate();
    };
    const auto open = [&target, info] {
      return describe(target.as<Kind>() ? *target.as<Kind>() : target.motion.emplace<Kind>(Kind{}), info);
    };
    const bool present = target.as<Kind>() != nullptr;
    rows_.push_back({info, Optional{present, clear, open, true, std::is_same_v<Kind, SameAs>}, !present});
    return *this;
  }

  /// The member's own fields stand beside this struct's.
  template <class T>
  Table& flatten(T Struct::*member) {
    for (Field& row : fields(value_.*member)) rows_.push_back(std::move(row));
    return *this;
  }

  Fields done() { return std::move(rows_); }

 private:
  Struct& value_;
  Fields rows_;
};

}  // namespace scene
