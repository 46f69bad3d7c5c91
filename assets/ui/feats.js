// Every feat under its heading, with how near it is and what it lets drop.

import { element, thousands } from "./parts/common.js";
import { operateList, tally } from "./parts/goals.js";

/** @type {{chosen?: string}} */
const state = engine.state;

function show() {
  const all = engine.data.feats;
  state.chosen = (all.find(({ id }) => id === state.chosen) ?? all[0])?.id;
  const feats = all.map((feat) => ({
    ...feat,
    chosen: feat.id === state.chosen,
    glyph: feat.done ? "tick" : "star",
    percent: tally(feat.reached, feat.needed).percent,
    standing: feat.done ? "Done" : `${thousands(feat.reached)} / ${thousands(feat.needed)}`,
    promise: feat.done ? "These now drop" : "These will drop once it is done",
  }));
  /** @param {Feat[]} some */
  const done = (some) => tally(some.filter((feat) => feat.done).length, some.length);
  const byGroup = [...Map.groupBy(feats, ({ group }) => group)];
  const groups = byGroup.map(([name, some]) => ({ name, feats: some, ...done(some) }));
  const chosen = feats.find((feat) => feat.chosen);
  engine.set("groups", groups);
  engine.set("chosen", chosen);
  engine.set("tally", done(all));
}

/** @param {{feat?: Feat}} row */
function choose({ feat }) {
  state.chosen = feat?.id ?? state.chosen;
  show();
}

engine.on("feats", show);
operateList(element("feats"), choose, true);
