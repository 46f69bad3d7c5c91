// Words the next run's tier, for the title.

/** @param {Tiers | undefined} tiers */
const tier = (tiers) => tiers && `Tier ${tiers.chosen} · ${tiers.all[tiers.chosen]?.name}`;

engine.set("tier", tier);
