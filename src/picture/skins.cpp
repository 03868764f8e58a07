#include "picture/skins.hpp"

#include "rig/raster.hpp"

namespace picture {

std::optional<Bitmap> bitmap_of(const Skin& skin, double scale, const Rect& visible) {
  std::vector<rig::Surface> surfaces;
  for (const Solid& solid : skin.solids) {
    rig::Surface& surface = surfaces.emplace_back();
    surface.color = glm::vec4(solid.color.r, solid.color.g, solid.color.b, solid.color.a) / 255.0F;
    for (const auto& [position, normal] : solid.corners)
      surface.vertices.push_back({position * scale, normal, {}, glm::vec3(1)});
  }
  for (const std::size_t index : skin.meshes) {
    const rig::Mesh& mesh = skin.rig->meshes[index];
    surfaces.push_back({rig::pose_mesh(mesh, skin.matrices, scale),
                        mesh.indices,
                        {glm::vec3(mesh.color), 1},
                        mesh.texture ? &mesh : nullptr});
  }
  glm::vec2 low(HUGE_VALF);
  glm::vec2 high = -low;
  for (const rig::Surface& surface : surfaces) {
    if (surface.color.a == 0) continue;
    for (const rig::PosedVertex& vertex : surface.vertices) {
      low = {std::min(low.x, vertex.position.x), std::min(low.y, vertex.position.y)};
      high = {std::max(high.x, vertex.position.x), std::max(high.y, vertex.position.y)};
    }
  }
  const Rect pixels{glm::floor(glm::max(Vec2(low), visible.low * scale)),
                    glm::ceil(glm::min(Vec2(high), visible.high * scale))};
  const Vec2 size = pixels.size();
  if (!(size.x > 0 && size.y > 0)) return std::nullopt;
  return Bitmap{std::make_shared<base::Image>(rig::rasterize(surfaces, pixels.low, size, skin.opacity)),
                pixels.low / scale,
                {size.x / scale, 0},
                {0, size.y / scale}};
}

Picture with_bitmaps(Picture picture, double scale) {
  Rect pane{{}, picture.size};
  for (Shape& shape : picture.shapes) {
    if (const auto* next = std::get_if<Pane>(&shape)) pane = next->area;
    const auto* skin = std::get_if<Skin>(&shape);
    if (const auto bitmap = skin ? bitmap_of(*skin, scale, pane) : std::nullopt) shape = *bitmap;
  }
  return picture;
}

}  // namespace picture
