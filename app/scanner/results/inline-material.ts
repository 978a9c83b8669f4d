import type { Observation } from "~/contracts/finding";

/** A constant this far above its load is read with it, as one statement would be. */
const MAX_LINES_BETWEEN = 3;

/** A call that loads a certificate or key written inside it, or just above, says nothing that the material's own finding does not. */
export function withoutLoadsOfInlineMaterial(observations: Observation[], text = ""): Observation[] {
  const materials = observations.filter(({ language }) => language === "material");
  if (materials.length === 0 || materials.length === observations.length) return observations;
  const lines = text.split(/\r\n|\r|\n/);
  const holderOf = ({ line }: Observation): string | undefined =>
    /(\w+)(?:\[\]|: ?[\w&]+)? ?:?= ?[^=]{0,30}?(?:-----BEGIN|$)/.exec(
      lines
        .slice(Math.max(0, line - 2), line)
        .map((own) => own.slice(0, 200))
        .findLast((own) => own.includes("=")) ?? "",
    )?.[1];
  const loads = (call: Observation, material: Observation): boolean => {
    if (material.kind !== call.kind || !["unknown", material.algorithm].includes(call.algorithm)) return false;
    if (call.line <= material.line) return material.endLine <= call.endLine;
    const isBeside = call.line - material.endLine <= MAX_LINES_BETWEEN + 1;
    return isBeside && call.match.split(/\W+/).includes(holderOf(material) ?? " ");
  };
  return observations.filter(
    (call) => call.operation !== "load" || call.language === "material" || !materials.some((one) => loads(call, one)),
  );
}
