// The page of the settings where keys and gamepad buttons are rebound.

import { element, focusFollowsPointer, onActions, rowOf } from "./parts/common.js";

/** @typedef {{action: number, slot: number, label: string | null}} Cell */

/** The slots before this one are the keyboard's and the mouse's. */
const FIRST_GAMEPAD_SLOT = 2;

const table = element("table");

/** @returns {Cell | undefined} */
const focusedCell = () => engine.scopeOf(document.activeElement).cell;

function advice() {
  const { listening } = engine.data.rebinding;
  if (!listening) {
    return "Choose a slot, then press its new button. If another action has it, the two swap.";
  }
  return listening.slot < FIRST_GAMEPAD_SLOT
    ? "Press the key or the mouse button that you want. Esc, or waiting, cancels."
    : "Press the gamepad button that you want. Menu, Esc or waiting cancels.";
}

function showHelp() {
  const control = engine.data.controls[focusedCell()?.action ?? 0];
  engine.set("help", { name: control?.name, text: advice() });
}

function show() {
  const { controls, rebinding } = engine.data;
  const rows = controls.map((control, action) => {
    const cells = control.slots.map((label, slot) => {
      const listening = rebinding.listening?.action === action && rebinding.listening.slot === slot;
      return {
        action,
        slot,
        label,
        listening,
        text: listening ? "Press a button" : (label ?? "–"),
      };
    });
    return { ...control, cells };
  });
  engine.set("rows", rows);
  showHelp();
}

/** @param {Cell | undefined} cell */
function clear(cell) {
  if (cell?.label) {
    engine.call("unbind", cell.action, cell.slot);
  }
}

engine.on("controls", show);
engine.on("rebinding", show);
table.addEventListener("focusin", showHelp);
table.addEventListener("click", (event) => {
  const { cell } = rowOf(event);
  if (/** @type {Element} */ (event.target).matches(".erase")) {
    clear(cell);
  } else if (cell) {
    engine.call("rebind", cell.action, cell.slot);
  }
});
onActions({ remove: () => clear(focusedCell()) });
focusFollowsPointer(table);
