#include "rig/import/gltf_document.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <utility>

#include "base/error.hpp"
#include "base/text.hpp"
#include "rig/import/formats.hpp"
#include "rig/import/gltf_parts.hpp"
#include "rig/import/numbers.hpp"
#include "rig/import/outside_files.hpp"

namespace rig::gltf {
namespace {

/// The JSON and the binary chunk.
std::array<std::string_view, 2> split_glb(std::string_view bytes) {
  if (bytes.size() < 12) base::fail("the file is truncated inside its header");
  if (const auto version = load<std::uint32_t>(&bytes[4]); version != 2) {
    base::fail("it is glTF {}, and only glTF 2 can be read", version);
  }
  const auto length = load<std::uint32_t>(&bytes[8]);
  if (length > bytes.size()) base::fail("the file is truncated: it has {} of {} bytes", bytes.size(), length);
  bytes.remove_prefix(12);
  std::array<std::string_view, 2> chunks;
  for (std::string_view& chunk : chunks) {
    if (bytes.size() < 8) break;
    const std::size_t size = load<std::uint32_t>(bytes.data());
    chunk = bytes.substr(8, size);
    if (chunk.size() < size) base::fail("the file is truncated inside a chunk");
    bytes.remove_prefix(8 + size);
  }
  return chunks;
}

/// Copying and printing JSON recurse.
void check_nesting(const Json& json, int depth) {
  if (!json.is_structured()) return;
  if (depth > 64) base::fail("the JSON is nested deeper than the limit of 64");
  for (const Json& child : json) check_nesting(child, depth + 1);
}

/// A count or an offset, small enough that products of two cannot overflow.
std::size_t size_field(const Json& object, const char* key) {
  const double value = object.value(key, 0.0);
  if (value < 0 || value > max_file_megabytes << 20) base::fail("a {} of {} is out of range", key, value);
  return static_cast<std::size_t>(value);
}

os::Path path_of(const std::string& uri, const os::Path& folder) {
  return folder / os::to_path(base::valid_utf8(os::decode_uri(uri)));
}

struct Layout {
  std::size_t count = 0;
  std::size_t width = 0;
  bool normalized = false;
};

template <class Number>
std::vector<double> read_as(const Document& document, const Json& source, const Layout& layout) {
  const Json& view = item(document, "bufferViews", source.at("bufferView"));
  const std::string_view bytes = view_bytes(document, view);
  const std::size_t size = layout.width * sizeof(Number), offset = size_field(source, "byteOffset");
  const std::size_t stride = std::max(size_field(view, "byteStride"), size);
  if (offset + layout.count * stride + size > bytes.size() + stride) {
    base::fail("an accessor runs past the end of its buffer view");
  }
  const bool scaled = layout.normalized && std::is_integral_v<Number>;
  std::vector<double> numbers(layout.count * layout.width);
  for (std::size_t i = 0; i < numbers.size(); ++i) {
    numbers[i] = load<Number>(&bytes[offset + i / layout.width * stride + i % layout.width * sizeof(Number)]);
    if (scaled) numbers[i] = std::max(numbers[i] / std::numeric_limits<Number>::max(), -1.0);
  }
  return numbers;
}

std::vector<double> read_numbers(const Document& document, const Json& source, const Json& type,
                                 const Layout& layout) {
  if (type == 5120) return read_as<std::int8_t>(document, source, layout);
  if (type == 5121) return read_as<std::uint8_t>(document, source, layout);
  if (type == 5122) return read_as<std::int16_t>(document, source, layout);
  if (type == 5123) return read_as<std::uint16_t>(document, source, layout);
  if (type == 5125) return read_as<std::uint32_t>(document, source, layout);
  if (type == 5126) return read_as<float>(document, source, layout);
  base::fail("an accessor has the unknown component type {}", type.dump());
}

}  // namespace

std::string_view view_bytes(const Document& document, const Json& view) {
  const std::string_view buffer = document.buffers[checked_index(document, "buffers", view.at("buffer"))];
  const std::size_t offset = size_field(view, "byteOffset"), length = size_field(view, "byteLength");
  if (offset + length > buffer.size()) base::fail("a buffer view runs past the end of its buffer");
  return buffer.substr(offset, length);
}

std::optional<std::string> read_uri(const std::string& uri, const os::Path& folder,
                                    std::vector<std::string>& warnings) {
  if (uri.starts_with("data:")) return os::decode_base64(uri.substr(uri.find(',') + 1));
  const os::Path path = path_of(uri, folder);
  std::error_code ignored;
  if (!std::filesystem::is_regular_file(path, ignored)) return std::nullopt;
  return read_named_file(path, folder, warnings);
}

Document parse(std::string_view bytes, const os::Path& folder) {
  const auto [text, binary] =
      bytes.starts_with("glTF") ? split_glb(bytes) : std::array{bytes, std::string_view()};
  Document document{Json::parse(base::valid_utf8(text))};
  check_nesting(document.json, 0);
  if (const std::string version = document.json.at("asset").at("version"); !version.starts_with('2')) {
    base::fail("it is glTF {}, and only glTF 2 can be read", version);
  }
  std::size_t total = 0;
  for (const Json& buffer : list(document.json, "buffers")) {
    const std::string uri = buffer.value("uri", "");
    std::optional<std::string> found = is_meshopt_fallback(buffer)
                                           ? std::string(size_field(buffer, "byteLength"), 0)
                                       : uri.empty() ? std::string(binary)
                                                     : read_uri(uri, folder, document.warnings);
    if (!found) base::fail("its buffer {} is missing", os::to_text(path_of(uri, folder)));
    const std::string& data = document.buffers.emplace_back(std::move(*found));
    if (const std::size_t length = size_field(buffer, "byteLength"); data.size() < length) {
      base::fail("buffer {} is truncated: it has {} of {} bytes", document.buffers.size() - 1, data.size(),
                 length);
    }
    total += data.size();
    if (total > max_file_megabytes << 20)
      base::fail("its buffers pass the limit of {} MB", max_file_megabytes);
  }
  for (const Json& view : list(document.json, "bufferViews")) view_bytes(document, view);
  unpack_meshopt(document);
  return document;
}

const Json& list(const Json& object, const char* key) {
  static const Json none = Json::array();
  const auto found = object.find(key);
  if (found == object.end()) return none;
  if (!found->is_array()) base::fail(R"("{}" is not an array)", key);
  return *found;
}

std::size_t checked_index(const Document& document, const char* key, const Json& index) {
  if (!index.is_number_unsigned() || index.get<std::size_t>() >= list(document.json, key).size()) {
    base::fail("it refers to {}[{:.40}], which does not exist", key, index.dump());
  }
  return index;
}

const Json& item(const Document& document, const char* key, const Json& index) {
  return list(document.json, key)[checked_index(document, key, index)];
}

std::string accessor_type(std::size_t width) {
  return width == 1 ? "SCALAR" : width == 16 ? "MAT4" : fmt::format("VEC{}", width);
}

std::vector<double> read_accessor(const Document& document, const Json& index, std::size_t width) {
  const Json& accessor = item(document, "accessors", index);
  const std::string type = accessor_type(width);
  if (accessor.at("type") != type) base::fail("accessor {} should be of type {}", index.dump(), type);
  Layout layout{size_field(accessor, "count"), width, accessor.value("normalized", false)};
  const bool stored = accessor.contains("bufferView");
  if (layout.count == 0 || (!stored && layout.count > 1 << 20))
    base::fail("accessor {} has no data", index.dump());
  std::vector<double> numbers = stored
                                    ? read_numbers(document, accessor, accessor.at("componentType"), layout)
                                    : std::vector<double>(layout.count * width);
  if (const auto sparse = accessor.find("sparse"); sparse != accessor.end()) {
    layout.count = size_field(*sparse, "count");
    const Json& where = sparse->at("indices");
    const auto places = read_numbers(document, where, where.at("componentType"), {layout.count, 1});
    const auto values = read_numbers(document, sparse->at("values"), accessor.at("componentType"), layout);
    for (std::size_t i = 0; i < places.size(); ++i) {
      const double first = std::floor(places[i]) * static_cast<double>(width);
      if (!is_index(first, numbers.size())) {
        base::fail("accessor {} has a sparse index out of range", index.dump());
      }
      std::copy_n(&values[i * width], width, &numbers[static_cast<std::size_t>(first)]);
    }
  }
  return numbers;
}

}  // namespace rig::gltf
