// What a page keeps when its files are saved.

import { document } from "./document.js";
import { engine } from "./engine.js";
import { focused } from "./focus.js";

/** @import { Kept } from "./types.d.ts" */

/** @returns {Kept} */
export function keep() {
  /** @type {Kept["elements"]} */
  const elements = {};
  for (const element of document.querySelectorAll("[id]")) {
    const { id, scrollLeft, scrollTop, value } = element;
    elements[id] = { left: scrollLeft, top: scrollTop, value };
  }
  return { state: engine.state, focus: focused()?.id ?? "", elements };
}

/** @param {Kept} kept */
export function restore({ elements, focus }) {
  for (const [id, { left, top, value }] of Object.entries(elements)) {
    const element = document.getElementById(id);
    if (element?.matches("input, textarea")) {
      element.value = value;
    }
    element?.scrollTo({ left, top });
  }
  if (focus) {
    document.getElementById(focus)?.focus({ preventScroll: true });
  }
}
