// The ladder of tiers. Confirming one chooses it, and confirming the chosen one plays.

import { element, onActions } from "./parts/common.js";
import { focusChosen, operateList } from "./parts/goals.js";

/** @import { Offer } from "./parts/wares.js" */

const { data } = engine;
const ladder = element("ladder");
let looked = data.tiers.chosen;

/** @returns {Offer} */
function offer() {
  if (looked > data.tiers.open) {
    return { label: `Win at tier ${looked - 1} to open it`, tone: "idle" };
  }
  if (looked !== data.tiers.chosen) {
    return { label: "Choose this tier", tone: "plain" };
  }
  return { label: data.career.hasRun ? "Continue your run" : "Start a run", tone: "primary" };
}

function show() {
  const { all, chosen, open, won } = data.tiers;
  const tiers = all.map((tier) => ({
    ...tier,
    first: tier.lines[0] ?? "No added rules",
    chosen: tier.number === looked,
    locked: tier.number > open,
    next: tier.number === chosen,
    standing: tier.number === chosen ? "Next run" : tier.number <= (won ?? -1) ? "Won" : "",
  }));
  engine.set("ladder", tiers);
  engine.set("chosen", tiers[looked]);
  engine.set("below", tiers.slice(1, looked).reverse());
  engine.set("offer", offer());
}

function act() {
  if (looked === data.tiers.chosen) {
    engine.call("play");
  } else {
    engine.call("setTier", looked);
  }
  focusChosen(ladder);
}

/** @param {{tier?: Tier}} row */
function look({ tier }) {
  looked = tier?.number ?? looked;
  show();
}

engine.on("tiers", show);
operateList(ladder, look, false);
onActions({ confirm: act });
element("act").addEventListener("click", act);
ladder.addEventListener("click", () => {
  if (looked !== data.tiers.chosen && looked <= data.tiers.open) {
    act();
  }
});
