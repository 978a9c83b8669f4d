import { expect, test } from "vitest";
import { envelopeRecipe } from "~/refactor/recipes/envelope";
import type { Files } from "~tests/support/folders";
import { planFiles } from "~tests/support/refactor";

const script = (iv: string, header = 'import crypto from "crypto";') => `${header}
const KEY = Buffer.from(process.env.VAULT_KEY, "hex");
export function encryptText(text) {
  const iv = ${iv};
  const cipher = crypto.createCipheriv("aes-256-cbc", KEY, iv);
  return Buffer.concat([iv, cipher.update(text), cipher.final()]).toString("base64");
}
export function decryptText(text) {
  const data = Buffer.from(text, "base64");
  const decipher = crypto.createDecipheriv("aes-256-cbc", KEY, data.subarray(0, 16));
  return Buffer.concat([decipher.update(data.subarray(16)), decipher.final()]).toString();
}
`;
const [FRESH, FIXED] = ["crypto.randomBytes(16)", "Buffer.alloc(16)"].map((iv) => ({ "own/vault.js": script(iv) }));
const caller = (code: string) => ({
  "app.js": `import { encryptText, decryptText } from "@shop/vault";\nexport const show = (row) => decryptText(row.note);\n${code}\n`,
});
const STORES = caller("export function keep(row, text) { row.apiToken = encryptText(text); }");

const GO = {
  "go.mod": "module example.com/shop\n",
  "own/vault.go": `package own
import ("crypto/aes"; "crypto/cipher")
func Encrypt(key, text []byte) ([]byte, error) {
	block, err := aes.NewCipher(key)
	if err != nil {
		return nil, err
	}
	out := make([]byte, len(text))
	cipher.NewCFBEncrypter(block, key[:16]).XORKeyStream(out, text)
	return out, nil
}
func Decrypt(key, data []byte) string {
	block, _ := aes.NewCipher(key)
	if len(data) == 0 {
		return ""
	}
	cipher.NewCFBDecrypter(block, key[:16]).XORKeyStream(data, data)
	return string(data)
}
func Show(key, data []byte) string { return Decrypt(key, data) }
`,
};
const CSHARP = {
  "own/Vault.cs": `using System.Security.Cryptography;
class Vault {
  public byte[] Encrypt(byte[] key, byte[] text) { using var aes = Aes.Create(); aes.Key = key; return aes.EncryptEcb(text, PaddingMode.PKCS7); }
  public byte[] Decrypt(byte[] key, byte[] data) { using var aes = Aes.Create(); aes.Key = key; return aes.DecryptEcb(data, PaddingMode.PKCS7); }
  public byte[] Show(byte[] key, byte[] data) => Decrypt(key, data);
}`,
};
const pythonReader = (rest: string) => `from Crypto.Cipher import AES
from Crypto.Util.Padding import unpad
def read(key, data):
    return unpad(AES.new(key, AES.MODE_CBC, data[:16]).decrypt(data[16:${rest}]), 16)
`;
const frontEnd = `import CryptoJS from "crypto-js";
export function decryptReply(text, key, iv) { return CryptoJS.AES.decrypt(text, key, { iv, mode: CryptoJS.mode.CBC }); }
`;

const planOwn = (files: Files) =>
  planFiles(files, { select: (finding) => envelopeRecipe.handles(finding) && finding.file.startsWith("own/") });

test.for<[string, Files, RegExp]>([
  [
    "a caller behind a path alias compares the output",
    { ...FIXED, ...caller("export const matches = (row, text) => row.note === encryptText(text);") },
    /compared or looked up.*app\.js:3/,
  ],
  [
    "a login encrypts the password for a framework",
    { ...FIXED, ...caller("export function login(password) { return accounts.one(encryptText(password)); }") },
    /password that is being checked/,
  ],
  [
    "nothing calls the reader",
    {
      ...FRESH,
      "app.js": 'import { encryptText } from "./own/vault.js";\nexport const token = () => encryptText("id");',
    },
    /nothing outside tests calls the code that decrypts/,
  ],
  [
    "the column is narrow",
    { ...FRESH, ...STORES, "schema.sql": "CREATE TABLE shops (\n  api_token varchar(100)\n);" },
    /`apiToken`, which schema\.sql:2 declares 100 wide/,
  ],
  [
    "a Go result beside an error is compared",
    {
      ...GO,
      "own/check.go":
        'package own\nimport "bytes"\nfunc Same(key, text, kept []byte) bool {\n\tsealed, _ := Encrypt(key, text)\n\treturn bytes.Equal(sealed, kept)\n}\n',
    },
    /compared or looked up/,
  ],
  [
    "a C# switch passes the output to a comparison",
    {
      ...CSHARP,
      "Login.cs":
        "class Login { bool Same(Vault vault, int form, byte[] text, byte[] kept) { var given = form switch { 1 => vault.Encrypt(text, text), _ => text }; return given.SequenceEqual(kept); } }",
    },
    /compared or looked up/,
  ],
  [
    "shared settings choose an old .NET",
    {
      ...CSHARP,
      "own/Own.csproj": "<Project />",
      "Directory.Build.props":
        "<Project><PropertyGroup><TargetFramework>net6.0</TargetFramework></PropertyGroup></Project>",
    },
    /built with Directory\.Build\.props/,
  ],
  [
    "a reader in another language cannot change",
    { ...FRESH, "tool.py": pythonReader("48") },
    /tool\.py:4.*fixed length/,
  ],
  [
    "a loop reads large messages of one size",
    {
      ...FRESH,
      "tool.py": `${pythonReader("")}def restore(key, file):\n    while piece := file.read(65568):\n        yield read(key, piece)\n`,
    },
    /fixed length.*tool\.py:6/,
  ],
  [
    "a C# stream writes into an array",
    {
      "own/Vault.cs": `using System.Security.Cryptography;
class Vault { byte[] Encrypt(byte[] key, byte[] text) {
  using var aes = Aes.Create();
  var room = new byte[text.Length / 16 * 16 + 16];
  using (var stream = new CryptoStream(new MemoryStream(room), aes.CreateEncryptor(key, key), CryptoStreamMode.Write)) stream.Write(text);
  return room;
}
byte[] Decrypt(byte[] key, byte[] data) { using var aes = Aes.Create(); aes.Key = key; return aes.DecryptCbc(data, key); } }`,
    },
    /array of a fixed size/,
  ],
  [
    "a set forgets by the output",
    { ...FIXED, ...caller("export function forget(names, text) { names.delete(encryptText(text)); }") },
    /compared or looked up/,
  ],
  [
    "a route takes the output by its length",
    {
      "own/vault.js": `${script("crypto.randomBytes(16)")}export const open = (url) => decryptText(/^.s.(.{44})$/.exec(url)[1]);\n`,
    },
    /cut out by a pattern/,
  ],
  [
    "a front end decrypts",
    { ...FRESH, "web/reply.js": frontEnd, "web/Page.vue": "<template>{{ decryptReply(text) }}</template>" },
    /web\/reply\.js:2/,
  ],
])("a cipher is left whole where %s", async ([, files, reason]) => {
  const { changes, results } = await planOwn(files);
  expect(changes).toEqual([]);
  expect(results.map((result) => result.reason).join("\n")).toMatch(reason);
});

const OWN = ["own/aes-envelope.js", "own/vault.js"];

test.for<[string, Files, string[]]>([
  [
    "a column that a later migration widened",
    {
      ...FRESH,
      ...STORES,
      "1.sql": "CREATE TABLE shops (api_token varchar(100));",
      "2.sql": "ALTER TABLE shops ALTER COLUMN api_token TYPE text;",
    },
    OWN,
  ],
  [
    "another party's protocol",
    { ...FRESH, "replies.js": script("Buffer.alloc(16)").replaceAll("KEY, ", 'keyOf("wechat"), ') },
    OWN,
  ],
  [
    "a writer with a key of its own",
    {
      ...FRESH,
      "pager.js": script("crypto.randomBytes(16)").replace("VAULT_KEY", "pager").split("export function decrypt")[0]!,
    },
    OWN,
  ],
  [
    "CryptoJS under a passphrase",
    { ...FRESH, "codes.js": 'const CryptoJS = require("crypto-js");\nshow(CryptoJS.AES.decrypt(text, "phrase"));' },
    OWN,
  ],
  ["a front end's reader that nothing calls", { ...FRESH, "web/reply.js": frontEnd }, OWN],
  [
    "a reader in another language",
    { ...FRESH, "tool.py": pythonReader("") },
    [...OWN, "pycryptodome_aes_envelope.py", "tool.py"],
  ],
  [
    "a C# cipher that only makes a key",
    {
      ...CSHARP,
      "Keys.cs":
        "using System.Security.Cryptography;\nclass Keys { byte[] Make() { using var aes = Aes.Create(); aes.Mode = CipherMode.ECB; return aes.Key; } }",
    },
    ["AesEnvelope.cs", "AesEnvelopeEcb.cs", "own/Vault.cs"],
  ],
])("a cipher is rewritten beside %s", async ([, files, changed]) => {
  const { changes, results } = await planOwn(files);
  expect(
    changes.map(({ path }) => path),
    results[0]?.reason,
  ).toEqual(changed);
});

test("a column that loses room is named in the notes", async () => {
  const { results } = await planOwn({
    ...FRESH,
    ...STORES,
    "schema.sql": "CREATE TABLE shops (api_token varchar(255));",
  });
  expect(results[0]?.notes.join(" ")).toContain("`apiToken`, which schema.sql:1 declares 255 wide");
});

test("the helper names `crypto` as its neighbour does, since a bundler may know only one of the names", async () => {
  for (const name of ["crypto", "node:crypto"]) {
    const { changes } = await planOwn({
      "own/vault.js": script("crypto.randomBytes(16)", `import crypto from "${name}";`),
    });
    expect(changes[0]?.after).toContain(`import * as crypto from "${name}";`);
  }
});

test("a Go reader with no error result fails as it already does", async () => {
  const { changes } = await planOwn(GO);
  expect(changes[0]?.after).toMatch(/aesenvelope\.Open\(.*\{\n\s*return ""/);
});

test("a writer whose path names a protocol stays, and its reader learns the envelope", async () => {
  const { changes } = await planOwn({ ...FRESH, "wechat/replies.js": script("crypto.randomBytes(16)") });
  const after = changes.find(({ path }) => path === "wechat/replies.js")?.after;
  expect(after).toContain("createOpener");
  expect(after).not.toContain("createSealer");
});

test("a writer of requests stays while the program's own cipher changes", async () => {
  const client = `${script("crypto.randomBytes(16)")}export async function ask(text) {
  const question = encryptText(text);
  return decryptText(await exchange("https://api.tariffs.io/rate", question));
}\n`;
  const { changes } = await planOwn({ ...FRESH, "rates.js": client });
  expect(changes.filter(({ after }) => after.includes("aesEnvelope.createSealer")).map(({ path }) => path)).toEqual([
    "own/vault.js",
  ]);
});
