#pragma once

// A lesson as it is *written* is one base scene, and each page's changes to it. What is *shown* is made from
// those. A scene that is no lesson is shown as it is written.

#include <functional>

#include "scene/rigging.hpp"
#include "scene/scene.hpp"

namespace lesson {

/// For a scene that has just been read: opens the first page if none is open, and brings a lesson that was
/// saved with `replaced` into today's form. Throws base::Error.
void prepare(scene::Scene& written);

/// The base with the open page's changes, not yet completed. Its own pages change nothing, so it is a whole
/// scene by itself. Throws base::Error.
scene::Scene shown_of(const scene::Scene& written);

/// The same for another page, counted from 1.
scene::Scene shown_of(scene::Scene written, int page);

/// Makes `written` show `shown`, view and all. The changes go to the open page, but for those to the title,
/// the style and the like, which all pages share.
void keep(scene::Scene& written, const scene::Scene& shown);

/// Makes the same change to the base and to what each page shows.
void change_every_page(scene::Scene& written, const std::function<void(scene::Scene&)>& change);

/// No page sets `path` any more where it agrees with the base, so a later change to the base shows there.
void leave_to_base(scene::Scene& written, std::string_view path);

/// Checks that the page of a completed scene names only controls and values that exist. Throws base::Error.
void check_page(const scene::Scene& shown);

/// Completes the base as far as it need be, and checks what every page shows. Throws base::Error.
void complete_written(scene::Scene& written, scene::RigLoader load_rig);

/// Adds a page after the open one, which shows the same, and opens it. A scene that is no lesson becomes one.
void add_page(scene::Scene& written);

/// Removes the open page, and opens the one before.
void remove_page(scene::Scene& written);

const scene::Page* open_page(const scene::Scene& scene);
scene::Page* open_page(scene::Scene& scene);

}  // namespace lesson
