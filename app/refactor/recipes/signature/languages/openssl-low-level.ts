import { callOf, type Piece, Unsupported } from "~/refactor/keys/code-patch";
import type { Value } from "~/refactor/keys/flow/graph";
import { as, from, type Row, type Use } from "~/refactor/keys/site";
import { beside, type Dialect, hashOf, homeOf, relativeTo, type SignatureSite } from "../dialect";
import source from "../sources/pq_key.h?raw";
import { ML_DSA, SLH_DSA } from "../target";
import { dropSetting, isCopiedToArray, LOW_LEVEL_KEY, retype } from "./openssl-helpers";
import { hasKnownRoom } from "./openssl-legacy";

const familyIn = ({ name }: Use): string => (name.includes("RSA") ? "rsa" : "ec");
const argumentsOf = (use: Use): Value[] => use.reference.args?.map(({ value }) => value) ?? [];
const given = (value: Value | undefined): Value | undefined =>
  /^(NULL|nullptr|0)$/.test(value?.node.text ?? "") ? undefined : value;

/** A call that gives way to one of the helper's. `keys` are the values that hold the key. */
const replaced = (use: Use, keys: (Value | undefined)[], call: Piece[], site: SignatureSite = {}): SignatureSite => ({
  family: familyIn(use),
  ...site,
  follows: [...keys.map((value) => as(LOW_LEVEL_KEY, value)), ...(site.follows ?? [])],
  rewrite(migration) {
    site.rewrite?.(migration);
    migration.patch.replace(use.node, ...call);
  },
});

function pem(use: Use): SignatureSite {
  const [file, key, ...rest] = argumentsOf(use);
  const general = use.name
    .replace(/(RSA|EC)PrivateKey$/, "PrivateKey")
    .replace(/(RSAPublicKey|(RSA|EC)_PUBKEY)$/, "PUBKEY");
  if (use.name.includes("write")) {
    const isCopied = isCopiedToArray(use.reference.scope.callable?.result.node.text ?? "");
    return replaced(use, [key], callOf(general, file, callOf("pq_key_inner", key), ...rest), {
      does: "store",
      places: [file],
      problem: isCopied ? "is written to a buffer that may be too small for the new one" : undefined,
    });
  }
  const isWritten = /BEGIN [A-Z ]+KEY/.test(use.node.tree.rootNode.text);
  return replaced(use, [use.value, given(key)], callOf("pq_key_of", callOf(general, file, "NULL", ...rest), key), {
    does: "load",
    places: [file],
    problem: isWritten ? "may be written in the source, and the new code could not read it" : undefined,
  });
}

function operation(use: Use): SignatureSite {
  const [kind, hash, hashLength, signature, length, key] = argumentsOf(use);
  const isSigning = use.name.endsWith("sign");
  const around = use.reference.scope.callable?.result.node.text ?? "";
  return replaced(
    use,
    [key],
    callOf(`pq_key_${isSigning ? "sign" : "verify"}`, hash, hashLength, signature, length, key),
    {
      does: isSigning ? "produce" : "consume",
      digest: "only",
      scheme: hashOf(use.program.textsOf(kind).join()) ?? hashOf(around),
      follows: [from("output", signature), from("output-length", length)],
      rewrite({ program }) {
        if (isSigning && signature && !hasKnownRoom(program, signature))
          throw new Unsupported(signature.node, "has its signatures written to a buffer whose size cannot be read");
      },
    },
  );
}

const CALLS: Row<SignatureSite>[] = [
  [/^(RSA_new|EC_KEY_new_by_curve_name)$/, (use) => replaced(use, [use.value], ["pq_key_new()"])],
  [/^RSA_generate_key$/, (use) => replaced(use, [use.value], ["pq_key_generate(NULL)"], { does: "generate" })],
  [
    /^(RSA_generate_key_ex|EC_KEY_generate_key)$/,
    (use) => replaced(use, [use.argument(0)], callOf("pq_key_fill", use.argument(0)), { does: "generate" }),
  ],
  [/^PEM_(read|write)(_bio)?_((RSA|EC)(PrivateKey|_PUBKEY)|RSAPublicKey)$/, pem],
  [/^(RSA|ECDSA)_(sign|verify)$/, operation],
];

const MEMBERS: Row<SignatureSite>[] = [
  [/>(RSA|EC_KEY)_free$/, (use) => replaced(use, [], callOf("pq_key_free", use.argument(0)))],
  [/>(RSA|ECDSA)_size$/, (use) => replaced(use, [], callOf("pq_key_size", use.argument(0)))],
  [
    />(RSA_check_key|EC_KEY_(check_key|set_asn1_flag))$/,
    (use) => ({ rewrite: (migration) => dropSetting(migration, use.node) }),
  ],
];

/** `RSA` and `EC_KEY`, which OpenSSL 3 deprecates. A helper keeps the shape of their calls. */
export const opensslLowLevel: Dialect = {
  language: "c",
  markers: ["RSA", "EC_KEY", "ECDSA_"],
  narrowedBy: /RSA_(new|generate|sign|verify)|EC_KEY_|ECDSA_(sign|verify)|PEM_\w+_(RSA|EC)/,
  support: (["cyberseq-pqc", "openssl-3.5"] as const).flatMap((library) =>
    ["c", "cpp"].map((language) => ({
      language,
      library,
      targets: [...ML_DSA, ...SLH_DSA],
      uses: "OpenSSL 3.5, from RSA and EC_KEY",
      runInCi: language === "c",
    })),
  ),
  requirements: () => [{ kind: "dependency", name: "OpenSSL", version: "3.5" }],
  calls: CALLS,
  members: MEMBERS,
  finish(migration) {
    const { patch, target } = migration;
    retype(migration, LOW_LEVEL_KEY, /\b(RSA|EC_KEY)(_free|_new)?\b/, "PQ_KEY", "pq_key_free");
    const file = beside(homeOf(migration), "pq_key.h");
    patch.addFile(file, source.replaceAll("ML-DSA-65", target.name).replace("3309", String(target.signatureBytes)));
    for (const { file: user, text } of patch.edits()) {
      if (/pq_key/i.test(text)) patch.imports.push({ file: user, module: `"${relativeTo(user, file)}"` });
    }
  },
};
