// How an item's card words its comparison.

engine.set("list", (/** @type {string[] | undefined} */ names) => names?.join(", "));
engine.set("verdict", (/** @type {number} */ change) => (change < 0 ? "worse" : "better"));
engine.set("percent", (/** @type {number} */ change) =>
  change < 0 ? `−${-change}%` : `+${change}%`,
);
