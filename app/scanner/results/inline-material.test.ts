import { generateKeyPairSync } from "node:crypto";
import { expect, test } from "vitest";
import { tempFolder } from "~tests/support/folders";
import { scan } from "../scan";

const PEM = generateKeyPairSync("ed25519").publicKey.export({ type: "spki", format: "pem" }).toString();
const HEAD = "from cryptography.hazmat.primitives.serialization import load_pem_public_key\n";

test.each([
  ["inside the call", `load_pem_public_key(b"""${PEM}""")`, ["ed25519"]],
  ["just above the call", `OURS = b"""${PEM}"""\nload_pem_public_key(OURS)`, ["ed25519"]],
  ["above the load of another", `OURS = b"""${PEM}"""\nload_pem_public_key(theirs)`, ["ed25519", "unknown"]],
])("a key that is written %s", async (_, source, algorithms) => {
  const { findings } = await scan({ root: tempFolder({ "keys.py": HEAD + source }) });
  expect(findings.map(({ algorithm }) => algorithm)).toEqual(algorithms);
});
