// The Windows release, under Wine.

import assert from "node:assert/strict";
import { copyFileSync, existsSync, mkdirSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { openDesktop } from "./support/desktop.js";
import { flip, flipFromVulkan, MOST_FLIP, render, SCENES } from "./support/pictures.js";
import {
  emptyFolder,
  lines,
  linux,
  output,
  root,
  start,
  until,
  windows,
} from "./support/system.js";

/** In the layout that Studio starts with. */
const CAPTURE_BUTTON = [846, 66];

const onWindows = (path) => `Z:${path.replaceAll("/", "\\")}`;
const settingsIn = (project) =>
  readdirSync(project, { recursive: true })
    .filter((path) => path.endsWith(".glb.asset"))
    .map((path) => join(project, path));
const idIn = (settings) => readFileSync(settings, "utf8").match(/^id = "(.*)"/m)[1];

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
  assert.ok(first.seen("through Dx12"));
  const compiling = first.log.filter((line) => line.includes("loading: Compiling"));
  assert.ok(new Set(compiling).size > 3, "the bar did not move");
  desktop.screenshot(join(out, "paused.png"));
  desktop.xdotool("key", "alt+F4");
  assert.deepEqual(await first.game.ended, [0, null]);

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

  const maximise = ["wmctrl", "-ir", desktop.window, "-b", "add,maximized_vert,maximized_horz"];
  output(maximise, { env: desktop.env });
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
  // While it compiles its first shaders, the keys all come in one frame and miss the dialog.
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
    return existsSync(thumbnail);
  });
  await sleep(2000);
  desktop.screenshot(join(out, "captured.png"));
  output([...linux("ferrite"), "thumb", join(out, "gun.glb"), "--out", join(out, "linux.png")]);
  assert.ok(flip(join(out, "linux.png"), thumbnail) <= MOST_FLIP);
  desktop.xdotool("key", "ctrl+q");
  assert.deepEqual(await studio.ended, [0, null]);
  output([...linux("ferrite"), "assets", "check", "--project", project]);
});

test("the server opens an account", async (t) => {
  const flags = ["--listen", "0", "--data-dir", onWindows(emptyFolder("windows-server"))];
  const said = [];
  const server = start(t, [...windows("circuitmind-server"), ...flags]);
  lines(server.stdout).on("line", (line) => said.push(line));
  const [address] = await until("the server", () => said.join().match(/http:[^,"]*/));
  const headers = { "content-type": "application/json" };
  const answer = await fetch(`${address}/v1/accounts`, {
    method: "POST",
    headers,
    body: '{"name":"Ada"}',
  });
  assert.ok((await answer.json()).token);
});
