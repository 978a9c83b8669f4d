import { Unsupported } from "~/refactor/keys/code-patch";
import { isTest } from "~/refactor/keys/limits";
import type { Migration } from "../dialect";

const OLD_FIELD = /^(kty|crv|alg|[nedpqxy])$/;

/** Node.js has JSON Web Keys for ML-DSA alone, with other fields. So one may only be carried from an export to an import. */
export function checkJwks({ group, program, target }: Migration): void {
  const site = [...group.sites].find(({ isJwk }) => isJwk);
  if (!site) return;
  if (target.kind !== "ml-dsa")
    throw new Unsupported(site.node, "is exchanged as a JSON Web Key. Choose ML-DSA without hybrid mode");
  for (const { value, role, path } of group.holders) {
    if (role !== "encoded" || path.length > 0 || isTest(program, value.file)) continue;
    const isRead =
      OLD_FIELD.test(value.feeds?.name ?? "") || value.edges.some(({ outOf }) => OLD_FIELD.test(outOf ?? ""));
    if (isRead || /\b(kty|crv)\b/.test(program.workspace.text(value.file) ?? ""))
      throw new Unsupported(isRead ? value.node : site.node, "is a JSON Web Key whose fields the code reads or writes");
  }
}
