import { field } from "~/refactor/keys/shapes/shape";
import { as, type Follow, from, key, type Row, type Use } from "~/refactor/keys/site";
import { beside, homeOf, relativeTo } from "~/refactor/recipes/signature/dialect";
import { dropSetting, isCopiedToArray, retype } from "~/refactor/recipes/signature/languages/openssl-helpers";
import { exchangeSite, oneTimeExchangeOf } from "../agreement";
import { type Dialect, familyOf, type KemSite, type Migration, PROBLEMS } from "../dialect";
import sealing from "../sources/pq_hpke_seal.h?raw";
import { ALL_KEMS, helperSource } from "../target";
import { isInBlocks, mendBuffers, oldRoomOf, roomSite } from "./openssl-buffers";

export const isNull = (text: string | undefined): boolean => /^(NULL|nullptr|0)$/.test(text ?? "");

/** A call that keeps its arguments under the helper's name. */
const renamed = (use: Use, name: string, site: KemSite = {}): KemSite => ({
  ...site,
  rewrite: ({ patch }) => patch.replace(field(use.node, "function"), `pq_hpke_${name}`),
});

function generate(use: Use, type: string, role: string, name: string): KemSite | undefined {
  if (!/^(EVP_PKEY_|NID_)?(RSA|X25519)$/.test(type)) return undefined;
  return {
    does: role === "key" ? "generate" : undefined,
    family: familyOf(type),
    follows: [as(role, use.value)],
    rewrite(migration) {
      const exchange = oneTimeExchangeOf(migration, use.node);
      migration.patch.replaceCall(use.node, `pq_hpke_${exchange ? "one_time_key" : name}`, exchange?.peer);
    },
  };
}

function setPeer(use: Use): KemSite {
  const [given, peer] = [use.argument(0), use.argument(1)];
  const made = (given ? use.program.originsOf(given) : []).flatMap(({ reference }) =>
    reference?.args ? reference : [],
  );
  const own = made.length === 1 ? made[0]?.args?.[made[0].name.endsWith("pkey") ? 1 : 0]?.value : undefined;
  return renamed(use, "derive_set_peer", {
    ...exchangeSite(use, own, peer),
    follows: [as("context", given), key(peer)],
  });
}

/** A bare public key grows as a ciphertext does, so its buffers are mended in the same way. */
const rawBytes = (use: Use, index: number): Follow[] => [
  from("output", isNull(use.argument(index)?.node.text) ? undefined : use.argument(index)),
  from("output-length", use.argument(index + 1)),
];

const loadRaw = (use: Use): KemSite => ({
  family: "x25519",
  follows: [key(use.value), ...rawBytes(use, 2)],
  rewrite: ({ patch }) => patch.replaceCall(use.node, "pq_hpke_new_raw_public_key", use.argument(2), use.argument(3)),
});

export function problemOfPem(use: Use): string | undefined {
  const [isRead, isPrivate] = [use.name.includes("read"), use.name.endsWith("PrivateKey")];
  const around = use.reference.scope.callable?.result.node.text ?? "";
  const problems = [
    isPrivate && !(isNull(use.text(2)) && isNull(use.text(3))) && PROBLEMS.password,
    isRead &&
      /BEGIN [A-Z ]+KEY/.test(use.node.tree.rootNode.text) &&
      "may be written in the source, and the new code could not read it",
    !isRead && isCopiedToArray(around) && "is written to a buffer that may be too small for the new one",
  ];
  return problems.find(Boolean) || undefined;
}

function pem(use: Use): KemSite {
  const [isRead, isPrivate] = [use.name.includes("read"), use.name.endsWith("PrivateKey")];
  const isReused = isRead && !isNull(use.text(1));
  return {
    does: isRead ? "load" : "store",
    follows: [key(isRead ? use.value : use.argument(1))],
    places: [use.argument(0)],
    problem: isReused ? "is read into an existing object, which the new key cannot be" : problemOfPem(use),
    rewrite({ patch }) {
      const name = `pq_hpke_${isRead ? "read" : "write"}${use.name.includes("bio") ? "_bio" : ""}`;
      patch.replaceCall(
        use.node,
        name,
        use.argument(0),
        isRead ? undefined : use.argument(1),
        `PQ_HPKE_${isPrivate ? "PRIVATE" : "PUBLIC"}`,
      );
    },
  };
}

function operation(use: Use): KemSite {
  const isSealing = use.name.endsWith("encrypt");
  return renamed(use, isSealing ? "encrypt" : "decrypt", {
    does: isSealing ? "produce" : "consume",
    family: "rsa",
    problem: isInBlocks(use),
    follows: [as("context", use.argument(0)), ...rawBytes(use, isSealing ? 1 : 3)],
  });
}

function context(use: Use): KemSite {
  const given = use.argument(use.name.endsWith("pkey") ? 1 : 0);
  return {
    follows: [as("context", use.value), key(given)],
    rewrite: ({ patch }) => patch.replaceCall(use.node, "pq_hpke_ctx_new", given),
  };
}

/** `EVP_SealInit` wraps a fresh key of the cipher's, and `EVP_OpenInit` unwraps it. The cipher's own calls stay. */
function envelope(use: Use): KemSite {
  const isSealing = use.name === "EVP_SealInit";
  const [cipher, type, wrapped, size, iv, recipient] = [0, 1, 2, 3, 4, 5].map((index) => use.argument(index));
  const isOneStep = ![type, wrapped, recipient].some((value) => isNull(value?.node.text));
  const isAlone = !isSealing || use.program.numberOf(use.argument(6)) === 1;
  return {
    does: isSealing ? "produce" : "consume",
    family: "rsa",
    follows: [key(recipient), from("output", wrapped), from("output-length", size)],
    problem:
      isOneStep && isAlone ? undefined : "seals in two steps or to several recipients, which the helper does not",
    rewrite(migration) {
      const room = isSealing ? oldRoomOf(migration, wrapped ?? use.value, true) : undefined;
      const name = `pq_hpke_${isSealing ? "seal" : "open"}_init`;
      migration.patch.replaceCall(use.node, name, cipher, type, wrapped, size, iv, recipient, room);
    },
  };
}

/** Adds pq_hpke.h, and includes it or else the adapter that does. */
export function addHelper(migration: Migration, adapter?: { name: string; source: string }): void {
  const { patch, kem } = migration;
  const home = homeOf(migration);
  patch.addFile(beside(home, "pq_hpke.h"), helperSource("c", kem));
  const file = beside(home, adapter?.name ?? "pq_hpke.h");
  if (adapter) patch.addFile(file, adapter.source);
  for (const user of patch.files) patch.imports.push({ file: user, module: `"${relativeTo(user, file)}"` });
}

const setting = (use: Use): KemSite => ({
  problem: /label/.test(use.name) ? PROBLEMS.label : /NO_PADDING/.test(use.text(1)) ? PROBLEMS.unpadded : undefined,
  rewrite: (migration) => dropSetting(migration, use.node),
});

const CALLS: Row<KemSite>[] = [
  [
    /^EVP_(RSA_gen|PKEY_Q_keygen)$/,
    (use) => generate(use, use.name === "EVP_RSA_gen" ? "RSA" : use.text(2), "key", "key_generate"),
  ],
  [
    /^EVP_PKEY_CTX_new_(id|from_name)$/,
    (use) => generate(use, use.text(use.name.endsWith("name") ? 1 : 0), "context", "generator_new"),
  ],
  [/^EVP_PKEY_CTX_new(_from_pkey)?$/, context],
  [/^PEM_(read|write)(_bio)?_(PrivateKey|PKCS8PrivateKey|PUBKEY)$/, pem],
  [/^EVP_PKEY_(en|de)crypt$/, operation],
  [/^EVP_(Seal|Open)Init$/, envelope],
  [/^EVP_PKEY_derive_set_peer$/, setPeer],
  [/^EVP_PKEY_new_raw_public_key$/, (use) => (/_X25519$/.test(use.text(0)) ? loadRaw(use) : undefined)],
];

const MEMBERS: Row<KemSite>[] = [
  [
    /^(context|key)>EVP_PKEY_(keygen|generate)$/,
    (use) =>
      renamed(use, "keygen", { does: "generate", follows: [as("context", use.argument(0)), key(use.argument(1))] }),
  ],
  [/^context>EVP_PKEY_(keygen|encrypt|decrypt|derive)_init$/, (use) => renamed(use, "init")],
  [/^context>EVP_PKEY_CTX_set[01]?_rsa_/, setting],
  [/^context>EVP_PKEY_CTX_free$/, (use) => renamed(use, "ctx_free")],
  [/^context>EVP_PKEY_derive$/, (use) => renamed(use, "derive")],
  [/^key>EVP_PKEY_get_raw_public_key$/, (use) => renamed(use, "get_raw_public_key", { follows: rawBytes(use, 1) })],
  [/^key>EVP_PKEY_free$/, (use) => renamed(use, "key_free")],
  [/^key>EVP_PKEY_(get_)?size$/, roomSite],
  [/^key>EVP_Digest(Sign|Verify)Init|^context>EVP_PKEY_(sign|verify)/, () => ({ problem: PROBLEMS.signs })],
];

export const openssl: Dialect = {
  language: "c",
  markers: ["EVP_", "PEM_read"],
  support: (["cyberseq-pqc", "openssl-3.5"] as const).map((library) => ({
    language: "c",
    library,
    targets: ALL_KEMS,
    uses: "OpenSSL 3.5",
    runInCi: true,
  })),
  requirement: { kind: "dependency", name: "OpenSSL", version: "3.5" },
  keyGeneration: "pq_hpke_key_generate and pq_hpke_write",
  calls: CALLS,
  members: MEMBERS,
  finish(migration) {
    mendBuffers(migration);
    retype(migration, "context", /\bEVP_PKEY_CTX(_free)?\b/, "PQ_HPKE_CTX", "pq_hpke_ctx_free");
    retype(migration, "key", /\bEVP_PKEY(_free)?\b/, "PQ_HPKE_KEY", "pq_hpke_key_free");
    const seals = [...migration.group.sites].some(({ node }) => /^EVP_(Seal|Open)Init/.test(node.text));
    addHelper(migration, seals ? { name: "pq_hpke_seal.h", source: sealing } : undefined);
  },
};
