#include <algorithm>
#include <map>
#include <set>
#include <utility>

#include "rig/import/fbx_parts.hpp"
#include "rig/import/fbx_transform.hpp"
#include "rig/import/formats.hpp"

namespace rig {
namespace fbx {
namespace {

/// Turns the file's up axis to +Y.
ik::Transform upright(const File& file) {
  const Record& settings = child(file.top, "GlobalSettings");
  const std::int64_t axis = integer(property(settings, "UpAxis"), first_value, 1);
  ik::Vec3 up{0};
  up[axis == 0 || axis == 2 ? static_cast<int>(axis) : 1] =
      integer(property(settings, "UpAxisSign"), first_value) < 0 ? -1 : 1;
  return {.rotation = ik::turn_between(up, {0, 1, 0})};
}

/// Lists the models under the root, depth first, and gives each a node.
void read_models(Scene& scene, Rig& rig) {
  for (std::vector waiting{std::pair(&scene.objects[0], -1)}; !waiting.empty();) {
    const auto [model, parent] = waiting.back();
    waiting.pop_back();
    const auto place = static_cast<int>(scene.models.size());
    if (!scene.places.emplace(model, place).second) {
      rig.warnings.push_back(
          fmt::format(R"("{}" has several parents, and is shown under the first)", model->name));
      continue;
    }
    scene.models.push_back(model);
    rig.skeleton.nodes.push_back(
        {std::string(model->name), parent,
         parent < 0 ? upright(scene.file) : local_transform(read_pivots(*model), read_channels(*model))});
    const std::vector<const Object*> children = sources(*model, "Model");
    for (std::size_t i = children.size(); i-- > 0;) waiting.emplace_back(children[i], place);
  }
}

bool is_bone(const Object* object) {
  return object->subkind == "LimbNode" || object->subkind == "Limb" || object->subkind == "Root";
}

std::vector<int> find_joints(const Scene& scene) {
  std::set<int> joints;
  const auto add = [&](const Object* model) {
    if (const auto found = scene.places.find(model); found != scene.places.end())
      joints.insert(found->second);
  };
  for (const Object& object : scene.objects) {
    if (is_bone(&object) || std::ranges::any_of(sources(object, "NodeAttribute"), is_bone)) add(&object);
    if (object.subkind == "Cluster") std::ranges::for_each(sources(object, "Model"), add);
  }
  return {joints.begin(), joints.end()};
}

/// In a file without bones any model may become a joint, and scenes know its repeats as "name001" and so on.
void number_repeated_models(std::vector<ik::Node>& nodes) {
  std::map<std::string, int> repeats;
  for (ik::Node& node : nodes) {
    const auto [entry, added] = repeats.try_emplace(node.name, 0);
    if (added || node.name.empty()) continue;
    do {
      node.name = fmt::format("{}{:03}", entry->first, ++entry->second);
    } while (!repeats.try_emplace(node.name, 0).second);
  }
}

bool is_shape_used(const Object& channel) {
  return number_property(channel, "DeformPercent", number(child(*channel.record, "DeformPercent"))) != 0 ||
         std::ranges::any_of(channel.links, [](const Link& link) {
           return link.property == "DeformPercent" && !link.source->links.empty();
         });
}

void warn_of_unread(const Scene& scene, std::vector<std::string>& warnings) {
  for (const Object& object : scene.objects) {
    const bool matters = is_bone(&object) || object.subkind == "Mesh";
    if (object.kind == "Model" && matters && !scene.places.contains(&object))
      warnings.push_back(fmt::format(R"("{}" is left out: it is not connected to the scene)", object.name));
    if (object.subkind == "BlendShapeChannel" && is_shape_used(object)) warnings.emplace_back(morph_warning);
    // A character only labels the bones.
    if (object.kind == "Constraint" && !object.subkind.starts_with("Character"))
      warnings.emplace_back("its constraints are ignored; bake the animation when you export it");
  }
}

}  // namespace
}  // namespace fbx

Rig read_fbx(const os::Path& path, std::string_view bytes) {
  const fbx::File file = fbx::is_binary(bytes) ? fbx::parse_binary(bytes) : fbx::parse_text(bytes);
  for (const char* section : {"Objects", "Connections"}) {
    if (fbx::child(file.top, section).name.empty())
      base::fail("the file is damaged, truncated or not FBX: it has no {} section", section);
  }
  const std::vector<fbx::Object> objects = fbx::read_objects(file);
  fbx::Scene scene{file, objects};
  Rig rig;
  const double centimetres =
      fbx::number(fbx::property(fbx::child(file.top, "GlobalSettings"), "UnitScaleFactor"), fbx::first_value);
  if (centimetres > 1e-4 && centimetres < 1e8) rig.unit = centimetres / 100;
  fbx::read_models(scene, rig);
  fbx::warn_of_unread(scene, rig.warnings);
  rig.joints = fbx::find_joints(scene);
  if (rig.joints.empty()) fbx::number_repeated_models(rig.skeleton.nodes);
  rig.clips = fbx::read_takes(scene, rig.warnings);
  const std::vector<int> nodes = fbx::apply_inheritance(scene, rig);
  fbx::read_meshes(scene, nodes, path.parent_path(), rig);
  return rig;
}

}  // namespace rig
