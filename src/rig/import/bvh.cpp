#include <charconv>

#include "base/error.hpp"
#include "rig/import/assimp_scene.hpp"
#include "rig/import/formats.hpp"

namespace rig {
namespace {

/// Assimp recurses once a level.
void check_depth(std::string_view text) {
  int depth = 0;
  for (const char letter : text) {
    if (letter == '}') --depth;
    if (letter == '{' && ++depth > 1024) base::fail("joints are nested deeper than the limit of 1,024");
  }
}

/// Assimp allocates for as many frames as are declared.
void check_frame_count(std::string_view text) {
  constexpr std::string_view label = "Frames:";
  const std::size_t at = text.rfind(label);
  if (at == std::string_view::npos) base::fail("the file is truncated or not BVH: it has no MOTION section");
  text.remove_prefix(std::min(text.find_first_not_of(" \t\r\n", at + label.size()), text.size()));
  std::size_t frames = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), frames);
  const std::string_view rest = text.substr(end - text.data());
  if (error != std::errc() || rest.find_first_of("eE") < rest.find_first_of(" \t\r\n")) {
    base::fail("the number of frames is not a whole number");
  }
  if (frames > text.size() / 2) base::fail("the file is truncated: it cannot hold {} frames", frames);
}

}  // namespace

Rig read_bvh(std::string_view bytes) {
  if (bytes.starts_with("\xef\xbb\xbf")) bytes.remove_prefix(3);
  check_depth(bytes);
  check_frame_count(bytes);
  const auto scene = read_scene({{"rig.bvh", bytes}}, "bvh", "BVH");
  Rig rig;
  const std::vector<const aiNode*> nodes = read_nodes(*scene, rig.skeleton);
  for (int node = 0; node < std::ssize(nodes); ++node) {
    const bool end_site =
        nodes[node]->mNumChildren == 0 && rig.skeleton.nodes[node].name.starts_with("EndSite_");
    if (!end_site) rig.joints.push_back(node);
  }
  // There is one channel a joint, in order, which tells joints of one name apart.
  for (const aiAnimation* animation : std::span(scene->mAnimations, scene->mNumAnimations)) {
    if (animation->mNumChannels != rig.joints.size()) base::fail("the motion does not match the joints");
    if (animation->mChannels[0]->mNumRotationKeys == 0) continue;
    rig.clips.push_back(read_clip(*animation, rig.joints));
  }
  return rig;
}

}  // namespace rig
