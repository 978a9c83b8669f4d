import { expect, test } from "vitest";
import type { Observation } from "~/contracts/finding";
import { FORMATS } from "../formats";
import { toFindings } from "../results/findings";
import { importCycloneDx } from ".";

const bom = (components: object[], more = {}) =>
  JSON.stringify({ bomFormat: "CycloneDX", specVersion: "1.6", components, ...more }, null, 2);
const asset = (name: string, assetType: string, properties = {}, more = {}) => ({
  type: "cryptographic-asset",
  name,
  cryptoProperties: { assetType, ...properties },
  ...more,
});
const findingsIn = (text: string | Buffer) => importCycloneDx(Buffer.from(text), "Test").findings;

test.each([
  ["AES-128-GCM-128-12", {}, { algorithm: "aes", keySize: 128, mode: "gcm", status: "quantum-weakened" }],
  ["AES", { mode: "ecb", parameterSetIdentifier: "256" }, { keySize: 256, status: "broken" }],
  ["AES", {}, { status: "unknown" }],
  ["RSA", { primitive: "pke", parameterSetIdentifier: "1024" }, { purpose: "unknown", status: "broken" }],
  ["RSA", { cryptoFunctions: ["decrypt"] }, { purpose: "key-establishment" }],
  ["SHA512withRSA", { parameterSetIdentifier: "512" }, { algorithm: "rsa", status: "quantum-vulnerable" }],
  ["ECDH", { curve: "secp521r1" }, { algorithm: "ecdh", curve: "P-521" }],
  ["House cipher", { nistQuantumSecurityLevel: 5 }, { algorithm: "unknown", status: "unknown" }],
])("%s with %j", (name, algorithmProperties, expected) => {
  expect(findingsIn(bom([asset(name, "algorithm", { algorithmProperties })]))).toMatchObject([expected]);
});

test("a certificate takes its key and signature from its references, which are not counted again", () => {
  const certificateProperties = { subjectName: "CN=a", subjectPublicKeyRef: "key", signatureAlgorithmRef: "sig" };
  const material = { type: "public-key", size: 4096, algorithmRef: "rsa", value: "never-copied" };
  const findings = findingsIn(
    bom([
      asset("a", "certificate", { certificateProperties }),
      asset("k", "related-crypto-material", { relatedCryptoMaterialProperties: material }, { "bom-ref": "key" }),
      asset("RSA", "algorithm", {}, { "bom-ref": "rsa" }),
      asset("SHA1withRSA", "algorithm", {}, { "bom-ref": "sig" }),
    ]),
  );
  expect(findings).toMatchObject([{ kind: "certificate", algorithm: "rsa", keySize: 4096, status: "broken" }]);
  expect(JSON.stringify(findings)).not.toContain("never-copied");
});

test("a key and its algorithm at one call are one use", () => {
  const evidence = { occurrences: [{ location: "Keys.java", line: 7 }] };
  const components = [
    asset("key@1", "related-crypto-material", {}, { "bom-ref": "key", evidence }),
    asset("RSA-2048", "algorithm", {}, { "bom-ref": "rsa", evidence }),
  ];
  const dependencies = [{ ref: "key", dependsOn: ["rsa"] }];
  expect(findingsIn(bom(components, { dependencies }))).toMatchObject([{ algorithm: "rsa", line: 7 }]);
});

test.each(["cyclonedx", "cyclonedx-1.7"] as const)(
  "our own %s export comes back with the same judgements",
  (format) => {
    const seen: Partial<Observation>[] = [
      { algorithm: "rsa", keySize: 2048, components: ["sha1"], purpose: "signature" },
      { algorithm: "rsa", keySize: 3072, padding: "oaep", components: ["sha256"], purpose: "key-establishment" },
      { algorithm: "hmac", components: ["md5"] },
      { algorithm: "ml-kem", parameterSet: "768", components: ["x25519"] },
      { algorithm: "aes", keySize: 256, mode: "gcm" },
      { kind: "protocol", algorithm: "tls", version: "1.2", maxVersion: "1.2" },
      { kind: "algorithm", algorithm: "blake2", runTimeLength: true },
      { kind: "algorithm", algorithm: "aes", keySize: 256, runTimeMode: true },
      { kind: "key", algorithm: "ec", curve: "P-256", key: { type: "private", format: "PEM" } },
      {
        kind: "certificate",
        algorithm: "rsa",
        keySize: 2048,
        components: ["rsa", "sha256"],
        certificate: { subject: "CN=a" },
      },
    ];
    const place = {
      file: "a.py",
      endLine: 9,
      pattern: "rule",
      match: "",
      language: "python",
      kind: "algorithm",
    } as const;
    const original = toFindings(
      "a.py",
      "",
      seen.map((one, index) => ({ ...place, line: index + 1, ...one })),
    );
    const header = importCycloneDx(Buffer.from(bom([])), "Test");
    const judged = (findings: typeof original) =>
      findings.map(({ line, kind, algorithm, keySize, curve, status }) => ({
        line,
        kind,
        algorithm,
        keySize,
        curve,
        status,
      }));

    expect(judged(findingsIn([...FORMATS[format].encode(header, original)].join("")))).toEqual(judged(original));
  },
);

test("a byte-order mark, CRLF and UTF-16 change nothing", () => {
  const text = bom([asset("MD5", "algorithm")]);
  const saved = `\uFEFF${text.replaceAll("\n", "\r\n")}`;
  for (const encoding of ["utf8", "utf16le"] as const)
    expect(findingsIn(Buffer.from(saved, encoding))).toEqual(findingsIn(text));
});

test.each([
  ["", "It is empty"],
  ["<bom/>", "It is XML"],
  ['{\n  "bomFormat": "CycloneDX",\n  oops\n}', "Line 3, column 3: invalid symbol"],
  [bom([], { specVersion: "1.4" }), "Line 3, column 18: specVersion"],
  [bom([asset("a", "cipher")]), "Line 9, column 22: components[0].cryptoProperties.assetType"],
  [bom([{ type: "library" }]), "Line 5, column 5: components[0].name"],
  [
    `{"bomFormat":"CycloneDX","specVersion":"1.6",${'"components":[{"type":"a","name":"b",'.repeat(20_000)}"x":1${"}]".repeat(20_000)}}`,
    "nested too deeply",
  ],
])("bad input %# is refused with the place and the cause", (text, message) => {
  expect(() => findingsIn(text)).toThrow(message);
});
