#pragma once

// The text that an export is built from.

#include <fmt/format.h>

#include "export/engines.hpp"
#include "play/frame.hpp"
#include "play/goals.hpp"

namespace exporter {

/// For an engine with a variant, all of it is from the replay in that variant.
struct ExportWriter {
  const scene::World& world;
  const scene::Chain& chain;
  const scene::Tuning& tuning;
  const play::ChainFrame& state;
  Form form = Form::snippet;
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

  /// The end beyond the tip, in the tip's frame. The code must make a bone there.
  ik::Vec3 end() const { return armature().binds.back().translation; }
  /// Whether the code must give the tip joint a rotation, after the solve.
  bool rotates_tip() const { return play::sets_tip_after(chain) && chain.carries.empty(); }
  /// Whether that is the target's rotation, not the clip's.
  bool target_rotates() const { return rotates_tip() && (chain.rotation || chain.plant); }
  /// The tip's rotation in the world on this frame.
  ik::Quat tip_rotation() const {
    return *state.goal.tip_turn * armature().bases.back() * armature().binds.back().rotation;
  }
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

/// "x, y, z, w".
std::string xyzw(const ik::Quat& q, std::string_view suffix = "");

// scripts.cpp
std::string godot_script(std::span<const Piece> pieces);
std::string threejs_script(std::span<const Piece> pieces);
std::string ozz_script(std::span<const Piece> pieces);
std::string unity_script(std::span<const Piece> pieces);
std::string unreal_script(std::span<const Piece> pieces);
std::string cpp_script(std::span<const Piece> pieces);

void write_godot(ExportWriter& writer);
void write_threejs(ExportWriter& writer);
void write_ozz(ExportWriter& writer);
void write_unity(ExportWriter& writer);
void write_unreal(ExportWriter& writer);

/// Unreal has no variant. This says what its nearest node takes.
ik::SolverInfo unreal_solver(const scene::Tuning& tuning);

/// The body of a function that solves the chain with iklab::ik.
void write_cpp(ExportWriter& writer);

}  // namespace exporter
