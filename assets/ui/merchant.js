import { operateOffers } from "./parts/offers.js";

operateOffers({ title: "Merchant", terms: "Buy as much as you can pay for.", take: "Buy" });
