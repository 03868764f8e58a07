#include "web/player/player.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "base/error.hpp"
#include "lesson/pages.hpp"
#include "picture/skins.hpp"
#include "play/frame_json.hpp"
#include "scene/check.hpp"
#include "scene/json.hpp"
#include "web/player/shapes.hpp"
#include "web/rig_json.hpp"

namespace web {
namespace {

using Message = nlohmann::json;

std::string text_of(const Message& message) {
  return message.dump(-1, ' ', false, Message::error_handler_t::replace);
}

Source source_in(const Message& request) {
  return {request.at("scene"), request.value("rig", ""), request.value("font", "")};
}

std::string scene_json(scene::Scene scene) { return write_json(field_of(scene)) + '\n'; }

Figure::Opening opening_in(const Message& request) {
  return {source_in(request), request.value("next", ""), request.value("reducedMotion", false)};
}

edit::Records records_in(const Message& request) {
  edit::Records records;
  for (const Message& record : request.value("records", Message::array()))
    records.push_back({record.at("lesson"), record.at("ask"), record.at("done"), record.at("code")});
  return records;
}

/// Only code that was typed here is sent, so that a tick cannot put old code over another tab's.
Message changed_records(const edit::Records& before, const edit::Records& now) {
  Message changed = Message::array();
  for (const edit::Record& record : now) {
    const edit::Record old = edit::find_record(before, record.lesson, record.ask);
    if (record == old) continue;
    changed.push_back({{"lesson", record.lesson}, {"ask", record.ask}, {"done", record.done}});
    if (record.code != old.code) changed.back()["code"] = record.code;
  }
  return changed;
}

/// The scene as a file, and the name of the file beside it that is to hold the page's rig, if it has one.
Message download_of(const edit::Session& session) {
  scene::Scene written = session.open.document.written();
  std::string rig_name;
  if (auto& rig = written.world.rig; rig && rig->file != scene::builtin_rig) {
    if (!rig->file.ends_with(rig_extension)) rig->file += rig_extension;
    rig_name = rig->file;
  }
  return {{"scene", scene_json(written)},
          {"title", session.scene().title},
          {"rigName", rig_name},
          {"fontName", written.style.font}};
}

scene::World shown_world(const Message& request) {
  scene::Scene shown = lesson::shown_of(read_source(source_in(request)));
  complete(shown);
  return shown.world;
}

/// As `iklab solve` prints it.
std::string frame_json(const Message& request) {
  const scene::World world = shown_world(request);
  const double time =
      std::clamp(request.at("time").get<double>(), 0.0, (play::frame_count(world) - 1) / world.rate);
  std::string json;
  play::write_frame_json(play::frame_of(world, time), false, [&](std::string_view part) { json += part; });
  return json;
}

}  // namespace

std::string Player::call(std::string_view text) {
  try {
    const Message request = Message::parse(text);
    const std::string what = request.at("do");
    const int id = request.value("figure", 0);
    if (what == "frame") return frame_json(request);
    if (what == "open") figures_.emplace(id, Entry{Figure(opening_in(request))});
    auto& [figure, sent_world, known_records] = figures_.at(id);
    const edit::Session& session = figure.session();
    figure.take_records(known_records, records_in(request));
    known_records = *session.records;
    if (what == "open") return "{}";
    if (what == "save") return text_of(download_of(session));
    if (what == "link") return text_of({{"link", link_to(figure.written(), session.scene())}});

    std::vector<Event> events;
    for (const Message& event : request.at("events")) events.push_back({event.at(0), event.at(1)});
    const Shown& shown = figure.step(events, request.at("seconds"),
                                     {std::clamp(request.at("width").get<double>(), 100.0, 8000.0),
                                      request.at("height"), request.at("dark")});
    const scene::Scene& scene = session.scene();
    Message reply{{"size", {shown.picture.size.x, shown.picture.size.y}},
                  {"scale", shown.scale},
                  {"handles", shown.handles},
                  {"transport", shown.transport},
                  {"navigation", shown.navigation},
                  {"panel", shown.panel},
                  {"invitation", shown.invitation},
                  {"orbits", shown.orbits},
                  {"notice", shown.notice},
                  {"description", shown.description},
                  {"narration", shown.narration},
                  {"colors", shown.colors},
                  {"active", shown.active},
                  {"drawn", session.open.shot != nullptr},
                  {"time", scene.view.time},
                  {"page", scene.lesson ? scene.lesson->page : 0},
                  {"holds", session.open.editing.hover.has_value()},
                  {"records", changed_records(known_records, *session.records)}};
    if (std::exchange(sent_world, session.open.document.world()) != session.open.document.world())
      reply["scene"] = scene_json({.world = scene.world});
    known_records = *session.records;
    painted_ = with_bitmaps(shown.picture, shown.scale * std::clamp(request.value("density", 1.0), 1.0, 2.0));
    return R"({"shapes":)" + shapes_json(painted_) + ',' + text_of(reply).substr(1);
  } catch (const std::bad_alloc&) {
    return R"({"error": "out of memory"})";
  } catch (const std::exception& error) {
    return text_of({{"error", error.what()}});
  }
}

}  // namespace web
