// Joining a server, and looking after the account there.

import { element, onActions } from "./parts/common.js";
import { ask } from "./parts/dialog.js";

const JOINING = {
  name: "A server's career",
  about:
    "A server keeps a career of its own for you, with a daily run and the skins that it " +
    "publishes. Until you join one, the game never uses the network.",
};
/** @type {Record<string, {name: string, about: string}>} By what has the focus. */
const TOPICS = {
  address: {
    name: "Address",
    about: "Whoever runs the server will tell you it, such as example.org or 192.168.1.5:4747.",
  },
  name: { name: "Your name", about: "Other players see it on the daily leaderboard." },
  code: {
    name: "Move code",
    about:
      "Only if you have an account on another computer: choose Move to another computer there, " +
      "and type its code here.",
  },
  "move-away": {
    name: "Move to another computer",
    about: "Gives a code to type there. An account is on one computer at a time.",
  },
  leave: {
    name: "Leave the server",
    about: "Goes back to your local career. The account stays, for when you join again.",
  },
};

/** @param {string} id */
const field = (id) => /** @type {HTMLInputElement} */ (element(id));
const typed = (/** @type {string} */ id) => field(id).value;

function join() {
  if (!typed("address")) {
    field("address").focus();
  }
  engine.call("join", typed("address"), typed("name"), typed("code"));
}

function signIn() {
  const go = () => engine.call("signIn", typed("name"));
  if (engine.data.server?.connection === "signed-out") {
    const text = "It starts with nothing. To go on with the account you had, use a move code.";
    ask({ title: "Open a new account?", text, yes: "Open", grave: true }, go);
  } else {
    go();
  }
}

function moveHere() {
  const go = () => engine.call("moveHere", typed("code"));
  if (engine.data.career.runs && engine.data.server?.connection !== "signed-out") {
    const text = "The account that is on this computer now will no longer be played here.";
    ask({ title: "Bring that account here?", text, yes: "Bring it", grave: true }, go);
  } else {
    go();
  }
}

/** @type {string | null | undefined} */
let shownName;
engine.on("server", (server) => {
  engine.set("naming", server?.connection === "signed-out" ? "New account" : "Rename");
  if (server?.name !== shownName) {
    shownName = server?.name;
    field("name").value = shownName ?? "";
  }
});
engine.set("topic", JOINING);
document.addEventListener("focusin", ({ target }) => {
  const focused = /** @type {Element} */ (target);
  const subject = focused.closest(".option")?.querySelector("input") ?? focused;
  engine.set("topic", TOPICS[subject.id] ?? JOINING);
});

element("join").addEventListener("click", join);
element("sign-in").addEventListener("click", signIn);
element("move-here").addEventListener("click", moveHere);
element("move-away").addEventListener("click", () => engine.call("moveAway"));
element("leave").addEventListener("click", () => engine.call("leave"));
onActions({ confirm: () => field("name").focus() }, field("address"));
onActions({ confirm: () => (engine.data.server ? signIn() : join()) }, field("name"));
onActions({ confirm: () => (engine.data.server ? moveHere() : join()) }, field("code"));
