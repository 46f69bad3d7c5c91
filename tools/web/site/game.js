// The game's page. `?seed=7&server=example.org` stands for those flags of the command line.

import { allPaths, deliver, fetchBytes, loadProgram, meter, readSite } from "./downloads.js";
import { element, offerFile, prepareCanvas, run, showProgress, stop } from "./page.js";

const FLAGS = ["server", "name", "seed", "quality", "weapon", "sector", "room", "tier"];
/** The game's keys in local storage begin with this. */
const DATA = "circuitmind";
const RETRY_MS = 5000;

const note = element("note", HTMLElement);

function flags() {
  const query = new URLSearchParams(location.search);
  const given = FLAGS.filter((flag) => query.has(flag));
  const verbose = { events: ["-v"], frames: ["-vv"] }[query.get("log") ?? ""] ?? [];
  return [`--data-dir=${DATA}`, ...given.map((flag) => `--${flag}=${query.get(flag)}`), ...verbose];
}

/**
 * Until it has come, a sound is silent and a thumbnail is drawn on the spot.
 * @param {GameFiles} files
 * @param {Bundle[]} bundles
 */
async function fetchTheRest(files, bundles) {
  for (const [index, bundle] of bundles.entries()) {
    note.textContent = `Fetching sounds and pictures, ${index + 1} of ${bundles.length}`;
    let content = await fetchBytes(bundle).catch(() => null);
    while (!content) {
      note.textContent = "Some sounds or pictures have not come. Trying again";
      await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
      content = await fetchBytes(bundle).catch(() => null);
    }
    deliver(files, bundle, content);
  }
  note.textContent = "";
}

function offerReplay() {
  const replay = localStorage.getItem(`${DATA}/replays/latest.json`);
  if (replay) {
    offerFile("circuitmind-replay.json", new Blob([replay], { type: "application/json" }));
  } else {
    note.textContent = "There is no replay yet. One is kept at each door.";
  }
}

run(async () => {
  const site = await readSite();
  const received = meter([site.programs.game, site.first], showProgress);
  /** @type {[GameProgram, Uint8Array]} */
  const [game, content] = await Promise.all([
    loadProgram(site.programs.game, received),
    fetchBytes(site.first, received),
  ]);
  const files = new game.Files(allPaths(site));
  deliver(files, site.first, content);
  const canvas = prepareCanvas();
  element("replay", HTMLButtonElement).onclick = () => {
    offerReplay();
    canvas.focus();
  };

  // Two tabs would write over each other's saves.
  showProgress("The game is open in another tab. It will start here when that is closed.", 1);
  await navigator.locks.request(DATA, async () => {
    showProgress("Starting", 1);
    await game.play(files, flags(), () => fetchTheRest(files, site.later));
  });
  stop("Thank you for playing.");
});
