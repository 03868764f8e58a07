// URDF: each link is a node, whose rest transform is the origin of the joint above it.

#include <algorithm>
#include <cmath>
#include <map>

#include "base/error.hpp"
#include "base/text.hpp"
#include "rig/import/formats.hpp"
#include "rig/import/urdf_looks.hpp"
#include "rig/robot.hpp"

namespace rig {
namespace urdf {
namespace {

constexpr std::size_t max_links = 2000;

bool has_macros(const Element& element) {
  if (std::string_view(element.Name()).starts_with("xacro:")) return true;
  for (const tinyxml2::XMLAttribute* each = element.FirstAttribute(); each; each = each->Next()) {
    if (std::string_view(each->Value()).find("${") != std::string_view::npos) return true;
  }
  return std::ranges::any_of(children(element, nullptr),
                             [](const Element* child) { return has_macros(*child); });
}

ik::JointType type_of(const Element& joint, const std::string& name) {
  constexpr double endless = 1000;  // Radians. Converters write a huge range for none.
  const std::string type = text_of(joint, "type");
  if (type == "fixed") return ik::Fixed{};
  if (type != "revolute" && type != "continuous" && type != "prismatic")
    base::fail(
        R"(joint "{}" is of the type "{}"; those that are read are revolute, continuous, prismatic and fixed)",
        name, type);
  const ik::Vec3 axis =
      ik::direction_or(vector_of(joint.FirstChildElement("axis"), "xyz", {1, 0, 0}), ik::Vec3(0));
  if (axis == ik::Vec3(0)) base::fail(R"(the axis of joint "{}" is zero)", name);
  if (type == "continuous") return ik::Hinge{axis};
  const Element* limit = joint.FirstChildElement("limit");
  if (!limit) base::fail(R"(the {} joint "{}" has no <limit>)", type, name);
  const double min = number_of(limit, "lower", 0);
  const double max = number_of(limit, "upper", 0);
  if (min > max) base::fail(R"(the lower limit of joint "{}", {}, is above its upper, {})", name, min, max);
  if (type == "prismatic") return ik::Slide{axis, std::clamp(min, -1e6, 1e6), std::clamp(max, -1e6, 1e6)};
  if (!(std::abs(min) < endless && std::abs(max) < endless)) return ik::Hinge{axis};
  // A range of exactly one turn would have no ends.
  return ik::Hinge{axis, min, ik::spins_freely({axis, min, max}) ? max - 1e-8 : max};
}

struct Link {
  const Element* element = nullptr;
  const Element* joint = nullptr;  ///< The one above it.
  std::vector<std::string> children;
  bool placed = false;
};
using Links = std::map<std::string, Link>;

Links links_of(const Element& robot) {
  Links links;
  for (const Element* link : children(robot, "link")) {
    if (!links.try_emplace(text_of(*link, "name"), Link{link}).second)
      base::fail(R"(two links are named "{}")", text_of(*link, "name"));
    if (links.size() > max_links) base::fail("it has more than the limit of {} links", max_links);
  }
  if (links.empty()) base::fail("the robot has no links");
  for (const Element* joint : children(robot, "joint")) {
    const std::string name = text_of(*joint, "name");
    const auto end = [&](const char* which) {
      const Element* element = joint->FirstChildElement(which);
      if (!element) base::fail(R"(joint "{}" has no <{}>)", name, which);
      const auto found = links.find(text_of(*element, "link"));
      if (found == links.end())
        base::fail(R"(joint "{}" names the missing link "{}" as its {})", name, text_of(*element, "link"),
                   which);
      return found;
    };
    const auto child = end("child");
    end("parent")->second.children.push_back(child->first);
    if (const Element* other = std::exchange(child->second.joint, joint))
      base::fail(R"(link "{}" is the child of both "{}" and "{}", which makes a cycle)", child->first,
                 text_of(*other, "name"), name);
  }
  return links;
}

/// Depth first. Returns each node's link.
std::vector<const Link*> add_nodes(Links& links, Rig& rig) {
  std::vector<std::pair<std::string, int>> waiting;
  for (const auto& [name, link] : links) {
    if (!link.joint) waiting.emplace_back(name, -1);
  }
  if (waiting.size() > 1)
    base::fail(R"(no joint connects the links "{}" and "{}"; a robot has one root)", waiting[0].first,
               waiting[1].first);
  std::vector<const Link*> order;
  while (!waiting.empty()) {
    const auto [name, parent] = waiting.back();
    waiting.pop_back();
    Link& link = links.at(name);
    const int node = static_cast<int>(order.size());
    link.placed = true;
    order.push_back(&link);
    rig.joints.push_back(node);
    rig.skeleton.nodes.push_back({name, parent, link.joint ? origin_of(*link.joint) : ik::Transform()});
    RobotJoint& joint = rig.robot.emplace_back();
    if (link.joint) {
      joint.name = base::valid_utf8(text_of(*link.joint, "name"));
      joint.type = type_of(*link.joint, joint.name);
      const double speed = number_of(link.joint->FirstChildElement("limit"), "velocity", 0);
      if (speed > 0 && speed < 1e9 && ik::has_value(joint.type)) joint.speed = speed;
    }
    for (std::size_t i = link.children.size(); i-- > 0;) waiting.emplace_back(link.children[i], node);
  }
  for (const auto& [name, link] : links) {
    if (!link.placed) base::fail(R"(the joints above link "{}" make a cycle)", name);
  }
  return order;
}

/// Gives each mimic joint the leader that mimics no other, and that one's range.
void gear_joints(std::span<const Link* const> links, std::vector<RobotJoint>& joints) {
  std::vector<ik::Mimic> direct(joints.size());
  for (std::size_t node = 1; node < joints.size(); ++node) {
    const Element* mimic = links[node]->joint->FirstChildElement("mimic");
    if (!mimic || !ik::has_value(joints[node].type)) continue;
    const auto leader = std::ranges::find(joints, text_of(*mimic, "joint"), &RobotJoint::name);
    if (leader == joints.end())
      base::fail(R"(joint "{}" mimics the missing joint "{}")", joints[node].name, text_of(*mimic, "joint"));
    direct[node] = {static_cast<int>(leader - joints.begin()), number_of(mimic, "multiplier", 1),
                    number_of(mimic, "offset", 0)};
  }
  for (std::size_t node = 1; node < joints.size(); ++node) {
    ik::Mimic& mimic = joints[node].mimic = direct[node];
    if (mimic.joint < 0) continue;
    for (std::size_t steps = 0; direct[mimic.joint].joint >= 0; ++steps) {
      if (steps > joints.size()) base::fail(R"(the joints that "{}" mimics make a cycle)", joints[node].name);
      const ik::Mimic& next = direct[mimic.joint];
      mimic = {next.joint, mimic.multiplier * next.multiplier, mimic.offset + mimic.multiplier * next.offset};
    }
    if (!(std::abs(mimic.multiplier) + std::abs(mimic.offset) < 1e6))
      base::fail(R"(the <mimic> of joint "{}" is out of range)", joints[node].name);
    const auto [low, high] = range_of(joints[mimic.joint].type);
    const double min = std::min(low * mimic.multiplier, high * mimic.multiplier) + mimic.offset;
    const double max = std::max(low * mimic.multiplier, high * mimic.multiplier) + mimic.offset;
    if (auto* hinge = std::get_if<ik::Hinge>(&joints[node].type)) *hinge = {hinge->axis, min, max};
    if (auto* slide = std::get_if<ik::Slide>(&joints[node].type)) *slide = {slide->axis, min, max};
  }
}

}  // namespace
}  // namespace urdf

Rig read_urdf(const os::Path& path, std::string_view bytes) {
  tinyxml2::XMLDocument document;
  if (bytes.substr(0, 100).find('\0') != std::string_view::npos)
    base::fail("it holds a zero byte, as UTF-16 does; save it as UTF-8");
  if (document.Parse(bytes.data(), bytes.size()) != tinyxml2::XML_SUCCESS)
    base::fail("line {}: the XML is not well formed ({})", document.ErrorLineNum(), document.ErrorName());
  const urdf::Element* robot = document.FirstChildElement("robot");
  if (!robot) base::fail("it has no <robot> element");
  if (urdf::has_macros(*robot))
    base::fail("this is xacro, whose macros iklab does not expand. Run: xacro {} > robot.urdf",
               os::to_text(path.filename()));

  Rig rig;
  urdf::Links links = urdf::links_of(*robot);
  const std::vector<const urdf::Link*> order = urdf::add_nodes(links, rig);
  urdf::gear_joints(order, rig.robot);
  std::vector<const urdf::Element*> elements;
  elements.reserve(order.size());
  for (const urdf::Link* link : order) elements.push_back(link->element);
  urdf::add_looks(*robot, elements, os::real_folder(path), rig);
  return rig;
}

}  // namespace rig
