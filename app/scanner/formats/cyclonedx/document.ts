import { randomUUID } from "node:crypto";
import { PRODUCT_NAME, PRODUCT_VERSION } from "~/contracts/product";
import { type CbomHeader, type Encoder, FINDINGS_BETWEEN_PAUSES, jsonElements, openObject, toJson } from "../encoder";
import type { SpecVersion } from "./algorithm";
import { type Asset, AssetIndex } from "./assets";

const ROOT_REF = "application";

function metadataOf({ repo, meta, coverage }: CbomHeader): object {
  const count = (gaps: { count: number }[]): number => gaps.reduce((sum, gap) => sum + gap.count, 0);
  const facts = {
    url: repo.url,
    branch: repo.branch,
    filesRead: coverage.filesRead,
    filesSkipped: count(coverage.skipped),
    filesFailed: count(coverage.failed),
    filesWithSyntaxErrors: coverage.syntaxErrors?.count,
    unsupportedLanguages: Object.keys(coverage.unsupportedLanguages).join(" ") || undefined,
  };
  return {
    timestamp: meta.generatedAt,
    tools: { components: [{ type: "application", name: PRODUCT_NAME, version: PRODUCT_VERSION }] },
    component: { type: "application", "bom-ref": ROOT_REF, name: repo.name, version: repo.commit },
    properties: Object.entries(facts)
      .filter(([, value]) => value !== undefined)
      .map(([name, value]) => ({ name: `cyberseq:${name}`, value: String(value) })),
  };
}

function* componentsOf(assets: Iterable<Asset>): Generator<string> {
  let separator = "\n";
  for (const { ref, component, occurrences } of assets) {
    const members = { "bom-ref": ref, ...component };
    if (occurrences.length === 0) {
      yield separator + toJson(members);
    } else {
      yield `${separator}${openObject(members)}"evidence":{"occurrences":[`;
      yield* jsonElements(occurrences, (occurrence) => occurrence);
      yield "]}}";
    }
    separator = ",\n";
  }
}

/** A component lists all its occurrences, so their places are gathered first; the findings themselves are not kept. */
export function cycloneDxEncoder(specVersion: SpecVersion): Encoder {
  return function* (header, findings) {
    const index = new AssetIndex(specVersion);
    let seen = 0;
    for (const finding of findings) {
      index.add(finding);
      if (++seen % FINDINGS_BETWEEN_PAUSES === 0) yield "";
    }
    const serialNumber = `urn:uuid:${randomUUID()}`;
    yield openObject({ bomFormat: "CycloneDX", specVersion, serialNumber, version: 1, metadata: metadataOf(header) });
    yield '"components":[';
    yield* componentsOf(index.assets);
    const assets = [...index.assets];
    const used = assets.filter(({ occurrences }) => occurrences.length > 0).map(({ ref }) => ref);
    yield '\n],"dependencies":[';
    yield* jsonElements([{ ref: ROOT_REF, dependsOn: used }, ...assets], ({ ref, dependsOn }) => ({ ref, dependsOn }));
    yield "]}\n";
  };
}
