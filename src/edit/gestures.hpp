#pragma once

// What dragging does to the scene and the camera. No ImGui.

#include "edit/session.hpp"

namespace edit {

void begin_drag(Session& session, const picture::Hotspot& spot, const Vec2& pointer);
void continue_drag(Session& session, const picture::Projection& projection, const Vec2& pointer);
void end_drag(Session& session);

/// Holds a chain's target at a point, keeping the pose on screen as the solver's start.
void put_target(Session& session, std::size_t chain, const ik::Vec3& point);

/// What dragging the handle does, for its tooltip.
std::string describe(const Session& session, const picture::Handle& handle);

void pan(scene::Camera& camera, const picture::Projection& projection, const Vec2& move);
void orbit(scene::Camera& camera, const Vec2& move);

/// The point under `pointer` stays there.
void zoom(scene::Camera& camera, const picture::Projection& projection, const Vec2& pointer, double factor);

}  // namespace edit
