// Under a solver's slider: what each value along it would give over the timeline.

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "play/readout.hpp"
#include "scene/engines.hpp"
#include "scene/json.hpp"
#include "scene/units.hpp"
#include "ui/drawing.hpp"
#include "ui/panels.hpp"

namespace ui {

void slider_curve(Session& session, std::size_t chain, std::string_view key) {
  constexpr double height = 30;
  scene::Chain& own = session.scene().world.chains[chain];
  const scene::Field field = scene::find_field(scene::field_of(own), key);
  const auto* optional = std::get_if<scene::Optional>(&field.slot);
  if (!field.relevant || (optional && !optional->present) || !session.open.findings.slider_curves) return;
  const auto& curves = session.open.findings.slider_curves->curves;
  const auto curve = std::ranges::find(curves, key, &tune::SliderCurve::key);
  if (curve == curves.end()) return;

  const Rect slider = last_slider();
  ImGui::SetCursorPosY(ImGui::GetCursorPosY() - 3);
  area_button(fmt::format("{} curve", field.info.label), {room(), height});
  const Rect line = item_box();
  const Rect box{{slider.low.x, line.low.y + 2}, {slider.high.x, line.high.y - 2}};
  fill({{box.low.x, line.low.y}, {box.high.x, line.high.y}}, theme().background, 3);
  const scene::Parameter* parameter = scene::parameter_of(own.tuning, key);
  const auto shown = [&](double value) { return parameter ? parameter->convert(value) : value; };
  const auto x_of = [&](double value) {
    return std::lerp(box.low.x, box.high.x, scene::slider_fraction(field.info, shown(value)));
  };
  const double most_iterations =
      std::max(1e-9, std::ranges::max(curve->tallies, {}, &tune::Tally::mean_iterations).mean_iterations);
  std::vector<ImVec2> cost;
  std::vector<ImVec2> met;
  for (std::size_t i = 0; i < curve->values.size(); ++i) {
    const tune::Tally& tally = curve->tallies[i];
    cost.push_back(
        im({x_of(curve->values[i]), box.high.y - box.size().y * tally.mean_iterations / most_iterations}));
    met.push_back(im({x_of(curve->values[i]), box.high.y - box.size().y * tally.share(tally.within)}));
  }
  ImDrawList* list = ImGui::GetWindowDrawList();
  list->AddPolyline(cost.data(), static_cast<int>(cost.size()), packed(theme().muted), 0, 1.2F);
  list->AddPolyline(met.data(), static_cast<int>(met.size()), packed(theme().target), 0, 1.8F);
  const double now = x_of(scene::number_in({scene::write_json(field)}).value_or(0));
  fill({{now - 0.5, line.low.y}, {now + 0.5, line.high.y}}, theme().accent, 0);

  std::string first = "frames met";
  std::string second = "iterations";
  if (ImGui::IsItemHovered() && box.inset(-4).contains(pointer())) {
    const auto nearest = std::ranges::min_element(
                             met, {}, [](const ImVec2& point) { return std::abs(point.x - pointer().x); }) -
                         met.begin();
    const tune::Tally& tally = curve->tallies[nearest];
    list->AddCircleFilled(met[nearest], 3, packed(theme().text));
    first = fmt::format("{}: {}", scene::value_text(field.info, shown(curve->values[nearest])),
                        play::percent_text(tally.share(tally.within)));
    second = fmt::format("{:.2f} iterations", tally.mean_iterations);
  }
  push_type(Type::small);
  draw_text({line.low, {box.low.x - 2, line.center().y}}, first, theme().target);
  draw_text({{line.low.x, line.center().y}, {box.low.x - 2, line.high.y}}, second, theme().muted);
  pop_type();
}

}  // namespace ui
