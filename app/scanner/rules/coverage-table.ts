import { FAMILIES } from "../languages/families";
import type { Library } from "./schema";
import { expand } from "./table";

const MODULES_SHOWN = 3;

function row({ id, name, modules }: Library): string {
  const names = [...new Set(Object.keys(modules).flatMap(expand))].map((module) =>
    module ? `\`${module}\`` : "global names",
  );
  const more = names.length > MODULES_SHOWN ? `, and ${names.length - MODULES_SHOWN} more` : "";
  const count = Object.values(modules).reduce((sum, rules) => sum + Object.keys(rules).length, 0);
  return `| ${[name].flat().join(", ")} | \`${id}\` | ${names.slice(0, MODULES_SHOWN).join(", ")}${more} | ${count} |`;
}

/** The text of docs/coverage.md, before formatting. */
export async function coveragePage(): Promise<string> {
  const sections = FAMILIES.map(async ({ name, libraries }) =>
    [
      `## ${name}`,
      "",
      "| Library | Rule ids start with | Modules | Rules |",
      "| - | - | - | -: |",
      ...(await libraries()).map(row),
    ].join("\n"),
  );
  const introduction = [
    "The libraries whose calls the [scanner](scanner.md) recognises. One rule may cover several spellings of a call.",
    "`npm run docs:coverage` writes this page from the rules.",
  ];
  return ["# Library coverage", introduction.join("\n"), ...(await Promise.all(sections))].join("\n\n");
}
