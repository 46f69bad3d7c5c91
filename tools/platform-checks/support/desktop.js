// An X server of a check's own, and real input to the windows on it.

import { once } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import { Player } from "./player.js";
import { lines, output, start, until } from "./system.js";

const X_NAMES = { Enter: "Return", Space: "space" };

export async function openDesktop(test, size = "1400x900") {
  const screen = ["-displayfd", "1", "-screen", "0", `${size}x24`, "-nolisten", "tcp", "-noreset"];
  const [number] = await once(lines(start(test, ["Xvfb", ...screen]).stdout), "line");
  const env = { ...process.env, DISPLAY: `:${number}`, WINIT_X11_SCALE_FACTOR: "1" };
  for (const name of ["WAYLAND_DISPLAY", "FERRITE_ROOT", "WGPU_BACKEND"]) delete env[name];
  await once(lines(start(test, ["openbox", "--startup", "echo ready"], { env }).stdout), "line");
  return new Desktop(test, env);
}

class Desktop {
  constructor(test, env) {
    this.test = test;
    this.env = env;
  }

  xdotool(...words) {
    return output(["xdotool", ...words.map(String)], { env: this.env });
  }

  /** The window with this title, or "". */
  find(title, by = "--name") {
    const search = ["sh", "-c", 'xdotool search --onlyvisible "$@" || true', "sh", by, title];
    return output(search, { env: this.env }).split("\n")[0];
  }

  /** Waits for the window with this title, and gives it the focus. */
  async focus(title, by) {
    this.window = await until(title, () => this.find(title, by));
    this.xdotool("windowactivate", "--sync", this.window);
  }

  click(x, y) {
    this.xdotool("mousemove", "--window", this.window, x, y, "sleep", 0.5, "click", 1);
  }

  /** Presses the keys until they have had their effect: a busy program may miss the first. */
  async insist(keys, what, isDone) {
    await until(what, async () => {
      if (isDone()) return true;
      this.xdotool("key", keys);
      for (let left = 100; left > 0 && !isDone(); left--) await sleep(100);
    });
  }

  /** Studio's selection. */
  rename(name) {
    this.xdotool("key", "Escape", "sleep", 1, "key", "F2", "sleep", 3, "type", name);
    this.xdotool("sleep", 1, "key", "Return");
  }

  screenshot(file) {
    output(["import", "-window", "root", file], { env: this.env });
  }

  /** Of the window, in an area given as WxH+X+Y. Each is like #4CD2E6. */
  colorsIn(area) {
    const words = ["-window", this.window, "-crop", area, "-depth", "8", "txt:-"];
    return output(["import", ...words], { env: this.env }).match(/#[0-9A-F]{6}/g);
  }

  iconSize() {
    const words = ["-id", this.window, "-len", "16", "32c", "_NET_WM_ICON"];
    return output(["xprop", ...words], { env: this.env })
      .match(/\d+/g)
      .map(Number);
  }

  /** `player.game` is its process. */
  play(command, env = this.env) {
    const send = (verb) => (key) => this.xdotool(verb, X_NAMES[key] ?? key);
    const player = new Player({ down: send("keydown"), up: send("keyup") });
    player.game = start(this.test, [...command, "-vv"], { env });
    lines(player.game.stderr).on("line", (line) => player.hear(line));
    return player;
  }
}
