// What the three pages share: the curtain that shows progress or failure, and the canvas.

/**
 * @template {HTMLElement} T
 * @param {string} id
 * @param {new () => T} kind
 */
export function element(id, kind) {
  const found = document.getElementById(id);
  if (!(found instanceof kind)) throw new Error(`The page has no #${id}.`);
  return found;
}

const curtain = element("curtain", HTMLElement);
const bar = element("bar", HTMLProgressElement);
const status = element("status", HTMLElement);
const again = element("again", HTMLButtonElement);

/**
 * @param {string} activity
 * @param {number} done From 0 to 1.
 */
export function showProgress(activity, done) {
  if (curtain.classList.contains("stopped")) return;
  status.textContent = activity;
  bar.value = done;
}

export function raiseCurtain() {
  curtain.hidden = !curtain.classList.contains("stopped");
}

/**
 * The first message stands, since those after it are its echoes.
 * @param {string} message
 * @param {boolean} canStartAgain
 */
export function stop(message, canStartAgain = true) {
  if (curtain.classList.contains("stopped")) return;
  curtain.classList.add("stopped");
  curtain.hidden = false;
  bar.hidden = true;
  again.hidden = !canStartAgain;
  status.textContent = message;
  document.exitPointerLock();
  if (document.fullscreenElement) document.exitFullscreen();
}

/** @param {unknown} error */
export function describe(error) {
  return error instanceof Error ? error.message : String(error);
}

/**
 * Runs a page, if the browser can.
 * @param {() => Promise<void>} main
 */
export async function run(main) {
  const fail = (/** @type {unknown} */ error) => stop(`It has stopped: ${describe(error)}`);
  again.onclick = () => location.reload();
  addEventListener("error", (event) => event.error && fail(event.error));
  const lack = await whatIsLacking();
  if (lack) return stop(lack, false);
  await main().catch(fail);
}

async function whatIsLacking() {
  const needs = "This page draws with WebGPU";
  if (!isSecureContext) return `${needs}, which browsers offer only over HTTPS or on localhost.`;
  if (!navigator.gpu) {
    return `${needs}, and this browser does not have it.\nTry a current Chrome or Edge.`;
  }
  const adapter = await navigator.gpu.requestAdapter();
  if (!adapter) {
    const advice = "Turn on hardware acceleration, or update the graphics driver.";
    return `${needs}, which this browser has turned off for this computer.\n${advice}`;
  }
  const feature = "indirect-first-instance";
  return adapter.features.has(feature) ? null : `${needs}, and this GPU lacks its "${feature}".`;
}

/** Shows the canvas when the engine first sizes it, and leaves the browser its own keys. */
export function prepareCanvas() {
  const canvas = element("ferrite", HTMLCanvasElement);
  const sized = new MutationObserver(() => {
    sized.disconnect();
    raiseCurtain();
    canvas.focus();
  });
  sized.observe(canvas, { attributeFilter: ["width"] });
  const keepForBrowser = (/** @type {KeyboardEvent} */ event) => {
    const isShortcut = event.ctrlKey || event.metaKey;
    const isReload = event.key === "F5" || (isShortcut && event.code === "KeyR");
    if (isReload || event.key === "F12") event.stopPropagation();
  };
  addEventListener("keydown", keepForBrowser, { capture: true });
  return canvas;
}

/**
 * @param {string} name
 * @param {Blob} content
 */
export function offerFile(name, content) {
  const link = document.createElement("a");
  link.download = name;
  link.href = URL.createObjectURL(content);
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}
