// One weapon from the side, and the stickers that can go on it.
// A sticker is picked up, moved, turned and resized, and is the career's once it is stuck down.

import { element, onActions, rowOf, sound, thousands } from "./parts/common.js";
import { isInUse } from "./parts/wares.js";

const MOST_ON_A_WEAPON = 4;
const WIDTHS = [50, 70, 90, 120, 150, 190, 240];
const USUAL_WIDTH = 120;
const STEP = 12;
const TURN_DEGREES = 15;

/** @type {{weapon?: string, sticker?: string}} */
const state = engine.state;
/** @type {Spot | null} Where the chosen sticker is, while it is in hand. */
let held = null;
/** @type {{x: number, y: number} | null} From the pointer to the sticker, while it is dragged. */
let grip = null;

const weapons = () => engine.data.wares.filter(({ kind }) => kind === "weapon");
const weapon = () =>
  weapons().find(({ id }) => id === state.weapon) ?? weapons().find(isInUse) ?? weapons()[0];
const chosen = () =>
  engine.data.stickers.find(({ id }) => id === state.sticker) ?? engine.data.stickers[0];
/** @returns {Record<string, Spot>} */
const stuckOn = (id = weapon()?.id ?? "") => engine.data.stuck[id] ?? {};
const stuckSpot = () => stuckOn()[chosen()?.id ?? ""];
const hasRoom = () => Boolean(stuckSpot()) || Object.keys(stuckOn()).length < MOST_ON_A_WEAPON;

/** @param {Ware} ware In the skin that it wears. */
const worn = (ware) =>
  engine.data.wares.find((it) => it.kind === "skin" && it.base === ware.id && isInUse(it)) ?? ware;

/** @param {Ware} ware */
function rack(ware) {
  const count = Object.keys(stuckOn(ware.id)).length;
  const pips = Array.from({ length: MOST_ON_A_WEAPON }, (_, index) => index < count);
  const { id, tint } = worn(ware);
  const words = `${count} of ${MOST_ON_A_WEAPON} stickers`;
  return { ...ware, worn: id, tint, pips, count: words, chosen: ware.id === state.weapon };
}

/** @param {Sticker} sticker */
function card(sticker) {
  const { id, earned, reached, needed } = sticker;
  const progress = earned ? "Earned" : `${thousands(reached)} / ${thousands(needed)}`;
  const percent = earned ? 100 : (100 * reached) / needed;
  return { ...sticker, progress, percent, stuck: id in stuckOn(), chosen: id === state.sticker };
}

function offer() {
  if (!chosen()?.earned) {
    return { label: "Not earned", tone: "idle" };
  }
  const label = held ? "Stick" : stuckSpot() ? "Move" : "Place";
  return hasRoom() ? { label, tone: "primary" } : { label: "No room", tone: "idle" };
}

function showSpot() {
  const spot = held ?? stuckSpot();
  engine.set("held", Boolean(held));
  engine.set("ring", spot && { x: spot.x / 10, y: spot.y / 10, width: spot.width / 10 });
  engine.set("stick", offer());
}

function show() {
  const ware = weapon();
  const sticker = chosen();
  if (!ware) {
    return;
  }
  state.weapon = ware.id;
  state.sticker = sticker?.id;
  engine.set("racks", weapons().map(rack));
  engine.set("weapon", rack(ware));
  engine.set("cards", engine.data.stickers.map(card));
  engine.set("chosen", sticker && card(sticker));
  engine.set("peel", { label: "Peel off", tone: stuckSpot() ? "plain" : "idle" });
  showSpot();
}

/** The picture is the weapon's own box, as large as fits. */
function fit() {
  const { width, height } = element("table").getBoundingClientRect();
  const aspect = engine.data.side?.aspect ?? 1;
  const across = Math.min(width, height * aspect);
  element("side").setAttribute("style", `width: ${across}px; height: ${across / aspect}px`);
}

/** @param {Spot | null} spot */
function hold(spot) {
  const within = (/** @type {number} */ value) => Math.round(Math.min(Math.max(value, 0), 1000));
  held = spot && { ...spot, x: within(spot.x), y: within(spot.y) };
  engine.call("trySticker", state.sticker ?? "", held);
  showSpot();
}

/** @param {{weapon?: string, sticker?: string}} choice */
function choose(choice) {
  const wanted = choice.weapon ?? choice.sticker;
  if (!wanted || wanted === state.weapon || wanted === state.sticker) {
    return;
  }
  hold(null);
  Object.assign(state, choice);
  if (choice.weapon) {
    engine.call("showSide", choice.weapon);
  }
  sound("focus");
  show();
  for (const it of document.querySelectorAll(".chosen")) {
    it.scrollIntoView();
  }
}

/**
 * In thousandths of the weapon's length.
 * @param {{x: number, y: number}} one
 * @param {{x: number, y: number}} other
 */
const distance = (one, other) =>
  Math.hypot(one.x - other.x, (one.y - other.y) / engine.data.side.aspect);

/** @returns {Spot} Where there is most room. */
function freeSpot() {
  const others = Object.values(stuckOn());
  const places = engine.data.side.places.map(([x, y]) => ({ x, y }));
  const isFree = (/** @type {{x: number, y: number}} */ place) =>
    others.every((other) => distance(place, other) > (other.width + USUAL_WIDTH) / 2);
  const { x, y } = places.find(isFree) ?? places[0] ?? { x: 500, y: 500 };
  return { x, y, degrees: 0, width: USUAL_WIDTH };
}

function pickUpOrStick() {
  if (held) {
    engine.call("stick", state.sticker, held);
    held = null;
    showSpot();
  } else if (chosen()?.earned && hasRoom()) {
    sound("open");
    hold(stuckSpot() ?? freeSpot());
  } else {
    sound("deny");
  }
}

function peel() {
  hold(null);
  if (stuckSpot()) {
    engine.call("peel", state.sticker);
  }
}

/**
 * @param {number} right
 * @param {number} down
 */
function step(right, down) {
  if (held) {
    const { aspect } = engine.data.side;
    hold({ ...held, x: held.x + right * STEP, y: held.y + down * STEP * aspect });
    return;
  }
  const list = down ? weapons() : engine.data.stickers;
  const index = list.findIndex(({ id }) => id === (down ? state.weapon : state.sticker));
  const id = list[index + right + down]?.id;
  choose(down ? { weapon: id } : { sticker: id });
}

/** @param {(spot: Spot) => Spot | null} change Gives false, and so passes, with none in hand. */
const changeHeld = (change) => (held ? hold(change(held)) : false);

/** @param {number} steps */
const turn = (steps) =>
  changeHeld((spot) => ({ ...spot, degrees: (spot.degrees + 360 + steps * TURN_DEGREES) % 360 }));

/** @param {number} width */
const wider = (width) => WIDTHS.find((it) => it > width);

/** @param {{clientX: number, clientY: number}} event */
function underPointer({ clientX, clientY }) {
  const { left, top, width, height } = element("side").getBoundingClientRect();
  return { x: (1000 * (clientX - left)) / width, y: (1000 * (clientY - top)) / height };
}

/** A press takes the sticker that is under it, or else puts the chosen one there. */
element("side").addEventListener("pointerdown", (event) => {
  const at = underPointer(event);
  const isUnder = (/** @type {Spot} */ spot) => distance(at, spot) < spot.width / 2;
  if (!held) {
    choose({ sticker: Object.entries(stuckOn()).findLast(([, spot]) => isUnder(spot))?.[0] });
    pickUpOrStick();
  }
  if (held) {
    grip = isUnder(held) ? { x: held.x - at.x, y: held.y - at.y } : { x: 0, y: 0 };
    hold({ ...held, x: at.x + grip.x, y: at.y + grip.y });
  }
});
document.addEventListener("pointermove", (event) => {
  if (held && grip) {
    const at = underPointer(event);
    hold({ ...held, x: at.x + grip.x, y: at.y + grip.y });
  }
});
document.addEventListener("pointerup", () => {
  if (held && grip) {
    pickUpOrStick();
  }
  grip = null;
});
element("stage").addEventListener("wheel", ({ deltaY }) => {
  const spot = held ?? stuckSpot();
  const width = spot && (deltaY < 0 ? wider(spot.width) : WIDTHS.findLast((it) => it < spot.width));
  if (spot && width && held) {
    hold({ ...spot, width });
  } else if (width) {
    engine.call("stick", state.sticker, { ...spot, width });
  }
});

onActions({
  up: () => step(0, -1),
  down: () => step(0, 1),
  left: () => step(-1, 0),
  right: () => step(1, 0),
  previous: () => turn(-1),
  next: () => turn(1),
  alternate: () =>
    changeHeld((spot) => ({ ...spot, width: wider(spot.width) ?? Math.min(...WIDTHS) })),
  back: () => changeHeld(() => null),
});
element("weapons").addEventListener("pointerdown", (it) => choose({ weapon: rowOf(it).rack?.id }));
element("album").addEventListener("pointerdown", (it) =>
  choose({ sticker: rowOf(it).sticker?.id }),
);
element("stick").addEventListener("click", pickUpOrStick);
element("peel").addEventListener("click", peel);
window.addEventListener("resize", fit);

engine.on("side", fit);
engine.on("stuck", show);
engine.on("stickers", show);
engine.on("holdings", () => {
  show();
  if (state.weapon) {
    engine.call("showSide", state.weapon);
  }
});
