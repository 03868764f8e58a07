#include <map>

#include "lesson/pages.hpp"
#include "scene/json.hpp"
#include "scene/xml.hpp"
#include "store/styles.hpp"
#include "support/failure.hpp"
#include "support/scenes.hpp"
#include "support/scratch.hpp"

namespace scene {
namespace {

using namespace play;
using namespace lesson;
using namespace store;

using support::built_in;
using support::scene_with;
using testing::HasSubstr;

const std::string stick = R"("joints": [[0, 0], [1, 0], [2, 0]], "target": [1, 1])";
const std::string version1 = IKLAB_SOURCE_DIR "/tests/scene/version1.json";
const std::string additions = IKLAB_SOURCE_DIR "/tests/scene/additions.json";
const std::string character = IKLAB_SOURCE_DIR "/tests/scene/character.json";

std::string refusal(const std::string& json, const std::vector<std::string>& overrides = {}) {
  try {
    read_scene(json, {}, overrides);
  } catch (const base::Error& error) {
    return error.what();
  }
  return "accepted";
}

std::string chain_refusal(const std::string& members) {
  return refusal(R"({"version": 1, "chains": [{)" + members + "}]}");
}

std::string repeated(const std::string& item, int count) {
  std::string list = item;
  for (int i = 1; i < count; ++i) list += ',' + item;
  return list;
}

/// The keys below `field`, by the key that holds them, and whether each is set anywhere.
void collect_keys(const Field& field, std::map<std::string, bool>& keys) {
  std::visit(Overloaded{[&](const Object& object) {
                          for (const Field& member : object.fields()) {
                            keys[std::string(member.info.key)] |= !member.at_default || member.info.required;
                            collect_keys(member, keys);
                          }
                        },
                        [&](const List& list) {
                          for (std::size_t i = 0; i < list.size; ++i) collect_keys(list.at(i), keys);
                        },
                        [&](const Optional& optional) {
                          if (optional.present) collect_keys(optional.open(), keys);
                        },
                        [](const auto&) {}},
             field.slot);
}

TEST(Reading, AChainNeedsOnlyJointsAndATarget) {
  const Scene scene = scene_with('{' + stick + "}, {" + stick + '}');
  const Tuning& tuning = scene.world.chains[0].tuning;
  EXPECT_EQ(std::tuple(scene.world.duration, scene.world.rate), std::tuple(8, 60));
  EXPECT_EQ(std::tuple(tuning.solver, tuning.bend, tuning.tolerance, tuning.iterations, tuning.weight,
                       tuning.warm_start),
            std::tuple(ik::Solver::fabrik, 1, 0.001, 10, 1, true));
  EXPECT_NE(scene.world.chains[0].name, scene.world.chains[1].name);
}

TEST(Reading, ASceneAsPeopleTypeItEqualsTheCleanOne) {
  const Scene typed = read_scene(
      "\xEF\xBB\xBF// mine\r\n{\"version\": 1.0, /* here */\r\n\"chains\": [{\"solver\": \"CCD\", "
      "\"iterations\": 1.2e1,"
      "\"pole\": null, \"limits\": null,\r\n" +
      stick + "}]}\r\n");
  EXPECT_EQ(typed, scene_with(R"({"solver": "ccd", "iterations": 12, )" + stick + '}'));
}

TEST(Reading, AMistakeIsNamedWithItsFieldAndItsCure) {
  const std::pair<std::string, std::string> cases[]{
      {R"("iteratons": 3)", R"(chains.0: unknown key "iteratons"; did you mean "iterations"?)"},
      {R"("solver": "fabric")",
       R"(chains.0.solver: unknown solver "fabric"; did you mean "fabrik"? Allowed: two-bone)"},
      {R"("iterations": "3")", R"(chains.0.iterations: expected a whole number, found "3")"},
      {R"("iterations": 2.5)", "expected a whole number"},
      {R"("weight": 1.5)", "chains.0.weight: 1.5 is out of range; the limits are 0 and 1"},
      {R"("bend": 0)", "chains.0.bend: must be 1 or -1"},
      {R"("pole": [1])", "chains.0.pole: expected [x, y] or [x, y, z]"},
      {R"("limits": [null])", "chains.0.limits: has 1 entries, but needs one for each of the 2 bones"},
      {R"("limits": [null, {"type": "cone", "min": 3}])", R"(chains.0.limits.1: unknown key "min")"},
      {R"("limits": [null, {"type": "hinge", "min": 30, "max": 3}])",
       "chains.0.limits.1.min: 30 is above max"},
      {R"("limits": [null, {"type": "hinge", "axis": [0, 0]}])", "axis: must not be zero"},
      {R"("root": "hip")", "the scene has no rig"},
      {R"("target": [0, 1])", R"(the key "target" stands twice)"},
  };
  for (const auto& [member, message] : cases)
    EXPECT_THAT(chain_refusal(stick + ',' += member), HasSubstr(message));
  EXPECT_THAT(chain_refusal(R"("joints": [[0, 0], [1, 0]])"), HasSubstr(R"(chains.0: "target" is missing)"));
  EXPECT_THAT(chain_refusal(R"("solver": "two-bone", "joints": [[0, 0], [1, 0]], "target": [0, 1])"),
              HasSubstr("two-bone needs 3 joints"));
  EXPECT_THAT(refusal("{\n\"version\": 1,\n\"chains\": [}"), HasSubstr("line 3"));
  EXPECT_THAT(refusal(R"({"chains": [], "future": 1, "version": 2})"), HasSubstr("version: 2 is newer"));
  EXPECT_THAT(refusal("{\n\"rate\": 1e999}"), HasSubstr("line 2"));
  EXPECT_THAT(refusal(std::string(R"({"version": 1, "chains": []})") + '\0'), HasSubstr("UTF-16"));
  EXPECT_THAT(refusal("[]"), HasSubstr("expected an object"));
}

TEST(Reading, ATargetHasOneMotion) {
  const auto with = [](const std::string& more, const std::vector<std::string>& overrides = {}) {
    return read_scene(R"({"version": 1, "chains": [{"joints": [[0, 0], [1, 0]], "target":
        {"orbit": {"center": [0, 0], "radius": 1, "period": 2})" +
                          more + "}}]}",
                      {}, overrides)
        .world.chains[0]
        .target;
  };
  EXPECT_TRUE(with(R"(, "keys": [], "same_as": "", "eight": null)").as<Orbit>());
  EXPECT_THAT(support::error_of([&] { with(R"(, "keys": [[0, 1, 1]])"); }),
              testing::HasSubstr("chains.0.target: has 2 motions"));
  EXPECT_TRUE(with("", {"chains.0.target.keys=[[0, 1, 1]]", "chains.0.target.orbit=null"}).as<Keys>());
}

TEST(Reading, EachLimitIsNamed) {
  EXPECT_THAT(refusal(std::string((16 << 20) + 1, ' ')), HasSubstr("limit of 16 MB"));
  EXPECT_THAT(refusal(std::string(65, '[')), HasSubstr("limit of 64"));
  EXPECT_THAT(refusal(R"({"version": 1, "chains": [)" + repeated("{}", 10'001) + "]}"),
              HasSubstr("limit of 10000"));
  EXPECT_THAT(chain_refusal(R"("target": [0, 1], "joints": [)" + repeated("[0,0]", 1001) + ']'),
              HasSubstr("limit of 1000"));
  EXPECT_EQ(chain_refusal(R"("target": [0, 1], "joints": [)" + repeated("[0,0]", 1000) + ']'), "accepted");
  EXPECT_THAT(chain_refusal(stick + R"(, "iterations": 10001)"), HasSubstr("10000"));
  EXPECT_THAT(refusal(R"({"version": 1, "chains": [], "duration": 601})"), HasSubstr("600"));
  EXPECT_THAT(refusal(R"({"version": 1, "chains": [], "rate": 1001})"), HasSubstr("1000"));
}

TEST(Reading, OverridesReachAnyField) {
  const Scene scene =
      built_in("demo", {"chains.1.iterations=3", "chains.arm.solver=DLS", "chains.0.target=[1, 2]",
                        "chains.0.target.1=0.5", "chains.1.target.orbit.radius=0.25", "chains.0.pole=null",
                        "title=12", "show.grid=false"});
  const auto& chains = scene.world.chains;
  EXPECT_EQ(chains[1].tuning.iterations, 3);
  EXPECT_EQ(chains[0].tuning.solver, ik::Solver::dls);
  EXPECT_EQ(chains[0].target, (Target{.held = Vec3(1, 0.5, 0)}));
  EXPECT_EQ(chains[1].target.as<Orbit>()->radius, 0.25);
  EXPECT_FALSE(chains[0].pole);
  EXPECT_EQ(scene.title, "12");
  EXPECT_FALSE(scene.show.grid);
  for (const char* wrong : {"chains.5.weight=1", "chains.0.wait=1", "rate", "rate=fast"})
    EXPECT_THROW(built_in("demo", {wrong}), BadOverride);
}

TEST(Reading, WhatIsWrittenReadsBackExactly) {
  std::vector<Scene> scenes{
      open_written(version1), open_written(additions), open_written(character),
      built_in("demo", {"chains.0.name=\"<\\u0001\\\"é%s\"", "rate=59.94005994005994"})};
  for (const BuiltIn& entry : built_ins()) scenes.push_back(open_written(entry.name));
  for (const Scene& scene : scenes) {
    Scene again = read_written(*scene_in_svg("<svg>" + svg_metadata(scene_text(scene, "x.json")) + "</svg>"));
    if (again.world.rig) again.world.rig->data = scene.world.rig->data;
    EXPECT_EQ(again, scene) << scene.title;
  }
}

TEST(Compatibility, TheKeptScenesUseEveryFieldAndTheManualNamesEach) {
  std::map<std::string, bool> keys;
  for (const auto& file : {version1, additions, character}) {
    Scene scene;
    read_json(field_of(scene), os::read_file(file, 1));
    collect_keys(field_of(scene), keys);
  }
  scene::Style grey = store::open_style("grey");
  grey.font = "a file, which tests/app/figures_test.cpp makes";
  collect_keys(field_of(grey), keys);
  const std::string manual = os::read_file(IKLAB_SOURCE_DIR "/docs/scene-format.md", 1) +
                             os::read_file(IKLAB_SOURCE_DIR "/docs/figures.md", 1);
  for (const auto& [key, used] : keys) {
    EXPECT_TRUE(used) << key;
    EXPECT_NE(manual.find('`' + key + '`'), std::string::npos) << key;
  }
}

TEST(Compatibility, TheVersion1SceneStillMeansTheSame) {
  const Frame frame = frame_of(open_scene(version1).world, 1.5);
  const auto tip = [&](std::size_t chain) { return frame.chains[chain].solved.joints.back(); };
  EXPECT_LT(glm::distance(tip(0), Vec3(1, 1, 0)), 1e-9);
  EXPECT_LT(glm::distance(tip(1), Vec3(5.5, 1, 0)), 0.002);
  EXPECT_LT(glm::distance(tip(2), Vec3(-1.25, 6.25, 0.1)), 0.001);
  EXPECT_LT(glm::distance(tip(3), Vec3(1.5, 6, 0)), 0.001);
  EXPECT_EQ(frame.chains[4].goal.target, frame.chains[1].goal.target);
  EXPECT_EQ(frame.chains[5].weight, 0);
  EXPECT_LT(glm::distance(tip(6), frame.chains[6].goal.target), 1e-9);
}

TEST(Files, ARigIsFoundFromTheSceneAndSavedRelativeToIt) {
  const support::Scratch scratch;
  std::filesystem::create_directories(scratch / "rigs");
  std::filesystem::create_directories(scratch / "elsewhere");
  os::write_file(scratch / "rigs/arm.bvh",
                 "HIERARCHY\nROOT a\n{\nOFFSET 0 0 0\nCHANNELS 3 Zrotation Xrotation Yrotation\nJOINT "
                 "b\n{\nOFFSET 100 0 0\n"
                 "CHANNELS 3 Zrotation Xrotation Yrotation\nEnd Site\n{\nOFFSET 1 0 "
                 "0\n}\n}\n}\nMOTION\nFrames: 2\nFrame Time: 1\n"
                 "0 0 0 0 0 0\n0 0 0 0 0 0\n");
  os::write_file(scratch / "scene.JSON", R"({"version": 1, "rig": {"file": "rigs/arm.bvh", "scale": 0.01},
      "chains": [{"root": "a", "tip": "b", "target": [0, 1]}]})");
  const std::string source = os::to_text(scratch / "scene.JSON");
  const Scene scene = open_scene(source);
  EXPECT_LT(frame_of(scene.world, 0).chains[0].result.error, 1e-6);
  EXPECT_THAT(scene_text(scene, scratch / "elsewhere/copy.json"), HasSubstr(R"("file": "../rigs/arm.bvh")"));

  const auto message = [&](const std::string& change) {
    return support::error_of([&] { built_in(source, {change}); });
  };
  EXPECT_THAT(message("chains.0.tip=bb"),
              testing::AllOf(HasSubstr("scene.JSON: chains.0.tip"), HasSubstr("\"b\"")));
  EXPECT_THAT(message("chains.0.tip=a"), HasSubstr("is the root itself"));
  EXPECT_THAT(message(R"(chains.0={"root": "b", "tip": "a", "target": [0, 1]})"),
              HasSubstr("is not below the root"));
  EXPECT_THAT(message("rig.file=gone.glb"), HasSubstr("gone.glb"));
}

TEST(Lessons, AnOverrideBelongsToTheOpenPageEvenAfterSaving) {
  const std::string json =
      R"({"version": 1, "chains": [{"name": "c", )" + stick +
      R"(}], "lesson": {"pages": [{"text": "a"}, {"text": "b", "set": {"chains.0.iterations": 2}}]}})";
  const std::string overrides[]{"lesson.page=2", "chains.0.weight=0.5"};
  const std::string saved = scene_text(read_written(json, {}, overrides), "x.json");
  EXPECT_EQ(read_scene(saved).world.chains[0].tuning.iterations, 2);
  EXPECT_EQ(read_scene(saved).world.chains[0].tuning.weight, 0.5);
  const std::string first[]{"lesson.page=1"};
  EXPECT_EQ(read_scene(saved, {}, first), read_scene(json));
}

TEST(Lessons, ABadPageIsRefusedOnOpening) {
  const auto with_page = [](const std::string& page) {
    return refusal(R"({"version": 1, "chains": [{)" + stick + R"(}], "lesson": {"pages": [{"text": "a"}, )" +
                   page + "]}}");
  };
  EXPECT_THAT(with_page(R"({"text": "b", "set": {"chains.0.wieght": 1}})"),
              HasSubstr("lesson.pages.1.set: chains.0.wieght"));
  EXPECT_THAT(with_page(R"({"text": "b", "controls": ["chains.3.weight"]})"),
              HasSubstr("lesson.pages.1: there is no entry 3"));
}

}  // namespace
}  // namespace scene
