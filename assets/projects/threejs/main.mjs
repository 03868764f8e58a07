// Plays motion.json on model.glb with the solver that ik.mjs sets up, and prints each frame.

import { readFileSync } from "node:fs";
import * as THREE from "three";
import { GLTFLoader } from "three/addons/loaders/GLTFLoader.js";
import { setUpIK } from "./ik.mjs";

/** @typedef {{ time: number, clip_time: number, target: number[], fade: number }} Frame */

/** @param {string} name */
const read = (name) => readFileSync(new URL(name, import.meta.url));

/** @type {{ chain: string, scale: number, frames: Frame[] }} */
const motion = JSON.parse(read("motion.json").toString());

// Node cannot decode images, and nothing is drawn.
const loader = new GLTFLoader().register(() => ({ name: "blank", loadTexture: async () => new THREE.Texture() }));
const { scene: model, animations } = await loader.parseAsync(new Uint8Array(read("model.glb")).buffer, "");
model.scale.multiplyScalar(motion.scale);
const mixer = new THREE.AnimationMixer(model);
const actions = animations.map((clip) => mixer.clipAction(clip).play());

const target = new THREE.Object3D();
const { bones, settings, solveIK } = setUpIK(model, target);
const weight = settings.blendFactor;

for (const frame of motion.frames) {
  for (const action of actions) action.time = frame.clip_time;
  mixer.update(0);
  target.position.fromArray(frame.target);
  settings.blendFactor = weight * frame.fade;
  solveIK();
  const joints = bones.map((bone) => bone.getWorldPosition(new THREE.Vector3()).toArray());
  console.log(JSON.stringify({ time: frame.time, chains: [{ name: motion.chain, target: frame.target, joints }] }));
}
