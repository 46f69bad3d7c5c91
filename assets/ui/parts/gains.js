// What a run has earned besides credits: a plate for each kind, and the whole list on request.

import { element, onActions, sound } from "./common.js";

const { gains, newStickers } = engine.data;
const dialog = /** @type {HTMLDialogElement} */ (element("news"));

/**
 * @param {string} one
 * @param {string} many
 * @param {string} glyph
 * @param {{name: string, text?: string}[]} things
 */
function kind(one, many, glyph, things) {
  const label = things.length === 1 ? one : `${things.length} ${many}`;
  const names = things.map(({ name }) => name).join(", ");
  const told = things.filter(({ text }) => text);
  return things[0] ? [{ label, glyph, first: things[0].name, told, names }] : [];
}

const { tier } = gains;
const tiers = tier ? [{ name: `${tier.number}: ${tier.name}`, text: tier.lines.join(". ") }] : [];
const kinds = [
  ...kind("New tier", "", "crown", tiers),
  ...kind("Feat done", "feats done", "star", gains.feats),
  ...kind("Now drops", "now drop", "diamond", gains.unlocks),
  ...kind("In the codex", "in the codex", "search", gains.codex),
];
const stickers = kind("New sticker", "new stickers", "", newStickers);

function open() {
  if (kinds.length + stickers.length > 0 && !dialog.hasAttribute("open")) {
    dialog.showModal();
    sound("open");
  }
}

/** @param {number} pixels */
function scroll(pixels) {
  element("gained").scrollTop += pixels;
}

engine.set("kinds", kinds);
engine.set("stickerPlate", stickers[0] && { ...stickers[0], id: newStickers[0]?.id });
engine.set("everything", [...kinds, ...stickers]);
element("prizes").addEventListener("click", open);
element("close").addEventListener("click", () => dialog.close());
onActions({ alternate: open });
onActions({ up: () => scroll(-90), down: () => scroll(90) }, dialog);
if (tier || gains.feats.length > 0) {
  setTimeout(() => sound(tier ? "unlock-tier" : "feat"), 500);
}
