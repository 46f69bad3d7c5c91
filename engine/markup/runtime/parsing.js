// From markup to nodes, and back.

import { document } from "./document.js";
import { Element } from "./element.js";
import { host } from "./host.js";
import { DocumentFragment, Text } from "./node.js";

/** @typedef {import("./node.js").Node} Node */
/** @typedef {import("./types.d.ts").Parsed} Parsed */

/** Files, each included by the last. */
const MOST_INCLUDES = 8;
/** These would show as nothing, or as something that does not work. */
const UNSUPPORTED = [
  "audio",
  "canvas",
  "details",
  "iframe",
  "meter",
  "progress",
  "select",
  "svg",
  "video",
];
const INPUT_TYPES = ["", "button", "email", "hidden", "search", "submit", "tel", "text", "url"];
const NEVER_CLOSED = ["br", "hr", "img", "input", "link", "meta"];

/**
 * A `<template src>` gives way to what its file holds.
 * @param {Parsed | string} parsed
 * @param {string} file Where it was written, if in a file.
 * @returns {Node}
 */
export function build(parsed, file, includes = 0) {
  if (typeof parsed === "string") {
    return new Text(parsed);
  }
  const element = new Element(parsed.tag);
  element.file = file;
  element.line = file ? parsed.line : 0;
  for (const [name, value] of parsed.attributes) {
    element.setAttribute(name, value);
  }
  reportUnsupported(element);
  if (element.content && element.src) {
    return include(element, includes);
  }
  for (const child of parsed.children) {
    (element.content ?? element).appendChild(build(child, file, includes));
  }
  return element;
}

/** @param {Element} element */
function reportUnsupported({ localName, type, place }) {
  if (UNSUPPORTED.includes(localName)) {
    host.report(`<${localName}> is not supported`, place);
  } else if (localName === "input" && !INPUT_TYPES.includes(type.toLowerCase())) {
    host.report(`<input type="${type}"> is not supported`, place);
  }
}

/**
 * @param {Element} template
 * @param {number} includes
 */
function include(template, includes) {
  try {
    if (includes === MOST_INCLUDES) {
      throw new RangeError(`files may include each other ${MOST_INCLUDES} deep`);
    }
    const path = host.resolve(document.path, template.src);
    return fragmentOf(host.parseFile(path), path, includes + 1);
  } catch (error) {
    throw blamed(error, template);
  }
}

/**
 * @param {unknown} error
 * @param {Element} element
 */
export function blamed(error, element) {
  if (error instanceof Error) {
    error.stack += `\n${element.place}`;
  }
  return error;
}

/**
 * @param {string} json
 * @param {string} file
 * @param {number} includes
 */
function fragmentOf(json, file, includes) {
  /** @type {Parsed} */
  const { children } = JSON.parse(json);
  const fragment = new DocumentFragment();
  for (const child of children) {
    fragment.appendChild(build(child, file, includes));
  }
  return fragment;
}

/** @param {unknown} markup */
export function parseFragment(markup) {
  return fragmentOf(host.parse(String(markup ?? "")), "", 0);
}

/** @param {string} text */
const escaped = (text) => text.replaceAll("&", "&amp;").replaceAll("<", "&lt;");

/**
 * @param {Node} node
 * @returns {string}
 */
export function markupOf(node) {
  if (!(node instanceof Element)) {
    return escaped(node.textContent);
  }
  const names = [...node.attributeMap.keys(), ...(node.declarations ? ["style"] : [])];
  const attribute = (/** @type {string} */ name) =>
    ` ${name}="${escaped(node.getAttribute(name) ?? "").replaceAll('"', "&quot;")}"`;
  const start = `<${node.localName}${names.map(attribute).join("")}>`;
  const isClosed = !NEVER_CLOSED.includes(node.localName);
  return isClosed ? `${start}${node.innerHTML}</${node.localName}>` : start;
}
