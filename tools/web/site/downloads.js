// Fetching the programs and the game's files. Each is packed already, so any static host will do.

const SITE_VERSION = 1;
const UNPACKER = "./unpack.js";

/** @param {string} url @param {RequestInit} [options] */
async function get(url, options) {
  const response = await fetch(url, options).catch(() => null);
  if (!response?.ok) {
    throw new Error(`${url} could not be fetched (${response?.status ?? "no connection"}).`);
  }
  return response;
}

/** @type {Promise<Unpacker> | undefined} */
let unpacker;

async function loadUnpacker() {
  const [module, code] = await Promise.all([import(UNPACKER), get("unpack.wasm")]);
  await module.default({ module_or_path: await code.arrayBuffer() });
  return module;
}

/** @returns {Promise<Site>} */
export async function readSite() {
  const site = await (await get("site.json", { cache: "no-cache" })).json();
  if (site.version !== SITE_VERSION) throw new Error("the site has changed. Reload the page.");
  return site;
}

/**
 * @param {Download} download
 * @param {(bytes: number) => void} [received]
 */
export async function fetchBytes({ url }, received) {
  unpacker ??= loadUnpacker();
  const count = new TransformStream({
    transform(chunk, stream) {
      received?.(chunk.length);
      stream.enqueue(chunk);
    },
  });
  const body = new Response((await get(url)).body?.pipeThrough(count));
  const { unpack } = await unpacker;
  try {
    return unpack(new Uint8Array(await body.arrayBuffer()));
  } catch {
    throw new Error(`${url} did not arrive whole.`);
  }
}

/**
 * Gives what to call with each part of `downloads` that is received.
 * @param {Download[]} downloads
 * @param {(activity: string, done: number) => void} show
 */
export function meter(downloads, show) {
  const total = downloads.reduce((sum, { bytes }) => sum + bytes, 0);
  const megabytes = (/** @type {number} */ bytes) => (bytes / 1e6).toFixed(1);
  let done = 0;
  return (/** @type {number} */ bytes) => {
    done += bytes;
    show(`Downloading, ${megabytes(done)} of ${megabytes(total)} MB`, done / total);
  };
}

/**
 * @param {Site["programs"][string]} program
 * @param {(bytes: number) => void} [received]
 */
export async function loadProgram(program, received) {
  const [module, code] = await Promise.all([
    import(`./${program.script}`),
    fetchBytes(program, received),
  ]);
  await module.default({ module_or_path: code });
  return module;
}

/**
 * @param {GameFiles} files
 * @param {Bundle} bundle
 * @param {Uint8Array} content
 */
export function deliver(files, bundle, content) {
  let start = 0;
  for (const [path, length] of bundle.files) {
    files.deliver(path, content.subarray(start, start + length));
    start += length;
  }
}

/** @param {Site} site */
export function allPaths(site) {
  return [site.first, ...site.later].flatMap((bundle) => bundle.files.map(([path]) => path));
}
