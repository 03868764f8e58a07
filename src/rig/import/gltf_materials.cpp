#include <cmath>
#include <glm/gtc/color_space.hpp>

#include "base/error.hpp"
#include "rig/import/gltf_parts.hpp"
#include "rig/import/mesh_finish.hpp"
#include "rig/import/outside_files.hpp"

namespace rig::gltf {
namespace {

Wrap read_wrap(const Json& sampler, const char* key) {
  const Json code = sampler.value(key, Json());
  if (code == 33648) return Wrap::mirror;
  return code == 33071 ? Wrap::clamp : Wrap::repeat;
}

/// Scales, turns and then moves.
glm::dmat3x2 read_uv_transform(const Json& transform) {
  const auto offset = transform.value("offset", std::array{0.0, 0.0});
  const auto scale = transform.value("scale", std::array{1.0, 1.0});
  const double angle = transform.value("rotation", 0.0), cos = std::cos(angle), sin = std::sin(angle);
  return {cos * scale[0], -sin * scale[0], sin * scale[1], cos * scale[1], offset[0], offset[1]};
}

std::shared_ptr<const base::Image> read_image(const Document& document, const Json& index,
                                              const os::Path& folder, Textures& textures,
                                              std::vector<std::string>& warnings) {
  const Json& image = item(document, "images", index);
  const bool has_uri = image.contains("uri");
  const std::string_view uri = has_uri ? image["uri"].get_ref<const std::string&>() : std::string_view();
  const bool embedded = !has_uri || uri.starts_with("data:");
  const std::string name =
      embedded ? fmt::format("images[{}]", index.dump()) : os::decode_uri(std::string(uri));
  const auto read_bytes = [&] {
    if (!embedded) return read_texture_file(name, folder, warnings);
    if (has_uri) return read_uri(std::string(uri), folder, warnings).value_or("");
    return std::string(
        view_bytes(document, item(document, "bufferViews", image.value("bufferView", Json()))));
  };
  return load_texture(textures, name, read_bytes, warnings);
}

}  // namespace

Paint read_paint(const Document& document, const Json& material, const os::Path& folder, Textures& textures,
                 std::vector<std::string>& warnings) {
  const Json* glossy = find_extension(material, "KHR_materials_pbrSpecularGlossiness");
  const Json surface = glossy ? *glossy : material.value("pbrMetallicRoughness", Json::object());
  Paint paint;
  const auto factor = surface.value(glossy ? "diffuseFactor" : "baseColorFactor", std::vector<double>());
  for (int i = 0; i < 4 && i < std::ssize(factor); ++i) paint.color[i] = unit_range(factor[i]);
  paint.color = glm::convertLinearToSRGB(paint.color);

  const auto use = surface.find(glossy ? "diffuseTexture" : "baseColorTexture");
  if (use == surface.end()) return paint;
  Json uv_set = use->value("texCoord", Json(0));
  if (const Json* transform = find_extension(*use, "KHR_texture_transform")) {
    paint.uv_transform = read_uv_transform(*transform);
    uv_set = transform->value("texCoord", uv_set);
  }
  paint.uv_attribute = "TEXCOORD_" + uv_set.dump();

  const Json& texture = item(document, "textures", use->at("index"));
  if (texture.contains("sampler")) {
    const Json& sampler = item(document, "samplers", texture["sampler"]);
    paint.wrap = {read_wrap(sampler, "wrapS"), read_wrap(sampler, "wrapT")};
  }
  const Json* webp = find_extension(texture, "EXT_texture_webp");
  if (const Json& holder = webp ? *webp : texture; holder.contains("source")) {
    paint.texture = read_image(document, holder["source"], folder, textures, warnings);
  } else {
    const Json extensions = texture.value("extensions", Json::object());
    warnings.push_back(extensions.empty()
                           ? "a texture is left out: it names no image"
                           : fmt::format("a texture is left out: it needs {}, and only PNG, WebP and "
                                         "JPEG are read",
                                         extensions.begin().key()));
  }
  return paint;
}

}  // namespace rig::gltf
