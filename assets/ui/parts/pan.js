// Pans and zooms a board within a field, by mouse and by held keys or sticks.

/** @typedef {{x: number, y: number}} Point */

const LEAST_ZOOM = 0.5;
const MOST_ZOOM = 3;
/** CSS pixels a second, with a key or the stick held. */
const SPEED = 600;
/** From this zoom on, the board has the class `close`. */
const CLOSE_ZOOM = 1.9;

/** @type {(value: number, least: number, most: number) => number} */
const clamp = (value, least, most) => Math.min(Math.max(value, least), most);

export class Panning {
  /** The board's corner from the middle of `#area`, and its scale: now, and as they will be. */
  #view;
  #goal;
  #lastTime = 0;
  #frame = 0;
  #board;
  #area;
  #reach;
  #anchor;

  /**
   * @param {object} parts
   * @param {HTMLElement} parts.field
   * @param {HTMLElement} parts.board
   * @param {{x: number, y: number, zoom: number}} parts.goal It is kept up to date.
   * @param {() => {x: number, y: number, width: number, height: number}} parts.area Free of panels.
   * @param {() => number} parts.reach The board can be pushed until this radius is in the middle.
   * @param {() => Point} parts.anchor What a key zooms toward, on the board.
   */
  constructor({ field, board, goal, area, reach, anchor }) {
    this.#board = board;
    this.#goal = goal;
    this.#view = { ...goal };
    this.#area = area;
    this.#reach = reach;
    this.#anchor = anchor;
    this.#followMouse(field);
    engine.on("steering", () => this.#wake());
    window.addEventListener("resize", () => this.#place());
    this.#place();
  }

  /** @param {Point} point On the board. */
  keepInSight(point) {
    const MARGIN = 30;
    const { width, height } = this.#area();
    const { x, y } = this.#fromBoard(point);
    this.#goal.x += clamp(x, MARGIN - width / 2, width / 2 - MARGIN) - x;
    this.#goal.y += clamp(y, MARGIN - height / 2, height / 2 - MARGIN) - y;
    this.#wake();
  }

  /** @param {Point} point */
  #fromBoard({ x, y }) {
    const goal = this.#goal;
    return { x: goal.x + x * goal.zoom, y: goal.y + y * goal.zoom };
  }

  /** @param {HTMLElement} field */
  #followMouse(field) {
    let held = false;
    field.addEventListener("pointerdown", ({ button, defaultPrevented }) => {
      held = button === 0 && !defaultPrevented;
    });
    document.addEventListener("pointerup", () => {
      held = false;
    });
    document.addEventListener("pointermove", ({ movementX, movementY }) => {
      if (held) {
        this.#push(movementX, movementY);
        this.#view = { ...this.#goal };
        this.#place();
      }
    });
    field.addEventListener("wheel", ({ clientX, clientY, deltaY }) => {
      const { x, y, width, height } = this.#area();
      const fixed = { x: clientX - x - width / 2, y: clientY - y - height / 2 };
      this.#zoom(0.85 ** (deltaY / 100), fixed);
      this.#wake();
    });
  }

  /**
   * @param {number} right
   * @param {number} down
   */
  #push(right, down) {
    const goal = this.#goal;
    const reach = this.#reach() * goal.zoom;
    goal.x = clamp(goal.x + right, -reach, reach);
    goal.y = clamp(goal.y + down, -reach, reach);
  }

  /**
   * @param {number} factor
   * @param {Point} fixed It stays where it is.
   */
  #zoom(factor, fixed) {
    const goal = this.#goal;
    const before = goal.zoom;
    goal.zoom = clamp(before * factor, LEAST_ZOOM, MOST_ZOOM);
    const growth = goal.zoom / before - 1;
    this.#push((goal.x - fixed.x) * growth, (goal.y - fixed.y) * growth);
  }

  #wake() {
    if (!this.#frame) {
      this.#lastTime = performance.now();
      this.#frame = requestAnimationFrame((time) => this.#step(time));
    }
  }

  /** @param {number} time */
  #step(time) {
    const seconds = (time - this.#lastTime) / 1000;
    const { x = 0, y = 0, zoom = 0 } = engine.data.steering ?? {};
    this.#zoom(Math.exp(1.5 * zoom * seconds), this.#fromBoard(this.#anchor()));
    this.#push(-x * SPEED * seconds, -y * SPEED * seconds);

    const view = this.#view;
    const goal = this.#goal;
    const left = Math.hypot(goal.x - view.x, goal.y - view.y, 300 * (goal.zoom - view.zoom));
    const share = left < 0.2 ? 1 : 1 - Math.exp(-14 * seconds);
    view.x += (goal.x - view.x) * share;
    view.y += (goal.y - view.y) * share;
    view.zoom += (goal.zoom - view.zoom) * share;
    this.#place();
    this.#frame = 0;
    if (share < 1 || x || y || zoom) {
      this.#wake();
    }
  }

  #place() {
    const { x, y, width, height } = this.#area();
    const view = this.#view;
    const corner = `${x + width / 2 + view.x}px, ${y + height / 2 + view.y}px`;
    this.#board.style.transform = `translate(${corner}) scale(${view.zoom})`;
    this.#board.classList.toggle("close", view.zoom >= CLOSE_ZOOM);
  }
}
