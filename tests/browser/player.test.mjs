// Exported pages in a real browser. They need build/iklab from scripts/web, and Chromium on PATH.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";
import { gzipSync } from "node:zlib";
import { chromium } from "playwright-core";

const root = join(import.meta.dirname, "../..");
const folder = mkdtempSync(join(tmpdir(), "iklab-"));
const iklab = (...words) => execFileSync(join(root, "build/iklab"), words, { cwd: folder, encoding: "utf8", stdio: "pipe" });
const executablePath = execFileSync("sh", ["-c", "command -v chromium"], { encoding: "utf8" }).trim();
const browser = await chromium.launch({ executablePath, args: ["--disable-gpu"] });
after(() => browser.close().then(() => rmSync(folder, { recursive: true })));

const title = "</script><b>x";
iklab("render", "demo", "-o", "demo.html", "--set", "paused=true", "--set", `chains.0.title=${title}`);
iklab("site", "lesson-21-your-own-solver", "-o", "site");

async function open(t, name, { hash = "", ...options } = {}) {
  const page = await browser.newPage(options);
  t.after(() => page.close());
  await page.goto(pathToFileURL(join(folder, name)) + hash);
  await page.evaluate(() => document.querySelector("iklab-figure").ready);
  return page;
}

const frameOf = (page) => page.evaluate(() => document.querySelector("iklab-figure").frame);
const targetOf = (page) => page.getByRole("button", { name: `${title}: The target` });

/** Does something to the arm's target, and waits for its tip to rise. */
async function expectRise(page, act) {
  const before = (await frameOf(page)).chains[0].joints[2][1];
  const { x, y, width, height } = await targetOf(page).boundingBox();
  await act(x + width / 2, y + height / 2);
  await page.waitForFunction((y) => document.querySelector("iklab-figure").frame.chains[0].joints[2][1] > y + 0.01, before);
}

test("a page is small, keeps text as text, and gives the desktop's poses", async (t) => {
  assert.ok(gzipSync(readFileSync(join(folder, "demo.html"))).length < 1e6);
  const page = await open(t, "demo.html");
  assert.equal(await page.getByRole("heading", { name: title }).count(), 1);
  await page.evaluate(() => document.querySelector("iklab-figure").seek(1));
  const numbers = (frame) => frame.chains.flatMap((chain) => chain.joints.flat());
  const desktop = numbers(JSON.parse(iklab("solve", "demo", "--frames", "61").trim().split("\n").at(-1)));
  numbers(await frameOf(page)).forEach((value, i) => assert.ok(Math.abs(value - desktop[i]) < 1e-9));
});

test("the mouse and the keyboard move a target", async (t) => {
  const page = await open(t, "demo.html");
  await expectRise(page, async (x, y) => {
    await page.mouse.move(x, y);
    await page.mouse.down();
    await page.mouse.move(x, y - 20, { steps: 3 });
    await page.mouse.up();
  });
  await expectRise(page, () => targetOf(page).press("ArrowUp"));
});

test("a finger moves a target on a phone", async (t) => {
  const page = await open(t, "demo.html", { viewport: { width: 360, height: 640 }, hasTouch: true });
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360);
  const device = await page.context().newCDPSession(page);
  await expectRise(page, async (x, y) => {
    for (const [type, rise] of [["touchStart", 0], ["touchMove", 20], ["touchMove", 25]])
      await device.send("Input.dispatchTouchEvent", { type, touchPoints: [{ x, y: y - rise }] });
    await device.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
  });
});

test("a damaged link gives a message", async (t) => {
  const page = await open(t, "demo.html", { hash: "#state=%5B%7B" });
  await page.getByText("This link is damaged").waitFor();
});

test("a script is graded, and its exercise stays done", async (t) => {
  const page = await open(t, "site/lesson-21-your-own-solver.html", { hash: "#page=4" });
  await page.getByLabel("Lua code").fill(readFileSync(join(root, "tests/script/solutions/ccd.lua"), "utf8"));
  await page.getByText("✓ Done").waitFor();
  await page.getByRole("link", { name: "Contents" }).click();
  await page.getByText("✓ done").waitFor();
});
