import { operateOptions } from "./parts/options.js";

operateOptions();
