// The open sweep's settings, at the top of every tab.

#include <fmt/format.h>

#include <algorithm>

#include "edit/sweeps.hpp"
#include "scene/sweep.hpp"
#include "ui/panels.hpp"

namespace ui {
namespace {

void choose_curves(Session& session, scene::Sweep& sweep) {
  constexpr std::string_view keys[]{"", "solver", "variant"};
  static const std::string names[]{"One", "Each solver", "Each engine"};
  const auto chain =
      scene::swept_chain(session.scene()) ? scene::swept_chain(session.scene()) : current_chain(session);
  if (!chain) return;
  const auto* own = std::ranges::find_if(keys, [&](std::string_view key) {
    return sweep.curves ? !key.empty() && sweep.curves->field.ends_with(fmt::format(".{}", key))
                        : key.empty();
  });
  label("Curves", "Compares solvers, or engines, over the same values.");
  if (const auto picked =
          dropdown("Curves", names, own == std::end(keys) ? sweep.curves->field : names[own - keys])) {
    sweep.curves =
        *picked == 0 ? std::nullopt : std::optional(edit::curves_for(session.scene(), *chain, keys[*picked]));
    return;
  }
  if (!sweep.curves || own == std::end(keys)) return;

  const Scope scope("curves");
  std::vector<scene::Value>& chosen = sweep.curves->values;
  std::vector<scene::Value> kept;
  const double width = share_of_line(3);
  int column = 0;
  for (const scene::Value& value : edit::curves_for(session.scene(), *chain, *own).values) {
    if (column++ % 3 > 0) same_line();
    const bool on = std::ranges::count(chosen, value) > 0;
    if (on != button(scene::value_label({}, value), "Shows or hides this curve.",
                     {.width = width, .chosen = on, .type = Type::small}))
      kept.push_back(value);
  }
  if (!kept.empty() && !std::ranges::is_permutation(kept, chosen)) chosen = kept;
}

}  // namespace

void sweep_card(Session& session) {
  scene::Scene& scene = session.scene();
  if (!scene.sweep) return;
  const Scope scope("sweep");
  heading(fmt::format("Sweep of {}", scene::kind_at(scene, scene.sweep->variable.field).info.label), {}, "",
          {});
  static const std::string ways[]{"Panels", "Overlay", "Chart"};
  if (const auto picked =
          segments(ways, static_cast<std::size_t>(scene.sweep->as), "How the values are shown."))
    edit::show_sweep_as(scene, static_cast<scene::SweepAs>(*picked));
  hint("Its values, with commas between them:");
  if (std::string values = edit::values_text(scene); text_input("Values", values))
    attempt(session, [&] { scene.sweep->variable.values = edit::read_values(scene, values); });
  if (scene.sweep->as == scene::SweepAs::chart) {
    edit_field(session, "sweep.measure");
    choose_curves(session, *scene.sweep);
  }
  if (button("End the sweep", "Goes back to the scene by itself.", {.width = room()})) scene.sweep.reset();
  rule();
}

}  // namespace ui
