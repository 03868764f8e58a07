#include "edit/touches.hpp"

#include <algorithm>
#include <utility>

namespace edit {

void touch(Session& session, std::size_t chain, std::string_view key) {
  std::vector<picture::Touch>& touches = session.open.editing.touches;
  const std::string& name = session.scene().world.chains[chain].name;
  for (const picture::Preview preview : picture::previews_of(key)) {
    const auto known = std::ranges::find_if(
        touches, [&](const picture::Touch& each) { return each.preview == preview && each.chain == name; });
    (known == touches.end() ? touches.emplace_back(picture::Touch{name, preview}) : *known).held = true;
  }
}

bool fade_touches(std::vector<picture::Touch>& touches, double seconds) {
  using picture::fade_in, picture::fade_out;
  std::erase_if(touches, [](const picture::Touch& each) { return !each.held && each.level <= 0; });
  bool fading = false;
  for (picture::Touch& each : touches) {
    const bool held = std::exchange(each.held, false);
    each.level = std::clamp(each.level + (held ? seconds / fade_in : -seconds / fade_out), 0.0, 1.0);
    fading = fading || !held || each.level < 1;
  }
  return fading;
}

bool* pin_of(scene::Show& show, std::string_view key) {
  return key == "tolerance"    ? &show.loupe
         : key == "iterations" ? &show.iterations
         : key == "weight"     ? &show.blend
                               : nullptr;
}

}  // namespace edit
