import { Unsupported } from "~/refactor/keys/code-patch";
import { field } from "~/refactor/keys/shapes/shape";
import { from, key, onward, type Row, type Use } from "~/refactor/keys/site";
import { type Dialect, familyOf, hashOf, type SignatureSite } from "../dialect";
import { ML_DSA } from "../target";
import { checkJwks } from "./node-jwk";
import { optionsOf } from "./node-options";

const SIGNS = /^(RSASSA-PKCS1-v1_5|RSA-PSS|ECDSA|Ed25519|Ed448)$/i;
const NODE_ONLY =
  /["']node:|\brequire\(["'](crypto|fs|assert|os|path|http)["']\)|\bfrom ["'](crypto|fs|express)["']|\bprocess\.(exit|argv|stdout)/;

export const algorithmAt = (use: Use, index: number): string =>
  optionsOf(use, use.argument(index)).find(({ name }) => name === "name")?.text ?? use.text(index);

/** Browsers have no ML-DSA or ML-KEM, so the code must show that Node.js runs it. */
export function runsOnlyInNode({ program, value }: Use): boolean {
  const text = program.workspace.text(value.file) ?? "";
  return NODE_ONLY.test(text) && !/\b(window|document|self)\.|\btypeof (window|document|self)\b/.test(text);
}

function requireNode(use: Use): void {
  if (!runsOnlyInNode(use))
    throw new Unsupported(
      use.node,
      "is used through Web Crypto in code that a browser may run, and browsers have no ML-DSA. If only Node.js runs it, import `subtle` from node:crypto first",
    );
}

/** A call whose argument at `index` names the algorithm. */
function named(use: Use, index: number, site: SignatureSite): SignatureSite | undefined {
  const name = algorithmAt(use, index);
  if (!SIGNS.test(name)) return undefined;
  return {
    ...site,
    family: familyOf(name),
    rewrite(migration) {
      requireNode(use);
      const quote = use.node.text.includes("'") ? "'" : '"';
      migration.patch.replace(use.argument(index), `{ name: ${quote}${migration.target.name}${quote} }`);
      site.rewrite?.(migration);
    },
  };
}

const generate = (use: Use): SignatureSite | undefined =>
  named(use, 0, {
    does: "generate",
    follows: [key(use.value, "publicKey"), key(use.value, "privateKey")],
    rewrite({ patch }) {
      // The declared result is a pair only for the algorithms that the types know.
      const isCast = [use.node.parent, use.node.parent?.parent, use.node.parent?.parent?.parent].some(
        (node) => node?.type === "as_expression",
      );
      if (!/\.[cm]?ts$/.test(use.value.file) || isCast) return;
      const subtle = use.object?.node.text;
      if (!subtle || !/^[\w.]+$/.test(subtle))
        throw new Unsupported(use.node, "is made in a way whose result has no type to name");
      const half = `Awaited<ReturnType<typeof ${subtle}.importKey>>`;
      patch.replace(
        use.node,
        "(",
        field(use.node, "function"),
        field(use.node, "arguments"),
        ` as unknown as Promise<Record<"publicKey" | "privateKey", ${half}>>)`,
      );
    },
  });

/** Node.js has its own name for the bare bytes of a post-quantum public key. */
function encoding(use: Use, site: SignatureSite): SignatureSite {
  const format = use.text(0);
  return {
    ...site,
    isJwk: format === "jwk",
    problem: /^(spki|pkcs8|raw|jwk)$/.test(format) ? undefined : "has a format that is chosen at run time",
    rewrite: ({ patch }) => format === "raw" && patch.replace(use.argument(0), '"raw-public"'),
  };
}

const operation = (use: Use): SignatureSite | undefined =>
  named(use, 0, {
    does: use.name === "sign" ? "produce" : "consume",
    scheme: hashOf(use.text(0)),
    follows: [
      key(use.argument(1)),
      use.name === "sign" ? onward("output", use.value) : from("output", use.argument(2)),
    ],
  });

const CALLS: Row<SignatureSite>[] = [
  [/subtle\.generateKey$/, generate],
  [/subtle\.(sign|verify)$/, operation],
  [
    /subtle\.importKey$/,
    (use) =>
      named(use, 2, encoding(use, { does: "load", follows: [key(use.value), from("encoded", use.argument(1))] })),
  ],
];

const MEMBERS: Row<SignatureSite>[] = [
  [/^key>.*\.exportKey$/, (use) => encoding(use, { does: "store", follows: [onward("encoded", use.value)] })],
  [/^key\.(type|usages|extractable)$/, () => ({})],
];

export const webCrypto: Dialect = {
  language: "javascript",
  markers: ["subtle"],
  support: ["javascript", "typescript"].map((language) => ({
    language,
    library: "cyberseq-pqc",
    targets: ML_DSA,
    uses: "Web Crypto of Node.js 24",
    runInCi: language === "javascript",
  })),
  requirements: () => [
    { kind: "runtime", name: "Node.js", version: "24.7", note: "It marks ML-DSA in Web Crypto as experimental." },
  ],
  calls: CALLS,
  members: MEMBERS,
  finish: checkJwks,
};
