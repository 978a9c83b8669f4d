import type { Node } from "web-tree-sitter";
import { withoutTypes } from "~/scanner/helpers/without-types";
import { beside, type Editing, type Migration } from "../signature/dialect";
import { compositeScript, type Script } from "../signature/languages/node-modules";
import { compositeSource, type Target } from "../signature/target";
import java from "./sources/PqKeyPair.java?raw";
import script from "./sources/pq-key-pair.ts?raw";
import python from "./sources/pq_key_pair.py?raw";

/** Adds `pq_key_pair.py` beside `home`, which is in the package `module`. */
export function addPythonPair({ patch }: Editing, target: Target, home: string, module: string): void {
  const from = module ? `from ${module} ` : "";
  const forHybrid = python
    .replace(/^from \S+ import serialization as _reader\nfrom .*\n/m, "")
    .replace(
      "import pq_hpke\n",
      `${from}import composite_signature as _reader\nimport pq_hpke\n\n_Private, _Public = _reader.PrivateKey, _reader.PublicKey\n`,
    )
    .replace("der[:split], None)", "der[:split])");
  const text = target.kind === "composite" ? forHybrid : python.replaceAll("MLDSA65", `MLDSA${target.set}`);
  patch.addFile(beside(home, "pq_key_pair.py"), text.replace(/^import pq_hpke/m, `${from}$&`));
  if (target.kind === "composite")
    patch.addFile(beside(home, "composite_signature.py"), compositeSource("python", target));
}

/** The text of `PqKeyPair.java`. `instanceAt` gives the arguments of `getInstance`, and adds the imports that they need. */
export function javaPair(
  signing: Migration,
  node: Node,
  instanceAt: (migration: Migration, node: Node) => string,
): string {
  return java
    .replaceAll('getInstance("ML-DSA-65")', `getInstance(${instanceAt(signing, node)})`)
    .replace("ML-DSA-65 and", `${signing.target.name} and`);
}

/** `pq-key-pair.ts`, which needs the script of the encryption key, and for a hybrid that of the signing key. */
export function nodePair(target: Target, sealing: Script): Script {
  const isHybrid = target.kind === "composite";
  const name = target.name.toLowerCase();
  const hybrid = script.replaceAll("~/scanner/helpers/sources/", "./");
  // Node would sign with a key of any kind, where the hybrid's helper takes only its own.
  const check = `    if (signing.asymmetricKeyType !== "${name}") throw new Error("The signing key is of another algorithm");\n`;
  const typescript = isHybrid
    ? hybrid
    : hybrid
        .replace('composite from "./composite-signature"', 'crypto from "node:crypto"')
        .replace("composite.CompositeKey", "crypto.KeyObject")
        .replace("composite.generateKeyPairSync()", `crypto.generateKeyPairSync("${name}")`)
        .replace(/composite\.(sign|verify)\(/g, "crypto.$1(null, ")
        .replaceAll("composite.", "crypto.")
        .replace(/^ {4}this\.signing =/m, `${check}$&`);
  const needs = isHybrid ? [sealing, compositeScript(target)] : [sealing];
  return { name: "pq-key-pair", alias: "pqKeyPair", typescript, javascript: withoutTypes(typescript), needs };
}
