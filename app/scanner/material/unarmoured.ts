// Material that stands in a text with no PEM markers around it.
import { readBase64, readBase64Der } from "./base64";
import { readCryptoApiBlob } from "./crypto-api";
import { readDer } from "./der";
import { readJavaKeystore } from "./java-keystore";
import { bitLength, keyMaterial, type Material, sight, type Sighting, unlessDamaged } from "./material";
import { readSshPublic, sshPrivateKey } from "./openssh";
import { BASE64_CRYPTO_API, BASE64_KEYSTORE, BASE64_MINISIGN } from "./signs";

/** A pattern at the start of a word. Its first letters come before the look back, which is slow to try everywhere. */
const startingWord = (first: string, rest: string): RegExp =>
  new RegExp(String.raw`${first}(?:(?<![A-Za-z0-9+/]${first})|(?<=\\[nr]${first}))(?:${rest})`, "g");

/** A DER sequence as long as a key or certificate: long forms, then the short keys of elliptic curves. */
const DER_START = startingWord(
  "M",
  "I[GHI][\\w+/]{3}|Fkw|FYw|HYw|Fww|Fow|Cow|EMw|EIw|Dkw|EgC|EcC|EYC|EEC|C4C|HcC|HQC|HgC|DEC|D4C|E4C|DQC|FQC",
);
const KEYSTORE_START = new RegExp(BASE64_KEYSTORE.join("|").replaceAll("+", "\\+"), "g");
const CRYPTO_API_START = new RegExp(BASE64_CRYPTO_API.join("|"), "g");
const SSH_START = startingWord("AAAA", "[A-Z][\\w+/](?:NzaC1|JzYS1zaGEy|VjZHNh|NrLX|NrLW)");
const BYTE_LIST =
  /0x30,\s*0x(?:82|81|59),(?:[\s,]*0x[0-9a-f]{1,2}\b){40,20000}|\\x30\\x82(?:["\s]*\\x[0-9a-f]{2}){40,20000}/gi;
const HEX = /30(?:82|81|59|76|77)(?<![0-9a-f].{4})[0-9a-f]{160,40000}/gi;
const PUTTY =
  /PuTTY-User-Key-File-\d: \S+\s+Encryption: (\S+)[^]{0,400}?Public-Lines: \d+\s+([\w+/=\s]+?)Private-Lines(?=:)[^]{0,9000}?Private-MAC: \w+/g;
const XML_RSA =
  /(?:<|&lt;)Modulus(?:>|&gt;)([^<&]{60,3000})(?:<|&lt;)\/Modulus[^]{0,12000}?\/(?:\w+:)?RSA(?:KeyValue|Parameters)(?:>|&gt;)/g;
const AGE_IDENTITY = /AGE-SECRET-KEY-(PQ-)?1[0-9A-Z]{58,}/g;
/** Keys that only verify: minisign's and signify's after their comment, also in base64 as Tauri has them, and DKIM's. */
const ED25519_PUBLIC: [format: string, pattern: RegExp][] = [
  ["minisign", /RW(?<=untrusted comment: [^\n]{0,200}\nRW)[\w+/]{54}(?![\w+/])/g],
  ["minisign", new RegExp(`${BASE64_MINISIGN}[\\w+/]{80,200}`, "g")],
  ["DKIM", /\bk=ed25519;[\s"]*p=[\w+/]{43}=/g],
];

/** Reads at each match of `pattern` that the previous reading did not cover. */
function findEach(text: string, pattern: RegExp, read: (match: RegExpExecArray) => Sighting | undefined): Sighting[] {
  const sightings: Sighting[] = [];
  let covered = 0;
  for (const match of text.matchAll(pattern)) {
    const sighting = match.index >= covered ? read(match) : undefined;
    if (!sighting) continue;
    sightings.push(sighting);
    covered = sighting.end;
  }
  return sightings;
}

/** Without markers nothing claims to be a key, so what does not parse is not damaged. */
function ifReadable(start: number, end: number, read: () => Material[]): Sighting | undefined {
  const materials = unlessDamaged(read);
  return materials && { start, end, materials };
}

const wholeMatch = (match: RegExpExecArray, read: () => Material[]): Sighting | undefined =>
  ifReadable(match.index, match.index + match[0].length, read);

/** `isRead` spares parsing the body of a PEM block a second time. */
export function findUnarmouredDer(text: string, isRead: (offset: number) => boolean): Sighting[] {
  const fromHex = (digits: string[]): Material[] => readDer(Buffer.from(digits.map((pair) => parseInt(pair, 16))));
  return [
    ...findEach(text, DER_START, ({ index }) => {
      if (isRead(index)) return undefined;
      const { bytes, end } = readBase64Der(text, index);
      return ifReadable(index, end, () => readDer(bytes));
    }),
    ...findEach(text, KEYSTORE_START, ({ index }) => {
      const { bytes, end } = readBase64(text, index);
      return ifReadable(index, end, () => readJavaKeystore(bytes));
    }),
    ...findEach(text, CRYPTO_API_START, ({ index }) => {
      const { bytes, end } = readBase64(text, index);
      return ifReadable(index, end, () => readCryptoApiBlob(bytes));
    }),
    ...findEach(text, BYTE_LIST, (match) =>
      wholeMatch(match, () => fromHex(match[0].match(/(?<=x)[0-9a-f]+/gi) ?? [])),
    ),
    ...findEach(text, HEX, (match) => wholeMatch(match, () => readDer(Buffer.from(match[0], "hex")))),
  ];
}

/** `authorized_keys`, `known_hosts`, `.pub` files, and the same lines quoted anywhere else. */
export function findSshKeys(text: string): Sighting[] {
  return findEach(text, SSH_START, ({ index }) => {
    const line = readBase64(text, index, 1);
    const onOneLine = ifReadable(index, line.end, () => readSshPublic(line.bytes));
    if (onOneLine) return onOneLine;
    const { bytes, end } = readBase64(text, index);
    const isExample = bytes.length < 48 || /^ ?(\.\.|…|\[|<|\*)/.test(text.slice(line.end, line.end + 3));
    const sighting = sight({ start: index, end }, "The SSH key is damaged", () => readSshPublic(bytes));
    return sighting.damage && isExample ? undefined : sighting;
  });
}

/** PuTTY's key files, .NET's XML keys, age's identities, and bare Ed25519 public keys. */
export function findProductKeys(text: string): Sighting[] {
  return [
    ...findEach(text, PUTTY, (match) =>
      wholeMatch(match, () => [sshPrivateKey(Buffer.from(match[2] ?? "", "base64"), "PuTTY", match[1] !== "none")]),
    ),
    ...findEach(text, XML_RSA, (match) => {
      const keySize = bitLength(readBase64(match[1]?.trim() ?? "", 0).bytes);
      const type = /(<|&lt;)[DP](>|&gt;)/.test(match[0]) ? "private" : "public";
      if (keySize < 384) return undefined;
      return wholeMatch(match, () => [keyMaterial({ algorithm: "rsa", keySize }, { type, format: "XML" })]);
    }),
    ...ED25519_PUBLIC.flatMap(([format, pattern]) =>
      findEach(text, pattern, (match) =>
        wholeMatch(match, () => [keyMaterial({ algorithm: "ed25519" }, { type: "public", format })]),
      ),
    ),
    ...findEach(text, AGE_IDENTITY, (match) => {
      const crypto = match[1]
        ? { algorithm: "ml-kem", parameterSet: "768", components: ["x25519"] }
        : { algorithm: "x25519" };
      return wholeMatch(match, () => [keyMaterial(crypto, { type: "private", format: "age", encrypted: false })]);
    }),
  ];
}
