// Calls that hand an algorithm's name to a typed library without rules. `rules/handed.ts` says what they mean.
import { namesAlgorithm, rulesByHandedName } from "~/scanner/rules/handed";
import { ANY_SPELLED_NAME } from "~/scanner/rules/spelled";
import type { Match } from "~/scanner/rules/table";
import { inWords } from "~/scanner/rules/unlisted";
import type { Call, Expression } from "../facts/model";
import type { Project } from "../project";
import type { Value } from "../resolver/values";
import type { Site } from "./drafts";
import { isReadBySpelling, isUnlisted } from "./spelled";

interface Handed {
  text: string;
  from: string;
  option: string;
}

function nameIn(value: Expression | undefined): string | undefined {
  if (value?.kind === "list") return nameIn(value.items[0]);
  return value?.kind === "constant" && typeof value.value === "string" && namesAlgorithm(value.value)
    ? value.value
    : undefined;
}

function handedTo({ args, form, scope }: Call): Handed | undefined {
  // Each field of a Go literal is an assignment too.
  if (form === "new" && scope.file.language === "go") return undefined;
  for (const [position, { name, value }] of args.entries()) {
    const text = nameIn(value);
    if (text) return { text, from: name ?? String(position), option: name ?? "" };
  }
  return undefined;
}

export const isHandedName = (project: Project, call: Call): boolean =>
  handedTo(call) !== undefined && isReadBySpelling(project, call.scope.file);

export function matchesByHandedName(project: Project, site: Site, callee: Value): [Match, Value][] {
  const [entry] = project.rules.match(ANY_SPELLED_NAME);
  if (!entry || site.kind !== "call" || callee.kind !== "symbol" || !isHandedName(project, site)) return [];
  const { file } = site.scope;
  const { text = "", from = "", option = "" } = handedTo(site) ?? {};
  const [path = ""] = callee.paths;
  const names = path.split(/[.#]/);
  const [owner = ""] = path.split("#");
  // Without an owner, it may be a member of a base class.
  if (names.length < 2 && site.form !== "new" && !["c", "cpp"].includes(file.language)) return [];
  if (callee.paths.some((known) => project.rules.knows(known.split("#")[0] ?? ""))) return [];
  const rules = rulesByHandedName(inWords([...names.slice(-2), option].join(".")), text, from);
  if (rules.length === 0 || !isUnlisted(project, file.language === "go" ? owner.split(".") : names, file)) return [];
  return [[{ ...entry, member: site.name, rules }, callee]];
}
