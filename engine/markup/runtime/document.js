// The document, and the window above it.

import { Element } from "./element.js";
import { EventTarget } from "./events.js";
import { focused } from "./focus.js";
import { host } from "./host.js";
import { DocumentFragment, mirror, Node, Text } from "./node.js";

/** Holds the listeners of the global object, which cannot be made an `EventTarget` itself. */
export const windowEvents = new (class extends EventTarget {
  /** @param {import("./events.js").Event} event */
  runHandler(event) {
    super.runHandler.call(/** @type {never} */ (globalThis), event);
  }
})();

class Document extends Node {
  /** The page's, in the packs. */
  path = "";
  readyState = "loading";

  get nodeType() {
    return 9;
  }

  get eventParent() {
    return windowEvents;
  }

  get documentElement() {
    return this.firstElementChild;
  }

  get head() {
    return this.querySelector("head");
  }

  get body() {
    return this.documentElement?.children.find((it) => it.localName === "body") ?? null;
  }

  get activeElement() {
    return focused() ?? this.body;
  }

  /** @param {string} tag */
  createElement(tag) {
    return new Element(tag);
  }

  /** @param {string} text */
  createTextNode(text) {
    return new Text(text);
  }

  createDocumentFragment() {
    return new DocumentFragment();
  }

  /**
   * @param {number} x
   * @param {number} y
   */
  elementFromPoint(x, y) {
    return mirror.elementOf(host.elementAt(Number(x), Number(y)));
  }
}

export const document = new Document();
