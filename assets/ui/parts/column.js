// The buttons that the title and the pause menu share.

import { element, focusFollowsPointer } from "./common.js";
import { ask } from "./dialog.js";

function abandon() {
  const title = "Abandon the run in progress?";
  const text =
    "It ends here and its items are lost. You are paid the credits that it has earned so far.";
  ask({ title, text, yes: "Abandon", grave: true }, () => engine.call("abandon"));
}

function quit() {
  const { unsaved } = engine.data;
  if (unsaved) {
    const text = `${unsaved}. The game tries again for as long as it runs.`;
    const question = { title: "Quit without saving?", text, yes: "Quit", grave: true };
    ask(question, () => engine.call("quit"));
  } else {
    engine.call("quit");
  }
}

export function operateColumn() {
  element("abandon").addEventListener("click", abandon);
  element("quit").addEventListener("click", quit);
  focusFollowsPointer(element("choices"));
}
