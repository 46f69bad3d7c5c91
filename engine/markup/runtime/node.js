// The tree: nodes, text and fragments.

import { EventTarget } from "./events.js";
import { host } from "./host.js";

/** @typedef {import("./element.js").Element} Element */

/**
 * Filled in by `main.js`, since what it holds is built on this file.
 * @type {typeof import("./mirror.js")}
 */
export const mirror = Object.create(null);

export class Node extends EventTarget {
  /** @type {Node | null} */
  parentNode = null;
  /** @type {Node[]} */
  childList = [];
  /** Its number in the engine's tree, or 0 while it is not there. */
  twin = 0;

  get nodeType() {
    return 8;
  }

  /** @returns {EventTarget | null} */
  get eventParent() {
    return this.parentNode;
  }

  get isConnected() {
    return this.getRootNode().nodeType === 9;
  }

  /** @returns {Element | null} */
  get parentElement() {
    return isElement(this.parentNode) ? this.parentNode : null;
  }

  get childNodes() {
    return this.childList.slice();
  }

  /** @returns {Element[]} */
  get children() {
    return this.childList.filter(isElement);
  }

  get childElementCount() {
    return this.children.length;
  }

  get firstChild() {
    return this.childList[0] ?? null;
  }

  /** @returns {Node | null} */
  get lastChild() {
    return this.childList.at(-1) ?? null;
  }

  /** @returns {Element | null} */
  get firstElementChild() {
    return this.childList.find(isElement) ?? null;
  }

  /** @returns {Element | null} */
  get lastElementChild() {
    return this.childList.findLast(isElement) ?? null;
  }

  /** @returns {Node | null} */
  get nextSibling() {
    const siblings = this.parentNode?.childList ?? [];
    return siblings[siblings.lastIndexOf(this) + 1] ?? null;
  }

  /** @returns {Node | null} */
  get previousSibling() {
    const siblings = this.parentNode?.childList ?? [];
    return siblings[siblings.indexOf(this) - 1] ?? null;
  }

  /** @returns {Element | null} */
  get nextElementSibling() {
    const next = this.nextSibling;
    return isElement(next) ? next : (next?.nextElementSibling ?? null);
  }

  /** @returns {Element | null} */
  get previousElementSibling() {
    const previous = this.previousSibling;
    return isElement(previous) ? previous : (previous?.previousElementSibling ?? null);
  }

  /** @returns {string} */
  get textContent() {
    return this.childList.map((child) => child.textContent).join("");
  }

  set textContent(value) {
    const text = String(value ?? "");
    const only = this.childList.length === 1 ? this.childList[0] : null;
    if (only instanceof Text) {
      only.data = text;
    } else {
      this.replaceChildren(...(text ? [text] : []));
    }
  }

  /** @returns {Node} */
  getRootNode() {
    return this.parentNode?.getRootNode() ?? this;
  }

  /**
   * @param {Node | null} other
   * @returns {boolean}
   */
  contains(other) {
    return other ? other === this || this.contains(other.parentNode) : false;
  }

  /**
   * @template {Node} T
   * @param {T} node
   * @param {Node | null} [next]
   */
  insertBefore(node, next) {
    if (node.contains(this) || (next && next.parentNode !== this) || this instanceof Text) {
      throw new TypeError("the node cannot go there");
    }
    if (node instanceof DocumentFragment) {
      for (const child of node.childNodes) {
        this.insertBefore(child, next);
      }
    } else if (node !== next) {
      node.remove();
      const place = next ? this.childList.indexOf(next) : this.childList.length;
      this.childList.splice(place, 0, node);
      node.parentNode = this;
      if (this.twin || this.nodeType === 9) {
        mirror.mount(node);
      }
    }
    return node;
  }

  remove() {
    const parent = this.parentNode;
    if (parent) {
      parent.childList.splice(parent.childList.lastIndexOf(this), 1);
      this.parentNode = null;
      if (this.twin) {
        mirror.unmount(this);
        mirror.noteChange(parent);
      }
    }
  }

  /**
   * @template {Node} T
   * @param {T} node
   */
  appendChild(node) {
    return this.insertBefore(node, null);
  }

  /** @param {Node} child */
  removeChild(child) {
    if (child.parentNode !== this) {
      throw new TypeError("the node is not a child of this one");
    }
    child.remove();
    return child;
  }

  /**
   * @param {Node} node
   * @param {Node} old
   */
  replaceChild(node, old) {
    old.replaceWith(node);
    return old;
  }

  /** @param {(Node | string)[]} nodes */
  append(...nodes) {
    this.insertBefore(gather(nodes), null);
  }

  /** @param {(Node | string)[]} nodes */
  prepend(...nodes) {
    this.insertBefore(gather(nodes), this.firstChild);
  }

  /** @param {(Node | string)[]} nodes */
  before(...nodes) {
    this.parentNode?.insertBefore(gather(nodes), this);
  }

  /** @param {(Node | string)[]} nodes */
  after(...nodes) {
    this.parentNode?.insertBefore(gather(nodes), this.nextSibling);
  }

  /** @param {(Node | string)[]} nodes */
  replaceWith(...nodes) {
    this.before(...nodes);
    this.remove();
  }

  /** @param {(Node | string)[]} nodes */
  replaceChildren(...nodes) {
    while (this.lastChild) {
      this.lastChild.remove();
    }
    this.append(...nodes);
  }

  /** @returns {Node} A copy with no children. */
  copy() {
    return new Node();
  }

  /** @returns {this} */
  cloneNode(deep = false) {
    const copy = this.copy();
    for (const child of deep ? this.childList : []) {
      const twin = child.cloneNode(true);
      twin.parentNode = copy;
      copy.childList.push(twin);
    }
    return /** @type {this} */ (copy);
  }

  /**
   * @param {string} selector
   * @returns {Element[]}
   */
  querySelectorAll(selector) {
    const search = () => host.query(this.twin, String(selector)).map(mirror.elementOf);
    return mirror.withTwin(this, search).filter(isElement);
  }

  /** @param {string} selector */
  querySelector(selector) {
    return this.querySelectorAll(selector)[0] ?? null;
  }

  /** @param {string} id */
  getElementById(id) {
    return this.querySelector(`[id=${JSON.stringify(String(id))}]`);
  }

  /** @param {string} names */
  getElementsByClassName(names) {
    const classes = names.trim().split(/\s+/);
    return this.querySelectorAll(classes.map((it) => `[class~=${JSON.stringify(it)}]`).join(""));
  }

  /** @param {string} tag */
  getElementsByTagName(tag) {
    return this.querySelectorAll(tag);
  }
}

export class Text extends Node {
  #data;

  /** @param {unknown} data */
  constructor(data = "") {
    super();
    this.#data = String(data);
  }

  get nodeType() {
    return 3;
  }

  get data() {
    return this.#data;
  }

  set data(value) {
    const text = String(value ?? "");
    const changes = text !== this.#data;
    this.#data = text;
    if (changes && this.twin) {
      host.setText(this.twin, text);
      mirror.noteChange(this.parentNode);
    }
  }

  get textContent() {
    return this.data;
  }

  set textContent(value) {
    this.data = value;
  }

  copy() {
    return new Text(this.data);
  }
}

export class DocumentFragment extends Node {
  get nodeType() {
    return 11;
  }

  copy() {
    return new DocumentFragment();
  }
}

/**
 * @param {Node | null} node
 * @returns {node is Element}
 */
function isElement(node) {
  return node?.nodeType === 1;
}

/** @param {(Node | string)[]} nodes */
function gather(nodes) {
  const fragment = new DocumentFragment();
  for (const node of nodes) {
    fragment.appendChild(node instanceof Node ? node : new Text(node));
  }
  return fragment;
}
