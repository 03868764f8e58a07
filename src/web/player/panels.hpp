#pragma once

// The parts of a figure that are HTML. Private to this folder.

#include "edit/session.hpp"
#include "web/player/form.hpp"

namespace web {

// controls.cpp
void offer_controls(Form& form, edit::Session& session, const std::vector<std::string>& paths,
                    const picture::Theme& theme);

// transport.cpp
/// True if the reader asks for a reset.
bool transport(Form& form, edit::Session& session);

// lesson.cpp
/// `next` is the address of the next lesson; empty if there is none.
void lesson_page(Form& form, edit::Session& session, const picture::Theme& theme, std::string_view next);

}  // namespace web
