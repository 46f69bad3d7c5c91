// The game and Studio under Weston, which runs in an X window so that xdotool can work it.

import assert from "node:assert/strict";
import { once } from "node:events";
import { copyFileSync, existsSync, mkdirSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { openDesktop } from "./support/desktop.js";
import {
  changeSetting,
  emptyFolder,
  lines,
  linux,
  output,
  root,
  start,
  until,
} from "./support/system.js";

/** `env` leads to Weston and to no X server. */
async function openWeston(t, scale, [width, height]) {
  const desktop = await openDesktop(t, `${width * scale + 20}x${height * scale + 60}`);
  const XDG_RUNTIME_DIR = mkdtempSync(join(tmpdir(), "weston-"));
  t.after(() => rmSync(XDG_RUNTIME_DIR, { recursive: true, force: true }));
  const screen = [`--width=${width}`, `--height=${height}`, `--scale=${scale}`];
  const flags = ["--backend=x11-backend.so", "--no-config", "--socket=weston"];
  start(t, ["weston", ...flags, ...screen], {
    env: { ...desktop.env, XDG_RUNTIME_DIR },
    stdio: "ignore",
  });
  await until("Weston", () => existsSync(join(XDG_RUNTIME_DIR, "weston")));
  await desktop.focus("Weston Compositor", "--class");
  // Weston learns where the pointer is only as that comes into its window.
  desktop.xdotool("mousemove", 0, 0, "sleep", 0.5, "mousemove", "--window", desktop.window, 50, 50);
  const { DISPLAY, ...rest } = desktop.env;
  return { desktop, env: { ...rest, XDG_RUNTIME_DIR, WAYLAND_DISPLAY: "weston" } };
}

test("the game plays at twice the scale, under a title bar", async (t) => {
  const out = emptyFolder("wayland-game");
  const { desktop, env } = await openWeston(t, 2, [480, 320]);
  const game = [...linux("circuitmind"), "--data-dir", out, "--size", "320x180"];
  const player = desktop.play(game, { ...env, WAYLAND_DEBUG: "client" });
  await player.playTheFirstRoom();
  desktop.screenshot(join(out, "paused.png"));
  assert.deepEqual(player.frame.size, [640, 360]);
  assert.ok(player.seen('set_app_id("circuitmind")'));
  const geometry = player.log.findLast((line) => line.includes("set_window_geometry"));
  const [top, height] = geometry
    .match(/\(-?\d+, (-?\d+), 320, (\d+)\)/)
    .slice(1)
    .map(Number);
  assert.ok(top < -20 && height === 180 - top, geometry);

  await player.press("F11");
  await until("the whole screen", () => player.frame.size.join() === "960,640");
  desktop.click(...player.place("QUIT"));
  assert.deepEqual(await player.game.ended, [0, null]);
});

test("a frame waits for the compositor only with vertical sync", async (t) => {
  const { desktop, env } = await openWeston(t, 1, [480, 320]);
  for (const vsync of [true, false]) {
    const out = emptyFolder("wayland-vsync");
    changeSetting(out, "vsync", vsync);
    const game = [...linux("circuitmind"), "--data-dir", out, "--size", "320x180"];
    const player = desktop.play(game, { ...env, WAYLAND_DEBUG: "client" });
    await player.arrive("title");
    const before = player.seen(".frame(new id");
    await player.wait(10);
    const waits = player.seen(".frame(new id") - before;
    assert.ok(vsync ? waits >= 9 : waits === 0, `${waits} waits, with vsync ${vsync}`);
    player.game.kill();
    await player.game.ended;
  }
});

test("Studio pastes, copies, and takes a dropped file", async (t) => {
  const out = emptyFolder("wayland-studio");
  const project = join(out, "mod");
  mkdirSync(project);
  const [pasted, dropped] = [join(out, "pasted.glb"), join(out, "big gün.glb")];
  copyFileSync(join(root, "assets/models/weapons/pulse-pistol.glb"), pasted);
  copyFileSync(join(root, "assets/models/weapons/arc-blade.glb"), dropped);
  const { desktop, env } = await openWeston(t, 1, [1100, 720]);
  const flags = [project, "--data-dir", out, "--size", "1040x620"];
  const studio = start(t, [...linux("ferrite"), "studio", ...flags], { env, stdio: "inherit" });
  const found = (name) => output(["find", project, "-name", name]);
  await until("the project", () => found(".ferrite"));
  await sleep(2000);

  output(["wl-copy", pasted], { env, stdio: "ignore" });
  await desktop.insist("ctrl+v", "the paste", () => found("pasted.glb.asset"));
  const clipboard = () => output(["wl-paste"], { env });
  // Reading the clipboard takes the focus for a moment, so it waits until the keys are heard.
  await until("the copy", () => {
    desktop.xdotool("sleep", 2, "key", "ctrl+c", "sleep", 3);
    return clipboard() === found("pasted.glb");
  });

  const script = join(import.meta.dirname, "support/drag_source.py");
  const said = lines(start(t, ["/usr/bin/python3", script, dropped], { env }).stdout);
  await once(said, "line");
  const moveTo = (x) => ["mousemove", "--window", desktop.window, x, 400, "sleep", 1];
  desktop.xdotool("sleep", 1, ...moveTo(400), "mousedown", 1, ...moveTo(450), ...moveTo(500));
  desktop.xdotool(...moveTo(550), ...moveTo(560), "mouseup", 1);
  await until("the drop", () => found("big gün.glb.asset"));
  await sleep(3000);
  desktop.screenshot(join(out, "studio.png"));
  // The drag took the focus.
  desktop.click(560, 400);
  await desktop.insist("ctrl+q", "the end", () => !studio.isRunning());
  assert.equal(studio.exitCode, 0);
});
