#pragma once

#include <array>
#include <cstdint>
#include <glm/ext/vector_float2.hpp>
#include <glm/ext/vector_float3.hpp>
#include <glm/ext/vector_float4.hpp>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "base/image.hpp"
#include "base/track.hpp"
#include "ik/body.hpp"
#include "ik/skeleton.hpp"

namespace rig {

struct Track {
  int node = 0;
  base::Track<ik::Vec3> translations;
  base::Track<ik::Quat> rotations;
  base::Track<ik::Vec3> scales;
};

struct Clip {
  std::string name;
  double duration = 0;  ///< Seconds.
  std::vector<Track> tracks;
  int animation = -1;  ///< Its index in the rig's glTF file, if it is from there.
};

struct Vertex {
  glm::vec3 position{0};
  glm::vec3 normal{0};
  glm::vec2 uv{0};                       ///< (0, 0) is the texture's top left.
  std::array<std::uint16_t, 4> bones{};  ///< Into Mesh::bones.
  glm::vec4 weights{1, 0, 0, 0};
  glm::vec3 color{1};  ///< sRGB; it tints the mesh's own.
};

struct Bone {
  int node = 0;
  ik::Mat4 inverse_bind{1};
};

/// What a texture shows outside 0 to 1.
enum class Wrap { repeat, mirror, clamp };

/// A mesh with no skin has one bone: the node that carries it.
struct Mesh {
  std::vector<Vertex> vertices;
  std::vector<std::uint32_t> indices;  ///< Three a triangle.
  std::vector<Bone> bones;
  glm::vec4 color{1};  ///< sRGB.
  std::shared_ptr<const base::Image> texture;
  std::array<Wrap, 2> wrap{};  ///< Along u and v.
  int node = -1;               ///< The one that names it in the file.
};

/// What joins a robot's link to its parent.
struct RobotJoint {
  std::string name;
  ik::JointType type = ik::Fixed{};  ///< Or a hinge or a slide, with its axis in the link's own frame.
  std::optional<double> speed;       ///< The most radians or metres a second that it is rated for.
  ik::Mimic mimic;                   ///< Its `joint` is a node, which mimics no other.
};

/// In the file's own units and hierarchy.
struct Rig {
  ik::Skeleton skeleton;    ///< Every node, parents first, with unique names in valid UTF-8.
  std::vector<int> joints;  ///< The nodes that are joints, ascending.
  std::vector<Clip> clips;  ///< With unique names.
  std::vector<Mesh> meshes;
  std::vector<std::string> warnings;
  std::vector<std::string> file_names;  ///< One a node, before repeats were numbered; or none.
  std::vector<int> file_nodes;          ///< Of a glTF file: each node's index there.
  std::vector<RobotJoint> robot;  ///< Of a robot: one a node, which is a link. At rest each has the value 0.
  std::map<std::string, int> humanoid;  ///< Of a VRM: the joint for each of its standard's bones.
  std::optional<double> unit;           ///< Metres, if the file states it.
};

inline bool is_robot(const Rig& rig) { return !rig.robot.empty(); }

inline const std::string& name_in_file(const Rig& rig, int node) {
  return rig.file_names.empty() ? rig.skeleton.nodes[node].name : rig.file_names[node];
}

/// These two throw base::Error, suggesting the nearest name.
int find_joint(const Rig& rig, std::string_view name);
const Clip& find_clip(const Rig& rig, std::string_view name);

/// The nearest joint above `node`, or -1.
int parent_joint(const Rig& rig, int node);

/// The same rig with every length multiplied.
Rig rescaled(Rig rig, double factor);

/// Every node's local transform at `time`, with the clip looping.
std::vector<ik::Transform> sample(const Rig& rig, const Clip& clip, double time);

}  // namespace rig
