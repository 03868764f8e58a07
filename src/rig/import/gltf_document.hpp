#pragma once

// A glTF file's JSON and buffers.

#include <nlohmann/json.hpp>

#include "os/files.hpp"
#include "rig/rig.hpp"

namespace rig::gltf {

using Json = nlohmann::json;

struct Document {
  Json json;
  std::vector<std::string> buffers;
  std::vector<std::string> warnings;
};

/// From the bytes of a .glb or .gltf file, whose other files are in `folder`.
Document parse(std::string_view bytes, const os::Path& folder);

/// The bytes that an address holds or names; none if there is no such file.
std::optional<std::string> read_uri(const std::string& uri, const os::Path& folder,
                                    std::vector<std::string>& warnings);

/// `object[key]`, or an empty array.
const Json& list(const Json& object, const char* key);

/// `index` as a place in the top-level array `key`; throws base::Error if there is no such place.
std::size_t checked_index(const Document& document, const char* key, const Json& index);
const Json& item(const Document& document, const char* key, const Json& index);

std::string_view view_bytes(const Document& document, const Json& view);

/// glTF's name for an element of `width` numbers.
std::string accessor_type(std::size_t width);

/// An accessor's numbers, `width` an element, with normalised integers scaled and sparse values applied.
std::vector<double> read_accessor(const Document& document, const Json& index, std::size_t width);

}  // namespace rig::gltf
