#include "web/mesh_json.hpp"

#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>

#include "base/error.hpp"

namespace web {
namespace {

using Json = nlohmann::json;

constexpr float position_steps = 8192;  // Across the mesh.
constexpr float normal_steps = 50;
constexpr float uv_steps = 2048;
constexpr float color_steps = 255;
constexpr float weight_steps = 255;
constexpr int numbers_a_vertex = 19;

/// A list of whole numbers as text, each as its difference from the one `stride` before. It is short, and
/// compresses well.
std::string pack(const std::vector<int>& numbers, std::size_t stride) {
  std::string text;
  for (std::size_t i = 0; i < numbers.size(); ++i) {
    const std::int64_t change = std::int64_t{numbers[i]} - (i >= stride ? numbers[i - stride] : 0);
    // Four bits a letter: a capital while more follow.
    for (auto rest = static_cast<std::uint64_t>(change < 0 ? -2 * change - 1 : 2 * change);; rest >>= 4U) {
      text += static_cast<char>((rest > 15 ? 'A' : 'a') + (rest & 15U));
      if (rest <= 15) break;
    }
  }
  return text;
}

std::vector<int> unpack(const std::string& text, std::size_t stride) {
  std::vector<int> numbers;
  std::uint64_t code = 0;
  unsigned shift = 0;
  for (const char letter : text) {
    const bool is_last = letter >= 'a';
    code |= (static_cast<std::uint64_t>(letter - (is_last ? 'a' : 'A')) & 15U) << (shift % 40);
    shift += 4;
    if (!is_last) continue;
    const auto half = static_cast<std::int64_t>(code / 2);
    numbers.push_back(static_cast<int>((code % 2 == 1 ? -half - 1 : half) +
                                       (numbers.size() >= stride ? numbers[numbers.size() - stride] : 0)));
    code = shift = 0;
  }
  return numbers;
}

/// Calls `visit(value, steps)` for each number of a vertex but its bones.
template <class Vertex, class Visit>
void for_numbers(Vertex& vertex, float size, const Visit& visit) {
  for (int i = 0; i < 3; ++i) visit(vertex.position[i], position_steps / size);
  for (int i = 0; i < 3; ++i) visit(vertex.normal[i], normal_steps);
  for (int i = 0; i < 2; ++i) visit(vertex.uv[i], uv_steps);
  for (int i = 0; i < 3; ++i) visit(vertex.color[i], color_steps);
  for (int i = 0; i < 4; ++i) visit(vertex.weights[i], weight_steps);
}

/// Each texel is the one in the middle of those that it stands for.
Json texture_json(const base::Image& image, int most_side) {
  const int width = std::min(image.width, most_side);
  const int height = std::min(image.height, most_side);
  std::vector<int> numbers;
  for (int y = 0; y < height; ++y) {
    for (int x = 0; x < width; ++x) {
      const std::size_t row = (2 * y + 1) * image.height / (2 * height);
      const std::uint8_t* texel =
          &image.rgba[4 * (row * image.width + (2 * x + 1) * image.width / (2 * width))];
      numbers.insert(numbers.end(), {texel[0] / 4, texel[1] / 4, texel[2] / 4});
    }
  }
  return {width, pack(numbers, 3)};
}

std::shared_ptr<const base::Image> texture_in(const Json& entry) {
  const std::vector<int> numbers = unpack(entry.at(1), 3);
  base::Image image{entry.at(0)};
  image.height = image.width > 0 ? static_cast<int>(numbers.size() / 3 / image.width) : 0;
  if (image.height == 0) base::fail("the page's rig is damaged: a texture is empty");
  for (std::size_t i = 0; i < std::size_t{3} * image.width * image.height; ++i) {
    image.rgba.push_back(static_cast<std::uint8_t>(std::clamp(numbers[i], 0, 63) * 255 / 63));
    if (i % 3 == 2) image.rgba.push_back(255);
  }
  return std::make_shared<base::Image>(std::move(image));
}

Json mesh_json(const rig::Mesh& mesh) {
  float size = 1e-9F;
  for (const rig::Vertex& vertex : mesh.vertices) size = std::max(size, glm::length(vertex.position));
  std::vector<int> numbers;
  for (rig::Vertex vertex : mesh.vertices) {
    vertex.normal = ik::direction_or(vertex.normal, {0, 1, 0});
    if (!mesh.texture) vertex.uv = {};
    for_numbers(vertex, size, [&](float value, float steps) {
      numbers.push_back(static_cast<int>(std::lround(std::clamp(value * steps, -1e9F, 1e9F))));
    });
    numbers.insert(numbers.end(), vertex.bones.begin(), vertex.bones.end());
  }
  Json bones = Json::array();
  for (const rig::Bone& bone : mesh.bones) {
    bones.push_back({bone.node});
    for (int i = 0; i < 16; ++i) bones.back().push_back(bone.inverse_bind[i / 4][i % 4]);
  }
  return {{"size", size},
          {"vertices", pack(numbers, numbers_a_vertex)},
          {"indices", pack({mesh.indices.begin(), mesh.indices.end()}, 1)},
          {"bones", bones},
          {"color", {mesh.color.r, mesh.color.g, mesh.color.b}},
          {"wrap", mesh.wrap}};
}

void read_mesh(const Json& entry, std::size_t node_count, rig::Mesh& mesh) {
  const auto require_below = [](int index, std::size_t count) {
    if (index < 0 || static_cast<std::size_t>(index) >= count)
      base::fail("the page's rig is damaged: a mesh's index is out of range");
    return index;
  };
  mesh.color = {entry.at("color").at(0).get<float>(), entry.at("color").at(1).get<float>(),
                entry.at("color").at(2).get<float>(), 1};
  mesh.wrap = entry.at("wrap");
  for (const Json& numbers : entry.at("bones")) {
    rig::Bone& bone = mesh.bones.emplace_back(rig::Bone{require_below(numbers.at(0), node_count)});
    for (int i = 0; i < 16; ++i) bone.inverse_bind[i / 4][i % 4] = numbers.at(i + 1);
  }
  const float size = entry.at("size");
  const std::vector<int> numbers = unpack(entry.at("vertices"), numbers_a_vertex);
  for (std::size_t next = 0; next + numbers_a_vertex <= numbers.size();) {
    rig::Vertex& vertex = mesh.vertices.emplace_back();
    for_numbers(vertex, size,
                [&](float& value, float steps) { value = static_cast<float>(numbers[next++]) / steps; });
    vertex.weights /= std::max(glm::dot(vertex.weights, glm::vec4(1)), 1e-3F);
    for (std::uint16_t& bone : vertex.bones)
      bone = static_cast<std::uint16_t>(require_below(numbers[next++], mesh.bones.size()));
  }
  for (const int index : unpack(entry.at("indices"), 1))
    mesh.indices.push_back(require_below(index, mesh.vertices.size()));
}

}  // namespace

Json write_meshes(const rig::Rig& rig, std::span<const std::size_t> kept) {
  constexpr double most_texels = 512 * 512;
  Json parts(rig.meshes.size(), Json::object());
  std::vector<const base::Image*> images;
  for (const std::size_t index : kept) {
    const rig::Mesh& mesh = rig.meshes[index];
    parts[index] = mesh_json(mesh);
    if (!mesh.texture) continue;
    parts[index]["texture"] = std::ranges::find(images, mesh.texture.get()) - images.begin();
    if (std::ranges::count(images, mesh.texture.get()) == 0) images.push_back(mesh.texture.get());
  }
  Json textures = Json::array();
  for (const base::Image* image : images)
    textures.push_back(
        texture_json(*image, static_cast<int>(std::sqrt(most_texels / static_cast<double>(images.size())))));
  return {{"parts", parts}, {"textures", textures}};
}

std::vector<rig::Mesh> read_meshes(const Json& json, std::size_t node_count) {
  std::vector<std::shared_ptr<const base::Image>> textures;
  for (const Json& entry : json.at("textures")) textures.push_back(texture_in(entry));
  std::vector<rig::Mesh> meshes;
  for (const Json& entry : json.at("parts")) {
    rig::Mesh& mesh = meshes.emplace_back();
    if (entry.contains("vertices")) read_mesh(entry, node_count, mesh);
    if (entry.value("texture", textures.size()) < textures.size())
      mesh.texture = textures[entry.at("texture").get<std::size_t>()];
  }
  return meshes;
}

}  // namespace web
