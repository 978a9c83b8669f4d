import type { Node } from "web-tree-sitter";
import { type CodePatch, contains, statementOf } from "~/refactor/keys/code-patch";
import type { Declaration, Value } from "~/refactor/keys/flow/graph";
import type { Program } from "~/refactor/keys/flow/program";
import { childrenOf, field } from "~/refactor/keys/shapes/shape";
import type { Use } from "~/refactor/keys/site";

/** The code between ECDSA's two integers and the bytes that the program keeps. The new signature is bytes already. */
export interface Packing {
  bytes: Value | undefined;
  /** Where the bytes sit in that value. */
  path?: string[];
  remove(patch: CodePatch): void;
}

const squeezed = (node: Node | undefined): string => node?.text.replace(/\s+/g, "") ?? "";
const isCallOf = (program: Program, value: Value | undefined, name: string): boolean =>
  !!value?.reference?.args && program.names.qualified(value) === name;

function localOf(program: Program, node: Node | undefined): Declaration | undefined {
  const reference = program.valueOf(node)?.reference;
  const [declaration] = reference ? program.names.resolve(reference) : [];
  return declaration?.reach === "local" && !declaration.value.callable ? declaration : undefined;
}

const usesOf = (program: Program, declaration: Declaration): Value[] =>
  program.referencesTo(declaration).map(({ value }) => value);

/** Go refuses a field that is not exported, so two values in order are the standard's SEQUENCE. */
function marshalled(program: Program, first: Value, second: Value): Value | undefined {
  let literal = first.node;
  while (
    literal.parent &&
    /^(literal_element|keyed_element|literal_value|composite_literal)$/.test(literal.parent.type)
  )
    literal = literal.parent;
  const call = program.valueOf(literal)?.feeds?.value;
  const isPair = childrenOf(field(literal, "body")).length === 2 && contains(literal, second.node);
  return isPair && isCallOf(program, call, "encoding/asn1.Marshal") ? call : undefined;
}

/** `r.FillBytes(out[:32])` and `s.FillBytes(out[32:])`, straight after `out := make([]byte, 64)`. */
function filled(program: Program, uses: Value[], name: string): Packing | undefined {
  const slices = uses.map(({ feeds }) => (feeds?.name === "FillBytes" ? feeds.args?.[0]?.value.node : undefined));
  const [buffer, other] = slices.map((slice) => localOf(program, field(slice, "operand")));
  const statements = uses.map(({ node }) => statementOf(node));
  const made = buffer?.initial;
  if (!buffer || buffer !== other || made?.reference?.name !== "make") return undefined;
  const [head, tail] = slices;
  const isWhole =
    /^0?$/.test(squeezed(field(head, "start"))) &&
    squeezed(field(head, "end")) === squeezed(field(tail, "start")) &&
    !field(tail, "end");
  const isAdjacent =
    statements[0]?.previousNamedSibling?.id === statementOf(buffer.statement).id &&
    statements[0]?.nextNamedSibling?.id === statements[1]?.id;
  if (!isWhole || !isAdjacent || statements.some(({ type }) => type !== "expression_statement")) return undefined;
  return {
    bytes: made,
    remove(patch) {
      patch.replace(made, name);
      for (const statement of statements) patch.remove(statement);
    },
  };
}

function packingOf(program: Program, first: Value, second: Value, name: string): Packing | undefined {
  const joined = first.feeds?.value.feeds?.value;
  if (joined && squeezed(joined.node) === `append(${first.node.text}.Bytes(),${second.node.text}.Bytes()...)`)
    return { bytes: joined, remove: (patch) => patch.replace(joined, name) };
  const call = marshalled(program, first, second);
  const list = call?.node.parent;
  if (!call || list?.type !== "expression_list") return filled(program, [first, second], name);
  const error = list.parent?.type === "return_statement" ? "nil" : "error(nil)";
  return { bytes: call, path: ["0"], remove: (patch) => patch.replace(call, `${name}, ${error}`) };
}

/** For `r, s, err := ecdsa.Sign(…)`, where each integer's only use is to be packed with the other. */
export function packedAfter({ program, node, reference }: Use): Packing | undefined {
  const statement = node.parent?.parent;
  const [r, s] = statement?.type === "short_var_declaration" ? childrenOf(field(statement, "left")) : [];
  const [first = [], second = []] = [r, s].map((name) => {
    const [declaration] = reference.scope.names.get(name?.text ?? "") ?? [];
    return declaration && declaration.statement.id === statement?.id ? usesOf(program, declaration) : [];
  });
  if (!r || !s || !first[0] || !second[0] || first.length + second.length > 2) return undefined;
  const around = statement?.parent?.parent?.parent?.text ?? "";
  const name = ["signature", "signed", "signatureBytes"].find((word) => !new RegExp(`\\b${word}\\b`).test(around));
  const packing = name && packingOf(program, first[0], second[0], name);
  if (!packing) return undefined;
  return {
    ...packing,
    remove(patch) {
      const file = program.fileOf(r);
      const rest = patch.textOf(file).slice(s.endIndex, r.parent?.endIndex);
      patch.replace(r.parent ?? undefined, name + rest);
      packing.remove(patch);
    },
  };
}

/** The slice that an integer is set from, and the statements that do nothing else. */
function sourceOf(program: Program, argument: Value | undefined): { slice: Node; statements: Node[] } | undefined {
  const sliceIn = (call: Value | undefined): Node | undefined => {
    const given = call?.reference?.name === "SetBytes" ? call.reference.args?.[0]?.value.node : undefined;
    return given?.type === "slice_expression" ? given : undefined;
  };
  const isFresh = (node: Node | undefined): boolean =>
    /^(new\(big\.Int\)|&?big\.Int\{\}|big\.NewInt\(0\))$/.test(squeezed(node));
  const madeFrom = (call: Value | undefined): Node | undefined =>
    isFresh(call?.reference?.object?.node) ? sliceIn(call) : undefined;
  const inline = madeFrom(argument);
  if (inline) return { slice: inline, statements: [] };
  const variable = localOf(
    program,
    argument?.node.type === "unary_expression" ? field(argument.node, "operand") : argument?.node,
  );
  if (!variable) return undefined;
  const others = usesOf(program, variable).filter(({ node }) => argument && !contains(argument.node, node));
  const declared = statementOf(variable.statement);
  const setter = others[0]?.feeds?.value;
  const isSet =
    others.length === 1 &&
    setter?.node.parent?.type === "expression_statement" &&
    (!variable.initial || isFresh(variable.initial.node));
  const slice = others.length === 0 ? madeFrom(variable.initial) : isSet ? sliceIn(setter) : undefined;
  const isOwnStatement =
    /^(short_)?var_declaration$/.test(declared.type) &&
    (!/^[^=]*,/.test(declared.text) || /^var \w+, \w+ big\.Int$/.test(declared.text));
  return slice && isOwnStatement
    ? { slice, statements: [declared, ...(setter ? [statementOf(setter.node)] : [])] }
    : undefined;
}

/** `asn1.Unmarshal(bytes, &pair)`, whose result is ignored or only checked by its own `if`. */
function unmarshalled(program: Program, integers: (Value | undefined)[], call: Node): Packing | undefined {
  const [pair, other] = integers.map((value) => localOf(program, value?.reference?.object?.node));
  const fills = pair && pair === other ? usesOf(program, pair).filter(({ node }) => !contains(call, node)) : [];
  const reader = program.valueOf(fills[0]?.node.parent)?.feeds;
  if (!pair || fills.length !== 1 || !reader || !isCallOf(program, reader.value, "encoding/asn1.Unmarshal"))
    return undefined;
  const statement = statementOf(reader.value.node);
  const isCheck =
    /^if _, (\w+) := asn1\.Unmarshal\([^\n;]*\); \1 != nil \{/.test(statement.text) && !field(statement, "alternative");
  if (!isCheck && statement.type !== "expression_statement") return undefined;
  return {
    bytes: reader.args?.[0]?.value,
    remove: (patch) => [statement, statementOf(pair.statement)].forEach((node) => patch.remove(node)),
  };
}

/** For `ecdsa.Verify(key, hash, r, s)`, where the integers are the two halves of one variable, or its DER. */
export function unpackedBefore(use: Use): Packing | undefined {
  const { program } = use;
  const integers = [use.argument(2), use.argument(3)];
  const [head, tail] = integers.map((value) => sourceOf(program, value));
  const whole = field(head?.slice, "operand");
  const isHalved =
    head &&
    tail &&
    whole?.text === field(tail.slice, "operand")?.text &&
    !field(head.slice, "start") &&
    !field(tail.slice, "end") &&
    squeezed(field(head.slice, "end")) === squeezed(field(tail.slice, "start"));
  const packing: Packing | undefined = isHalved
    ? {
        bytes: program.valueOf(whole),
        remove: (patch) => [...head.statements, ...tail.statements].forEach((node) => patch.remove(node)),
      }
    : unmarshalled(program, integers, use.node);
  const { node, file } = packing?.bytes ?? {};
  if (!node || !file || !/^\w+(\.\w+)*$/.test(node.text)) return undefined;
  // The bytes are now read later, where the call stands.
  const between = program.workspace.text(file)?.slice(node.endIndex, use.node.startIndex) ?? "";
  const isChanged = new RegExp(`\\b${node.text.split(".")[0]}\\b[\\w., ]{0,80}:?=(?!=)`).test(between);
  return !isChanged && contains(statementOf(node).parent ?? node, use.node) ? packing : undefined;
}
