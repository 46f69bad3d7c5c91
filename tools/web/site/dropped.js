// Reading what is dropped on the page.

const MOST_FILES = 2000;
const MOST_BYTES = 512 * 2 ** 20;

/** @typedef {Map<string, File>} Files By their paths in the drop. */

/**
 * Call it during the event, after which the browser takes the items away.
 * @param {DataTransfer} transfer
 */
export async function droppedFiles(transfer) {
  const loose = [...transfer.files];
  const entries = [...transfer.items].flatMap((item) => item.webkitGetAsEntry() ?? []);
  if (!entries.some((entry) => entry.isDirectory)) return chosenFiles(loose);
  /** @type {Files} */
  const files = new Map();
  for (const entry of entries) await gather(entry, files);
  return files;
}

/** @param {Iterable<File>} files @returns {Files} */
export function chosenFiles(files) {
  return new Map([...files].map((file) => [file.name, file]));
}

/** @param {FileSystemEntry} entry @param {Files} files */
async function gather(entry, files) {
  if (entry.name.startsWith(".")) return;
  if (entry.isFile) {
    if (files.size === MOST_FILES) throw new Error(`That is over ${MOST_FILES} files.`);
    const file = /** @type {FileSystemFileEntry} */ (entry);
    files.set(entry.fullPath.slice(1), await new Promise((...ends) => file.file(...ends)));
    return;
  }
  const reader = /** @type {FileSystemDirectoryEntry} */ (entry).createReader();
  /** @type {() => Promise<FileSystemEntry[]>} */
  const someMore = () => new Promise((...ends) => reader.readEntries(...ends));
  for (let some = await someMore(); some.length > 0; some = await someMore()) {
    for (const inner of some) await gather(inner, files);
  }
}

/**
 * The path of the first model, and how many others there are.
 * @param {Files} files
 */
export function modelAmong(files) {
  const models = [...files.keys()].filter((path) => /\.(glb|gltf)$/i.test(path)).sort();
  if (models.length === 0) {
    const [first = "That"] = files.keys();
    throw new Error(`${first} is no .glb or .gltf file. Export the model as glTF 2.0.`);
  }
  const bytes = [...files.values()].reduce((sum, file) => sum + file.size, 0);
  if (bytes > MOST_BYTES) throw new Error("That is over 512 MiB, the most that this page takes.");
  return { path: models[0], others: models.length - 1 };
}
