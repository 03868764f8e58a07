#pragma once

// The elements of a URDF file. Errors give the line.

#include <tinyxml2.h>

#include <optional>
#include <string>
#include <vector>

#include "ik/skeleton.hpp"

namespace rig::urdf {

using Element = tinyxml2::XMLElement;

std::vector<const Element*> children(const Element& parent, const char* name);

/// Throws base::Error if it is missing or empty.
std::string text_of(const Element& element, const char* attribute);

/// None if the element or the attribute is missing.
std::optional<std::vector<double>> numbers_of(const Element* element, const char* attribute,
                                              std::size_t count);

double number_of(const Element* element, const char* attribute, double usual);
ik::Vec3 vector_of(const Element* element, const char* attribute, const ik::Vec3& usual);

/// Of its child `origin`.
ik::Transform origin_of(const Element& element);

}  // namespace rig::urdf
