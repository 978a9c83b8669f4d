import type { Node } from "web-tree-sitter";
import { beside, type Editing, type Migration } from "../signature/dialect";
import { compositeSource, type Target } from "../signature/target";
import java from "./sources/PqKeyPair.java?raw";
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
