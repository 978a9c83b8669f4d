// Which names belong to a library without rules. `rules/spelled.ts` says what they mean.
import { ANY_SPELLED_NAME, MAY_SPELL, ruleBySpelling, type Spelling } from "~/scanner/rules/spelled";
import { MAY_NAME_TASK } from "~/scanner/rules/spelled-tasks";
import type { Match } from "~/scanner/rules/table";
import type { Expression, FileFacts } from "../facts/model";
import type { Project } from "../project";
import { symbol, type Value } from "../resolver/values";
import type { Site } from "./drafts";

/** The C libraries that have rules. What those leave out is no use. */
const LISTED_PREFIX =
  /^(evp|ssl|tls1?|nid|sn|ln|obj|ossl|openssl|oqs|psa|mbedtls|wc|wolfssl|gcry|gnutls|[bn]crypt|calg|ck[mkg]|pk11|sec|tpm2?|esys|pem|x509|pkcs\d+|crypto|nettle|br|cc|av|apr|g|ssh|libssh2|rsa|ec|ecdsa|hmac|aes|md5|sha\d*)_|^(std|Q\w+)$/i;
const JVM_PLATFORMS = /^(javax?|jakarta|jdk|sun|kotlinx?|androidx?|platform)$/;

/** Code that the build writes is in no file, and shares its organisation with the project. */
const GENERATED = /^(proto\w*|grpc|rpc|gen|generated|api|models?|dto|db|jooq|thrift|avro|schemas?|client|databinding)$/;
const FULLY_LISTED =
  /^[\w.]*?\.(bouncycastle|spongycastle|nimbusds|jose4j|jsonwebtoken|auth0|crypto|jasypt|jcraft|sshd|sshj|opensaml|xml|signal|goterl|amazon|amazonaws|azure|cloud|springframework\.security)\./;
const MAY_BE_HANDED = /hash(?!map|set|code|table)|digest|checksum|cipher|algorithm|protocols|encapsul/i;

const headOf = (site: Site): Expression => (site.kind === "call" ? site.callee : site);

const isJvm = (language: string): boolean => language === "java" || language === "kotlin";
const mayNameCall = (name: string): boolean => MAY_SPELL.test(name) || MAY_NAME_TASK.test(name);

/** On the JVM, only a file that imports such a library is read in this way. */
export function isReadBySpelling(project: Project, { path, text, language }: FileFacts): boolean {
  const [entry] = project.rules.match(ANY_SPELLED_NAME);
  if (!entry || !isJvm(language)) return entry !== undefined;
  return project.once(`spells ${path}`, () => entry.rules[0]?.needsPattern?.test(text) === true);
}

/** Tells which words make a function's body worth parsing. */
export function wordsThatMaySpell(project: Project, file: FileFacts): (word: string) => boolean {
  return isReadBySpelling(project, file) ? (word) => mayNameCall(word) || MAY_BE_HANDED.test(word) : () => false;
}

export function maySpell(project: Project, site: Site): boolean {
  if (!isReadBySpelling(project, site.scope.file)) return false;
  if (site.kind !== "call") return MAY_SPELL.test(site.name);
  const { callee } = site;
  return (
    mayNameCall(site.name) || (callee.kind === "member" && "name" in callee.object && mayNameCall(callee.object.name))
  );
}

/** The resolver takes a name that it cannot find for a library's, so the project's text has the last word. */
function isDeclared(project: Project, name: string, language: string): boolean {
  if (!/^\w+$/.test(name)) return true;
  const declaration = new RegExp(
    `\\b(class|struct|enum|record|interface|namespace|mod|type|as) ${name}\\b|[\\w>\\]?](?<!\\b(?:new|return|is)) ${name} ?(\\(this |[{=;])`,
  );
  const declares = (path: string): boolean =>
    language === "c" || language === "cpp" ? project.mayDeclare(path, name) : declaration.test(project.text(path));
  return project.once(`declared ${name}`, () => project.mentioning(name).some(declares));
}

function hasPrototype(project: Project, name: string): boolean {
  const prototype = new RegExp(`[\\w>*&](?<!\\b(?:return|else|emit|&&)) [*&]?${name} ?\\(`);
  return project.once(`prototype ${name}`, () =>
    project.mentioning(name).some((path) => prototype.test(project.text(path))),
  );
}

/** An organisation's libraries share the start of its applications' packages. */
function isUnlistedInJvm(project: Project, names: string[], text: string): boolean {
  const [root = "", organisation = "", product = ""] = names;
  const start = names.slice(0, 3).join(".");
  if (names.length < 3 || !/^[a-z]/.test(root) || JVM_PLATFORMS.test(root)) return false;
  // A framework has rules for some of its packages alone.
  const ownPackage = names.filter((name, index) => index < names.length - 1 && /^[a-z]/.test(name)).join(".");
  if (project.rules.knows(FULLY_LISTED.test(names.join(".")) ? start : ownPackage)) return false;
  if (!text.includes(`package ${root}.${organisation}`)) return true;
  if (!/^[a-z]/.test(product) || names.some((name) => GENERATED.test(name))) return false;
  return !project.once(`package ${start}`, () =>
    project.mentioning(product).some((path) => project.text(path).includes(`package ${start}`)),
  );
}

/** Whether the names lead into a library that has no rules. */
export function isUnlisted(project: Project, names: string[], { language, text }: FileFacts, isCall = false): boolean {
  const [root = ""] = names;
  if (isJvm(language)) return isUnlistedInJvm(project, names, text);
  if (language === "go") return names.length > 3 && !project.rules.knows(names.slice(0, -1).join("."));
  if (language === "rust" && (names.length < 2 || !/^[a-z]/.test(root))) return false;
  if (language === "csharp" ? root === "System" : LISTED_PREFIX.test(root)) return false;
  if (project.rules.knows(root)) return false;
  if (!isDeclared(project, root, language)) return true;
  // C++ code opens a library's namespace to declare its types ahead.
  const name = names.at(-1) ?? "";
  const isInNamespace = language === "cpp" && names.length > 1 && /^[a-z]/.test(names.at(-2) ?? "");
  // A variable of the project hides no function in a namespace.
  const isFunction = isCall && /^[a-z]/.test(name);
  return isInNamespace && (isFunction || !isDeclared(project, name, language)) && !hasPrototype(project, name);
}

/** `a::b::c`. A namespace that the project opens too hides the library's members from the resolver. */
function writtenPath(expression: Expression): string[] {
  if (expression.kind !== "member") return expression.kind === "name" ? [expression.name] : [];
  const outer = expression.scope.file.text[expression.nameStart - 1] === ":" ? writtenPath(expression.object) : [];
  return outer.length > 0 ? [...outer, expression.name] : [];
}

function namesOf(site: Site, callee: Value): string[] {
  const { language, text } = site.scope.file;
  const head = headOf(site);
  // Where paths are written with `::`, anything else is a value's member.
  if (head.kind === "member" && ["rust", "c", "cpp"].includes(language) && text[head.nameStart - 1] !== ":") return [];
  if (callee.kind === "symbol" && !callee.receiver) return (callee.paths[0] ?? "").split(".");
  return callee.kind === "unknown" && language === "cpp" && head.kind === "member" ? writtenPath(head) : [];
}

/** A method of a value whose type is a library's. Where its making says the same, that is the finding. */
function methodSpelling(project: Project, site: Site, callee: Value): Spelling | undefined {
  if (site.kind !== "call" || callee.kind !== "symbol" || callee.receiver?.kind !== "instance") return undefined;
  const types = callee.paths.map((path) => path.split("#")[0] ?? "");
  const qualifiers = (types[0] ?? "").split(".").filter((name) => name !== "new");
  const spelling: Spelling = { qualifiers, name: site.name, use: "method", argumentCount: site.args.length };
  if (!ruleBySpelling(spelling) || types.some((type) => project.rules.knows(type))) return undefined;
  const { call, callee: maker, derived } = callee.receiver;
  const made = call && maker ? spellingOf(project, call, maker) : undefined;
  if (derived || (made && ruleBySpelling(made)?.kind !== "key")) return undefined;
  // In Go, the package is asked about, which is the name before the last.
  const names = site.scope.file.language === "go" ? qualifiers : [...qualifiers, site.name];
  return isUnlisted(project, names, site.scope.file) ? spelling : undefined;
}

/** Kotlin imports an extension function by its name. */
function isImportedExtension(project: Project, { name, scope: { file } }: Site): boolean {
  if (file.language !== "kotlin" || !/^\w+$/.test(name)) return false;
  const path = new RegExp(String.raw`^import ([\w.]+\.${name})\s*$`, "m").exec(file.text)?.[1];
  return path !== undefined && isUnlistedInJvm(project, path.split("."), file.text);
}

function spellingOf(project: Project, site: Site, callee: Value): Spelling | undefined {
  const { language } = site.scope.file;
  const argumentCount = site.kind === "call" ? site.args.length : 0;
  if (site.kind === "call" && site.form === "assign") return undefined;
  const method = methodSpelling(project, site, callee);
  if (method) return method;
  const names = namesOf(site, callee);
  const isOnValue = names.length === 0 && (callee.kind === "unknown" || callee.kind === "symbol");
  if (isOnValue && site.kind === "call" && (language === "csharp" || isImportedExtension(project, site))) {
    return {
      qualifiers: [],
      name: site.name,
      use: language === "csharp" ? "extension" : "imported-extension",
      argumentCount,
    };
  }
  const isC = language === "c" || language === "cpp";
  const isBuilt = site.kind === "call" && site.form === "new";
  // Without an owner, it may be a member of a base class.
  if (names.length < (isC || isBuilt ? 1 : 2)) return undefined;
  if (isC && names.length === 1 && site.kind !== "call" && site.name !== site.name.toUpperCase()) return undefined;
  // Rust's `Checksum::Md5(bytes)` labels a digest that is made elsewhere.
  if (language === "rust" && site.kind === "call" && !isBuilt && /^[A-Z]/.test(site.name)) return undefined;
  const use = site.kind !== "call" ? "constant" : isBuilt ? "constructor" : "function";
  const spelling: Spelling = {
    qualifiers: names.slice(0, -1),
    name: names.at(-1) ?? "",
    use,
    argumentCount,
    mayBeValue: language === "csharp",
  };
  return ruleBySpelling(spelling) && isUnlisted(project, names, site.scope.file, use === "function")
    ? spelling
    : undefined;
}

export function matchesBySpelling(project: Project, site: Site, callee: Value): [Match, Value][] {
  const [entry] = project.rules.match(ANY_SPELLED_NAME);
  const spelling = entry && maySpell(project, site) ? spellingOf(project, site, callee) : undefined;
  const rule = spelling && ruleBySpelling(spelling);
  if (!entry || !rule) return [];
  if (spelling.use === "extension" && site.scope.file.language === "csharp" && isDeclared(project, site.name, "csharp"))
    return [];
  const match = { ...entry, member: spelling.name, rules: [rule] };
  return [[match, callee.kind === "symbol" && !callee.receiver ? callee : symbol(site.name)]];
}
