// Events, their listeners, and their way down and up the tree.

import { attempt } from "./host.js";

/** @typedef {((event: Event) => void) | {handleEvent(event: Event): void}} Callback */
/** @typedef {boolean | {capture?: boolean, once?: boolean}} Options */
/** @typedef {{type: string, callback: Callback, capture: boolean, once: boolean}} Listener */

export class Event {
  bubbles = false;
  cancelable = false;
  defaultPrevented = false;
  cancelBubble = false;
  cancelRest = false;
  /** @type {EventTarget | null} */
  target = null;
  /** @type {EventTarget | null} */
  currentTarget = null;

  /**
   * @param {string} type
   * @param {object} [details] Each becomes a property.
   */
  constructor(type, details) {
    Object.assign(this, details);
    this.type = type;
  }

  preventDefault() {
    this.defaultPrevented ||= this.cancelable;
  }

  stopPropagation() {
    this.cancelBubble = true;
  }

  stopImmediatePropagation() {
    this.cancelBubble = true;
    this.cancelRest = true;
  }
}

/** @param {Options} [options] */
const captures = (options) => Boolean(typeof options === "object" ? options?.capture : options);

export class EventTarget {
  /** @type {Listener[] | undefined} */
  #listeners;

  /** @returns {EventTarget | null} The next on an event's way up. */
  get eventParent() {
    return null;
  }

  /**
   * @param {string} type
   * @param {Callback} callback
   * @param {Options} [options]
   */
  addEventListener(type, callback, options) {
    this.removeEventListener(type, callback, options);
    const once = typeof options === "object" && Boolean(options?.once);
    this.#listeners ??= [];
    this.#listeners.push({ type, callback, capture: captures(options), once });
  }

  /**
   * @param {string} type
   * @param {Callback} callback
   * @param {Options} [options]
   */
  removeEventListener(type, callback, options) {
    const capture = captures(options);
    this.#listeners = this.#listeners?.filter(
      (it) => it.type !== type || it.callback !== callback || it.capture !== capture,
    );
  }

  /**
   * @param {Event} event
   * @param {EventTarget | null} [last] It goes no further up than this.
   * @returns {boolean} False if a listener prevented its default.
   */
  dispatchEvent(event, last) {
    const path = [];
    /** @type {EventTarget | null} */
    let step = this;
    while (step) {
      path.push(step);
      step = step === last ? null : step.eventParent;
    }
    event.target = this;
    for (const target of path.toReversed()) {
      target.#hear(event, true);
    }
    for (const target of event.bubbles ? path : [this]) {
      target.#hear(event, false);
    }
    return !event.defaultPrevented;
  }

  /** @param {Event} event Runs a handler that is set as `onclick` is. */
  runHandler(event) {
    const handler = Reflect.get(this, `on${event.type}`);
    if (typeof handler === "function") {
      attempt(() => handler.call(this, event));
    }
  }

  /**
   * @param {Event} event
   * @param {boolean} capturing
   */
  #hear(event, capturing) {
    if (event.cancelBubble) {
      return;
    }
    event.currentTarget = this;
    if (!capturing) {
      this.runHandler(event);
    }
    for (const { type, callback, capture, once } of this.#listeners?.slice() ?? []) {
      if (type !== event.type || capture !== capturing || event.cancelRest) {
        continue;
      }
      if (once) {
        this.removeEventListener(type, callback, capture);
      }
      attempt(() =>
        typeof callback === "function" ? callback.call(this, event) : callback.handleEvent(event),
      );
    }
  }
}

/**
 * Sends an event that bubbles and can be prevented.
 * @param {EventTarget} target
 * @param {string} type
 * @param {object} [details]
 * @param {EventTarget | null} [last]
 * @returns {boolean} True if it was prevented.
 */
export function fire(target, type, details, last) {
  const event = new Event(type, { bubbles: true, cancelable: true, ...details });
  return !target.dispatchEvent(event, last);
}
