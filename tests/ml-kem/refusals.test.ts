import { expect, test } from "vitest";
import { mlKemRecipe } from "~/refactor/recipes/ml-kem";
import { verify } from "~/refactor/verify";
import { tempFolder } from "~tests/support/folders";
import { planFiles, withWorkspace } from "~tests/support/refactor";

const python = (body: string) => ({
  "app.py": `from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec, padding, rsa, x25519
PAD = padding.OAEP(padding.MGF1(hashes.SHA256()), hashes.SHA256(), None)
${body}\n`,
});
const pythonRsa = (body: string) =>
  python(
    `key = rsa.generate_private_key(65537, 2048)\ndef lock(text):\n    return key.public_key().encrypt(text, PAD)\n${body}`,
  );
const pythonSender = `own = x25519.X25519PrivateKey.generate()
def offer():
    once = x25519.X25519PrivateKey.generate()
    return once.exchange(own.public_key()), once.public_key().public_bytes_raw()`;
const node = (body: string) => ({
  "app.js": `const crypto = require("crypto");
const fs = require("fs");
const lock = (text) => crypto.publicEncrypt(fs.readFileSync("public.pem"), text);
${body}\n`,
});
const webCrypto = (body: string) => ({
  "app.mjs": `import { subtle } from "node:crypto";
const OAEP = { name: "RSA-OAEP", hash: "SHA-256", modulusLength: 2048 };
const pair = await subtle.generateKey(OAEP, true, ["encrypt", "decrypt"]);
export const unlock = (blob) => subtle.decrypt(OAEP, pair.privateKey, blob);
${body}\n`,
});
const java = (body: string) => ({
  "App.java": `import java.security.*;\nimport javax.crypto.Cipher;\nclass App {\n${body}\n}\n`,
});
const go = (body: string) => ({
  "go.mod": "module example.com/app\n",
  "app.go": `package app\nimport ("crypto/rand"; "crypto/rsa")
func Lock(key *rsa.PrivateKey, text []byte) ([]byte, error) { return rsa.EncryptPKCS1v15(rand.Reader, &key.PublicKey, text) }
${body}\n`,
});
const c = (body: string) => ({
  "app.c": `#include <openssl/evp.h>\nvoid run(unsigned char *text, size_t size) {
  EVP_PKEY *key = EVP_RSA_gen(2048);
  EVP_PKEY_CTX *context = EVP_PKEY_CTX_new(key, NULL);
  unsigned char sealed[256];
  size_t length = sizeof sealed;
  EVP_PKEY_encrypt_init(context);
  EVP_PKEY_encrypt(context, sealed, &length, text, size);
  ${body}\n}\n`,
});

test.for<[string, Record<string, string>, RegExp]>([
  [
    "two ciphertexts that are cut apart in the middle",
    pythonRsa("def unlock(blob):\n    half = len(blob) // 2\n    return key.decrypt(blob[:half], PAD)"),
    /cut apart as equal in length/,
  ],
  [
    "a slice at the old size",
    pythonRsa("def unlock(blob):\n    return key.decrypt(blob[:256], PAD)"),
    /old, fixed size/,
  ],
  [
    "a size computed from the key's bits",
    pythonRsa(
      "BITS = 2048\ndef unlock(blob):\n    size = BITS // 8\n    head = blob[:size]\n    return key.decrypt(head, PAD)",
    ),
    /old, fixed size/,
  ],
  [
    "a check of the length",
    pythonRsa("def unlock(blob):\n    assert len(blob) == 256\n    return key.decrypt(blob, PAD)"),
    /checked against the old size/,
  ],
  [
    "a key that also signs, in a layout that holds both at the old size",
    pythonRsa(
      "def unlock(blob):\n    key.public_key().verify(blob[256:512], b'', padding.PKCS1v15(), hashes.SHA256())\n    return key.decrypt(blob[:256], PAD)",
    ),
    /also serves signatures/,
  ],
  [
    "a shared function that also serves two lasting keys",
    python(`own = x25519.X25519PrivateKey.generate()
def agree(private, public):
    return private.exchange(public)
def offer():
    once = x25519.X25519PrivateKey.generate()
    return agree(once, own.public_key()), once.public_key()
def accept(sender, friend):
    return agree(own, sender) + agree(own, friend)`),
    /more than one exchange/,
  ],
  [
    "static-static ECDH",
    python("own = ec.generate_private_key(ec.SECP256R1())\ndef agree(peer):\n    return own.exchange(ec.ECDH(), peer)"),
    /Static-static/,
  ],
  [
    "a sender's point behind an offset that is not known",
    python(
      `${pythonSender}\ndef accept(blob, at):\n    return own.exchange(x25519.X25519PublicKey.from_public_bytes(blob[at : at + 32]))`,
    ),
    /old, fixed size/,
  ],
  [
    "a second exchange with a lasting key",
    python(`${pythonSender}\ndef accept(sender, friend):\n    return own.exchange(sender) + own.exchange(friend)`),
    /more than one exchange/,
  ],
  [
    "a key file that also signs",
    node(`const unlock = (blob) => crypto.privateDecrypt(fs.readFileSync("private.pem"), blob);
      const stamp = (text) => crypto.sign("sha256", text, fs.readFileSync("private.pem"));`),
    /also serves signatures/,
  ],
  [
    "decryption in blocks",
    node(
      `const unlock = (blob, at) => crypto.privateDecrypt(fs.readFileSync("private.pem"), blob.subarray(at, at + 256));`,
    ),
    /old, fixed size/,
  ],
  [
    "encryption with the private key",
    java(`byte[] run(KeyPair pair, byte[] text) throws Exception {
      Cipher cipher = Cipher.getInstance("RSA");
      cipher.init(Cipher.ENCRYPT_MODE, pair.getPrivate());
      byte[] sealed = cipher.doFinal(text);
      cipher.init(Cipher.DECRYPT_MODE, pair.getPublic());
      return cipher.doFinal(sealed); }`),
    /encrypts with its private half/,
  ],
  [
    "a slice at the key's size",
    go(
      "func Unlock(key *rsa.PrivateKey, blob []byte) ([]byte, error) { return rsa.DecryptPKCS1v15(nil, key, blob[:key.Size()]) }",
    ),
    /size taken for the ciphertext/,
  ],
  [
    "a buffer's size as the length",
    c("EVP_PKEY_decrypt(context, text, &size, sealed, sizeof sealed);"),
    /old, fixed size/,
  ],
  [
    "a copy into another buffer",
    c(
      "char encoded[400];\nEVP_EncodeBlock(encoded, sealed, length);\nEVP_PKEY_decrypt(context, text, &size, sealed, length);",
    ),
    /may be too small/,
  ],
  [
    "sizes listed in a tuple",
    pythonRsa(
      "def unlock(file):\n    head, rest = [file.read(size) for size in (256, -1)]\n    return key.decrypt(head, PAD)",
    ),
    /old, fixed size/,
  ],
  [
    "a key file that signs tokens",
    node(`const unlock = (blob) => crypto.privateDecrypt(fs.readFileSync("private.pem"), blob);
      const token = require("jsonwebtoken").sign({}, fs.readFileSync("private.pem"), { algorithm: "RS256" });`),
    /may also be used in app.js:5/,
  ],
  [
    "a label that only unseen callers give",
    pythonRsa(
      "def unlock(blob, label=None):\n    return key.decrypt(blob, padding.OAEP(padding.MGF1(hashes.SHA256()), hashes.SHA256(), label))",
    ),
    /OAEP label/,
  ],
  [
    "a page that encrypts to the server's key",
    {
      ...node(`const unlock = (blob) => crypto.privateDecrypt(fs.readFileSync("private.pem"), blob);`),
      "web/send.js": `export async function send(der, text) {
        const key = await crypto.subtle.importKey("spki", der, { name: "RSA-OAEP", hash: "SHA-1" }, false, ["encrypt"]);
        return crypto.subtle.encrypt({ name: "RSA-OAEP" }, key, text); }`,
    },
    /a browser may run/,
  ],
  [
    "Web Crypto's ciphertext at the old size",
    webCrypto(`const sealed = new Uint8Array(await subtle.encrypt(OAEP, pair.publicKey, text));
      if (sealed.length !== 256) throw new Error("Wrong size");`),
    /checked against the old size/,
  ],
  [
    "a view of the old size",
    webCrypto("export const head = (all) => unlock(new Uint8Array(all, 0, 256));"),
    /old, fixed size/,
  ],
  ["a JSON Web Key", webCrypto(`send(await subtle.exportKey("jwk", pair.publicKey));`), /JSON Web Key/],
  [
    "a wrapping that is not awaited",
    webCrypto(`const wrap = (inner) => subtle.wrapKey("raw", inner, pair.publicKey, OAEP).catch(report);`),
    /not awaited/,
  ],
  [
    "raw ciphertexts behind a short separator",
    pythonRsa('def unlock(blob):\n    head, rest = blob.split(b"||")\n    return key.decrypt(head, PAD)'),
    /split off at b"\|\|"/,
  ],
  [
    "ciphertexts that a pattern cuts apart",
    node(`const unlock = (text) => text.match(/.{344}/g).map((part) =>
      crypto.privateDecrypt(fs.readFileSync("private.pem"), Buffer.from(part, "base64")));`),
    /cut out by a pattern/,
  ],
  [
    "OpenSSL's RSA type in a loop over a file",
    {
      "app.c": `#include <openssl/pem.h>\nvoid lock(RSA *key, FILE *from, FILE *to) {
  unsigned char text[200], sealed[256];
  for (int size; (size = fread(text, 1, 200, from)) > 0;)
    fwrite(sealed, 1, RSA_public_encrypt(size, text, sealed, key, RSA_PKCS1_OAEP_PADDING), to);
  RSA_private_decrypt(RSA_size(key), sealed, text, key, RSA_PKCS1_OAEP_PADDING);\n}\n`,
    },
    /blocks of RSA's size/,
  ],
  [
    "a letter that is sealed to several recipients",
    {
      "app.c": `#include <openssl/evp.h>\nvoid lock(EVP_CIPHER_CTX *cipher, unsigned char **wrapped, int *sizes, unsigned char *iv) {
  EVP_PKEY *keys[2] = {EVP_RSA_gen(2048), EVP_RSA_gen(2048)};
  EVP_SealInit(cipher, EVP_aes_256_cbc(), wrapped, sizes, iv, keys, 2);\n}\n`,
    },
    /several recipients/,
  ],
])("refuses %s", async ([, files, reason]) => {
  const { changes, results } = await planFiles(files, { select: mlKemRecipe.handles });
  expect(results.map((result) => result.reason).join("\n")).toMatch(reason);
  expect(changes).toEqual([]);
});

test("gives a client and a server in different folders a helper each", async () => {
  const load = (half: string, password = "") =>
    `key = serialization.load_pem_${half}_key(open("${half}.pem", "rb").read()${password})`;
  const { changes } = await planFiles({
    "client/send.py": python(`${load("public")}\nprint(key.encrypt(b"hello", PAD).hex())`)["app.py"],
    "server/receive.py": python(`${load("private", ", None")}\nprint(key.decrypt(bytes.fromhex(input()), PAD))`)[
      "app.py"
    ],
  });
  expect(changes.map(({ path }) => path)).toEqual([
    "client/pq_hpke.py",
    "client/send.py",
    "server/pq_hpke.py",
    "server/receive.py",
  ]);
});

test("names a parameter set that works where the platform lacks one", async () => {
  const files = pythonRsa("def unlock(blob):\n    return key.decrypt(blob, PAD)");
  const { changes, results } = await planFiles(files, { targets: { kex: { to: "ml-kem-512", hybrid: false } } });
  expect(results.at(-1)?.reason).toMatch(/ml-kem-512 is not supported for python. cyberseq-pqc with ml-kem-768 is/);
  expect(changes).toEqual([]);
});

test("a password stays where only unseen callers give one", async () => {
  const files = python(`def read(data, blob, password=None):
    return serialization.load_pem_private_key(data, password=password).decrypt(blob, PAD)
def write(data, text):
    return serialization.load_pem_public_key(data).encrypt(text, PAD)`);
  const { changes } = await planFiles(files);
  expect(changes[0]?.after).toMatch(/load_private_key\(.*data, password\)/);
});

test("a hash that only OAEP took, in a file that stays, does not fail the patch's check", async () => {
  const files = {
    ...go(
      "func Unlock(key *rsa.PrivateKey, blob []byte) ([]byte, error) { return rsa.DecryptOAEP(digest(), nil, key, blob, nil) }",
    ),
    "digest.go": 'package app\nimport ("crypto/sha1"; "hash")\nfunc digest() hash.Hash { return sha1.New() }\n',
  };
  const { changes } = await planFiles(files, { select: mlKemRecipe.handles });
  const { passed, added } = await withWorkspace(tempFolder(files), (workspace) => verify(workspace, changes));
  expect(added.map(({ algorithm }) => algorithm)).toContain("sha1");
  expect(passed).toBe(true);

  const before = files["digest.go"];
  const worse = { path: "digest.go", before, after: `${before}func other() hash.Hash { return sha1.New() }\n` };
  const edited = await withWorkspace(tempFolder(files), (workspace) => verify(workspace, [...changes, worse]));
  expect(edited.passed).toBe(false);
});

test("the notes name a build that asks for an older Java", async () => {
  const { results } = await planFiles({
    ...java(`byte[] run(KeyPair pair, byte[] text) throws Exception {
      Cipher cipher = Cipher.getInstance("RSA");
      cipher.init(1, pair.getPublic());
      return cipher.doFinal(text); }`),
    "pom.xml": "<project>\n<properties><maven.compiler.source>1.8</maven.compiler.source></properties></project>",
  });
  expect(results[0]?.notes.join(" ")).toContain("an older Java in pom.xml:2. Raise that to 25");
});

test("a message may not fill a buffer of the old key's size", async () => {
  const { changes, results } = await planFiles({
    "app.c": `#include <openssl/pem.h>\nvoid run(RSA *key) {
  unsigned char sealed[256];
  unsigned char text[256];
  int size = RSA_public_encrypt(2, (unsigned char *)"hi", sealed, key, RSA_PKCS1_PADDING);
  int length = RSA_private_decrypt(size, sealed, text, key, RSA_PKCS1_PADDING);
  text[length] = 0;\n}\n`,
  });
  expect(changes[0]?.after ?? results[0]?.reason).toContain("pq_hpke_private_decrypt(size, sealed, text, 245, key)");
});
