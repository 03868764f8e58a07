// The chains' code, put together as one script.

#include <algorithm>

#include "export/export_writer.hpp"

namespace exporter {
namespace {

std::string indented(std::string_view code, std::string_view indent) {
  std::string text;
  for (const char letter : code) {
    if ((text.empty() || text.back() == '\n') && letter != '\n') text += indent;
    text += letter;
  }
  return text;
}

}  // namespace

std::string godot_script(std::span<const Piece> pieces) {
  std::string calls;
  std::string functions;
  for (const Piece& piece : pieces) {
    calls += fmt::format("\tskeletons[{1}] = set_up_{0}(target_for({1}))\n", piece.identifier,
                         string_literal(piece.chain));
    functions += fmt::format("\n\nfunc set_up_{}(target: Node3D) -> Skeleton3D:\n{}\treturn skeleton\n",
                             piece.identifier, indented(piece.code, "\t"));
  }
  return R"(extends Node3D
## Give this script to a node above the model. Each chain has a node in `targets`, for your game to move and rotate.
## A target that follows the clip does so until you take its name out of `following`.

var targets: Dictionary[String, Node3D] = {}
var following: Dictionary[String, bool] = {}
var skeletons: Dictionary[String, Skeleton3D] = {}


func _ready() -> void:
	set_up_ik()


func set_up_ik() -> void:
)" + calls +
         R"(

func target_for(chain: String) -> Node3D:
	targets[chain] = Marker3D.new()
	add_child(targets[chain])
	return targets[chain]
)" + functions;
}

std::string threejs_script(std::span<const Piece> pieces) {
  std::string calls;
  std::string functions;
  for (const Piece& piece : pieces) {
    calls += fmt::format("    [{}, setUp_{}(model, new THREE.Object3D())],\n", string_literal(piece.chain),
                         piece.identifier);
    functions += fmt::format(
        "\nfunction setUp_{}(model, target) {{\n{}  return {{ target, bones, settings, solveIK }};\n}}\n",
        piece.identifier, indented(piece.code, "  "));
  }
  return R"(import * as THREE from "three";
import { CCDIKSolver } from "three/addons/animation/CCDIKSolver.js";

// On every frame, after the mixer's update, place each chain's `target` and call its `solveIK`, in this order.
export function setUpIK(model) {
  return new Map([
)" + calls +
         "  ]);\n}\n" + functions;
}

std::string unity_script(std::span<const Piece> pieces) {
  std::string fields;
  std::string calls;
  std::string functions;
  for (const Piece& piece : pieces) {
    fields += fmt::format("    public Transform target_{};\n", piece.identifier);
    calls += fmt::format("        SetUp_{0}(animator, target_{0});\n", piece.identifier);
    functions += fmt::format("\n    void SetUp_{}(Animator animator, Transform target)\n    {{\n{}    }}\n",
                             piece.identifier, indented(piece.code, "        "));
  }
  return fmt::format(
      R"(// Save this as IklabRig.cs, put it on a child of the Rig, and give it targets that are below the Animator.
// Lengths are in metres, and X is negated.
using UnityEngine;
using UnityEngine.Animations.Rigging;

public class IklabRig : MonoBehaviour
{{
{}
    void Start()
    {{
        var animator = GetComponentInParent<Animator>();
{}        animator.GetComponent<RigBuilder>().Build();
    }}

    T Add<T>() where T : Component
    {{
        var holder = new GameObject(typeof(T).Name);
        holder.transform.SetParent(transform, false);
        return holder.AddComponent<T>();
    }}
{}}}
)",
      fields, calls, functions);
}

std::string ozz_script(std::span<const Piece> pieces) {
  std::string text = "// Give it a SimdFloat4 for each chain's target, and run the blocks in this order.\n";
  for (const Piece& piece : pieces)
    text += fmt::format("{{\n  const ozz::math::SimdFloat4 target = target_{};\n{}}}\n", piece.identifier,
                        indented(piece.code, "  "));
  return text;
}

std::string unreal_script(std::span<const Piece> pieces) {
  std::string text;
  for (const Piece& piece : pieces) text += fmt::format("{{\n{}}}\n", indented(piece.code, "  "));
  return text;
}

std::string cpp_script(std::span<const Piece> pieces) {
  std::string calls;
  std::string functions;
  for (const Piece& piece : pieces) {
    calls += fmt::format("  solve_{}();\n", piece.identifier);
    functions += fmt::format("void solve_{}() {{\n{}}}\n\n", piece.identifier, piece.code);
  }
  return fmt::format(
      "#include <cstdio>\n#include <vector>\n\n#include <ik/problem.hpp>\n\n{}int main() {{\n{}}}\n",
      functions, calls);
}

}  // namespace exporter
