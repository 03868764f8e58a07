#include <nlohmann/json.hpp>
#include <thread>

#include "app/program.hpp"
#include "capture/compare.hpp"
#include "ik/math.hpp"
#include "image/png.hpp"

namespace support {
namespace {

using Json = nlohmann::json;
using testing::ElementsAre;
using testing::HasSubstr;

using Commands = ProgramTest;

ik::Vec3 point(const Json& json) {
  return {json[0].get<double>(), json[1].get<double>(), json[2].get<double>()};
}

class Render : public ProgramTest {
 protected:
  base::Image image(const std::string& name) const { return image::decode_png(read(name)); }

  base::Image render(const Words& arguments) const {
    succeed(Words{"render", "-o", "made.png"} + arguments);
    return image("made.png");
  }

  std::string probe(const std::string& name) const {
    return run({"ffprobe", "-v", "error", "-count_frames", "-show_entries",
                "stream=codec_name,width,height,nb_read_frames:format=duration", "-of", "csv=p=0",
                os::to_text(scratch / name)})
        .output;
  }
};

TEST_F(Commands, SolvePrintsALineAFrameWhoseRotationsGiveItsJoints) {
  os::write_file(scratch / "s.json", R"({"version": 1, "rate": 10, "chains": [
      {"name": "arm", "solver": "two-bone", "joints": [[0, 0], [3, 0], [7, 0]], "target": [5, 0], "pole": [0, 1]},
      {"name": "far", "joints": [[0, 0], [1, 0], [1, 1]], "target": [0, 0, 9], "weight": 0.5}]})");
  const std::string output = succeed({"solve", "s.json", "--frames", "010"});
  ASSERT_EQ(std::ranges::count(output, '\n'), 10);
  const Json frame = Json::parse(output.substr(output.rfind("{\"time\"")));
  EXPECT_EQ(frame["time"], 0.9);
  EXPECT_LT(glm::distance(point(frame["chains"][0]["joints"][1]), {1.8, 2.4, 0}), 1e-9);
  const Json& far = frame["chains"][1];
  EXPECT_EQ(far["status"], "too-far");
  EXPECT_NEAR(far["error"].get<double>(), 7, 1e-9);
  const auto turn = [&](int bone) {
    return ik::Quat(far["rotations"][bone][3].get<double>(), point(far["rotations"][bone]));
  };
  EXPECT_LT(glm::distance(turn(0) * ik::Vec3(1, 0, 0) + turn(0) * turn(1) * ik::Vec3(0, 1, 0),
                          point(far["joints"][2])),
            1e-12);
  EXPECT_FALSE(far.contains("steps"));
}

TEST_F(Commands, ATraceHasEveryErrorAndEveryMove) {
  const Json tail = Json::parse(succeed({"solve", "--trace", "--set", "chains.1.target=[4.2,1.7]", "--set",
                                         "chains.1.iterations=3"}))["chains"][1];
  EXPECT_EQ(tail["status"], "out-of-iterations");
  EXPECT_EQ(tail["errors"].size(), 4U);
  EXPECT_EQ(tail["errors"][3], tail["error"]);
  ASSERT_EQ(tail["steps"].size(), 30U);
  const Json& step = tail["steps"][11];
  EXPECT_EQ(Json::array({step["iteration"], step["pass"], step["joint"], step["joints"].size()}),
            Json::array({2, "tip-to-root", 3, 5}));
}

TEST_F(Commands, ARigsChainHasLocalRotationsAndInspectListsItsJoints) {
  const Json hand = Json::parse(succeed({"solve", "character"}))["chains"][0];
  EXPECT_TRUE(hand["local_rotations"].contains("upperarm.r") &&
              hand["local_rotations"].contains("forearm.r"));
  EXPECT_LT(glm::distance(point(hand["joints"][2]), point(hand["target"])), 1e-9);
  const Json rig = Json::parse(succeed({"inspect", "builtin:character", "--json"}));
  EXPECT_TRUE(rig["joints"][0]["parent"].is_null());
  EXPECT_EQ(rig["joints"][1]["parent"], rig["joints"][0]["name"]);
  EXPECT_EQ(rig["clips"][0], (Json{{"name", "walk"}, {"duration", 1}}));
}

TEST_F(Commands, SetupWritesASceneThatBakesButNeverOverItsOwnRig) {
  EXPECT_THAT(succeed({"setup", "builtin:character", "--clip", "walk", "-o", "walk.json"}),
              HasSubstr("left-leg: thigh.l to foot.l"));
  succeed({"bake", "walk.json", "-o", "hero.glb", "--name", "climb", "--set", "ground=[[0,0.2],[1,0.2]]"});
  EXPECT_EQ(Json::parse(succeed({"inspect", "hero.glb", "--json"}))["clips"].back()["name"], "climb");
  const auto ankle = [&](const std::string& scene) {
    return point(Json::parse(succeed({"solve", scene}))["chains"][0]["joints"][2]);
  };
  succeed({"setup", "hero.glb", "--clip", "climb", "-o", "again.json"});
  EXPECT_LT(glm::distance(ankle("again.json"), ankle("walk.json") + ik::Vec3(0, 0.2, 0)), 1e-4);
  const std::string before = read("hero.glb");
  expect_failure(1, "own rig", {"bake", "again.json", "-o", "./hero.glb"});
  expect_failure(1, "climb", {"setup", "hero.glb", "--clip", "clim", "-o", "again.json"});
  expect_failure(2, ".glb", {"bake", "again.json", "-o", "hero.fbx"});
  EXPECT_EQ(read("hero.glb"), before);
}

TEST_F(Commands, ScenesListsTheGalleryByName) {
  const std::string list = '\n' + succeed({"scenes"});
  for (const std::string name :
       {"demo", "compare", "double", "spider", "feet", "look-at", "obstacle", "character"})
    EXPECT_THAT(list, HasSubstr('\n' + name + ' '));
}

TEST_F(Commands, TuneAndExportPrintTheirAnswers) {
  const Words tune{"tune", "demo", "--chain", "tail", "--max-error", "0.01", "--set", "duration=1"};
  const Json advice = Json::parse(succeed(tune + Words{"--share", "0.9"}));
  EXPECT_GE(advice["share"], 0.9);
  EXPECT_GE(advice["iterations"], 1);
  EXPECT_GT(advice["tolerance"], 0);
  EXPECT_EQ(Json::parse(succeed({"tune", "double", "--chain", "right", "--max-error", "0.1", "--set",
                                 "duration=0.1"}))["apply_to"],
            "left");
  expect_failure(1, "out of reach on every frame", tune + Words{"--set", "chains.1.target=[40,0]"});
  EXPECT_THAT(succeed({"export", "demo", "--chain", "tail", "--engine", "Godot"}),
              HasSubstr("max_iterations = 10"));
  expect_failure(1, "did you mean \"tail\"", {"export", "demo", "--chain", "tale", "--engine", "ozz"});
}

TEST_F(Commands, AWrongCommandLineExits2AndAnythingElse1) {
  EXPECT_THAT(succeed({"--version"}), HasSubstr("iklab 1."));
  EXPECT_THAT(succeed({"--help"}), HasSubstr("render"));
  expect_failure(2, "--nonsense", {"solve", "--nonsense"});
  expect_failure(2, "--frames", {"solve", "--frames", "0"});
  expect_failure(2, "--time", {"render", "-o", "a.png", "--time", "nan"});
  expect_failure(2, "16384", {"render", "-o", "a.png", "--size", "16385x10"});
  expect_failure(2, "WxH", {"render", "-o", "a.png", "--size", "big"});
  expect_failure(2, ".png", {"render", "-o", "a.bmp"});
  expect_failure(2, "iterations", {"solve", "--set", "chains.0.iteration=2"});
  expect_failure(1, "\"spider\"", {"solve", "spidr"});
  expect_failure(1, "gone.json", {"solve", "gone.json"});
  expect_failure(1, "no display", {});
  os::write_file(scratch / "bad.json", R"({"version": 1, "chains": [{"joints": 3}]})");
  expect_failure(1, "bad.json: chains.0.joints", {"render", "bad.json", "-o", "a.png"});
  EXPECT_THAT(files(), ElementsAre("bad.json"));
}

TEST_F(Render, TheSameSceneGivesTheSameBytesAndAnImageIsItsOwnSource) {
  const Words flags{"--size",  "480x300", "--time", "1.3",
                    "--theme", "light",   "--set",  "chains.1.target=[4,1]"};
  for (const std::string format : {".png", ".SVG", ".pdf"}) {
    succeed(Words{"render", "-o", "a" + format} + flags);
    EXPECT_EQ(iklab(Words{"render", "-o", "b" + format} + flags, {"LC_ALL=de_DE.UTF-8"}).status, 0);
    succeed({"render", "a" + format, "-o", "c" + format});
    EXPECT_TRUE(read("a" + format) == read("b" + format)) << format;
    EXPECT_TRUE(read("a" + format) == read("c" + format)) << format;
  }
  os::write_file(scratch / "plain.png", image::encode_png(image("a.png"), ""));
  expect_failure(1, "holds no scene", {"solve", "plain.png"});
}

TEST_F(Render, APictureWithPanelsIsItsOwnSourceToo) {
  for (const std::string panel : {"solve", "tune"}) {
    succeed({"render", "-o", panel + ".png", "--ui", "--size", "640x400", "--set", "figure.panel=" + panel});
    succeed({"render", panel + ".png", "-o", panel + ".png", "--check"});
  }
  EXPECT_FALSE(capture::looks_same(image("solve.png"), image("tune.png")));
}

TEST_F(Render, CheckWritesNothingAndFindsAStaleFile) {
  for (const Words& output : {Words{"a.png"}, {"a.svg"}, {"a.gif", "--duration", "0.2"}}) {
    const Words command = Words{"render", "--size", "480x270", "-o"} + output;
    expect_failure(1, output[0], command + Words{"--check"});
    succeed(command);
    const std::string bytes = read(output[0]);
    succeed(command + Words{"--check"});
    expect_failure(1, "stale", command + Words{"--check", "--set", "chains.0.bend=-1"});
    EXPECT_TRUE(read(output[0]) == bytes);
  }
  EXPECT_THAT(files(), ElementsAre("a.gif", "a.png", "a.svg"));
}

TEST_F(Render, TheSvgMatchesThePng) {
  if (!installed("rsvg-convert")) GTEST_SKIP() << "rsvg-convert is not installed";
  // The largest difference in the mean green of any square of `side` pixels.
  const auto difference = [&](const Words& scene, int side) {
    const base::Image png = render(scene + Words{"--time", "1"});
    succeed(Words{"render", "-o", "a.svg", "--time", "1"} + scene);
    EXPECT_EQ(
        run({"rsvg-convert", "-o", os::to_text(scratch / "a.png"), os::to_text(scratch / "a.svg")}).status,
        0);
    const base::Image svg = image("a.png");
    std::vector<int> sums(png.rgba.size() / 4);
    for (int i = 0; i < png.width * png.height; ++i) {
      sums[i / png.width / side * png.width + i % png.width / side] +=
          png.rgba[4 * i + 1] - svg.rgba.at(4 * i + 1);
    }
    return std::max(std::ranges::max(sums), -std::ranges::min(sums)) / (side * side);
  };
  const Words wordless{"--set", "show.titles=false", "--set", "show.geometry=false",
                       "--set", "show.poles=false"};
  for (const char* scene : {"demo", "feet", "spider", "look-at"})
    EXPECT_LT(difference(Words{scene} + wordless, 2), 50) << scene;
  // rsvg kerns whatever the file says, which moves letters by a pixel or two.
  EXPECT_LT(difference({"demo", "--theme", "light", "--set", "map.chain=tail"}, 40), 8);
  EXPECT_LT(difference({"compare", "--step", "3"}, 40), 8);
}

TEST_F(Render, AlphaIsSolidUnlessTransparentAndThenHasNoDarkFringe) {
  for (const Words& flags : {Words{}, {"--ui"}}) {
    const base::Image solid = render(flags + Words{"--size", "640x380"});
    for (std::size_t i = 3; i < solid.rgba.size(); i += 4) ASSERT_EQ(solid.rgba[i], 255);
  }
  os::write_file(scratch / "s.json",
                 R"({"version": 1, "chains": [], "show": {"grid": false}, "notes": [{"text": "Fringe"}]})");
  const base::Image clear = render({"s.json", "--transparent"});
  int soft = 0;
  for (std::size_t i = 0; i < clear.rgba.size(); i += 4) {
    if (clear.rgba[i + 3] < 32 || clear.rgba[i + 3] == 255) continue;
    ++soft;
    ASSERT_NEAR(clear.rgba[i], 0xe6, 6);
  }
  EXPECT_GT(soft, 50);
  EXPECT_EQ(clear.rgba[3], 0);
}

TEST_F(Render, ALargePictureIsTheSmallOneScaled) {
  const base::Image small = render({"--size", "720x405", "--time", "1"});
  const base::Image large = render({"--size", "2880x1620", "--time", "1"});  // More than one tile.
  double difference = 0;
  for (int pixel = 0; pixel < 720 * 405; ++pixel) {
    int sum = 0;
    for (int i = 0; i < 16; ++i)
      sum += large.rgba[4 * ((pixel / 720 * 4 + i / 4) * 2880 + pixel % 720 * 4 + i % 4)];
    difference += std::abs(sum / 16 - small.rgba[4 * pixel]);
  }
  EXPECT_LT(difference / (720 * 405), 0.5);
}

TEST_F(Render, TheSkinIsDrawn) {
  EXPECT_FALSE(capture::looks_same(render({"character", "--size", "320x180"}),
                                   render({"character", "--size", "320x180", "--set", "show.mesh=false"})));
}

TEST_F(Render, RecordingsHaveEveryFrameAndSayWhatTheyChange) {
  const Words small{"render", "--set", "duration=1", "--size", "161x101", "-o"};
  EXPECT_THAT(iklab(small + Words{"./-é 中:a.gif", "--fps", "60"}).errors, HasSubstr("50"));
  EXPECT_EQ(probe("-é 中:a.gif"), "gif,161,101,50\n1.000000\n");
  succeed(small + Words{"b.gif", "--duration", "0.25"});
  EXPECT_EQ(probe("b.gif"), "gif,161,101,7\n0.250000\n");
  EXPECT_THAT(iklab(small + Words{"a.mp4"}).errors, HasSubstr("162x102"));
  EXPECT_EQ(probe("a.mp4"), "h264,162,102,30\n1.000000\n");
  succeed(small + Words{"a.webm", "--duration", "0.5", "--fps", "10"});
  EXPECT_THAT(probe("a.webm"), testing::EndsWith(",5\n0.500000\n"));
  EXPECT_EQ(iklab(small + Words{"f.png", "--duration", "0.1"}, {"PATH=/nowhere"}).status, 0);
  EXPECT_THAT(files(), testing::IsSupersetOf({"f-0000.png", "f-0002.png"}));
}

TEST_F(Render, AFailureLeavesTheEarlierFileAndNothingElse) {
  os::write_file(scratch / "a.gif", "earlier");
  expect_failure(1, "ffmpeg", {"render", "-o", "a.mp4"}, {"PATH=/nowhere"});
  expect_failure(1, "nowhere/a.png", {"render", "-o", "nowhere/a.png", "--size", "64x64"});

  os::Process recording(Words{"sh", "-c", "printf '%10s' $$; exec \"$@\"", "sh"} +
                        command({"render", "-o", "a.gif", "--duration", "600"}, {}));
  const std::string id = std::to_string(std::stoi(recording.read(10)));
  while (files().size() == 1) std::this_thread::sleep_for(std::chrono::milliseconds(20));
  run({"sh", "-c", "kill -INT " + id});
  EXPECT_EQ(recording.wait(), 1);
  EXPECT_THAT(recording.errors(), HasSubstr("interrupted"));
  EXPECT_THAT(files(), ElementsAre("a.gif"));
  EXPECT_EQ(read("a.gif"), "earlier");
}

}  // namespace
}  // namespace support
