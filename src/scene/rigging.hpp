#pragma once

// Chains on a rig.

#include "rig/rig.hpp"
#include "scene/world.hpp"

namespace scene {

/// What `rig.file` says for the figure that is built in.
inline constexpr std::string_view builtin_rig = "builtin:character";

using RigLoader = std::shared_ptr<const rig::Rig> (*)(const std::string& file);

/// The loader where there are no files. Throws base::Error for any but `builtin_rig`.
std::shared_ptr<const rig::Rig> load_built_in_rig(const std::string& file);

/// The nodes from the chain's root to its tip. Throws base::Error for an unknown or misplaced joint.
std::vector<int> limb_nodes(const rig::Rig& rig, const Chain& chain);

/// Whether the tip's own joint is solved too. A robot's always is: its end may be the tip itself.
bool has_end(const rig::Rig& rig, const Chain& chain);

/// The lowest node that is, or is above, both; -1 if there is none.
int common_ancestor(const ik::Skeleton& skeleton, int a, int b);

bool is_at_or_below(const ik::Skeleton& skeleton, int node, int above);

/// The highest joint that is, or is above, this one.
int top_joint(const rig::Rig& rig, int joint);

/// The rig's skeleton in metres, as the file has it.
ik::Skeleton scaled_skeleton(const RigUse& use);

/// Each node's place at rest, in metres.
std::vector<Vec3> rest_places(const RigUse& use);

/// The clip's pose at `time`, or the rest pose. A robot is in its home pose.
std::vector<ik::Transform> clip_locals(const RigUse& use, double time);

struct Bounds {
  Vec3 low{0};
  Vec3 high{0};
};

/// Of the joints and the skin, in metres.
Bounds rig_bounds(const RigUse& use, double time);

/// Those that are not hidden.
std::vector<std::size_t> shown_meshes(const RigUse& use);

/// Metres per file unit: the file's own word for a rig that is not scaled yet. Failing a credible one, a
/// guess if its present size is plainly not that of a character.
std::optional<double> suggested_scale(const RigUse& use);

}  // namespace scene
