import path from "node:path";
import type { Node } from "web-tree-sitter";
import { Unsupported } from "~/refactor/keys/code-patch";
import type { Value } from "~/refactor/keys/flow/graph";
import { field } from "~/refactor/keys/shapes/shape";
import { from, key, onward, type Row, type Use } from "~/refactor/keys/site";
import { homeFor, moduleOf } from "~/refactor/recipes/signature/home";
import { RSA_UPKEEP } from "~/refactor/recipes/signature/languages/go";
import { type Exchange, exchangeSite, oneTimeExchangeOf } from "../agreement";
import { type Dialect, type KemSite, type Migration, PROBLEMS } from "../dialect";
import { keySize, modulusSize } from "../message-size";
import { ALL_KEMS, helperSource } from "../target";

const KEY_TYPE = /\b(rsa|ecdh)\.(Private|Public)Key\b/;

/** Adds the helper's package and its import, and gives the qualified name. */
function helperAt(migration: Migration, node: Node, name: string): string {
  const { patch, program, kem } = migration;
  const rootOf = (file: string): string => moduleOf(migration, file, "go.mod");
  const root = rootOf(homeFor(migration, program.fileOf(node), rootOf));
  const module = /^module\s+"?([^\s"]+)/m.exec(program.workspace.text(path.posix.join(root, "go.mod")) ?? "")?.[1];
  if (!module) throw new Unsupported(node, "needs a helper package, and there is no go.mod to import one by");
  patch.addFile(path.posix.join(root, "pqc/pqhpke/pqhpke.go"), helperSource("go", kem));
  patch.imports.push({ file: program.fileOf(node), module: `${module}/pqc/pqhpke` });
  return `pqhpke.${name}`;
}

function makeOneTime(migration: Migration, call: Node, { peer }: Exchange): void {
  migration.patch.replaceCall(call, helperAt(migration, call, "NewOneTimeKey"), peer, `${migration.secretBytes}`);
}

function generate(use: Use): KemSite {
  const isRandom = /^(nil|\w*rand\.Reader)$/.test(use.text(0));
  return {
    does: "generate",
    family: use.qualified.includes("rsa") ? "rsa" : "ec",
    follows: [key(use.value, "0")],
    problem: isRandom ? undefined : "is derived from a reader that may not be random",
    rewrite(migration) {
      const { patch } = migration;
      const exchange = oneTimeExchangeOf(migration, use.node);
      if (exchange) makeOneTime(migration, use.node, exchange);
      else patch.replaceCall(use.node, helperAt(migration, use.node, "GenerateKey"));
    },
  };
}

function operation(use: Use): KemSite {
  const isSealing = use.name.startsWith("Encrypt");
  const first = use.name.endsWith("OAEP") ? 2 : 1;
  const [given, data, label] = [0, 1, 2].map((index) => use.argument(first + index));
  return {
    does: isSealing ? "produce" : "consume",
    family: "rsa",
    message: isSealing ? data : undefined,
    follows: [key(given), isSealing ? onward("output", use.value, "0") : from("output", data)],
    rewrite: (migration) =>
      migration.patch.replaceCall(
        use.node,
        helperAt(migration, use.node, isSealing ? "Encrypt" : "Decrypt"),
        given,
        data,
        label ?? "nil",
      ),
  };
}

/** The key's own method, whose options are nil, or a literal that may hold the label. */
function decryptMethod(use: Use): KemSite {
  const [data, options] = [use.argument(1), use.argument(2)];
  const isPlain =
    /^(nil|&rsa\.OAEPOptions\{[^]*\})$/.test(options?.node.text ?? "") &&
    !/\{\s*[\w.]+\s*,/.test(options?.node.text ?? "");
  const label = options?.node.descendantsOfType("keyed_element").find(({ text }) => /^Label\b/.test(text));
  return {
    does: "consume",
    family: "rsa",
    follows: [key(use.object), from("output", data)],
    problem: isPlain ? undefined : "is used with options that are set apart from the call. Write them in it first",
    rewrite(migration) {
      const declared = use.object?.reference ? use.program.names.resolve(use.object.reference) : [];
      const isValue = declared.some(
        ({ value, initial }) => value.type?.text === "rsa.PrivateKey" || initial?.node.text.startsWith("*"),
      );
      const callee = helperAt(migration, use.node, "Decrypt");
      migration.patch.replaceCall(
        use.node,
        callee,
        [isValue ? "&" : "", use.object],
        data,
        label?.lastNamedChild ?? "nil",
      );
    },
  };
}

function encoding(use: Use): KemSite {
  const [isParse, isPkcs1] = [use.name.startsWith("Parse"), use.name.includes("PKCS1")];
  return {
    does: isParse ? "load" : "store",
    family: isPkcs1 ? "rsa" : undefined,
    follows: isParse
      ? [key(use.value, "0"), from("encoded", use.argument(0))]
      : [key(use.argument(0)), onward("encoded", use.value, ...(isPkcs1 ? [] : ["0"]))],
    rewrite: (migration) =>
      migration.patch.replace(
        field(use.node, "function"),
        helperAt(migration, use.node, use.name.replace("PKCS1", "")),
      ),
  };
}

const isCurve = ({ program }: Use, value: Value | undefined): boolean =>
  !!value &&
  program
    .originsOf(value)
    .some(
      (origin) =>
        /^crypto\/ecdh\./.test(program.names.qualified(origin)) ||
        origin.type?.text === "ecdh.Curve" ||
        /\.Curve\(\)$/.test(origin.node.text),
    );

const loadRaw = (use: Use): KemSite => ({
  does: "load",
  family: "ec",
  isRawPrivate: use.name === "NewPrivateKey",
  follows: [key(use.value, "0"), from("encoded", use.argument(0))],
  rewrite: (migration) => migration.patch.replace(field(use.node, "function"), helperAt(migration, use.node, use.name)),
});

/** RSA's public key is a field, and the new one comes from a method, as ECDH's does. */
const publicHalf = (use: Use): KemSite => ({
  follows: [key(use.object), key(use.value)],
  rewrite({ patch }) {
    const { parent } = use.node;
    const isAddress = parent?.type === "unary_expression" && parent.text.startsWith("&");
    const isValue = !isAddress && use.value.feeds?.object !== use.value;
    if (!use.reference.args)
      patch.replace(isAddress ? parent : use.node, isValue ? "*" : "", use.object, ".PublicKey()");
  },
});

const exchange = (use: Use): KemSite => ({
  ...exchangeSite(use, use.object, use.argument(0)),
  family: "ec",
  follows: [key(use.object), key(use.argument(0))],
  rewrite: ({ patch }) => patch.replace(field(field(use.node, "function"), "field"), "SharedSecret"),
});

const CALLS: Row<KemSite>[] = [
  [/^crypto\/rsa\.GenerateKey$/, generate],
  [/^crypto\/rsa\.(En|De)crypt(OAEP|PKCS1v15)$/, operation],
  [
    /^crypto\/rsa\.Err(Decryption|MessageTooLong)$/,
    (use) => ({ family: "rsa", problem: `has its failures compared with rsa.${use.name}` }),
  ],
  [/^crypto\/x509\.(Parse|Marshal)(PKCS1|PKCS8|PKIX)(Private|Public)Key$/, encoding],
  [/^\.GenerateKey$/, (use) => (isCurve(use, use.object) ? generate(use) : undefined)],
  [/^\.New(Public|Private)Key$/, (use) => (isCurve(use, use.object) ? loadRaw(use) : undefined)],
  [/^\.ECDH$/, (use) => (use.count === 1 ? exchange(use) : undefined)],
];

const MEMBERS: Row<KemSite>[] = [
  [/^key\.PublicKey$/, (use) => (use.qualified && !use.reference.args ? undefined : publicHalf(use))],
  [
    /^key\.(Public|Equal)$|^key>\.Equal$/,
    (use) => ({ follows: [key(use.object), key(use.name === "Equal" ? use.argument(0) : use.value)] }),
  ],
  [/^key\.N$/, modulusSize],
  [/^key\.Size$/, (use) => keySize(use, "bytes")],
  [/^key\.Decrypt$/, (use) => (use.count === 3 ? decryptMethod(use) : undefined)],
  ...RSA_UPKEEP,
  [/^key>crypto\/(rsa|ecdsa)\.(Sign|Verify)|^key\.Sign$/, () => ({ problem: PROBLEMS.signs })],
  [/^key\.Curve$/, (use) => (/^(GenerateKey|New\w+Key)$/.test(use.value.feeds?.name ?? "") ? {} : undefined)],
  [
    /^key\.Bytes$/,
    (use) => ({
      does: "store",
      isRawPrivate: !/pub/i.test(use.node.text),
      follows: [key(use.object), onward("encoded", use.value)],
    }),
  ],
];

export const go: Dialect = {
  language: "go",
  markers: ["crypto/rsa", "crypto/ecdh", "crypto/x509"],
  support: [
    {
      language: "go",
      library: "cyberseq-pqc",
      targets: ALL_KEMS.filter((id) => id !== "ml-kem-512"),
      uses: "Go 1.26",
      runInCi: true,
    },
  ],
  requirement: { kind: "runtime", name: "Go", version: "1.26" },
  keyGeneration: "pqhpke.GenerateKey",
  calls: CALLS,
  members: MEMBERS,
  makeOneTime,
  type(_, type) {
    const [, name] = KEY_TYPE.exec(type.text) ?? [];
    if (/crypto\.(Signer|Decrypter)\b/.test(type.text))
      return { problem: `is used as a ${type.text}, which the new key is not` };
    if (!name) return undefined;
    const isJson = type.parent?.type === "field_declaration" && /json:"[^-]/.test(type.parent.text);
    return {
      family: name === "rsa" ? "rsa" : "ec",
      problem: isJson ? "is written as JSON, field by field" : undefined,
      rewrite: (migration) =>
        migration.patch.replaceWithin(type, KEY_TYPE, ([, , half]) => helperAt(migration, type, `${half}Key`)),
    };
  },
};
