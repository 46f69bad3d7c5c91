// What every screen does: counts credits, sounds the focus, and finds its elements.

const COUNTING_MILLISECONDS = 400;

/** @param {number} number With commas between the thousands. */
export const thousands = (number) => String(number).replace(/\B(?=(\d{3})+$)/g, ",");

/** @param {string | null} clause As the game words a reason. */
const sentence = (clause) => clause && `${clause.charAt(0).toUpperCase()}${clause.slice(1)}.`;

/** @param {string} name One of the interface's, in audio/sounds.toml. */
export const sound = (name) => engine.call("sound", name);

/**
 * @param {string} id
 * @returns {HTMLElement}
 */
export function element(id) {
  const found = document.getElementById(id);
  if (!found) {
    throw new Error(`the page has no #${id}`);
  }
  return found;
}

/**
 * @param {Event} event
 * @returns {Record<string, any>} The names of the row that it happened in.
 */
export const rowOf = (event) => engine.scopeOf(/** @type {Element} */ (event.target));

/**
 * @param {Record<string, () => unknown>} handlers By action. One that gives false does not take it.
 * @param {EventTarget} target
 */
export function onActions(handlers, target = document) {
  target.addEventListener("action", (event) => {
    const handler = handlers[/** @type {ActionEvent} */ (event).action];
    if (handler && !event.defaultPrevented && handler() !== false) {
      event.preventDefault();
    }
  });
}

/**
 * The mouse then moves the same choice that the keys do.
 * @param {HTMLElement} within
 */
export function focusFollowsPointer(within) {
  within.addEventListener("pointermove", ({ target, movementX, movementY, buttons }) => {
    const found = /** @type {Element} */ (target).closest("button, [tabindex]");
    if (found instanceof HTMLElement && (movementX || movementY) && !buttons) {
      found.focus({ preventScroll: true });
    }
  });
}

let counting = 0;

/** @param {number} credits The balance counts its way there. */
function countTo(credits) {
  const from = engine.data.balance ?? credits;
  const began = performance.now();
  const step = () => {
    const share = Math.min((performance.now() - began) / COUNTING_MILLISECONDS, 1);
    engine.set("balance", Math.round(from + (credits - from) * share));
    counting = share < 1 && from !== credits ? requestAnimationFrame(step) : 0;
  };
  cancelAnimationFrame(counting);
  step();
}

/** @param {Server | null} server */
function connection(server) {
  if (!server) {
    return "";
  }
  const waiting = server.unconfirmed ? ` · ${server.unconfirmed} to send` : "";
  return {
    connecting: "Connecting",
    connected: server.fetching ? "Fetching new skins" : waiting ? "Sending" : "Online",
    offline: `Offline${waiting}`,
    "signed-out": "No account",
  }[server.connection];
}

engine.set("thousands", thousands);
engine.set("sentence", sentence);
engine.set("connection", connection);
engine.on("credits", countTo);
document.addEventListener("focusin", ({ target, relatedTarget }) => {
  const inDialog = (/** @type {unknown} */ it) => it instanceof Element && it.closest("dialog");
  if (relatedTarget && inDialog(target) === inDialog(relatedTarget)) {
    sound("focus");
  }
});
