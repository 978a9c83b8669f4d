import type { Node } from "web-tree-sitter";
import { type Edit, remove, replace } from "~/refactor/editing/edits";
import { Program } from "~/refactor/keys/flow/program";
import { isTest } from "~/refactor/keys/limits";
import type { NewFile } from "~/refactor/recipe";
import { beside } from "~/refactor/recipes/signature/dialect";
import {
  asCommonJs,
  isTypeScript,
  scriptKindFor,
  typeScriptEnding,
} from "~/refactor/recipes/signature/languages/node-modules";
import { referencesTo } from "~/refactor/syntax/functions";
import { callOf, field, statementOf, unitOf } from "~/refactor/syntax/nodes";
import { ENVELOPE_SOURCES } from "~/scanner/helpers/envelope";
import { requireCollected, requireFinite } from "../pieces";
import { decline, type Dialect, RAW_BLOCKS, type Spot, UNKNOWN_API } from "../site";
import asStream from "../sources/aes-envelope-stream.ts?raw";
import { argumentsOf, holderOf, isDiscarded, membersOf, named } from "../uses";

/** A helper beside the file, in the file's own kind of module. */
function helperFor({ workspace, file }: Spot, name: string, typescript: string, javascript: string): [NewFile, string] {
  // The ciphers of one folder share a copy.
  const alike = workspace
    .filesMentioning("ipheriv", "javascript")
    .filter((other) => beside(other, "") === beside(file, "") && isTypeScript(other) === isTypeScript(file));
  // A bundler that stands in for `crypto` in a browser may not know the name `node:crypto`.
  const hasPrefix = alike.some((other) => /["']node:/.test(workspace.text(other) ?? ""));
  const at = (ending: string, text: string, imported = ending): [NewFile, string] => [
    { path: beside(file, name + ending), text: hasPrefix ? text : text.replace('"node:', '"') },
    `./${name}${imported}`,
  ];
  if (isTypeScript(file))
    return at(".ts", typescript, typeScriptEnding({ program: Program.of(workspace, "typescript") }));
  const { ending, isCommon } = scriptKindFor(workspace, alike);
  return at(ending, isCommon ? asCommonJs(javascript) : javascript);
}

/** A package that copies Node's calls, as in a browser or React Native, lacks others that the helper needs. */
function requireNode(spot: Spot): void {
  const program = Program.of(spot.workspace, "javascript");
  const name = program.names.qualified(program.flowOf(spot.file).values.get(spot.node.id));
  const module = /^(.*)\.create\w+$/.exec(name)?.[1] ?? "crypto";
  if (!/^(crypto(\.default)?|\..*)$/.test(module))
    decline(spot, `comes from ${module}, and the envelope needs Node's own crypto`);
}

/** The function that returns the cipher as it is made. */
const factoryOf = ({ node }: Spot): Node | undefined =>
  /^(return_statement|arrow_function)$/.test(node.parent?.type ?? "") ? unitOf(node) : undefined;

function placesOf(spot: Spot): Node[] {
  const [variable, factory] = [holderOf(spot), factoryOf(spot)];
  if (variable) return variable.kind === "local" ? variable.reads.map(({ node }) => node) : [];
  const callers = factory ? referencesTo(spot.workspace, { ...spot, node: factory }) : [];
  if (callers.length === 0 || callers.some(({ call }) => !call)) return [spot.node];
  return callers.flatMap(({ file, call, node }) => {
    const result = { ...spot, file, node: call?.node ?? node };
    return factoryOf(result) ? result.node : placesOf(result);
  });
}

/** Whether the cipher is only ever piped, written to and listened to. */
function isStream(spot: Spot): boolean {
  const uses = placesOf(spot);
  const takers = uses.map(({ parent }) => callOf(parent?.parent)?.name ?? "");
  const hasEnd = takers.some((name) => /^(pipe|pipeline\w*|end)$/.test(name));
  return (
    hasEnd && takers.every((name) => /^(pipe|pipeline\w*|finished|on|once|write|end|read|setEncoding)$/.test(name))
  );
}

/** `createDecipheriv` that is passed around as a value makes ciphers which no finding shows. */
function requireNoHiddenCipher({ workspace }: Spot): void {
  const program = Program.of(workspace, "javascript");
  const references = workspace
    .filesMentioning("ipheriv", "javascript")
    .flatMap((file) => program.flowOf(file).references);
  const hidden = references.find(
    ({ name, args, value }) =>
      /^create(C|Dec)ipheriv$/.test(name) &&
      !args &&
      !isTest(program, value.file) &&
      /^(arguments|ternary_expression)$/.test(value.node.parent?.type ?? ""),
  );
  if (hidden) decline(hidden.value, "is made by a function that is passed around, and may handle the same data");
}

/** Checks the calls of `update` and `final`, and takes out a demand for the padding that is there anyway. */
function readSteps(spot: Spot, encrypts: boolean): Edit[] {
  const steps = membersOf(spot, /^(update|final|setAutoPadding)$/);
  const settings = named(steps, /^setAutoPadding$/);
  const unpadded = settings.find((step) => !/\((true)?\)$/.test(step.node.text) || !isDiscarded(step.node));
  if (unpadded) decline(unpadded, RAW_BLOCKS);
  requireCollected(spot, "final", encrypts, steps);
  return settings.map(({ file, node }) => remove(file, spot.workspace.text(file) ?? "", statementOf(node)));
}

/** The annotation goes where the variable starts as the cipher, since its type is then inferred. */
function withoutType(spot: Spot): Edit[] {
  const result = field(factoryOf(spot) ?? spot.node, "return_type");
  if (result) return [replace(spot.file, result, "")];
  return (holderOf(spot)?.writes ?? []).flatMap(({ file, holder, value }) => {
    const type = field(holder, "type");
    if (type && !value && !/^:\s*any$/.test(type.text))
      decline(spot, "has a declared type that an envelope does not fit");
    return type && value ? replace(file, type, "") : [];
  });
}

export const node: Dialect = {
  languages: ["javascript", "typescript"],
  uses: "node:crypto",
  read(spot, old) {
    const { file } = spot;
    const call = callOf(spot.node);
    const [algorithm, key, iv, options] = argumentsOf(call);
    if (!call || !/^create(C|Dec)ipheriv$/.test(call.name) || !algorithm || !key || !iv || options)
      return decline(spot, UNKNOWN_API);
    if (spot.workspace.findingsIn(file).filter(({ range }) => range?.start === spot.node.startIndex).length > 1) {
      decline(spot, "is one of several that are chosen at run time");
    }
    const encrypts = call.name === "createCipheriv";
    requireNode(spot);
    requireNoHiddenCipher(spot);
    const isPiped = isStream(spot);
    if (isPiped) requireFinite(spot);
    const edits = [...(isPiped ? [] : readSteps(spot, encrypts)), ...withoutType(spot)];
    if (/\b(key|iv)\b/.test(algorithm.text)) decline(spot, "takes its algorithm from its key or IV");

    const values = `${key.text}, ${iv.text}, ${old.paddingBytes}`;
    const reader = `(key, iv) => ${field(call.node, "function")?.text}(${algorithm.text}, key, iv)`;
    const text = encrypts ? `aesEnvelope.createSealer(${values})` : `aesEnvelope.createOpener(${values}, ${reader})`;
    const [helper, module] = helperFor(spot, "aes-envelope", ENVELOPE_SOURCES.typescript, ENVELOPE_SOURCES.javascript);
    const [adapter, adapterModule] = isPiped
      ? helperFor(
          spot,
          "aes-envelope-stream",
          asStream,
          asStream.replace(/^type .*\n\n|: (Steps|stream\.Transform)/gm, ""),
        )
      : [];
    return {
      encrypts,
      decrypts: !encrypts,
      key,
      iv: old.ivBytes > 0 ? iv : undefined,
      edits: [replace(file, call.node, isPiped ? `asStream(${text})` : text), ...edits],
      imports: [
        { file, module, alias: "aesEnvelope" },
        ...(adapterModule ? [{ file, module: adapterModule, name: "asStream" }] : []),
      ],
      helper,
      adapters: adapter && [adapter],
    };
  },
};
