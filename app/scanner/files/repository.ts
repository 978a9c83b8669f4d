import fs from "node:fs";
import { UserError } from "~/contracts/errors";
import type { SourceFile } from "../detector";
import { describeSize } from "./limits";
import { decodeText } from "./text";

export interface ScanSource {
  root: string;
  name?: string;
  /** Patched or new file contents, by path, read in place of the files under `root`. */
  overlay?: Record<string, string>;
}

/** Why a file was not read, or not understood. */
export interface Gap {
  path: string;
  outcome: "skipped" | "failed";
  reason: string;
  description: string;
}

const VERSION_CONTROL = new Set([".git", ".hg", ".svn"]);
const LFS_POINTER = Buffer.from("version https://git-lfs.github.com/spec/");

class LazyTextFile implements SourceFile {
  #decoded: { text: string | undefined } | undefined;

  constructor(
    readonly path: string,
    readonly bytes: Buffer,
  ) {}

  get text(): string | undefined {
    return (this.#decoded ??= { text: decodeText(this.bytes)?.text }).text;
  }
}

const skipped = (path: string, reason: string, description: string): Gap => ({
  path,
  outcome: "skipped",
  reason,
  description,
});

const unreadable = (path: string): Gap => ({
  path,
  outcome: "failed",
  reason: "unreadable",
  description: "Could not be read",
});

function requireFolder(root: string): void {
  if (!fs.existsSync(root)) throw new UserError(400, "PATH_NOT_FOUND", `There is no folder at ${root}.`);
  if (!fs.statSync(root).isDirectory()) {
    throw new UserError(400, "NOT_A_FOLDER", `${root} is a file. Give the folder that holds it.`);
  }
}

/** Links are never followed, so that no loop can trap the walk and no path can leave the root. */
export function listFiles(
  { root, overlay = {} }: ScanSource,
  isExcluded: (path: string) => boolean = () => false,
): { paths: string[]; gaps: Gap[] } {
  requireFolder(root);
  const paths = new Set(Object.keys(overlay).filter((path) => !isExcluded(path)));
  const gaps: Gap[] = [];
  const folders = [""];
  for (let folder = folders.pop(); folder !== undefined; folder = folders.pop()) {
    let entries: fs.Dirent[];
    try {
      entries = fs.readdirSync(`${root}/${folder}`, { withFileTypes: true });
    } catch (cause) {
      if (!folder)
        throw new UserError(400, "PATH_UNREADABLE", `${root} cannot be read. Check its permissions.`, { cause });
      gaps.push(unreadable(folder));
      continue;
    }
    for (const entry of entries) {
      const path = folder + entry.name;
      if (VERSION_CONTROL.has(entry.name)) continue;
      if (isExcluded(path)) gaps.push(skipped(path, "excluded", "Excluded by .cyberseq.yml"));
      else if (entry.isDirectory()) folders.push(`${path}/`);
      else if (entry.isFile()) paths.add(path);
      else if (entry.isSymbolicLink()) gaps.push(skipped(path, "symlink", "A symbolic link, not followed"));
      else gaps.push(skipped(path, "special-file", "Not a regular file"));
    }
  }
  const sorted = [...paths].sort();
  if (paths.has(".gitmodules")) gaps.push(...absentSubmodules({ root, overlay }, sorted));
  return { paths: sorted, gaps };
}

function absentSubmodules(source: ScanSource, paths: string[]): Gap[] {
  const list = readFile(source, ".gitmodules", 1 << 20);
  const text = "bytes" in list ? (list.text ?? "") : "";
  return [...text.matchAll(/^[ \t]*path[ \t]*=[ \t]*(\S.*)$/gm)]
    .map(([, folder = ""]) => folder.trim())
    .filter((folder) => !paths.some((path) => path.startsWith(`${folder}/`)))
    .map((folder) => skipped(folder, "submodule", "A submodule that is not checked out"));
}

/** Reads until the file ends or `bytes` is full. */
function fill(descriptor: number, bytes: Buffer): Buffer {
  let filled = 0;
  for (let count = 1; count > 0 && filled < bytes.length; filled += count) {
    count = fs.readSync(descriptor, bytes, filled, bytes.length - filled, filled);
  }
  return bytes.subarray(0, filled);
}

function readBounded(file: string, maxBytes: number, scratch?: Buffer): Buffer | undefined {
  const descriptor = fs.openSync(file, "r");
  try {
    // Asking for a small file's size costs about as much as reading it.
    const start = scratch && fill(descriptor, scratch);
    if (start && start.length < scratch.length) return start.length > maxBytes ? undefined : start;
    const { size } = fs.fstatSync(descriptor);
    return size > maxBytes ? undefined : fill(descriptor, Buffer.allocUnsafe(size));
  } finally {
    fs.closeSync(descriptor);
  }
}

/** `path` must come from `listFiles`. A file that is read into `scratch` lasts only until the next one is. */
export function readFile(
  { root, overlay }: ScanSource,
  path: string,
  maxBytes: number,
  scratch?: Buffer,
): SourceFile | Gap {
  if (overlay && Object.hasOwn(overlay, path)) return new LazyTextFile(path, Buffer.from(overlay[path] ?? ""));
  let bytes: Buffer | undefined;
  try {
    bytes = readBounded(`${root}/${path}`, maxBytes, scratch);
  } catch {
    return unreadable(path);
  }
  if (!bytes) return skipped(path, "too-large", `Larger than ${describeSize(maxBytes)}`);
  if (bytes.length < 1024 && bytes.indexOf(LFS_POINTER) === 0) {
    return skipped(path, "lfs-pointer", "A Git LFS pointer; the content is stored elsewhere");
  }
  return new LazyTextFile(path, bytes);
}
