#pragma once

// Drives the real window under Xvfb, with real pointer and key events.

#include <nlohmann/json.hpp>
#include <thread>

#include "app/program.hpp"

namespace support {

using Json = nlohmann::json;
using Place = std::array<int, 2>;
using testing::HasSubstr;

inline void pause_for(int milliseconds) {
  std::this_thread::sleep_for(std::chrono::milliseconds(milliseconds));
}

class Window : public ProgramTest {
 protected:
  void SetUp() override {
    if (!installed("Xvfb") || !installed("xdotool")) GTEST_SKIP() << "Xvfb and xdotool are not installed";
    server.emplace(
        Words{"Xvfb", "-displayfd", "1", "-screen", "0", "1600x1200x24", "-nolisten", "tcp", "-noreset"});
    for (std::string digit; (digit = server->read(1)) != "\n" && !digit.empty();) display += digit;
  }

  void TearDown() override {
    if (program && HasFailure()) std::cerr << program->errors();
  }

  std::string x(const Words& arguments) const {
    return run(Words{"env", display, "xdotool"} + arguments).output;
  }

  void start(const Words& arguments = {"--set", "paused=true", "--set", "time=1.5"},
             const std::string& size = "1280x860") {
    program.reset();
    std::filesystem::remove(scratch / "report.json");
    program.emplace(command(arguments + Words{"--size", size, "--report", "report.json"}, {display}));
    ASSERT_TRUE(eventually([&] { return std::filesystem::exists(scratch / "report.json"); }))
        << program->errors();
    window = x({"search", "--sync", "--onlyvisible", "--name", " - iklab"});
    window.pop_back();
    x({"windowfocus", "--sync", window});
    ASSERT_TRUE(eventually([&] { return !state()["frame"].is_null(); }));
  }

  template <class Condition>
  static bool eventually(const Condition& holds) {
    for (int tries = 0; tries < 1500; ++tries) {
      if (holds()) return true;
      pause_for(20);
    }
    return false;
  }

  Json state() const { return Json::parse(read("report.json")); }
  Json at(const std::string& path) const { return state().value(Json::json_pointer(path), Json()); }
  bool becomes(const std::string& path, const Json& value) const {
    return eventually([&] { return at(path) == value; });
  }
  bool notice_has(const std::string& words) const {
    return eventually([&] { return at("/notice").get<std::string>().find(words) != std::string::npos; });
  }

  /// Waits for the control to appear and come to rest.
  Place place(const std::string& name, double across = 0.5) const {
    Json box;
    EXPECT_TRUE(eventually([&] {
      pause_for(60);
      const Json before = std::exchange(box, state()["places"].value(name, Json()));
      return !box.is_null() && box == before;
    })) << name;
    if (box.is_null()) return {};
    return {static_cast<int>(std::lerp(box[0].get<double>(), box[2].get<double>(), across)),
            (box[1].get<int>() + box[3].get<int>()) / 2};
  }

  void move_to(const Place& to) const {
    x({"mousemove", "--window", window, std::to_string(to[0]), std::to_string(to[1])});
    EXPECT_TRUE(eventually([&] {
      const auto seen = at("/pointer").get<Place>();  // ImGui rounds it to whole points.
      return std::abs(seen[0] - to[0]) <= 1 && std::abs(seen[1] - to[1]) <= 1;
    }));
  }

  void click(const std::string& name, double across = 0.5) const {
    const Place spot = place(name, across);
    drag(spot, spot);
  }

  void drag(const Place& from, const Place& to) const {
    move_to(from);
    x({"mousedown", "1"});
    EXPECT_TRUE(becomes("/pressed", true));
    for (const int half : {1, 2})
      move_to({from[0] + (to[0] - from[0]) * half / 2, from[1] + (to[1] - from[1]) * half / 2});
    x({"mouseup", "1"});
    EXPECT_TRUE(becomes("/pressed", false));
  }

  void keys(const Words& names) const { x(Words{"key", "--delay", "40"} + names); }

  void type_name(const std::string& name) const {
    place("browser/Name");
    keys({"ctrl+a"});
    x({"type", "--delay", "40", name});
    keys({"Return"});
  }

  /// Positive where the arm's elbow is to the left of the line from its root to its tip.
  double elbow_side() const {
    const auto joints = at("/frame/chains/0/joints").get<std::vector<std::array<double, 3>>>();
    return joints[2][0] * joints[1][1] - joints[2][1] * joints[1][0];
  }

  void drag_pole_across_the_limb() const {
    ASSERT_GT(elbow_side(), 0);
    const Place root = place("root:0:0");
    const Place pole = place("pole:0:0");
    drag(pole, {pole[0] + 20, 2 * root[1] - pole[1]});
    EXPECT_TRUE(eventually([&] { return elbow_side() < 0; }));
  }

  std::optional<os::Process> server;
  std::optional<os::Process> program;
  std::string display = "DISPLAY=:";
  std::string window;
};

}  // namespace support
