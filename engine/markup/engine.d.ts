// What a page's scripts have beyond the DOM, for an editor's completion and for `tsc`.

/** A program adds what it publishes to this, in a file of its own. */
interface Published {
  // biome-ignore lint/suspicious/noExplicitAny: scripts keep values of any shape here.
  [name: string]: any;
}

declare const engine: {
  /** What the program and the scripts have published. Bindings read it. */
  readonly data: Published;
  /** Whatever is put here outlasts a reload, as JSON. */
  readonly state: Record<string, unknown>;
  /** Publishes a value to bindings and listeners. The program does not hear of it. */
  set(name: string, value: unknown): void;
  /** Hears each value and event of that name, starting with the one that the page opens with. */
  on<Name extends string>(name: Name, listener: (value: Published[Name]) => unknown): void;
  off(name: string, listener: (value: never) => unknown): void;
  /** Asks the program for something. The values go as JSON. */
  call(name: string, ...values: unknown[]): void;
  /** The names that bindings see at an element: its rows' items and `index`, over `data`. */
  scopeOf(element: Element | null): Published;
};

/** Sent as `action` to the element that has the focus. Preventing its default takes it. */
interface ActionEvent extends Event {
  readonly action: string;
  readonly repeat: boolean;
}
