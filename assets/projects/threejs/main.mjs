// Plays motion.json on model.glb with the solver that ik.mjs sets up, and prints each frame.

import { readFileSync } from "node:fs";
import * as THREE from "three";
import { GLTFLoader } from "three/addons/loaders/GLTFLoader.js";
import { setUpIK } from "./ik.mjs";

/** @typedef {{ name: string, target: number[], rotation?: number[], fade: number }} Moment */
/** @typedef {{ time: number, clip_time: number, chains: Moment[] }} Frame */

/** @param {string} name */
const read = (name) => readFileSync(new URL(name, import.meta.url));

/** @type {{ scale: number, frames: Frame[] }} */
const motion = JSON.parse(read("motion.json").toString());

// Node cannot decode images, and nothing is drawn.
const loader = new GLTFLoader().register(() => ({ name: "blank", loadTexture: async () => new THREE.Texture() }));
const { scene: model, animations } = await loader.parseAsync(new Uint8Array(read("model.glb")).buffer, "");
model.scale.multiplyScalar(motion.scale);
const mixer = new THREE.AnimationMixer(model);
const actions = animations.map((clip) => mixer.clipAction(clip).play());

const chains = setUpIK(model);
const weights = new Map([...chains].map(([name, { settings }]) => [name, settings.blendFactor]));

/** @param {Moment} moment */
function solve({ name, target, rotation, fade }) {
  const chain = chains.get(name);
  if (!chain) throw new Error(`ik.mjs has no chain ${name}`);
  chain.target.position.fromArray(target);
  if (rotation) chain.target.quaternion.fromArray(rotation);
  chain.settings.blendFactor = (weights.get(name) ?? 1) * fade;
  chain.solveIK();
  return { name, target, joints: chain.bones.map((bone) => bone.getWorldPosition(new THREE.Vector3()).toArray()) };
}

for (const frame of motion.frames) {
  for (const action of actions) action.time = frame.clip_time;
  mixer.update(0);
  console.log(JSON.stringify({ time: frame.time, chains: frame.chains.map(solve) }));
}
