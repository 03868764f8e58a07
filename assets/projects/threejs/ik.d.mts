import type { Object3D } from "three";

export function setUpIK(
  model: Object3D,
): Map<string, { target: Object3D; bones: Object3D[]; settings: { blendFactor: number }; solveIK: () => void }>;
