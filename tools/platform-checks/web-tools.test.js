// The locker's page, the arena's, and the engine's results in a browser.

import assert from "node:assert/strict";
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { downloadFrom, openBrowser, openPage, serveSite } from "./support/browser.js";
import { flip, flipFromVulkan, MOST_FLIP, SCENES, SIZE } from "./support/pictures.js";
import { built, emptyFolder, linux, output, root, until } from "./support/system.js";

/** Leaves the game's pack, with the methods of tools/web/checks.rs, in `window.files`. */
async function openChecks(t) {
  const site = await serveSite(t);
  const page = await openBrowser(t);
  await page.goto(`${site.url}style.css`);
  await page.evaluate(async () => {
    const { allPaths, deliver, fetchBytes, readSite } = await import("/site/downloads.js");
    const checks = await import("/checks/ferrite_web.js");
    const code = await (await fetch("/checks/ferrite_web_bg.wasm")).arrayBuffer();
    await checks.default({ module_or_path: code });
    const site = await readSite();
    window.files = new checks.Files(allPaths(site));
    deliver(window.files, site.first, await fetchBytes(site.first));
  });
  return page;
}

test("the scenes look as they do on Vulkan, and High draws too", async (t) => {
  const out = emptyFolder("web-scenes");
  const page = await openChecks(t);
  const render = async (scene, size, high) => {
    const draw = async (given) => [...(await window.files.render(...given))];
    const file = join(out, `${scene}.png`);
    writeFileSync(
      file,
      Buffer.from(await page.evaluate(draw, [`scenes/${scene}.toml`, size, high])),
    );
    return file;
  };
  for (const scene of SCENES) {
    const error = flipFromVulkan(scene, await render(scene, SIZE, false));
    t.diagnostic(`${scene}: FLIP ${error.toFixed(4)}`);
    assert.ok(error <= MOST_FLIP);
  }
  await render("light", [160, 90], true);
  assert.deepEqual(page.errors, []);
});

test("whole bot runs end in the same state", async (t) => {
  const out = emptyFolder("web-bots");
  output([...linux("circuitmind"), "sim", "--seed", "1", "--runs", "6", "--record", out]);
  const page = await openChecks(t);
  assert.equal(readdirSync(out).length, 6);
  for (const name of readdirSync(out)) {
    const replay = readFileSync(join(out, name), "utf8");
    const hash = await page.evaluate((text) => window.files.state_hash(text), replay);
    assert.equal(hash, JSON.parse(replay).state_hash);
  }
});

test("Chromium's compiler takes every shader", async (t) => {
  const page = await openBrowser(t);
  await page.goto(`${(await serveSite(t)).url}style.css`);
  const folder = join(built, "platforms/modules");
  const modules = readdirSync(folder).map((name) => [
    name,
    readFileSync(join(folder, name), "utf8"),
  ]);
  assert.ok(modules.length > 30);
  const messages = await page.evaluate(async (modules) => {
    const device = await (await navigator.gpu.requestAdapter()).requestDevice();
    const compile = async ([name, code]) => {
      const { messages } = await device.createShaderModule({ code }).getCompilationInfo();
      return messages.map((it) => `${name}: ${it.message}: ${code.split("\n")[it.lineNum - 1]}`);
    };
    return (await Promise.all(modules.map(compile))).flat();
  }, modules);
  assert.deepEqual(messages, []);
});

/** As from the desktop: the browser is given paths, and reads the files and folders itself. */
async function drop(page, ...files) {
  const browser = await page.context().newCDPSession(page);
  const data = { items: [], files, dragOperationsMask: 1 };
  for (const type of ["dragEnter", "dragOver", "drop"]) {
    await browser.send("Input.dispatchDragEvent", { type, x: 300, y: 300, data });
  }
}

test("a dropped model is posed and saved as `ferrite thumb` saves it, and is not sent", async (t) => {
  const out = emptyFolder("web-locker");
  const page = await openPage(t, "locker.html", [1100, 680]);
  await page.screenshot({ path: join(out, "empty.png") });
  const requests = [];
  page.on("request", (request) => requests.push(request.url()));

  writeFileSync(join(out, "<b>notes.glb"), "not a model");
  await drop(page, join(out, "<b>notes.glb"));
  assert.match(await page.textContent("#report.failed"), /^<b>notes\.glb: /);
  // A copy, which has no `.asset` file beside it either.
  const model = join(out, "scout.glb");
  writeFileSync(model, readFileSync(join(root, "assets/models/characters/scout.glb")));
  await drop(page, model);
  const picture = await page.waitForSelector("#picture[aria-busy=false]");
  await page.selectOption("[name=size]", "256x256");
  await page.selectOption("[name=ground]", "shadow");
  await page.waitForSelector("#picture[aria-busy=false][width='256']");
  const { x, y } = await picture.boundingBox();
  await page.mouse.move(x + 50, y + 50);
  await page.mouse.down();
  await page.mouse.move(x + 200, y + 75);
  await page.mouse.up();
  assert.equal(await downloadFrom(page, "#download", join(out, "page.png")), "scout.png");
  await page.screenshot({ path: join(out, "posed.png") });

  const keys = ["yaw=-30", "pitch=28", "ground=shadow"].flatMap((key) => ["--set", key]);
  output([
    ...linux("ferrite"),
    "thumb",
    model,
    "--size",
    "256",
    "--out",
    join(out, "own.png"),
    ...keys,
  ]);
  const error = flip(join(out, "own.png"), join(out, "page.png"));
  t.diagnostic(`FLIP ${error.toFixed(4)}`);
  assert.ok(error <= MOST_FLIP);
  assert.deepEqual(
    requests.filter((url) => !url.startsWith("blob:")),
    [],
  );
  assert.deepEqual(page.errors, []);
});

test("a dropped folder brings a model's buffer from the folder inside it", async (t) => {
  const kit = emptyFolder("web-folder");
  const position = { bufferView: 0, componentType: 5126, count: 3, type: "VEC3" };
  const triangle = {
    asset: { version: "2.0" },
    scenes: [{ nodes: [0] }],
    nodes: [{ mesh: 0 }],
    meshes: [{ primitives: [{ attributes: { POSITION: 0 } }] }],
    accessors: [{ ...position, min: [0, 0, 0], max: [1, 1, 0] }],
    bufferViews: [{ buffer: 0, byteLength: 36 }],
    buffers: [{ uri: "my%20parts/sail.bin", byteLength: 36 }],
  };
  writeFileSync(join(kit, "sail.gltf"), JSON.stringify(triangle));
  mkdirSync(join(kit, "my parts"));
  writeFileSync(join(kit, "my parts/sail.bin"), new Float32Array([0, 0, 0, 1, 0, 0, 0, 1, 0]));
  const page = await openPage(t, "locker.html", [1100, 680]);

  await drop(page, join(kit, "sail.gltf"));
  assert.match(await page.textContent("#report.failed"), /my parts\/sail\.bin/);
  await drop(page, kit);
  await page.waitForSelector("#picture[aria-busy=false]");
  assert.equal(await page.textContent("#report"), "sail.gltf: 1 triangle");
  assert.deepEqual(page.errors, []);
});

test("the arena takes the mouse and the keys, and opens its profiler", async (t) => {
  const out = emptyFolder("web-arena");
  const page = await openPage(t, "arena.html", [400, 260]);
  const frames = (count) =>
    page.evaluate(async (left) => {
      for (; left > 0; left--) await new Promise(requestAnimationFrame);
    }, count);
  const look = async (name) => {
    await frames(4);
    await page.screenshot({ path: join(out, `${name}.png`) });
    return join(out, `${name}.png`);
  };
  // On the profiler, the same click leaves the cursor free.
  await page.keyboard.press("F3");
  await frames(3);
  await page.mouse.move(300, 100);
  await frames(3);
  await page.mouse.click(300, 100);
  await frames(3);
  assert.ok(await page.evaluate(() => !document.pointerLockElement));
  await page.keyboard.press("F3");
  await frames(3);
  await page.mouse.click(300, 100);
  await until("the cursor's capture", () => page.evaluate(() => !!document.pointerLockElement));
  const start = await look("start");
  assert.ok(flip(start, await look("still")) < 0.01);
  await page.keyboard.down("w");
  await frames(10);
  await page.keyboard.up("w");
  await frames(10);
  const walked = await look("walked");
  assert.ok(flip(start, walked) > 0.05);
  await page.keyboard.press("Escape");
  await page.keyboard.press("F3");
  assert.ok(flip(walked, await look("profiler")) > 0.1);
  assert.deepEqual(page.errors, []);
});
