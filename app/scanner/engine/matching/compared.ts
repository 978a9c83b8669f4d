// A library's constant that an assertion, a query or a message is given is looked at, and not used.
// One that a test hands to the project's own function is used there, in a way that its name does not tell.
import type { Call, Expression, FileFacts } from "../facts/model";
import type { Resolver } from "../resolver/resolver";
import type { Site } from "./drafts";

const ONLY_LOOKS =
  /^(assert_?(not_?)?(equals?|same|eq|ne|in|is|includes?)|(Are)?(Not)?Equal(Values)?|ElementsMatch|(Not)?Contains|containsInAnyOrder|contains(Exactly|Only)\w*|hasItems?|(is)?equalTo|to(Be|Equal|StrictEqual|Contain)|(deep)?(strict)?Equal|(Should)?Be|is_?supported|supports|(Fatal|Error|Log|Print)f|\w+_(eq|ne|equals?))$/i;
const EXPECTED = /\b(expect|want)\w*["']?\s*(:=?|=>?)\s*$/i;
const ADDERS = ["push", "push_back", "add", "Add", "append", "insert"];
const REFUSED = /disabled|unsupported|disallowed|forbidden|excluded|(black|block|deny)_?list/i;
const MACRO = /^[A-Z][A-Z\d]*_[A-Z\d_]+$/;

function partsOf(value: Expression): Expression[] {
  if (value.kind === "list") return value.items.flatMap(partsOf);
  return value.kind === "call" && value.meaning?.kind === "list" ? partsOf(value.meaning) : [value];
}

/** The call that each argument, or each item of one, is given to. */
function takersIn(resolver: Resolver, file: FileFacts): Map<Expression, Call> {
  return resolver.memo("argument takers", file, new Map(), () => {
    const calls = [...file.calls.values()]
      .flat()
      .filter(({ form, meaning }) => form !== "assign" && meaning?.kind !== "list");
    return new Map(
      calls.flatMap((call) => call.args.flatMap(({ value }) => partsOf(value).map((part) => [part, call] as const))),
    );
  });
}

/** A row of a test's table states what it expects, or holds a name as text. */
function isTestData({ text }: FileFacts, { start, end }: Site): boolean {
  return EXPECTED.test(text.slice(Math.max(0, start - 60), start)) || text.startsWith(".String()", end);
}

function isAddedToRefused({ calls }: FileFacts, { start, end }: Site): boolean {
  const isRefusal = ({ callee, ...call }: Call): boolean =>
    call.start < start &&
    end <= call.end &&
    callee.kind === "member" &&
    "name" in callee.object &&
    REFUSED.test(callee.object.name);
  return ADDERS.some((name) => calls.get(name)?.some(isRefusal));
}

const ENUMERATOR = /\benum\b[^;{}()]*\{[^;{}]*?(\w+)\s*=\s*$/;
const MAX_ENUM_LENGTH = 2000;
const MAX_ALIAS_USERS = 20;

/** A C enumerator that renames the constant, and that the project only declares and compares with. */
function isUnusedAlias({ project }: Resolver, { language, text }: FileFacts, { start }: Site): boolean {
  if (language !== "c" && language !== "cpp") return false;
  const alias = ENUMERATOR.exec(text.slice(Math.max(0, start - MAX_ENUM_LENGTH), start))?.[1];
  const users = alias ? project.mentioning(alias) : [];
  if (users.length === 0 || users.length > MAX_ALIAS_USERS) return false;
  const use = new RegExp(`\\b${alias}\\b(?<!(\\bcase|[=!]=)\\s*[\\w:]+)(?!\\s*[=!]=)`);
  const withoutDeclarations = (source: string): string =>
    source.replace(/\benum\b[^;{}()]{0,200}\{[^;{}]*\}/g, (body) => body.match(/=[^,}]*/g)?.join(";") ?? "");
  return !users.some((path) => use.test(withoutDeclarations(project.text(path))));
}

export function isOnlyLookedAt(resolver: Resolver, file: FileFacts, reference: Site): boolean {
  if (isAddedToRefused(file, reference) || isUnusedAlias(resolver, file, reference)) return true;
  if (resolver.project.isTest(file.path) && isTestData(file, reference)) return true;
  const taker = takersIn(resolver, file).get(reference);
  if (!taker || ONLY_LOOKS.test(taker.name)) return taker !== undefined;
  if (!resolver.project.isTest(file.path)) return false;
  return (
    MACRO.test(taker.name) ||
    resolver
      .callee(taker)
      .some((callee) => callee.kind === "definition" && /^(function|class)$/.test(callee.scope.kind))
  );
}
