#include <CLI/CLI.hpp>
#include <charconv>
#include <cstdio>

#include "app/commands.hpp"
#include "export/engines.hpp"
#include "os/platform.hpp"
#include "script/starters.hpp"
#include "store/files.hpp"

namespace app {
namespace {

/// CLI::Range lets NaN through. The number is written anew, or a leading zero would mean octal.
CLI::Validator between(double least, double most) {
  const std::string limits = fmt::format("{} and {}", least, most);
  return {[=](std::string& text) {
            double value = 0;
            const bool fits = CLI::detail::lexical_cast(text, value) && value >= least && value <= most;
            if (fits) text = fmt::format("{}", value);
            return fits ? std::string()
                        : fmt::format("\"{}\" is not a number within the limits, {}", text, limits);
          },
          ""};
}

CLI::Validator in_millimetres() {
  return {
      [](std::string& text) {
        const std::string given = CLI::detail::to_lower(CLI::detail::trim_copy(text));
        for (const auto& [unit, size] :
             {std::pair("mm", 1.0), {"cm", 10.0}, {"in", 25.4}, {"pt", 25.4 / 72}}) {
          double value = 0;
          if (!given.ends_with(unit) ||
              !CLI::detail::lexical_cast(CLI::detail::trim_copy(given.substr(0, given.size() - 2)), value))
            continue;
          if (!(value * size >= 10 && value * size <= 2000))
            return fmt::format("{} is out of range; the limits are 10mm and 2000mm", text);
          text = fmt::format("{:.10g}", value * size);
          return std::string();
        }
        return fmt::format("expected a number with in, mm, cm or pt, such as 3.3in, found \"{}\"", text);
      },
      ""};
}

CLI::Validator one_of(std::vector<std::string> names) {
  return CLI::IsMember(std::move(names), CLI::ignore_case);
}

std::vector<std::string> engine_names() {
  std::vector<std::string> names;
  for (const exporter::EngineInfo& engine : exporter::engines()) names.emplace_back(engine.name);
  return names;
}

CLI::Option* add_scene(CLI::App& command, Options& options) {
  command
      .add_option_function<std::vector<std::string>>(
          "--set",
          [&](const auto& given) {
            options.overrides.insert(options.overrides.end(), given.begin(), given.end());
          },
          "Overrides a scene field, as in chains.0.iterations=3; repeatable")
      ->type_name("PATH=VALUE")
      ->allow_extra_args(false);
  return command.add_option(
      "SCENE", options.scene,
      "A JSON file, an image or a recording that iklab wrote, a rig, a script, or a built-in name");
}

void add_render_options(CLI::App& command, Options& options) {
  add_scene(command, options);
  command
      .add_option("-o,--output", options.output,
                  "A .png, .svg, .pdf, .html, .gif, .mp4 or .webm file, or .csv for the plots' data. Without "
                  "it, an image or a recording is made again")
      ->type_name("FILE");
  command.add_option("--size", options.size, "In pixels; 1280x720 unless the scene says otherwise")
      ->type_name("WxH");
  command.add_option("--time", options.time, "The moment of a still, or the start of a recording")
      ->type_name("T")
      ->transform(between(0, 600));
  command
      .add_option("--duration", options.duration,
                  "Of a recording; one lap if left out. With .png it gives numbered frames")
      ->type_name("S")
      ->transform(between(0.001, 600));
  command.add_option("--fps", options.fps, "Of a recording; 30 if left out")
      ->type_name("N")
      ->transform(between(0.1, 1000));
  command.add_option("--theme", options.theme, "The colours. With auto, an SVG follows its reader's setting")
      ->transform(one_of({"dark", "light", "auto"}));
  command
      .add_option("--style", options.style, "A style file, or grey or colour-blind, in place of the scene's")
      ->type_name("FILE");
  command
      .add_option("--print-width", options.print_width,
                  "On paper, as 3.3in or 84mm. Text is then 8 points, or the style's size")
      ->type_name("LENGTH")
      ->transform(in_millimetres());
  command.add_flag("--transparent", options.transparent, "Leaves out the background");
  command.add_flag("--ui", options.ui, "Includes the panels");
  command.add_flag("--no-embed", options.no_embed, "Leaves the scene out of an image or a recording");
  command.add_flag("--check", options.check, "Writes nothing, and exits 1 if FILE is stale");
  command.add_option("--content", options.content, "What to show")
      ->transform(one_of({"scene", "scene-and-plots", "plots", "strip", "steps"}));
  command.add_option("--chain", options.chain, "The chain that steps and plots are about")->type_name("NAME");
  command.add_option("--step", options.step, "Shows the solve after this many joint moves")
      ->type_name("N")
      ->transform(between(0, 1e9));
  command.add_option("--by", options.stride, "What lies between the pictures of a strip or of steps")
      ->transform(one_of({"move", "pass", "iteration"}));
}

int complain(std::string_view message, int status) {
  os::show_error(fmt::format("iklab: {}\n", message));
  return status;
}

}  // namespace

std::pair<int, int> parse_size(const std::string& text) {
  std::pair<long long, long long> size;
  const char* end = text.data() + text.size();
  const auto width = std::from_chars(text.data(), end, size.first);
  const bool crossed =
      width.ec == std::errc{} && width.ptr != end && (*width.ptr == 'x' || *width.ptr == 'X');
  const auto height = crossed ? std::from_chars(width.ptr + 1, end, size.second) : width;
  if (!crossed || height.ec != std::errc{} || height.ptr != end)
    throw UsageError(fmt::format("--size: expected WxH, such as 1280x720, found \"{}\"", text));
  if (std::min(size.first, size.second) < 1 || std::max(size.first, size.second) > scene::max_image_side) {
    throw UsageError(fmt::format("--size: {} is out of range; the limits are 1 and {} px a side", text,
                                 scene::max_image_side));
  }
  return size;
}

int run(const std::vector<std::string>& arguments) {
  os::open_console();
  Options options;
  CLI::App app{"An inverse-kinematics visualizer. With no command it opens the window.", "iklab"};
  app.set_version_flag("--version", "iklab " IKLAB_VERSION);
  app.require_subcommand(0, 1);
  app.allow_windows_style_options(false);  // A path may begin with a slash.
  const CLI::Option* window_scene = add_scene(app, options);
  app.add_option("--size", options.size, "Of the window")->type_name("WxH");
  app.add_option("--scale", options.scale, "Pixels per point, where the display's own is wrong")
      ->transform(between(0.5, 8));
  app.add_option("--report", options.report,
                 "Keeps the window's state in this file, for scripts that drive it")
      ->type_name("FILE");

  CLI::App* solving = app.add_subcommand("solve", "Prints each frame's poses as a line of JSON");
  add_scene(*solving, options);
  solving->add_option("--frames", options.frames, "How many; 1 if left out")
      ->type_name("N")
      ->transform(between(1, 1e9));
  solving->add_option("--time", options.time, "Prints from that moment's frame on")
      ->type_name("T")
      ->transform(between(0, 600));
  solving->add_flag("--solutions", options.solutions,
                    "Adds the values of every distinct pose that meets the goals");
  solving->add_flag("--trace", options.trace, "Adds every iteration's error and every joint move");

  CLI::App* rendering = app.add_subcommand("render", "Makes a picture or a recording, with no display");
  add_render_options(*rendering, options);

  CLI::App* publishing = app.add_subcommand("site", "Writes scenes as web pages, with their contents");
  publishing->add_option("SCENE", options.scenes, "The whole course and the gallery if left out");
  publishing->add_option("--title", options.title, "The heading of the contents")->type_name("TEXT");
  publishing->add_option("-o,--output", options.output, "Its other files are left alone")
      ->check([](const std::string& folder) { return folder.empty() ? "needs a folder's name" : ""; })
      ->type_name("FOLDER")
      ->required();

  const CLI::App* listing = app.add_subcommand("scenes", "Lists the built-in scenes and lessons");

  CLI::App* tuning =
      app.add_subcommand("tune", "Finds the fewest iterations and the loosest tolerance that meet a bound");
  add_scene(*tuning, options)->required();
  tuning->add_option("--chain", options.chain, "The chain to tune")->type_name("NAME")->required();
  tuning->add_option("--max-error", options.max_error, "The bound on the tip's error")
      ->type_name("METRES")
      ->transform(between(1e-15, 1e9))
      ->required();
  tuning->add_option("--share", options.share, "Of the reachable frames that must meet it; 0.99 if left out")
      ->transform(between(1e-6, 1));

  CLI::App* sweeping = app.add_subcommand(
      "sweep", "Plays the timeline once for each combination of values, and prints a line of JSON for each");
  add_scene(*sweeping, options)->required();
  sweeping->add_option("--chain", options.chain, "The chain to measure")->type_name("NAME")->required();
  sweeping
      ->add_option("--vary", options.variables,
                   "A field and its values, as in chains.0.iterations=1,2,5; repeatable")
      ->type_name("PATH=V1,V2,...")
      ->allow_extra_args(false)
      ->required();

  CLI::App* exporting = app.add_subcommand("export", "Prints the code that sets the chains up in an engine");
  add_scene(*exporting, options)->required();
  exporting->add_option("--chain", options.chain, "The chain to export; every chain if left out")
      ->type_name("NAME");
  exporting->add_option("--engine", options.engine, "cpp is iklab's own library")
      ->transform(one_of(engine_names()))
      ->required();
  exporting
      ->add_option("--project", options.project, "Also writes a project that plays it; for godot and threejs")
      ->check([](const std::string& folder) { return folder.empty() ? "needs a folder's name" : ""; })
      ->type_name("FOLDER");

  CLI::App* setting_up = app.add_subcommand(
      "setup", "Writes a scene with chains for a character's legs, arms and head, or a robot's arm");
  setting_up->add_option("RIG", options.scene, "A rig file")->required();
  setting_up->add_option("--clip", options.clip, "The clip to play, or a file to take it from")
      ->type_name("NAME|FILE");
  setting_up->add_option("--tip", options.tip, "Of a URDF: the link that the arm ends in")->type_name("LINK");
  setting_up->add_option("-o,--output", options.output, "A .json file")->type_name("SCENE")->required();

  CLI::App* baking = app.add_subcommand("bake", "Writes the solved motion as a clip in a .glb");
  add_scene(*baking, options)->required();
  baking->add_option("-o,--output", options.output, "A .glb file, or for a VRM a .vrm")
      ->type_name("FILE")
      ->required();
  baking->add_option("--name", options.clip, "Of the new clip")->type_name("CLIP");
  baking->add_flag("--in-place", options.in_place, "Leaves the travel out, for a game to move the character");

  CLI::App* inspecting = app.add_subcommand("inspect", "Lists a rig's joints and clips");
  inspecting->add_option("RIG", options.scene, "A .glb, .gltf, .vrm, .fbx, .bvh or .urdf file")->required();
  inspecting->add_flag("--json", options.json, "As one JSON object");

  const CLI::Validator algorithms = one_of({script::starters.begin(), script::starters.end()});
  CLI::App* grading = app.add_subcommand("grade", "Tries solvers written in Lua on ordinary and hard cases");
  grading->add_option("SCRIPT", options.scripts, "The .lua files")->required();
  grading->add_option("--as", options.algorithm, "The algorithm that they are meant to be")
      ->transform(algorithms)
      ->required();
  grading->add_option("--show", options.shown_case, "Opens one script in the window, on this case")
      ->type_name("CASE")
      ->transform(between(1, 1000));

  CLI::App* starting = app.add_subcommand("starter", "Gives a script with the part to write left out");
  starting->add_option("ALGORITHM", options.algorithm, "Which")->transform(algorithms)->required();
  starting->add_option("-o,--output", options.output, "A .lua file; standard output if left out")
      ->type_name("FILE");

  for (CLI::App* writing : {rendering, publishing, exporting, setting_up, baking, starting})
    writing->add_flag("--force", options.force, "Replaces a file even if it holds someone's work");

  try {
    app.parse(std::vector(arguments.rbegin(), arguments.rend()));
    if (window_scene->count() > 0 && !app.get_subcommands().empty())
      throw UsageError("the scene goes after the command");
    if (*solving) solve(options);
    if (*rendering) render(options);
    if (*publishing) write_site(options);
    if (*listing) list_scenes();
    if (*tuning) advise(options);
    if (*sweeping) sweep(options);
    if (*exporting) export_settings(options);
    if (*setting_up) set_up(options);
    if (*baking) bake_clip(options);
    if (*grading) grade(options);
    if (*starting) give_starter(options);
    if (*inspecting) inspect(options);
    if (app.get_subcommands().empty())
      open_window(options, store::open_written(options.scene, options.overrides));
    return std::fflush(stdout) == 0 ? 0 : complain("cannot write to standard output", 1);
  } catch (const CLI::Success& asked) {
    return app.exit(asked);
  } catch (const CLI::ParseError& error) {
    return complain(fmt::format("{}\nTry iklab --help.", error.what()), 2);
  } catch (const UsageError& error) {
    return complain(error.what(), 2);
  } catch (const store::BadOverride& error) {
    return complain(error.what(), 2);
  } catch (const std::bad_alloc&) {
    return complain("out of memory", 1);
  } catch (const std::exception& error) {
    return complain(error.what(), 1);
  }
}

}  // namespace app
