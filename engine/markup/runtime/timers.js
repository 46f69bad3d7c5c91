// Timers, on the page's own clock, which stands still when the program's does.

import { attempt } from "./host.js";

/** @typedef {(...values: any[]) => unknown} Callback */

/** @type {Map<number, {due: number, every: number | null, run: () => unknown}>} */
const timers = new Map();
let lastNumber = 0;
let now = 0;

/**
 * @param {() => unknown} run
 * @param {unknown} delay
 * @param {boolean} repeats
 */
function start(run, delay, repeats) {
  // Above zero, so that a timer that starts another waits for time to pass.
  const wait = Math.max(Number(delay) || 0, 0.001);
  lastNumber += 1;
  timers.set(lastNumber, { due: now + wait, every: repeats ? wait : null, run });
  return lastNumber;
}

/** @param {number} number */
function cancel(number) {
  timers.delete(number);
}

/** @param {number} milliseconds Since the page opened. */
export function tick(milliseconds) {
  now = milliseconds;
  const due = [...timers].filter(([, timer]) => timer.due <= now);
  for (const [number, timer] of due.sort((a, b) => a[1].due - b[1].due)) {
    if (!timers.has(number)) {
      continue;
    }
    if (timer.every === null) {
      timers.delete(number);
    } else {
      timer.due = Math.max(timer.due + timer.every, now + 0.001);
    }
    attempt(timer.run);
  }
}

export const globals = {
  /** @type {(callback: Callback, delay?: number, ...values: unknown[]) => number} */
  setTimeout: (callback, delay, ...values) => start(() => callback(...values), delay, false),
  /** @type {(callback: Callback, delay?: number, ...values: unknown[]) => number} */
  setInterval: (callback, delay, ...values) => start(() => callback(...values), delay, true),
  /** @param {Callback} callback */
  requestAnimationFrame: (callback) => start(() => callback(now), 0, false),
  clearTimeout: cancel,
  clearInterval: cancel,
  cancelAnimationFrame: cancel,
  performance: { now: () => now },
};
