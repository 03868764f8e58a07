#include "edit/references.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "edit/controls.hpp"
#include "lesson/pages.hpp"
#include "play/quantities.hpp"
#include "scene/json.hpp"
#include "scene/patch.hpp"
#include "scene/tracks.hpp"

namespace edit {
namespace {

using scene::Chain, scene::Loop, scene::SameAs, scene::Scene;

/// Each text that can hold live values.
std::vector<std::string*> live_texts(Scene& scene) {
  std::vector<std::string*> texts;
  for (scene::Note& note : scene.notes) texts.push_back(&note.text);
  for (std::string& caption : scene.strip.captions) texts.push_back(&caption);
  for (Chain& chain : scene.world.chains) texts.push_back(&chain.title);
  scene::Page* page = lesson::open_page(scene);
  if (!page) return texts;
  texts.insert(texts.end(), {&page->title, &page->text, &page->task, &page->speaker_notes});
  if (auto& exercise = page->exercise) {
    texts.insert(texts.end(), {&exercise->ask, &exercise->hint, &exercise->explanation});
    for (std::string& choice : exercise->choices) texts.push_back(&choice);
  }
  return texts;
}

std::vector<std::vector<std::string>*> path_lists(Scene& scene) {
  std::vector<std::vector<std::string>*> lists;
  if (scene.controls) lists.push_back(&*scene.controls);
  scene::Page* page = lesson::open_page(scene);
  if (page) lists.push_back(&page->controls);
  if (page && page->exercise) lists.push_back(&page->exercise->keep);
  return lists;
}

/// Null if there is none.
scene::Exercise* exercise_of(Scene& scene) {
  scene::Page* page = lesson::open_page(scene);
  return page && page->exercise ? &*page->exercise : nullptr;
}

bool is_quantity_of(std::string_view value, std::string_view chain) {
  return value.size() > chain.size() && value.substr(0, value.rfind('.')) == chain;
}

/// Replaces each {chain.quantity} of that chain by what `change` makes of the quantity's name.
void change_live_values(Scene& scene, const std::string& chain,
                        const std::function<std::string(std::string_view)>& change) {
  for (std::string* text : live_texts(scene)) {
    for (const std::string& value : play::placeholders(scene.world, *text)) {
      const std::size_t at = text->find('{' + value + '}');
      if (is_quantity_of(value, chain) && at != std::string::npos)
        text->replace(at, value.size() + 2, change(std::string_view(value).substr(chain.size() + 1)));
    }
  }
}

/// Has each path into a chain call it by the name that `name_of` gives its index.
void name_in_paths(Scene& scene, const std::function<std::string(std::size_t)>& name_of) {
  const auto mend = [&](std::string& path) {
    // The dot lets a path end at the chain.
    const std::string dotted = path + '.';
    const auto inside = scene::into_chain(scene.world, dotted);
    if (!inside) return;
    path = fmt::format("chains.{}.{}", name_of(inside->first), inside->second);
    path.pop_back();
  };
  for (std::vector<std::string>* paths : path_lists(scene)) std::ranges::for_each(*paths, mend);
  for (scene::FieldTrack& track : scene.world.tracks) mend(track.field);
  for (auto& key : scene.pointer) mend(key.value.on);
  if (scene.sweep) mend(scene.sweep->variable.field);
  if (scene.sweep && scene.sweep->curves) mend(scene.sweep->curves->field);
  if (scene::Exercise* exercise = exercise_of(scene)) {
    for (scene::Condition& condition : exercise->until) mend(condition.value);
  }
}

/// One that asks the tip to be where it is without IK.
scene::Target target_at_rest(const Chain& chain) {
  return on_rig(chain) ? scene::Target{.motion = scene::Follow{chain.tip, chain.end.value_or(scene::Vec3(0)),
                                                               chain.end.has_value()}}
                       : scene::Target{.held = chain.joints.back()};
}

}  // namespace

void rename_chain(Scene& scene, std::size_t chain, const std::string& name) {
  const std::string old = scene.world.chains[chain].name;
  const std::string quoted = scene::quote(old);
  for (scene::FieldTrack& track : scene.world.tracks) {
    for (auto& key : track.keys) {
      for (const std::string member : {R"("chain":)", R"("same_as":)"}) {
        if (const std::size_t at = key.value.json.find(member + quoted); at != std::string::npos)
          key.value.json.replace(at + member.size(), quoted.size(), scene::quote(name));
      }
    }
  }
  const auto mend = [&](std::string& reference) {
    if (reference == old) reference = name;
  };
  const auto mend_quantity = [&](std::string& value) {
    if (is_quantity_of(value, old)) value.replace(0, old.size(), name);
  };
  change_live_values(scene, old, [&](std::string_view own) { return fmt::format("{{{}.{}}}", name, own); });
  name_in_paths(scene, [&](std::size_t i) { return i == chain ? name : scene.world.chains[i].name; });
  if (scene::Exercise* exercise = exercise_of(scene)) {
    for (scene::Condition& condition : exercise->until) mend_quantity(condition.value);
    mend_quantity(exercise->measure);
    mend(exercise->grade);
  }
  for (Chain& other : scene.world.chains) {
    mend(other.name);
    if (auto* leader = other.target.as<SameAs>()) mend(*leader);
    if (other.attach) mend(other.attach->chain);
    if (other.target.as<Loop>()) mend(other.target.as<Loop>()->chain);
  }
  for (scene::Note& note : scene.notes) mend(note.chain);
  mend(scene.figure.chain);
  if (scene.map) mend(scene.map->chain);
  if (scene.view.step) mend(scene.view.step->chain);
  if (scene.view.camera && scene.view.camera->follow) mend(scene.view.camera->follow->chain);
}

void remove_chain(Scene& scene, std::size_t chain) {
  auto& chains = scene.world.chains;
  const Chain removed = chains[chain];
  const auto names_it = [&](const std::string& value) {
    return scene::is_within(value, "chains." + removed.name) || is_quantity_of(value, removed.name);
  };
  change_live_values(scene, removed.name,
                     [&](std::string_view own) { return fmt::format("[{}.{}]", removed.name, own); });
  name_in_paths(scene, [&](std::size_t i) { return chains[i].name; });  // Indices are about to change.
  for (std::vector<std::string>* paths : path_lists(scene)) std::erase_if(*paths, names_it);
  if (const scene::Exercise* exercise = exercise_of(scene);
      exercise && (exercise->grade == removed.name || names_it(exercise->measure) ||
                   std::ranges::any_of(exercise->until, names_it, &scene::Condition::value))) {
    scene::Page& page = *lesson::open_page(scene);
    page.task += (page.task.empty() ? "" : " ") + exercise->ask;
    page.exercise.reset();
  }

  if (scene.sweep && names_it(scene.sweep->variable.field)) scene.sweep.reset();
  if (scene.sweep && scene.sweep->curves && names_it(scene.sweep->curves->field)) scene.sweep->curves.reset();

  scene::erase_chains(scene.world, [&](const Chain& each) { return each.name == removed.name; });
  std::erase_if(scene.world.tracks, [&](const scene::FieldTrack& track) {
    return std::ranges::any_of(track.keys, [&](const auto& key) {
      return key.value.json.find(R"("chain":)" + scene::quote(removed.name)) != std::string::npos;
    });
  });
  std::erase_if(scene.pointer, [&](const auto& key) { return names_it(key.value.on); });
  for (Chain& other : chains) {
    if (other.attach && other.attach->chain == removed.name) other.attach.reset();
    if (other.target.as<SameAs>() && *other.target.as<SameAs>() == removed.name)
      other.target = removed.target;
    if (other.target.as<Loop>() && other.target.as<Loop>()->chain == removed.name)
      other.target = target_at_rest(other);
  }
  for (std::size_t i = scene.notes.size(); i-- > 0;) {
    if (scene.notes[i].chain == removed.name) erase_note(scene, i);
  }
  if (auto& camera = scene.view.camera; camera && camera->follow && camera->follow->chain == removed.name)
    camera->follow.reset();
  if (scene.figure.chain == removed.name) scene.figure.chain.clear();
  if (scene.map && scene.map->chain == removed.name) scene.map.reset();
  if (scene.view.step && scene.view.step->chain == removed.name) scene.view.step.reset();
}

}  // namespace edit
