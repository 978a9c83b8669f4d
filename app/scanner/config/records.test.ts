import { expect, test } from "vitest";
import { tempFolder } from "~tests/support/folders";
import { scan } from "../scan";

const HEX = "5d".repeat(20);
const signed = (value: string) =>
  `<Signature><DigestMethod Algorithm="http://www.w3.org/2000/09/xmldsig#sha1"/><SignatureValue>${value}</SignatureValue></Signature>`;

test("a record of another's algorithm is no setting", async () => {
  const files = {
    "parts.xml": `<part><hash alg="SHA-1">${HEX}</hash></part>`,
    "parts.json": `{"files":[{"algorithm": "SHA1",\n "checksum": "${HEX}"}]}`,
    "tests/reply.xml": signed("c2lnbmVk"),
    "app/res/values-de/strings.xml": '<resources><string name="hash_algorithm">SHA-1</string></resources>',
    "spec/cassettes/upload.yml": "headers:\n  X-Checksum-Algorithm: SHA1\n",
    "kept/manifest.xml": signed("c2lnbmVk"),
    "kept/settings.json": `{"hashAlgorithm": "SHA1", "salt": "${HEX}"}`,
    "kept/tests/template.xml": signed(""),
  };
  const { findings } = await scan({ root: tempFolder(files) });
  expect(findings.map(({ file }) => file)).toEqual(Object.keys(files).filter((file) => file.startsWith("kept/")));
});
