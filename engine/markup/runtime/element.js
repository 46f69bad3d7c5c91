// Elements: their attributes, their boxes, and what some tags can do.

import { ClassList, datasetOf, splitDeclarations, styleObject } from "./attributes.js";
import { scopeOf } from "./bindings.js";
import { fire } from "./events.js";
import { closeDialog, focus, focused, openDialog, reveal } from "./focus.js";
import { attempt, host } from "./host.js";
import { DocumentFragment, mirror, Node } from "./node.js";
import { markupOf, parseFragment } from "./parsing.js";

/** @typedef {import("./events.js").Event} Event */

/** Attributes that are also properties: as text, and as whether they are there. */
const TEXTS = ["alt", "className", "href", "id", "name", "rel", "src", "title", "type", "value"];
const FLAGS = ["hidden", "disabled", "open"];
/** In the order of `host.extents`. */
const EXTENTS = ["offset", "client", "scroll"].flatMap((it) => [`${it}Width`, `${it}Height`]);

export class Element extends Node {
  /** @type {Map<string, string>} All but `style`. */
  attributeMap = new Map();
  /** @type {Map<string, string> | undefined} The inline style. */
  declarations;
  /** @type {DocumentFragment | undefined} A template's children. */
  content;
  /** @type {object | undefined} For a row of a list, the names that it sees. */
  scope;
  /** Where it was written. */
  file = "";
  line = 0;

  /** @param {string} tag */
  constructor(tag) {
    super();
    this.localName = String(tag).toLowerCase();
    this.content = this.localName === "template" ? new DocumentFragment() : undefined;
  }

  get nodeType() {
    return 1;
  }

  get tagName() {
    return this.localName.toUpperCase();
  }

  /** Where it was written, as a frame of a stack trace. */
  get place() {
    return this.file ? `at ${this.file}:${this.line}` : "";
  }

  /** Its text, on the lines where it was written. */
  get sourceText() {
    return "\n".repeat(Math.max(this.line - 1, 0)) + this.textContent;
  }

  copy() {
    const copy = new Element(this.localName);
    copy.attributeMap = new Map(this.attributeMap);
    copy.declarations = this.declarations && new Map(this.declarations);
    copy.content = this.content?.cloneNode(true);
    copy.file = this.file;
    copy.line = this.line;
    return copy;
  }

  /** @param {string} name */
  getAttribute(name) {
    if (name === "style" && this.declarations) {
      return [...this.declarations].map(([property, value]) => `${property}: ${value};`).join(" ");
    }
    return this.attributeMap.get(name.toLowerCase()) ?? null;
  }

  /** @param {string} name */
  hasAttribute(name) {
    return this.getAttribute(name) !== null;
  }

  /**
   * @param {string} name
   * @param {unknown} value
   */
  setAttribute(name, value) {
    this.#change(name.toLowerCase(), String(value));
  }

  /** @param {string} name */
  removeAttribute(name) {
    this.#change(name.toLowerCase(), null);
  }

  /**
   * @param {string} name
   * @param {boolean} [on]
   */
  toggleAttribute(name, on = !this.hasAttribute(name)) {
    this.#change(name.toLowerCase(), on ? (this.getAttribute(name) ?? "") : null);
    return on;
  }

  /**
   * @param {string} name
   * @param {string | null} value
   */
  #change(name, value) {
    if (name === "style") {
      const unset = [...(this.declarations?.keys() ?? [])].map((property) => [property, ""]);
      for (const [property = "", text] of [...unset, ...splitDeclarations(value ?? "")]) {
        this.setStyle(property, text);
      }
      return;
    }
    if (value === (this.attributeMap.get(name) ?? null)) {
      return;
    }
    if (value === null) {
      this.attributeMap.delete(name);
    } else {
      this.attributeMap.set(name, value);
    }
    if (this.twin && name === "src") {
      mirror.unmount(this);
      mirror.mount(this);
    } else if (this.twin) {
      host.setAttribute(this.twin, name, value);
      mirror.noteChange(this);
    }
  }

  /**
   * @param {string} property
   * @param {unknown} value
   */
  setStyle(property, value) {
    const text = String(value ?? "");
    if (property === "css-text") {
      this.setAttribute("style", text);
    } else if (text !== (this.declarations?.get(property) ?? "")) {
      this.declarations ??= new Map();
      this.declarations.delete(property);
      if (text) {
        this.declarations.set(property, text);
      }
      if (this.twin) {
        host.setStyle(this.twin, property, text);
      }
    }
  }

  get style() {
    const read = (/** @type {string} */ name) =>
      (name === "css-text" ? this.getAttribute("style") : this.declarations?.get(name)) ?? "";
    return styleObject(read, (name, value) => this.setStyle(name, value));
  }

  set style(css) {
    this.setAttribute("style", css);
  }

  get classList() {
    return new ClassList(this);
  }

  get dataset() {
    return datasetOf(this);
  }

  get tabIndex() {
    return Number(this.getAttribute("tabindex") ?? (this.matches("button, input, a") ? 0 : -1));
  }

  set tabIndex(index) {
    this.setAttribute("tabindex", index);
  }

  get innerText() {
    return this.textContent;
  }

  set innerText(text) {
    this.textContent = text;
  }

  /** @returns {string} */
  get innerHTML() {
    return (this.content ?? this).childList.map(markupOf).join("");
  }

  set innerHTML(markup) {
    (this.content ?? this).replaceChildren(parseFragment(markup));
  }

  /**
   * @param {"beforebegin" | "afterbegin" | "beforeend" | "afterend"} where
   * @param {string} markup
   */
  insertAdjacentHTML(where, markup) {
    const { before, prepend, append, after } = this;
    const ways = { beforebegin: before, afterbegin: prepend, beforeend: append, afterend: after };
    ways[where].call(this, parseFragment(markup));
  }

  /**
   * @param {string} selector
   * @returns {boolean}
   */
  matches(selector) {
    return mirror.withTwin(this, () => host.matches(this.twin, String(selector)));
  }

  /**
   * @param {string} selector
   * @returns {Element | null}
   */
  closest(selector) {
    return this.matches(selector) ? this : (this.parentElement?.closest(selector) ?? null);
  }

  getBoundingClientRect() {
    const [x, y, width, height] = this.twin ? host.rectangle(this.twin) : [0, 0, 0, 0];
    return { x, y, width, height, left: x, top: y, right: x + width, bottom: y + height };
  }

  /** @param {number} index */
  extent(index) {
    return this.twin ? (host.extents(this.twin)[index] ?? 0) : 0;
  }

  get scrollLeft() {
    return this.extent(6);
  }

  set scrollLeft(left) {
    this.scrollTo({ left });
  }

  get scrollTop() {
    return this.extent(7);
  }

  set scrollTop(top) {
    this.scrollTo({ top });
  }

  /**
   * @param {number | {left?: number, top?: number}} to
   * @param {number} [y]
   */
  scrollTo(to, y) {
    const place = typeof to === "object" ? to : { left: to, top: y };
    const { left = this.scrollLeft, top = this.scrollTop } = place;
    if (this.twin) {
      host.scrollTo(this.twin, Number(left), Number(top));
    }
  }

  scrollIntoView() {
    reveal(this);
  }

  /** @param {{preventScroll?: boolean}} [options] */
  focus(options) {
    if (this.twin) {
      focus(this, !options?.preventScroll);
    }
  }

  blur() {
    if (focused() === this) {
      focus(null, false);
    }
  }

  click() {
    if (!this.closest("[disabled]")) {
      fire(this, "click", { button: 0, detail: 0 });
    }
  }

  showModal() {
    openDialog(this);
  }

  close() {
    closeDialog(this);
  }

  /** @param {Event} event A handler that is written in the page sees its row's names. */
  runHandler(event) {
    const code = this.attributeMap.get(`on${event.type}`);
    if (code === undefined) {
      super.runHandler(event);
      return;
    }
    const run = () => new Function("event", `with (arguments[1]) { ${code}\n}`);
    attempt(() => run().call(this, event, scopeOf(this)), this.place);
  }
}

/**
 * @param {string} name
 * @param {ThisType<Element> & PropertyDescriptor} accessors
 */
const define = (name, accessors) => Object.defineProperty(Element.prototype, name, accessors);

for (const property of TEXTS) {
  const name = property === "className" ? "class" : property;
  define(property, {
    get() {
      return this.attributeMap.get(name) ?? "";
    },
    set(value) {
      this.setAttribute(name, value);
    },
  });
}
for (const name of FLAGS) {
  define(name, {
    get() {
      return this.attributeMap.has(name);
    },
    set(on) {
      this.toggleAttribute(name, Boolean(on));
    },
  });
}
for (const [index, name] of EXTENTS.entries()) {
  define(name, {
    get() {
      return this.extent(index);
    },
  });
}
