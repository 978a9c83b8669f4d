import { execFileSync } from "node:child_process";
import { generateKeyPairSync, randomBytes } from "node:crypto";
import fs from "node:fs";
import path from "node:path";
import fc from "fast-check";
import { describe, expect, test, type TestContext } from "vitest";
import { displayName } from "~/catalog/names";
import { judge } from "~/catalog/status";
import { detect } from "~tests/support/detect";
import { tempFolder } from "~tests/support/folders";
import { requireProgram } from "~tests/support/programs";
import { describeCertificate } from "./certificate";
import { materialDetector } from "./detector";
import { maskPrivateKeys } from "./mask";

const rsa = generateKeyPairSync("rsa", { modulusLength: 1024 });
const ec = generateKeyPairSync("ec", { namedCurve: "P-384" });
const ed = generateKeyPairSync("ed25519");
const PEM = rsa.privateKey.export({ type: "pkcs8", format: "pem" }).toString();
const DER = rsa.privateKey.export({ type: "pkcs8", format: "der" });
const LINES = PEM.trim().split("\n");
const BODY = LINES.slice(1, -1);
const JWK = rsa.privateKey.export({ format: "jwk" });
const base64 = (data: string | Buffer) => Buffer.from(data).toString("base64");

const read = (content: string | Uint8Array, name = "file") => detect(materialDetector, { [name]: content });

async function summary(content: string | Uint8Array, name?: string) {
  const { found, failures } = await read(content, name);
  return [...found.map((one) => `${displayName(one)}: ${one.match}`), ...failures];
}

/** Runs programs of one toolchain in a fresh folder, and returns a reader of the files that they wrote. */
function made(context: TestContext, toolchain: string, commands: string[]) {
  const cwd = tempFolder();
  for (const command of commands) {
    const [program, ...args] = command.split(" ").map((word) => word.replace('""', ""));
    execFileSync(requireProgram(context, program!, toolchain), args, { cwd, stdio: "pipe" });
  }
  return (name: string) => fs.readFileSync(path.join(cwd, name));
}

const indent = (text: string) => text.replace(/^/gm, "    ");
const each = (line: (text: string) => string, joint = "\n", lines = LINES) => lines.map(line).join(joint);

const STYLES: Record<string, string> = {
  "a file with CRLF": PEM.replaceAll("\n", "\r\n"),
  "a JSON string": JSON.stringify({ key: PEM }).replaceAll("/", "\\/").replaceAll("+", "\\u002B"),
  "JSON inside JSON": JSON.stringify(JSON.stringify({ key: PEM })),
  "joined Java literals": `String key = ${each((line) => `"${line}\\n"`, " +\n    ")};`,
  "literals joined by a constant": `key = ${each((line) => `'${line}'`, " + NL +\n    ")};`,
  "a string builder": each((line) => `pem.append("${line}").append("\\n");`),
  "C literals": `const char key[] =\n${each((line) => `  "${line}\\r\\n"`, " \\\n")};`,
  "Python bytes": `KEY = (\n${each((line) => `    b'${line}\\n'`)}\n)`,
  "a list of lines": `key = [\n${each((line) => `  "${line}",`)}\n].join("\\n")`,
  "a shell script": each((line) => `echo "${line}" >> "$KEY_FILE"`),
  "a YAML block": `key: |\n${indent(PEM)}`,
  "a properties file": `key=${each((line) => line, "\\n\\\n  ")}`,
  "one line with spaces": `KEY=${LINES.join(" ")}`,
  "an XML attribute": `<key value="${LINES.join("&#xA;")}"/>`,
  "a URL": `?key=${encodeURIComponent(PEM)}`,
  "a patch": each((line) => `+${line}`),
  "a block with no end marker": LINES.slice(0, -1).join("\n"),
  "a Secret": `data:\n  tls.key: ${base64(PEM)}\n  note: ${base64("Nothing to see here, in so many words.")}`,
  "a Secret with wrapped lines": `key: |\n${indent(base64(`\n${PEM}`).replace(/.{76}/g, "$&\n"))}\nnext: 1`,
  "a Secret that holds a kubeconfig": `config: ${base64(`client-key-data: ${base64(PEM)}`)}`,
  "base64 with no markers": `key = "${base64(DER)}"`,
  "joined base64 with no markers": `key = ${each((line) => `"${line}"`, "\n  + ", BODY)};`,
  "a byte array": `unsigned char key[] = {${[...DER].map((byte) => `0x${byte.toString(16).padStart(2, "0")}`).join(", ")}};`,
  hex: `key = "${DER.toString("hex")}"`,
  "a JWK": JSON.stringify({ keys: [JWK] }, null, 2),
  "a JWK inside a string": `String key = ${JSON.stringify(JSON.stringify(JWK))};`,
  "a JWK as an object literal": `const key = {\n${each(
    (line) => line,
    ",\n",
    Object.entries(JWK).map(([name, value]) => `  ${name}: '${value}'`),
  )}\n};`,
  "a JWK in YAML": `keys:\n  - kid: a\n${Object.entries(JWK)
    .map(([name, value]) => `    ${name}: ${value}\n`)
    .join("")}other: 1`,
  "a JWK in a Secret": `key: ${base64(JSON.stringify(JWK))}`,
  ".NET's XML": `<RSAKeyValue><Modulus>${base64(Buffer.from(JWK.n!, "base64url"))}</Modulus><D>${JWK.d}</D></RSAKeyValue>`,
};

describe.each(Object.entries(STYLES))("a private key in %s", (_, text) => {
  test("is found once, and nothing of it is kept", async () => {
    const { found, failures } = await read(text);
    expect(failures).toEqual([]);
    expect(found).toMatchObject([{ kind: "key", algorithm: "rsa", keySize: 1024, key: { type: "private" } }]);
    expect(JSON.stringify(found)).not.toMatch(/[\w+/]{20}/);
  });

  test("is masked in place", async () => {
    const masked = maskPrivateKeys(text);
    expect(masked.split("\n").map((line) => line.length)).toEqual(text.split("\n").map((line) => line.length));
    expect(masked.replace(JWK.n!, "").replace(/note: .*/, "")).not.toMatch(/[\w+/]{24}|0x\w\w, 0x/);
  });
});

test.each([
  ["PKCS#1", rsa.privateKey, { type: "pkcs1" }, "RSA-1024: PKCS#1 private key"],
  ["a PKCS#1 public key", rsa.publicKey, { type: "pkcs1" }, "RSA-1024: PKCS#1 public key"],
  ["SEC 1", ec.privateKey, { type: "sec1" }, "EC P-384: SEC 1 private key"],
  ["an EC public key", ec.publicKey, { type: "spki" }, "EC P-384: SPKI public key"],
  ["an Ed25519 key", ed.privateKey, { type: "pkcs8" }, "Ed25519: PKCS#8 private key"],
  ["an Ed25519 public key", ed.publicKey, { type: "spki" }, "Ed25519: SPKI public key"],
] as const)("%s reads the same as PEM, DER, bare base64 and UTF-16", async (_, key, { type }, expected) => {
  const [pem, der] = [key.export({ type, format: "pem" }), key.export({ type, format: "der" })];
  for (const form of [pem, der, `"${base64(der)}"`, Buffer.from(`\ufeff${pem}`, "utf16le")]) {
    expect(await summary(form)).toEqual([expected]);
  }
});

test("an encrypted key shows only what lies in the clear", async () => {
  const locked = { format: "pem", cipher: "aes-256-cbc", passphrase: randomBytes(8) } as const;
  const both = [
    rsa.privateKey.export({ ...locked, type: "pkcs1" }),
    rsa.privateKey.export({ ...locked, type: "pkcs8" }),
  ];
  const { found } = await read(both.join(""));
  expect(found.map(({ algorithm, keySize, key }) => [algorithm, keySize, key?.encrypted])).toEqual([
    ["rsa", undefined, true],
    ["unknown", undefined, true],
  ]);
});

test.each([
  ["code that strips the markers", `pem.replace("${LINES[0]}", "").replace("${LINES.at(-1)}", "")`],
  ["a template", `${LINES[0]}\n\${PRIVATE_KEY}\n${LINES.at(-1)}`],
  ["an example with its middle left out", `${LINES[0]}\n${LINES[1]}\n...\n${LINES.at(-1)}`],
  ["a commented-out block", each((line) => `# ${line}`)],
  ["a JWK built at run time", `{ kty: "RSA", n: encodedModulus, e: exponent }`],
  ["words that start as base64 DER does", "MIGRATION_OF_THE_OLD_RECORDS = MIGRATIONSTEPSFORALLTHEOLDRECORDS1"],
  ["a shortened SSH key", "ssh-rsa AAAAB3NzaC1yc2EAAAADAQABAAABAQ... you@example.org"],
])("%s gives nothing", async (_, text) => expect(await summary(text)).toEqual([]));

test("a damaged block is reported and masked, and the next one is still read", async () => {
  const text = [...LINES.slice(0, 4), LINES.at(-1), PEM].join("\n");
  expect(await summary(text)).toEqual([
    "RSA-1024: PKCS#8 private key",
    "file: Line 1. The PRIVATE KEY block is damaged: it is cut short or is not ASN.1.",
  ]);
  expect(maskPrivateKeys(text)).not.toContain(LINES[2]);
  expect(await summary(DER.subarray(0, 90), "server.der")).toEqual([expect.stringContaining("damaged")]);
});

test("public material and plain text are not masked", () => {
  const text = `${ec.publicKey.export({ type: "spki", format: "pem" })}${JSON.stringify(ec.publicKey.export({ format: "jwk" }))}`;
  expect(maskPrivateKeys(text)).toBe(text);
});

test("reads what OpenSSL writes", async (context) => {
  const file = made(context, "openssl", [
    "openssl req -x509 -newkey ML-DSA-65 -nodes -keyout root.key -out root.pem -utf8 -subj /O=Köln/CN=root -set_serial 255 -not_before 20260101000000Z -not_after 20600101000000Z",
    "openssl req -new -newkey rsa:2048 -nodes -keyout leaf.key -out leaf.csr -subj /CN=leaf",
    "openssl req -x509 -key leaf.key -sha1 -sigopt rsa_padding_mode:pss -out pss.pem -subj /CN=pss",
    "openssl genpkey -algorithm ML-KEM-768 -out kem.key -outpubkey kem.pub",
    "openssl x509 -new -force_pubkey kem.pub -CA pss.pem -CAkey leaf.key -subj /CN=kem -out kem.pem",
    "openssl genpkey -algorithm SLH-DSA-SHA2-128s -outform DER -out slh.der",
    "openssl genpkey -genparam -algorithm DH -pkeyopt group:ffdhe3072 -out dh.pem",
    "openssl crl2pkcs7 -nocrl -certfile root.pem -certfile pss.pem -outform DER -out chain.p7b",
    "openssl pkcs12 -export -inkey leaf.key -in pss.pem -passout pass: -out open.p12",
    `openssl pkcs12 -export -inkey leaf.key -in pss.pem -passout pass:${randomBytes(8).toString("hex")} -out locked.p12`,
  ]);
  const expected = {
    "root.key": ["ML-DSA-65: PKCS#8 private key"],
    "leaf.csr": ["RSA-2048: Certificate request for CN=leaf"],
    "kem.key": ["ML-KEM-768: PKCS#8 private key"],
    "slh.der": ["SLH-DSA-SHA2-128s: PKCS#8 private key"],
    "dh.pem": ["DH-3072: DH parameters"],
    "chain.p7b": ["ML-DSA-65: Certificate O=Köln, CN=root", "RSA-2048: Certificate CN=pss"],
    "open.p12": ["RSA-2048: Certificate CN=pss", "RSA-2048: PKCS#12 private key"],
    "locked.p12": [expect.stringContaining("PKCS#12 private key, encrypted")],
  };
  for (const [name, lines] of Object.entries(expected)) expect(await summary(file(name), name), name).toEqual(lines);

  const described = (name: string) => describeCertificate(file(name).toString());
  expect(described("root.pem").certificate).toEqual({
    subject: "O=Köln, CN=root",
    issuer: "O=Köln, CN=root",
    serialNumber: "ff",
    notBefore: "2026-01-01T00:00:00.000Z",
    notAfter: "2060-01-01T00:00:00.000Z",
    isAuthority: true,
  });
  const statuses = ["root.pem", "pss.pem", "kem.pem"].map((name) => judge({ ...described(name), kind: "certificate" }));
  expect(statuses.map(({ status }) => status)).toEqual(["quantum-safe", "broken", "quantum-vulnerable"]);
  expect(() => describeCertificate(PEM)).toThrow("holds no certificate");

  await survivesCorruption(["root.pem", "chain.p7b", "open.p12", "leaf.csr"].map(file));
});

test("reads what OpenSSH writes", async (context) => {
  const file = made(context, "openssh", [
    'ssh-keygen -q -t rsa -b 2048 -N "" -f ca',
    `ssh-keygen -q -t ecdsa -b 521 -a 1 -N ${randomBytes(8).toString("hex")} -f user`,
    ...["a", "ab", "abc"].flatMap((name) => [
      `ssh-keygen -q -t ed25519 -N "" -f ${name}`,
      `ssh-keygen -q -s ca -I ${name} ${name}.pub`,
    ]),
    "ssh-keygen -q -s ca -I deploy -V 20260101Z:20270101Z user.pub",
  ]);
  // The length of the name decides how the authority's key falls into base64.
  for (const name of ["a", "ab", "abc"])
    expect(await summary(file(`${name}-cert.pub`))).toEqual([`Ed25519: Certificate ${name}`]);
  expect(await summary(file("user"))).toEqual(["ECDSA P-521: OpenSSH private key, encrypted"]);
  const list = `# ${file("ca.pub")}no-pty,from="10.0.0.1" ${file("ca.pub")}|1|abc= ${file("user.pub")}${file("user-cert.pub")}`;
  expect((await read(list)).found).toMatchObject([
    { line: 2, endLine: 2, algorithm: "rsa", keySize: 2048 },
    { line: 3, algorithm: "ecdsa", curve: "P-521" },
    {
      line: 4,
      components: ["rsa", "sha512"],
      certificate: { subject: "deploy", notAfter: "2027-01-01T00:00:00.000Z" },
    },
  ]);
  await survivesCorruption(["ca", "user-cert.pub"].map(file));
});

test("reads the RSA blobs of Windows, as in a strong-name key", async () => {
  const blob = (header: string, magic: string) =>
    Buffer.concat([
      Buffer.from(header, "hex"),
      Buffer.from(magic),
      Buffer.from("0004000001000100", "hex"),
      randomBytes(576),
    ]);
  const [secret, shared] = [blob("0702000000240000", "RSA2"), blob("0602000000240000", "RSA1")];
  expect(await summary(secret, "app.snk")).toEqual(["RSA-1024: CryptoAPI private key"]);
  expect(await summary(Buffer.concat([Buffer.from("002400000480000094000000", "hex"), shared]))).toEqual([
    "RSA-1024: CryptoAPI public key",
  ]);
  expect(await summary(`key = "${base64(secret)}"`)).toEqual(["RSA-1024: CryptoAPI private key"]);
  expect(maskPrivateKeys(base64(secret))).not.toMatch(/\w/);
  expect(await summary(blob("0702000000240000", "RSA9"))).toEqual([]);
});

test("reads PVK files, and the algorithm of one with a password", async (context) => {
  const convert = "openssl rsa -in k -outform PVK -out";
  const file = made(context, "openssl", ["openssl genrsa -out k 1024", `${convert} k.pvk -pvk-none`]);
  const plain = file("k.pvk");
  expect(await summary(plain)).toEqual(["RSA-1024: PVK private key"]);
  const header = Buffer.from(plain.subarray(0, 24));
  header.writeUInt32LE(1, 12);
  header.writeUInt32LE(16, 16);
  const locked = Buffer.concat([header, randomBytes(16), plain.subarray(24, 32), randomBytes(plain.length - 32)]);
  expect(await summary(locked)).toEqual(["RSA: PVK private key, encrypted"]);
  expect(await summary(plain.subarray(0, 60))).toEqual(["file: The PVK file is damaged: it ends too early."]);
  await survivesCorruption([plain]);
});

test("reads DNSSEC keys, and masks the private ones", async () => {
  const modulus = Buffer.from(JWK.n!, "base64url");
  const record = base64(Buffer.concat([Buffer.from([3, 1, 0, 1]), modulus]));
  const secret = base64(Buffer.from(JWK.d!, "base64url"));
  const file = `Private-key-format: v1.3\nAlgorithm: 8 (RSASHA256)\nModulus: ${base64(modulus)}\nPrivateExponent: ${secret}\n`;
  const keys = async (text: string) =>
    (await read(text)).found.map(({ algorithm, keySize, curve, match }) => [algorithm, keySize ?? curve, match]);
  for (const key of [record, record.replace(/.{56}/g, "$& "), `(\n${record.replace(/.{40}/g, "  $&\n")} ) ; KSK`])
    expect(await keys(`a.test. IN DNSKEY 257 3 5 ${key}\nwww IN A 192.0.2.1`)).toEqual([
      ["rsa", 1024, "DNSSEC public key"],
    ]);
  expect(await keys(`@ DNSKEY 256 3 13 ${base64(randomBytes(64))}`)).toEqual([["ecdsa", "P-256", "DNSSEC public key"]]);
  for (const text of [file, file.replaceAll("\n", "\r\n"), JSON.stringify(file)]) {
    expect(await keys(text)).toEqual([["rsa", 1024, "DNSSEC private key"]]);
    expect(maskPrivateKeys(text)).not.toContain(secret.slice(20, 40));
  }
  const split = JSON.stringify(file).replace(secret.slice(0, 50), '$&" +\n  "');
  expect(maskPrivateKeys(split)).not.toContain(secret.slice(60, 80));
  expect(await keys(`; a.test. DNSKEY 257 3 8 ${record}\n@ DNSKEY 257 3 8 KEY_HERE`)).toEqual([]);
  expect(await keys('write("Private-key-format: v1.3\\nAlgorithm: 13 (ECDSAP256SHA256)\\nPrivateKey: %s")')).toEqual(
    [],
  );
});

test("reads a Java keystore without its password", async (context) => {
  const password = randomBytes(8).toString("hex");
  const file = made(context, "java", [
    `keytool -genkeypair -storetype JKS -keystore app.jks -storepass ${password} -keypass ${password} -keyalg EC -groupname secp256r1 -dname CN=app`,
  ]);
  const expected = ["EC P-256: JKS private key, encrypted", "EC P-256: Certificate CN=app"];
  expect(await summary(file("app.jks"))).toEqual(expected);
  expect(await summary(`keystore: ${base64(file("app.jks"))}`)).toEqual(expected);
  await survivesCorruption([file("app.jks")]);
});

test("reads an OpenPGP key and its subkey, armoured or not", async () => {
  const packet = (tag: number, hex: string) => Buffer.from([0xc0 | tag, hex.length / 2, ...Buffer.from(hex, "hex")]);
  const ring = Buffer.concat([
    packet(6, `0400000000010400${Buffer.from(JWK.n!, "base64url").toString("hex")}0011010001`),
    // A photograph's blank area is whole lines of slashes.
    packet(17, "ff".repeat(150)),
    packet(14, `0400000000120a2b060104019755010501010740${"11".repeat(32)}03010807`),
  ]);
  const armoured = `-----BEGIN PGP PUBLIC KEY BLOCK-----\nVersion: 2\n\n${base64(ring).replace(/.{64}/g, "$&\n")}\n=AAAA\n-----END PGP PUBLIC KEY BLOCK-----`;
  const expected = ["RSA-1024: OpenPGP public key", "X25519: OpenPGP public key"];
  for (const form of [ring, armoured, JSON.stringify(armoured)]) expect(await summary(form, "a.gpg")).toEqual(expected);
  expect((await read(ring, "a.gpg")).found.map(({ note }) => note)).toEqual([undefined, "OpenPGP key 1, subkey 1"]);
  await survivesCorruption([ring]);
});

test("bare Ed25519 public keys are found, and signatures are not", async () => {
  const point = Buffer.from(ed.publicKey.export({ format: "jwk" }).x!, "base64url");
  const minisign = (bytes: Buffer) =>
    `untrusted comment: minisign public key 0123456789ABCDEF\n${base64(Buffer.concat([Buffer.from("Ed"), Buffer.alloc(8), bytes]))}\n`;
  for (const form of [minisign(point), JSON.stringify({ pubkey: base64(minisign(point)) })])
    expect(await summary(form)).toEqual(["Ed25519: minisign public key"]);
  expect(await summary(`mail._domainkey TXT "v=DKIM1; k=ed25519; p=${base64(point)}"`)).toEqual([
    "Ed25519: DKIM public key",
  ]);
  expect(await summary(minisign(randomBytes(64)))).toEqual([]);
});

test("a text value that claims to have parts is damage", async () => {
  const body = base64(Buffer.concat([Buffer.from([0x2c, 0x60]), Buffer.alloc(0x60, "some text")]));
  const { failures } = await read([LINES[0], body, LINES.at(-1)].join("\n"), "sample.key");
  expect(failures).toHaveLength(1);
});

test("no corruption of a key makes the reader throw", () =>
  survivesCorruption([DER, ...Object.values(STYLES).map((text) => Buffer.from(text))]));

function survivesCorruption(samples: Buffer[]) {
  const edits = fc.array(fc.tuple(fc.nat(), fc.nat(255)), { maxLength: 6 });
  return fc.assert(
    fc.asyncProperty(fc.constantFrom(...samples), edits, fc.option(fc.nat()), async (sample, changes, cut) => {
      const bytes = Buffer.from(sample.subarray(0, cut === null ? undefined : 1 + (cut % sample.length)));
      for (const [at, value] of changes) bytes[at % bytes.length] = value;
      const { found } = await read(bytes, "sample.key");
      expect(found.every(({ line, endLine }) => line >= 1 && endLine >= line)).toBe(true);
      expect(maskPrivateKeys(bytes.toString("latin1"))).toHaveLength(bytes.length);
    }),
    { seed: 5280, numRuns: 200 },
  );
}
