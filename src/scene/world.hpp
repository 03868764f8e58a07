#pragma once

// Everything that decides how a scene moves. Metres, seconds and degrees; tables.cpp describes each field.

#include <array>
#include <memory>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "base/track.hpp"
#include "ik/solver.hpp"

namespace rig {
struct Rig;
}

namespace scene {

using ik::Quat;
using ik::Vec3;

inline constexpr int max_chains = 10'000;
inline constexpr int max_joints = 1'000;
inline constexpr int max_iterations = 10'000;
inline constexpr std::size_t max_keys = 100'000;  ///< Of all the tracks and the pointer together.

enum class Plane { xy, xz, zy };

struct Orbit {
  Vec3 center{0};
  double radius = 1;
  double period = 4;
  double phase = 0;
  Plane plane = Plane::xy;
  bool operator==(const Orbit&) const = default;
};

struct Jumps {
  std::vector<Vec3> points;
  double every = 1;
  bool operator==(const Jumps&) const = default;
};

struct Follow {
  std::string joint;
  Vec3 offset{0};
  bool turns = false;
  bool operator==(const Follow&) const = default;
};

/// On a solved joint or on a prop. The offset is as it lies at rest, and turns with them.
struct Ride {
  std::string joint;
  std::string prop;
  Vec3 offset{0};
  bool operator==(const Ride&) const = default;
};

struct Footstep {
  std::string body;
  double phase = 0;
  bool operator==(const Footstep&) const = default;
};

/// A joint of a chain.
struct JointOf {
  std::string chain;
  int joint = 0;
  bool operator==(const JointOf&) const = default;
};

struct Eight : Orbit {};

using Key = base::Keyframe<Vec3>;
using Keys = base::Track<Vec3>;

/// The name of the chain whose target is shared.
using SameAs = std::string;

/// The joint that the tip stays on.
using Loop = JointOf;

using Motion = std::variant<std::monostate, Orbit, Eight, Jumps, Keys, Follow, Footstep, SameAs, Loop, Ride>;

/// A held point overrides the motion, which waits to be resumed.
struct Target {
  std::optional<Vec3> held;
  Motion motion;
  bool operator==(const Target&) const = default;

  /// Null for a motion of another kind.
  template <class Kind>
  Kind* as() {
    return std::get_if<Kind>(&motion);
  }
  template <class Kind>
  const Kind* as() const {
    return std::get_if<Kind>(&motion);
  }
};

enum class LimitType { hinge, cone, swing_twist, slide, fixed };

struct Limit {
  LimitType type = LimitType::hinge;
  Vec3 axis{0, 0, 1};
  double min = -180;  ///< Of a hinge's angle, a twist, or a slide's travel.
  double max = 180;
  double angle = 45;
  std::optional<Vec3> center;
  double swing = 45;
  double side_swing = 45;
  bool over_clip = false;
  bool operator==(const Limit&) const = default;
};

/// The algorithms that a script can be compared with and graded as.
enum class Homework { two_bone, fabrik, ccd, transpose, dls };

inline ik::Solver solver_of(Homework homework) {
  using enum ik::Solver;
  return std::array{two_bone, fabrik, ccd, transpose, dls}[static_cast<std::size_t>(homework)];
}

/// A solver in Lua.
struct Script {
  std::string file;
  std::string code;
  std::optional<Homework> as;
  std::string text;  ///< What runs: the code, or the file's. `complete` fills it in.
  bool operator==(const Script&) const = default;
};

enum class Priority { none, position };

/// The settings that an A/B comparison pins.
struct Tuning {
  ik::Solver solver = ik::Solver::fabrik;
  ik::Variant variant = ik::Variant::iklab;
  int bend = 1;
  double tolerance = 0.001;
  double angle_tolerance = 0.1;
  int iterations = 10;
  double weight = 1;
  bool warm_start = true;
  double soften = 0;
  double max_turn = 180;
  double damping = 0.1;
  std::optional<double> step_size;
  double stay = 0;
  bool free_root = false;
  std::vector<std::optional<Limit>> limits;
  std::optional<Script> script;
  std::vector<double> stiffness;    ///< Empty, or one a bone.
  std::optional<double> max_speed;  ///< Degrees a second.
  Priority priority = Priority::none;
  bool limits_are_derived = false;  ///< From a robot's table or file. See robots.hpp.
  bool operator==(const Tuning&) const = default;
};

/// A bone's rotation as an axis whose length is the angle.
struct Turn {
  Vec3 degrees{0};
  bool operator==(const Turn&) const = default;
};

/// Its value has a turn for each bone.
using InputKey = base::Keyframe<std::vector<Turn>>;

/// Degrees about the world's X, then its Y, then its Z.
struct RollPitchYaw {
  Vec3 degrees{0};
  bool operator==(const RollPitchYaw&) const = default;
};

struct Orientation {
  Vec3 direction{1, 0, 0};
  double roll = 0;
  std::optional<int> joint;  ///< Whose bone; the last with none.
  double weight = 1;
  std::optional<RollPitchYaw> rpy;  ///< In place of the direction and the roll.
  bool operator==(const Orientation&) const = default;
};

struct Aim {
  Vec3 at{0};
  double weight = 1;
  bool operator==(const Aim&) const = default;
};

/// Replaces a warm start's history, at frame 0 and again at `time`.
struct Start {
  double time = 0;
  std::vector<Quat> rotations;
  std::optional<Vec3> root;
  std::vector<Vec3> shifts;
  bool operator==(const Start&) const = default;
};

enum class Mistake { none, unclamped_acos, world_as_local, no_pole, bind_pose, snap, deadlock };

using Pair = std::array<double, 2>;

enum class DhConvention { standard, modified };
enum class DhType { hinge, slide };

struct DhRow {
  double a = 0;
  double alpha = 0;
  double d = 0;
  double theta = 0;
  DhType type = DhType::hinge;
  std::optional<double> min;
  std::optional<double> max;
  bool operator==(const DhRow&) const = default;
};

/// Denavit and Hartenberg's parameters.
struct DhTable {
  DhConvention convention = DhConvention::standard;
  std::vector<DhRow> rows;
  Vec3 base{0};
  bool operator==(const DhTable&) const = default;
};

/// The frame of a robot's link, in the world, with every joint's value at 0.
struct LinkFrame {
  Vec3 origin{0};
  Quat axes = ik::no_turn;
  bool operator==(const LinkFrame&) const = default;
};

/// What follows from a chain's DH table or URDF file.
struct Robot {
  std::vector<LinkFrame> frames;  ///< One a bone: the frame that it carries.
  std::vector<std::optional<Limit>> limits;
  bool operator==(const Robot&) const = default;
};

/// How the tip goes from one of its target's keys to the next.
enum class Path { line, joints };

/// Where a chain's bones come from: its own `joints`, or the rig's from `root` to `tip`.
enum class ChainKind { own_joints, on_rig };

struct Chain {
  std::string name;
  std::string title;
  std::string color;
  ChainKind kind = ChainKind::own_joints;  ///< A file has no key for it, so `complete` settles it.
  std::vector<Vec3> joints;
  std::optional<DhTable> dh;
  std::optional<Robot> robot;  ///< `complete` fills it in, with the limits and a table's joints.
  std::string root;
  std::string tip;
  std::optional<Vec3> end;
  std::vector<double> stretch;
  Target target;
  Path path = Path::line;
  double target_weight = 1;
  std::optional<Vec3> pole;
  double pole_weight = 1;
  bool pole_rides = false;
  std::optional<double> swivel;
  bool keep_rotation = false;
  std::optional<Turn> rotation;
  bool plant = false;
  std::string carries;
  std::optional<Orientation> orientation;
  std::optional<Aim> aim;
  Vec3 forward{1, 0, 0};
  std::optional<Vec3> up;
  bool trust_clip = false;
  std::vector<Turn> stay_pose;
  Tuning tuning;
  std::optional<Tuning> pinned;
  bool enabled = true;
  double ease = 0.15;
  std::vector<Pair> off;
  std::vector<InputKey> input;
  std::vector<double> values;
  std::optional<JointOf> attach;
  std::optional<Start> start;
  Mistake mistake = Mistake::none;
  bool broken = true;
  bool operator==(const Chain&) const = default;
};

struct Part {
  Vec3 from{0};
  Vec3 to{0};
  double radius = 0.1;
  bool operator==(const Part&) const = default;
};

struct Stages {
  bool probe = true;
  bool pelvis = true;
  bool solve = true;
  bool align = true;
  bool ease = true;
  bool operator==(const Stages&) const = default;
};

/// A place on the floor, and the way that something there faces.
struct Stance {
  double x = 0;
  double z = 0;
  double heading = 0;  ///< Degrees about +Y, from +X.
  bool operator==(const Stance&) const = default;
};

struct Foot {
  Stance at;
  std::optional<Stance> lifted_from;
  bool operator==(const Foot&) const = default;
};

/// All that a walking body remembers from one frame to the next.
struct Gait {
  double time = 0;
  Stance at;
  double speed = 0;
  std::vector<Foot> feet;  ///< In the order of its legs among the chains.
  bool operator==(const Gait&) const = default;
};

/// Walks on the chains whose targets step for it. At rest it faces +X and stands on y = 0.
struct Body {
  std::string name;
  Vec3 center{0};
  Target goal;
  double speed = 1;
  double turn_rate = 180;
  double period = 1;
  double duty = 0.6;
  double lift = 0.15;
  double swing_weight = 1;
  Stages stages;
  std::vector<Part> parts;
  std::optional<Gait> start;
  bool operator==(const Body&) const = default;
};

struct Obstacle {
  Vec3 center{0};
  double radius = 0.3;
  double weight = 1;
  bool operator==(const Obstacle&) const = default;
};

struct Prop {
  std::string name;
  std::string joint;
  Target at;
  Turn rotation;
  std::vector<Part> parts;
  bool operator==(const Prop&) const = default;
};

/// A flight of stairs, which begins at the ground's origin.
struct Steps {
  double rise = 0.15;
  double tread = 0.3;
  int count = 8;
  Vec3 along{0, 0, 1};
  bool operator==(const Steps&) const = default;
};

/// Points along X, a grid of heights, or steps.
struct Ground {
  std::vector<Pair> points;  ///< (x, height), ascending in x, the same for every z.
  Pair origin{0, 0};         ///< The x and z of the first height.
  double spacing = 1;
  std::vector<std::vector<double>> heights;  ///< A row for each z.
  std::optional<Steps> steps;
  bool operator==(const Ground&) const = default;

  bool empty() const { return points.empty() && heights.empty() && !steps; }
};

inline constexpr double usual_stiffness = 0.5;

struct Stiffness {
  std::string joint;
  double value = usual_stiffness;
  bool operator==(const Stiffness&) const = default;
};

struct RigUse {
  std::string file;  ///< Absolute once loaded; relative to the scene file when saved.
  std::string clip;
  double scale = 1;
  bool travel = false;
  double max_tilt = 35;
  Stages stages;
  std::vector<Stiffness> stiffness;
  std::string clip_file;  ///< Absolute once loaded, too.
  std::optional<Vec3> facing;
  std::vector<std::string> hidden;
  std::shared_ptr<const rig::Rig> data;
  bool operator==(const RigUse&) const = default;
};

/// How much of the past each frame carries along for drawing.
struct Echo {
  double trail = 0;
  int ghosts = 0;
  double ghost_gap = 0.2;
  bool operator==(const Echo&) const = default;
};

/// Any value, as JSON on one line.
struct Value {
  std::string json = "null";
  bool operator==(const Value&) const = default;
};

/// The keys of one field of the scene, which need not be a field of its world.
struct FieldTrack {
  std::string field;
  base::Track<Value> keys;
  bool operator==(const FieldTrack&) const = default;
};

struct World {
  double duration = 8;
  double rate = 60;
  std::optional<RigUse> rig;
  std::vector<Chain> chains;
  std::vector<Body> bodies;
  std::vector<Obstacle> obstacles;
  std::vector<Prop> props;
  Ground ground;
  Echo echo;
  std::vector<FieldTrack> tracks;
  bool operator==(const World&) const = default;
};

/// The last frame at or before `time`.
inline int frame_at(const World& world, double time) { return static_cast<int>(time * world.rate + 1e-6); }

/// The index of the chain, body or prop of that name.
template <class Named>
std::optional<std::size_t> find_named(const std::vector<Named>& items, std::string_view name) {
  for (std::size_t i = 0; i < items.size(); ++i) {
    if (items[i].name == name) return i;
  }
  return std::nullopt;
}

/// The chain whose settings solve this one: itself, or the trunk of its tree.
inline std::size_t trunk_of(const World& world, std::size_t chain) {
  while (world.chains[chain].attach) chain = *find_named(world.chains, world.chains[chain].attach->chain);
  return chain;
}

inline bool on_rig(const Chain& chain) { return chain.kind == ChainKind::on_rig; }
inline bool is_robot(const Chain& chain) { return chain.robot.has_value(); }
inline bool on_character(const Chain& chain) { return on_rig(chain) && !is_robot(chain); }
inline bool moves_in_joint_space(const Chain& chain) {
  return chain.path == Path::joints && chain.target.as<Keys>() && !chain.target.held;
}
inline bool is_leg(const Chain& chain) { return chain.target.as<Footstep>() != nullptr; }
inline bool takes(const Tuning& tuning, ik::Feature feature) {
  return ik::solver_info(tuning.solver, tuning.variant).takes(feature);
}
/// Null for a free joint, and past the chain's last bone.
inline const Limit* limit_of(const Tuning& tuning, std::size_t joint) {
  return joint < tuning.limits.size() && tuning.limits[joint] ? &*tuning.limits[joint] : nullptr;
}
inline bool iterates(const Tuning& tuning) { return takes(tuning, ik::Feature::iterations); }
inline bool closes_loop(const Chain& chain) { return chain.target.as<Loop>() && !chain.target.held; }
/// Whether the target is something to look at, not to touch.
inline bool looks(const Chain& chain) {
  return !takes(chain.tuning, ik::Feature::position) && !chain.attach && !closes_loop(chain);
}
/// Whether the chain can give its tip joint, a hand or a foot, a rotation of its own.
inline bool turns_tip(const Chain& chain) { return on_character(chain) && !chain.end && !looks(chain); }
/// Whether a chain with `trust_clip` still looks straight ahead of its own tip.
inline bool looks_as_clip(const Chain& chain) {
  const auto* follow = chain.target.as<Follow>();
  return chain.trust_clip && looks(chain) && follow && !chain.target.held && follow->turns &&
         follow->joint == chain.tip &&
         glm::length(glm::cross(follow->offset - chain.end.value_or(Vec3(0)), chain.forward)) <
             1e-3 * glm::dot(follow->offset, chain.forward);
}

inline bool swivels(const Chain& chain) {
  return on_character(chain) && !chain.pole && !chain.orientation &&
         chain.tuning.solver == ik::Solver::two_bone && !ik::is_engine(chain.tuning.variant);
}
inline bool is_scripted(const Tuning& tuning) { return tuning.solver == ik::Solver::script; }
/// The settings of the chain's ghost: the pinned ones or, beside a script, the textbook's.
inline std::optional<Tuning> ghost_of(const Chain& chain) {
  if (chain.pinned || !is_scripted(chain.tuning) || !chain.tuning.script->as) return chain.pinned;
  Tuning textbook = chain.tuning;
  textbook.solver = solver_of(*chain.tuning.script->as);
  textbook.variant = ik::Variant::textbook;
  return textbook;
}
/// What the ghost's settings are called beside the present ones.
inline std::string_view pinned_title(const Chain& chain) {
  if (!chain.pinned) return ik::title(ik::Variant::textbook);
  Tuning same = chain.tuning;
  same.variant = chain.pinned->variant;
  return chain.pinned == same && same != chain.tuning ? ik::title(chain.pinned->variant) : "pinned";
}
inline const std::string& title_of(const Chain& chain) {
  return chain.title.empty() ? chain.name : chain.title;
}

}  // namespace scene
