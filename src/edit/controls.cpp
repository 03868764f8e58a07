#include "edit/controls.hpp"

#include <algorithm>
#include <cmath>

#include "base/error.hpp"
#include "edit/changes.hpp"
#include "play/limbs.hpp"

namespace edit {
namespace {

constexpr std::size_t most_sliders = 40;

}  // namespace

std::vector<std::string> offered_controls(const scene::Scene& scene) {
  if (scene.controls) return *scene.controls;
  std::vector<std::string> paths;
  const auto& chains = scene.world.chains;
  for (std::size_t i = 0; i < chains.size() && chains.size() <= 3; ++i) {
    using Keys = std::vector<std::string_view>;
    for (const std::string_view key : chains[i].attach      ? Keys()
                                      : is_robot(chains[i]) ? Keys{"values"}
                                      : iterates(chains[i].tuning)
                                          ? Keys{"script", "tolerance", "iterations", "weight"}
                                          : Keys{"bend", "weight"}) {
      if (key != "script" || is_scripted(chains[i].tuning))
        paths.push_back(fmt::format("chains.{}.{}", chains[i].name, key));
    }
  }
  return paths;
}

bool has_field(const scene::Scene& scene, std::string_view path) {
  scene::Scene trial = scene;
  try {
    scene::find_field(scene::field_of(trial), path);
  } catch (const base::Error&) {
    return false;
  }
  return trial == scene;
}

std::optional<Switch> switch_of(scene::Chain& chain, std::string_view key) {
  if (key == "broken") return Switch{{"Broken", "Fixed"}, !chain.broken, [&chain] { chain.broken ^= true; }};
  if (key != "bend") return std::nullopt;
  return Switch{{"Normal", "Flipped"}, chain.tuning.bend < 0, [&chain] {
                  chain.tuning.bend *= -1;
                  chain.start.reset();  // It is bent the old way.
                }};
}

std::vector<Slider> length_sliders(scene::Scene& scene, std::size_t index) {
  scene::Chain& chain = scene.world.chains[index];
  if (scene::on_rig(chain) || scene::is_robot(chain)) return {};
  const double longest =
      std::pow(10, std::ceil(std::log10(std::max(ik::reach({chain.joints}).outer / 4, 1e-3)))) * 2;
  const scene::Info info{
      "",
      "",
      "Longer bones reach further. Unequal ones leave a hole near the root that the tip cannot fold into.",
      "m",
      {0, 1e6},
      {{longest / 20, longest}}};
  std::vector<Slider> sliders;
  for (std::size_t i = 0; i + 1 < chain.joints.size() && i < most_sliders; ++i) {
    sliders.push_back({chain.joints.size() == 3 ? (i == 0 ? "Upper bone" : "Lower bone")
                                                : fmt::format("Bone {}", i + scene.show.from_one),
                       info, glm::distance(chain.joints[i], chain.joints[i + 1]),
                       [&chain, i](double length) { set_bone_length(chain, i, length); }});
  }
  return sliders;
}

std::vector<Slider> angle_sliders(scene::Scene& scene, std::size_t index) {
  scene::Chain& chain = scene.world.chains[index];
  const scene::Info info{
      "",
      "",
      "This joint's turn about its hinge, or about Z, before any IK. It carries all the bones after it.",
      "°",
      {-720, 720},
      {{-180, 180}}};
  const std::vector<scene::Turn> angles = play::input_angles(chain, scene.view.time);
  const auto& limits = chain.tuning.limits;
  std::vector<Slider> sliders;
  for (std::size_t i = 0; i < angles.size() && i + 1 < chain.joints.size() && i < most_sliders; ++i) {
    const bool hinged = i < limits.size() && limits[i] && limits[i]->type == scene::LimitType::hinge;
    const Vec3 axis = hinged ? glm::normalize(limits[i]->axis) : Vec3{0, 0, 1};
    const Vec3 rest = ik::across(angles[i].degrees, axis);
    sliders.push_back({fmt::format("Angle {}", i + scene.show.from_one), info,
                       glm::dot(angles[i].degrees, axis), [&scene, &chain, i, axis, rest](double degrees) {
                         scene.view.paused |= chain.input.size() > 1;
                         input_key(chain, scene.view.time).value[i].degrees = rest + axis * degrees;
                       }});
  }
  return sliders;
}

}  // namespace edit
