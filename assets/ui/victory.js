import { operateSummary } from "./parts/summary.js";

const story = "Every sector is clear. The machine is yours";
operateSummary({ verdict: "Victory", story, hits: "Your last hits", sign: "" });
