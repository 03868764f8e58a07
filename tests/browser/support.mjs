// Drives exported pages in the browser that IKLAB_BROWSER names: chromium or firefox-esr. It needs build/iklab from scripts/web.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { extname, join } from "node:path";
import { after } from "node:test";
import { fileURLToPath, pathToFileURL } from "node:url";
import { chromium, firefox } from "playwright-core";

export const root = fileURLToPath(new URL("../..", import.meta.url));
export const folder = mkdtempSync(join(tmpdir(), "iklab-"));
export const iklab = (...words) => execFileSync(join(root, "build/iklab"), words, { cwd: folder, encoding: "utf8", stdio: "pipe" });

const program = process.env.IKLAB_BROWSER ?? "chromium";
const executablePath = execFileSync("sh", ["-c", 'command -v "$0"', program], { encoding: "utf8" }).trim();
export const inFirefox = program.startsWith("firefox");
export const browser = await (inFirefox
  ? firefox.launch({ executablePath, channel: "moz-firefox" })
  : chromium.launch({ executablePath, args: ["--disable-gpu"] }));
after(() => browser.close().then(() => rmSync(folder, { recursive: true })));

/** Serves the folder, and gives its address. */
export async function serve(t, headers = {}) {
  const types = { ".html": "text/html", ".js": "text/javascript", ".svg": "image/svg+xml", ".json": "application/json" };
  const server = createServer((request, response) => {
    const file = join(folder, decodeURIComponent(request.url));
    if (existsSync(file)) response.writeHead(200, { "content-type": types[extname(file)], ...headers }).end(readFileSync(file));
    else response.writeHead(404).end();
  });
  await new Promise((done) => server.listen(0, "127.0.0.1", done));
  t.after(() => server.close().closeAllConnections());
  return `http://127.0.0.1:${server.address().port}`;
}

export async function open(t, name, { hash = "", reader = browser, ...options } = {}) {
  const page = await reader.newPage(options);
  t.after(() => page.close());
  page.on("pageerror", (error) => assert.fail(error));
  await page.goto((name.includes("://") ? name : pathToFileURL(join(folder, name))) + hash);
  await page.evaluate(() => Promise.all([...document.querySelectorAll("iklab-figure")].map((figure) => figure.ready)));
  return page;
}

export const frameOf = (page) => page.evaluate(() => document.querySelector("iklab-figure").frame);
/** The page shows the last of that many frames of the desktop's. */
export async function expectPoseOf(page, scene, frames) {
  const numbers = (frame) => frame.chains.flatMap((chain) => chain.joints.flat());
  const desktop = numbers(JSON.parse(iklab("solve", scene, "--frames", frames).trim().split("\n").at(-1)));
  const web = numbers(await frameOf(page));
  assert.equal(web.length, desktop.length);
  web.forEach((value, i) => assert.ok(Math.abs(value - desktop[i]) < 1e-9));
}

/** How many pictures are painted in half a second. */
const picturesOn = (page) =>
  page.evaluate(async () => {
    let count = 0;
    const clear = CanvasRenderingContext2D.prototype.clearRect;
    CanvasRenderingContext2D.prototype.clearRect = function (...area) {
      ++count;
      clear.apply(this, area);
    };
    await new Promise((done) => setTimeout(done, 500));
    return count;
  });

export async function expectSleep(page) {
  for (let tries = 0; (await picturesOn(page)) > 0; ++tries) assert.ok(tries < 40, "it never sleeps");
}

/** A browser of one person's, whose tabs share their storage. */
export async function newReader(t) {
  const reader = await browser.newContext();
  t.after(() => reader.close());
  return reader;
}

export async function copyLink(page) {
  await expectSleep(page);
  await page.getByText("Copy a link").click();
  await page.waitForURL(/#state=/);
  return page.url();
}

/** Presses a button, and puts the files that it offers in the folder "downloads". Firefox tells a test of no download. */
export async function download(page, button, count = 1) {
  await page.evaluate(() => {
    window.offered = [];
    HTMLAnchorElement.prototype.click = async function () {
      window.offered.push([this.download, [...new Uint8Array(await (await fetch(this.href)).arrayBuffer())]]);
    };
  });
  await page.getByText(button).click();
  await page.waitForFunction((all) => window.offered.length === all, count);
  mkdirSync(join(folder, "downloads"), { recursive: true });
  const files = JSON.parse(await page.evaluate(() => JSON.stringify(window.offered))).map(([name, bytes]) => [join(folder, "downloads", name), bytes]);
  for (const [path, bytes] of files) writeFileSync(path, Buffer.from(bytes));
  return files.map(([path]) => path);
}
