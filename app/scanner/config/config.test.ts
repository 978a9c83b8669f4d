import fs from "node:fs";
import { describe, expect, it } from "vitest";
import { detect } from "~tests/support/detect";
import type { Observation } from "~/contracts/finding";
import { configDetector } from "./detector";

/** A fixture holds several files, each after `=== path`. What starts on a line is written after `⇒`. */
function readFixture(name: string) {
  const files: Record<string, string> = {};
  const expected: string[] = [];
  const text = fs.readFileSync(new URL(`fixtures/${name}.txt`, import.meta.url), "utf8");
  for (const section of text.split(/^=== /m).slice(1)) {
    const [path, ...lines] = section.split("\n");
    const parts = lines.map((line) => line.split(" ⇒ "));
    files[path!] = parts.map(([code]) => code).join("\n");
    parts.forEach(([, uses], index) =>
      uses?.split("; ").forEach((use) => expected.push(`${path}:${index + 1} ${use}`)),
    );
  }
  return { files, expected: expected.sort() };
}

function summary({ file, line, kind, algorithm, components = [], maxVersion, ...rest }: Observation) {
  const name = algorithm === "unknown" && kind !== "algorithm" ? kind : [algorithm, ...components].join("+");
  const parameters = [
    rest.keySize,
    rest.curve,
    rest.mode,
    rest.parameterSet,
    rest.version,
    maxVersion && `≤${maxVersion}`,
  ];
  return [`${file}:${line}`, name, ...parameters].filter(Boolean).join(" ");
}

const SAVED_AS: Record<string, (text: string) => string | Buffer> = {
  LF: (text) => text,
  "CRLF with a byte-order mark": (text) => `\uFEFF${text.replaceAll("\n", "\r\n")}`,
  "UTF-16": (text) => Buffer.from(`\uFEFF${text}`, "utf16le"),
};

describe.each(["servers", "applications", "commands", "defaults", "overrides", "spellings"])("%s", (name) => {
  const { files, expected } = readFixture(name);
  it.each(Object.entries(SAVED_AS))("gives exactly the marked uses, saved as %s", async (_, save) => {
    const saved = Object.fromEntries(Object.entries(files).map(([path, text]) => [path, save(text)]));
    const { found, failures } = await detect(configDetector, saved);
    expect(found.map(summary).sort()).toEqual(expected);
    expect(failures).toEqual([]);
  });
});

it("keeps a command's passwords out of its finding", async () => {
  const { found } = await detect(configDetector, readFixture("commands").files);
  expect(found.map(({ match }) => match)).toContain("openssl enc -d -des3 -k … -in a");
  expect(JSON.stringify(found)).not.toContain("hunter2");
});

it.each(["servers", "applications", "spellings"])(
  "keeps the secrets beside a setting out of the findings in %s",
  async (name) => {
    const { found } = await detect(configDetector, readFixture(name).files);
    expect(JSON.stringify(found)).not.toContain("hunter2");
  },
);

it("does not call a signature safe for its hash alone", async () => {
  const { found } = await detect(configDetector, { "a.sh": 'openssl dgst -sha256 -sign "$KEY" release.tar' });
  expect(found).toMatchObject([{ algorithm: "unknown", components: ["sha256"] }]);
});

it("tells issuing a certificate from loading one", async () => {
  const script = 'openssl x509 -req -in "$CSR" -CA "$CA" -CAkey "$KEY"\nopenssl x509 -in "$CA" -text\n';
  const { found } = await detect(configDetector, { "a.sh": script, "a.tf": 'resource "tls_cert_request" "a" {}\n' });
  expect(found.map(({ operation }) => operation)).toEqual(["sign", "load", "sign"]);
});

it("takes openssl ca for a signer, unless it revokes", async () => {
  const { found } = await detect(configDetector, { "a.sh": "openssl ca -infiles a.csr\nopenssl ca -revoke a.crt\n" });
  expect(found.map(({ operation }) => operation)).toEqual(["sign", "load"]);
});

it("says that a chart's safe value is only a default", async () => {
  const text = "vault:\n  algorithm: AES-256-GCM\n";
  const { found } = await detect(configDetector, { "chart/values.yaml": text, "vault.yaml": text });
  expect(found.map(({ note }) => note)).toEqual([expect.stringContaining("only a default"), undefined]);
});

it("marks a cipher whose mode the deployment chooses", async () => {
  const { found } = await detect(configDetector, { "a.yaml": "vault:\n  algorithm: AES-256\n  mode: ${MODE}\n" });
  expect(found).toMatchObject([{ algorithm: "aes", keySize: 256, runTimeMode: true }]);
});

it("traces a value to the file that defines it, and marks a default as one", async () => {
  const { found } = await detect(configDetector, readFixture("applications").files);
  const [fromVariable, fromDefault] = found.filter(({ file }) => file === "infra/main.tf");
  expect(fromVariable).toMatchObject({
    keySize: 3072,
    endLine: 3,
    trace: [{ file: "infra/terraform.tfvars", line: 1 }],
  });
  expect(fromVariable?.defaulted).toBeUndefined();
  expect(fromDefault).toMatchObject({ curve: "P-224", defaulted: ["curve"] });
});

it("reports a file with a syntax error, and reads around it", async () => {
  const { found, failures } = await detect(configDetector, { "a.yaml": "tls:\n  minVersion: TLSv1.1\nbroken: [a\n" });
  expect(found.map(summary)).toEqual(["a.yaml:2 tls 1.1"]);
  expect(failures).toEqual(["a.yaml: Not valid yaml; read as far as possible"]);
});

it("assumes no default in a file that it cannot fully read", async () => {
  const { found } = await detect(configDetector, {
    "a.tf": 'resource "aws_kms_key" "k" {\n  a = 1\n}\n} key_spec "RSA_2048"',
  });
  expect(found.map(summary)).toEqual(["a.tf:1 key"]);
});

it("reads Terraform and scripts with old line ends and no-break spaces", async () => {
  const { found } = await detect(configDetector, {
    "a.tf": 'resource "aws_kms_key" "k" {\r  key_spec\u00A0= "RSA_2048"\r}\r',
    "a.sh": "openssl genrsa\u00A01024",
  });
  expect(found.map(summary).sort()).toEqual(["a.sh:1 rsa 1024", "a.tf:2 rsa 2048"]);
});

it("stops at aliases that multiply each other", async () => {
  const levels = Array.from({ length: 40 }, (_, n) => `l${n + 1}: &l${n + 1} { a: *l${n}, b: *l${n} }`);
  const { found } = await detect(configDetector, { "a.yaml": ["l0: &l0 { algorithm: MD5 }", ...levels].join("\n") });
  expect(found.map(summary)).toEqual(["a.yaml:1 md5"]);
});

it("reads YAML with tabs and no-break spaces", async () => {
  const { found } = await detect(configDetector, { "a.yaml": "tls:\n\tminVersion:\u00A0TLSv1.1\n" });
  expect(found.map(summary)).toEqual(["a.yaml:2 tls 1.1"]);
});

it("stops at variables that define each other", async () => {
  const { found } = await detect(configDetector, {
    "a.tf":
      'locals {\n a = local.b\n b = "${local.a}${local.a}"\n}\nresource "aws_kms_key" "k" {\n key_spec = local.a\n}',
    "a.properties": "a=${b}${b}\nb=${a}${a}\nssl.enabled.protocols=${a}",
  });
  expect(found.map(summary)).toEqual(["a.tf:6 key", "a.properties:3 tls"]);
});

it("says that a newer HAProxy starts above the versions that a listener leaves on", async () => {
  const { found } = await detect(configDetector, {
    "haproxy.cfg": "global\n ssl-default-bind-options no-sslv3\n ssl-default-server-options no-sslv3\n",
  });
  expect(found.map(({ version, note }) => [version, note?.includes("ssl-min-ver")])).toEqual([
    ["1.0", true],
    ["1.0", undefined],
  ]);
});

it("reads a large manifest if resource definitions make up its size", async () => {
  const large = (kind: string) =>
    `kind: ${kind}\nspec:\n${`  - ${"x".repeat(200)}\n`.repeat(11_000)}---\ntls:\n  minVersion: TLSv1.1\n`;
  const { found, failures } = await detect(configDetector, {
    "a.yaml": large("CustomResourceDefinition"),
    "b.yaml": large("List"),
  });
  expect(found.map(summary)).toEqual(["a.yaml:11005 tls 1.1"]);
  expect(failures).toEqual(["b.yaml: Not read as settings: larger than 2 MB"]);
});

it("takes no test vectors for settings", async () => {
  const groups = '"testGroups": [{ "curve": "secp256r1" }]';
  const { found } = await detect(configDetector, {
    "wycheproof.json": `{ "algorithm": "ECDSA", "numberOfTests": 4, ${groups} }`,
    "acvp.json": `[{ "acvVersion": "1.0" }, { "vsId": 0, "algorithm": "ECDSA", ${groups} }]`,
    "settings.json": '{ "algorithm": "MD5" }',
  });
  expect(found.map(summary)).toEqual(["settings.json:1 md5"]);
});
