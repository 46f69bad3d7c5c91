// An element's `classList`, `style` and `dataset`: other ways to its attributes.

/** @typedef {import("./element.js").Element} Element */

/** @param {string} name `backgroundColor` gives `background-color`. */
export const hyphenated = (name) => name.replace(/[A-Z]/g, (big) => `-${big.toLowerCase()}`);

export class ClassList {
  #element;

  /** @param {Element} element */
  constructor(element) {
    this.#element = element;
  }

  get #names() {
    return this.#element.className.split(/\s+/).filter(Boolean);
  }

  get length() {
    return this.#names.length;
  }

  [Symbol.iterator]() {
    return this.#names.values();
  }

  /** @param {string} name */
  contains(name) {
    return this.#names.includes(name);
  }

  /** @param {string[]} names */
  add(...names) {
    this.#element.className = [...new Set([...this.#names, ...names])].join(" ");
  }

  /** @param {string[]} names */
  remove(...names) {
    this.#element.className = this.#names.filter((name) => !names.includes(name)).join(" ");
  }

  /**
   * @param {string} name
   * @param {boolean} [on]
   */
  toggle(name, on = !this.contains(name)) {
    if (on) {
      this.add(name);
    } else {
      this.remove(name);
    }
    return Boolean(on);
  }

  /**
   * @param {string} old
   * @param {string} name
   */
  replace(old, name) {
    const had = this.contains(old);
    if (had) {
      this.remove(old);
      this.add(name);
    }
    return had;
  }
}

/**
 * @param {string} css
 * @returns {[string, string][]} Each property and its value.
 */
export function splitDeclarations(css) {
  // A semicolon between quotes or brackets ends nothing.
  const declarations = css.match(/(?:"[^"]*"|'[^']*'|\([^)]*\)|[^;])+/g) ?? [];
  return declarations
    .filter((declaration) => declaration.includes(":"))
    .map((declaration) => {
      const colon = declaration.indexOf(":");
      const value = declaration.slice(colon + 1).replace(/!important\s*$/, "");
      return [declaration.slice(0, colon).trim(), value.trim()];
    });
}

/**
 * Makes `style.fontSize` the same as `style.getPropertyValue("font-size")`.
 * @param {(name: string) => string} read
 * @param {(name: string, value: unknown) => void} write
 */
export function styleObject(read, write) {
  const methods = {
    getPropertyValue: read,
    setProperty: write,
    removeProperty: (/** @type {string} */ name) => write(name, ""),
  };
  return new Proxy(methods, {
    get: (_, key) => Reflect.get(methods, key) ?? read(hyphenated(String(key))),
    set: (_, key, value) => {
      write(hyphenated(String(key)), value);
      return true;
    },
  });
}

/** @param {Element} element */
export function datasetOf(element) {
  const attribute = (/** @type {string | symbol} */ key) => `data-${hyphenated(String(key))}`;
  return new Proxy(Object.create(null), {
    has: (_, key) => element.hasAttribute(attribute(key)),
    ownKeys: () =>
      [...element.attributeMap.keys()]
        .filter((name) => name.startsWith("data-"))
        .map((name) => name.slice(5).replace(/-[a-z]/g, (pair) => pair.slice(1).toUpperCase())),
    getOwnPropertyDescriptor: (_, key) => {
      const value = element.getAttribute(attribute(key));
      return value === null ? undefined : { value, enumerable: true, configurable: true };
    },
    get: (_, key) => element.getAttribute(attribute(key)) ?? undefined,
    set: (_, key, value) => {
      element.setAttribute(attribute(key), value);
      return true;
    },
    deleteProperty: (_, key) => {
      element.removeAttribute(attribute(key));
      return true;
    },
  });
}
