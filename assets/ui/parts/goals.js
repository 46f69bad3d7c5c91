// A list whose focus chooses what the panel beside it is about.

import { element, focusFollowsPointer, onActions, rowOf } from "./common.js";

const SCROLL_PIXELS = 120;

/** @param {HTMLElement} list */
export function focusChosen(list) {
  /** @type {HTMLElement | null} */ (list.querySelector(".chosen"))?.focus();
}

/**
 * @param {HTMLElement} list
 * @param {(row: Record<string, any>) => void} choose Given the names of the focused row.
 * @param {boolean} followsPointer
 */
export function operateList(list, choose, followsPointer) {
  const more = element("more");
  list.addEventListener("focusin", (event) => {
    more.scrollTop = 0;
    choose(rowOf(event));
  });
  if (followsPointer) {
    focusFollowsPointer(list);
  }
  window.addEventListener("load", () => focusChosen(list));
  onActions({
    // A page at a time, and from the end back to the top.
    remove() {
      const from = more.scrollTop;
      more.scrollTop += SCROLL_PIXELS;
      more.scrollTop = more.scrollTop === from ? 0 : more.scrollTop;
    },
  });
}

/**
 * @param {number} count
 * @param {number} all
 */
export const tally = (count, all) => ({ count, all, percent: (100 * count) / Math.max(all, 1) });
