import type { Node } from "web-tree-sitter";
import { Unsupported } from "~/refactor/keys/code-patch";
import { amountOf } from "~/refactor/keys/cuts";
import type { Value } from "~/refactor/keys/flow/graph";
import type { Program } from "~/refactor/keys/flow/program";
import { mendKeySize, modulusBitsOf } from "~/refactor/keys/key-size";
import { isTest } from "~/refactor/keys/limits";
import { childrenOf } from "~/refactor/keys/shapes/shape";
import type { Use } from "~/refactor/keys/site";
import type { KemSite, Migration } from "./dialect";

const RANDOM_BYTES = /^(urandom|token_bytes|get_random_bytes|randomBytes)$/;
const WHOLE_KEYS: Record<string, number | undefined> = { Fernet: 44, ChaCha20Poly1305: 32 };

/** The bits that a Java `KeyGenerator` is told to make, in the function that makes the key. */
function generatorBits(program: Program, generator: Value | undefined): number | undefined {
  const [variable] = generator?.reference ? program.names.resolve(generator.reference) : [];
  const calls = variable ? program.referencesTo(variable).flatMap(({ value }) => value.feeds ?? []) : [];
  const [init, other] = calls.filter(({ name }) => name === "init");
  return other ? undefined : amountOf(program, init?.args?.[0]?.value.node);
}

function sizeOfOrigin(program: Program, { reference, node }: Value): number | undefined {
  const [first, second] = reference?.args?.map(({ value }) => value) ?? [];
  const bytes = (bits: number | undefined): number | undefined => bits && bits / 8;
  if (node.type === "array_creation_expression")
    return amountOf(program, childrenOf(node.descendantsOfType("dimensions_expr")[0])[0]);
  if (!reference?.args) return undefined;
  const { name, object } = reference;
  if (RANDOM_BYTES.test(name)) return amountOf(program, first?.node);
  if (name === "make") return amountOf(program, second?.node);
  if (name === "generate_key") return WHOLE_KEYS[object?.node.text ?? ""] ?? bytes(amountOf(program, first?.node));
  if (name === "generateKey") return bytes(generatorBits(program, object));
  if (name === "SecretKeySpec" && reference.args.length === 2) return sizeOf(program, first);
  return name === "getEncoded" ? sizeOf(program, object) : undefined;
}

function sizeOf(program: Program, value: Value | undefined): number | undefined {
  const origins = value ? program.originsOf(value).filter(({ file }) => !isTest(program, file)) : [];
  const [size, ...others] = new Set(origins.map((origin) => sizeOfOrigin(program, origin)));
  return others.length === 0 ? size : undefined;
}

/** A ciphertext has one size only if every message has, as a wrapped key does. */
export function sealedSizeOf(parts: Migration["group"][], overheadBytes: number): number | undefined {
  const sizes = parts.flatMap(({ sites, program }) =>
    [...sites].flatMap(({ message, file }) => (message && !isTest(program, file) ? [sizeOf(program, message)] : [])),
  );
  const [size, ...others] = new Set(sizes);
  return size && others.length === 0 ? size + overheadBytes : undefined;
}

function requireSealedSize({ sealedBytes, patch }: Migration, node: Node): number {
  if (!sealedBytes) {
    throw new Unsupported(
      node,
      "has its size taken for the ciphertext's, which now follows the message's. Store the length beside it first",
    );
  }
  patch.notes.add(
    `The code now takes a wrapped key to be ${sealedBytes} bytes, which holds while the key inside keeps its length.`,
  );
  return sealedBytes;
}

/** A read of the old key's size. */
export const keySize = (use: Use, unit: "bits" | "bytes", size = use.value): KemSite => ({
  isSize: true,
  rewrite: (migration) =>
    mendKeySize(migration.patch, size, unit, {
      outputBytes: () => requireSealedSize(migration, use.node),
      publicKeyBytes: migration.kem.publicKeyBytes,
    }),
});

export function modulusSize(use: Use): KemSite | undefined {
  const bits = modulusBitsOf(use.value);
  return bits && keySize(use, "bits", bits);
}
