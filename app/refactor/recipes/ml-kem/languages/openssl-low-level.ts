import { callOf, type Piece } from "~/refactor/keys/code-patch";
import type { Value } from "~/refactor/keys/flow/graph";
import { as, from, onward, type Row, type Use } from "~/refactor/keys/site";
import { dropSetting, LOW_LEVEL_KEY, retype } from "~/refactor/recipes/signature/languages/openssl-helpers";
import { type Dialect, type KemSite, PROBLEMS } from "../dialect";
import source from "../sources/pq_hpke_rsa.h?raw";
import { ALL_KEMS } from "../target";
import { addHelper, isNull, problemOfPem } from "./openssl";
import { isInBlocks, mendBuffers, oldRoomOf, roomSite } from "./openssl-buffers";

const given = (value: Value | undefined): Value | undefined => (isNull(value?.node.text) ? undefined : value);

/** A call that gives way to one of the helper's. `keys` are the values that hold the key. */
const replaced = (use: Use, keys: (Value | undefined)[], call: Piece[], site: KemSite = {}): KemSite => ({
  family: "rsa",
  ...site,
  follows: keys.map((value) => as(LOW_LEVEL_KEY, value)),
  rewrite: ({ patch }) => patch.replace(use.node, ...call),
});

function pem(use: Use): KemSite {
  const [file, key] = [use.argument(0), use.argument(1)];
  const isRead = use.name.includes("read");
  const name = `pq_hpke_${isRead ? "read" : "write"}${use.name.includes("bio") ? "_bio" : ""}`;
  const half = use.name.endsWith("PrivateKey") ? "PQ_HPKE_PRIVATE" : "PQ_HPKE_PUBLIC";
  const site: KemSite = { does: isRead ? "load" : "store", places: [file], problem: problemOfPem(use) };
  if (!isRead) return replaced(use, [key], callOf(name, file, key, half), site);
  const read = callOf(name, file, half);
  return replaced(use, [use.value, given(key)], given(key) ? callOf("pq_hpke_key_into", read, key) : read, site);
}

function operation(use: Use): KemSite {
  const [size, input, output, key] = [0, 1, 2, 3].map((index) => use.argument(index));
  const isSealing = use.name.endsWith("encrypt");
  const ciphertext = isSealing
    ? [from("output", output), onward("output-length", use.value)]
    : [from("output", input), from("output-length", size)];
  return {
    does: isSealing ? "produce" : "consume",
    family: "rsa",
    follows: [as(LOW_LEVEL_KEY, key), ...ciphertext],
    problem: /NO_PADDING/.test(use.text(4)) ? PROBLEMS.unpadded : isInBlocks(use),
    rewrite(migration) {
      const room = oldRoomOf(migration, output ?? use.value, isSealing);
      migration.patch.replaceCall(use.node, use.name.replace("RSA", "pq_hpke"), size, input, output, room, key);
    },
  };
}

const otherJob =
  (problem: string) =>
  (use: Use): KemSite => ({
    follows: [as(LOW_LEVEL_KEY, use.argument(/sign|verify/.test(use.name) ? 5 : 3))],
    problem,
  });

const CALLS: Row<KemSite>[] = [
  [/^RSA_new$/, (use) => replaced(use, [use.value], ["pq_hpke_key_new()"])],
  [/^RSA_generate_key$/, (use) => replaced(use, [use.value], ["pq_hpke_key_generate()"], { does: "generate" })],
  [
    /^RSA_generate_key_ex$/,
    (use) => replaced(use, [use.argument(0)], callOf("pq_hpke_key_fill", use.argument(0)), { does: "generate" }),
  ],
  [/^PEM_(read|write)(_bio)?_RSA(PrivateKey|PublicKey|_PUBKEY)$/, pem],
  [/^RSA_(public_encrypt|private_decrypt)$/, operation],
  [/^RSA_(private_encrypt|public_decrypt)$/, otherJob(PROBLEMS.reversed)],
  [/^RSA_(sign|verify)$/, otherJob(PROBLEMS.signs)],
];

const MEMBERS: Row<KemSite>[] = [
  [/>RSA_free$/, (use) => replaced(use, [], callOf("pq_hpke_key_free", use.argument(0)))],
  [/>RSA_size$/, roomSite],
  [/>RSA_check_key$/, (use) => ({ rewrite: (migration) => dropSetting(migration, use.node) })],
];

/** OpenSSL's `RSA` type, which OpenSSL 3 deprecates. A helper keeps the shape of its calls. */
export const opensslLowLevel: Dialect = {
  language: "c",
  markers: ["RSA"],
  narrowedBy: /RSA_(new|generate|sign|verify|p\w+crypt)|PEM_\w+_RSA/,
  support: (["cyberseq-pqc", "openssl-3.5"] as const).map((library) => ({
    language: "c",
    library,
    targets: ALL_KEMS,
    uses: "OpenSSL 3.5, from RSA",
    runInCi: true,
  })),
  requirement: { kind: "dependency", name: "OpenSSL", version: "3.5" },
  keyGeneration: "pq_hpke_key_generate and pq_hpke_write",
  calls: CALLS,
  members: MEMBERS,
  finish(migration) {
    mendBuffers(migration);
    retype(migration, LOW_LEVEL_KEY, /\bRSA(_free|_new)?\b/, "PQ_HPKE_KEY", "pq_hpke_key_free");
    addHelper(migration, { name: "pq_hpke_rsa.h", source });
  },
};
