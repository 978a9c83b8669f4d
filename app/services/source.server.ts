import { repositoryLimits } from "~/connectors/git/limits";
import { materialise } from "~/connectors/git/materialise";
import { readBlobs, type TreeEntry, treeEntries } from "~/connectors/git/objects";
import { UserError } from "~/contracts/errors";
import { findScanRow } from "~/models/scans.server";
import { makeWorkFolder, removeFolder } from "~/platform/data-folder.server";
import { ensureStore } from "./scanning/stores.server";
import { getCompletedScan } from "./scans.server";

export interface SourceFile extends TreeEntry {
  content: Buffer;
}

const MAX_FILE_MB = 20;

/** The bare repository that holds a completed scan's commit. Scans of one project and commit share it. */
export async function openSource(scanId: number): Promise<{ store: string; commit: string }> {
  const scan = findScanRow(getCompletedScan(scanId).id);
  if (!scan?.commit || scan.sourcePruned) {
    const advice = scan?.repoUrl
      ? "This scan's source is no longer kept; its findings are. Scan the repository again to see or change the code."
      : "This scan was imported, so it has findings and no source.";
    throw new UserError(409, "SOURCE_UNAVAILABLE", advice);
  }
  return { store: await ensureStore(scan, scan.commit), commit: scan.commit };
}

/** The regular files of the scanned commit, in path order. */
export async function listSourceFiles(scanId: number): Promise<TreeEntry[]> {
  const { store, commit } = await openSource(scanId);
  const files: TreeEntry[] = [];
  for await (const entry of treeEntries(store, commit)) if (entry.type === "file") files.push(entry);
  return files;
}

/** Links and submodules included. */
export async function listTreePaths(scanId: number): Promise<string[]> {
  const { store, commit } = await openSource(scanId);
  const paths: string[] = [];
  for await (const entry of treeEntries(store, commit)) paths.push(entry.path);
  return paths;
}

async function findFile(store: string, commit: string, file: string): Promise<TreeEntry | undefined> {
  if (file.includes("\0") || file.length > 4096 || file.split("/").some((name) => /^\.{0,2}$/.test(name))) return;
  for await (const entry of treeEntries(store, commit, file)) {
    return entry.path === file && entry.type === "file" ? entry : undefined;
  }
}

/** Reads from git's objects, never from a path on disk, so no `..` or link leads anywhere. */
export async function readSourceFile(scanId: number, file: string): Promise<SourceFile> {
  const { store, commit } = await openSource(scanId);
  const entry = await findFile(store, commit, file);
  if (!entry) throw new UserError(404, "FILE_NOT_FOUND", "The scanned commit has no such file.");
  if (entry.bytes > MAX_FILE_MB * 1024 * 1024) {
    throw new UserError(413, "FILE_TOO_LARGE", `That file is larger than ${MAX_FILE_MB} MB, too large to show.`);
  }
  const pieces: Buffer[] = [];
  await readBlobs(store, [entry], () => ({ write: (bytes) => pieces.push(bytes), close: () => undefined }));
  return { ...entry, content: Buffer.concat(pieces) };
}

/** The scanned commit's files in a folder that may be changed, and is gone afterwards. */
export async function withSourceFolder<T>(
  scanId: number,
  use: (root: string) => Promise<T>,
  signal?: AbortSignal,
): Promise<T> {
  const { store, commit } = await openSource(scanId);
  const root = makeWorkFolder("source");
  try {
    await materialise(store, commit, root, repositoryLimits(), signal);
    return await use(root);
  } finally {
    await removeFolder(root);
  }
}
