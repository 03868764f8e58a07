#include "edit/scripts.hpp"

#include <algorithm>
#include <utility>

#include "base/error.hpp"
#include "edit/commands.hpp"
#include "lesson/pages.hpp"
#include "script/starters.hpp"

namespace edit {

bool is_own_file(const scene::Script& script) {
  return !script.file.empty() && !script.file.starts_with(script::starter_prefix);
}

std::optional<std::size_t> graded_chain(const Session& session) {
  const auto& chains = session.scene().world.chains;
  const scene::Page* page = lesson::open_page(session.scene());
  const bool asked = page && page->exercise && !page->exercise->grade.empty();
  const auto chain = asked ? scene::find_named(chains, page->exercise->grade) : current_chain(session);
  return chain && is_scripted(chains[*chain].tuning) && chains[*chain].tuning.script->as ? chain
                                                                                         : std::nullopt;
}

int marked_line(const Session& session, std::size_t chain) {
  const play::ChainFrame* state = state_of(session, chain);
  if (!state || !state->result.script) return 0;
  const auto& step = session.scene().view.step;
  const bool stepped = step && step->chain == session.scene().world.chains[chain].name;
  const auto moves =
      stepped ? std::min(static_cast<std::size_t>(step->index), play::studied(*state).trace.steps.size()) : 0;
  return moves > 0 ? play::studied(*state).trace.steps[moves - 1].line : state->result.script->error_line;
}

void use_script_file(Session& session, std::size_t chain, const std::string& name) {
  const scene::ScriptFile file = session.storage.read_script(name);
  const std::string& known_as = file.path.empty() ? name : file.path;
  session.scene().script_files[known_as] = file;
  scene::Tuning& tuning = session.scene().world.chains[chain].tuning;
  tuning.solver = ik::Solver::script;
  tuning.script = {.file = known_as, .as = tuning.script ? tuning.script->as : std::nullopt};
}

void begin_script(Session& session, std::size_t chain) {
  scene::Tuning& tuning = session.scene().world.chains[chain].tuning;
  if (!is_scripted(tuning) || tuning.script) return;
  use_script_file(session, chain, "starter:ccd");
  tuning.script->as = scene::Homework::ccd;
}

bool watch_scripts(Session& session) {
  bool changed = false;
  for (auto& [name, file] : session.scene().script_files) {
    try {
      if (file.path.empty()) continue;
      const std::string text = session.storage.read_script(file.path).text;
      changed |= std::exchange(file.text, text) != text;
    } catch (const base::Error&) {  // An editor may remove a file for a moment as it saves.
      continue;
    }
  }
  if (changed) attempt(session, [&] { session.open.document.settle_quietly(); });
  return changed;
}

void show_case(Session& session, std::size_t chain, int number) {
  scene::Chain& own = session.scene().world.chains[chain];
  lesson::pose_case(lesson::cases_for(*own.tuning.script->as)[number - 1], own);
  own.title = fmt::format("Test case {}", number);
  if (session.scene().view.step) session.scene().view.step->index = 0;
  const bool flat = own.target.held->z == 0 && own.joints.back().z == 0;
  frame_all(session, flat ? scene::Pair{0, 0} : scene::Pair{35, 20});
}

}  // namespace edit
