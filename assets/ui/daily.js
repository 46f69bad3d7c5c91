// The day's seed, and its leaderboard. Choosing an entry plays its replay.

import { element, focusFollowsPointer, onActions, sound, thousands } from "./parts/common.js";

const MONTHS =
  "January February March April May June July August September October November December";

/** @param {string | undefined} day Such as "2027-01-31". */
function date(day) {
  const [year, month = 1, number] = String(day).split("-").map(Number);
  return `${number} ${MONTHS.split(" ")[month - 1]} ${year}`;
}

/**
 * The player's own is last if it is not among the best.
 * @param {Leaderboard} board
 */
function rows({ entries, own, fetching }) {
  const isOwn = (/** @type {Entry} */ entry) => entry.replay === own?.replay;
  return [...entries, ...(own && !entries.some(isOwn) ? [own] : [])].map((entry) => ({
    ...entry,
    own: isOwn(entry),
    podium: entry.rank <= 3,
    result: entry.won ? "Victory" : `${entry.rooms} ${entry.rooms === 1 ? "room" : "rooms"}`,
    watch: entry.replay === fetching ? "Fetching" : "Watch",
  }));
}

function whyEmpty() {
  const { server, leaderboard } = engine.data;
  if (!server) {
    return "The daily run needs a server. Join one in the settings.";
  }
  if (leaderboard) {
    return leaderboard.entries.length ? null : "Nobody has finished this day's run.";
  }
  return server.cause ? `The server is out of reach: ${server.cause}.` : "Asking the server…";
}

/** @returns {{label: string, tone: string, act?: () => void}} */
function offer() {
  const { server, leaderboard } = engine.data;
  const primary = (/** @type {string} */ label, /** @type {() => void} */ act) => ({
    label,
    tone: "primary",
    act,
  });
  if (server?.dailyUnderWay) {
    return primary("Continue", () => engine.call("play"));
  }
  if (leaderboard?.next) {
    return primary("Go to today", () => engine.call("showDay", null));
  }
  if (leaderboard?.own) {
    return { label: `Your rank: ${thousands(leaderboard.own.rank)}`, tone: "idle" };
  }
  if (!server || leaderboard?.starting) {
    return { label: server ? "Starting" : "No server", tone: "idle" };
  }
  return primary("Play today's run", () => engine.call("playDaily"));
}

function show() {
  const { leaderboard } = engine.data;
  const { label, tone } = offer();
  engine.set("entries", leaderboard ? rows(leaderboard) : []);
  engine.set("nothing", whyEmpty());
  engine.set("offer", { label, tone });
}

/** @param {"previous" | "next"} way */
function turn(way) {
  const day = engine.data.leaderboard?.[way];
  if (day) {
    engine.call("showDay", day);
    element("play").focus();
  } else {
    sound("deny");
  }
}

engine.set("date", date);
engine.on("server", show);
engine.on("leaderboard", show);
element("play").addEventListener("click", () => offer().act?.());
element("earlier").addEventListener("click", () => turn("previous"));
element("later").addEventListener("click", () => turn("next"));
onActions({ previous: () => turn("previous"), next: () => turn("next") });
focusFollowsPointer(element("entries"));
