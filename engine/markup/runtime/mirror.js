// Keeps the engine's tree the same as the connected part of the DOM. A node that is taken out is
// freed there at once, and here by the garbage collector.

import { document } from "./document.js";
import { Element } from "./element.js";
import { attempt, host } from "./host.js";
import { Text } from "./node.js";

/** @typedef {import("./node.js").Node} Node */

/** @type {Map<number, Node>} */
const mirrored = new Map();
let sheetsChanged = false;

/** @param {number} twin */
export function elementOf(twin) {
  const node = mirrored.get(twin);
  return node instanceof Element ? node : null;
}

/** @param {Node} node It has just been put under a parent that has a twin, or the document. */
export function mount(node) {
  let next = node.nextSibling;
  while (next && !next.twin) {
    next = next.nextSibling;
  }
  create(node, node.parentNode?.twin ?? 0, next?.twin ?? 0);
  noteChange(node.parentNode);
}

/** @param {Node} node */
export function unmount(node) {
  if (node.twin) {
    host.remove(node.twin);
    forget(node);
  }
}

/** @param {Node | null} node Its text, its attributes or its children have changed. */
export function noteChange(node) {
  sheetsChanged ||= node instanceof Element && isSheet(node);
  if (sheetsChanged) {
    sheetsChanged = false;
    sendSheets();
  }
}

/**
 * Selectors are matched by the engine, so a node that is not connected is lent to it for a moment.
 * @template T
 * @param {Node} node
 * @param {() => T} search
 */
export function withTwin(node, search) {
  const root = node.getRootNode();
  if (root === document) {
    return search();
  }
  const changed = sheetsChanged;
  if (root instanceof Element) {
    create(root, host.scratch(), 0);
  } else {
    adopt(root, host.createElement(host.scratch(), 0, "div", []));
  }
  try {
    return search();
  } finally {
    unmount(root);
    sheetsChanged = changed;
  }
}

/**
 * @param {Node} node
 * @param {number} parent
 * @param {number} before
 */
function create(node, parent, before) {
  if (node instanceof Text) {
    adopt(node, host.createText(parent, before, node.data));
  } else if (node instanceof Element) {
    const attributes = [...node.attributeMap].flat();
    adopt(node, host.createElement(parent, before, node.localName, attributes));
    for (const [name, value] of node.declarations ?? []) {
      host.setStyle(node.twin, name, value);
    }
    sheetsChanged ||= isSheet(node);
  }
}

/**
 * @param {Node} node
 * @param {number} twin
 */
function adopt(node, twin) {
  node.twin = twin;
  mirrored.set(twin, node);
  for (const child of node.childList) {
    create(child, twin, 0);
  }
}

/** @param {Node} node */
function forget(node) {
  sheetsChanged ||= node instanceof Element && isSheet(node);
  mirrored.delete(node.twin);
  node.twin = 0;
  node.childList.forEach(forget);
}

/** @param {Element} element */
function isSheet(element) {
  return element.localName === "style" || element.localName === "link";
}

/** The engine knows `<link>` and `<style>` only as `<meta>`. */
function sendSheets() {
  /** @type {({path: string} | {text: string})[]} */
  const sheets = [];
  for (const element of document.querySelectorAll("meta").filter(isSheet)) {
    if (element.localName === "style") {
      sheets.push({ text: element.sourceText });
    } else if (element.href && element.getAttribute("rel") === "stylesheet") {
      const link = () => sheets.push({ path: host.resolve(document.path, element.href) });
      attempt(link, element.place);
    }
  }
  host.setSheets(JSON.stringify(sheets));
}
