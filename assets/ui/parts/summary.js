// The end of a run. Left and right choose a button; up and down go through the hits.

import { element, focusFollowsPointer, onActions, rowOf } from "./common.js";

const { summary } = engine.data;
let chosen = 0;

/** @param {Hit} hit Each line's bar starts where the last one ended. */
function receipt(hit) {
  let total = 0;
  const spans = hit.lines.map((line) => {
    total += line.change;
    return { ...line, low: Math.min(total, total - line.change), end: total };
  });
  const peak = Math.max(...spans.map(({ end }) => end), Number.EPSILON);
  const lines = spans.map((line) => ({
    ...line,
    less: line.change < 0,
    from: (100 * Math.max(line.low, 0)) / peak,
    length: (100 * Math.abs(line.change)) / peak,
    signed: `${line.change < 0 ? "−" : "+"}${Math.abs(line.change).toFixed(2)}`,
  }));
  return { ...hit, lines };
}

/** @param {number} index */
function choose(index) {
  chosen = Math.max(Math.min(index, summary.hits.length - 1), 0);
  const hit = summary.hits[chosen];
  const hits = summary.hits.map((it) => ({ ...it, chosen: it === hit }));
  engine.set("hits", hits);
  engine.set("receipt", hit && receipt(hit));
}

/** @param {number} rows */
function step(rows) {
  choose(chosen + rows);
  document.querySelector(".hit.chosen")?.scrollIntoView();
}

/** @param {{verdict: string, story: string, hits: string, sign: string}} words */
export function operateSummary(words) {
  const largest = summary.sources[0]?.share || 1;
  const sources = summary.sources.map(({ name, share }) => ({
    name,
    percent: Math.round(100 * share),
    length: (100 * share) / largest,
  }));
  engine.set("words", words);
  engine.set("sources", sources);
  choose(0);
  onActions({ up: () => step(-1), down: () => step(1) });
  element("hits").addEventListener("pointerdown", (event) => choose(rowOf(event).index ?? chosen));
  focusFollowsPointer(element("choices"));
}
