// The controls of a chain that need more than the table of fields gives.

#include <fmt/format.h>

#include <algorithm>

#include "base/markup.hpp"
#include "edit/changes.hpp"
#include "edit/commands.hpp"
#include "edit/controls.hpp"
#include "edit/panels/panels.hpp"
#include "edit/report.hpp"
#include "edit/scripts.hpp"
#include "edit/touches.hpp"
#include "scene/check.hpp"
#include "scene/engines.hpp"
#include "scene/patch.hpp"
#include "scene/setup.hpp"
#include "scene/target.hpp"

namespace edit {
namespace {

/// One chain's controls on a form.
struct ChainForm {
  Form& form;
  Session& session;
  std::size_t index;
  scene::Chain& chain = session.scene().world.chains[index];
  const scene::World& world = session.scene().world;

  /// `key` is the field that they set between them.
  void sliders(const std::vector<Slider>& all, std::string_view key) const {
    for (auto [name, info, value, set] : all) {
      info.label = name;
      if (offer_number(form, session, info, value)) set(value);
      offer_menu(form, session, scene::find_field(scene::field_of(chain), key), nullptr, name);
    }
  }

  /// Not where joints have types of their own, as a robot's do: it would cut that up.
  void bone_count() const {
    const auto has_own_type = [](const auto& limit) {
      return limit && limit->type != scene::LimitType::cone;
    };
    if (on_rig(chain) || std::ranges::any_of(chain.tuning.limits, has_own_type)) return;
    auto count = static_cast<double>(chain.joints.size() - 1);
    const scene::Info info{
        "",
        "Bones",
        "The same length in more pieces: more ways to reach, and more work in each iteration.",
        "",
        {1, scene::max_joints - 1},
        {{1, 16}}};
    if (offer_number(form, session, info, count, true))
      set_bone_count(chain, static_cast<std::size_t>(count));
  }

  /// A list with a number for each bone, or none while all are `usual`.
  void per_bone(const scene::Field& field, std::vector<double>& values, double usual) const {
    scene::Info info = field.info;
    constexpr std::size_t most_rows = 40;
    const std::string_view label = info.label;
    const std::size_t bones = scene::bone_count(world, chain);
    for (std::size_t i = 0; i < std::min(bones, most_rows); ++i) {
      const std::string name = fmt::format("{} {}", label, i);
      info.label = name;
      if (double value = i < values.size() ? values[i] : usual; offer_number(form, session, info, value)) {
        values.resize(bones, usual);
        values[i] = value;
      }
      offer_menu(form, session, field, nullptr, name);
    }
  }

  void variant(const scene::Field& field) const {
    std::vector<std::string> titles;
    for (std::size_t i = 0; i < std::get<scene::Choice>(field.slot).names.size(); ++i)
      titles.emplace_back(ik::title(static_cast<ik::Variant>(i)));
    if (const auto picked = form.choice(field.info, titles, ik::title(chain.tuning.variant)))
      attempt(session,
              [&] { retune(chain, scene::with_variant(world, chain, static_cast<ik::Variant>(*picked))); });
  }

  void engine_solver(scene::Info info) const {
    const ik::Variant own = chain.tuning.variant;
    const std::vector<ik::Solver> solvers = scene::solvers_for(world, chain, own);
    std::vector<std::string> titles;
    titles.reserve(solvers.size());
    for (const ik::Solver solver : solvers) titles.emplace_back(ik::solver_info(solver, own).title);
    info.help = "Those of the engine's solvers that can take this chain.";
    if (const auto picked = form.choice(info, titles, ik::solver_info(chain.tuning.solver, own).title))
      retitle(chain, std::exchange(chain.tuning.solver, solvers[*picked]));
  }

  /// A setting that the engine states the other way round.
  void reversed(const scene::Field& field, const scene::Parameter& parameter) const {
    if (bool* const* flag = std::get_if<bool*>(&field.slot)) {
      if (bool shown = parameter.convert(**flag); form.checkbox(field.info, shown))
        **flag = parameter.convert(shown);
      return;
    }
    double& value = *std::get<double*>(field.slot);
    if (double shown = parameter.convert(value); offer_number(form, session, field.info, shown))
      value = parameter.convert(shown);
  }

  void ordinary(const scene::Field& field) const {
    const scene::Tuning before = chain.tuning;
    if (offer_field(form, session, field, pin_of(session.scene().show, field.info.key)))
      retitle(chain, before.solver);
    begin_script(session, index);
    if (on_character(chain) && looks(chain) && before.solver != chain.tuning.solver)
      scene::look_ahead(*world.rig, chain);
    if (chain.tuning.step_size && !before.step_size) chain.tuning.step_size = 0.5;
    if (chain.tuning.max_speed && !before.max_speed) chain.tuning.max_speed = 360;
  }

  /// Whether another chain's setting is used in place of this one.
  bool is_overruled(std::string_view key) const {
    static constexpr std::string_view of_group[]{"solver",  "variant",   "script", "soften",    "max_turn",
                                                 "damping", "step_size", "stay",   "warm_start"};
    static constexpr std::string_view of_plain_group[]{"tolerance", "angle_tolerance", "iterations"};
    const play::ChainFrame* state = state_of(session, index);
    return state && state->lead != index &&
           (std::ranges::count(of_group, key) > 0 ||
            (!on_rig(chain) && std::ranges::count(of_plain_group, key) > 0));
  }

  void control(std::string_view key) const {
    if (key == "lengths") return sliders(length_sliders(session.scene(), index), "joints");
    if (key == "bones") return bone_count();
    if (key == "values") return offer_joint_values(form, session, index);
    if (key == "goal") return offer_robot_goal(form, session, index);
    if (key == "solutions") return offer_solutions(form, session, index);
    const scene::Field field = scene::find_field(scene::field_of(chain), key);
    if (!field.relevant || is_overruled(key) ||
        (key == "angle_tolerance" && !chain.orientation && !chain.up) ||
        (key == "priority" && !chain.orientation && !chain.aim))
      return;
    if (key == "input") sliders(angle_sliders(session.scene(), index), "input");
    if (form.own_editor(session, index, key) || key == "input") return;
    if (key == "variant") return variant(field);
    if (key == "solver" && scene::in_engine(chain.tuning)) return engine_solver(field.info);
    if (const scene::Parameter* own = scene::parameter_of(chain.tuning, key); own && own->reversed)
      return reversed(field, *own);
    if (key == "stretch") return per_bone(field, chain.stretch, 1);
    if (key == "stiffness") return per_bone(field, chain.tuning.stiffness, 0);
    if (key == "swivel") {
      if (double swivel = chain.swivel.value_or(0); offer_number(form, session, field.info, swivel))
        chain.swivel = swivel;
      offer_menu(form, session, field);
    } else if (const auto pair = switch_of(chain, key)) {
      if (form.toggle(field.info, std::vector<std::string>(pair->names.begin(), pair->names.end()),
                      pair->second))
        pair->flip();
      offer_menu(form, session, field);
    } else {
      ordinary(field);
    }
  }
};

}  // namespace

void offer_of_chain(Form& form, Session& session, std::size_t chain, std::string_view key) {
  form.begin_control(key);
  ChainForm{form, session, chain}.control(key);
  const Use use = form.end_control();
  if (use != Use::none) touch(session, chain, key);
  if (use == Use::working && current_chain(session) != chain) select(session, chain);
}

void chain_status(Form& form, Session& session, std::size_t chain) {
  const scene::Chain& own = session.scene().world.chains[chain];
  const Report report = report_of(session, chain);
  form.chain_heading(base::marked(scene::title_of(own), session.scene().maths), own, report.verdict,
                     report.status, report.detail);
}

void chain_remarks(Form& form, Session& session, std::size_t chain) {
  scene::World& world = session.scene().world;
  const Report report = report_of(session, chain);
  if (!report.ignored.empty()) form.words(report.ignored, Tone::warning, Voice::small);
  if (!report.advice.empty()) {
    form.words(report.advice, Tone::warning, Voice::small);
    if (form.button({.label = "Switch to robust",
                     .help = "Robust adapts its steps, and starts again from other poses when it is stuck.",
                     .wide = true}))
      switch_to_robust(session, chain);
  }
  const bool orbits = world.chains[scene::target_owner(world, chain)].target.as<scene::Orbit>() != nullptr;
  if (report.target_held &&
      form.button({.label = orbits ? "Put the target back on its orbit" : "Put the target back on its path",
                   .help = "A dragged target stays where you leave it until you do this.",
                   .id = "Release",
                   .wide = true,
                   .tone = Tone::good}))
    release_target(world, chain);
}

void offer_controls(Form& form, Session& session, const std::vector<std::string>& paths) {
  const scene::World& world = session.scene().world;
  const auto offers_script = [&](std::size_t chain) {
    return std::ranges::any_of(paths, [&](const std::string& path) {
      return scene::into_chain(world, path) == std::pair(chain, std::string_view("script"));
    });
  };
  std::optional<std::size_t> last_chain;
  const auto end_chain = [&] {
    if (!last_chain) return;
    const Form::Scope scope(form, world.chains[*last_chain].name);
    chain_remarks(form, session, *last_chain);
  };
  for (const std::string& path : paths) {
    if (!has_field(session.scene(), path)) continue;  // The reader may have edited it away.
    const auto inside = scene::into_chain(world, path);
    const bool begins_chain = inside && last_chain != inside->first;
    if (begins_chain) end_chain();
    const Form::Scope scope(form, inside ? world.chains[inside->first].name : "scene");
    if (begins_chain) chain_status(form, session, *(last_chain = inside->first));
    // Two entries of one list have the same labels.
    const std::string_view key = inside ? inside->second : path;
    std::optional<Form::Scope> entry;
    if (const std::size_t dot = key.rfind('.'); dot != std::string_view::npos && key.find('.') != dot)
      entry.emplace(form, key.substr(0, dot));
    if (!inside) {
      if (path == "show.solutions" && current_chain(session))
        offer_solutions(form, session, *current_chain(session));
      else if (!form.own_editor(session, path))
        offer_field(form, session, scene::find_field(scene::field_of(session.scene()), path));
      continue;
    }
    // A page that offers the joints means their spacing, not their coordinates.
    offer_of_chain(form, session, inside->first, key == "joints" ? "lengths" : key);
    push_limit_ends(session.scene().world.chains[inside->first], key);
    // A reader who can choose a script as the solver needs its editor.
    if (key == "solver" && !offers_script(inside->first))
      offer_of_chain(form, session, inside->first, "script");
  }
  end_chain();
}

}  // namespace edit
