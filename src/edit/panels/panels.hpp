#pragma once

// The panels that the window and a web page share.

#include "edit/panels/form.hpp"
#include "edit/session.hpp"

namespace edit {

// field_controls.cpp

/// The control that suits the field. A number's menu offers to switch `pin`, if there is one.
bool offer_field(Form& form, Session& session, const scene::Field& field, bool* pin = nullptr);

/// A number that is no field. Typed text that is no value becomes a notice.
bool offer_number(Form& form, Session& session, const scene::Info& info, double& value, bool whole = false);

/// Call after drawing a control for the field. It shows the field's keys, and offers to key it, to sweep a
/// number, and to switch `pin`.
void offer_menu(Form& form, Session& session, const scene::Field& field, bool* pin = nullptr,
                std::string_view id = "");

/// None for an object that is absent.
scene::Fields members_of(const scene::Field& field);

// chain_controls.cpp

/// The control for one of a chain's keys; "lengths" and "bones" are its bone lengths and their count.
void offer_of_chain(Form& form, Session& session, std::size_t chain, std::string_view key);

/// A chain's name, its status, and the sentence about its last solve.
void chain_status(Form& form, Session& session, std::size_t chain);

/// What comes and goes: ignored settings, advice, and a held target. It goes under the controls, so that they
/// hold still.
void chain_remarks(Form& form, Session& session, std::size_t chain);

/// The controls at these paths, each chain's under its heading.
void offer_controls(Form& form, Session& session, const std::vector<std::string>& paths);

// robot_controls.cpp

/// A slider for each hinge and slide. It shows the pose on screen, and moving it is forward kinematics.
void offer_joint_values(Form& form, Session& session, std::size_t chain);

/// The target as xyz, and the orientation as rpy.
void offer_robot_goal(Form& form, Session& session, std::size_t chain);

void offer_solutions(Form& form, Session& session, std::size_t chain);

// lesson_panel.cpp

void lesson_page(Form& form, Session& session);

/// For a page that has been edited.
void offer_restart(Form& form, Session& session, double width = 0);

struct Navigation {
  Button back;
  std::string place;
  Button next;
  bool leaves_lesson = false;  ///< `next` opens the next lesson.
};
Navigation navigation_of(const Session& session);

// transport.cpp

/// The timeline, or the stepper. True if the user asks for a reset.
bool transport(Form& form, Session& session);

}  // namespace edit
