// The controls over a replay: pause, speed, and a line to jump along.

import { element, onActions } from "./parts/common.js";

const SKIP_SECONDS = 10;

/** @param {number} seconds */
const clock = (seconds) => `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;

/** @param {number} steps */
function changeSpeed(steps) {
  const { speed, speeds } = engine.data.playback;
  engine.call("setSpeed", speeds[speeds.indexOf(speed) + steps] ?? speed);
}

/** @param {number} seconds */
const skip = (seconds) => engine.call("seek", engine.data.playback.seconds + seconds);

function toggle() {
  const { ended, paused } = engine.data.playback;
  engine.call("setPaused", !ended && !paused);
  if (ended) {
    engine.call("seek", 0);
  }
}

engine.set("clock", clock);
engine.on("playback", ({ seconds, length, ended, paused, speed, speeds }) => {
  const choices = speeds.map((value) => ({ value, on: value === speed }));
  engine.set("percent", (100 * seconds) / Math.max(length, 1));
  engine.set("toggle", ended ? "Again" : paused ? "Play" : "Pause");
  engine.set("speeds", choices);
});
element("pause").addEventListener("click", toggle);
element("timeline").addEventListener("click", ({ clientX }) => {
  const { left, width } = element("timeline").getBoundingClientRect();
  engine.call("seek", (engine.data.playback.length * (clientX - left)) / width);
});
onActions({
  up: () => changeSpeed(1),
  down: () => changeSpeed(-1),
  left: () => skip(-SKIP_SECONDS),
  right: () => skip(SKIP_SECONDS),
});
