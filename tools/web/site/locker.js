// The locker's page: a form of a recipe's values, and the picture that they give.

import { loadProgram, meter, readSite } from "./downloads.js";
import { chosenFiles, droppedFiles, modelAmong } from "./dropped.js";
import { describe, element, offerFile, raiseCurtain, run, showProgress } from "./page.js";

const DEGREES_PER_PIXEL = 0.4;

const form = element("recipe", HTMLFormElement);
const canvas = element("picture", HTMLCanvasElement);
const report = element("report", HTMLElement);
const field = (/** @type {string} */ name) => /** @type {HTMLInputElement} */ (form[name]);

/** @type {Locker} */
let locker;
/** The model that is shown. @type {{ name: string, clips: Map<string, number> } | null} */
let model = null;
let offset = [0, 0];
/** The locker takes one call at a time. */
let queue = Promise.resolve();
let isDrawQueued = false;

/** @param {() => Promise<void>} work */
function inTurn(work) {
  queue = queue.then(work).catch((error) => say(describe(error), true));
}

/** @param {string} text @param {boolean} failed */
function say(text, failed = false) {
  report.textContent = text;
  report.classList.toggle("failed", failed);
}

function recipe() {
  const number = (/** @type {string} */ name) => Number(field(name).value);
  const animation = field("animation").value;
  const background = field("background").value;
  return {
    size: field("size").value.split("x").map(Number),
    yaw: number("yaw"),
    pitch: number("pitch"),
    roll: number("roll"),
    zoom: 2 ** number("zoom"),
    fov: number("fov"),
    offset,
    animation: animation || null,
    time: number("time") * (model?.clips.get(animation) ?? 0),
    side_on: field("side_on").checked,
    lift: field("lift").checked,
    ground: field("ground").value,
    background: background === "colour" ? field("colour").value : background,
  };
}

/** The preview and the file are the same call, so they match. */
async function capture() {
  const wanted = recipe();
  const picture = await locker.draw(JSON.stringify(wanted), field("panorama").value);
  return { picture, size: wanted.size };
}

function redraw() {
  if (isDrawQueued || !model) return;
  isDrawQueued = true;
  inTurn(async () => {
    isDrawQueued = false;
    canvas.ariaBusy = "true";
    const { picture, size } = await capture();
    [canvas.width, canvas.height] = size;
    const pixels = new ImageData(new Uint8ClampedArray(picture.rgba().buffer), canvas.width);
    picture.free();
    canvas.getContext("2d")?.putImageData(pixels, 0, 0);
    canvas.hidden = false;
    canvas.ariaBusy = String(isDrawQueued);
    element("invitation", HTMLElement).hidden = true;
  });
}

async function download() {
  const { picture } = await capture();
  offerFile(`${model?.name}.png`, new Blob([picture.png()], { type: "image/png" }));
  picture.free();
}

/** @param {import("./dropped.js").Files} files */
async function open(files) {
  const { path, others } = modelAmong(files);
  const name = path.replace(/^.*\//, "");
  say(`Reading ${name}`);
  for (const [path, file] of files) locker.add_file(path, new Uint8Array(await file.arrayBuffer()));
  /** @type {{ animations: [string, number][], triangles: number, warnings: string[] }} */
  const { animations, triangles, warnings } = JSON.parse(locker.open(path));
  model = { name: name.replace(/\.[^.]*$/, ""), clips: new Map(animations) };
  const clips = animations.map(([clip]) => new Option(clip, clip));
  field("animation").replaceChildren(new Option("rest pose", ""), ...clips);
  element("controls", HTMLFieldSetElement).disabled = false;
  const among = others > 0 ? `, the first of ${others + 1} models` : "";
  const count = `${triangles.toLocaleString("en")} ${triangles === 1 ? "triangle" : "triangles"}`;
  say([`${name}${among}: ${count}`, ...warnings].join("\n"));
  redraw();
}

/** @param {string} name @param {number} change */
function nudge(name, change) {
  const value = Number(field(name).value) + change;
  field(name).value = String(name === "yaw" ? (((value % 360) + 540) % 360) - 180 : value);
}

function listenToPointer() {
  canvas.onpointerdown = (event) => canvas.setPointerCapture(event.pointerId);
  canvas.onpointermove = ({ pointerId, shiftKey, movementX, movementY }) => {
    if (!canvas.hasPointerCapture(pointerId)) return;
    if (shiftKey) {
      const moved = [movementX / canvas.clientWidth, -movementY / canvas.clientHeight];
      offset = offset.map((value, axis) => Math.min(Math.max(value + moved[axis], -10), 10));
    } else {
      nudge("yaw", -movementX * DEGREES_PER_PIXEL);
      nudge("pitch", movementY * DEGREES_PER_PIXEL);
    }
    redraw();
  };
  canvas.onwheel = (event) => {
    event.preventDefault();
    nudge("zoom", -event.deltaY / 500);
    redraw();
  };
}

function listenForFiles() {
  const chooser = element("files", HTMLInputElement);
  chooser.onchange = () => {
    const files = chosenFiles(chooser.files ?? []);
    // So that the same file can be chosen again, once it has been exported anew.
    chooser.value = "";
    if (files.size > 0) inTurn(() => open(files));
  };
  for (const kind of /** @type {const} */ (["dragover", "dragleave", "drop"])) {
    addEventListener(kind, (event) => {
      event.preventDefault();
      document.body.classList.toggle("dragging", kind === "dragover");
      if (kind !== "drop" || !event.dataTransfer) return;
      const files = droppedFiles(event.dataTransfer);
      inTurn(async () => open(await files));
    });
  }
}

run(async () => {
  const { tools } = (await readSite()).programs;
  /** @type {ToolsProgram} */
  const program = await loadProgram(tools, meter([tools], showProgress));
  locker = await program.Locker.create();
  field("panorama").append(...program.Locker.panoramas().map((name) => new Option(name)));
  field("colour").oninput = () => {
    field("background").value = "colour";
  };
  form.oninput = redraw;
  form.onreset = () => {
    offset = [0, 0];
    setTimeout(redraw);
  };
  element("download", HTMLButtonElement).onclick = () => inTurn(download);
  listenToPointer();
  listenForFiles();
  raiseCurtain();
});
