#include "image/recordings.hpp"

#include <cstdint>

namespace image {
namespace {

constexpr std::string_view gif_mark = "\x21\xff\x0bIKLABSCN1.0";
constexpr std::string_view video_mark = "iklab scene\x01";

std::string big_endian(std::uint64_t value, int bytes) {
  std::string text;
  while (bytes-- > 0) text += static_cast<char>(value >> (8 * bytes));
  return text;
}

}  // namespace

std::string gif_block(std::string_view scene) {
  constexpr std::size_t longest = 255;
  if (scene.empty()) return "";
  std::string block(gif_mark);
  for (std::size_t at = 0; at < scene.size(); at += longest) {
    const std::string_view part = scene.substr(at, longest);
    block.append(big_endian(part.size(), 1)).append(part);
  }
  return block + '\0';
}

std::string mp4_block(std::string_view scene) {
  if (scene.empty()) return "";
  return big_endian(8 + video_mark.size() + scene.size(), 4).append("free").append(video_mark).append(scene);
}

std::string webm_block(std::string_view scene) {
  if (scene.empty()) return "";
  return ("\xec\x01" + big_endian(video_mark.size() + scene.size(), 7)).append(video_mark).append(scene);
}

std::optional<std::string> scene_in_recording(std::string_view bytes) {
  const bool is_gif = bytes.starts_with("GIF8");
  const std::string_view mark = is_gif ? gif_mark : video_mark;
  const std::size_t at = bytes.rfind(mark);
  if (at == std::string_view::npos) return std::nullopt;
  bytes.remove_prefix(at + mark.size());
  if (!is_gif) return std::string(bytes);
  std::string scene;
  while (!bytes.empty() && bytes[0] != 0) {
    const std::string_view part = bytes.substr(1, static_cast<unsigned char>(bytes[0]));
    scene += part;
    bytes.remove_prefix(1 + part.size());
  }
  return scene;
}

}  // namespace image
