import type { Observation } from "~/contracts/finding";
import { filesUsingAliases, matchFile, type AliasUser, type Harvest } from "./matching/matcher";
import type { Project } from "./project";
import { Resolver } from "./resolver/resolver";

/** Neighbouring files that are analysed together, by whichever thread is free. */
export interface Batch {
  family: string;
  paths: string[];
  bytes: number;
  /** Its share of the uses that may take the resolver's whole budget. */
  costlyUses: number;
}

export interface BatchResult {
  found: Map<string, Observation[]>;
  absorbed: Set<string>;
  parsed: string[];
  misparsed: string[];
}

const MAX_BATCH_BYTES = 1024 * 1024;
const MAX_BATCH_FILES = 128;
const MAX_COSTLY_USES = 50;
/** Facts take some tens of bytes for each byte of source, so they are dropped and rebuilt past this much. */
const MAX_HELD_SOURCE_BYTES = 16 * 1024 * 1024;

/** The split depends on the files alone, so the number of threads does not change a result. */
export function splitIntoBatches(family: string, { candidates, files }: Project): Batch[] {
  const batches: Batch[] = [];
  for (const path of candidates) {
    let batch = batches.at(-1);
    if (!batch || batch.bytes >= MAX_BATCH_BYTES || batch.paths.length >= MAX_BATCH_FILES) {
      batches.push((batch = { family, paths: [], bytes: 0, costlyUses: 0 }));
    }
    batch.paths.push(path);
    batch.bytes += files.get(path)?.size ?? 0;
  }
  return batches.map((batch) => ({ ...batch, costlyUses: Math.ceil(MAX_COSTLY_USES / batches.length) }));
}

/** Also analyses the files that its aliases lead to. `beforeFile` lets the main thread report progress. */
export async function analyseBatch(
  project: Project,
  { paths, costlyUses }: Batch,
  beforeFile?: (done: number) => Promise<void> | undefined,
): Promise<BatchResult> {
  await project.loadGrammars();
  if (project.heldBytes > MAX_HELD_SOURCE_BYTES) project.release();
  const harvest: Harvest = { found: new Map(), absorbed: new Set(), aliases: new Set() };
  const queue = [...paths];
  const [queued, waiting] = [new Set(queue), new Set(queue)];
  let resolver = new Resolver(project, costlyUses);
  for (const [done, path] of queue.entries()) {
    await beforeFile?.(Math.min(done, paths.length));
    if (project.heldBytes > 2 * MAX_HELD_SOURCE_BYTES) {
      project.release();
      resolver = new Resolver(project, costlyUses);
    }
    waiting.delete(path);
    for (const user of analyseFile(resolver, path, harvest)) {
      if (user.again ? waiting.has(user.path) : queued.has(user.path)) continue;
      queue.push(user.path);
      for (const set of [queued, waiting]) set.add(user.path);
    }
  }
  const { found, absorbed } = harvest;
  return { found, absorbed, parsed: project.parsed.splice(0), misparsed: project.misparsed.splice(0) };
}

/** Returns further files that are worth analysing. */
function analyseFile(resolver: Resolver, path: string, harvest: Harvest): AliasUser[] {
  const { project } = resolver;
  const facts = project.facts(path);
  if (!facts) return [];
  try {
    const further = filesUsingAliases(resolver, facts, harvest);
    matchFile(resolver, facts, harvest);
    return further;
  } catch (error) {
    project.context.reportFailure(path, "analysis-error", `Could not be analysed: ${String(error)}`);
    return [];
  }
}

/** A site in one batch may be absorbed by a finding in another. */
export function observationsOf(results: BatchResult[]): Observation[] {
  const found = new Map(results.flatMap((result) => [...result.found]));
  for (const { absorbed } of results) for (const site of absorbed) found.delete(site);
  return [...found.values()].flat();
}
