// What a binding may say: paths into the data, alone or within text.

/** @typedef {Record<string, any>} Scope */
/** @typedef {(scope: Scope) => any} Reader */
/** @typedef {{read: Reader, names: string[]}} Expression */

const PATH = /^(!?)\s*([\w$]+)((?:\.[\w$-]+)*)\s*(?:\|\s*([\w$]+))?$/;

/**
 * @param {string} source Such as `ware.price`, `!ware.owned` or `credits | thousands`.
 * @returns {Expression}
 */
export function expression(source) {
  const [, not, name, rest = "", format] = PATH.exec(source.trim()) ?? [];
  if (name === undefined) {
    throw new SyntaxError(`\`${source.trim()}\` is not a path, such as \`ware.name\``);
  }
  const keys = rest.split(".").slice(1);
  /** @type {Reader} */
  const read = (scope) => {
    let value = scope[name];
    for (const key of keys) {
      value = value?.[key];
    }
    if (format && value !== undefined && scope[format]) {
      value = scope[format](value);
    }
    return not ? !value : value;
  };
  return { read, names: format ? [name, format] : [name] };
}

/**
 * @param {string} text With `{{ paths }}` in it. One path alone gives its value as it is.
 * @param {boolean} [whole] It gives nothing while any of its paths does.
 * @returns {Expression}
 */
export function interpolation(text, whole = false) {
  const pieces = text.split(/\{\{(.*?)\}\}/s);
  const parts = pieces.map((piece, index) => (index % 2 ? expression(piece) : piece));
  const [before, only, after] = parts;
  if (parts.length === 3 && !before && !after && typeof only === "object") {
    return only;
  }
  /** @type {Reader} */
  const read = (scope) => {
    const values = parts.map((part) => (typeof part === "string" ? part : part.read(scope)));
    return whole && values.includes(undefined) ? undefined : values.join("");
  };
  return { read, names: parts.flatMap((part) => (typeof part === "string" ? [] : part.names)) };
}
