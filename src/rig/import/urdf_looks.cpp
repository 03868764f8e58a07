#include "rig/import/urdf_looks.hpp"

#include <algorithm>
#include <map>

#include "base/error.hpp"
#include "base/text.hpp"
#include "rig/import/allowance.hpp"
#include "rig/import/mesh_finish.hpp"
#include "rig/import/static_mesh.hpp"
#include "rig/solids.hpp"

namespace rig::urdf {
namespace {

constexpr glm::vec3 plain_color{0.72F, 0.74F, 0.78F};

/// Where a package lies is not known, so it is looked for in each folder from the file's own upward.
os::Path find_mesh(std::string name, const os::Path& folder) {
  std::ranges::replace(name, '\\', '/');
  const auto drop = [&](std::string_view prefix) {
    return name.starts_with(prefix) && (name.erase(0, prefix.size()), true);
  };
  drop("file://");
  const bool in_package = drop("package://") || drop("model://") || drop("$(find ");
  const std::size_t slash = std::min(name.find('/'), name.size());
  std::vector<std::string> ways{name};
  if (in_package)
    ways = {name.substr(0, std::min(slash, name.find(')'))) + name.substr(slash), '.' + name.substr(slash)};
  for (const std::string& way : ways) {
    for (os::Path above = folder;; above = above.parent_path()) {
      std::error_code ignored;
      if (std::filesystem::is_regular_file(above / os::to_path(way), ignored))
        return above / os::to_path(way);
      if (above == above.parent_path()) break;
    }
  }
  base::fail("the file is missing");
}

struct Looks {
  os::Path folder;
  std::map<std::string, glm::vec3> materials;
  std::map<std::string, std::vector<Part>> files;
  Allowance allowance = mesh_allowance;
  std::vector<std::pair<int, Part>> parts;  ///< With their nodes, in whose frames they are.
  std::vector<std::string> failures;

  std::optional<glm::vec3> color_of(const Element* material) {
    if (!material) return std::nullopt;
    const std::string name = material->Attribute("name") ? material->Attribute("name") : "";
    if (const auto rgba = numbers_of(material->FirstChildElement("color"), "rgba", 4))
      return materials[name] = {unit_range((*rgba)[0]), unit_range((*rgba)[1]), unit_range((*rgba)[2])};
    return materials.contains(name) ? std::optional(materials[name]) : std::nullopt;
  }

  /// Empty if it cannot be read.
  std::vector<Part> parts_of(const Element& shape) {
    const std::string_view kind = shape.Name();
    const double radius = number_of(&shape, "radius", 0);
    const ik::Vec3 half(0, 0, number_of(&shape, "length", 0) / 2);
    if (kind == "box") return {{box(vector_of(&shape, "size", ik::Vec3(0)))}};
    if (kind == "cylinder") return {{cylinder(-half, half, radius)}};
    if (kind == "sphere" || kind == "capsule") return {{capsule(-half, half, radius)}};
    if (kind != "mesh") return {};
    const std::string name = text_of(shape, "filename");
    const auto [file, is_new] = files.try_emplace(name);
    try {
      if (is_new) file->second = read_static_mesh(find_mesh(base::valid_utf8(name), folder));
    } catch (const base::Error& error) {
      failures.push_back(fmt::format("{}: {}", name, error.what()));
    }
    return file->second;
  }

  /// Returns whether all were read.
  bool add(const Element& link, const char* role, int node, std::optional<glm::vec3>& color) {
    bool whole = true;
    for (const Element* visual : children(link, role)) {
      if (const auto own = color_of(visual->FirstChildElement("material"))) color = own;
      const Element* geometry = visual->FirstChildElement("geometry");
      const Element* shape = geometry ? geometry->FirstChildElement() : nullptr;
      if (!shape) continue;
      const ik::Transform origin = origin_of(*visual);
      const ik::Vec3 scale = vector_of(shape, "scale", ik::Vec3(1));
      std::vector<Part> read = parts_of(*shape);
      whole = whole && !read.empty();
      for (Part& part : read) {
        spend(allowance, part.corners.size());
        for (glm::vec3& corner : part.corners)
          corner = origin.translation + origin.rotation * (ik::Vec3(corner) * scale);
        if (!part.color) part.color = color;
        parts.emplace_back(node, std::move(part));
      }
    }
    return whole;
  }

  /// A barrel on its joint's axis, and a rod to each of its children.
  void add_solids(const Rig& rig, int node, double size) {
    const double radius = 0.025 * size;
    if (const auto* hinge = std::get_if<ik::Hinge>(&rig.robot[node].type))
      parts.emplace_back(
          node, Part{cylinder(hinge->axis * (-1.6 * radius), hinge->axis * (1.6 * radius), 1.4 * radius),
                     glm::vec3(0.35F, 0.55F, 0.85F)});
    parts.emplace_back(node, Part{capsule(ik::Vec3(0), ik::Vec3(0), radius)});
    for (const ik::Node& child : rig.skeleton.nodes) {
      if (child.parent == node)
        parts.emplace_back(node, Part{capsule(ik::Vec3(0), child.rest.translation, 0.9 * radius)});
    }
  }
};

/// The longest way from the root to a link.
double size_of(const ik::Skeleton& skeleton) {
  std::vector<double> ways;
  for (const ik::Node& node : skeleton.nodes)
    ways.push_back(node.parent < 0 ? 0 : ways[node.parent] + glm::length(node.rest.translation));
  return std::max(std::ranges::max(ways), 0.05);
}

}  // namespace

void add_looks(const Element& robot, std::span<const Element* const> links, const os::Path& folder,
               Rig& rig) {
  const double size = size_of(rig.skeleton);
  Looks looks{folder};
  for (const Element* material : children(robot, "material")) looks.color_of(material);
  int as_collision = 0;
  int as_solids = 0;
  for (int node = 0; node < std::ssize(links); ++node) {
    const std::size_t before = looks.parts.size();
    std::optional<glm::vec3> color;
    if (looks.add(*links[node], "visual", node, color)) continue;
    looks.parts.resize(before);
    looks.add(*links[node], "collision", node, color);
    ++(looks.parts.size() > before ? as_collision : as_solids);
    if (looks.parts.size() == before) looks.add_solids(rig, node, size);
  }
  if (as_collision + as_solids > 0)
    rig.warnings.push_back(fmt::format(
        "{} cannot be drawn as the file says, so collision shapes stand in for {}, and plain solids for "
        "{}{}{}",
        as_collision + as_solids == 1 ? "a link" : fmt::format("{} links", as_collision + as_solids),
        as_collision, as_solids, looks.failures.empty() ? "" : ". The first mesh is ",
        looks.failures.empty() ? "" : looks.failures[0]));

  std::vector<Part> parts;
  parts.reserve(looks.parts.size());
  for (auto& [node, part] : looks.parts) parts.push_back(std::move(part));
  std::vector<Mesh> meshes = simplified_meshes(parts, size);
  for (std::size_t i = 0; i < meshes.size(); ++i) {
    if (meshes[i].indices.empty()) continue;
    meshes[i].color = {parts[i].color.value_or(plain_color), 1};
    finish_mesh(meshes[i], looks.parts[i].first);
    rig.meshes.push_back(std::move(meshes[i]));
  }
}

}  // namespace rig::urdf
