import type { Observation } from "~/contracts/finding";
import type { DetectionContext, SourceFile } from "../detector";
import type { Language } from "../files/languages";
import { describeSize, type Limits } from "../files/limits";
import type { Gap, ScanSource } from "../files/repository";
import { FAMILIES } from "../languages/families";
import { analyseBatch, observationsOf, splitIntoBatches, type Batch, type BatchResult } from "./batches";
import type { FileTree } from "./facts/adapter";
import { createFileTree } from "./file-tree";
import { openProject, type Wrappers } from "./open-project";
import type { Project } from "./project";
import { AnalysisThreads, claimBatch, noClaims, threadsFor } from "./threads";

interface AnalysisOptions {
  source: ScanSource;
  context: DetectionContext;
  limits: Limits;
  wrappers: Wrappers;
  reportGap(gap: Gap): void;
}

type Pace = (done: number, total: number) => Promise<void> | undefined;

/** Finds cryptography in program code: `add` every source file, then `start`, `finish` and `stop`. */
export class CodeAnalysis {
  private readonly projects = new Map<string, Project>();
  private readonly tree: FileTree;
  private readonly claims = noClaims();
  private readonly results: BatchResult[] = [];
  private batches: Batch[] = [];
  private threads: AnalysisThreads | undefined;
  private filesDone = 0;

  constructor(private readonly options: AnalysisOptions) {
    this.tree = createFileTree(options.context);
  }

  /** False if the language has no adapter. A family's adapters and rules load with its first file. */
  async add(file: SourceFile, language: Language): Promise<boolean> {
    const { context, limits, wrappers, reportGap } = this.options;
    const family = FAMILIES.find(({ languages }) => languages.includes(language));
    if (!family) return false;
    if (file.bytes.length > limits.maxSourceBytes) {
      const description = `Source larger than ${describeSize(limits.maxSourceBytes)}, searched only for keys and certificates`;
      reportGap({ path: file.path, outcome: "skipped", reason: "source-too-large", description });
      return true;
    }
    let project = this.projects.get(family.id);
    if (!project) {
      project = await openProject(family, { wrappers, tree: this.tree, context, limits });
      this.projects.set(family.id, project);
    }
    project.add(file, language);
    return true;
  }

  /** Sets other threads to work, if there is enough of it. */
  start(): void {
    const { source, context, limits, wrappers, reportGap } = this.options;
    const batches = (this.batches = [...this.projects].flatMap(([id, project]) =>
      splitIntoBatches(id, project, limits),
    ));
    const count = threadsFor(batches, limits);
    if (count === 0) return;
    const files = new Map(Array.from(this.projects, ([id, project]) => [id, project.index]));
    const setup = { source, paths: context.paths, limits, wrappers, files, batches, claims: this.claims };
    this.threads = new AnalysisThreads(count, setup, ({ index, gaps, ...result }) => {
      gaps.forEach(reportGap);
      this.record(index, result);
    });
  }

  async finish(pace: Pace): Promise<{ observations: Observation[]; filesParsed: number; misparsed: string[] }> {
    const { batches, results, claims } = this;
    const total = batches.reduce((count, { paths }) => count + paths.length, 0);
    const report = (within: number): ReturnType<Pace> => pace(this.filesDone + within, total);
    for (let index = batches.length - 1; claimBatch(claims, batches.length); index--) await this.analyse(index, report);
    await this.threads?.ended;
    // What a failed thread left.
    for (const index of batches.keys()) if (!results[index]) await this.analyse(index, report);
    await report(0);
    return {
      observations: observationsOf(results),
      filesParsed: new Set(results.flatMap(({ parsed }) => parsed)).size,
      misparsed: [...new Set(results.flatMap(({ misparsed }) => misparsed))].sort(),
    };
  }

  async stop(): Promise<void> {
    this.projects.clear();
    await this.threads?.stop();
  }

  private async analyse(index: number, report: (within: number) => ReturnType<Pace>): Promise<void> {
    const batch = this.batches[index];
    const project = batch && this.projects.get(batch.family);
    if (!project) return;
    for (const other of this.projects.values()) if (other !== project) other.release();
    this.record(index, await analyseBatch(project, batch, report));
  }

  private record(index: number, result: BatchResult): void {
    this.results[index] = result;
    this.filesDone += this.batches[index]?.paths.length ?? 0;
  }
}
