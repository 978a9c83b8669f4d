import type { Node } from "web-tree-sitter";
import { callOf, statementOf, Unsupported } from "~/refactor/keys/code-patch";
import { mendExpectedName } from "~/refactor/keys/comparisons";
import type { Reference, Value } from "~/refactor/keys/flow/graph";
import { as, from, key, onward, type Row, Use } from "~/refactor/keys/site";
import { beside } from "~/refactor/recipes/signature/dialect";
import { algorithmAt, load, problemOfSeed } from "~/refactor/recipes/signature/languages/java";
import { isCaught } from "~/refactor/recipes/signature/languages/java-exceptions";
import { imported, javaHomeFor, packageOf, withOwnImports } from "~/refactor/recipes/signature/languages/java-packages";
import { pemRows } from "~/refactor/recipes/signature/languages/java-pem";
import { javaPair } from "~/refactor/recipes/two-keys/helpers";
import { type Exchange, exchangeSite, oneTimeExchangeOf } from "../agreement";
import { type Dialect, familyOf, type KemSite, type Migration, PROBLEMS } from "../dialect";
import { modulusSize } from "../message-size";
import { ALL_KEMS, helperSource } from "../target";

const KEY_TYPE = /(?:\w+\.)*\b(RSA|EC|XEC)(Private|Public)(?:Crt)?Key\b/;
const OLD_NAME = /^(RSA(\/.*)?|EC(DH)?|X25519|XDH)$/i;
/** For each class of the JCA: the role of its objects, and the helper's class, if the type changes. */
const SERVICES: Record<string, { role: string; type?: string } | undefined> = {
  KeyPairGenerator: { role: "generator" },
  KeyFactory: { role: "factory", type: "Factory" },
  Cipher: { role: "cipher", type: "Sealer" },
  KeyAgreement: { role: "agreement", type: "Agreement" },
};

/** Adds the helper and its import, and gives the qualified name. */
function helperAt(migration: Migration, node: Node, member: string): string {
  const home = javaHomeFor(migration, node);
  const name = packageOf(migration.program.workspace.syntax(home));
  const source = helperSource("java", migration.kem).replace(/^package .*\n\n/, name && `package ${name};\n\n`);
  migration.patch.addFile(beside(home, "PqHpke.java"), source);
  const { signing, program } = migration;
  const isPair = signing && /^(keyPairGenerator|Factory|signing|verifying|sealing)$/.test(member);
  const helper = isPair ? "PqKeyPair" : "PqHpke";
  if (isPair) {
    const { text, imports } = withOwnImports(migration, () =>
      javaPair(signing, program.workspace.syntax(home) ?? node, algorithmAt),
    );
    migration.patch.addFile(beside(home, "PqKeyPair.java"), `${name && `package ${name};\n\n`}${imports}${text}`);
  }
  if (name && name !== packageOf(node.tree.rootNode)) imported(migration, node, `${name}.${helper}`);
  if (migration.kem.id.startsWith("hybrid"))
    migration.patch.notes.add("Java's private key files for a hybrid load only in Java.");
  return `${helper}.${member}`;
}

function problemOfService(use: Use, names: string[]): string | undefined {
  if (/KeyStore|PKCS11|HSM|MSCAPI/i.test(use.text(1))) return "is kept in a device or a system's key store";
  if (!names.every((name) => OLD_NAME.test(name)) || new Set(names.map(familyOf)).size > 1) return PROBLEMS.unsettled;
  if (names.some((name) => /NoPadding/i.test(name))) return PROBLEMS.unpadded;
  const isNamed = use.count > 1 && isCaught(use.node, "NoSuchProviderException");
  return isNamed
    ? "has its provider chosen by name, with a `catch` that the new code would leave unreachable"
    : undefined;
}

/** The names that a service is asked for, past `factory.getAlgorithm()`. */
function namesOf({ program }: Use, name: Value | undefined): string[] {
  const asked = name?.reference?.name === "getAlgorithm" ? name.reference.object : undefined;
  const made = asked ? program.originsOf(asked).map(({ reference }) => reference) : [];
  const isFactory = made.length > 0 && made.every((call) => call?.name === "getInstance");
  return [
    ...new Set(
      (isFactory ? made.map((call) => call?.args?.[0]?.value) : [name]).flatMap((item) => program.textsOf(item)),
    ),
  ];
}

function instance(use: Use): KemSite | undefined {
  const service = SERVICES[use.qualified.split(".").at(-2) ?? ""];
  const names = namesOf(use, use.argument(0));
  const family = familyOf(names.find((name) => OLD_NAME.test(name)) ?? "");
  if (!service || !family) return undefined;
  return {
    family,
    follows: [as(service.role, use.value)],
    problem: problemOfService(use, names),
    rewrite(migration) {
      const name = helperAt(migration, use.node, service.type ?? "keyPairGenerator");
      migration.patch.replace(use.node, `${service.type ? "new " : ""}${name}()`);
    },
  };
}

/** The calls of `init` on the same object, in the same method if it has any. */
function initsOf({ program, object, value, reference }: Use): Use[] {
  const origins = object ? program.originsOf(object) : [];
  const isSame = (other: Value | undefined): boolean =>
    !!other && program.originsOf(other).some((item) => origins.includes(item));
  const files = new Set([value.file, ...origins.map(({ file }) => file)]);
  const all = [...files]
    .flatMap((file) => program.flowOf(file).references)
    .filter((call) => call.name === "init" && isSame(call.object));
  const isEarlier = (call: Reference): boolean =>
    call.scope.callable === reference.scope.callable && call.value.node.startIndex < value.node.startIndex;
  return (all.some(isEarlier) ? all.filter(isEarlier) : all).map((call) => new Use(program, call));
}

// `Cipher.PUBLIC_KEY` and `PRIVATE_KEY` have the values of the first two modes, and are often written for them.
// Decompiled code has the bare numbers.
const seals = (init: Use): boolean => /\b(ENCRYPT|WRAP)_MODE|Cipher\.PUBLIC_KEY|\b[13]\b/.test(init.text(0));
const opens = (init: Use): boolean => /(DECRYPT|UNWRAP)_MODE|Cipher\.PRIVATE_KEY|\b[24]\b/.test(init.text(0));

/** Java lets a private key "encrypt", which is a signature by another name. */
function isReversed(init: Use): boolean {
  const given = init.argument(1);
  const declared = given?.reference
    ? init.program.names.resolve(given.reference).map(({ value }) => value.type?.text)
    : [];
  const origins = given
    ? init.program.originsOf(given).map(({ reference, type }) => reference?.name ?? type?.text)
    : [];
  const text = [...declared, ...origins].join(" ");
  return seals(init) !== opens(init) ? (seals(init) ? /private/i : /public/i).test(text) : false;
}

function initCipher(use: Use): KemSite {
  const [mode, given, extra] = [0, 1, 2].map((index) => use.argument(index));
  const hasLabel = /new (PSource\.)?PSpecified\(/.test(use.node.tree.rootNode.text);
  return {
    does: opens(use) ? "consume" : "produce",
    follows: [as("cipher", use.object), key(given)],
    problem:
      !seals(use) && !opens(use)
        ? PROBLEMS.unsettled
        : isReversed(use)
          ? PROBLEMS.reversed
          : hasLabel
            ? PROBLEMS.label
            : undefined,
    rewrite(migration) {
      const mustThrow =
        extra && !/random/i.test(use.text(2)) && isCaught(use.node, "InvalidAlgorithmParameterException");
      const parameters = mustThrow ? helperAt(migration, use.node, "PARAMETERS") : undefined;
      migration.patch.replaceCall(
        use.node,
        [use.object, ".init"],
        mode,
        migration.signing ? callOf(helperAt(migration, use.node, "sealing"), given) : given,
        parameters,
      );
    },
  };
}

function finishCipher(use: Use, result = use.value): KemSite {
  const inits = initsOf(use);
  const isWhole = use.name === "unwrap" ? /SECRET_KEY$/.test(use.text(2)) : use.count === 1;
  const [mayOpen, maySeal] = [inits.length === 0 || inits.some(opens), inits.length === 0 || inits.some(seals)];
  return {
    does: maySeal ? "produce" : "consume",
    message: maySeal ? use.argument(0) : undefined,
    follows: [...(maySeal ? [onward("output", result)] : []), ...(mayOpen ? [from("output", use.argument(0))] : [])],
    problem: isWhole ? undefined : "works on blocks or on part of a buffer, and the new ciphertext has no fixed size",
  };
}

/** `update(data)` straight before `doFinal()` is `doFinal(data)`. */
function updateCipher(use: Use): KemSite | undefined {
  const statement = use.node.parent;
  const isNext = (call: Reference): boolean =>
    call.name === "doFinal" &&
    call.args?.length === 0 &&
    call.object?.node.text === use.object?.node.text &&
    statementOf(call.value.node).id === statement?.nextNamedSibling?.id;
  const final = use.program.flowOf(use.value.file).references.find(isNext);
  if (!final || use.count !== 1 || statement?.type !== "expression_statement") return undefined;
  return {
    ...finishCipher(use, final.value),
    rewrite({ patch }) {
      patch.replaceCall(final.value.node, [final.object, ".doFinal"], use.argument(0));
      patch.remove(statement);
    },
  };
}

const followsUpdate = ({ node, object, count }: Use): boolean =>
  count === 0 && !!statementOf(node).previousNamedSibling?.text.startsWith(`${object?.node.text}.update(`);

function makeOneTime(migration: Migration, call: Node, { node, peer }: Exchange): void {
  const isOwn = ![...migration.group.sites].some((site) => site.node.id === call.id);
  const isLeftAlone = isCaught(call, "NoSuchAlgorithmException") && !isCaught(node, "NoSuchAlgorithmException");
  if (isLeftAlone || (isOwn && isCaught(call, "InvalidAlgorithmParameterException|NoSuchProviderException")))
    throw new Unsupported(call, "of the sender is made under a `catch` that the new code would leave unreachable");
  migration.patch.replaceCall(call, helperAt(migration, call, "oneTimeKeyPair"), peer, `${migration.secretBytes}`);
}

const generate = (use: Use): KemSite => ({
  does: "generate",
  follows: [as("generator", use.object), key(use.value)],
  rewrite(migration) {
    const exchange = oneTimeExchangeOf(migration, use.node);
    if (exchange) makeOneTime(migration, use.node, exchange);
  },
});

const dropSetting = (use: Use): KemSite => ({
  problem: problemOfSeed(use),
  rewrite(migration) {
    const takesSpec = use.program.numberOf(use.argument(0)) === undefined;
    if (!takesSpec || !isCaught(use.node, "InvalidAlgorithmParameterException"))
      return migration.patch.removeStatement(use.node);
    migration.patch.replaceCall(use.node, [use.object, ".initialize"], helperAt(migration, use.node, "PARAMETERS"));
  },
});

function phase(use: Use): KemSite {
  const [init, ...others] = initsOf(use);
  return {
    ...exchangeSite(use, init?.argument(0), use.argument(0)),
    follows: [as("agreement", use.object), key(use.argument(0))],
    problem:
      init && others.length === 0 && use.text(1) === "true" ? undefined : "serves an agreement in several phases",
  };
}

const init = (use: Use): KemSite =>
  use.count > 1 && use.role !== "agreement"
    ? initCipher(use)
    : {
        follows: [as("agreement", use.object), key(use.argument(0))],
        problem: use.count > 1 ? PROBLEMS.unsettled : undefined,
      };

const keys = (use: Use): KemSite => ({
  follows: [key(use.value), key(use.object), ...(use.reference.args ?? []).map(({ value }) => key(value))],
});

function factoryAt(migration: Migration, node: Node): string {
  if (migration.signing) throw new Unsupported(node, "is read by a PEM parser, which takes one key at a time");
  return `new ${helperAt(migration, node, "Factory")}()`;
}

/** The helper's keys are records of bytes, which serialise as they are. */
const serialised = (use: Use): KemSite => ({
  does: use.name === "readObject" ? "load" : "store",
  places: [use.object],
  rewrite({ signing }) {
    if (signing && signing.target.kind !== "ml-dsa")
      throw new Unsupported(use.node, "is serialised as a Java object. Choose ML-DSA without hybrid mode");
  },
});

const MEMBERS: Row<KemSite>[] = [
  ...pemRows<Migration>({
    name: "PemSealingKeys",
    factoryAt,
  }),
  [/^generator\.initialize$/, dropSetting],
  [/^(generator|key)\.gen(erate)?KeyPair$/, generate],
  [/^(factory|key)\.generate(Public|Private)$/, load],
  [/^(cipher\.|agreement\.|key>\.)init$/, init],
  [/^cipher\.(doFinal|wrap|unwrap)$/, (use) => (followsUpdate(use) ? {} : finishCipher(use))],
  [/^cipher\.update$/, updateCipher],
  [/^(agreement\.|key>\.)doPhase$/, phase],
  [/^agreement\.generateSecret$/, (use) => (use.count === 0 ? {} : undefined)],
  [/^key>\.init(Sign|Verify)$/, () => ({ sideJob: PROBLEMS.signs })],
  [/^key[.>]\.?(equals|hashCode|getFormat|toString)$|^key>.*\b(hash|equals)$/, () => ({})],
  [
    /^key\.getAlgorithm$/,
    (use) => ({ rewrite: ({ patch }) => mendExpectedName(patch, use.value, OLD_NAME, undefined) }),
  ],
  [/^key\.get(Public|Private)$|^key[<>](java\.security\.)?KeyPair$/, keys],
  [/^key[<>].*\.(read|write)Object$/, serialised],
  [/^key\.getModulus$/, modulusSize],
  [/^factory\.getAlgorithm$/, (use) => (use.value.feeds?.name === "getInstance" ? {} : undefined)],
  [/^key\.getParams$/, (use) => (use.value.feeds?.name === "initialize" ? {} : undefined)],
  [/^key\.getEncoded$/, (use) => ({ does: "store", follows: [key(use.object), onward("encoded", use.value)] })],
];

export const java: Dialect = {
  language: "java",
  markers: ["java.security", "javax.crypto"],
  narrowedBy: /KeyPairGenerator|KeyFactory|KeyAgreement|Cipher\.getInstance|(RSA|EC)(Private|Public)/,
  support: [{ language: "java", library: "cyberseq-pqc", targets: ALL_KEMS, uses: "JDK 25", runInCi: true }],
  requirement: { kind: "runtime", name: "Java", version: "25" },
  keyGeneration: "PqHpke.keyPairGenerator()",
  calls: [[/^(javax?\.\w+\.)?(KeyPairGenerator|KeyFactory|Cipher|KeyAgreement)\.getInstance$/, instance]],
  members: MEMBERS,
  makeOneTime,
  pairAt: helperAt,
  type(_, type) {
    if (/Certificate\b/.test(type.text)) return { problem: PROBLEMS.certificate };
    const family = familyOf(KEY_TYPE.exec(type.text)?.[1] ?? "");
    const rewrite = (migration: Migration): void =>
      migration.patch.replaceWithin(type, KEY_TYPE, ([, , half]) =>
        imported(migration, type, `java.security.${half}Key`),
      );
    return family ? { family, rewrite } : undefined;
  },
  finish(migration) {
    const { group, program, patch } = migration;
    for (const { value, role } of group.holders) {
      const [name, service] = Object.entries(SERVICES).find(([, item]) => item?.role === role) ?? [];
      const { type } = value;
      if (!type || !service?.type) continue;
      const isShared = (other: Value): boolean =>
        other.type?.id === type.id && !group.holders.some((holder) => holder.value === other);
      if (program.flowOf(value.file).typed.some(isShared))
        throw new Unsupported(
          type,
          "is declared in one statement with a variable that must not change. Declare them apart first",
        );
      patch.replaceWithin(type, new RegExp(`(\\w+\\.)*\\b${name}\\b`), () =>
        helperAt(migration, type, service.type ?? ""),
      );
    }
  },
};
