// Measures exported pages in headless Chromium. It needs the build and the packages of scripts/test-web.

import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { gzipSync } from "node:zlib";
import { chromium } from "playwright-core";

/** @typedef {{time: number, chains: {joints: number[][]}[]}} Frame */
/** @typedef {HTMLElement & {ready: Promise<void>, seek(seconds: number): void, frame: Frame}} Figure */

const folder = mkdtempSync(join(tmpdir(), "iklab-"));
const program = fileURLToPath(new URL("../../build/iklab", import.meta.url));
const iklab = (/** @type {string[]} */ ...words) => execFileSync(program, words, { cwd: folder, encoding: "utf8", stdio: "pipe", maxBuffer: 1e9 });
const executablePath = execFileSync("sh", ["-c", "command -v chromium"], { encoding: "utf8" }).trim();
const browser = await chromium.launch({ executablePath, args: ["--disable-gpu"] });
const median = (/** @type {number[]} */ values) => values.sort((a, b) => a - b)[values.length >> 1];

/**
 * Loads a page in a browser context of its own, so with nothing cached.
 * @param {string} name
 */
async function open(name) {
  const page = await browser.newPage({ viewport: { width: 1280, height: 720 } });
  // The page times itself, on a browser that has finished starting its process.
  await page.addInitScript(() => {
    const loaded = new Promise((done) => addEventListener("DOMContentLoaded", done))
      .then(() => /** @type {Figure} */ (document.querySelector("iklab-figure")).ready)
      .then(() => performance.now());
    Object.assign(window, { loaded });
  });
  await page.waitForTimeout(500);
  await page.goto(pathToFileURL(join(folder, name)).href);
  const loaded = Number(await page.evaluate("loaded"));
  const figure = page.locator("iklab-figure");
  return { page, figure, loaded };
}

async function measureDemo() {
  iklab("render", "demo", "-o", "demo.html");
  console.log(`The demo's page, gzipped: ${Math.round(gzipSync(readFileSync(join(folder, "demo.html"))).length / 1000)} kB`);
  const loads = [];
  const rates = [];
  for (let run = 0; run < 7; ++run) {
    const { page, loaded } = await open("demo.html");
    loads.push(loaded);
    // The canvas is cleared once for each picture.
    rates.push(await page.evaluate(async () => {
      const pen = CanvasRenderingContext2D.prototype;
      const clear = pen.clearRect;
      let pictures = 0;
      pen.clearRect = function (...area) {
        ++pictures;
        clear.apply(this, area);
      };
      const start = performance.now();
      await new Promise((done) => setTimeout(done, 3000));
      return (1000 * pictures) / (performance.now() - start);
    }));
    await page.close();
  }
  console.log(`From load until it can be dragged: ${median(loads).toFixed(0)} ms`);
  console.log(`Pictures a second: ${median(rates).toFixed(1)}`);
}

/** Compares every thirtieth frame of each built-in scene, and its last. */
async function comparePoses() {
  iklab("site", "-o", "site");
  for (const line of iklab("scenes").trim().split("\n")) {
    const name = line.split(" ")[0];
    const { page, figure } = await open(`site/${name}.html`);
    const last = await figure.evaluate((/** @type {Figure} */ element) => (element.seek(1e6), element.frame.time));
    /** @type {Frame[]} */
    const frames = iklab("solve", name, "--frames", String(Math.round(last * 60) + 1)).trim().split("\n").map((text) => JSON.parse(text));
    const numbers = (/** @type {Frame} */ frame) => frame.chains.flatMap((chain) => chain.joints.flat());
    let largest = 0;
    let parted = "";
    for (const frame of frames.filter((_, i) => i % 30 === 0 || i === frames.length - 1)) {
      const web = numbers(await figure.evaluate((/** @type {Figure} */ element, time) => (element.seek(time), element.frame), frame.time));
      largest = Math.max(largest, ...numbers(frame).map((value, i) => Math.abs(value - web[i])));
      if (largest > 1e-9) parted ||= `, past 1e-9 from ${frame.time.toFixed(1)} s`;
    }
    console.log(`${name}: at most ${largest.toExponential(1)} m from the desktop in ${last.toFixed(1)} s${parted}`);
    await page.close();
  }
}

await measureDemo();
await comparePoses();
await browser.close();
rmSync(folder, { recursive: true });
