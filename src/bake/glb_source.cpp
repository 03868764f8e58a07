#include "bake/glb.hpp"
#include "base/error.hpp"
#include "rig/import/formats.hpp"
#include "rig/import/gltf_document.hpp"

namespace bake {
namespace {

/// Lays the buffers end to end.
void join_buffers(const std::vector<std::string>& buffers, Glb& glb) {
  std::vector<std::size_t> starts;
  for (const std::string& buffer : buffers) {
    glb.buffer.resize((glb.buffer.size() + 3) / 4 * 4);
    starts.push_back(glb.buffer.size());
    glb.buffer += buffer;
  }
  if (buffers.empty()) return;
  Json first = glb.json["buffers"][0];
  first.erase("uri");
  glb.json["buffers"] = Json::array({first});
  for (std::size_t i = 0; i < rig::gltf::list(glb.json, "bufferViews").size(); ++i) {
    Json& view = glb.json["bufferViews"][i];
    if (const std::size_t start = starts[view["buffer"]]; start > 0)
      view["byteOffset"] = view.value("byteOffset", 0U) + start;
    view["buffer"] = 0U;
  }
}

std::string mime_type(std::string_view bytes) {
  if (bytes.starts_with("\x89PNG")) return "image/png";
  if (bytes.starts_with("\xff\xd8")) return "image/jpeg";
  if (bytes.starts_with("RIFF")) return "image/webp";
  return bytes.starts_with(
             "\xab"
             "KTX")
             ? "image/ktx2"
             : "";
}

/// An image that is missing or of an unknown kind keeps its address.
void embed_images(const os::Path& folder, Glb& glb) {
  std::vector<std::string> warnings;  // The rig's own have said as much.
  for (std::size_t i = 0; i < rig::gltf::list(glb.json, "images").size(); ++i) {
    const std::string uri = glb.json["images"][i].value("uri", "");
    const std::optional<std::string> bytes =
        uri.empty() ? std::nullopt : rig::gltf::read_uri(uri, folder, warnings);
    if (!bytes || mime_type(*bytes).empty()) continue;
    const std::size_t view = add_bytes(glb, *bytes);
    Json& image = glb.json["images"][i];
    image.erase("uri");
    image.update({{"bufferView", view}, {"mimeType", mime_type(*bytes)}});
  }
}

}  // namespace

Glb read_whole(const os::Path& path) {
  const std::string bytes = os::read_file(path, rig::max_file_megabytes);
  try {
    rig::gltf::Document document = rig::gltf::parse(bytes, path.parent_path());
    Glb glb;
    glb.json = std::move(document.json);
    join_buffers(document.buffers, glb);
    embed_images(path.parent_path(), glb);
    return glb;
  } catch (const std::exception& error) {
    base::fail("{}: {}", os::to_text(path), error.what());
  }
}

}  // namespace bake
