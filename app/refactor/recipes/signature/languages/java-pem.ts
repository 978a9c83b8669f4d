import type { Node } from "web-tree-sitter";
import { Unsupported } from "~/refactor/keys/code-patch";
import { as, key, type Row, type Site, type Use } from "~/refactor/keys/site";
import { beside, type Editing } from "../dialect";
import source from "../sources/PemKeys.java?raw";
import { packageOf, withOwnImports } from "./java-packages";

const CONVERTER = /(\w+\.)*\bJcaPEMKeyConverter\b/;

/** The converter's stand-in for one recipe. */
export interface PemKeys<Migration> {
  name: string;
  /** The expression that makes the new key's factory. */
  factoryAt(migration: Migration, node: Node): string;
}

/** Adds the stand-in to the node's package, and gives its name. */
function converterAt<Migration extends Editing>(
  migration: Migration,
  node: Node,
  { name, factoryAt }: PemKeys<Migration>,
): string {
  const { patch, program } = migration;
  const path = beside(program.fileOf(node), `${name}.java`);
  const { text: factory, imports } = withOwnImports(migration, () => factoryAt(migration, node));
  const home = packageOf(node.tree.rootNode);
  const body = source.replaceAll("PemKeys", name).replaceAll('KeyFactory.getInstance("ML-DSA-65")', factory);
  patch.addFile(path, `${home && `package ${home};\n\n`}${imports}${body}`);
  return name;
}

/**
 * `JcaPEMKeyConverter` picks a provider's key class, whose encoding differs between providers. So a stand-in reads
 * the key with the factory that the rest of the patch uses.
 */
export function pemRows<Migration extends Editing>(
  keys: PemKeys<Migration>,
): Row<Site & { rewrite?(migration: Migration): void }>[] {
  const convert = (use: Use): Site | undefined => {
    if (use.count !== 1 || !CONVERTER.test(use.node.tree.rootNode.text)) return undefined;
    const body = use.reference.scope.callable?.result.node.text ?? "";
    // A new key is parsed as PKCS #8 or SubjectPublicKeyInfo, and never as the pair that the old PEM forms give.
    const isPair = /PEM(Encrypted)?KeyPair/.test(body);
    const isReadable =
      !/Certificate/.test(body) &&
      (!isPair || (/instanceof [\w.]*PEMKeyPair/.test(body) && /\b(Private|SubjectPublic)KeyInfo\b/.test(body)));
    return {
      does: "load",
      follows: [as("converter", use.object), key(use.value)],
      places: [use.argument(0)],
      problem: isReadable
        ? undefined
        : "is read from a PEM key pair or a certificate, a form that the new key has not got. Read PKCS #8 with getPrivateKey first",
    };
  };
  return [
    [/^(key<.*|converter)\.get(PrivateKey|PublicKey|KeyPair)$/, convert],
    [
      /^converter(<.*)?\.setProvider$/,
      (use) => ({ follows: [as("converter", use.object), as("converter", use.value)] }),
    ],
    [
      /^converter<(.*\.)?JcaPEMKeyConverter$/,
      (use) => ({
        rewrite(migration: Migration) {
          const { patch, group } = migration;
          patch.replace(use.node, `new ${converterAt(migration, use.node, keys)}()`);
          for (const { value, role } of group.holders) {
            if (role !== "converter" || !value.type) continue;
            if (value.file !== use.value.file) continue;
            patch.replaceWithin(value.type, CONVERTER, () => keys.name);
          }
          const shared = group.holders.find(
            ({ role, value }) => role === "converter" && value.edges.some(({ from, to }) => from.file !== to.file),
          );
          if (shared) throw new Unsupported(shared.value.node, "is read by a converter that passes between files");
        },
      }),
    ],
    [
      /^key>.*\.writeObject$/,
      (use) => (/PEMWriter/.test(use.node.tree.rootNode.text) ? { does: "store", places: [use.object] } : undefined),
    ],
  ];
}
