// What the page and src/web/player/player.cpp say to each other, and what bundle.mjs and Emscripten provide.

/** Lengths are in hundredths of a point. */
interface Shape {
  kind: "pane" | "disc" | "ring" | "capsule" | "line" | "polygon" | "text" | "bitmap";
  at: number[];
  color: string;
  width: number;
  dash?: number;
  text?: string;
  font?: string;
  /** Its address in the module, its width and its height. */
  image?: [number, number, number];
  pixels?: ImageData;
}

interface Progress {
  lesson: string;
  ask: string;
  done: boolean;
  /** From the module, only if it has changed. */
  code?: string;
}

interface Source {
  scene: string;
  rig: string;
  font: string;
}

interface Shown {
  shapes: Shape[];
  size: [number, number];
  scale: number;
  handles: string;
  transport: string;
  navigation: string;
  panel: string;
  invitation: string;
  orbits: boolean;
  notice: string;
  description: string;
  narration: string;
  colors: string;
  active: boolean;
  drawn: boolean;
  holds: boolean;
  time: number;
  page: number;
  /** Those that have changed. */
  records: Progress[];
  /** Only when its world has changed. */
  scene?: string;
}

/** Each request's own fields, and its reply. */
interface Calls {
  open: [Source & { figure: number; next: string; reducedMotion: boolean; records: Progress[] }, object];
  step: [{ figure: number; events: [string, string][]; seconds: number; width: number; height: number; density: number; dark: boolean; records: Progress[] }, Shown];
  save: [{ figure: number }, { scene: string; title: string; rigName: string; fontName: string }];
  link: [{ figure: number }, { link: string }];
  frame: [Source & { time: number }, object];
  font: [{ family: string; bytes: ArrayBuffer }, object];
}

type Engine = (request: object) => object;

interface EmscriptenModule {
  HEAPU8: Uint8Array;
  stringToNewUTF8(text: string): number;
  UTF8ToString(address: number): string;
  _iklab_call(request: number): number;
  _free(address: number): void;
}

declare const packedModule: string;
declare const styleSheet: string;
declare function createModule(options: object): Promise<EmscriptenModule>;
declare function loadEngine(): typeof startEngine;
declare function addToLibrary(library: object): void;
declare function UTF8ToString(address: number): string;
declare const Module: { measure(letter: string, font: string): number };
