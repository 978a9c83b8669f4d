import { getDiffieHellman } from "node:crypto";
import fc from "fast-check";
import { expect, test } from "vitest";
import { detect } from "~tests/support/detect";
import { containsAnyOf } from "../needles";
import { constantsDetector } from "./detector";

test.each([
  ["sum.c", "\nT[] = { 0xD76AA478UL, 0xe8c7b756, 0x242070db };", ["2 md5"]],
  ["sum.js", "a=f(a,7,-680876936);d=f(d,12,-389564586);c=f(c,17,606105819)", ["1 md5"]],
  ["Sum.java", "int[] K = { 0x5a827999, 0x6ed9eba1, 0x8f1bbcdc, 0xca62c1d6 };", ["1 sha1"]],
  ["sum.rs", "const K: [u32; 64] = [0x428a_2f98u32, 0x7137_4491, 0xb5c0_fbcf];", ["1 sha256"]],
  ["sum.go", "var k = []uint64{0x428a2f98d728ae22, 0x7137449123ef65cd}", ["1 sha512"]],
  ["tree.cpp", "t[] = { 0x02AAB17CF7E90C5EULL, 0xAC424B03E243A8ECULL };", ["1 tiger"]],
  ["seed.cpp", "seed = 0x02AAB17CF7E90C5EULL;", []],
  ["box.py", "S = (99, 124, 119, 123,\n  242, 107)", ["1 aes"]],
  ["Box.swift", "let s = [0x63, 0x7C, 0x77, 0x7B, 0xF2, 0x6B]", ["1 aes"]],
  ["perm.cs", "int[] IP = { 58, 50, 42, 34, 26, 18, 10,  2, /* next row */ 60 };", ["1 des"]],
  ["bcrypt.c", "S[] = { 0xd1310ba6, 0x98dfb5ac, 0x2ffd72db };", ["1 bcrypt"]],
  ["chacha.c", 'sigma[16] = "expand 32-byte k";', ["1 chacha20"]],
  ["salsa20.c", `/* ChaCha differs */ sigma[16] = "expand 32-byte k";`, ["1 salsa20"]],
  ["rc4.c", "for (i = 0; i < 256; i++) s[i] = i;\nout[n] = in[n] ^ s[t];", ["1 rc4"]],
  ["arc4.h", "for (i = 0; i < 256; i++) s[i] = i;\nout[n] = in[n] ^ next();", ["1 rc4"]],
  ["peer.cc", 'tail = "A63A36210000000000090563";', ["1 dh"]],
  ["rc4_wrapper.c", "char key[256]; RC4_set_key(&state, 16, key);", []],
  ["shuffle.c", "for (i = 0; i < 256; i++) s[i] = i;\nout[n] = in[n] ^ s[t];", []],
  ["block.c", "sum = 0xC6EF3720; sum -= 0x9E3779B9;", ["1 tea"]],
  ["wallet.cs", 'key = "0279be667ef9dcbbac55a06295ce870b07";', []],
  ["table.c", "seed ^= 0x9e3779b9;", []],
  ["tag.c", "r1 &= 0x3ffff03; r2 &= 0x3ffc0ff; r3 &= 0x3f03fff;", ["1 poly1305"]],
  ["curve.c", "fe d = { -10913610, 13857413, -15372611, 6949391 };", ["1 ed25519"]],
  ["small.c", "gf _121665 = {0xDB41,1},\n D = {0x78a3, 0x1359, 0x4dca};", ["2 ed25519", "1 x25519"]],
  ["glyphs.c", "short row[] = {0xDB41,1};", []],
  ["kem.c", "int sntrup761_keypair(void);\n#define q 4591", ["1 sntrup761"]],
  ["kex.c", "sntrup761_keypair();", []],
  ["note.c", "// MD5 starts with 0xd76aa478, 0xe8c7b756, 0x242070db", []],
  ["seed.c", "unsigned seed = 0xca62c1d6;", []],
  ["table.txt", "0xd76aa478, 0xe8c7b756, 0x242070db", []],
])("%s: %s", async (path, text, expected) => {
  const { found } = await detect(constantsDetector, { [path]: text });
  expect(found.map(({ line, algorithm }) => `${line} ${algorithm}`)).toEqual(expected);
  expect(found.every(({ confidence }) => confidence === "low")).toBe(true);
});

test.each(["modp2", "modp5", "modp14", "modp15", "modp16", "modp17", "modp18"])("the prime of %s", async (group) => {
  const prime = getDiffieHellman(group).getPrime("hex").toUpperCase();
  const { found } = await detect(constantsDetector, { "kex.py": `P = 0x${prime}` });
  expect(found).toMatchObject([{ algorithm: "dh", keySize: prime.length * 4 }]);
  const asBytes = await detect(constantsDetector, { "kex.c": `char p[] = {${prime.replace(/../g, "0x$&, ")}};` });
  expect(asBytes.found).toMatchObject([{ algorithm: "dh", keySize: prime.length * 4 }]);
});

test("the sampling search agrees with a plain one", () => {
  const letters = (minLength: number, maxLength: number) =>
    fc.string({ unit: fc.constantFrom("a", "b"), minLength, maxLength });
  fc.assert(
    fc.property(fc.array(letters(5, 10), { maxLength: 3 }), letters(0, 60), (needles, text) => {
      const found = containsAnyOf(needles)({ path: "a", bytes: Buffer.from(text), text });
      expect(found).toBe(needles.some((needle) => text.includes(needle)));
    }),
    { seed: 7, numRuns: 2000 },
  );
});
