// A student's code on a web page.

#include <fmt/format.h>

#include <algorithm>

#include "edit/lessons.hpp"
#include "edit/scripts.hpp"
#include "lesson/exercises.hpp"
#include "scene/xml.hpp"
#include "web/html.hpp"
#include "web/player/form.hpp"

namespace web {
namespace {

using edit::Session;

/// A link's code stands under the student's own, and either can run.
void offer_linked_code(HtmlForm& form, Session& session, std::size_t index, const scene::Script& own) {
  scene::Chain& chain = session.scene().world.chains[index];
  const auto linked = session.open.attempt.linked_code.find(chain.name);
  if (linked == session.open.attempt.linked_code.end()) return;
  const std::string& code = linked->second;
  const bool runs = chain.tuning.script->text == code;
  form.add(fmt::format(R"(<div class="box"><h3 class="accent">The link's code{}</h3>{})",
                       runs ? " is running" : "", element("pre", "printed", scene::escape_xml(code))));
  if (form.button({.label = runs ? "Run my code" : "Run the link's code", .id = "Run"})) {
    chain.tuning.script = runs ? own : scene::Script{.code = code, .as = own.as};
    session.open.document.settle_quietly();
  }
  form.add("</div>");
}

void offer_to_keep_or_discard(HtmlForm& form, Session& session, std::size_t chain) {
  scene::Script& script = *session.scene().world.chains[chain].tuning.script;
  const auto as = script.as;
  form.add(fmt::format(R"(<button type="button" data-saves-code="{}.lua">Download my code</button>)",
                       as ? ik::name(solver_of(*as)) : "solver"));
  for (const edit::StudentScript& own : edit::student_scripts(session.scene())) {
    if (own.chain != session.scene().world.chains[chain].name) continue;
    auto& deleted = session.open.attempt.deleted_code;
    const std::string code =
        edit::find_record(*session.records, lesson::id_of(session.scene()), own.ask).code;
    if (code.empty()) {
      if (deleted.contains(own.chain) && form.button({.label = "Bring my code back", .id = "Restore"}))
        script = {.code = deleted[own.chain], .as = as, .text = deleted[own.chain]};
      continue;
    }
    form.add(R"(<details data-id="Discard"><summary>Start the code again…</summary>)");
    form.add(element("p", "warning",
                     "Once you leave this page, deleted code is gone. To keep it, download it first."));
    const bool discards =
        form.button({.label = "Delete my code", .id = "Forget", .tone = edit::Tone::warning});
    form.add("</details>");
    if (!discards) continue;
    deleted[own.chain] = code;
    edit::Record& record = edit::record_for(*session.records, lesson::id_of(session.scene()), own.ask);
    record.code = record.file = "";
    after_panel(session, [](Session& s) { s.open.document.take_up_records(); });
  }
}

}  // namespace

void offer_script(HtmlForm& form, Session& session, std::size_t chain) {
  scene::Script& script = *session.scene().world.chains[chain].tuning.script;
  const play::ChainFrame* state = state_of(session, chain);
  const scene::Script own = edit::own_script(session, chain);
  const bool runs_own = script.text == own.text;
  const lesson::Grade* grade =
      edit::graded_chain(session) == chain && session.open.grade ? &*session.open.grade : nullptr;
  if (edit::graded_chain(session) == chain)
    form.add(fmt::format(
        R"(<p role="status" class="bold {}">{}</p>)", grade && grade->failures.empty() ? "good" : "warning",
        grade ? fmt::format("{} {} of {} cases", runs_own ? "Passes" : "The link's code passes",
                            grade->passed(), grade->total)
              : "Grading…"));
  if (std::string code = own.code.empty() ? own.text : own.code;
      form.code(code, runs_own ? edit::marked_line(session, chain) : 0))
    script = {.code = code, .as = script.as, .text = code};
  form.add(element("p", "muted keys", "Tab indents. To leave the editor, press Escape and then Tab."));
  offer_linked_code(form, session, chain, own);
  if (state && state->result.script)
    form.add(element("pre", "printed", scene::escape_xml(state->result.script->printed)));
  for (std::size_t i = 0; grade && i < std::min<std::size_t>(3, grade->failures.size()); ++i) {
    const auto& [number, name, message] = grade->failures[i];
    if (form.button(
            {.label = fmt::format("Show case {}: {}", number, name), .id = fmt::format("Case {}", number)}))
      edit::show_case(session, chain, number);
    form.add(element("p", "muted", scene::escape_xml(message)));
  }
  offer_to_keep_or_discard(form, session, chain);
}

}  // namespace web
