import crypto from "node:crypto";
import { expect, test } from "vitest";
import { BUILDS } from "~tests/signatures/toolchains";
import type { Files } from "~tests/support/folders";
import { migrate, planFiles } from "~tests/support/refactor";

const BRANCHES = `import os, sys
from cryptography.hazmat.primitives.ciphers import Cipher, algorithms, modes
def encrypt(key, text):
    iv = os.urandom(16)
    context = Cipher(algorithms.AES(key), modes.CFB(iv)).encryptor()
    return iv + context.update(text) + context.finalize()
def decrypt(key, blob, has_iv=True):
    if has_iv:
        cipher = Cipher(algorithms.AES(key), modes.CFB(blob[:16]))
        context = cipher.decryptor()
        return context.update(blob[16:]) + context.finalize()
    cipher = Cipher(algorithms.AES(key), modes.CFB(bytes(16)))
    context = cipher.decryptor()
    return context.update(blob) + context.finalize()
def read(key, blob):
    try:
        return decrypt(key, blob).decode()
    except ValueError:
        return "-"
key = bytes(16)
own = encrypt(key, b"hello")
print(read(key, own), read(key, bytes.fromhex(sys.argv[1])), read(key, own[:-1] + bytes([own[-1] ^ 1])), read(b"k" * 16, own))
`;

// Each program prints what it reads in its own message, in old data, in a changed message, and with another key.
test.for<[string, string, Files]>([
  ["python", "a name that each branch gives a cipher", { "main.py": BRANCHES }],
  [
    "javascript",
    "a reader that falls back on createDecipher",
    {
      "main.js": `const crypto = require("crypto");
function encrypt(key, text) {
  const iv = crypto.randomBytes(16);
  const cipher = crypto.createCipheriv("aes-128-cfb", key, iv);
  return Buffer.concat([iv, cipher.update(text), cipher.final()]);
}
function decrypt(key, blob, password) {
  if (password) return crypto.createDecipher("aes-128-cfb", password).update(blob);
  const decipher = crypto.createDecipheriv("aes-128-cfb", key, blob.subarray(0, 16));
  return Buffer.concat([decipher.update(blob.subarray(16)), decipher.final()]);
}
function read(key, blob) {
  try {
    return decrypt(key, blob).toString();
  } catch {
    return "-";
  }
}
const key = Buffer.alloc(16);
const own = encrypt(key, "hello");
const changed = Buffer.from(own);
changed[50] ^= 1;
console.log(read(key, own), read(key, Buffer.from(process.argv[2], "hex")), read(key, changed), read(Buffer.alloc(16, 1), own));
`,
    },
  ],
  [
    "go",
    "a block that is declared apart",
    {
      "go.mod": "module example.com/app\n\ngo 1.12\n",
      "app.go": `package app

import (
	"crypto/aes"
	"crypto/cipher"
	"crypto/rand"
	"encoding/hex"
	"fmt"
)

func encrypt(key, text []byte) (out []byte, err error) {
	var block cipher.Block
	if block, err = aes.NewCipher(key); err != nil {
		return
	}
	out = make([]byte, aes.BlockSize+len(text))
	iv := out[:aes.BlockSize]
	rand.Read(iv)
	cipher.NewCFBEncrypter(block, iv).XORKeyStream(out[aes.BlockSize:], text)
	return
}

func decrypt(key, data []byte) (text []byte, err error) {
	var block cipher.Block
	if block, err = aes.NewCipher(key); err != nil {
		return
	}
	iv, body := data[:aes.BlockSize], data[aes.BlockSize:]
	text = make([]byte, len(body))
	cipher.NewCFBDecrypter(block, iv).XORKeyStream(text, body)
	return text, nil
}

func read(key, data []byte) string {
	text, err := decrypt(key, data)
	if err != nil {
		return "-"
	}
	return string(text)
}

func Run(args []string) {
	key := make([]byte, 16)
	old, _ := hex.DecodeString(args[0])
	own, _ := encrypt(key, []byte("hello"))
	opened, strange := read(key, own), read([]byte("another key here"), own)
	own[50] ^= 1
	fmt.Println(opened, read(key, old), read(key, own), strange)
}
`,
    },
  ],
])("%s runs after %s", { timeout: 300_000 }, async ([language, , files], context) => {
  const { root } = await migrate(files, { keepsFindings: true });
  const iv = crypto.randomBytes(16);
  const old = Buffer.concat([iv, crypto.createCipheriv("aes-128-cfb", Buffer.alloc(16), iv).update("former")]);
  const variant = { name: "app", root };
  expect(BUILDS[language]!(context, [variant])([[variant, [old.toString("hex")]]])).toEqual(["hello former - -"]);
});

test("a name whose cipher depends on the branch that ran is left whole", async () => {
  const merged = BRANCHES.replace(/ {8}context = cipher[^]*? {4}cipher =/, "    else:\n        cipher =");
  const { changes, results } = await planFiles({ "main.py": merged });
  expect(changes).toEqual([]);
  expect(results[0]?.reason).toMatch(/shares the variable cipher/);
});
