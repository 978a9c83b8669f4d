import path from "node:path";
import type { Node } from "web-tree-sitter";
import { type Edit, replace } from "~/refactor/editing/edits";
import { projectOf } from "~/refactor/recipes/signature/languages/dotnet-helper";
import { type Call, callOf, field, parts, unitOf } from "~/refactor/syntax/nodes";
import { ENVELOPE_SOURCES } from "~/scanner/helpers/envelope";
import { requireFinite } from "../pieces";
import {
  decline,
  type Dialect,
  FIXED_LENGTH,
  NO_DIRECTION,
  NOT_ONE_MESSAGE,
  type OldCipher,
  RAW_BLOCKS,
  type Spot,
  UNKNOWN_API,
} from "../site";
import calls from "../sources/AesEnvelopeCalls.cs?raw";
import { argumentsOf, holderOf, type Member, membersOf, named, requireWholeInput, requireWholeOutput } from "../uses";

const CREATION =
  /^([\w.]*\b(Aes|DES|TripleDES|Rijndael)\.Create\(\s*\)$|new\s*([\w.]*\b(Aes|DES|TripleDES|Rijndael)(Managed|CryptoServiceProvider)\s*)?(\(\s*\))?\s*($|\{))/;
const SETTINGS =
  /^(Key|IV|Mode|Padding|KeySize|BlockSize|GenerateIV|GenerateKey|Dispose|Clear|Create(En|De)cryptor|(En|De)cryptCbc)$/;
const OLD_RUNTIME = /<TargetFrameworkVersion>|<TargetFrameworks?>[^<]*\bnet(standard|coreapp|[1-7]\.|4\d)/;
const DEFAULT_KEY_BITS: Record<string, number> = { aes: 256, "3des": 192, des: 64 };

const isOneCall = ({ name }: Member): boolean => name.endsWith("Cbc");

/** What a property is set to, by a statement or by the creation's initialiser. */
function settingOf(spot: Spot, members: Member[], name: string): Node | undefined {
  const initialiser = parts(spot.node).find(({ type }) => type === "initializer_expression");
  const assignments = [
    ...named(members, new RegExp(`^${name}$`)).flatMap(({ node }) =>
      node.parent && field(node.parent, "left")?.id === node.id ? node.parent : [],
    ),
    ...(initialiser ? parts(initialiser) : []).filter((item) => field(item, "left")?.text === name),
  ];
  return assignments[0] && field(assignments[0], "right");
}

/** The method that works with a transform: the one that makes it, or one in the same file that is given it. */
function userOf({ node }: Member): Node {
  const taker = node.parent?.type === "argument" ? callOf(node.parent.parent?.parent) : undefined;
  const methods = taker && !taker.receiver ? node.tree.rootNode.descendantsOfType("method_declaration") : [];
  const [method, overload] = methods.filter((item) => field(item, "name")?.text === taker?.name);
  return (!overload && method) || unitOf(node);
}

function checkTransform(transform: Member, call: Call): void {
  const user = userOf(transform);
  const body = user.text;
  const [data, iv, padding] = argumentsOf(call);
  if (isOneCall(transform)) {
    const isLabelled = call.args.some(({ text }) => /^\w+\s*:/.test(text));
    if (!iv || (padding && !padding.text.endsWith(".PKCS7")) || isLabelled)
      decline(transform, "works on a buffer of a fixed size");
    if (transform.name === "DecryptCbc") requireWholeInput(transform, data);
    else requireWholeOutput(transform);
    return;
  }
  if (/\bTransformBlock\(|\b(In|Out)putBlockSize/.test(body)) decline(transform, NOT_ONE_MESSAGE);
  if (!/CryptoStream|TransformFinalBlock/.test(body) || (holderOf(transform)?.kind ?? "local") !== "local")
    decline(transform, "is handed to other code, which may use it in pieces");
  if (body.includes("CryptoStream"))
    for (const node of [transform.node, field(user, "body") ?? user]) requireFinite({ ...transform, node });
  const steps = user.descendantsOfType("invocation_expression").flatMap((node) => callOf(node) ?? []);
  for (const step of steps.filter(({ name }) => name === "TransformFinalBlock")) {
    const [place, [input, , count]] = [{ ...transform, node: step.node }, argumentsOf(step)];
    if (transform.name.includes("Encrypt")) requireWholeOutput(place);
    else if (/^(\d+|[A-Z_\d]+)$/.test(count?.text ?? "")) decline(place, FIXED_LENGTH);
    else requireWholeInput(place, input);
  }
}

/** A cipher that only encrypts, in the function that makes it, gives way to the envelope altogether. */
function replaceCreation(spot: Spot, old: OldCipher, transforms: Member[]): Edit[] | undefined {
  const { file, node } = spot;
  const variable = holderOf(spot);
  const declaration = variable?.writes.find(({ declares }) => declares)?.holder.parent;
  const type = declaration && field(declaration, "type");
  const isOwn = transforms.every((item) => item.name.includes("Encrypt") && unitOf(item.node).id === unitOf(node).id);
  if (!isOwn || variable?.kind !== "local" || !type || declaration.namedChildren.length > 2) return undefined;
  const initialiser = parts(node).find((part) => part.type === "initializer_expression");
  const creation = `new AesEnvelope(${old.blockBytes * 8}, ${DEFAULT_KEY_BITS[old.algorithm]})`;
  const end = initialiser?.previousSibling?.endIndex ?? node.endIndex;
  return [
    { file, start: node.startIndex, end, text: creation },
    ...(type.text === "var" ? [] : [replace(file, type, "AesEnvelope")]),
  ];
}

function redirect(transform: Member, call: Call): Edit {
  const encrypts = transform.name.includes("Encrypt");
  const values = [call.receiver, ...call.args.slice(0, 2)].map((node) => node?.text).join(", ");
  const streamed = encrypts ? "AesEnvelopeCalls.CreateSealer" : "AesEnvelope.CreateOpener";
  const callee = isOneCall(transform) ? `AesEnvelopeCalls.${encrypts ? "Seal" : "Open"}` : streamed;
  return replace(transform.file, transform.node, `${callee}(${values})`);
}

export const dotnet: Dialect = {
  languages: ["csharp"],
  uses: ".NET 8",
  requirements: [{ kind: "runtime", name: ".NET", version: "8" }],
  read(spot, old) {
    const { workspace, file, node } = spot;
    if (!CREATION.test(node.text) || old.paddingBytes === 0) return decline(spot, UNKNOWN_API);
    // The helper is in no namespace, so a project takes one copy.
    const project = projectOf(workspace.paths, file);
    if (OLD_RUNTIME.test(workspace.text(project) ?? ""))
      decline(spot, `is in ${project}, which targets a runtime older than the .NET 8 that the envelope needs`);
    const members = membersOf(spot, SETTINGS);
    const distant = members.find((member) => projectOf(workspace.paths, member.file) !== project);
    if (distant) decline(distant, "is set up in another project, which cannot share the helper");
    const bodies = [spot, ...members].map((item) => unitOf(item.node).text).join("\n");
    if (/PaddingMode\.(?!PKCS7)|\bPadding\s*=(?!\s*[\w.]*PaddingMode\.)/.test(bodies)) decline(spot, RAW_BLOCKS);
    if (/\bBlockSize\s*=\s*(192|256)/.test(bodies)) decline(spot, "has a block size that AES has not");

    const transforms = named(members, /^Create|Cbc$/);
    if (transforms.length === 0) return decline(spot, NO_DIRECTION);
    const replaced = replaceCreation(spot, old, transforms);
    const redirected = transforms.flatMap((transform) => {
      const call = callOf(transform.node) ?? decline(transform, UNKNOWN_API);
      checkTransform(transform, call);
      return replaced && !isOneCall(transform) ? [] : redirect(transform, call);
    });
    const valueFor = (name: string, index: number): Node | undefined => {
      const [first] = transforms;
      const given = first && !(isOneCall(first) && index === 0) ? argumentsOf(first.call)[index] : undefined;
      return given && given.text !== `${first?.call?.receiver?.text}.${name}` ? given : settingOf(spot, members, name);
    };
    const inProject = (name: string): string => path.posix.join(path.posix.dirname(project), name);
    const needsCalls = redirected.some(({ text }) => text.startsWith("AesEnvelopeCalls"));
    return {
      encrypts: transforms.some(({ name }) => name.includes("Encrypt")),
      decrypts: transforms.some(({ name }) => name.includes("Decrypt")),
      key: valueFor("Key", 0),
      iv: valueFor("IV", 1),
      edits: [...(replaced ?? []), ...redirected],
      helper: { path: inProject("AesEnvelope.cs"), text: ENVELOPE_SOURCES.csharp },
      adapters: needsCalls ? [{ path: inProject("AesEnvelopeCalls.cs"), text: calls }] : [],
    };
  },
};
