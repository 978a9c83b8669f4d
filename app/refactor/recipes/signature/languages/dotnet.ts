import type { Node } from "web-tree-sitter";
import { callOf, type Piece, statementOf, Unsupported } from "~/refactor/keys/code-patch";
import type { Reference, Value } from "~/refactor/keys/flow/graph";
import { childrenOf, field } from "~/refactor/keys/shapes/shape";
import { as, from, key, onward, type Row, type Use } from "~/refactor/keys/site";
import { type Dialect, familyOf, hashOf, type Migration, type SignatureSite } from "../dialect";
import { keySize } from "../sizes";
import { HYBRIDS, ML_DSA, SLH_DSA } from "../target";
import { algorithmOf, classOf, helperAt } from "./dotnet-helper";

const KEY_TYPE =
  /(?:System\.Security\.Cryptography\.)?\b(RSA|DSA|ECDsa|EC(?=Parameters))(CryptoServiceProvider|Cng|OpenSsl|Parameters)?\b/;
const XML_CALL = /LoadXml|(Inner|Outer)Xml|X(Document|Element)\.|Xml(Reader|Serializer)/;
const IMPORT =
  /^Import(FromPem|FromEncryptedPem|(Encrypted)?Pkcs8PrivateKey|SubjectPublicKeyInfo|(RSA|EC)PrivateKey|RSAPublicKey)$/;
const PRAGMA = "#pragma warning disable SYSLIB5006";

const generalFormat = (name: string): string =>
  name.replace(/(RSA|EC)PrivateKey/, "Pkcs8PrivateKey").replace("RSAPublicKey", "SubjectPublicKeyInfo");

/** The calls that read a key into the variable that a creation is assigned to. */
function importsInto({ program, value }: Pick<Use, "program" | "value">): Reference[] {
  const target = value.edges.find(({ from: source }) => source === value)?.to;
  const [variable] = target?.reference ? program.names.resolve(target.reference) : [target?.declaration];
  const calls = variable
    ? program.referencesTo(variable).flatMap((use) => (use.value.feeds?.object === use.value ? use.value.feeds : []))
    : [];
  return calls.filter(({ name, scope }) => IMPORT.test(name) && scope.callable === value.reference?.scope.callable);
}

/** The old classes are made empty and then filled. The new ones are made from the key, so two statements must become one. */
function isMergeable(creation: Use, call: Reference): boolean {
  const [first, second] = [statementOf(creation.node), statementOf(call.value.node)];
  const between = creation.program.workspace.text(creation.value.file)?.slice(first.endIndex, second.startIndex) ?? "";
  const isMovable =
    first.parent?.id === second.parent?.id &&
    first.type !== "using_statement" &&
    !new RegExp(`\\b${call.object?.node.text}\\b`).test(between);
  const count = /\bout (?:(?:var|int) )?(\w+)/.exec(call.value.node.text)?.[1] ?? "_";
  const mentions = (call.scope.callable?.result.node ?? second).text.split(new RegExp(`\\b${count}\\b`)).length - 1;
  const isCountRead = count !== "_" && mentions > 1;
  return (isFirstInUsing(first, second) || isMovable) && second.type === "expression_statement" && !isCountRead;
}

const isFirstInUsing = (first: Node, second: Node): boolean =>
  first.type === "using_statement" && childrenOf(field(first, "body"))[0]?.id === second.id;

function mergeImport({ patch, target }: Migration, creation: Use, call: Reference, prefix: string): void {
  const args = (call.args ?? [])
    .filter(({ value }) => !value.node.parent?.text.startsWith("out "))
    .map(({ value }) => value);
  const [first, second] = [statementOf(creation.node), statementOf(call.value.node)];
  patch.replaceCall(creation.node, `${prefix}${classOf(target)}.${generalFormat(call.name)}`, ...args);
  if (isFirstInUsing(first, second) || first.nextNamedSibling?.id === second.id) return patch.removeStatement(second);
  patch.move(first, second);
}

/** Where one site cannot use .NET's own class, all of the key's sites use the helper's. */
function usesHelper({ group }: Migration): boolean {
  const sites = [...group.sites];
  const merged = sites.flatMap(({ merges }) => merges ?? []);
  return sites.some(({ needsHelper, fills }) => needsHelper || (fills && !merged.includes(fills)));
}

const typeAt = (migration: Migration, node: Node): string =>
  usesHelper(migration) ? helperAt(migration, node) : classOf(migration.target);

function create(use: Use): SignatureSite {
  const [call, ...more] = importsInto(use);
  const given = use.argument(0);
  const described = given ? `${use.text(0)} ${typeOf(use, given)}` : "";
  const isCopy = /\b(RSA|EC|DSA)Parameters\b|\.ExportParameters\(/.test(described);
  const isMerged = call && more.length === 0 && isMergeable(use, call);
  return {
    does: call || isCopy ? "load" : isFilledLater(use) ? undefined : "generate",
    family: familyOf(KEY_TYPE.exec(use.qualified)?.[1] ?? ""),
    follows: [key(use.value), key(isCopy ? given : undefined)],
    problem: /CspParameters|CngKey/.test(`${described} ${use.text(1)}`) ? "is kept in a key container" : undefined,
    merges: isMerged ? call : undefined,
    needsHelper: isCopy,
    rewrite(migration) {
      const prefix = use.node.text.includes("Cryptography.") ? "System.Security.Cryptography." : "";
      const { patch, target } = migration;
      if (usesHelper(migration))
        return patch.replaceCall(use.node, `new ${helperAt(migration, use.node)}`, isCopy ? given : undefined);
      if (call) return mergeImport(migration, use, call, prefix);
      patch.replace(use.node, `${prefix}${classOf(target)}.GenerateKey(${prefix}${algorithmOf(target)})`);
    },
  };
}

const isFilledLater = ({ reference, node }: Use): boolean =>
  /\.(FromXmlString|ImportParameters)\(/.test((reference.scope.callable?.result.node ?? node).text);

function typeOf(use: Use, value: Value | undefined): string {
  const [variable] = value?.reference ? use.program.names.resolve(value.reference) : [];
  return `${variable?.value.type?.text ?? ""} ${use.program.textsOf(value).join(" ")}`;
}

/** What a hash is made by, with the object of `sha.ComputeHash(data)`. */
function hasherOf(use: Use, hash: Value | undefined): string {
  const objects = (hash ? use.program.originsOf(hash) : []).map(({ reference }) => reference?.object);
  return [hash, ...objects].map((value) => typeOf(use, value)).join();
}

function operation(use: Use): SignatureSite {
  const isSigning = use.name.startsWith("Sign");
  const isOldOrder = /CryptoServiceProvider/.test(typeOf(use, use.object)) && !isSigning && use.count === 3;
  const data = use.argument(0, use.name.endsWith("Hash") ? "hash" : "data");
  const range = [use.argument(1), use.argument(2)];
  const isWholeRange = range.map((value) => value?.node.text).join() === `0,${data?.node.text}.Length`;
  const signature = isSigning ? undefined : use.argument(isWholeRange ? 3 : isOldOrder ? 2 : 1, "signature");
  const options = (use.reference.args ?? [])
    .map(({ value }) => value)
    .filter((value) => value !== data && value !== signature && !(isWholeRange && range.includes(value)));
  const isPlain = options.every((option) =>
    /Hash|SHA|MD5|Padding|SignatureFormat/i.test(`${option.node.text} ${typeOf(use, option)}`),
  );
  const digest = use.name.endsWith("Hash") ? "only" : undefined;
  const scheme = hashOf(
    [...options, data]
      .map((value) => (value !== data ? typeOf(use, value) : digest ? hasherOf(use, value) : ""))
      .join(),
  );
  const isStream =
    /Stream\b|\.Open(Read)?\(/.test(typeOf(use, data).replace(/\(.*Stream.*\)/, "()")) &&
    !digest &&
    !/\.ToArray\(\)$/.test(typeOf(use, data));
  return {
    does: isSigning ? "produce" : "consume",
    scheme,
    digest,
    canHash: true,
    follows: [key(use.object), isSigning ? onward("output", use.value) : from("output", signature)],
    needsHelper: isStream,
    problem: isPlain && data ? undefined : "signs part of a buffer",
    rewrite({ patch, signedHash }) {
      if (isStream && !signedHash) patch.notes.add("The message is now held in memory until it is signed or verified.");
      const bytes: Piece[] = isSigning && /Span\b/.test(typeOf(use, data)) ? [data, ".ToArray()"] : [data];
      const message = signedHash && !digest ? callOf(`${signedHash.toUpperCase()}.HashData`, data) : bytes;
      const access = field(use.node, "function")?.type === "conditional_access_expression" ? "?." : ".";
      patch.replaceCall(use.node, [use.object, `${access}${isSigning ? "Sign" : "Verify"}Data`], message, signature);
    },
  };
}

/** `TrySignData` writes into the caller's buffer, which must grow. */
function signInto(use: Use): SignatureSite {
  const { program } = use;
  const [data, buffer, count] = [use.argument(0), use.argument(1), use.argument(use.count - 1)];
  const digest = use.name.endsWith("Hash") ? "only" : undefined;
  const made = buffer ? program.originsOf(buffer).map(({ node }) => node) : [];
  const isOwn = made.every(({ text }) => /^(new|stackalloc) byte\[[^\]]+\]$/.test(text));
  const name = /\w+$/.exec(count?.node.text ?? "")?.[0] ?? "_";
  const later = program.workspace
    .text(use.value.file)
    ?.slice(use.node.endIndex, use.reference.scope.callable?.result.node.endIndex);
  const isCounted = name !== "_" && new RegExp(`\\b${name}\\b`).test(later ?? "");
  return {
    does: "produce",
    scheme: hashOf(use.node.text),
    digest,
    needsHelper: true,
    follows: [key(use.object), from("output", buffer)],
    problem: isOwn ? undefined : "has its signatures written to a buffer whose size cannot be read",
    rewrite({ patch, target }) {
      if (!isCounted && !target.hasFixedSize)
        throw new Unsupported(
          use.node,
          "has the length of its signatures ignored, and a hybrid with ECDSA varies in size. Try hybrid-rsa-ml-dsa",
        );
      for (const node of made) patch.replace(node, node.text.replace(/\[.*/s, `[${target.signatureBytes}]`));
      patch.replaceCall(use.node, [use.object, ".TrySignData"], data, buffer, ["out ", count]);
    },
  };
}

const methodOf = (use: Use): Node | undefined =>
  field(field(use.node, "function"), "name") ?? field(field(use.node, "function")?.lastNamedChild, "name");

const load = (use: Use): SignatureSite => ({
  does: "load",
  follows: [from("encoded", use.argument(use.name === "ImportEncryptedPkcs8PrivateKey" ? 1 : 0))],
  fills: use.reference,
  rewrite(migration) {
    if (usesHelper(migration)) migration.patch.replace(methodOf(use), generalFormat(use.name));
  },
});

const store = (use: Use): SignatureSite => ({
  does: "store",
  follows: [onward("encoded", use.value)],
  rewrite: ({ patch }) => patch.replace(methodOf(use), generalFormat(use.name)),
});

/** XML has a form for the old algorithms alone, so that text becomes PEM. */
function xml(use: Use): SignatureSite {
  const isRead = use.name === "FromXmlString";
  return {
    does: isRead ? "load" : "store",
    follows: [isRead ? from("encoded", use.argument(0)) : onward("encoded", use.value)],
    needsHelper: true,
    rewrite({ patch, group, program }) {
      const parsed = group.holders.find(({ role, value: { feeds, reference } }) =>
        [feeds, reference].some(
          (call) =>
            role === "encoded" &&
            call &&
            !program.linker.isSeen(call) &&
            XML_CALL.test(`${program.names.qualified(call.value)} ${call.name}`),
        ),
      );
      if (parsed)
        throw new Unsupported(parsed.value.node, "is handled as an XML document, and the new key is PEM text");
      patch.replace(methodOf(use), isRead ? "ImportFromPem" : "ExportPem");
      patch.notes.add("Keys that were XML are now PEM text, in the same files and fields.");
    },
  };
}

const parameters = (use: Use): SignatureSite => ({
  follows: [key(use.object), key(use.name === "ImportParameters" ? use.argument(0) : use.value)],
  needsHelper: true,
});

function dropSize(use: Use): SignatureSite | undefined {
  if (use.reference.isAssigned) return { rewrite: ({ patch }) => patch.removeStatement(use.node) };
  return use.name === "KeySize" ? keySize(use, "bits") : undefined;
}

/** Straight after the creation this only chooses the curve. Later it would replace a key. */
function regenerate(use: Use): SignatureSite | undefined {
  const before = statementOf(use.node).previousNamedSibling?.text ?? "";
  const isFirst = before.endsWith(`${use.object?.node.text} = ECDsa.Create();`);
  return isFirst ? { rewrite: ({ patch }) => patch.removeStatement(use.node) } : undefined;
}

const FORMATTER = /(?:\w+\.)*\b(RSAPKCS1|DSA)Signature(F|Def)ormatter\b/;

/** A formatter is only its key, now that the key takes the hash as its message. */
function formatter(use: Use): SignatureSite {
  return {
    family: familyOf(use.name),
    follows: [as("formatter", use.value), key(use.argument(0))],
    problem: use.count === 1 ? undefined : "is given to its formatter later. Pass it to the constructor first",
    rewrite: ({ patch }) => patch.replace(use.node, use.argument(0)),
  };
}

function formatterOperation(use: Use): SignatureSite {
  const isSigning = use.name === "CreateSignature";
  const [hash, signature] = [use.argument(0), use.argument(1)];
  const body = (use.reference.scope.callable?.result.node ?? use.node).text;
  const isObject = /^(SHA\w+|MD5|HashAlgorithm)\b|^var (new SHA\w+|\w+\.Create)\(\)$/.test(
    typeOf(use, hash).replace(/^ .*/, ""),
  );
  return {
    does: isSigning ? "produce" : "consume",
    scheme: hashOf(/SetHashAlgorithm\(.*/.exec(body)?.[0] ?? "sha1"),
    digest: "only",
    follows: [as("formatter", use.object), isSigning ? onward("output", use.value) : from("output", signature)],
    problem: isObject ? "is given a hash object, and not its result" : undefined,
    rewrite: ({ patch }) => patch.replace(methodOf(use), isSigning ? "SignData" : "VerifyData"),
  };
}

const CALLS: Row<SignatureSite>[] = [
  [FORMATTER, (use) => (use.reference.creates ? formatter(use) : undefined)],
  [/^([\w.]+\.)?(RSA|DSA|ECDsa)\.Create$/, create],
  [/^(RSA|DSA|ECDsa)(CryptoServiceProvider|Cng|OpenSsl)$/, (use) => (use.reference.creates ? create(use) : undefined)],
];

const MEMBERS: Row<SignatureSite>[] = [
  [/^key\.(Sign|Verify)(Data|Hash)$/, operation],
  [new RegExp(`^key\\.${IMPORT.source.slice(1)}`), load],
  [/^key\.Export((Encrypted)?Pkcs8PrivateKey|SubjectPublicKeyInfo|(RSA|EC)PrivateKey|RSAPublicKey)(Pem)?$/, store],
  [/^key\.(KeySize|PersistKeyInCsp)$/, dropSize],
  [/^key\.(To|From)XmlString$/, xml],
  [/^key(\.|[<>].*\.)(Ex|Im)portParameters$/, parameters],
  [/^key\.GenerateKey$/, regenerate],
  [/^key\.(Dispose|Clear)$/, (use) => ({ rewrite: ({ patch }) => patch.replace(methodOf(use), "Dispose") })],
  [/^key\.TrySign(Data|Hash)$/, signInto],
  [
    /^key\.GetMax(Signature|Output)Size$/,
    (use) => ({ rewrite: ({ patch, target }) => patch.replace(use.node, String(target.signatureBytes)) }),
  ],
  [/^formatter\.(Create|Verify)Signature$/, formatterOperation],
  [/^formatter\.SetHashAlgorithm$/, (use) => ({ rewrite: ({ patch }) => patch.removeStatement(use.node) })],
];

export const dotnet: Dialect = {
  language: "csharp",
  markers: ["RSA", "ECDsa", "DSA"],
  narrowedBy: /\b(RSA|DSA|ECDsa)/,
  support: [
    {
      language: "csharp",
      library: "cyberseq-pqc",
      targets: [...ML_DSA, ...SLH_DSA, ...HYBRIDS],
      uses: ".NET 10",
      runInCi: true,
    },
  ],
  requirements: () => [
    {
      kind: "runtime",
      name: ".NET",
      version: "10",
      note: "It needs OpenSSL 3.5 on Linux, or a Windows with post-quantum CNG.",
    },
  ],
  calls: CALLS,
  members: MEMBERS,
  type({ declaration }, type, { workspace }) {
    if (/AsymmetricAlgorithm/.test(type.text))
      return { problem: "is held as an AsymmetricAlgorithm, which the new classes are not" };
    if (FORMATTER.test(type.text))
      return { rewrite: (migration) => migration.patch.replaceWithin(type, FORMATTER, () => typeAt(migration, type)) };
    const family = familyOf(KEY_TYPE.exec(type.text)?.[1] ?? "");
    if (!family) return undefined;
    const isParts = type.text.includes("Parameters");
    const owner = declaration?.owner;
    const isSerialised =
      !!owner && workspace.filesMentioning(owner, "csharp").some((file) => workspace.text(file)?.includes("erializ"));
    return {
      family,
      needsHelper: isParts,
      problem: isParts && isSerialised ? "is kept in a class that may be serialised, number by number" : undefined,
      rewrite: (migration) => migration.patch.replaceWithin(type, KEY_TYPE, () => typeAt(migration, type)),
    };
  },
  finish(migration) {
    const { patch, group } = migration;
    for (const { value } of group.holders) {
      const type = value.reference?.creates && !patch.touches(value.node) ? field(value.node, "type") : undefined;
      if (type) patch.replaceWithin(type, KEY_TYPE, () => typeAt(migration, type));
    }
    for (const file of new Set(usesHelper(migration) ? [] : [...group.sites].map((site) => site.file))) {
      if (!patch.textOf(file).includes(PRAGMA))
        patch.insert(file, 0, `${PRAGMA} // .NET 10 marks parts of its post-quantum API as experimental.\n`);
    }
  },
};
