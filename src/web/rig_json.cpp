#include "web/rig_json.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "base/error.hpp"
#include "rig/robot.hpp"
#include "web/mesh_json.hpp"

namespace web {
namespace {

using Json = nlohmann::json;

template <class Vector>
Json numbers_of(const Vector& vector) {
  Json list;
  for (int i = 0; i < Vector::length(); ++i) list.push_back(vector[i]);
  return list;
}

template <class Vector>
void read_numbers(const Json& list, Vector& vector) {
  for (int i = 0; i < Vector::length(); ++i) vector[i] = list.at(i).template get<double>();
}

template <class Value>
Json keys_of(const base::Track<Value>& keys, double seconds) {
  Json list = Json::array();
  for (const auto& key : keys) {
    list.push_back({key.time, numbers_of(key.value)});
    if (key.time > seconds) break;
  }
  return list;
}

void require(bool sound, std::string_view what) {
  if (!sound) base::fail("the page's rig is damaged: {}", what);
}

template <class Value>
void read_keys(const Json& list, base::Track<Value>& keys) {
  for (const Json& key : list)
    read_numbers(key.at(1), keys.emplace_back(base::Keyframe<Value>{key.at(0).get<double>()}).value);
  require(std::ranges::is_sorted(keys, {}, &base::Keyframe<Value>::time), "keys are out of order");
}

Json joint_json(const rig::RobotJoint& joint) {
  const auto* hinge = std::get_if<ik::Hinge>(&joint.type);
  const auto* slide = std::get_if<ik::Slide>(&joint.type);
  const auto [min, max] = rig::range_of(joint.type);
  return {joint.name,
          hinge   ? "hinge"
          : slide ? "slide"
                  : "fixed",
          numbers_of(hinge   ? hinge->axis
                     : slide ? slide->axis
                             : ik::Vec3(0)),
          min,
          max,
          joint.speed.value_or(0),
          joint.mimic.joint,
          joint.mimic.multiplier,
          joint.mimic.offset};
}

rig::RobotJoint joint_in(const Json& entry) {
  rig::RobotJoint joint{.name = entry.at(0), .mimic = {entry.at(6), entry.at(7), entry.at(8)}};
  ik::Vec3 axis;
  read_numbers(entry.at(2), axis);
  require(entry.at(3).get<double>() <= entry.at(4).get<double>(), "a joint's limits are out of order");
  if (entry.at(1) == "hinge") joint.type = ik::Hinge{axis, entry.at(3), entry.at(4)};
  if (entry.at(1) == "slide") joint.type = ik::Slide{axis, entry.at(3), entry.at(4)};
  if (entry.at(5) > 0) joint.speed = entry.at(5).get<double>();
  return joint;
}

rig::Rig rig_in(const Json& json) {
  rig::Rig rig;
  auto& nodes = rig.skeleton.nodes;
  for (int column = 0; column < 4; ++column)
    read_numbers(json.at("placement").at(column), rig.skeleton.placement[column]);
  for (const Json& entry : json.at("nodes")) {
    ik::Node node{entry.at(0).get<std::string>(), entry.at(1).get<int>()};
    require(node.parent >= -1 && node.parent < std::ssize(nodes), "a node comes before its parent");
    read_numbers(entry.at(2), node.rest.translation);
    read_numbers(entry.at(3), node.rest.rotation);
    read_numbers(entry.at(4), node.rest.scale);
    nodes.push_back(std::move(node));
  }
  const auto is_node = [&](int node) { return node >= 0 && node < std::ssize(nodes); };
  rig.joints = json.at("joints").get<std::vector<int>>();
  require(
      !rig.joints.empty() && std::ranges::all_of(rig.joints, is_node) && std::ranges::is_sorted(rig.joints),
      "a joint is no node");
  for (const Json& entry : json.at("clips")) {
    rig::Clip& clip =
        rig.clips.emplace_back(rig::Clip{entry.at(0).get<std::string>(), entry.at(1).get<double>()});
    for (const Json& keys : entry.at(2)) {
      rig::Track& track = clip.tracks.emplace_back(rig::Track{keys.at(0).get<int>()});
      require(is_node(track.node), "a track moves no node");
      read_keys(keys.at(1), track.translations);
      read_keys(keys.at(2), track.rotations);
      read_keys(keys.at(3), track.scales);
    }
  }
  for (const Json& entry : json.at("robot")) {
    const int leader = rig.robot.emplace_back(joint_in(entry)).mimic.joint;
    require(leader == -1 || is_node(leader), "a joint mimics no node");
  }
  require(rig.robot.empty() || rig.robot.size() == nodes.size(), "a link has no joint");
  rig.meshes = read_meshes(json.at("meshes"), nodes.size());
  return rig;
}

}  // namespace

std::string write_rig(const rig::Rig& rig, std::span<const std::string> clips,
                      std::span<const std::size_t> meshes, double seconds) {
  Json json{{"joints", rig.joints},
            {"clips", Json::array()},
            {"robot", Json::array()},
            {"meshes", write_meshes(rig, meshes)}};
  for (const rig::RobotJoint& joint : rig.robot) json["robot"].push_back(joint_json(joint));
  for (int column = 0; column < 4; ++column)
    json["placement"].push_back(numbers_of(rig.skeleton.placement[column]));
  for (const auto& [name, parent, rest] : rig.skeleton.nodes)
    json["nodes"].push_back(
        {name, parent, numbers_of(rest.translation), numbers_of(rest.rotation), numbers_of(rest.scale)});
  for (const rig::Clip& clip : rig.clips) {
    if (std::ranges::count(clips, clip.name) == 0) continue;
    Json tracks = Json::array();
    for (const rig::Track& track : clip.tracks)
      tracks.push_back({track.node, keys_of(track.translations, seconds), keys_of(track.rotations, seconds),
                        keys_of(track.scales, seconds)});
    json["clips"].push_back({clip.name, clip.duration, tracks});
  }
  return json.dump();
}

rig::Rig read_rig(std::string_view json) {
  try {
    return rig_in(Json::parse(json));
  } catch (const Json::exception& error) {
    base::fail("the page's rig is damaged: {}", error.what());
  }
}

}  // namespace web
