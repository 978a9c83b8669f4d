import { callOf, statementOf, Unsupported } from "~/refactor/keys/code-patch";
import type { Value } from "~/refactor/keys/flow/graph";
import { settleCondition } from "~/refactor/keys/key-size";
import { field } from "~/refactor/keys/shapes/shape";
import { as, type Follow, from, key, type Row, type Use } from "~/refactor/keys/site";
import { type Dialect, familyOf, hashOf, refusePassword, type SignatureSite } from "../dialect";
import { keySize } from "../sizes";
import { checkSizeIsRoom, trimmingAfter } from "../sizes-in-c";
import { HYBRIDS, ML_DSA, SLH_DSA } from "../target";
import { HASH_CALLS, HASH_MEMBERS } from "./openssl-hashes";
import { dropSetting, finishOpenSsl, helperOf, isCopiedToArray } from "./openssl-helpers";
import { LEGACY_CALLS } from "./openssl-legacy";

const isNull = (text: string): boolean => /^(NULL|nullptr|0)$/.test(text);
const outParameter = (use: Use): Value | undefined =>
  isNull(use.argument(1)?.node.text ?? "") ? undefined : use.argument(1);
const familyIn = (text: string): string | undefined => familyOf(text.replace(/^(EVP_PKEY|NID|EVP)_/, ""));
const UNSETTLED = "has an algorithm that is chosen at run time";

function quickGenerate(use: Use): SignatureSite | undefined {
  const isNamed = use.name === "EVP_PKEY_Q_keygen";
  const type = isNamed ? use.text(2) : use.name;
  if (/^(X25519|X448|ML-KEM.*)$/.test(type)) return undefined;
  return {
    does: "generate",
    family: familyIn(type),
    follows: [key(use.value)],
    problem: familyIn(type) && !type.includes(" ") ? undefined : UNSETTLED,
    rewrite({ patch, target, isHybrid }) {
      if (isHybrid) return patch.replace(use.node, "composite_key_generate()");
      patch.replaceCall(
        use.node,
        "EVP_PKEY_Q_keygen",
        ...(isNamed ? [use.argument(0), use.argument(1)] : ["NULL", "NULL"]),
        `"${target.name}"`,
      );
    },
  };
}

function generator(use: Use): SignatureSite | undefined {
  const isNamed = use.name.endsWith("name");
  const type = use.text(isNamed ? 1 : 0);
  if (/X25519|X448|DH|KDF|MAC|SCRYPT|KEM/i.test(type)) return undefined;
  return {
    family: familyIn(type),
    follows: [as("generator", use.value)],
    problem: familyIn(type) && !type.includes(" ") ? undefined : UNSETTLED,
    rewrite({ patch, target }) {
      const name = `"${target.kind === "composite" ? `ML-DSA-${target.set}` : target.name}"`;
      patch.replaceCall(
        use.node,
        "EVP_PKEY_CTX_new_from_name",
        isNamed ? use.argument(0) : "NULL",
        name,
        isNamed ? use.argument(2) : "NULL",
      );
    },
  };
}

/** A call that keeps its arguments, and takes the helper's name where there is a helper. */
const renamed = (use: Use, suffix: string, site: SignatureSite = {}, onlyHybrid = false): SignatureSite => ({
  ...site,
  rewrite(migration) {
    const helper = helperOf(migration);
    if (helper && (migration.isHybrid || !onlyHybrid))
      migration.patch.replace(use.node.firstNamedChild ?? undefined, `${helper}_${suffix}`);
  },
});

function pem(use: Use): SignatureSite {
  const [isRead, isPrivate] = [use.name.includes("read"), use.name.endsWith("PrivateKey")];
  const around = use.reference.scope.callable?.result.node.text ?? "";
  const isCopied = !isRead && isCopiedToArray(around);
  return {
    does: isRead ? "load" : "store",
    follows: isRead ? [key(use.value), key(outParameter(use))] : [key(use.argument(1))],
    places: [use.argument(0)],
    problem: isCopied
      ? "is written to a buffer that may be too small for the new one"
      : /BEGIN [A-Z ]+KEY/.test(use.node.tree.rootNode.text) && isRead
        ? "may be written in the source, and the new code could not read it"
        : undefined,
    rewrite({ patch, isHybrid }) {
      if (!isHybrid) return;
      if (isPrivate && !(isNull(use.text(2)) && isNull(use.text(3)))) refusePassword(use.node);
      if (isRead && outParameter(use))
        throw new Unsupported(use.node, "is read into an existing object, which a hybrid key cannot be");
      const name = `composite_${isRead ? "read" : "write"}${use.name.includes("bio") ? "_bio" : ""}_${isPrivate ? "private" : "public"}_key`;
      patch.replaceCall(use.node, name, use.argument(0), isRead ? undefined : use.argument(1));
    },
  };
}

function init(use: Use): SignatureSite {
  const [context, keyValue] = [use.argument(0), use.argument(use.name.endsWith("_ex") ? 5 : 4)];
  return {
    does: use.name.includes("Sign") ? "produce" : "consume",
    scheme: hashOf(use.text(2)),
    follows: [as("signer", context), key(keyValue), as("options", outParameter(use))],
    rewrite(migration) {
      const { patch, target, mayGetOldKey } = migration;
      const helper = helperOf(migration);
      if (helper) return patch.replaceCall(use.node, `${helper}_init`, context, keyValue);
      const call = callOf(use.name.replace("_ex", ""), context, "NULL", "NULL", "NULL", keyValue);
      if (!mayGetOldKey) return patch.replace(use.node, ...call);
      if (/\w\((?!\))/.test(keyValue?.node.text ?? ""))
        throw new Unsupported(use.node, "is loaded inside the call that uses it. Put it in a variable first");
      // With no digest named, OpenSSL would use the old algorithm with an old key.
      patch.replace(use.node, "(", ...callOf("EVP_PKEY_is_a", keyValue, `"${target.name}"`), " ? ", ...call, " : 0)");
    },
  };
}

function finalCall(use: Use): SignatureSite {
  const follows: Follow[] = [
    as("signer", use.argument(0)),
    from("output", use.argument(1)),
    from("output-length", use.argument(2)),
  ];
  const suffix = `${use.name.includes("Sign") ? "sign" : "verify"}${use.name.endsWith("Final") ? "_final" : ""}`;
  const site = renamed(use, suffix, { follows });
  return {
    ...site,
    rewrite(migration) {
      site.rewrite?.(migration);
      const trimming = suffix.startsWith("sign") && trimmingAfter(migration, use);
      if (!trimming) return;
      const statement = statementOf(use.node);
      const isGuard =
        /\b(throw|goto|exit|abort)\b/.test(field(statement, "consequence")?.text ?? "") &&
        !field(statement, "alternative");
      if (statement.type === "expression_statement" || isGuard) migration.patch.insertAfter(statement, `${trimming};`);
      else
        migration.patch.replace(
          use.node,
          `(composite_${suffix}`,
          field(use.node, "arguments"),
          ` == 1 ? (${trimming}, 1) : 0)`,
        );
    },
  };
}

const pureOnly = (use: Use, site: SignatureSite = {}): SignatureSite => ({
  ...site,
  rewrite({ isHybrid }) {
    if (isHybrid)
      throw new Unsupported(
        use.node,
        `is handled by ${use.name}, which a hybrid key cannot be. Choose ML-DSA without hybrid mode`,
      );
  },
});

/** With a null pointer OpenSSL makes the buffer, which then fits any key. */
function der(use: Use): SignatureSite {
  const { program } = use;
  const isStream = /_(fp|bio)$/.test(use.name);
  const target = use.argument(1);
  const origins = (target ? program.originsOf(target) : []).map(({ node }) => node.text);
  const isAllocated = origins.every(isNull) || isMeasured(use);
  return pureOnly(use, {
    does: "store",
    places: isStream ? [use.argument(0)] : [],
    problem: isStream || isAllocated ? undefined : "is written to a buffer that may be too small for the new one",
  });
}

/** Whether the buffer is made from the length that an earlier call gave. */
function isMeasured({ program, reference }: Use): boolean {
  const target = reference.args?.[1]?.value;
  return (target ? program.originsOf(target) : []).every(({ reference: made }) => {
    const size = /malloc$/.test(made?.name ?? "") ? made?.args?.[0]?.value : undefined;
    return size && program.textsOf(size).every((text) => text.startsWith(reference.name));
  });
}

const RAW_BYTES = "is handled as raw bytes in buffers of the old size. Move it to PEM or DER first";

/** The signer checks the key's kind, so a check for the old kind is met. */
function typeCheck(use: Use): SignatureSite | undefined {
  const { usedIn } = use.value;
  const [, operator, left, right] =
    /^(?:(?=.*([!=]=))(?:EVP_PKEY_(\w+) *[!=]=.*|.*[!=]= *EVP_PKEY_(\w+)))$/s.exec(usedIn?.text ?? "") ?? [];
  const isNamed = use.name === "EVP_PKEY_is_a";
  const family = familyIn(isNamed ? use.text(1) : (left ?? right ?? ""));
  if (family === "post-quantum") return {};
  const test = isNamed ? use.node : usedIn;
  return family && test
    ? { family, rewrite: ({ patch }) => settleCondition(patch, test, operator !== "!=" || isNamed) }
    : undefined;
}

const cell = { targets: [...ML_DSA, ...SLH_DSA, ...HYBRIDS], uses: "OpenSSL 3.5", runInCi: true };

const CALLS: Row<SignatureSite>[] = [
  [/^EVP_(RSA_gen|EC_gen|PKEY_Q_keygen)$/, quickGenerate],
  [/^EVP_PKEY_CTX_new_(id|from_name)$/, generator],
  [/^PEM_(read|write)(_bio)?_(PrivateKey|PKCS8PrivateKey|PUBKEY)$/, pem],
  [/^EVP_Digest(Sign|Verify)Init(_ex)?$/, init],
  [/^EVP_Digest(Sign|Verify)(Final)?$/, finalCall],
  [
    /^EVP_PKEY_new_raw_p\w+_key$/,
    (use) =>
      /^EVP_PKEY_ED/.test(use.text(0))
        ? { does: "load", family: familyIn(use.text(0)), follows: [key(use.value)], problem: RAW_BYTES }
        : undefined,
  ],
  ...LEGACY_CALLS,
  ...HASH_CALLS,
];

const MEMBERS: Row<SignatureSite>[] = [
  [
    /^(generator|key)>EVP_PKEY_(keygen|generate)$/,
    (use) =>
      renamed(
        use,
        "keygen",
        { does: "generate", follows: [as("generator", use.argument(0)), key(use.argument(1))] },
        true,
      ),
  ],
  [/^generator>EVP_PKEY_(keygen_init|CTX_free)$/, () => ({})],
  [
    /^(generator|options)>EVP_PKEY_CTX_set1?_(rsa_|ec_param|group_name|signature_md)/,
    (use) => ({ rewrite: (migration) => dropSetting(migration, use.node) }),
  ],
  [/^signer<EVP_MD_CTX_(new|create)$/, (use) => renamed(use, "ctx_new")],
  [/^signer>EVP_MD_CTX_(free|destroy)$/, (use) => renamed(use, "ctx_free")],
  [/^signer>EVP_(Digest(Sign|Verify)?|Sign|Verify)Update$/, (use) => renamed(use, "update")],
  [
    /^signer>EVP_MD_CTX_reset$/,
    (use) => ({
      rewrite(migration) {
        if (helperOf(migration))
          throw new Unsupported(use.node, "has a context that is reset. Make a new one for each message first");
      },
    }),
  ],
  [/^key>EVP_PKEY_free$/, (use) => renamed(use, "key_free", {}, true)],
  [
    /^key>EVP_PKEY_(get_)?size$/,
    (use) => ({
      rewrite(migration) {
        checkSizeIsRoom(migration, use.value);
        renamed(use, "key_size", {}, true).rewrite?.(migration);
      },
    }),
  ],
  [/^key>EVP_PKEY_(get_)?(base_)?id$|^key>EVP_PKEY_is_a$/, typeCheck],
  [/^key>EVP_PKEY_(get_)?bits$/, (use) => keySize(use, "bits")],
  [/^key[<>]EVP_PKEY_dup$/, (use) => pureOnly(use, { follows: [key(use.value), key(use.argument(0))] })],
  [/^key>EVP_PKEY_(up_ref|eq)$/, (use) => pureOnly(use)],
  [/^key>i2d_(PUBKEY|PrivateKey)(_fp|_bio)?$/, der],
  [/^key>EVP_PKEY_get_raw_p\w+_key$/, () => ({ problem: RAW_BYTES })],
  [
    /^key<d2i_(PUBKEY|AutoPrivateKey)(_fp|_bio)?$/,
    (use) =>
      pureOnly(use, {
        does: "load",
        problem:
          /_(fp|bio)$/.test(use.name) || use.program.numberOf(use.argument(2)) === undefined
            ? undefined
            : "is read at the old, fixed size",
      }),
  ],
  ...HASH_MEMBERS,
];

export const openssl: Dialect = {
  language: "c",
  markers: ["EVP_", "PEM_read"],
  support: (["cyberseq-pqc", "openssl-3.5"] as const).flatMap((library) =>
    ["c", "cpp"].map((language) => ({ ...cell, language, library })),
  ),
  requirements: () => [{ kind: "dependency", name: "OpenSSL", version: "3.5" }],
  calls: CALLS,
  members: MEMBERS,
  finish: finishOpenSsl,
};
