import { operateOffers } from "./parts/offers.js";

operateOffers(
  engine.data.stall.kind === "bargain"
    ? { title: "Bargain", terms: "Take one for maximum HP, or walk away.", take: "Take" }
    : { title: "Shrine", terms: "Take one, for nothing. The rest are lost.", take: "Take" },
);
