#pragma once

// Changes to a lesson's pages, and changes that reach all of them. Each is one undo step, and a notice if it
// cannot be made.

#include "edit/session.hpp"

namespace edit {

/// After the open one, showing what is on screen, with its editor open. A scene that is no lesson becomes
/// one.
void add_page(Session& session);
void remove_page(Session& session);

/// Makes these changes, which are the open page's, to the base and to every other page that they fit.
void apply_to_every_page(Session& session, const scene::Patch& changes);

/// The same for what has been edited on the open page. With no edits, it offers the page's own changes.
void apply_edits_to_every_page(Session& session);

/// A chain has one name, and a rig one size, on every page.
void rename_everywhere(Session& session, std::size_t chain, const std::string& name);
void set_rig_scale(Session& session, double scale);

}  // namespace edit
