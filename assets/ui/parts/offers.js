// A stall's offers, side by side. Left and right choose one; up and down scroll its card.

import { element, onActions, sound, thousands } from "./common.js";
import { ask } from "./dialog.js";

const SCROLL_PIXELS = 90;

const row = element("offers");
let chosen = 0;

function show() {
  const { offers, scrap, maxHp } = engine.data.stall;
  chosen = Math.max(Math.min(chosen, offers.length - 1), 0);
  const cards = offers.map(({ card, ...price }, index) => {
    const dear = price.scrap > scrap;
    return {
      ...card,
      ...price,
      dear,
      chosen: index === chosen,
      ready: index === chosen && !dear,
      shortfall: dear ? `Need ${thousands(price.scrap - scrap)} more` : "Price",
      kept: (100 * price.maxHpAfter) / Math.max(maxHp, 1),
    };
  });
  engine.set("offers", cards);
}

/** @param {number | undefined} index */
function choose(index) {
  if (index !== undefined && index !== chosen && engine.data.stall.offers[index]) {
    chosen = index;
    sound("focus");
    show();
  }
}

/** @param {number} cards */
function step(cards) {
  choose(chosen + cards);
  row.querySelector(".chosen")?.scrollIntoView();
}

/** @param {number} direction */
function scroll(direction) {
  const body = row.querySelector(".chosen .item-body");
  if (body) {
    body.scrollTop += direction * SCROLL_PIXELS;
  }
}

/** @param {"take" | "takeAndEquip"} call Asks first, if it costs maximum HP. */
function take(call) {
  const { offers, maxHp } = engine.data.stall;
  const offer = offers[chosen];
  if (!offer) {
    return;
  }
  const go = () => engine.call(call, offer.card.id);
  if (offer.maxHpPercent) {
    const fall = `Your maximum HP falls from ${maxHp} to ${offer.maxHpAfter}.`;
    const text = `${fall} It stays ${offer.maxHpPercent}% lower for the rest of the run.`;
    ask({ title: `Pay for ${offer.card.name}?`, text, yes: "Pay", grave: true }, go);
  } else {
    go();
  }
}

/** @param {{title: string, terms: string, take: string}} words */
export function operateOffers(words) {
  engine.set("words", words);
  engine.on("stall", show);
  onActions({
    left: () => step(-1),
    right: () => step(1),
    up: () => scroll(-1),
    down: () => scroll(1),
    confirm: () => take("takeAndEquip"),
    alternate: () => take("take"),
  });
  /** @param {Event} event */
  const cardAt = (event) => {
    const card = /** @type {Element} */ (event.target).closest(".offer");
    return card ? engine.scopeOf(card).index : undefined;
  };
  row.addEventListener("pointermove", (event) => {
    choose(event.movementX || event.movementY ? cardAt(event) : undefined);
  });
  row.addEventListener("click", (event) => {
    const button = /** @type {Element} */ (event.target).closest("button");
    choose(cardAt(event));
    if (button) {
      take(button.matches(".equip") ? "takeAndEquip" : "take");
    }
  });
}
