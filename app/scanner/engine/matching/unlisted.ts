// Calls into libraries that have no rules. `rules/unlisted.ts` says what their names mean.
import { lastName, type Match, type RuleTable } from "~/scanner/rules/table";
import { ANY_UNLISTED_CALL, rulesByNames } from "~/scanner/rules/unlisted";
import type { Argument, Call, Expression } from "../facts/model";
import type { Value, ValueOf } from "../resolver/values";
import { isOwnPackage } from "./own-code";
import type { Site } from "./drafts";
import type { Project } from "../project";

const OPTION =
  /^(alg|algo|algorithms?|cipher|digest|(hash|digest|cipher|sign(ing|ature)?)_?(alg|algo|algorithm|method|name|type))$/i;
const LITERAL =
  /^(md[45]|sha-?(1|224|256|384|512)|sha3-\d{3}|(aes|des|rsa|hmac)-[a-z\d-]{3,16}|rc4|[HREP]S(256|384|512))$/i;

const isLiteral = (value: Expression): boolean =>
  value.kind === "constant" && typeof value.value === "string" && LITERAL.test(value.value);
const namesAlgorithm = ({ name = "", value }: Argument): boolean => OPTION.test(name) || isLiteral(value);

/** Where a call is handed an algorithm's name, as a rule would say it. */
function handedAt({ args }: Call): string | undefined {
  for (const [position, argument] of args.entries()) {
    const place = argument.name ?? String(position);
    if (namesAlgorithm(argument)) return place;
    const option = argument.value.kind === "record" ? argument.value.entries.find(namesAlgorithm) : undefined;
    if (option?.name) return `${place}.${option.name}`;
  }
  return undefined;
}

export const isHandedAlgorithm = (rules: RuleTable, call: Call): boolean =>
  rules.match(ANY_UNLISTED_CALL).length > 0 && handedAt(call) !== undefined;

/** A scope, or a vendor's namespace in PHP, holds many packages. */
function packageOf(path: string, language: string): string {
  const names = (path.split("#")[0] ?? "").split(".");
  return names.slice(0, path.startsWith("@") || (language === "php" && names.length > 2) ? 2 : 1).join(".");
}

/** A large package may have rules for some of its modules alone. */
function isListed(rules: RuleTable, path: string, imported: string): boolean {
  const [module, member] = (path.split("#")[0] ?? "").slice(imported.length + 1).split(".");
  return rules.knows(member ? `${imported}.${module}` : imported);
}

/** A global name may well be another script, an interface of the project, or a method that a class gets at run time. */
function isFromPackage(call: Call, callee: ValueOf<"symbol">, imported: string): boolean {
  const { file } = call.scope;
  if (call.callee.kind === "member" && call.callee.object.kind === "self") return false;
  if (!file.adapter.importsNameFiles && call.callee.kind === "name" && call.form === "call") return false;
  if (!file.adapter.importsNameFiles) return callee.paths[0]?.includes(".") === true;
  const made = callee.receiver?.kind === "instance" ? callee.receiver.call : undefined;
  const name = imported.replace(/[^\w-]/g, ".");
  const anImport = new RegExp(
    file.language === "python"
      ? String.raw`(import|from|,) ${name}\b`
      : String.raw`(from|import|require)[ (]{0,2}["']([^"']{0,60}[:/])?${name}[@./"']`,
  );
  return [call, made ?? callee.site].some((site) => site && anImport.test(site.scope.file.text));
}

/** Where there are no modules, a call's owner is a class, and only its name tells that it is about cryptography. */
function pathOf(call: Call, callee: Value | undefined): string {
  const path = callee?.kind === "symbol" ? (callee.paths[0] ?? "") : "";
  if (call.scope.file.adapter.importsNameFiles || call.form !== "call") return path;
  return call.name === "new" ? path.replace(/\.new$/, "") : path.replace(/\.(?=[^.#]*$)/, "#");
}

/** Such an object's making is the finding for its later calls. */
function isReportedWhenMade(rules: RuleTable, receiver: Value | undefined): boolean {
  if (receiver?.kind !== "instance" || !receiver.call) return false;
  const maker = pathOf(receiver.call, receiver.callee);
  const isNamed = rules.match(`*#${lastName(maker)}`).some((match) => match.rules[0]?.inAnyLibrary);
  return isNamed || rulesByNames(maker, handedAt(receiver.call)).length > 0;
}

export function matchesInUnlisted(project: Project, site: Site, callee: Value): [Match, Value][] {
  const { rules } = project;
  const [entry] = rules.match(ANY_UNLISTED_CALL);
  if (!entry || site.kind !== "call" || site.form === "assign" || callee.kind !== "symbol") return [];
  const [path = ""] = callee.paths;
  const imported = packageOf(path, site.scope.file.language);
  if (isListed(rules, path, imported) || isReportedWhenMade(rules, callee.receiver)) return [];
  const found = rulesByNames(pathOf(site, callee), handedAt(site));
  if (found.length === 0 || !isFromPackage(site, callee, imported)) return [];
  if (isOwnPackage(project, imported, site.scope.file.language)) return [];
  return [[{ ...entry, member: lastName(path), imported, rules: found }, callee]];
}
