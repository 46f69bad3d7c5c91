// The mouse's events. Each is sent under both its names, `pointerdown` and `mousedown` alike.

import { document } from "./document.js";
import { fire } from "./events.js";
import { FOCUSABLE, focus, focused, modal } from "./focus.js";
import { elementOf } from "./mirror.js";

/** @import { Element } from "./element.js" */

/** @type {Element | null} */
let hovered = null;
/** @type {Element | null} What the left button went down on. */
let pressed = null;
let buttons = 0;
/** @type {{x: number, y: number} | null} */
let last = null;

/**
 * @param {import("./types.d.ts").PointerMessage} message
 * @returns {boolean} Whether the page took it.
 */
export function hearPointer({ name, target: twin, x, y, button, wheel: [deltaX, deltaY] }) {
  const under = elementOf(twin) ?? document.documentElement;
  const target = modal()?.contains(under) === false ? modal() : under;
  // `buttons` has the right button's bit before the middle one's.
  const bit = [1, 4, 2, 8, 16][button] ?? 0;
  buttons = name === "down" ? buttons | bit : name === "up" ? buttons & ~bit : buttons;
  const from = last ?? { x, y };
  const place = { clientX: x, clientY: y, movementX: x - from.x, movementY: y - from.y };
  const details = { ...place, button, buttons };
  last = name === "leave" ? null : { x, y };
  crossOver(name === "leave" ? null : target, details);
  if (!target || name === "leave") {
    return false;
  }
  if (name === "wheel") {
    return fire(target, "wheel", { ...details, deltaX, deltaY }, modal()) || modal() !== null;
  }
  const taken = fireBoth(target, name, details);
  if (name === "down" && button === 0) {
    pressed = target;
    if (!taken) {
      focusByClick(target);
    }
  } else if (name === "up" && button === 0) {
    const clicked = around(pressed).find((element) => element.contains(target));
    pressed = null;
    if (clicked && !clicked.closest("[disabled]")) {
      fire(clicked, "click", { ...details, detail: 1 });
    }
  }
  return taken;
}

/**
 * A click on nothing leaves the focus where it is, for a gamepad to go on from, but ends typing.
 * @param {Element} target
 */
function focusByClick(target) {
  const focusable = target.twin ? target.closest(FOCUSABLE) : null;
  if (focusable ?? focused()?.matches("input, textarea")) {
    focus(focusable, false);
  }
}

/**
 * @param {Element} target
 * @param {string} name
 * @param {object} details
 */
function fireBoth(target, name, details) {
  const taken = fire(target, `pointer${name}`, details);
  return fire(target, `mouse${name}`, details) || taken;
}

/**
 * @param {Element | null} element
 * @returns {Element[]} It and those around it, outward.
 */
function around(element) {
  return element ? [element, ...around(element.parentElement)] : [];
}

/**
 * @param {Element | null} target
 * @param {object} details
 */
function crossOver(target, details) {
  const old = hovered;
  if (old === target) {
    return;
  }
  hovered = target;
  const alone = { ...details, bubbles: false };
  if (old) {
    fireBoth(old, "out", { ...details, relatedTarget: target });
  }
  for (const left of around(old).filter((element) => !element.contains(target))) {
    fireBoth(left, "leave", alone);
  }
  if (target) {
    fireBoth(target, "over", { ...details, relatedTarget: old });
  }
  const entered = around(target).filter((element) => !element.contains(old));
  for (const element of entered.reverse()) {
    fireBoth(element, "enter", alone);
  }
}
