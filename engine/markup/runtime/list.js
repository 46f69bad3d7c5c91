// The rows of a `data-for`.

/** @import { Binding, Plan } from "./bindings.js" */
/** @import { Element } from "./element.js" */
/** @import { Expression, Scope } from "./expression.js" */
/** @import { Node } from "./node.js" */
/** @typedef {{element: Element, scope: Scope, bindings: Binding[]}} Row */

/**
 * A row stays the same element for as long as its key is in the list.
 * One whose item is the same frozen object as before is not read again.
 */
export class List {
  /** @type {Map<unknown, Row>} */
  #rows = new Map();
  #end;
  #scope;
  #source;

  /**
   * @param {Node} end
   * @param {Scope} scope
   * @param {{
   *   pattern: Element, row: Plan | null, name: string, items: Expression, key: Expression
   * }} source
   */
  constructor(end, scope, source) {
    this.#end = end;
    this.#scope = scope;
    this.#source = source;
  }

  /** @param {string[] | null} changed */
  refresh(changed) {
    const { name, items, key: keyOf } = this.#source;
    if (changed && !items.names.some((it) => changed.includes(it))) {
      const read = this.#readOf(changed);
      for (const row of read.length > 0 ? this.#rows.values() : []) {
        updateRow(row, read);
      }
      return;
    }
    const ifSame = changed && this.#readOf([...changed, "index"]);
    const ifOther = changed && this.#readOf([...changed, "index", name]);
    const old = this.#rows;
    this.#rows = new Map();
    const probe = Object.create(this.#scope);
    for (const [index, item] of [...(items.read(this.#scope) ?? [])].entries()) {
      probe[name] = item;
      probe.index = index;
      const own = keyOf.read(probe);
      const key = this.#rows.has(own) ? Symbol() : own;
      const kept = old.get(key);
      old.delete(key);
      const row = kept ?? this.#makeRow();
      const isSame = row.scope[name] === item && Object.isFrozen(item);
      Object.assign(row.scope, probe);
      updateRow(row, kept ? (isSame ? ifSame : ifOther) : null);
      this.#rows.set(key, row);
    }
    for (const row of old.values()) {
      row.element.remove();
    }
    this.#arrange();
  }

  /** Moves only the rows that are out of place, since a row that moves is built anew. */
  #arrange() {
    const parent = this.#end.parentNode;
    let next = this.#end;
    let place = parent?.childList.lastIndexOf(next) ?? 0;
    for (const { element } of [...this.#rows.values()].reverse()) {
      if (parent?.childList[--place] !== element) {
        parent?.insertBefore(element, next);
        place = parent?.childList.lastIndexOf(element) ?? 0;
      }
      next = element;
    }
  }

  /** @param {string[]} names Those of them that a row reads. */
  #readOf(names) {
    return names.filter((name) => this.#source.row?.names.includes(name));
  }

  /** @returns {Row} */
  #makeRow() {
    const scope = Object.create(this.#scope);
    const element = this.#source.pattern.cloneNode(true);
    /** @type {Binding[]} */
    const bindings = [];
    element.scope = scope;
    this.#source.row?.bind(element, scope, bindings);
    return { element, scope, bindings };
  }
}

/**
 * @param {Row} row
 * @param {string[] | null} changed
 */
function updateRow(row, changed) {
  for (const binding of changed?.length === 0 ? [] : row.bindings) {
    binding(changed);
  }
}
