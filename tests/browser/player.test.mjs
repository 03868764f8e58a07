// A figure's solving, its links and its reader's work.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { gzipSync } from "node:zlib";
import { browser, copyLink, download, expectPoseOf, expectSleep, folder, frameOf, iklab, inFirefox, newReader, open, root, serve } from "./support.mjs";

const title = "</script><b>x";
iklab("render", "demo", "-o", "demo.html", "--set", "paused=true", "--set", `chains.0.title=${title}`);
iklab("site", "lesson-26-your-own-solver", "-o", "site");

const targetOf = (page) => page.getByRole("button", { name: `${title}: The target` });

/** Does something to the arm's target, and waits for its tip to rise. */
async function expectRise(page, act) {
  const before = (await frameOf(page)).chains[0].joints[2][1];
  const { x, y, width, height } = await targetOf(page).boundingBox();
  await act(x + width / 2, y + height / 2);
  await page.waitForFunction((y) => document.querySelector("iklab-figure").frame.chains[0].joints[2][1] > y + 0.01, before);
}

test("a page is small, keeps text as text, and gives the desktop's poses", async (t) => {
  assert.ok(gzipSync(readFileSync(join(folder, "demo.html"))).length < 892e3);
  const page = await open(t, "demo.html");
  assert.equal(await page.getByRole("heading", { name: title }).count(), 1);
  await page.evaluate(() => document.querySelector("iklab-figure").seek(1));
  await expectPoseOf(page, "demo", 61);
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

test("a damaged link gives a message", async (t) => {
  const page = await open(t, "demo.html", { hash: "#state=%5B%7B" });
  await page.getByText("This link is damaged").waitFor();
});

test("a script is graded, and its exercise stays done", async (t) => {
  const page = await open(t, "site/lesson-26-your-own-solver.html", { hash: "#page=4" });
  // The page's cases are the desktop's.
  writeFileSync(join(folder, "wrong.lua"), "function iterate(p, lengths, target) p[#p] = target end");
  const { failures } = JSON.parse(iklab("grade", "wrong.lua", "--as", "two-bone"));
  const first = await open(t, "site/lesson-26-your-own-solver.html", { hash: "#page=2" });
  await first.getByLabel("Lua code").fill(readFileSync(join(folder, "wrong.lua"), "utf8"));
  for (const { message } of failures.slice(0, 3)) await first.getByText(message).first().waitFor();

  await page.getByLabel("Lua code").fill(readFileSync(join(root, "tests/script/solutions/ccd.lua"), "utf8"));
  await page.getByText("✓ Done").waitFor();
  await page.getByRole("link", { name: "Contents" }).click();
  await page.getByText("✓ done").waitFor();
});

const lesson = "site/lesson-26-your-own-solver.html";
const solution = readFileSync(join(root, "tests/script/solutions/ccd.lua"), "utf8");
const editorOf = (page) => page.getByLabel("Lua code");

const expectKept = (page, code) => page.waitForFunction((kept) => Object.values(localStorage).some((value) => value.slice(1) === kept), code);

async function expectCode(page, code) {
  await page.waitForFunction((shown) => document.querySelector("iklab-figure").shadowRoot.querySelector("textarea")?.value === shown, code);
  await expectSleep(page);
  assert.equal(await editorOf(page).inputValue(), code);
}

test("a link's code is shown beside the student's own, and ticks nothing", async (t) => {
  const solver = await open(t, lesson, { hash: "#page=4" });
  const plain = await copyLink(solver);
  await editorOf(solver).fill(solution);
  await solver.getByText("✓ Done").waitFor();
  await solver.evaluate(() => history.replaceState(null, "", "#"));
  const solved = await copyLink(solver);

  const reader = await newReader(t);
  const page = await open(t, lesson, { hash: "#page=4", reader });
  await editorOf(page).fill("-- mine");
  await expectKept(page, "-- mine");
  const linked = await open(t, solved, { reader });
  await linked.getByText(/The link's code passes (\d+) of \1 cases/).waitFor();
  await expectCode(linked, "-- mine");
  assert.equal(await linked.getByText("✓").count(), 0);
  await linked.getByText("Run my code").click();
  await linked.getByText(/^Passes \d+ of/).waitFor();
  await expectCode(await open(t, plain, { reader }), "-- mine");

  const own = await copyLink(page);
  await editorOf(page).fill("-- mine, later");
  await expectKept(page, "-- mine, later");
  await page.reload();
  assert.equal(page.url(), own);
  await expectCode(page, "-- mine, later");
});

test("a second tab has the student's code, and cannot put older code over it", async (t) => {
  const reader = await newReader(t);
  const second = await open(t, lesson, { hash: "#page=3", reader });
  const first = await open(t, lesson, { hash: "#page=4", reader });
  await editorOf(first).fill(solution);
  await first.getByText("✓ Done").waitFor();
  await second.getByRole("button", { name: "Next" }).click();
  await second.getByText("✓ Done").waitFor();
  await expectCode(second, solution);
  await editorOf(second).fill("-- from the second");
  await expectSleep(second);
  await expectCode(first, "-- from the second");
  await first.reload();
  await expectCode(first, "-- from the second");
  await first.getByText("done before").waitFor();
});

test("code on a page with no exercise is kept, as is the first release's progress", async (t) => {
  const page = await open(t, lesson);
  const key = `iklab:${JSON.stringify(["21. Your own solver", "Finish the two-bone solver, so that it passes every case."])}`;
  await page.evaluate((name) => localStorage.setItem(name, "1-- old"), key);
  await editorOf(page).fill("-- first page");
  await expectKept(page, "-- first page");
  await page.reload();
  await expectCode(page, "-- first page");
  await page.getByRole("button", { name: "Next" }).click();
  await page.getByText("done before").waitFor();
  await expectCode(page, "-- old");

  for (const [button, holdsCode] of [["Download my code", true], ["Download the scene", false]]) {
    const [file] = await download(page, button);
    assert.equal(readFileSync(file, "utf8").includes("-- old"), holdsCode);
  }

  const deletes = page.getByRole("button", { name: "Delete my code" });
  assert.equal(await deletes.isVisible(), false);
  await page.getByText("Start the code again").click();
  await deletes.click();
  await page.waitForFunction((editor) => editor.value !== "-- old", await page.getByLabel("Lua code").elementHandle());
  await page.getByRole("button", { name: "Bring my code back" }).click();
  await expectCode(page, "-- old");
  await expectKept(page, "-- old");
});

test("a page holds no speaker notes, and no hidden note that its reader cannot show", () => {
  const hidden = ["lesson.pages.1.speaker_notes=SECRET", "show.notes=false", 'notes=[{"text": "SECRET"}]'];
  iklab("render", "lesson-05-pole", "-o", "hidden.html", ...hidden.flatMap((change) => ["--set", change]));
  assert.ok(!readFileSync(join(folder, "hidden.html"), "utf8").includes("SECRET"));
});

test("a copied link and a downloaded scene hold the reader's changes", async (t) => {
  const page = await open(t, "demo.html");
  await expectRise(page, () => targetOf(page).press("ArrowUp"));
  await page.getByLabel("Bend side").selectOption("Flipped");
  await page.getByRole("slider", { name: "Iterations" }).press("ArrowLeft");
  await expectSleep(page);
  const [changed] = await download(page, "Download the scene");
  assert.equal(JSON.parse(readFileSync(changed)).chains[0].bend, -1);
  await expectPoseOf(page, changed, 1);

  await page.getByText("Copy a link").click();
  await page.waitForURL(/#state=/);
  const other = await open(t, page.url());
  await expectSleep(other);
  await expectPoseOf(other, changed, 1);
});

test("a page from disk asks for nothing, and shows an SVG without scripts", async (t) => {
  const page = await browser.newPage({ javaScriptEnabled: false });
  t.after(() => page.close());
  await page.goto(pathToFileURL(join(folder, "demo.html")).href);
  assert.ok(await page.locator("iklab-figure > svg").isVisible());

  const live = await open(t, "demo.html");
  const asked = [];
  live.on("request", (request) => asked.push(request.url()));
  await live.reload();
  await frameOf(live);
  await expectSleep(live);
  assert.deepEqual(asked.filter((url) => !/^(blob|data):/.test(url) && url !== live.url()), []);
});

test("a rig from a file comes with its clip, and a style with its font", async (t) => {
  iklab("bake", "character", "-o", "rig.glb");
  iklab("setup", "rig.glb", "--clip", JSON.parse(iklab("inspect", "rig.glb", "--json")).clips[0].name, "-o", "rig.json");
  cpSync(execFileSync("fc-match", ["-f", "%{file}", "DejaVu Serif"], { encoding: "utf8" }), join(folder, "serif.ttf"));
  iklab("render", "rig.json", "-o", "rig.html", "--set", "style.font=serif.ttf");
  const page = await open(t, "rig.html");
  await page.evaluate(() => document.querySelector("iklab-figure").seek(0.5));
  await expectPoseOf(page, "rig.json", 31);
  assert.equal(await page.evaluate(() => document.fonts.size), 1);

  const files = await download(page, "Download the scene", 3);
  await expectPoseOf(page, files.find((file) => file.endsWith("scene.json")), 31);
});

test("the example's figures share one player, let the page scroll, and sleep", async (t) => {
  cpSync(join(root, "examples/page"), join(folder, "site"), { recursive: true });
  const address = `${await serve(t)}/site/page.html`;
  const page = await open(t, address, { viewport: { width: 800, height: 360 } });
  assert.equal(page.workers().length, 1);
  assert.equal(await page.getByRole("img", { name: /^(tail|arm):/ }).count(), 2);
  await page.waitForFunction(() => document.querySelector("iklab-figure").frame.time > 0);
  await page.mouse.move(400, 300);
  await page.mouse.wheel(0, 5000);
  await page.waitForFunction(() => document.querySelector("iklab-figure").getBoundingClientRect().bottom < 0);
  await expectSleep(page);
});

test("nothing plays for a reader who asks for less motion", { skip: inFirefox }, async (t) => {
  const still = await open(t, `${await serve(t)}/site/page.html`, { reducedMotion: "reduce" });
  await expectSleep(still);
  assert.equal((await frameOf(still)).time, 0);
});

test("a damaged scene gives a message in its figure", async (t) => {
  const scene = '<script type="application/json" data-scene>{"version": 1, "chians": []}</script>';
  writeFileSync(join(folder, "site/damaged.html"), `<script src="iklab.js"></script><iklab-figure>${scene}</iklab-figure>`);
  const page = await browser.newPage();
  t.after(() => page.close());
  await page.goto(pathToFileURL(join(folder, "site/damaged.html")).href);
  await page.getByRole("alert").filter({ hasText: "chians" }).waitFor();
});

test("Tab indents in the editor, and leaves it after Escape", async (t) => {
  const page = await open(t, lesson);
  await editorOf(page).fill("");
  await page.keyboard.press("Tab");
  await expectCode(page, "  ");
  await page.keyboard.press("Escape");
  await page.keyboard.press("Tab");
  assert.equal(await page.locator("textarea:focus").count(), 0);
});

test("the keyboard reaches a Jacobian's columns and a prop", async (t) => {
  iklab("render", "lesson-jacobian", "-o", "jacobian.html");
  const page = await open(t, "jacobian.html");
  const picture = () => page.locator("canvas").evaluate((canvas) => canvas.toDataURL());
  await expectSleep(page);
  const plain = await picture();
  await page.keyboard.press("Tab");
  await page.getByRole("button", { name: "Column 2" }).focus();
  await expectSleep(page);
  assert.notEqual(await picture(), plain);

  iklab("render", "character", "-o", "character.html", "--set", "paused=true");
  const character = await open(t, "character.html");
  await expectSleep(character);
  const before = JSON.stringify(await frameOf(character));
  await character.getByRole("button", { name: /prop/i }).press("ArrowUp");
  await expectSleep(character);
  assert.notEqual(JSON.stringify(await frameOf(character)), before);
});

test("a target that is dropped off the edge stays in the picture", async (t) => {
  const page = await open(t, "demo.html");
  await page.getByText(/Drag a green target/).waitFor();
  const { x, y, width, height } = await targetOf(page).boundingBox();
  await page.mouse.move(x + width / 2, y + height / 2);
  await page.mouse.down();
  await page.mouse.move(1, 1, { steps: 4 });
  await page.mouse.up();
  await expectSleep(page);
  const picture = await page.locator("canvas").boundingBox();
  const box = await targetOf(page).boundingBox();
  assert.ok(box.x < x && box.x + box.width / 2 > picture.x && box.y + box.height / 2 > picture.y);
});

const figureIn = (name) => readFileSync(join(folder, name), "utf8").match(/<iklab-figure linked[^]*?<\/iklab-figure>/)[0];

test("a link changes only its own figure, and holds a value that is still being typed", async (t) => {
  writeFileSync(join(folder, "site/two.html"), `<meta charset="utf-8"><script src="iklab.js"></script>${figureIn("demo.html").repeat(2)}`);
  const page = await open(t, "site/two.html");
  const iterations = (of, figure) => of.locator("iklab-figure").nth(figure).getByRole("textbox", { name: "Iterations" });
  await iterations(page, 1).fill("37");
  await page.getByText("Copy a link").nth(1).click();
  await page.waitForURL(/state=/);
  const other = await open(t, page.url());
  await expectSleep(other);
  assert.deepEqual([await iterations(other, 0).inputValue(), await iterations(other, 1).inputValue()], ["10", "37"]);
});

test("a figure has a width in a centred flex box, and its styles under the manual's security policy", async (t) => {
  const policy = readFileSync(join(root, "docs/web.md"), "utf8").match(/Content-Security-Policy: (.*)/)[1];
  writeFileSync(join(folder, "site/flex.html"), `<meta charset="utf-8"><script src="iklab.js"></script><main>${figureIn("demo.html").replace(/<svg[^]*<\/svg>/, "")}</main>`);
  const page = await open(t, `${await serve(t, { "content-security-policy": policy })}/site/flex.html`);
  await page.evaluate(() => (document.querySelector("main").style.cssText = "display:flex;flex-direction:column;align-items:center"));
  await expectSleep(page);
  assert.ok((await page.locator("canvas").boundingBox()).width > 600);
  await expectRise(page, async (x, y) => {
    await page.mouse.move(x, y);
    await page.mouse.down();
    await page.mouse.move(x, y - 20, { steps: 3 });
    await page.mouse.up();
  });
});
