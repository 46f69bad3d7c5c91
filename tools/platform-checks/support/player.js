// Plays the game with real key presses. Each step waits on the game's log and not on the clock.

import { until } from "./system.js";

export class Player {
  /** What `-vv` said of the last frame, and how many there have been. */
  frame = {};
  frames = 0;
  /** Every other line. */
  log = [];

  /** `keyboard` has `down` and `up`, which take the names that a browser gives keys. */
  constructor(keyboard) {
    this.keyboard = keyboard;
  }

  hear(line) {
    const [, json] = line.split("TRACE frame ");
    if (!json) return this.log.push(line);
    // Wayland's log can come between the JSON and its line's end.
    this.frame = JSON.parse(json.slice(0, json.lastIndexOf("}") + 1));
    this.frames += 1;
  }

  seen(text) {
    return this.log.filter((line) => line.includes(text)).length;
  }

  async wait(frames) {
    const last = this.frames + frames;
    await until("a frame", () => this.frames >= last);
  }

  /** Until the screen is up and has slid into place. */
  async arrive(screen) {
    await this.wait(1);
    await until(screen, () => this.frame.screen === screen && this.frame.seconds_on_screen > 0.6);
  }

  /** Holds them together for about a frame. */
  async press(...keys) {
    for (const key of keys) await this.keyboard.down(key);
    await this.wait(1);
    for (const key of keys) await this.keyboard.up(key);
  }

  /** The key toward the nearest of `places`, and how far that is across and up. */
  wayTo(places) {
    const [x, y] = this.frame.player;
    const offsets = places.map((place) => [place[0] - x, place[1] - y]);
    const [[across, up] = []] = offsets.sort((a, b) => Math.hypot(...a) - Math.hypot(...b));
    return { key: across < 0 ? "a" : "d", across: Math.abs(across), up };
  }

  async clearTheRoom() {
    while (!this.seen("RoomCleared")) {
      if (this.seen("Died")) throw new Error("the robot died");
      const { key, across, up } = this.wayTo(this.frame.enemies);
      const isFacing = (key === "a") === (this.frame.facing === "left");
      // The first wave comes when the robot moves.
      if (this.frame.enemies.length === 0) await this.press(this.frame.player[0] < 10 ? "d" : "k");
      else if (up > 1.5 && across < 4) await this.press(key, "Space", "j");
      else if (up < -1.5 && across < 4) await this.press("s", "Space");
      else if (across > 1.8 || !isFacing) await this.press(key, "k");
      else await this.press("j");
    }
  }

  async equipADrop() {
    while (!this.seen("Equipped")) {
      const { key, up } = this.wayTo(this.frame.drops);
      if (this.frame.at_drop) await this.press("f");
      else if (Math.abs(up) > 1.5) await this.press(key, "Space", ...(up < 0 ? ["s"] : []));
      else await this.press(key);
      await this.wait(1);
    }
  }

  /** From the title, and ends paused. */
  async playTheFirstRoom() {
    await this.arrive("title");
    await this.press("Enter");
    await this.arrive("combat");
    await this.clearTheRoom();
    await this.equipADrop();
    await this.press("Escape");
    await this.arrive("pause");
  }

  shows(words) {
    return this.frame.words.some(([text]) => text.startsWith(words));
  }

  place(words) {
    return this.frame.words.findLast(([text]) => text.startsWith(words))[1];
  }
}
