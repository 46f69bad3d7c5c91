// What is carried at the left, its card in the middle, and what the bench can do at the right.

import { element, focusFollowsPointer, onActions, rowOf, thousands } from "./parts/common.js";

const SCROLL_PIXELS = 90;

const pieces = element("pieces");
const jobs = element("jobs");
/** @type {{chosen?: number}} */
const state = engine.state;
/** @type {Map<number, CardLine[]>} What each item's last reroll took from it. */
const former = new Map();
/** @type {{id: number, lines: CardLine[]} | undefined} Until it is done. */
let rerolling;

/** It opens on the worn item that has the most to work on. */
function chosen() {
  const all = engine.data.stall.pieces;
  const worn = all.filter(({ card }) => card.worn);
  const [richest] = worn.sort((first, second) => second.locks.length - first.locks.length);
  return all.find(({ card }) => card.id === state.chosen) ?? richest;
}

/**
 * @param {Quote | undefined} quote
 * @param {{name: string, about: string, glyph: string, call: [string, ...number[]]}} work
 */
function job(quote, work) {
  const scrap = quote?.scrap ?? 0;
  const dear = scrap > engine.data.stall.scrap;
  const about = quote?.refusal ?? work.about;
  return { ...work, about, scrap, price: thousands(scrap), dear, idle: dear || !!quote?.refusal };
}

/** @param {Piece} piece Such as "Damage 12 → 15". */
function upgradeInWords({ card, upgraded }) {
  const changes = upgraded.properties.flatMap(({ label, value }, index) => {
    const now = card.properties[index]?.value;
    return now === value ? [] : [`${label} ${now} → ${value}`];
  });
  return [`Level ${card.level} → ${upgraded.level}`, ...changes].join(" · ");
}

/** @param {Piece} piece */
function jobsFor(piece) {
  const { id, lines } = piece.card;
  const locks = lines.flatMap(({ name, affix, stays }) => {
    if (affix === null) {
      return [];
    }
    const quote = stays ? { scrap: null, refusal: "No reroll changes it" } : piece.locks[affix];
    const about = "Keeps it through every reroll";
    const label = stays ? `${name} stays` : `Lock ${name}`;
    return [job(quote, { name: label, about, glyph: "lock", call: ["lock", id, affix] })];
  });
  const reroll = { name: "Reroll", about: "Replaces every affix that is not locked" };
  const upgrade = { name: "Upgrade", about: upgradeInWords(piece) };
  return [
    job(piece.reroll, { ...reroll, glyph: "reroll", call: ["reroll", id] }),
    job(piece.upgrade, { ...upgrade, glyph: "up", call: ["upgrade", id] }),
    ...locks,
  ];
}

function show() {
  const piece = chosen();
  const listed = engine.data.stall.pieces.map(({ card }) => ({
    ...card,
    where: card.worn ? `${card.place}, worn` : `${card.place}, in the bag`,
    chosen: card === piece?.card,
  }));
  const lost = (piece && former.get(piece.card.id)) ?? [];
  const lines = piece?.card.lines.map((it) => ({ ...it, fresh: lost.length > 0 && !it.stays }));
  engine.set("pieces", listed);
  engine.set("card", piece && { ...piece.card, lines });
  engine.set("former", lost);
  engine.set("jobs", piece ? jobsFor(piece) : []);
}

/**
 * @param {HTMLElement} column
 * @param {string} selector
 */
function focusIn(column, selector) {
  /** @type {HTMLElement | null} */ (column.querySelector(selector))?.focus();
}

/** @param {number} rows The focus keeps to its column. */
function step(rows) {
  const column = jobs.contains(document.activeElement) ? jobs : pieces;
  const buttons = /** @type {HTMLElement[]} */ ([...column.querySelectorAll("button")]);
  const here = column.querySelector(column === jobs ? ":focus" : ".chosen");
  buttons[buttons.indexOf(/** @type {HTMLElement} */ (here)) + rows]?.focus();
}

/** @param {number} direction */
function scroll(direction) {
  for (const body of document.querySelectorAll(".item-body")) {
    body.scrollTop += direction * SCROLL_PIXELS;
  }
}

engine.set("words", { title: "Bench", terms: "Each piece of work raises its prices." });
engine.on("stall", () => {
  if (rerolling) {
    former.set(rerolling.id, rerolling.lines);
  }
  rerolling = undefined;
  show();
});
window.addEventListener("load", () => focusIn(pieces, ".chosen"));

pieces.addEventListener("focusin", (event) => {
  state.chosen = rowOf(event).piece?.id ?? state.chosen;
  show();
});
jobs.addEventListener("click", (event) => {
  const { call, idle } = rowOf(event).job ?? {};
  const card = chosen()?.card;
  if (call && card) {
    const [name, ...values] = call;
    const lines = card.lines.filter(({ stays }) => !stays);
    rerolling = name === "reroll" && !idle ? { id: card.id, lines } : undefined;
    engine.call(name, ...values);
  }
});
onActions({ confirm: () => focusIn(jobs, "button") }, pieces);
onActions({
  up: () => step(-1),
  down: () => step(1),
  left: () => focusIn(pieces, ".chosen"),
  right: () => jobs.contains(document.activeElement) || focusIn(jobs, "button"),
  previous: () => scroll(-1),
  next: () => scroll(1),
});
focusFollowsPointer(jobs);
