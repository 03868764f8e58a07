// Buffer views that meshoptimizer has compressed.

#include <meshoptimizer.h>

#include <algorithm>

#include "base/error.hpp"
#include "rig/import/gltf_parts.hpp"

namespace rig::gltf {
namespace {

constexpr const char* meshopt_names[]{"EXT_meshopt_compression", "KHR_meshopt_compression"};

void unpack_view(const Document& document, const Json& packed, char* out, std::size_t room) {
  const std::string_view bytes = view_bytes(document, packed);
  const auto* data = reinterpret_cast<const unsigned char*>(bytes.data());
  const std::size_t count = packed.at("count").get<std::uint32_t>();
  const std::size_t stride = packed.at("byteStride").get<std::uint32_t>();
  const std::string mode = packed.at("mode");
  const std::string filter = packed.value("filter", "NONE");
  // The library asserts these.
  const bool fits = mode == "ATTRIBUTES"
                        ? stride > 0 && stride <= 256 && stride % 4 == 0
                        : (stride == 2 || stride == 4) && (mode == "INDICES" || count % 3 == 0);
  const bool can_filter = filter == "NONE" || (filter == "OCTAHEDRAL" && (stride == 4 || stride == 8)) ||
                          (filter == "QUATERNION" && stride == 8) ||
                          (filter == "EXPONENTIAL" && stride % 4 == 0);
  if (!fits || !can_filter || count * stride > room)
    base::fail("a meshopt view has a layout that cannot be read");
  const int failed = mode == "ATTRIBUTES" ? meshopt_decodeVertexBuffer(out, count, stride, data, bytes.size())
                     : mode == "INDICES" ? meshopt_decodeIndexSequence(out, count, stride, data, bytes.size())
                                         : meshopt_decodeIndexBuffer(out, count, stride, data, bytes.size());
  if (failed != 0) base::fail("its meshopt data is damaged, or newer than gltfpack's -c writes");
  if (filter == "OCTAHEDRAL") meshopt_decodeFilterOct(out, count, stride);
  if (filter == "QUATERNION") meshopt_decodeFilterQuat(out, count, stride);
  if (filter == "EXPONENTIAL") meshopt_decodeFilterExp(out, count, stride);
}

}  // namespace

bool is_meshopt_fallback(const Json& buffer) {
  return std::ranges::any_of(meshopt_names,
                             [&](const char* name) { return find_extension(buffer, name) != nullptr; });
}

void unpack_meshopt(Document& document) {
  for (const char* name : meshopt_names) {
    for (const Json& view : list(document.json, "bufferViews")) {
      const Json* packed = find_extension(view, name);
      if (!packed) continue;
      const std::string_view place = view_bytes(document, view);
      std::string plain(place.size(), 0);
      unpack_view(document, *packed, plain.data(), plain.size());
      std::string& buffer = document.buffers[view["buffer"]];
      buffer.replace(place.data() - buffer.data(), plain.size(), plain);
    }
    for (const char* key : {"bufferViews", "buffers"}) {
      for (std::size_t i = 0; i < list(document.json, key).size(); ++i) {
        if (find_extension(document.json[key][i], name)) document.json[key][i].erase("extensions");
      }
    }
    for (const char* key : {"extensionsUsed", "extensionsRequired"}) {
      std::vector<Json> names = list(document.json, key);
      if (std::erase(names, name) == 0) continue;
      document.json[key] = names;
      if (names.empty()) document.json.erase(key);
    }
  }
}

}  // namespace rig::gltf
