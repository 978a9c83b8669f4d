import type { Observation } from "~/contracts/finding";

const isBareLoad = ({ operation, algorithm, language }: Observation): boolean =>
  operation === "load" && algorithm === "unknown" && language !== "material";

/** A call that loads a certificate or key written inside it says nothing that the material's own finding does not. */
export function withoutLoadsOfInlineMaterial(observations: Observation[]): Observation[] {
  const materials = observations.filter(({ language }) => language === "material");
  const holdsMaterial = (call: Observation): boolean =>
    materials.some(({ kind, line, endLine }) => kind === call.kind && call.line <= line && endLine <= call.endLine);
  return observations.filter((observation) => !isBareLoad(observation) || !holdsMaterial(observation));
}
