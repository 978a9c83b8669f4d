import { expect, test } from "vitest";
import type { Files } from "~tests/support/folders";
import { migrate, planFiles } from "~tests/support/refactor";
import { BUILDS } from "./toolchains";

const targets = { signature: { to: "ml-dsa-65", hybrid: false } } as const;

const python = (body: string) => ({
  "app.py": `import re
from cryptography.hazmat.primitives import serialization as forms
from cryptography.hazmat.primitives.asymmetric import ed25519
key = ed25519.Ed25519PrivateKey.generate()
def stamp(text):
    return key.sign(text)
${body}\n`,
});
const PEM = "key.public_key().public_bytes(forms.Encoding.PEM, forms.PublicFormat.SubjectPublicKeyInfo).decode()";

test.for<[string, Files, RegExp]>([
  [
    "a header's size is a sum",
    python("HEADER = 4 + 64\ndef check(blob):\n    key.public_key().verify(blob[4:HEADER], blob[HEADER:])"),
    /old, fixed size/,
  ],
  [
    "another function takes the old size off a length",
    python(
      "def check(blob):\n    key.public_key().verify(blob[-64:], blob[:-64])\ndef body_size(file):\n    return len(file.read()) - 64",
    ),
    /old, fixed size \(app\.py:10\)/,
  ],
  [
    "a whole token must fit a pattern",
    python(`def check(token):
    assert re.match(r"^\\w+\\.[0-9a-f]{128}$", token)
    body, mark = token.split(".")
    key.public_key().verify(bytes.fromhex(mark), body.encode())`),
    /pattern of the old length/,
  ],
  [
    "a pattern cuts the signature out",
    python(`def check(token):
    found = re.search(r"sig=([0-9a-f]{128})", token)
    key.public_key().verify(bytes.fromhex(found.group(1)), b"")`),
    /cut out by a pattern/,
  ],
  [
    "a hand-made token names the algorithm",
    python('HEAD = {"alg": "EdDSA"}\ndef check(body, mark):\n    key.public_key().verify(mark, body)'),
    /JSON Web Token/,
  ],
  [
    "a view has the old size",
    {
      "app.js": `const crypto = require("crypto");
const pair = crypto.generateKeyPairSync("ed25519");
const stamp = (text) => crypto.sign(null, text, pair.privateKey);
const check = (text, all) => crypto.verify(null, text, pair.publicKey, Buffer.from(all, 0, 64));`,
    },
    /old, fixed size/,
  ],
  ["one PEM line stands for the key", python(`address = ${PEM}.split("\\n")[1]`), /fixed number of its PEM lines/],
  ["a byte array takes the length", python('out = bytearray()\nout.append(len(stamp(b"")))'), /stored in one byte/],
  [
    "a Java stream takes the length",
    {
      "App.java": `import java.security.*;
class App { void stamp(KeyPair pair, java.io.OutputStream out) throws Exception {
  Signature signer = Signature.getInstance("SHA256withECDSA");
  signer.initSign(pair.getPrivate());
  byte[] mark = signer.sign();
  out.write(mark.length);
} boolean check(KeyPair pair, byte[] mark) throws Exception {
  Signature verifier = Signature.getInstance("SHA256withECDSA");
  verifier.initVerify(pair.getPublic());
  return verifier.verify(mark);
} }`,
    },
    /stored in one byte/,
  ],
  [
    "a signature's column is narrow",
    {
      ...python('def keep(row):\n    row.seal = stamp(b"").hex()'),
      "1.sql": "CREATE TABLE deeds (seal varchar(200));",
    },
    /`seal`, which 1\.sql:1 declares 200 wide/,
  ],
])("a key is left whole where %s", async ([, files, reason]) => {
  const { changes, results } = await planFiles(files, { targets });
  expect(changes).toEqual([]);
  expect(results.map((result) => result.reason).join("\n")).toMatch(reason);
});

test.for<[string, Files]>([
  ["all PEM lines between the first and the last", python(`address = "".join(${PEM}.splitlines()[1:-1])`)],
  [
    "a token whose pattern counts only an id",
    python(`def check(token):
    assert re.match(r"^[0-9a-f]{32}\\.\\w+$", token)
    body, mark = token.split(".")
    key.public_key().verify(bytes.fromhex(mark), body.encode())`),
  ],
  [
    "a column of any width",
    { ...python('def keep(row):\n    row.seal = stamp(b"").hex()'), "1.sql": "CREATE TABLE deeds (seal text);" },
  ],
])("a key is rewritten beside %s", async ([, files]) => {
  const { changes, results } = await planFiles(files, { targets });
  expect(
    changes.map(({ path }) => path),
    results[0]?.reason,
  ).toEqual(["app.py"]);
});

// Each program prints whether its own message verifies, and whether a changed one does.
const PROGRAMS: [language: string, form: string, files: Files, note?: string][] = [
  [
    "javascript",
    "pieces that a callback gives",
    {
      "main.js": `const crypto = require("crypto");
const { publicKey, privateKey } = crypto.generateKeyPairSync("ec", { namedCurve: "P-256" });
const mark = crypto.createSign("sha256").update("ab").sign(privateKey);
function check(parts) {
  const verifier = crypto.createVerify("sha256");
  parts.forEach((part) => verifier.update(part));
  return verifier.verify(publicKey, mark);
}
console.log(check(["a", "b"]), check(["a", "c"]));
`,
    },
  ],
  [
    "go",
    "an old module with x/crypto, a list of keys and new()",
    {
      "go.mod": "module example.com/app\n\ngo 1.12\n",
      "app.go": `package app

import (
	"fmt"

	"golang.org/x/crypto/ed25519"
)

type deed struct{ mark []byte }

func (d *deed) Encode(key ed25519.PrivateKey) { d.mark = ed25519.Sign(key, []byte("a")) }

func check(text string, mark []byte, keys ...ed25519.PublicKey) bool {
	for _, key := range keys {
		if ed25519.Verify(key, []byte(text), mark) {
			return true
		}
	}
	return false
}

func Run([]string) {
	former, _, _ := ed25519.GenerateKey(nil)
	public, private, _ := ed25519.GenerateKey(nil)
	own := new(deed)
	own.Encode(private)
	fmt.Println(check("a", own.mark, former, public), check("b", own.mark, former, public))
}
`,
    },
  ],
  [
    "csharp",
    "settings in locals, hand-made PEM lines and a preview",
    {
      "App.csproj": "<Project>\n<PropertyGroup><TargetFramework>net8.0</TargetFramework></PropertyGroup></Project>",
      "Program.cs": `using System;
using System.Security.Cryptography;
namespace app;
public static class Program
{
    static string Pem(byte[] der)
    {
        string text = Convert.ToBase64String(der);
        var lines = new System.Text.StringBuilder("-----BEGIN PUBLIC KEY-----\\n");
        for (int at = 0; at < text.Length; at += 64)
            lines.AppendLine(text.Substring(at, Math.Min(64, text.Length - at)));
        return lines + "-----END PUBLIC KEY-----";
    }

    public static void Run(string[] folders)
    {
        using var own = RSA.Create(2048);
        var hash = HashAlgorithmName.SHA256;
        var padding = RSASignaturePadding.Pss;
        byte[] mark = own.SignData(new byte[1], hash, padding);
        var text = Convert.ToBase64String(mark);
        Console.Error.WriteLine(text.Length > 40 ? text.Substring(0, 40) + "..." : text);
        using var read = RSA.Create();
        read.ImportFromPem(Pem(own.ExportSubjectPublicKeyInfo()));
        Console.WriteLine($"{read.VerifyData(new byte[1], mark, hash, padding)} {read.VerifyData(new byte[2], mark, hash, padding)}");
    }
}
`,
    },
    "an older .NET in App.csproj:2. Raise that to 10",
  ],
];

test.for(PROGRAMS)("%s runs after %s", { timeout: 300_000 }, async ([language, , files, note = ""], context) => {
  const { root, results } = await migrate(files, { targets });
  expect(results.flatMap(({ notes }) => notes).join(" ")).toContain(note);
  const variant = { name: "app", root };
  expect(BUILDS[language]!(context, [variant])([[variant, []]])).toEqual(["true false"]);
});
