// What the game tells its pages, for an editor's completion and for `tsc`.
// docs/screens.md says which screen gets which.

interface Ware {
  id: string;
  kind: "skin" | "weapon" | "chip";
  name: string;
  /** The id of the weapon or the chip. */
  base: string;
  /** A skin's weapon, a weapon's slot, or "Chip". */
  category: string;
  price: number;
  /** The colour of its lights. */
  tint: string;
  /** A weapon's, at level 1. */
  figures?: { label: string; value: string }[];
  /** What a chip does. */
  lines?: string[];
}

interface Sticker {
  id: string;
  name: string;
  /** What earns it, in words. */
  feat: string;
  reached: number;
  needed: number;
  earned: boolean;
}

/** Whole numbers, on a weapon that is seen from the side and points to the right. */
interface Spot {
  /** 0 to 1000, from its back to its tip. */
  x: number;
  /** 0 to 1000, from its top to its bottom. */
  y: number;
  /** 0 to 359, clockwise. */
  degrees: number;
  /** 30 to 300, in thousandths of its length. */
  width: number;
}

interface TreeNode {
  id: string;
  name: string;
  text: string;
  cost: number;
  /** From the core, with y down. */
  x: number;
  y: number;
  /** Names a file in `glyphs/`. */
  glyph: string;
  keystone: boolean;
  /** Of those that are unlocked in a group, only one is in force. */
  group: string | null;
}

/** By their places among the nodes. Null is the core, and a bent link follows a ring. */
interface TreeLink {
  from: number | null;
  to: number;
  bent: boolean;
}

type Standing = "open" | "dear" | "unreached" | "unlocked";

interface Setting {
  id: string;
  name: string;
  about: string;
  kind: "switch" | "slider" | "stepper" | "choice" | "button";
  value: number;
  least: number;
  most: number;
  step: number;
  /** The value in words. */
  text: string;
}

interface Hit {
  label: string;
  value: string;
  note: string;
  /** What made its number, and what each added. */
  lines: { source: string; text: string; change: number }[];
}

interface Summary {
  killer: string | null;
  place: string;
  totals: { label: string; value: string }[];
  /** For each slot. */
  worn: ({ base: string; rarity: "common" | "magic" | "rare" | "unique" } | null)[];
  /** The largest first, each with its share of the damage. */
  sources: { name: string; share: number }[];
  /** The latest first. */
  hits: Hit[];
  payout: { label: string; credits: number }[];
  earned: number;
}

interface Figure {
  label: string;
  value: string;
}

interface CardLine {
  kind: "base" | "affix" | "override";
  name: string;
  /** Empty for a base's or a chip's own rule. */
  family: string;
  text: string;
  /** How many slotted chips it amplifies. */
  amplifies: number;
  /** Its place among the item's affixes, for `lock`. */
  affix: number | null;
  locked: boolean;
  /** No reroll changes it. */
  stays: boolean;
}

interface Card {
  id: number;
  base: string;
  name: string;
  subtitle: string;
  rarity: "common" | "magic" | "rare" | "unique";
  level: number;
  /** Its slot, or "Chip". */
  place: string;
  worn: boolean;
  properties: Figure[];
  lines: CardLine[];
  lore: string | null;
  /** Why a chip would not do all that it says. */
  caveat: string | null;
  /** Null if it is worn, or is a chip with no free socket. */
  comparison: {
    replaces: string | null;
    changes: { label: string; text: string; better: boolean }[];
    gained: string[];
    lost: string[];
    /** The estimated change to the last fight's damage, in percent. */
    lastFight: number | null;
  } | null;
}

/** A bench's price, or why it will not do the work. */
interface Quote {
  scrap: number | null;
  refusal: string | null;
}

interface Piece {
  card: Card;
  reroll: Quote;
  upgrade: Quote;
  /** For each affix. */
  locks: Quote[];
  upgraded: { level: number; properties: Figure[] };
}

interface Stall {
  kind: "merchant" | "bench" | "shrine" | "bargain";
  /** The player's. */
  scrap: number;
  maxHp: number;
  bagIsFull: boolean;
  offers: { card: Card; scrap: number; maxHpPercent: number; maxHpAfter: number }[];
  /** At a bench: what is worn, and then what is in the bag. */
  pieces: Piece[];
}

/** Something that a feat lets drop. */
interface Unlock {
  id: string;
  name: string;
  kind: "weapon" | "chassis" | "chip" | "affix" | "unique";
  /** The item whose icon it has. */
  base: string | null;
  text: string;
}

interface Feat {
  id: string;
  name: string;
  text: string;
  group: string;
  reached: number;
  needed: number;
  done: boolean;
  unlocks: Unlock[];
}

/** The feat that has to be done before something drops. */
interface FeatLock {
  name: string;
  text: string;
}

interface CodexEntry {
  id: string;
  chapter: "enemies" | "bosses" | "sectors" | "surfaces" | "weapons" | "chips" | "uniques";
  /** Null until it has been met, as is `article`. */
  name: string | null;
  /** An enemy's kills, a sector's cleared rooms, a surface's reactions or an item's finds. */
  count: number;
  article: {
    kind: string;
    /** The item whose icon it has. */
    base: string | null;
    text: string | null;
    /** A unique's lore, or a boss's story once it is beaten. */
    story: string | null;
    figures: Figure[];
    lines: string[];
  } | null;
  lock: FeatLock | null;
}

interface Tier {
  number: number;
  name: string;
  /** What it adds to those below it. */
  lines: string[];
}

interface Tiers {
  /** From 0. */
  all: Tier[];
  /** The next run's. */
  chosen: number;
  /** The highest that may be chosen, and the highest that has been won. */
  open: number;
  won: number | null;
}

interface Gains {
  feats: { id: string; name: string; text: string }[];
  unlocks: Unlock[];
  tier: Tier | null;
  codex: { id: string; name: string; chapter: CodexEntry["chapter"] }[];
}

interface Server {
  address: string;
  /** The player's. */
  name: string | null;
  connection: "connecting" | "connected" | "offline" | "signed-out";
  /** Why it is offline. */
  cause: string | null;
  /** Commands and finished runs that are shown, and that the server has yet to confirm. */
  unconfirmed: number;
  /** Held for play offline. */
  seeds: number;
  /** Why the next run would earn nothing. */
  practice: string | null;
  /** The name of a published pack that is on its way. */
  fetching: string | null;
  /** What to type on another computer, and how long it was good for when it came. */
  moveCode: { code: string; minutes: number } | null;
  /** The date of the unfinished run, if that is a daily one. */
  dailyUnderWay: string | null;
}

interface Entry {
  rank: number;
  name: string;
  won: boolean;
  rooms: number;
  kills: number;
  time: string;
  /** For `watch`. */
  replay: string;
}

interface Leaderboard {
  /** In UTC, such as "2027-01-31". Today's has no `next`. */
  day: string;
  previous: string | null;
  next: string | null;
  seed: string | null;
  /** The best first. */
  entries: Entry[];
  /** The player's, which may be far below the rest. */
  own: Entry | null;
  /** The replay that is on its way. */
  fetching: string | null;
  /** The daily run has been asked for. */
  starting: boolean;
}

interface Playback {
  /** The player's name, or the file's. */
  title: string;
  paused: boolean;
  ended: boolean;
  speed: number;
  speeds: number[];
  /** Whole seconds, so far and in all. */
  seconds: number;
  length: number;
}

interface Published {
  screen: string;
  credits: number;
  career: {
    runs: number;
    wins: number;
    mostRooms: number;
    /** One is unfinished. */
    hasRun: boolean;
    /** News of the profile, such as that it was mended. */
    note: string | null;
  };
  /** What is printed on the button for each action, on the device in use. */
  keys: Record<string, string | null>;
  gamepad: boolean;
  /** Why progress is not being saved. */
  unsaved: string | null;
  /** Null for the local career. */
  server: Server | null;

  run: {
    sector: string;
    room: string;
    cleared: boolean;
    time: string;
    seed: string;
    version: string;
  };
  /** The actions of play. Two slots are the keyboard's, and then two the gamepad's. */
  controls: { name: string; key: string | null; slots: (string | null)[] }[];

  /** Each weapon followed by its skins, and then the chips. */
  wares: Ware[];
  featured: string[];
  holdings: { owned: string[]; inUse: string[] };
  /** By ware. */
  locks: Record<string, FeatLock>;
  /** Of the ware on the stage, in degrees. */
  yaw: number;
  /** An event: the id of a skin that has been bought and not yet shown. */
  reveal: string;

  /** Those that are earned are first. */
  stickers: Sticker[];
  /** By weapon, and then by sticker. */
  stuck: Record<string, Record<string, Spot>>;
  /** After `showSide`: length over height, and points on the weapon, the roomiest first. */
  side: { aspect: number; places: [number, number][] };

  /** `rings` are radii. */
  tree: { nodes: TreeNode[]; links: TreeLink[]; rings: number[] };
  /** `fed` says of each link whether its start is unlocked. */
  progress: {
    nodes: Standing[];
    /** Whether runs begin with each node. */
    inForce: boolean[];
    fed: boolean[];
    paid: number;
    canReset: boolean;
  };
  /** The share of each link that energy has filled, and the nodes that it has reached. */
  energy: { charges: number[]; lit: boolean[] };
  /** What is held down: -1 to 1 each, with y down. */
  steering: { x: number; y: number; zoom: number };

  options: Setting[];
  /** The settings were opened from the pause menu. */
  overRun: boolean;
  display: { window: string; world: string; adapter: string };
  rebinding: {
    listening: { action: number; slot: number; seconds: number } | null;
    remark: string | null;
  };

  summary: Summary;
  /** Those that the run earned. */
  newStickers: { id: string; name: string }[];
  gains: Gains;

  stall: Stall;
  feats: Feat[];
  codex: CodexEntry[];
  tiers: Tiers;

  /** Why the last call about the account or the daily run did nothing. */
  remark: string | null;
  /** Null until it has come. */
  leaderboard: Leaderboard | null;
  playback: Playback;
}
