// Ties text, attributes and lists to published data. What data says is never read as markup, or
// as another binding.

import { Element } from "./element.js";
import { expression, interpolation } from "./expression.js";
import { attempt } from "./host.js";
import { List } from "./list.js";
import { Node, Text } from "./node.js";

/** @import { Expression, Scope } from "./expression.js" */
/**
 * Keeps one thing in the DOM up to date. It is told which names have changed, or null for all.
 * @typedef {(changed: string[] | null) => void} Binding
 */
/**
 * Sets up the bindings of a node, or of any copy of it. They read only `names`.
 * @typedef {{names: string[], bind(node: Node, scope: Scope, bindings: Binding[]): void}} Plan
 */

const LOOP = /^\s*([\w$]+)\s+(?:in|of)\s+(.+)$/;

/** @type {Scope} What has been published. */
export const data = Object.create(null);
/** @type {Binding[]} */
const pageBindings = [];

/** @param {Element} root */
export function bind(root) {
  plan(root)?.bind(root, data, pageBindings);
  refresh(null);
}

/** @param {string[] | null} changed */
export function refresh(changed) {
  for (const binding of pageBindings) {
    binding(changed);
  }
}

/**
 * @param {Element | null} element
 * @returns {Scope} The names that bindings see there.
 */
export function scopeOf(element) {
  return element ? (element.scope ?? scopeOf(element.parentElement)) : data;
}

/**
 * @template {Node} T
 * @param {Expression} source
 * @param {(node: T, value: any, last: unknown) => unknown} write
 * @param {string} place
 * @returns {Plan}
 */
function follow({ read, names }, write, place) {
  /** @type {Plan["bind"]} */
  const bind = (node, scope, bindings) => {
    /** @type {unknown} */
    let last = follow;
    const update = () => {
      const value = read(scope);
      if (value !== last) {
        const before = last;
        last = value;
        write(/** @type {T} */ (node), value, before);
      }
    };
    bindings.push((changed) => {
      if (!changed || names.some((name) => changed.includes(name))) {
        attempt(update, place);
      }
    });
  };
  return { names, bind };
}

/**
 * @param {Element} element
 * @returns {Plan[]}
 */
function attributePlans(element) {
  /** @type {Plan[]} */
  const plans = [];
  /**
   * @param {() => Expression} parse
   * @param {(element: Element, value: any, last: unknown) => unknown} write
   */
  const add = (parse, write) => {
    attempt(() => plans.push(follow(parse(), write, element.place)), element.place);
  };
  for (const [name, text] of [...element.attributeMap]) {
    if (name === "data-if") {
      add(
        () => expression(text),
        (it, shown) => it.toggleAttribute("hidden", !shown),
      );
    } else if (name.startsWith("data-class-")) {
      const className = name.slice("data-class-".length);
      add(
        () => expression(text),
        (it, on) => it.classList.toggle(className, Boolean(on)),
      );
    } else if (text.includes("{{") && name === "class") {
      add(() => interpolation(text), swapClasses);
    } else if (text.includes("{{") && !name.startsWith("on")) {
      add(() => interpolation(text, name === "src"), attributeWriter(name));
    } else {
      continue;
    }
    element.removeAttribute(name);
  }
  for (const [property, text] of [...(element.declarations ?? [])]) {
    if (text.includes("{{")) {
      add(
        () => interpolation(text),
        (it, value) => it.setStyle(property, value),
      );
      element.setStyle(property, "");
    }
  }
  return plans;
}

/**
 * Keeps the classes that a script or a `data-class-` has added.
 * @param {Element} element
 * @param {string} classes
 * @param {unknown} last
 */
function swapClasses(element, classes, last) {
  const old = typeof last === "string" ? last.split(/\s+/) : [];
  const added = element.className.split(/\s+/).filter((name) => name && !old.includes(name));
  element.className = [classes, ...added].join(" ").trim().replace(/\s+/g, " ");
}

/**
 * False and nothing take an attribute away, and true leaves it empty, as `disabled` needs.
 * @param {string} name
 * @returns {(element: Element, value: unknown) => void}
 */
function attributeWriter(name) {
  return (element, value) => {
    if (typeof value === "boolean" || value === undefined || value === null) {
      element.toggleAttribute(name, value === true);
    } else {
      element.setAttribute(name, value);
    }
  };
}

/**
 * Reads a node's bindings once, and takes their marks off it.
 * @param {Node} node
 * @returns {Plan | null}
 */
function plan(node) {
  /** @type {Plan[]} */
  const plans = [];
  const place = node.parentElement?.place ?? "";
  if (node instanceof Text && node.data.includes("{{")) {
    /** @type {(text: Text, value: string) => unknown} */
    const write = (text, value) => Object.assign(text, { data: value });
    attempt(() => plans.push(follow(interpolation(node.data), write, place)), place);
  } else if (node instanceof Element && !["script", "style"].includes(node.localName)) {
    plans.push(...attributePlans(node));
    for (const [index, child] of node.childNodes.entries()) {
      const isList = child instanceof Element && child.hasAttribute("data-for");
      const inner = isList ? listPlan(child) : plan(child);
      if (inner) {
        plans.push({
          names: inner.names,
          bind: (parent, scope, bindings) =>
            inner.bind(parent.childList[index] ?? parent, scope, bindings),
        });
      }
    }
  }
  if (plans.length === 0) {
    return null;
  }
  return {
    names: [...new Set(plans.flatMap((each) => each.names))],
    bind(copy, scope, bindings) {
      for (const each of plans) {
        each.bind(copy, scope, bindings);
      }
    },
  };
}

/**
 * The element becomes the pattern of the rows, and an empty node marks their end.
 * @param {Element} pattern
 * @returns {Plan | null}
 */
function listPlan(pattern) {
  /** @type {Plan | null} */
  let made = null;
  pattern.replaceWith(new Node());
  attempt(() => {
    const [, name, source] = LOOP.exec(pattern.getAttribute("data-for") ?? "") ?? [];
    if (name === undefined || source === undefined) {
      throw new SyntaxError("write `data-for` as `ware in wares`");
    }
    const items = expression(source);
    const key = expression(pattern.getAttribute("data-key") ?? "index");
    pattern.removeAttribute("data-for");
    pattern.removeAttribute("data-key");
    const row = plan(pattern);
    made = {
      names: [...items.names, ...(row?.names ?? [])],
      bind(end, scope, bindings) {
        const list = new List(end, scope, { pattern, row, name, items, key });
        bindings.push((changed) => attempt(() => list.refresh(changed), pattern.place));
      },
    };
  }, pattern.place);
  return made;
}
