#include "scene/json.hpp"

#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>
#include <set>

#include "base/error.hpp"
#include "base/text.hpp"
#include "scene/names.hpp"

namespace scene {
namespace {

using Json = nlohmann::json;

/// Finds what must be refused before a tree is built: bad syntax, deep nesting and repeated keys.
class Precheck : public nlohmann::json_sax<Json> {
 public:
  explicit Precheck(std::string_view text) : text_(text) {
    if (text.find('\0') != std::string_view::npos)
      base::fail("it holds a zero byte, as UTF-16 does; save it as UTF-8");
  }

  bool null() override { return true; }
  bool boolean(bool) override { return true; }
  bool number_integer(number_integer_t) override { return true; }
  bool number_unsigned(number_unsigned_t) override { return true; }
  bool number_float(number_float_t, const string_t&) override { return true; }
  bool string(string_t&) override { return true; }
  bool binary(binary_t&) override { return true; }
  bool start_object(std::size_t) override { return enter(); }
  bool start_array(std::size_t) override { return enter(); }
  bool end_object() override { return leave(); }
  bool end_array() override { return leave(); }

  bool key(string_t& name) override {
    if (!keys_.back().insert(name).second) base::fail("the key \"{:.80}\" stands twice in one object", name);
    return true;
  }

  bool parse_error(std::size_t at, const std::string&, const Json::exception& error) override {
    const std::string_view message = error.what();
    const std::string_view cause = message.substr(message.find("] ") + 2, 300);
    if (cause.starts_with("parse error at line")) base::fail("{}", cause);
    base::fail("line {}: {}", std::ranges::count(text_.substr(0, at), '\n') + 1, cause);
  }

 private:
  bool enter() {
    constexpr std::size_t max_nesting = 64;
    if (keys_.size() == max_nesting) base::fail("nested deeper than the limit of {} levels", max_nesting);
    keys_.emplace_back();
    return true;
  }

  bool leave() {
    keys_.pop_back();
    return true;
  }

  std::string_view text_;
  std::vector<std::set<std::string>> keys_;
};

constexpr bool ignore_comments = true;

Json parse(std::string_view json) {
  Precheck precheck(json);
  Json::sax_parse(json, &precheck, Json::input_format_t::json, true, ignore_comments);
  return Json::parse(json, nullptr, true, ignore_comments);
}

std::string dump(const Json& json) { return json.dump(-1, ' ', false, Json::error_handler_t::replace); }

std::string below(const std::string& path, std::string_view key) {
  return fmt::format("{}{}{}", path, path.empty() ? "" : ".", key);
}

[[noreturn]] void refuse(const std::string& path, std::string_view why) {
  base::fail("{}{}{}", path, path.empty() ? "" : ": ", why);
}

[[noreturn]] void expected(const std::string& path, std::string_view what, const Json& found) {
  refuse(path, fmt::format("expected {}, found {:.60}", what, dump(found)));
}

double read_number(const Json& json, const Info& info, const std::string& path, bool whole = false) {
  const double value = json.is_number() ? json.get<double>() : 0;
  if (!json.is_number() || (whole && value != std::floor(value))) {
    expected(path, whole ? "a whole number" : "a number", json);
  }
  if (value < info.range.min || value > info.range.max) {
    refuse(path, fmt::format("{} is out of range; the limits are {} and {}{}{}", value, info.range.min,
                             info.range.max, info.unit.empty() ? "" : " ", info.unit));
  }
  return value;
}

void read(const Field& field, const Json& json, const std::string& path);

void read_choice(const Choice& choice, const Json& json, const Info& info, const std::string& path) {
  const std::vector<std::string> names(choice.names.begin(), choice.names.end());
  const std::string given = json.is_string() ? json.get<std::string>() : dump(json);
  const auto found = std::find(names.begin(), names.end(), base::lower(given));
  if (found == names.end()) refuse(path, unknown(info.key, given, names));
  choice.set(static_cast<std::size_t>(found - names.begin()));
}

void read_numbers(const Numbers& numbers, const Json& json, const Info& info, const std::string& path) {
  const bool bare = numbers.bare && json.is_number();
  if (!bare && (!json.is_array() || json.size() < numbers.least || json.size() > numbers.size)) {
    expected(path, numbers.form, json);
  }
  for (std::size_t i = 0; i < numbers.size; ++i) {
    *numbers.values[i] = !bare && i < json.size() ? read_number(json[i], info, path) : 0;
  }
  if (bare) *numbers.bare = read_number(json, info, path);
}

/// No keys, and no chain's name, also mean that the motion is another.
bool is_absent(const Optional& optional, const Json& json) {
  return json.is_null() ||
         (optional.is_motion && (json == Json::array() || (optional.holds_text && json == Json(""))));
}

void check_one_motion(const Fields& members, const Json& json, const std::string& path) {
  const auto motions = std::ranges::count_if(members, [&](const Field& field) {
    const auto* optional = std::get_if<Optional>(&field.slot);
    return optional && optional->is_motion &&
           !is_absent(*optional, json.value(std::string(field.info.key), Json()));
  });
  if (motions > 1) refuse(path, fmt::format("has {} motions; set all but one to null", motions));
}

void read_object(const Object& object, const Json& json, const std::string& path) {
  object.reset();
  Fields members = object.fields();
  if (json.is_array() && !object.shorthand.empty())
    return read(member(members, object.shorthand), json, path);
  if (!json.is_object()) {
    expected(path,
             object.shorthand.empty()     ? "an object in braces"
             : object.shorthand == "held" ? "a point or an object in braces"
                                          : "a list of points or an object in braces",
             json);
  }
  // The first member may decide which others exist.
  if (const auto type = json.find("type"); type != json.end() && members[0].info.key == "type") {
    read(members[0], *type, below(path, "type"));
    members = object.fields();
  }
  for (auto entry = json.begin(); entry != json.end(); ++entry) {
    try {
      member(members, entry.key());
    } catch (const base::Error& error) {
      refuse(path, error.what());
    }
  }
  check_one_motion(members, json, path);
  for (const Field& field : members) {
    const auto found = json.find(std::string(field.info.key));
    if (found != json.end()) {
      read(field, *found, below(path, field.info.key));
    } else if (field.info.required && member(object.fields(), field.info.key).info.required) {
      // A member that has been read may stand in for it, so it is asked again.
      refuse(path, fmt::format("\"{}\" is missing", field.info.key));
    }
  }
}

void read_list(const List& list, const Json& json, const Info& info, const std::string& path) {
  list.resize(0);
  if (json.is_null() && !info.required) return;
  if (!json.is_array()) expected(path, "a list in brackets", json);
  if (json.size() > info.max_size) {
    refuse(path, fmt::format("{} entries are more than the limit of {}", json.size(), info.max_size));
  }
  list.resize(json.size());
  for (std::size_t i = 0; i < json.size(); ++i) read(list.at(i), json[i], below(path, std::to_string(i)));
}

void read(const Field& field, const Json& json, const std::string& path) {
  const Info& info = field.info;
  std::visit(Overloaded{
                 [&](double* value) { *value = read_number(json, info, path); },
                 [&](int* value) { *value = static_cast<int>(read_number(json, info, path, true)); },
                 [&](bool* value) {
                   if (!json.is_boolean()) expected(path, "true or false", json);
                   *value = json.get<bool>();
                 },
                 [&](std::string* value) {
                   if (!json.is_string() && !json.is_null()) expected(path, "text in quotes", json);
                   *value = json.is_null() ? "" : json.get<std::string>();
                 },
                 [&](Patch* patch) {
                   if (!json.is_object()) expected(path, "an object of paths and values", json);
                   patch->clear();
                   for (auto entry = json.begin(); entry != json.end(); ++entry) {
                     patch->emplace_back(entry.key(), dump(entry.value()));
                   }
                 },
                 [&](Value* value) { value->json = dump(json); },
                 [&](const Choice& choice) { read_choice(choice, json, info, path); },
                 [&](const Numbers& numbers) { read_numbers(numbers, json, info, path); },
                 [&](const Object& object) {
                   const bool removed = json.is_null() && !object.shorthand.empty() && !info.required;
                   removed ? object.reset() : read_object(object, json, path);
                 },
                 [&](const List& list) { read_list(list, json, info, path); },
                 [&](const Optional& optional) {
                   optional.clear();
                   if (!is_absent(optional, json)) read(optional.open(), json, path);
                 },
             },
             field.slot);
}

/// On one line where that is short, else an item a line.
std::string enclose(const std::vector<std::string>& items, char open, char close) {
  constexpr std::size_t longest_line = 96;
  std::string line;
  for (const std::string& item : items) line += (line.empty() ? "" : ", ") + item;
  if (line.size() <= longest_line && line.find('\n') == std::string::npos) return open + line + close;
  std::string block(1, open);
  for (const std::string& item : items) {
    block += &item == items.data() ? "\n  " : ",\n  ";
    for (const char letter : item) {
      block += letter;
      if (letter == '\n') block += "  ";
    }
  }
  return block + '\n' + close;
}

std::string write_number(double value) { return fmt::format("{}", value + 0.0); }  // -0 becomes 0

std::string write_numbers(const Numbers& numbers) {
  if (numbers.bare && *numbers.values[0] == 0 && *numbers.values[1] == 0) return write_number(*numbers.bare);
  std::size_t size = numbers.size;
  while (size > numbers.least && *numbers.values[size - 1] == 0) --size;
  std::vector<std::string> items;
  for (std::size_t i = 0; i < size; ++i) items.push_back(write_number(*numbers.values[i]));
  return enclose(items, '[', ']');
}

std::string write_object(const Object& object) {
  Fields members = object.fields();
  std::erase_if(members, [](const Field& field) { return field.at_default && !field.info.required; });
  if (members.size() == 1 && members[0].info.key == object.shorthand) return write_json(members[0]);
  std::vector<std::string> items;
  for (const Field& field : members) items.push_back(quote(field.info.key) + ": " + write_json(field));
  return enclose(items, '{', '}');
}

/// A chain, a body or a prop that `path` names is removed by null, and added by an object with that name.
bool add_or_remove(Scene& scene, std::string_view path, std::string_view value) {
  const std::size_t dot = path.find('.');
  const std::string_view key = path.substr(0, dot);
  if (dot == std::string_view::npos || (key != "chains" && key != "bodies" && key != "props")) return false;
  if (value != "null" && !value.starts_with('{')) return false;
  const Field field = find_field(field_of(scene), key);
  const List& list = std::get<List>(field.slot);
  const std::vector<std::string> names = names_in(list);
  const std::string_view name = path.substr(dot + 1);
  if (const auto found = std::ranges::find(names, name); found != names.end()) {
    if (value == "null") list.erase(found - names.begin());
    return value == "null";
  }
  const Json tree = value == "null" ? Json() : parse(value);
  if (!tree.contains("name") || tree["name"] != Json(name) || list.size == field.info.max_size ||
      name.find_first_not_of("0123456789") == std::string_view::npos)
    return false;
  list.resize(list.size + 1);
  read(list.at(list.size), tree, std::string(path));
  return true;
}

}  // namespace

bool has_comments(std::string_view json) {
  return !Json::accept(json) && Json::accept(json, ignore_comments);
}

std::string compact(std::string_view json) { return dump(Json::parse(json)); }

std::string as_json(std::string_view text) { return Json::accept(text) ? dump(parse(text)) : quote(text); }

std::string quote(std::string_view text) { return dump(Json(text)); }

void read_json(const Field& field, std::string_view json, const std::string& path) {
  const Json tree = parse(json);
  // A newer file's unknown keys would hide the real cause.
  if (path.empty() && tree.contains("version") && tree["version"].is_number() &&
      tree["version"] > format_version) {
    base::fail("version: {} is newer than this iklab, which reads version {}", dump(tree["version"]),
               format_version);
  }
  read(field, tree, path);
}

std::string write_json(const Field& field) {
  return std::visit(
      Overloaded{
          [](const double* value) { return write_number(*value); },
          [](const int* value) { return std::to_string(*value); },
          [](const bool* value) { return std::string(*value ? "true" : "false"); },
          [](const std::string* value) { return quote(*value); },
          [](const Patch* patch) {
            std::vector<std::string> items;
            for (const auto& [path, value] : *patch) items.push_back(quote(path) + ": " + value);
            return enclose(items, '{', '}');
          },
          [](const Value* value) { return value->json; },
          [](const Choice& choice) { return quote(choice.names[choice.index]); },
          [](const Numbers& numbers) { return write_numbers(numbers); },
          [](const Object& object) { return write_object(object); },
          [](const List& list) {
            std::vector<std::string> items;
            for (std::size_t i = 0; i < list.size; ++i) items.push_back(write_json(list.at(i)));
            return enclose(items, '[', ']');
          },
          [](const Optional& optional) { return optional.present ? write_json(optional.open()) : "null"; },
      },
      field.slot);
}

void set_field(Scene& scene, std::string_view path, std::string_view value) {
  if (add_or_remove(scene, path, value)) return;
  Field field;
  try {
    field = find_field(field_of(scene), path);
  } catch (const base::Error& error) {
    refuse(std::string(path), error.what());
  }
  const auto* optional = std::get_if<Optional>(&field.slot);
  const bool text = std::holds_alternative<std::string*>(field.slot) || (optional && optional->holds_text);
  const bool json = text ? (value.starts_with('"') || value == "null") && Json::accept(value)
                         : value.starts_with('[') || value.starts_with('{') || Json::accept(value);
  read_json(field, json ? std::string(value) : quote(value), std::string(path));
}

}  // namespace scene
