import fs from "node:fs";
import { expect, test } from "vitest";
import { envelopeRecipe } from "~/refactor/recipes/envelope";
import { readFixture } from "~tests/signatures/toolchains";
import { migrate, planFiles } from "~tests/support/refactor";

const options = { select: envelopeRecipe.handles, keepsFindings: true };

const script = (key: string, rest = "") => ({
  "store.js": `const crypto = require("crypto");
const key = ${key};
const iv = Buffer.from("0123456789abcdef");
function encrypt(text) {
  const cipher = crypto.createCipheriv("aes-128-cbc", key, iv);
  return cipher.update(text, "utf8", "base64") + cipher.final("base64");
}
function decrypt(text) {
  const decipher = crypto.createDecipheriv("aes-128-cbc", key, iv);
  return decipher.update(text, "base64", "utf8") + decipher.final("utf8");
}
${rest}`,
});

test("the sample project's generated key grows to 256 bits", async () => {
  const source = fs.readFileSync(
    "examples/parcel-service/billing/src/main/java/parcel/billing/BankDetails.java",
    "utf8",
  );
  const { read, results } = await migrate({ "BankDetails.java": source }, options);
  expect(results.filter(({ patched }) => !patched).map(({ reason }) => reason)).toEqual([]);
  expect(read("BankDetails.java")).toContain("generator.init(256)");
  expect(results[0]!.notes.join(" ")).not.toContain("adds no strength");
});

test("AES-256-CBC moves to GCM as well, with no warning about its key's strength", async () => {
  const source = script("crypto.randomBytes(32)", "save(key);")["store.js"].replaceAll("aes-128", "aes-256");
  const { results } = await migrate({ "store.js": source }, options);
  expect(results.map(({ patched }) => patched)).toEqual([true, true]);
  expect(results[0]!.notes.join(" ")).not.toContain("adds no strength");
});

test("a key that other code reads keeps its length, and the notes say what that means", async () => {
  const shared = await migrate(script("crypto.randomBytes(16)", "save(key);"), options);
  expect(shared.read("store.js")).toContain("randomBytes(16)");
  expect(shared.results[0]!.notes.join(" ")).toMatch(/128 bits.*adds no strength/);
  const own = await migrate(script("crypto.randomBytes(16)"), options);
  expect(own.read("store.js")).toContain("randomBytes(32)");
});

test("a hard-coded key and IV are called out", async () => {
  const { results } = await planFiles(script('Buffer.from("sixteen byte key")'), options);
  const { notes, outcome, reason } = results.find(({ patched }) => patched)!;
  expect(notes.join(" ")).toMatch(/key is hard-coded at store.js:2.*IV is hard-coded at store.js:3/);
  expect(outcome).toBe("needs-confirmation");
  expect(reason).toContain("lookup by ciphertext");
});

test("RC4 is rewritten only where the functions' names give the direction", async () => {
  const source = (reader: string) => ({
    "tokens.py": `from Crypto.Cipher import ARC4

def encrypt(key, text):
    return ARC4.new(key).encrypt(text)

def decrypt(key, data):
    return ARC4.new(key).${reader}(data)
`,
  });
  const { read, verification } = await migrate(source("decrypt"), options);
  expect(read("tokens.py")).toContain("Envelope(key, old=ARC4.new(key)).decrypt(data)");
  expect(verification.remaining.map(({ algorithm, status }) => [algorithm, status])).toEqual([["rc4", "broken"]]);
  const { changes, results } = await planFiles(source("encrypt"), options);
  expect(changes).toEqual([]);
  expect(results[0]!.reason).toContain("whether it encrypts or decrypts");
});

test("a Java stream mode whose stream is handed out open is refused", async () => {
  const method = (
    mode: string,
    stream: string,
  ) => `  static Object ${mode.toLowerCase()}(java.io.${stream} inner, java.security.Key key, IvParameterSpec iv) throws Exception {
    Cipher cipher = Cipher.getInstance("AES/CFB8/NoPadding");
    cipher.init(Cipher.${mode}_MODE, key, iv);
    return new Cipher${stream}(inner, cipher);
  }`;
  const source = `import javax.crypto.*;\nimport javax.crypto.spec.*;\nclass Wire {\n${method("ENCRYPT", "OutputStream")}\n${method("DECRYPT", "InputStream")}\n}\n`;
  const { changes, results } = await planFiles({ "Wire.java": source }, options);
  expect(changes).toEqual([]);
  expect(results[0]!.reason).toContain("not closed here");
});

test.each([
  ["python", "data[:16], data[16:]", "data[:16], data[16:48]", /fixed length/],
  [
    "python",
    " + encryptor.finalize()\n\n    def decrypt(self, data):\n        iv",
    "\n\n    def decrypt(self, data):\n        iv",
    /one whole message/,
  ],
  ["pycryptodome", "return cipher.iv + body", "return cipher.iv + body[:16]", /cut or packed/],
  ["javascript", "  let encrypted", "  cipher.setAutoPadding(false);\n  let encrypted", /no standard padding/],
  [
    "javascript",
    "  return decipher.update(data.slice(32)",
    "  input.pipe(decipher);\n  return decipher.update(data.slice(32)",
    /needs the real cipher/,
  ],
  ["java", "cipher.init(Cipher.DECRYPT_MODE, new", "cipher.init(direction, new", /whether it encrypts or decrypts/],
  ["go", "len(data) < 2*aes.BlockSize", "len(data) > 400", /length of its input checked/],
  ["java", '"AES/CBC/PKCS5Padding"', 'Boolean.getBoolean("rsa") ? "RSA" : "AES/CBC/PKCS5Padding"', /one of several/],
  ["java", "AES/CBC/PKCS5Padding", "AES/CBC/NoPadding", /no standard padding/],
  ["go", "aes.BlockSize+len(message))", "aes.BlockSize+len(message)+32)", /not made for this message alone/],
  ["go", "plain[len(plain)-1]", "plain[len(data)-1]", /same length/],
  [
    "csharp",
    "aes.IV = data[..16];",
    "aes.IV = data[..16];\n        aes.Padding = PaddingMode.Zeros;",
    /no standard padding/,
  ],
  ["c", "unsigned char *out = malloc(16 + length + 16);", "unsigned char *out = reserve();", /size cannot be followed/],
  [
    "c",
    "unsigned char sealed[16];",
    "unsigned char sealed[16], copy[16];\n    memcpy(copy, sealed, sizeof copy);",
    /may not have room/,
  ],
  [
    "c",
    "unsigned char sealed[16];",
    "unsigned char sealed[16];\n    fwrite(sealed, 1, 16, stdout);",
    /at a fixed length/,
  ],
  [
    "python",
    "target.write(unpadder.update(decryptor.update(chunk)))",
    "target.write(strip(decryptor.update(chunk)))",
    /in different ways/,
  ],
  [
    "c",
    "        fwrite(result, 1, ready, out);",
    "        total += ready;\n        fwrite(result, 1, ready, out);",
    /one whole message/,
  ],
  [
    "c",
    "        fwrite(result, 1, ready, out);",
    "        fwrite(result, 1, ready, out);\n        left -= count;",
    /fixed length/,
  ],
  ["python", "source.read(7)", "connection.recv(7)", /serve a connection/],
  ["pycryptodome", "cipher.decrypt(data[16:])", "cipher.decrypt(data)[16:]", /drops the first block/],
  [
    "pycryptodome",
    "cipher.encrypt(pad(message, AES.block_size))",
    "cipher.encrypt(message)\n        head = struct.pack('>I', len(message))",
    /input's length/,
  ],
  ["javascript", "data.slice(32)", "data.slice(32, 32 + 2 * 16)", /fixed length/],
  ["javascript", "function encryptCard", "register(crypto.createDecipheriv);\n\nfunction encryptCard", /passed around/],
  [
    "javascript",
    "  const decipher = crypto.createDecipheriv(ALGORITHM",
    "  assert(/^[0-9a-f]{64}$/.test(data));\n  const decipher = crypto.createDecipheriv(ALGORITHM",
    /pattern of the old length/,
  ],
  ["pycryptodome", "cipher.decrypt(data[16:])", "cipher.decrypt(data[at : at + AES.block_size])", /fixed length/],
  ["java", "iv.length + body.length", "iv.length + 16", /not sized by it/],
  ["csharp", "data.AsSpan(16), ", "data[16..32], ", /fixed length/],
])("%s is left whole when %j becomes %j", async (language, before, after, reason) => {
  const files = Object.entries(readFixture(`../../envelope/fixtures/${language}`));
  expect(files.some(([, text]) => text.includes(before))).toBe(true);
  const edited = Object.fromEntries(files.map(([name, text]) => [name, text.replace(before, after)]));
  const { changes, results } = await planFiles(edited, {
    select: ({ algorithm, mode }) => algorithm === "aes" && mode !== "ctr",
  });
  expect(changes).toEqual([]);
  expect(results.map((result) => result.reason).join("\n")).toMatch(reason);
});

test.for<[string, string, RegExp]>([
  ["if err == io.EOF {\n\t\t\treturn nil", "if count == 0 {\n\t\t\treturn nil", /ignores failure/],
  ["\t\t\ttarget.Write(piece[:count])", "\t\t\ttarget.Write(piece[:count])\n\t\t\ttotal += count", /one whole message/],
  [
    "\t\tstream.XORKeyStream(plain",
    "\t\tdigest.Write(piece[:count])\n\t\tstream.XORKeyStream(plain",
    /one whole message/,
  ],
])("a Go loop is left whole when %j becomes %j", async ([before, after, reason]) => {
  const files = readFixture("../../envelope/fixtures/go");
  const edited = { ...files, "run.go": files["run.go"]!.replace(before, after) };
  const { changes, results } = await planFiles(edited, { select: ({ mode }) => mode === "ctr" });
  expect(changes).toEqual([]);
  expect(results[0]?.reason).toMatch(reason);
});

test.for<[string, RegExp]>([
  ['open(os.path.join("notes", hide(name).hex())).read()', /compared or looked up.*\(vault\.py:8\)/],
  ['cache.get(f"user:{hide(name).hex()}")', /compared or looked up/],
  ["hmac.new(hide(name), name, 'sha256')", /used as a key/],
  ["bytes([len(hide(name))])", /length stored in one byte/],
])("a cipher is left whole where its output goes to %s", async ([use, reason]) => {
  const source = `import hmac, os
from Crypto.Cipher import AES
from Crypto.Util.Padding import pad, unpad
KEY = os.urandom(32)
def hide(text): return AES.new(KEY, AES.MODE_ECB).encrypt(pad(text, 16))
def show(data): return unpad(AES.new(KEY, AES.MODE_ECB).decrypt(data), 16)
def use(name):
    return ${use}
`;
  const { changes, results } = await planFiles({ "vault.py": source });
  expect(changes).toEqual([]);
  expect(results[0]?.reason).toMatch(reason);
});
