// A default that a deployer can override does not make its setting safe.
import { judge } from "~/catalog/status";
import type { Observation } from "~/contracts/finding";

const NOTE = "The safe value is only a default, which a deployment can replace";

export const isSafe = (observation: Observation): boolean => judge(observation).status === "quantum-safe";

const choiceOf = ({ line, algorithm, components, keySize, mode, parameterSet, runTimeMode }: Observation): string =>
  JSON.stringify([line, algorithm, components, keySize, mode, parameterSet, runTimeMode]);

function asUnknown({ file, line, endLine, range, pattern, match, language, ...safe }: Observation): Observation {
  const { kind, library, operation, trace } = safe;
  return {
    file,
    line,
    endLine,
    range,
    pattern,
    match,
    language,
    kind,
    algorithm: kind === "protocol" ? safe.algorithm : "unknown",
    note: NOTE,
    ...(library && { library }),
    ...(operation && { operation }),
    ...(trace && { trace }),
  };
}

/**
 * One unknown for each setting that is wholly safe as written, but not once its defaults are replaced. Comparing the
 * two readings tells a default that chooses the algorithm from one that only names a file.
 */
export function unknownsBeside(asWritten: Observation[], withDefaultsReplaced: Observation[]): Observation[] {
  const certain = new Set(withDefaultsReplaced.map(choiceOf));
  const placeOf = ({ line, range }: Observation): number => range?.start ?? line;
  const flagged = new Set(asWritten.filter((observation) => !isSafe(observation)).map(placeOf));
  return asWritten.flatMap((observation) => {
    if (flagged.has(placeOf(observation)) || certain.has(choiceOf(observation))) return [];
    flagged.add(placeOf(observation));
    return [asUnknown(observation)];
  });
}

/** A chart's values and a role's defaults. */
const FILE_OF_DEFAULTS = /(^|\/)(values|defaults\/(main\/)?[^/]+)\.ya?ml$/;

/** Such a file is also what is deployed when nothing replaces it, so its safe values get the caveat and no second finding. */
export function withDefaultsNoted(path: string, observations: Observation[]): Observation[] {
  if (!FILE_OF_DEFAULTS.test(path)) return observations;
  return observations.map((found) => (isSafe(found) ? { ...found, note: found.note ?? NOTE } : found));
}
