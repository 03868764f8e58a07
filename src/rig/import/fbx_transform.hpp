#pragma once

// How a model's properties place it in its parent.

#include <array>

#include "ik/armature.hpp"
#include "rig/import/fbx_objects.hpp"

namespace rig::fbx {

/// The axes of Euler angles, the first applied first.
using AxisOrder = std::array<int, 3>;

ik::Quat from_euler(const ik::Vec3& degrees, const AxisOrder& order = {0, 1, 2});
ik::Vec3 to_euler(const ik::Quat& turn, const AxisOrder& order);

/// The three properties that takes animate, and their values.
enum Channel { translation, rotation, scaling };
inline constexpr std::array<std::string_view, 3> channel_names{"Lcl Translation", "Lcl Rotation",
                                                               "Lcl Scaling"};
using Channels = std::array<ik::Vec3, 3>;

/// The properties that stay fixed.
struct Pivots {
  AxisOrder order{0, 1, 2};
  ik::Quat pre_rotation = ik::no_turn;
  ik::Quat post_rotation = ik::no_turn;
  ik::Vec3 rotation_offset{0};
  ik::Vec3 rotation_pivot{0};
  ik::Vec3 scaling_offset{0};
  ik::Vec3 scaling_pivot{0};
};

Channels read_channels(const Object& model);
Pivots read_pivots(const Object& model);

/// Before any rule for inheriting scale.
ik::Transform local_transform(const Pivots& pivots, const Channels& channels);

/// It moves a model's meshes, and not its children.
ik::Mat4 geometric_transform(const Object& model);

}  // namespace rig::fbx
