import path from "node:path";
import type { Cbom } from "~/contracts/cbom";
import type { Observation } from "~/contracts/finding";
import { PRODUCT_NAME, PRODUCT_VERSION } from "~/contracts/product";
import type { Detector } from "./detector";
import { detectorsFor, runDetectors } from "./detectors";
import { CodeAnalysis } from "./engine/code-analysis";
import { tuneForShortRun } from "./engine/tuning";
import { detectionContext } from "./files/detection-context";
import { embeddedLanguageOf } from "./files/embedded";
import { languageOf, unsupportedLanguageOf } from "./files/languages";
import { DEFAULT_LIMITS, type Limits } from "./files/limits";
import { listFiles, readFile, type ScanSource } from "./files/repository";
import { withKnownHelpers } from "./helpers/recognise";
import { classifyRepository } from "./results/classification";
import { withCopiedLibraries } from "./results/copied-libraries";
import { emptyCoverage, groupGaps, syntaxErrorGap } from "./results/coverage";
import { withCutHashNotes } from "./results/cut-hashes";
import { shortHash, toFindings } from "./results/findings";
import { withHybridNotes } from "./results/hybrid-halves";
import { withoutLoadsOfInlineMaterial } from "./results/inline-material";
import { withoutLibraryInternals } from "./results/library-internals";
import { summarise } from "./results/summary";
import { rulesVersion } from "./rules/version";
import { loadSettings, SETTINGS_FILES } from "./settings/load";

export type { ScanSource };

export interface ScanProgress {
  phase: "INDEX" | "DETECTION";
  done: number;
  total: number;
}

export interface ScanOptions {
  onProgress?(progress: ScanProgress): void;
  signal?: AbortSignal;
  limits?: Partial<Limits>;
}

const PROGRESS_INTERVAL_MILLISECONDS = 100;
/** The first pass keeps nothing of a file's bytes, so one buffer serves all that fit. */
const SCRATCH_BYTES = 1024 * 1024;

/** Reports progress now and then, and yields so that messages go out and an abort can arrive. */
function pacer({ onProgress, signal }: ScanOptions): (progress: ScanProgress) => Promise<void> | undefined {
  let due = 0;
  return (progress) => {
    signal?.throwIfAborted();
    if (performance.now() < due && progress.done > 0 && progress.done < progress.total) return undefined;
    due = performance.now() + PROGRESS_INTERVAL_MILLISECONDS;
    onProgress?.(progress);
    return new Promise((resolve) => setImmediate(resolve));
  };
}

function increment(counts: Record<string, number>, key: string | undefined): void {
  if (key) counts[key] = (counts[key] ?? 0) + 1;
}

/** Takes the inventory of a folder. Nothing in it is executed, and no file in it can fail the scan. */
export async function scan(source: ScanSource, options: ScanOptions = {}): Promise<Cbom> {
  tuneForShortRun();
  const limits = { ...DEFAULT_LIMITS, ...options.limits };
  const pace = pacer(options);
  const settings = await loadSettings(source);
  const { paths, gaps } = listFiles(source, settings.isExcluded);
  const coverage = emptyCoverage(paths.length + gaps.length);
  const context = detectionContext(source, paths, limits, gaps);
  const code = new CodeAnalysis({
    source,
    context,
    limits,
    wrappers: settings.wrappers,
    reportGap: (gap) => gaps.push(gap),
  });
  const observed = new Map<string, Observation[]>();
  const record = (observation: Observation): void => {
    if (!observed.get(observation.file)?.push(observation)) observed.set(observation.file, [observation]);
  };

  const wanted = new Map<string, Detector[]>();
  const scratch = Buffer.allocUnsafeSlow(SCRATCH_BYTES);
  const paceReading = (done: number): ReturnType<typeof pace> => pace({ phase: "INDEX", done, total: paths.length });
  for (const [done, name] of paths.entries()) {
    await paceReading(done - wanted.size);
    const file = readFile(source, name, limits.maxFileBytes, scratch);
    if (!("bytes" in file)) {
      gaps.push(file);
      continue;
    }
    coverage.filesRead++;
    const language = languageOf(name, file.bytes) ?? embeddedLanguageOf(file);
    if (language && (await code.add(file, language))) increment(coverage.languages, language);
    else increment(coverage.unsupportedLanguages, language ?? unsupportedLanguageOf(name));
    const detectors = SETTINGS_FILES.includes(name) ? [] : detectorsFor(file, context);
    if (detectors.length > 0) wanted.set(name, detectors);
  }
  try {
    // The detectors wait until now so that they run while other threads analyse code.
    code.start();
    let done = paths.length - wanted.size;
    for (const [name, detectors] of wanted) {
      await paceReading(done++);
      (await runDetectors(detectors, name, context)).forEach(record);
    }
    await paceReading(paths.length);
    const { observations, filesParsed, misparsed } = await code.finish((done, total) =>
      pace({ phase: "DETECTION", done, total }),
    );
    observations.forEach(record);
    coverage.filesParsed = filesParsed;
    if (misparsed.length > 0) coverage.syntaxErrors = syntaxErrorGap(misparsed);
  } finally {
    await code.stop();
  }

  const judged = [...observed.keys()].sort().flatMap((file) => {
    const text = context.read(file)?.text;
    const distinct = withoutLoadsOfInlineMaterial(observed.get(file) ?? [], text);
    return toFindings(file, text, withCutHashNotes(withHybridNotes(withKnownHelpers(file, text, distinct)), text));
  });
  const findings = withoutLibraryInternals(withCopiedLibraries(judged, context));
  return {
    repo: { name: source.name ?? path.basename(path.resolve(source.root)) },
    meta: {
      fingerprint: shortHash(findings.map(({ fingerprint }) => fingerprint).join()),
      engine: `${PRODUCT_NAME} ${PRODUCT_VERSION} (rules ${rulesVersion()})`,
      generatedAt: new Date().toISOString(),
    },
    summary: summarise(findings, {
      filesRead: coverage.filesRead,
      classification: classifyRepository(findings, context),
    }),
    coverage: {
      ...coverage,
      skipped: groupGaps(gaps, "skipped"),
      failed: groupGaps(gaps, "failed"),
      warnings: settings.warnings,
    },
    findings,
  };
}
