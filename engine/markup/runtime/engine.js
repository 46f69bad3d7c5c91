// `engine`: what passes between a page and the program.

import { data, refresh, scopeOf } from "./bindings.js";
import { attempt, host } from "./host.js";

/** @typedef {(value: any) => unknown} Listener */

/** @type {Map<string, Set<Listener>>} */
const listeners = new Map();

export const engine = {
  data,
  /** @type {Record<string, unknown>} */
  state: {},
  scopeOf,

  /**
   * @param {string} name
   * @param {unknown} value
   */
  set(name, value) {
    data[name] = value;
    refresh([name]);
    emit(name, value);
  },

  /**
   * @param {string} name
   * @param {Listener} listener
   */
  on(name, listener) {
    listeners.set(name, (listeners.get(name) ?? new Set()).add(listener));
  },

  /**
   * @param {string} name
   * @param {Listener} listener
   */
  off(name, listener) {
    listeners.get(name)?.delete(listener);
  },

  /**
   * @param {string} name
   * @param {unknown[]} values
   */
  call(name, ...values) {
    host.call(String(name), JSON.stringify(values));
  },
};

/**
 * @param {string} name
 * @param {unknown} value
 */
export function emit(name, value) {
  for (const listener of [...(listeners.get(name) ?? [])]) {
    attempt(() => listener(value));
  }
}
