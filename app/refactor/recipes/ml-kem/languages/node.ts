import type { Node } from "web-tree-sitter";
import { callOf, type Piece, Unsupported } from "~/refactor/keys/code-patch";
import type { Value } from "~/refactor/keys/flow/graph";
import { childrenOf, field } from "~/refactor/keys/shapes/shape";
import { as, type Follow, from, key, onward, type Row, type Use } from "~/refactor/keys/site";
import { mendOptions } from "~/refactor/recipes/signature/languages/node";
import { nameOf, objectsOf, optionsOf, spreadBy } from "~/refactor/recipes/signature/languages/node-options";
import { Passphrases } from "~/refactor/recipes/signature/languages/node-passphrases";
import { type Script, scriptAt } from "~/refactor/recipes/signature/languages/node-modules";
import { retypeKeys } from "~/refactor/recipes/signature/languages/node-types";
import { nodePair } from "~/refactor/recipes/two-keys/helpers";
import { type Exchange, exchangeSite, oneTimeExchangeOf } from "../agreement";
import { type Dialect, familyOf, type KemSite, type Migration, PROBLEMS } from "../dialect";
import { modulusSize } from "../message-size";
import { ALL_KEMS, helperSource, type Kem } from "../target";

export const sealingScript = (kem: Kem): Script => ({
  name: "pq-hpke",
  alias: "pqHpke",
  typescript: helperSource("typescript", kem),
  javascript: helperSource("javascript", kem),
});

function helperAt(migration: Migration, node: Node, name: string): string {
  const { kem, signing } = migration;
  const sealing = sealingScript(kem);
  return `${scriptAt(migration, node, signing ? nodePair(signing.target, sealing) : sealing)}.${name}`;
}

const passphrasesOf = (migration: Migration, use: Use): Passphrases =>
  new Passphrases(migration.patch, use, (script) => scriptAt(migration, use.node, script));

const rename =
  (use: Use, name = use.name) =>
  (migration: Migration): void =>
    migration.patch.replace(field(use.node, "function"), helperAt(migration, use.node, name));

const optionOf = (use: Use, value: Value | undefined, name: string): Value | undefined =>
  optionsOf(use, value).find((option) => option.name === name)?.value;

function problemOfOptions(use: Use, value: Value | undefined): string | undefined {
  const options = optionsOf(use, value);
  if (
    objectsOf(use, value)
      .flatMap(childrenOf)
      .some((part) => part.type === "spread_element" && spreadBy(use, part).length === 0)
  )
    return PROBLEMS.unsettled;
  if (options.some(({ name }) => name === "encoding"))
    return "is given as text with an `encoding`, which the helper does not take. Decode it with Buffer.from first";
  if (options.some(({ text }) => text.endsWith("NO_PADDING"))) return PROBLEMS.unpadded;
  return options.some(({ text }) => text === "jwk") ? "is exchanged as a JSON Web Key" : undefined;
}

/** Node takes a key as an object, as its PEM text, or as either under `key`. */
function keyInput(use: Use, value: Value | undefined): Follow[] {
  const inner = optionOf(use, value, "key");
  return [from("encoded", inner ?? value), { ...from("encoded", value), path: ["key"] }];
}

const makeOneTime = (migration: Migration, call: Node, { peer }: Exchange): void =>
  migration.patch.replaceCall(call, helperAt(migration, call, "oneTimeKeyPair"), peer, `${migration.secretBytes}`);

function generate(use: Use): KemSite | undefined {
  const [type, options] = [use.text(0), use.argument(1)];
  if (/^(ed\d+|dsa|dh|x448|rsa-pss|ml-.*|slh-.*)$/.test(type)) return undefined;
  const callback = use.name === "generateKeyPair" ? use.argument(use.count - 1) : undefined;
  const encodings = objectsOf(use, options)
    .flatMap(childrenOf)
    .filter((property) => nameOf(property).endsWith("KeyEncoding"));
  const follows = ["publicKey", "privateKey"].flatMap((half, index) => {
    const [value, path] = callback ? [callback.defines?.parameters[index + 1]?.value, []] : [use.value, [half]];
    const isEncoded = encodings.some((property) => nameOf(property).startsWith(half));
    return [...(isEncoded ? [] : [key(value, ...path)]), onward("encoded", value, ...path)];
  });
  const isReadable =
    /^(rsa|ec|x25519)$/.test(type) &&
    (!callback || callback.defines) &&
    (!options || options.node.text === "undefined" || objectsOf(use, options).length === 1);
  return {
    does: "generate",
    family: familyOf(type),
    follows,
    stores: encodings.length > 0 || undefined,
    problem: isReadable ? problemOfOptions(use, options) : PROBLEMS.unsettled,
    rewrite(migration) {
      const { patch } = migration;
      const exchange = oneTimeExchangeOf(migration, use.node);
      if (exchange && encodings.length > 0) throw new Unsupported(use.node, "of the sender is encoded as it is made");
      if (exchange) return makeOneTime(migration, use.node, exchange);
      const isInline = options?.node.type === "object";
      if (!isInline && encodings.length > 0) mendOptions({ patch, isHybrid: false }, use, options, false);
      for (const property of isInline ? encodings : [])
        patch.replaceWithin(property, /(["'])(pkcs1|sec1)\1/, ([, quote]) =>
          [quote, nameOf(property).startsWith("public") ? "spki" : "pkcs8", quote].join(""),
        );
      const written = encodings.flatMap((property, index): Piece[] => [index > 0 ? ",\n\t" : "{\n\t", property]);
      const kept = isInline ? [...written, ",\n}"] : [options];
      if (passphrasesOf(migration, use).exportPair(helperAt(migration, use.node, "generateKeyPairSync"), kept)) return;
      const given = encodings.length > 0 ? kept : callback && "{}";
      const call = callOf(helperAt(migration, use.node, `generateKeyPair${callback ? "" : "Sync"}`), given, callback);
      patch.replace(use.node, ...(use.name.endsWith("Async") ? callOf("Promise.resolve", call) : call));
    },
  };
}

const load = (use: Use): KemSite => ({
  follows: [key(use.value), onward("encoded", use.value), ...keyInput(use, use.argument(0))],
  problem: problemOfOptions(use, use.argument(0)),
  rewrite(migration) {
    rename(use)(migration);
    passphrasesOf(migration, use).decrypt(use.argument(0));
  },
});

function operation(use: Use): KemSite {
  const [input, data] = [use.argument(0), use.argument(1)];
  const isSealing = use.name === "publicEncrypt";
  const isInline = input?.node.type === "object";
  const label = optionOf(use, input, "oaepLabel");
  return {
    does: isSealing ? "produce" : "consume",
    family: "rsa",
    message: isSealing ? data : undefined,
    follows: [...keyInput(use, input), isSealing ? onward("output", use.value) : from("output", data)],
    problem: label && !isInline ? PROBLEMS.label : problemOfOptions(use, input),
    rewrite: (migration) =>
      migration.patch.replaceCall(
        use.node,
        helperAt(migration, use.node, use.name),
        !passphrasesOf(migration, use).decrypt(input) && isInline ? optionOf(use, input, "key") : input,
        data,
        label,
      ),
  };
}

function diffieHellman(use: Use): KemSite {
  const [own, peer] = ["privateKey", "publicKey"].map((name) => optionOf(use, use.argument(0), name));
  return {
    ...exchangeSite(use, own, peer),
    follows: [key(own), key(peer), { ...from("encoded", use.argument(0)), path: ["publicKey"] }],
    problem: use.count === 1 && use.argument(0)?.node.type === "object" ? undefined : PROBLEMS.unsettled,
    rewrite: rename(use, "sharedSecret"),
  };
}

const createEcdh = (use: Use): KemSite => ({
  family: "ec",
  follows: [as("agreement", use.value)],
  rewrite(migration) {
    const { patch, secretBytes } = migration;
    const exchange = oneTimeExchangeOf(migration, use.node);
    const type = helperAt(migration, use.node, "Agreement");
    if (exchange) patch.replaceCall(use.node, `${type}.to`, `${secretBytes}`, exchange.peer, exchange.peerEncoding);
    else patch.replace(use.node, `new ${type}()`);
  },
});

const ecdhKey = (use: Use): KemSite => ({
  does: use.name === "generateKeys" ? "generate" : "store",
  follows: [onward("encoded", use.value)],
  isRawPrivate: use.name === "getPrivateKey",
  // The second argument chooses between forms of a curve point.
  rewrite: ({ patch }) => use.count > 1 && patch.replaceCall(use.node, [use.object, `.${use.name}`], use.argument(0)),
});

const computeSecret = (use: Use): KemSite => ({
  ...exchangeSite(use, use.object, use.argument(0), use.argument(1)),
  follows: [as("agreement", use.object), from("encoded", use.argument(0))],
});

const otherJob =
  (index: number) =>
  (use: Use): KemSite => ({
    follows: keyInput(use, use.argument(index)),
    [/crypt$/.test(use.name) ? "problem" : "sideJob"]: PROBLEMS.signs,
  });
const called =
  (read: (use: Use) => KemSite | undefined) =>
  (use: Use): KemSite | undefined =>
    use.reference.args && read(use);

const CALLS: Row<KemSite>[] = [
  [/^crypto\.generateKeyPair(Sync|Async)?$/, called(generate)],
  [/^crypto\.create(Private|Public)Key$/, called(load)],
  [/^crypto\.(publicEncrypt|privateDecrypt)$/, called(operation)],
  [/^crypto\.diffieHellman$/, called(diffieHellman)],
  [/^crypto\.createECDH$/, called(createEcdh)],
  [/^crypto\.(sign|verify)$/, called(otherJob(2))],
  [/^crypto\.(privateEncrypt|publicDecrypt)$/, called(otherJob(0))],
  [
    /^\.(sign|verify)$/,
    (use) => (/create(Sign|Verify)\(/.test(use.node.tree.rootNode.text) ? otherJob(0)(use) : undefined),
  ],
  [/^\.computeSecret$/, (use) => (use.node.tree.rootNode.text.includes("ECDH") ? computeSecret(use) : undefined)],
];

const MEMBERS: Row<KemSite>[] = [
  [
    /^key\.export$/,
    (use) => ({
      does: "store",
      follows: [key(use.object), onward("encoded", use.value)],
      problem: problemOfOptions(use, use.argument(0)),
      rewrite: (migration) => passphrasesOf(migration, use).exportKey(),
    }),
  ],
  [/^key\.(equals|type)$|^key>\.equals$/, () => ({})],
  [/^key\.asymmetricKeyDetails$/, modulusSize],
  [/^agreement\.(generateKeys|get(Public|Private)Key)$/, called(ecdhKey)],
  [
    /^agreement\.setPrivateKey$/,
    (use) => ({ does: "load", isRawPrivate: true, follows: [from("encoded", use.argument(0))] }),
  ],
  [/^agreement\.computeSecret$/, called(computeSecret)],
];

const cell = { library: "cyberseq-pqc", targets: ALL_KEMS, uses: "Node.js 24", runInCi: true } as const;

export const node: Dialect = {
  language: "javascript",
  markers: ["crypto"],
  narrowedBy:
    /generateKeyPair|create(Private|Public)Key|(public|private)(En|De)crypt|diffieHellman|ECDH|\b(sign|verify)\b/,
  support: ["javascript", "typescript"].map((language) => ({ ...cell, language })),
  requirement: { kind: "runtime", name: "Node.js", version: "24.7" },
  keyGeneration: "the helper's generateKeyPairSync",
  calls: CALLS,
  members: MEMBERS,
  makeOneTime,
  pairAt: helperAt,
  finish(migration) {
    retypeKeys(migration, (type) => helperAt(migration, type, "Key"), "[option: string]: unknown");
    for (const { value, role } of migration.group.holders) {
      const { type } = value;
      if (type && role === "agreement")
        migration.patch.replaceWithin(type, /(\w+\.)?\bECDH\b/, () => helperAt(migration, type, "Agreement"));
    }
  },
};
