// Programs, folders and waiting, for every check.

import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { createInterface } from "node:readline";
import { setTimeout as sleep } from "node:timers/promises";

export const root = resolve(import.meta.dirname, "../../..");
export const built = resolve(root, process.env.CARGO_TARGET_DIR ?? "target");
export const PATIENCE_MS = Number(process.env.PATIENCE_SECONDS ?? 400) * 1000;

export const linux = (name) => [join(built, "release", name)];
export const windows = (name) => [
  join(root, "tools/shipping/wine"),
  join(built, "dist/windows", `${name}.exe`),
];

/** It is left behind, with its pictures, to be looked at. */
export function emptyFolder(name) {
  const folder = join(built, "platforms/out", name);
  rmSync(folder, { recursive: true, force: true });
  mkdirSync(folder, { recursive: true });
  return folder;
}

/** In the game's data folder. It edits the text, since JavaScript would round a run's numbers. */
export function changeSetting(folder, key, value) {
  const file = join(folder, "profile.json");
  const fresh = JSON.stringify({ version: 1, settings: { [key]: value } });
  const text = existsSync(file) ? readFileSync(file, "utf8") : fresh;
  writeFileSync(
    file,
    text.replace(new RegExp(`("${key}": ?)[^,}]*`), `$1${JSON.stringify(value)}`),
  );
}

/** Gives what it printed, and throws if it fails. */
export function output([program, ...words], options = {}) {
  return execFileSync(program, words, { encoding: "utf8", stdio: "pipe", ...options })?.trim();
}

/** It is ended when the test is. */
export function start(test, [program, ...words], options = {}) {
  const child = spawn(program, words, { detached: true, ...options });
  child.ended = once(child, "exit");
  child.isRunning = () => child.exitCode === null && child.signalCode === null;
  test.after(() => child.isRunning() && process.kill(-child.pid));
  return child;
}

export const lines = (stream) => createInterface({ input: stream });

/** On any free port. `said` gathers what it prints. */
export async function startServer(test, program, folder) {
  const server = start(test, [...program, "--listen", "0", "--data-dir", folder]);
  const said = [];
  lines(server.stdout).on("line", (line) => said.push(line));
  lines(server.stderr).on("line", (line) => said.push(line));
  const [address] = await until("the server", () => said.join().match(/http:[^,"]*/));
  return { address, said };
}

/** Gives the first true value of `look`. */
export async function until(what, look) {
  for (const began = Date.now(); Date.now() - began < PATIENCE_MS; await sleep(30)) {
    const found = await look();
    if (found) return found;
  }
  throw new Error(`gave up waiting for ${what}`);
}
