#include "edit/session.hpp"

#include <tuple>

namespace edit {

Tab tab_of(scene::Panel panel) {
  switch (panel) {
    case scene::Panel::build: return Tab::build;
    case scene::Panel::rig: return Tab::rig;
    case scene::Panel::tune: return Tab::tune;
    case scene::Panel::solve: break;
  }
  return Tab::controls;
}

std::optional<scene::Panel> panel_of(Tab tab) {
  using enum scene::Panel;
  for (const scene::Panel panel : {solve, build, rig, tune}) {
    if (tab_of(panel) == tab) return panel;
  }
  return std::nullopt;
}

OpenDocument open_document(const Session& session, scene::Scene written, std::string source) {
  const Stamp stamp = session.storage.stamp(source);
  const Tab tab =
      written.world.rig && written.world.chains.empty() && !written.lesson ? Tab::rig : Tab::controls;
  return {.document = Document(std::move(written), std::move(source), session.storage, session.records),
          .file = {stamp, stamp},
          .tab = tab};
}

Session::Session(Storage files, scene::Scene first, std::string source)
    : storage(std::move(files)), open(open_document(*this, std::move(first), std::move(source))) {}

void notify(Session& session, std::string text, bool error) {
  session.notice = {std::move(text), error, error ? 15.0 : 6.0};
}

void ask(Session& session, Question question) {
  session.question = std::move(question);
  session.dialog = Dialog::question;
}

void after_panel(Session& session, std::function<void(Session&)> work) {
  session.after_panel = std::move(work);
}

void dismiss(Session& session) {
  session.dialog = Dialog::none;
  session.after_save = nullptr;
}

void set_theme(Session& session, bool light) {
  session.preferences.light = light;
  session.open.document.set_theme(light ? scene::ThemeName::light : scene::ThemeName::dark);
}

bool attempt(Session& session, const std::function<void()>& work) {
  try {
    work();
    return true;
  } catch (const std::exception& error) {
    notify(session, error.what(), true);
    return false;
  }
}

std::optional<std::size_t> current_chain(const Session& session) {
  const auto selected = session.open.editing.selected;
  return selected && *selected < session.scene().world.chains.size()
             ? selected
             : picture::chain_of_interest(session.scene());
}

const play::ChainFrame* state_of(const Session& session, std::size_t chain) {
  if (!session.open.shot || chain >= session.open.shot->frame.chains.size()) return nullptr;
  const auto bones = [chain](const scene::World& world) {
    const scene::Chain& c = world.chains[chain];
    return std::tuple(std::string_view(c.root), std::string_view(c.tip), c.joints.size());
  };
  return bones(*session.open.shot->frame.world) == bones(session.scene().world)
             ? &session.open.shot->frame.chains[chain]
             : nullptr;
}

const play::ChainFrame* stepped_state(const Session& session) {
  const scene::Scene& scene = session.scene();
  const auto chain =
      scene.view.step ? scene::find_named(scene.world.chains, scene.view.step->chain) : std::nullopt;
  const play::ChainFrame* state = chain ? state_of(session, *chain) : nullptr;
  return state ? &play::studied(*state) : nullptr;
}

bool in_step(const Session& session) {
  if (!session.open.shot) return false;
  const scene::World& shown = *session.open.shot->frame.world;
  const scene::World& world = session.scene().world;
  const auto sizes = [](const scene::World& w) {
    return std::tuple(w.chains.size(), w.bodies.size(), w.obstacles.size(), w.props.size(),
                      w.ground.points.size(), w.rig ? w.rig->data : nullptr);
  };
  if (sizes(shown) != sizes(world)) return false;
  for (std::size_t i = 0; i < world.chains.size(); ++i) {
    if (!state_of(session, i)) return false;
  }
  return true;
}

}  // namespace edit
