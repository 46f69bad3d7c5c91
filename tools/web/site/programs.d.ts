/** What the WebAssembly modules export, and what `site.json` says. */

interface Download {
  url: string;
  /** As it is sent, packed with Zstandard. */
  bytes: number;
}

interface Bundle extends Download {
  /** Each file's path and length, in the order that they are joined. */
  files: [string, number][];
}

interface Site {
  version: number;
  programs: Record<string, Download & { script: string }>;
  /** What the title needs. */
  first: Bundle;
  /** The most wanted first. */
  later: Bundle[];
}

interface Program {
  default(options: { module_or_path: BufferSource }): Promise<unknown>;
}

interface Unpacker extends Program {
  unpack(packed: Uint8Array): Uint8Array;
}

interface GameFiles {
  deliver(path: string, content: Uint8Array): void;
}

interface GameProgram extends Program {
  Files: new (paths: string[]) => GameFiles;
  play(files: GameFiles, flags: string[], ready: () => void): Promise<void>;
}

interface Picture {
  rgba(): Uint8Array<ArrayBuffer>;
  png(): Uint8Array<ArrayBuffer>;
  free(): void;
}

interface Locker {
  add_file(path: string, content: Uint8Array): void;
  open(path: string): string;
  draw(recipe: string, panorama: string): Promise<Picture>;
}

interface ToolsProgram extends Program {
  arena(): Promise<void>;
  Locker: { create(): Promise<Locker>; panoramas(): string[] };
}

interface Navigator {
  gpu?: { requestAdapter(): Promise<{ features: ReadonlySet<string> } | null> };
}
