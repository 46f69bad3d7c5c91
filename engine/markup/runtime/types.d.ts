/** The engine's side, in `script/host.rs`. Nodes go by their numbers, and 0 is none. */
export interface Host {
  /** Under `parent`, or the document. `attributes` has each name followed by its value. */
  createElement(parent: number, before: number, tag: string, attributes: string[]): number;
  createText(parent: number, before: number, text: string): number;
  /** With all that is in it. */
  remove(node: number): void;
  setText(node: number, text: string): void;
  setAttribute(node: number, name: string, value: string | null): void;
  /** An empty value takes the property away. */
  setStyle(node: number, name: string, value: string): void;
  /** A JSON list of `{path}` and `{text}`. */
  setSheets(sheets: string): void;
  /** An element that is never shown. */
  scratch(): number;
  query(scope: number, selector: string): number[];
  matches(node: number, selector: string): boolean;
  /** The left, the top, the width and the height, after transforms. */
  rectangle(node: number): [number, number, number, number];
  /** The offset, client and scroll sizes, and then the scroll position: x and y of each. */
  extents(node: number): number[];
  elementAt(x: number, y: number): number;
  computedStyle(node: number, name: string): string;
  scrollTo(node: number, x: number, y: number): void;
  focus(node: number): void;
  /** Where `path` leads from the file `from`. */
  resolve(from: string, path: string): string;
  /** These two give a `Parsed` as JSON, whose children are the fragment. */
  parse(markup: string): string;
  parseFile(path: string): string;
  /** `values` is a JSON list. */
  call(name: string, values: string): void;
  /** It is blamed on the first of the page's own files in `stack`. */
  report(cause: string, stack: string): void;
  log(text: string): void;
}

export interface Parsed {
  tag: string;
  attributes: [string, string][];
  children: (Parsed | string)[];
  line: number;
}

/** What a reload keeps. Elements go by their ids. */
export interface Kept {
  state: Record<string, unknown>;
  focus: string;
  elements: Record<string, { left: number; top: number; value: string }>;
}

export interface PointerMessage {
  kind: "pointer";
  name: "move" | "leave" | "down" | "up" | "wheel";
  target: number;
  x: number;
  y: number;
  button: number;
  wheel: [number, number];
}

export interface KeyMessage {
  kind: "key";
  name: string;
  code: string;
  repeat: boolean;
  modifiers: { shiftKey: boolean };
}

/** As `script/message.rs` sends them. */
export type Message =
  | { kind: "build"; path: string; root: Parsed; kept: Kept | null }
  | { kind: "ready" | "keep" }
  | { kind: "resize"; width: number; height: number; scale: number }
  | { kind: "tick"; milliseconds: number; scrolled: number[] }
  | { kind: "set" | "emit"; name: string; json: string }
  | PointerMessage
  | KeyMessage
  | { kind: "action"; name: string; repeat: boolean }
  | { kind: "input"; target: number; value: string };

declare module "./element.js" {
  /** What the end of `element.js` defines. */
  interface Element {
    id: string;
    className: string;
    src: string;
    href: string;
    type: string;
    value: string;
    hidden: boolean;
    disabled: boolean;
    open: boolean;
    readonly clientWidth: number;
    readonly clientHeight: number;
    readonly scrollWidth: number;
    readonly scrollHeight: number;
  }
}
