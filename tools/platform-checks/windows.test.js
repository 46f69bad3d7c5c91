// The Windows release, under Wine.

import assert from "node:assert/strict";
import { copyFileSync, existsSync, mkdirSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { beforeEach, test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { openDesktop } from "./support/desktop.js";
import { flip, flipFromVulkan, MOST_FLIP, render, SCENES } from "./support/pictures.js";
import {
  changeSetting,
  emptyFolder,
  linux,
  output,
  root,
  start,
  startServer,
  until,
  windows,
} from "./support/system.js";

/** In the layout that Studio starts with. */
const CAPTURE_BUTTON = [846, 66];
/** Where Studio's status bar shows progress, and in what colour. */
const PROGRESS = { area: "300x20+980+698", color: "#4CD2E6" };

const onWindows = (path) => `Z:${path.replaceAll("/", "\\")}`;
/** As Explorer starts it: with no console but its own, and no standard streams. */
const fromExplorer = (name) => {
  const [wine, program] = windows(name);
  return [wine, "start", "/wait", onWindows(program)];
};
const settingsIn = (project) =>
  readdirSync(project, { recursive: true })
    .filter((path) => path.endsWith(".glb.asset"))
    .map((path) => join(project, path));
const idIn = (settings) => readFileSync(settings, "utf8").match(/^id = "(.*)"/m)[1];

// Wine lingers, and would keep the mouse within the last check's screen.
beforeEach(() => output([join(root, "tools/shipping/wine"), "--stop"]));

test("bot runs end in the same states as on Linux", () => {
  const runs = (game) =>
    JSON.parse(output([...game, "sim", "--seed", "1", "--runs", "6", "--json"])).runs;
  const expected = runs(linux("circuitmind")).map((run) => run.state_hash);
  assert.equal(new Set(expected).size, 6);
  assert.deepEqual(
    runs(windows("circuitmind")).map((run) => run.state_hash),
    expected,
  );
});

test("the scenes look on DX12 as they do on Vulkan", async (t) => {
  const out = emptyFolder("windows-scenes");
  const { env } = await openDesktop(t);
  for (const scene of SCENES) {
    const file = join(out, `${scene}.png`);
    render(windows("ferrite"), scene, file, { env: { ...env, WGPU_BACKEND: "dx12" } });
    const error = flipFromVulkan(scene, file);
    t.diagnostic(`${scene}: FLIP ${error.toFixed(4)}`);
    assert.ok(error <= MOST_FLIP);
  }
});

test("keys play on DX12, behind a bar at first; the run resumes where DX12 is gone", async (t) => {
  const out = emptyFolder("windows-game");
  const desktop = await openDesktop(t, "800x450");
  const game = [...windows("circuitmind"), "--data-dir", onWindows(out), "--size", "480x270"];
  const first = desktop.play(game);
  await desktop.focus("^CircuitMind$");
  await first.playTheFirstRoom();
  assert.ok(first.seen("through DX12"));
  const compiling = first.log.filter((line) => line.includes("loading: Compiling"));
  assert.ok(new Set(compiling).size > 3, "the bar did not move");
  desktop.screenshot(join(out, "paused.png"));
  desktop.xdotool("key", "alt+F4");
  assert.deepEqual(await first.game.ended, [0, null]);

  changeSetting(out, "window", "maximised");
  const second = desktop.play(game, { ...desktop.env, WINEDLLOVERRIDES: "d3d12=" });
  await desktop.focus("^CircuitMind$");
  await second.arrive("title");
  assert.ok(second.seen("through Vulkan"));
  assert.deepEqual(
    [second.frame.tick, second.frame.player],
    [first.frame.tick, first.frame.player],
  );
  await second.press("Enter");
  await second.arrive("combat");

  await until("a wide window", () => second.frame.size[0] > 700);
  await second.press("F11");
  await until("the whole screen", () => second.frame.size.join() === "800,450");
  await second.wait(10);
  assert.deepEqual(second.frame.size, [800, 450]);
  desktop.xdotool("key", "alt+F4");
  await second.game.ended;
  for (const replay of readdirSync(join(out, "replays"))) {
    assert.match(
      output([...linux("circuitmind"), "replay", join(out, "replays", replay)]),
      /\nverified/,
    );
  }
  const complaints = [...first.log, ...second.log].filter((line) => /^ ?(WARN|ERROR)/.test(line));
  assert.deepEqual(complaints, []);
});

test("Studio imports, renames and captures", async (t) => {
  const out = emptyFolder("windows-studio");
  const project = join(out, "my mod");
  mkdirSync(project);
  copyFileSync(join(root, "assets/models/weapons/pulse-pistol.glb"), join(out, "gun.glb"));
  const desktop = await openDesktop(t);
  const flags = [onWindows(project), "--data-dir", onWindows(out)];
  const studio = start(t, [...windows("ferrite"), "studio", ...flags], { env: desktop.env });
  await desktop.focus("^Ferrite Studio$");
  await desktop.insist("ctrl+i", "the file dialog", () => desktop.find("^Import$"));
  await desktop.focus("^Import$");
  desktop.xdotool("sleep", 1, "type", onWindows(join(out, "gun.glb")));
  desktop.xdotool("key", "Return");
  const imported = await until("the import", () => settingsIn(project)[0]);
  const id = idIn(imported);

  await desktop.focus("^Ferrite Studio$");
  // In a slow frame, the keys all come at once and miss the dialog.
  const renamed = await until("the new name", async () => {
    desktop.rename("rifle");
    await sleep(5000);
    return settingsIn(project).find((path) => path.endsWith("rifle.glb.asset"));
  });
  assert.equal(idIn(renamed), id);

  await sleep(2000);
  const thumbnail = join(project, "thumbnails", `${id}.png`);
  await until("the thumbnail", async () => {
    desktop.click(...CAPTURE_BUTTON);
    await sleep(5000);
    desktop.screenshot(join(out, "captured.png"));
    return existsSync(thumbnail);
  });
  output([...linux("ferrite"), "thumb", join(out, "gun.glb"), "--out", join(out, "linux.png")]);
  assert.ok(flip(join(out, "linux.png"), thumbnail) <= MOST_FLIP);
  desktop.xdotool("key", "ctrl+q");
  assert.deepEqual(await studio.ended, [0, null]);
  output([...linux("ferrite"), "assets", "check", "--project", project]);
});

test("a double click opens Studio, and a dropped model is drawn behind a bar", async (t) => {
  const out = emptyFolder("windows-explorer");
  copyFileSync(join(root, "assets/models/weapons/pulse-pistol.glb"), join(out, "my gun.glb"));
  const desktop = await openDesktop(t);
  const isInProgress = () => desktop.colorsIn(PROGRESS.area).includes(PROGRESS.color);
  for (const dropped of [[], [onWindows(join(out, "my gun.glb"))]]) {
    const studio = start(t, [...fromExplorer("ferrite"), ...dropped], {
      env: desktop.env,
      cwd: "/tmp",
    });
    await desktop.focus("^Ferrite Studio$");
    assert.deepEqual(desktop.iconSize(), [256, 256]);
    if (dropped.length > 0) {
      await until("the bar", isInProgress);
      desktop.screenshot(join(out, "compiling.png"));
      await until("the bar's end", () => !isInProgress());
      await sleep(5000);
      desktop.screenshot(join(out, "drawn.png"));
    }
    await desktop.insist("ctrl+q", "the end", () => !studio.isRunning());
    assert.equal(studio.exitCode, 0);
  }
  assert.equal(settingsIn(out).length, 1);
});

test("with no console, the game says in a box why it cannot start", async (t) => {
  const out = emptyFolder("windows-box");
  const desktop = await openDesktop(t, "800x450");
  for (const [status, ...flags] of [
    [1, "--mods", "Z:\\nowhere"],
    [2, "--qualty", "low"],
  ]) {
    const game = start(t, [...fromExplorer("circuitmind"), ...flags], { env: desktop.env });
    await desktop.focus("^circuitmind$");
    await sleep(1000);
    desktop.screenshot(join(out, `${status}.png`));
    desktop.xdotool("key", "Return");
    assert.deepEqual(await game.ended, [status, null]);
  }
});

test("the game prints to the console that started it", () => {
  const [wine, game] = windows("circuitmind");
  const typed = `'${wine}' cmd /c '${onWindows(game)}' --version`;
  const shown = output(["script", "--quiet", "--command", typed, "/dev/null"]);
  assert.ok(shown.includes(output([...linux("circuitmind"), "--version"])), shown);
});

test("the server opens an account", async (t) => {
  const folder = onWindows(emptyFolder("windows-server"));
  const { address } = await startServer(t, windows("circuitmind-server"), folder);
  const headers = { "content-type": "application/json" };
  const answer = await fetch(`${address}/v1/accounts`, {
    method: "POST",
    headers,
    body: '{"name":"Ada"}',
  });
  assert.ok((await answer.json()).token);
});
