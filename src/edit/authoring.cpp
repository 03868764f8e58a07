#include "edit/authoring.hpp"

#include <fmt/format.h>

#include "base/error.hpp"
#include "edit/changes.hpp"
#include "edit/lessons.hpp"
#include "edit/references.hpp"
#include "lesson/pages.hpp"
#include "scene/check.hpp"
#include "scene/json.hpp"
#include "scene/patch.hpp"
#include "scene/resize.hpp"

namespace edit {
namespace {

bool change_every_page(Session& session, const std::function<void(Scene&)>& change, bool in_gesture = false) {
  return attempt(session, [&] {
    session.open.document.rewrite([&](Scene& written) { lesson::change_every_page(written, change); },
                                  in_gesture);
  });
}

/// A change to a chain that this page does not have is passed over.
void apply_where_it_fits(Scene& scene, const std::string& path, const std::string& value) {
  constexpr std::string_view chains = "chains.";
  if (value == "null" && path.starts_with(chains)) {
    if (const auto chain =
            scene::find_named(scene.world.chains, std::string_view(path).substr(chains.size())))
      return remove_chain(scene, *chain);
  }
  try {
    scene = varied(scene, {{path, value}});
  } catch (const base::Error&) {
    return;
  }
}

}  // namespace

void add_page(Session& session) {
  Document& document = session.open.document;
  attempt(session, [&] {
    document.rewrite([&](Scene& written) {
      lesson::add_page(written);
      Scene shown = lesson::shown_of(written);
      shown.view = document.scene.view;
      lesson::keep(written, shown);
    });
    document.set_authoring(true);
    begin_page(session);
    session.open.tab = Tab::controls;
  });
}

void remove_page(Session& session) {
  if (attempt(session, [&] { session.open.document.rewrite(lesson::remove_page); })) begin_page(session);
}

void apply_to_every_page(Session& session, const scene::Patch& changes) {
  const auto apply = [&](Scene& scene) {
    for (const auto& [path, value] : changes) apply_where_it_fits(scene, path, value);
    scene::tidy(scene.world);
    fit_to_bones(scene);
  };
  const auto spread = [&](Scene& written) {
    lesson::change_every_page(written, apply);
    for (const auto& change : changes) lesson::leave_to_base(written, change.first);
  };
  if (attempt(session, [&] { session.open.document.rewrite(spread); }))
    notify(session, "Every page now has that. Undo takes it back.");
}

void apply_edits_to_every_page(Session& session) {
  Document& document = session.open.document;
  scene::Patch changes = difference(document.authored_page(), lesson::shown_of(document.written()));
  std::erase_if(changes, [](const auto& entry) { return scene::is_within(entry.first, "camera"); });
  if (!changes.empty()) return apply_to_every_page(session, changes);
  document.set_authoring(true);
  session.open.tab = Tab::controls;
  notify(session, "This page has no unsaved edits. Choose from its changes, in the panel.");
}

void rename_everywhere(Session& session, std::size_t chain, const std::string& name) {
  const std::string old = session.scene().world.chains[chain].name;
  const std::optional<scene::Stepping> step = session.scene().view.step;
  const auto rename = [&](Scene& scene) {
    const auto index = scene::find_named(scene.world.chains, old);
    if (index && scene::find_named(scene.world.chains, name))
      base::fail("Another chain is named \"{}\".", name);
    if (index) rename_chain(scene, *index, name);
  };
  if (change_every_page(session, rename) && step && step->chain == old)
    session.scene().view.step = scene::Stepping{name, step->index};
}

void set_rig_scale(Session& session, double scale) {
  const double before = session.scene().world.rig->scale;
  const auto resize = [&](Scene& scene) {
    const bool same = scene.world.rig && scene.world.rig->scale == before;
    scene::resize(scene, scale / before);
    if (same) scene.world.rig->scale = scale;  // To the last digit.
  };
  change_every_page(session, resize, true);
}

}  // namespace edit
