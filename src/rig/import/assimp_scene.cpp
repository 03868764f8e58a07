#include "rig/import/assimp_scene.hpp"

#include <assimp/BaseImporter.h>
#include <assimp/MemoryIOWrapper.h>
#include <assimp/config.h>
#include <assimp/importerdesc.h>
#include <assimp/postprocess.h>

#include <assimp/Importer.hpp>

#include "base/error.hpp"
#include "rig/import/decompose.hpp"

namespace rig {
namespace {

class MemorySystem final : public Assimp::IOSystem {
 public:
  explicit MemorySystem(MemoryFiles files) : files_(std::move(files)) {}

  bool Exists(const char* path) const override { return files_.contains(name_of(path)); }
  char getOsSeparator() const override { return '/'; }
  void Close(Assimp::IOStream* stream) override { delete stream; }

  Assimp::IOStream* Open(const char* path, const char* /*mode*/) override {
    const auto found = files_.find(name_of(path));
    if (found == files_.end()) return nullptr;
    const std::string_view bytes = found->second;
    return new Assimp::MemoryIOStream(reinterpret_cast<const std::uint8_t*>(bytes.data()), bytes.size());
  }

 private:
  static std::string_view name_of(std::string_view path) { return path.substr(path.rfind('/') + 1); }

  MemoryFiles files_;
};

void keep_only(Assimp::Importer& importer, std::string_view name) {
  for (std::size_t i = importer.GetImporterCount(); i-- > 0;) {
    if (std::string_view(importer.GetImporterInfo(i)->mName).find(name) != std::string_view::npos) continue;
    const std::unique_ptr<Assimp::BaseImporter> unwanted(importer.GetImporter(i));
    importer.UnregisterLoader(unwanted.get());
  }
}

ik::Vec3 to_value(const aiVector3D& v) { return {v.x, v.y, v.z}; }
ik::Quat to_value(const aiQuaternion& q) { return {q.w, q.x, q.y, q.z}; }

template <class AssimpKey>
auto read_keys(const AssimpKey* keys, unsigned count, double ticks_per_second) {
  std::vector<Key<decltype(to_value(keys->mValue))>> result;
  result.reserve(count);
  for (const AssimpKey& key : std::span(keys, count)) {
    result.push_back({key.mTime / ticks_per_second, to_value(key.mValue)});
  }
  return result;
}

}  // namespace

std::shared_ptr<const aiScene> read_scene(const MemoryFiles& files, std::string_view extension,
                                          std::string_view importer_name) {
  const auto importer = std::make_shared<Assimp::Importer>();
  keep_only(*importer, importer_name);
  importer->SetIOHandler(new MemorySystem(files));
  importer->SetPropertyBool(AI_CONFIG_IMPORT_FBX_PRESERVE_PIVOTS, false);
  importer->SetPropertyBool(AI_CONFIG_IMPORT_NO_SKELETON_MESHES, true);
  const aiScene* scene = importer->ReadFile(fmt::format("rig.{}", extension), aiProcess_Triangulate);
  if (!scene || !scene->mRootNode) {
    base::fail("the file is damaged, truncated or of an unsupported version ({})",
               std::string_view(importer->GetErrorString()).substr(0, 300));
  }
  return {importer, scene};
}

std::vector<const aiNode*> read_nodes(const aiScene& scene, ik::Skeleton& skeleton) {
  std::vector<const aiNode*> nodes;
  std::vector<std::pair<const aiNode*, int>> waiting{{scene.mRootNode, -1}};
  while (!waiting.empty()) {
    const auto [node, parent] = waiting.back();
    waiting.pop_back();
    for (unsigned i = node->mNumChildren; i-- > 0;) {
      waiting.emplace_back(node->mChildren[i], static_cast<int>(nodes.size()));
    }
    nodes.push_back(node);
    skeleton.nodes.push_back({node->mName.C_Str(), parent, decompose(to_matrix(node->mTransformation))});
  }
  return nodes;
}

Clip read_clip(const aiAnimation& animation, std::span<const int> nodes) {
  const double rate = animation.mTicksPerSecond > 0 ? animation.mTicksPerSecond : 25;  // Assimp's default.
  Clip clip{.name = animation.mName.C_Str()};
  for (std::size_t i = 0; i < nodes.size(); ++i) {
    if (nodes[i] < 0) continue;
    const aiNodeAnim& channel = *animation.mChannels[i];
    clip.tracks.push_back({nodes[i], read_keys(channel.mPositionKeys, channel.mNumPositionKeys, rate),
                           read_keys(channel.mRotationKeys, channel.mNumRotationKeys, rate),
                           read_keys(channel.mScalingKeys, channel.mNumScalingKeys, rate)});
  }
  return clip;
}

ik::Mat4 to_matrix(const aiMatrix4x4& m) {
  return {m.a1, m.b1, m.c1, m.d1, m.a2, m.b2, m.c2, m.d2, m.a3, m.b3, m.c3, m.d3, m.a4, m.b4, m.c4, m.d4};
}

}  // namespace rig
