// Every field of a scene, once: key, label, help, unit and range. docs/scene-format.md is the manual.

#include "scene/engines.hpp"
#include "scene/table.hpp"

namespace scene {

// clang-format off
using Name = std::string_view;
template <> struct Choices<ik::Solver> {
  static constexpr Name names[]{"two-bone", "fabrik", "ccd", "transpose", "dls", "robust", "look-at", "pseudoinverse", "script"};
};
template <> struct Choices<Homework> { static constexpr Name names[]{"two-bone", "fabrik", "ccd", "transpose", "dls"}; };
template <> struct Choices<ik::Variant> { static constexpr Name names[]{"iklab", "textbook", "godot", "threejs", "ozz", "unity"}; };
template <> struct Choices<Mistake> {
  static constexpr Name names[]{"none", "unclamped-acos", "world-as-local", "no-pole", "bind-pose", "snap", "deadlock"};
};
template <> struct Choices<Plane> { static constexpr Name names[]{"xy", "xz", "zy"}; };
template <> struct Choices<LimitType> { static constexpr Name names[]{"hinge", "cone", "swing-twist", "slide", "fixed"}; };
template <> struct Choices<NoteType> { static constexpr Name names[]{"caption", "label", "angle", "length", "arrow", "callout", "marker", "guide"}; };
template <> struct Choices<NotePlace> { static constexpr Name names[]{"joint", "bone", "target", "pole"}; };
template <> struct Choices<AngleKind> { static constexpr Name names[]{"exterior", "interior", "from-axis"}; };
template <> struct Choices<NoteShows> { static constexpr Name names[]{"both", "symbol", "value"}; };
template <> struct Choices<MapValue> { static constexpr Name names[]{"iterations", "error", "dexterity"}; };
template <> struct Choices<Priority> { static constexpr Name names[]{"none", "position"}; };
template <> struct Choices<Path> { static constexpr Name names[]{"line", "joints"}; };
template <> struct Choices<Up> { static constexpr Name names[]{"y", "z"}; };
template <> struct Choices<DhConvention> { static constexpr Name names[]{"standard", "modified"}; };
template <> struct Choices<DhType> { static constexpr Name names[]{"hinge", "slide"}; };
template <> struct Choices<ThemeName> { static constexpr Name names[]{"dark", "light", "auto"}; };
template <> struct Choices<Plot> { static constexpr Name names[]{"convergence", "iterations", "error", "speed", "values"}; };
template <> struct Choices<Numbering> { static constexpr Name names[]{"none", "numbers", "letters"}; };
template <> struct Choices<Content> { static constexpr Name names[]{"scene", "scene-and-plots", "plots", "strip", "steps"}; };
template <> struct Choices<Stride> { static constexpr Name names[]{"move", "pass", "iteration"}; };
template <> struct Choices<Asks> { static constexpr Name names[]{"state", "number", "choice", "script"}; };
template <> struct Choices<Panel> { static constexpr Name names[]{"solve", "build", "rig", "tune"}; };
template <> struct Choices<base::Ease> { static constexpr Name names[]{"linear", "smooth", "hold"}; };
template <> struct Choices<SweepAs> { static constexpr Name names[]{"panels", "overlay", "chart"}; };
template <> struct Choices<Measure> { static constexpr Name names[]{"reached", "error", "iterations"}; };

namespace {
constexpr Range share{0, 1};
constexpr Range positive{1e-9, 1e9};
constexpr Range seconds{0, 600};
constexpr Range two_laps{-720, 720};
constexpr Range half_laps{-180, 180};
constexpr Range joint_index{0, max_joints - 1};
constexpr Range weights{0, 100};
constexpr Range usual_weights{0.05, 20};
constexpr bool logarithmic = true;
constexpr Info ease{"ease", "Ease", "How the value leaves this key: at a steady speed, gently at both ends, or not until the next key."};

Info required(Info info) {
  info.required = true;
  return info;
}

Info at_most(std::size_t size, Info info) {
  info.max_size = size;
  return info;
}
}  // namespace

template <> Fields fields(Orbit& orbit) {
  return Table(orbit)
      .add(&Orbit::center, required({"center", "Centre", "The middle of the path.", "m"}))
      .add(&Orbit::radius, required({"radius", "Radius", "How far the target swings from the centre.", "m", {0, 1e9}, {{0, 3}}}))
      .add(&Orbit::period, required({"period", "Period", "The time of one lap. A faster target leaves a warm start more to do each frame.", "s", positive, {{0.25, 16}}, logarithmic}))
      .add(&Orbit::phase, {"phase", "Phase", "Where on the lap the target is at time 0.", "°", two_laps, half_laps})
      .add(&Orbit::plane, {"plane", "Plane", "The lap starts on the first axis and turns toward the second."})
      .done();
}

template <> Fields fields(Eight& eight) { return fields<Orbit>(eight); }

template <> Fields fields(Jumps& jumps) {
  return Table(jumps)
      .add(&Jumps::points, required({"points", "Points", "The target stands at each in turn.", "m"}))
      .add(&Jumps::every, {"every", "Every", "The time between jumps. A jump is the hardest case for a warm start.", "s", positive, {{0.1, 4}}})
      .done();
}

template <> Fields fields(Follow& follow) {
  return Table(follow)
      .add(&Follow::joint, required({"joint", "Joint", "The rig joint whose place in the clip, before any IK, the target follows."}))
      .add(&Follow::offset, {"offset", "Offset", "Added to the joint's position.", "m"})
      .add(&Follow::turns, {"turns", "Offset turns with the joint", "The offset is given with the rig at rest, and turns as the clip turns the joint."})
      .done();
}

template <> Fields fields(Ride& ride) {
  return Table(ride)
      .add(&Ride::joint, {"joint", "Joint", "The rig joint that the target rides on, as IK leaves it."})
      .add(&Ride::prop, {"prop", "Prop", "The prop that the target rides on, in place of a joint."})
      .add(&Ride::offset, {"offset", "Offset", "From the joint or the prop at rest. It turns with them.", "m"})
      .done();
}

template <> Fields fields(Footstep& step) {
  return Table(step)
      .add(&Footstep::body, required({"body", "Body", "The body that this chain is a leg of."}))
      .add(&Footstep::phase, {"phase", "Phase", "Where in the gait's cycle this leg is at time 0.", "", share, share})
      .done();
}

template <> Fields fields(JointOf& place) {
  return Table(place)
      .add(&JointOf::chain, required({"chain", "Chain", "The chain that has the joint."}))
      .add(&JointOf::joint, required({"joint", "Joint", "Counted from 0 at that chain's root.", "", joint_index}))
      .done();
}

template <> Fields fields(Target& target) {
  return Table(target)
      .add(&Target::held, {"held", "Point", "A fixed place. It overrides any motion.", "m"})
      .motion<Orbit>({"orbit", "Orbit", "A circle at a steady speed."})
      .motion<Eight>({"eight", "Figure of eight", "Two loops that cross at the centre."})
      .motion<Jumps>({"jumps", "Jumps", "Sudden moves between points."})
      .motion<Keys>({"keys", "Keys", "Time, x, y and z: straight lines between keys, held beyond them."})
      .motion<Follow>({"follow", "Follow a joint", "A joint of the rig's clip, plus an offset."})
      .motion<Ride>({"ride", "Ride a joint or prop", "A solved joint or a prop, with an offset in its frame."})
      .motion<Footstep>({"step", "Footsteps", "Planted and lifted by a walking body."})
      .motion<SameAs>({"same_as", "Same as", "Shares the target of an earlier chain."})
      .motion<Loop>({"loop", "Close a loop", "The tip stays on a joint of this chain or an earlier one, and both move to meet."})
      .done();
}

template <> Fields fields(Limit& limit) {
  constexpr Range half_lap{0, 180};
  Table table(limit);
  table.add(&Limit::type, required({"type", "Type", "A hinge turns about one axis, like an elbow. A cone leans any way. A swing-twist leans within an ellipse and twists within a range, like a shoulder. A slide moves along a line. A fixed joint keeps its input pose."}));
  switch (limit.type) {
    case LimitType::hinge: return table
        .add(&Limit::axis, {"axis", "Axis", "The hinge's pin in rest-pose coordinates; angles follow the right-hand rule."})
        .add(&Limit::min, {"min", "Min", "The least angle from the rest pose.", "°", two_laps, half_laps})
        .add(&Limit::max, {"max", "Max", "The greatest angle from the rest pose.", "°", two_laps, half_laps})
        .add(&Limit::over_clip, {"over_clip", "Keep the rest of the input", "IK turns the joint only about the axis, but whatever else the input pose does to it stays."})
        .done();
    case LimitType::cone: return table
        .add(&Limit::angle, required({"angle", "Half-angle", "The most that the bone may lean from its rest direction.", "°", half_lap, half_lap}))
        .done();
    case LimitType::swing_twist: return table
        .add(&Limit::axis, {"axis", "Axis", "What the swing turns about, in rest-pose coordinates."})
        .add(&Limit::swing, {"swing", "Swing", "The most that the bone may lean either way about the axis.", "°", half_lap, half_lap})
        .add(&Limit::side_swing, {"side_swing", "Side swing", "The most that it may lean toward the axis or away from it.", "°", half_lap, half_lap})
        .add(&Limit::min, {"min_twist", "Min twist", "The least turn of the bone about its own length.", "°", two_laps, half_laps})
        .add(&Limit::max, {"max_twist", "Max twist", "The greatest turn of the bone about its own length.", "°", two_laps, half_laps})
        .add(&Limit::center, {"center", "Off-centre", "The direction in the middle of the ellipse, in place of the bone's own at rest."})
        .done();
    case LimitType::slide: return table
        .add(&Limit::axis, required({"axis", "Axis", "The way that the joint moves, in rest-pose coordinates."}))
        .add(&Limit::min, required({"min", "Min", "The least travel from its place at rest.", "m", {}, {{-2, 2}}}))
        .add(&Limit::max, required({"max", "Max", "The greatest travel from its place at rest.", "m", {}, {{-2, 2}}}))
        .done();
    case LimitType::fixed: break;
  }
  return table.done();
}

template <> Fields fields(Script& script) {
  return Table(script)
      .add(&Script::file, {"file", "File", "A .lua file, which is read again whenever it is saved."})
      .add(&Script::code, {"code", "Code", "The script itself, in place of a file."})
      .add(&Script::as, {"as", "Compare with", "The textbook's algorithm runs beside the script as a ghost, and the script is graded as that."})
      .done();
}

template <> Fields fields(Tuning& tuning) {
  using enum ik::Feature;
  const auto uses = [&](ik::Feature feature) { return takes(tuning, feature); };
  Fields rows = Table(tuning)
      .add(&Tuning::solver, {"solver", "Solver", "two-bone is exact. fabrik and ccd take the joints one by one. transpose, pseudoinverse and dls follow the Jacobian. robust reaches where the others stick. look-at aims the tip. script is one that you write."})
      .add(&Tuning::variant, {"variant", "Engine", "Whose version of the solver runs. textbook is the algorithm as printed, which may deadlock or thrash. iklab adds guards round it. The others behave as that engine's own solver does."})
      .add(&Tuning::bend, {"bend", "Bend side", "Two bones reach a target in two mirror-image ways. Flipping mirrors the pole through the root.", "", {-1, 1}}, uses(pole))
      .add(&Tuning::tolerance, {"tolerance", "Tolerance", "The solver stops once the tip is this close. Tighter costs more iterations; looser lets the tip trail the target.", "m", {0, 1e9}, {{1e-5, 0.1}}, logarithmic}, uses(tolerance))
      .add(&Tuning::angle_tolerance, {"angle_tolerance", "Angle tolerance", "An orientation is met once it is this close.", "°", {0, 180}, {{0.01, 10}}, logarithmic})
      .add(&Tuning::iterations, {"iterations", "Iterations", "The most times that the solver goes over the chain in one frame. Too few, and the tip falls short, above all near full reach.", "", {0, max_iterations}, {{1, 100}}, logarithmic}, uses(iterations))
      .add(&Tuning::weight, {"weight", "Blend weight", "0 shows the input pose and 1 the solved pose. Rotations are blended, so bones keep their length.", "", share, share})
      .add(&Tuning::warm_start, {"warm_start", "Warm start", "Start from the last frame's answer, not from the input pose: fewer iterations and smoother motion, but the pose depends on its past."}, uses(iterations | warm_start))
      .add(&Tuning::soften, {"soften", "Soft reach", "The share of the reach over which the limb eases straight. It removes the elbow's pop, and the tip falls a little short.", "", share, {{0, 0.3}}}, uses(soften))
      .add(&Tuning::max_turn, {"max_turn", "Turn cap", "The most that one joint turns in one step. A small cap spreads the bend along the chain.", "°", {0, 180}, {{1, 180}}, logarithmic}, uses(max_turn))
      .add(&Tuning::damping, {"damping", "Damping", "As a share of the chain's length. More is steadier near a straight pose, and slower.", "", {0, 100}, {{0.001, 2}}, logarithmic}, uses(damping))
      .add(&Tuning::step_size, {"step_size", "Step size", "Multiplies each Jacobian step. For transpose it stands in place of the best α.", "", {0, 1e9}, {{0.01, 2}}, logarithmic}, uses(step_size))
      .add(&Tuning::stay, {"stay", "Stay near pose", "Pulls the chain toward its input pose, or another, with only such motion as leaves the tip in place.", "", share, share}, uses(stay))
      .add(&Tuning::free_root, {"free_root", "Free root", "The root is dragged along when the tip cannot reach. On a rig the spine and the pelvis come too, and the feet stay."}, uses(free_root))
      .add(&Tuning::limits, at_most(max_joints - 1, {"limits", "Joint limits", "How each joint can move: freely, or as one of the other types."}), uses(hinge_axis) || uses(cone) || !tuning.limits.empty())
      .derived(tuning.limits_are_derived)
      .add(&Tuning::stiffness, at_most(max_joints - 1, {"stiffness", "Stiffness", "How much each joint resists, so that the others do more of the work. At 1 it keeps its input pose.", "", share, share}), uses(stiffness) || !tuning.stiffness.empty())
      .add(&Tuning::max_speed, {"max_speed", "Maximum speed", "No joint rotates faster than this. It spreads a pop over several frames, and the tip misses meanwhile.", "°/s", {0.001, 1e9}, {{10, 2000}}, logarithmic}, uses(max_speed))
      .add(&Tuning::priority, {"priority", "Priority", "With position, the target is met first, and the other goals get the freedom that is left. It suits an arm with too few joints."}, uses(priority))
      .add(&Tuning::script, {"script", "Script", "Your own solver, in Lua."}, is_scripted(tuning))
      .done();
  for (Field& row : rows) {
    const Parameter* own = parameter_of(tuning, row.info.key);
    if (!own) continue;
    row.info.label = own->name;
    if (!own->help.empty()) row.info.help = own->help;
    if (own->slider) row.info.slider = own->slider;
  }
  return rows;
}

template <> Fields fields(InputKey& key) {
  return Table(key)
      .add(&InputKey::time, {"time", "Time", "When the input takes this pose.", "s", seconds})
      .add(&InputKey::value, required(at_most(max_joints - 1, {"angles", "Angles", "Each bone's turn from rest. It carries all the bones after it.", "°", two_laps, half_laps})))
      .add(&InputKey::ease, ease)
      .done();
}

template <> Fields fields(Orientation& orientation) {
  const bool by_angles = orientation.rpy.has_value();
  return Table(orientation)
      .add(&Orientation::rpy, {"rpy", "Roll, pitch and yaw", "The tip frame's rotation: about the world's X, then its Y, then its Z.", "°", two_laps})
      .add(&Orientation::direction, {.key = "direction", .label = "Direction", .help = "The way that the bone points.", .required = !by_angles}, !by_angles)
      .add(&Orientation::roll, {"roll", "Roll", "The bone's turn about its own length.", "°", two_laps, half_laps}, !by_angles)
      .add(&Orientation::joint, {"joint", "Another joint's bone", "The joint, counted from 0, whose bone is meant in place of the last.", "", joint_index})
      .add(&Orientation::weight, {"weight", "Weight", "How much a miss counts, where not every goal can be met.", "", weights, usual_weights, logarithmic})
      .done();
}

template <> Fields fields(Aim& aim) {
  return Table(aim)
      .add(&Aim::at, required({"at", "At", "The point that the line of sight passes through.", "m"}))
      .add(&Aim::weight, {"weight", "Weight", "How much a miss counts, where not every goal can be met.", "", weights, usual_weights, logarithmic})
      .done();
}

template <> Fields fields(Start& start) {
  return Table(start)
      .add(&Start::time, {"time", "Time", "When the pose was taken.", "s", seconds})
      .add(&Start::rotations, required(at_most(max_joints - 1, {"rotations", "Rotations", "One quaternion a bone.", "", {-2, 2}})))
      .add(&Start::root, {"root", "Root", "Where a free root stood.", "m"})
      .add(&Start::shifts, at_most(max_joints - 1, {"shifts", "Shifts", "Where there are slides: how far each joint had moved.", "m"}))
      .done();
}

template <> Fields fields(DhRow& row) {
  constexpr Range metres{-1, 1};
  const bool slides = row.type == DhType::slide;
  const std::string_view unit = slides ? "m" : "°";
  return Table(row)
      .add(&DhRow::type, {"type", "Type", "A hinge adds its value to θ, and a slide to d."})
      .add(&DhRow::a, {"a", "a", "The link's length: along x, from one joint's axis to the next.", "m", {}, metres})
      .add(&DhRow::alpha, {"alpha", "α", "The link's twist: about x, from one joint's axis to the next.", "°", two_laps, half_laps})
      .add(&DhRow::d, {"d", "d", "The offset along the joint's axis.", "m", {}, metres})
      .add(&DhRow::theta, {"theta", "θ", "The angle about the joint's axis.", "°", two_laps, half_laps})
      .add(&DhRow::min, {"min", "Min", "The joint's least value.", unit, slides ? Range{} : two_laps, slides ? metres : half_laps})
      .add(&DhRow::max, {"max", "Max", "The joint's greatest value.", unit, slides ? Range{} : two_laps, slides ? metres : half_laps})
      .done();
}

template <> Fields fields(DhTable& table) {
  return Table(table)
      .add(&DhTable::convention, {"convention", "Convention", "In a standard row, a and α lead on from the joint. In a modified one (Craig's), they lead up to it."})
      .add(&DhTable::rows, required(at_most(max_joints - 1, {"rows", "Rows", "One for each joint, from the base on."})))
      .add(&DhTable::base, {"base", "Base", "The origin of frame 0.", "m"})
      .done();
}

template <> Fields fields(Chain& chain) {
  const bool rigged = on_rig(chain);
  const bool on_figure = on_character(chain);
  const bool has_tip = turns_tip(chain);
  return Table(chain)
      .add(&Chain::name, {"name", "Name", "What commands, notes and other chains call this chain."})
      .add(&Chain::title, {"title", "Title", "Shown in place of the name."})
      .add(&Chain::color, {"color", "Colour", "As #rrggbb. Left empty, the solver decides."})
      .add(&Chain::joints, at_most(max_joints, {"joints", "Joints", "The rest pose, root first.", "m"}), !rigged)
      .derived(chain.dh && is_robot(chain))
      .add(&Chain::dh, {"dh", "DH table", "A robot by its Denavit-Hartenberg parameters, in place of joints."}, chain.dh.has_value())
      .add(&Chain::root, {"root", "Root", "The rig joint where the chain begins."}, rigged)
      .add(&Chain::tip, {"tip", "Tip", "The rig joint that goes to the target."}, rigged)
      .add(&Chain::end, {"end", "End beyond the tip", "The chain ends this far from its tip joint, with the rig at rest, so the tip's own bone is solved too.", "m"}, rigged)
      .add(&Chain::stretch, at_most(max_joints - 1, {"stretch", "Stretch", "Scales each bone of a rig's limb, to try a clip on other proportions.", "", {0.01, 100}, {{0.5, 1.5}}}), on_figure)
      .add(&Chain::target, required({"target", "Target", "Where the tip should be."}))
      .add(&Chain::path, {"path", "Between keys", "The tip goes in a straight line, or each joint moves evenly from one key's pose to the next."}, chain.target.as<Keys>() != nullptr)
      .add(&Chain::target_weight, {"target_weight", "Target weight", "How much a miss of the target counts, where not every goal can be met.", "", weights, usual_weights, logarithmic})
      .add(&Chain::pole, {"pole", "Pole", "The chain bends toward this point.", "m"})
      .add(&Chain::pole_weight, {"pole_weight", "Pole weight", "The share of the way to the pole's side that one step takes.", "", share, share}, chain.pole && iterates(chain.tuning))
      .add(&Chain::pole_rides, {"pole_rides", "Pole rides along", "The pole is given in the rest pose, and moves with what carries the chain."}, rigged && chain.pole)
      .add(&Chain::swivel, {"swivel", "Swivel", "With no pole: turns the bend from the clip's own side, about the line from root to tip.", "°", two_laps, half_laps}, swivels(chain))
      .add(&Chain::keep_rotation, {"keep_rotation", "The tip keeps its rotation", "A hand or foot stays turned as the clip has it, whatever the limb does."}, has_tip && !chain.rotation)
      .add(&Chain::rotation, {"rotation", "The target has a rotation", "The hand or foot is turned this much from rest, and then by whatever the target rides on. An axis, whose length is the angle.", "°", two_laps}, has_tip)
      .add(&Chain::plant, {"plant", "Plant on the ground", "The foot keeps its height above the ground, and tilts with it."}, on_figure && !looks(chain))
      .add(&Chain::carries, {"carries", "Carries", "A foot that does not hang from its leg in the skeleton. It is moved with the chain's end."}, on_figure && (chain.end || !chain.carries.empty()) && !looks(chain))
      .add(&Chain::orientation, {"orientation", "Orientation", "Holds a bone, usually the last, in one direction while the rest of the chain places the tip."}, (takes(chain.tuning, ik::Feature::orientation) && !has_tip) || chain.orientation)
      .add(&Chain::aim, {"aim", "Aim", "The tip also looks at a point, as a hand points a torch."}, (takes(chain.tuning, ik::Feature::aim) && !looks(chain)) || chain.aim)
      .add(&Chain::forward, {"forward", "Line of sight", "The way that the tip looks in the rest pose."}, looks(chain) || chain.aim)
      .add(&Chain::up, {"up", "Stay upright", "The tip's own up in the rest pose. It is kept as near to that as the look allows."}, looks(chain) || chain.aim)
      .add(&Chain::trust_clip, {"trust_clip", "Trust the clip", "Until the target is moved, the clip plays as it is: the limits, the maximum speed and staying upright do not act."}, on_figure && looks(chain))
      .add(&Chain::stay_pose, at_most(max_joints - 1, {"stay_pose", "Pose to stay near", "Each bone's turn from rest. With none it is the input pose.", "°", two_laps, half_laps}), chain.tuning.stay > 0)
      .flatten(&Chain::tuning)
      .add(&Chain::pinned, {"pinned", "Pinned settings", "A ghost chain plays the same motion with these settings."})
      .add(&Chain::enabled, {"enabled", "IK on", "Off eases the weight to 0, leaving the input pose."})
      .add(&Chain::ease, {"ease", "Ease time", "How long the weight takes to change when IK is switched. At 0 the limb snaps.", "s", seconds, {{0, 1}}})
      .add(&Chain::off, {"off", "Off between", "Spans of the timeline in which IK is off.", "s", seconds})
      .add(&Chain::input, {"input", "Input pose", "Forward kinematics: the pose before IK. Several keys animate it."}, !rigged && !is_robot(chain) && chain.values.empty())
      .add(&Chain::values, at_most(max_joints - 1, {"values", "Joint values", "The input pose, as an angle for each hinge and a travel for each slide."}), is_robot(chain) || !chain.values.empty())
      .add(&Chain::attach, {"attach", "Branch of", "Makes one tree with another chain, solved with that chain's settings."}, !rigged)
      .add(&Chain::start, {"start", "Starting pose", "A drag leaves its pose here, so that a saved scene shows what the screen did."})
      .add(&Chain::mistake, {"mistake", "Mistake", "A classic bug, really computed, for teaching."})
      .add(&Chain::broken, {"broken", "Code", "Switches between the bug and its cure."}, chain.mistake != Mistake::none)
      .done();
}

template <> Fields fields(Part& part) {
  return Table(part)
      .add(&Part::from, required({"from", "From", "One end, at rest.", "m"}))
      .add(&Part::to, required({"to", "To", "The other end, at rest.", "m"}))
      .add(&Part::radius, {"radius", "Radius", "Half the thickness.", "m", positive, {{0.01, 0.5}}})
      .done();
}

template <> Fields fields(Stages& stages) {
  return Table(stages)
      .add(&Stages::probe, {"probe", "Probe the ground", "Finds the ground's height under each foot. Without it the feet walk on a flat floor."})
      .add(&Stages::pelvis, {"pelvis", "Lower the pelvis", "Drops the body until the lowest foot is in reach."})
      .add(&Stages::solve, {"solve", "Solve the legs", "Bends each leg to its probed target."})
      .add(&Stages::align, {"align", "Align the feet", "Tilts each foot to the slope under it."})
      .add(&Stages::ease, {"ease", "Ease the changes", "Lifts a foot in good time over a step, and fades a body's IK round each plant, where they would snap."})
      .done();
}

template <> Fields fields(Foot& foot) {
  return Table(foot)
      .add(&Foot::at, required({"at", "At", "Where the foot is."}))
      .add(&Foot::lifted_from, {"lifted_from", "Lifted from", "Where a foot in the air last stood."})
      .done();
}

template <> Fields fields(Gait& gait) {
  return Table(gait)
      .add(&Gait::time, {"time", "Time", "When the state was taken.", "s", seconds})
      .add(&Gait::at, required({"at", "At", "Where the body is, and its heading."}))
      .add(&Gait::speed, {"speed", "Speed", "How fast it is going.", "m/s", {0, 1000}})
      .add(&Gait::feet, at_most(max_chains, {"feet", "Feet", "One a leg."}))
      .done();
}

template <> Fields fields(Body& body) {
  return Table(body)
      .add(&Body::name, required({"name", "Name", "What its legs call this body."}))
      .add(&Body::center, {"center", "Centre", "The point that it turns about, at rest.", "m"})
      .add(&Body::goal, required({"goal", "Goal", "Where it walks to."}))
      .add(&Body::speed, {"speed", "Speed", "Its top speed.", "m/s", {0, 1000}, {{0, 2}}})
      .add(&Body::turn_rate, {"turn_rate", "Turn rate", "How fast it turns toward the goal.", "°/s", {0, 10'000}, {{10, 360}}})
      .add(&Body::period, {"period", "Step cycle", "The time from one step of a foot to its next.", "s", {0.01, 600}, {{0.25, 2}}})
      .add(&Body::duty, {"duty", "Planted share", "The share of each cycle that a foot stays on the ground.", "", {0.05, 0.95}, {{0.3, 0.9}}})
      .add(&Body::lift, {"lift", "Foot lift", "How high a foot rises.", "m", {0, 1e9}, {{0, 0.5}}})
      .add(&Body::swing_weight, {"swing_weight", "Weight in the air", "The IK weight of a lifted foot. The rest is the flat-floor animation.", "", share, share})
      .add(&Body::stages, {"stages", "Stages", "The steps of foot placement."})
      .add(&Body::parts, at_most(1000, {"parts", "Parts", "Capsules that show the body."}))
      .add(&Body::start, {"start", "Starting state", "A drag leaves the body's state here."})
      .done();
}

template <> Fields fields(Obstacle& obstacle) {
  return Table(obstacle)
      .add(&Obstacle::center, required({"center", "Centre", "The middle of the sphere.", "m"}))
      .add(&Obstacle::radius, {"radius", "Radius", "dls and pseudoinverse chains keep their bones this far from the centre.", "m", positive, {{0.05, 1.5}}})
      .add(&Obstacle::weight, {"weight", "Weight", "The share of the way out that a bone is steered in one step.", "", share, share})
      .done();
}

template <> Fields fields(Prop& prop) {
  return Table(prop)
      .add(&Prop::name, required({"name", "Name", "What targets call this prop."}))
      .add(&Prop::joint, {"joint", "Joint", "The rig joint that carries it, as IK leaves that joint."})
      .add(&Prop::at, required({"at", "At", "Where it is: in the world, or from its joint with the rig at rest."}))
      .add(&Prop::rotation, {"rotation", "Rotation", "An axis, whose length is the angle.", "°", two_laps})
      .add(&Prop::parts, at_most(1000, {"parts", "Parts", "Capsules that show it."}))
      .done();
}

template <> Fields fields(Steps& steps) {
  return Table(steps)
      .add(&Steps::rise, {"rise", "Rise", "The height of one step. Below 0 the steps go down.", "m", {}, {{-0.4, 0.4}}})
      .add(&Steps::tread, {"tread", "Tread", "The depth of one step.", "m", positive, {{0.05, 2}}})
      .add(&Steps::count, {"count", "Steps", "How many there are.", "", {1, 1000}, {{1, 30}}})
      .add(&Steps::along, {"along", "Along", "The way that they lead. The nearer of X and Z is taken."}, false)
      .done();
}

template <> Fields fields(Ground& ground) {
  const bool grid = !ground.heights.empty();
  return Table(ground)
      .add(&Ground::points, at_most(10'000, {"points", "Ground points", "Points of x and height, the same for every z.", "m"}), !grid && !ground.steps)
      .add(&Ground::origin, {"origin", "Origin", "The x and z of the first height, or of the first step's foot.", "m"}, grid || ground.steps)
      .add(&Ground::steps, {"steps", "Steps", "A flight of stairs."}, ground.steps.has_value())
      .add(&Ground::spacing, {"spacing", "Spacing", "Between heights, in x and in z.", "m", positive, {{0.01, 2}}, logarithmic}, grid)
      .add(&Ground::heights, at_most(10'000, {"heights", "Heights", "A row for each z, with a height for each x.", "m"}), false)
      .done();
}

template <> Fields fields(Stiffness& stiffness) {
  return Table(stiffness)
      .add(&Stiffness::joint, required({"joint", "Joint", "A joint from the pelvis up to a limb."}))
      .add(&Stiffness::value, required({"value", "Stiffness", "How much it resists a limb that pulls the body. At 1 it does not move.", "", share, share}))
      .done();
}

template <> Fields fields(RigUse& rig) {
  return Table(rig)
      .add(&RigUse::file, required({"file", "File", "A .glb, .gltf, .vrm, .fbx, .bvh or .urdf file."}))
      .add(&RigUse::clip, {"clip", "Clip", "The animation that gives the input pose."})
      .add(&RigUse::clip_file, {"clip_file", "Clip file", "Another file to take clips from. Joints are matched by name."}, false)
      .add(&RigUse::facing, {"facing", "Facing", "The way that the character faces at rest. Set up finds it."}, false)
      .add(&RigUse::hidden, at_most(10'000, {"hidden", "Hidden meshes", "By the names of their nodes."}), false)
      .add(&RigUse::scale, {"scale", "Unit scale", "Metres per unit of the file: 0.01 for centimetres.", "", {1e-6, 1e6}, {{0.001, 100}}, logarithmic})
      .add(&RigUse::travel, {"travel", "Travel over the ground", "A clip that walks on the spot moves at the speed of its planted feet, which are then held still."})
      .add(&RigUse::max_tilt, {"max_tilt", "Maximum foot tilt", "A planted foot tilts with the ground up to this angle.", "°", {0, 80}, {{0, 60}}})
      .add(&RigUse::stages, {"stages", "Stages", "The steps of foot placement."})
      .add(&RigUse::stiffness, at_most(max_joints, {"stiffness", "Stiffness", "Of the joints that a limb with a free root pulls along."}))
      .done();
}

template <> Fields fields(Echo& echo) {
  return Table(echo)
      .add(&Echo::trail, {"trail", "Tip trail", "Draws where each tip has been for this long.", "s", {0, 10}, {{0, 4}}})
      .add(&Echo::ghosts, {"ghosts", "Onion skins", "Draws this many earlier poses.", "", {0, 32}, {{0, 12}}})
      .add(&Echo::ghost_gap, {"ghost_gap", "Skin spacing", "The time between onion skins.", "s", {0.001, 600}, {{0.02, 1}}}, echo.ghosts > 0)
      .done();
}

template <> Fields fields(base::Keyframe<Value>& key) {
  return Table(key)
      .add(&base::Keyframe<Value>::time, required({"time", "Time", "When the field has this value.", "s", seconds}))
      .add(&base::Keyframe<Value>::value, required({"value", "Value", "As the field itself is written."}))
      .add(&base::Keyframe<Value>::ease, ease)
      .done();
}

template <> Fields fields(FieldTrack& track) {
  return Table(track)
      .add(&FieldTrack::field, required({"field", "Field", "The path of what changes."}))
      .add(&FieldTrack::keys, required(at_most(max_keys, {"keys", "Keys", "In order of time."})))
      .done();
}

template <> Fields fields(Pointer& pointer) {
  return Table(pointer)
      .add(&Pointer::at, {"at", "At", "The point of the world that it is over.", "m"})
      .add(&Pointer::on, {"on", "On", "The path of a field. The pointer is then on its control, or on its target or pole."})
      .add(&Pointer::down, {"down", "Down", "Its button is pressed."})
      .done();
}

template <> Fields fields(base::Keyframe<Pointer>& key) {
  return Table(key)
      .add(&base::Keyframe<Pointer>::time, required({"time", "Time", "When the pointer is there.", "s", seconds}))
      .flatten(&base::Keyframe<Pointer>::value)
      .add(&base::Keyframe<Pointer>::ease, ease)
      .done();
}

template <> Fields fields(World& world) {
  return Table(world)
      .add(&World::duration, {"duration", "Duration", "The length of the timeline.", "s", {0.001, 600}, {{1, 30}}})
      .add(&World::rate, {"rate", "Solve rate", "Solves per second. At a lower rate the target moves further between solves.", "Hz", {0.001, 1000}, {{10, 240}}})
      .add(&World::rig, {"rig", "Rig", "A character's or a robot's file."})
      .add(&World::chains, required(at_most(max_chains, {"chains", "Chains", "What is solved."})))
      .add(&World::bodies, at_most(1000, {"bodies", "Bodies", "Things that walk."}))
      .add(&World::obstacles, at_most(1000, {"obstacles", "Obstacles", "Spheres that dls and pseudoinverse chains avoid."}))
      .add(&World::props, at_most(1000, {"props", "Props", "Things for hands to hold."}))
      .add(&World::ground, {"ground", "Ground", "What bodies and planted feet walk on."})
      .flatten(&World::echo)
      .add(&World::tracks, at_most(1000, {"tracks", "Tracks", "Fields that change along the timeline."}))
      .done();
}

template <> Fields fields(Camera& camera) {
  return Table(camera)
      .add(&Camera::center, {"center", "Centre", "The point in the middle of the picture.", "m", {-1e13, 1e13}})
      .add(&Camera::span, {"span", "Span", "The width and height that always fit. Without it, the scene is framed to fit.", "m", {1e-9, 1e13}})
      .add(&Camera::yaw, {"yaw", "Yaw", "The camera's turn about the vertical.", "°", two_laps, half_laps})
      .add(&Camera::pitch, {"pitch", "Pitch", "How far above the horizon the camera stands.", "°", {-90, 90}, {{-90, 90}}})
      .add(&Camera::follow, {"follow", "Follow a joint", "The camera keeps this joint in the middle of the picture."})
      .done();
}

template <> Fields fields(Stepping& step) {
  return Table(step)
      .add(&Stepping::chain, required({"chain", "Chain", "The chain whose solve is shown."}))
      .add(&Stepping::index, {"index", "Move", "How many joint moves have been made.", "", {0, 1e9}})
      .done();
}

template <> Fields fields(View& view) {
  return Table(view)
      .add(&View::camera, {"camera", "Camera", "Without one, the scene is framed to fit."})
      .add(&View::time, {"time", "Time", "The place on the timeline.", "s", seconds})
      .add(&View::paused, {"paused", "Paused", "Stops the timeline."})
      .add(&View::step, {"step", "Step", "Shows one move inside a solve."})
      .done();
}

template <> Fields fields(Show& show) {
  return Table(show)
      .add(&Show::reach, {"reach", "Reach circles", "The tip can be anywhere between the outer circle and the inner one."})
      .add(&Show::orbits, {"orbits", "Orbits", "The paths that targets travel."})
      .add(&Show::geometry, {"geometry", "Triangle and angles", "The triangle that the law of cosines solves and, in 3D, the elbow's circle and the pole's plane."})
      .add(&Show::before, {"before", "Pose before solving", "Where the solver started on this frame."})
      .add(&Show::other_solution, {"other_solution", "Other solution", "The mirror-image pose that also puts two bones on the target."})
      .add(&Show::solutions, {"solutions", "Every solution", "A ghost for each distinct pose that meets the goals. Click one to take it. With freedom to spare, the ghosts show the self-motion."})
      .add(&Show::loupe, {"loupe", "Loupe on the tip", "The target, magnified, with the tolerance as a ring and the tip's place after each iteration."})
      .add(&Show::iterations, {"iterations", "Pose after each iteration", "How an iterative solver closes in on its target."})
      .add(&Show::blend, {"blend", "Both poses of a blend", "The input pose, the solved pose, and the tip's way from one to the other."})
      .add(&Show::input, {"input", "Input pose", "A ghost of the pose without IK, whenever the weight is below 1."})
      .add(&Show::angles, {"angles", "Joint angles", "Each hinge's or slide's value, or else each bone's turn from the one before."})
      .add(&Show::limits, {"limits", "Joint limits", "Hinge arcs and cones, highlighted when they bind."})
      .add(&Show::frames, {"frames", "Joint frames", "Each bone's own axes: x along the bone, and y and z square to it. A robot has the frames of its table or file."})
      .add(&Show::jacobian, {"jacobian", "Jacobian", "How the tip moves as each joint does: as arrows, as numbers, and as singular values."})
      .add(&Show::matrix, {"matrix", "Jacobian as numbers", "The card with J and its singular values."}, show.jacobian)
      .add(&Show::ellipse, {"ellipse", "Manipulability ellipse", "Every way that the tip can move for the same effort of the joints."})
      .add(&Show::gain, {"gain", "Gain of each singular value", "How far DLS turns for an error along each direction, beside the pseudoinverse."}, show.jacobian)
      .add(&Show::null_space, {"null_space", "Null space", "A motion of the joints that leaves the tip where it is."})
      .add(&Show::landscape, {"landscape", "Error landscape", "For two joints in a plane: the error at every pair of angles, and the solver's path."})
      .add(&Show::multiples, {"multiples", "A panel for each chain", "Small multiples: chains that stand in one place no longer hide one another."})
      .add(&Show::explanation, {"explanation", "Explanation of a move", "The stepper's card, and the headings of a strip."})
      .add(&Show::joint_numbers, {"joint_numbers", "Joint numbers", "In the stepper and in a strip."})
      .add(&Show::probes, {"probes", "Ground probes", "Where a walker looks for the ground under each foot, in the front view."})
      .add(&Show::from_one, {"from_one", "Count joints from 1", "In pictures, sliders and messages, as textbooks and Lua do. Fields and output still count from 0."})
      .add(&Show::targets, {"targets", "Targets", "Green balls, or red wireframes when out of reach."})
      .add(&Show::poles, {"poles", "Poles", "The diamonds that chains bend toward."})
      .add(&Show::titles, {"titles", "Titles", "Each chain's name and result."})
      .add(&Show::notes, {"notes", "Notes", "Captions, labels and measurements."})
      .add(&Show::pointer, {"pointer", "Pointer of a take", "Where you pointed and clicked while recording."})
      .add(&Show::readouts, {"readouts", "Keyed sliders", "A setting that has keys is shown in the picture while it changes."})
      .add(&Show::grid, {"grid", "Grid", "Lines at round distances."})
      .add(&Show::plots, {"plots", "Plots", "The strip of plots under the scene."})
      .add(&Show::about, {"about", "Description", "The scene's own line at the top of this panel."})
      .add(&Show::mesh, {"mesh", "Mesh", "A rig's skin."})
      .add(&Show::xray, {"xray", "X-ray", "Makes the skin see-through."})
      .add(&Show::skeleton, {"skeleton", "Skeleton", "A rig's bones."})
      .done();
}

template <> Fields fields(Note& note) {
  const bool pinned = note.type != NoteType::caption;
  const bool on_chain = pinned && !note.chain.empty();
  const bool on_joint = measures(note) || note.on == NotePlace::joint || note.on == NotePlace::bone;
  const bool is_angle = note.type == NoteType::angle;
  return Table(note)
      .add(&Note::type, {"type", "Type", "A caption stands under the picture. A label, a callout or a numbered marker names a place. An angle or a length is measured live. An arrow points, and a guide is a dashed line."})
      .add(&Note::text, {"text", "Text", "{arm.error} and the like are replaced by live values. $\\beta$ is a formula, and **this** is bold."})
      .add(&Note::chain, {"chain", "Chain", "The chain that the note is pinned to. With none it stands at a point."}, pinned)
      .add(&Note::on, {"on", "On", "The part of the chain that the note is pinned to."}, on_chain && !measures(note))
      .add(&Note::joint, {"joint", "Joint", "Counted from 0 at the root. A bone has the number of its first joint.", "", joint_index}, on_chain && on_joint)
      .add(&Note::to, {"to", "To joint", "The other end.", "", joint_index}, spans_joints(note))
      .add(&Note::at, {"at", "Point", "Where a note with no chain stands.", "m"}, pinned && !on_chain)
      .add(&Note::vector, {"vector", "Direction", "From the start of an arrow or a guide to its other end, in place of a joint.", "m"}, is_line(note))
      .add(&Note::angle, {"angle", "Angle", "exterior is the turn from straight on, interior lies between the two bones, and from-axis is measured from a fixed direction."}, is_angle)
      .add(&Note::axis, {"axis", "Axis", "The direction that the angle is measured from."}, is_angle && note.angle == AngleKind::from_axis)
      .add(&Note::shows, {"shows", "Shows", "The text as a symbol, the measured value, or both."}, measures(note))
      .add(&Note::offset, {"offset", "Placed by hand", "From the place to the middle of the text, right and down. Without it the text avoids other text.", "", {-1e4, 1e4}}, pinned)
      .add(&Note::color, {"color", "Colour", "As #rrggbb. Left empty, the style decides."})
      .add(&Note::from, {"from", "From", "When the note fades in.", "s", seconds})
      .add(&Note::until, {"until", "Until", "When it has faded out.", "s", seconds})
      .done();
}

template <> Fields fields(MapOverlay& map) {
  return Table(map)
      .add(&MapOverlay::chain, required({"chain", "Chain", "The chain that is solved for a target at each point."}))
      .add(&MapOverlay::value, {"value", "Colour by", "The iterations that a cold start needs, the error that it leaves, or the share of all orientations that the tip can have there."})
      .add(&MapOverlay::offset, {"offset", "Move the slice", "Toward the viewer.", "m", {}, {{-1, 1}}})
      .done();
}

template <> Fields fields(Variable& variable) {
  return Table(variable)
      .add(&Variable::field, required({"field", "Field", "The path of what is varied."}))
      .add(&Variable::values, required(at_most(max_panels, {"values", "Values", "What it is set to, by turns."})))
      .done();
}

template <> Fields fields(Sweep& sweep) {
  return Table(sweep)
      .flatten(&Sweep::variable)
      .add(&Sweep::as, {"as", "Show as", "Side by side, on top of one another, or as a chart of the whole timeline."})
      .add(&Sweep::measure, {"measure", "Chart of", "The share of frames reached, the worst error or the mean iterations. Frames out of reach are left out."}, sweep.as == SweepAs::chart)
      .add(&Sweep::curves, {"curves", "Curves", "A second field. The chart has a curve for each of its values."}, sweep.as == SweepAs::chart)
      .done();
}

template <> Fields fields(Figure& figure) {
  return Table(figure)
      .add(&Figure::width, {"width", "Width", "In pixels. Lines and text scale to match.", "px", {1, max_image_side}})
      .add(&Figure::height, {"height", "Height", "In pixels. Lines and text scale to match.", "px", {1, max_image_side}})
      .add(&Figure::theme, {"theme", "Theme", "Light suits print. With auto, an SVG follows its reader's setting, and other formats are light."})
      .add(&Figure::transparent, {"transparent", "Transparent", "Leaves out the background."})
      .add(&Figure::ui, {"ui", "With the panels", "The whole window, not the scene alone."})
      .add(&Figure::panel, {"panel", "Panel", "The tab that is open in the picture."}, figure.ui)
      .add(&Figure::fps, {"fps", "Frame rate", "Pictures per second of a recording.", "fps", {0.1, 1000}, {{5, 60}}})
      .add(&Figure::content, {"content", "Content", "The scene, its plots, a strip of solver steps side by side, or those steps as a recording."})
      .add(&Figure::stride, {"stride", "Step by", "How much of the solve lies between two pictures."}, figure.content == Content::strip || figure.content == Content::steps)
      .add(&Figure::chain, {"chain", "Chain", "The chain that plots and steps are about."}, figure.content != Content::scene)
      .add(&Figure::plots, at_most(5, {"plots", "Plots", "Which plots to draw. With none, those that have something to show."}), figure.content == Content::plots || figure.content == Content::scene_and_plots)
      .add(&Figure::print_width, {"print_width", "Print width", "The figure's width on paper. All its text then has the style's size in points.", "mm", {10, 2000}, {{40, 200}}}, !figure.ui)
      .add(&Figure::start, {"start", "Record from", "Where on the timeline a recording begins.", "s", seconds}, figure.start > 0)
      .add(&Figure::duration, {"duration", "Record for", "How long a recording lasts, if not to the end of the timeline.", "s", {0.001, 600}}, figure.duration.has_value())
      .done();
}

template <> Fields fields(Strip& strip) {
  return Table(strip)
      .add(&Strip::moves, at_most(max_panels, {"moves", "Moves", "How many moves have been made in each panel. With none, there is a panel for each stride.", "", {0, 1e9}}))
      .add(&Strip::numbering, {"numbering", "Numbering", "Marks the panels 1, 2, 3 or (a), (b), (c)."})
      .add(&Strip::captions, at_most(max_panels, {"captions", "Captions", "One for each panel, in place of its heading."}))
      .add(&Strip::columns, {"columns", "Columns", "Panels in a row. With 0, as many as make the chain largest.", "", {0, max_panels}, {{0, 8}}})
      .done();
}

template <> Fields fields(Palette& palette) {
  static constexpr Info roles[role_count]{
      {"background", "Background", "Behind the scene."},
      {"text", "Text", "Labels, captions and arrows."},
      {"muted", "Muted", "Lesser text, the pole and the reach circle."},
      {"accent", "Accent", "Angles, lengths and the stepper's constructions."},
      {"target", "Target", "A target in reach, and its path."},
      {"miss", "Miss", "A target out of reach."},
      {"warning", "Warning", "A limit that binds, or a solve that ran out of iterations."},
      {"solid", "Solid", "Anchors, bodies and the ground."},
      {"grid", "Grid", "It is drawn faintly."},
      {"panel", "Panel", "Behind plots and cards."},
      {"rule", "Rule", "The lines of plots and round panels."},
      {"two_bone", "Two-bone", "A chain with no colour of its own takes its solver's."},
      {"fabrik", "FABRIK"}, {"ccd", "CCD"}, {"transpose", "Transpose"}, {"dls", "DLS"}, {"robust", "Robust"},
      {"look_at", "Look-at"}, {"pseudoinverse", "Pseudoinverse"}, {"script", "Script"},
      {"column1", "Column 1", "The columns of a Jacobian take these by turns."},
      {"column2", "Column 2"}, {"column3", "Column 3"}, {"column4", "Column 4"}, {"column5", "Column 5"}, {"column6", "Column 6"},
      {"x_axis", "X axis"}, {"y_axis", "Y axis"}, {"z_axis", "Z axis"}};
  Fields rows;
  for (std::size_t i = 0; i < role_count; ++i) rows.push_back({roles[i], &palette.colors[i], palette.colors[i].empty()});
  return rows;
}

template <> Fields fields(Style& style) {
  return Table(style)
      .add(&Style::light, {"light", "Light", "Each role's colour in the light theme, as #rrggbb."})
      .add(&Style::dark, {"dark", "Dark", "Each role's colour in the dark theme, as #rrggbb."})
      .add(&Style::font, {"font", "Font", "A .ttf or .otf file."})
      .add(&Style::text_size, {"text_size", "Text size", "In points. The usual size is 13, or 8 with a print width.", "pt", {1, 100}, {{6, 26}}})
      .add(&Style::line_width, {"line_width", "Line width", "Multiplies the width of lines and bones.", "×", {0.1, 10}, {{0.4, 2.5}}})
      .add(&Style::patterns, {"patterns", "Patterns", "Chains differ by the pattern of their bones, and not by colour alone."})
      .done();
}

template <> Fields fields(Condition& condition) {
  return Table(condition)
      .add(&Condition::value, required({"value", "Value", "A live value such as arm.miss, or the path of a number or a switch."}))
      .add(&Condition::min, {"min", "Min", "The least that it may be."})
      .add(&Condition::max, {"max", "Max", "The most that it may be."})
      .done();
}

template <> Fields fields(Exercise& exercise) {
  return Table(exercise)
      .add(&Exercise::ask, required({"ask", "Ask", "What the student is to do or answer."}))
      .add(&Exercise::until, at_most(100, {"until", "Until", "A state to bring about."}))
      .add(&Exercise::keep, at_most(100, {"keep", "Keep", "Fields that must stay as the page set them."}))
      .add(&Exercise::number, {"number", "Number", "The right answer."})
      .add(&Exercise::measure, {"measure", "Measure", "A live value that is the right answer."})
      .add(&Exercise::within, {"within", "Within", "How far off a number may be.", "", {0, 1e9}})
      .add(&Exercise::choices, at_most(12, {"choices", "Choices", "The answers to choose from."}))
      .add(&Exercise::answer, {"answer", "Answer", "The right choice, counted from 1.", "", {0, 12}})
      .add(&Exercise::grade, {"grade", "Grade", "A chain whose script must pass every case."})
      .add(&Exercise::hint, {"hint", "Hint", "Shown on request."})
      .add(&Exercise::explanation, {"explanation", "Explanation", "Shown once it is done."})
      .add(&Exercise::id, {"id", "Id", "What a student's tick is kept under. By default it is the question."})
      .add(&Exercise::withheld, {"withheld", "Withheld", "In an image: the kind of answer that has been left out."})
      .done();
}

template <> Fields fields(Page& page) {
  return Table(page)
      .add(&Page::title, {"title", "Title", "The page's heading."})
      .add(&Page::text, required({"text", "Text", "What the page says."}))
      .add(&Page::task, {"try", "Try", "Something for the student to do."})
      .add(&Page::set, {"set", "Set", "Fields that this page changes."})
      .add(&Page::controls, at_most(100, {"controls", "Controls", "Fields that this page offers."}))
      .add(&Page::moves, {"moves", "Moves", "How many solver moves Next steps through before it turns the page.", "", {0, 10'000}})
      .add(&Page::exercise, {"exercise", "Exercise", "Something to do or answer, which ticks itself off."})
      .add(&Page::speaker_notes, {"speaker_notes", "Speaker notes", "For whoever presents. Presenter mode hides them."})
      .done();
}

template <> Fields fields(Lesson& lesson) {
  return Table(lesson)
      .add(&Lesson::pages, required(at_most(max_pages, {"pages", "Pages", "In order."})))
      .add(&Lesson::next, {"next", "Next", "The lesson that follows: a built-in name, or a file beside this one."})
      .add(&Lesson::part, {"part", "Part", "The part of a course that the lesson belongs to."})
      .add(&Lesson::id, {"id", "Id", "What a student's progress is kept under. By default it is the title."})
      .add(&Lesson::page, {"page", "Page", "The page that is open, from 1.", "", {0, max_pages}})
      .add(&Lesson::replaced, {"replaced", "Replaced", "The base, in a file that the first release saved."})
      .done();
}

template <> Fields fields(Scene& scene) {
  return Table(scene)
      .add(&Scene::version, required({"version", "Version", "Of the file format.", "", {1, format_version}}))
      .add(&Scene::title, {"title", "Title", "The scene's name in menus."})
      .add(&Scene::about, {"about", "About", "One sentence on what it shows."})
      .add(&Scene::maths, {"maths", "Dollar signs hold maths", "Every pair of dollar signs holds a formula. Write \\$ for a dollar sign."})
      .flatten(&Scene::world)
      .flatten(&Scene::view)
      .add(&Scene::up, {"up", "Up", "The axis that the camera and the grid take as up. No number changes."})
      .add(&Scene::show, {"show", "Show", "Switches for the overlays."})
      .add(&Scene::notes, at_most(1000, {"notes", "Notes", "Captions, labels and measurements."}))
      .add(&Scene::map, {"map", "Iteration map", "Colours each point by how hard it is for the chain to reach from its input pose."})
      .add(&Scene::sweep, {"sweep", "Sweep", "One field at several values."})
      .add(&Scene::pointer, at_most(max_keys, {"pointer", "Pointer", "Its path and its clicks in a take."}))
      .add(&Scene::figure, {"figure", "Figure", "How the scene is captured."})
      .add(&Scene::strip, {"strip", "Strip", "The panels of a strip of moves."})
      .add(&Scene::style, {"style", "Style", "Colours, font and sizes."})
      .add(&Scene::controls, at_most(100, {"controls", "Controls", "The fields that a web page offers. Without it, the usual few."}))
      .add(&Scene::lesson, {"lesson", "Lesson", "Pages of text."})
      .add(&Scene::checksum, {"checksum", "Checksum", "Tells a command that the file is still as it wrote it."})
      .done();
}
// clang-format on

Field field_of(Scene& scene) { return describe(scene, {"scene"}); }
Field field_of(Chain& chain) { return describe(chain, {"chain"}); }
Field field_of(Style& style) { return describe(style, {"style"}); }

}  // namespace scene
