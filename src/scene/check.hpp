#pragma once

#include "base/error.hpp"
#include "scene/rigging.hpp"
#include "scene/scene.hpp"

namespace scene {

/// Gives unnamed chains names, and fills in what follows from other fields.
void tidy(World& world);

/// Unless it is loaded already. Throws base::Error.
void load_rig_of(World& world, RigLoader load_rig);

/// Does both of those, then checks the rules that span fields. A scene that passes can be played and drawn.
/// Throws base::Error naming the field.
void complete(Scene& scene, RigLoader load_rig = load_built_in_rig);

/// For a chain of a completed scene.
std::size_t bone_count(const World& world, const Chain& chain);

template <class T>
void check_in_order(std::string_view path, const base::Track<T>& keys) {
  for (std::size_t i = 1; i < keys.size(); ++i) {
    if (keys[i].time < keys[i - 1].time)
      base::fail("{}.{}: its time {} is before the previous key's {}", path, i, keys[i].time,
                 keys[i - 1].time);
  }
}

/// Throws base::Error naming the role whose colour cannot be read.
void check_style(Style style);

}  // namespace scene
