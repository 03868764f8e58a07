#include <algorithm>
#include <utility>

#include "rig/import/fbx_parts.hpp"
#include "rig/import/fbx_transform.hpp"
#include "rig/import/mesh_finish.hpp"
#include "rig/import/outside_files.hpp"

namespace rig::fbx {
namespace {

/// The classic property, and those of Maya's and 3ds Max's physical materials.
bool is_diffuse(std::string_view name) {
  return name == "DiffuseColor" || name == "Maya|baseColor" || name == "Maya|TEX_color_map" ||
         name.ends_with("|base_color_map");
}

const Object* find_texture(const Object& material, std::vector<std::string>& warnings) {
  for (const Link& link : material.links) {
    if (!is_diffuse(link.property)) continue;
    if (link.source->kind == "Texture") return link.source;
    const std::vector<const Object*> layers = sources(*link.source, "Texture");
    if (layers.size() > 1)
      warnings.push_back(
          fmt::format(R"(material "{}" shows only the first of its layered textures)", material.name));
    if (!layers.empty()) return layers[0];
  }
  return nullptr;
}

std::string_view file_name(const Record& record) {
  for (const char* key : {"RelativeFilename", "FileName", "Filename"}) {
    if (const std::string_view name = text(child(record, key)); !name.empty()) return name;
  }
  return {};
}

/// A text file holds it as pieces of base64.
std::string content_of(const Scene& scene, const Object& video) {
  const Record& content = child(*video.record, "Content");
  std::string bytes;
  for (std::size_t i = 0; i < content.values.size(); ++i)
    bytes +=
        scene.file.binary ? std::string(text(content, i)) : os::decode_base64(std::string(text(content, i)));
  return bytes;
}

/// Empty if it is not embedded. Of the videos that show one file, only one holds its bytes.
std::string embedded_image(const Scene& scene, const Object& texture, std::string_view name) {
  for (const Object* video : sources(texture, "Video")) {
    if (std::string bytes = content_of(scene, *video); !bytes.empty()) return bytes;
  }
  for (const Object& video : scene.objects) {
    if (video.kind != "Video" || file_name(*video.record) != name) continue;
    if (std::string bytes = content_of(scene, video); !bytes.empty()) return bytes;
  }
  return {};
}

}  // namespace

Paint read_paint(const Scene& scene, const Object& material, const os::Path& folder, Textures& textures,
                 std::vector<std::string>& warnings) {
  Paint paint;
  if (const Object* texture = find_texture(material, warnings)) {
    const std::string_view file = file_name(*texture->record);
    const std::string name(file.empty() ? texture->name : file);
    const auto read_bytes = [&] {
      std::string bytes = embedded_image(scene, *texture, name);
      return bytes.empty() ? read_texture_file(name, folder, warnings) : std::move(bytes);
    };
    paint.texture = load_texture(textures, name, read_bytes, warnings);
    const auto wrap = [&](const char* key) {
      return integer_property(*texture, key) == 1 ? Wrap::clamp : Wrap::repeat;
    };
    paint.wrap = {wrap("WrapModeU"), wrap("WrapModeV")};
    paint.uv_set = text(property(*texture, "UVSet"), first_value);
    paint.uv_transform = {vector_property(*texture, "Translation"),
                          from_euler(vector_property(*texture, "Rotation")),
                          vector_property(*texture, "Scaling", 1)};
  }
  // A texture replaces the colour.
  const ik::Vec3 color =
      vector_property(material, "DiffuseColor", 0.8) * number_property(material, "DiffuseFactor", 1);
  for (int i = 0; i < 3; ++i) paint.color[i] = paint.texture ? 1 : unit_range(color[i]);
  return paint;
}

}  // namespace rig::fbx
