#include "rig/import/urdf_xml.hpp"

#include <algorithm>
#include <cmath>
#include <sstream>

#include "base/error.hpp"
#include "rig/import/numbers.hpp"

namespace rig::urdf {

std::vector<const Element*> children(const Element& parent, const char* name) {
  std::vector<const Element*> found;
  for (const Element* child = parent.FirstChildElement(name); child; child = child->NextSiblingElement(name))
    found.push_back(child);
  return found;
}

std::string text_of(const Element& element, const char* attribute) {
  const char* text = element.Attribute(attribute);
  if (!text || *text == 0)
    base::fail("line {}: <{}> has no {}", element.GetLineNum(), element.Name(), attribute);
  return text;
}

std::optional<std::vector<double>> numbers_of(const Element* element, const char* attribute,
                                              std::size_t count) {
  const char* text = element ? element->Attribute(attribute) : nullptr;
  if (!text) return std::nullopt;
  std::vector<double> numbers;
  std::istringstream words(text);
  for (std::string word; words >> word;) numbers.push_back(parse_number<double>(word).value_or(NAN));
  if (numbers.size() != count ||
      std::ranges::any_of(numbers, [](double number) { return std::isnan(number); }))
    base::fail(R"(line {}: {} of <{}> must be {} number{}, but is "{:.60}")", element->GetLineNum(),
               attribute, element->Name(), count, count == 1 ? "" : "s", text);
  return numbers;
}

double number_of(const Element* element, const char* attribute, double usual) {
  return numbers_of(element, attribute, 1).value_or(std::vector{usual})[0];
}

ik::Vec3 vector_of(const Element* element, const char* attribute, const ik::Vec3& usual) {
  const auto numbers = numbers_of(element, attribute, 3);
  const ik::Vec3 vector = numbers ? ik::Vec3((*numbers)[0], (*numbers)[1], (*numbers)[2]) : usual;
  if (numbers && !(glm::length(vector) < 1e9))
    base::fail("line {}: {} of <{}> is out of range", element->GetLineNum(), attribute, element->Name());
  return vector;
}

ik::Transform origin_of(const Element& element) {
  const Element* origin = element.FirstChildElement("origin");
  return {vector_of(origin, "xyz", ik::Vec3(0)), ik::Quat(vector_of(origin, "rpy", ik::Vec3(0)))};
}

}  // namespace rig::urdf
