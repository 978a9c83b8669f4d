// Calls and assignments that PHP makes by a name held in text.
import type { FactsBuilder } from "../engine/facts/builder";
import { choice, constant, inert } from "../engine/facts/expressions";
import { enclosing, type Expression } from "../engine/facts/model";
import { lexicalBinding } from "../engine/resolver/names";
import type { Syntax } from "../engine/syntax";
import { functionName } from "./php-names";

const textOf = (value: Expression | undefined): string | undefined =>
  value?.kind === "constant" && typeof value.value === "string" ? value.value : undefined;

/** What a closure, `"name"`, `"Type::name"` or `[$object, "name"]` calls. Undefined for anything else. */
export function calleeOf(node: Syntax, callable: Expression, facts: FactsBuilder): Expression | undefined {
  const held = callable.kind === "name" ? lexicalBinding(callable)?.assignments.map(({ value }) => value) : [callable];
  if (held?.some(({ kind }) => kind === "definition")) return callable;
  const [only] = held?.length === 1 && callable.kind === "name" ? held : [];
  if (textOf(only)) return calleeOf(node, only ?? callable, facts);
  const [owner, method] = callable.kind === "list" ? callable.items : [];
  const [type, member] = textOf(owner ?? callable)?.split("::") ?? [];
  const name = textOf(method) ?? member;
  const named = (text: string): Expression => facts.qualified(node, text.split("\\").filter(Boolean));
  if (name) return facts.member(node, type ? named(type) : (owner ?? callable), name);
  return type && !owner ? facts.name(node, functionName(type)) : undefined;
}

/** `extract($values)` may replace every variable that its function has so far. */
export function extract(node: Syntax, values: Expression, facts: FactsBuilder): void {
  const home = enclosing(facts.scope, "function", "namespace", "file");
  if (!home?.bindings || /\bEXTR_(SKIP|PREFIX_(ALL|SAME))\b/.test(node.text)) return;
  for (const name of home.bindings.keys()) {
    if (!name.startsWith("$") || name === "$this") continue;
    const options = [inert(facts.name(node, name)), facts.index(values, constant(name.slice(1)))];
    facts.declare(name, node, choice(options), undefined, home);
  }
}

const CAST = /^(?:["'](hashed|encrypted)(?::\w+)?["']|(AsEncrypted\w+)::class)$/;
const CASTS_PROPERTY = /\$casts\s?=\s?$/;

/** Eloquent calls the hasher or the encrypter for each attribute that a model casts by these names. */
export function noteCast(table: Syntax, value: Syntax, facts: FactsBuilder): void {
  const cast = value.end - value.start < 32 ? CAST.exec(value.text)?.slice(1).join("") : undefined;
  if (!cast) return;
  const before = facts.file.text.slice(Math.max(0, table.start - 12), table.start);
  if (enclosing(facts.scope, "function")?.name !== "casts" && !CASTS_PROPERTY.test(before)) return;
  facts.call(value, facts.qualified(value, ["casts", cast]), []);
}
