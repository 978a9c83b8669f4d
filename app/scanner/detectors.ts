import { messageOf } from "~/contracts/errors";
import type { Observation } from "~/contracts/finding";
import { configDetector } from "./config/detector";
import { sshOptionsDetector } from "./config/ssh-options";
import { constantsDetector } from "./constants/detector";
import { dependencyDetector } from "./dependencies/detector";
import type { DetectionContext, Detector, SourceFile } from "./detector";
import { materialDetector } from "./material/detector";

/** Everything that finds cryptography outside program code. */
const DETECTORS: Detector[] = [
  configDetector,
  materialDetector,
  dependencyDetector,
  constantsDetector,
  sshOptionsDetector,
];

function reportError({ name }: Detector, path: string, error: unknown, context: DetectionContext): void {
  // A parser's message may quote the file, which may hold a key, so only its first words are kept.
  const cause = /^[\w ,.-]{0,60}/.exec(messageOf(error))?.[0].trim();
  context.reportFailure(path, `${name}-error`, `Could not be read as ${name}: ${cause}`);
}

export function detectorsFor(file: SourceFile, context: DetectionContext): Detector[] {
  return DETECTORS.filter((detector) => {
    try {
      return detector.wants(file);
    } catch (error) {
      reportError(detector, file.path, error, context);
      return false;
    }
  });
}

export async function runDetectors(
  detectors: Detector[],
  path: string,
  context: DetectionContext,
): Promise<Observation[]> {
  const file = context.read(path);
  if (!file) {
    context.reportFailure(path, "unreadable", "Could not be read");
    return [];
  }
  let observations: Observation[] = [];
  for (const detector of detectors) {
    try {
      observations = observations.concat(await detector.detect(file, context));
    } catch (error) {
      reportError(detector, path, error, context);
    }
  }
  return observations;
}
