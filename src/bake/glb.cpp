#include "bake/glb.hpp"

#include <algorithm>
#include <cmath>
#include <cstdint>

#include "base/error.hpp"
#include "rig/import/gltf_document.hpp"

namespace bake {
namespace {

void pad(std::string& bytes, char filler) { bytes.append((4 - bytes.size() % 4) % 4, filler); }

std::string uint32_bytes(std::size_t value) {
  const auto number = static_cast<std::uint32_t>(value);
  return {reinterpret_cast<const char*>(&number), sizeof number};
}

}  // namespace

std::size_t add_item(Glb& glb, const char* key, Json item) {
  glb.json[key].push_back(std::move(item));
  return glb.json[key].size() - 1;
}

std::size_t add_bytes(Glb& glb, std::string_view bytes) {
  pad(glb.buffer, 0);
  const std::size_t offset = glb.buffer.size();
  glb.buffer += bytes;
  return add_item(glb, "bufferViews", {{"buffer", 0}, {"byteOffset", offset}, {"byteLength", bytes.size()}});
}

template <class Number>
std::size_t add_accessor(Glb& glb, const std::vector<Number>& numbers, std::size_t width) {
  const std::size_t view =
      add_bytes(glb, {reinterpret_cast<const char*>(numbers.data()), numbers.size() * sizeof(Number)});
  std::vector<Number> least(numbers.data(), numbers.data() + width);
  std::vector<Number> most = least;
  for (std::size_t i = 0; i < numbers.size(); ++i) {
    if (!std::isfinite(static_cast<double>(numbers[i])))
      base::fail("a number is too large for a .glb, or is NaN");
    least[i % width] = std::min(least[i % width], numbers[i]);
    most[i % width] = std::max(most[i % width], numbers[i]);
  }
  return add_item(glb, "accessors",
                  {{"bufferView", view},
                   {"componentType", std::is_floating_point_v<Number> ? 5126
                                     : sizeof(Number) == 2            ? 5123
                                                                      : 5125},
                   {"count", numbers.size() / width},
                   {"type", rig::gltf::accessor_type(width)},
                   {"min", least},
                   {"max", most}});
}
template std::size_t add_accessor(Glb&, const std::vector<float>&, std::size_t);
template std::size_t add_accessor(Glb&, const std::vector<std::uint16_t>&, std::size_t);
template std::size_t add_accessor(Glb&, const std::vector<std::uint32_t>&, std::size_t);

std::string glb_bytes(Glb glb) {
  if (!glb.buffer.empty()) glb.json["buffers"][0]["byteLength"] = glb.buffer.size();
  std::string text = glb.json.dump();
  pad(text, ' ');
  pad(glb.buffer, 0);
  std::string chunks = uint32_bytes(text.size()) + "JSON" + text;
  if (!glb.buffer.empty()) chunks += uint32_bytes(glb.buffer.size()) + std::string("BIN\0", 4) + glb.buffer;
  constexpr std::size_t header = 12;
  if (chunks.size() > UINT32_MAX - header) base::fail("the file would pass the 4 GB that a .glb can hold");
  return "glTF" + uint32_bytes(2) + uint32_bytes(header + chunks.size()) + chunks;
}

}  // namespace bake
