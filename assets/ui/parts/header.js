// The tabs along the top. Each is a screen of its own, so that a mod can change one alone.

import { onActions } from "./common.js";

const WORKSHOP = { locker: "Locker", shop: "Shop", tree: "Tree", stickers: "Stickers" };
const GOALS = { feats: "Feats", codex: "Codex", tiers: "Tiers" };
const SETTINGS = {
  settings: "Display",
  sound: "Sound",
  comfort: "Comfort",
  controls: "Controls",
  server: "Server",
};

const here = engine.data.screen;
const spends = here in WORKSHOP;
const family = [WORKSHOP, GOALS].find((screens) => here in screens) ?? SETTINGS;
const tabs = Object.entries(family).map(([screen, name]) => ({
  screen,
  name,
  open: screen === here,
}));

/** @param {number} steps */
function turn(steps) {
  const index = tabs.findIndex((tab) => tab.open) + steps;
  engine.call("open", tabs.at(index % tabs.length)?.screen);
}

engine.set("tabs", tabs);
engine.set("spends", spends);
onActions({ previous: () => turn(-1), next: () => turn(1) });
