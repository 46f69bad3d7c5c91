// The site on loopback, and Chromium with WebGPU on its software adapter.

import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { createRequire } from "node:module";
import { extname, join } from "node:path";
import { built, output, PATIENCE_MS } from "./system.js";

const { chromium } = createRequire(join(built, "platforms/package.json"))("playwright-core");

const QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-quic"];
const WEBGPU = [
  "--enable-unsafe-webgpu",
  "--enable-features=Vulkan",
  "--use-vulkan=swiftshader",
  "--use-angle=swiftshader",
  "--use-webgpu-adapter=swiftshader",
];
const TYPES = {
  ".css": "text/css",
  ".html": "text/html",
  ".js": "text/javascript",
  ".svg": "image/svg+xml",
};

/** As the plainest host would: under a path, with no compression. `requests` lists all it heard. */
export async function serveSite(test) {
  const folders = { site: join(built, "dist/web"), checks: join(built, "platforms/checks") };
  const requests = [];
  const server = createServer(async (request, response) => {
    const [, folder, ...path] = new URL(request.url, "http://site").pathname.split("/");
    const file = join(folders[folder] ?? folders.site, path.join("/") || "index.html");
    const content = await readFile(file).catch(() => null);
    requests.push({ method: request.method, url: request.url, bytes: content?.length ?? 0 });
    response.writeHead(content ? 200 : 404, {
      "content-type": TYPES[extname(file)] ?? "text/plain",
    });
    response.end(content);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  test.after(() => server.close().closeAllConnections());
  return { url: `http://127.0.0.1:${server.address().port}/site/`, requests };
}

/** `page.errors` gathers the console's errors, and what was thrown and not caught. */
export async function openBrowser(test, { webgpu = true, size = [640, 390] } = {}) {
  const browser = await chromium.launch({
    executablePath: process.env.CHROMIUM ?? output(["sh", "-c", "command -v chromium"]),
    args: [...QUIET, ...(webgpu ? WEBGPU : ["--disable-gpu"])],
  });
  test.after(() => browser.close());
  const context = await browser.newContext({ viewport: { width: size[0], height: size[1] } });
  context.setDefaultTimeout(PATIENCE_MS);
  const page = await context.newPage();
  page.errors = [];
  page.on("pageerror", (error) => page.errors.push(error.stack || error.message));
  page.on("console", (message) => {
    // Chromium gives WebGPU's complaints as warnings.
    const isGrave = /^ ?WARN|While |Invalid /.test(message.text());
    if (message.type() === "error" || isGrave) page.errors.push(message.text());
  });
  return page;
}

/** One of the site's pages, once it has loaded. */
export async function openPage(test, path, size) {
  const page = await openBrowser(test, { size });
  await page.goto(`${(await serveSite(test)).url}${path}`);
  await page.waitForSelector("#curtain", { state: "hidden" });
  return page;
}

export async function downloadFrom(page, button, file) {
  const [download] = await Promise.all([page.waitForEvent("download"), page.click(button)]);
  await download.saveAs(file);
  return download.suggestedFilename();
}
