#include <draco/compression/encode.h>
#include <draco/mesh/triangle_soup_mesh_builder.h>
#include <zlib.h>

#include <meshoptimizer.h>
#include <nlohmann/json.hpp>

#include "image/png.hpp"
#include "os/encodings.hpp"
#include "rig/import/gltf_document.hpp"
#include "rig/measures.hpp"
#include "support/scratch.hpp"

namespace rig {
namespace {

using Json = nlohmann::json;

/// A unit square as a strip, whose texture coordinates are its positions.
class Gltf : public testing::Test {
 protected:
  Rig load() const { return parse_rig(folder / "a.gltf", json.dump()); }
  Json& primitive() { return json["meshes"][0]["primitives"][0]; }

  /// Returns its buffer view.
  std::size_t add_bytes(std::string_view bytes) {
    os::write_file(folder / "more.bin", bytes);
    json["buffers"].push_back({{"uri", "more.bin"}, {"byteLength", bytes.size()}});
    json["bufferViews"].push_back({{"buffer", 1}, {"byteLength", bytes.size()}});
    return 1;
  }

  Json& add_texture(std::string_view png = image::encode_png({1, 1, {128, 128, 128, 255}}, "")) {
    os::write_file(folder / "a.png", png);
    json.update(R"({"textures": [{"source": 0}], "images": [{"uri": "a.png"}]})"_json);
    return json["materials"][0]["pbrMetallicRoughness"]["baseColorTexture"] = {{"index", 0}};
  }

  support::Scratch folder;
  Json json = Json::parse(os::read_file(IKLAB_SOURCE_DIR "/tests/fuzz/rigs/square.gltf", 1));
};

TEST_F(Gltf, StripsAndFansBecomeTriangles) {
  EXPECT_THAT(load().meshes.at(0).indices, ElementsAre(0, 1, 2, 1, 3, 2));
  primitive()["mode"] = 6;
  EXPECT_THAT(load().meshes.at(0).indices, ElementsAre(0, 1, 2, 0, 2, 3));
  primitive()["mode"] = 1;
  EXPECT_THAT(load().warnings, ElementsAre(HasSubstr("lines")));
}

TEST_F(Gltf, ATextureIsTransformedAndWrapped) {
  add_texture()["extensions"]["KHR_texture_transform"] = {
      {"offset", {10, 20}}, {"rotation", ik::pi / 2}, {"scale", {2, 3}}};
  json["textures"][0]["sampler"] = 0;
  json["samplers"] = R"([{"wrapS": 33648, "wrapT": 33071}])"_json;
  json["extensionsRequired"] = {"KHR_texture_transform"};
  const Rig rig = load();
  EXPECT_LT(glm::distance(rig.meshes.at(0).vertices[3].uv, glm::vec2(13, 18)), 1e-5);
  EXPECT_THAT(rig.meshes[0].wrap, ElementsAre(Wrap::mirror, Wrap::clamp));
  EXPECT_THAT(rig.warnings, IsEmpty());
}

TEST_F(Gltf, QuantizedColoursStayOnTheirVertices) {
  json["accessors"].push_back({{"bufferView", add_bytes({"\xff\0\0\0\xff\0\0\0\xff\x37\x37\x37", 12})},
                               {"componentType", 5121},
                               {"normalized", true},
                               {"count", 4},
                               {"type", "VEC3"}});
  primitive()["attributes"].update({{"COLOR_0", 3}, {"POSITION", 3}});
  const Mesh mesh = load().meshes.at(0);
  EXPECT_EQ(mesh.vertices[1].position, glm::vec3(0, 1, 0));
  EXPECT_LT(glm::distance(mesh.vertices[1].color, glm::vec3(0, 1, 0)), 1e-5);
  EXPECT_NEAR(mesh.vertices[3].color.r, 0.5, 0.005);
}

TEST_F(Gltf, APngsGammaIsIgnored) {
  std::string png = image::encode_png({1, 1, {128, 128, 128, 255}}, "");
  std::string chunk("gAMA\0\x01\x86\xa0", 8);  // A gamma of 1.
  const uLong checksum = crc32(0, reinterpret_cast<const Bytef*>(chunk.data()), chunk.size());
  for (int shift = 24; shift >= 0; shift -= 8) chunk += static_cast<char>(checksum >> shift);
  add_texture(png.replace(png.find("sRGB") - 1, 10, '\4' + chunk));
  EXPECT_THAT(load().meshes.at(0).texture,
              testing::Pointee(testing::Field(&base::Image::rgba, ElementsAre(128, 128, 128, 255))));
}

TEST_F(Gltf, WhatIsNotReadIsNamed) {
  add_texture();
  json["textures"][0]["extensions"]["EXT_texture_webp"] = {{"source", 0}};
  EXPECT_THAT(load().warnings, IsEmpty());
  json["textures"][0] = {{"extensions", {{"KHR_texture_basisu", {{"source", 0}}}}}};
  json["extensionsRequired"] = {"ACME_bend"};
  json["meshes"][0]["weights"] = {0.5};
  EXPECT_THAT(load().warnings,
              ElementsAre(HasSubstr("ACME_bend"), HasSubstr("morph"), HasSubstr("KHR_texture_basisu")));
}

TEST_F(Gltf, WebpTexturesAreRead) {
  // One lossless pixel, from libwebp's encoder.
  add_texture(os::decode_base64("UklGRh4AAABXRUJQVlA4TBEAAAAvAAAAAAdQ5CrUo/+BiOh/AAA="));
  EXPECT_THAT(load().meshes.at(0).texture,
              testing::Pointee(testing::Field(&base::Image::rgba, ElementsAre(10, 200, 30, 255))));
}

TEST_F(Gltf, MeshoptViewsAreUnpacked) {
  const std::vector<float> corners{0, 0, 0, 2, 0, 0, 0, 3, 0};
  std::string packed(meshopt_encodeVertexBufferBound(3, 12), 0);
  packed.resize(meshopt_encodeVertexBuffer(reinterpret_cast<unsigned char*>(packed.data()), packed.size(),
                                           corners.data(), 3, 12));
  const gltf::Document document = gltf::parse(
      fmt::format(R"({{"asset": {{"version": "2.0"}}, "extensionsRequired": ["EXT_meshopt_compression"],
      "buffers": [{{"uri": "data:;base64,{0}", "byteLength": {1}}}, {{"byteLength": 36, "extensions": {{"EXT_meshopt_compression": {{"fallback": true}}}}}}],
      "bufferViews": [{{"buffer": 1, "byteLength": 36, "extensions": {{"EXT_meshopt_compression":
                        {{"buffer": 0, "byteLength": {1}, "byteStride": 12, "count": 3, "mode": "ATTRIBUTES"}}}}}}],
      "accessors": [{{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3"}}]}})",
                  os::base64(packed), packed.size()),
      {});
  EXPECT_THAT(read_accessor(document, 0U, 3), testing::ElementsAreArray(corners));
  EXPECT_FALSE(document.json.contains("extensionsRequired"));
}

TEST_F(Gltf, ClipsThatShareNoChannelPlayTogether) {
  Json& animations = json["animations"];
  animations.push_back(animations[0]);
  EXPECT_EQ(load().clips.size(), 2U);
  animations[1]["channels"][0]["target"]["node"] = 1;
  const Rig rig = load();
  EXPECT_EQ(rig.clips.at(2).name, "all");
  EXPECT_LT(miss(world_at(rig, "all", 0.25)[1], {0.5, 0, 0}), 1e-9);
}

TEST_F(Gltf, ADracoMeshKeepsTheVerticesOfEveryJoint) {
  draco::TriangleSoupMeshBuilder builder;
  builder.Start(1);
  const auto add = [&](draco::GeometryAttribute::Type kind, draco::DataType type, const auto& corners) {
    const int id = builder.AddAttribute(kind, static_cast<std::int8_t>(std::size(corners[0])), type);
    builder.SetAttributeValuesForFace(id, draco::FaceIndex(0), corners[0], corners[1], corners[2]);
    return id;
  };
  const float positions[3][3]{{0, 0, 0}, {1, 0, 0}, {0, 1, 0}};
  const std::uint16_t joints[3][4]{{0}, {1}, {0, 1}};
  const std::uint8_t weights[3][4]{{255}, {255}, {51, 204}};
  const Json ids{{"POSITION", add(draco::GeometryAttribute::POSITION, draco::DT_FLOAT32, positions)},
                 {"JOINTS_0", add(draco::GeometryAttribute::GENERIC, draco::DT_UINT16, joints)},
                 {"WEIGHTS_0", add(draco::GeometryAttribute::GENERIC, draco::DT_UINT8, weights)}};
  draco::EncoderBuffer packed;
  ASSERT_TRUE(draco::Encoder().EncodeMeshToBuffer(*builder.Finalize(), &packed).ok());
  json.erase("animations");
  json["nodes"][0]["skin"] = 0;
  json["accessors"] = R"([{"type": "VEC3"}, {"type": "VEC4"}, {"type": "VEC4", "normalized": true}])"_json;
  primitive() = {{"attributes", ids}};
  primitive()["extensions"]["KHR_draco_mesh_compression"] = {
      {"bufferView", add_bytes({packed.data(), packed.size()})}, {"attributes", ids}};
  const Rig rig = load();
  std::vector<float> across;
  for (const PosedVertex& vertex : pose_mesh(rig.meshes.at(0), rest_world(rig)))
    across.push_back(vertex.position.x);
  EXPECT_THAT(across, testing::UnorderedElementsAre(0, 2, testing::FloatEq(0.8F)));
  EXPECT_THAT(rig.warnings, IsEmpty());
}

TEST_F(Gltf, ADamagedFileIsRefusedOrUsable) {
  add_texture();
  expect_damage_is_survived(folder / "a.gltf", json.dump());
}

}  // namespace
}  // namespace rig
