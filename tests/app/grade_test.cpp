// iklab grade and iklab starter, and the other commands on a chain that a script solves.

#include <nlohmann/json.hpp>
#include <sstream>

#include "app/program.hpp"
#include "script/support.hpp"

namespace support {
namespace {

class Scripts : public ProgramTest {
 protected:
  void SetUp() override {
    os::write_file(scratch / "ccd.lua", solution("ccd"));
    os::write_file(
        scratch / "s.json",
        R"({"version": 1, "duration": 0.1, "chains": [{"name": "c", "solver": "script", "iterations": 30, )"
        R"("script": {"file": "ccd.lua", "as": "ccd"}, "joints": [[0, 0], [0, 1], [1, 1]], "target": [1, 0.5]}]})");
  }

  nlohmann::json solved(const Words& arguments) const {
    return nlohmann::json::parse(succeed(Words{"solve"} + arguments))["chains"][0];
  }
};

TEST_F(Scripts, GradePrintsALineAScriptInOrderWhateverIsBroken) {
  os::write_file(scratch / "loop.lua", "function iterate()\n  while true do print('x') end\nend");
  os::write_file(scratch / "Zoë's.lua", "\n\nfunction iterate(");
  os::write_file(scratch / "starter.lua", succeed({"starter", "ccd"}));
  const std::pair<std::string, std::string> scripts[]{{"loop.lua", "line 2"},
                                                      {"Zoë's.lua", "line 3"},
                                                      {"gone.lua", "gone.lua"},
                                                      {"s.json", ".lua"},
                                                      {"starter.lua", "no joint has moved"},
                                                      {"ccd.lua", ""}};
  Words arguments{"grade", "--as", "ccd"};
  for (const auto& script : scripts) arguments.push_back(script.first);
  std::istringstream lines(succeed(arguments));
  for (const auto& [file, message] : scripts) {
    nlohmann::json result;
    lines >> result;
    EXPECT_EQ(result["script"], file);
    if (file == "gone.lua" || file == "s.json") {
      EXPECT_TRUE(result["passed"].is_null());
      EXPECT_THAT(result["error"].get<std::string>(), testing::HasSubstr(message));
      continue;
    }
    EXPECT_EQ(result["passed"].get<std::size_t>() + result["failures"].size(), result["total"]);
    ASSERT_EQ(result["failures"].empty(), message.empty()) << file;
    if (message.empty()) continue;
    EXPECT_THAT(result["failures"][0]["message"].get<std::string>(), testing::HasSubstr(message));
    EXPECT_EQ(result["failures"][0]["open"],
              "iklab grade " + (file[0] == 'Z' ? R"('Zoë'\''s.lua')" : file) + " --as ccd --show 1");
  }
}

TEST_F(Scripts, GradeRefusesAWrongCommand) {
  expect_failure(2, "--as", {"grade", "ccd.lua"});
  expect_failure(2, "--as", {"grade", "ccd.lua", "--as", "robust"});
  expect_failure(2, "cases", {"grade", "ccd.lua", "--as", "ccd", "--show", "99"});
  expect_failure(2, "one script", {"grade", "ccd.lua", "ccd.lua", "--as", "ccd", "--show", "1"});
}

TEST_F(Scripts, SolvePrintsTheScriptsPointsAndLines) {
  EXPECT_EQ(solved({"ccd.lua"})["status"], "reached");
  os::write_file(scratch / "ccd.lua", "function iterate(p, _, target)\n  p[#p] = target\nend");
  const nlohmann::json chain = solved({"s.json", "--trace"});
  EXPECT_EQ(chain["status"], "stalled");
  EXPECT_EQ(chain["joints"][2], chain["target"]);
  EXPECT_EQ(chain["steps"][0]["line"], 2);
  EXPECT_THAT(chain["stopped"].get<std::string>(), testing::HasSubstr("the bone from p[2] to p[3]"));
}

TEST_F(Scripts, TuneExportAndBakeTakeAScript) {
  EXPECT_EQ(nlohmann::json::parse(succeed(
                {"tune", "s.json", "--chain", "c", "--max-error", "0.002", "--share", "1"}))["solver"],
            "script");
  expect_failure(1, "a Lua script solves it", {"export", "s.json", "--chain", "c", "--engine", "godot"});
  succeed({"bake", "s.json", "-o", "a.glb"});
}

TEST_F(Scripts, AnImageOpensWithItsScriptGone) {
  const nlohmann::json before = solved({"s.json"});
  for (const char* name : {"a.png", "a.svg"}) succeed({"render", "s.json", "-o", name, "--size", "64x64"});
  std::filesystem::remove(scratch / "ccd.lua");
  expect_failure(1, "ccd.lua", {"solve", "s.json"});
  for (const char* name : {"a.png", "a.svg"}) EXPECT_EQ(solved({name}), before);
}

}  // namespace
}  // namespace support
