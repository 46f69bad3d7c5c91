// A scrolling grid that has cells only for the lines in sight, so that its length costs nothing.
// The cells of a line that goes out of sight are given to the one that comes in, and each is put in
// its place by its `order`.

const DOWN = /** @type {const} */ ({
  start: "top",
  length: "height",
  seen: "clientHeight",
  offset: "scrollTop",
  gap: "rowGap",
  line: "gridAutoRows",
  lanes: "gridTemplateColumns",
});
const ACROSS = /** @type {const} */ ({
  start: "left",
  length: "width",
  seen: "clientWidth",
  offset: "scrollLeft",
  gap: "columnGap",
  line: "gridAutoColumns",
  lanes: "gridTemplateRows",
});

/** @template T */
export class LongGrid {
  /** @type {T[]} */
  #items = [];
  /** @type {typeof DOWN | typeof ACROSS} */
  #way = DOWN;
  /** The cells in a line. */
  #lanes = 1;
  #pitch = 1;
  #gap = 0;
  /** The first line that has cells, and how many have. */
  #first = 0;
  #lines = 0;
  /** @type {({card: object, cell: {order: number}} | undefined)[]} */
  #slots = [];
  #parts;

  /**
   * @param {object} parts
   * @param {HTMLElement} parts.scroller
   * @param {HTMLElement} parts.room It is given the length of all the lines.
   * @param {HTMLElement} parts.grid It scrolls across if it has `grid-auto-flow: column`.
   * @param {(item: T) => object} parts.cardOf
   * @param {(cells: (object | undefined)[]) => void} parts.show Cards with an `order`, and spares.
   */
  constructor(parts) {
    this.#parts = parts;
    parts.scroller.addEventListener("scroll", () => this.#follow(false));
    window.addEventListener("resize", () => this.fill(this.#items));
  }

  /** @param {T[]} items */
  fill(items) {
    const style = getComputedStyle(this.#parts.grid);
    const way = style.gridAutoFlow === "column" ? ACROSS : DOWN;
    this.#way = way;
    this.#items = items;
    this.#lanes = style[way.lanes].replace(/\[.*?\]/g, "").match(/px/g)?.length ?? 1;
    this.#gap = Number.parseFloat(style[way.gap]) || 0;
    this.#pitch = (Number(style[way.line].match(/[\d.]+/)) || 150) + this.#gap;
    const length = Math.ceil(items.length / this.#lanes) * this.#pitch - this.#gap;
    this.#parts.room.style[way.length] = `${Math.max(length, 0)}px`;
    this.#follow(true);
  }

  /** Makes the cells again, after what they show has changed. */
  refresh() {
    const count = Math.min(this.#lines * this.#lanes, this.#items.length);
    const start = this.#first * this.#lanes;
    this.#slots.length = count;
    for (let order = start; order < start + count; order++) {
      const item = this.#items[order];
      const card = item ? this.#parts.cardOf(item) : undefined;
      const old = this.#slots[order % count];
      if (old?.card !== card || old?.cell.order !== order) {
        this.#slots[order % count] = card && { card, cell: Object.freeze({ ...card, order }) };
      }
    }
    this.#parts.show(this.#slots.map((slot) => slot?.cell));
  }

  /** @param {T} item It has a cell afterwards. */
  scrollTo(item) {
    const { scroller } = this.#parts;
    const line = Math.floor(this.#items.indexOf(item) / this.#lanes);
    const start = line * this.#pitch - this.#scrolled();
    const beyond = start + this.#pitch - this.#gap - scroller[this.#way.seen];
    if (line >= 0) {
      scroller[this.#way.offset] += Math.min(start, Math.max(beyond, 0));
      this.#follow(false);
    }
  }

  /** How far the first line has gone out of sight. */
  #scrolled() {
    const { scroller, room } = this.#parts;
    const { start } = this.#way;
    return scroller.getBoundingClientRect()[start] - room.getBoundingClientRect()[start];
  }

  /** @param {boolean} always A line is kept on either side, for the keys to move to. */
  #follow(always) {
    const { scroller, grid } = this.#parts;
    const lines = Math.ceil(scroller[this.#way.seen] / this.#pitch) + 3;
    const latest = Math.ceil(this.#items.length / this.#lanes) - lines;
    const first = Math.max(Math.min(Math.floor(this.#scrolled() / this.#pitch) - 1, latest), 0);
    if (always || first !== this.#first || lines !== this.#lines) {
      this.#first = first;
      this.#lines = lines;
      grid.style[this.#way.start] = `${first * this.#pitch}px`;
      this.refresh();
    }
  }
}
