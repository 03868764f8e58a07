#include <cstdint>
#include <map>

#include <draco/compression/decode.h>

#include "rig/import/allowance.hpp"
#include "rig/import/gltf_parts.hpp"

namespace rig::gltf {
namespace {

/// What a normalised integer is divided by. The accessor says so even where Draco's own data does not.
double full_scale(const Json& accessor, const draco::PointAttribute& attribute) {
  if (attribute.normalized() || !accessor.value("normalized", false)) return 1;
  switch (attribute.data_type()) {
    case draco::DT_INT8: return INT8_MAX;
    case draco::DT_UINT8: return UINT8_MAX;
    case draco::DT_INT16: return INT16_MAX;
    case draco::DT_UINT16: return UINT16_MAX;
    default: return 1;
  }
}

std::vector<double> unpack_attribute(const draco::Mesh& mesh, const draco::PointAttribute& attribute,
                                     const Json& accessor) {
  const std::size_t width = attribute.num_components();
  if (accessor.at("type") != accessor_type(width)) base::fail("a Draco mesh does not match its accessors");
  std::vector<double> numbers(mesh.num_points() * width);
  for (draco::PointIndex point(0); point < mesh.num_points(); ++point) {
    const draco::AttributeValueIndex place = attribute.mapped_index(point);
    if (place.value() >= attribute.size() || !attribute.ConvertValue(place, &numbers[point.value() * width]))
      base::fail("a Draco mesh has a damaged attribute");
  }
  const double scale = full_scale(accessor, attribute);
  for (double& number : numbers) number /= scale;
  return numbers;
}

}  // namespace

Unpacked unpack_draco(const Document& document, const Json& primitive, const Json& extension) {
  const std::string_view bytes =
      view_bytes(document, item(document, "bufferViews", extension.at("bufferView")));
  draco::DecoderBuffer buffer;
  buffer.Init(bytes.data(), bytes.size());
  const auto decoded = draco::Decoder().DecodeMeshFromBuffer(&buffer);
  if (!decoded.ok()) base::fail("a Draco mesh is damaged ({})", decoded.status().error_msg());
  const draco::Mesh& mesh = *decoded.value();
  Allowance allowance = mesh_allowance;
  spend(allowance, mesh.num_points() + std::size_t{3} * mesh.num_faces());

  Unpacked unpacked;
  for (const auto& [name, id] : extension.at("attributes").get<std::map<std::string, Json>>()) {
    if (!primitive.at("attributes").contains(name)) continue;
    const draco::PointAttribute* attribute =
        id.is_number_unsigned() ? mesh.GetAttributeByUniqueId(id.get<std::uint32_t>()) : nullptr;
    if (!attribute) base::fail("a Draco mesh lacks its {}", name);
    spend(allowance, mesh.num_points());
    unpacked.attributes[name] =
        unpack_attribute(mesh, *attribute, item(document, "accessors", primitive["attributes"][name]));
  }
  for (draco::FaceIndex face(0); face < mesh.num_faces(); ++face) {
    for (const draco::PointIndex& corner : mesh.face(face)) unpacked.indices.push_back(corner.value());
  }
  return unpacked;
}

}  // namespace rig::gltf
