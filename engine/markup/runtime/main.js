// Sets up a page's globals, and takes the engine's messages.

import { act, hearKey } from "./actions.js";
import { styleObject } from "./attributes.js";
import { bind, data } from "./bindings.js";
import { document, windowEvents } from "./document.js";
import { Element } from "./element.js";
import { emit, engine } from "./engine.js";
import { Event, EventTarget, fire } from "./events.js";
import { autofocus, focused } from "./focus.js";
import { host } from "./host.js";
import * as mirroring from "./mirror.js";
import { DocumentFragment, mirror, Node, Text } from "./node.js";
import { blamed, build } from "./parsing.js";
import { hearPointer } from "./pointer.js";
import { keep, restore } from "./reload.js";
import { tick, globals as timers } from "./timers.js";

/** @import { Kept, Message, Parsed } from "./types.d.ts" */

/** The newest `<meta name="ferrite-version">` that is understood. */
const VERSION = 1;
const SCRIPT_TYPES = ["", "module", "text/javascript", "application/javascript"];

/** @type {Kept | null} */
let kept = null;
/** @type {string[]} What the program had published before the scripts ran. */
let published = [];

/** @param {unknown[]} values */
function log(...values) {
  const isPlain = (/** @type {any} */ value) => [Object, Array].includes(value?.constructor);
  host.log(values.map((value) => (isPlain(value) ? JSON.stringify(value) : value)).join(" "));
}

/** @param {Element} element */
function getComputedStyle(element) {
  const read = (/** @type {string} */ name) =>
    element.twin ? host.computedStyle(element.twin, name) : "";
  return styleObject(read, () => {});
}

Object.assign(mirror, mirroring);
Object.assign(globalThis, timers, {
  window: globalThis,
  document,
  engine,
  getComputedStyle,
  console: { log, info: log, warn: log, error: log },
  addEventListener: windowEvents.addEventListener.bind(windowEvents),
  removeEventListener: windowEvents.removeEventListener.bind(windowEvents),
  dispatchEvent: windowEvents.dispatchEvent.bind(windowEvents),
  CustomEvent: Event,
  HTMLElement: Element,
  ...{ DocumentFragment, Element, Event, EventTarget, Node, Text },
});

/**
 * @param {string} path
 * @param {Parsed} parsed
 */
function buildPage(path, parsed) {
  document.path = path;
  published = Object.keys(data);
  engine.state = kept?.state ?? {};
  const root = /** @type {Element} */ (build(parsed, path));
  bind(root);
  document.appendChild(root);
  const meta = document.querySelector("meta[name=ferrite-version]");
  const version = Number(meta?.getAttribute("content") ?? VERSION);
  if (meta && !(version <= VERSION)) {
    const cause = `it is version ${version}, from a newer Ferrite; this one reads ${VERSION}`;
    throw blamed(new RangeError(cause), meta);
  }
  const isCode = (/** @type {Element} */ it) =>
    SCRIPT_TYPES.includes(it.getAttribute("type") ?? "");
  return document.querySelectorAll("script").filter(isCode).map(sourceOf);
}

/** @param {Element} script */
function sourceOf(script) {
  const module = script.getAttribute("type") === "module";
  try {
    const path = script.src ? host.resolve(document.path, script.src) : script.file;
    return { path, module, text: script.src ? null : script.sourceText };
  } catch (error) {
    throw blamed(error, script);
  }
}

function finishOpening() {
  for (const name of published) {
    emit(name, data[name]);
  }
  document.readyState = "complete";
  fire(document, "DOMContentLoaded");
  fire(windowEvents, "load");
  document.body?.runHandler(new Event("load"));
  if (!focused()) {
    autofocus(document);
  }
  if (kept) {
    restore(kept);
  }
}

/**
 * @param {Message} message
 * @returns {unknown}
 */
function answer(message) {
  switch (message.kind) {
    case "build":
      kept = message.kept;
      return buildPage(message.path, message.root);
    case "ready":
      return finishOpening();
    case "keep":
      return keep();
    case "resize": {
      const { width, height, scale } = message;
      const size = { innerWidth: width, innerHeight: height, devicePixelRatio: scale };
      Object.assign(globalThis, size);
      return fire(windowEvents, "resize");
    }
    case "tick":
      for (const twin of message.scrolled) {
        mirror.elementOf(twin)?.dispatchEvent(new Event("scroll"));
      }
      return tick(message.milliseconds);
    case "set":
      return engine.set(message.name, JSON.parse(message.json));
    case "emit":
      return emit(message.name, JSON.parse(message.json));
    case "pointer":
      return hearPointer(message);
    case "key":
      return hearKey(message);
    case "action":
      return act(message.name, message.repeat);
    case "input": {
      const field = mirror.elementOf(message.target);
      field?.attributeMap.set("value", message.value);
      return field ? fire(field, "input") : false;
    }
  }
}

/** @param {string} json */
export function receive(json) {
  return JSON.stringify(answer(JSON.parse(json)) ?? null);
}
