// A script as a chain's solver.

#include <fmt/format.h>

#include "play/variations.hpp"
#include "scene/json.hpp"
#include "script/support.hpp"
#include "support/failure.hpp"
#include "support/scenes.hpp"
#include "support/scratch.hpp"

namespace support {
namespace {

using testing::HasSubstr;

std::string chain_with(const std::string& script, const std::string& more = "") {
  return R"({"name": "c", "solver": "script", "iterations": 50, "target": [1.5, 0.1], )" + more +
         R"("joints": [[0, 0], [0.2, 0.67], [0.76, 1.09], [1.46, 1.09]], "script": {)" + script + "}}";
}

std::string code_field(const std::string& code) { return R"("code": )" + scene::quote(code); }

play::ChainFrame first_frame(const scene::Scene& scene) {
  return play::frame_of(scene.world, 0, {.errors = true, .steps = 1000}).chains[0];
}

play::ChainFrame solved_by(const std::string& code, const std::string& more = "") {
  return first_frame(scene_with(chain_with(code_field(code), more)));
}

TEST(ScriptedChain, HasTheScriptsPointsAndAMoveForEachAssignment) {
  for (const char* more : {"", R"("limits": [{"type": "hinge", "min": -1, "max": 1}, null, null], )"}) {
    const play::ChainFrame state = solved_by(solution("fabrik"), more);
    EXPECT_EQ(state.result.status, ik::Status::reached) << more;
    EXPECT_LT(largest_move(state.shown.joints, state.result.script->points), 1e-9) << more;
    ASSERT_EQ(std::ssize(state.trace.steps), 8 * state.result.iterations);
    EXPECT_EQ(std::ssize(state.trace.errors), state.result.iterations + 1);
    EXPECT_EQ(script::code_line(solution("fabrik"), state.trace.steps[0].line), "p[#p] = target");
    EXPECT_EQ(state.trace.steps[0].joints.back(), state.goal.target);
  }
}

TEST(ScriptedChain, CheatingShowsAndNeverReaches) {
  const play::ChainFrame stretched = solved_by("function iterate(p, _, t) p[#p] = t end");
  EXPECT_EQ(stretched.shown.joints.back(), stretched.goal.target);
  EXPECT_EQ(stretched.result.status, ik::Status::stalled);
  EXPECT_THAT(stretched.result.breakdown, HasSubstr("p[3] to p[4] is stretched"));

  const play::ChainFrame carried =
      solved_by("function iterate(p, _, t) for i = 1, #p do p[i] = p[i] + (t - p[#p]) end end");
  EXPECT_GT(glm::length(carried.shown.joints[0]), 0.9);
  EXPECT_EQ(carried.result.status, ik::Status::stalled);
  EXPECT_THAT(carried.result.breakdown, HasSubstr("root"));

  const play::ChainFrame collapsed = solved_by("function iterate(p) for i = 2, #p do p[i] = p[1] end end");
  for (const ik::Quat& rotation : collapsed.solved.rotations) EXPECT_NEAR(glm::length(rotation), 1, 1e-9);
  EXPECT_THAT(solved_by("\nx = = 1").result.breakdown, HasSubstr("line 2"));
}

TEST(ScriptedChain, StartsWarmAndBlendsByWeight) {
  const std::string ccd = code_field(solution("ccd"));
  const auto second_frame = [&](const std::string& more) {
    return play::frame_of(scene_with(chain_with(ccd, more)).world, 0.02).chains[0];
  };
  EXPECT_EQ(second_frame("").result.iterations, 0);
  EXPECT_GT(second_frame(R"("warm_start": false, )").result.iterations, 1);

  const play::ChainFrame half = solved_by(solution("ccd"), R"("weight": 0.5, )");
  EXPECT_NEAR(glm::distance(half.shown.joints.back(), half.goal.target), 0.5, 0.1);
  const play::ChainFrame none = solved_by(solution("ccd"), R"("weight": 0, )");
  EXPECT_LT(largest_move(none.shown.joints, none.limb.rest), 1e-9);
}

TEST(ScriptedChain, ItsGhostIsTheTextbookAndARightScriptMatchesIt) {
  EXPECT_TRUE(play::variations_of(scene_with(chain_with(code_field(solution("ccd"))))).empty());
  for (const char* name : {"fabrik", "ccd", "transpose"}) {
    const scene::Scene scene =
        scene_with(chain_with(fmt::format(R"({}, "as": "{}")", code_field(solution(name)), name)));
    const play::ChainFrame ghost = play::frame_of(*play::variations_of(scene).at(0).frame.world, 0).chains[0];
    EXPECT_FALSE(ghost.result.script);
    EXPECT_LT(largest_move(first_frame(scene).shown.joints, ghost.shown.joints), 1e-6) << name;
  }
}

TEST(ScriptedChain, PosesARig) {
  const scene::Scene scene =
      scene_with(R"({"name": "arm", "solver": "script", "root": "upperarm.r", "tip": "hand.r", )"
                 R"("target": {"ride": {"joint": "chest", "offset": [-0.2, 0, 0.3]}}, "script": {)" +
                     code_field(solution("two-bone")) + "}}",
                 R"("duration": 0.5, "rig": {"file": "builtin:character", "clip": "walk"}, )");
  for_each_frame(scene.world, [](const play::Frame& frame) {
    const play::ChainFrame& arm = frame.chains[0];
    EXPECT_EQ(arm.result.status, ik::Status::reached) << arm.result.breakdown;
    EXPECT_LT(largest_move(arm.shown.joints, arm.result.script->points), 1e-6);
  });
}

TEST(ScriptedChain, ATreeFallsBackAndSaysSo) {
  const play::ChainFrame state = first_frame(scene_with(
      chain_with(code_field(solution("ccd"))) +
      R"(, {"name": "branch", "attach": {"chain": "c", "joint": 1}, "joints": [[0.2, 0.67], [0.2, 1.2], [0, 1.6]], "target": [0, 1.4]})"));
  EXPECT_EQ(state.settings.solver, ik::Solver::robust);
  EXPECT_THAT(state.result.ignored, testing::Contains(testing::Field(&play::Ignored::field, "script")));
}

class ScriptFiles : public testing::Test {
 protected:
  scene::Scene naming(const std::string& file, const std::string& more = "") const {
    return store::read_written(fmt::format(R"({{"version": 1, {}"chains": [{}]}})", more,
                                           chain_with(R"("file": )" + scene::quote(file))),
                               scratch.path());
  }

  static const std::string& text_in(const scene::Scene& scene) {
    return scene.world.chains[0].tuning.script->text;
  }

  Scratch scratch;
};

TEST_F(ScriptFiles, AreReadAsEditorsSaveThem) {
  os::write_file(scratch / "Zoë Ng.LUA",
                 "\uFEFF-- caf\xE9\r\nfunction iterate()\r\n  error('here')\r\nend\r\n");
  EXPECT_EQ(first_frame(naming("Zoë Ng.LUA")).result.breakdown, "line 3: here");
  EXPECT_THAT(text_in(naming("starter:dls")), HasSubstr("Your part"));
}

TEST_F(ScriptFiles, OthersAreRefusedWithTheirPlace) {
  os::write_file(scratch / "notes.txt", "private");
  std::filesystem::create_symlink("notes.txt", scratch / "link.lua");
  std::filesystem::create_directory(scratch / "folder.lua");
  for (const char* file : {"notes.txt", "link.lua", "folder.lua", "gone.lua", "starter:none"})
    EXPECT_THAT(error_of([&] { naming(file); }),
                testing::AllOf(HasSubstr("chains.0.script.file"), HasSubstr(file)));
}

TEST_F(ScriptFiles, AreFoundAfterSavingElsewhereAndCarriedByImages) {
  std::filesystem::create_directory(scratch / "other");
  for (const char* name : {"a", "b", "c"})
    os::write_file(scratch / (name + std::string(".lua")), name + std::string(R"( = {["file"]: "a.lua"})"));
  const scene::Scene scene = naming(
      "a.lua",
      R"("lesson": {"pages": [{"text": "1"}, )"
      R"({"text": "2", "set": {"chains.0.script.file": "b.lua"}}, {"text": "3", "set": {"chains.0.script": {"file": "c.lua"}}}]}, )");
  const auto check = [&](const std::string& json) {
    for (int page = 1; page <= 3; ++page) {
      const std::string turn[]{fmt::format("lesson.page={}", page)};
      EXPECT_EQ(text_in(store::read_scene(json, scratch / "other", turn))[0], 'a' + page - 1);
    }
  };
  const std::string saved = store::scene_text(scene, scratch / "other/s.json");
  EXPECT_THAT(saved, HasSubstr("../b.lua"));
  check(saved);
  const std::string carried = store::scene_text(scene, scratch / "other/s.png");
  for (const char* name : {"a.lua", "b.lua", "c.lua"}) std::filesystem::remove(scratch / name);
  check(carried);
}

}  // namespace
}  // namespace support
