// Pages on a phone's screen. Only Chromium lets a test put a finger on it.

import assert from "node:assert/strict";
import { test } from "node:test";
import { expectSleep, frameOf, iklab, inFirefox, open } from "./support.mjs";

iklab("site", "lesson-six-axes", "lesson-jacobian", "lesson-tolerance", "lesson-deadlock", "demo", "-o", "site");
const viewport = { width: 360, height: 640 };
const byFinger = { skip: inFirefox };
const onPhone = (t, name, hash = "") => open(t, `site/${name}.html`, { hash, viewport, hasTouch: !inFirefox });

/** Puts a finger on the middle of something, and moves it. */
async function swipe(page, locator, right, down) {
  const { x, y, width, height } = await locator.boundingBox();
  const device = await page.context().newCDPSession(page);
  for (let step = 0; step <= 6; ++step) {
    const touchPoints = [{ x: x + width / 2 + (right * step) / 6, y: y + height / 2 + (down * step) / 6 }];
    await device.send("Input.dispatchTouchEvent", { type: step === 0 ? "touchStart" : "touchMove", touchPoints });
  }
  await device.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
  await expectSleep(page);
}

test("the picture stays in view, and clear of every control", async (t) => {
  for (const name of ["lesson-six-axes", "demo"]) {
    const page = await onPhone(t, name);
    assert.ok((await page.evaluate(() => document.documentElement.scrollWidth)) <= viewport.width);
    for (const slider of await page.locator("#panel").getByRole("slider").all()) {
      await slider.evaluate((control) => control.scrollIntoView({ block: "nearest" }));
      const [picture, control] = [await page.locator("canvas").boundingBox(), await slider.boundingBox()];
      assert.ok(picture.y > -1 && picture.y + picture.height <= control.y && control.y + control.height <= viewport.height);
    }
  }
});

test("Next keeps its place from page to page", async (t) => {
  const page = await onPhone(t, "lesson-tolerance");
  const next = page.getByRole("button", { name: "Next" });
  const { x, y } = await next.boundingBox();
  for (const place of ["2 of 5", "3 of 5", "4 of 5"]) {
    await next.click();
    await page.getByText(place).waitFor();
    const now = await next.boundingBox();
    assert.ok(Math.hypot(now.x - x, now.y - y) < 2);
  }
});

test("the reply to an answer comes into view", async (t) => {
  const page = await onPhone(t, "lesson-deadlock", "#page=5");
  await page.getByRole("button", { name: "(0, 2.5)" }).click();
  await expectSleep(page);
  const [reply, bar] = [await page.locator(".prose.warning").boundingBox(), await page.locator("#navigation").boundingBox()];
  assert.ok(reply.y + reply.height <= bar.y);
});

test("a finger moves a target", byFinger, async (t) => {
  const page = await onPhone(t, "lesson-tolerance");
  const before = (await frameOf(page)).chains[0].target[1];
  await swipe(page, page.getByRole("button", { name: "The target" }), 0, -25);
  assert.ok((await frameOf(page)).chains[0].target[1] > before + 0.1);
});

test("a swipe up from a slider scrolls, and only a swipe along it changes it", byFinger, async (t) => {
  const page = await onPhone(t, "lesson-six-axes");
  const slider = page.getByRole("slider", { name: "Angle 2" });
  await slider.evaluate((control) => control.scrollIntoView({ block: "nearest" }));
  const before = await frameOf(page);
  const scrolled = await page.evaluate(() => scrollY);
  await swipe(page, slider, 3, -60);
  assert.deepEqual(await frameOf(page), before);
  assert.ok((await page.evaluate(() => scrollY)) > scrolled);
  await slider.evaluate((control) => control.scrollIntoView({ block: "nearest" }));
  await swipe(page, slider, -40, 2);
  assert.notDeepEqual(await frameOf(page), before);
});

test("a tap lights a column of the Jacobian", byFinger, async (t) => {
  const page = await onPhone(t, "lesson-jacobian");
  const picture = () => page.locator("canvas").evaluate((canvas) => canvas.toDataURL());
  await expectSleep(page);
  const plain = await picture();
  await swipe(page, page.getByRole("button", { name: "Column 2" }), 0, 0);
  assert.notEqual(await picture(), plain);
});
