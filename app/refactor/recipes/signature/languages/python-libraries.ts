import type { Node } from "web-tree-sitter";
import { importsOf } from "~/refactor/editing/imports";
import { callOf, type Piece, Unsupported } from "~/refactor/keys/code-patch";
import type { Value } from "~/refactor/keys/flow/graph";
import { as, from, onward, type Row, type Use } from "~/refactor/keys/site";
import { type Dialect, familyOf, hashOf, type Migration, refusePassword, type SignatureSite } from "../dialect";
import { keySize } from "../sizes";
import { mayBeGiven, python } from "./python";
import { helperAt, mendExceptions } from "./python-helper";

/** Each library's keys are a role of their own, since their methods share names and differ in meaning. */
const FAMILIES: Record<string, string | undefined> = { nacl: "ed25519", ecdsa: "ec", rsa: "rsa" };
const KEY_TYPE = /(?:\w+\.)*\b(SigningKey|VerifyKey|VerifyingKey|RsaKey|EccKey|DsaKey)\b|\brsa\.(?:key\.)?P\w+Key\b/;
const FORMATS = /^(PEM|DER|)$/;

const roleOf = (qualified: string): string => qualified.replace(/\..*/, "").replace(/^Crypto(dome)?$/, "crypto");
const called =
  (read: (use: Use) => SignatureSite | undefined) =>
  (use: Use): SignatureSite | undefined =>
    use.reference.args && read(use);

function familyIn(use: Use): string | undefined {
  const isEdwards = /ed25519/i.test(use.node.text);
  if (use.qualified.includes(".ECC.")) return isEdwards ? "ed25519" : use.name === "generate" ? "ec" : undefined;
  return isEdwards
    ? "ed25519"
    : (FAMILIES[roleOf(use.qualified)] ?? familyOf(use.qualified.replace(/.*PublicKey/, "")));
}

const keyClass = (migration: Migration, node: Node, method: string): string =>
  `${helperAt(migration, node)}.Key.${method}`;

function generate(use: Use): SignatureSite {
  const source = use.argument(99, "entropy") ?? use.argument(use.qualified.includes(".RSA.") ? 1 : 99, "randfunc");
  const isSeeded = source && !/Random|urandom/.test(use.program.textsOf(source).join());
  const role = roleOf(use.qualified);
  return {
    does: "generate",
    family: familyIn(use),
    follows:
      role === "rsa" ? ["0", "1"].map((half) => ({ value: use.value, role, path: [half] })) : [as(role, use.value)],
    problem: isSeeded ? "is derived from a source that may not be random" : undefined,
    rewrite: (migration) =>
      migration.patch.replaceCall(
        use.node,
        keyClass(migration, use.node, role === "rsa" ? "generate_pair" : "generate"),
      ),
  };
}

function loadBare(use: Use, isPrivate: boolean, encoder?: Value): SignatureSite {
  const data = use.argument(0, isPrivate ? "seed" : "key") ?? use.argument(0, "string");
  return {
    does: "load",
    family: familyIn(use),
    follows: [as(roleOf(use.qualified), use.value), from(isPrivate ? "encoded-seed" : "encoded", data)],
    rewrite(migration) {
      const isWritten = [...migration.group.sites].some(({ does }) => does === "generate");
      if (isPrivate && migration.isHybrid && !isWritten)
        throw new Unsupported(
          use.node,
          "is made from a seed, which does not fit a hybrid key. Choose ML-DSA without hybrid mode",
        );
      const callee = keyClass(migration, use.node, `from_${isPrivate ? "private" : "public"}_bytes`);
      migration.patch.replaceCall(use.node, callee, encoder ? callOf([encoder, ".decode"], data) : data);
    },
  };
}

function passwordOf({ isHybrid }: Migration, use: Use, index: number): Value | undefined {
  if (!mayBeGiven(use.argument(index, "passphrase"))) return undefined;
  return isHybrid ? refusePassword(use.node) : use.argument(index, "passphrase");
}

function load(use: Use): SignatureSite {
  const data = ["extern_key", "encoded", "string", "keyfile"].map((name) => use.argument(0, name)).find(Boolean);
  const role = roleOf(use.qualified);
  return {
    does: "load",
    family: familyIn(use),
    follows: [as(role, use.value), from("encoded", data)],
    problem: use.argument(2, "curve_name") ? "is read as a bare point of its curve" : undefined,
    rewrite(migration) {
      const password = role === "crypto" ? passwordOf(migration, use, 1) : undefined;
      migration.patch.replaceCall(use.node, keyClass(migration, use.node, "load"), data, password);
    },
  };
}

function exportKey(use: Use): SignatureSite {
  const format = use.role === "ecdsa" ? `"${use.name.slice(3).toUpperCase()}"` : use.argument(0, "format");
  const written = use.role === "ecdsa" ? "" : use.text(0, "format");
  return {
    does: "store",
    follows: [onward("encoded", use.value)],
    rewrite(migration) {
      // No problem of the trace, since a key that also encrypts is written by the other recipe's helper.
      if (!FORMATS.test(written))
        throw new Unsupported(use.node, "is written in a format that the new key has not got");
      const password = use.role === "crypto" ? passwordOf(migration, use, 1) : undefined;
      // PyCryptodome gives a curve's PEM as text, and any other as bytes.
      const isText =
        use.role === "crypto" &&
        written === "PEM" &&
        [...migration.group.sites].some(({ family }) => family?.startsWith("e"));
      const call = callOf([use.object, ".export"], format, password && ["password=", password]);
      migration.patch.replace(use.node, ...call, isText ? ".decode()" : "");
    },
  };
}

function storeBare(use: Use, key: Value | undefined, encoder?: Value): SignatureSite {
  const made = key ? use.program.originsOf(key) : [];
  const isPrivate = made.every(({ node }) => /SigningKey/.test(node.text) && !/verif/i.test(node.text));
  return {
    does: "store",
    follows: [onward(isPrivate ? "encoded-seed" : "encoded", use.value)],
    rewrite({ patch }) {
      const bytes = callOf("bytes", key);
      patch.replace(use.node, ...(encoder ? callOf([encoder, ".encode"], bytes) : bytes));
    },
  };
}

const publicHalf = (use: Use): SignatureSite => ({
  follows: [as(use.role ?? "", use.object), as(use.role ?? "", use.value)],
  rewrite: ({ patch }) => patch.replace(use.node, use.object, ".public_key()"),
});

interface Operation {
  key: Value | undefined;
  message: Value | undefined;
  signature?: Value;
  /** The call's result, where that is more than the call itself. */
  result?: Value;
}

function operation(
  use: Use,
  { key, message, signature, result = use.value }: Operation,
  role = use.role,
): SignatureSite {
  const isSigning = use.name.startsWith("sign");
  const isHashed = /^(scheme|boolean-scheme)$/.test(role ?? "");
  const hash = isHashed ? use.sources(0, "msg_hash") : "";
  const isReadable = message && !/splat/.test(message.node.type) && (isSigning || signature);
  const isCoded = use.argument(99, "sigencode") ?? use.argument(99, "sigdecode");
  return {
    does: isSigning ? "produce" : "consume",
    isClassical: true,
    digest: isHashed ? "only" : undefined,
    scheme: isHashed ? (hashOf(hash) ?? (/\.SHA\.new/.test(hash) ? "sha1" : undefined)) : undefined,
    follows: [as(role ?? "", key), isSigning ? onward("output", result) : from("output", signature)],
    problem: !isReadable
      ? "is used with arguments that cannot be read"
      : isCoded && !/(der|string)(_canonize)?$/.test(isCoded.node.text)
        ? "has its signatures handled as two integers"
        : undefined,
    rewrite({ patch }) {
      const data: Piece[] = isHashed ? [message, ".digest()"] : [message];
      const method = isSigning ? "sign" : role === "boolean-scheme" ? "is_valid" : "verify";
      patch.replaceCall(result.node, [key, `.${method}`], signature, data);
    },
  };
}

/** PyNaCl puts the message behind its signature. Only the signature alone is rewritten. */
function naclOperation(use: Use): SignatureSite {
  const isSigning = use.name === "sign";
  const { feeds, node } = use.value;
  const [message, signature] = [use.argument(0, isSigning ? "message" : "smessage"), use.argument(1, "signature")];
  const isDetached = isSigning
    ? feeds?.name === "signature" && use.count === 1
    : signature && use.count === 2 && node.parent?.type === "expression_statement";
  if (isDetached)
    return operation(use, { key: use.object, message, signature, result: isSigning ? feeds?.value : undefined });
  const variable = use.value.edges.find(({ from: source }) => source === use.value)?.to.declaration;
  const reads = variable ? use.program.referencesTo(variable).map(({ value }) => value.feeds) : [];
  if (!isSigning || use.count > 1 || reads.length === 0 || !reads.every((read) => read?.name === "signature"))
    return {
      does: isSigning ? "produce" : "consume",
      problem: "has its signatures joined to their messages, or encoded by the library",
    };
  const site = operation(use, { key: use.object, message });
  return {
    ...site,
    follows: reads.map((read) => onward("output", read?.value)),
    rewrite({ patch }) {
      for (const read of reads) patch.replace(read?.value, read?.object);
    },
  };
}

/** A PyCryptodome scheme is only its key, now that the key signs. */
function scheme(use: Use): SignatureSite {
  const key = use.argument(0, "key") ?? use.argument(0, "rsa_key");
  const isWhole = use.qualified.includes(".eddsa.");
  const role = isWhole ? "whole-scheme" : /\.PKCS1_(v1_5|PSS)\./.test(use.qualified) ? "boolean-scheme" : "scheme";
  return {
    family: isWhole ? "ed25519" : use.qualified.includes(".DSS.") ? undefined : "rsa",
    follows: [as(role, use.value), as("crypto", key)],
    problem: isWhole && use.count > 2 ? "is used with a context" : undefined,
    rewrite: ({ patch }) => patch.replace(use.node, key),
  };
}

function schemeOperation(use: Use): SignatureSite {
  const site = operation(use, {
    key: use.object,
    message: use.argument(0, "msg_hash"),
    signature: use.argument(1, "signature"),
  });
  const isPrehashed = use.role === "whole-scheme" && /Hash\./.test(use.sources(0));
  return isPrehashed ? { ...site, problem: "is used with a context or a hash" } : site;
}

function typeCheck(use: Use): SignatureSite | undefined {
  const type = use.argument(1);
  const role = roleOf(use.program.names.qualified(type));
  if (!KEY_TYPE.test(type?.node.text ?? "") || !/^(nacl|ecdsa|rsa|crypto)$/.test(role)) return undefined;
  return {
    follows: [as(role, use.argument(0))],
    problem: "has its class checked, and the new key has one class for both halves",
  };
}

const CALLS: Row<SignatureSite>[] = [
  [
    /^(Crypto(dome)?\.PublicKey\.(RSA|ECC|DSA)|nacl\.signing\.SigningKey|ecdsa\.(keys\.)?SigningKey)\.generate$|^rsa\.newkeys$/,
    called(generate),
  ],
  [
    /^Crypto(dome)?\.PublicKey\.(RSA|ECC|DSA)\.import_?[kK]ey$|^ecdsa\..*Key\.from_(pem|der)$|^rsa\..*Key\.load_pkcs1(_openssl_(pem|der))?$/,
    called(load),
  ],
  [
    /^nacl\.signing\.(Signing|Verify)Key$/,
    called((use) => loadBare(use, use.name === "SigningKey", use.argument(1, "encoder"))),
  ],
  [/^ecdsa\..*Key\.from_string$/, called((use) => loadBare(use, use.qualified.includes("SigningKey")))],
  [/^Crypto(dome)?\.Signature\.(pkcs1_15|pss|PKCS1_v1_5|PKCS1_PSS|DSS|eddsa)\.new$/, called(scheme)],
  [
    /^rsa\.(pkcs1\.)?sign$/,
    called((use) => operation(use, { key: use.argument(1, "priv_key"), message: use.argument(0, "message") }, "rsa")),
  ],
  [
    /^rsa\.(pkcs1\.)?verify$/,
    called((use) => {
      const [message, signature, key] = ["message", "signature", "pub_key"].map((name, index) =>
        use.argument(index, name),
      );
      const site = operation(use, { key, message, signature }, "rsa");
      const isNamed = use.value.usedIn?.type === "comparison_operator";
      return isNamed
        ? { ...site, problem: "has the name of its hash compared, and the new signatures have none" }
        : site;
    }),
  ],
  [/^isinstance$/, typeCheck],
];

const MEMBERS: Row<SignatureSite>[] = [
  [/^crypto\.public_?key$|^ecdsa\.get_verifying_key$/, called(publicHalf)],
  [/^(nacl\.verify_key|ecdsa\.verifying_key)$/, publicHalf],
  [/^(crypto\.export_?[kK]ey|ecdsa\.to_(pem|der)|rsa\.save_pkcs1)$/, called(exportKey)],
  [/^crypto>Crypto(dome)?\.Cipher\./, () => ({ sideJob: "also serves encryption" })],
  [/^crypto\.has_private$/, () => ({})],
  [/^crypto\.size_in_(bits|bytes)$/, (use) => keySize(use, use.name.endsWith("bits") ? "bits" : "bytes")],
  [/^ecdsa\.to_string$/, called((use) => storeBare(use, use.object))],
  [/^nacl\.encode$/, called((use) => storeBare(use, use.object, use.argument(0, "encoder")))],
  [/^nacl>bytes$/, (use) => storeBare(use, use.argument(0))],
  [/^nacl\.(sign|verify)$/, called(naclOperation)],
  [/^ecdsa\.sign$/, called((use) => operation(use, { key: use.object, message: use.argument(0, "data") }))],
  [
    /^ecdsa\.verify$/,
    called((use) =>
      operation(use, { key: use.object, signature: use.argument(0, "signature"), message: use.argument(1, "data") }),
    ),
  ],
  [/scheme\.(sign|verify)$/, called(schemeOperation)],
];

/** PyCryptodome, PyNaCl, ecdsa and rsa have no ML-DSA, so their calls move to a helper over `cryptography`. */
export const pythonLibraries: Dialect = {
  language: "python",
  markers: ["Crypto", "nacl", "ecdsa", "rsa"],
  narrowedBy: /\b(from|import) +(\w+, *)*(Crypto(dome)?\b|nacl|ecdsa|rsa\b)/,
  support: python.support,
  requirements: () => [{ kind: "dependency", name: "cryptography", version: "50", note: "Add it to the project." }],
  calls: CALLS,
  members: MEMBERS,
  type(value, type, program) {
    const name = KEY_TYPE.exec(type.text)?.[0];
    const local = name?.split(".")[0];
    const module = importsOf(program.workspace, value.file).find((item) => item.local === local)?.module ?? "";
    const role = roleOf(module);
    if (!name || !/^(nacl|ecdsa|rsa|crypto)$/.test(role)) return undefined;
    return {
      role,
      family: FAMILIES[role] ?? familyOf(name.replace(/.*\./, "").replace("Ecc", "EC ")),
      rewrite: (migration) => migration.patch.replaceWithin(type, KEY_TYPE, () => `${helperAt(migration, type)}.Key`),
    };
  },
  finish: mendExceptions,
};
