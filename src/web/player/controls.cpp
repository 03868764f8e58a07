// Controls made from the table of fields.

#include "edit/controls.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/markup.hpp"
#include "edit/changes.hpp"
#include "edit/lessons.hpp"
#include "edit/report.hpp"
#include "edit/scripts.hpp"
#include "scene/engines.hpp"
#include "scene/xml.hpp"
#include "web/html.hpp"
#include "web/player/panels.hpp"

namespace web {
namespace {

using edit::Session;

bool offer_field(Form& form, const scene::Field& field) {
  if (!field.relevant) return false;
  const auto offer_all = [&](const scene::Fields& fields) {
    bool changed = false;
    for (const scene::Field& each : fields) changed |= offer_field(form, each);
    return changed;
  };
  return std::visit(
      scene::Overloaded{[&](double* value) { return form.number(field.info, *value); },
                        [&](int* value) {
                          double wide = *value;
                          const bool changed = form.number(field.info, wide, true);
                          *value = static_cast<int>(wide);
                          return changed;
                        },
                        [&](bool* value) { return form.checkbox(field.info, *value); },
                        [&](const scene::Choice& choice) {
                          const auto picked = form.choice(field.info, choice.names, choice.index);
                          if (picked) choice.set(*picked);
                          return picked.has_value();
                        },
                        [&](const scene::Numbers& numbers) {
                          bool changed = false;
                          for (std::size_t i = 0; i < numbers.size; ++i) {
                            const std::string label = fmt::format("{} {}", field.info.label, "xyzw"[i]);
                            scene::Info info = field.info;
                            info.label = label;
                            changed |= form.number(info, *numbers.values[i]);
                          }
                          return changed;
                        },
                        [&](const scene::Object& object) { return offer_all(object.fields()); },
                        [&](const scene::Optional& optional) {
                          return optional.present && offer_field(form, optional.open());
                        },
                        [&](const scene::List& list) {
                          constexpr std::size_t most_shown = 12;
                          bool changed = false;
                          for (std::size_t i = 0; i < std::min(list.size, most_shown); ++i) {
                            form.scope += '+';
                            changed |= offer_field(form, list.at(i));
                          }
                          return changed;
                        },
                        [](const auto&) { return false; }},
      field.slot);
}

/// A link's code stands under the student's own, and either can run.
void offer_linked_code(Form& form, Session& session, std::size_t index, const scene::Script& own) {
  scene::Chain& chain = session.scene().world.chains[index];
  const auto linked = session.open.attempt.linked_code.find(chain.name);
  if (linked == session.open.attempt.linked_code.end()) return;
  const std::string& code = linked->second;
  const bool runs = chain.tuning.script->text == code;
  form.html += fmt::format(R"(<div class="box"><h3 class="accent">The link's code{}</h3>{})",
                           runs ? " is running" : "", element("pre", "printed", scene::escape_xml(code)));
  if (form.button("Run", {runs ? "Run my code" : "Run the link's code"})) {
    chain.tuning.script = runs ? own : scene::Script{.code = code, .as = own.as};
    session.open.document.settle_quietly();
  }
  form.html += "</div>";
}

void offer_to_keep_or_discard(Form& form, Session& session, std::size_t chain) {
  form.html += R"(<details data-id="Code options"><summary>Download the code, or start it again</summary>)";
  form.html += R"(<button type="button" data-saves-code>Download it as .lua</button>)";
  for (const edit::StudentScript& own : edit::student_scripts(session.scene())) {
    if (own.chain != session.scene().world.chains[chain].name ||
        !form.button("Forget", {"Discard my code", "warning"}))
      continue;
    edit::Record& record = edit::record_for(*session.records, session.scene().title, own.ask);
    record.code = record.file = "";
    after_panel(session, [](Session& s) { s.open.document.take_up_records(); });
  }
  form.html += "</details>";
}

void offer_script(Form& form, Session& session, std::size_t chain) {
  scene::Script& script = *session.scene().world.chains[chain].tuning.script;
  const play::ChainFrame* state = state_of(session, chain);
  const scene::Script own = edit::own_script(session, chain);
  const bool runs_own = script.text == own.text;
  const lesson::Grade* grade =
      edit::graded_chain(session) == chain && session.open.grade ? &*session.open.grade : nullptr;
  if (edit::graded_chain(session) == chain)
    form.html += fmt::format(
        R"(<p role="status" class="bold {}">{}</p>)", grade && grade->failures.empty() ? "good" : "warning",
        grade ? fmt::format("{} {} of {} cases", runs_own ? "Passes" : "The link's code passes",
                            grade->passed(), grade->total)
              : "Grading…");
  if (std::string code = own.code.empty() ? own.text : own.code;
      form.code(code, runs_own ? edit::marked_line(session, chain) : 0))
    script = {.code = code, .as = script.as, .text = code};
  offer_linked_code(form, session, chain, own);
  if (state && state->result.script)
    form.html += element("pre", "printed", scene::escape_xml(state->result.script->printed));
  for (std::size_t i = 0; grade && i < std::min<std::size_t>(3, grade->failures.size()); ++i) {
    const auto& [number, name, message] = grade->failures[i];
    if (form.button(fmt::format("Case {}", number), {fmt::format("Show case {}: {}", number, name)}))
      edit::show_case(session, chain, number);
    form.html += element("p", "muted", scene::escape_xml(message));
  }
  offer_to_keep_or_discard(form, session, chain);
}

void offer_of_chain(Form& form, Session& session, std::size_t index, std::string_view key) {
  scene::Chain& chain = session.scene().world.chains[index];
  if (key == "joints" || key == "input") {
    for (auto& [name, info, value, set] :
         key == "input" ? edit::angle_sliders(session.scene(), index) : edit::length_sliders(chain)) {
      info.label = name;
      if (form.number(info, value)) set(value);
    }
    return;
  }
  const scene::Field field = scene::find_field(scene::field_of(chain), key);
  if (!field.relevant) return;
  if (key == "script") return is_scripted(chain.tuning) ? offer_script(form, session, index) : void();
  if (const auto pair = edit::switch_of(chain, key)) {
    const auto picked = form.choice(field.info, pair->names, pair->second);
    if (picked && (*picked == 1) != pair->second) pair->flip();
  } else if (const scene::Tuning before = chain.tuning; offer_field(form, field)) {
    edit::retitle(chain, before.solver);
    edit::begin_script(session, index);
    if (const ik::Variant wanted = chain.tuning.variant; wanted != before.variant) {
      chain.tuning = before;
      edit::retune(chain, scene::with_variant(session.scene().world, chain, wanted));
    }
  }
}

void chain_heading(Form& form, Session& session, std::size_t index, const picture::Theme& theme) {
  scene::World& world = session.scene().world;
  const edit::Report report = edit::report_of(session, index);
  form.html += fmt::format(
      R"(<h3><span class="dot" style="background:{}"></span>{}<span class="status" style="color:{}">{}</span></h3><p class="muted result">{}</p>)",
      picture::hex_of(chain_color(theme, world.chains[index])),
      to_html(base::marked(title_of(world.chains[index]), session.scene().maths)),
      picture::hex_of(status_color(theme, report.status)), report.verdict, scene::escape_xml(report.detail));
  form.html += element("p", "muted warning", scene::escape_xml(report.ignored));
  if (!report.advice.empty() && form.button("Robust", {report.advice + " Switch to it"}))
    edit::switch_to_robust(session, index);
  if (report.target_held && form.button("Release", {"Put the target back on its path", "good"}))
    edit::release_target(world, index);
}

}  // namespace

void offer_controls(Form& form, Session& session, const std::vector<std::string>& paths,
                    const picture::Theme& theme) {
  const auto offers_script = [&](std::size_t chain) {
    return std::ranges::any_of(paths, [&](const std::string& path) {
      return edit::into_chain(session.scene().world, path) == std::pair(chain, std::string_view("script"));
    });
  };
  std::optional<std::size_t> last_chain;
  form.html += R"(<div class="controls"><section>)";
  for (const std::string& path : paths) {
    if (!edit::has_field(session.scene(), path)) continue;
    const auto inside = edit::into_chain(session.scene().world, path);
    form.scope = path + '/';
    if (inside && last_chain != inside->first) {
      form.html += last_chain ? "</section><section>" : "";
      chain_heading(form, session, *(last_chain = inside->first), theme);
    }
    if (inside) {
      offer_of_chain(form, session, inside->first, inside->second);
      // A reader who can choose a script as the solver needs its editor.
      if (inside->second == "solver" && !offers_script(inside->first))
        offer_of_chain(form, session, inside->first, "script");
    } else {
      offer_field(form, scene::find_field(scene::field_of(session.scene()), path));
    }
  }
  form.scope.clear();
  form.html += "</section></div>";
}

}  // namespace web
