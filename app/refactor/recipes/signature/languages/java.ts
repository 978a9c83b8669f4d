import type { Node } from "web-tree-sitter";
import { callOf, Unsupported } from "~/refactor/keys/code-patch";
import { mendExpectedName } from "~/refactor/keys/comparisons";
import { isTest } from "~/refactor/keys/limits";
import { field, stringOf } from "~/refactor/keys/shapes/shape";
import { as, from, key, onward, type Row, type Site, type Use } from "~/refactor/keys/site";
import { beside, type Dialect, familyOf, hashOf, type Migration, type SignatureSite } from "../dialect";
import { modulusSize } from "../sizes";
import { compositeSource, HYBRIDS, ML_DSA, SLH_DSA } from "../target";
import { dropParameters, isCaught, verifyWithoutThrowing } from "./java-exceptions";
import { imported, javaHomeFor, packageOf } from "./java-packages";
import { pemRows } from "./java-pem";

const KEY_TYPE = /(?:\w+\.)*\b(RSA|DSA|EC|EdEC)(Private|Public)(?:Crt)?Key\b/;
const CLASSICAL = /^(RSA(SSA-PSS)?|DSA|EC(DSA)?|Ed(25519|448|DSA)|\w+(-\d+)?with(RSA|DSA|ECDSA|PLAIN-ECDSA)[\w/]*)$/i;
const ROLES: Record<string, string> = { KeyPairGenerator: "generator", KeyFactory: "factory", Signature: "signer" };

function compositeAt(migration: Migration, node: Node): string {
  const home = javaHomeFor(migration, node);
  const name = packageOf(migration.program.workspace.syntax(home));
  const source = compositeSource("java", migration.target).replace(/^package .*\n\n/, name && `package ${name};\n\n`);
  migration.patch.addFile(beside(home, "CompositeSignature.java"), source);
  if (name && name !== packageOf(node.tree.rootNode)) imported(migration, node, `${name}.CompositeSignature`);
  return "CompositeSignature";
}

function providerAt(migration: Migration, use: Pick<Use, "node" | "count">): string | undefined {
  const { target, isHybrid } = migration;
  const mustBeNamed = use.count > 1 && isCaught(use.node, "NoSuchProviderException");
  if (target.kind === "ml-dsa" && target.library !== "aws-crypto") return mustBeNamed ? '"SUN"' : undefined;
  if (isHybrid) return `${compositeAt(migration, use.node)}.${mustBeNamed ? "providerName()" : "PROVIDER"}`;
  if (mustBeNamed)
    throw new Unsupported(
      use.node,
      "has its provider chosen by name, with a `catch` that the new code would leave unreachable",
    );
  if (target.kind === "slh-dsa")
    return `new ${imported(migration, use.node, "org.bouncycastle.jce.provider.BouncyCastleProvider")}()`;
  return `${imported(migration, use.node, "com.amazon.corretto.crypto.provider.AmazonCorrettoCryptoProvider")}.INSTANCE`;
}

/** A constant that serves only this key changes where it is defined. */
function ownConstant({ program, group }: Migration, use: Use): Node | undefined {
  const reference = use.argument(0)?.reference;
  const [constant] = reference ? program.names.resolve(reference) : [];
  const literal = constant?.initial?.node;
  if (!constant || !literal || !stringOf(literal) || constant.value.callable) return undefined;
  const isOwn = program.referencesTo(constant).every(({ value, isAssigned }) => {
    const call = value.feeds?.value.node;
    return !isAssigned && (isTest(program, value.file) || [...group.sites].some(({ node }) => node.id === call?.id));
  });
  return isOwn ? literal : undefined;
}

function instance(use: Use): SignatureSite | undefined {
  const role = ROLES[use.qualified.split(".").at(-2) ?? ""] ?? "";
  const names = [...new Set(use.program.textsOf(use.argument(0)))];
  const families = new Set(names.map(familyOf));
  if (names.every((name) => /^(X25519|X448|XDH|DH|DiffieHellman|ML-KEM.*)$/.test(name))) return undefined;
  const isSettled =
    families.size === 1 && (families.has("post-quantum") || names.every((name) => CLASSICAL.test(name)));
  const isElsewhere = /KeyStore|PKCS11|HSM|MSCAPI/i.test(use.text(1));
  return {
    family: isSettled ? [...families][0] : undefined,
    scheme: role === "signer" ? hashOf(names.join()) : undefined,
    follows: [as(role, use.value)],
    problem: isElsewhere
      ? "is kept in a device or a system's key store"
      : isSettled
        ? undefined
        : "has an algorithm that is chosen at run time",
    rewrite(migration) {
      const { patch, target, isHybrid } = migration;
      // Corretto has one signature service for all parameter sets.
      const name = `"${role === "signer" && target.library === "aws-crypto" ? "ML-DSA" : target.name.toUpperCase()}"`;
      const constant = isHybrid || target.library === "aws-crypto" ? undefined : ownConstant(migration, use);
      patch.replace(constant, name);
      const algorithm = isHybrid ? `${compositeAt(migration, use.node)}.ALGORITHM` : constant ? use.argument(0) : name;
      patch.replaceCall(use.node, [use.object, ".getInstance"], algorithm, providerAt(migration, use));
    },
  };
}

/** A generator that is given a seeded source makes the same key each time, and would stop doing so. */
export function problemOfSeed({ program, value, node, count }: Use): string | undefined {
  const seeds = count > 1 ? (node.tree.rootNode.text.match(/(setSeed|new SecureRandom)\([^)].*/g) ?? []) : [];
  const isFixed = seeds.some((seed) => !/Time|generateSeed|getSeed|Date|random/.test(seed.replace(/^[^(]*/, "")));
  return isFixed && !isTest(program, value.file) ? "is derived from a seed" : undefined;
}

const dropSetting = (use: Use): SignatureSite => ({
  problem: problemOfSeed(use),
  rewrite(migration) {
    const { patch, target, isHybrid } = migration;
    if (use.name === "setParameter") return dropParameters(migration, use.node);
    const takesSpec = use.program.numberOf(use.argument(0)) === undefined;
    if (!takesSpec || !isCaught(use.node, "InvalidAlgorithmParameterException")) return patch.removeStatement(use.node);
    if (target.kind === "slh-dsa" || target.library === "aws-crypto") {
      throw new Unsupported(use.node, "has a setting whose `catch` would be unreachable without it");
    }
    const spec = imported(migration, use.node, "java.security.spec.NamedParameterSpec");
    const named = isHybrid
      ? `new ${spec}(${compositeAt(migration, use.node)}.ALGORITHM)`
      : `${spec}.ML_DSA_${target.set}`;
    patch.replaceCall(use.node, [use.object, ".initialize"], named);
  },
});

export function load(use: Use): Site {
  const argument = use.argument(0);
  const specs = (argument ? use.program.originsOf(argument) : []).map(({ reference }) => reference);
  const isEncoded = specs.every((spec) => /^(X509|PKCS8)EncodedKeySpec$/.test(spec?.name ?? ""));
  return {
    does: "load",
    follows: [
      as("factory", use.object),
      key(use.value),
      ...specs.map((spec) => from("encoded", spec?.args?.[0]?.value)),
    ],
    problem: isEncoded ? undefined : "is built from the old algorithm's numbers",
  };
}

function operation(use: Use): SignatureSite {
  const isSigning = use.name === "sign";
  const made = use.object ? use.program.originsOf(use.object).map(({ reference }) => reference?.args?.[0]?.value) : [];
  return {
    does: isSigning ? "produce" : "consume",
    digest: made.some((name) => /^NONE/i.test(use.program.textsOf(name).join())) ? "only" : undefined,
    follows: [isSigning ? onward("output", use.value) : from("output", use.argument(0))],
    problem: use.count > 1 ? "has its signatures in part of a larger buffer" : undefined,
    rewrite(migration) {
      const { kind, library } = migration.target;
      if (!isSigning && kind === "ml-dsa" && library !== "aws-crypto") verifyWithoutThrowing(migration, use);
    },
  };
}

/** The JDK names a key by its family alone. Other providers do not, so there a check is refused. */
const algorithmName = (use: Use): SignatureSite => ({
  rewrite({ patch, target }) {
    const isKnown = use.role === "key" && target.kind === "ml-dsa" && target.library !== "aws-crypto";
    mendExpectedName(patch, use.value, CLASSICAL, isKnown ? "ML-DSA" : undefined);
  },
});

const keys = (use: Use): SignatureSite => ({
  follows: [key(use.value), key(use.object), ...(use.reference.args ?? []).map(({ value }) => key(value))],
});

/** The JDK's own keys are serialised as their encodings. */
const serialised = (use: Use): SignatureSite => ({
  does: use.name === "readObject" ? "load" : "store",
  places: [use.object],
  rewrite({ target }) {
    if (target.kind !== "ml-dsa" || target.library === "aws-crypto")
      throw new Unsupported(use.node, "is serialised as a Java object. Choose the JDK's ML-DSA, without hybrid mode");
  },
});

/** A `SignedObject` signs and verifies with whichever key and engine it is given. */
function signedObject(use: Use): SignatureSite | undefined {
  const isSigning = use.name === "SignedObject";
  if (use.count !== (isSigning ? 3 : 2) || !use.node.tree.rootNode.text.includes("SignedObject")) return undefined;
  return {
    does: isSigning ? "produce" : "consume",
    follows: [key(use.argument(use.count - 2)), as("signer", use.argument(use.count - 1))],
  };
}

const init = (use: Use): SignatureSite => ({
  follows: [as("signer", use.object), key(use.argument(0))],
  rewrite({ patch, pairAt }) {
    const half = pairAt?.(use.node, use.name === "initSign" ? "signing" : "verifying");
    if (half) patch.replaceCall(use.node, [use.object, `.${use.name}`], callOf(half, use.argument(0)), use.argument(1));
  },
});

const CALLS: Row<SignatureSite>[] = [
  [/^(java\.security\.)?(KeyPairGenerator|KeyFactory|Signature)\.getInstance$/, instance],
  [/^\.init(Sign|Verify)$/, init],
];

/** The arguments of `getInstance` for the new algorithm. */
export function algorithmAt(migration: Migration, node: Node): string {
  const name = migration.isHybrid
    ? `${compositeAt(migration, node)}.ALGORITHM`
    : `"${migration.target.name.toUpperCase()}"`;
  return [name, providerAt(migration, { node, count: 1 }) ?? []].flat().join(", ");
}

function cipher({ program, object, count }: Use): SignatureSite | undefined {
  const [variable] = object?.reference ? program.names.resolve(object.reference) : [];
  const isCipher = /\bCipher\b/.test(`${variable?.value.type?.text} ${program.textsOf(object).join()}`);
  return isCipher && count > 1 ? { sideJob: "also serves encryption" } : undefined;
}

const MEMBERS: Row<SignatureSite>[] = [
  ...pemRows({
    name: "PemSigningKeys",
    factoryAt: (migration: Migration, node) => `KeyFactory.getInstance(${algorithmAt(migration, node)})`,
  }),
  [/^key>.*\.init$/, cipher],
  [/^generator\.initialize$|^signer\.setParameter$/, dropSetting],
  [
    /^(generator|key)\.gen(erate)?KeyPair$/,
    (use) => ({ does: "generate", follows: [as("generator", use.object), key(use.value)] }),
  ],
  [/^(factory|key)\.generate(Public|Private)$/, load],
  [/^signer\.(sign|verify)$/, operation],
  [/^signer\.update$|^key[.>]\.?(equals|hashCode|getFormat|destroy|toString)$/, () => ({})],
  [/^(key|signer)\.getAlgorithm$/, algorithmName],
  [/^key\.get(Public|Private)$|^key[<>](java\.security\.)?KeyPair$/, keys],
  [/^key\.getEncoded$/, (use) => ({ does: "store", follows: [key(use.object), onward("encoded", use.value)] })],
  [/^key\.getModulus$/, modulusSize],
  [/^(key|signer)>(.*\bSignedObject|.*\.verify)$/, signedObject],
  [/^key>.*\b(hash|equals)$/, () => ({})],
  [/^key[<>].*\.(read|write)Object$/, serialised],
];

export const java: Dialect = {
  language: "java",
  markers: ["java.security"],
  narrowedBy: /KeyPairGenerator|KeyFactory|Signature\.getInstance|init(Sign|Verify)|(SA|EC)(Private|Public)/,
  support: [
    {
      language: "java",
      library: "cyberseq-pqc",
      targets: [...ML_DSA, ...SLH_DSA, ...HYBRIDS],
      uses: "JDK 25; Bouncy Castle 1.81 for SLH-DSA and hybrids",
      runInCi: true,
    },
    {
      language: "java",
      library: "aws-crypto",
      targets: ML_DSA,
      uses: "Amazon Corretto Crypto Provider 2.5",
      runInCi: false,
    },
  ],
  requirements({ kind, library }) {
    if (library === "aws-crypto")
      return [{ kind: "dependency", name: "software.amazon.cryptools:AmazonCorrettoCryptoProvider", version: "2.5.0" }];
    if (kind === "ml-dsa") return [{ kind: "runtime", name: "Java", version: "24" }];
    return [
      { kind: "dependency", name: "org.bouncycastle:bcprov-jdk18on", version: "1.81", note: "Add it to the build." },
      { kind: "runtime", name: "Java", version: "17" },
    ];
  },
  calls: CALLS,
  members: MEMBERS,
  type(_, type) {
    if (/Certificate\b/.test(type.text)) return { problem: "belongs to an X.509 certificate" };
    const family = familyOf(KEY_TYPE.exec(type.text)?.[1] ?? "");
    if (!family) return undefined;
    return {
      family,
      rewrite: (migration) =>
        migration.patch.replaceWithin(type, KEY_TYPE, ([, , half]) =>
          imported(migration, type, `java.security.${half}Key`),
        ),
    };
  },
  finish({ patch, group }) {
    for (const { value } of group.holders) {
      const type = value.reference?.creates ? field(value.node, "type") : undefined;
      if (type) patch.replaceWithin(type, KEY_TYPE, ([, , half]) => `${half}Key`);
    }
  },
};
