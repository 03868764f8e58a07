#pragma once

// The text that an export is built from.

#include <fmt/format.h>

#include "play/frame.hpp"

namespace exporter {

/// For an engine with a variant, all of it is from the replay in that variant.
struct ExportWriter {
  const scene::World& world;
  const scene::Chain& chain;
  const scene::Tuning& tuning;
  const play::ChainFrame& state;
  bool skeleton_moves = false;  ///< The timeline moves the skeleton's own space.
  std::string text;
  std::vector<std::string> lost;

  template <class... Args>
  void line(fmt::format_string<Args...> format, Args&&... args) {
    text += fmt::format(format, std::forward<Args>(args)...) + '\n';
  }

  /// Notes something that does not carry over, if `applies`.
  void lose(bool applies, std::string what) {
    if (applies) lost.push_back(std::move(what));
  }

  const ik::Armature& armature() const { return *state.limb.armature; }
  std::size_t bones() const { return state.limb.types.size(); }

  /// Whether the pole moves with what the chain hangs from.
  bool pole_rides() const { return chain.pole_rides || scene::is_leg(chain); }
};

/// Text from a user, which can neither end a line nor reorder one.
std::string one_line(std::string_view text);

/// The same as a string literal of GDScript, JavaScript, C# and C++. It is safe in a line comment too.
std::string string_literal(std::string_view name);
/// With commas between them.
std::string string_literals(const std::vector<std::string>& names);

/// "x, y, z", with the digits that a float holds, and each with `suffix`.
std::string xyz(const ik::Vec3& v, std::string_view suffix = "");

void write_godot(ExportWriter& writer);
void write_threejs(ExportWriter& writer);
void write_ozz(ExportWriter& writer);
void write_unity(ExportWriter& writer);
void write_unreal(ExportWriter& writer);

/// Unreal has no variant. This says what its nearest node takes.
ik::SolverInfo unreal_solver(const scene::Tuning& tuning);

/// A whole program that solves the chain with iklab::ik.
void write_cpp(ExportWriter& writer);

}  // namespace exporter
