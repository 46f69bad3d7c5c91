// The way to the engine, which is taken off the global object before any page's script runs.

/** @type {import("./types.d.ts").Host} */
export const host = Reflect.get(globalThis, "host");

/**
 * Runs a page's code. What it throws is reported, and the page goes on.
 * @param {() => unknown} work
 * @param {string} [place] A stack frame to blame, if the error names none of the page's files.
 */
export function attempt(work, place = "") {
  try {
    work();
  } catch (error) {
    if (error instanceof Error && error.name === "InternalError") {
      throw error;
    }
    const stack = error instanceof Error ? (error.stack ?? "") : "";
    // Code that was written in an attribute has no file of its own.
    host.report(String(error), `${stack.replace(/^.*<input>.*$/m, place)}\n${place}`);
  }
}
