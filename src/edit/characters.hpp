#pragma once

// Setting a character up, correcting that, and giving it clips and props.

#include "edit/session.hpp"
#include "scene/setup.hpp"

namespace edit {

void set_up_rig(Session& session);

/// Exchanges left and right in the chains' names.
void swap_sides(scene::Scene& scene);

/// The character faces the other way, so its sides and its front and hind legs change names too.
void flip_facing(scene::Scene& scene);

void give_role(scene::Scene& scene, std::size_t chain, scene::Role role);

/// Plays the first clip of another file. Throws base::Error, and changes nothing, if it does not fit.
void use_clip_file(Session& session, const std::string& file);

/// A rod before the chest, in reach of both hands. With no hands it is at a chain's target.
scene::Prop new_prop(const Session& session);

/// The offset of the point of a prop that is nearest to `hand`.
ik::Vec3 grip_on(const scene::Prop& prop, const play::Placement& placed, const ik::Vec3& hand);

}  // namespace edit
