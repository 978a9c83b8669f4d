import { expect, test } from "vitest";
import { DEFAULT_TARGETS, type Targets } from "~/contracts/refactor";
import { signatureRecipe } from "~/refactor/recipes/signature";
import { compositeSource } from "~/refactor/recipes/signature/target";
import { scan } from "~/scanner/scan";
import { type Files, tempFolder } from "~tests/support/folders";
import { migrate, planFiles, withWorkspace } from "~tests/support/refactor";
import { readFixture } from "./toolchains";

const PURE: Partial<Targets> = { signature: { to: "ml-dsa-65", hybrid: false } };
const select = signatureRecipe.handles;

/** A fixture that migrates, with one thing changed. */
function edited(fixture: string, file: string, old: string, text: string): Files {
  const files = readFixture(fixture);
  expect(files[file]).toContain(old);
  return { ...files, [file]: files[file]!.replace(old, text) };
}

const PYTHON = `from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec, utils
`;
const python = (line: string, head = "") => ({
  "app.py": `${PYTHON}${head}
key = ec.generate_private_key(ec.SECP256R1())
signature = key.sign(b"data", ec.ECDSA(hashes.SHA256()))
key.public_key().verify(signature, b"data", ec.ECDSA(hashes.SHA256()))
${line}
`,
});
const verifierOf = (source: string) => `${PYTHON}
def check(signature, data):
    serialization.load_pem_public_key(${source}).verify(signature, data, ec.ECDSA(hashes.SHA256()))
`;
const stored = `open("ours.pem", "wb").write(key.private_bytes(serialization.Encoding.PEM, serialization.PrivateFormat.PKCS8, serialization.NoEncryption()))`;

const pemReader = (conversion: string): Files => ({
  "app/Stamp.java": `package app;
import java.security.*;
import org.bouncycastle.openssl.jcajce.JcaPEMKeyConverter;
class Stamp {
  byte[] sign(Object read) throws Exception {
    JcaPEMKeyConverter converter = new JcaPEMKeyConverter().setProvider("BC");
    Signature signer = Signature.getInstance("SHA256withRSA");
    signer.initSign(${conversion});
    return signer.sign();
  }
}`,
});

test("Bouncy Castle's PEM converter gives way to one that uses the new key's factory", async () => {
  const { read } = await migrate(pemReader("converter.getPrivateKey((PrivateKeyInfo) read)"), {
    targets: PURE,
    select,
  });
  expect(read("app/Stamp.java")).toContain("PemSigningKeys converter = new PemSigningKeys()");
  expect(read("app/PemSigningKeys.java")).toMatch(/^package app;[^]*KeyFactory.getInstance\("ML-DSA-65"\)/);
});

test("the start of a signature may be printed, but not kept", async () => {
  await migrate(python('print("Signature: " + signature.hex()[:64] + "...")'), { targets: PURE, select });
  const { changes } = await planFiles(python("start = signature.hex()[:64]\nprint(start)\nsave(start)"), {
    targets: PURE,
    select,
  });
  expect(changes).toEqual([]);
});

test("a key size that is only shown becomes the new public key's", async () => {
  const { read } = await migrate(python('print(f"{key.key_size} bits")'), { targets: PURE, select });
  expect(read("app.py")).toContain('print(f"{15616} bits")');
});

test.for<[string, () => Files, RegExp, boolean?]>([
  ["key agreement", () => python("key.exchange(ec.ECDH(), peer)"), /also serves key agreement \(app\.py:7\)/],
  [
    "a packet that is read in one small piece",
    () =>
      python(
        'packet = link.recv(1024)\nmark, body = packet.rsplit(b"<body>")\nkey.public_key().verify(mark, body, ec.ECDSA(hashes.SHA256()))',
      ),
    /held to a length of 1024/,
  ],
  [
    "a public key in a packet that is read in one small piece",
    () =>
      python(
        `${stored}\npacket = link.recv(2048)\nserialization.load_pem_public_key(packet.removeprefix(b"KEY")).verify(signature, b"", ec.ECDSA(hashes.SHA256()))`,
      ),
    /held to a length of 2048/,
  ],
  [
    "a token whose maker limits it",
    () => python('token = "v1." + signature.hex()\nassert not len(token) > 900'),
    /held to a length of 900/,
  ],
  [
    "a signature that is sought at a file's end",
    () => python('file.seek(-64, 2)\nkey.public_key().verify(file.read(), b"", ec.ECDSA(hashes.SHA256()))'),
    /old, fixed size \(app\.py:7\)/,
  ],
  [
    "raw signatures behind a short separator",
    () => python('body, mark = packet.split(b"||")\nkey.public_key().verify(mark, body, ec.ECDSA(hashes.SHA256()))'),
    /split off at b"\|\|"/,
  ],
  ["a signature that a key is derived from", () => python("secret = kdf.derive(signature)"), /used as a key/],
  ["a length in a byte array", () => python("header[1] = len(signature)"), /stored in one byte/],
  [
    "PEM lines that a template puts back",
    () => ({
      "main.js": `const crypto = require("node:crypto");
const wrap = (body) => \`-----BEGIN RSA PUBLIC KEY-----\\n\${body}\\n-----END RSA PUBLIC KEY-----\`;
const { privateKey } = crypto.generateKeyPairSync("rsa", { modulusLength: 2048 });
crypto.verify("sha256", data, wrap(given), crypto.sign("sha256", data, privateKey));
`,
    }),
    /old algorithm's label/,
  ],
  [
    "a token of limited length",
    () =>
      python(
        'def check(token):\n    if len(token) > 512: return\n    body, mark = token.split(".")\n    key.public_key().verify(bytes.fromhex(mark), body, ec.ECDSA(hashes.SHA256()))',
      ),
    /held to a length of 512/,
  ],
  [
    "a signature's integer that has another use",
    () => edited("go/integers", "run.go", "\treturn out\n", "\tfmt.Println(s.Sign())\n\treturn out\n"),
    /used through `(Sign|FillBytes)`/,
  ],
  ["a hybrid for EVP_PKEY_sign", () => readFixture("c/hashes"), /which a hybrid key cannot be/, true],
  ["JOSE", () => python("jwt.encode({}, key, 'ES256')", "import jwt"), /JOSE library/],
  ["unseen code", () => python("vault.keep(key)", "import vault"), /vault\.keep, whose code is not in this repository/],
  ["unseen code, in a collection", () => python("vault.keep({'signer': key})", "import vault"), /vault\.keep, whose/],
  [
    "SSH",
    () => python("key.public_key().public_bytes(serialization.Encoding.OpenSSH, serialization.PublicFormat.OpenSSH)"),
    /SSH's format/,
  ],
  ["r and s", () => python("r, s = utils.decode_dss_signature(signature)"), /taken apart as numbers/],
  ["a one-byte length", () => python("frame = bytes([len(signature)]) + signature"), /one byte/],
  [
    "a fixed layout",
    () => python("key.public_key().verify(blob[:64], blob[64:], ec.ECDSA(hashes.SHA256()))"),
    /fixed size/,
  ],
  ["a layout under a hybrid that varies", () => readFixture("python/layout"), /hybrid-rsa-ml-dsa/, true],
  [
    "a second reader of the layout",
    () => edited("python/layout", "main.py", "def trails", "def body(blob):\n    return blob[256:]\n\n\ndef trails"),
    /fixed size \(main.py:25\)/,
  ],
  [
    "a signature that is made again to check it",
    () => python("same = key.sign(b'', ec.ECDSA(hashes.SHA256())).hex() == given"),
    /compared or looked up/,
  ],
  [
    "a pattern of the old length",
    () => python("re.fullmatch('[0-9a-f]{128}', signature.hex())", "import re"),
    /pattern of the old length/,
  ],
  [
    "a record of the old size",
    () => python("RECORD = struct.Struct('!H72s')\nRECORD.pack(1, signature)", "import struct"),
    /buffer of the old, fixed size/,
  ],
  ["a method that is passed on", () => python("pool.submit(key.sign, b'data')"), /passed on uncalled/],
  [
    "a key whose trail is lost on its way to the signer",
    () => ({
      "main.js": `const crypto = require("crypto");
bus.emit("ready", crypto.generateKeyPairSync("ec", { namedCurve: "P-256" }));
bus.on("ready", (pair) => {
  const signature = crypto.createSign("sha256").update("a").sign(pair.privateKey);
  crypto.createVerify("sha256").update("a").verify(pair.publicKey, signature);
});`,
    }),
    /bus\.emit, whose code/,
  ],
  [
    "a buffer that is allocated at the old size",
    () =>
      edited(
        "java/checked-exceptions",
        "app/Main.java",
        "signer.sign();",
        "signer.sign();\n java.nio.ByteBuffer.allocate(512).putInt(1).put(signature);",
      ),
    /buffer of the old, fixed size/,
  ],
  [
    "a type that no value leads to",
    () =>
      edited(
        "java/checked-exceptions",
        "app/Main.java",
        'open("other");',
        'open("other"); Registry.<ECPublicKey>reset();',
      ),
    /what this type stands for/,
  ],
  [
    "a stored key that also encrypts",
    () => ({
      "main.js": `const crypto = require("crypto");
const load = () => JSON.parse(require("fs").readFileSync("keys.json", "utf8"));
const signature = crypto.createSign("sha256").update("a").sign({ key: load().privateKey, padding: 1 });
crypto.createVerify("sha256").update("a").verify(load().publicKey, signature);
crypto.privateDecrypt(load().privateKey, crypto.publicEncrypt(load().publicKey, Buffer.from("a")).subarray(0, 256));`,
    }),
    /also serves encryption/,
  ],
  ["a DER header", () => python("PREFIX = '302a300506032b6570032100'"), /DER header/],
  ["a size that is computed with", () => python("bits = key.key_size\nprint(bits * 2)"), /size in bits/],
  [
    "integers that are padded to the old size",
    () => edited("go/pair", "run.go", "\treturn &Mark{", "\tr.FillBytes(make([]byte, 32))\n\treturn &Mark{"),
    /used through `FillBytes`/,
  ],
  [
    "integers on one side and bytes on the other",
    () =>
      edited("go/pair", "run.go", "ecdsa.Verify(key, sum[:], mark.R, mark.S)", "ecdsa.VerifyASN1(key, sum[:], nil)"),
    /as bytes elsewhere/,
  ],
  [
    "a JSON Web Key that is taken apart",
    () =>
      edited(
        "javascript/web-crypto",
        "main.js",
        "  return subtle.importKey(",
        "  console.log(jwk.x);\n  return subtle.importKey(",
      ),
    /whose fields the code reads/,
  ],
  [
    "a seeded generator",
    () => edited("java/both-jobs", "app/Main.java", "initialize(2048)", "initialize(2048, new SecureRandom(SEED))"),
    /derived from a seed/,
  ],
  ["a PEM key pair", () => pemReader("converter.getKeyPair((PEMKeyPair) read).getPrivate()"), /PEM key pair/],
  [
    "PyNaCl's signed messages",
    () => edited("python/nacl", "main.py", "signed.signature", "bytes(signed)"),
    /joined to their messages/,
  ],
  [
    "an algorithm's name that a hybrid does not give",
    () =>
      edited(
        "java/files",
        "app/Main.java",
        "signer.initSign(key);",
        'signer.initSign(key); assert "RSA".equals(key.getAlgorithm());',
      ),
    /old one's name/,
    true,
  ],
  [
    "a buffer of unknown size",
    () => edited("c/legacy", "main.c", "malloc(EVP_PKEY_size(key))", "malloc(*length)"),
    /size cannot be read/,
  ],
  [
    "a hybrid under a password with settings of its own",
    () => python(stored.replace("NoEncryption()", "PrivateFormat.PKCS12.encryption_builder().build(secret)")),
    /settings of its own/,
    true,
  ],
  [
    "Web Crypto that a browser may run",
    () => edited("javascript/web-crypto", "main.js", 'require("node:crypto").webcrypto', "crypto"),
    /browsers have no ML-DSA/,
  ],
  [
    "a hybrid that is given as encoded text",
    () =>
      edited(
        "typescript/files",
        "notary.ts",
        "createPublicKey(given)",
        'createPublicKey({ key: given, encoding: "hex" })',
      ),
    /Buffer\.from first/,
    true,
  ],
  [
    "a key's size that is taken for a hybrid signature's",
    () =>
      edited(
        "cpp/smart-pointers",
        "main.cpp",
        "signature.data(), signature.size()",
        "signature.data(), EVP_PKEY_size(key_.get())",
      ),
    /varies in size/,
    true,
  ],
  [
    "an array of the old size under an alias",
    () => edited("cpp/smart-pointers", "main.cpp", "std::vector<unsigned char>", "std::array<unsigned char, 64>"),
    /array of the old size/,
  ],
  [
    "a verifier that may be someone else's",
    () => ({ ...python(stored), "hooks/partner.py": verifierOf("fetch()") }),
    /does not settle it/,
  ],
  [
    "a PEM text that also encrypts with its private half",
    () => edited("javascript/files", "signing.js", "  signer.end();", "  crypto.privateEncrypt(privateKey, text);"),
    /also serves encryption|`crypto.privateEncrypt`/,
  ],
  [
    "a signer that unseen code feeds",
    () => edited("javascript/files", "signing.js", "signer.update(text)", "text.feed(signer)"),
    /passed to text\.feed/,
  ],
  [
    "a key in the source",
    () =>
      edited(
        "typescript/files",
        "main.ts",
        'fs.readFileSync(`${folder}/public.pem`, "utf8")',
        `"-----BEGIN PUBLIC KEY-----${"A".repeat(80)}"`,
      ),
    /written in the source/,
  ],
  [
    "a cipher",
    () =>
      edited(
        "java/files",
        "app/Main.java",
        "signer.initSign(key);",
        "signer.initSign(key); javax.crypto.Cipher cipher = cipher(); cipher.init(2, key);",
      ),
    /also serves encryption/,
  ],
  [
    "a key store",
    () =>
      edited(
        "java/files",
        "app/Main.java",
        "signer.initSign(key);",
        'signer.initSign(key); signer.initSign((PrivateKey) KeyStore.getInstance("PKCS12").getKey("a", null));',
      ),
    /comes from X\.509/,
  ],
  [
    "a modulus",
    () =>
      edited(
        "csharp/files",
        "Program.cs",
        "fresh.ExportSubjectPublicKeyInfoPem()",
        "fresh.ExportParameters(false).Modulus",
      ),
    /`Modulus`/,
  ],
  [
    "a certificate",
    () =>
      edited(
        "go/files",
        "keys/keys.go",
        "\tprivate :=",
        "\tx509.CreateCertificate(nil, nil, nil, nil, key)\n\tprivate :=",
      ),
    /X\.509 code/,
  ],
  [
    "TLS",
    () => edited("c/files", "main.c", "    fclose(private_file);", "    SSL_CTX_use_PrivateKey(tls, key);"),
    /passed to TLS/,
  ],
  [
    "a struct that is too small",
    () =>
      edited(
        "c/files",
        "main.c",
        "        FILE *file =",
        "        memcpy(header->signature, signature, length);\n        FILE *file =",
      ),
    /may be too small/,
  ],
  [
    "a package that takes the PEM text",
    () =>
      edited(
        "javascript/files",
        "main.js",
        "for (const folder",
        "const app = require('some-sdk');\napp.logIn({ key: newKeys().privateKey });\nfor (const folder",
      ),
    /some-sdk\.logIn, whose code/,
  ],
  [
    "a hex buffer",
    () =>
      edited(
        "c/files",
        "main.c",
        "        FILE *file =",
        '        sprintf(text, "%02x", signature[0]);\n        FILE *file =',
      ),
    /may be too small/,
  ],
  [
    "room for the old size",
    () =>
      edited(
        "java/files",
        "app/Main.java",
        "        var verifier",
        "        int total = 256 + text.length();\n        var verifier",
      ),
    /fixed size/,
  ],
  [
    "a SHA-1 hash that is made in steps",
    () => edited("go/in-memory", "run.go", "sha256.New()", "crypto.SHA1.New()"),
    /broken hash/,
  ],
  [
    "an embedded key",
    () => edited("go/in-memory", "run.go", "\tprivate *ecdsa.PrivateKey\n", "\t*ecdsa.PrivateKey\n"),
    /cannot be followed/,
  ],
  [
    "a derived trait",
    () => edited("rust", "src/main.rs", "struct Notary", "#[derive(Serialize)]\nstruct Notary"),
    /derives Serialize/,
  ],
])("every finding of the key is refused for %s", async ([, files, reason, isHybrid]) => {
  const targets = { ...DEFAULT_TARGETS, ...(isHybrid ? {} : PURE) };
  const results = await withWorkspace(tempFolder(files()), (workspace) =>
    Promise.all(
      workspace.findings
        .filter((finding) => select(finding) && !/jwt|SSL_/.test(finding.match))
        .map((finding) => signatureRecipe.rewrite(workspace, finding, targets)),
    ),
  );
  expect(results.length).toBeGreaterThan(0);
  for (const result of results) expect(result.kind === "refusal" ? result.reason : "A patch").toMatch(reason);
});

test("one selection changes every file of its key, and leaves other keys alone", async () => {
  const other = python("other = ec.generate_private_key(ec.SECP384R1())\nother.exchange(ec.ECDH(), peer)")["app.py"];
  const files = { ...readFixture("python/files"), "session.py": other };
  const { changes } = await migrate(files, { targets: PURE, select: ({ file }) => file === "release/signer.py" });
  expect(changes.map(({ path }) => path)).toEqual(["release/keys.py", "release/signer.py", "release/verifier.py"]);

  const { read } = await migrate({ "session.py": other }, { targets: PURE, select: ({ line }) => line === 5 });
  expect(read("session.py")).toContain('key.sign(b"data")');
  expect(read("session.py")).toContain("other = ec.generate_private_key(ec.SECP384R1())");
});

test("a verifier is not paired with a signer that uses another hash", async () => {
  const files = {
    "Updates.java": `import java.security.*;
class Updates {
  boolean isSigned(PublicKey key, byte[] data, byte[] signature) throws Exception {
    Signature verifier = Signature.getInstance("SHA512withRSA");
    verifier.initVerify(key);
    verifier.update(data);
    return verifier.verify(signature);
  }
}`,
    "Skins.java": `import java.security.*;
class Skins {
  byte[] stamp(byte[] data) throws Exception {
    KeyPair pair = KeyPairGenerator.getInstance("RSA").generateKeyPair();
    Signature signer = Signature.getInstance("SHA256withRSA");
    signer.initSign(pair.getPrivate());
    signer.update(data);
    return signer.sign();
  }
}`,
    "Release.kt": `import java.security.*
fun stamp(key: PrivateKey): ByteArray {
  val signer = Signature.getInstance("SHA512withRSA")
  signer.initSign(key)
  return signer.sign()
}
`,
  };
  const result = await withWorkspace(tempFolder(files), async (workspace) =>
    signatureRecipe.rewrite(workspace, workspace.findingsIn("Updates.java")[0]!, { ...DEFAULT_TARGETS, ...PURE }),
  );
  expect(result).toMatchObject({ kind: "refusal", reason: expect.stringContaining("Release.kt:3") });
});

test("a signer in one language and its verifier in another change together", async () => {
  const files = {
    "sign.js": `const { sign } = require("node:crypto");\nconst fs = require("node:fs");\nexports.stamp = (data) => sign("sha256", data, fs.readFileSync("release.key"));\n`,
    "check.py": verifierOf('open("release.pub", "rb").read()'),
  };
  const { read } = await migrate(files, { targets: PURE, select: ({ file }) => file === "sign.js" });
  expect(read("sign.js")).toContain('sign(null, data, requireMlDsa65(fs.readFileSync("release.key")))');
  expect(read("check.py")).toContain(".verify(signature, data)\n");
});

test("checks for the old algorithm's name and PEM label ask for the new ones", async () => {
  const checks = `const kind = crypto.createPublicKey(privateKey).asymmetricKeyType;
  if (kind !== "rsa" || !privateKey.includes("BEGIN RSA PRIVATE KEY")) throw new Error("Unfit");`;
  const script = await migrate(
    edited("javascript/files", "signing.js", "signer.end();", `signer.end();\n  ${checks}`),
    { targets: PURE, select },
  );
  expect(script.read("signing.js")).toContain('kind !== "ml-dsa-65" || !privateKey.includes("BEGIN PRIVATE KEY")');
  const files = edited(
    "java/files",
    "app/Main.java",
    "signer.initSign(key);",
    'signer.initSign(key); assert "RSA".equals(key.getAlgorithm());',
  );
  expect((await migrate(files, { targets: PURE, select })).read("app/Main.java")).toContain('"ML-DSA".equals(');
});

test("a message's length beside a signature buffer stays as it is", async () => {
  const files = edited("c/files", "signing.c", "strlen(text)", "64");
  expect((await migrate(files, { targets: PURE, select })).read("signing.c")).toContain(
    "(const unsigned char *)text, 64)",
  );
});

test("an optional import stays optional, and Windows line endings stay", async () => {
  const text = `try:\n    from cryptography.hazmat.primitives.asymmetric import ed25519\nexcept ImportError:\n    pass\n\ndef make():\n    return ed25519.Ed25519PrivateKey.generate().sign(b"")\n`;
  const { read } = await migrate({ "app.py": text.replaceAll("\n", "\r\n") }, { targets: PURE, select });
  expect(read("app.py")).toMatch(/^try:\r\n {4}from cryptography\S+ import mldsa\r\nexcept/);
});

const TINK = `import tink\nfrom tink import signature\n\nhandle = tink.new_keyset_handle(signature.signature_key_templates.ECDSA_P256)\n`;

test.for<[Targets["library"], () => Files, string, string[]]>([
  [
    "cyberseq-pqc",
    () => readFixture("rust"),
    "src/main.rs",
    [
      "use ml_dsa::{Generate, Keypair, MlDsa65, Signature, SignatureEncoding, Signer, SigningKey, Verifier, VerifyingKey};\n\nstruct",
      "key: SigningKey<MlDsa65>,",
      "Self {\n        Self { key: SigningKey::<MlDsa65>::generate() }",
      "Signature::<MlDsa65>::try_from(&bytes[..])",
      "key.verify(message, &signature)",
    ],
  ],
  [
    "wolfssl-oqs",
    () => readFixture("wolfssl"),
    "main.c",
    [
      "byte signature[3309];",
      "wc_MlDsaKey_SetParams(&key, WC_ML_DSA_65)",
      "wc_MlDsaKey_MakeKey(&key, &random)",
      'wc_MlDsaKey_SignCtxWithSeed(&key, NULL, 0, signature, &length, (const byte *)"release", 7, ',
      "wc_MlDsaKey_VerifyCtx(key, signature, length, NULL, 0, message, size, &valid)",
    ],
  ],
  [
    "aws-crypto",
    () => readFixture("java/files"),
    "app/Main.java",
    ['Signature.getInstance("ML-DSA", AmazonCorrettoCryptoProvider.INSTANCE)'],
  ],
  ["google-tink", () => ({ "keys.py": TINK }), "keys.py", ["signature_key_templates.ML_DSA_65)"]],
])("%s, which is not run, gets that library's calls", async ([library, files, file, expected]) => {
  const { read } = await migrate(files(), { targets: { library }, select });
  for (const text of expected) expect(read(file)).toContain(text);
});

test("the scanner knows the hybrid helper by its code, not by its name", async () => {
  const helper = compositeSource("python", { name: "MLDSA87-ECDSA-P384-SHA512" });
  const root = tempFolder({
    "renamed.py": `# Reformatted.\n${helper.replaceAll('"', "'").replaceAll("'''", '"""').replaceAll("\n", "\r\n")}`,
    "extended.py": `${helper}\nlegacy = rsa.generate_private_key(65537, 2048)\n`,
    "composite_signature.py": helper.replace(/^.*_post_quantum\.verify.*\n/m, ""),
  });
  const { findings } = await scan({ root });
  const statuses = (file: string) => findings.filter((finding) => finding.file === file).map(({ status }) => status);
  expect(findings.filter(({ file }) => file === "renamed.py")).toMatchObject([
    { algorithm: "ml-dsa", parameterSet: "87", components: ["ecdsa"], status: "quantum-safe" },
  ]);
  expect(statuses("extended.py")).toEqual(["quantum-safe", "quantum-vulnerable"]);
  expect(statuses("composite_signature.py")).toContain("quantum-vulnerable");
});

test("in a large repository only a key whose own trail is too wide is refused, and minified files are not read", async () => {
  const withFiles = (passed: string, width = 400): Files => {
    const padding = `check = 1\n${`"${"x".repeat(width)}"\n`.repeat(650_000 / width)}`;
    return {
      ...python(`def check(value):\n    return value\ncheck(${passed})`),
      ...Object.fromEntries([1, 2, 3, 4, 5].map((index) => [`part${index}.py`, padding])),
    };
  };
  const { results } = await planFiles(withFiles("key"), { select });
  expect(results[0]?.reason).toMatch(/reached its limit here \(app\.py:\d\)/);
  for (const files of [withFiles("1"), withFiles("key", 6997)]) {
    const { changes } = await planFiles(files, { select, targets: PURE });
    expect(changes.map(({ path }) => path)).toEqual(["app.py"]);
  }
});

test("a parameter that is given its own parsed key is text before that, and a key after", async () => {
  const check = `def check(text, mark):
    text = serialization.load_der_public_key(base64.b64decode(text))
    text.verify(mark, b"data", ec.ECDSA(hashes.SHA256()))
check(base64.b64encode(key.public_key().public_bytes(serialization.Encoding.DER, serialization.PublicFormat.SubjectPublicKeyInfo)), signature)`;
  const { read } = await migrate(python(check, "import base64"), { targets: PURE, select });
  expect(read("app.py")).toContain('text.verify(mark, b"data")');
});
