#pragma once

// The commands. Each throws base::Error when it fails, and UsageError for a wrong command line.

#include <optional>
#include <string>
#include <vector>

#include "base/error.hpp"

namespace scene {
struct Scene;
}

namespace app {

struct UsageError : base::Error {
  using base::Error::Error;
};

struct Options {
  std::string scene = "demo";
  std::vector<std::string> overrides;
  std::string chain;
  bool force = false;

  // The window.
  double scale = 0;
  std::string report;

  // solve
  int frames = 1;
  bool trace = false;
  bool solutions = false;

  // render
  std::string output;
  std::string size;
  std::optional<double> time;
  std::optional<double> duration;
  std::optional<double> fps;
  std::optional<int> step;
  std::optional<double> print_width;  ///< Millimetres.
  std::string style;
  std::string theme;
  std::string content;
  std::string stride;
  bool transparent = false;
  bool ui = false;
  bool check = false;
  bool no_embed = false;

  // tune
  double max_error = 0;
  double share = 0.99;

  // sweep
  std::vector<std::string> variables;

  // export
  std::string engine;
  std::string project;

  // setup and bake
  std::string clip;
  std::string tip;
  bool in_place = false;

  // grade and starter
  std::vector<std::string> scripts;
  std::string algorithm;
  int shown_case = 0;

  // site
  std::vector<std::string> scenes;
  std::string title = "Inverse kinematics";

  bool json = false;
};

/// Parses the arguments, runs the command, and gives the exit status.
int run(const std::vector<std::string>& arguments);

void open_window(const Options& options, const scene::Scene& written);
void grade(const Options& options);
void give_starter(const Options& options);
void render(Options options);
void write_site(const Options& options);
void solve(const Options& options);
void list_scenes();
void advise(const Options& options);
void sweep(const Options& options);
void export_settings(const Options& options);
void set_up(const Options& options);
void bake_clip(const Options& options);
void inspect(const Options& options);

/// "WxH" as two numbers.
std::pair<int, int> parse_size(const std::string& text);

}  // namespace app
