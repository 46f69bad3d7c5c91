// The scenes that every graphics API must draw alike.

import { existsSync } from "node:fs";
import { join } from "node:path";
import { built, linux, output, root } from "./system.js";

export const SCENES = ["decals", "shadows", "materials"];
export const SIZE = [480, 270];
export const MOST_FLIP = 0.03;

export function render(ferrite, scene, file, options) {
  const path = join(root, "assets/scenes", `${scene}.toml`);
  output([...ferrite, "render", path, "--out", file, "--size", SIZE.join("x")], options);
}

/** By NVIDIA's own implementation. */
export function flip(reference, picture) {
  const script = "import sys, flip_evaluator as f; print(f.evaluate(*sys.argv[1:], 'LDR')[1])";
  return Number(
    output([join(built, "platforms/python/bin/python"), "-c", script, reference, picture]),
  );
}

export function flipFromVulkan(scene, picture) {
  const reference = join(built, "platforms/out", `${scene}-vulkan.png`);
  if (!existsSync(reference)) render(linux("ferrite"), scene, reference);
  return flip(reference, picture);
}
