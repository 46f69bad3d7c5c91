// A page of settings. Every change takes effect, and is saved, as it is made.

import { element, focusFollowsPointer, onActions, rowOf } from "./common.js";

/** @returns {Setting | undefined} */
const focusedOption = () => engine.scopeOf(document.activeElement).option;

/** @param {Setting} option With what its control shows. */
function drawn(option) {
  const { value, least, most, step } = option;
  const length = (most - least) / step + 1;
  const pips = Array.from({ length }, (_, pip) => least + pip * step === value);
  return { ...option, pips, percent: (100 * (value - least)) / (most - least) };
}

/**
 * A choice goes round, and a switch is on to the right.
 * @param {Setting | undefined} option
 * @param {number} way -1 or 1.
 */
function nudge(option, way) {
  if (option && option.kind !== "button") {
    const { id, kind, value, most, step } = option;
    const next = kind === "choice" ? (value + way + most + 1) % (most + 1) : value + way * step;
    engine.call("set", id, Math.max(next, 0));
  }
}

/** @param {Setting | undefined} option */
function press(option) {
  if (option?.kind === "switch" || option?.kind === "button") {
    engine.call("set", option.id, 1 - option.value);
  } else {
    nudge(option, 1);
  }
}

/** @param {HTMLElement} list */
function followMouse(list) {
  /** @type {{option: Setting, track: Element} | undefined} */
  let sliding;
  const slide = (/** @type {PointerEvent} */ { clientX }) => {
    if (sliding) {
      const { id, least, most } = sliding.option;
      const { left, width } = sliding.track.getBoundingClientRect();
      const share = Math.min(Math.max((clientX - left) / width, 0), 1);
      engine.call("set", id, Math.round(least + share * (most - least)));
    }
  };
  list.addEventListener("pointerdown", (event) => {
    const target = /** @type {Element} */ (event.target);
    const track = target.closest(".control")?.querySelector(".track");
    const { option } = rowOf(event);
    if (!track || event.button !== 0) {
      return;
    }
    if (option.kind === "slider") {
      sliding = { option, track };
      slide(event);
    } else if (target.matches(".less")) {
      nudge(option, -1);
    } else {
      press(option);
    }
  });
  document.addEventListener("pointermove", slide);
  document.addEventListener("pointerup", () => {
    sliding = undefined;
  });
  focusFollowsPointer(list);
}

export function operateOptions() {
  const list = element("options");
  engine.set("showsDisplay", engine.data.screen === "settings");
  engine.on("options", (options) => engine.set("rows", options.map(drawn)));
  list.addEventListener("focusin", () => engine.set("chosen", focusedOption()));
  onActions({
    left: () => nudge(focusedOption(), -1),
    right: () => nudge(focusedOption(), 1),
    confirm: () => press(focusedOption()),
  });
  followMouse(list);
}
