// Everything that there is to meet, by chapter. What has not been met is a shape or a question.

import { element, onActions, rowOf, sound, thousands } from "./parts/common.js";
import { focusChosen, operateList, tally } from "./parts/goals.js";

/** With what an entry's count is of, and how one is come by. */
const CHAPTERS = [
  { id: "enemies", name: "Enemies", counts: "Destroyed", hint: "Meet it in a run." },
  { id: "bosses", name: "Bosses", counts: "Beaten", hint: "Meet it in a run." },
  { id: "sectors", name: "Sectors", counts: "Rooms cleared", hint: "Reach it in a run." },
  { id: "surfaces", name: "Surfaces", counts: "Reactions", hint: "Come across it in a run." },
  { id: "weapons", name: "Weapons", counts: "Found", hint: "Find it in a run." },
  { id: "chips", name: "Chips", counts: "Found", hint: "Find it in a run." },
  { id: "uniques", name: "Uniques", counts: "Found", hint: "Find it in a run." },
];
/** For sectors and surfaces, which have no model. */
const GLYPHS = new Map([
  ["board", "chip"],
  ["furnace", "flame"],
  ["fire", "flame"],
  ["cold-storage", "flake"],
  ["frost", "flake"],
  ["dynamo", "bolt"],
  ["live-coolant", "bolt"],
  ["solder-step", "up"],
]);

const state = Object.assign(engine.state, { chapter: 0, chosen: "", ...engine.state });
const list = element("entries");

/** @param {CodexEntry} entry */
function pictured({ id, chapter, name, article }) {
  if (chapter === "enemies" || chapter === "bosses") {
    const picture = `${name ? "enemy" : "silhouette"}:${id}`;
    return { picture, portrait: name ? `portrait:${id}` : picture };
  }
  if (article?.base) {
    return { picture: `icon:${article.base}`, portrait: `icon:${article.base}` };
  }
  return article ? { glyph: GLYPHS.get(id) ?? "drip" } : { blank: true };
}

/**
 * @param {CodexEntry} entry
 * @param {string} unmet
 */
function hint({ chapter, article, lock, count }, unmet) {
  if (lock) {
    return `It does not drop until the feat ${lock.name} is done: ${lock.text}.`;
  }
  if (!article) {
    return unmet;
  }
  return chapter === "bosses" && !count ? "Beat it to learn more." : "";
}

function show() {
  const { codex } = engine.data;
  const chapter = CHAPTERS[state.chapter];
  const here = codex.filter((entry) => entry.chapter === chapter?.id);
  const first = here.find(({ name }) => name) ?? here[0];
  state.chosen = (here.find(({ id }) => id === state.chosen) ?? first)?.id ?? "";
  const entries = here.map((entry) => ({
    ...entry,
    ...pictured(entry),
    key: `${entry.chapter} ${entry.id}`,
    label: entry.name ?? "Unknown",
    chosen: entry.id === state.chosen,
  }));
  const chosen = entries.find((entry) => entry.chosen);
  const counted = chosen?.count ? [{ label: chapter?.counts, value: thousands(chosen.count) }] : [];
  const about = chosen && {
    ...chosen,
    kind: chosen.article?.kind ?? "Not yet met",
    hint: hint(chosen, chapter?.hint ?? ""),
    figures: [...(chosen.article?.figures ?? []), ...counted],
  };
  /** @param {CodexEntry[]} some */
  const known = (some) => tally(some.filter(({ name }) => name).length, some.length);
  const chapters = CHAPTERS.map((it) => ({ ...it, open: it === chapter }));
  engine.set("chapters", chapters);
  engine.set("entries", entries);
  engine.set("chosen", about);
  engine.set("here", known(here));
  engine.set("tally", known(codex));
}

/** @param {number | undefined} chapter */
function turnTo(chapter) {
  if (chapter !== undefined) {
    Object.assign(state, { chapter, chosen: "" });
    sound("tab");
    show();
    list.scrollTop = 0;
    focusChosen(list);
  }
}

/** @param {{entry?: CodexEntry}} row */
function choose({ entry }) {
  state.chosen = entry?.id ?? state.chosen;
  show();
}

engine.set("glyph", (/** @type {string | undefined} */ name) => name ?? "drip");
engine.on("codex", show);
operateList(list, choose, false);
element("chapters").addEventListener("click", (event) => turnTo(rowOf(event).index));
onActions({ alternate: () => turnTo((state.chapter + 1) % CHAPTERS.length) });
