#include <fmt/format.h>

#include <glm/gtc/quaternion.hpp>
#include <map>
#include <random>

#include "character/support.hpp"
#include "edit/characters.hpp"
#include "play/limbs.hpp"
#include "scene/clip_fit.hpp"
#include "support/failure.hpp"

namespace support {
namespace {

using testing::ElementsAre, testing::HasSubstr;

const auto by_shape = HasSubstr("by shape alone");

/// A skeleton whose names say nothing. Each run of points hangs from an earlier node, and may be mirrored in
/// X.
struct Creature {
  rig::Rig rig;
  std::vector<Vec3> places;

  int run(int parent, const std::vector<Vec3>& points, double side = 1) {
    for (const Vec3& point : points) {
      places.push_back(point * Vec3(side, 1, 1));
      const int node = static_cast<int>(places.size()) - 1;
      rig.skeleton.nodes.push_back(
          {fmt::format("n{}", node), parent, {places.back() - (parent < 0 ? Vec3(0) : places[parent])}});
      rig.joints.push_back(parent = node);
    }
    return parent;
  }
  void pair(int parent, const std::vector<Vec3>& points) {
    for (const double side : {-1, 1}) run(parent, points, side);
  }
  /// One vertex, which follows that joint alone.
  void skin(int joint, const Vec3& offset) {
    rig.meshes.push_back(
        {.vertices = {{.position = glm::vec3(offset), .weights = {1, 0, 0, 0}}}, .bones = {{joint}}});
  }
  World world(double heading = 0) {
    rig.skeleton.nodes[0].rest.rotation = ik::turn_about({0, 1, 0}, ik::radians(heading));
    return {.duration = 0.1, .rig = scene::RigUse{.data = std::make_shared<rig::Rig>(rig)}};
  }
  Vec3 at(const std::string& name) const { return places[std::stoi(name.substr(1))]; }
};

Creature biped(const std::vector<Vec3>& arm) {
  Creature made;
  const int hips = made.run(-1, {{0, 1, 0}});
  made.pair(hips, {{0.1, 0.95, 0}, {0.1, 0.52, 0}, {0.1, 0.08, 0}, {0.1, 0, 0.13}});
  const int chest = made.run(hips, {{0, 1.15, 0}, {0, 1.35, 0}});
  made.pair(chest, arm);
  made.run(chest, {{0, 1.5, 0}, {0, 1.6, 0}});
  return made;
}

const std::vector<Vec3> t_pose{
    {0.05, 1.45, 0}, {0.2, 1.45, 0}, {0.48, 1.45, 0}, {0.74, 1.45, 0}, {0.83, 1.45, 0}};
const std::vector<Vec3> a_pose{
    {0.05, 1.45, 0}, {0.2, 1.45, 0}, {0.4, 1.25, 0}, {0.58, 1.07, 0}, {0.64, 1.01, 0}};
const std::vector<Vec3> twisted{{0.05, 1.45, 0}, {0.2, 1.45, 0},  {0.34, 1.45, 0}, {0.48, 1.45, 0},
                                {0.61, 1.45, 0}, {0.74, 1.45, 0}, {0.83, 1.45, 0}};

const std::vector<Vec3> long_collar{
    {0, 1.45, 0}, {0.22, 1.45, 0}, {0.5, 1.45, 0}, {0.7, 1.45, 0}, {0.76, 1.45, 0}};
const std::vector<Vec3> to_the_floor{
    {0.05, 1.45, 0}, {0.25, 1.45, 0}, {0.3, 0.85, 0}, {0.3, 0.3, 0}, {0.3, 0.15, 0}};

TEST(SetUp, FindsABipedByItsShapeInAnyPoseAndFacing) {
  for (const auto& arm : {t_pose, a_pose, twisted, long_collar, to_the_floor}) {
    for (const double heading : {0, 90, 180, 217}) {
      SCOPED_TRACE(fmt::format("{} joints, {}°", arm.size(), heading));
      Creature made = biped(arm);
      World world = made.world(heading);
      EXPECT_THAT(scene::set_up(world), ElementsAre(by_shape));
      ASSERT_EQ(world.chains.size(), 5U);
      EXPECT_EQ(made.at(chain(world, "left-leg").root), Vec3(0.1, 0.95, 0));
      EXPECT_EQ(made.at(chain(world, "right-leg").tip), Vec3(-0.1, 0.08, 0));
      EXPECT_EQ(made.at(chain(world, "left-arm").root), arm[1]);
      EXPECT_EQ(made.at(chain(world, "left-arm").tip), arm[arm.size() - 2]);
      EXPECT_EQ(made.at(chain(world, "head").tip), Vec3(0, 1.6, 0));
      const Vec3 ahead = ik::turn_about({0, 1, 0}, ik::radians(heading)) * Vec3(0, 0, 1);
      EXPECT_LT(glm::distance(chain(world, "head").forward, ahead), 1e-3);
      expect_clip_unchanged(world);

      chain(world, "left-leg").target.as<scene::Follow>()->offset.y = 0.2;
      const auto leg = play::frame_of(world, 0).chains[0].shown.joints;
      EXPECT_GT(glm::dot(leg[1] - leg[0], ahead), 0.2);
    }
  }
}

TEST(SetUp, FindsABipedThatRestsInMidStride) {
  Creature made = biped(a_pose);
  for (std::size_t node = 0; node < made.places.size(); ++node) {
    const Vec3& at = made.places[node];
    if (at == Vec3(0.1, 0.52, 0) || at == Vec3(0.4, 1.25, 0) || at == Vec3(-0.2, 1.45, 0))
      made.rig.skeleton.nodes[node].rest.rotation =
          ik::turn_about({1, 0, 0}, at.y < 1 ? 1.4 : -1.4 * at.x / 0.4);
  }
  World world = made.world();
  EXPECT_THAT(scene::set_up(world), ElementsAre(by_shape));
  EXPECT_EQ(made.at(chain(world, "left-arm").root), a_pose[1]);
  EXPECT_LT(glm::distance(chain(world, "head").forward, Vec3(0, 0, 1)), 1e-3);
}

TEST(SetUp, FindsFourLegsAndNamesWhatIsMissing) {
  Creature dog;
  const int hips = dog.run(-1, {{0, 0.5, -0.3}});
  dog.pair(hips, {{0.08, 0.48, -0.3}, {0.08, 0.27, -0.26}, {0.08, 0.05, -0.33}, {0.08, 0, -0.28}});
  dog.run(hips, {{0, 0.52, -0.45}, {0, 0.5, -0.6}, {0, 0.45, -0.75}});
  const int chest = dog.run(hips, {{0, 0.5, 0}, {0, 0.5, 0.25}});
  dog.pair(chest, {{0.08, 0.46, 0.25}, {0.08, 0.25, 0.21}, {0.08, 0.04, 0.25}});
  dog.run(chest, {{0, 0.6, 0.35}, {0, 0.7, 0.45}});
  World world = dog.world(180);
  EXPECT_THAT(scene::set_up(world), ElementsAre(by_shape));
  EXPECT_EQ(dog.at(chain(world, "left-front-leg").root), Vec3(0.08, 0.46, 0.25));
  EXPECT_EQ(dog.at(chain(world, "right-hind-leg").tip), Vec3(-0.08, 0.05, -0.33));
  EXPECT_EQ(dog.at(chain(world, "head").tip), Vec3(0, 0.7, 0.45));

  Creature snake;
  snake.run(-1, {{0, 0, 0}, {1, 0, 0}, {2, 0, 0}});
  world = snake.world();
  EXPECT_THAT(scene::set_up(world), ElementsAre(HasSubstr("legs"), HasSubstr("arms"), HasSubstr("head")));
}

/// A creature of random proportions, with the roots and tips that Set up must find.
struct Generated {
  Creature made;
  std::map<std::string, std::pair<int, int>> limbs;
  int head = 0;
};

Generated generate(std::mt19937& random) {
  const auto about = [&](double value) { return value * std::uniform_real_distribution(0.85, 1.15)(random); };
  const auto chance = [&] { return random() % 2 == 0; };
  const bool named = chance();
  const int pairs = static_cast<int>(1 + random() % 3);
  Generated all;
  Creature& made = all.made;
  const auto run = [&](int parent, const std::vector<Vec3>& points, const std::string& part,
                       double side = 1) {
    const int last = made.run(parent, points, side);
    for (int node = last + 1 - static_cast<int>(points.size()); named && node <= last; ++node)
      made.rig.skeleton.nodes[node].name = fmt::format("rig:{}{}{}",
                                                       points[0].x == 0 ? ""
                                                       : side > 0       ? "Left"
                                                                        : "Right",
                                                       part, node);
    return last;
  };
  const auto limbs = [&](int parent, const std::vector<Vec3>& points, const std::string& part,
                         const std::string& name) {
    for (const double side : {-1, 1}) {
      const int root = static_cast<int>(made.places.size());
      run(parent, points, part, side);
      if (!name.empty()) all.limbs[(side > 0 ? "left-" : "right-") + name] = {root, root + 2};
    }
  };
  const double hip = about(pairs == 1 ? 0.9 : 0.6);
  const double wide = about(0.12);
  const auto leg = [&](double z) {
    return std::vector<Vec3>{{wide, hip, z},
                             {wide, about(0.53 * hip), z + 0.02},
                             {wide, 0.08 * hip, z},
                             {wide, 0.01, z + about(0.12)}};
  };
  const int hips = run(-1, {{0, hip + 0.04, 0}}, "Hips");
  if (pairs > 1) {
    int back = hips;
    for (int k = pairs; k > 0; --k) {
      const double z = 0.5 * (pairs - k);
      if (k < pairs) back = run(back, {{0, hip + 0.05, z - 0.25}, {0, hip + 0.04, z}}, "Spine");
      limbs(back, leg(z), "Leg", pairs == 3 ? fmt::format("leg-{}", k) : k == 1 ? "front-leg" : "hind-leg");
    }
    const double z = 0.5 * (pairs - 1);
    all.head =
        run(run(back, {{0, hip + about(0.15), z + 0.15}}, "Neck"), {{0, hip + about(0.3), z + 0.3}}, "Head");
    if (chance())
      run(hips, {{0, hip, -0.15}, {0, hip - 0.1, -0.3}, {0, hip - 0.2, -0.45}, {0, hip - 0.3, -0.55}},
          "Tail");
    return all;
  }
  limbs(hips, leg(0), "Leg", "leg");
  const double top = hip + about(0.5);
  const int chest = run(hips, {{0, hip + 0.2, 0}, {0, top - 0.1, 0}}, "Spine");
  const Vec3 out = chance() ? Vec3(1, 0, 0) : Vec3(0.7, -0.7, 0);
  const Vec3 shoulder(0.18, top, 0);
  const Vec3 elbow = shoulder + out * about(0.29);
  const Vec3 wrist = elbow + out * about(0.26);
  limbs(chest, {shoulder, elbow, wrist, wrist + out * 0.08}, "Arm", "arm");
  if (chance()) run(static_cast<int>(made.places.size()) - 1, {wrist + Vec3(0.08, 0, 0.6)}, "Sword");
  all.head = run(run(chest, {{0, top + 0.07, 0}}, "Neck"), {{0, top + 0.17, 0}}, "Head");
  const auto strand = [](const Vec3& from, const Vec3& step) {
    return std::vector{from, from + step, from + 2.0 * step, from + 3.0 * step, from + 4.0 * step};
  };
  if (chance()) limbs(all.head, strand({0.1, top + 0.3, -0.03}, {0.03, -about(0.2), 0}), "Hair", "");
  if (chance()) limbs(hips, strand({0.17, hip, 0}, {0.04, -about(0.18) * hip, 0}), "Skirt", "");
  if (chance()) run(hips, {{0, top + 0.2, 1}}, "HeadTarget");
  return all;
}

TEST(SetUp, FindsTheLimbsOfGeneratedSkeletons) {
  std::mt19937 random(7);
  for (int trial = 0; trial < 300; ++trial) {
    SCOPED_TRACE(trial);
    Generated all = generate(random);
    const double heading = static_cast<double>(random() % 360);
    World world = all.made.world(heading);
    const auto notes = scene::set_up(world);
    const auto node = [&](const std::string& name) { return rig::find_joint(*world.rig->data, name); };
    ASSERT_EQ(world.chains.size(), all.limbs.size() + 1) << testing::PrintToString(notes);
    for (const auto& [name, ends] : all.limbs)
      ASSERT_EQ(std::pair(node(chain(world, name).root), node(chain(world, name).tip)), ends) << name;
    ASSERT_EQ(node(chain(world, "head").tip), all.head);
    ASSERT_LT(
        glm::distance(*world.rig->facing, ik::turn_about({0, 1, 0}, ik::radians(heading)) * Vec3(0, 0, 1)),
        1e-3);
  }
}

TEST(SetUp, BelievesAHumanoidTableAndSaysWhereNamesAndShapeDisagree) {
  Creature made = biped(t_pose);
  for (const int node : {1, 11}) made.rig.skeleton.nodes[node].name = fmt::format("left{}", node);
  World world = made.world();
  EXPECT_THAT(scene::set_up(world), ElementsAre(HasSubstr("disagree"), by_shape));
  made.rig.humanoid = {{"leftUpperLeg", 1}, {"leftFoot", 3},       {"rightUpperLeg", 5},
                       {"rightFoot", 7},    {"leftUpperArm", 12},  {"leftHand", 14},
                       {"head", 22},        {"rightUpperArm", 17}, {"rightHand", 19}};
  world = made.world();
  EXPECT_THAT(scene::set_up(world), ElementsAre());
  EXPECT_EQ(chain(world, "left-leg").tip, "n3");
  EXPECT_EQ(chain(world, "head").forward, Vec3(0, 0, -1));
  made.rig.skeleton.nodes[1].rest.rotation = ik::turn_about({1, 0, 0}, 1.5);
  world = made.world();
  EXPECT_THAT(scene::set_up(world), ElementsAre(HasSubstr("upright")));
}

TEST(SetUp, LegsCarryLooseFeetAndKneesBendTowardTheToes) {
  Creature made;
  const int hips = made.run(-1, {{0, 1, 0}});
  made.pair(hips, {{0.1, 0.95, 0}, {0.1, 0.52, 0.03}});
  made.pair(-1, {{0.1, 0.05, 0}});
  World world = made.world();
  scene::set_up(world);
  EXPECT_EQ(made.at(chain(world, "left-leg").carries), Vec3(0.1, 0.05, 0));

  made = biped(t_pose);
  for (const int knee : {2, 6}) {
    made.rig.skeleton.nodes[knee].rest.translation.z -= 0.04;
    made.rig.skeleton.nodes[knee + 1].rest.translation.z += 0.04;
  }
  world = made.world();
  scene::set_up(world);
  chain(world, "left-leg").target.as<scene::Follow>()->offset.y = 0.1;
  EXPECT_GT(play::frame_of(world, 0).chains[0].shown.joints[1].z, 0.15);
}

TEST(SetUp, JoinsPartsThatHaveNoJointAboveThemAndEndsLimbsAtTheirSkin) {
  Creature made;
  const int holder = made.run(-1, {{0, 0, 0}});
  made.rig.joints.clear();
  made.pair(holder, {{0, 1, 0}, {0.15, 0.98, 0}, {0.15, 0.5, 0.03}});
  const int chest = made.run(holder, {{0, 1, 0}, {0, 1.25, 0}});
  made.pair(chest, {{0, 1.45, 0}, {0.25, 1.45, 0}, {0.55, 1.45, 0}});
  made.run(chest, {{0, 1.45, 0}, {0, 1.6, 0.1}});
  for (const int joint : made.rig.joints) {
    const Vec3& at = made.places[joint];
    made.skin(joint, at.y == 0.5              ? Vec3(0, -0.5, 0.1)
                     : std::abs(at.x) == 0.55 ? Vec3(at.x / 2, 0, 0)
                                              : Vec3(0));
  }
  World world = made.world();
  EXPECT_THAT(scene::set_up(world), ElementsAre(by_shape));
  EXPECT_EQ(made.at(chain(world, "left-leg").root), Vec3(0.15, 0.98, 0));
  EXPECT_EQ(chain(world, "left-leg").end, Vec3(0, -0.5, 0.1));
  EXPECT_EQ(made.at(chain(world, "left-arm").root), Vec3(0.25, 1.45, 0));
  EXPECT_EQ(chain(world, "left-arm").end, Vec3(0.275, 0, 0));
  EXPECT_EQ(made.at(chain(world, "head").tip), Vec3(0, 1.6, 0.1));
  expect_clip_unchanged(world);
}

/// Four legs, and no head.
Creature table_of(const std::vector<Vec3>& leg) {
  Creature made;
  const int trunk = made.run(-1, {{0, 1, 0}});
  for (const double z : {-0.5, 0.5}) {
    std::vector<Vec3> points = leg;
    for (Vec3& point : points) point.z += z;
    made.pair(trunk, points);
  }
  return made;
}

TEST(SetUp, AnEyeIsNoHead) {
  Creature made = table_of({{0.2, 0.95, 0}, {0.2, 0.5, 0.05}, {0.2, 0, 0}});
  made.pair(0, {{0.05, 1.1, 0.7}});
  World world = made.world();
  EXPECT_THAT(scene::set_up(world), testing::Contains(HasSubstr("No head")));
  EXPECT_EQ(world.chains.size(), 4U);
}

TEST(SetUp, NoBoneIsAddedBeyondAJointThatOnlyMarksAnEnd) {
  Creature made = table_of({{0.2, 0.95, 0}, {0.2, 0, 0}});
  made.skin(0, Vec3(0));
  for (const int hip : {1, 3, 5, 7}) {
    made.rig.skeleton.nodes[hip].name = fmt::format("leg{}", hip);
    made.rig.skeleton.nodes[hip + 1].name = fmt::format("leg{}_end", hip);
    made.skin(hip, {0, -0.95, 0});
  }
  World world = made.world();
  EXPECT_THAT(scene::set_up(world), testing::Contains(HasSubstr("two bones or more")));
  EXPECT_THAT(world.chains, testing::IsEmpty());
}

TEST(SetUp, AControlThatHoldsAPoleIsNoArm) {
  Creature made = biped(t_pose);
  for (const double side : {-1, 1}) {
    const int pole = made.run(0, {{0.74, 1.45, 0}, {0.48, 1.45, -0.9}}, side);
    made.rig.skeleton.nodes[pole - 1].name = side > 0 ? "l_arm_IK" : "r_arm_IK";
    made.rig.skeleton.nodes[pole].name = side > 0 ? "l_elbow" : "r_elbow";
  }
  World world = made.world();
  EXPECT_THAT(scene::set_up(world), ElementsAre(by_shape));
  EXPECT_EQ(made.at(chain(world, "left-arm").root), t_pose[1]);
}

TEST(SetUp, AnArmEndsAtItsPalmHoweverLongItsFingersAre) {
  Creature made = biped({{0.2, 1.45, 0}, {0.45, 1.45, 0}, {0.7, 1.45, 0}});
  for (const auto& [palm, side] : {std::pair(13, -1), {16, 1}}) {
    for (const double z : {-0.05, 0.0, 0.05}) made.run(palm, {{1.05, 1.45, z}, {1.4, 1.45, z}}, side);
  }
  World world = made.world();
  scene::set_up(world);
  EXPECT_EQ(made.at(chain(world, "left-arm").tip), Vec3(0.7, 1.45, 0));
}

TEST(SetUp, SaysThatArmsOnALevelTrunkMayBeLegs) {
  Creature made = table_of({{0.2, 0.95, 0}, {0.2, 0.5, 0.05}, {0.2, 0, 0}});
  for (const int shoulder : {7, 10}) {
    made.rig.skeleton.nodes[shoulder].name = fmt::format("arm{}", shoulder);
    made.rig.skeleton.nodes[shoulder].rest.rotation = ik::turn_about({1, 0, 0}, -1.5);
  }
  World world = made.world();
  EXPECT_THAT(scene::set_up(world), testing::Contains(HasSubstr("may be front legs")));
}

TEST(SetUp, ALegDoesNotCarryItsOwnFoot) {
  Creature made;
  made.pair(made.run(-1, {{0, 1, 0}}), {{0.1, 0.95, 0}, {0.1, 0.2, 0}, {0.1, 0.1, 0.3}});
  made.rig.skeleton.nodes[2].name = "Foot.r";
  made.rig.skeleton.nodes[5].name = "Foot.l";
  World world = made.world();
  scene::set_up(world);
  EXPECT_EQ(chain(world, "left-leg").carries, "");
}

TEST(SetUp, FrontLegsThatEndAtTheirWristsStandInAClipToo) {
  Creature made;
  const int trunk = made.run(-1, {{0, 1, 0}});
  made.pair(trunk, {{0.2, 0.95, -0.5}, {0.2, 0.5, -0.45}, {0.2, 0, -0.5}});
  made.pair(trunk, {{0.2, 0.95, 0.5}, {0.2, 0.5, 0.45}, {0.2, 0.13, 0.5}});
  made.rig.clips = {{"stand", 1, {}}};
  World world = made.world();
  scene::set_up(world);
  EXPECT_EQ(std::ranges::count(world.chains, true, &scene::Chain::plant), 4);
}

TEST(SetUp, AHeadStaysLevelStopsAtANecksLimitAndComesRoundSmoothly) {
  World world = figure("");
  chain(world, "head").target = {.motion = scene::Orbit{{0, 2.2, 0}, 2, 2, 0, scene::Plane::xz}};
  std::optional<ik::Mat4> last;
  int limited = 0;
  for_each_frame(completed(world), [&](const play::Frame& frame) {
    const ik::Mat4 head = solved(frame, "head");
    EXPECT_LT(std::abs(head[0].y), 0.1) << frame.time;
    EXPECT_GT(head[2].z, -0.2) << frame.time;
    EXPECT_LT(degrees_apart(head, last.value_or(head)), 13) << frame.time;
    limited += frame.chains[4].result.status == ik::Status::limited;
    last = head;
  });
  EXPECT_GT(limited, 30);
}

TEST(SetUp, AGuessCanBeCorrected) {
  Creature made = biped(t_pose);
  scene::Scene scene{.world = made.world()};
  World& world = scene.world;
  scene::set_up(world);
  const std::string left = chain(world, "left-leg").tip;
  edit::flip_facing(scene);
  EXPECT_EQ(chain(world, "right-leg").tip, left);
  EXPECT_EQ(chain(world, "head").forward, Vec3(0, 0, -1));
  chain(world, "left-leg").target.as<scene::Follow>()->offset.y = 0.1;
  EXPECT_LT(play::frame_of(world, 0).chains[1].shown.joints[1].z, -0.15);
  edit::swap_sides(scene);
  EXPECT_EQ(chain(world, "left-leg").tip, left);
  edit::give_role(scene, 2, scene::Role::leg);
  EXPECT_TRUE(world.chains[2].plant && !world.chains[2].tuning.free_root);
  EXPECT_THAT(world.chains[2].name, HasSubstr("-leg"));
}

TEST(SetUp, NoNewChainChangesTheClip) {
  for (const char* clip : {"walk", "wave", "idle"}) expect_clip_unchanged(figure(clip));
  const World creature = built_in(IKLAB_SOURCE_DIR "/tests/engines/rig.json").world;
  for (const auto& [root, tip] : {std::pair("rig:Thigh", "rig:Foot"),
                                  {"Upper arm", "Hand"},
                                  {"Tail.1", "Tail.4"},
                                  {"Tail.1", "Tail.3"},
                                  {"Tail.2", "Tail.3"}}) {
    World world = creature;
    world.chains = {scene::chain_on_rig(world, root, tip)};
    expect_clip_unchanged(world);
    world.chains[0].tuning.limits.clear();
    scene::set_end(*world.rig, world.chains[0], true);
    expect_clip_unchanged(world);
  }
}

TEST(Limbs, TwistBonesStayStraight) {
  Creature arm;
  arm.run(-1, {{0, 0, 0}, {0.5, 0, 0}, {1, 0, 0}, {1.5, 0, 0}, {2, 0, 0}});
  arm.rig.skeleton.nodes[1].name = "upper_twist";
  arm.rig.skeleton.nodes[3].name = "ForeArmRoll";
  World world = arm.world();
  for (const ik::Solver solver : {ik::Solver::two_bone, ik::Solver::fabrik}) {
    world.chains = {{.root = "n0",
                     .tip = "n4",
                     .target = {.held = Vec3(1.2, 0, 0)},
                     .pole = Vec3(0.6, 1, 0),
                     .tuning = {.solver = solver, .tolerance = 1e-6, .iterations = 200}}};
    const auto joints = play::frame_of(completed(world), 0, {true, 1000}).chains[0].shown.joints;
    EXPECT_LT(largest_move(joints, {{0, 0, 0}, {0.3, 0.4, 0}, {0.6, 0.8, 0}, {0.9, 0.4, 0}, {1.2, 0, 0}}),
              1e-4);
  }
}

TEST(Limbs, BonesSideBySideAreRefusedWithTheCure) {
  Creature flat;
  flat.pair(flat.run(-1, {{0, 0, 0}}), {{1, 0, 0}});
  EXPECT_THAT(error_of([&] { scene::chain_on_rig(flat.world(), "n1", "n2"); }),
              HasSubstr("make each the child"));
}

TEST(Limits, FitTheClipsAndMirror) {
  World world = figure();
  scene::Chain& leg = chain(world, "left-leg");
  const scene::Limit knee = fit_limit(*world.rig, leg, 1, scene::LimitType::hinge);
  EXPECT_EQ(knee.axis, Vec3(1, 0, 0));
  EXPECT_TRUE(knee.max > 40 && knee.max < 90) << knee.max;
  for (const scene::LimitType type : {scene::LimitType::swing_twist, scene::LimitType::cone}) {
    leg.tuning.limits = {fit_limit(*world.rig, leg, 0, type), knee};
    expect_clip_unchanged(world);
  }

  // Mirrored limits give the mirrored pose for a mirrored target that they hold back.
  world = figure("");
  chain(world, "left-arm").tuning.limits[0] = {.type = scene::LimitType::swing_twist,
                                               .axis = {1, 0, 1},
                                               .min = -5,
                                               .max = 30,
                                               .center = Vec3(1, -1, 0.3),
                                               .swing = 20,
                                               .side_swing = 5};
  scene::mirror_limits(world, *scene::find_named(world.chains, "left-arm"));
  for (const auto& [name, side] : {std::pair("left-arm", 1), {"right-arm", -1}}) {
    chain(world, name).target = {.held = Vec3(0.2 * side, 1.5, 0.25)};
    chain(world, name).tuning.free_root = false;
  }
  const play::Frame frame = play::frame_of(world, 0);
  EXPECT_LT(glm::distance(Vec3(solved(frame, "forearm.l")[3]) * Vec3(-1, 1, 1),
                          Vec3(solved(frame, "forearm.r")[3])),
            2e-3);
}

TEST(SetUp, GodotLeavesAnElbowWhereTheClipHasItThoughTheForearmTwists) {
  World world = figure("");
  rig::Rig wrung = *world.rig->data;
  const int forearm = find_joint(wrung, "forearm.l");
  const Vec3 along = glm::normalize(wrung.skeleton.nodes[find_joint(wrung, "hand.l")].rest.translation);
  const Quat pose = ik::turn_about(ik::perpendicular(along), 1) * ik::turn_about(along, 0.7);
  wrung.clips = {{"twist", 1, {{.node = forearm, .rotations = {{0, pose}}}}}};
  world.rig->data = std::make_shared<rig::Rig>(wrung);
  world.rig->clip = "twist";
  chain(world, "left-arm").tuning.variant = ik::Variant::godot;
  const play::Frame frame = play::frame_of(world, 0);
  EXPECT_LT(glm::distance(solved(frame, "forearm.l")[3], in_clip(frame, "forearm.l")[3]), 1e-4);
}

}  // namespace
}  // namespace support
