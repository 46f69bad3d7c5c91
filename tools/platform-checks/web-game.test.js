// The game's page, in headless Chromium.

import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import { downloadFrom, openBrowser, openPage, serveSite } from "./support/browser.js";
import { Player } from "./support/player.js";
import { emptyFolder, linux, output, startServer, until } from "./support/system.js";

function playerOf(page) {
  const player = new Player(page.keyboard);
  page.on("console", (message) => player.hear(message.text()));
  return player;
}

/** Headless Chromium has no loudspeaker, no pad and no hidden tabs, so these stand in. */
function standIns() {
  window.loudest = 0;
  const copy = AudioBuffer.prototype.copyToChannel;
  AudioBuffer.prototype.copyToChannel = function (samples, ear) {
    window.loudest = Math.max(window.loudest, ...samples);
    copy.call(this, samples, ear);
  };
  const buttons = Array.from({ length: 17 }, () => ({ pressed: false, value: 0 }));
  window.pad = {
    id: "Pad",
    index: 0,
    connected: true,
    mapping: "standard",
    axes: [0, 0, 0, 0],
    buttons,
  };
  navigator.getGamepads = () => [window.pad];
  window.setHidden = (hidden) => {
    const visibilityState = hidden ? "hidden" : "visible";
    for (const [name, value] of Object.entries({ hidden, visibilityState })) {
      Object.defineProperty(document, name, { value, configurable: true });
    }
    document.dispatchEvent(new Event("visibilitychange"));
  };
}

test("keys start a run, kill and equip; it goes on after a reload; its replay verifies", async (t) => {
  const out = emptyFolder("web-game");
  const site = await serveSite(t);
  const page = await openBrowser(t);
  const player = playerOf(page);
  await page.addInitScript(standIns);
  let bytesToTitle;
  page.on("console", () => {
    if (player.frames === 1) bytesToTitle ??= site.requests.reduce((sum, it) => sum + it.bytes, 0);
  });
  await page.goto(`${site.url}?log=frames`);
  await player.playTheFirstRoom();
  t.diagnostic(`${bytesToTitle} bytes to the title`);
  assert.ok(bytesToTitle <= 15e6);
  assert.ok(player.seen("Killed") >= 7);
  assert.ok((await page.evaluate(() => window.loudest)) > 0.05, "it made no sound");

  // The reload comes in the middle of play.
  await player.press("Escape");
  await player.arrive("combat");
  await page.screenshot({ path: join(out, "playing.png") });
  const before = player.frame;
  await page.reload();
  await player.arrive("title");
  assert.ok(player.shows("CONTINUE"));
  assert.ok(player.frame.tick >= before.tick);
  assert.deepEqual(player.frame.player, before.player);
  await player.press("Enter");
  await player.arrive("combat");

  const setButton = (index, pressed) =>
    page.evaluate(
      ([at, is]) => Object.assign(window.pad.buttons[at], { pressed: is, value: +is }),
      [index, pressed],
    );
  const jumps = player.seen("Jumped");
  await setButton(0, true);
  await until("the pad's jump", () => player.seen("Jumped") > jumps);
  await setButton(0, false);

  await page.evaluate(() => window.setHidden(true));
  await player.arrive("pause");
  await page.evaluate(() => Object.assign(window, { loudest: 0 }).name);
  await player.wait(5);
  assert.equal(await page.evaluate(() => window.loudest), 0, "a hidden tab made sound");
  await page.evaluate(() => window.setHidden(false));

  // Start would go on with the run, but the pad is now in another program's hands.
  await page.evaluate(() => document.activeElement.blur());
  await player.wait(2);
  await setButton(9, true);
  await player.wait(4);
  assert.equal(player.frame.screen, "pause");

  const replay = join(out, "replay.json");
  await downloadFrom(page, "#replay", replay);
  const played = JSON.parse(output([...linux("circuitmind"), "replay", replay, "--json"]));
  assert.deepEqual([played.verdict, played.ticks], ["verified", player.frame.tick]);
  assert.ok(played.kills >= 7);
  assert.deepEqual(page.errors, []);
});

test("it plays the career of a server on another origin, and every menu draws", async (t) => {
  const out = emptyFolder("web-server");
  const { address, said } = await startServer(t, linux("circuitmind-server"), out);
  const site = await serveSite(t);
  const page = await openBrowser(t);
  const player = playerOf(page);
  await page.goto(`${site.url}?log=frames&server=${address}&name=Ada`);
  await player.arrive("title");
  await until("an account", () => said.some((line) => /v1\/accounts.*20[01]/.test(line)));
  for (const menu of ["daily", "locker", "shop", "tree", "codex", "settings"]) {
    await page.mouse.click(...player.place(menu.toUpperCase()));
    await player.arrive(menu);
    await player.wait(12);
    await page.screenshot({ path: join(out, `${menu}.png`) });
    await player.press("Escape");
    await player.arrive("title");
  }
  await page.mouse.click(...player.place("START"));
  await player.arrive("combat");
  await until("the run's start", () => said.some((line) => /\/start.*20\d/.test(line)));
  assert.deepEqual(page.errors, []);
});

test("a second tab waits until the first is closed, and then can fill the screen", async (t) => {
  const first = await openPage(t, "?log=frames");
  const second = await first.context().newPage();
  const player = playerOf(second);
  await second.goto(first.url());
  await second.getByText("open in another tab").waitFor();
  assert.equal((await second.evaluate(() => navigator.locks.query())).pending.length, 1);
  assert.equal(player.frames, 0);
  await first.close();
  await player.arrive("title");

  const isFull = () => second.evaluate(() => document.fullscreenElement?.id === "ferrite");
  await player.press("F11");
  await until("the whole screen", isFull);
  await player.wait(2);
  await player.press("F11");
  await until("the page", async () => !(await isFull()));
});

test("with no WebGPU each page says so, and downloads no program", async (t) => {
  const site = await serveSite(t);
  const page = await openBrowser(t, { webgpu: false });
  for (const name of ["index", "locker", "arena"]) {
    await page.goto(`${site.url}${name}.html`);
    assert.match(await page.textContent("#curtain.stopped #status"), /draws with WebGPU/);
  }
  await page.screenshot({ path: join(emptyFolder("web-none"), "page.png") });
  assert.ok(!site.requests.some(({ url }) => url.includes("programs")));
  assert.deepEqual(page.errors, []);
});
