// Which element has the focus, and the dialog that holds it in.

import { document } from "./document.js";
import { Event, fire } from "./events.js";
import { host } from "./host.js";

/** @import { Element } from "./element.js" */

export const FOCUSABLE = ":is(button, input, textarea, a[href], [tabindex]):not([disabled])";

/** @type {Element | null} */
let current = null;
/** @type {{dialog: Element, opener: Element | null}[]} From the back. */
let dialogs = [];

export function focused() {
  return current?.twin ? current : null;
}

export function modal() {
  return dialogs.findLast(({ dialog }) => dialog.twin && dialog.open)?.dialog ?? null;
}

/** @param {Element} element */
export function isShown(element) {
  const { width, height } = element.getBoundingClientRect();
  return width > 0 && height > 0;
}

/** What keys can reach, in the order of the page. */
export function reachable() {
  const candidates = (modal() ?? document).querySelectorAll(FOCUSABLE);
  return candidates.filter((it) => it.getAttribute("tabindex") !== "-1" && isShown(it));
}

/**
 * @param {Element | null} element
 * @param {boolean} scrolls Whether it is brought into sight.
 */
export function focus(element, scrolls) {
  const old = focused();
  if (element && modal()?.contains(element) === false) {
    return;
  }
  current = element;
  host.focus(element?.twin ?? 0);
  if (element && scrolls) {
    reveal(element);
  }
  if (old === element) {
    return;
  }
  if (old) {
    old.dispatchEvent(new Event("blur", { relatedTarget: element }));
    fire(old, "focusout", { relatedTarget: element });
  }
  if (element) {
    element.dispatchEvent(new Event("focus", { relatedTarget: old }));
    fire(element, "focusin", { relatedTarget: old });
  }
}

/** @param {Element | import("./node.js").Node} within */
export function autofocus(within) {
  within.querySelectorAll("[autofocus]").find(isShown)?.focus();
}

/**
 * @param {Element} element
 * @returns {Element[]} The boxes around it that scroll, outward.
 */
export function scrollersAround(element) {
  const parent = element.parentElement;
  if (!parent) {
    return [];
  }
  const scrolls = /auto|scroll/.test(host.computedStyle(parent.twin, "overflow-y"));
  return scrolls ? [parent, ...scrollersAround(parent)] : scrollersAround(parent);
}

/** @param {Element} element Scrolls as little as brings it, and a little more, into sight. */
export function reveal(element) {
  const MARGIN = 6;
  /** @type {(before: number, after: number) => number} */
  const shift = (before, after) => Math.min(before - MARGIN, Math.max(after + MARGIN, 0));
  for (const scroller of element.twin ? scrollersAround(element) : []) {
    const inner = element.getBoundingClientRect();
    const outer = scroller.getBoundingClientRect();
    scroller.scrollTo({
      left: scroller.scrollLeft + shift(inner.left - outer.left, inner.right - outer.right),
      top: scroller.scrollTop + shift(inner.top - outer.top, inner.bottom - outer.bottom),
    });
  }
}

/** @param {Element} dialog */
export function openDialog(dialog) {
  if (modal() !== dialog) {
    dialogs = [...dialogs.filter((it) => it.dialog !== dialog), { dialog, opener: focused() }];
    dialog.open = true;
    autofocus(dialog);
    if (!dialog.contains(focused())) {
      focus(reachable()[0] ?? null, true);
    }
  }
}

/** @param {Element} dialog */
export function closeDialog(dialog) {
  if (dialog.open) {
    const opener = dialogs.find((it) => it.dialog === dialog)?.opener;
    dialogs = dialogs.filter((it) => it.dialog !== dialog);
    dialog.open = false;
    focus(opener?.twin ? opener : null, false);
    dialog.dispatchEvent(new Event("close"));
  }
}
