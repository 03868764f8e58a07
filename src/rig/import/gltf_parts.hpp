#pragma once

// The parts of the glTF reader. `places` gives each of the file's nodes its index in the rig, or -1.

#include <map>

#include <glm/ext/matrix_double3x2.hpp>

#include "rig/import/gltf_document.hpp"
#include "rig/import/texture.hpp"

namespace rig::gltf {

std::vector<Clip> read_clips(const Document& document, std::span<const int> places);
void read_meshes(const Document& document, std::span<const int> places, const os::Path& folder, Rig& rig);

/// A material's base colour.
struct Paint {
  glm::vec4 color{1};  ///< sRGB.
  std::shared_ptr<const base::Image> texture;
  std::array<Wrap, 2> wrap{};
  std::string uv_attribute = "TEXCOORD_0";
  glm::dmat3x2 uv_transform{1};
};

Paint read_paint(const Document& document, const Json& material, const os::Path& folder, Textures& textures,
                 std::vector<std::string>& warnings);

/// `object.extensions[name]`, or null.
inline const Json* find_extension(const Json& object, const char* name) {
  const auto all = object.find("extensions");
  return all != object.end() && all->contains(name) ? &all->at(name) : nullptr;
}

/// Whether a buffer is only the room that meshopt's views are unpacked into.
bool is_meshopt_fallback(const Json& buffer);

/// Leaves a document that has no trace of the compression.
void unpack_meshopt(Document& document);

/// What Draco has compressed of a primitive.
struct Unpacked {
  std::map<std::string, std::vector<double>> attributes;  ///< As `read_accessor` would give them.
  std::vector<double> indices;                            ///< Three a triangle.
};

Unpacked unpack_draco(const Document& document, const Json& primitive, const Json& extension);

}  // namespace rig::gltf
