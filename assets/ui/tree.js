// Nodes on rings about a core, to pan, zoom and unlock.

import { element, onActions, rowOf, sound, thousands } from "./parts/common.js";
import { ask } from "./parts/dialog.js";
import { Panning } from "./parts/pan.js";

/** @import { Offer } from "./parts/wares.js" */

/** Around a link, for its glow. */
const LINK_MARGIN = 12;
/** How far a group's band runs past its last keystone. */
const BAND_MARGIN = 32;
const CORE = { x: 0, y: 0 };

const { data } = engine;
const firstOpen = data.progress.nodes.findIndex((it) => it === "open" || it === "dear");
const state = Object.assign(engine.state, {
  chosen: Math.max(firstOpen, 0),
  view: { x: 0, y: 0, zoom: fittingZoom() },
  ...engine.state,
});
/** Those that were lit as the screen opened do not flare. */
let litAtFirst = data.energy.lit;
/** @type {number | undefined} */
let hovered;

const field = element("field");
const panning = new Panning({
  field,
  board: element("board"),
  goal: state.view,
  area,
  reach: () => data.tree.rings.at(-1) ?? 0,
  anchor: () => data.tree.nodes[state.chosen] ?? CORE,
});

/** What the panels and the bars leave free. */
function area() {
  const side = Math.max(innerWidth / 2 - 720, 24);
  return { x: side, y: 106, width: innerWidth - 2 * side - 364, height: innerHeight - 178 };
}

/** The whole tree is in sight, with its keystones' names. */
function fittingZoom() {
  const { width, height } = area();
  const across = 2 * (data.tree.rings.at(-1) ?? 0);
  return Math.max(Math.min(width / (across + 330), height / (across + 60)), 0.8);
}

/** @param {TreeLink} link The box that holds it, and what its shader needs. */
function placed({ from, to, bent }) {
  const start = (from === null ? CORE : data.tree.nodes[from]) ?? CORE;
  const end = data.tree.nodes[to] ?? CORE;
  const radius = Math.hypot(end.x, end.y);
  const halfChord = Math.hypot(end.x - start.x, end.y - start.y) / 2;
  const bulge = bent ? radius - Math.sqrt(Math.max(radius ** 2 - halfChord ** 2, 0)) : 0;
  const margin = LINK_MARGIN + bulge;
  const left = Math.floor(Math.min(start.x, end.x) - margin);
  const top = Math.floor(Math.min(start.y, end.y) - margin);
  const width = Math.ceil(Math.max(start.x, end.x) + margin) - left;
  const height = Math.ceil(Math.max(start.y, end.y) + margin) - top;
  return {
    ...{ left, top, width, height, area: `${left} ${top} ${width} ${height}` },
    ...{ start: `${start.x} ${start.y}`, end: `${end.x} ${end.y}`, bent: Number(bent) },
  };
}

function showLinks() {
  const links = data.tree.links.map((link, index) => ({
    ...placed(link),
    fed: Number(data.progress.fed[index]),
    charge: data.energy.charges[index],
  }));
  engine.set("links", links);
}

function showNodes() {
  const { lit } = data.energy;
  litAtFirst = litAtFirst.map((was, index) => was && Boolean(lit[index]));
  const nodes = data.tree.nodes.map((node, index) => ({
    ...node,
    standing: data.progress.nodes[index],
    kind: node.group ? `Keystone · ${node.group}` : node.keystone ? "Keystone" : "Node",
    inForce: data.progress.inForce[index],
    resting: isResting(index),
    lit: lit[index],
    fresh: lit[index] && !litAtFirst[index],
    chosen: index === state.chosen,
    western: node.x < 0,
  }));
  const count = nodes.filter(({ standing }) => standing === "unlocked").length;
  const described = nodes[hovered ?? state.chosen];
  engine.set("nodes", nodes);
  engine.set("unlocked", { count, percent: (100 * count) / Math.max(nodes.length, 1) });
  engine.set("described", described);
  const rivals = nodes.filter(({ group }) => group && group === described?.group);
  const named = rivals.map((it) => ({
    ...it,
    words: it.inForce ? "In force" : it.resting ? "Resting" : "Locked",
  }));
  const switching = { label: "Switch to it", tone: "primary" };
  const offer = described && offerOf(described.standing, described.cost);
  engine.set("rivals", named);
  engine.set("groups", bands(described?.group));
  engine.set("offer", described?.resting ? switching : offer);
}

/** @param {number} index It is unlocked, and another of its group is in force. */
function isResting(index) {
  return data.progress.nodes[index] === "unlocked" && !data.progress.inForce[index];
}

/** @param {string | null | undefined} described A band of its ring lies under each group. */
function bands(described) {
  const grouped = data.tree.nodes.filter(({ group }) => group);
  return [...Map.groupBy(grouped, ({ group }) => group)].map(([name, nodes]) => {
    const { x, y } = nodes[0] ?? CORE;
    const radius = Math.hypot(x, y);
    const turns = nodes.map((it) => Math.atan2(x * it.y - y * it.x, x * it.x + y * it.y));
    const from = Math.atan2(y, x) + Math.min(...turns) - BAND_MARGIN / radius;
    const to = Math.atan2(y, x) + Math.max(...turns) + BAND_MARGIN / radius;
    const corners = [0, 0.25, 0.5, 0.75, 1].map((share) => {
      const angle = from + (to - from) * share;
      return `${50 + 100 * Math.cos(angle)}% ${50 + 100 * Math.sin(angle)}%`;
    });
    return { radius, sector: `50% 50%, ${corners.join(", ")}`, described: name === described };
  });
}

/**
 * @param {Standing | undefined} standing
 * @param {number} cost
 * @returns {Offer}
 */
function offerOf(standing, cost) {
  switch (standing) {
    case "open":
      return { label: "Unlock", tone: "primary" };
    case "unlocked":
      return { label: "Refund", tone: "plain" };
    case "dear":
      return { label: `Need ${thousands(cost - data.credits)} more`, tone: "idle" };
    default:
      return { label: "Not yet linked", tone: "idle" };
  }
}

/** @param {number} index */
function choose(index) {
  state.chosen = index;
  sound("focus");
  showNodes();
}

/**
 * Chooses the nearest node within about 50° of a direction. Straying to the side counts for more.
 * @param {number} right
 * @param {number} down
 */
function step(right, down) {
  const from = data.tree.nodes[state.chosen] ?? CORE;
  const costs = data.tree.nodes.map(({ x, y }) => {
    const ahead = (x - from.x) * right + (y - from.y) * down;
    const aside = Math.abs((x - from.x) * down - (y - from.y) * right);
    return ahead > 0.8 * aside ? ahead + 1.5 * aside : Number.POSITIVE_INFINITY;
  });
  const least = Math.min(...costs);
  hovered = undefined;
  if (Number.isFinite(least)) {
    choose(costs.indexOf(least));
  }
  panning.keepInSight(data.tree.nodes[state.chosen] ?? CORE);
}

/** @param {"unlock" | "refund"} change */
function changeChosen(change) {
  const node = data.tree.nodes[state.chosen];
  if (node) {
    engine.call(change === "unlock" && isResting(state.chosen) ? "hold" : change, node.id);
  }
}

function reset() {
  const { canReset, paid } = data.progress;
  const text = `Every node is locked again, and all ${thousands(paid)} credits come back to you.`;
  const go = () => engine.call("resetTree");
  if (canReset) {
    ask({ title: "Reset the tree?", text, yes: "Reset", grave: true }, go);
  } else {
    go();
  }
}

let lastLit = "";
engine.on("energy", ({ lit }) => {
  showLinks();
  if (String(lit) !== lastLit) {
    lastLit = String(lit);
    showNodes();
  }
});
for (const name of ["tree", "progress"]) {
  engine.on(name, showLinks);
  engine.on(name, showNodes);
}

onActions({
  left: () => step(-1, 0),
  right: () => step(1, 0),
  up: () => step(0, -1),
  down: () => step(0, 1),
  confirm: () => changeChosen("unlock"),
  remove: () => changeChosen("refund"),
});
document.addEventListener("pointermove", (event) => {
  const { node, index } = rowOf(event);
  const under = node && (event.movementX || event.movementY) ? index : undefined;
  if (under !== hovered) {
    hovered = under;
    showNodes();
  }
});
element("board").addEventListener("pointerdown", (event) => {
  const { node, index } = rowOf(event);
  if (node && event.button === 0) {
    event.preventDefault();
    node.chosen ? changeChosen("unlock") : choose(index);
  }
});
element("act").addEventListener("click", () => {
  changeChosen(data.progress.inForce[state.chosen] ? "refund" : "unlock");
});
element("reset").addEventListener("click", reset);
