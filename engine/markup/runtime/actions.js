// Keys and actions, and what they do when the page does not take them.

import { document } from "./document.js";
import { fire } from "./events.js";
import { focused, isShown, modal, reachable, scrollersAround } from "./focus.js";

/** @import { Element } from "./element.js" */
/** @typedef {ReturnType<Element["getBoundingClientRect"]>} Box */

/** @type {Record<string, [number, number]>} */
const DIRECTIONS = { left: [-1, 0], right: [1, 0], up: [0, -1], down: [0, 1] };
/** Leaning and rounded boxes overlap their neighbours by a little. */
const OVERLAP = 6;

/** Where keys go. Behind a dialog, nothing hears them. */
const listener = () => focused() ?? modal() ?? document.body ?? document;

/**
 * @param {import("./types.d.ts").KeyMessage} message
 * @returns {boolean} Whether the page took it.
 */
export function hearKey({ name, code, repeat, modifiers }) {
  const plain = code.replace(/^(Key|Digit|Numpad)(?=.$|Enter)/, "").replace(/^Space$/, " ");
  const key = plain.length === 1 && !modifiers.shiftKey ? plain.toLowerCase() : plain;
  if (fire(listener(), name, { code, key, repeat, ...modifiers }, modal())) {
    return true;
  }
  const isTab = name === "keydown" && code === "Tab";
  if (isTab) {
    const all = reachable();
    const index = all.indexOf(/** @type {Element} */ (focused()));
    all.at(modifiers.shiftKey ? Math.max(index, 0) - 1 : (index + 1) % all.length)?.focus();
  }
  return isTab;
}

/**
 * @param {string} action
 * @param {boolean} repeat
 * @returns {boolean} Whether anything came of it.
 */
export function act(action, repeat) {
  const dialog = modal();
  if (fire(listener(), "action", { action, repeat }, dialog)) {
    return true;
  }
  const marked = (dialog ?? document).querySelectorAll(`[data-action~=${JSON.stringify(action)}]`);
  const chosen = marked.find(isShown) ?? (action === "confirm" ? focused() : null);
  const direction = Object.hasOwn(DIRECTIONS, action) ? DIRECTIONS[action] : undefined;
  if (chosen) {
    chosen.click();
  } else if (direction) {
    neighbour(direction)?.focus();
  } else if (dialog && action === "back" && !fire(dialog, "cancel", {}, dialog)) {
    dialog.close();
  }
  return Boolean(chosen ?? direction ?? dialog);
}

/**
 * It looks in the focus's own scrolling box first, where rows that are out of sight count too.
 * @param {[number, number]} direction
 */
function neighbour(direction) {
  const from = focused();
  const all = reachable();
  if (!from || !isShown(from)) {
    return all.find((element) => isInSight(element, null));
  }
  const ring = from.closest("[data-wrap]");
  for (const group of [...(ring ? [ring] : []), ...scrollersAround(from), document]) {
    const others = all.filter((it) => it !== from && group.contains(it) && isInSight(it, from));
    const ahead = ranked(from, others, direction)[0];
    const [x, y] = direction;
    const behind = group === ring ? ranked(from, others, [-x, -y]).at(-1) : undefined;
    if (ahead ?? behind) {
      return ahead ?? behind;
    }
  }
  return undefined;
}

/**
 * @param {Element} element
 * @param {Element | null} from The boxes that scroll this too hide nothing.
 */
function isInSight(element, from) {
  const [x, y] = centre(element.getBoundingClientRect());
  return scrollersAround(element).every((scroller) => {
    const { left, right, top, bottom } = scroller.getBoundingClientRect();
    return scroller.contains(from) || (x >= left && x <= right && y >= top && y <= bottom);
  });
}

/**
 * @param {Box} box
 * @returns {[number, number]}
 */
function centre(box) {
  return [box.x + box.width / 2, box.y + box.height / 2];
}

/**
 * Those that lie wholly in `direction`, nearest first. Straying to the side counts threefold, and
 * going left or right keeps to the row if it can.
 * @param {Element} from
 * @param {Element[]} others
 * @param {[number, number]} direction
 */
function ranked(from, others, [x, y]) {
  const here = from.getBoundingClientRect();
  const [hereX, hereY] = centre(here);
  const costs = others.map((element) => {
    const there = element.getBoundingClientRect();
    const [thereX, thereY] = centre(there);
    const across = thereX - hereX;
    const down = thereY - hereY;
    const gapX = Math.abs(across) - (here.width + there.width) / 2;
    const gapY = Math.abs(down) - (here.height + there.height) / 2;
    const ahead = x ? gapX : gapY;
    const aside = Math.max(x ? gapY : gapX, 0);
    const offTheRow = x && aside > 0 ? 1e4 : 0;
    const liesAhead = across * x + down * y > 0 && ahead > -OVERLAP;
    const cost = ahead + 3 * aside + offTheRow + Math.hypot(across, down) / 100;
    return { element, liesAhead, cost };
  });
  const ahead = costs.filter(({ liesAhead }) => liesAhead);
  return ahead.sort((a, b) => a.cost - b.cost).map(({ element }) => element);
}
