// A site behaves as sites do.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { copyLink, folder, iklab, newReader, open, root, serve } from "./support.mjs";

iklab("site", "-o", "course", "--title", "Robotics <1>");
const expectPage = (page, title) => page.getByRole("heading", { name: title, exact: true }).waitFor();
const next = (page) => page.getByRole("button", { name: "Next" }).click();

test("reload and Back go to the right page, also after a link is copied", async (t) => {
  const page = await open(t, `${await serve(t)}/course/lesson-04-reach.html`);
  await next(page);
  await expectPage(page, "Too close");
  await copyLink(page);
  await next(page);
  await page.waitForURL(/#page=3/);
  await page.reload();
  await expectPage(page, "The pop at full reach");
  for (const title of ["Too close", "Too far"]) {
    await page.evaluate(() => history.back());
    await expectPage(page, title);
  }
});

test("Enter walks from one lesson's pages into the next lesson", async (t) => {
  const page = await open(t, "course/lesson-04-reach.html", { hash: "#page=4" });
  await page.getByRole("button", { name: "Next" }).press("Enter");
  await expectPage(page, "Design an arm");
  await page.keyboard.press("Enter");
  await page.waitForURL(/lesson-05-pole/);
});

test("the contents show pictures and progress, and offer to continue", async (t) => {
  const course = `${await serve(t)}/course`;
  const page = await open(t, `${course}/lesson-08-deadlock.html`, { hash: "#page=5", reader: await newReader(t) });
  await page.getByRole("button", { name: "(1.5, 0)" }).click();
  await page.getByText("✓ Done").waitFor();
  await page.getByRole("link", { name: "Contents" }).click();
  await expectPage(page, "Robotics <1>");
  await page.getByText("1 of 26 lessons done").waitFor();
  await page.waitForFunction(() => document.images[0].naturalWidth > 0);
  await page.getByRole("link", { name: /^Continue: 8/ }).click();
  await expectPage(page, "Spot the deadlock");
});

test("an address from before the lessons were renumbered leads to the same page", async (t) => {
  const page = await open(t, "course/index.html");
  await page.evaluate(() => (location.href = "lesson-03-reach.html#page=2"));
  await expectPage(page, "Too close");
});

test("site says what it leaves out, and keeps a name that is not Latin", () => {
  const said = (...words) => spawnSync(join(root, "build/iklab"), words, { cwd: folder, encoding: "utf8" }).stderr;
  writeFileSync(join(folder, "Урок.json"), readFileSync(join(root, "assets/lessons/lesson-04-reach.json")));
  assert.match(said("site", "Урок.json", "-o", "own"), /lesson-05-pole, is not in this site/);
  assert.ok(existsSync(join(folder, "own/Урок.html")));
  assert.match(said("site", "demo", "-o", "own"), /Урок.html is still in the folder/);
});

test("a site replaces its own files, and no others", () => {
  const lesson = "site/lesson-26-your-own-solver.html";
  iklab("site", "lesson-26-your-own-solver", "-o", "site");
  writeFileSync(join(folder, "site/demo.html"), "mine");
  assert.throws(() => iklab("site", "demo", "-o", "site"), /demo.html: iklab did not write this file/);
  assert.equal(readFileSync(join(folder, "site/demo.html"), "utf8"), "mine");

  writeFileSync(join(folder, lesson), `${readFileSync(join(folder, lesson), "utf8")}<p>Due on Friday`);
  assert.throws(() => iklab("site", "lesson-26-your-own-solver", "-o", "site"), /has been changed since/);
  iklab("site", "lesson-26-your-own-solver", "-o", "site", "--force");
});
