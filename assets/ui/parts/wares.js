// What the shop and the locker say of a ware, and how one is bought and turned.

import { element, rowOf, thousands } from "./common.js";
import { ask } from "./dialog.js";

/** @typedef {{label: string, tone: "primary" | "plain" | "idle"}} Offer */

let owned = new Set(engine.data.holdings.owned);
let inUse = new Set(engine.data.holdings.inUse);

engine.on("holdings", (holdings) => {
  owned = new Set(holdings.owned);
  inUse = new Set(holdings.inUse);
});

/** @param {Ware} ware */
export const isOwned = (ware) => owned.has(ware.id);

/** @param {Ware} ware */
export const isInUse = (ware) => inUse.has(ware.id);

/** @param {Ware} ware The credits that the player lacks for it. */
export const shortfall = (ware) =>
  isOwned(ware) ? 0 : Math.max(ware.price - engine.data.credits, 0);

/** @param {string} name Large capitals suit only a few plain words. Any other is shown as written. */
export const isVerbatim = (name) => !/^[\p{L}\p{N} .'-]{0,16}$/u.test(name);

/** @param {Ware} ware With what a card shows of its price. */
export function priced(ware) {
  const priceText = isOwned(ware) ? "" : thousands(ware.price);
  return { ...ware, priceText, dear: shortfall(ware) > 0 };
}

/**
 * A list does not read a frozen item again, so each card is kept until what it shows may change.
 * @param {(ware: Ware) => object} make
 * @returns {(ware: Ware, chosen: boolean) => object}
 */
export function keptCards(make) {
  /** @type {Map<Ware, object>} */
  const kept = new Map();
  for (const name of ["wares", "holdings", "credits"]) {
    engine.on(name, () => kept.clear());
  }
  return (ware, chosen) => {
    const card = kept.get(ware) ?? Object.freeze(make(ware));
    kept.set(ware, card);
    return chosen ? { ...card, chosen } : card;
  };
}

/** @param {Ware} ware What owning it means. */
export function promise({ kind, category }) {
  return {
    skin: `Every ${category} that you carry wears this skin.`,
    weapon: `Begin each run with this as your ${category.toLowerCase()}.`,
    chip: "Begin each run with this chip slotted.",
  }[kind];
}

/**
 * @param {Ware} ware
 * @param {string} use What the button says of one that is owned.
 * @param {string} used And of one that is in use.
 * @returns {Offer}
 */
export function offerOf(ware, use, used) {
  if (isOwned(ware)) {
    return isInUse(ware) ? { label: used, tone: "idle" } : { label: use, tone: "primary" };
  }
  return shortfall(ware)
    ? { label: `Need ${thousands(shortfall(ware))} more`, tone: "idle" }
    : { label: `Buy for ${thousands(ware.price)}`, tone: "primary" };
}

/** @param {Ware} ware Asks first, if it would be paid for. */
export function use(ware) {
  const go = () => engine.call("use", ware.id);
  if (isOwned(ware) || shortfall(ware)) {
    go();
    return;
  }
  const left = thousands(engine.data.credits - ware.price);
  const cost = `It costs ${thousands(ware.price)} credits, which leaves you ${left}.`;
  ask({ title: `Buy ${ware.name}?`, text: `${promise(ware)} ${cost}`, yes: "Buy" }, go);
}

/**
 * A card acts when it is confirmed, or clicked while it is chosen already.
 * @param {HTMLElement} cards
 * @param {string} name What a card's row calls its ware.
 * @param {() => void} act
 */
export function onSecondClick(cards, name, act) {
  let wasChosen = false;
  const note = (/** @type {Event} */ event) => {
    wasChosen = Boolean(rowOf(event)[name]?.chosen);
  };
  cards.addEventListener("pointerdown", note, { capture: true });
  cards.addEventListener("click", (event) => {
    if (name in rowOf(event) && (wasChosen || event.detail === 0)) {
      act();
    }
  });
}

/** A drag on the stage turns the ware, and the wheel zooms. */
export function operateStage() {
  const stage = element("stage");
  let held = false;
  stage.addEventListener("pointerdown", ({ button }) => {
    if (button === 0) {
      held = true;
      engine.call("turn", 0, 0);
    }
  });
  document.addEventListener("pointermove", ({ movementX, movementY }) => {
    if (held) {
      engine.call("turn", movementX, movementY);
    }
  });
  document.addEventListener("pointerup", () => {
    if (held) {
      held = false;
      engine.call("letGo");
    }
  });
  stage.addEventListener("wheel", ({ deltaY }) => engine.call("zoom", 0.85 ** (deltaY / 100)));
}
