// Asks before something is paid for or lost.

import { element, focusFollowsPointer, sound } from "./common.js";

const dialog = /** @type {HTMLDialogElement} */ (element("dialog"));
let onYes = () => {};

/**
 * For what cannot be undone, `grave` makes a second press of the same button say no.
 * @param {{title: string, text: string, yes: string, grave?: boolean}} question
 * @param {() => void} agreed
 */
export function ask(question, agreed) {
  onYes = agreed;
  engine.set("question", question);
  element("yes").toggleAttribute("autofocus", !question.grave);
  element("no").toggleAttribute("autofocus", Boolean(question.grave));
  dialog.showModal();
  sound("open");
}

element("yes").addEventListener("click", () => {
  dialog.close();
  onYes();
});
element("no").addEventListener("click", () => {
  dialog.close();
  sound("back");
});
focusFollowsPointer(dialog);
