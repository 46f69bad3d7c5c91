// Three aisles of wares to search, filter and sort, beside a live look at the chosen one.

import { element, onActions, rowOf, sound } from "./parts/common.js";
import { LongGrid } from "./parts/grid.js";
import {
  isInUse,
  isOwned,
  isVerbatim,
  keptCards,
  offerOf,
  onSecondClick,
  operateStage,
  priced,
  promise,
  shortfall,
  use,
} from "./parts/wares.js";

const AISLES = [
  { id: "skin", name: "Skins" },
  { id: "weapon", name: "Starting weapons" },
  { id: "chip", name: "Starting chips" },
];
/** @type {{id: string, name: string, keeps: (ware: Ware) => boolean}[]} */
const FILTERS = [
  { id: "all", name: "All", keeps: () => true },
  { id: "affordable", name: "Can afford", keeps: (ware) => !isOwned(ware) && !shortfall(ware) },
  { id: "new", name: "Not owned", keeps: (ware) => !isOwned(ware) },
  { id: "owned", name: "Owned", keeps: isOwned },
];
/** @type {{name: string, compare?: (first: Ware, second: Ware) => number}[]} */
const ORDERS = [
  { name: "By weapon" },
  { name: "Cheapest", compare: (first, second) => first.price - second.price },
  { name: "Dearest", compare: (first, second) => second.price - first.price },
  { name: "By name", compare: (first, second) => first.name.localeCompare(second.name) },
];

const state = Object.assign(engine.state, {
  ...{ aisle: 0, filter: 0, order: 0, search: "", chosen: "", inBanner: false },
  ...engine.state,
});
const shelf = element("shelf");
const search = /** @type {HTMLInputElement} */ (element("search"));
/** @type {LongGrid<Ware>} */
const grid = new LongGrid({
  scroller: shelf,
  room: element("rows"),
  grid: element("wares"),
  cardOf: (ware) => card(ware, false),
  show: showCards,
});
/** @type {Ware[]} What passes the search and the filter, in order. */
let stock = [];
/** @type {Ware[]} */
let featured = [];

/** @param {Ware} ware */
const isChosen = ({ id }) => id === state.chosen;
const chosen = () => featured.find(isChosen) ?? stock.find(isChosen);

/** @param {Ware} ware A weapon is only ever replaced by another. */
const canPutAway = (ware) => isInUse(ware) && ware.kind !== "weapon";

const keptCard = keptCards((ware) => ({
  ...priced(ware),
  standing: isInUse(ware) ? "In use" : isOwned(ware) ? "Owned" : "",
  standingTone: isInUse(ware) ? "accent" : "muted",
}));

/**
 * @param {Ware} ware
 * @param {boolean} isBanner
 */
function card(ware, isBanner) {
  return keptCard(ware, ware.id === state.chosen && isBanner === state.inBanner);
}

/** @param {Ware} ware */
function details({ kind, figures = [], lines = [] }) {
  const unbroken = figures.map(({ label, value }) => `${label} ${value}`.replaceAll(" ", "\u00a0"));
  const all = [...unbroken, ...lines];
  return kind === "skin" ? "It changes the look and nothing else." : all.join(" · ");
}

/** @param {(object | undefined)[]} cards */
function showCards(cards) {
  engine.set("cards", cards);
  const focused = /** @type {HTMLElement} */ (document.activeElement);
  const isGivenToAnother = shelf.contains(focused) && !engine.scopeOf(focused).ware?.chosen;
  if (isGivenToAnother) {
    focused.blur();
  }
}

function showChoice() {
  const ware = chosen();
  const banners = featured.map((it) => card(it, true));
  engine.set("banners", banners);
  grid.refresh();
  if (!ware) {
    engine.set("chosen", null);
    return;
  }
  const verbatim = isVerbatim(ware.name);
  const putAway = { label: "Put away", tone: "plain" };
  const words = {
    promise: promise(ware),
    details: details(ware),
    lock: engine.data.locks[ware.id],
  };
  engine.set("chosen", { ...ware, verbatim, ...words });
  engine.set("offer", canPutAway(ware) ? putAway : offerOf(ware, "Use", "In use"));
  engine.call("show", ware.id);
}

/** Works out what is on the shelf. */
function restock() {
  const { wares } = engine.data;
  const aisle = wares.filter(({ kind }) => kind === AISLES[state.aisle]?.id);
  const words = state.search.toLowerCase().split(/\s+/).filter(Boolean);
  const matches = (/** @type {Ware} */ { name, category }) =>
    words.every((word) => `${name} ${category}`.toLowerCase().includes(word));
  const { compare, name: order } = ORDERS[state.order] ?? {};
  stock = aisle.filter(FILTERS[state.filter]?.keeps ?? Boolean).filter(matches);
  if (compare) {
    stock.sort(compare);
  }
  const isBrowsing = state.filter === 0 && words.length === 0;
  const ids = isBrowsing ? engine.data.featured : [];
  featured = ids.flatMap((id) => aisle.find((ware) => ware.id === id) ?? []);
  state.inBanner &&= featured.length > 0;
  state.chosen = (chosen() ?? stock[0])?.id ?? "";

  const aisles = AISLES.map((it, index) => ({ ...it, open: index === state.aisle }));
  const filters = FILTERS.map((it, index) => ({ ...it, on: index === state.filter }));
  const owned = `${aisle.filter(isOwned).length} of ${aisle.length} owned`;
  engine.set("aisles", aisles);
  engine.set("filters", filters);
  engine.set("order", order);
  engine.set("searching", state.search !== "");
  engine.set("tally", isBrowsing ? owned : `${stock.length} of ${aisle.length} shown`);
  engine.set("nothing", stock.length === 0);
  showChoice();
  grid.fill(stock);
}

/** @param {Partial<typeof state>} change The shelf starts again from the top. */
function rearrange(change) {
  const wasOnShelf = shelf.contains(document.activeElement);
  Object.assign(state, change, { chosen: "", inBanner: false });
  shelf.scrollTop = 0;
  restock();
  if (wasOnShelf) {
    focusChoice();
  }
}

/** @param {Partial<typeof state>} change */
function switchTo(change) {
  sound("tab");
  rearrange(change);
}

function focusChoice() {
  const ware = chosen();
  if (ware && !state.inBanner) {
    grid.scrollTo(ware);
  }
  const target = shelf.querySelector(".chosen") ?? document.querySelector(".chip.on");
  /** @type {HTMLElement | null} */ (target)?.focus();
}

function act() {
  const ware = chosen();
  if (ware && canPutAway(ware)) {
    engine.call("putAway", ware.id);
  } else if (ware) {
    use(ware);
  }
}

/** The card that had the focus may have been scrolled or filtered away. */
function recoverFocus() {
  const isLost = document.activeElement === document.body;
  if (isLost) {
    focusChoice();
  }
  return isLost;
}

let isOpening = true;
for (const name of ["wares", "holdings"]) {
  engine.on(name, () => isOpening || restock());
}
window.addEventListener("load", () => {
  isOpening = false;
  restock();
  focusChoice();
});

shelf.addEventListener("focusin", (event) => {
  const { ware } = rowOf(event);
  if (ware && !ware.chosen) {
    state.chosen = ware.id;
    state.inBanner = element("featured").contains(/** @type {Node} */ (event.target));
    showChoice();
  }
});
shelf.addEventListener("scroll", () => element("featured").classList.add("passed"), { once: true });
onSecondClick(shelf, "ware", act);
element("buy").addEventListener("click", act);
element("shop").addEventListener("click", (event) => {
  const { aisle, filter, index } = rowOf(event);
  if (aisle || filter) {
    switchTo(aisle ? { aisle: index } : { filter: index });
  }
});
element("sort").addEventListener("click", () => {
  switchTo({ order: (state.order + 1) % ORDERS.length });
});
search.addEventListener("input", () => rearrange({ search: search.value }));
onActions({ confirm: focusChoice, back: focusChoice }, search);
onActions({
  alternate: () => switchTo({ aisle: (state.aisle + 1) % AISLES.length }),
  remove: () => switchTo({ filter: (state.filter + 1) % FILTERS.length }),
  search: () => search.focus(),
  ...Object.fromEntries(["left", "right", "up", "down", "confirm"].map((it) => [it, recoverFocus])),
});
operateStage();
