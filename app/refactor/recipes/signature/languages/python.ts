import path from "node:path";
import type { Node } from "web-tree-sitter";
import { importsOf } from "~/refactor/editing/imports";
import { callOf, contains, type Piece, Unsupported } from "~/refactor/keys/code-patch";
import { mendExpectedName } from "~/refactor/keys/comparisons";
import type { Value } from "~/refactor/keys/flow/graph";
import { settleCondition } from "~/refactor/keys/key-size";
import { from, key, onward, type Row, type Use } from "~/refactor/keys/site";
import { beside, type Dialect, familyOf, hashOf, homeOf, type Editing, type Migration } from "../dialect";
import type { SignatureSite } from "../dialect";
import { homeFor as homeAmong } from "../home";
import { keySize } from "../sizes";
import encryptedPkcs8 from "../sources/encrypted_pkcs8.py?raw";
import { compositeSource, HYBRIDS, ML_DSA } from "../target";

const HELPER = "composite_signature";
const KEY_TYPE = /(?:\w+\.)*(RSA|DSA|EllipticCurve|Ed25519|Ed448)(Private|Public)Key(?:WithSerialization)?\b/;

/** The package that the file's neighbours are imported from, or nothing for a folder of scripts. */
export function packageOf({ program: { workspace } }: Pick<Editing, "program">, file: string): string {
  const folders = path.posix
    .dirname(file)
    .split("/")
    .filter((folder) => folder !== ".");
  const dotted = (start: number): string => folders.slice(start).join(".");
  const stem = path.posix.basename(file, ".py");
  const imported = folders.findIndex((_, start) =>
    [`from ${dotted(start)}.${stem} import`, `from ${dotted(start)} import`].some(
      (text) => workspace.filesMentioning(text, "python").length > 0,
    ),
  );
  if (imported >= 0) return dotted(imported);
  let start = folders.length;
  while (start > 0 && workspace.has([...folders.slice(0, start), "__init__.py"].join("/"))) start--;
  return dotted(start);
}

/** The file beside which this file's helper goes. A file that imports the main one's package shares its copy. */
export function homeFor(editing: Editing, file: string): string {
  const main = homeOf(editing);
  const [top] = packageOf(editing, main).split(".");
  return homeAmong(editing, file, (other) => {
    const isUser =
      top && importsOf(editing.program.workspace, other).some(({ module }) => module.split(".")[0] === top);
    const start = isUser ? main : other;
    const depth = packageOf(editing, start).split(".").filter(Boolean).length;
    return path.posix.join(path.posix.dirname(start), ...Array<string>(depth).fill(".."));
  });
}

/** Code that imports the library late, or only if it is installed, gets the new import in the same place. */
export function addImport({ patch, program }: Editing, node: Node, module: string, name?: string): void {
  const file = program.fileOf(node);
  const old = importsOf(program.workspace, file).flatMap((item) =>
    /^(cryptography|Crypto(dome)?|nacl|ecdsa|rsa)\b/.test(item.module) ? item.statement : [],
  );
  const functionOf = (inner: Node | null): Node | null =>
    inner && (inner.type === "function_definition" ? inner : functionOf(inner.parent));
  const local = old.find((statement) => contains(functionOf(statement) ?? statement, node));
  const guarded = old.find((statement) => !functionOf(statement) && !statement.parent?.parent?.text.startsWith("if "));
  const anchor = old.some(({ parent }) => parent?.type === "module") ? undefined : (local ?? guarded);
  if (anchor) patch.insertBefore(anchor, name ? `from ${module} import ${name}` : `import ${module}`);
  else patch.imports.push({ file, module, name });
}

/** Imports the module that has the new keys, and gives its name. */
function moduleAt(migration: Migration, node: Node): string {
  if (!migration.isHybrid) {
    addImport(migration, node, "cryptography.hazmat.primitives.asymmetric", "mldsa");
    return "mldsa";
  }
  return helperAt(migration, node, HELPER, compositeSource("python", migration.target));
}

function helperAt(editing: Editing, node: Node, name: string, source: string): string {
  const home = homeFor(editing, editing.program.fileOf(node));
  const module = packageOf(editing, home);
  editing.patch.addFile(beside(home, `${name}.py`), source);
  addImport(editing, node, module || name, module ? name : undefined);
  return name;
}

/** For a password or a label. A parameter counts, whatever its default: a caller that is not here may pass one. */
export const mayBeGiven = (value: Value | undefined): boolean => !!value && !/^(None|b""|b'')$/.test(value.node.text);

export const addPasswordHelper = ({ patch }: Editing, home: string): void =>
  patch.addFile(beside(home, "encrypted_pkcs8.py"), encryptedPkcs8);

const passwordHelperAt = (editing: Editing, node: Node): string =>
  helperAt(editing, node, "encrypted_pkcs8", encryptedPkcs8);

/** A helper's key is read from plain PKCS #8, so a password is taken off first. */
export const decrypted = (editing: Editing, node: Node, data: Piece, password: Piece): Piece[] =>
  callOf(`${passwordHelperAt(editing, node)}.decrypt`, data, password);

function loadWith(editing: Editing, use: Use, module: string): void {
  const [data, password] = [use.argument(0, "data"), use.argument(1, "password")];
  if (!use.name.includes("private") || !mayBeGiven(password))
    return editing.patch.replaceCall(use.node, `${module}.${use.name}`, data);
  editing.patch.replaceCall(use.node, `${module}.load_der_private_key`, decrypted(editing, use.node, data, password));
}

/** A helper's key writes itself without a password only. */
export function storeUnderPassword(editing: Editing, use: Use): void {
  const password = use.text(2, "encryption_algorithm");
  if (!password || /^[\w.]*NoEncryption\(\)$/.test(password)) return;
  if (password.includes("encryption_builder"))
    throw new Unsupported(use.node, "is stored with encryption settings of its own. Use BestAvailableEncryption first");
  const args = ["encoding", "format", "encryption_algorithm"].map((name, index) => use.argument(index, name));
  editing.patch.replaceCall(use.node, `${passwordHelperAt(editing, use.node)}.private_bytes`, use.object, ...args);
}

const classAt = (migration: Migration, node: Node, half: string): string =>
  `${moduleAt(migration, node)}.${migration.isHybrid ? "" : `MLDSA${migration.target.set}`}${half}Key`;

function retype(migration: Migration, type: Node): void {
  migration.patch.replaceWithin(type, KEY_TYPE, ([, , half = ""]) => classAt(migration, type, half));
}

function typeSite(type: Node): SignatureSite | undefined {
  const families = new Set([...type.text.matchAll(new RegExp(KEY_TYPE, "g"))].map(([, name = ""]) => familyOf(name)));
  if (/Certificate/.test(type.text)) return { problem: "belongs to an X.509 certificate" };
  if (families.size > 1) return { problem: "may be of several kinds here, so one cannot replace them all" };
  return families.size > 0 ? { family: [...families][0], rewrite: (migration) => retype(migration, type) } : undefined;
}

const generate = (use: Use): SignatureSite => ({
  does: "generate",
  family: familyOf(use.qualified.replace(/.*asymmetric\./, "")),
  follows: [key(use.value)],
  rewrite: (migration) =>
    migration.patch.replace(
      use.node,
      `${classAt(migration, use.node, "Private")}.generate${use.reference.args ? "()" : ""}`,
    ),
});

const loadRaw = (use: Use, data = use.argument(0, "data")): SignatureSite => ({
  does: "load",
  family: familyOf(use.qualified),
  follows: [key(use.value), from(/25519Private/.test(use.qualified) ? "encoded-seed" : "encoded", data)],
  rewrite(migration) {
    const half = use.name.includes("private") ? "Private" : "Public";
    const isWritten = [...migration.group.sites].some(({ node }) => /\.private_bytes\w*\(/.test(node.text));
    if (half === "Private" && (migration.isHybrid || use.qualified.includes("448")) && !isWritten) {
      throw new Unsupported(
        use.node,
        "is made from a seed, which does not fit the new key. Ed25519's seed fits ML-DSA without hybrid mode",
      );
    }
    const method = half === "Private" && !migration.isHybrid ? "from_seed_bytes" : `from_${half.toLowerCase()}_bytes`;
    migration.patch.replaceCall(use.node, `${classAt(migration, use.node, half)}.${method}`, data);
  },
});

const load = (use: Use): SignatureSite => ({
  does: "load",
  follows: [key(use.value), from("encoded", use.argument(0, "data"))],
  rewrite(migration) {
    if (migration.isHybrid) loadWith(migration, use, moduleAt(migration, use.node));
  },
});

function store(use: Use): SignatureSite {
  const format = use.argument(1, "format");
  const written = `${use.text(0, "encoding")} ${use.text(1, "format")}`;
  const isPoint = /\.X962 .*Point$/.test(written);
  const isKnown =
    use.count === 0 ||
    isPoint ||
    /\.(PEM|DER|Raw) .*\.(PKCS[18]|TraditionalOpenSSL|SubjectPublicKeyInfo|Raw)$/.test(written);
  return {
    does: "store",
    follows: [
      key(use.object),
      onward(/^private_bytes(_raw| .*Raw$)/.test(`${use.name} ${written}`) ? "encoded-seed" : "encoded", use.value),
    ],
    problem: isKnown
      ? undefined
      : `is written in ${/SSH/.test(written) ? "SSH's format" : "a format that the new key has not got"}`,
    rewrite(migration) {
      const { patch, program, isHybrid } = migration;
      if (isPoint) return patch.replaceCall(use.node, [use.object, ".public_bytes_raw"]);
      if (isHybrid) storeUnderPassword(migration, use);
      for (const { node } of format ? program.originsOf(format) : []) {
        patch.replaceWithin(node, /\b(TraditionalOpenSSL|PKCS1)$/, ([name]) =>
          name === "PKCS1" ? "SubjectPublicKeyInfo" : "PKCS8",
        );
      }
    },
  };
}

function operation(use: Use): SignatureSite | undefined {
  const isSigning = use.name === "sign";
  const first = isSigning ? 1 : 2;
  const names = ["padding", "algorithm", "signature_algorithm"];
  const options = [use.argument(first), use.argument(first + 1), ...names.map((name) => use.argument(99, name))];
  const sources = options.flatMap((option) => (option ? use.program.originsOf(option) : []));
  const made = sources.map((source) => use.program.names.qualified(source)).join(" ");
  const family = /padding\.(PSS|PKCS1v15)/.test(made) ? "rsa" : /ec\.ECDSA/.test(made) ? "ec" : undefined;
  if (!family && !use.role) return undefined;
  const nested = sources.flatMap(
    (source) => source.reference?.args?.flatMap(({ value }) => use.program.textsOf(value)) ?? [],
  );
  const written = [...sources.map(({ node }) => node.text).reverse(), ...nested].join(" ");
  const [data, signature] = [use.argument(first - 1, "data"), isSigning ? undefined : use.argument(0, "signature")];
  const digest = /Prehashed/.test(written) ? "only" : undefined;
  return {
    does: isSigning ? "produce" : "consume",
    family,
    scheme: hashOf(written),
    digest,
    canHash: true,
    follows: [key(use.object), isSigning ? onward("output", use.value) : from("output", signature)],
    problem: data && !/splat/.test(data.node.type) ? undefined : "is used with arguments that cannot be read",
    rewrite({ patch, signedHash }) {
      if (use.count === first) return;
      const hashes = signedHash && !digest;
      if (hashes) patch.imports.push({ file: use.value.file, module: "hashlib" });
      const message = hashes ? [...callOf(`hashlib.${signedHash}`, data), ".digest()"] : data;
      patch.replaceCall(use.node, [use.object, `.${use.name}`], signature, message);
    },
  };
}

/** EdDSA's methods take the same arguments as the new key's, so they may go to a thread or a pool uncalled. */
const passedOn = (use: Use): SignatureSite => ({
  does: use.name === "sign" ? "produce" : "consume",
  follows: use.name === "sign" ? [onward("output", use.value.feeds?.value)] : [],
  rewrite({ group }) {
    if (![...group.sites].some(({ family }) => family?.startsWith("ed")))
      throw new Unsupported(use.node, `has its \`${use.name}\` passed on uncalled. Call it in a lambda first`);
  },
});

function typeCheck(use: Use): SignatureSite | undefined {
  const type = use.argument(1)?.node;
  const site = type && KEY_TYPE.test(type.text) ? typeSite(type) : undefined;
  return site && { ...site, follows: [key(use.argument(0))] };
}

/** A demand for one curve is met by the new key, and the curve's name becomes the algorithm's. */
function curve(use: Use): SignatureSite | undefined {
  const { feeds } = use.value;
  if (feeds?.name === "key_size") return keySize(use, "bits", feeds.value);
  if (feeds?.name === "isinstance") return { rewrite: ({ patch }) => settleCondition(patch, feeds.value.node, true) };
  if (feeds?.name !== "name") return undefined;
  return {
    rewrite({ patch, target }) {
      patch.replace(
        feeds.value,
        /^f"/i.test(feeds.value.node.parent?.parent?.text ?? "") ? `'${target.name}'` : `"${target.name}"`,
      );
      mendExpectedName(patch, feeds.value, /^(sec[pt]\d{3}|brainpoolP)\w+$/, target.name);
    },
  };
}

const CALLS: Row<SignatureSite>[] = [
  [/^cryptography\..*\.((rsa|dsa|ec)\.generate_private_key|Ed(25519|448)PrivateKey\.generate)$/, generate],
  [/^cryptography\..*\.Ed(25519|448)P\w+Key\.from_p\w+_bytes$/, loadRaw],
  [/^cryptography\..*\.load_(pem|der)_(private|public)_key$/, load],
  [/^cryptography\..*\.from_encoded_point$/, (use) => loadRaw(use, use.argument(1, "data"))],
  [/^\.(sign|verify)$/, operation],
  [/^isinstance$|\.assertIsInstance$/, typeCheck],
];

const MEMBERS: Row<SignatureSite>[] = [
  [/^key\.(sign|verify)$/, (use) => (use.reference.args ? operation(use) : passedOn(use))],
  [/^key\.public_key$/, (use) => use.reference.args && { follows: [key(use.object), key(use.value)] }],
  [/^key\.(private|public)_bytes(_raw)?$/, store],
  [/^key\.(en|de)crypt$/, () => ({ sideJob: "also serves encryption" })],
  [/^key\.curve$/, curve],
  [/^key\.key_size$/, (use) => keySize(use, "bits")],
];

export const python: Dialect = {
  language: "python",
  markers: ["cryptography"],
  narrowedBy: /asymmetric|load_(pem|der)_p|\.(sign|verify)\(/,
  support: [
    {
      language: "python",
      library: "cyberseq-pqc",
      targets: [...ML_DSA, ...HYBRIDS],
      uses: "cryptography 50",
      runInCi: true,
    },
  ],
  requirements: () => [{ kind: "dependency", name: "cryptography", version: "50" }],
  calls: CALLS,
  members: MEMBERS,
  type: (_, type) => typeSite(type),
};
