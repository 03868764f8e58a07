#include "rig/rig.hpp"

#include <algorithm>
#include <cmath>
#include <glm/gtc/quaternion.hpp>

#include "base/error.hpp"
#include "base/text.hpp"

namespace rig {
namespace {

ik::Vec3 between(const ik::Vec3& a, const ik::Vec3& b, double share) { return a + (b - a) * share; }

ik::Quat between(const ik::Quat& a, const ik::Quat& b, double share) {
  return glm::normalize(glm::slerp(a, b, share));
}

template <class Value>
void follow_keys(const base::Track<Value>& keys, double time, Value& value) {
  if (!keys.empty())
    value = value_at(keys, time,
                     [](const Value& a, const Value& b, double fraction) { return between(a, b, fraction); });
}

}  // namespace

int find_joint(const Rig& rig, std::string_view name) {
  for (const int joint : rig.joints) {
    if (rig.skeleton.nodes[joint].name == name) return joint;
  }
  std::vector<std::string> names;
  names.reserve(rig.joints.size());
  for (const int joint : rig.joints) names.push_back(rig.skeleton.nodes[joint].name);
  base::fail(R"(the rig has no joint "{}"; did you mean "{}"?)", name, base::nearest(name, names));
}

const Clip& find_clip(const Rig& rig, std::string_view name) {
  if (const auto found = std::ranges::find(rig.clips, name, &Clip::name); found != rig.clips.end())
    return *found;
  if (rig.clips.empty()) base::fail(R"(the rig has no clip "{}", nor any other)", name);
  std::vector<std::string> names;
  names.reserve(rig.clips.size());
  for (const Clip& clip : rig.clips) names.push_back(clip.name);
  base::fail(R"(the rig has no clip "{}"; did you mean "{}"?)", name, base::nearest(name, names));
}

int parent_joint(const Rig& rig, int node) {
  do {
    node = rig.skeleton.nodes.at(node).parent;
  } while (node >= 0 && !std::ranges::binary_search(rig.joints, node));
  return node;
}

Rig rescaled(Rig rig, double factor) {
  for (ik::Node& node : rig.skeleton.nodes) node.rest.translation *= factor;
  for (Clip& clip : rig.clips) {
    for (Track& track : clip.tracks) {
      for (auto& key : track.translations) key.value *= factor;
    }
  }
  for (Mesh& mesh : rig.meshes) {
    for (Vertex& vertex : mesh.vertices) vertex.position *= static_cast<float>(factor);
    for (Bone& bone : mesh.bones) bone.inverse_bind[3] *= glm::dvec4(factor, factor, factor, 1);
  }
  return rig;
}

std::vector<ik::Transform> sample(const Rig& rig, const Clip& clip, double time) {
  const double phase = clip.duration > 0 ? time - clip.duration * std::floor(time / clip.duration) : 0;
  std::vector<ik::Transform> locals = ik::rest_locals(rig.skeleton);
  for (const Track& track : clip.tracks) {
    ik::Transform& local = locals[track.node];
    follow_keys(track.translations, phase, local.translation);
    follow_keys(track.rotations, phase, local.rotation);
    follow_keys(track.scales, phase, local.scale);
  }
  return locals;
}

}  // namespace rig
