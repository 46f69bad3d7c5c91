import { operateSummary } from "./parts/summary.js";

const { killer, place } = engine.data.summary;
const story = killer ? `${killer} · ${place}` : place;
operateSummary({ verdict: "Shut down", story, hits: "What killed you", sign: "−" });
