import { callOf, type Piece } from "~/refactor/keys/code-patch";
import type { Value } from "~/refactor/keys/flow/graph";
import { field } from "~/refactor/keys/shapes/shape";
import { from, key, onward, type Row, type Use } from "~/refactor/keys/site";
import { scriptAt } from "~/refactor/recipes/signature/languages/node-modules";
import { optionsOf } from "~/refactor/recipes/signature/languages/node-options";
import { algorithmAt, runsOnlyInNode } from "~/refactor/recipes/signature/languages/web-crypto";
import { withoutTypes } from "~/scanner/helpers/without-types";
import { type Dialect, type KemSite, type Migration, PROBLEMS } from "../dialect";
import source from "../sources/pq-subtle.ts?raw";
import { ALL_KEMS } from "../target";
import { sealingScript } from "./node";

const ADAPTER = source.replace("~/scanner/helpers/sources/", "./");

function adapterCall(migration: Migration, use: Use, name: string, ...args: (Piece | Piece[])[]): Piece[] {
  const needs = [sealingScript(migration.kem)];
  const script = {
    name: "pq-subtle",
    alias: "pqSubtle",
    typescript: ADAPTER,
    javascript: withoutTypes(ADAPTER),
    needs,
  };
  return callOf(`${scriptAt(migration, use.node, script)}.${name}`, ...args);
}

/** A site whose call keeps these of its arguments, under the adapter's function of the same name. */
const renamed = (use: Use, kept: (Value | undefined)[], site: KemSite): KemSite => ({
  ...site,
  rewrite: (migration) => migration.patch.replace(use.node, ...adapterCall(migration, use, use.name, ...kept)),
});

/** A call whose argument at `index` names the algorithm. */
function oaep(use: Use, index: number, site: KemSite): KemSite | undefined {
  if (!/^RSA-OAEP$/i.test(algorithmAt(use, index))) return undefined;
  const isLabelHidden = labelAt(use, index) && use.argument(index)?.node.type !== "object";
  const problem = runsOnlyInNode(use) ? (isLabelHidden ? PROBLEMS.label : site.problem) : PROBLEMS.browser;
  return { ...site, family: "rsa", problem };
}

const labelAt = (use: Use, index: number): Value | undefined =>
  optionsOf(use, use.argument(index)).find(({ name }) => name === "label")?.value;

function problemOfFormat(use: Use): string | undefined {
  if (use.text(0) === "jwk") return "is exchanged as a JSON Web Key";
  return /^((spki|pkcs8) ?)+$/.test(use.text(0)) ? undefined : "has a format that is chosen at run time";
}

const generate = (use: Use): KemSite | undefined =>
  oaep(
    use,
    0,
    renamed(use, [use.argument(1), use.argument(2)], {
      does: "generate",
      follows: [key(use.value, "publicKey"), key(use.value, "privateKey")],
    }),
  );

function load(use: Use): KemSite | undefined {
  const kept = [0, 1, 3, 4].map((index) => use.argument(index));
  const follows = [key(use.value), from("encoded", use.argument(1))];
  return oaep(use, 2, renamed(use, kept, { does: "load", follows, problem: problemOfFormat(use) }));
}

function operation(use: Use): KemSite | undefined {
  const [handle, data] = [use.argument(1), use.argument(2)];
  const site: KemSite =
    use.name === "encrypt"
      ? { does: "produce", message: data, follows: [key(handle), onward("output", use.value)] }
      : { does: "consume", follows: [key(handle), from("output", data)] };
  return oaep(use, 0, renamed(use, [handle, data, labelAt(use, 0)], site));
}

/** One call becomes two with an `await` between them, so its own result must be waited for there and then. */
function problemOfWrapping(use: Use): string | undefined {
  const isAsync = use.reference.scope.callable?.result.node.children.some(({ type }) => type === "async");
  const parent = use.node.parent?.type;
  if (parent !== "await_expression" && !(isAsync && parent === "return_statement"))
    return `is used by a ${use.name} call that is not awaited. Put \`await\` before that call first`;
  return use.text(0) === "raw" ? undefined : "wraps another key in a format other than raw";
}

function wrapping(use: Use): KemSite | undefined {
  const [format, subject, handle, , ...settings] = use.reference.args?.map(({ value }) => value) ?? [];
  const subtle = field(field(use.node, "function"), "object");
  const isWrapping = use.name === "wrapKey";
  return oaep(use, 3, {
    does: isWrapping ? "produce" : "consume",
    follows: [key(handle), isWrapping ? onward("output", use.value) : from("output", subject)],
    problem: subtle ? problemOfWrapping(use) : PROBLEMS.unsettled,
    rewrite(migration) {
      const data = isWrapping ? ["await ", ...callOf([subtle, ".exportKey"], format, subject)] : subject;
      const call = adapterCall(migration, use, isWrapping ? "encrypt" : "decrypt", handle, data, labelAt(use, 3));
      const whole = isWrapping ? call : callOf([subtle, ".importKey"], format, ["await ", ...call], ...settings);
      migration.patch.replace(use.node, ...whole);
    },
  });
}

const CALLS: Row<KemSite>[] = [
  [/subtle\.generateKey$/, generate],
  [/subtle\.importKey$/, load],
  [/subtle\.(en|de)crypt$/, operation],
  [/subtle\.(un)?wrapKey$/, wrapping],
];

const MEMBERS: Row<KemSite>[] = [
  [
    /^key>.*\.exportKey$/,
    (use) =>
      renamed(use, [use.argument(0), use.argument(1)], {
        does: "store",
        follows: [key(use.argument(1)), onward("encoded", use.value)],
        problem: runsOnlyInNode(use) ? problemOfFormat(use) : PROBLEMS.browser,
      }),
  ],
  [/^key\.(type|usages|extractable)$/, () => ({})],
];

export const webCrypto: Dialect = {
  language: "javascript",
  markers: ["subtle"],
  support: ["javascript", "typescript"].map((language) => ({
    language,
    library: "cyberseq-pqc",
    targets: ALL_KEMS,
    uses: "Web Crypto of Node.js 24",
    runInCi: true,
  })),
  requirement: { kind: "runtime", name: "Node.js", version: "24.7" },
  keyGeneration: "pq-subtle's generateKey and exportKey",
  calls: CALLS,
  members: MEMBERS,
};
