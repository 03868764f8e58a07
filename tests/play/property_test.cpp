#include <cstdlib>
#include <glm/gtc/quaternion.hpp>
#include <nlohmann/json.hpp>

#include "ik/workloads.hpp"
#include "play/frame_json.hpp"
#include "rig/rig.hpp"
#include "scene/check.hpp"
#include "scene/json.hpp"
#include "scene/rigging.hpp"
#include "support/scenes.hpp"

// Random scenes that combine features are played along smooth paths. What `iklab solve` would print is then
// judged from the scene's own fields, by forward kinematics and tests of legality that are written here.

namespace play {
namespace {

using namespace scene;
using namespace store;

using ik::test::Random;
using Json = nlohmann::json;

constexpr double slack = 1e-7;

Vec3 vector_of(const Json& json) {
  return {json[0].get<double>(), json[1].get<double>(), json[2].get<double>()};
}
Quat rotation_of(const Json& json) { return {json[3].get<double>(), vector_of(json)}; }
double degrees_between(const Quat& a, const Quat& b) {
  return ik::degrees(glm::length(ik::turn_vector(a * glm::conjugate(b))));
}

std::optional<Limit> random_limit(Random& random, bool flat, bool may_slide) {
  const Vec3 axis = flat ? Vec3(0, 0, 1) : random.direction();
  switch (random.below(may_slide ? 9 : 8)) {
    case 0:
    case 1:
      return Limit{.axis = axis,
                   .min = random.between(-150, 0),
                   .max = random.between(10, 150),
                   .over_clip = !may_slide && random.one_in(2)};
    case 2:
    case 3: return Limit{.type = LimitType::cone, .angle = random.between(20, 120)};
    case 4:
      return Limit{.type = LimitType::swing_twist,
                   .axis = axis,
                   .min = -40,
                   .max = 60,
                   .swing = random.between(20, 90),
                   .side_swing = 30};
    case 8: return Limit{.type = LimitType::slide, .axis = random.direction(flat), .min = -0.1, .max = 0.2};
    default: return std::nullopt;
  }
}

/// Everything about a chain but its bones. `tip` is where that is at rest.
void randomise(Random& random, Chain& chain, std::size_t bones, const Vec3& root, const Vec3& tip,
               bool flat) {
  const double size = std::max(0.2, glm::distance(root, tip));
  Tuning& tuning = chain.tuning;
  tuning.solver = static_cast<ik::Solver>(random.below(8));
  if (tuning.solver == ik::Solver::two_bone && bones != 2) tuning.solver = ik::Solver::robust;
  if (random.one_in(4)) tuning.variant = ik::Variant::textbook;
  tuning.iterations = std::array{1, 10, 40}[random.below(3)];
  tuning.free_root = random.one_in(6);
  tuning.warm_start = !random.one_in(6);
  if (random.one_in(5)) tuning.weight = random.between(0, 1);
  if (random.one_in(8)) tuning.bend = -1;
  if (random.one_in(8)) tuning.stay = 0.2;
  if (random.one_in(8)) tuning.max_turn = 25;
  for (std::size_t i = 0; i < bones; ++i) tuning.limits.push_back(random_limit(random, flat, !on_rig(chain)));
  if (random.one_in(3)) tuning.limits.clear();
  if (random.one_in(6)) tuning.max_speed = random.between(20, 400);
  if (random.one_in(5)) {
    for (std::size_t i = 0; i < bones; ++i)
      tuning.stiffness.push_back(std::array{0.0, 0.3, 0.8, 1.0}[random.below(4)]);
  }
  if (on_rig(chain)) {
    chain.keep_rotation = random.one_in(3);
    if (random.one_in(3)) chain.swivel = random.between(-90, 90);
    if (chain.name == "0" && random.one_in(4)) chain.carries = "foot.r";
  }
  if (random.one_in(3)) chain.pole = root + random.direction(flat) * size;
  if (random.one_in(4))
    chain.orientation = Orientation{random.direction(flat), flat ? 0 : random.between(-90, 90)};
  chain.target.motion =
      Orbit{glm::mix(root, tip, 0.7) + random.direction(flat) * size * 0.3, random.between(0, 0.4) * size, 2,
            random.between(0, 360), flat ? Plane::xy : Plane::zy};
}

World random_world(Random& random) {
  static const World rigged_world =
      support::scene_with("", R"("rig": {"file": "builtin:character", "clip": "walk"}, )").world;
  constexpr std::pair<const char*, const char*> limbs[]{{"thigh.l", "foot.l"}, {"upperarm.r", "hand.r"},
                                                        {"spine", "hand.l"},   {"spine", "hand.r"},
                                                        {"chest", "head"},     {"spine", "chest"}};
  const bool rigged = random.one_in(3);
  const bool flat = !rigged && random.one_in(2);
  World world = rigged ? rigged_world : World{};
  world.duration = 0.5;
  const auto at_rest =
      rigged ? ik::world_matrices(world.rig->data->skeleton, ik::rest_locals(world.rig->data->skeleton))
             : std::vector<ik::Mat4>{};
  for (int count = 1 + random.below(3); count > 0; --count) {
    Chain chain{.name = std::to_string(world.chains.size())};
    if (rigged) {
      chain.kind = ChainKind::on_rig;
      std::tie(chain.root, chain.tip) = limbs[random.below(6)];
      const std::vector<int> nodes = limb_nodes(*world.rig->data, chain);
      randomise(random, chain, nodes.size() - 1, at_rest[nodes.front()][3], at_rest[nodes.back()][3], false);
    } else {
      chain.joints = ik::test::crooked_chain(random, 2 + random.below(4), flat).rest;
      if (!world.chains.empty())
        chain.attach = JointOf{"0", random.below(static_cast<int>(world.chains[0].joints.size()) - 1)};
      const Vec3 root = chain.attach ? world.chains[0].joints[chain.attach->joint] : Vec3(0);
      const Quat turn = ik::turn_about({0, 0, 1}, random.between(0, 6));
      for (Vec3& joint : chain.joints) joint = root + turn * joint;
      randomise(random, chain, chain.joints.size() - 1, root, chain.joints.back(), flat);
    }
    world.chains.push_back(chain);
  }
  if (random.one_in(8)) world.obstacles.push_back({random.direction(flat) * 0.5, 0.1});
  return world;
}

/// One chain on one frame, as the output has it.
struct Seen {
  std::vector<Vec3> rest;    ///< In rest-pose coordinates.
  std::vector<Vec3> joints;  ///< By forward kinematics.
  std::vector<Quat> turns;   ///< Each joint's own.
  std::vector<Vec3> shifts;
  Quat last_frame = ik::no_turn;
};

Seen see_plain(const Chain& chain, const Json& out) {
  Seen seen{chain.joints};
  for (std::size_t i = 0; i < chain.joints.size(); ++i) {
    const Vec3 joint = vector_of(out["joints"][i]);
    const Vec3 rigid = i == 0
                           ? (chain.attach ? joint : chain.joints[0])
                           : seen.joints.back() + seen.last_frame * (chain.joints[i] - chain.joints[i - 1]);
    seen.shifts.push_back(glm::conjugate(seen.last_frame) * (joint - rigid));
    seen.joints.push_back(joint);
    if (i + 1 < chain.joints.size())
      seen.last_frame *= seen.turns.emplace_back(rotation_of(out["rotations"][i]));
  }
  return seen;
}

/// From the clip with every chain's `local_rotations` put in. The character's nodes are not turned at rest.
Seen see_rigged(const World& world, const Chain& chain, const Json& all, double time) {
  const rig::Rig& rig = *world.rig->data;
  std::vector<ik::Transform> locals = clip_locals(*world.rig, time);
  for (const Json& out : all) {
    for (const auto& [name, value] : out["local_rotations"].items())
      locals[rig::find_joint(rig, name)].rotation = rotation_of(value);
    if (!out.contains("local_translations")) continue;
    for (const auto& [name, value] : out["local_translations"].items())
      locals[rig::find_joint(rig, name)].translation = vector_of(value);
  }
  const auto posed = ik::world_matrices(rig.skeleton, locals);
  const auto at_rest = ik::world_matrices(rig.skeleton, ik::rest_locals(rig.skeleton));
  Seen seen;
  const std::vector<int> nodes = limb_nodes(rig, chain);
  for (const int node : nodes) {
    seen.rest.emplace_back(at_rest[node][3]);
    seen.joints.emplace_back(posed[node][3]);
    seen.shifts.emplace_back(0);
    if (node == nodes.back()) break;
    seen.turns.push_back(locals[node].rotation);
    seen.last_frame = glm::quat_cast(ik::Mat3(posed[node]));
  }
  return seen;
}

/// How far inside its range a joint is, in radians or metres; negative outside it.
double room_in(const Limit& limit, const Seen& seen, std::size_t i) {
  const Vec3 bone = glm::normalize(seen.rest[i + 1] - seen.rest[i]);
  const Vec3 axis = glm::normalize(limit.axis);
  const Quat& turn = seen.turns[i];
  const auto within = [&](double value) {
    return std::min(value - ik::radians(limit.min), ik::radians(limit.max) - value);
  };
  if (limit.type == LimitType::cone) return ik::radians(limit.angle) - ik::angle_between(bone, turn * bone);
  if (limit.type == LimitType::hinge) {
    if (limit.over_clip)
      return within(
          std::remainder(2 * std::atan2(glm::dot(Vec3(turn.x, turn.y, turn.z), axis), turn.w), 2 * ik::pi));
    const Vec3 vector = ik::turn_vector(turn);
    return glm::length(ik::across(vector, axis)) > slack ? -1 : within(glm::dot(vector, axis));
  }
  if (limit.type == LimitType::slide) {
    const double travel = glm::dot(seen.shifts[i], axis);
    const bool astray =
        glm::length(ik::across(seen.shifts[i], axis)) > slack || degrees_between(turn, ik::no_turn) > slack;
    return astray ? -1 : std::min(travel - limit.min, limit.max - travel);
  }
  const Quat swing = ik::turn_between(bone, turn * bone);
  const Vec3 x = glm::normalize(ik::across(axis, bone));
  const Vec3 lean = ik::turn_vector(swing);
  const double ellipse = std::hypot(glm::dot(lean, x) / ik::radians(limit.swing),
                                    glm::dot(lean, glm::cross(bone, x)) / ik::radians(limit.side_swing));
  return std::min(1 - ellipse, within(glm::dot(ik::turn_vector(glm::conjugate(swing) * turn), bone)));
}

struct Judge {
  const World& world;
  const Json& all;
  std::vector<Seen> seen;

  std::size_t index_of(const Json& out, const char* key, std::size_t otherwise) const {
    return out.contains(key) ? std::stoul(out[key].get<std::string>()) : otherwise;
  }
  bool ignores(std::size_t i, const char* field) const {
    return all[i].contains("ignored") && std::ranges::count(all[i]["ignored"], Json(field)) > 0;
  }

  /// Such a joint keeps the clip's pose, within its limit or not.
  bool any_is_rigid() const {
    return std::ranges::any_of(
        world.chains, [](const Chain& chain) { return std::ranges::count(chain.tuning.stiffness, 1.0) > 0; });
  }

  void limits(std::size_t i, bool blended) const {
    const Chain& chain = world.chains[i];
    const bool root_is_free = world.chains[index_of(all[i], "solved_with", i)].tuning.free_root;
    for (std::size_t j = chain.attach ? 1 : 0; j < seen[i].shifts.size(); ++j) {
      const auto limit = j < chain.tuning.limits.size() ? chain.tuning.limits[j] : std::nullopt;
      const bool slides = limit && limit->type == LimitType::slide;
      if (j == 0 && root_is_free && (slides || !limit)) continue;
      EXPECT_TRUE(slides || (j == 0 && root_is_free) || glm::length(seen[i].shifts[j]) < slack)
          << "bone " << j << " is stretched";
      // A blend with a clip that breaks a limit may break it too.
      if (!limit || (on_rig(chain) && (blended || any_is_rigid() || ignores(i, "limits")))) continue;
      EXPECT_GE(room_in(*limit, seen[i], j), -slack) << "limit " << j;
    }
  }

  void nothing_is_silently_ignored(std::size_t i) const {
    const Chain& chain = world.chains[i];
    const auto reported = [&](const char* field) {
      const Json tasks = all[i].value("tasks", Json::array());
      return ignores(i, field) ||
             std::ranges::any_of(tasks, [&](const Json& task) { return task["task"] == field; });
    };
    EXPECT_TRUE(!chain.pole || reported("pole"));
    EXPECT_TRUE(!chain.orientation || (reported("orientation") && all[i].contains("angle_error")));
    if (all[i].contains("solved_with")) return;
    const bool textbook = chain.tuning.variant == ik::Variant::textbook && !ignores(i, "variant");
    const bool guarded_ccd = chain.tuning.solver == ik::Solver::ccd && !textbook && !ignores(i, "solver");
    EXPECT_TRUE(chain.tuning.stay == 0 || reported("stay"));
    EXPECT_TRUE(world.obstacles.empty() || reported("obstacles"));
    EXPECT_EQ(ignores(i, "max_turn"), chain.tuning.max_turn < 180 && !guarded_ccd);
    EXPECT_TRUE(!textbook || !chain.tuning.free_root || ignores(i, "free_root"));
  }

  void pole(std::size_t i) const {
    const Chain& chain = world.chains[i];
    const auto& joints = seen[i].joints;
    if (!chain.pole || joints.size() != 3 || chain.orientation || all.size() > 1) return;
    const Vec3 axis = glm::normalize(joints[2] - joints[0]);
    const Vec3 elbow = ik::across(joints[1] - joints[0], axis);
    const double off = ik::degrees(ik::angle_between(
        elbow, ik::across(*chain.pole - joints[0], axis) * static_cast<double>(chain.tuning.bend)));
    if (glm::length(elbow) < 1e-4 || std::abs(off - 0.1) < 1e-3) return;
    EXPECT_EQ(all[i]["tasks"][1]["met"], off < 0.1) << off;
  }

  void status(std::size_t i) const {
    const Chain& chain = world.chains[i];
    const Json& out = all[i];
    const Seen& own = seen[i];
    const Vec3 toward = vector_of(out["target"]) - own.joints.back();
    const Vec3 sight = own.last_frame * chain.forward;
    const double error =
        glm::length(looks(chain) ? toward - sight * std::max(0.0, glm::dot(toward, sight)) : toward);
    EXPECT_NEAR(out["error"], error, slack);
    double angle_error = 0;
    if (const auto& orientation = chain.orientation) {
      const Quat wanted =
          glm::angleAxis(ik::radians(orientation->roll), orientation->direction) *
          ik::turn_between(own.rest.back() - own.rest[own.rest.size() - 2], orientation->direction);
      angle_error = degrees_between(own.last_frame, wanted);
      EXPECT_NEAR(out["angle_error"], angle_error, 1e-5);
    }
    const bool borderline = std::abs(error - 1e-3) < slack || std::abs(angle_error - 0.1) < 1e-5;
    const bool tip_is_off = std::ranges::any_of(out.value("tasks", Json::array()), [](const Json& task) {
      return task["task"] == "keep_rotation" && task["angle"] > 0.1;
    });
    EXPECT_TRUE(borderline ||
                (out["status"] == "reached") == (error <= 1e-3 && angle_error <= 0.1 && !tip_is_off))
        << error << " " << angle_error;

    const std::size_t lead = index_of(out, "solved_with", i);
    int budget = world.chains[lead].tuning.iterations;
    for (std::size_t k = 0; k < all.size() && on_rig(chain); ++k)
      budget = index_of(all[k], "solved_with", k) == lead
                   ? std::max(budget, world.chains[k].tuning.iterations)
                   : budget;
    EXPECT_LE(out["iterations"], budget);
    EXPECT_TRUE(out["status"] != "out-of-iterations" || out["iterations"] == budget);
    EXPECT_EQ(out["status"] == "limited", out.contains("limited_joint"));
    if (out.contains("limited_joint")) {
      const std::size_t owner = index_of(out, "limited_chain", i);
      const std::size_t joint = out["limited_joint"];
      EXPECT_LT(room_in(world.chains[owner].tuning.limits.at(joint).value(), seen[owner], joint), 1e-4);
    }
    if (out["status"] == "too-far") no_pose_reaches(i);
  }

  /// The target is beyond the bones from the first joint that can move, all laid straight.
  void no_pose_reaches(std::size_t i) const {
    const Chain& chain = world.chains[i];
    std::vector<Vec3> rest = seen[i].rest;
    Vec3 root = seen[i].joints[0];
    if (chain.attach) {
      rest.insert(rest.begin(), seen[0].rest.begin(), seen[0].rest.begin() + chain.attach->joint);
      root = seen[0].joints[0];
    }
    const auto slides = [](const std::optional<Limit>& limit) {
      return limit && limit->type == LimitType::slide;
    };
    if (std::ranges::any_of(
            world.chains, [](const Chain& any) { return std::ranges::count(any.tuning.stiffness, 1) > 0; }) ||
        std::ranges::any_of(chain.tuning.limits, slides) ||
        std::ranges::any_of(world.chains[0].tuning.limits, slides))
      return;
    EXPECT_GT(glm::distance(root, vector_of(all[i]["target"])), ik::reach({rest}).outer);
  }
};

TEST(Properties, EveryStatusIsTrueNoLimitIsBrokenAndNothingIsSilentlyIgnored) {
  const char* asked = std::getenv("IKLAB_RANDOM_SCENES");
  std::map<std::string, int> statuses;
  for (int seed = 0; seed < (asked ? std::atoi(asked) : 400) && !testing::Test::HasFailure(); ++seed) {
    Random random(seed);
    Scene scene{.world = random_world(random)};
    complete(scene);
    const World& world = scene.world;
    const bool blended =
        std::ranges::any_of(world.chains, [](const Chain& chain) { return chain.tuning.weight < 1; });
    // A status is that of the solve before blending, which is the same at any weight above 0.
    for (const bool whole : {false, true}) {
      if (!whole && !blended) continue;
      World played = world;
      for (Chain& chain : played.chains) chain.tuning.weight = whole ? 1 : chain.tuning.weight;
      support::for_each_frame(played, [&](const Frame& frame) {
        std::string text;
        write_frame_json(frame, false, [&](std::string_view part) { text += part; });
        const Json all = Json::parse(text)["chains"];
        Judge judge{played, all};
        for (std::size_t i = 0; i < all.size(); ++i)
          judge.seen.push_back(world.rig ? see_rigged(played, played.chains[i], all, frame.time)
                                         : see_plain(played.chains[i], all[i]));
        for (std::size_t i = 0; i < all.size() && !testing::Test::HasFailure(); ++i) {
          SCOPED_TRACE(testing::Message() << "seed " << seed << ", frame " << frame.index << ", chain " << i);
          for (std::size_t j = 0; j < judge.seen[i].joints.size(); ++j)
            EXPECT_LT(glm::distance(judge.seen[i].joints[j], vector_of(all[i]["joints"][j])), slack);
          judge.limits(i, !whole);
          judge.nothing_is_silently_ignored(i);
          if (!whole) continue;
          judge.status(i);
          judge.pole(i);
          ++statuses[all[i]["status"]];
        }
      });
    }
    if (testing::Test::HasFailure()) ADD_FAILURE() << write_json(field_of(scene));
  }
  for (const char* status : {"reached", "too-far", "limited", "out-of-iterations", "stalled"})
    EXPECT_GT(statuses[status], 0) << status;
}

/// Degrees between two rotations of a joint: of its bone's direction, and about its bone.
std::pair<double, double> swing_and_roll(const Quat& before, const Quat& now, const Vec3& bone) {
  const Quat swing = ik::turn_between(before * bone, now * bone);
  return {degrees_between(swing, ik::no_turn), degrees_between(swing * before, now)};
}

/// What the same solver leaves, from the same start, with no memory of earlier frames.
double error_without_history(const Frame& frame, const GroupFrame& group) {
  Assembly assembly = group.assembly;
  std::vector<ik::JointPose> pose = assembly.input;
  put_pose(assembly.members[0], frame.chains[group.chains[0]].start, pose);
  Solution solution;
  solve(assembly, pose, solution);
  return solution.results[0].error;
}

TEST(Properties, NoTargetIsMissedOnPurposeAndNoBoneJumpsInRoll) {
  const char* asked = std::getenv("IKLAB_RANDOM_SCENES");
  int compared = 0;
  for (int seed = 0; seed < (asked ? std::atoi(asked) : 400) && !testing::Test::HasFailure(); ++seed) {
    Random random(seed);
    Scene scene{.world = random_world(random)};
    for (Chain& chain : scene.world.chains) chain.tuning.weight = 1;
    complete(scene);
    std::vector<ChainFrame> last;
    support::for_each_frame(scene.world, [&](const Frame& frame) {
      for (std::size_t i = 0; i < last.size() && !testing::Test::HasFailure(); ++i) {
        SCOPED_TRACE(testing::Message() << "seed " << seed << ", frame " << frame.index << ", chain " << i);
        const ChainFrame& state = frame.chains[i];
        const GroupFrame& group = frame.groups[state.group];
        const Tuning& tuning = group.tuning;
        EXPECT_TRUE(tuning.max_speed || !state.result.gliding);
        const bool is_repeatable = group.chains.size() == 1 && tuning.solver != ik::Solver::robust &&
                                   !tuning.max_speed && !state.goal.orientation;
        if (is_repeatable && state.result.status != ik::Status::reached) {
          EXPECT_LE(state.result.error, error_without_history(frame, group) * 1.001 + 1e-6);
          ++compared;
        }

        double swing = 0;
        double roll = 0;
        for (std::size_t j = frame.world->chains[i].attach ? 1 : 0; j < state.limb.types.size(); ++j) {
          const ik::Joint& joint = group.assembly.joints[group.assembly.members[state.member].joints[j]];
          if (std::holds_alternative<ik::Fixed>(joint.type) || joint.stiffness == 1) continue;
          const Quat &before = last[i].shown.rotations[j], &now = state.shown.rotations[j];
          const auto* hinge = std::get_if<ik::Hinge>(&joint.type);
          const double most = hinge && hinge->over_input ? 1e9 : tuning.max_speed.value_or(1e9);
          EXPECT_LE(degrees_between(before, now), most / 60 + 1e-5);
          const auto [own_swing, own_roll] = swing_and_roll(before, now, rest_bone(state.limb, j));
          swing = std::max(swing, own_swing);
          // A hinge has no roll to spare, and an orientation or a look asks for its own.
          if (!hinge) roll = std::max(roll, own_roll);
        }
        const bool roll_is_free = group.chains.size() == 1 && !state.goal.orientation && !state.goal.looks &&
                                  (tuning.variant == ik::Variant::iklab || tuning.limits.empty());
        // A jump of the whole pose is the algorithm's own, and is shown as a pop.
        EXPECT_TRUE(!roll_is_free || swing > 15 || roll < 30) << roll << " with a swing of " << swing;
      }
      last = frame.chains;
    });
    if (testing::Test::HasFailure()) ADD_FAILURE() << write_json(field_of(scene));
  }
  EXPECT_GT(compared, 100);
}

}  // namespace
}  // namespace play
