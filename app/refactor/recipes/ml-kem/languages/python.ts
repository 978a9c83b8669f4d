import type { Node } from "web-tree-sitter";
import { callOf } from "~/refactor/keys/code-patch";
import { field } from "~/refactor/keys/shapes/shape";
import { as, from, key, onward, type Row, type Use } from "~/refactor/keys/site";
import { beside, homeOf } from "~/refactor/recipes/signature/dialect";
import {
  addImport,
  addPasswordHelper,
  decrypted,
  homeFor,
  mayBeGiven,
  packageOf,
  storeUnderPassword,
} from "~/refactor/recipes/signature/languages/python";
import { addPythonPair } from "~/refactor/recipes/two-keys/helpers";
import { type Exchange, exchangeSite, oneTimeExchangeOf, privateHalfOf } from "../agreement";
import { type Dialect, familyOf, type KemSite, type Migration, PROBLEMS } from "../dialect";
import { keySize } from "../message-size";
import adapter from "../sources/pq_pycryptodome.py?raw";
import { helperSource } from "../target";

const HELPER = "pq_hpke";
const BOTH_HALVES = "(lambda key: (key, key.public_key()))";
const ADAPTER = "pq_pycryptodome";
const KEY_TYPE =
  /(?:\w+\.)*(?:(RSA|EllipticCurve|X25519|\brsa\.(?:key\.)?)(Private|Public)Key(?:WithSerialization)?|(Rsa)Key)\b/;

const helperName = ({ signing }: Migration): string => (signing ? "pq_key_pair" : HELPER);

/** Adds the helper beside `home`, and gives the package that it is in. */
function addHelper(migration: Migration, home: string): string {
  const module = packageOf(migration, home);
  migration.patch.addFile(beside(home, `${HELPER}.py`), helperSource("python", migration.kem));
  if (migration.signing) addPythonPair(migration, migration.signing.target, home, module);
  return module;
}

/** Adds the helper and its import, and gives the qualified name. */
function helperAt(migration: Migration, node: Node, name: string): string {
  const module = addHelper(migration, homeFor(migration, migration.program.fileOf(node)));
  const helper = helperName(migration);
  addImport(migration, node, module || helper, module ? helper : undefined);
  return `${helper}.${name}`;
}

/** Adds the adapter for PyCryptodome's calls, with the helpers that it imports, and gives the qualified name. */
function adapterAt(migration: Migration, node: Node, name: string): string {
  const home = homeFor(migration, migration.program.fileOf(node));
  const module = addHelper(migration, home);
  const source = adapter.replaceAll(HELPER, helperName(migration));
  addPasswordHelper(migration, home);
  migration.patch.addFile(
    beside(home, `${ADAPTER}.py`),
    source.replace(/^import /gm, module ? `from ${module} $&` : "$&"),
  );
  addImport(migration, node, module || ADAPTER, module ? ADAPTER : undefined);
  return `${ADAPTER}.${name}`;
}

const familyIn = (use: Use): string | undefined => familyOf(use.qualified.replace(/.*\.(asymmetric|PublicKey)\./, ""));

function typeSite(type: Node): KemSite | undefined {
  if (/Certificate/.test(type.text)) return { problem: PROBLEMS.certificate };
  const families = new Set(
    [...type.text.matchAll(new RegExp(KEY_TYPE, "g"))].map(([, name = "rsa"]) => familyOf(name)),
  );
  if (families.size > 1) return { problem: "may be of several kinds here, so one cannot replace them all" };
  const rewrite = (migration: Migration): void =>
    migration.patch.replaceWithin(type, KEY_TYPE, ([, , half]) =>
      (half ? [half] : ["Private", "Public"]).map((name) => helperAt(migration, type, `${name}Key`)).join(" | "),
    );
  return families.size > 0 ? { family: [...families][0], rewrite } : undefined;
}

function makeOneTime(migration: Migration, call: Node, { peer }: Exchange): void {
  const { program, patch, secretBytes } = migration;
  const made = callOf(helperAt(migration, call, "OneTimeKey"), peer, `${secretBytes}`);
  const reference = program.valueOf(call)?.reference;
  const [generator] = reference ? program.names.resolve(reference) : [];
  const isPair = privateHalfOf(program, generator?.callable?.result);
  patch.replace(call, ...(isPair ? callOf(BOTH_HALVES, made) : made));
}

const generate = (use: Use): KemSite => ({
  does: "generate",
  family: familyIn(use),
  follows: [key(use.value)],
  problem:
    /^Crypto/.test(use.qualified) && use.argument(1, "randfunc") && !/Random|urandom/.test(use.text(1, "randfunc"))
      ? "is derived from a source that may not be random"
      : undefined,
  rewrite(migration) {
    const { patch } = migration;
    const exchange = oneTimeExchangeOf(migration, use.node);
    if (exchange) makeOneTime(migration, use.node, exchange);
    else patch.replace(use.node, helperAt(migration, use.node, "PrivateKey.generate"), use.reference.args && "()");
  },
});

/** The library itself puts a password only on a key of its own. */
const isHybrid = ({ kem, signing }: Migration): boolean => kem.id.startsWith("hybrid") || !!signing;

function load(use: Use, name: string, data = use.argument(0, "data")): KemSite {
  const given =
    use.name === "load_pkcs1" ? undefined : use.argument(1, name === "load_key" ? "passphrase" : "password");
  const password = /^load_(private_)?key$/.test(name) && mayBeGiven(given) ? given : undefined;
  return {
    does: "load",
    family: /load_/.test(use.name) ? undefined : familyIn(use),
    follows: [key(use.value), from("encoded", data)],
    isRawPrivate: name === "PrivateKey",
    rewrite(migration) {
      if (password && name === "load_key")
        return migration.patch.replaceCall(use.node, adapterAt(migration, use.node, "import_key"), data, password);
      const args =
        password && isHybrid(migration) ? [decrypted(migration, use.node, data, password)] : [data, password];
      migration.patch.replaceCall(use.node, helperAt(migration, use.node, name), ...args);
    },
  };
}

function store(use: Use): KemSite {
  const written = `${use.text(0, "encoding")} ${use.text(1, "format")}`;
  const isKnown = use.count === 0 || /\.(PEM|DER|Raw|X962) (?!.*SSH)/.test(written);
  return {
    does: "store",
    follows: [key(use.object), onward("encoded", use.value)],
    isRawPrivate: /^private.*(_raw|\.Raw)/.test(`${use.name} ${written}`),
    problem: isKnown ? undefined : "is written in a format that the new key has not got",
    rewrite(migration) {
      if (isHybrid(migration)) storeUnderPassword(migration, use);
    },
  };
}

function exportKey(use: Use): KemSite {
  const [format, password] = [use.argument(0, "format"), use.argument(1, "passphrase")];
  const isSpread = format?.node.type === "dictionary_splat" && use.count === 1 && use.name !== "save_pkcs1";
  const isKnown = isSpread || /^(PEM|DER|)$/.test(use.text(0, "format"));
  return {
    does: "store",
    follows: [key(use.object), onward("encoded", use.value)],
    problem: isKnown ? undefined : "is written in a format that the new key has not got",
    rewrite(migration) {
      const { patch } = migration;
      const isPlain = !mayBeGiven(password);
      if (isPlain && !isSpread) return patch.replaceCall(use.node, [use.object, ".export_key"], format);
      const protection = isPlain ? undefined : ["passphrase=", password];
      patch.replaceCall(use.node, adapterAt(migration, use.node, "export_key"), use.object, format, protection);
    },
  };
}

function operation(use: Use, role: string): KemSite {
  const isSealing = use.name === "encrypt";
  const data = use.argument(0, isSealing ? "plaintext" : "ciphertext") ?? use.argument(0, "message");
  return {
    does: isSealing ? "produce" : "consume",
    family: "rsa",
    message: isSealing ? data : undefined,
    follows: [as(role, use.object), isSealing ? onward("output", use.value) : from("output", data)],
    problem: data && !/splat/.test(data.node.type) ? undefined : "is used with arguments that cannot be read",
    rewrite(migration) {
      const sentinel = role === "cipher" && !isSealing ? use.argument(1, "sentinel") : undefined;
      if (sentinel)
        migration.patch.replaceCall(use.node, adapterAt(migration, use.node, "decrypt"), use.object, data, sentinel);
      else migration.patch.replaceCall(use.node, [use.object, `.${use.name}`], data);
    },
  };
}

function paddedOperation(use: Use): KemSite | undefined {
  const padding = use.argument(1, "padding");
  if (!padding || !(use.role ?? /padding\.(OAEP|PKCS1v15)/.test(use.sources(1, "padding")))) return undefined;
  const paddings = use.program.originsOf(padding).map(({ reference }) => reference?.args);
  const labels = paddings.map(
    (args) => (args?.find(({ name }) => name === "label") ?? args?.filter(({ name }) => !name)[2])?.value,
  );
  const problem = paddings.includes(undefined)
    ? PROBLEMS.unsettled
    : labels.every((label) => !mayBeGiven(label))
      ? undefined
      : PROBLEMS.label;
  const site = operation(use, "key");
  return { ...site, problem: site.problem ?? problem };
}

function exchange(use: Use): KemSite | undefined {
  const isNist = /ec\.ECDH/.test(use.sources(0, "algorithm"));
  if (!isNist && !use.role) return undefined;
  const peer = use.argument(isNist ? 1 : 0, "peer_public_key");
  return {
    ...exchangeSite(use, use.object, peer),
    family: isNist ? "ec" : "x25519",
    follows: [key(use.object), key(peer)],
    rewrite: ({ patch }) => patch.replaceCall(use.node, [use.object, ".exchange"], peer),
  };
}

/** PyCryptodome's cipher object has the same two methods as the new key. */
const cipher = (use: Use): KemSite => ({
  family: "rsa",
  follows: [as("cipher", use.value), key(use.argument(0, "key"))],
  problem: mayBeGiven(use.argument(3, "label")) ? PROBLEMS.label : undefined,
  rewrite: ({ patch }) => patch.replace(use.node, use.argument(0, "key")),
});

/** python-rsa has functions where the other libraries have methods. */
function rsaOperation(use: Use): KemSite {
  const isSealing = use.name === "encrypt";
  const [data, given] = [
    use.argument(0, isSealing ? "message" : "crypto"),
    use.argument(1, isSealing ? "pub_key" : "priv_key"),
  ];
  return {
    does: isSealing ? "produce" : "consume",
    family: "rsa",
    message: isSealing ? data : undefined,
    follows: [key(given), isSealing ? onward("output", use.value) : from("output", data)],
    problem: data && given?.reference ? undefined : "is used with arguments that cannot be read",
    rewrite(migration) {
      migration.patch.replaceCall(use.node, [given, `.${use.name}`], data);
      if (!isSealing) mendDecryptionErrors(migration);
    },
  };
}

/** The new key raises ValueError. The old error stays beside it while another key may raise it. */
function mendDecryptionErrors({ patch, program, group }: Migration): void {
  const named = (word: string, pattern: RegExp): Node[] =>
    program.workspace
      .filesMentioning(word, "python")
      .flatMap((file) => program.flowOf(file).references)
      .flatMap(({ value, module }) =>
        module === undefined && pattern.test(program.names.qualified(value)) ? value.node : [],
      );
  const isShared = named("decrypt", /^rsa\.(pkcs1\.)?decrypt$/).some(
    ({ id }) => ![...group.sites].some(({ node }) => node.id === id),
  );
  for (const node of named("Error", /^rsa\.(pkcs1\.)?(Decryption|Crypto)Error$/)) {
    if (!isShared) patch.replace(node, "ValueError");
    else if (node.parent?.type === "tuple") patch.replace(node, node, ", ValueError");
    else patch.replace(node, "(", node, ", ValueError)");
  }
}

const rsaPair = (use: Use): KemSite => ({
  does: "generate",
  family: "rsa",
  follows: [key(use.value, "0"), key(use.value, "1")],
  rewrite: (migration) =>
    migration.patch.replace(
      use.node,
      `(lambda key: (key.public_key(), key))(${helperAt(migration, use.node, "PrivateKey.generate")}())`,
    ),
});

function typeCheck(use: Use): KemSite | undefined {
  const type = use.argument(1)?.node;
  const site = type && KEY_TYPE.test(type.text) ? typeSite(type) : undefined;
  return site && { ...site, follows: [key(use.argument(0))] };
}

const CALLS: Row<KemSite>[] = [
  [
    /^cryptography\..*\.((rsa|ec)\.generate_private_key|X25519PrivateKey\.generate)$|^Crypto(dome)?\.PublicKey\.RSA\.generate$/,
    generate,
  ],
  [/^cryptography\..*\.load_(pem|der)_public_key$/, (use) => load(use, "load_public_key")],
  [/^cryptography\..*\.load_(pem|der)_private_key$/, (use) => load(use, "load_private_key")],
  [/^cryptography\..*\.X25519PublicKey\.from_public_bytes$/, (use) => load(use, "PublicKey")],
  [/^cryptography\..*\.X25519PrivateKey\.from_private_bytes$/, (use) => load(use, "PrivateKey")],
  [/^cryptography\..*\.from_encoded_point$/, (use) => load(use, "PublicKey", use.argument(1, "data"))],
  [/^Crypto(dome)?\.PublicKey\.RSA\.import_?[kK]ey$/, (use) => load(use, "load_key", use.argument(0, "extern_key"))],
  [/^Crypto(dome)?\.Cipher\.PKCS1_(OAEP|v1_5)\.new$/, cipher],
  [/^rsa\.(key\.)?newkeys$/, (use) => use.reference.args && rsaPair(use)],
  [/^rsa\.(pkcs1\.)?(en|de)crypt$/, (use) => use.reference.args && rsaOperation(use)],
  [/^rsa\..*Key\.load_pkcs1$/, (use) => ({ ...load(use, "load_key", use.argument(0, "keyfile")), family: "rsa" })],
  [/^\.(en|de)crypt$/, paddedOperation],
  [/^\.exchange$/, exchange],
  [/^isinstance$|\.assertIsInstance$/, typeCheck],
];

const MEMBERS: Row<KemSite>[] = [
  [/^key\.(en|de)crypt$/, paddedOperation],
  [/^cipher\.(en|de)crypt$/, (use) => use.reference.args && operation(use, "cipher")],
  [/^key[.>]\.?exchange$/, (use) => use.reference.args && exchange(use)],
  [
    /^key\.public_?key$/,
    (use) =>
      use.reference.args && {
        follows: [key(use.object), key(use.value)],
        rewrite: ({ patch }) => patch.replace(field(field(use.node, "function"), "attribute"), "public_key"),
      },
  ],
  [/^key\.(private|public)_bytes(_raw)?$/, store],
  [/^key\.(export_?[kK]ey|save_pkcs1)$/, exportKey],
  [
    /^key\.(key_size|size_in_bits|size_in_bytes)$/,
    (use) => keySize(use, use.name.endsWith("bytes") ? "bytes" : "bits"),
  ],
  [
    /^key\.curve$/,
    (use) => (/^(generate_private_key|from_encoded_point)$/.test(use.value.feeds?.name ?? "") ? {} : undefined),
  ],
  [/^key\.(sign|verify)$|^key>Crypto(dome)?\.Signature\./, () => ({ sideJob: PROBLEMS.signs })],
];

export const python: Dialect = {
  language: "python",
  markers: ["cryptography", "Crypto", "import rsa", "from rsa"],
  narrowedBy: /asymmetric|load_(pem|der)_p|RSA|PKCS1|\brsa\b|\.exchange\(/,
  support: [
    {
      language: "python",
      library: "cyberseq-pqc",
      targets: ["ml-kem-768", "ml-kem-1024", "hybrid-x25519-ml-kem-768", "hybrid-p384-ml-kem-1024"],
      uses: "cryptography 50",
      runInCi: true,
    },
  ],
  requirement: { kind: "dependency", name: "cryptography", version: "50" },
  keyGeneration: "`python pq_hpke.py PRIVATE.pem PUBLIC.pem`",
  calls: CALLS,
  members: MEMBERS,
  makeOneTime,
  type: (_, type) => typeSite(type),
  // Code that only receives keys names no helper, yet its callers need one.
  finish(migration) {
    if (migration.patch.newFiles.length === 0) addHelper(migration, homeOf(migration));
  },
};
