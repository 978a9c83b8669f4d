import type { Node } from "web-tree-sitter";
import { callOf, type Piece, Unsupported } from "~/refactor/keys/code-patch";
import { mendExpectedName } from "~/refactor/keys/comparisons";
import type { Value } from "~/refactor/keys/flow/graph";
import { childrenOf, field, stringOf } from "~/refactor/keys/shapes/shape";
import { as, type Follow, from, key, onward, type Row, type Use } from "~/refactor/keys/site";
import { unitOf } from "~/refactor/syntax/nodes";
import { type Dialect, familyOf, hashOf, type Migration, type SignatureSite } from "../dialect";
import { modulusSize } from "../sizes";
import { HYBRIDS, ML_DSA, SLH_DSA } from "../target";
import { checkJwks } from "./node-jwk";
import { compositeAt, guarded, oneShot, scriptAt } from "./node-modules";
import { nameOf, objectsOf, optionsOf, spreadBy } from "./node-options";
import { Passphrases } from "./node-passphrases";
import { rewriteStream } from "./node-streams";
import { retypeKeys, retypeOptions } from "./node-types";

const OLD_OPTIONS =
  /^(modulusLength|publicExponent|namedCurve|divisorLength|paramEncoding|hash\w*|mgf1Hash\w*|saltLength|padding|dsaEncoding)$/;

const isJwk = (use: Use, value: Value | undefined): boolean => optionsOf(use, value).some(({ text }) => text === "jwk");

/** Drops the old algorithm's options, and moves its own encodings to the general ones. */
export function mendOptions(
  migration: Pick<Migration, "patch" | "isHybrid">,
  use: Use,
  options: Value | undefined,
  isPublic: boolean,
): void {
  const { patch, isHybrid } = migration;
  for (const object of objectsOf(use, options)) {
    const kept = childrenOf(object).filter((property) => !OLD_OPTIONS.test(nameOf(property)));
    for (const property of kept) {
      const [name, value] = [nameOf(property), use.program.valueOf(field(property, "value") ?? property)];
      if (property.type === "spread_element" && spreadBy(use, property).length === 0)
        throw new Unsupported(property, "has options that cannot be read");
      if (isHybrid && name === "encoding")
        throw new Unsupported(
          property,
          "is given as text with an `encoding`, which the hybrid's helper does not take. Decode it with Buffer.from first",
        );
      if (name.endsWith("Encoding")) mendOptions(migration, use, value, name.startsWith("public"));
      for (const { node } of name === "type" && value ? use.program.originsOf(value) : []) {
        if (/^(pkcs1|sec1)$/.test(stringOf(node) ?? ""))
          patch.replace(node, node.text.replace(/\w+/, isPublic ? "spki" : "pkcs8"));
      }
    }
    if (kept.length === childrenOf(object).length) continue;
    retypeOptions(patch, object);
    const [only] = kept.length === 1 ? kept : [];
    if (only && nameOf(only) === "key" && object.parent?.type === "arguments") {
      patch.replace(object, field(only, "value") ?? only);
      continue;
    }
    const [open, gap, close] =
      object.text.includes("\n") && kept.length > 1 ? ["{\n\t", ",\n\t", ",\n}"] : ["{ ", ", ", " }"];
    const pieces = kept.flatMap((property, index): Piece[] => [index > 0 ? gap : open, property]);
    patch.replace(object, ...pieces, kept.length > 0 ? close : "{}");
  }
}

const hasHelper = ({ isHybrid, pairAt }: Migration): boolean => isHybrid || !!pairAt;

const passphrasesOf = (migration: Migration, use: Use): Passphrases | undefined =>
  migration.isHybrid
    ? new Passphrases(migration.patch, use, (script) => scriptAt(migration, use.node, script))
    : undefined;

function mendInput(migration: Migration, use: Use, input: Value | undefined, isPublic: boolean): void {
  if (migration.pairAt && optionsOf(use, input).some(({ name }) => name === "passphrase" || name === "encoding"))
    throw new Unsupported(use.node, "is opened inside the call that signs. Load it with createPrivateKey first");
  if (!passphrasesOf(migration, use)?.decrypt(input)) mendOptions(migration, use, input, isPublic);
}

/** Node takes a key as an object, as its PEM text, or as either under `key`. */
const keyInput = (value: Value | undefined): Follow[] => [
  from("encoded", value),
  { ...from("encoded", value), path: ["key"] },
];

function generate(use: Use): SignatureSite | undefined {
  const [type, options] = [use.text(0), use.argument(1)];
  if (/^(x25519|x448|dh)$/.test(type)) return undefined;
  const callback = use.name === "generateKeyPair" ? use.argument(use.count - 1) : undefined;
  const isEncoded = (half: string): boolean => optionsOf(use, options).some(({ name }) => name === `${half}Encoding`);
  const follows = ["publicKey", "privateKey"].flatMap((half, index) => {
    const [value, path] = callback ? [callback.defines?.parameters[index + 1]?.value, []] : [use.value, [half]];
    return isEncoded(half)
      ? [onward("encoded", value, ...path)]
      : [key(value, ...path), onward("encoded", value, ...path)];
  });
  const isReadable =
    /^[\w-]+$/.test(type) &&
    familyOf(type) &&
    (!callback || callback.defines) &&
    (!options ||
      options === callback ||
      /^(undefined|null)$/.test(options.node.text) ||
      objectsOf(use, options).length > 0);
  const hasEncodings = isEncoded("publicKey") || isEncoded("privateKey");
  return {
    does: "generate",
    family: familyOf(type),
    follows,
    stores: hasEncodings,
    isJwk: isJwk(use, options),
    problem: isReadable ? undefined : "has a type or options that are chosen at run time",
    rewrite(migration) {
      const { patch, target, isHybrid } = migration;
      if (hasEncodings) mendOptions(migration, use, options, false);
      const kept = hasEncodings ? options : callback && "{}";
      const quoted = (use.argument(0)?.node.text.startsWith("'") ? "'$'" : '"$"').replace(
        "$",
        target.name.toLowerCase(),
      );
      if (!isHybrid) return patch.replaceCall(use.node, field(use.node, "function"), quoted, kept, callback);
      if (passphrasesOf(migration, use)?.exportPair(`${compositeAt(migration, use.node)}.generateKeyPairSync`)) return;
      const call = callOf(
        `${compositeAt(migration, use.node)}.generateKeyPair${callback ? "" : "Sync"}`,
        kept,
        callback,
      );
      patch.replace(use.node, ...(use.name.endsWith("Async") ? callOf("Promise.resolve", call) : call));
    },
  };
}

const load = (use: Use): SignatureSite => ({
  follows: [key(use.value), onward("encoded", use.value), ...keyInput(use.argument(0))],
  isJwk: isJwk(use, use.argument(0)),
  rewrite(migration) {
    mendInput(migration, use, use.argument(0), use.name === "createPublicKey");
    if (migration.isHybrid)
      migration.patch.replace(field(use.node, "function"), `${compositeAt(migration, use.node)}.${use.name}`);
  },
});

function operation(use: Use, keyIndex: number, signature: Value | undefined): SignatureSite {
  const isSigning = use.name === "sign";
  return {
    does: isSigning ? "produce" : "consume",
    follows: [...keyInput(use.argument(keyIndex)), isSigning ? onward("output", use.value) : from("output", signature)],
    isJwk: isJwk(use, use.argument(keyIndex)),
  };
}

const familyOfOptions = (use: Use, value: Value | undefined): string | undefined =>
  optionsOf(use, value).some(({ name }) => name === "padding") ? "rsa" : undefined;

const oneShotCall = (use: Use): SignatureSite => ({
  ...operation(use, 2, use.argument(3)),
  family: familyOfOptions(use, use.argument(2)),
  scheme: hashOf(use.text(0)),
  rewrite(migration) {
    const [, data, keyValue, ...rest] = use.reference.args?.map(({ value }) => value) ?? [];
    if (hasHelper(migration) && rest.length > (use.name === "sign" ? 0 : 1)) {
      throw new Unsupported(
        use.node,
        "is used with a callback, which the hybrid's helper does not take. Choose ML-DSA without hybrid mode",
      );
    }
    mendInput(migration, use, keyValue, use.name === "verify");
    const [callee, ...first] = hasHelper(migration)
      ? oneShot(migration, use.node, use.name)
      : [field(use.node, "function"), "null"];
    // The hybrid's helper takes views, and no bare ArrayBuffer.
    const viewOf = (value: Value | undefined): Piece | Piece[] =>
      hasHelper(migration) && use.program.textsOf(value).some((text) => /(\.buffer|arrayBuffer\(\))$/.test(text))
        ? callOf("Buffer.from", value)
        : value;
    migration.patch.replaceCall(
      use.node,
      callee,
      ...first,
      viewOf(data),
      guarded(migration, use.node, keyValue),
      ...rest.map(viewOf),
    );
  },
});

function streamEnd(use: Use): SignatureSite {
  const site = operation(use, 0, use.argument(1));
  const isText = use.count > (use.name === "sign" ? 1 : 2);
  const follows = (site.follows ?? []).map((item) =>
    isText && item.role === "output" ? { ...item, role: "output-text" } : item,
  );
  return {
    ...site,
    follows: [...follows, as("signer", use.object)],
    family: familyOfOptions(use, use.argument(0)),
    rewrite: (migration) => mendInput(migration, use, use.argument(0), use.name === "verify"),
  };
}

function isStream(use: Use, value: Value | undefined, depth = 0): boolean {
  return (value && depth < 8 ? use.program.originsOf(value) : []).some(
    (origin) =>
      /^crypto\.create(Sign|Verify)$/.test(use.program.names.qualified(origin)) ||
      (/^(update|end)$/.test(origin.reference?.name ?? "") && isStream(use, origin.reference?.object, depth + 1)),
  );
}

const stream = (use: Use): SignatureSite => ({
  scheme: hashOf(use.text(0)),
  isClassical: true,
  follows: [as("signer", use.value)],
  rewrite: (migration) => rewriteStream(migration, use),
});

const store = (use: Use): SignatureSite => ({
  does: "store",
  follows: [key(use.object), onward("encoded", use.value)],
  isJwk: isJwk(use, use.argument(0)),
  rewrite(migration) {
    mendOptions(migration, use, use.argument(0), /pub/i.test(use.object?.node.text ?? ""));
    passphrasesOf(migration, use)?.exportKey();
  },
});

const typeCheck = (use: Use): SignatureSite => ({
  rewrite({ patch, target, isHybrid }) {
    // The helper makes and reads keys of its own algorithm alone.
    if (isHybrid) patch.replace(use.node, `"${target.name.toLowerCase()}"`);
    mendExpectedName(patch, use.value, /^(rsa(-pss)?|dsa|ec|ed25519|ed448)$/, target.name.toLowerCase());
  },
});

const cell = {
  library: "cyberseq-pqc",
  targets: [...ML_DSA, ...SLH_DSA, ...HYBRIDS],
  uses: "Node.js 24",
  runInCi: true,
} as const;

const CALLS: Row<SignatureSite>[] = [
  [/^crypto\.generateKeyPair(Sync|Async)?$/, (use) => use.reference.args && generate(use)],
  [/^crypto\.create(Private|Public)Key$/, (use) => use.reference.args && load(use)],
  [/^crypto\.(sign|verify)$/, (use) => use.reference.args && oneShotCall(use)],
  [
    /^crypto\.(publicEncrypt|privateDecrypt)$/,
    (use) =>
      use.reference.args && { family: "rsa", follows: keyInput(use.argument(0)), sideJob: "also serves encryption" },
  ],
  [/^\.(sign|verify)$/, (use) => (isStream(use, use.object) ? streamEnd(use) : undefined)],
  [/^crypto\.create(Sign|Verify)$/, (use) => use.reference.args && stream(use)],
];

const MEMBERS: Row<SignatureSite>[] = [
  [/^signer\.(update|write|end)$/, (use) => ({ follows: [as("signer", use.object), as("signer", use.value)] })],
  [/^signer\.(sign|verify)$/, streamEnd],
  [/^signer\.(on|once)$/, (use) => ({ follows: [as("signer", use.object), as("signer", use.value)] })],
  [/^signer>\.pipe$/, (use) => ({ follows: [as("signer", use.argument(0)), as("signer", use.value)] })],
  [/^signer<\.pipe$/, (use) => ({ follows: [as("signer", use.argument(0))] })],
  [/^signer>stream(\/promises|\.promises)?\.(pipeline|finished)(Async)?$/, () => ({})],
  [
    /^key>\.(sign|verify)$/,
    (use) =>
      use.object && /create(Sign|Verify)\(/.test(unitOf(use.node).text) && !use.qualified ? streamEnd(use) : undefined,
  ],
  [/^key\.export$/, store],
  [/^key\.(equals|type)$|^key>\.equals$/, () => ({})],
  [/^key\.asymmetricKeyDetails$/, modulusSize],
  [/^key\.asymmetricKeyType$/, typeCheck],
];

export const node: Dialect = {
  language: "javascript",
  markers: ["generateKeyPair", "createSign", "createVerify", "crypto"],
  narrowedBy: /generateKeyPair|create(Sign|Verify|(Private|Public)Key)|publicEncrypt|privateDecrypt|\b(sign|verify)\b/,
  support: [
    { ...cell, language: "javascript" },
    { ...cell, language: "typescript" },
  ],
  requirements: () => [
    { kind: "runtime", name: "Node.js", version: "24.8", note: "TypeScript also needs @types/node 24.8." },
  ],
  calls: CALLS,
  members: MEMBERS,
  finish(migration) {
    checkJwks(migration);
    const classAt = (type: Node): string => `${compositeAt(migration, type)}.CompositeKey`;
    if (migration.isHybrid && !migration.pairAt)
      retypeKeys(migration, classAt, "format?: string; type?: string; [option: string]: unknown");
  },
};
