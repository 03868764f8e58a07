#include <zlib.h>

#include "image/data_uri.hpp"
#include "image/png.hpp"
#include "rig/import/fbx_records.hpp"
#include "rig/import/fbx_transform.hpp"
#include "rig/measures.hpp"
#include "support/scratch.hpp"

namespace rig {
namespace {

using Edits = std::vector<std::pair<std::string, std::string>>;

/// The shoulder is at the origin, the elbow at (1, 0, 0) and the wrist at (1, 1, 0).
std::string arm_fbx(const Edits& edits = {}) {
  std::string text = os::read_file(IKLAB_SOURCE_DIR "/tests/fuzz/rigs/arm.fbx", 1);
  for (const auto& [from, to] : edits) text = replaced(text, from, to);
  return text;
}

Rig arm_with(const Edits& edits) { return parse_rig("a.fbx", arm_fbx(edits)); }

/// An edit that gives the object of that name a property.
Edits::value_type set(std::string_view object, std::string_view name, std::string_view values) {
  const std::string text = arm_fbx();
  const std::size_t start = text.find(fmt::format("::{}\"", object));
  const std::string head = text.substr(start, text.find("P:", start) - start);
  return {head, fmt::format(R"({}P: "{}", "", "", "", {} )", head, name, values)};
}

ik::Vec3 at_angle(double degrees) {
  return {std::cos(ik::radians(degrees)), std::sin(ik::radians(degrees)), 0};
}

template <class Number>
std::string bytes_of(Number number) {
  return {reinterpret_cast<const char*>(&number), sizeof number};
}

std::string binary_value(const fbx::Value& value) {
  if (const auto* whole = std::get_if<std::int64_t>(&value)) return 'L' + bytes_of(*whole);
  if (const auto* real = std::get_if<double>(&value)) return 'D' + bytes_of(*real);
  if (const auto* view = std::get_if<std::string_view>(&value)) {
    std::string text(*view);
    if (const std::size_t colons = text.find("::"); colons != std::string::npos)
      text = text.substr(colons + 2) + '\0' + '\1' + text.substr(0, colons);
    return 'S' + bytes_of<std::uint32_t>(text.size()) + text;
  }
  const auto& array = std::get<std::vector<double>>(value);
  uLongf size = compressBound(8 * array.size());
  std::string packed(size, '\0');
  compress(reinterpret_cast<Bytef*>(packed.data()), &size, reinterpret_cast<const Bytef*>(array.data()),
           8 * array.size());
  return 'd' + bytes_of<std::uint32_t>(array.size()) + bytes_of(1U) + bytes_of<std::uint32_t>(size) +
         packed.substr(0, size);
}

template <class Size>
void append_records(std::string& bytes, const std::vector<fbx::Record>& records) {
  for (const fbx::Record& record : records) {
    std::string values;
    for (const fbx::Value& value : record.values) values += binary_value(value);
    const std::size_t start = bytes.size();
    bytes += bytes_of<Size>(0) + bytes_of<Size>(record.values.size()) + bytes_of<Size>(values.size());
    bytes += bytes_of<std::uint8_t>(record.name.size()) + std::string(record.name) + values;
    if (!record.children.empty()) append_records<Size>(bytes, record.children);
    bytes.replace(start, sizeof(Size), bytes_of<Size>(bytes.size()));
  }
  bytes.append(3 * sizeof(Size) + 1, '\0');
}

std::string as_binary(std::string_view text, std::uint32_t version) {
  std::string bytes = std::string("Kaydara FBX Binary  \0\x1a\0", 23) + bytes_of(version);
  (version < 7500 ? append_records<std::uint32_t>
                  : append_records<std::uint64_t>)(bytes, fbx::parse_text(text).top.children);
  return bytes;
}

TEST(Fbx, TextAndBinaryGiveTheSameRig) {
  for (const std::string& bytes : {arm_fbx(), as_binary(arm_fbx(), 7400), as_binary(arm_fbx(), 7700)}) {
    const Rig rig = parse_rig("a.fbx", bytes);
    EXPECT_THAT(joint_names(rig), ElementsAre("shoulder", "elbow", "wrist"));
    EXPECT_EQ(find_clip(rig, "swing").duration, 1);
    EXPECT_LT(joint_miss(rig, "elbow", at_angle(45), 0.5), 1e-9);
    EXPECT_EQ(rig.meshes.at(0).color, glm::vec4(0.5, 0, 1, 1));
    EXPECT_EQ(rig.meshes[0].vertices[0].uv, glm::vec2(0.5, 0.75));
    EXPECT_THAT(rig.warnings, IsEmpty());
    expect_limbs_reach(rig);
    expect_damage_is_survived("a.fbx", bytes);
    EXPECT_THAT(error_of([&] { parse_rig("a.fbx", bytes.substr(0, 900)); }), HasSubstr("truncated"));
  }
}

TEST(Fbx, ARootWithNoWeightsIsAJoint) {
  EXPECT_THAT(joint_names(arm_with({{R"("OO",1,7)", R"("OO",2,7)"}})), testing::Contains("shoulder"));
}

TEST(Fbx, PivotsAndOffsetsMoveAJointAsItTurns) {
  const Rig rig = arm_with({set("shoulder", "RotationPivot", "2,0,0")});
  EXPECT_LT(joint_miss(rig, "shoulder", ik::Vec3(2, 0, 0) - 2.0 * at_angle(27), 0.3), 1e-3);
  EXPECT_LT(joint_miss(arm_with({set("shoulder", "RotationOffset", "0,0,3")}), "shoulder", {0, 0, 3}, 0.3),
            1e-9);
  EXPECT_LT(joint_miss(
                arm_with({set("shoulder", "ScalingPivot", "1,0,0"), set("shoulder", "Lcl Scaling", "3,3,3")}),
                "shoulder", -2.0 * at_angle(27), 0.3),
            1e-3);
}

TEST(Fbx, PreAndPostRotationAndOrderApplyWhileActive) {
  const auto post = set("shoulder", "PostRotation", "0,0,90"),
             turn = set("shoulder", "Lcl Rotation", "90,0,90");
  EXPECT_LT(joint_miss(arm_with({post}), "elbow", {0, -1, 0}), 1e-9);
  EXPECT_LT(joint_miss(arm_with({post}), "elbow", at_angle(-45), 0.5), 1e-9);
  EXPECT_LT(joint_miss(arm_with({set("shoulder", "PreRotation", "0,0,90")}), "elbow", {0, 1, 0}), 1e-9);
  EXPECT_LT(joint_miss(arm_with({turn}), "elbow", {0, 1, 0}), 1e-9);
  EXPECT_LT(joint_miss(arm_with({turn, set("shoulder", "RotationOrder", "5")}), "elbow", {0, 0, 1}), 1e-9);
  const Rig inactive =
      arm_with({post, {"Objects:", R"(Definitions: { ObjectType: "Model" { PropertyTemplate: "FbxNode" {
      Properties70: { P: "RotationActive", "bool", "", "", 0 } } } } Objects:)"}});
  EXPECT_LT(joint_miss(inactive, "elbow", {1, 0, 0}), 1e-9);
}

TEST(Fbx, EulerAnglesComeBackInEveryOrder) {
  fbx::AxisOrder order{0, 1, 2};
  do {
    for (const ik::Vec3& angles : {ik::Vec3(20, -130, 75), ik::Vec3(90), ik::Vec3(-90)}) {
      const ik::Quat turn = fbx::from_euler(angles, order);
      EXPECT_NEAR(std::abs(glm::dot(turn, fbx::from_euler(fbx::to_euler(turn, order), order))), 1, 1e-9);
    }
  } while (std::ranges::next_permutation(order).found);
}

TEST(Fbx, ScaleIsInheritedByEachModelsRule) {
  const auto even = set("shoulder", "Lcl Scaling", "2,2,2"), uneven = set("shoulder", "Lcl Scaling", "2,3,1");
  const auto bent = set("elbow", "Lcl Rotation", "0,0,-90");
  const Edits::value_type plainly{R"("enum", "", "", 2)", R"("enum", "", "", 1)"},
      own_axes{R"("enum", "", "", 2)", R"("enum", "", "", 0)"};
  EXPECT_LT(joint_miss(arm_with({even}), "wrist", {2, 1, 0}), 1e-9);
  EXPECT_LT(joint_miss(arm_with({uneven, bent, plainly}), "wrist", {4, 0, 0}), 1e-9);
  EXPECT_LT(joint_miss(arm_with({uneven, bent, own_axes}), "wrist", {5, 0, 0}), 1e-9);

  const Rig rig = arm_with({uneven, bent});
  EXPECT_LT(joint_miss(rig, "wrist", 3.0 * at_angle(45), 0.5), 1e-9);
  EXPECT_EQ(rig.skeleton.nodes[find_joint(rig, "elbow")].parent, find_joint(rig, "shoulder"));
  EXPECT_THAT(pose_mesh(rig.meshes.at(0), rest_world(rig)),
              testing::Contains(testing::Field(&PosedVertex::position, glm::vec3(2, 3, 0))));

  const Rig growing = arm_with({{R"(22,1,"Lcl Rotation)", R"(22,1,"Lcl Scaling)"},
                                {R"(22,"d|Z)", R"(22,"d|Y)"},
                                {"a: 0,90", "a: 1,5"}});
  EXPECT_LT(joint_miss(growing, "wrist", {1, 1, 0}, 0.4), 1e-9);
}

TEST(Fbx, AConcaveSkinSitsOnItsBone) {
  const Rig rig = arm_with({});
  const Mesh& mesh = rig.meshes.at(0);
  const std::vector<PosedVertex> posed = pose_mesh(mesh, rest_world(rig));
  EXPECT_THAT(posed, testing::Contains(testing::Field(&PosedVertex::position, glm::vec3(0))));
  double area = 0;
  for (std::size_t i = 0; i < mesh.indices.size(); i += 3) {
    const auto corner = [&](int k) { return posed[mesh.indices[i + k]].position; };
    area += glm::length(glm::cross(corner(1) - corner(0), corner(2) - corner(0))) / 2;
  }
  EXPECT_EQ(area, 0.75);
}

TEST(Fbx, AClipRunsFromItsTakesStartToItsStop) {
  const Rig rig = arm_with({{R"("KTime", "", "", 0)", R"("KTime", "", "", 23093079000)"},
                            {R"("", 46186158000)", R"("", 115465395000)"}});
  EXPECT_EQ(rig.clips.at(0).duration, 2);
  EXPECT_LT(joint_miss(rig, "elbow", at_angle(45), 0), 1e-9);
  EXPECT_LT(joint_miss(rig, "elbow", at_angle(90), 1.9), 1e-9);
}

TEST(Fbx, KeysStepCurveAndSpin) {
  EXPECT_LT(joint_miss(arm_with({{"a: 260", "a: 2"}}), "elbow", at_angle(0), 0.99), 1e-9);
  EXPECT_LT(joint_miss(arm_with({{"a: 260", "a: 258"}}), "elbow", at_angle(90), 0.01), 1e-9);
  EXPECT_LT(joint_miss(arm_with({{"a: 260", "a: 1032"}}), "elbow", at_angle(90 * 0.216), 0.3), 5e-4);
  // The bits of a slope of 90.
  EXPECT_LT(joint_miss(arm_with({{"a: 260", "a: 1032"}, {"0,0,218434821", "1119092736,1119092736,0"}}),
                       "elbow", at_angle(27), 0.3),
            5e-4);
  EXPECT_LT(joint_miss(arm_with({{"a: 0,90", "a: 0,720"}}), "elbow", at_angle(216), 0.3), 1e-6);
}

TEST(Fbx, LayersBlendByTheirModeAndWeight) {
  const Edits::value_type raised{R"("A", 0 })", R"("A", 40 })"};
  EXPECT_LT(joint_miss(arm_with({raised}), "elbow", at_angle(65), 0.5), 1e-6);
  EXPECT_LT(joint_miss(arm_with({raised, set("over", "BlendMode", "1")}), "elbow", at_angle(40), 0.5), 1e-6);
  EXPECT_LT(joint_miss(arm_with({raised, set("over", "BlendMode", "2")}), "elbow", at_angle(42.5), 0.5),
            1e-6);
  EXPECT_LT(joint_miss(arm_with({raised, set("over", "Mute", "1")}), "elbow", at_angle(45), 0.5), 1e-6);
}

TEST(Fbx, TheUpAxisBecomesY) {
  EXPECT_LT(joint_miss(arm_with({{R"("int", "", "", 1)", R"("int", "", "", 2)"}}), "wrist", {1, 0, -1}),
            1e-9);
}

TEST(Fbx, ATextureIsEmbeddedOrBesideTheFile) {
  const base::Image pixel{1, 1, {9, 8, 7, 255}};
  const std::string uri = image::data_uri(pixel);
  const Edits::value_type textured{R"(C: "OO",8,4)", R"(C: "OO",8,4 C: "OP",9,8,"DiffuseColor")"};
  const Rig embedded =
      arm_with({textured, {R"(Content: , ")", R"(Content: , ")" + uri.substr(uri.find(',') + 1)}});
  EXPECT_THAT(embedded.meshes.at(0).texture,
              testing::Pointee(testing::Field(&base::Image::rgba, pixel.rgba)));
  const support::Scratch folder;
  EXPECT_THAT(parse_rig(folder / "a.fbx", arm_fbx({textured})).warnings, ElementsAre(HasSubstr("weave.png")));
  os::write_file(folder / "weave.png", image::encode_png(pixel, ""));
  EXPECT_TRUE(parse_rig(folder / "a.fbx", arm_fbx({textured})).meshes.at(0).texture);
}

TEST(Fbx, WhatIsNotReadIsNamed) {
  const auto warns = [](const Edits& edits, const char* words) {
    EXPECT_THAT(arm_with(edits).warnings, ElementsAre(HasSubstr(words)));
  };
  warns({{"Linear", "DualQuaternion"}}, "dual quaternions");
  warns({{"Video:", R"(Constraint: 30, "Constraint::", "Aim" { } Video:)"}}, "constraints");
  warns({{"Video:", R"(Deformer: 30, "", "BlendShapeChannel" { DeformPercent: 50 } Video:)"}},
        "morph targets");
  warns({{R"(22,1,"Lcl Rotation)", R"(22,1,"RotationPivot)"}}, "RotationPivot");
  warns({{"KeyTime:", "Post-Extrapolation: { Type: R } KeyTime:"}, {"0,46186158000", "0,100"}}, "repeat");
  warns({{"a: 260", "a: 264"}, {"0,0,218434821", "1119092736,0,0"}}, "auto bias");
  warns({{R"(C: "OO",3,2)", ""}}, "not connected");
}

TEST(Fbx, AnOldVersionIsRefusedByName) {
  for (const std::string& bytes : {arm_fbx({{"7400", "6100"}}), as_binary(arm_fbx(), 6100)})
    EXPECT_THAT(error_of([&] { parse_rig("a.fbx", bytes); }),
                AllOf(HasSubstr("FBX 6.1"), HasSubstr("export it again")));
}

TEST(Fbx, NestingHasALimit) {
  std::string text;
  for (int depth = 0; depth < 100'000; ++depth) text += "A: {";
  EXPECT_THAT(error_of([&] { parse_rig("a.fbx", text); }), HasSubstr("limit of 64"));
}

}  // namespace
}  // namespace rig
