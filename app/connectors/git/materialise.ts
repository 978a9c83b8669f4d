import fs from "node:fs";
import path from "node:path";
import { type Cbom, type CoverageGap, coverageGap } from "~/contracts/cbom";
import { isDiskFull } from "~/platform/disk-full";
import { MEGABYTE, type RepositoryLimits, tooLarge, tooManyFiles } from "./limits";
import { type BlobSink, readBlobs, type TreeEntry, treeEntries } from "./objects";

const LEFT_OUT = {
  symlink: "Symbolic link, not followed",
  submodule: "Submodule, not fetched: scan its repository",
  "unusable-path": "A path that cannot be written safely",
};
type Reason = keyof typeof LEFT_OUT;

const DISCARD: BlobSink = { write: () => undefined, close: () => undefined };

/** Git's object format allows `..` and `.git` as names, though git itself never writes them. */
function isSafePath(file: string): boolean {
  return file.split(path.sep === "/" ? "/" : /[\\/:]/).every((name) => !/^(\.{0,2}|\.git)$/i.test(name));
}

function createFile(root: string, entry: TreeEntry): BlobSink {
  const file = path.join(root, entry.path);
  fs.mkdirSync(path.dirname(file), { recursive: true });
  const descriptor = fs.openSync(file, "wx", entry.mode === "100755" ? 0o755 : 0o644);
  return { write: (bytes) => fs.writeFileSync(descriptor, bytes), close: () => fs.closeSync(descriptor) };
}

/**
 * Writes a commit's regular files into `root`, byte for byte, and returns what it left out.
 * No link is ever created, so nothing written or later read can be outside `root`.
 */
export async function materialise(
  store: string,
  commit: string,
  root: string,
  limits: RepositoryLimits,
  signal?: AbortSignal,
): Promise<CoverageGap[]> {
  const leftOut = new Map<Reason, string[]>();
  const leaveOut = (reason: Reason, entry: TreeEntry): void => {
    if (!leftOut.get(reason)?.push(entry.path)) leftOut.set(reason, [entry.path]);
  };

  const files: TreeEntry[] = [];
  let count = 0;
  let bytes = 0;
  for await (const entry of treeEntries(store, commit)) {
    if (++count > limits.maxFiles) throw tooManyFiles(limits);
    if ((bytes += entry.bytes) > limits.maxRepoMb * MEGABYTE) throw tooLarge(limits);
    if (entry.type !== "file") leaveOut(entry.type, entry);
    else if (isSafePath(entry.path)) files.push(entry);
    else leaveOut("unusable-path", entry);
  }

  fs.mkdirSync(root, { recursive: true });
  await readBlobs(store, files, (entry) => {
    signal?.throwIfAborted();
    try {
      return createFile(root, entry);
    } catch (error) {
      if (isDiskFull(error)) throw error;
      leaveOut("unusable-path", entry);
      return DISCARD;
    }
  });
  return [...leftOut].map(([reason, paths]) => coverageGap(reason, LEFT_OUT[reason], paths));
}

/** The scanner never saw what `materialise` left out, so its coverage has to be told. */
export function withGaps(cbom: Cbom, gaps: CoverageGap[]): Cbom {
  const { coverage } = cbom;
  const filesTotal = gaps.reduce((total, gap) => total + gap.count, coverage.filesTotal);
  return { ...cbom, coverage: { ...coverage, filesTotal, skipped: [...coverage.skipped, ...gaps] } };
}
