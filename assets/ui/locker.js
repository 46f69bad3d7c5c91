// One weapon, large and live, with its skins in a row beneath.

import { element, onActions, rowOf, sound, thousands } from "./parts/common.js";
import { LongGrid } from "./parts/grid.js";
import {
  isInUse,
  isOwned,
  isVerbatim,
  keptCards,
  offerOf,
  onSecondClick,
  operateStage,
  priced,
  shortfall,
  use,
} from "./parts/wares.js";

/** @import { Offer } from "./parts/wares.js" */
/** @typedef {[Ware, ...Ware[]]} Rack A weapon, which stands for its standard finish, and its skins. */

const REVEAL_MILLISECONDS = 3200;
const MOST_PIPS = 6;

/** @type {{chosen?: string}} */
const state = engine.state;
/** @type {Rack[]} */
let racks = [];
let revealTimer = 0;

/** @param {Rack} rack */
const worn = (rack) => rack.slice(1).find(isInUse) ?? rack[0];

/** It opens on the gun that runs begin with. */
function choice() {
  const carried = racks.find(([weapon]) => isInUse(weapon)) ?? racks[0];
  const rack = racks.find((it) => it.some(({ id }) => id === state.chosen)) ?? carried;
  return rack && { rack, ware: rack.find(({ id }) => id === state.chosen) ?? worn(rack) };
}

/**
 * @param {Ware} weapon
 * @returns {Offer}
 */
function carrying(weapon) {
  if (isInUse(weapon)) {
    return { label: "Runs start with it", tone: "idle" };
  }
  const price = isOwned(weapon) ? "" : ` · ${thousands(weapon.price)}`;
  return { label: `Start with it${price}`, tone: shortfall(weapon) ? "idle" : "plain" };
}

/**
 * @param {Rack} rack
 * @param {Ware} ware
 * @returns {Offer}
 */
function equipping(rack, ware) {
  if (ware === worn(rack)) {
    return { label: "Equipped", tone: "idle" };
  }
  return ware === rack[0] ? { label: "Equip", tone: "primary" } : offerOf(ware, "Equip", "");
}

/** @param {Ware} ware */
const rackOf = (ware) => racks.find(([weapon]) => weapon.base === ware.base) ?? [ware];

const skinCard = keptCards((ware) =>
  ware.kind === "weapon"
    ? { ...ware, finish: "Standard", worn: ware === worn(rackOf(ware)) }
    : { ...priced(ware), finish: ware.name, worn: isInUse(ware) },
);

const weaponCard = keptCards((weapon) => {
  const rack = rackOf(weapon);
  const pips = rack.slice(1, 1 + MOST_PIPS).map(isOwned);
  return { ...weapon, inUse: isInUse(weapon), worn: worn(rack).id, pips };
});

/** @type {LongGrid<Ware>} */
const strip = new LongGrid({
  scroller: element("skins"),
  room: element("rail"),
  grid: element("finishes"),
  cardOf: (ware) => skinCard(ware, ware.id === state.chosen),
  show: (cards) => engine.set("skins", cards),
});

function show() {
  const { rack, ware } = choice() ?? {};
  if (!rack || !ware) {
    return;
  }
  state.chosen = ware.id;
  const weapons = racks.map((it) => weaponCard(it[0], it === rack));
  engine.set("racks", weapons);
  engine.set("weapon", rack[0]);
  engine.set("chosen", { ...skinCard(ware, true), verbatim: isVerbatim(ware.name) });
  engine.set("carry", carrying(rack[0]));
  engine.set("equip", equipping(rack, ware));
  engine.call("show", ware.id);
  strip.fill(rack);
}

/** @param {string | undefined} id */
function choose(id) {
  if (id === undefined || id === state.chosen) {
    return;
  }
  state.chosen = id;
  setRevealing(false);
  sound("focus");
  show();
  bringIntoSight();
}

function bringIntoSight() {
  const { ware } = choice() ?? {};
  document.querySelector("#weapons .chosen")?.scrollIntoView();
  if (ware) {
    strip.scrollTo(ware);
  }
}

/**
 * @param {number} weapons
 * @param {number} skins
 */
function step(weapons, skins) {
  const { rack, ware } = choice() ?? {};
  if (rack && ware) {
    const other = racks[racks.indexOf(rack) + weapons];
    choose(weapons ? other && worn(other).id : rack[rack.indexOf(ware) + skins]?.id);
  }
}

function equip() {
  const { rack, ware } = choice() ?? {};
  if (rack && ware === rack[0] && ware !== worn(rack)) {
    engine.call("putAway", worn(rack).id);
  } else if (ware && ware !== rack?.[0]) {
    use(ware);
  }
}

/** @param {boolean} revealing */
function setRevealing(revealing) {
  clearTimeout(revealTimer);
  engine.set("revealing", revealing);
  engine.set("wareShader", revealing && "shaders/reveal.wgsl");
  if (revealing) {
    revealTimer = setTimeout(() => setRevealing(false), REVEAL_MILLISECONDS);
  }
}

engine.on("wares", (wares) => {
  const byWeapon = Map.groupBy(wares, (ware) => ware.base);
  racks = /** @type {Rack[]} */ ([...byWeapon.values()].filter(([it]) => it?.kind === "weapon"));
  show();
  bringIntoSight();
});
engine.on("holdings", show);
engine.on("reveal", (id) => {
  choose(id);
  setRevealing(true);
});

onActions({
  up: () => step(-1, 0),
  down: () => step(1, 0),
  left: () => step(0, -1),
  right: () => step(0, 1),
});
element("weapons").addEventListener("pointerdown", (event) => {
  const { rack } = rowOf(event);
  choose(rack?.chosen ? undefined : rack?.worn);
});
element("skins").addEventListener("pointerdown", (event) => choose(rowOf(event).skin?.id));
onSecondClick(element("skins"), "skin", equip);
element("equip").addEventListener("click", equip);
element("carry").addEventListener("click", () => use(engine.data.weapon));
operateStage();
