#include <gmock/gmock.h>

#include <cstring>

#include "rig/character.hpp"
#include "rig/import/import.hpp"
#include "rig/import/names.hpp"
#include "rig/measures.hpp"
#include "rig/skin.hpp"
#include "support/failure.hpp"
#include "support/scratch.hpp"

namespace rig {
namespace {

// Children before parents; a mesh that repeats a joint's name; an unnamed leaf with no weights; a mirrored
// joint under a scaled matrix; byte weights; no bind matrices; a step and a cubic sampler.
constexpr std::string_view arm_gltf = R"({"asset": {"version": "2.0"}, "scenes": [{"nodes": [0, 4]}],
  "nodes": [{"name": "肘", "mesh": 0, "skin": 0}, {"translation": [1, 0, 0]},
    {"name": "肘", "translation": [1, 0, 0], "children": [1, 5]},
    {"name": "root", "scale": [1, -1, 1], "rotation": [0, 0, 0.6, 0.8], "children": [2]},
    {"matrix": [100,0,0,0, 0,100,0,0, 0,0,100,0, 0,0,5,1], "children": [3]}, {"name": "prop", "mesh": 0}],
  "skins": [{"joints": [3, 2]}, {"joints": [1, 2]}],
  "meshes": [{"primitives": [{"attributes": {"POSITION": 0, "JOINTS_0": 1, "WEIGHTS_0": 2}, "material": 0}]}],
  "materials": [{"pbrMetallicRoughness": {"baseColorFactor": [0.214, 0, 1, 1], "baseColorTexture": {"index": 0}}}],
  "textures": [{"source": 0}], "images": [{"uri": "my%20skin.img"}],
  "animations": [
    {"name": "move", "samplers": [{"input": 3, "output": 4, "interpolation": "STEP"}],
     "channels": [{"sampler": 0, "target": {"node": 2, "path": "translation"}}]},
    {"name": "move", "samplers": [{"input": 3, "output": 4, "interpolation": "CUBICSPLINE"}],
     "channels": [{"sampler": 0, "target": {"node": 2, "path": "translation"}}]}],
  "buffers": [{"uri": "arm.bin", "byteLength": 140}], "bufferViews": [{"buffer": 0, "byteLength": 140}],
  "accessors": [{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3"},
    {"bufferView": 0, "byteOffset": 116, "componentType": 5121, "count": 3, "type": "VEC4"},
    {"bufferView": 0, "byteOffset": 128, "componentType": 5121, "count": 3, "type": "VEC4", "normalized": true},
    {"bufferView": 0, "byteOffset": 36, "componentType": 5126, "count": 2, "type": "SCALAR"},
    {"bufferView": 0, "byteOffset": 44, "componentType": 5126, "count": 6, "type": "VEC3"}]})";

constexpr std::string_view leg_bvh = R"(HIERARCHY
ROOT hip { OFFSET 0 0 0 CHANNELS 6 Xposition Yposition Zposition Zrotation Xrotation Yrotation
  JOINT knee { OFFSET 0 -2 0 CHANNELS 3 Zrotation Xrotation Yrotation
    JOINT knee { OFFSET 0 -2 0 CHANNELS 3 Zrotation Xrotation Yrotation End Site { OFFSET 0 0 1 } } } }
MOTION
Frames: 2
Frame Time: 0.5
0 4 0 90 90 0 0 0 0 0 0 0
0 4 0 0 0 0 0 90 0 0 0 0
)";

class Import : public testing::Test {
 protected:
  Import() {
    const std::array<float, 29> numbers{0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 2, 1,
                                        0, 0, 2, 0, 0, 4, 0, 0, 0, 0, 0, 6};
    buffer.resize(sizeof numbers);
    std::memcpy(buffer.data(), numbers.data(), sizeof numbers);
    buffer += {0, 1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, '\xff', 0, 0, 0, 51, '\xcc', 0, 0, 0, '\xff', 0, 0};
    os::write_file(folder / "arm.bin", buffer);
  }

  Rig load(std::string_view name, std::string_view bytes) const {
    os::write_file(folder / name, bytes);
    return import_rig(folder / name);
  }

  std::string refusal(std::string_view name, std::string_view bytes) const {
    return error_of([&] { load(name, bytes); });
  }

  std::string arm_glb() const {
    const auto word = [](std::size_t number) {
      return std::string(reinterpret_cast<const char*>(&number), 4);
    };
    const std::string json = replaced(arm_gltf, R"("uri": "arm.bin",)", "");
    const std::string chunks =
        word(json.size()) + "JSON" + json + word(buffer.size()) + "BIN" + '\0' + buffer;
    return "glTF" + word(2) + word(12 + chunks.size()) + chunks;
  }

  support::Scratch folder;
  std::string buffer;
};

TEST_F(Import, KeepsTheFilesJointsNamesAndTransforms) {
  for (const Rig& rig : {load("é 骨.GLTF", arm_gltf), load("arm.glb", arm_glb())}) {
    EXPECT_THAT(joint_names(rig), ElementsAre("root", "肘", "node_1"));
    const ik::Transform& root = rig.skeleton.nodes[rig.joints[0]].rest;
    EXPECT_EQ(root.scale, ik::Vec3(1, -1, 1));
    EXPECT_NEAR(root.rotation.z, 0.6, 1e-12);
    EXPECT_LT(miss(rest_world(rig)[rig.joints[2]], {56, 192, 5}), 1e-9);
    EXPECT_THAT(error_of([&] { find_joint(rig, "Rot"); }), HasSubstr(R"(did you mean "root")"));
    expect_limbs_reach(rig);
  }
}

TEST_F(Import, SkinsByWeightAndCarriesRigidMeshes) {
  const Rig rig = load("arm.gltf", arm_gltf);
  ASSERT_EQ(rig.meshes.size(), 2U);
  EXPECT_LT(glm::distance(pose_mesh(rig.meshes[0], rest_world(rig))[1].position, glm::vec3(50.4, 172.8, 5)),
            1e-3);
  EXPECT_LT(glm::distance(pose_mesh(rig.meshes[1], rest_world(rig))[1].position, glm::vec3(56, 192, 5)),
            1e-3);
  EXPECT_EQ(rig.meshes[0].vertices[0].normal, glm::vec3(0, 0, 1));
  EXPECT_NEAR(rig.meshes[0].color.r, 0.5, 1e-3);
  EXPECT_THAT(rig.warnings, ElementsAre(AllOf(HasSubstr("skin.img"), HasSubstr("missing"))));
}

TEST_F(Import, PlaysStepAndCubicSamplersInALoop) {
  const Rig rig = load("arm.gltf", arm_gltf);
  const auto x_at = [&](const char* clip, double time) {
    return sample(rig, find_clip(rig, clip), time)[find_joint(rig, "肘")].translation.x;
  };
  EXPECT_EQ(x_at("move", 1.99), 1);
  EXPECT_NEAR(x_at("move_2", 1), 5, 1e-9);
  EXPECT_NEAR(x_at("move_2", -3), 5, 1e-9);
}

TEST_F(Import, ScalesDownPngAndJpegTextures) {
  for (const char* codec : {"png", "mjpeg"}) {
    ASSERT_EQ(os::Process({"ffmpeg", "-f", "lavfi", "-i", "color=red:4096x16", "-frames:v", "1", "-c:v",
                           codec, "-f", "image2pipe", "-y", os::to_text(folder / "my skin.img")})
                  .wait(),
              0);
    const auto texture = load("arm.gltf", arm_gltf).meshes.at(0).texture;
    ASSERT_TRUE(texture);
    EXPECT_EQ(texture->width, 2048);
    EXPECT_EQ(texture->height, 8);
    EXPECT_NEAR(texture->rgba[0], 255, 4);
    std::filesystem::resize_file(folder / "my skin.img", 30);
    EXPECT_EQ(load("arm.gltf", arm_gltf).warnings.size(), 1U);
  }
}

TEST_F(Import, ReadsBvhChannelsInTheirOrder) {
  const Rig rig = load("leg.bvh", leg_bvh);
  EXPECT_THAT(joint_names(rig), ElementsAre("hip", "knee", "knee_2"));
  EXPECT_EQ(rig.skeleton.nodes.size(), 4U);
  EXPECT_NEAR(rig.clips.at(0).duration, 0.5, 1e-6);
  EXPECT_LT(miss(world_at(rig, rig.clips[0].name, 0)[1], {0, 4, -2}), 1e-5);
  EXPECT_LT(miss(world_at(rig, rig.clips[0].name, 0.499999)[2], {0, 2, -2}), 1e-3);
}

TEST_F(Import, NamesTheFileAndTheCause) {
  EXPECT_THAT(refusal("a.gltf", replaced(arm_gltf, "arm.bin", "gone.bin")),
              AllOf(HasSubstr("a.gltf: "), HasSubstr("gone.bin is missing")));
  EXPECT_THAT(refusal("a.glb", arm_glb().substr(0, 900)), HasSubstr("truncated"));
  EXPECT_THAT(refusal("a.bvh", leg_bvh.substr(0, 99)), HasSubstr("truncated"));
  EXPECT_THAT(refusal("a.gltf", R"({"asset": {"version": "2.0"}, "nodes": [{}]})"), HasSubstr("no skeleton"));
  EXPECT_THAT(refusal("a.gltf", R"({"asset": {"version": "2.0"}, "nodes": [{"children": [0]}]})"),
              HasSubstr("own ancestor"));
  EXPECT_THAT(refusal("a.fbx", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n"), HasSubstr("damaged"));
  EXPECT_THAT(refusal("a.obj", "v 0 0 0"), HasSubstr(".fbx, .bvh or .urdf"));
  std::filesystem::resize_file(folder / "a.glb", (512 << 20) + 1);
  EXPECT_THAT(error_of([&] { import_rig(folder / "a.glb"); }), HasSubstr("512 MB"));
}

TEST_F(Import, ADamagedFileIsRefusedOrUsable) {
  expect_damage_is_survived(folder / "a.bvh", leg_bvh);
  expect_damage_is_survived(folder / "a.glb", arm_glb());
}

TEST_F(Import, AVrmIsAGlb) { EXPECT_EQ(load("avatar.VRM", arm_glb()).joints.size(), 3U); }

TEST(Names, BecomeDistinct) {
  std::string a = "arm", b = "arm", c = "arm_2";
  number_repeats(std::array{&a, &b, &c});
  EXPECT_THAT((std::array{a, b, c}), ElementsAre("arm", "arm_3", "arm_2"));
}

TEST(PublicRigs, HaveTheirJointsAndTakeSolvedLimbs) {
  const os::Path folder = IKLAB_SOURCE_DIR "/../shared/rigs";
  if (!std::filesystem::exists(folder)) GTEST_SKIP() << "no public rigs beside the checkout";
  for (const auto& [name, joints] : {std::pair{"Fox.glb", 24U},
                                     {"mannequiny.glb", 45U},
                                     {"RiggedFigure.glb", 19U},
                                     {"RobotExpressive.glb", 43U},
                                     {"cmu_01_01.bvh", 31U}}) {
    SCOPED_TRACE(name);
    const Rig rig = import_rig(folder / name);
    EXPECT_EQ(rig.joints.size(), joints);
    expect_limbs_reach(rig);
  }
  const Rig fox = import_rig(folder / "Fox.glb");
  EXPECT_LT(miss(rest_world(fox)[find_joint(fox, "b_LeftHand_011")], {6.943, 6.695, 17.839}), 1e-3);
  EXPECT_TRUE(fox.meshes.at(0).texture);
  EXPECT_THAT(joint_names(import_rig(folder / "RobotExpressive.glb")), testing::Contains("Torso"));
  EXPECT_THAT(error_of([&] { import_rig(folder / "Box.glb"); }), HasSubstr("no skeleton"));
}

/// The lowest and highest points of the skin.
std::pair<float, float> heights(const Rig& rig, const std::vector<ik::Mat4>& world) {
  std::pair range{9.0F, -9.0F};
  for (const Mesh& mesh : rig.meshes) {
    for (const PosedVertex& vertex : pose_mesh(mesh, world))
      range = {std::min(range.first, vertex.position.y), std::max(range.second, vertex.position.y)};
  }
  return range;
}

TEST(Character, StandsOnTheFloorAndLoopsWithoutASeam) {
  const Rig rig = make_character();
  EXPECT_NEAR(heights(rig, rest_world(rig)).second, 1.7, 1e-6);
  for (const Clip& clip : rig.clips) {
    EXPECT_EQ(clip.duration, clip.name == "walk" ? 1 : 2);
    for (int i = 0; i < 20; ++i) {
      EXPECT_NEAR(heights(rig, world_at(rig, clip.name, clip.duration * i / 20)).first, 0, 0.006)
          << clip.name << i;
    }
    const auto before = world_at(rig, clip.name, -0.005), after = world_at(rig, clip.name, 0.005);
    for (const int joint : rig.joints) EXPECT_LT(miss(before[joint], after[joint][3]), 0.02);
  }
  EXPECT_GT(world_at(rig, "wave", 0)[find_joint(rig, "hand.r")][3].y, 1.5);
  expect_limbs_reach(rig);
}

}  // namespace
}  // namespace rig
