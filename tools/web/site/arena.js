// The arena's page.

import { loadProgram, meter, readSite } from "./downloads.js";
import { prepareCanvas, run, showProgress } from "./page.js";

run(async () => {
  const { tools } = (await readSite()).programs;
  /** @type {ToolsProgram} */
  const program = await loadProgram(tools, meter([tools], showProgress));
  prepareCanvas();
  await program.arena();
});
