import path from "node:path";
import type { Node } from "web-tree-sitter";
import { type Edit, replace } from "~/refactor/editing/edits";
import { projectOf } from "~/refactor/recipes/signature/languages/dotnet-helper";
import { type Call, callOf, field, parts, unitOf } from "~/refactor/syntax/nodes";
import type { Workspace } from "~/refactor/workspace";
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
import ecbCalls from "../sources/AesEnvelopeEcb.cs?raw";
import {
  argumentsOf,
  holderOf,
  type Member,
  membersOf,
  named,
  onlyValueOf,
  requireWholeInput,
  requireWholeOutput,
} from "../uses";

const CREATION =
  /^([\w.]*\b(Aes|DES|TripleDES|Rijndael)\.Create\(\s*\)$|new\s*([\w.]*\b(Aes|DES|TripleDES|Rijndael)(Managed|CryptoServiceProvider)\s*)?(\(\s*\))?\s*($|\{))/;
const SETTINGS =
  /^(Key|IV|Mode|Padding|KeySize|BlockSize|FeedbackSize|GenerateIV|GenerateKey|Dispose|Clear|Create(En|De)cryptor|(En|De)crypt(Cbc|Ecb))$/;
const OLD_RUNTIME =
  /<TargetFrameworkVersion>|<\w*Frameworks?\b[^>]*>[^<]*\bnet(standard|coreapp|[1-7]\.|4\d)|<LangVersion>([3-9]|1[01])\b|^m_EditorVersion/m;
const ADAPTERS = { AesEnvelopeCalls: calls, AesEnvelopeEcb: ecbCalls };
const DEFAULT_KEY_BITS: Record<string, number> = { aes: 256, "3des": 192, des: 64 };

/** The project file and, where that names no runtime, the files that it takes its settings from. Unity has neither. */
function settingsOf(workspace: Workspace, project: string): string[] {
  const text = workspace.text(project) ?? "";
  if (/<TargetFrameworks?>net/.test(text)) return [project];
  const isShared = (file: string): boolean =>
    file.endsWith("Directory.Build.props")
      ? project.startsWith(file.slice(0, -"Directory.Build.props".length))
      : (file.endsWith(".props") && text.includes(path.posix.basename(file))) ||
        (!project && file.endsWith("ProjectSettings/ProjectVersion.txt"));
  return [project, ...workspace.paths.filter(isShared)];
}

const isOneCall = ({ name }: Member): boolean => /(Cbc|Ecb)$/.test(name);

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

/** A `MemoryStream` over an array cannot grow. */
function requireGrowingStreams(spot: Spot, method: Node): void {
  for (const node of method.descendantsOfType("object_creation_expression")) {
    const [array] = field(node, "type")?.text.endsWith("MemoryStream") ? argumentsOf(callOf(node)) : [];
    if (array && (onlyValueOf({ ...spot, node: array }) ?? array).type === "array_creation_expression")
      decline({ ...spot, node }, "writes into an array of a fixed size, and an envelope is 48 bytes longer");
  }
}

function checkTransform(transform: Member, call: Call): void {
  const user = userOf(transform);
  const body = user.text;
  const [data, ...rest] = argumentsOf(call);
  if (isOneCall(transform)) {
    const isLabelled = call.args.some(({ text }) => /^\w+\s*:/.test(text));
    const [padding] = transform.name.endsWith("Cbc") ? rest.slice(1) : rest;
    if (rest.length === 0 || (padding && !padding.text.endsWith(".PKCS7")) || isLabelled)
      decline(transform, "works on a buffer of a fixed size");
    if (transform.name.startsWith("Decrypt")) requireWholeInput(transform, data);
    else requireWholeOutput(transform);
    return;
  }
  if (/\bTransformBlock\(|\b(In|Out)putBlockSize/.test(body)) decline(transform, NOT_ONE_MESSAGE);
  if (!/CryptoStream|TransformFinalBlock/.test(body) || (holderOf(transform)?.kind ?? "local") !== "local")
    decline(transform, "is handed to other code, which may use it in pieces");
  if (body.includes("CryptoStream"))
    for (const node of [transform.node, field(user, "body") ?? user]) requireFinite({ ...transform, node });
  if (transform.name.includes("Encrypt") && body.includes("CryptoStreamMode.Write"))
    requireGrowingStreams(transform, user);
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
  const isEcb = transform.name.endsWith("Ecb");
  const given = [call.receiver, ...call.args.slice(0, isEcb ? 1 : 2)].map((node) => node?.text);
  // Only the call shows the mode, so it stays where a rescan can see it.
  const oldReader = isEcb && !encrypts ? [`oldData => ${call.path}(oldData, ${call.args[1]?.text})`] : [];
  const values = [...given, ...oldReader].join(", ");
  const streamed = encrypts ? "AesEnvelopeCalls.CreateSealer" : "AesEnvelope.CreateOpener";
  const direct = `${isEcb ? "AesEnvelopeEcb" : "AesEnvelopeCalls"}.${encrypts ? "Seal" : "Open"}`;
  const callee = isOneCall(transform) ? direct : streamed;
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
    const dated = settingsOf(workspace, project).find((settings) => OLD_RUNTIME.test(workspace.text(settings) ?? ""));
    if (dated)
      decline(
        spot,
        `is built with ${dated}, which asks for something older than the .NET 8 and C# 12 that the envelope needs`,
      );
    const members = membersOf(spot, SETTINGS);
    const distant = members.find((member) => projectOf(workspace.paths, member.file) !== project);
    if (distant) decline(distant, "is set up in another project, which cannot share the helper");
    const bodies = [spot, ...members].map((item) => unitOf(item.node).text).join("\n");
    if (/PaddingMode\.(?!PKCS7)|\bPadding\s*=(?!\s*[\w.]*PaddingMode\.)/.test(bodies)) decline(spot, RAW_BLOCKS);
    if (/\bBlockSize\s*=\s*(192|256)/.test(bodies)) decline(spot, "has a block size that AES has not");

    const transforms = named(members, /^Create|(Cbc|Ecb)$/);
    if (transforms.length === 0) return decline(spot, NO_DIRECTION);
    const replaced = replaceCreation(spot, old, transforms);
    const [sealer] = named(transforms, /^EncryptEcb$/);
    if (sealer && !replaced && named(transforms, /^DecryptEcb$/).length === 0)
      decline(sealer, "is made in one method and only encrypts in another. Make it where it is used first");
    const redirected = transforms.flatMap((transform) => {
      const call = callOf(transform.node) ?? decline(transform, UNKNOWN_API);
      checkTransform(transform, call);
      return replaced && !isOneCall(transform) ? [] : redirect(transform, call);
    });
    const valueFor = (name: string, index: number): Node | undefined => {
      const [first] = transforms;
      const given =
        first && !(isOneCall(first) && index === 0) && !first.name.endsWith("Ecb")
          ? argumentsOf(first.call)[index]
          : undefined;
      return given && given.text !== `${first?.call?.receiver?.text}.${name}` ? given : settingOf(spot, members, name);
    };
    const inProject = (name: string): string => path.posix.join(path.posix.dirname(project), name);
    const adapters = Object.entries(ADAPTERS).filter(([name]) => redirected.some(({ text }) => text.startsWith(name)));
    return {
      encrypts: transforms.some(({ name }) => name.includes("Encrypt")),
      decrypts: transforms.some(({ name }) => name.includes("Decrypt")),
      key: valueFor("Key", 0),
      iv: valueFor("IV", 1),
      edits: [...(replaced ?? []), ...redirected],
      helper: { path: inProject("AesEnvelope.cs"), text: ENVELOPE_SOURCES.csharp },
      adapters: adapters.map(([name, text]) => ({ path: inProject(`${name}.cs`), text })),
    };
  },
};
