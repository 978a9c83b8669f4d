// What a call does besides giving a result.
import type { FactsBuilder } from "~/scanner/engine/facts/builder";
import { choice } from "~/scanner/engine/facts/expressions";
import { enclosing, UNKNOWN, type Call, type Expression } from "~/scanner/engine/facts/model";
import { lexicalBinding } from "~/scanner/engine/resolver/names";
import type { Syntax } from "~/scanner/engine/syntax";

/** The callee assigns an `out` argument, and may assign a `ref` one. */
export function assignResults(node: Syntax, call: Call, facts: FactsBuilder): void {
  const table = call.name === "TryGetValue" && call.callee.kind === "member" ? call.callee.object : undefined;
  for (const [index, argument] of (node.child("argument_list")?.children ?? []).entries()) {
    const [isOut, declared] = [argument.child("out"), argument.child("declaration_expression")?.field("name")];
    if (!isOut && !argument.child("ref")) continue;
    const target = declared ? facts.name(declared, declared.text) : (call.args[index]?.value ?? UNKNOWN);
    const result = table ? facts.index(table, call.args[0]?.value) : UNKNOWN;
    if (target.kind !== "name" || (declared && !table)) continue;
    if (lexicalBinding(target)) facts.assign(target, node, isOut ? result : choice([target, result]));
  }
}

/** `Hash<SHA1Managed>(data)` makes one somewhere, as `new T()`. */
export function constructTypeArguments(call: Call, facts: FactsBuilder): void {
  const { callee, name } = call;
  if (callee.kind !== "generic" || /^(Is|As|Be|Cast|OfType)/.test(name)) return;
  for (const type of callee.typeArguments) {
    if (
      type.kind !== "name" ||
      !/^(SHA|MD5|RIPEMD|Aes|Rijndael|(Triple)?DES|RC2)\w*(Managed|Provider|Cng)$|^HMAC\w/.test(type.name)
    )
      continue;
    const made = facts.call(type, type, [], "new");
    for (const setting of ["KeySize", "Mode"]) facts.assign(facts.member(type, made, setting), call, UNKNOWN);
  }
}

/** `cipher.KeySize / 8` sizes a derived key, after this function has set `cipher.KeySize` once. */
export function assignedKeySize(node: Syntax, facts: FactsBuilder): Expression | undefined {
  const { text, calls } = facts.file;
  if (node.field("name")?.text !== "KeySize" || !/^ ?\//.test(text.slice(node.end, node.end + 2))) return undefined;
  const body = enclosing(facts.scope, "function");
  const [setter, other] = (calls.get("KeySize") ?? []).filter(
    ({ scope, start }) => enclosing(scope, "function") === body && text.startsWith(node.text, start),
  );
  return other || setter?.branch ? undefined : setter?.args[0]?.value;
}
