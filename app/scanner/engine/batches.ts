import type { Observation } from "~/contracts/finding";
import type { Limits } from "../files/limits";
import { filesUsingAliases, matchFile, type AliasUser, type Harvest } from "./matching/matcher";
import type { Project } from "./project";
import { IN_LARGE_LIBRARY, USUAL, type Allowance } from "./resolver/allowance";
import { Resolver } from "./resolver/resolver";
import { OutOfTime, withinTime } from "./time-limit";

/** Neighbouring files that are analysed together, by whichever thread is free. */
export interface Batch {
  family: string;
  paths: string[];
  bytes: number;
  allowance: Allowance;
}

export interface BatchResult {
  found: Map<string, Observation[]>;
  absorbed: Set<string>;
  parsed: string[];
  misparsed: string[];
}

const MAX_BATCH_BYTES = 1024 * 1024;
const MAX_BATCH_FILES = 128;
/** In an application, however large, far less of the source uses cryptography. */
const LIBRARY_SHARE = 1 / 3;
/** Facts take some tens of bytes for each byte of source, so they are dropped and rebuilt past this much. */
const MAX_HELD_SOURCE_BYTES = 16 * 1024 * 1024;

function allowanceFor(batches: Batch[], { index }: Project, { largeLibraryBytes }: Limits): Allowance {
  const candidates = batches.reduce((sum, { bytes }) => sum + bytes, 0);
  const all = index.reduce((sum, { size }) => sum + size, 0);
  if (candidates >= Math.max(largeLibraryBytes, all * LIBRARY_SHARE)) return IN_LARGE_LIBRARY;
  return { ...USUAL, costlyUses: Math.ceil(USUAL.costlyUses / batches.length) };
}

/** The split depends on the files alone, so the number of threads does not change a result. */
export function splitIntoBatches(family: string, project: Project, limits: Limits): Batch[] {
  const { candidates, files } = project;
  const batches: Batch[] = [];
  for (const path of candidates) {
    let batch = batches.at(-1);
    if (!batch || batch.bytes >= MAX_BATCH_BYTES || batch.paths.length >= MAX_BATCH_FILES) {
      batches.push((batch = { family, paths: [], bytes: 0, allowance: USUAL }));
    }
    batch.paths.push(path);
    batch.bytes += files.get(path)?.size ?? 0;
  }
  const allowance = allowanceFor(batches, project, limits);
  return batches.map((batch) => ({ ...batch, allowance }));
}

/** Also analyses the files that its aliases lead to. `beforeFile` lets the main thread report progress. */
export async function analyseBatch(
  project: Project,
  { paths, allowance }: Batch,
  beforeFile?: (done: number) => Promise<void> | undefined,
): Promise<BatchResult> {
  await project.loadGrammars();
  if (project.heldBytes > MAX_HELD_SOURCE_BYTES) project.release();
  const harvest: Harvest = { found: new Map(), absorbed: new Set(), aliases: new Set() };
  const queue = [...paths];
  const [queued, waiting] = [new Set(queue), new Set(queue)];
  let resolver = new Resolver(project, allowance);
  for (const [done, path] of queue.entries()) {
    await beforeFile?.(Math.min(done, paths.length));
    waiting.delete(path);
    const users = analyseFile(resolver, path, harvest);
    // An analysis that broke off leaves half-made answers, which other files would take for whole ones.
    if (!users || project.heldBytes > 2 * MAX_HELD_SOURCE_BYTES) {
      project.release();
      resolver = new Resolver(project, allowance);
    }
    for (const user of users ?? []) {
      if (user.again ? waiting.has(user.path) : queued.has(user.path)) continue;
      queue.push(user.path);
      for (const set of [queued, waiting]) set.add(user.path);
    }
  }
  const { found, absorbed } = harvest;
  return { found, absorbed, parsed: project.parsed.splice(0), misparsed: project.misparsed.splice(0) };
}

/** Returns further files that are worth analysing, or nothing if the analysis broke off. */
function analyseFile(resolver: Resolver, path: string, harvest: Harvest): AliasUser[] | undefined {
  const { project } = resolver;
  const facts = project.facts(path);
  if (!facts) return [];
  const limit = project.limits.maxAnalysisMilliseconds;
  try {
    return withinTime(limit, () => {
      const further = filesUsingAliases(resolver, facts, harvest);
      matchFile(resolver, facts, harvest);
      return further;
    });
  } catch (error) {
    const [reason, description] =
      error instanceof OutOfTime
        ? ["analysis-timeout", `Analysis took more than ${limit / 1000} seconds; some uses may be missing`]
        : ["analysis-error", `Could not be analysed: ${String(error)}`];
    project.context.reportFailure(path, reason, description);
    return undefined;
  }
}

/** A site in one batch may be absorbed by a finding in another. */
export function observationsOf(results: BatchResult[]): Observation[] {
  const found = new Map(results.flatMap((result) => [...result.found]));
  for (const { absorbed } of results) for (const site of absorbed) found.delete(site);
  return [...found.values()].flat();
}
